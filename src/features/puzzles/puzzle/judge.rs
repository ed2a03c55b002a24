//! Checking an attempt by running it.

use std::collections::BTreeSet;

use dashu_int::UBig;

use super::{Goal, Puzzle, shapes};
use crate::analysis::repetition;
use crate::engine::{Evolver, Settings};
use crate::job::Pace;
use crate::number::readable;
use crate::pattern::{Blend, Cell, Pattern};
use crate::world::World;

const MAX_POPULATION: u64 = 200_000;
const MAX_ADDED_CELLS: u64 = 10_000;
const MAX_SHIP_PERIOD: u64 = 100;

/// How an attempt fares.
#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    /// The number of cells or shapes used. `None` if the attempt is not made of the puzzle's shapes.
    pub score: Option<u32>,
    pub outcome: Result<(), Fault>,
    /// How many generations must be played back to show the outcome.
    pub shows_after: u64,
}

/// Why an attempt fails.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("The puzzle's own cells were changed, or others lie outside the zone.")]
    Tampered,
    #[error("Only the puzzle's shapes may be used.")]
    OtherShapes,
    #[error("That is more than the budget allows.")]
    OverBudget,
    #[error("It grew too large to check.")]
    TooLarge,
    #[error("Everything died.")]
    Died,
    #[error("{} {} still alive.", readable(.0), if *.0 == 1 { "cell is" } else { "cells are" })]
    Survivors(u64),
    #[error("It did not stand still{}.", if *.0 == 0 { String::new() } else { format!(" at generation {}", readable(.0)) })]
    NotStill(u64),
    #[error("It is not the same again after {0} generations.")]
    NotPeriodic(u64),
    #[error("It stands still.")]
    Still,
    #[error("It repeats after {has} generations, and should take {wanted}.")]
    OtherPeriod { has: u64, wanted: u64 },
    #[error("That is no spaceship.")]
    NoSpaceship,
    #[error("It became something else.")]
    OtherShape,
    #[error("It has only {} of the {} cells.", readable(.has), readable(.wanted))]
    TooFew { has: u64, wanted: u64 },
    #[error("It has {} cells, and {} is the most.", readable(.has), readable(.wanted))]
    TooMany { has: u64, wanted: u64 },
    #[error("Nothing reached the target.")]
    Missed,
    #[error("Only {has} of {wanted} reached the target.")]
    TooFewArrived { has: u64, wanted: u64 },
    #[error("What you had to save was hit at generation {0}.")]
    Hit(u64),
}

/// How often life has come into one goal's area.
#[derive(Clone, Copy, Default)]
struct Arrivals {
    count: u64,
    is_there: bool,
}

/// The state of an attempt while it is run and checked.
struct Trial<'a> {
    puzzle: &'a Puzzle,
    start: &'a World,
    world: World,
    time: u64,
    /// One for each goal.
    arrivals: Vec<Arrivals>,
}

/// `start` has the fixed cells and the player's.
pub async fn judge(puzzle: &Puzzle, start: &World, pace: &Pace) -> Judgement {
    let is_tampered = puzzle.admits(&start.cells.blend(Blend::Xor, &puzzle.fixed)).is_err();
    let life = &living(start);
    let of_life = &restated(puzzle, start, life);
    // A boundary cell changes the run, so it must count towards the score.
    let has_built_marks_that_act =
        start.with_cells(&puzzle.buildable(&start.cells)).without_idle_marks().rule != life.rule;
    let score =
        if has_built_marks_that_act { score(puzzle, start, pace).await } else { score(of_life, life, pace).await };
    let arrivals = vec![Arrivals::default(); puzzle.goals.len()];
    let mut trial = Trial { puzzle: of_life, start: life, world: start.without_idle_marks(), time: 0, arrivals };
    let outcome = match score {
        _ if is_tampered => Err(Fault::Tampered),
        None => Err(Fault::OtherShapes),
        Some(score) if puzzle.budget.is_some_and(|budget| score > budget) => Err(Fault::OverBudget),
        Some(_) => trial.run(pace).await,
    };
    Judgement { score, shows_after: trial.time.max(outcome.is_err().into()), outcome }
}

/// Whether the game stops a run after this step.
fn ends_the_run(before: &World, after: &World) -> bool {
    !after.rule.has_phases() && (after.cells.is_empty() || after.cells == before.cells)
}

/// Only the live cells: under a rule such as LifeHistory, trails and boundary cells do not count.
fn living(world: &World) -> World {
    world.rule.unmarked().map_or_else(|| world.clone(), |base| world.with_rule(base))
}

/// The puzzle with the cells of one world's rule in the states of another's. Its lines can hold any states at all.
fn restated(puzzle: &Puzzle, from: &World, to: &World) -> Puzzle {
    let restate = |cells: &mut Pattern| {
        *cells = World::new(cells, from.rule.unbounded(), UBig::ZERO).with_rule(to.rule.unbounded()).cells;
    };
    let mut puzzle = puzzle.clone();
    restate(&mut puzzle.fixed);
    for shape in &mut puzzle.shapes {
        restate(&mut shape.cells);
    }
    for goal in &mut puzzle.goals {
        if let Goal::Shape(cells) = goal {
            restate(cells);
        }
    }
    puzzle
}

async fn score(puzzle: &Puzzle, start: &World, pace: &Pace) -> Option<u32> {
    let added = puzzle.buildable(&start.cells);
    let population = added.root().population();
    if puzzle.shapes.is_empty() {
        return u32::try_from(population).ok();
    }
    (population <= MAX_ADDED_CELLS).then_some(())?;
    let mut variants = BTreeSet::new();
    for shape in &puzzle.shapes {
        variants.extend(shapes::variants(&shape.cells, &start.rule, pace).await);
    }
    shapes::count(&added, &variants, pace).await
}

impl Trial<'_> {
    async fn run(&mut self, pace: &Pace) -> Result<(), Fault> {
        let mut evolver = Evolver::new(Settings::default());
        let mut is_over = false;
        self.watch_areas()?;
        while self.time < self.puzzle.generations && !is_over && !self.has_only_to_arrive() {
            let next = evolver.advance(&self.world, &UBig::ONE, pace).await.finished().map_err(|_| Fault::TooLarge)?;
            is_over = ends_the_run(&self.world, &next);
            self.world = next;
            self.time += 1;
            self.watch_areas()?;
            pace.yield_if_due().await;
        }
        let end = self.time;
        for (goal, arrivals) in self.puzzle.goals.iter().zip(self.arrivals.clone()) {
            let mut outcome = self.check(goal, arrivals, pace).await;
            if let Goal::Period(period) = *goal
                && !is_over
            {
                let (generations, has_died) = self.one_more_period(period, pace).await?;
                self.time = self.time.max(end + generations);
                outcome = outcome.map_err(|fault| if has_died { Fault::Died } else { fault });
            }
            outcome?;
        }
        Ok(())
    }

    /// A period is shown as well. This says how much of it the game will run, and whether all has died by then.
    async fn one_more_period(&self, period: u64, pace: &Pace) -> Result<(u64, bool), Fault> {
        let mut evolver = Evolver::new(Settings::default());
        let mut world = self.world.clone();
        for generations in 1..=period {
            let next = evolver.advance(&world, &UBig::ONE, pace).await.finished().map_err(|_| Fault::TooLarge)?;
            if ends_the_run(&world, &next) || next.cells.root().population() > MAX_POPULATION {
                return Ok((generations, living(&next).cells.is_empty()));
            }
            world = next;
            pace.yield_if_due().await;
        }
        Ok((period, living(&world).cells.is_empty()))
    }

    fn watch_areas(&mut self) -> Result<(), Fault> {
        let cells = &living(&self.world).cells;
        if cells.root().population() > MAX_POPULATION {
            return Err(Fault::TooLarge);
        }
        for (goal, arrivals) in self.puzzle.goals.iter().zip(&mut self.arrivals) {
            match goal {
                Goal::Protect(area) if cells.inside(area) != self.start.cells.inside(area) => {
                    return Err(Fault::Hit(self.time));
                }
                Goal::Reach(area, _) => {
                    // Under a rule such as WireWorld, the wires are there all along.
                    let is_there = cells.inside(area) != self.puzzle.fixed.inside(area);
                    arrivals.count += u64::from(is_there && !arrivals.is_there);
                    arrivals.is_there = is_there;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Whether all the goals are `reach` goals, and have been reached.
    fn has_only_to_arrive(&self) -> bool {
        let mut goals = self.puzzle.goals.iter().zip(&self.arrivals);
        goals.len() > 0
            && goals.all(|(goal, arrivals)| matches!(goal, Goal::Reach(_, times) if arrivals.count >= *times))
    }

    /// Its period, if it is back in its place within the one that is wanted.
    async fn period_within(&self, period: u64, pace: &Pace) -> Option<u64> {
        let mut world = self.world.clone();
        if world.rule.unmarked().is_some() {
            // Trails grow for one more period.
            match Evolver::new(Settings::default()).advance(&world, &period.into(), pace).await.finished() {
                Ok(later) if living(&later).cells == living(&world).cells => world = later,
                _ => return None,
            }
        }
        let found = repetition(&world, period, pace).await.ok()?;
        (found.displacement == Cell::ORIGIN).then_some(found.period)
    }

    async fn check(&self, goal: &Goal, arrivals: Arrivals, pace: &Pace) -> Result<(), Fault> {
        let life = living(&self.world);
        let has = life.cells.root().population();
        let unless = |holds: bool, fault: Fault| if holds { Ok(()) } else { Err(fault) };
        match *goal {
            Goal::Empty => unless(has == 0, Fault::Survivors(has)),
            Goal::AtLeast(wanted) => unless(has >= wanted, Fault::TooFew { has, wanted }),
            Goal::AtMost(wanted) => unless(has <= wanted, Fault::TooMany { has, wanted }),
            Goal::Protect(_) => Ok(()),
            Goal::Reach(..) if arrivals.count == 0 => Err(Fault::Missed),
            Goal::Reach(_, wanted) => {
                unless(arrivals.count >= wanted, Fault::TooFewArrived { has: arrivals.count, wanted })
            }
            _ if has == 0 => Err(Fault::Died),
            Goal::Period(wanted) => match self.period_within(wanted, pace).await {
                Some(has) if has == wanted => Ok(()),
                Some(1) => Err(Fault::Still),
                Some(has) => Err(Fault::OtherPeriod { has, wanted }),
                None if wanted == 1 => Err(Fault::NotStill(self.puzzle.generations)),
                None => Err(Fault::NotPeriodic(wanted)),
            },
            Goal::Spaceship => {
                // In a bounded world, only what is back in its place counts as repeating.
                let on_the_plane = World { rule: life.rule.unbounded(), ..life };
                let found = repetition(&on_the_plane, MAX_SHIP_PERIOD, pace).await;
                unless(found.is_ok_and(|found| found.displacement != Cell::ORIGIN), Fault::NoSpaceship)
            }
            Goal::Shape(ref shape) => {
                let variant = shapes::normalised_pattern(&life.cells);
                unless(shapes::variants(shape, &life.rule, pace).await.contains(&variant), Fault::OtherShape)
            }
        }
    }
}
