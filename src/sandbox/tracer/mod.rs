//! Keeps what the colour scheme needs of the past. The pictures that a run shows are added as they come. What a jump,
//! an edit or a fast run has left out is worked out again behind the scenes.

use std::time::Duration;

use dashu_int::UBig;

use super::scheduler::{JobHandle, Priority, Scheduler, Task};
use super::tab::{Revision, Tab, WorldId};
use crate::engine::{EngineError, Settings};
use crate::picture::{MAX_ENVELOPE_GENERATIONS, Replay, Scheme, Traces};
use crate::world::World;

/// After so much work on one stretch, the pictures that were shown have to do.
const PATIENCE: Duration = Duration::from_secs(5);

/// One tab's traces.
#[derive(Default)]
pub struct Tracer {
    known: Option<Known>,
    catching_up: Option<CatchingUp>,
}

/// Traces, and the moment that they are of.
struct Known {
    traces: Traces,
    world: World,
    world_id: WorldId,
    revision: Revision,
}

/// A replay that is behind the present.
enum CatchingUp {
    Waiting(Box<Replay>),
    Working(JobHandle<Result<Box<Replay>, EngineError>>),
}

impl Known {
    fn is_of(&self, tab: &Tab, scheme: Scheme) -> bool {
        self.world_id == tab.world_id() && self.traces.scheme() == scheme
    }
}

impl Tracer {
    /// The best that is known, at once.
    pub fn traces_of(&self, tab: &Tab, scheme: Scheme) -> Traces {
        let cells = &tab.world().cells;
        match &self.known {
            _ if scheme == Scheme::Changes => Traces::of_change(tab.previous(), cells),
            Some(known) if known.is_of(tab, scheme) && known.traces.present().is(cells) => known.traces.clone(),
            _ => Traces::new(scheme, cells),
        }
    }

    pub fn is_working(&self) -> bool {
        self.catching_up.is_some()
    }

    /// Once a frame.
    pub fn work(&mut self, tab: &Tab, scheme: Scheme, is_running: bool, jobs: &Scheduler) {
        if scheme == Scheme::Changes {
            *self = Self::default();
            return;
        }
        // It runs beside the engines of the run, so it takes one core.
        let settings = Settings { threads: 1, ..jobs.settings() };
        self.follow(tab, scheme, is_running, settings);
        self.catch_up(tab, jobs);
    }

    fn follow(&mut self, tab: &Tab, scheme: Scheme, is_running: bool, settings: Settings) {
        let world = tab.world();
        let known = self.known.take().filter(|known| known.is_of(tab, scheme));
        let traces = match known.filter(|known| known.world.generation <= world.generation) {
            Some(mut known) if known.revision == tab.revision() => {
                if known.world.generation < world.generation {
                    let has_gap = &known.world.generation + 1u8 < world.generation;
                    // A fast run's ages and trails are those of the pictures that it shows.
                    if has_gap && (scheme == Scheme::Envelope || !is_running) && self.catching_up.is_none() {
                        let replay = Replay::new(known.world, known.traces.clone(), settings);
                        self.catching_up = Some(CatchingUp::Waiting(Box::new(replay)));
                    }
                    known.traces.push(&world.cells);
                } else if !known.traces.present().is(&world.cells) {
                    known.traces.amend(&world.cells);
                }
                known.traces
            }
            // The old traces stand in until the new are ready, so that a stroke does not make them flicker.
            Some(mut known) => {
                self.start_afresh(tab, scheme, settings);
                known.traces.amend(&world.cells);
                known.traces
            }
            None => {
                self.start_afresh(tab, scheme, settings);
                Traces::new(scheme, &world.cells)
            }
        };
        self.known = Some(Known { traces, world: world.clone(), world_id: tab.world_id(), revision: tab.revision() });
    }

    fn start_afresh(&mut self, tab: &Tab, scheme: Scheme, settings: Settings) {
        let timeline = tab.timeline();
        let span = &tab.world().generation - timeline.start();
        let traced = if scheme == Scheme::Envelope { span } else { span.min(scheme.pictures().into()) };
        let first = &tab.world().generation - traced;
        let start = timeline.path_to(&first).max_by_key(|world| &world.generation).unwrap_or(timeline.first_world());
        let replay = Replay::new(start.clone(), Traces::new(scheme, &start.cells), settings);
        self.catching_up = Some(CatchingUp::Waiting(Box::new(replay)));
    }

    fn catch_up(&mut self, tab: &Tab, jobs: &Scheduler) {
        let (Some(known), Some(catching_up)) = (&mut self.known, self.catching_up.take()) else { return };
        let is_envelope = known.traces.scheme() == Scheme::Envelope;
        let present = &tab.world().generation;
        let job = match catching_up {
            CatchingUp::Working(job) => job,
            CatchingUp::Waiting(replay) if is_envelope && is_too_far(&replay.world.generation, present) => return,
            CatchingUp::Waiting(replay) => jobs.start(Priority::Live, replay_to_present(replay, tab)),
        };
        match job.take() {
            None if !job.has_ended() && job.worked() < PATIENCE => self.catching_up = Some(CatchingUp::Working(job)),
            Some(Ok(replay)) if replay.world.generation == *present => {
                known.traces = replay.traces;
                // The same cells, but in the tab's own tree.
                known.traces.amend(&tab.world().cells);
            }
            Some(Ok(replay)) if is_envelope => {
                known.traces.widen(&replay.traces);
                self.catching_up = Some(CatchingUp::Waiting(replay));
            }
            _ => {}
        }
    }
}

fn is_too_far(from: &UBig, to: &UBig) -> bool {
    from + MAX_ENVELOPE_GENERATIONS < *to
}

/// Edits on the way happen again.
fn replay_to_present(mut replay: Box<Replay>, tab: &Tab) -> Task<Result<Box<Replay>, EngineError>> {
    let timeline = tab.timeline();
    let present = tab.world().generation.clone();
    let first_edit = timeline.next_edit_after(&replay.world.generation);
    let generations = std::iter::successors(first_edit, |&generation| {
        timeline.next_edit_after(generation).filter(|&next| next > generation)
    });
    let edited: Vec<World> = generations
        .take_while(|&generation| *generation <= present)
        .map(|generation| timeline.source_of(generation).after.clone())
        .collect();
    Task::new("Tracing the past", async move |pace| {
        for world in edited {
            if world.generation > replay.world.generation {
                replay.trace_to(&world.generation, pace).await?;
                replay.traces.amend(&world.cells);
                replay.world = world;
            }
        }
        replay.trace_to(&present, pace).await?;
        Ok(replay)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::tests::after;
    use crate::job::ticking_clock;
    use crate::pattern::tests::picture;
    use crate::sandbox::tab::Change;
    use crate::sandbox::tab::tests::drawn;

    #[test]
    fn a_generation_that_was_never_shown_is_in_the_envelope() {
        let mut tab = drawn("... OOO");
        let mut tracer = Tracer::default();
        let jobs = Scheduler::new(ticking_clock, Settings::default());
        let mut settle = |tab: &Tab| {
            tracer.work(tab, Scheme::Envelope, true, &jobs);
            while tracer.is_working() {
                jobs.run(Priority::Idle, Duration::MAX);
                tracer.work(tab, Scheme::Envelope, true, &jobs);
            }
            tracer.traces_of(tab, Scheme::Envelope).pictures()[0].clone()
        };
        assert_eq!(settle(&tab), picture("... OOO"));
        let world = after(tab.world(), 2);
        tab.apply(Change::Show { previous: world.cells.clone(), world, step: None });
        assert_eq!(settle(&tab), picture(".O. OOO .O."));
    }
}
