//! `.viv`: a pattern's tree as it lies in memory. Unlike the text formats it is never larger than
//! the pattern, so whatever the engines can grow can be saved. docs/formats.md has the layout.

use flate2::Crc;
use serde::{Deserialize, Serialize};

use super::budget::{Budget, Limit};
use super::draft::Draft;
use super::nodes::{DAMAGED, NodeTable, NodeWriter};
use super::{About, Contents, Document, MAX_BYTES, ReadError, WriteError};
use crate::job::Pace;
use crate::pattern::{MAX_LEVEL, Point};

const MAGIC: &[u8] = b"\x89Vivarium ";
const VERSION: &[u8] = b"1\n";

/// The field names are a stored format. Big integers are strings, which JSON cannot round.
#[derive(Serialize, Deserialize)]
struct Header {
    rule: String,
    generation: String,
    centre: Point,
    about: About,
}

/// Whether a file that starts like this is a `.viv` file, to which the limit on size does not apply.
pub fn is_viv(start: &[u8]) -> bool {
    start.starts_with(MAGIC)
}

/// Only a file that came out of an archive needs a budget: any other costs about its own size.
pub async fn read(bytes: &[u8], budget: Option<&Budget>, pace: &Pace) -> Result<Contents, ReadError> {
    let damaged = || ReadError::new(DAMAGED);
    let Some(body) = bytes[MAGIC.len()..].strip_prefix(VERSION) else {
        let is_newer = matches!(bytes[MAGIC.len()..], [b'2'..=b'9', ..] | [b'1', b'0'..=b'9', ..]);
        return Err(if is_newer { ReadError::new("a newer Vivarium wrote it") } else { damaged() });
    };
    let (body, stated) = body.split_last_chunk().ok_or_else(damaged)?;
    if checksum(body, pace).await != *stated {
        return Err(damaged());
    }
    let (header, nodes) = body.split_at(body.iter().position(|&byte| byte == b'\n').ok_or_else(damaged)?);
    let (draft, centre) = read_header(header).map_err(ReadError::new)?;
    let table = NodeTable::read_within(&nodes[1..], budget, pace).await?;
    Ok(draft.finish_with(&table.pattern(table.last_number(), centre)?))
}

fn read_header(line: &[u8]) -> Result<(Draft, Point), String> {
    let Header { rule, generation, centre, about } = serde_json::from_slice(line).map_err(|_| DAMAGED)?;
    let mut draft = Draft::default();
    draft.set_rule(&rule)?;
    draft.set_generation(&generation)?;
    draft.about.add_name(&about.name);
    draft.about.add_author(&about.author);
    about.comments.iter().for_each(|comment| draft.about.add_comment(&format!(" {comment}")));
    Ok((draft, centre))
}

/// What is to be packed keeps to the limits under which it will be unpacked.
pub async fn write(
    Document { world, about }: &Document,
    is_packed: bool,
    out: &mut Vec<u8>,
    pace: &Pace,
) -> Result<(), WriteError> {
    if world.cells.level() > MAX_LEVEL {
        return Err(WriteError::OffThePlane);
    }
    let header = Header {
        rule: world.rule.to_string(),
        generation: world.generation.to_string(),
        centre: world.cells.centre().clone(),
        about: about.clone(),
    };
    out.extend([MAGIC, VERSION].concat());
    let start = out.len();
    serde_json::to_writer(&mut *out, &header).expect("the header is plain data");
    out.push(b'\n');
    let root_number = NodeWriter::new(out).add(&world.cells, pace).await;
    let has_many_nodes = u64::from(root_number) > Limit::Nodes.most();
    out.extend(checksum(&out[start..], pace).await);
    if is_packed && (has_many_nodes || out.len() > MAX_BYTES) { Err(WriteError::TooLargeToPack) } else { Ok(()) }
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

    fn open(bytes: &[u8]) -> Result<Document, String> {
        let contents = at_once(async |pace| crate::format::read(bytes, pace).await);
        contents.map(|mut contents| contents.documents.remove(0)).map_err(|error| error.to_string())
    }

    /// A file with a true checksum, whatever its nodes.
    fn with_nodes(nodes: &[&[u8]]) -> Vec<u8> {
        let header = V1.split_inclusive(|&byte| byte == b'\n').nth(1).unwrap();
        let body = [header, &nodes.concat()].concat();
        [MAGIC, VERSION, &body, &at_once(async |pace| checksum(&body, pace).await)].concat()
    }

    fn branch_of(numbers: [u32; 4]) -> Vec<u8> {
        std::iter::once(BRANCH).chain(numbers.into_iter().flat_map(u32::to_le_bytes)).collect()
    }

    #[test]
    fn the_stored_sample_opens_whole() {
        let Document { world, about } = open(V1).unwrap();
        assert_eq!(world.cells, picture(GLIDER).translated(&Point::new(25, 25)));
        assert_eq!((world.generation, world.rule.to_string()), (100u8.into(), "B36/S23:T80,60".into()));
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
            assert_eq!([open(&V1[..at]), open(&changed)], [Err(DAMAGED.into()), Err(DAMAGED.into())], "at {at}");
        }
        assert_eq!(open(b"\x89Vivarium 2\n"), Err("a newer Vivarium wrote it".into()));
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
            assert_eq!(open(&with_nodes(nodes)), Err(DAMAGED.into()), "case {index}");
        }
    }
}
