//! A question that is asked again as the world changes.

use std::any::Any;
use std::time::Duration;

use super::JobHandle;

/// During a run, an answer stands for this long, or for three times what it cost if that is longer.
const RENEWAL: Duration = Duration::from_millis(250);

/// The last answer stands while the next is worked out.
pub struct Watcher<Answer> {
    asked: Option<Box<dyn Any>>,
    pub job: Option<JobHandle<Answer>>,
    pub answer: Option<Answer>,
    stands_until: Duration,
}

impl<Answer> Default for Watcher<Answer> {
    fn default() -> Self {
        Self { asked: None, job: None, answer: None, stands_until: Duration::ZERO }
    }
}

impl<Answer> Watcher<Answer> {
    /// A run would outdate every answer before it came, so there a job is left to finish.
    pub fn is_due<Question: Any + PartialEq>(&self, question: &Question, is_running: bool, now: Duration) -> bool {
        let may_renew = !is_running || (self.job.is_none() && now >= self.stands_until);
        self.asked.as_ref().is_none_or(|asked| may_renew && asked.downcast_ref() != Some(question))
    }

    pub fn ask(&mut self, question: impl Any, job: JobHandle<Answer>) {
        self.asked = Some(Box::new(question));
        self.job = Some(job);
    }

    /// Says whether an answer has just come.
    pub fn poll(&mut self, now: Duration) -> bool {
        let Some(job) = self.job.take_if(|job| job.has_ended()) else { return false };
        self.stands_until = now + RENEWAL.max(3 * job.worked());
        self.answer = job.take();
        self.answer.is_some()
    }

    /// While the world is paused, a stale answer would be taken for a current one.
    pub fn forget_if_slow_to_renew(&mut self) {
        if self.job.as_ref().is_some_and(|job| job.worked() > RENEWAL) {
            self.answer = None;
        }
    }
}
