//! The bytes of each kind of file that can be saved.

use std::error::Error;
use std::path::Path;

use dashu_int::UBig;

use crate::format::{self, Document, Format, Target, WriteError, Written};
use crate::pattern::Point;
use crate::rule::{MAX_SIDE, Topology};
use crate::sandbox::library::Library;
use crate::sandbox::platform::PlatformError;
use crate::sandbox::saving::SaveAs;
use crate::sandbox::scheduler::Task;
use crate::sandbox::tab::Tab;
use crate::world::World;

/// Why a file was not saved.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("its tab has been closed")]
    TabClosed,
    #[error("nothing is selected")]
    NoSelection,
    #[error("the area is too large for this format")]
    AreaTooLarge,
    #[error(transparent)]
    Format(#[from] WriteError),
    #[error("{0}")]
    Export(Box<dyn Error>),
    #[error(transparent)]
    Platform(#[from] PlatformError),
}

/// The contents are taken from the game at once, and turned into bytes by the task.
pub fn encode(what: &SaveAs, path: &Path, tab: &Tab, library: &Library) -> Task<Result<Written, SaveError>> {
    let target = Target::for_name(&path.to_string_lossy());
    let documents = match what {
        SaveAs::World => Ok(vec![tab.document()]),
        SaveAs::Library => Ok(library.shapes().into()),
        SaveAs::Area => area_document(tab, target.as_ref().ok().map(|target| target.format)).map(|area| vec![area]),
        SaveAs::Export(export) => {
            let (encode, path) = (export.encode.clone(), path.to_owned());
            return Task::new("Exporting", async move |pace| {
                encode(path, pace.clone()).await.map_err(SaveError::Export)
            });
        }
    };
    Task::new("Saving", async move |pace| Ok(format::write(&documents?, target?, pace).await?))
}

/// In a `.gol` file the selection is the whole world, so that its empty margins are kept.
fn area_document(tab: &Tab, format: Option<Format>) -> Result<Document, SaveError> {
    let area = tab.selection().ok_or(SaveError::NoSelection)?;
    let mut topology = Topology::default();
    if format == Some(Format::Gol) {
        let size = area.size().small().filter(|&(width, height)| width.max(height) <= MAX_SIDE);
        let (width, height) = size.ok_or(SaveError::AreaTooLarge)?;
        topology = Topology::walled(width, height);
    }
    let corner = topology.area().map_or(Point::ORIGIN, |walls| walls.min);
    let world = World {
        cells: tab.selected_cells().translated(&(&corner - &area.min)),
        rule: tab.world().rule.in_world(topology),
        generation: UBig::ZERO,
        odd_phase: tab.world().odd_phase,
    };
    Ok(Document { world, ..Document::default() })
}
