//! Jobs that run one at a time, so that they take effect in the order they were asked for.

use std::collections::VecDeque;

use super::JobHandle;
use crate::sandbox::tab::TabId;

/// Only its first job gets time, once it has been resumed.
pub struct Queue<T>(VecDeque<JobHandle<T>>);

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T> Queue<T> {
    pub fn push(&mut self, job: JobHandle<T>) {
        job.set_paused(true);
        self.0.push_back(job);
    }

    pub fn resume(&self) {
        if let Some(first) = self.0.front() {
            first.set_paused(false);
        }
    }

    /// The next result. Jobs that have ended without one are dropped.
    pub fn take(&mut self) -> Option<T> {
        std::iter::from_fn(|| self.0.pop_front_if(|job| job.has_ended())).find_map(|job| job.take())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has_job_of(&self, tab: TabId) -> bool {
        self.0.iter().any(|job| job.scheduled.tab == Some(tab) && !job.has_ended())
    }

    pub fn cancel_jobs_of(&mut self, tab: TabId) {
        self.0.retain(|job| job.scheduled.tab != Some(tab));
    }

    pub fn cancel_first(&mut self) {
        self.0.pop_front();
    }
}
