//! Looks in spare time for the generation at which a tab's run settles.

use std::time::Duration;

use dashu_int::UBig;

use super::run::Runner;
use super::scheduler::{JobHandle, Priority, Scheduler, Task, Watcher};
use super::tab::{Revision, Tab};
use crate::analysis::{self, Fate};
use crate::engine::{Evolver, Settings};
use crate::job::Pace;
use crate::world::World;

/// While the engine wants all the time there is, this gets one part in so many.
const SHARE: u32 = 40;
/// In a larger world, sorting the cells or the objects takes longer than a frame.
const MANY_LEAVES: u64 = 2048;

#[derive(Default)]
pub struct FateWatcher {
    watcher: Watcher<Option<Fate>>,
    /// The edit that the fate follows from.
    origin: Revision,
    /// The engine's time when the job began.
    began: Duration,
}

impl FateWatcher {
    pub fn found(&self) -> Option<&Fate> {
        self.watcher.answer.as_ref()?.as_ref()
    }

    /// A world that was settled from the first is being run for its own sake, and one that dies stops by itself, so
    /// they have none.
    pub fn settles_at(&self, tab: &Tab) -> Option<&UBig> {
        let settled = &self.found()?.world;
        let source = tab.timeline().source_of(&tab.world().generation);
        Some(&settled.generation).filter(|&generation| generation > source.generation() && !settled.cells.is_empty())
    }

    #[cfg(test)]
    pub fn is_working(&self) -> bool {
        self.watcher.job.as_ref().is_some_and(|job| !job.is_paused())
    }

    pub fn follow(&mut self, tab: &Tab) {
        if self.origin != tab.version().cells {
            *self = Self { origin: tab.version().cells, ..Self::default() };
        }
    }

    /// Says whether the fate has just been found.
    pub fn update(&mut self, tab: &Tab, runner: &Runner, jobs: &Scheduler) -> bool {
        let has_answered = self.watcher.poll(jobs.now());
        let world = tab.world();
        if self.found().is_some() || world.generation == *tab.timeline().source_of(&world.generation).generation() {
            self.watcher.job = None;
        } else if self.watcher.is_due(&tab.version(), runner.is_running(), jobs.now()) {
            self.watcher.ask(tab.version(), start(tab, jobs));
            self.began = runner.worked();
        }
        if let Some(job) = &self.watcher.job {
            let has_had_its_share = job.worked() * SHARE > runner.worked() - self.began;
            job.set_paused(runner.is_running() && runner.is_short_of_time() && has_had_its_share);
        }
        has_answered && self.settles_at(tab).is_some()
    }
}

fn start(tab: &Tab, jobs: &Scheduler) -> JobHandle<Option<Fate>> {
    let history: Vec<World> = tab.timeline().path_to(&tab.world().generation).chain([tab.world()]).cloned().collect();
    let mut evolver = Evolver::new(Settings { threads: 1, ..jobs.settings() });
    let is_large = tab.world().cells.root().leaves() > MANY_LEAVES;
    let mut look = async move |pace: &Pace| analysis::fate_of(&history, &mut evolver, pace).await;
    let task = Task::new(
        "Looking for the run's end",
        async move |pace| if is_large { pace.aside(look).await } else { look(pace).await },
    );
    jobs.start(Priority::Idle, task)
}
