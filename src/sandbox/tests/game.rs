//! A sandbox with a platform in memory, and the ways to play it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ops::Deref;
use std::path::PathBuf;

use super::*;
use crate::engine::Settings;
use crate::job::{Pace, at_once, ticking_clock};
use crate::rule::RuleBook;
use crate::sandbox::storage::tests::Window;

pub const FRAME: Duration = Duration::from_micros(16_667);
pub const FIVE_SECONDS: usize = 300;

thread_local! {
    static SKIPPED: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    static GAMES_STARTED: Cell<u64> = const { Cell::new(0) };
    /// The player's own files.
    static FILES: RefCell<BTreeMap<PathBuf, (Vec<u8>, FileStamp)>> = RefCell::default();
}

pub fn clock() -> Duration {
    ticking_clock() + SKIPPED.get()
}

pub fn skip(time: Duration) {
    SKIPPED.set(SKIPPED.get() + time);
}

pub fn write_file(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> FileStamp {
    let bytes = bytes.into();
    let stamp = FileStamp { modified: clock().as_nanos() as u64, length: bytes.len() as u64 };
    FILES.with_borrow_mut(|files| files.insert(path.into(), (bytes, stamp)));
    stamp
}

pub fn read_file(path: impl Into<PathBuf>) -> Option<(Vec<u8>, FileStamp)> {
    FILES.with_borrow(|files| files.get(&path.into()).cloned())
}

fn open_path(path: PathBuf, book: RuleBook, pace: Pace) -> Opening {
    Box::pin(async move {
        let (bytes, stamp) = read_file(path).ok_or(PlatformError::Missing)?;
        let contents = crate::format::read_in_detail(&bytes, &book, &pace).await;
        Ok((contents.map_err(|cause| PlatformError::Other(cause.to_string()))?, Some(stamp)))
    })
}

pub fn host() -> Host {
    let seed = GAMES_STARTED.replace(GAMES_STARTED.get() + 1);
    Host {
        clock,
        settings: Settings::default(),
        memory_in_use: || 0,
        has_engine_thread: false,
        seed,
        own_site: None,
        fetch_file: None,
        open_path: Some(open_path),
        rules: RuleBook::default(),
        list_collection: Vec::new,
    }
}

/// What a test plays: a bare sandbox, or a shell around one.
pub trait Playable {
    type Input: From<Action> + From<Command>;

    fn new(host: Host) -> Self;
    fn base(&self) -> &Sandbox;
    fn base_mut(&mut self) -> &mut Sandbox;
    fn take(&mut self, input: Self::Input);
    fn tick(&mut self, elapsed: Duration, deadline: Duration);
    fn work(&mut self, deadline: Duration);
}

impl Playable for Sandbox {
    type Input = Action;

    fn new(host: Host) -> Self {
        Self::new(host)
    }

    fn base(&self) -> &Sandbox {
        self
    }

    fn base_mut(&mut self) -> &mut Sandbox {
        self
    }

    fn take(&mut self, action: Action) {
        self.apply(action);
    }

    fn tick(&mut self, elapsed: Duration, deadline: Duration) {
        self.tick(elapsed, deadline);
    }

    fn work(&mut self, deadline: Duration) {
        self.work(deadline);
    }
}

pub type Game = Played<Sandbox>;

/// One window. Dropping it is a crash.
pub struct Played<T> {
    pub sandbox: T,
    store: Store<Window>,
    pub disk: Disk,
    pub clipboard: String,
    /// What every write and copy is answered with, in place of being done.
    pub refusal: Option<PlatformError>,
    pub downloads: bool,
    pub asked_where: Vec<(Saving, String)>,
    pub has_exited: bool,
    prompts: Vec<Prompt>,
}

impl<T> Deref for Played<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.sandbox
    }
}

impl<T: Playable> Played<T> {
    fn base(&self) -> &Sandbox {
        self.sandbox.base()
    }

    fn base_mut(&mut self) -> &mut Sandbox {
        self.sandbox.base_mut()
    }

    pub fn notices(&self) -> &[Notice] {
        self.base().outbox.notices.shown()
    }

    /// The names of the earlier worlds that were last listed.
    pub fn earlier_names(&self) -> Vec<String> {
        self.base().earlier_worlds().borrow().iter().flatten().map(|world| world.name.clone()).collect()
    }

    /// Answers the latest request for a place to save.
    pub fn save_as_asked(&mut self, name: &str) {
        let (saving, _) = self.asked_where.pop().expect("a place was asked for");
        self.act(Action::Save(name.into(), saving));
    }

    pub fn hold(&mut self, name: &str) {
        let shapes = self.base().library.shapes();
        self.act(Action::PickShape(shapes.iter().position(|shape| shape.about.name == name).unwrap()));
    }

    pub fn hover(&mut self, x: i64, y: i64) {
        self.act(Action::Pointer(Gesture::Hover(Some(Point::new(x, y)))));
    }

    /// An empty board.
    pub fn new() -> Self {
        Self::on(host())
    }

    pub fn with_memory(max_memory: usize) -> Self {
        Self::on(Host { settings: Settings { max_memory, ..Settings::default() }, ..host() })
    }

    /// As the first start finds it.
    pub fn started() -> Self {
        Self::start(&Disk::default(), None)
    }

    /// Starts as the real game does, perhaps with a file.
    pub fn start(disk: &Disk, opening: Option<Action>) -> Self {
        Self::start_in(disk.window(), disk, opening)
    }

    pub fn start_in(window: Window, disk: &Disk, opening: Option<Action>) -> Self {
        Self::start_on(host(), window, disk, opening)
    }

    /// An empty board on another machine.
    pub fn on(host: Host) -> Self {
        let disk = Disk::default();
        disk.put("tabs.layout", b"{}");
        Self::start_on(host, disk.window(), &disk, None)
    }

    fn start_on(host: Host, window: Window, disk: &Disk, opening: Option<Action>) -> Self {
        let mut game = Self {
            sandbox: T::new(host),
            store: Store::new(window),
            disk: disk.clone(),
            clipboard: String::new(),
            refusal: None,
            downloads: false,
            asked_where: Vec::new(),
            has_exited: false,
            prompts: Vec::new(),
        };
        if let Some(action) = opening {
            game.begin(action);
        }
        game.settle();
        game
    }

    /// Kills the game, and starts it again.
    pub fn restarted(self) -> Self {
        let disk = self.disk.clone();
        drop(self);
        Self::start(&disk, None)
    }

    /// The same, once an edit has had the time that it waits to be stored.
    pub fn crashed(mut self) -> Self {
        self.frames(30);
        self.restarted()
    }

    /// With this picture at the origin.
    pub fn showing(rows: &str) -> Self {
        let mut game = Self::new();
        game.act(opening(&rows.replace(' ', "\n")));
        assert!(game.base().world().cells == picture(rows));
        game
    }

    pub fn fill_storage(&mut self) {
        self.disk.set_room(0);
    }

    /// Applies an action, and gives it no time.
    pub fn begin(&mut self, action: impl Into<T::Input>) {
        self.sandbox.take(action.into());
    }

    pub fn act(&mut self, action: impl Into<T::Input>) {
        self.begin(action);
        self.settle();
    }

    pub fn give(&mut self, commands: impl IntoIterator<Item = Command>) {
        for command in commands {
            self.act(command);
        }
    }

    /// Works until all but the runs and the background jobs is finished.
    pub fn settle(&mut self) {
        for _ in 0..100_000 {
            self.work_for(Duration::from_millis(10));
            let sandbox = self.base();
            let is_jumping = |tab: &OpenTab| !tab.runner.is_running() && tab.runner.rest(sandbox.speed()).is_some();
            let is_waiting = sandbox.has_queued_work() || sandbox.exit.is_waiting() || sandbox.storage.is_starting;
            let is_working = sandbox.scheduler.is_busy(Priority::Live) || sandbox.tab().fate.is_working();
            if !is_waiting
                && !is_working
                && sandbox.outbox.requests.is_empty()
                && !sandbox.tabs.all().iter().any(is_jumping)
            {
                return;
            }
        }
        panic!("the sandbox never comes to rest");
    }

    /// A frame in which no time passes for a run.
    pub fn work_for(&mut self, time: Duration) {
        self.sandbox.tick(Duration::ZERO, clock() + time);
        self.sandbox.work(clock() + time);
        self.meet_requests();
    }

    pub fn meet_requests(&mut self) {
        self.prompts.append(&mut self.sandbox.base_mut().outbox.prompts);
        for request in self.base_mut().take_requests() {
            for reply in self.meet(request) {
                self.base_mut().receive(reply);
            }
        }
    }

    fn meet(&mut self, request: Request) -> Vec<Reply> {
        let allowed = self.refusal.clone().map_or(Ok(()), Err);
        match request {
            Request::Write(bytes, receipt) => {
                let outcome = allowed.and_then(|()| self.write(bytes, &receipt));
                return vec![Reply::Written(receipt, outcome)];
            }
            Request::Copy(text, receipt) => {
                if allowed.is_ok() {
                    self.clipboard = text;
                }
                return vec![Reply::Copied(receipt, allowed)];
            }
            Request::Paste(purpose) => return vec![Reply::Pasted(purpose, Ok(self.clipboard.clone()))],
            Request::Storage(request) => return at_once(async |_| self.store.handle(request).await),
            Request::ChooseDestination(saving, name) => self.asked_where.push((saving, name)),
            Request::Exit => self.has_exited = true,
            Request::ReadClipboard(answerer) => answerer.answer(self.clipboard.clone()),
            Request::ChooseSource(_) | Request::ChoosePath(..) => {}
        }
        Vec::new()
    }

    fn write(&self, bytes: Vec<u8>, receipt: &WriteReceipt) -> Result<Delivery, PlatformError> {
        match (receipt.overwrite, read_file(&receipt.path)) {
            _ if self.downloads => Ok(Delivery::Download),
            (Overwrite::IfStill(expected), Some((_, stamp))) if expected != Some(stamp) => Err(PlatformError::Changed),
            _ => Ok(Delivery::File(Some(write_file(&receipt.path, bytes)))),
        }
    }

    pub fn pass(&mut self, time: Duration) {
        skip(time);
    }

    pub fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.pass(FRAME);
            self.sandbox.tick(FRAME, clock() + FRAME);
            self.work_for(FRAME);
        }
    }

    pub fn take_prompts(&mut self) -> Vec<Prompt> {
        self.prompts.append(&mut self.sandbox.base_mut().outbox.prompts);
        std::mem::take(&mut self.prompts)
    }

    /// The question that the player has been asked since the last one.
    #[track_caller]
    pub fn question(&mut self) -> Question {
        let question = self.take_prompts().into_iter().find_map(|prompt| match prompt {
            Prompt::Question(question) | Prompt::Exit(question) => Some(*question),
            _ => None,
        });
        question.expect("a question was asked")
    }

    /// Presses the button of the latest notice.
    #[track_caller]
    pub fn take_offer(&mut self) {
        let offer = self.notices().last().and_then(|notice| notice.offer.clone());
        self.act(offer.expect("the latest notice has an offer").action);
    }

    pub fn point(&mut self, gesture: Gesture) {
        self.begin(Action::Pointer(gesture));
    }

    fn drag_with(&mut self, press: fn(Point) -> Gesture, path: &[(i64, i64)]) {
        self.point(press(Point::new(path[0].0, path[0].1)));
        for &(x, y) in &path[1..] {
            self.point(Gesture::Drag(Point::new(x, y)));
        }
        self.act(Action::Pointer(Gesture::Release { with_shift: false }));
    }

    pub fn drag(&mut self, path: &[(i64, i64)]) {
        self.drag_with(Gesture::Press, path);
    }

    pub fn select(&mut self, from: (i64, i64), to: (i64, i64)) {
        self.drag_with(Gesture::PressToSelect, &[from, to]);
    }

    pub fn paste(&mut self, text: impl Into<String>) {
        self.clipboard = text.into();
        self.act(Command::Paste);
    }

    pub fn saving(&self, name: &str, what: SaveAs) -> Action {
        Action::Save(name.into(), Saving { tab: self.base().tab().id(), what })
    }

    pub fn save(&mut self, name: &str, what: SaveAs) {
        self.act(self.saving(name, what));
    }

    pub fn change_options(&mut self, change: impl FnOnce(&mut Options)) {
        let mut options = self.base().options.clone();
        change(&mut options);
        self.act(Action::SetOptions(options));
    }

    pub fn go_to(&mut self, generation: u64) {
        self.act(Action::GoTo(generation.into()));
    }

    pub fn cells(&self) -> Cells {
        cells_of(&self.base().world().cells)
    }

    pub fn generation(&self) -> u64 {
        (&self.base().world().generation).try_into().unwrap()
    }

    pub fn populations(&self) -> Vec<u64> {
        self.base().tabs.all().iter().map(|tab| tab.world().cells.root().population()).collect()
    }

    /// Opens each earlier world in turn, and closes it again unstored.
    pub fn earlier<Seen>(&mut self, look: impl Fn(&Tab) -> Seen) -> Vec<Seen> {
        self.frames(1);
        self.act(Action::ListEarlierWorlds);
        let names = self.earlier_names();
        let mut reader = Game::new();
        let open = |name: String| {
            reader.disk.put(&name, &self.disk.get(&name).unwrap());
            reader.act(Action::OpenEarlierWorld(name));
            let seen = look(reader.tab());
            reader.sandbox.tabs.drop_tab(reader.tab().id());
            seen
        };
        names.into_iter().map(open).collect()
    }

    pub fn earlier_populations(&mut self) -> Vec<u64> {
        self.earlier(|tab| tab.world().cells.root().population())
    }

    pub fn saved(&self, name: &str) -> String {
        String::from_utf8(read_file(name).unwrap().0).unwrap()
    }

    #[track_caller]
    pub fn assert_shows(&self, rows: &str) {
        assert_eq!(self.cells(), cells_of(&picture(rows)));
    }

    #[track_caller]
    pub fn assert_told(&self, words: &str) {
        assert!(self.notices().iter().any(|notice| notice.text.contains(words)), "{:?}", self.notices());
    }
}
