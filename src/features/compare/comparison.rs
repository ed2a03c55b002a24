//! Keeps one tab compared with another, as either changes.

use dashu_int::UBig;

use crate::analysis::{self, Comparison};
use crate::pattern::{MAX_SMALL_LEVEL, Pattern, Point};
use crate::sandbox::{OpenTab, Sandbox, TabId, Task};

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

/// The tab that one is being compared with.
pub struct Other {
    id: TabId,
    pub title: String,
}

pub fn begin(tab: &mut OpenTab, other: TabId) {
    end(tab);
    tab.state.insert(Other { id: other, title: String::new() });
}

pub fn end(tab: &mut OpenTab) {
    tab.state.remove::<Other>();
    tab.unwatch::<Differences>();
}

pub fn update(sandbox: &mut Sandbox) {
    let Some(&Other { id, .. }) = sandbox.tab().state.get() else { return };
    let Some(other) = sandbox.tabs.find(id) else { return end(sandbox.tab_mut()) };
    let title = other.title();
    let versions = [sandbox.tab(), other].map(|tab| tab.version());
    let [ours, theirs] = [sandbox.tab(), other].map(|tab| tab.world().cells.clone());
    let task = Task::new("Comparing", async move |pace| {
        let Comparison { shift, only_ours, only_theirs } = analysis::compare(&ours, &theirs, pace).await;
        Differences { shift, only_here: Marked::of(&only_ours), only_there: Marked::of(&only_theirs) }
    });
    let is_other_running = other.runner.is_running();
    let tab = sandbox.tab_mut();
    tab.state.insert(Other { id, title });
    tab.watch_beside(is_other_running, versions, task);
}
