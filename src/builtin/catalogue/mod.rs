//! The named objects of Conway's Life: one row each in `assets/catalogue.tsv`. A test runs them all.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::fetched::CATALOGUE;
use super::search::WORDS_LABEL;
use crate::format::script::NoteKind;
use crate::format::{About, Document, snippet};
use crate::number::readable;
use crate::pattern::{Cell, Point};
use crate::world::World;

/// A lane's arrow is this many cells long.
const ARROW_LENGTH: i64 = 7;
const ARROW_ZOOM: f64 = 8.0;

/// One row. What does not apply to its kind is empty.
pub struct CatalogueEntry {
    pub name: &'static str,
    pub kind: &'static str,
    pub period: Option<u64>,
    pub speed: &'static str,
    pub fate: Option<Fate>,
    pub apgcode: &'static str,
    credit: &'static str,
    words: &'static str,
    pub routes: Vec<Route>,
    cells: &'static str,
}

/// The population in some generation. Unless the entry's kind is "Pattern", that is the generation in which it settles.
#[derive(Clone, Copy)]
pub struct Fate {
    pub generation: u64,
    pub population: u64,
}

/// What a circuit component does with an incoming glider. An eater has no outputs.
pub struct Route {
    pub input: Lane,
    pub outputs: Vec<Lane>,
}

/// The path of a glider's centre, given by a cell just outside the component.
#[derive(Clone, Copy)]
pub struct Lane {
    pub through: Cell,
    pub heading: Cell,
}

fn numbers<const COUNT: usize>(text: &str) -> Option<[i64; COUNT]> {
    text.split(',').map(|number| number.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

impl Route {
    /// Such as `1,-4,1,1>-4,1,-1,-1`.
    fn read(text: &str) -> Option<Self> {
        let lane =
            |text| numbers(text).map(|[x, y, dx, dy]| Lane { through: Cell::new(x, y), heading: Cell::new(dx, dy) });
        let mut lanes = text.split('>').map(lane);
        Some(Self { input: lanes.next()??, outputs: lanes.collect::<Option<_>>()? })
    }

    fn draw(&self, about: &mut About) {
        let point = |cell: Cell| Point::new(cell.x, cell.y);
        let Lane { through, heading } = self.input;
        about.add_note(&point(through - heading * ARROW_LENGTH), &NoteKind::ArrowTo(point(through)), ARROW_ZOOM);
        for &Lane { through, heading } in &self.outputs {
            about.add_note(&point(through), &NoteKind::ArrowTo(point(through + heading * ARROW_LENGTH)), ARROW_ZOOM);
        }
    }
}

impl CatalogueEntry {
    fn read(row: &'static str) -> Option<Self> {
        let fields: Vec<&str> = row.split('\t').collect();
        let [name, kind, period, speed, fate, apgcode, credit, words, routes, cells] = fields.try_into().ok()?;
        let fate = numbers(fate)
            .map(|[generation, population]| Fate { generation: generation as u64, population: population as u64 });
        let routes = routes.split(';').filter_map(Route::read).collect();
        Some(Self { name, kind, period: period.parse().ok(), speed, fate, apgcode, credit, words, routes, cells })
    }

    pub fn document(&self) -> Document {
        let mut about = About { author: self.credit.into(), comments: vec![self.claim()], ..About::named(self.name) };
        about.comments.extend(self.explanation());
        about.comments.push(format!("{WORDS_LABEL}{}", self.search_words()));
        for route in &self.routes {
            route.draw(&mut about);
        }
        Document { world: World { cells: snippet::read(self.cells).unwrap_or_default(), ..World::default() }, about }
    }

    /// The entry's first comment, in the form that [`super::Claim`] parses.
    fn claim(&self) -> String {
        let parts = [
            Some(self.kind.into()),
            (!self.speed.is_empty()).then(|| self.speed.into()),
            self.period.filter(|&period| period > 1).map(|period| format!("period {period}")),
            self.fate.filter(|_| self.kind != "Pattern").map(|fate| format!("lifespan {}", fate.generation)),
        ];
        parts.into_iter().flatten().collect::<Vec<String>>().join(", ") + "."
    }

    fn explanation(&self) -> Option<String> {
        if let Some(route) = self.routes.first() {
            let timing = if self.period > Some(1) { ", at the right moment," } else { "" };
            let outcome = match route.outputs.len() {
                0 => "is eaten",
                1 => "leaves along the other",
                _ => "leaves as one on each of the others",
            };
            return Some(format!("A glider that comes in along an arrow{timing} {outcome}."));
        }
        let Fate { generation, population } = self.fate?;
        Some(match population {
            0 => "It dies out.".into(),
            _ if self.kind == "Pattern" => format!("It has {} cells in generation {generation}.", readable(population)),
            _ => format!("It settles into {} cells.", readable(population)),
        })
    }

    /// The row's search keywords, and the common synonyms for its kind.
    fn search_words(&self) -> String {
        let of_kind = match self.kind {
            "Still life" => "stable, stays",
            "Oscillator" => "blinks, repeats, clock",
            "Spaceship" => "ship, moves, flies",
            "Gun" => "shoots, fires, grows",
            "Puffer" | "Rake" => "moves, trail, grows",
            "Methuselah" => "chaos, explodes, long-lived",
            "Reflector" => "circuit, turns, mirror, lane",
            "Eater" | "Circuit" => "circuit, lane",
            _ => "",
        };
        let is_prime = self.period.is_some_and(|period| period > 1 && (2..period).all(|factor| period % factor != 0));
        let is_stable_part = self.period == Some(1) && !self.routes.is_empty();
        let all =
            [self.words, of_kind, if is_prime { "prime" } else { "" }, if is_stable_part { "stable" } else { "" }];
        all.into_iter().filter(|words| !words.is_empty()).collect::<Vec<_>>().join(", ")
    }
}

/// On the web this is empty until the page has fetched the catalogue.
pub fn entries() -> &'static [CatalogueEntry] {
    static ENTRIES: OnceLock<Vec<CatalogueEntry>> = OnceLock::new();
    let Some(text) = CATALOGUE.text() else { return &[] };
    ENTRIES.get_or_init(|| text.lines().skip(1).filter_map(CatalogueEntry::read).collect())
}

/// The same, as patterns.
pub fn documents() -> &'static [Document] {
    static DOCUMENTS: OnceLock<Vec<Document>> = OnceLock::new();
    if entries().is_empty() {
        &[]
    } else {
        DOCUMENTS.get_or_init(|| entries().iter().map(CatalogueEntry::document).collect())
    }
}

pub fn name_of(apgcode: &str) -> Option<&'static str> {
    static NAMES: OnceLock<FxHashMap<&str, &str>> = OnceLock::new();
    entries().first()?;
    NAMES.get_or_init(|| entries().iter().map(|entry| (entry.apgcode, entry.name)).collect()).get(apgcode).copied()
}

#[cfg(test)]
mod tests;
