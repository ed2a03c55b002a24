//! Saving and exporting to files, and which file is the world's own.

use std::path::{Path, PathBuf};

use dashu_int::UBig;

use super::desk::State;
use super::errand::Effect;
use super::{Export, Receipt, Request, Sandbox, SaveAs, Scope};
use crate::format::{self, Document, Format, Target, Written};
use crate::pattern::Point;
use crate::picture::export::Picture;
use crate::rule::{MAX_SIDE, Topology};
use crate::world::World;

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

impl Sandbox {
    /// The file's name, else the pattern's.
    pub fn title(&self) -> String {
        let State { file, about, .. } = &self.desk.state;
        let named = || Some(about.name.clone()).filter(|name| !name.is_empty());
        file.as_deref().map(file_name).or_else(named).unwrap_or("Untitled".into())
    }

    pub fn has_unsaved_changes(&self) -> bool {
        let State { file, world, is_edited, .. } = &self.desk.state;
        let Some(file) = file else { return *is_edited };
        !self.on_disk.as_ref().is_some_and(|(path, saved)| path == file && saved.is(world))
    }

    pub(super) fn save_in_place(&mut self) {
        match self.desk.state.file.clone() {
            Some(path) => self.save(path, SaveAs::World),
            None => self.ask_where(SaveAs::World),
        }
    }

    pub fn suggested_name(&self, what: SaveAs) -> String {
        let title = if what == SaveAs::Library { self.shelf.title.clone() } else { self.title() };
        let words = title.split('.').next().unwrap_or_default().split(|each: char| !each.is_alphanumeric());
        let stem = words.filter(|word| !word.is_empty()).take(8).collect::<Vec<_>>().join("-").to_lowercase();
        let extension = match what {
            SaveAs::World => Format::suiting(&self.world().cells).extension(),
            _ => what.extensions()[0],
        };
        let stem = if stem.is_empty() { "pattern" } else { &stem };
        format!("{stem}{}.{extension}", if what == SaveAs::Area { "-area" } else { "" })
    }

    pub(super) fn ask_where(&mut self, what: SaveAs) {
        self.requests.push(Request::ChooseDestination(what, self.suggested_name(what)));
    }

    pub(super) fn save(&mut self, path: PathBuf, what: SaveAs) {
        let State { world, about, lineage, .. } = self.desk.state.clone();
        let target = Target::for_name(&path.to_string_lossy());
        let documents = match what {
            SaveAs::World => vec![Document { world: world.clone(), about: (*about).clone() }],
            SaveAs::Library => self.shelf.library.clone(),
            SaveAs::Area => {
                match self.area_document(target.as_ref().is_ok_and(|target| target.format == Format::Gol)) {
                    Ok(document) => vec![document],
                    Err(cause) => return self.cannot_save(&path, cause),
                }
            }
            SaveAs::Graph => {
                let bytes = self.desk.timeline.graph.csv().into_bytes();
                return self.write(path, None, async move |_| Ok(Written { bytes, notes: Vec::new() }));
            }
            SaveAs::Picture(export) => return self.export(path, export),
        };
        if what == SaveAs::Area && target.is_ok() {
            self.desk.state.selection = None;
        }
        self.write(path, (what == SaveAs::World).then_some((world, lineage)), async move |pace| {
            let written = async { format::write(&documents, target?, pace).await };
            written.await.map_err(|error| error.to_string())
        });
    }

    /// With walls, the selection is the whole world, so that its empty margins are kept.
    fn area_document(&self, with_walls: bool) -> Result<Document, &'static str> {
        let area = self.desk.state.selection.as_ref().ok_or("nothing is selected")?;
        let (mut topology, mut corner) = (Topology::default(), Point::ORIGIN);
        if with_walls {
            let size = area.size().small().filter(|&(width, height)| width.max(height) <= MAX_SIDE);
            let (width, height) = size.ok_or("the area is too large for this format")?;
            topology = Topology::walled(width, height);
            corner = topology.area().map_or(corner, |walls| walls.min);
        }
        let cells = self.selected_cells().translated(&(&corner - &area.min));
        let world =
            World { cells, rule: self.world().rule.in_world(topology), generation: UBig::ZERO, ..*self.world() };
        Ok(Document { world, ..Document::default() })
    }

    fn export(&mut self, path: PathBuf, Export { scope, kind, frames }: Export) {
        let (view, mut world, mut before) = (&self.desk.view, self.world().clone(), self.desk.previous.clone());
        let (area, zoom) = match (scope, &self.desk.state.selection) {
            (Scope::View, _) => (Some(view.visible()), Some(view.zoom())),
            (Scope::Selection, Some(area)) => {
                (world.cells, before) = (self.selected_cells(), before.inside(area));
                (Some(area.clone()), None)
            }
            _ => (None, None),
        };
        let picture = Picture { world, before, area, zoom, palette: self.palette(), frames, stride: UBig::ONE };
        let settings = self.engine_settings();
        self.write(path, None, async move |pace| {
            Ok(Written {
                bytes: picture.encode(kind, settings, pace).await.map_err(|error| error.to_string())?,
                notes: Vec::new(),
            })
        });
    }

    fn write(
        &mut self,
        path: PathBuf,
        world: Option<(World, u64)>,
        encode: impl AsyncFnOnce(&crate::job::Pace) -> Result<Written, String> + 'static,
    ) {
        self.start_errand(("Saving", Effect::Saves), encode, move |sandbox, written| match written {
            Ok(Written { bytes, notes }) => {
                sandbox.requests.push(Request::Write(bytes, Box::new(Receipt { path, notes, world })));
            }
            Err(cause) => sandbox.cannot_save(&path, &cause),
        });
    }

    fn cannot_save(&mut self, path: &Path, cause: &str) {
        self.notices.fail_to_save(format!("Cannot save {}: {cause}.", path.display()));
    }

    pub(super) fn written(&mut self, Receipt { path, notes, world }: Receipt, outcome: Result<(), String>) {
        if let Err(cause) = outcome {
            return self.cannot_save(&path, &cause);
        }
        match notes.is_empty() {
            true => self.notices.tell(format!("Saved {}.", file_name(&path))),
            false => {
                self.notices.warn_about_saving(format!("Saved {}, but {}.", file_name(&path), notes.join(", and ")))
            }
        }
        let Some((world, lineage)) = world else { return };
        let (state, has_paths) = (&mut self.desk.state, self.host.open_path.is_some());
        if has_paths {
            self.options.remember_file(&path);
        }
        // Another world may have been opened meanwhile, and must not take this file for its own.
        if lineage == state.lineage {
            state.is_edited &= !(state.world.is(&world) && notes.is_empty());
            state.file = has_paths.then(|| path.clone());
            self.on_disk = Some((path, world));
            self.desk.note_saved();
        }
    }
}
