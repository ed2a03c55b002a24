//! A question that is asked again as the world changes.

use std::time::Duration;

use crate::job::{Clock, Job, Pace};

/// During a run, an answer stands for this long, or for three times what it cost if that is longer.
pub const RENEWAL: Duration = Duration::from_millis(250);

/// The last answer stands while the next is worked out.
pub struct Watcher<Question, Answer> {
    asked: Option<Question>,
    job: Option<Job<'static, Answer>>,
    answer: Option<Answer>,
    stands_until: Duration,
}

impl<Question, Answer> Default for Watcher<Question, Answer> {
    fn default() -> Self {
        Self { asked: None, job: None, answer: None, stands_until: Duration::ZERO }
    }
}

impl<Question: PartialEq, Answer> Watcher<Question, Answer> {
    pub fn asked(&self) -> Option<&Question> {
        self.asked.as_ref()
    }

    pub fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    pub fn is_working(&self) -> bool {
        self.job.is_some()
    }

    /// A run would outdate every answer before it came, so there a job is left to finish.
    pub fn is_due(&self, question: &Question, is_running: bool, now: Duration) -> bool {
        let may_renew = !is_running || (self.job.is_none() && now >= self.stands_until);
        self.asked.as_ref().is_none_or(|asked| may_renew && asked != question)
    }

    pub fn ask(&mut self, question: Question, clock: Clock, work: impl AsyncFnOnce(&Pace) -> Answer + 'static) {
        self.asked = Some(question);
        self.job = Some(Job::new(clock, work));
    }

    /// Says whether an answer has just come.
    pub fn work(&mut self, now: Duration, slice: Duration) -> bool {
        let Some(answer) = self.job.as_mut().and_then(|job| job.run_until(now + slice)) else { return false };
        let cost = self.job.take().map_or(Duration::ZERO, |job| job.worked());
        self.stands_until = now + RENEWAL.max(3 * cost);
        self.answer = Some(answer);
        true
    }

    pub fn stop_working(&mut self) {
        self.job = None;
    }

    pub fn forget_if_slow_to_renew(&mut self) {
        if self.job.as_ref().is_some_and(|job| job.worked() > RENEWAL) {
            self.answer = None;
        }
    }
}
