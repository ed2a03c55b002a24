//! Ending long work from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::{Error, ErrorKind};
use crate::host;
use crate::job::{Job, Pace};

/// The time between two looks at the flag.
const SLICE: Duration = Duration::from_millis(20);

/// Ends the long work of each [`Universe`](super::Universe) that has a clone of it. The universe is left as it was.
///
/// ```
/// let cancel = vivarium::Cancel::new();
/// let mut universe = vivarium::Universe::new([(0, 0), (1, 0), (0, 1)], "B2/S")?;
/// universe.set_cancel(&cancel);
/// std::thread::spawn(move || cancel.cancel());
/// assert_eq!(universe.advance(u64::MAX).unwrap_err().kind(), vivarium::ErrorKind::Cancelled);
/// # Ok::<(), vivarium::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(pub(crate) Arc<AtomicBool>);

impl Cancel {
    /// One that has not been used.
    ///
    /// ```
    /// assert!(!vivarium::Cancel::new().is_cancelled());
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends the work that is under way, and any that is begun later.
    ///
    /// ```
    /// let cancel = vivarium::Cancel::new();
    /// cancel.clone().cancel();
    /// assert!(cancel.is_cancelled());
    /// ```
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether it, or a clone, has been used.
    ///
    /// ```
    /// assert!(!vivarium::Cancel::default().is_cancelled());
    /// ```
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Does the work, unless it is cancelled. It gets a real clock, by which the engines time each other.
    pub(super) fn finish<T>(&self, work: impl AsyncFnOnce(&Pace) -> T) -> Result<T, Error> {
        let mut job = Job::new(host::clock, work);
        while !self.is_cancelled() {
            if let Some(result) = job.run_until(host::clock() + SLICE) {
                return Ok(result);
            }
        }
        Err(Error::new(ErrorKind::Cancelled, "it was cancelled"))
    }
}
