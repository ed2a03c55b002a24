//! Keeps a forecast for the shape in hand or the floating selection, and tries it in the places nearby.

use crate::analysis::forecast::{self, Aim, Sweep};
use crate::pattern::Pattern;
use crate::sandbox::{Action, Handling, JobHandle, OpenTab, Preference, Priority, Sandbox, Task, Version};
use crate::world::World;

pub const FORECASTS: Preference = Preference { key: "shows_forecasts", default: true };

/// A shape where it would be put down, and the world that it would join.
struct Placement {
    shape: Pattern,
    surroundings: World,
}

/// What a forecast is for. Shapes are compared by their addresses.
struct Question {
    version: Version,
    shape: Pattern,
    /// It tells apart the ways of placing a shape.
    population: u64,
}

impl PartialEq for Question {
    fn eq(&self, other: &Self) -> bool {
        self.version == other.version && self.shape.is(&other.shape) && self.population == other.population
    }
}

/// A sweep under way, and the world that it is about.
struct Trying(World, JobHandle<Option<Sweep>>);

/// The outcomes of trying a shape nearby.
pub struct Tried {
    /// They hold only while the tab still has this.
    pub world: World,
    /// There is none if there were too many cells.
    pub sweep: Option<Sweep>,
}

/// The latest forecast, which may be for where the shape was a moment ago.
pub fn aim(tab: &OpenTab) -> Option<&Aim> {
    tab.answer::<Option<Aim>>()?.as_ref()
}

pub fn update(sandbox: &mut Sandbox) {
    let is_wanted = FORECASTS.get(&sandbox.options) && !sandbox.tab().runner.is_running() && is_allowed(sandbox.tab());
    let Some(Placement { shape, surroundings }) = is_wanted.then(|| placement(sandbox)).flatten() else {
        return sandbox.tab_mut().unwatch::<Option<Aim>>();
    };
    let population = surroundings.cells.root().population();
    let question = Question { version: sandbox.tab().version(), shape: shape.clone(), population };
    let task = Task::new("Forecasting", async move |pace| forecast::aim(&surroundings, &shape, pace).await);
    sandbox.tab_mut().watch(question, task);
}

pub fn can_try_nearby(sandbox: &Sandbox) -> bool {
    is_allowed(sandbox.tab()) && (sandbox.handles_selection() || sandbox.library.held().is_some())
}

pub fn try_nearby(sandbox: &mut Sandbox) {
    let selected = || selected(sandbox.tab(), sandbox.tab().selected_cells());
    let Some(Placement { shape, surroundings }) =
        placement(sandbox).or_else(|| sandbox.handles_selection().then(selected))
    else {
        return;
    };
    let tab = sandbox.tab_mut();
    tab.runner.cancel();
    tab.gesture.end_drag();
    let task = Task::new("Trying nearby", async move |pace| forecast::sweep(&surroundings, &shape, pace).await);
    tab.state.insert(Trying(tab.world().clone(), tab.jobs.start(Priority::Foreground, task)));
}

/// Gives the outcomes once. Any change to the world ends the sweep.
pub fn take_tried(tab: &mut OpenTab) -> Option<Tried> {
    let Trying(world, job) = tab.state.remove().filter(|Trying(world, _)| world.is(tab.world()))?;
    if !job.has_ended() {
        tab.state.insert(Trying(world, job));
        return None;
    }
    Some(Tried { world, sweep: job.take()? })
}

/// Puts the shape or the selection where one of the outcomes has it.
pub fn place(sandbox: &mut Sandbox, shape: Pattern) {
    if sandbox.handles_selection() {
        sandbox.apply(Action::Handle(Handling::Become(shape)));
    } else {
        sandbox.library.lay(&shape, sandbox.tabs.shown_mut());
    }
}

fn is_allowed(tab: &OpenTab) -> bool {
    tab.guide.as_ref().is_none_or(|guide| !guide.hides_future)
}

/// The shape in hand or the floating selection, where it is now.
fn placement(sandbox: &Sandbox) -> Option<Placement> {
    let tab = sandbox.tab();
    if sandbox.library.held().is_none() {
        let is_floating = tab.piece().is_some() || tab.gesture.is_moving_cells();
        return Some(selected(tab, is_floating.then(|| sandbox.ghost())??));
    }
    let shape = sandbox.ghost()?;
    let cells = sandbox.library.placing().surroundings(&shape, &tab.world().cells)?;
    Some(Placement { shape, surroundings: World { cells, ..tab.world().clone() } })
}

fn selected(tab: &OpenTab, shape: Pattern) -> Placement {
    Placement { shape, surroundings: World { cells: tab.unselected_cells(), ..tab.world().clone() } }
}
