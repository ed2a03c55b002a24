//! What the script's thread and the window share, and the thread's side of that.

use std::collections::{BTreeMap, VecDeque};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::api::Cancel;
use crate::pattern::Point;
use crate::picture::View;
use crate::script::{Frontend, LayerId, Layers, Question, ScriptError};

/// An update waits so long for the window, which paces an animation but not a script that updates all the time.
const UPDATE_PATIENCE: Duration = Duration::from_millis(8);
const MAX_PRINTED_BYTES: usize = 100_000;
const MAX_EVENTS: usize = 1000;

/// What only the window can do. A sender that is dropped is a cancellation.
pub enum Errand {
    Ask(Question, Sender<String>),
    ReadClipboard(Sender<String>),
    Copy(String),
}

#[derive(Default)]
pub struct Shared {
    /// The latest, until the window takes it.
    pub layers: Option<Layers>,
    pub errands: Vec<Errand>,
    pub status: String,
    pub printed: String,
    pub views: BTreeMap<LayerId, View>,
    pub pointer: Option<Point>,
    /// Present while the script wants them.
    pub events: Option<VecDeque<String>>,
    /// As Golly spells them.
    pub modifiers: String,
}

impl Shared {
    pub fn report(&mut self, event: String) {
        if let Some(events) = self.events.as_mut().filter(|events| events.len() < MAX_EVENTS) {
            events.push_back(event);
        }
    }
}

#[derive(Clone, Default)]
pub struct Bridge {
    shared: Arc<Mutex<Shared>>,
    pub taken: Arc<Condvar>,
    pub cancel: Cancel,
}

impl Bridge {
    pub fn lock(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_for(&self, errand: impl FnOnce(Sender<String>) -> Errand) -> Option<String> {
        let (reply, answer) = mpsc::channel();
        self.lock().errands.push(errand(reply));
        while !self.cancel.is_cancelled() {
            match answer.recv_timeout(Duration::from_millis(20)) {
                Err(RecvTimeoutError::Timeout) => {}
                outcome => return outcome.ok(),
            }
        }
        None
    }
}

impl Frontend for Bridge {
    fn show(&mut self, message: &str) {
        self.lock().status = message.into();
    }

    fn print(&mut self, text: &str) {
        let printed = &mut self.lock().printed;
        printed.push_str(text);
        if printed.len() > MAX_PRINTED_BYTES {
            printed.drain(..printed.floor_char_boundary(printed.len() - MAX_PRINTED_BYTES / 2));
        }
    }

    fn ask(&mut self, question: Question) -> Result<Option<String>, ScriptError> {
        Ok(self.wait_for(|reply| Errand::Ask(question, reply)))
    }

    fn clipboard(&mut self) -> String {
        self.wait_for(Errand::ReadClipboard).unwrap_or_default()
    }

    fn set_clipboard(&mut self, text: String) {
        let errands = &mut self.lock().errands;
        errands.pop_if(|last| matches!(last, Errand::Copy(_)));
        errands.push(Errand::Copy(text));
    }

    fn update(&mut self, layers: &Layers) {
        let mut shared = self.lock();
        // If the last one is still there, this script updates faster than the window draws.
        if shared.layers.replace(layers.clone()).is_none() {
            drop(self.taken.wait_timeout_while(shared, UPDATE_PATIENCE, |shared| shared.layers.is_some()));
        }
    }

    fn view(&mut self, layer: LayerId) -> Option<View> {
        let shared = self.lock();
        shared.views.get(&layer).filter(|_| shared.layers.is_none()).cloned()
    }

    fn event(&mut self, are_wanted: bool) -> Option<String> {
        let events = &mut self.lock().events;
        *events = are_wanted.then(|| events.take().unwrap_or_default());
        events.as_mut()?.pop_front()
    }

    fn pointer(&mut self) -> Option<Point> {
        self.lock().pointer.clone()
    }
}
