//! What the game says about each frame under `VIVARIUM_PROBE`. `src/app/report.rs` is the other side.

use std::cell::Cell;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use serde::Deserialize;

/// The state at the end of a frame.
#[derive(Default, Deserialize)]
pub struct Frame {
    /// The game's clock, in microseconds.
    time: u64,
    pings: usize,
    /// All input has had its effect, and no work is left apart from a run and timers.
    pub is_at_rest: bool,
    /// An autosave is due, or a notice will expire.
    pub has_timer: bool,
    pub controls: Vec<Control>,
}

/// A node of the AccessKit tree.
#[derive(Clone, Debug, Deserialize)]
pub struct Control {
    pub name: String,
    role: String,
    /// Left, top, right and bottom.
    rect: [f32; 4],
}

impl Frame {
    pub fn time(&self) -> Duration {
        Duration::from_micros(self.time)
    }

    /// A control's name may go on after these words, as a menu's line does with its shortcut.
    pub fn control(&self, name: &str) -> Option<&Control> {
        let named = self.controls.iter().filter(|control| control.role != "Label" && control.name.starts_with(name));
        named.min_by_key(|control| control.name.len())
    }
}

impl Control {
    pub fn middle(&self) -> (i32, i32) {
        let [left, top, right, bottom] = self.rect;
        (left.midpoint(right) as i32, top.midpoint(bottom) as i32)
    }
}

/// What has come on the game's standard output.
#[derive(Default)]
struct Log {
    frames: usize,
    last_line: String,
    last_time: Option<Instant>,
}

/// Both pipes to a running game.
pub struct Probe {
    stdin: ChildStdin,
    pings: Cell<usize>,
    log: Arc<Mutex<Log>>,
    reader: JoinHandle<()>,
}

impl Probe {
    pub fn attach(game: &mut Child) -> Self {
        let lines = BufReader::new(game.stdout.take().unwrap()).lines();
        let log = Arc::new(Mutex::new(Log::default()));
        let shared = log.clone();
        let reader = std::thread::spawn(move || {
            for last_line in lines.map_while(Result::ok) {
                let mut log = shared.lock().unwrap();
                *log = Log { frames: log.frames + 1, last_line, last_time: Some(Instant::now()) };
            }
        });
        Self { stdin: game.stdin.take().unwrap(), pings: Cell::new(0), log, reader }
    }

    pub fn frames(&self) -> usize {
        self.log.lock().unwrap().frames
    }

    pub fn last_frame(&self) -> Frame {
        let line = self.log.lock().unwrap().last_line.clone();
        // There is none at first, and a game that exits may cut its last one off.
        serde_json::from_str(&line).unwrap_or_default()
    }

    pub fn since_last_frame(&self) -> Duration {
        self.log.lock().unwrap().last_time.map_or(Duration::ZERO, |time| time.elapsed())
    }

    pub fn has_ended(&self) -> bool {
        self.reader.is_finished()
    }

    /// Asks for a frame. A game that has ended cannot be asked, which is no failure.
    pub fn ping(&self) {
        self.pings.set(self.pings.get() + 1);
        let _ = writeln!(&self.stdin);
    }

    pub fn has_answered(&self) -> bool {
        self.last_frame().pings == self.pings.get()
    }
}
