//! Opening, saving and the clipboard.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use dashu_int::UBig;

use super::action::Receipt;
use super::desk::State;
use super::errand::Effect;
use super::saving::link;
use super::{Export, OpenAs, Placing, Request, Sandbox, SaveAs, Scope, Side, Source};
use crate::builtin::EXAMPLES;
use crate::format::{self, Contents, Document, Format, Target, Written};
use crate::number::readable;
use crate::pattern::Point;
use crate::picture::Zoom;
use crate::picture::export::Picture;
use crate::rule::{MAX_SIDE, Topology};
use crate::world::World;

fn file_name(path: &Path) -> String {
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

    pub(super) fn open(&mut self, source: Source, purpose: OpenAs) {
        let (name, path) = match &source {
            Source::Link(text) => return self.open_link(text.clone()),
            Source::Path(path) => (file_name(path), Some(path.clone())),
            Source::Bytes { name, .. } => (name.clone(), None),
        };
        let effect = if purpose == OpenAs::World { Effect::ChangesWorld } else { Effect::Other };
        if purpose == OpenAs::World {
            self.cancel_world_changes();
        }
        let open_path = self.host.open_path;
        self.start_errand(
            ("Opening", effect),
            async move |pace| match (source, open_path) {
                (Source::Bytes { bytes, .. }, _) => format::read(&bytes, pace).await.map_err(|error| error.to_string()),
                (Source::Path(path), Some(open_path)) => open_path(path, pace.clone()).await,
                _ => Err("there are no paths here".into()),
            },
            move |sandbox, contents| match contents {
                Ok(contents) => sandbox.take_in(contents, &name, path, purpose),
                Err(cause) => sandbox.notices.fail(format!("Cannot open {name}: {cause}")),
            },
        );
    }

    fn take_in(
        &mut self,
        Contents { documents, warnings }: Contents,
        name: &str,
        path: Option<PathBuf>,
        purpose: OpenAs,
    ) {
        warnings.iter().for_each(|warning| self.notices.warn(format!("{name}: {warning}")));
        match (purpose, &documents[..]) {
            (OpenAs::Shape, [first, ..]) => self.take_up(&first.world, Placing::Xor),
            (OpenAs::World, [only]) => {
                path.iter().for_each(|path| self.options.remember_file(path));
                // Saving over a file that was not read whole would lose the rest of it.
                let file = path.filter(|_| warnings.is_empty() && Target::for_name(name).is_ok());
                let mut document = only.clone();
                if file.is_none() && document.about.name.is_empty() {
                    document.about = format::About { name: format::printable(name), ..document.about };
                }
                self.on_disk = file.clone().map(|file| (file, document.world.clone()));
                self.open_document(document, file);
            }
            (OpenAs::StartingLibrary, _) => self.shelf.load(name, documents),
            _ => {
                self.notices.tell(format!("Shapes loaded from {name}: {}.", readable(documents.len())));
                self.shelf.load(name, documents);
                self.side = Some(Side::Shapes);
            }
        }
    }

    fn open_document(&mut self, Document { world, about }: Document, file: Option<PathBuf>) {
        self.leave_lesson();
        self.replace_world("open", State { world, about: Rc::new(about), file, ..State::default() });
        self.fit(Zoom::USUAL);
    }

    pub(super) fn open_example(&mut self, index: usize) {
        let Some(example) = EXAMPLES.get(index) else { return };
        self.cancel_world_changes();
        let mut document = example.read().swap_remove(0);
        document.about.name = example.title.into();
        if let Some(comment) = document.about.comments.first() {
            self.notices.tell(comment);
        }
        self.open_document(document, None);
        self.run();
    }

    /// A first start shows something alive, with nothing to undo.
    pub(super) fn welcome(&mut self) {
        let Document { world, about } = EXAMPLES[0].read().swap_remove(0);
        // The margin is for the hint, and for the oscillators' larger phases.
        world.cells.bounds().into_iter().for_each(|bounds| self.desk.view.fit(&bounds.grown(4), Zoom::CLOSEST));
        self.desk.begin(State { world, about: Rc::new(about), ..State::default() });
        self.run();
    }

    fn take_up(&mut self, World { cells, rule, .. }: &World, placing: Placing) {
        if cells.is_empty() {
            return self.notices.fail("That pattern has no live cells to place.");
        }
        self.shelf.hold(cells, placing);
        let [theirs, ours] = [rule, &self.world().rule].map(|rule| rule.in_world(Topology::default()));
        if theirs != ours && self.world().cells.is_empty() && !theirs.is_life() {
            self.set_rule(rule.clone());
            self.notices.tell(format!("The rule is now the pattern's own, {rule}."));
        } else if theirs != ours {
            self.notices.warn(format!("That pattern is for the rule {theirs}, but this world runs {ours}."));
        }
    }

    pub(super) fn paste(&mut self, text: String) {
        if link::is_link(&text) {
            return self.open_link(text);
        }
        self.start_errand(
            ("Pasting", Effect::Other),
            async move |pace| format::read(text.as_bytes(), pace).await,
            |sandbox, contents| match contents {
                Ok(Contents { documents, warnings }) => {
                    warnings.iter().for_each(|warning| sandbox.notices.warn(format!("Clipboard: {warning}")));
                    sandbox.take_up(&documents[0].world, Placing::Or);
                }
                Err(cause) => sandbox.notices.fail(format!("Cannot paste the clipboard: {cause}")),
            },
        );
    }

    /// Copies the selection, else everything. A cut erases only once the copy is safe.
    pub(super) fn copy(&mut self, cuts: bool) {
        let (cells, area) = (self.selected_cells(), self.desk.state.selection.clone());
        if cells.is_empty() {
            return self.notices.tell("There are no live cells to copy.");
        }
        let rule = self.world().rule.in_world(Topology::default());
        let world = World { cells: cells.at_origin(), rule, ..World::default() };
        let documents = [Document { world, ..Document::default() }];
        self.start_errand(
            ("Copying", if cuts { Effect::ChangesWorld } else { Effect::Other }),
            async move |pace| match format::write(&documents, Format::Rle.into(), pace).await {
                Err(_) => format::write(&documents, Format::Macrocell.into(), pace).await,
                written => written,
            },
            move |sandbox, written| match written {
                Ok(Written { bytes, .. }) => {
                    sandbox.requests.push(Request::Copy(String::from_utf8_lossy(&bytes).into_owned()));
                    sandbox.notices.tell(format!("Cells copied: {}.", readable(cells.population())));
                    if let Some(area) = area.filter(|_| cuts) {
                        sandbox.edit("cut", sandbox.world().cells.outside(&area));
                        sandbox.desk.state.selection = None;
                    }
                }
                Err(cause) => sandbox.notices.fail(format!("Cannot copy: {cause}.")),
            },
        );
        if cuts {
            self.halt();
        }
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
        let is_vast = matches!(what, SaveAs::World) && self.world().cells.root().population() > 20_000_000;
        let (stem, extension) =
            (if stem.is_empty() { "pattern" } else { &stem }, what.extensions()[usize::from(is_vast)]);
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
            Ok(Written { bytes: picture.encode(kind, settings, pace).await?, notes: Vec::new() })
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
        self.notices.fail(format!("Cannot save {}: {cause}.", path.display()));
    }

    pub(super) fn written(&mut self, Receipt { path, notes, world }: Receipt, outcome: Result<(), String>) {
        if let Err(cause) = outcome {
            return self.cannot_save(&path, &cause);
        }
        match notes.is_empty() {
            true => self.notices.tell(format!("Saved {}.", file_name(&path))),
            false => self.notices.warn(format!("Saved {}, but {}.", file_name(&path), notes.join(", and "))),
        }
        let Some((world, lineage)) = world else { return };
        let (state, has_paths) = (&mut self.desk.state, self.host.open_path.is_some());
        if has_paths {
            self.options.remember_file(&path);
        }
        // Another world may have been opened meanwhile, and must not take this file for its own.
        if lineage == state.lineage {
            state.is_edited &= !state.world.is(&world);
            state.file = has_paths.then(|| path.clone());
            self.on_disk = Some((path, world));
        }
    }

    /// The platform ends the program once it has met the requests before this one.
    pub(super) fn exit(&mut self) {
        self.finish_saves();
        self.autosave_now();
        self.requests.push(Request::Exit);
    }
}
