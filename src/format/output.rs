//! Writing: which format a name asks for, what it leaves out, and the limit on its size.

use std::io::Write;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::budget::{Budget, Footprint, Limit};
use super::text::line_ends;
use super::{Document, MAX_BYTES, gol, library, life106, macrocell, plaintext, rle, viv};
use crate::job::Pace;
use crate::number::MAX_COUNT_BITS;
use crate::pattern::{LEAF_SIDE, Pattern, Point};
use crate::rule::Rule;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rle,
    Plaintext,
    Life106,
    Macrocell,
    Library,
    Gol,
    Viv,
}

impl Format {
    pub const ALL: [Self; 7] =
        [Self::Rle, Self::Macrocell, Self::Plaintext, Self::Life106, Self::Library, Self::Gol, Self::Viv];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::Plaintext => "cells",
            Self::Life106 => "lif",
            Self::Macrocell => "mc",
            Self::Library => "lib",
            Self::Gol => "gol",
            Self::Viv => "viv",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Rle => "RLE, which most Life programs open.",
            Self::Plaintext => "Plain text: a picture in dots and Os.",
            Self::Life106 => "Life 1.06: a list of coordinates.",
            Self::Macrocell => "Golly's macrocell, for huge patterns.",
            Self::Library => "A library for the shape picker.",
            Self::Gol => "A walled world, as a grid of 0 and 1.",
            Self::Viv => "Vivarium's own, for any size.",
        }
    }

    /// The most widely read format that is likely to hold these cells without waste.
    pub fn suiting(cells: &Pattern) -> Self {
        const MOST_CELLS_FOR_RLE: u64 = 20_000_000;
        // Dense cells take eight times as much room in macrocell as in memory.
        const MOST_BYTES_FOR_MACROCELL: usize = MAX_BYTES / 8;
        let (leaves, bytes) =
            (cells.root().leaves(), cells.bytes_beyond(&Pattern::default(), MOST_BYTES_FOR_MACROCELL));
        let fits_macrocell = bytes <= MOST_BYTES_FOR_MACROCELL;
        match cells.root().population() {
            // Nearly all leaves are repeats, which RLE would write out one by one.
            _ if fits_macrocell && leaves > 1024 && leaves > bytes as u64 / 64 => Self::Macrocell,
            ..=MOST_CELLS_FOR_RLE if leaves <= Limit::Blocks.most() => Self::Rle,
            _ if fits_macrocell => Self::Macrocell,
            _ => Self::Viv,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub format: Format,
    pub gzip: bool,
}

impl Target {
    pub fn for_name(name: &str) -> Result<Self, WriteError> {
        let name = name.to_lowercase();
        let inner = name.strip_suffix(".gz");
        let extension = inner.unwrap_or(&name).rsplit_once('.').map_or("", |(_, extension)| extension);
        let extension = if extension == "life" { "lif" } else { extension };
        let format = Format::ALL.into_iter().find(|format| format.extension() == extension);
        Ok(Self { format: format.ok_or(WriteError::UnknownFormat)?, gzip: inner.is_some() })
    }
}

impl From<Format> for Target {
    fn from(format: Format) -> Self {
        Self { format, gzip: false }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WriteError {
    #[error("the name must end in .rle, .mc, .cells, .lif, .lib, .gol or .viv, with or without .gz")]
    UnknownFormat,
    #[error("the pattern is too large for this format; save it as macrocell (.mc) or as .viv")]
    TooLarge,
    #[error("the pattern is too large for this format; save it as .viv")]
    NeedsViv,
    #[error("the pattern is too large for gzip; save it as plain .viv")]
    TooLargeToPack,
    #[error("the pattern lies beyond the edge of the plane")]
    OffThePlane,
    #[error("a file's generation is at most 2^{MAX_COUNT_BITS}; reset the counter first")]
    TooLate,
}

#[derive(Debug)]
pub struct Written {
    pub bytes: Vec<u8>,
    /// What the format could not hold.
    pub notes: Vec<String>,
}

/// A library takes all the documents, and any other format the first.
pub async fn write(documents: &[Document], target: Target, pace: &Pace) -> Result<Written, WriteError> {
    let mut first = documents.first().cloned().unwrap_or_default();
    let mut notes = left_out(&first, target.format);
    let holds_generation = matches!(target.format, Format::Rle | Format::Macrocell | Format::Viv);
    if holds_generation && first.world.rule.flashes() && first.world.flashed != first.world.generation.bit(0) {
        first.world.generation += 1u8;
        notes.push("the generation is saved one higher, since files take a B0 rule's phase from it".into());
    }
    if holds_generation && first.world.generation > UBig::ONE << MAX_COUNT_BITS {
        return Err(WriteError::TooLate);
    }
    let mut out = Vec::new();
    match target.format {
        Format::Rle => rle::write(&first, &mut out, pace).await?,
        Format::Plaintext => plaintext::write(&first, &mut out, pace).await?,
        Format::Life106 => life106::write(&first, &mut out, pace).await?,
        Format::Macrocell => macrocell::write(&first, &mut out, pace).await?,
        Format::Gol => gol::write(&first.world, &mut out, pace).await?,
        Format::Library => library::write(documents, &mut out, pace).await?,
        Format::Viv => viv::write(&first, target.gzip, &mut out, pace).await?,
    }
    // What could not be read back is not written.
    if target.format != Format::Viv && (out.len() > MAX_BYTES || line_ends(&out) > Limit::Lines.most()) {
        return Err(WriteError::TooLarge);
    }
    if documents.len() > 1 && target.format != Format::Library {
        notes.push(format!("only the first of the {} shapes is saved", documents.len()));
    } else if documents.iter().skip(1).any(|shape| shape.world.rule != Rule::default()) {
        notes.push("a .lib file leaves out its shapes' rules".into());
    }
    Ok(Written { bytes: if target.gzip { gzip(&out, pace).await } else { out }, notes })
}

fn left_out(Document { world, about }: &Document, format: Format) -> Vec<String> {
    let (rule, topology) = (&world.rule, world.rule.topology);
    let has_gol_walls =
        topology == crate::rule::Topology::walled(topology.size[0], topology.size[1]) && topology.area().is_some();
    let is_moved = world.cells.bounds().is_some_and(|bounds| bounds.min != Point::ORIGIN);
    let (loses_rule, loses_position) = match format {
        Format::Rle | Format::Macrocell | Format::Viv => return Vec::new(),
        Format::Life106 => (false, false),
        Format::Plaintext | Format::Library => (*rule != Rule::default(), is_moved),
        Format::Gol => {
            (!rule.is_life() || (topology.is_bounded() && !has_gol_walls), is_moved && topology.area().is_none())
        }
    };
    let losses = [
        (loses_rule, format!("the rule ({rule})")),
        (loses_position, "the position".into()),
        (!world.generation.is_zero(), "the generation".into()),
        (world.flashed, "the background's phase".into()),
        (format == Format::Gol && *about != super::About::default(), "the name and comments".into()),
    ];
    let lost: Vec<String> = losses.into_iter().filter_map(|(is_lost, what)| is_lost.then_some(what)).collect();
    let losses = (!lost.is_empty()).then(|| format!("a .{} file leaves out {}", format.extension(), lost.join(", ")));
    let walls = (format == Format::Gol && !has_gol_walls)
        .then(|| "a .gol file is a world with walls, so it will open with them".into());
    losses.into_iter().chain(walls).collect()
}

async fn gzip(bytes: &[u8], pace: &Pace) -> Vec<u8> {
    // The usual level takes seconds over a large pattern, which autosave cannot spare.
    let level = if bytes.len() > 1 << 20 { flate2::Compression::fast() } else { flate2::Compression::default() };
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), level);
    for chunk in bytes.chunks(1 << 14) {
        encoder.write_all(chunk).expect("writing to memory cannot fail");
        pace.yield_if_due().await;
    }
    encoder.finish().expect("writing to memory cannot fail")
}

/// Appends a symbol many times, refusing before it would pass the limit.
pub(super) fn repeat(out: &mut Vec<u8>, symbol: u8, times: i64) -> Result<(), WriteError> {
    if times > MAX_BYTES as i64 - out.len() as i64 {
        return Err(WriteError::TooLarge);
    }
    out.resize(out.len() + times as usize, symbol);
    Ok(())
}

/// Live cells side by side in one row.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub x: i64,
    pub y: i64,
    pub length: i64,
}

/// Calls `write` with each run of the pattern, in reading order.
pub(super) async fn each_run(
    cells: &Pattern,
    out: &mut Vec<u8>,
    pace: &Pace,
    mut write: impl FnMut(&mut Vec<u8>, Run) -> Result<(), WriteError>,
) -> Result<(), WriteError> {
    let fits = |cells: &Pattern| {
        cells.root().leaves() <= Limit::Blocks.most() && cells.root().population() <= Limit::Cells.most()
    };
    let cells =
        Some(cells).filter(|cells| fits(cells)).and_then(Pattern::small).filter(fits).ok_or(WriteError::TooLarge)?;
    let (mut pending, mut leaves_done) = (None::<Run>, 0);
    // What could not be read back is not written.
    let (budget, mut footprint) = (Budget::default(), Footprint::default());
    for (band, leaves) in cells.bands() {
        leaves.iter().for_each(|&(column, _)| footprint.touch(column, band * LEAF_SIDE, &budget));
        budget.check().map_err(|_| WriteError::TooLarge)?;
        for row in 0..LEAF_SIDE {
            let y = band * LEAF_SIDE + row;
            for (column, leaf) in &leaves {
                let mut word = leaf.rows()[row as usize];
                while word != 0 {
                    let start = word.trailing_zeros();
                    let run = Run {
                        x: column * LEAF_SIDE + i64::from(start),
                        y,
                        length: (word >> start).trailing_ones().into(),
                    };
                    word &= word.wrapping_add(1 << start);
                    match &mut pending {
                        Some(last) if last.y == y && last.x + last.length == run.x => last.length += run.length,
                        _ => pending.replace(run).map_or(Ok(()), |last| write(out, last))?,
                    }
                }
            }
            if out.len() > MAX_BYTES {
                return Err(WriteError::TooLarge);
            }
            if row == 0 || leaves.len() > 64 {
                pace.reached(leaves_done, cells.root().leaves() as usize).await;
            }
        }
        leaves_done += leaves.len();
    }
    pending.map_or(Ok(()), |last| write(out, last))
}

/// Draws cells that lie right of and below the origin, a line to a row. Rows end at their last live
/// cell, unless `size` pads them, and an empty row has one dead cell.
pub(super) async fn draw(
    cells: &Pattern,
    [dead, alive]: [u8; 2],
    size: Option<(i64, i64)>,
    out: &mut Vec<u8>,
    pace: &Pace,
) -> Result<(), WriteError> {
    let rows =
        cells.bounds().map_or(Some((0, 0)), |bounds| bounds.max.offset(1, 1).small()).ok_or(WriteError::TooLarge)?.1;
    let (width, height) = size.unwrap_or((1, rows));
    if height.saturating_mul(width + 1) > MAX_BYTES as i64 || height as u64 > Limit::Lines.most() {
        return Err(WriteError::TooLarge);
    }
    let mut cursor = (0, 0);
    let move_down = |out: &mut Vec<u8>, (x, y): &mut (i64, i64), to: i64| {
        while *y < to {
            repeat(out, dead, (width - *x).max(0))?;
            out.push(b'\n');
            (*x, *y) = (0, *y + 1);
        }
        Ok(())
    };
    let write_run = |out: &mut Vec<u8>, run: Run| {
        move_down(out, &mut cursor, run.y)?;
        repeat(out, dead, run.x - cursor.0)?;
        cursor.0 = run.x + run.length;
        repeat(out, alive, run.length)
    };
    each_run(cells, out, pace, write_run).await?;
    move_down(out, &mut cursor, height)
}
