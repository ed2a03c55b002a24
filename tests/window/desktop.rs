//! A private X display with a window manager, and the game on it.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::probe::{Control, Frame, Probe};
use crate::screenshot::Screenshot;

/// Only a broken game makes a test wait this long.
const PATIENCE: Duration = Duration::from_secs(120);
/// With its usual bindings, Openbox holds each click back until it has looked at it, and later keys could overtake that.
const OPENBOX_CONFIG: &str = r#"<openbox_config xmlns="http://openbox.org/3.4/rc"><mouse/></openbox_config>"#;

/// The text field that stands in for the system's dialog for opening a file.
const PATH_TO_OPEN: &str = "This system has no file dialog, so type the path";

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
    probe: Probe,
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
        sleep((start.elapsed() / 4).clamp(Duration::from_millis(5), Duration::from_millis(50)));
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
        std::fs::write(desktop.path("openbox.xml"), OPENBOX_CONFIG).unwrap();
        let manager = desktop
            .command("openbox")
            .args(["--config-file", "openbox.xml"])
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
        // Otherwise each home folder has its own, and every start compiles the same shaders.
        command.env("MESA_SHADER_CACHE_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/shaders"));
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
    }

    pub fn switch_windows(&mut self) {
        std::mem::swap(&mut self.game, &mut self.game_behind);
        self.send("windowactivate --sync W");
    }

    fn launch(&mut self, log_name: &str, arguments: &[&str]) {
        let errors_log = self.path(&format!("{log_name}-errors"));
        let mut command = self.command(env!("CARGO_BIN_EXE_vivarium"));
        if !self.has_dialogs {
            command.env("PATH", "");
        }
        command.args(arguments).env("VIVARIUM_PROBE", "1");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(File::create(&errors_log).unwrap());
        let mut process = Process(command.spawn().unwrap());
        let probe = Probe::attach(&mut process.0);
        wait_until("the game draws", || {
            assert!(!probe.has_ended(), "{}", std::fs::read_to_string(&errors_log).unwrap());
            probe.frames() > 0
        });
        let mut window = None;
        wait_until("the window opens", || {
            let is_new = |window: &&str| self.game_behind.as_ref().is_none_or(|game| game.window != *window);
            window = self.xdotool("search --onlyvisible --name Vivarium$").lines().find(is_new).map(String::from);
            window.is_some()
        });
        self.game = Some(Game { process, window: window.unwrap(), probe, errors_log });
        self.deliver("windowactivate --sync W");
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

    /// Waits until the game has no timer left, and really has stopped drawing.
    #[track_caller]
    pub fn wait_until_asleep(&self) {
        let probe = &self.game().probe;
        wait_until("no more frames are drawn", || {
            probe.since_last_frame() > Duration::from_secs(2)
                && matches!(probe.last_frame(), Frame { is_at_rest: true, has_timer: false, .. })
        });
    }

    #[track_caller]
    pub fn wait_until_at_rest(&self) {
        let probe = &self.game().probe;
        wait_until("the game is at rest", || probe.last_frame().is_at_rest || probe.has_ended());
    }

    /// Opens this text as the world.
    pub fn start_with(&mut self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
        self.start(&[name]);
        self.wait_for_title(name);
        self.wait_until_at_rest();
    }

    /// How many frames the game has drawn.
    pub fn frames(&self) -> usize {
        self.game().probe.frames()
    }

    pub fn last_frame(&self) -> Frame {
        self.game().probe.last_frame()
    }

    /// Has the game draw a frame, and gives its state.
    #[track_caller]
    pub fn next_frame(&self) -> Frame {
        let probe = &self.game().probe;
        probe.ping();
        wait_until("the game answers", || probe.has_answered() || probe.has_ended());
        probe.last_frame()
    }

    /// Waits for the control of this accessible name, and for it to have found its place.
    #[track_caller]
    pub fn control(&self, name: &str) -> Control {
        let mut found = None;
        wait_until(&format!("there is a control named {name:?}"), || {
            let frame = self.last_frame();
            found = frame.control(name).filter(|_| frame.is_at_rest).cloned();
            found.is_some()
        });
        found.unwrap()
    }

    /// Waits until a label or a control has these words.
    #[track_caller]
    pub fn wait_for_text(&self, words: &str) {
        wait_until(&format!("the window says {words:?}"), || {
            self.last_frame().controls.iter().any(|control| control.name.contains(words))
        });
        self.wait_until_at_rest();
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

    /// Sends events, and waits until the game has read them.
    #[track_caller]
    pub fn deliver(&self, words: &str) -> Frame {
        self.xdotool(words);
        self.frame_after_events()
    }

    /// The first frame to answer may have been under way before the events came. The next one has them all.
    #[track_caller]
    fn frame_after_events(&self) -> Frame {
        self.next_frame();
        self.next_frame()
    }

    /// Sends events, and waits until they have had their effect.
    #[track_caller]
    pub fn send(&self, words: &str) {
        self.deliver(words);
        self.wait_until_at_rest();
    }

    #[track_caller]
    pub fn keys(&self, chords: &str) {
        for chord in chords.split(' ') {
            self.send(&format!("key {chord}"));
        }
    }

    /// Holds a key down until the game has seen it held.
    pub fn hold(&self, key: &str) {
        self.deliver(&format!("keydown {key}"));
        self.send(&format!("keyup {key}"));
    }

    pub fn type_text(&self, text: &str) {
        assert!(self.command("xdotool").args(["type", text]).status().unwrap().success());
        self.frame_after_events();
    }

    /// Waits for a dialog's main field, which has the keys from the start, and answers it.
    #[track_caller]
    pub fn enter(&self, field: &str, text: &str) {
        self.control(field);
        self.type_text(text);
        self.keys("Return");
    }

    /// Through the command search.
    #[track_caller]
    pub fn choose(&self, command: &str) {
        self.keys("ctrl+k");
        self.enter("A command, a shape or something to open", command);
    }

    /// Ctrl+O, where the system has no file dialog.
    #[track_caller]
    pub fn ask_to_open(&self) {
        self.keys("ctrl+o");
        self.control(PATH_TO_OPEN);
    }

    #[track_caller]
    pub fn open(&self, path: &str) {
        self.keys("ctrl+o");
        self.enter(PATH_TO_OPEN, path);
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
