//! Copying and pasting, as text that other Life programs understand.

use super::errand::Effect;
use super::saving::link;
use super::{Placing, Request, Sandbox};
use crate::format::{self, Contents, Document, Format, Written};
use crate::number::readable;
use crate::pattern::Blend;
use crate::world::World;

impl Sandbox {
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
        let cells = self.selected_cells();
        if cells.is_empty() {
            return self.notices.tell("There are no live cells to copy.");
        }
        let rule = self.world().rule.unbounded();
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
                    if cuts {
                        sandbox.edit("cut", sandbox.world().cells.blend(Blend::Subtract, &cells));
                        sandbox.desk.state.selection = None;
                    }
                }
                Err(_) => sandbox.notices.fail("That is too much for the clipboard. Save it as a file instead."),
            },
        );
        if cuts {
            self.halt();
        }
    }
}
