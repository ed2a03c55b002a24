//! One world and its view as bytes, for links and version 1 autosaves: a line of JSON, then the cells as a pattern
//! file.

use serde::{Deserialize, Serialize};

use crate::format::{self, About, Document, ReadError, Target, WriteError};
use crate::job::Pace;
use crate::number::parse_stored;
use crate::pattern::{Pattern, Point};
use crate::picture::Zoom;
use crate::rule::{Rule, RuleError};
use crate::sandbox::tab::{Camera, StoredCamera};
use crate::world::World;

/// What is wrong with stored bytes.
#[derive(Debug, thiserror::Error)]
pub enum Damage {
    #[error("it is cut off")]
    CutOff,
    #[error("a number in it is wrong")]
    Number,
    #[error(transparent)]
    Header(#[from] serde_json::Error),
    #[error(transparent)]
    Cells(#[from] ReadError),
    #[error(transparent)]
    Rule(#[from] RuleError),
}

/// What a record holds.
pub struct Record {
    pub document: Document,
    pub camera: Camera,
    /// The path of its file. Only autosaves have this and the next.
    pub file: Option<String>,
    /// Whether it has changes that no file holds.
    pub is_edited: bool,
}

/// The field names are a stored format. Big integers are strings, which JSON cannot round.
#[derive(Serialize, Deserialize)]
struct Header {
    rule: String,
    #[serde(default, skip_serializing_if = "is_default")]
    definition: Option<String>,
    generation: String,
    #[serde(rename = "flashed", default, skip_serializing_if = "is_default")]
    odd_phase: bool,
    /// Added to the cells' positions, so that they are written as their tree lies.
    offset: Point,
    /// These three are a [`StoredCamera`]. Flattening it would add serde's buffering to the small player.
    centre: Point,
    zoom: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    fine_zoom: Option<Zoom>,
    #[serde(default, skip_serializing_if = "is_default")]
    about: About,
    #[serde(default, skip_serializing)]
    file: Option<String>,
    #[serde(default, skip_serializing)]
    edited: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub async fn encode(document: &Document, camera: &Camera, target: Target, pace: &Pace) -> Result<Vec<u8>, WriteError> {
    let world = &document.world;
    // A macrocell's own centre is one cell below the origin.
    let offset = world.cells.centre().offset(0, -1);
    // The header has the true rule. The file's own only has to allow every state.
    let rule = if world.cells.highest_state() > 1 { "/2/256".parse().expect("it is a rule") } else { Rule::default() };
    let cells = World { cells: world.cells.translated(&-&offset), rule, ..World::default() };
    let StoredCamera { centre, zoom, fine_zoom } = camera.clone().into();
    let header = Header {
        rule: world.rule.to_string(),
        definition: world.rule.definition().map(String::from),
        generation: world.generation.to_string(),
        odd_phase: world.odd_phase,
        offset,
        centre,
        zoom,
        fine_zoom,
        about: document.about.clone(),
        file: None,
        edited: false,
    };
    let written = format::write(&[Document { world: cells, ..Document::default() }], target, pace).await?;
    let header = serde_json::to_vec(&header).expect("the header is plain data");
    Ok([header, b"\n".into(), written.bytes].concat())
}

pub async fn decode(bytes: &[u8], pace: &Pace) -> Result<Record, Damage> {
    let (header, cells) = split_line(bytes)?;
    let header: Header = serde_json::from_slice(header)?;
    let contents = format::read(cells, pace).await?;
    let cells = contents.documents[0].world.cells.translated(&header.offset);
    let rule = Rule::restored(&header.rule, header.definition.as_deref())?;
    let world = stored_world(&cells, rule, &header.generation, header.odd_phase)?;
    Ok(Record {
        document: Document { world, about: header.about },
        camera: StoredCamera { centre: header.centre, zoom: header.zoom, fine_zoom: header.fine_zoom }.into(),
        file: header.file,
        is_edited: header.edited,
    })
}

pub fn stored_world(cells: &Pattern, rule: Rule, generation: &str, odd_phase: bool) -> Result<World, Damage> {
    let mut world = World::new(cells, rule, parse_stored(generation).map_err(|_| Damage::Number)?);
    world.odd_phase = odd_phase && world.rule.has_phases();
    Ok(world)
}

/// The first line, and all after it.
pub fn split_line(bytes: &[u8]) -> Result<(&[u8], &[u8]), Damage> {
    let end = bytes.iter().position(|&byte| byte == b'\n').ok_or(Damage::CutOff)?;
    Ok((&bytes[..end], &bytes[end + 1..]))
}
