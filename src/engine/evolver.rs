//! Advances worlds with whichever engine is chosen or fastest, and keeps the engines warm between calls.

use std::time::Duration;

use dashu_int::UBig;

use super::algorithm::{AnyAlgorithm, Description, Style};
use super::memory::give_back_memory;
use super::progress::{Progress, Stopwatch};
use super::race::Race;
use super::{Engine, EngineError, Settings};
use crate::edition::{IS_SMALL_PLAYER, unless};
use crate::job::{Pace, Signal};
use crate::pattern::{Pattern, Rows};
use crate::rule::Rule;
use crate::world::World;

/// An engine that is not in the lead is dropped once it holds more than this.
const RESERVE_BYTES: usize = 64 << 20;
/// How long a trial may go on although it has been asked to wrap up.
const TRIAL_GRACE: Duration = Duration::from_secs(1);
/// A pattern with more leaves than this starts on a leaping engine (HashLife) if most of them are duplicates.
const MANY_LEAVES: u64 = 8192;
/// A leaping engine has no advantage over fewer generations than this.
const FEWEST_TO_LEAP: u8 = 16;
/// A part of a stride wakes all that sleeps. So many whole ones make up for that in a dense pattern, and in any other.
const FEWEST_DENSE_STRIDES: usize = 4;
const FEWEST_STRIDES: usize = 256;
/// A pattern is dense if it has so many leaves, with so many cells in each on average.
const DENSE_LEAVES: u64 = 64;
const DENSE_POPULATION: u64 = 256;

/// Runs worlds forward. Keep one for a whole run, since its engines remember their work.
pub struct Evolver {
    settings: Settings,
    /// The bytes that the engines have between them, within both the settings and the limit of the job.
    room: usize,
    rule: Rule,
    /// The engines that the settings allow and that can run the rule. An index here is a number in the race.
    competitors: Vec<Competitor>,
    /// The competitor that ran last.
    leader: Option<usize>,
    race: Race,
    /// The time that the last call spent computing generations, without loading and snapshots.
    pub computing: Duration,
}

/// The last generation that was finished, and why it is not the one asked for, if an engine failed.
pub struct Advance {
    pub world: World,
    pub error: Option<EngineError>,
}

impl Advance {
    /// The world that was asked for, or why it was not reached.
    pub fn finished(self) -> Result<World, EngineError> {
        self.error.map_or(Ok(self.world), Err)
    }
}

/// An engine in the race.
struct Competitor {
    engine: Engine,
    description: Description,
    /// Created lazily, and dropped when it holds too much memory while another engine leads.
    algorithm: Option<Box<dyn AnyAlgorithm>>,
}

impl Competitor {
    /// Whether it is worth asking for so many generations.
    fn suits(&self, generations: &UBig, cells: &Pattern) -> bool {
        let stride = self.description.stride;
        let fewest = if is_dense(cells) { FEWEST_DENSE_STRIDES } else { FEWEST_STRIDES };
        generations % stride == 0 || *generations > UBig::from(fewest * stride)
    }
}

/// A rival's chance to take the lead.
struct Trial {
    rival: usize,
    leader: usize,
    length: Duration,
}

impl Evolver {
    pub fn new(settings: Settings) -> Self {
        Self::for_rule(settings, Rule::default())
    }

    fn for_rule(settings: Settings, rule: Rule) -> Self {
        let competitors = competitors(settings.engine, &rule);
        let race = Race::new(competitors.len());
        Self { settings, room: settings.room(), rule, competitors, leader: None, race, computing: Duration::ZERO }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The engine that ran last: never `Auto`.
    pub fn leader(&self) -> Option<Engine> {
        self.leader.map(|leader| self.competitors[leader].engine)
    }

    /// Advances `world` by `generations`, or by fewer if the job is asked to end early. Any world will do, but one that
    /// shares structure with the last result is cheapest to load.
    ///
    /// A job that is dropped midway leaves its engine half changed, so the evolver must be dropped with it.
    pub async fn advance(&mut self, world: &World, generations: &UBig, pace: &Pace) -> Advance {
        if world.rule != self.rule {
            *self = Self::for_rule(self.settings, world.rule.clone());
        }
        self.computing = Duration::ZERO;
        self.room = self.settings.room().min(pace.memory_limit());
        let mut progress = Progress::new(world, generations, pace);
        let outcome = if generations.is_zero() { Ok(()) } else { self.run(&mut progress).await };
        // An engine knows only its own share of the memory.
        let error = outcome.err().map(|error| match error {
            EngineError::OutOfMemory(_) if self.room < self.settings.room() => EngineError::OutOfShare(self.room),
            EngineError::OutOfMemory(_) => EngineError::OutOfMemory(self.settings.max_memory),
            other => other,
        });
        Advance { world: progress.base, error }
    }

    /// Runs the leader, and if that fails, the next engine from where it got to. It gives up once all
    /// have failed at the same generation.
    async fn run(&mut self, progress: &mut Progress<'_>) -> Result<(), EngineError> {
        let is_fit = |leader: &usize| self.competitors[*leader].suits(&progress.remaining, &progress.base.cells);
        let mut leader = self.leader.filter(is_fit).unwrap_or_else(|| self.first_leader(progress));
        let mut failed_at = progress.remaining.clone();
        let mut errors = Vec::new();
        loop {
            let Err(error) = self.lead(leader, progress).await else { return Ok(()) };
            if failed_at != progress.remaining {
                failed_at = progress.remaining.clone();
                errors.clear();
            }
            errors.push(error);
            if errors.len() == self.competitors.len() {
                // `TooWide` advises trying another engine, which is no help once that has failed too.
                let cause = errors.into_iter().rfind(|error| *error != EngineError::TooWide);
                return Err(cause.unwrap_or(EngineError::TooWide));
            }
            leader = (self.leader.unwrap_or(leader) + 1) % self.competitors.len();
            for competitor in &mut self.competitors {
                competitor.algorithm = None;
            }
            give_back_memory();
            self.race = Race::new(self.competitors.len());
        }
    }

    /// The engine that starts: a leaping one for a repetitive pattern, one with long strides for a dense one, and
    /// otherwise the first in the list.
    fn first_leader(&self, Progress { base, remaining, .. }: &Progress<'_>) -> usize {
        if IS_SMALL_PLAYER {
            return 0;
        }
        let find =
            |is_it: &dyn Fn(&Competitor) -> bool| self.competitors.iter().position(is_it).filter(|&index| index > 0);
        let leaping = find(&|each| each.description.style == Style::Leaping).filter(|_| is_repetitive(&base.cells));
        let striding = find(&|each| each.description.stride > 1 && each.suits(remaining, &base.cells))
            .filter(|_| is_dense(&base.cells));
        leaping.or(striding).unwrap_or(0)
    }

    /// Runs the race, with `leader` ahead at first, until the work ends or the engine in the lead fails.
    async fn lead(&mut self, mut leader: usize, progress: &mut Progress<'_>) -> Result<(), EngineError> {
        let pace = progress.pace;
        self.leader = Some(leader);
        (self.competitors[leader].description.check)(&self.rule)?;
        self.algorithm(leader).load(&progress.base, pace).await?;
        let loaded = pace.worked();
        let outcome = loop {
            self.room = self.settings.room().min(pace.memory_limit());
            let outcome = self.take_turn(leader, progress).await;
            leader = self.leader.unwrap_or(leader);
            progress.report();
            pace.yield_if_due().await;
            if outcome.is_err() || !progress.goes_on() {
                break outcome;
            }
        };
        let computed = pace.worked();
        self.computing += computed - loaded;
        self.rebase(leader, progress).await;
        self.race.note_lead(pace.worked() - computed);
        outcome
    }

    /// A short slice of the leader's work, or a rival's trial, or both.
    async fn take_turn(&mut self, leader: usize, progress: &mut Progress<'_>) -> Result<(), EngineError> {
        if let Some(trial) = self.due_leaping_trial(leader, progress) {
            return unless(IS_SMALL_PLAYER, self.try_leaping(trial, progress), || Ok(())).await;
        }
        let stopwatch = Stopwatch::start(&progress.remaining, progress.pace);
        let until = match self.competitors[leader].description.style {
            Style::Steady { .. } => stopwatch.start + self.race.steady_turn(),
            Style::Leaping | Style::Reference => Duration::MAX,
        };
        self.algorithm(leader).advance(&mut progress.remaining, until, progress.pace).await?;
        self.race.set_rate(leader, stopwatch.rate(&progress.remaining));
        self.race.note_lead(stopwatch.elapsed());
        if leader > 0 && progress.goes_on() && self.algorithm(leader).is_cramped() {
            self.rebase(leader, progress).await;
            self.competitors[leader].algorithm = None;
            self.change_lead(0);
            return self.algorithm(0).load(&progress.base, progress.pace).await;
        }
        // A run is often many short calls, so more is likely to follow than this one asks for.
        let expected = progress.remaining.to_f64().value().max(stopwatch.generations(&progress.remaining) * 64.0);
        if let Some(trial) = self.due_steady_trial(leader, expected, progress) {
            unless(IS_SMALL_PLAYER, self.try_steady(trial, progress), || ()).await;
        }
        Ok(())
    }

    fn due_leaping_trial(&self, leader: usize, progress: &Progress<'_>) -> Option<Trial> {
        if progress.remaining < UBig::from(FEWEST_TO_LEAP) {
            return None;
        }
        let remaining = progress.remaining.to_f64().value();
        let leaves = self.leaves(leader, progress);
        self.next_trial(leader, |rival, style| match style {
            Style::Leaping => self.race.leaping_trial(rival, leader, remaining, leaves),
            _ => None,
        })
    }

    fn due_steady_trial(&self, leader: usize, remaining: f64, progress: &Progress<'_>) -> Option<Trial> {
        let leaves = self.leaves(leader, progress);
        self.next_trial(leader, |rival, style| match style {
            Style::Steady { .. } if self.competitors[rival].suits(progress.total, &progress.base.cells) => {
                self.race.steady_trial(rival, leader, remaining, leaves)
            }
            _ => None,
        })
    }

    /// Of the rivals to which `earned` gives a trial, the one that has had the fewest goes next.
    fn next_trial(&self, leader: usize, earned: impl Fn(usize, Style) -> Option<Duration>) -> Option<Trial> {
        // It has only one engine.
        (!IS_SMALL_PLAYER).then_some(())?;
        let rivals = self.competitors.iter().enumerate().filter(|&(rival, _)| rival != leader);
        let trials = rivals.filter_map(|(rival, competitor)| {
            let length = earned(rival, competitor.description.style)?;
            Some(Trial { rival, leader, length })
        });
        trials.min_by_key(|trial| self.race.lost_trials(trial.rival))
    }

    /// The rival takes doubling steps until one beats the leader or the time is up. Its progress counts.
    async fn try_leaping(&mut self, trial: Trial, progress: &mut Progress<'_>) -> Result<(), EngineError> {
        let Trial { rival, leader, length } = trial;
        let pace = progress.pace;
        let start = pace.worked();
        let end = start + length;
        self.rebase(leader, progress).await;
        self.algorithm(rival).prepare_for_trial();
        let mut is_able = self.algorithm(rival).load(&progress.base, pace).await.is_ok();
        let mut best_rate = 0.0;
        // Loading alone can last until the job is asked to wrap up, and a trial cut short there would never be won.
        let has_time = || match pace.signal() {
            Signal::Continue => true,
            Signal::WrapUp => pace.worked() < start + TRIAL_GRACE,
            Signal::Stop => false,
        };
        while is_able && !progress.remaining.is_zero() && has_time() {
            let stopwatch = Stopwatch::start(&progress.remaining, pace);
            let outcome = self.algorithm(rival).advance(&mut progress.remaining, end, pace).await;
            let rate = stopwatch.rate(&progress.remaining);
            if Some(rate) > self.race.rate(leader) {
                self.race.set_rate(rival, rate);
                self.change_lead(rival);
                return Ok(());
            }
            best_rate = rate.max(best_rate);
            let has_time_for_another = pace.worked() + stopwatch.elapsed() < end;
            is_able = outcome.is_ok() && has_time_for_another;
        }
        if progress.is_past_base() {
            self.rebase(rival, progress).await;
            self.algorithm(leader).load(&progress.base, pace).await?;
        }
        self.race.note_losing_rate(rival, leader, best_rate);
        self.race.note_lost_trial(rival, pace.worked() - start);
        self.drop_large_reserves();
        Ok(())
    }

    /// Only measures the rival: keeping its few generations would knock a leaping leader off its power-of-two steps.
    async fn try_steady(&mut self, trial: Trial, progress: &mut Progress<'_>) {
        let Trial { rival, leader, length } = trial;
        let pace = progress.pace;
        let start = pace.worked();
        self.rebase(leader, progress).await;
        let leaves = progress.base.cells.root().leaves();
        let is_affordable = self.race.steady_trial(rival, leader, f64::INFINITY, leaves).is_some();
        let room = RESERVE_BYTES.max(self.algorithm(leader).bytes());
        let fits = match self.competitors[rival].description.style {
            Style::Steady { bytes_a_leaf } => (leaves as usize).saturating_mul(bytes_a_leaf) <= room,
            Style::Leaping | Style::Reference => false,
        };
        if is_affordable && fits && self.algorithm(rival).load(&progress.base, pace).await.is_ok() {
            let rate = self.measure(rival, length / 4, pace).await;
            self.race.set_rate(rival, rate);
            let is_faster = Some(rate) > self.race.rate(leader).map(|leading_rate| 1.5 * leading_rate);
            if is_faster
                && !self.algorithm(rival).is_cramped()
                && self.algorithm(rival).load(&progress.base, pace).await.is_ok()
            {
                self.change_lead(rival);
                return;
            }
        }
        self.race.note_lost_trial(rival, pace.worked() - start);
        self.drop_large_reserves();
    }

    /// The generations a second of a loaded engine over `length`, or zero if it fails.
    async fn measure(&mut self, competitor: usize, length: Duration, pace: &Pace) -> f64 {
        let mut remaining = UBig::ONE << 40;
        let mut rate = 0.0;
        // The first generations compute even the stable regions, so only the second measurement counts.
        for length in [Duration::ZERO, length] {
            let stopwatch = Stopwatch::start(&remaining, pace);
            let outcome = self.algorithm(competitor).advance(&mut remaining, stopwatch.start + length, pace).await;
            rate = if outcome.is_ok() { stopwatch.rate(&remaining) } else { 0.0 };
        }
        rate
    }

    /// Makes a snapshot of this competitor the new base world.
    async fn rebase(&mut self, competitor: usize, progress: &mut Progress<'_>) {
        if progress.is_past_base() {
            let cells = self.algorithm(competitor).snapshot(progress.pace).await;
            progress.rebase(cells);
        }
    }

    /// The size of the present pattern, as well as it is known without a snapshot.
    fn leaves(&self, leader: usize, progress: &Progress<'_>) -> u64 {
        let counted = self.competitors[leader].algorithm.as_ref().and_then(|algorithm| algorithm.leaves());
        counted.unwrap_or_else(|| progress.base.cells.root().leaves())
    }

    fn change_lead(&mut self, leader: usize) {
        self.leader = Some(leader);
        self.race.note_new_leader();
        self.drop_large_reserves();
    }

    /// Frees the engines that are not in the lead and hold much memory.
    fn drop_large_reserves(&mut self) {
        let limit = RESERVE_BYTES.min(self.room / 8);
        for (index, competitor) in self.competitors.iter_mut().enumerate() {
            // A leaping engine holds results that took long to find; the others hold only cells.
            let is_promising = competitor.description.style == Style::Leaping && !self.race.is_far_behind(index);
            let limit = if is_promising { limit } else { limit / 32 };
            let is_large = competitor.algorithm.as_ref().is_some_and(|algorithm| algorithm.bytes() > limit);
            if is_large && Some(index) != self.leader {
                competitor.algorithm = None;
                give_back_memory();
            }
        }
    }

    /// The competitor's engine, which is made if it is missing. It may have the memory that the others leave.
    fn algorithm(&mut self, competitor: usize) -> &mut dyn AnyAlgorithm {
        let others = self.competitors.iter().enumerate().filter(|&(other, _)| other != competitor);
        let held: usize = others.filter_map(|(_, other)| Some(other.algorithm.as_ref()?.bytes())).sum();
        let Competitor { description, algorithm, .. } = &mut self.competitors[competitor];
        let algorithm = algorithm.get_or_insert_with(|| (description.new)(&self.rule, &self.settings));
        algorithm.set_memory(self.room.saturating_sub(held));
        algorithm.as_mut()
    }
}

/// The engines that `choice` allows and that can run `rule`. If none can, one is kept to report the error.
fn competitors(choice: Engine, rule: &Rule) -> Vec<Competitor> {
    let mut competitors = Vec::new();
    for engine in Engine::ALL {
        for description in engine.descriptions(rule) {
            if choice == engine || (choice == Engine::Auto && description.style != Style::Reference) {
                competitors.push(Competitor { engine, description, algorithm: None });
            }
        }
    }
    let is_able = |competitor: &Competitor| (competitor.description.check)(rule).is_ok();
    if competitors.iter().any(is_able) {
        competitors.retain(is_able);
    } else {
        competitors.truncate(1);
    }
    competitors
}

fn is_dense(cells: &Pattern) -> bool {
    cells.root().leaves() >= DENSE_LEAVES && cells.root().population() / cells.root().leaves() >= DENSE_POPULATION
}

/// Whether a pattern is large, and most of its leaves are repeats.
fn is_repetitive(cells: &Pattern) -> bool {
    let leaves = cells.root().leaves();
    let half = (leaves / 2).min(1 << 16) as usize * size_of::<Rows>();
    leaves > MANY_LEAVES && cells.bytes_beyond(&Pattern::default(), half) < half
}
