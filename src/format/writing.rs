//! Writing in any format: the limits that they share, the notes on what is left out, and gzip.

use std::io::Write;

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use flate2::Compression;
use flate2::write::GzEncoder;

use super::budget::Limit;
use super::error::WriteError;
use super::list::{Format, Target};
use super::spec::ToWrite;
use super::text::line_ends;
use super::{Document, MAX_BYTES};
use crate::job::Pace;
use crate::number::MAX_COUNT_BITS;
use crate::rule::Rule;

/// A finished file.
#[derive(Debug)]
pub struct Written {
    pub bytes: Vec<u8>,
    /// What the format could not hold.
    pub notes: Vec<String>,
}

/// A library takes all the documents, and any other format the first.
pub async fn write(documents: &[Document], target: Target, pace: &Pace) -> Result<Written, WriteError> {
    let spec = target.format.spec();
    let kept = if spec.holds_many { documents } else { &documents[..documents.len().min(1)] };
    let mut all = kept.to_vec();
    let mut notes = notes_on_losses(kept.first().unwrap_or(&Document::default()), target.format);
    if !spec.holds_states && kept.iter().any(|document| document.world.cells.highest_state() > 1) {
        let extension = target.format.extension();
        notes.push(format!("a .{extension} file has only two states, so it keeps just which cells are alive"));
        all.iter_mut().for_each(keep_only_live_cells);
    }
    // The corner is that of the cells that are left.
    all.iter_mut().for_each(count_notes_from_corner);
    let mut first = all.first().cloned().unwrap_or_default();
    if spec.holds_generation {
        let world = &mut first.world;
        if world.rule.has_phases() && world.odd_phase != world.generation.bit(0) {
            world.generation += 1u8;
            notes.push("the generation is saved one higher, since files take the rule's phase from it".into());
        }
        if world.generation > UBig::ONE << MAX_COUNT_BITS {
            return Err(WriteError::TooLate);
        }
    }

    let mut bytes = Vec::new();
    let what = ToWrite { first: &first, all: &all, gzip: target.gzip };
    target.format.write(&what, &mut bytes, pace).await?;
    // Refuses to write a file that would pass the reader's limits.
    if spec.is_text && (bytes.len() > MAX_BYTES || line_ends(&bytes) > Limit::Lines.most()) {
        return Err(WriteError::TooLarge);
    }

    if documents.len() > 1 && !spec.holds_many {
        notes.push(format!(
            "only the first of the {} shapes is saved; a .lib file or a stamp collection holds them all",
            documents.len()
        ));
    } else if documents.iter().skip(1).any(|shape| shape.world.rule != Rule::default()) {
        notes.push("a .lib file leaves out its shapes' rules".into());
    }
    if target.gzip {
        bytes = gzip(&bytes, pace).await;
    }
    Ok(Written { bytes, notes })
}

fn count_notes_from_corner(document: &mut Document) {
    if document.about.has_script()
        && let Some(bounds) = document.world.cells.bounds()
    {
        document.about.move_notes(&-&bounds.min);
    }
}

fn keep_only_live_cells(document: &mut Document) {
    let world = &document.world;
    let cells = world.cells.mapped(|state| world.rule.transition().is_alive(state).into());
    document.world = world.with_cells(&cells);
}

/// Says what the format leaves out of the document.
fn notes_on_losses(document: &Document, format: Format) -> Vec<String> {
    let spec = format.spec();
    let world = &document.world;
    let losses = (spec.losses)(document);
    let rule = format!("the rule ({})", world.rule);
    let parts = [
        (rule.as_str(), losses.rule),
        ("the position", losses.position),
        ("the generation", !spec.holds_generation && !world.generation.is_zero()),
        ("the rule's phase", !spec.holds_generation && world.odd_phase),
        ("the name and comments", losses.about),
    ];
    let lost: Vec<&str> = parts.into_iter().filter_map(|(part, is_lost)| is_lost.then_some(part)).collect();

    let mut notes = Vec::new();
    if !lost.is_empty() {
        notes.push(format!("a .{} file leaves out {}", format.extension(), lost.join(", ")));
    }
    let is_for_others = !losses.rule && format != Format::Viv;
    let is_strange = is_for_others && !world.rule.is_known_to_golly();
    notes.extend(if is_strange { Some("Golly does not run this rule") } else { losses.remark }.map(String::from));
    notes
}

async fn gzip(bytes: &[u8], pace: &Pace) -> Vec<u8> {
    // The default compression level takes seconds over a large pattern, which autosave cannot spare.
    let level = if bytes.len() > 1 << 20 { Compression::fast() } else { Compression::default() };
    let mut encoder = GzEncoder::new(Vec::new(), level);
    for chunk in bytes.chunks(1 << 14) {
        encoder.write_all(chunk).expect("writing to memory cannot fail");
        pace.yield_if_due().await;
    }
    encoder.finish().expect("writing to memory cannot fail")
}
