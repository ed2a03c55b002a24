//! The engine's side of the simulator. It works through orders, and knows nothing of tabs or threads.

use std::collections::VecDeque;
use std::time::Duration;

use dashu_int::UBig;

use crate::engine::{Engine, EngineError, Evolver, Settings};
use crate::job::{Clock, Job, Pace, Signal};
use crate::world::World;

/// A leg of a run that takes longer is asked to show what it has.
const LEG_TIME: Duration = Duration::from_millis(40);
/// Where showing is itself slow, a leg may take this many times as long as that, up to [`LONGEST_LEG`].
const LEG_TO_OVERHEAD: u32 = 12;
const LONGEST_LEG: Duration = Duration::from_millis(500);

/// What the worker is told.
pub enum Message {
    Order(Box<Order>),
    /// Ends the leg under way with this urgency. After `Stop`, the legs that wait go nowhere.
    Hurry(Signal),
    Allow(Allowance),
}

/// How much of the machine a worker may use. It changes as other tabs start and stop.
#[derive(Clone, Copy, PartialEq)]
pub struct Allowance {
    /// In bytes.
    pub memory: usize,
    /// Its tab is hidden, and the one that is showing wants all the time there is.
    pub gives_way: bool,
}

impl Allowance {
    pub const UNLIMITED: Self = Self { memory: usize::MAX, gives_way: false };
}

/// One leg: from this world, go so far.
pub struct Order {
    /// By default, where the leg before ended.
    pub from: Option<World>,
    pub length: UBig,
    /// A generation that is not to be passed, however the legs before went.
    pub limit: Option<UBig>,
    pub purpose: Purpose,
    pub settings: Settings,
}

/// What a leg is part of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It may end early, so that there is something to show.
    Run,
    Jump,
}

/// How a leg went. Every order gets one, in turn.
pub struct Report {
    pub world: World,
    /// Why it ended early, if an engine failed.
    pub error: Option<EngineError>,
    /// One more generation would change nothing. It is looked for only in a run.
    pub is_still: bool,
    pub worked: Duration,
    /// The part of that which was not loading or snapshots.
    pub computing: Duration,
    pub engine: Option<Engine>,
}

/// What a leg's job gives back.
struct Finished {
    evolver: Evolver,
    world: World,
    error: Option<EngineError>,
    computing: Duration,
    /// Whether one more generation changes nothing, where that was found out.
    is_still: Option<bool>,
}

/// The order being worked on.
struct Leg {
    job: Job<'static, Finished>,
    purpose: Purpose,
}

/// A queue of orders, and warm engines to meet them with.
pub struct Worker {
    clock: Clock,
    orders: VecDeque<Order>,
    leg: Option<Leg>,
    /// Absent while a leg has it.
    evolver: Option<Evolver>,
    /// Where the last leg ended, or this one began.
    world: World,
    /// The world is more than still lifes, though whole legs may leave it the same.
    is_known_to_move: bool,
    leg_time: Duration,
    pub allowance: Allowance,
}

impl Worker {
    pub fn new(clock: Clock) -> Self {
        Self {
            clock,
            orders: VecDeque::new(),
            leg: None,
            evolver: None,
            world: World::default(),
            is_known_to_move: false,
            leg_time: LEG_TIME,
            allowance: Allowance::UNLIMITED,
        }
    }

    pub fn is_idle(&self) -> bool {
        self.leg.is_none() && self.orders.is_empty()
    }

    /// The generation that the engine has got to.
    pub fn reached(&self) -> UBig {
        &self.world.generation + self.leg.as_ref().map_or(UBig::ZERO, |leg| leg.job.count())
    }

    pub fn receive(&mut self, message: Message) {
        match message {
            Message::Order(order) => self.orders.push_back(*order),
            Message::Allow(allowance) => self.allowance = allowance,
            Message::Hurry(signal) => {
                if let Some(leg) = &self.leg {
                    leg.job.send(signal);
                }
                if signal == Signal::Stop {
                    for order in &mut self.orders {
                        order.length = UBig::ZERO;
                    }
                }
            }
        }
    }

    /// Works until `deadline` or the end of a leg, and a little even if the deadline has passed.
    pub fn work(&mut self, deadline: Duration) -> Option<Report> {
        let mut leg = self.leg.take().or_else(|| self.begin_leg())?;
        leg.job.limit_memory(self.allowance.memory);
        let Some(finished) = leg.job.run_until(deadline) else {
            if leg.purpose == Purpose::Run && leg.job.worked() > self.leg_time {
                leg.job.send(Signal::WrapUp);
            }
            self.leg = Some(leg);
            return None;
        };
        let Finished { evolver, world, error, computing, is_still } = finished;
        let worked = leg.job.worked();
        let engine = evolver.leader();
        self.leg_time = (worked.saturating_sub(computing) * LEG_TO_OVERHEAD).clamp(LEG_TIME, LONGEST_LEG);
        self.is_known_to_move |= is_still == Some(false);
        self.world = world.clone();
        if error.is_some() {
            // The failed engines are dropped, since they may hold all the memory there is.
            self.void_following_orders();
        } else {
            self.evolver = Some(evolver);
        }
        Some(Report { world, error, is_still: is_still == Some(true), worked, computing, engine })
    }

    /// Orders that carry on from a leg that has gone wrong are still answered, so that reports can be counted.
    fn void_following_orders(&mut self) {
        for order in self.orders.iter_mut().take_while(|order| order.from.is_none()) {
            order.length = UBig::ZERO;
        }
    }

    fn begin_leg(&mut self) -> Option<Leg> {
        let Order { from, mut length, limit, purpose, settings } = self.orders.pop_front()?;
        if let Some(world) = from {
            self.world = world;
            self.is_known_to_move = false;
        }
        let start = self.world.clone();
        if let Some(limit) = limit {
            length = length.min(limit.max(start.generation.clone()) - &start.generation);
        }
        let warm = self.evolver.take().filter(|evolver| *evolver.settings() == settings);
        let mut evolver = warm.unwrap_or_else(|| Evolver::new(settings));
        let looks_for_stillness = purpose == Purpose::Run && !self.is_known_to_move && !start.rule.has_phases();
        let job = Job::new(self.clock, async move |pace| {
            let advance = evolver.advance(&start, &length, pace).await;
            let computing = evolver.computing;
            let world = advance.world;
            let mut is_still = None;
            if looks_for_stillness && world.generation > start.generation && world.cells == start.cells {
                is_still = stays_the_same(&world, &mut evolver, pace).await;
            }
            Finished { evolver, world, error: advance.error, computing, is_still }
        });
        Some(Leg { job, purpose })
    }
}

/// Gives nothing if the job is ended before that is known.
async fn stays_the_same(world: &World, evolver: &mut Evolver, pace: &Pace) -> Option<bool> {
    let next = evolver.advance(world, &UBig::ONE, pace).await.world;
    (next.generation > world.generation).then(|| next.cells == world.cells)
}
