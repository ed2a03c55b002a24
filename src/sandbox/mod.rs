//! What the player works on. [`Action`]s go in, [`Request`]s to the platform come out, and long
//! work happens in the time that [`Sandbox::evolve`] and [`Sandbox::work`] are given.

mod action;
mod clipboard;
mod command;
mod desk;
mod dispatch;
mod editing;
mod errand;
mod exit;
mod framing;
mod gesture;
mod graph;
mod insight;
mod lessons;
mod notice;
mod opening;
mod options;
mod running;
pub mod saving;
mod shelf;
mod speed;
mod timeline;
mod writing;

use std::path::PathBuf;
use std::pin::Pin;
use std::time::Duration;

use crate::engine::Settings;
use crate::format::Contents;
use crate::job::{Clock, Pace};
use crate::pattern::Point;
use crate::picture::{Palette, View};
use crate::world::World;
pub use action::{Action, Dialog, Export, Gesture, OpenAs, Receipt, Request, SaveAs, Scope, Side, Source, Tool};
pub use command::Command;
pub use desk::Desk;
pub use lessons::{Ask, LESSONS};
pub use notice::Severity;
pub use options::Options;
pub use shelf::{MAX_LINE, Placing};
pub use speed::Speed;

pub type Opening = Pin<Box<dyn Future<Output = Result<Contents, String>>>>;

/// What the sandbox needs of the machine it runs on.
#[derive(Clone, Copy)]
pub struct Host {
    pub clock: Clock,
    pub settings: Settings,
    /// Absent where there are no paths.
    pub open_path: Option<fn(PathBuf, Pace) -> Opening>,
}

/// The public fields are for reading. Only actions change them.
pub struct Sandbox {
    pub host: Host,
    /// The page's address, when this is the web game.
    pub own_site: Option<String>,
    pub desk: Desk,
    pub options: Options,
    pub shelf: shelf::Shelf,
    pub tool: Tool,
    /// The cell under the pointer, while that is over the board.
    pub pointer: Option<Point>,
    /// Whether the player last drew with the keyboard, in the middle of the view.
    pub aims_with_keys: bool,
    pub follows: bool,
    pub side: Option<Side>,
    pub dialog: Option<Dialog>,
    pub shows_graph: bool,
    pub shows_why: bool,
    pub insight: insight::Insight,
    pub lesson: Option<lessons::Progress>,
    pub notices: notice::Notices,
    pub runner: running::Runner,
    pub errands: Vec<errand::Errand>,
    pub autosave: saving::Autosave,
    drag: Option<gesture::Drag>,
    /// The file last read or written, and the world it holds.
    on_disk: Option<(PathBuf, World)>,
    worlds_begun: u64,
    has_held_exit: bool,
    requests: Vec<Request>,
}

impl Sandbox {
    pub fn new(host: Host) -> Self {
        Self {
            host,
            own_site: None,
            desk: Desk::new(View::new([1280, 720]), host.settings.max_memory),
            options: Options::default(),
            shelf: shelf::Shelf::default(),
            tool: Tool::Draw,
            pointer: None,
            aims_with_keys: false,
            follows: false,
            side: None,
            dialog: None,
            shows_graph: false,
            shows_why: false,
            insight: insight::Insight::default(),
            lesson: None,
            notices: notice::Notices::new(host.clock),
            runner: running::Runner::default(),
            errands: Vec::new(),
            autosave: saving::Autosave::default(),
            drag: None,
            on_disk: None,
            worlds_begun: 0,
            has_held_exit: false,
            requests: Vec::new(),
        }
    }

    pub fn world(&self) -> &World {
        &self.desk.state.world
    }

    pub fn palette(&self) -> Palette {
        if self.options.calm { self.options.palette.calm() } else { self.options.palette }
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Gives each kind of long work, apart from the engine's, its share of the time until `deadline`.
    /// Each moves on a little even when that has passed.
    pub fn work(&mut self, deadline: Duration) {
        self.run_errands(deadline);
        self.watch();
        self.check_lesson();
        self.keep_autosaving();
        self.notices.expire();
    }

    /// How long nothing will need doing, unless the player acts. `None` is for ever.
    pub fn rest(&self) -> Option<Duration> {
        let is_busy = !self.errands.is_empty() || !self.requests.is_empty() || self.is_watching();
        let runner = self.runner.rest(self.options.speed);
        [is_busy.then_some(Duration::ZERO), runner, self.autosave_rest(), self.notices.rest()]
            .into_iter()
            .flatten()
            .min()
    }

    fn now(&self) -> Duration {
        (self.host.clock)()
    }

    fn engine_settings(&self) -> Settings {
        let chosen = self.options.memory_mb.map(|megabytes| (megabytes as usize).saturating_mul(1 << 20));
        let max_memory = chosen.unwrap_or(self.host.settings.max_memory);
        Settings { engine: self.options.engine, max_memory, ..self.host.settings }
    }
}

#[cfg(test)]
pub mod tests;
