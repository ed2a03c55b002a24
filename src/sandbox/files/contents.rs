//! The bytes of each kind of file that can be saved.

use std::path::Path;

use dashu_int::UBig;

use crate::engine::Settings;
use crate::format::{self, About, Document, Format, Target, WriteError, Written};
use crate::job::Pace;
use crate::pattern::{Lattice, Point};
use crate::picture::export::{ExportError, Picture};
use crate::picture::{Palette, Traces};
use crate::rule::{MAX_SIDE, Topology};
use crate::sandbox::action::{Export, SaveAs, Scope};
use crate::sandbox::library::Library;
use crate::sandbox::platform::PlatformError;
use crate::sandbox::soups::SoupSearch;
use crate::sandbox::tab::Tab;
use crate::search::{CSV_COLUMNS, Plan, Record};
use crate::world::World;

/// Why a file was not saved.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("its tab has been closed")]
    TabClosed,
    #[error("nothing is selected")]
    NoSelection,
    #[error("the puzzle has to be solved, in the tab that is showing")]
    Unproved,
    #[error("no soups have been searched")]
    NoSearch,
    #[error(transparent)]
    Table(#[from] csv::Error),
    #[error("the area is too large for this format")]
    AreaTooLarge,
    #[error(transparent)]
    Format(#[from] WriteError),
    #[error(transparent)]
    Picture(#[from] ExportError),
    #[error(transparent)]
    Platform(#[from] PlatformError),
}

/// All that a file may be made from.
pub struct Material<'a> {
    pub tab: &'a Tab,
    pub library: &'a Library,
    pub soups: &'a SoupSearch,
    /// The tab's puzzle, if that is proved. Only the tab that is showing holds a proof.
    pub hand_out: Option<Document>,
    pub palette: Palette,
    pub traces: Traces,
    pub settings: Settings,
}

/// What a file is to hold, taken from the game at the moment of saving.
pub enum FileContents {
    Patterns(Vec<Document>, Target),
    Text(String),
    Soups(Box<Plan>, Vec<Record>),
    Picture(Box<Picture>, Export, Settings),
}

impl FileContents {
    pub fn of(what: SaveAs, path: &Path, material: &Material) -> Result<Self, SaveError> {
        let tab = material.tab;
        let target = Target::for_name(&path.to_string_lossy());
        Ok(match what {
            SaveAs::World => Self::Patterns(vec![tab.document()], target?),
            SaveAs::Library => Self::Patterns(material.library.shapes().into(), target?),
            SaveAs::Area => {
                let target = target?;
                Self::Patterns(vec![area_document(tab, target.format)?], target)
            }
            SaveAs::Puzzle => Self::Patterns(vec![material.hand_out.clone().ok_or(SaveError::Unproved)?], target?),
            SaveAs::Soups => {
                let harvest = material.soups.harvest().ok_or(SaveError::NoSearch)?;
                Self::Soups(Box::new(harvest.findings.plan.clone()), harvest.records.clone())
            }
            SaveAs::Graph => Self::Text(tab.timeline().graph().csv()),
            SaveAs::Picture(export) => Self::Picture(Box::new(picture(export, material)), export, material.settings),
        })
    }

    pub async fn encode(self, pace: &Pace) -> Result<Written, SaveError> {
        Ok(match self {
            Self::Patterns(documents, target) => format::write(&documents, target, pace).await?,
            Self::Text(text) => Written { bytes: text.into_bytes(), notes: Vec::new() },
            Self::Soups(plan, records) => {
                Written { bytes: soup_table(&plan, &records, pace).await?, notes: Vec::new() }
            }
            Self::Picture(picture, export, settings) => picture.encode(export.kind, settings, pace).await?,
        })
    }
}

async fn soup_table(plan: &Plan, records: &[Record], pace: &Pace) -> Result<Vec<u8>, csv::Error> {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(CSV_COLUMNS)?;
    for (index, record) in records.iter().enumerate() {
        table.write_record(record.csv_row(plan))?;
        if index.is_multiple_of(256) {
            pace.reached(index, records.len()).await;
        }
    }
    Ok(table.into_inner().map_err(|error| error.into_error())?)
}

/// In a `.gol` file the selection is the whole world, so that its empty margins are kept.
fn area_document(tab: &Tab, format: Format) -> Result<Document, SaveError> {
    let area = tab.selection().ok_or(SaveError::NoSelection)?;
    let mut topology = Topology::default();
    if format == Format::Gol {
        let size = area.size().small().filter(|&(width, height)| width.max(height) <= MAX_SIDE);
        let (width, height) = size.ok_or(SaveError::AreaTooLarge)?;
        topology = Topology::walled(width, height);
    }
    let corner = topology.area().map_or(Point::ORIGIN, |walls| walls.min);
    let world = World {
        cells: tab.selected_cells().translated(&(&corner - &area.min)),
        rule: tab.world().rule.in_world(topology),
        generation: UBig::ZERO,
        flashed: tab.world().flashed,
    };
    Ok(Document { world, ..Document::default() })
}

pub fn picture(export: Export, material: &Material) -> Picture {
    let tab = material.tab;
    let mut picture = Picture {
        world: tab.world().clone(),
        about: tab.about().clone(),
        traces: material.traces.clone(),
        area: None,
        screen: None,
        zoom: None,
        palette: material.palette,
        frames: export.frames,
        stride: export.stride.max(1).into(),
        options: export.options,
    };
    match (export.scope, tab.selection()) {
        (Scope::View, _) if tab.view().lattice() == Lattice::Hexagonal => picture.screen = Some(tab.view().clone()),
        (Scope::View, _) => {
            picture.area = Some(tab.view().visible());
            picture.zoom = Some(tab.view().zoom());
        }
        (Scope::Selection, Some(area)) => {
            picture.world.cells = tab.selected_cells();
            picture.about = About {
                comments: picture.about.comments.into_iter().filter(|line| line.starts_with("[[")).collect(),
                ..About::default()
            };
            picture.traces.change_each(|cells| cells.inside(area));
            picture.area = Some(area.clone());
        }
        _ => {}
    }
    picture
}
