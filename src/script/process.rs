//! Starting Python, and making sure that it ends.

use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::ScriptError;
use crate::api::Cancel;
use crate::host;

macro_rules! sources {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("python/", $name)))),*] };
}

const SOURCES: [(&str, &str); 7] = sources![
    "launch.py",
    "golly/__init__.py",
    "golly/_known.py",
    "golly/_pipe.py",
    "golly/cells.py",
    "golly/control.py",
    "golly/window.py"
];
/// An older Python cannot import the module, and so never gets as far as this line.
const GREETING: &[u8] = b"vivarium script 1\n";
const USUAL_NAMES: [&str; 3] = ["python3", "python", "py"];
const WATCH_INTERVAL: Duration = Duration::from_millis(10);

/// How long a script that was stopped may take to tidy up. Scripts that wait for Esc do that in `finally`.
const GRACE: Duration = Duration::from_millis(500);

/// The two steps by which a script is stopped.
#[derive(Clone, Default)]
pub struct Stopping {
    pub request: Cancel,
    pub kill: Cancel,
}

pub struct Python {
    pub calls: BufReader<ChildStdout>,
    pub answers: ChildStdin,
    watcher: JoinHandle<()>,
    stopping: Stopping,
}

impl Python {
    /// The module is written to `folder`.
    pub fn start(script: &Path, named: Option<&Path>, folder: &Path, stopping: &Stopping) -> Result<Self, ScriptError> {
        let module = folder.join("module");
        std::fs::create_dir_all(module.join("golly")).map_err(ScriptError::NoFolder)?;
        SOURCES
            .iter()
            .try_for_each(|(name, text)| std::fs::write(module.join(name), text))
            .map_err(ScriptError::NoFolder)?;
        let home = script.parent().unwrap_or(script);
        let start = |program: PathBuf| {
            let mut command = Command::new(program);
            command.arg(module.join("launch.py")).arg(script).args(glife_folders(script)).current_dir(home);
            Self::greeted(command, stopping)
        };
        match named {
            Some(program) => start(program_in(program)).ok_or_else(|| ScriptError::NotPython(program.into())),
            None => USUAL_NAMES.into_iter().find_map(|name| start(name.into())).ok_or(ScriptError::NoPython),
        }
    }

    fn greeted(mut command: Command, stopping: &Stopping) -> Option<Self> {
        // In a group of its own, it can be ended together with whatever it starts.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().ok()?;
        let (answers, calls) = (child.stdin.take()?, child.stdout.take()?);
        let watched = stopping.clone();
        let watcher = std::thread::spawn(move || watch(child, &watched));
        let mut python =
            Self { calls: BufReader::with_capacity(1 << 16, calls), answers, watcher, stopping: stopping.clone() };
        // Python may print something of its own first.
        let mut line = Vec::new();
        while line != GREETING {
            line.clear();
            if python.calls.read_until(b'\n', &mut line).unwrap_or_default() == 0 {
                python.finish();
                return None;
            }
        }
        Some(python)
    }

    /// Closes the pipe, at which any further call ends the script, and waits for the process.
    pub fn finish(self) {
        // One that is about to be killed would first complain of the closed pipe.
        let open_pipe = self.stopping.request.is_cancelled().then_some((self.calls, self.answers));
        if open_pipe.is_some() {
            self.stopping.kill.cancel();
        }
        // The watcher has nothing to say, and cannot panic.
        let _ = self.watcher.join();
    }
}

/// A virtual environment's folder stands for its Python. A path must outlast the change to the script's folder.
fn program_in(named: &Path) -> PathBuf {
    let inside = if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" };
    let program = if named.is_dir() { named.join(inside) } else { named.into() };
    std::path::absolute(&program).ok().filter(|path| path.is_file()).unwrap_or(program)
}

/// Golly keeps some of its scripts one folder below glife.
pub fn glife_folders(script: &Path) -> impl Iterator<Item = PathBuf> {
    let near = script.ancestors().skip(1).take(2).map(PathBuf::from);
    near.chain(host::gollys_folders("Scripts/Python")).filter(|folder| folder.join("glife").is_dir())
}

fn watch(mut child: Child, Stopping { request, kill }: &Stopping) {
    while !request.is_cancelled() {
        if !matches!(child.try_wait(), Ok(None)) {
            return;
        }
        std::thread::sleep(WATCH_INTERVAL);
    }
    let end = Instant::now() + GRACE;
    while !kill.is_cancelled() && Instant::now() < end {
        std::thread::sleep(WATCH_INTERVAL);
    }
    kill.cancel();
    // Each fails only if the process has just ended by itself.
    let _ = kill_with_children(&child);
    let _ = child.kill();
    let _ = child.wait();
}

#[cfg(unix)]
fn kill_with_children(child: &Child) -> io::Result<()> {
    #[expect(unsafe_code)]
    // SAFETY: This only sends a signal. The child has not been waited for, so its number is still its group's.
    let status = unsafe { libc::killpg(child.id() as libc::pid_t, libc::SIGKILL) };
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

#[cfg(not(unix))]
fn kill_with_children(child: &Child) -> io::Result<()> {
    Command::new("taskkill").args(["/T", "/F", "/PID", &child.id().to_string()]).output().map(drop)
}
