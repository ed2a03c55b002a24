//! The seam between a run and the engines: orders go in, and finished worlds come out.
//!
//! On the desktop the worker has a thread of its own, so the engine gets a whole core and no frame waits for it.
//! Elsewhere it works in slices of the caller's time.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use dashu_int::UBig;

use super::worker::{Allowance, Message, Order, Report, Worker};
use crate::job::{Clock, Signal};

/// How often the engine's thread looks for messages.
const THREAD_SLICE: Duration = Duration::from_millis(2);
/// A worker that gives way to another sleeps this long after each slice.
const GIVING_WAY: Duration = Duration::from_millis(14);
/// A frame waits this long for a leg that should be quick, so that a small step shows in the frame that asked for it.
const BRIEF_WAIT: Duration = Duration::from_millis(3);
/// The engines recurse through the levels of the deepest trees.
const THREAD_STACK_BYTES: usize = 16 << 20;

/// Where the worker is.
enum Place {
    /// Most tabs stand still, and need neither a thread nor warm engines.
    NotStarted,
    Inline(Box<Worker>),
    Thread(WorkerThread),
}

/// The ends of the worker's channels. The thread stops when they are dropped.
struct WorkerThread {
    messages: Sender<Message>,
    reports: Receiver<Report>,
    reached: Arc<Mutex<UBig>>,
}

/// The worker has panicked. Its orders are void, and the next one gets a new worker.
pub struct Panicked;

/// Advances worlds, in the order asked.
pub struct Simulator {
    clock: Clock,
    wants_thread: bool,
    place: Place,
    allowance: Allowance,
    /// Orders whose reports are still wanted.
    wanted: usize,
    /// Cancelled orders, whose reports come first.
    cancelled: usize,
    is_quick: bool,
}

impl Simulator {
    pub fn new(clock: Clock, wants_thread: bool) -> Self {
        let allowance = Allowance::UNLIMITED;
        Self { clock, wants_thread, place: Place::NotStarted, allowance, wanted: 0, cancelled: 0, is_quick: true }
    }

    /// Ends the worker, which frees its thread and its engines.
    pub fn shut_down(&mut self) {
        *self = Self::new(self.clock, self.wants_thread);
    }

    /// Inline after all, if the system has no thread to give.
    fn start_worker(&self) -> Place {
        let clock = self.clock;
        let (messages, inbox) = channel();
        let (outbox, reports) = channel();
        let reached = Arc::<Mutex<UBig>>::default();
        let shared = reached.clone();
        let thread = std::thread::Builder::new().name("engine".into()).stack_size(THREAD_STACK_BYTES);
        if self.wants_thread && thread.spawn(move || serve(clock, &inbox, &outbox, &shared)).is_ok() {
            Place::Thread(WorkerThread { messages, reports, reached })
        } else {
            Place::Inline(Box::new(Worker::new(clock)))
        }
    }

    pub fn has_thread(&self) -> bool {
        matches!(self.place, Place::Thread(_))
    }

    /// How many reports are still to come and wanted.
    pub fn wanted(&self) -> usize {
        self.wanted
    }

    pub fn is_busy(&self) -> bool {
        self.wanted + self.cancelled > 0
    }

    /// The generation that the engine has got to, if it is working on something that is wanted.
    pub fn reached(&self) -> Option<UBig> {
        match &self.place {
            _ if self.cancelled > 0 || self.wanted == 0 => None,
            Place::NotStarted => None,
            Place::Inline(worker) => Some(worker.reached()),
            Place::Thread(thread) => Some(thread.reached.lock().ok()?.clone()),
        }
    }

    pub fn order(&mut self, order: Order) {
        if matches!(self.place, Place::NotStarted) {
            self.place = self.start_worker();
            self.send(Message::Allow(self.allowance));
        }
        self.wanted += 1;
        self.send(Message::Order(Box::new(order)));
    }

    pub fn allow(&mut self, allowance: Allowance) {
        if std::mem::replace(&mut self.allowance, allowance) != allowance {
            self.send(Message::Allow(allowance));
        }
    }

    /// The reports still come, with as much as was done.
    pub fn hurry(&mut self, signal: Signal) {
        self.send(Message::Hurry(signal));
    }

    /// No report of an earlier order will be given. The engines stay warm.
    pub fn cancel(&mut self) {
        if self.wanted > 0 {
            self.cancelled += std::mem::take(&mut self.wanted);
            self.hurry(Signal::Stop);
        }
    }

    /// The next report, if it is ready by `deadline`. An inline worker does a little even if that has passed.
    pub fn next_report(&mut self, deadline: Duration) -> Result<Option<Report>, Panicked> {
        while self.is_busy() {
            let report = self.wait_for_report(deadline).inspect_err(|_| self.shut_down())?;
            self.is_quick = report.as_ref().is_some_and(|report| report.worked < BRIEF_WAIT);
            let Some(report) = report else { break };
            if self.cancelled == 0 {
                self.wanted -= 1;
                return Ok(Some(report));
            }
            self.cancelled -= 1;
        }
        Ok(None)
    }

    fn wait_for_report(&mut self, deadline: Duration) -> Result<Option<Report>, Panicked> {
        match &mut self.place {
            Place::NotStarted => Ok(None),
            Place::Inline(worker) => catch_unwind(AssertUnwindSafe(|| worker.work(deadline))).map_err(|_| Panicked),
            Place::Thread(thread) => {
                let patience = if self.is_quick { BRIEF_WAIT } else { Duration::ZERO };
                match thread.reports.recv_timeout(patience.min(deadline.saturating_sub((self.clock)()))) {
                    Err(RecvTimeoutError::Disconnected) => Err(Panicked),
                    report => Ok(report.ok()),
                }
            }
        }
    }

    fn send(&mut self, message: Message) {
        match &mut self.place {
            Place::NotStarted => {}
            Place::Inline(worker) => worker.receive(message),
            // A thread that has panicked is noticed when its report is due.
            Place::Thread(thread) => _ = thread.messages.send(message),
        }
    }
}

/// The engine's thread.
fn serve(clock: Clock, messages: &Receiver<Message>, reports: &Sender<Report>, reached: &Mutex<UBig>) {
    let mut worker = Worker::new(clock);
    loop {
        let message = if worker.is_idle() { messages.recv().map_err(TryRecvError::from) } else { messages.try_recv() };
        match message {
            Ok(message) => worker.receive(message),
            Err(TryRecvError::Disconnected) => return,
            Err(TryRecvError::Empty) => {
                let report = worker.work(clock() + THREAD_SLICE);
                if let Ok(mut reached) = reached.lock() {
                    *reached = worker.reached();
                }
                if report.is_some_and(|report| reports.send(report).is_err()) {
                    return;
                }
                if worker.allowance.gives_way {
                    std::thread::sleep(GIVING_WAY);
                }
            }
        }
    }
}
