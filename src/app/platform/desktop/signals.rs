//! Ctrl+C, SIGTERM, SIGHUP and the closing of Windows' console. The game gets time to save, but the process always ends.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use crate::app::platform::mail::Mailbox;

/// A closing terminal and systemd both send two signals at once. Only a later one means "now".
const SAME_SIGNAL: Duration = Duration::from_millis(500);
const TIME_TO_NOTICE: Duration = Duration::from_secs(10);
const TIME_TO_SAVE: Duration = Duration::from_secs(50);
/// What shells report for Ctrl+C.
const INTERRUPTED: i32 = 130;

/// The game's end of the signal handler.
pub struct Signals {
    is_waiting: Arc<AtomicBool>,
}

impl Signals {
    pub fn listen(mailbox: Mailbox) -> Self {
        let is_waiting = Arc::new(AtomicBool::new(false));
        let signals = Self { is_waiting: is_waiting.clone() };
        let mut first_signal: Option<Instant> = None;
        #[cfg(windows)]
        let game = (is_waiting.clone(), mailbox.clone());
        // If there can be no handler, a signal ends the game at once, and the ordinary autosave remains.
        let _ = ctrlc::set_handler(move || match first_signal {
            Some(time) if time.elapsed() < SAME_SIGNAL => {}
            Some(_) => std::process::exit(INTERRUPTED),
            None => {
                first_signal = Some(Instant::now());
                is_waiting.store(true, Ordering::Relaxed);
                mailbox.wake();
                let is_waiting = is_waiting.clone();
                thread::spawn(move || end_if_stalled(&is_waiting));
            }
        });
        #[cfg(windows)]
        on_console_closing(move || {
            let (is_waiting, mailbox) = &game;
            is_waiting.store(true, Ordering::Relaxed);
            mailbox.wake();
        });
        signals
    }

    /// True once, after a signal has come.
    pub fn take_signal(&self) -> bool {
        self.is_waiting.swap(false, Ordering::Relaxed)
    }
}

fn end_if_stalled(is_waiting: &AtomicBool) {
    thread::sleep(TIME_TO_NOTICE);
    if !is_waiting.load(Ordering::Relaxed) {
        thread::sleep(TIME_TO_SAVE);
    }
    std::process::exit(INTERRUPTED);
}

/// Windows ends the process as soon as a handler returns from the console's closing, and ctrlc 3.5's returns at once.
/// The newest handler is called first. This one never returns, which gives the game five seconds to save and end.
#[cfg(windows)]
#[allow(unsafe_code, reason = "the standard library has no calls for the console")]
fn on_console_closing(listener: impl Fn() + Send + Sync + 'static) {
    use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};
    static LISTENER: std::sync::OnceLock<Box<dyn Fn() + Send + Sync>> = std::sync::OnceLock::new();

    extern "system" fn handle(event: u32) -> windows_sys::core::BOOL {
        let Some(listener) = LISTENER.get().filter(|_| event == CTRL_CLOSE_EVENT) else { return false.into() };
        listener();
        loop {
            thread::park();
        }
    }
    LISTENER.get_or_init(|| Box::new(listener));
    // SAFETY: the handler has the signature that Windows asks for, and uses only a static.
    unsafe { SetConsoleCtrlHandler(Some(handle), true.into()) };
}
