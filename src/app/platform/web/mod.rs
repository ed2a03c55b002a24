//! The browser. What needs the page is done by the scripts in `web/`.

mod assets;
mod clipboard;
mod database;
mod files;
mod fonts;
mod handover;
mod input;
mod page;
mod promise;
mod queue;

use std::cell::{Cell, OnceCell};
use std::ops::{Deref, DerefMut};
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::Duration;

use bevy::app::{MainScheduleOrder, PluginGroupBuilder};
use bevy::ecs::schedule::ScheduleLabel;
use bevy::platform::time::Instant;
use bevy::prelude::*;

use super::launch_error::LaunchError;
use super::mail::{self, Inbox, Mailbox};
use crate::app::FrameSystems;
use crate::app::probe::Probe;
use crate::app::screen::Screen;
use crate::engine::Settings;
use crate::sandbox::{Action, Delivery, Host, OpenAs, Reply, Request, Sandbox, Saving, Source};
use crate::shell::Device;
use crate::shell::{Intent, Shell, paths};
pub use fonts::SystemFonts;
use page::Leaving;
use queue::StorageQueue;

pub fn prepare() -> Result<Host, LaunchError> {
    Ok(Host {
        clock,
        settings: Settings::default(),
        memory_in_use: || 0,
        has_engine_thread: false,
        seed: page::random_seed(),
        own_site: Some(page::address()),
        open_path: None,
        fetch_file: Some(|path| Box::pin(assets::fetch_file(path))),
        rules: crate::rule::RuleBook::default(),
        list_collection: Vec::new,
    })
}

fn clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

pub fn window() -> Window {
    // Cancelling all events would stop the browser's paste and reload, so `web/input.js` chooses.
    Window {
        canvas: Some("#board".into()),
        fit_canvas_to_parent: true,
        prevent_default_event_handling: false,
        ..default()
    }
}

pub fn device() -> Device {
    let is_touch_only = page::is_touch_only();
    Device { is_mac: page::is_apple(), is_touch_only, is_touched: is_touch_only }
}

/// Bevy's plugins suit a page as they are.
pub fn adjust(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
    plugins
}

pub fn plugin(app: &mut App) {
    // After Bevy's own hook is in place, so that the console still gets the details.
    let log_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        log_panic(panic);
        page::show_crash(&panic.to_string());
    }));
    let mailbox = app.world().non_send::<Game>().shared.mailbox.clone();
    input::listen(app, mailbox);
    if page::is_probed() {
        app.insert_resource(Probe(page::tell_probe));
    }
    app.add_systems(Update, (meet_requests, fill_screen).in_set(FrameSystems::Platform))
        .add_systems(Last, (fetch_assets.run_if(run_once), handover::take_over, copy_title, offer_back))
        .add_systems(AfterFrame, lend_game);
    app.world_mut().resource_mut::<MainScheduleOrder>().insert_after(Last, AfterFrame);
}

/// Runs when every other system is done with the sandbox.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct AfterFrame;

/// The sandbox, and the page's side of it.
///
/// A page that is hidden or being left gets no more frames. So between frames the sandbox is lent to the page's
/// listeners, which make the last save, and the first system that wants it takes it back.
pub struct Game {
    /// Empty while it is lent.
    shell: OnceCell<Box<Shell>>,
    shared: Rc<Shared>,
}

/// What both the frames and the page's listeners use.
struct Shared {
    /// Empty during a frame, and so for good after a crash in one.
    lent_game: Cell<Option<Box<Shell>>>,
    mailbox: Mailbox,
    inbox: Inbox,
    storage: StorageQueue,
}

impl Game {
    pub fn start(world: &World, shell: Shell, opening: Option<Source>) -> Self {
        let (mailbox, inbox) = mail::connect(world);
        if let Some(source) = opening {
            mailbox.post(Action::Open(source, OpenAs::World));
        }
        let link_mailbox = mailbox.clone();
        page::on_link(move |link| link_mailbox.post(Action::Open(Source::Link(link), OpenAs::World)));
        let screen_mailbox = mailbox.clone();
        page::on_full_screen_ended(move || screen_mailbox.post(Intent::call(Shell::stop_presenting)));
        let back_mailbox = mailbox.clone();
        page::on_back(move || back_mailbox.post(Intent::call(|shell| _ = shell.state.insert(BackPressed))));
        files::open_drops(mailbox.clone());

        let storage = StorageQueue::new(mailbox.clone());
        let shared = Rc::new(Shared { lent_game: Cell::new(None), mailbox, inbox, storage });
        let listener = shared.clone();
        page::on_leaving(move || listener.prepare_to_leave());
        let listener = shared.clone();
        page::on_hiding(move || listener.prepare_to_hide());
        Self { shell: OnceCell::from(Box::new(shell)), shared }
    }

    pub(super) fn inbox(&self) -> &Inbox {
        &self.shared.inbox
    }

    pub(super) fn receive_replies(&mut self) {
        for reply in self.shared.inbox.take_replies() {
            self.receive(reply);
        }
    }

    fn take_back(&self) -> &Shell {
        self.shell.get_or_init(|| self.shared.lent_game.take().expect("no frame runs within a listener"))
    }

    fn lend(&mut self) {
        if let Some(sandbox) = self.shell.take() {
            self.shared.lent_game.set(Some(sandbox));
        }
    }
}

impl Deref for Game {
    type Target = Shell;

    fn deref(&self) -> &Shell {
        self.take_back()
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Shell {
        self.take_back();
        self.shell.get_mut().expect("it has just been taken back")
    }
}

/// Bevy ends when the graphics fail. The game then stays with the page's listeners, which can still save it.
impl Drop for Game {
    fn drop(&mut self) {
        self.lend();
        self.shared.prepare_to_leave();
        page::show_crash("The graphics failed.");
    }
}

impl Shared {
    fn meet(&self, request: Request) {
        match request {
            Request::ChooseSource(purpose) => files::choose_source(purpose, self.mailbox.clone()),
            Request::ChooseDestination(saving, name) => self.choose_destination(saving, name),
            Request::Write(bytes, receipt) => {
                files::download(&receipt.path.to_string_lossy(), &bytes);
                self.mailbox.reply(Reply::Written(receipt, Ok(Delivery::Download)));
            }
            Request::Copy(text, receipt) => clipboard::copy(&text, receipt, self.mailbox.clone()),
            Request::Paste(purpose) => clipboard::paste(purpose, self.mailbox.clone()),
            Request::Storage(request) => self.storage.push(request),
            // A page has no paths, and no scripts.
            Request::ChoosePath(..) | Request::ReadClipboard(_) => {}
            // Only the browser can close a page.
            Request::Exit => {}
        }
    }

    /// A download has no dialog for its name and format, so the game's own asks.
    fn choose_destination(&self, saving: Saving, name: String) {
        if saving.what.extensions().len() == 1 {
            self.mailbox.post(Action::Save(name.into(), saving));
        } else {
            self.mailbox.post(paths::ask_to_save(saving, name));
        }
    }

    /// Saves all that it can, though the player may yet choose to stay.
    fn prepare_to_leave(&self) -> Leaving {
        let mut has_unstored_edits = false;
        let mut is_failing = false;
        let is_all_reserved = self.between_frames(|sandbox| {
            has_unstored_edits = sandbox.has_unstored_edits();
            is_failing = sandbox.danger().is_some();
            sandbox.save_before_end();
        });
        if has_unstored_edits && (is_failing || !is_all_reserved) { Leaving::LosesWork } else { Leaving::Safe }
    }

    /// A last save cancels other long work, so a hidden page makes one only if it has unsaved edits.
    fn prepare_to_hide(&self) {
        self.between_frames(|sandbox| {
            if sandbox.has_unstored_edits() {
                sandbox.save_before_end();
            }
        });
    }

    /// Stands in for a frame, unless the game has crashed in one. Says whether what it stored outlives the page.
    fn between_frames(&self, work: impl FnOnce(&mut Sandbox)) -> bool {
        let Some(mut sandbox) = self.lent_game.take() else { return false };
        for reply in self.inbox.take_replies() {
            sandbox.receive(reply);
        }
        work(&mut sandbox);
        for request in sandbox.take_requests() {
            self.meet(request);
        }
        self.lent_game.set(Some(sandbox));
        self.storage.reserve_waiting_tabs()
    }
}

fn meet_requests(mut game: NonSendMut<Game>) {
    for request in game.take_requests() {
        game.shared.meet(request);
    }
}

fn fetch_assets(game: NonSend<Game>) {
    assets::fetch(game.shared.mailbox.clone());
}

fn fill_screen(screen: Res<Screen>, mut is_full: Local<bool>) {
    if std::mem::replace(&mut *is_full, screen.is_presenting) != screen.is_presenting {
        page::fill_screen(screen.is_presenting);
    }
}

/// The browser's Back is still to be obeyed.
struct BackPressed;

/// Back closes a menu, or else a dialog or a side panel.
fn offer_back(mut game: NonSendMut<Game>, screen: Res<Screen>) {
    let menus = || screen.context.as_ref().filter(|context| egui::Popup::is_any_open(context));
    if game.state.remove::<BackPressed>().is_some() {
        match menus() {
            Some(context) => egui::Popup::close_all(context),
            None => game.go_back(),
        }
    }
    page::set_closable(menus().is_some() || game.dialog().is_some() || game.side_panel().is_some());
}

fn copy_title(window: Single<&Window, Changed<Window>>) {
    page::show_title(&window.title);
}

fn lend_game(mut game: NonSendMut<Game>) {
    game.bypass_change_detection().lend();
}
