//! How dialogs, the disk and the page reach the game between its frames.

use std::cell::Cell;
use std::sync::mpsc::{Receiver, Sender, channel};

use bevy::prelude::World;
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent};

use crate::sandbox::{OpenAs, Reply};
use crate::shell::Intent;

/// Makes the two ends.
pub fn connect(world: &World) -> (Mailbox, Inbox) {
    let (reply_sender, replies) = channel();
    let (intent_sender, intents) = channel();
    let waker = (**world.resource::<EventLoopProxyWrapper>()).clone();
    let mailbox = Mailbox { replies: reply_sender, intents: intent_sender, waker };
    let inbox = Inbox { replies, intents, is_open: Cell::new(false) };
    (mailbox, inbox)
}

/// Sends from anywhere, and wakes the window. Sending fails only once the game has ended, so that is ignored.
#[derive(Clone)]
pub struct Mailbox {
    replies: Sender<Reply>,
    intents: Sender<Intent>,
    waker: EventLoopProxy<WinitUserEvent>,
}

impl Mailbox {
    /// Passes on something that the player chose.
    pub fn post(&self, intent: impl Into<Intent>) {
        let _ = self.intents.send(intent.into());
        self.wake();
    }

    pub fn reply(&self, reply: Reply) {
        let _ = self.replies.send(reply);
        self.wake();
    }

    pub fn wake(&self) {
        let _ = self.waker.send_event(WinitUserEvent::WakeUp);
    }
}

/// What has been sent. It holds everything back until it is opened.
pub struct Inbox {
    replies: Receiver<Reply>,
    intents: Receiver<Intent>,
    is_open: Cell<bool>,
}

impl Inbox {
    pub fn open(&self) {
        self.is_open.set(true);
    }

    pub fn take_replies(&self) -> Vec<Reply> {
        self.take(&self.replies)
    }

    pub fn take_intents(&self) -> Vec<Intent> {
        self.take(&self.intents)
    }

    fn take<T>(&self, receiver: &Receiver<T>) -> Vec<T> {
        if self.is_open.get() { receiver.try_iter().collect() } else { Vec::new() }
    }
}

/// How to open one of several files that were dropped together, so that none replaces another.
pub fn purpose_of_drop(index: usize) -> OpenAs {
    if index == 0 { OpenAs::World } else { OpenAs::NewTab }
}
