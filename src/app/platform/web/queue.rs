//! Hands storage requests to the store, one at a time and in order.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use js_sys::futures::spawn_local;

use super::database::{self, Database};
use crate::app::platform::mail::Mailbox;
use crate::sandbox::{Save, StorageRequest, Store, Worth};

/// The way to the store. Replies come by the mailbox.
pub struct StorageQueue(Rc<Queue>);

/// What the game shares with the task that works through the requests.
struct Queue {
    /// A request stays here until it has been answered.
    waiting: RefCell<VecDeque<StorageRequest>>,
    /// Absent while a task is at work with it.
    idle_store: Cell<Option<Store<Database>>>,
    mailbox: Mailbox,
}

impl StorageQueue {
    pub fn new(mailbox: Mailbox) -> Self {
        let idle_store = Cell::new(Some(Store::new(Database)));
        Self(Rc::new(Queue { waiting: RefCell::default(), idle_store, mailbox }))
    }

    pub fn push(&self, request: StorageRequest) {
        if holds_own_work(&request) {
            database::ask_to_persist();
        }
        self.0.waiting.borrow_mut().push_back(request);
        if let Some(store) = self.0.idle_store.take() {
            spawn_local(work(self.0.clone(), store));
        }
    }

    /// A page that is being left does not live to see the database's answers. Says whether all the player's own work
    /// that waits for one has been reserved.
    pub fn reserve_waiting_tabs(&self) -> bool {
        let mut is_all_reserved = true;
        for request in self.0.waiting.borrow().iter() {
            if let StorageRequest::Save(Save::Tab { name, bytes, worth }) = request {
                is_all_reserved &= database::reserve(name, bytes) || *worth != Worth::HandMade;
            }
        }
        is_all_reserved
    }
}

async fn work(queue: Rc<Queue>, mut store: Store<Database>) {
    loop {
        let next = queue.waiting.borrow().front().cloned();
        let Some(request) = next else { break };
        for reply in store.handle(request).await {
            queue.mailbox.reply(reply);
        }
        queue.waiting.borrow_mut().pop_front();
    }
    queue.idle_store.set(Some(store));
}

/// Firefox puts the question of persistence to the player, so it waits until there is something to lose.
fn holds_own_work(request: &StorageRequest) -> bool {
    match request {
        StorageRequest::Save(Save::Tab { worth, .. } | Save::Earlier { worth, .. }) => *worth == Worth::HandMade,
        StorageRequest::KeepShape(_) => true,
        _ => false,
    }
}
