//! Keeps a forecast for the shape in hand or the floating selection, and the outcomes of trying it nearby.

use std::time::Duration;

use super::moment::Moment;
use super::watcher::Watcher;
use crate::analysis::forecast::{self, Aim, Sweep};
use crate::job::Clock;
use crate::pattern::Pattern;
use crate::sandbox::tab::Tab;
use crate::sandbox::tasks::{Effect, Task};
use crate::world::World;

/// The world stands still while something is aimed, so a forecast can have most of a frame.
const SLICE: Duration = Duration::from_millis(10);

/// A shape where it would be put down, and the cells that it would join.
pub struct Placement {
    pub shape: Pattern,
    pub surroundings: Pattern,
}

/// What a forecast is for. Shapes are compared by their addresses.
struct Question {
    moment: Moment,
    shape: Pattern,
    /// It tells apart the ways of placing a shape.
    population: u64,
}

impl PartialEq for Question {
    fn eq(&self, other: &Self) -> bool {
        self.moment == other.moment && self.shape.is(&other.shape) && self.population == other.population
    }
}

/// The outcomes of trying a shape nearby.
pub struct Tried {
    moment: Moment,
    /// There is none if there were too many cells.
    pub sweep: Option<Sweep>,
}

/// What helps to aim.
#[derive(Default)]
pub struct Aiming {
    watcher: Watcher<Question, Option<Aim>>,
    /// What the latest sweep was begun on.
    trying: Option<Moment>,
    tried: Option<Tried>,
}

impl Aiming {
    /// The latest forecast, which may be for where the shape was a moment ago.
    pub fn aim(&self) -> Option<&Aim> {
        self.watcher.answer()?.as_ref()
    }

    pub fn is_working(&self) -> bool {
        self.watcher.is_working()
    }

    /// Only while the tab is as it was then.
    pub fn tried(&self, tab: &Tab) -> Option<&Tried> {
        self.tried.as_ref().filter(|tried| tried.moment == Moment::of(tab))
    }

    pub(in crate::sandbox) fn work(&mut self, tab: &Tab, placement: Option<Placement>, clock: Clock) {
        let Some(Placement { shape, surroundings }) = placement else {
            self.watcher = Watcher::default();
            return;
        };
        let population = surroundings.root().population();
        let question = Question { moment: Moment::of(tab), shape: shape.clone(), population };
        if self.watcher.asked() != Some(&question) {
            let world = World { cells: surroundings, ..tab.world().clone() };
            self.watcher.ask(question, clock, async move |pace| forecast::aim(&world, &shape, pace).await);
        }
        self.watcher.work(clock(), SLICE);
        self.watcher.forget_if_slow_to_renew();
    }

    pub(in crate::sandbox) fn try_nearby(
        &mut self,
        tab: &Tab,
        Placement { shape, surroundings }: Placement,
    ) -> Task<Tried> {
        let world = World { cells: surroundings, ..tab.world().clone() };
        let moment = Moment::of(tab);
        self.trying = Some(moment.clone());
        Task::new("Trying nearby", Effect::Tries, async move |pace| Tried {
            moment,
            sweep: forecast::sweep(&world, &shape, pace).await,
        })
    }

    /// Says so once, when the tab is no longer what the latest sweep was begun on.
    pub(in crate::sandbox) fn is_sweep_outdated(&mut self, tab: &Tab) -> bool {
        self.trying.take_if(|moment| *moment != Moment::of(tab)).is_some()
    }

    pub(in crate::sandbox) fn keep(&mut self, tried: Tried) {
        self.tried = Some(tried);
    }
}
