//! The gallery's files. Each is RLE, with LifeViewer's labels and a few comments of our own.

use std::sync::OnceLock;

use serde::Deserialize;

use crate::builtin::WORDS_LABEL;
use crate::builtin::fetched::GALLERY;
use crate::format::{self, About, Document};
use crate::job::at_once;
use crate::pattern::{Point, Rect};

const STOP_LABEL: &str = "Stop: ";
const CARD_LABEL: &str = "Card: ";

/// One card of the gallery.
#[derive(Clone)]
pub struct Wonder {
    pub document: Document,
    /// With the words that it is found by.
    pub listing: About,
    pub card: Stop,
    /// From far to near. There is at least one.
    pub stops: Vec<Stop>,
}

/// What a camera shows, and how fast.
#[derive(Clone, Deserialize)]
pub struct Shot {
    /// Left, top, width and height, as of generation 0.
    pub(super) area: [i64; 4],
    /// In generations a second.
    pub speed: f64,
}

/// One view of a tour, as a file has it.
#[derive(Clone, Deserialize)]
pub struct Stop {
    #[serde(flatten)]
    pub shot: Shot,
    /// The generation to go to first.
    pub at: Option<u64>,
    /// The camera's speed, in cells a generation.
    #[serde(default)]
    pub track: [f64; 2],
    #[serde(default)]
    pub words: String,
    /// The rule is run backward.
    #[serde(default)]
    pub backward: bool,
}

impl Shot {
    pub fn area(&self) -> Rect {
        let [x, y, width, height] = self.area;
        Rect::sized(Point::new(x, y), width, height)
    }
}

impl Wonder {
    fn read(text: &str) -> Option<Self> {
        let mut document = at_once(async |pace| format::read(text.as_bytes(), pace).await).ok()?.documents.pop()?;
        let listing = document.about.clone();
        let values = |label| listing.comments.iter().filter_map(move |line| line.strip_prefix(label));
        let stops: Vec<Stop> = values(STOP_LABEL).map(serde_json::from_str).collect::<Result<_, _>>().ok()?;
        let card = match values(CARD_LABEL).next() {
            Some(card) => serde_json::from_str(card).ok()?,
            None => stops.first()?.clone(),
        };
        let is_ours = |line: &String| [STOP_LABEL, CARD_LABEL, WORDS_LABEL].iter().any(|label| line.starts_with(label));
        document.about.comments.retain(|line| !is_ours(line));
        let mut listing = listing.clone();
        listing.comments.truncate(2);
        Some(Self { document, listing, card, stops })
    }

    pub fn title(&self) -> &str {
        &self.document.about.name
    }

    pub fn description(&self) -> &str {
        self.document.about.comments.first().map_or("", String::as_str)
    }
}

/// There is none past the last, nor until the page has fetched it.
pub fn wonder(index: usize) -> Option<&'static Wonder> {
    static WONDERS: [OnceLock<Option<Wonder>>; GALLERY.len()] = [const { OnceLock::new() }; GALLERY.len()];
    let text = GALLERY.get(index)?.text()?;
    WONDERS[index].get_or_init(|| Wonder::read(text)).as_ref()
}

/// All that are there, each with its index.
pub fn wonders() -> impl Iterator<Item = (usize, &'static Wonder)> {
    (0..GALLERY.len()).filter_map(|index| Some((index, wonder(index)?)))
}

/// The one whose text the player can change.
pub fn printer_index() -> usize {
    GALLERY.iter().position(|asset| asset.path.ends_with("/printer.rle")).unwrap_or_default()
}
