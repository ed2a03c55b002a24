//! `search --keep`: saves the soups that are worth a look, and never over another pattern.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::cli::error::CliError;
use crate::cli::output::PatternOutput;
use crate::format::Document;
use crate::host;
use crate::job::at_once;
use crate::search::{Findings, Plan};

const MAX_REASON_BYTES: usize = 100;
/// File systems allow 255 bytes, and a number and the extension follow.
const MAX_STEM_BYTES: usize = 230;

/// A soup is saved for each of so many of the rarest objects, and is named for its first reason.
pub fn keep(findings: &Findings, rarest: usize, folder: &Path) -> Result<(), CliError> {
    let finds = findings.rarest_first().into_iter().take(rarest);
    let finds = finds.map(|find| (find.soup, find.object_kind.identity.label(), find.remark()));
    let lives = findings
        .longest_lived
        .iter()
        .map(|record| (record.soup, format!("lifetime {}", record.generation), record.remark()));
    let cut_off = findings.cut_off.iter().map(|record| (record.soup, "cut off".into(), record.remark()));
    let mut soups = BTreeMap::<u64, (String, Vec<String>)>::new();
    for (soup, reason, remark) in finds.chain(lives).chain(cut_off) {
        soups.entry(soup).or_insert((reason, Vec::new())).1.push(remark + ".");
    }
    for (soup, (reason, remarks)) in soups {
        let document = findings.plan.document(soup, &remarks.join(" "));
        let path = free_path(folder, &file_stem(&reason, &findings.plan, soup), &document);
        PatternOutput::checked(&path)?.save(&[document])?;
    }
    Ok(())
}

/// The seed is percent-encoded, as in a URL, so that it can be read back from the file name.
fn file_stem(reason: &str, plan: &Plan, soup: u64) -> String {
    let is_plain = |each: char| each.is_alphanumeric() || "_+-".contains(each);
    let escaped = |each: char| match each {
        _ if is_plain(each) => each.to_string(),
        _ => each.to_string().bytes().map(|byte| format!("%{byte:02X}")).collect(),
    };
    let [width, height] = plan.block();
    let settings = format!(" {} {} {width}x{height} {}", plan.rule, plan.symmetry, plan.density(soup));
    let mut stem = reason[..reason.floor_char_boundary(MAX_REASON_BYTES)].replace(|each| !is_plain(each), "-") + ".";
    stem.extend(plan.seed(soup).chars().map(escaped));
    stem += &settings.replace(|each| !is_plain(each), "-");
    stem.truncate(stem.floor_char_boundary(MAX_STEM_BYTES));
    stem
}

/// Two rules can share a name, and on some systems so can two seeds. A kept soup may also have been edited since.
fn free_path(folder: &Path, stem: &str, soup: &Document) -> PathBuf {
    let mut path = folder.join(format!("{stem}.rle"));
    let mut number = 1;
    while path.exists() && !holds_only(&path, soup) {
        number += 1;
        path = folder.join(format!("{stem}-{number}.rle"));
    }
    path
}

/// Whether the file is this soup as a search saved it, with whatever remark in its first comment.
fn holds_only(path: &Path, soup: &Document) -> bool {
    let Ok(opened) = at_once(async |pace| host::open(path, &host::installed_rules(), pace).await) else { return false };
    let [Document { world, about }] = &opened.contents.documents[..] else { return false };
    opened.files.iter().all(|file| !file.has_unread)
        && *world == soup.world
        && (&about.name, &about.author) == (&soup.about.name, &soup.about.author)
        && about.comments.get(1..) == soup.about.comments.get(1..)
}
