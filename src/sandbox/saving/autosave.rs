//! When to autosave, and how a start gets its world back. An autosave is the line
//! `vivarium-autosave 1 <summary>`, then a record with its cells as gzipped macrocell.

use std::collections::VecDeque;
use std::time::Duration;

use super::record::Record;
use super::vault::{Chore, Entry, Report};
use crate::format::{Format, Target, printable};
use crate::job::{Job, Pace};
use crate::number::readable;
use crate::sandbox::desk::{Desk, State};
use crate::sandbox::errand::Effect;
use crate::sandbox::{Dialog, Options, Request, Sandbox};

const MAGIC: &str = "vivarium-autosave ";
const VERSION: &str = "1";
const INTERVAL: Duration = Duration::from_secs(1);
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
    saved_options: Options,
    job: Option<Job<'static, Result<Chore, String>>>,
    due: Duration,
    options_due: Duration,
    /// Edited worlds that were left before they had been saved.
    left: VecDeque<Record>,
    /// The lineage of the last world saved, if it had edits and so must outlive a change of world.
    edited_lineage: Option<u64>,
    is_failing: bool,
    pub earlier: Option<Vec<Entry>>,
}

impl Entry {
    pub fn summary(&self) -> &str {
        self.first_line.splitn(3, ' ').nth(2).unwrap_or_default()
    }
}

/// The parts of an autosave that two copies of one world have in common.
pub(super) fn without_view(bytes: &[u8]) -> (&[u8], Vec<Option<serde_json::Value>>) {
    let mut parts = bytes.splitn(3, |&byte| byte == b'\n').skip(1);
    let header: serde_json::Value = parts.next().and_then(|line| serde_json::from_slice(line).ok()).unwrap_or_default();
    let fields = ["rule", "generation", "flashed", "offset", "about", "edited"].map(|key| header.get(key).cloned());
    (parts.next().unwrap_or(bytes), fields.into())
}

async fn encode(record: Record, keeps_last: bool, pace: &Pace) -> Result<Chore, String> {
    let (state, world) = (&record.state, &record.state.world);
    let file = state.file.as_ref().and_then(|path| path.file_name()).map(|name| name.to_string_lossy());
    let title: String = printable(file.as_deref().unwrap_or(&state.about.name)).chars().take(60).collect();
    let (cells, generation) = (readable(world.cells.population()), readable(&world.generation));
    let title = if title.is_empty() { "Untitled" } else { &title };
    let first_line = format!("{MAGIC}{VERSION} {title}: population {cells}, generation {generation}\n");
    let body = record.encode(Target { format: Format::Macrocell, gzip: true }, pace).await?;
    Ok(Chore::SaveWorld { bytes: [first_line.into_bytes(), body].concat(), is_edited: state.is_edited, keeps_last })
}

async fn decode(bytes: Result<Vec<u8>, String>, pace: &Pace) -> Result<Record, String> {
    let bytes = bytes?;
    let mut lines = bytes.strip_prefix(MAGIC.as_bytes()).ok_or("it is damaged")?.splitn(2, |&byte| byte == b'\n');
    if lines.next().and_then(|line| line.split(|&byte| byte == b' ').next()) != Some(VERSION.as_bytes()) {
        return Err("a newer Vivarium wrote it".into());
    }
    Record::decode(lines.next().unwrap_or_default(), pace).await.map_err(|cause| format!("it is damaged ({cause})"))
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
            let State { lineage, is_edited, .. } = record.state;
            let last = std::mem::replace(&mut self.autosave.edited_lineage, is_edited.then_some(lineage));
            let keeps_last = last.is_some_and(|last| last != lineage);
            self.autosave.saved = Some(record.clone());
            self.autosave.job =
                Some(Job::new(self.host.clock, async move |pace| encode(record, keeps_last, pace).await));
        }
        let Some(job) = &mut self.autosave.job else { return };
        let Some(outcome) = job.run_until(deadline) else { return };
        self.autosave.due = (self.host.clock)() + INTERVAL.max(job.worked() * PATIENCE);
        self.autosave.job = None;
        match outcome {
            Ok(chore) => self.requests.push(Request::Vault(chore)),
            Err(cause) => self.note_autosave(Err(cause)),
        }
    }

    /// One warning serves for a whole spell of failures.
    fn note_autosave(&mut self, outcome: Result<(), String>) {
        let was_failing = std::mem::replace(&mut self.autosave.is_failing, outcome.is_err());
        if let Some(cause) = outcome.err().filter(|_| !was_failing) {
            self.notices.warn(format!("Autosave failed: {cause}. Save your work to a file."));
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

    pub(in crate::sandbox) fn list_earlier_worlds(&mut self) {
        (self.autosave.earlier, self.dialog) = (None, Some(Dialog::Earlier));
        self.requests.push(Request::Vault(Chore::List));
    }

    pub(super) fn open_record(&mut self, Record { state, centre, zoom }: Record) {
        self.leave_lesson();
        self.replace_world("open", state);
        self.desk.view.look_at(&centre, zoom);
    }

    pub(in crate::sandbox) fn hear_from_vault(&mut self, report: Report) {
        match report {
            Report::Options(bytes) => match Options::decode(&bytes) {
                Ok(options) => {
                    self.set_options(options);
                    self.autosave.saved_options = self.options.clone();
                }
                Err(cause) => self.requests.push(Request::Vault(Chore::SetAside(None, cause))),
            },
            Report::Recovered(Some((name, bytes)), mut tried) => self.start_errand(
                ("Recovering", Effect::Recovers),
                async move |pace| decode(bytes, pace).await,
                move |sandbox, record| match record {
                    Ok(record) => sandbox.begin_with(Some(record)),
                    Err(cause) => {
                        tried.push(name.clone());
                        let chores = [Chore::SetAside(Some(name), cause), Chore::Recover(tried)];
                        sandbox.requests.extend(chores.map(Request::Vault));
                    }
                },
            ),
            Report::Recovered(None, _) => self.begin_with(None),
            Report::Fetched(bytes) => self.start_errand(
                ("Opening", Effect::ChangesWorld),
                async move |pace| decode(bytes, pace).await,
                |sandbox, record| match record {
                    Ok(record) => sandbox.open_record(record),
                    Err(cause) => sandbox.notices.fail(format!("Cannot open that world: {cause}.")),
                },
            ),
            Report::Listed(entries) => self.autosave.earlier = Some(entries),
            Report::Saved(outcome) => {
                if outcome.is_err() {
                    (self.autosave.saved, self.autosave.due) = (None, self.autosave.due + RETRY_DELAY);
                }
                self.note_autosave(outcome);
            }
            Report::Warning(text) => self.notices.warn(text),
        }
    }

    /// If the player has already begun something, that stays, and the world is among the earlier ones.
    fn begin_with(&mut self, recovered: Option<Record>) {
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
