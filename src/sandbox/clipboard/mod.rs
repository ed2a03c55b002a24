//! Copying and pasting, as text that other Life programs understand. Nothing is said to be copied, and a cut erases
//! nothing, until the clipboard has it.

use dashu_int::UBig;

use super::action::Placing;
use super::library::Library;
use super::notices::Notices;
use super::outbox::Outbox;
use super::platform::{CopyReceipt, PlatformError, Request};
use super::scheduler::Task;
use super::storage::{self, LinkError};
use super::tab::{Change, StepKind, Tab};
use super::tabs::Tabs;
use crate::format::{self, About, Contents, Document, Format, ForumPost, ReadError};
use crate::number::readable;
use crate::rule::RuleBook;
use crate::world::World;

/// Why there is nothing to hand to the clipboard.
#[derive(Debug, thiserror::Error)]
pub enum CopyError {
    #[error("There are no live cells to copy.")]
    NoCells,
    #[error("That is too much for the clipboard. Save it as a file instead.")]
    TooMuch,
    #[error("{0}. Save it as a file instead.")]
    Link(#[from] LinkError),
}

/// Makes the request for the platform.
pub type Copying = Task<Result<Request, CopyError>>;

/// Copies the selection, else everything.
pub fn copy(tab: &Tab) -> Copying {
    copy_document(selected_document(tab))
}

pub fn copy_document(document: Document) -> Copying {
    let receipt = CopyReceipt::Tell(cells_copied(&document));
    write(document, receipt)
}

/// The selection or everything, with its credits, in the code block that forums play with LifeViewer.
pub fn copy_for_forum(tab: &Tab) -> Copying {
    let mut document = selected_document(tab);
    if tab.selection().is_none() {
        // That is with its generation, and with any task that its comments set.
        document = tab.shared_document();
    } else if document.about.author.is_empty() {
        document.about.author.clone_from(&tab.about().author);
    }
    // A task names places on the plane.
    let keeps_place = tab.selection().is_none() && tab.restriction().is_some();
    Task::new("Copying", async move |pace| {
        if document.world.cells.is_empty() {
            return Err(CopyError::NoCells);
        }

        let post = format::write_for_forum(document, keeps_place, pace).await;
        let ForumPost { text, is_playable } = post.map_err(|_| CopyError::TooMuch)?;
        let receipt = match is_playable {
            true => CopyReceipt::Tell("Copied. Paste it into a forum post.".into()),
            false => CopyReceipt::Warn(
                "Copied, but it is too large for LifeViewer, so a forum will show only its text.".into(),
            ),
        };
        Ok(Request::Copy(text, receipt))
    })
}

pub fn cut(tab: &Tab) -> Option<Copying> {
    tab.selection()?;
    let rest = Box::new(tab.unselected_cells());
    let document = selected_document(tab);
    let receipt = CopyReceipt::Cut { news: cells_copied(&document), tab: tab.id(), version: tab.version(), rest };
    Some(write(document, receipt))
}

fn cells_copied(document: &Document) -> String {
    format!("Cells copied: {}.", readable(document.world.cells.population()))
}

/// A whole pattern takes its name, author and comments along. Any copy opens to the same future as the original has.
fn selected_document(tab: &Tab) -> Document {
    let world = tab.world();
    let cells = tab.selected_cells();
    let is_whole = cells.population() == world.cells.population();
    let mut about = if is_whole { tab.about().clone() } else { About::default() };
    if let Some(restriction) = tab.restriction() {
        restriction.strip(&mut about);
    }
    about.restart_clock(world.generation.to_f64().value());
    let has_places = world.rule.topology.is_bounded() || world.rule.minds_parity();
    let shift = cells.bounds().filter(|_| !has_places).map(|bounds| -&bounds.min).unwrap_or_default();
    about.move_notes(&shift);
    Document { world: World { cells: cells.translated(&shift), generation: UBig::ZERO, ..world.clone() }, about }
}

fn write(document: Document, receipt: CopyReceipt) -> Copying {
    Task::new("Copying", async move |pace| {
        if document.world.cells.is_empty() {
            return Err(CopyError::NoCells);
        }
        let documents = [document];
        for format in [Format::Rle, Format::Macrocell] {
            if let Ok(written) = format::write(&documents, format.into(), pace).await {
                return Ok(Request::Copy(String::from_utf8_lossy(&written.bytes).into_owned(), receipt));
            }
        }
        Err(CopyError::TooMuch)
    })
}

/// Without the web game's address it is only the part from `#` on, which any Vivarium opens when it is pasted.
pub fn copy_link(mut document: Document, holds: &'static str, tab: &Tab, site: String) -> Copying {
    let advice = if !site.is_empty() { "" } else { " Paste it into any Vivarium to open it." };
    let camera = tab.camera();
    let can_drop_comments = !document.about.comments.is_empty() && tab.restriction().is_none();
    Task::new("Making the link", async move |pace| {
        let mut fragment = storage::write_link(&document, &camera, pace).await;
        let mut receipt = CopyReceipt::Tell(format!("Link copied. It holds {holds}.{advice}"));
        if fragment.is_err() && can_drop_comments {
            let loss = "It holds all the cells, but had no room for the comments.";
            receipt = CopyReceipt::Warn(format!("Link copied. {loss}{advice}"));
            document.about.comments.clear();
            fragment = storage::write_link(&document, &camera, pace).await;
        }
        Ok(Request::Copy(site + &fragment?, receipt))
    })
}

pub fn send(request: Result<Request, CopyError>, outbox: &mut Outbox) {
    match request {
        Ok(request) => outbox.requests.push(request),
        Err(error @ CopyError::NoCells) => outbox.notices.tell(error.to_string()),
        Err(error) => outbox.notices.fail(error.to_string()),
    }
}

pub fn take_answer(receipt: CopyReceipt, outcome: Result<(), PlatformError>, tabs: &mut Tabs, notices: &mut Notices) {
    match (receipt, outcome) {
        (CopyReceipt::Cut { .. }, Err(cause)) => notices.fail(format!("Nothing was cut: {cause}.")),
        (_, Err(cause)) => notices.fail(format!("Nothing was copied: {cause}.")),
        (CopyReceipt::Tell(news), Ok(())) => notices.tell(news),
        (CopyReceipt::Warn(warning), Ok(())) => notices.warn(warning),
        (CopyReceipt::Cut { news, tab, version, rest }, Ok(())) => {
            let Some(tab) = tabs.find_mut(tab).filter(|tab| tab.version() == version) else {
                return notices.tell("The world changed, so the cells were copied but not erased.");
            };
            notices.tell(news);
            tab.apply(Change::Cells(StepKind::Cut, *rest));
            tab.select(None);
        }
    }
}

pub fn read(text: String, book: &RuleBook) -> Task<Result<Contents, ReadError>> {
    let book = book.clone();
    Task::new("Pasting", async move |pace| Ok(format::read_in_detail(text.as_bytes(), &book, pace).await?.contents))
}

/// What was pasted is held, to be laid with a click.
pub fn take_up(pasted: Result<Contents, ReadError>, library: &mut Library, tab: &mut Tab, notices: &mut Notices) {
    match pasted {
        Ok(contents) => {
            notices.warn_of_all("Clipboard", contents.all_warnings());
            let first = contents.documents[0].clone();
            let count = contents.documents.len();
            if count > 1 {
                library.load("the clipboard", contents.documents);
            }
            library.take_up(first, Placing::Or, tab, notices);
            if count > 1 {
                notices.tell(format!("This is the first of {} patterns. All are among the shapes.", readable(count)));
            }
        }
        Err(cause) => notices.fail(format!("Cannot paste the clipboard: {cause}")),
    }
}

#[cfg(test)]
mod tests;
