//! The desktop. Dialogs and the disk work on threads of their own, so that no frame waits for them.

mod claims;
mod clipboard;
mod dialogs;
mod disk;
mod files;
#[cfg(target_os = "macos")]
mod finder;
mod folder;
mod fonts;
mod launch;
mod signals;

use std::io::Write;
use std::path::Path;

use bevy::prelude::*;
use bevy::render::error_handler::{RenderError, RenderErrorHandler, RenderErrorPolicy};
use bevy::window::{PrimaryWindow, WindowMode};

use super::mail::{self, Inbox, Mailbox};
use crate::app::FrameSystems;
use crate::app::Intents;
use crate::app::screen::Screen;
use crate::sandbox::{Action, OpenAs, Reply, Request, Source};
use crate::shell::Shell;
use clipboard::Clipboard;
use dialogs::Dialogs;
use disk::Disk;
pub use fonts::SystemFonts;
pub use launch::{adjust, device, prepare, window};
use signals::Signals;

const STARTING_LIBRARY: &str = "life.lib";
/// A reply can lead to another request, but a disk that keeps failing must not keep the game from ending.
const LAST_SAVE_ROUNDS: usize = 4;

pub fn plugin(app: &mut App) {
    app.insert_resource(RenderErrorHandler(end_after_graphics_failure))
        .add_systems(RunFixedMainLoop, open_dropped_files.in_set(FrameSystems::Input))
        .add_systems(Update, (meet_requests, end_on_signal).chain().in_set(FrameSystems::Platform))
        .add_systems(Update, (launch::set_up_window, fill_screen));
}

/// The game, and the desktop's side of it. However the window ends, this saves first.
#[derive(Deref, DerefMut)]
pub struct Game {
    #[deref]
    shell: Shell,
    inbox: Inbox,
    mailbox: Mailbox,
    disk: Disk,
    dialogs: Dialogs,
    signals: Signals,
}

impl Game {
    pub fn start(world: &World, shell: Shell, opening: Option<Source>) -> Self {
        let (mailbox, inbox) = mail::connect(world);
        if Path::new(STARTING_LIBRARY).exists() {
            mailbox.post(Action::Open(Source::Path(STARTING_LIBRARY.into()), OpenAs::StartingLibrary));
        }
        if let Some(source) = opening {
            mailbox.post(Action::Open(source, OpenAs::World));
        }
        #[cfg(target_os = "macos")]
        finder::listen(mailbox.clone());
        Self {
            shell,
            inbox,
            disk: Disk::start(mailbox.clone()),
            dialogs: Dialogs::new(mailbox.clone()),
            signals: Signals::listen(mailbox.clone()),
            mailbox,
        }
    }

    pub(super) fn inbox(&self) -> &Inbox {
        &self.inbox
    }

    pub(super) fn receive_replies(&mut self) {
        for reply in self.inbox.take_replies() {
            self.shell.receive(reply);
        }
    }

    /// Returns once the disk has all that it will take.
    fn save_now(&mut self) {
        self.inbox.open();
        // A write that is under way may yet fail, and must then be made again.
        self.finish_disk_work();
        self.shell.save_before_end();
        self.finish_disk_work();
    }

    fn finish_disk_work(&mut self) {
        for _ in 0..LAST_SAVE_ROUNDS {
            for request in self.shell.take_requests() {
                match request {
                    Request::Write(bytes, receipt) => self.disk.write(bytes, receipt),
                    Request::Storage(request) => self.disk.ask_store(request),
                    // The rest need a window.
                    _ => {}
                }
            }
            self.disk.wait();
            self.receive_replies();
        }
    }
}

/// macOS's Cmd+Q gives the game no further frame, but bevy_winit 0.19 drops all resources as the event loop ends.
impl Drop for Game {
    fn drop(&mut self) {
        // A sandbox that has panicked is not to be trusted with the last good autosave.
        if std::thread::panicking() {
            return;
        }
        self.save_now();
        if let Some(danger) = self.shell.danger() {
            // After SIGHUP there may be no terminal, and `eprintln!` would panic.
            let _ = writeln!(std::io::stderr(), "warning: the last autosave failed: {danger}");
        }
    }
}

fn meet_requests(mut game: NonSendMut<Game>, mut clipboard: Clipboard, mut exit: MessageWriter<AppExit>) {
    for request in game.take_requests() {
        match request {
            Request::ChooseSource(purpose) => {
                game.dialogs.choose_source(purpose, game.options.recent_files.first().map(Path::new))
            }
            Request::ChooseDestination(saving, name) => game.dialogs.choose_destination(saving, name),
            Request::Write(bytes, receipt) => game.disk.write(bytes, receipt),
            Request::Storage(request) => game.disk.ask_store(request),
            Request::Copy(text, receipt) => game.mailbox.reply(Reply::Copied(receipt, clipboard.copy(&text))),
            Request::Paste(purpose) => game.mailbox.reply(Reply::Pasted(purpose, clipboard.paste())),
            Request::ChoosePath(question, answerer) => game.dialogs.choose_path(question, answerer),
            Request::ReadClipboard(answerer) => answerer.answer(clipboard.paste().unwrap_or_default()),
            Request::Exit => {
                exit.write(AppExit::Success);
            }
        }
    }
}

fn fill_screen(screen: Res<Screen>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let mode = if screen.is_presenting {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    if window.mode != mode {
        window.mode = mode;
    }
}

/// Asks no questions, since there may be nobody to answer them.
fn end_on_signal(mut game: NonSendMut<Game>, mut exit: MessageWriter<AppExit>) {
    if game.signals.take_signal() {
        game.save_now();
        exit.write(AppExit::Success);
    }
}

/// Like Bevy's own handler, but it saves before anything more is asked of a driver that may hang or crash.
fn end_after_graphics_failure(_: &RenderError, world: &mut World, _render_world: &mut World) -> RenderErrorPolicy {
    world.non_send_mut::<Game>().save_now();
    world.write_message(AppExit::error());
    RenderErrorPolicy::StopRendering
}

fn open_dropped_files(mut drops: MessageReader<FileDragAndDrop>, mut intents: ResMut<Intents>) {
    let paths = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    for (index, path) in paths.enumerate() {
        intents.push(Action::Open(Source::Path(path), mail::purpose_of_drop(index)).into());
    }
}
