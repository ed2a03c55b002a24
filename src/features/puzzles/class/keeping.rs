//! The table's tab. What was sent is autosaved with it, and is judged again after a restart.

use serde::Deserialize;
use serde_json::json;

use super::super::MARK_ANSWERS;
use super::pile::{Pile, SharedPile, TITLE};
use crate::format::{About, Document};
use crate::sandbox::{Attachment, OpenAs, OpenTab, TabId};
use crate::shell::Shell;

/// In the autosave.
const KEY: &str = "answers";

/// The tab whose answers are in the table.
struct TableTab {
    id: TabId,
    was_showing: bool,
}

/// The tab's stored answers cannot be taken up. They stay attached as they are.
struct Unreadable;

pub fn tab_of_table(shell: &Shell) -> Option<TabId> {
    shell.state.get().map(|&TableTab { id, .. }| id)
}

/// The first answers get a new tab.
pub fn keep(shell: &mut Shell, pile: &Pile) {
    if tab_of_table(shell).is_none()
        && shell.open_document(Document { about: About::named(TITLE), ..Document::default() }, OpenAs::NewTab)
    {
        shell.state.insert(TableTab { id: shell.tab().id(), was_showing: true });
    }
    if let Some(tab) = tab_of_table(shell).and_then(|id| shell.tabs.find_mut(id)) {
        tab.keep_progress(KEY, Attachment { json: json!({ "version": 1, "sent": pile.sent }), patterns: Vec::new() });
    }
}

/// The table goes with its tab and comes back with it, and opens whenever that is shown.
pub fn update(shell: &mut Shell) {
    let has_answers = |tab: &OpenTab| tab.attachment(KEY).is_some() && !tab.state.contains::<Unreadable>();
    if tab_of_table(shell).is_some_and(|id| !shell.tabs.find(id).is_some_and(has_answers)) {
        shell.state.remove::<TableTab>();
        super::judging::stop(shell);
        shell.state.entry::<SharedPile>().or_default().take();
    }
    if tab_of_table(shell).is_none()
        && let Some(tab) = shell.sandbox.tabs.all_mut().iter_mut().find(|tab| has_answers(tab))
    {
        match tab.attachment(KEY).and_then(|stored| Vec::deserialize(&stored.json["sent"]).ok()) {
            Some(sent) => {
                shell.state.entry::<SharedPile>().or_default().replace(Pile { sent, ..Pile::default() });
                shell.state.insert(TableTab { id: tab.id(), was_showing: false });
            }
            None => {
                tab.state.insert(Unreadable);
                shell.outbox.notices.fail("A class's answers were kept by a later version, and cannot be read.");
            }
        }
    }
    let shown = shell.tab().id();
    let Some(TableTab { id, was_showing }) = shell.state.get_mut() else { return };
    let is_showing = *id == shown;
    if !std::mem::replace(was_showing, is_showing) && is_showing && shell.dialog().is_none() {
        shell.act(MARK_ANSWERS);
    }
}
