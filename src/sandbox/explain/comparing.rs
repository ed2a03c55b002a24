//! Keeps one tab compared with another, as either changes.

use std::time::Duration;

use dashu_int::UBig;

use super::moment::Moment;
use super::watcher::Watcher;
use crate::analysis::{self, Comparison};
use crate::job::Clock;
use crate::pattern::{MAX_SMALL_LEVEL, Pattern, Point};
use crate::sandbox::tab::{Tab, TabId};
use crate::sandbox::tabs::Tabs;

const SLICE: Duration = Duration::from_millis(5);
/// So many cells of each tab are marked on the board, from the top. All are counted.
const MAX_MARKED: usize = 10_000;

/// Where two tabs differ.
pub struct Differences {
    /// How far the other tab's cells were moved to agree best.
    pub shift: Point,
    pub only_here: Marked,
    pub only_there: Marked,
}

/// Cells that only one tab has.
pub struct Marked {
    pub count: UBig,
    pub first: Vec<Point>,
}

impl Marked {
    fn of(cells: &Pattern) -> Self {
        let near = Some(cells.compact()).filter(|cells| cells.level() <= MAX_SMALL_LEVEL).unwrap_or_default();
        let first = near.cells().take(MAX_MARKED).map(|(x, y)| near.centre().offset(x, y)).collect();
        Self { count: cells.population(), first }
    }
}

/// The comparison that the player has asked for, if any.
#[derive(Default)]
pub struct Comparing {
    /// The tab in which it shows, and the other.
    tabs: Option<[TabId; 2]>,
    watcher: Watcher<[Moment; 2], Differences>,
}

impl Comparing {
    /// The tab that this one is being compared with.
    pub fn other(&self, tab: &Tab) -> Option<TabId> {
        self.tabs.filter(|tabs| tabs[0] == tab.id()).map(|tabs| tabs[1])
    }

    pub fn differences(&self) -> Option<&Differences> {
        self.watcher.answer()
    }

    pub fn is_working(&self) -> bool {
        self.watcher.is_working()
    }

    pub(in crate::sandbox) fn begin(&mut self, tab: &Tab, other: Option<TabId>) {
        *self = Self { tabs: other.map(|other| [tab.id(), other]), ..Self::default() };
    }

    pub(in crate::sandbox) fn work(&mut self, tabs: &Tabs, is_running: bool, clock: Clock) {
        let Some(other) = self.other(tabs.shown()).and_then(|other| tabs.find(other)) else {
            self.watcher = Watcher::default();
            return;
        };
        let pair = [tabs.shown(), other];
        if self.watcher.is_due(&pair.map(Moment::of), is_running, clock()) {
            let [ours, theirs] = pair.map(|tab| tab.world().cells.clone());
            self.watcher.ask(pair.map(Moment::of), clock, async move |pace| {
                let Comparison { shift, only_ours, only_theirs } = analysis::compare(&ours, &theirs, pace).await;
                Differences { shift, only_here: Marked::of(&only_ours), only_there: Marked::of(&only_theirs) }
            });
        }
        self.watcher.work(clock(), SLICE);
    }
}
