//! My shapes: all that the player has added to a library. Each is stored as a pattern file of its
//! own, so that two windows cannot lose each other's.

use super::Chore;
use crate::format::{self, About, Document, Format, Target};
use crate::sandbox::errand::Effect;
use crate::sandbox::{Request, Sandbox, Side};
use crate::world::World;

const TITLE: &str = "My shapes";

impl Sandbox {
    pub(in crate::sandbox) fn add_to_library(&mut self, name: &str) {
        let cells = self.selected_cells().at_origin();
        if cells.is_empty() {
            return self.notices.fail("There are no live cells in the selection to add.");
        }
        let world = World { cells, rule: self.world().rule.unbounded(), ..World::default() };
        let shape = [Document { world, about: About::named(name) }];
        if !self.shelf.is_mine() {
            self.shelf.insert(shape[0].clone());
        }
        self.side = Some(Side::Shapes);
        self.notices.tell(format!("Added \"{name}\" to this list. Next time, find it under Mine."));
        self.start_errand(
            ("Saving", Effect::Saves),
            async move |pace| format::write(&shape, Target { format: Format::Macrocell, gzip: true }, pace).await,
            |sandbox, written| match written {
                Ok(written) => {
                    sandbox.requests.push(Request::Vault(Chore::KeepShape(written.bytes)));
                    sandbox.requests.extend(sandbox.shelf.is_mine().then_some(Request::Vault(Chore::ListShapes)));
                }
                Err(_) => sandbox.notices.warn_about_saving("That shape is too large to keep for next time."),
            },
        );
    }

    pub(super) fn show_my_shapes(&mut self, files: Vec<(String, Result<Vec<u8>, String>)>) {
        self.start_errand(
            ("Opening", Effect::Other),
            async move |pace| {
                let mut shapes = Vec::new();
                for (name, bytes) in files {
                    let read = async { format::read(&bytes?, pace).await.map_err(|error| error.to_string()) };
                    shapes.push((name, read.await));
                }
                shapes
            },
            |sandbox, shapes| {
                let (mut names, mut library) = (Vec::new(), Vec::new());
                for (name, contents) in shapes {
                    match contents {
                        Ok(mut contents) => {
                            names.push(name);
                            library.push(contents.documents.swap_remove(0));
                        }
                        Err(cause) => sandbox.requests.push(Request::Vault(Chore::SetAside(Some(name), cause))),
                    }
                }
                sandbox.shelf.load(TITLE, library);
                (sandbox.shelf.stored_names, sandbox.side) = (Some(names), Some(Side::Shapes));
            },
        );
    }
}
