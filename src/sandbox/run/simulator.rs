//! The seam between a run and the engines: orders go in, and finished worlds come out.
//!
//! On the desktop the worker has a thread of its own, so the engine gets a whole core and no frame waits for it.
//! Elsewhere it works in slices of the caller's time.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use dashu_int::UBig;

use super::worker::{Message, Order, Report, Worker};
use crate::job::{Clock, Signal};

/// How often the engine's thread looks for messages.
const THREAD_SLICE: Duration = Duration::from_millis(2);
/// A frame waits this long for a leg that should be quick, so that a small step shows in the frame that asked for it.
const BRIEF_WAIT: Duration = Duration::from_millis(3);
/// The engines recurse through the levels of the deepest trees.
const THREAD_STACK_BYTES: usize = 16 << 20;

/// Where the worker is.
enum Place {
    Inline(Box<Worker>),
    Thread(WorkerThread),
}

/// The ends of the worker's channels. The thread stops when they are dropped.
struct WorkerThread {
    messages: Sender<Message>,
    reports: Receiver<Report>,
    reached: Arc<Mutex<UBig>>,
}

/// Advances worlds, in the order asked.
pub struct Simulator {
    clock: Clock,
    place: Place,
    /// Orders whose reports are still wanted.
    wanted: usize,
    /// Cancelled orders, whose reports come first.
    cancelled: usize,
    is_quick: bool,
}

impl Simulator {
    pub fn inline(clock: Clock) -> Self {
        Self { clock, place: Place::Inline(Box::new(Worker::new(clock))), wanted: 0, cancelled: 0, is_quick: true }
    }

    /// Inline after all, if the system has no thread to give.
    pub fn on_thread(clock: Clock) -> Self {
        let (messages, inbox) = channel();
        let (outbox, reports) = channel();
        let reached = Arc::<Mutex<UBig>>::default();
        let shared = reached.clone();
        let thread = std::thread::Builder::new().name("engine".into()).stack_size(THREAD_STACK_BYTES);
        match thread.spawn(move || serve(clock, &inbox, &outbox, &shared)) {
            Ok(_) => Self { place: Place::Thread(WorkerThread { messages, reports, reached }), ..Self::inline(clock) },
            Err(_) => Self::inline(clock),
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
            Place::Inline(worker) => Some(worker.reached()),
            Place::Thread(thread) => Some(thread.reached.lock().ok()?.clone()),
        }
    }

    pub fn order(&mut self, order: Order) {
        self.wanted += 1;
        self.send(Message::Order(Box::new(order)));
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
    pub fn next_report(&mut self, deadline: Duration) -> Option<Report> {
        while self.is_busy() {
            let report = match &mut self.place {
                Place::Inline(worker) => worker.work(deadline),
                Place::Thread(thread) => {
                    let patience = if self.is_quick { BRIEF_WAIT } else { Duration::ZERO };
                    thread.reports.recv_timeout(patience.min(deadline.saturating_sub((self.clock)()))).ok()
                }
            };
            self.is_quick = report.as_ref().is_some_and(|report| report.worked < BRIEF_WAIT);
            let report = report?;
            if self.cancelled == 0 {
                self.wanted -= 1;
                return Some(report);
            }
            self.cancelled -= 1;
        }
        None
    }

    fn send(&mut self, message: Message) {
        match &mut self.place {
            Place::Inline(worker) => worker.receive(message),
            Place::Thread(thread) => thread.messages.send(message).expect("the engine's thread outlives its channel"),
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
            }
        }
    }
}
