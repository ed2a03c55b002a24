//! All that differs between the desktop and the web: files, storage, the clipboard and the window.

#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop/mod.rs")]
mod system;

use std::sync::mpsc::{Receiver, Sender, channel};

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent};
use bevy_egui::EguiClipboard;

use super::screen::Screen;
use super::{Actions, FrameSystems};
use crate::sandbox::{Action, Command, Request, Sandbox, Source};
pub use system::{prepare, window};

pub fn plugin(app: &mut App) {
    app.add_plugins(system::plugin)
        .add_systems(Update, (receive.in_set(FrameSystems::Input), meet_requests.in_set(FrameSystems::Platform)));
}

/// Sends an action from anywhere, and wakes the window for it.
#[derive(Clone)]
struct Mailbox {
    sender: Sender<Action>,
    waker: EventLoopProxy<WinitUserEvent>,
}

impl Mailbox {
    fn post(&self, action: Action) {
        // Both fail only once the game has ended.
        let _ = self.sender.send(action);
        let _ = self.waker.send_event(WinitUserEvent::WakeUp);
    }
}

pub struct Platform {
    system: system::System,
    inbox: Receiver<Action>,
}

impl Platform {
    pub fn start(world: &World, opening: Option<Source>) -> Self {
        let (sender, inbox) = channel();
        let mailbox = Mailbox { sender, waker: (**world.resource::<EventLoopProxyWrapper>()).clone() };
        Self { system: system::System::start(mailbox, opening), inbox }
    }
}

fn receive(
    platform: NonSend<Platform>,
    (screen, mut actions): (Res<Screen>, ResMut<Actions>),
    mut closing: MessageReader<WindowCloseRequested>,
    mut has_begun: Local<bool>,
) {
    // The first world is fitted to the board, so it waits until that has its size.
    *has_begun |= screen.steady_frames > 0;
    if *has_begun {
        actions.extend(platform.inbox.try_iter());
    }
    actions.extend(closing.read().map(|_| Command::Exit.into()));
}

fn meet_requests(
    (mut sandbox, mut platform): (NonSendMut<Sandbox>, NonSendMut<Platform>),
    mut clipboard: ResMut<EguiClipboard>,
    mut exit: MessageWriter<AppExit>,
) {
    let Platform { system, inbox } = &mut *platform;
    for request in sandbox.take_requests() {
        match request {
            Request::ChooseSource(purpose) => system.choose_source(purpose),
            Request::ChooseDestination(what, name) => system.choose_destination(what, name),
            Request::Write(bytes, receipt) => system.write(bytes, receipt),
            Request::Copy(text) => system.copy(&text, &mut clipboard),
            Request::Paste => system.paste(&mut clipboard),
            Request::Vault(chore) => system.ask_vault(chore),
            Request::Exit => {
                system.finish_writing();
                inbox.try_iter().for_each(|answer| sandbox.apply(answer));
                if sandbox.may_exit() {
                    exit.write(AppExit::Success);
                }
            }
        }
    }
}
