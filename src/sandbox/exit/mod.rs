//! Leaving the game with nothing lost. An exit waits for every save, and asks whenever one has failed.

use super::action::{Action, Choice};
use super::outbox::{Outbox, Prompt, Question};
use super::platform::Request;
use super::storage::AutosaveError;

/// How the saves stand.
pub struct Saves<'a> {
    pub are_under_way: bool,
    /// How many saves to the player's own files have failed so far.
    pub failed_saves: u64,
    pub danger: Option<&'a AutosaveError>,
}

/// An exit that may be waiting.
#[derive(Default)]
pub struct Exit {
    /// While an exit waits: how many saves had failed before it was asked for.
    waiting_since: Option<u64>,
}

impl Exit {
    pub fn is_waiting(&self) -> bool {
        self.waiting_since.is_some()
    }

    pub fn begin(&mut self, failed_saves: u64) {
        self.waiting_since = Some(failed_saves);
    }

    pub fn cancel(&mut self) {
        self.waiting_since = None;
    }

    pub fn go_on(&mut self, saves: &Saves, outbox: &mut Outbox) {
        let Some(earlier_failed_saves) = self.waiting_since.take_if(|_| !saves.are_under_way) else { return };
        match saves.danger {
            Some(cause) => outbox.prompts.push(Prompt::Exit(Box::new(Question {
                title: "Exit and lose work?",
                text: format!("Your latest work could not be autosaved: {cause}."),
                go_ahead: Choice { label: "Exit anyway", action: Action::ExitAnyway },
                safe_way: Some(Choice { label: "Save as…", action: Action::SaveUnstoredWork }),
            }))),
            // The player has just been told why, and must have the time to read it.
            None if saves.failed_saves > earlier_failed_saves => {}
            None => outbox.requests.push(Request::Exit),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::sandbox::platform::PlatformError;

    #[test]
    fn an_exit_waits_for_saves_and_is_held_back_by_every_failure() {
        let mut outbox = Outbox::new(|| Duration::ZERO);
        let mut exit = Exit::default();
        let full = AutosaveError::Storage(PlatformError::Full);
        for (failed_saves, danger) in [(0, Some(&full)), (0, Some(&full)), (1, None)] {
            exit.begin(0);
            exit.go_on(&Saves { are_under_way: false, failed_saves, danger }, &mut outbox);
        }
        exit.begin(1);
        exit.go_on(&Saves { are_under_way: true, failed_saves: 1, danger: None }, &mut outbox);
        assert_eq!((outbox.prompts.len(), outbox.requests.len()), (2, 0));
        exit.go_on(&Saves { are_under_way: false, failed_saves: 1, danger: None }, &mut outbox);
        assert_eq!(outbox.requests, [Request::Exit]);
    }
}
