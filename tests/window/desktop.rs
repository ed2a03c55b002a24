//! A private X display with a window manager, and the game on it.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::screenshot::Screenshot;

/// Only a broken game makes a test wait this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Ends its process when dropped, as `kill -9` would.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// One running game.
struct Game {
    process: Process,
    /// The X window's number.
    window: String,
    frames_log: PathBuf,
    errors_log: PathBuf,
}

/// A display and a home folder. Events go to the game in front.
pub struct Desktop {
    game: Option<Game>,
    game_behind: Option<Game>,
    _services: Vec<Process>,
    display: String,
    home: tempfile::TempDir,
    /// Without them, rfd finds neither a portal nor zenity.
    pub has_dialogs: bool,
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        sleep(Duration::from_millis(50));
    }
}

impl Desktop {
    pub fn new() -> Self {
        Self::with_screen("1400x900")
    }

    pub fn with_screen(size: &str) -> Self {
        let server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", &format!("{size}x24"), "-nolisten", "tcp", "-noreset"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Process(server.expect("Xvfb is installed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let mut desktop = Self {
            game: None,
            game_behind: None,
            _services: vec![],
            display: format!(":{}", number.trim()),
            home: tempfile::tempdir().unwrap(),
            has_dialogs: false,
        };
        let manager = desktop
            .command("openbox")
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .expect("openbox is installed");
        desktop._services = vec![Process(manager), server];
        wait_until("the window manager runs", || !desktop.xdotool("get_num_desktops").is_empty());
        desktop
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).current_dir(self.home.path());
        command.env("DISPLAY", &self.display).env("HOME", self.home.path()).env("LANG", "C.UTF-8");
        command
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// Kills the game if it is running, and starts it.
    pub fn start(&mut self, arguments: &[&str]) {
        self.game = None;
        wait_until("the old window is gone", || self.xdotool("search --name Vivarium$").is_empty());
        self.launch("first", arguments);
    }

    /// Starts another game in front of the one that is running.
    pub fn start_second_window(&mut self) {
        self.game_behind = self.game.take();
        self.launch("second", &[]);
        self.send("windowactivate --sync W");
    }

    pub fn switch_windows(&mut self) {
        std::mem::swap(&mut self.game, &mut self.game_behind);
        self.send("windowactivate --sync W");
    }

    fn launch(&mut self, log_name: &str, arguments: &[&str]) {
        let frames_log = self.path(&format!("{log_name}-frames"));
        let errors_log = self.path(&format!("{log_name}-errors"));
        let mut command = self.command(env!("CARGO_BIN_EXE_vivarium"));
        if !self.has_dialogs {
            command.env("PATH", "");
        }
        command.args(arguments).env("VIVARIUM_TIMINGS", "1");
        command.stdout(File::create(&frames_log).unwrap()).stderr(File::create(&errors_log).unwrap());
        let process = Process(command.spawn().unwrap());
        let mut window = None;
        wait_until("the window opens", || {
            let is_new = |window: &&str| self.game_behind.as_ref().is_none_or(|game| game.window != *window);
            window = self.xdotool("search --onlyvisible --name Vivarium$").lines().find(is_new).map(String::from);
            window.is_some()
        });
        self.game = Some(Game { process, window: window.unwrap(), frames_log, errors_log });
        wait_until("the game draws", || {
            // An empty board comes to rest within a few frames, unless something wakes it.
            self.xdotool("key Shift_L");
            self.frames() > 8
        });
    }

    fn game(&self) -> &Game {
        self.game.as_ref().expect("a game has been started")
    }

    /// Sends the signal of this name, and expects the game to end by itself.
    #[track_caller]
    pub fn end_by_signal(&mut self, signal: &str) {
        let kill = format!("kill -s {signal} {}", self.game().process.0.id());
        assert!(self.command("sh").args(["-c", &kill]).status().unwrap().success());
        wait_until("it exits", || self.exit_status().is_some());
        assert!(self.exit_status().unwrap().success(), "{}", self.errors());
    }

    #[track_caller]
    pub fn wait_until_idle(&self) {
        wait_until("no more frames are drawn", || {
            let frames = self.frames();
            sleep(Duration::from_secs(2));
            self.frames() == frames
        });
    }

    /// Opens this text as the world.
    pub fn start_with(&mut self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
        self.start(&[name]);
        self.wait_for_title(name);
    }

    /// How many frames the game has drawn.
    pub fn frames(&self) -> usize {
        std::fs::read_to_string(&self.game().frames_log).unwrap().lines().count()
    }

    fn is_gliding(&self) -> bool {
        let log = std::fs::read_to_string(&self.game().frames_log).unwrap();
        log.lines().rev().take(3).any(|frame| frame.contains(r#""is_gliding":true"#))
    }

    pub fn errors(&self) -> String {
        std::fs::read_to_string(&self.game().errors_log).unwrap()
    }

    pub fn exit_status(&mut self) -> Option<std::process::ExitStatus> {
        self.game.as_mut().unwrap().process.0.try_wait().unwrap()
    }

    /// `W` stands for the game's window.
    pub fn xdotool(&self, words: &str) -> String {
        let words = words.split_whitespace().map(|word| if word == "W" { &self.game().window } else { word });
        let output = self.command("xdotool").args(words).output().expect("xdotool is installed");
        String::from_utf8(output.stdout).unwrap().trim().into()
    }

    /// Sends events, and waits until the game has had the frames to show them or has gone idle.
    pub fn send(&self, words: &str) {
        let first = self.frames();
        self.xdotool(words);
        let mut seen = first;
        let mut since = Instant::now();
        wait_until("the game has answered", || {
            let frames = self.frames();
            if frames != seen {
                seen = frames;
                since = Instant::now();
            }
            (seen >= first + 5 && !self.is_gliding())
                || since.elapsed() > Duration::from_millis(if seen > first { 300 } else { 2000 })
        });
    }

    pub fn keys(&self, chords: &str) {
        for chord in chords.split(' ') {
            self.send(&format!("key {chord}"));
        }
    }

    pub fn enter(&self, text: &str) {
        assert!(self.command("xdotool").args(["type", text]).status().unwrap().success());
        self.keys("Shift_L Return");
    }

    /// Through the command search.
    pub fn choose(&self, command: &str) {
        self.keys("ctrl+k");
        self.enter(command);
    }

    pub fn point_at(&self, (x, y): (i32, i32)) {
        self.send(&format!("mousemove --window W {x} {y}"));
    }

    pub fn click(&self, place: (i32, i32)) {
        self.point_at(place);
        self.send("click 1");
    }

    pub fn drag(&self, button: u8, from: (i32, i32), (x, y): (i32, i32)) {
        self.point_at(from);
        self.send(&format!("mousedown {button} mousemove --window W {x} {y} mouseup {button}"));
    }

    pub fn title(&self) -> String {
        self.xdotool("getwindowname W")
    }

    #[track_caller]
    pub fn wait_for_title(&self, words: &str) {
        wait_until(&format!("the title has {words:?}"), || self.title().contains(words));
    }

    pub fn screenshot(&self) -> Screenshot {
        let output = self.command("import").args(["-window", &self.game().window, "-depth", "8", "rgb:-"]).output();
        Screenshot::new(self.size().0, output.expect("ImageMagick is installed").stdout.as_chunks().0)
    }

    pub fn size(&self) -> (i32, i32) {
        let geometry = self.xdotool("getwindowgeometry --shell W");
        let side = |name: &str| geometry.lines().find_map(|line| line.strip_prefix(name)?.parse().ok()).unwrap();
        (side("WIDTH="), side("HEIGHT="))
    }

    pub fn clipboard(&self) -> String {
        let output = self.command("xclip").args(["-selection", "clipboard", "-out"]).output();
        String::from_utf8(output.expect("xclip is installed").stdout).unwrap()
    }

    /// xclip stays to serve the text, until the display ends.
    pub fn set_clipboard(&self, text: &str) {
        let mut xclip = self.command("xclip");
        xclip.args(["-selection", "clipboard"]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut xclip = xclip.spawn().expect("xclip is installed");
        xclip.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        assert!(xclip.wait().unwrap().success());
    }
}
