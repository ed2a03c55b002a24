//! `.viv`: a pattern's tree as it lies in memory. Unlike the text formats it is never larger than
//! the pattern, so whatever the engines can grow can be saved.
//!
//! A file is `0x89`, `Vivarium 2` and a line feed; a line of JSON; the `nodes`; and the little-endian CRC-32 of the JSON
//! and the nodes. It says `Vivarium 1` under a two-state rule. The JSON has `rule`, `definition` (its rule file, if any),
//! `generation`, `centre` (the top-left cell of the root's south-east quadrant) and `about`.

use flate2::Crc;
use serde::{Deserialize, Serialize};

use super::about::About;
use super::budget::{Budget, Limit};
use super::draft::Draft;
use super::error::{Cause, ReadError, SyntaxError, WriteError};
use super::nodes::{NodeTable, NodeWriter, damaged};
use super::spec::{Losses, Spec, ToWrite};
use super::words::is_writable;
use super::{Document, MAX_BYTES, Reading};
use crate::job::Pace;
use crate::pattern::{MAX_LEVEL, Point};
use crate::rule::RuleBook;

pub const SPEC: Spec = Spec {
    extensions: &["viv"],
    description: "Vivarium's own, for any size.",
    is_text: false,
    holds_many: false,
    holds_generation: true,
    holds_states: true,
    losses: |_| Losses::default(),
};

const MAGIC: &[u8] = b"\x89Vivarium ";
/// A two-state rule is still written as version 1, which older releases can read.
const VERSIONS: [&[u8]; 2] = [b"1\n", b"2\n"];

/// The file's version is above this program's.
#[derive(Debug, thiserror::Error)]
#[error("a newer Vivarium wrote it")]
struct NewerVersion;

impl SyntaxError for NewerVersion {}

/// The field names are a stored format. Big integers are strings, which JSON cannot round.
#[derive(Serialize, Deserialize)]
struct Header {
    rule: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    definition: Option<String>,
    generation: String,
    centre: Point,
    about: About,
}

/// Whether a file that starts like this is a `.viv` file, to which the limit on size does not apply.
pub fn is_viv(start: &[u8]) -> bool {
    start.starts_with(MAGIC)
}

/// Only a file that came out of an archive needs a budget: any other costs about its own size.
pub async fn read(bytes: &[u8], budget: Option<&Budget>, book: &RuleBook, pace: &Pace) -> Result<Reading, ReadError> {
    let Some(body) = VERSIONS.iter().find_map(|&version| bytes[MAGIC.len()..].strip_prefix(version)) else {
        let is_newer = matches!(bytes[MAGIC.len()..], [b'3'..=b'9', ..] | [b'1' | b'2', b'0'..=b'9', ..]);
        return Err(if is_newer { ReadError::new(NewerVersion) } else { damaged() });
    };
    let (body, stated) = body.split_last_chunk().ok_or_else(damaged)?;
    if checksum(body, pace).await != *stated {
        return Err(damaged());
    }
    let header_end = body.iter().position(|&byte| byte == b'\n').ok_or_else(damaged)?;
    let header: Header = serde_json::from_slice(&body[..header_end]).map_err(|_| damaged())?;
    let draft = draft_from(&header, book).map_err(ReadError::new)?;
    let table = NodeTable::read_within(&body[header_end + 1..], budget, pace).await?;
    let cells = table.pattern(table.last_number(), header.centre.clone())?;
    draft.state(cells.highest_state().into()).map_err(ReadError::new)?;
    // The checksum has vouched for the nodes, and the header has no text but that of its own fields.
    let is_about_whole = draft.about == header.about;
    let contents = draft.finish_with(&cells).contents;
    Ok(if is_about_whole { Reading::of_text(contents, "") } else { Reading::partial(contents) })
}

/// Puts the header through the checks that every format's settings and comments get.
fn draft_from(header: &Header, book: &RuleBook) -> Result<Draft, Cause> {
    // The file is whole in itself, so no rule file from elsewhere may stand in for a built-in one.
    let mut own_book = RuleBook::default().with_definition(header.definition.as_deref().unwrap_or_default());
    own_book.stand_in.clone_from(&book.stand_in);
    let mut draft = Draft::with_book(own_book);
    draft.set_rule(&header.rule)?;
    draft.set_generation(&header.generation)?;
    draft.about.add_name(&header.about.name);
    draft.about.add_author(&header.about.author);
    for comment in &header.about.comments {
        // The space stands for the one after a comment mark, so that the comment keeps its own.
        draft.about.add_comment(&format!(" {comment}"));
    }
    Ok(draft)
}

/// A file that will be gzipped must keep to the limits that apply when it is unpacked.
pub async fn write(what: &ToWrite<'_>, out: &mut Vec<u8>, pace: &Pace) -> Result<(), WriteError> {
    let Document { world, about } = what.first;
    if world.cells.level() > MAX_LEVEL || !is_writable(world.cells.centre()) {
        return Err(WriteError::OffThePlane);
    }
    let header = Header {
        rule: world.rule.to_string(),
        definition: world.rule.definition().map(String::from),
        generation: world.generation.to_string(),
        centre: world.cells.centre().clone(),
        about: about.clone(),
    };
    let version = if world.rule.is_classic() { VERSIONS[0] } else { VERSIONS[1] };
    out.extend([MAGIC, version].concat());
    let start = out.len();
    serde_json::to_writer(&mut *out, &header).expect("the header is plain data");
    out.push(b'\n');
    let root_number = NodeWriter::new(out).add(&world.cells, pace).await;
    let has_many_nodes = u64::from(root_number) > Limit::Nodes.most();
    out.extend(checksum(&out[start..], pace).await);
    if what.gzip && (has_many_nodes || out.len() > MAX_BYTES) {
        return Err(WriteError::TooLargeToPack);
    }
    Ok(())
}

async fn checksum(bytes: &[u8], pace: &Pace) -> [u8; 4] {
    let mut crc = Crc::new();
    for chunk in bytes.chunks(1 << 19) {
        crc.update(chunk);
        pace.yield_if_due().await;
    }
    crc.sum().to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::tests::GLIDER;
    use crate::format::nodes::{BRANCH, LEAF};
    use crate::job::at_once;
    use crate::pattern::Rows;
    use crate::pattern::tests::picture;

    const V1: &[u8] = include_bytes!("../../tests/stored/v1.viv");

    fn open(bytes: &[u8]) -> Result<Document, ReadError> {
        let contents = at_once(async |pace| crate::format::read(bytes, pace).await);
        contents.map(|mut contents| contents.documents.remove(0))
    }

    /// A file with a valid checksum, whatever its nodes.
    fn with_nodes(nodes: &[&[u8]]) -> Vec<u8> {
        let header = V1.split_inclusive(|&byte| byte == b'\n').nth(1).unwrap();
        let body = [header, &nodes.concat()].concat();
        [MAGIC, VERSIONS[0], &body, &at_once(async |pace| checksum(&body, pace).await)].concat()
    }

    fn branch_of(numbers: [u32; 4]) -> Vec<u8> {
        std::iter::once(BRANCH).chain(numbers.into_iter().flat_map(u32::to_le_bytes)).collect()
    }

    #[test]
    fn the_stored_sample_opens_whole() {
        let Document { world, about } = open(V1).unwrap();
        assert_eq!(world.cells, picture(GLIDER).translated(&Point::new(25, 25)));
        assert_eq!(world.generation, 100u8.into());
        assert_eq!(world.rule.to_string(), "B36/S23:T80,60");
        assert_eq!(
            about,
            About { name: "Sample".into(), author: "Vivarium".into(), comments: vec!["A glider.".into()] }
        );
    }

    #[test]
    fn a_file_that_is_cut_off_or_changed_anywhere_is_refused() {
        for at in MAGIC.len()..V1.len() {
            let mut changed = V1.to_vec();
            changed[at] ^= 0x40;
            assert_eq!([open(&V1[..at]), open(&changed)], [Err(damaged()), Err(damaged())], "at {at}");
        }
        assert_eq!(damaged().to_string(), "it is damaged or cut off");
        assert_eq!(open(b"\x89Vivarium 3\n").unwrap_err().to_string(), "a newer Vivarium wrote it");
    }

    #[test]
    fn nodes_that_make_no_tree_are_refused() {
        let leaf = [&[LEAF][..], &[1; size_of::<Rows>()]].concat();
        let too_deep: Vec<u8> = (1..MAX_LEVEL as u32).flat_map(|number| branch_of([number, 0, 0, 0])).collect();
        assert!(open(&with_nodes(&[&leaf, &branch_of([1, 0, 0, 1])])).is_ok());
        let cases: [&[&[u8]]; 7] = [
            &[&leaf],
            &[&leaf[..100]],
            &[&[b'?'; 17]],
            &[&branch_of([0; 4])],
            &[&leaf, &branch_of([2, 0, 0, 0])],
            &[&leaf, &branch_of([1, 0, 0, 0]), &branch_of([1, 2, 0, 0])],
            &[&leaf, &too_deep],
        ];
        for (index, nodes) in cases.into_iter().enumerate() {
            assert_eq!(open(&with_nodes(nodes)), Err(damaged()), "case {index}");
        }
    }
}
