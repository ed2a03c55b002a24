//! The row of open tabs, which one is showing, and those that were closed.

mod open_tab;

use super::scheduler::Scheduler;
use super::tab::{Snapshot, Tab, TabId};
use crate::pattern::Point;
use crate::picture::{Pixels, View, Zoom};

pub use open_tab::{Activity, FoundPast, Guide, OpenTab};

/// A start brings back any number, since several windows may have left them.
pub const MAX_TABS: usize = 50;
const MAX_CLOSED: usize = 10;
/// Until the window says how large it is.
const FIRST_SCREEN: Pixels = [1280, 720];

/// There is no room for another tab.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("There are already {MAX_TABS} tabs. Close one first.")]
pub struct TooManyTabs;

/// A tab that can be reopened, and its place in the row.
struct Closed {
    tab: Tab,
    place: usize,
}

/// Never empty.
pub struct Tabs {
    open: Vec<OpenTab>,
    shown: usize,
    closed: Vec<Closed>,
    tabs_made: u64,
    scheduler: Scheduler,
    has_engine_threads: bool,
}

impl Tabs {
    pub fn new(scheduler: Scheduler, has_engine_threads: bool) -> Self {
        let mut tabs =
            Self { open: Vec::new(), shown: 0, closed: Vec::new(), tabs_made: 1, scheduler, has_engine_threads };
        tabs.insert(0, Tab::new(TabId(0), View::new(FIRST_SCREEN), tabs.max_memory()));
        tabs
    }

    pub fn all(&self) -> &[OpenTab] {
        &self.open
    }

    pub fn all_mut(&mut self) -> &mut [OpenTab] {
        &mut self.open
    }

    pub fn shown(&self) -> &OpenTab {
        &self.open[self.shown]
    }

    pub fn shown_mut(&mut self) -> &mut OpenTab {
        &mut self.open[self.shown]
    }

    pub fn find(&self, id: TabId) -> Option<&OpenTab> {
        Some(&self.open[self.place_of(id)?])
    }

    pub fn find_mut(&mut self, id: TabId) -> Option<&mut OpenTab> {
        self.open.iter_mut().find(|tab| tab.id() == id)
    }

    pub fn show(&mut self, id: TabId) {
        self.shown = self.place_of(id).unwrap_or(self.shown);
    }

    /// To the right, or for a negative number to the left, and round at the ends.
    pub fn show_neighbour(&mut self, places: isize) {
        self.shown = (self.shown as isize + places).rem_euclid(self.open.len() as isize) as usize;
    }

    /// Shows a new, empty tab at the end of the row.
    pub fn add(&mut self) -> Result<&mut OpenTab, TooManyTabs> {
        self.check_room()?;
        let tab = self.blank();
        self.insert(self.open.len(), tab);
        Ok(self.shown_mut())
    }

    pub fn check_room(&self) -> Result<(), TooManyTabs> {
        if self.open.len() < MAX_TABS { Ok(()) } else { Err(TooManyTabs) }
    }

    /// Puts a stored tab at the end of the row, without showing it.
    pub fn restore(&mut self, snapshot: Snapshot) -> &Tab {
        let id = self.new_id();
        let tab = Tab::restored(id, snapshot, self.shown().view().clone(), self.max_memory());
        // A drawing keeps its name, although the blank tab that every start has may have its number.
        let spare = self.free_number(0);
        if let Some(blank) = self.open.iter_mut().find(|open| open.number == tab.number && open.is_blank()) {
            blank.number = spare;
        }
        self.open.push(self.opened(tab));
        &self.open[self.open.len() - 1]
    }

    /// Shows a tab, and drops the one that was showing if that is blank.
    pub fn show_instead_of_blank(&mut self, id: TabId) {
        if self.shown().is_blank() && self.shown().id() != id && self.place_of(id).is_some() {
            self.open.remove(self.shown);
        }
        self.show(id);
    }

    /// Gives what is worth keeping of it. The last tab leaves an empty one.
    pub fn close(&mut self, id: TabId) -> Option<Snapshot> {
        let place = self.place_of(id)?;
        let tab = self.remove(place);
        let worth_keeping = tab.worth_keeping();
        if !tab.is_blank() {
            self.closed.push(Closed { tab, place });
        }
        if self.closed.len() > MAX_CLOSED {
            self.closed.remove(0);
        }
        worth_keeping
    }

    /// Closes a tab that is not to be reopened.
    pub fn drop_tab(&mut self, id: TabId) -> Option<Tab> {
        Some(self.remove(self.place_of(id)?))
    }

    pub fn can_reopen(&self) -> bool {
        !self.closed.is_empty()
    }

    /// Brings back the tab closed last, with all its undo, where it was.
    pub fn reopen(&mut self) -> Result<(), TooManyTabs> {
        self.check_room()?;
        let Some(Closed { mut tab, place }) = self.closed.pop() else { return Ok(()) };
        tab.set_screen(self.shown().view().canvas(), self.shown().view().pixel_ratio());
        tab.set_memory(self.max_memory());
        if self.open.len() == 1 && self.shown().is_blank() {
            self.open.clear();
        }
        self.insert(place.min(self.open.len()), tab);
        Ok(())
    }

    pub fn move_to(&mut self, id: TabId, place: usize) {
        let Some(from) = self.place_of(id) else { return };
        let shown = self.shown().id();
        let tab = self.open.remove(from);
        self.open.insert(place.min(self.open.len()), tab);
        self.show(shown);
    }

    /// Moves the tab that is showing to the right, or for a negative number to the left.
    pub fn move_shown(&mut self, places: isize) {
        self.move_to(self.shown().id(), self.shown.saturating_add_signed(places));
    }

    /// They only save time, so they go first when memory is short.
    pub fn forget_hidden_checkpoints(&mut self) {
        let shown = self.shown().id();
        for tab in self.open.iter_mut().filter(|tab| tab.id() != shown) {
            tab.forget_checkpoints();
        }
    }

    pub fn shown_place(&self) -> usize {
        self.shown
    }

    pub fn set_screen(&mut self, canvas: [Pixels; 2], pixel_ratio: f32) {
        for tab in &mut self.open {
            tab.set_screen(canvas, pixel_ratio);
        }
    }

    fn max_memory(&self) -> usize {
        self.scheduler.settings().max_memory
    }

    fn free_number(&self, wanted: usize) -> usize {
        let is_free = |number: &usize| *number > 0 && self.open.iter().all(|open| open.number != *number);
        std::iter::once(wanted).chain(1..).find(is_free).unwrap_or_default()
    }

    fn opened(&self, mut tab: Tab) -> OpenTab {
        tab.number = self.free_number(tab.number);
        OpenTab::new(tab, &self.scheduler, self.has_engine_threads)
    }

    fn place_of(&self, id: TabId) -> Option<usize> {
        self.open.iter().position(|tab| tab.id() == id)
    }

    fn new_id(&mut self) -> TabId {
        self.tabs_made += 1;
        TabId(self.tabs_made)
    }

    fn blank(&mut self) -> Tab {
        let mut view = self.shown().view().clone();
        view.look_at(&Point::ORIGIN, Zoom::USUAL);
        Tab::new(self.new_id(), view, self.max_memory())
    }

    fn insert(&mut self, place: usize, tab: Tab) {
        self.open.insert(place, self.opened(tab));
        self.shown = place;
    }

    /// The tab to the right takes a shown tab's place, as in a browser.
    fn remove(&mut self, place: usize) -> Tab {
        if self.open.len() == 1 {
            let blank = self.blank();
            self.open.push(self.opened(blank));
        }
        let tab = self.open.remove(place);
        if self.shown > place || self.shown == self.open.len() {
            self.shown -= 1;
        }
        tab.tab
    }
}

#[cfg(test)]
mod tests;
