//! `search --keep`: saves the soups that are worth a look, and never over another pattern.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::cli::error::CliError;
use crate::cli::output::PatternOutput;
use crate::format::Document;
use crate::host;
use crate::job::at_once;
use crate::search::{Findings, Plan};

/// A soup is saved for each of this many rarest objects.
const RAREST_KEPT: usize = 20;
/// File systems allow 255 bytes, and a number and the extension follow.
const MAX_STEM_BYTES: usize = 230;

pub fn keep(findings: &Findings, folder: &Path) -> Result<(), CliError> {
    let rarest = findings.rarest_first().into_iter().take(RAREST_KEPT).map(|find| (find.soup, find.remark()));
    let records = findings.longest_lived.iter().chain(&findings.cut_off).map(|record| (record.soup, record.remark()));
    let mut remarks = BTreeMap::<u64, Vec<String>>::new();
    for (soup, remark) in rarest.chain(records) {
        remarks.entry(soup).or_default().push(remark + ".");
    }
    for (soup, remarks) in remarks {
        let document = findings.plan.document(soup, &remarks.join(" "));
        let path = free_path(folder, &file_stem(&findings.plan, soup), &document);
        PatternOutput::checked(&path)?.save(&[document])?;
    }
    Ok(())
}

/// The seed is percent-encoded, as in a URL, so that it can be read back from the file name.
fn file_stem(plan: &Plan, soup: u64) -> String {
    let is_plain = |each: char| each.is_alphanumeric() || "_+-".contains(each);
    let escaped = |each: char| match each {
        _ if is_plain(each) => each.to_string(),
        _ => each.to_string().bytes().map(|byte| format!("%{byte:02X}")).collect(),
    };
    let [width, height] = plan.block();
    let settings = format!(" {} {} {width}x{height} {}", plan.rule, plan.symmetry, plan.density(soup));
    let mut stem: String = plan.seed(soup).chars().map(escaped).collect();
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
