//! A world and its view as bytes, for autosaves and links: a line of JSON, then the cells as a
//! pattern file. The field names are a stored format.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::format::{self, About, Document, Target};
use crate::job::Pace;
use crate::number::parse_stored;
use crate::pattern::Point;
use crate::picture::Zoom;
use crate::sandbox::desk::{Desk, State};
use crate::world::World;

#[derive(Clone)]
pub struct Record {
    pub state: State,
    pub centre: Point,
    pub zoom: Zoom,
}

/// Big integers are strings, which JSON cannot round.
#[derive(Serialize, Deserialize)]
struct Header {
    rule: String,
    generation: String,
    #[serde(default, skip_serializing_if = "is_default")]
    flashed: bool,
    /// Added to the cells' positions, so that they are written as their tree lies.
    offset: Point,
    centre: Point,
    zoom: Zoom,
    #[serde(default, skip_serializing_if = "is_default")]
    about: About,
    #[serde(default, skip_serializing_if = "is_default")]
    file: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    edited: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Record {
    pub fn of(desk: &Desk) -> Self {
        Self { state: desk.state.clone(), centre: desk.view.centre(), zoom: desk.view.zoom() }
    }

    /// A quick test that it would be written the same.
    pub fn is(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.state, &other.state);
        ours.world.is(&theirs.world)
            && std::rc::Rc::ptr_eq(&ours.about, &theirs.about)
            && (&ours.file, ours.is_edited, &self.centre, self.zoom)
                == (&theirs.file, theirs.is_edited, &other.centre, other.zoom)
    }

    /// Gives nothing if the cells are too many for the format.
    pub async fn encode(&self, target: Target, pace: &Pace) -> Option<Vec<u8>> {
        let State { world, about, file, is_edited, .. } = &self.state;
        // A macrocell's own centre is one cell below the origin.
        let offset = world.cells.centre().offset(0, -1);
        let header = Header {
            rule: world.rule.to_string(),
            generation: world.generation.to_string(),
            flashed: world.flashed,
            offset: offset.clone(),
            centre: self.centre.clone(),
            zoom: self.zoom,
            about: About::clone(about),
            file: file.as_ref().and_then(|path| path.to_str()).map(String::from),
            edited: *is_edited,
        };
        let cells = World { cells: world.cells.translated(&-&offset), ..World::default() };
        let written = format::write(&[Document { world: cells, ..Document::default() }], target, pace).await;
        let header = serde_json::to_vec(&header).expect("the header is plain data");
        Some([header, b"\n".into(), written.ok()?.bytes].concat())
    }

    pub async fn decode(bytes: &[u8], pace: &Pace) -> Result<Self, String> {
        let (header, cells) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').ok_or("it is cut off")?);
        let header: Header = serde_json::from_slice(header).map_err(|error| error.to_string())?;
        let contents = format::read(&cells[1..], pace).await.map_err(|error| error.to_string())?;
        let cells = contents.documents[0].world.cells.translated(&header.offset);
        let rule = header.rule.parse().map_err(|error: crate::rule::RuleError| error.to_string())?;
        let mut world = World::new(&cells, rule, parse_stored(&header.generation).map_err(|error| error.to_string())?);
        world.flashed = header.flashed && world.rule.flashes();
        let (file, about) = (header.file.map(PathBuf::from), header.about.into());
        let state = State { world, about, file, is_edited: header.edited, ..State::default() };
        Ok(Self { state, centre: header.centre, zoom: header.zoom })
    }
}
