//! Several puzzles in one link. Each of them carries the links to all, so any of their tabs leads to the others.

use super::super::class_comments::{links_of_set, place_in_set, put_in_set};
use super::super::play;
use crate::format::Document;
use crate::job::{Pace, at_once};
use crate::pattern::Point;
use crate::picture::Zoom;
use crate::sandbox::{Camera, LinkError, OpenAs, OpenTab, read_link, write_link};
use crate::shell::Shell;

/// A puzzle frames itself.
pub fn any_camera() -> Camera {
    Camera { centre: Point::ORIGIN, zoom: Zoom::USUAL }
}

/// The fragment of a link that opens the first.
pub async fn link_to(mut puzzles: Vec<Document>, pace: &Pace) -> Result<String, LinkError> {
    let mut links = String::new();
    for puzzle in &puzzles {
        links += &write_link(puzzle, &any_camera(), pace).await?;
    }
    let mut first = puzzles.swap_remove(0);
    put_in_set(&mut first.about, 0, &links);
    write_link(&first, &any_camera(), pace).await
}

/// The open tabs of the set that is showing, each with its place, in order. Of two with one place, it is the one that
/// has been worked on, or else the first.
pub fn tabs_of_set(shell: &Shell) -> Vec<(usize, &OpenTab)> {
    let links = links_of_set(shell.tab().about());
    let of_set = shell.tabs.all().iter().filter(|tab| links_of_set(tab.about()) == links);
    let mut tabs: Vec<_> = of_set.filter_map(|tab| Some((place_in_set(tab.about())?.0, tab))).collect();
    tabs.sort_by_key(|&(place, tab)| (place, !tab.holds_work()));
    tabs.dedup_by_key(|&mut (place, _)| place);
    tabs
}

/// A pupil who follows the set's link a second time goes on in the tab that they already have.
pub fn resume(shell: &mut Shell) {
    let shown = shell.tab().id();
    let Some((place, _)) = place_in_set(shell.tab().about()).filter(|_| !shell.tab().holds_work()) else { return };
    let own = tabs_of_set(shell).into_iter().find(|&(each, tab)| each == place && tab.id() != shown);
    if let Some(id) = own.map(|(_, tab)| tab.id()) {
        shell.tabs.show(id);
        shell.forget_tab(shown);
    }
}

/// Each puzzle has a tab of its own, which keeps the pupil's solution.
pub fn open(shell: &mut Shell, place: usize) {
    if play::is_too_soon(shell) {
        return;
    }
    if let Some(id) = tabs_of_set(shell).into_iter().find(|&(each, _)| each == place).map(|(_, tab)| tab.id()) {
        return shell.tabs.show(id);
    }
    let links = links_of_set(shell.tab().about());
    let link = format!("#{}", links.split('#').nth(place + 1).unwrap_or_default());
    match at_once(async |pace| read_link(&link, pace).await) {
        Ok((mut document, _)) => {
            put_in_set(&mut document.about, place, &links);
            shell.open_document(document, OpenAs::NewTab);
            play::note_opening(shell);
        }
        Err(cause) => shell.outbox.notices.fail(format!("Cannot open that puzzle: {cause}.")),
    }
}
