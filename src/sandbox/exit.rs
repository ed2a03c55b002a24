//! Leaving the game with nothing lost.

use super::errand::Effect;
use super::{Request, Sandbox, Severity};

impl Sandbox {
    /// The platform meets the requests before the exit, applies their answers, and asks [`Self::may_exit`].
    pub(super) fn exit(&mut self) {
        self.notices.shown.clear();
        self.keep_only_saves();
        // As an errand, it waits for them, and is cancelled with them.
        self.start_errand(
            ("Exiting", Effect::Other),
            async |_| (),
            |sandbox, ()| {
                sandbox.autosave_now();
                sandbox.requests.push(Request::Exit);
            },
        );
    }

    /// A save that has just failed holds the exit back, but only once.
    pub fn may_exit(&mut self) -> bool {
        let has_failed = self.notices.shown.iter().any(|notice| notice.severity == Severity::Failure);
        let holds_back = (has_failed || self.has_edits_at_risk()) && !std::mem::replace(&mut self.has_held_exit, true);
        if holds_back {
            self.notices
                .warn_about_saving("Your work could not be saved. Save it somewhere else, or exit again to leave it.");
        }
        !holds_back
    }
}
