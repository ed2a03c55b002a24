//! Advances worlds with whichever engine is chosen or fastest, and keeps the engines warm between calls.

use std::time::Duration;

use dashu_int::UBig;

use super::hashlife::HashLife;
use super::race::Race;
use super::tiles::{BYTES_A_TILE, Tiles};
use super::{Engine, EngineError, Settings, list};
use crate::job::{Pace, Signal};
use crate::number::ratio;
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::world::World;

/// An engine that is not in the lead is dropped once it holds more than this.
const RESERVE_BYTES: usize = 64 << 20;
/// How long a trial may go on although it has been asked to wrap up.
const TRIAL_GRACE: Duration = Duration::from_secs(1);
/// A pattern with more leaves than this starts on HashLife if most of them are repeats.
const MANY_LEAVES: u64 = 8192;

pub struct Evolver {
    settings: Settings,
    rule: Rule,
    tiles: Option<Tiles>,
    hashlife: Option<HashLife>,
    /// The engine doing the work: never `Auto`.
    leader: Option<Engine>,
    race: Race,
    /// The last call's time in computing generations, as against loading and snapshots.
    pub computing: Duration,
}

/// The last generation that was finished, and why it is not the one asked for, if an engine failed.
pub struct Advance {
    pub world: World,
    pub error: Option<EngineError>,
}

impl Advance {
    /// The world that was asked for, or why it was not reached.
    pub fn finished(self) -> Result<World, String> {
        self.error.map_or(Ok(self.world), |error| Err(error.to_string()))
    }
}

/// One call's progress. `base` is the latest world that exists as a value; the leader may be ahead of it.
struct Journey<'a> {
    base: World,
    remaining_at_base: UBig,
    remaining: UBig,
    pace: &'a Pace,
}

impl Journey<'_> {
    fn rebase(&mut self, cells: Pattern) {
        self.base = self.base.later(&(&self.remaining_at_base - &self.remaining), cells);
        self.remaining_at_base = self.remaining.clone();
    }

    /// Generations a second since `mark`.
    fn rate_since(&self, (time, remaining): &(Duration, UBig)) -> f64 {
        let seconds = (self.pace.worked() - *time).as_secs_f64().max(1e-6);
        (remaining - &self.remaining).to_f64().value() / seconds
    }

    fn mark(&self) -> (Duration, UBig) {
        (self.pace.worked(), self.remaining.clone())
    }

    fn goes_on(&self) -> bool {
        !self.remaining.is_zero() && self.pace.signal() == Signal::Continue
    }
}

impl Evolver {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            rule: Rule::default(),
            tiles: None,
            hashlife: None,
            leader: None,
            race: Race::default(),
            computing: Duration::ZERO,
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The engine that ran last.
    pub fn leader(&self) -> Option<Engine> {
        self.leader
    }

    /// Advances `world` by `generations`, or by fewer if the job is asked to end early. Any world
    /// will do, but one that shares structure with the last result costs least to take on.
    pub async fn advance(&mut self, world: &World, generations: &UBig, pace: &Pace) -> Advance {
        if world.rule != self.rule {
            *self = Self { rule: world.rule.clone(), ..Self::new(self.settings) };
        }
        self.computing = Duration::ZERO;
        let (remaining, remaining_at_base) = (generations.clone(), generations.clone());
        let mut journey = Journey { base: world.clone(), remaining, remaining_at_base, pace };
        let outcome = match self.settings.engine {
            _ if generations.is_zero() => Ok(()),
            Engine::List => {
                self.leader = Some(Engine::List);
                let (cells, outcome) =
                    list::advance(world, &mut journey.remaining, self.settings.max_memory, pace).await;
                journey.rebase(cells);
                outcome
            }
            _ => self.travel(&mut journey, generations).await,
        };
        Advance { world: journey.base, error: outcome.err() }
    }

    fn is_racing(&self) -> bool {
        self.settings.engine == Engine::Auto && !self.rule.topology.is_bounded()
    }

    fn first_leader(&self, cells: &Pattern) -> Engine {
        let leaves = cells.root().leaves();
        let half = (leaves / 2).min(1 << 16) as usize * BYTES_A_TILE / 4;
        let is_repetitive = || leaves > MANY_LEAVES && cells.bytes_beyond(&Pattern::default(), half) < half;
        match self.settings.engine {
            Engine::Auto if self.is_racing() && self.leader == Some(Engine::HashLife) => Engine::HashLife,
            Engine::Auto if self.is_racing() && self.leader.is_none() && is_repetitive() => Engine::HashLife,
            Engine::Auto => Engine::Tiles,
            pinned => pinned,
        }
    }

    /// Runs the leader, and if that fails while racing, the other engine from where it got to.
    async fn travel(&mut self, journey: &mut Journey<'_>, total: &UBig) -> Result<(), EngineError> {
        let mut engine = self.first_leader(&journey.base.cells);
        let mut failed_at = None;
        loop {
            self.leader = Some(engine);
            let outcome = self.lead(journey, total).await;
            if outcome.is_ok()
                || !self.is_racing()
                || failed_at.replace(journey.remaining.clone()).as_ref() == Some(&journey.remaining)
            {
                return outcome;
            }
            engine = if self.leader == Some(Engine::Tiles) { Engine::HashLife } else { Engine::Tiles };
            (self.tiles, self.hashlife, self.race) = (None, None, Race::default());
        }
    }

    async fn lead(&mut self, journey: &mut Journey<'_>, total: &UBig) -> Result<(), EngineError> {
        let pace = journey.pace;
        match self.leader {
            Some(Engine::Tiles) => self.tiles().load(&journey.base, pace).await?,
            _ => self.hashlife().load(&journey.base, pace).await?,
        }
        let loaded = pace.worked();
        let outcome = loop {
            let outcome = match self.leader {
                Some(Engine::Tiles) => self.stint_on_tiles(journey).await,
                _ => self.stint_on_hashlife(journey).await,
            };
            pace.report(1.0 - ratio(&journey.remaining, total) as f32);
            pace.report_count(total - &journey.remaining);
            pace.yield_if_due().await;
            if outcome.is_err() || !journey.goes_on() {
                break outcome;
            }
        };
        let start = pace.worked();
        self.computing += start - loaded;
        self.rebase(journey).await;
        self.race.led_for(pace.worked() - start);
        outcome
    }

    async fn rebase(&mut self, journey: &mut Journey<'_>) {
        if journey.remaining != journey.remaining_at_base {
            let cells = match self.leader {
                Some(Engine::Tiles) => self.tiles().snapshot(journey.pace).await,
                _ => self.hashlife().snapshot(journey.pace).await,
            };
            journey.rebase(cells);
        }
    }

    async fn stint_on_tiles(&mut self, journey: &mut Journey<'_>) -> Result<(), EngineError> {
        let leaves = (self.tiles().bytes() / BYTES_A_TILE) as u64;
        let trial = self.race.hashlife_trial(journey.remaining.to_f64().value(), leaves);
        // HashLife cannot show its strength in a few generations.
        if let Some(length) = trial.filter(|_| self.is_racing() && journey.remaining >= UBig::from(16u8)) {
            return self.try_hashlife(journey, length).await;
        }
        let mark = journey.mark();
        let until = mark.0 + self.race.tiles_stint();
        self.tiles().advance(&mut journey.remaining, until, journey.pace).await?;
        self.race.tiles_rate = Some(journey.rate_since(&mark));
        self.race.led_for(journey.pace.worked() - mark.0);
        Ok(())
    }

    /// HashLife takes doubling steps until one beats tiles or the time is up. Its progress counts.
    async fn try_hashlife(&mut self, journey: &mut Journey<'_>, length: Duration) -> Result<(), EngineError> {
        let (pace, start) = (journey.pace, journey.pace.worked());
        self.rebase(journey).await;
        self.hashlife().start_with_small_steps();
        let mut is_able = self.hashlife().load(&journey.base, pace).await.is_ok();
        let mut best_rate = 0.0;
        // Loading alone can outlast the owner's patience, and a trial cut short there would never be won.
        let has_time = || {
            pace.signal() == Signal::Continue
                || (pace.signal() == Signal::WrapUp && pace.worked() < start + TRIAL_GRACE)
        };
        while is_able && !journey.remaining.is_zero() && has_time() {
            let mark = journey.mark();
            is_able = self.hashlife().advance(&mut journey.remaining, start + length, pace).await.is_ok();
            if Some(journey.rate_since(&mark)) > self.race.tiles_rate {
                self.race.hashlife_rate = journey.rate_since(&mark);
                self.change_lead(Engine::HashLife);
                return Ok(());
            }
            best_rate = journey.rate_since(&mark).max(best_rate);
            is_able &= pace.worked() + (pace.worked() - mark.0) < start + length;
        }
        if journey.remaining != journey.remaining_at_base {
            journey.rebase(self.hashlife().snapshot(pace).await);
            self.tiles().load(&journey.base, pace).await?;
        }
        self.race.note_hashlife_loss(best_rate);
        self.race.lost_trial(pace.worked() - start);
        self.drop_large_reserve();
        Ok(())
    }

    async fn stint_on_hashlife(&mut self, journey: &mut Journey<'_>) -> Result<(), EngineError> {
        let mark = journey.mark();
        self.hashlife().advance(&mut journey.remaining, Duration::MAX, journey.pace).await?;
        self.race.hashlife_rate = journey.rate_since(&mark);
        self.race.led_for(journey.pace.worked() - mark.0);
        let remaining = journey.remaining.to_f64().value().max((&mark.1 - &journey.remaining).to_f64().value() * 64.0);
        let trial = self.race.tiles_trial(remaining, journey.base.cells.root().leaves());
        if let Some(length) = trial.filter(|_| self.is_racing()) {
            self.try_tiles(journey, length).await;
        }
        Ok(())
    }

    /// Only measures tiles: keeping its few generations would knock HashLife off its round steps.
    async fn try_tiles(&mut self, journey: &mut Journey<'_>, length: Duration) {
        let (pace, start) = (journey.pace, journey.pace.worked());
        self.rebase(journey).await;
        let leaves = journey.base.cells.root().leaves();
        let is_affordable = self.race.tiles_trial(f64::INFINITY, leaves).is_some();
        let fits = (leaves as usize).saturating_mul(BYTES_A_TILE) <= RESERVE_BYTES.max(self.hashlife().bytes());
        if is_affordable && fits && self.tiles().load(&journey.base, pace).await.is_ok() {
            let mut probe =
                Journey { base: World::default(), remaining: UBig::ONE << 40, remaining_at_base: UBig::ZERO, pace };
            // The first generations wake every tile, so only the second stint is measured.
            for length in [Duration::ZERO, length / 4] {
                let mark = probe.mark();
                let outcome = self.tiles().advance(&mut probe.remaining, mark.0 + length, pace).await;
                self.race.tiles_rate = Some(if outcome.is_ok() { probe.rate_since(&mark) } else { 0.0 });
            }
            let is_faster = self.race.tiles_rate > Some(1.5 * self.race.hashlife_rate);
            if is_faster && self.tiles().load(&journey.base, pace).await.is_ok() {
                return self.change_lead(Engine::Tiles);
            }
        }
        self.race.lost_trial(pace.worked() - start);
        self.drop_large_reserve();
    }

    fn change_lead(&mut self, leader: Engine) {
        self.leader = Some(leader);
        self.race.lead_changed();
        self.drop_large_reserve();
    }

    fn drop_large_reserve(&mut self) {
        let limit = RESERVE_BYTES.min(self.settings.max_memory / 8);
        match self.leader {
            Some(Engine::Tiles) => self.hashlife = self.hashlife.take().filter(|reserve| reserve.bytes() <= limit),
            _ => self.tiles = self.tiles.take().filter(|reserve| reserve.bytes() <= limit / 4),
        }
    }

    fn tiles(&mut self) -> &mut Tiles {
        self.tiles.get_or_insert_with(|| Tiles::new(&self.rule, &self.settings))
    }

    fn hashlife(&mut self) -> &mut HashLife {
        self.hashlife.get_or_insert_with(|| HashLife::new(&self.rule, &self.settings))
    }
}
