//! Opening files and examples, as the world, the library or a shape.

use std::path::PathBuf;
use std::rc::Rc;

use super::desk::State;
use super::errand::Effect;
use super::writing::file_name;
use super::{OpenAs, Placing, Sandbox, Side, Source};
use crate::builtin::EXAMPLES;
use crate::format::{self, Contents, Document, Target};
use crate::number::readable;
use crate::picture::Zoom;
use crate::world::World;

impl Sandbox {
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
        let mut news = None;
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
                if !only.about.comments.is_empty() || !only.about.author.is_empty() {
                    let title = if document.about.name.is_empty() { name } else { &document.about.name };
                    let credit = [title, &document.about.author].map(|words| words.trim_end_matches('.'));
                    let credit: String =
                        credit.iter().filter(|words| !words.is_empty()).map(|words| format!("{words}. ")).collect();
                    news = Some(format!("Opened {credit}File > Name and comments says more."));
                }
                self.on_disk = file.clone().map(|file| (file, document.world.clone()));
                self.open_document(document, file);
            }
            (OpenAs::StartingLibrary, _) => self.shelf.load(name, documents),
            _ => {
                news = Some(format!("Shapes loaded from {name}: {}.", readable(documents.len())));
                self.shelf.load(name, documents);
                self.side = Some(Side::Shapes);
            }
        }
        warnings.iter().for_each(|warning| self.notices.warn(format!("{name}: {warning}")));
        news.into_iter().for_each(|news| self.notices.tell(news));
    }

    fn open_document(&mut self, Document { world, about }: Document, file: Option<PathBuf>) {
        self.leave_lesson();
        self.replace_world("open", State { world, about: Rc::new(about), file, ..State::default() });
        self.fit(Zoom::USUAL);
    }

    pub(super) fn open_example(&mut self, index: usize) {
        let Some(example) = EXAMPLES.get(index) else { return };
        let mut document = example.read().swap_remove(0);
        document.about.name = example.title.into();
        let comment = document.about.comments.first().cloned();
        self.open_document(document, None);
        comment.into_iter().for_each(|comment| self.notices.tell(comment));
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

    pub(super) fn take_up(&mut self, World { cells, rule, .. }: &World, placing: Placing) {
        if cells.is_empty() {
            return self.notices.fail("That pattern has no live cells to place.");
        }
        self.shelf.hold(cells, placing);
        let [theirs, ours] = [rule, &self.world().rule].map(|rule| rule.unbounded());
        if theirs != ours && self.world().cells.is_empty() && !theirs.is_life() {
            self.set_rule(rule.clone());
            self.notices.tell(format!("The rule is now the pattern's own, {rule}."));
        } else if theirs != ours {
            self.notices.warn(format!("That pattern is for the rule {theirs}, but this world runs {ours}."));
        }
    }
}
