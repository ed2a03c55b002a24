//! The sandbox as a player meets it, on a platform that keeps everything in memory.

mod editing;
mod explaining;
mod files;
mod model;
mod monkey;
mod playing;
mod saving;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Deref;
use std::rc::Rc;
use std::time::Duration;

use super::saving::{Storage, Vault};
use super::*;
use crate::job::ticking_clock;
use crate::pattern::Pattern;
use crate::pattern::tests::{Cells, cells_of, picture};

const FRAME: Duration = Duration::from_micros(16_667);

thread_local!(static SKIPPED: std::cell::Cell<Duration> = const { std::cell::Cell::new(Duration::ZERO) });

fn clock() -> Duration {
    ticking_clock() + SKIPPED.get()
}

/// Clones share their contents, as two windows share a folder.
#[derive(Clone, Default)]
pub struct Disk {
    blobs: Rc<RefCell<BTreeMap<String, Vec<u8>>>>,
    is_full: bool,
}

impl Storage for Disk {
    fn names(&self) -> Vec<String> {
        self.blobs.borrow().keys().cloned().collect()
    }

    fn read(&self, name: &str, _enough: usize) -> Result<Vec<u8>, String> {
        self.blobs.borrow().get(name).cloned().ok_or("no such file".into())
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        if self.is_full {
            return Err("no space left on device".into());
        }
        self.blobs.borrow_mut().insert(name.into(), bytes.into());
        Ok(())
    }

    fn rename(&mut self, name: &str, new_name: &str) -> Result<(), String> {
        self.write(new_name, &self.read(name, 0)?)?;
        self.remove(name);
        Ok(())
    }

    fn remove(&mut self, name: &str) {
        self.blobs.borrow_mut().remove(name);
    }

    fn time(&self) -> u64 {
        clock().as_millis() as u64
    }
}

pub struct Game {
    sandbox: Sandbox,
    vault: Vault<Disk>,
    files: Disk,
    clipboard: String,
}

impl Deref for Game {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.sandbox
    }
}

impl Game {
    /// An empty board, with autosave off.
    pub fn new() -> Self {
        Self::with_disk(Disk::default())
    }

    fn with_disk(disk: Disk) -> Self {
        let open_path = |_, _| Box::pin(async { Err("no such file or directory".into()) }) as Opening;
        let host = Host { clock, settings: Settings::default(), open_path: Some(open_path) };
        Self { sandbox: Sandbox::new(host), vault: Vault::new(disk), files: Disk::default(), clipboard: String::new() }
    }

    /// Starts as the real game does, perhaps with a file.
    fn start(disk: &Disk, opening: Option<Action>) -> Self {
        let mut game = Self::with_disk(disk.clone());
        game.vault.open().into_iter().map(Action::Stored).chain(opening).for_each(|action| game.begin(action));
        game.settle();
        game
    }

    /// With this picture at the origin.
    pub fn showing(rows: &str) -> Self {
        let mut game = Self::new();
        game.act(opening(&rows.replace(' ', "\n")));
        assert!(game.world().cells == picture(rows));
        game
    }

    /// Applies an action, and gives it no time.
    fn begin(&mut self, action: impl Into<Action>) {
        self.sandbox.apply(action.into());
    }

    pub fn act(&mut self, action: impl Into<Action>) {
        self.begin(action);
        self.settle();
    }

    /// Works until all but a run is finished.
    fn settle(&mut self) {
        for _ in 0..100_000 {
            self.work_for(Duration::from_millis(10));
            let is_moving = !self.runner.is_running() && self.runner.rest(self.options.speed).is_some();
            if self.errands.is_empty() && self.requests.is_empty() && !is_moving && !self.is_watching() {
                return;
            }
        }
        panic!("the sandbox never comes to rest");
    }

    fn work_for(&mut self, time: Duration) {
        self.sandbox.evolve(clock() + time);
        self.sandbox.work(clock() + time);
        for request in self.sandbox.take_requests() {
            let answer = match request {
                Request::Write(bytes, receipt) => {
                    let outcome = self.files.write(receipt.path.to_str().unwrap(), &bytes);
                    Some(Action::Written(receipt, outcome))
                }
                Request::Copy(text) => {
                    self.clipboard = text;
                    None
                }
                Request::Paste => Some(Action::Paste(self.clipboard.clone())),
                Request::Vault(chore) => self.vault.handle(chore).map(Action::Stored),
                Request::ChooseSource(_) | Request::ChooseDestination(..) | Request::Exit => None,
            };
            answer.into_iter().for_each(|action| self.begin(action));
        }
    }

    fn frames(&mut self, count: usize) {
        for _ in 0..count {
            SKIPPED.set(SKIPPED.get() + FRAME);
            self.sandbox.tick(FRAME, clock() + FRAME);
            self.work_for(FRAME);
        }
    }

    fn point(&mut self, gesture: Gesture) {
        self.begin(Action::Pointer(gesture));
    }

    fn drag_with(&mut self, press: fn(Point) -> Gesture, path: &[(i64, i64)]) {
        self.point(press(Point::new(path[0].0, path[0].1)));
        path[1..].iter().for_each(|&(x, y)| self.point(Gesture::Drag(Point::new(x, y))));
        self.act(Action::Pointer(Gesture::Release { keeps_shape: false }));
    }

    fn drag(&mut self, path: &[(i64, i64)]) {
        self.drag_with(Gesture::Press, path);
    }

    pub fn select(&mut self, from: (i64, i64), to: (i64, i64)) {
        self.drag_with(Gesture::PressToSelect, &[from, to]);
    }

    fn change_options(&mut self, change: impl FnOnce(&mut Options)) {
        let mut options = self.options.clone();
        change(&mut options);
        self.act(Action::SetOptions(options));
    }

    fn go_to(&mut self, generation: u64) {
        self.act(Action::GoTo(generation.into()));
    }

    pub fn cells(&self) -> Cells {
        cells_of(&self.world().cells)
    }

    pub fn generation(&self) -> u64 {
        (&self.world().generation).try_into().unwrap()
    }

    fn saved(&self, name: &str) -> String {
        String::from_utf8(self.files.read(name, 0).unwrap()).unwrap()
    }

    #[track_caller]
    fn assert_shows(&self, rows: &str) {
        assert_eq!(self.cells(), cells_of(&picture(rows)));
    }

    #[track_caller]
    fn assert_told(&self, words: &str) {
        assert!(self.notices.shown.iter().any(|notice| notice.text.contains(words)), "{:?}", self.notices.shown);
    }
}

fn opening(text: &str) -> Action {
    Action::Open(Source::Bytes { name: "test.rle".into(), bytes: text.into() }, OpenAs::World)
}

fn shape_of(cells: &Pattern) -> Cells {
    cells_of(&cells.at_origin())
}
