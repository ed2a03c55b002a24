//! When to autosave, and how a start gets its world back.

use std::collections::VecDeque;
use std::time::Duration;

use super::autosave_file;
use super::record::Record;
use super::vault::{Chore, Entry};
use crate::job::Job;
use crate::sandbox::desk::{Desk, State};
use crate::sandbox::{Options, Request, Sandbox};

const INTERVAL: Duration = Duration::from_secs(1);
/// A page that is closed or hidden gets no last frame to save in, so an edit must not wait long.
const PAUSED_INTERVAL: Duration = Duration::from_millis(200);
const RETRY_DELAY: Duration = Duration::from_secs(3);
/// A huge world waits this many times as long as saving it took.
const PATIENCE: u32 = 25;
const MAX_LEFT: usize = 8;
const SLICE: Duration = Duration::from_millis(4);

#[derive(Default)]
pub struct Autosave {
    /// Nothing is saved until the start has recovered what there was.
    is_on: bool,
    saved: Option<Record>,
    pub(super) saved_options: Options,
    job: Option<Job<'static, Option<Vec<u8>>>>,
    due: Duration,
    options_due: Duration,
    /// Edited worlds that were left before they had been saved.
    left: VecDeque<Record>,
    /// The lineage of the last world saved, if it had edits and so must outlive a change of world.
    edited_lineage: Option<u64>,
    /// The lineage of the world being saved, and whether it has edits.
    saving: (u64, bool),
    is_failing: bool,
    pub earlier: Option<Vec<Entry>>,
}

impl Sandbox {
    /// A lesson's board is not the player's work.
    fn own_record(&self) -> Record {
        Record::of(self.lesson.as_ref().map_or(&self.desk, |lesson| &lesson.own_desk))
    }

    fn unsaved_record(&self) -> Option<Record> {
        let is_new = |record: &Record| self.autosave.saved.as_ref().is_none_or(|saved| !saved.is(record));
        self.autosave.is_on.then(|| self.own_record()).filter(is_new)
    }

    fn has_unsaved_world(&self) -> bool {
        !self.autosave.left.is_empty() || self.unsaved_record().is_some()
    }

    fn has_unsaved_options(&self) -> bool {
        self.autosave.is_on && self.lesson.is_none() && self.options != self.autosave.saved_options
    }

    pub(in crate::sandbox) fn autosave_rest(&self) -> Option<Duration> {
        let world = self.has_unsaved_world().then_some(self.autosave.due);
        let options = self.has_unsaved_options().then_some(self.autosave.options_due);
        let job = self.autosave.job.as_ref().map(|_| Duration::ZERO);
        [world, options, job].into_iter().flatten().min().map(|due| due.saturating_sub(self.now()))
    }

    pub(in crate::sandbox) fn keep_autosaving(&mut self) {
        let now = self.now();
        self.autosave_by(now, now + if self.runner.is_behind() { SLICE / 2 } else { SLICE });
    }

    /// Saves even an unchanged world, since another window may have replaced its file. The window
    /// closed last is then also the one that the next start shows.
    pub(in crate::sandbox) fn autosave_now(&mut self) {
        self.leave_lesson();
        self.autosave.job.take_if(|_| self.autosave.saving.0 == self.desk.state.lineage);
        self.autosave_by(Duration::ZERO, Duration::MAX);
        self.autosave.saved = None;
        while self.has_unsaved_world() || self.has_unsaved_options() {
            self.autosave_by(Duration::MAX, Duration::MAX);
        }
    }

    pub(in crate::sandbox) fn has_edits_at_risk(&self) -> bool {
        self.autosave.is_failing && self.desk.state.is_edited
    }

    /// Starts what is due by `time`, and works until `deadline`.
    fn autosave_by(&mut self, time: Duration, deadline: Duration) {
        if time >= self.autosave.options_due && self.has_unsaved_options() {
            (self.autosave.saved_options, self.autosave.options_due) = (self.options.clone(), self.now() + INTERVAL);
            self.requests.push(Request::Vault(Chore::SaveOptions(self.options.encode())));
        }
        if self.autosave.job.is_none()
            && time >= self.autosave.due
            && let Some(record) = self.autosave.left.pop_front().or_else(|| self.unsaved_record())
        {
            self.autosave.saving = (record.state.lineage, record.state.is_edited);
            self.autosave.saved = Some(record.clone());
            self.autosave.job =
                Some(Job::new(self.host.clock, async move |pace| autosave_file::encode(&record, pace).await));
        }
        let Some(job) = &mut self.autosave.job else { return };
        let Some(outcome) = job.run_until(deadline) else { return };
        let interval = if self.runner.is_running() { INTERVAL } else { PAUSED_INTERVAL };
        self.autosave.due = (self.host.clock)() + interval.max(job.worked() * PATIENCE);
        self.autosave.job = None;
        let Some(bytes) = outcome else { return self.note_autosave(Err("the world is too large".into())) };
        let (lineage, is_edited) = self.autosave.saving;
        let last = std::mem::replace(&mut self.autosave.edited_lineage, is_edited.then_some(lineage));
        let (keeps_last, is_recovered) = (last.is_some_and(|last| last != lineage), lineage == 0);
        self.requests.push(Request::Vault(Chore::SaveWorld { bytes, is_edited, keeps_last, is_recovered }));
    }

    /// One warning serves for a whole spell of failures.
    fn note_autosave(&mut self, outcome: Result<(), String>) {
        let was_failing = std::mem::replace(&mut self.autosave.is_failing, outcome.is_err());
        if let Some(cause) = outcome.err().filter(|_| !was_failing) {
            self.notices.warn_about_saving(format!("Autosave failed: {cause}. Save your work to a file."));
        }
    }

    /// Makes a change that may put another world on the desk. Edits to the one it leaves are still saved.
    pub(in crate::sandbox) fn change_desk(&mut self, change: impl FnOnce(&mut Desk)) {
        let (unsaved, lineage) = (self.unsaved_record(), self.desk.state.lineage);
        change(&mut self.desk);
        if self.desk.state.lineage != lineage && self.lesson.is_none() {
            let has_room = self.autosave.left.len() < MAX_LEFT;
            self.autosave.left.extend(unsaved.filter(|record| record.state.is_edited && has_room));
            self.autosave.due = self.autosave.due.min(self.now() + INTERVAL);
        }
    }

    /// A failed write is tried again a little later.
    pub(super) fn autosave_written(&mut self, outcome: Result<(), String>) {
        if outcome.is_err() {
            (self.autosave.saved, self.autosave.due) = (None, self.autosave.due + RETRY_DELAY);
        }
        self.note_autosave(outcome);
    }

    /// If the player has already begun something, that stays, and the world is among the earlier ones.
    pub(super) fn begin_with(&mut self, recovered: Option<Record>) {
        self.autosave.is_on = true;
        if self.desk.next_undo().is_some() || self.lesson.is_some() {
            return;
        }
        match recovered {
            Some(record) => {
                self.halt();
                let State { file, world, is_edited, .. } = record.state.clone();
                self.on_disk = file.filter(|_| !is_edited).map(|file| (file, world));
                self.desk.begin(record.state);
                self.desk.view.look_at(&record.centre, record.zoom);
                self.autosave.saved = Some(self.own_record());
            }
            None if self.is_changing_world() => {}
            None => self.welcome(),
        }
    }
}
