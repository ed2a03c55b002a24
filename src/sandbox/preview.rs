//! The live preview of an exported picture.

use std::cell::{Ref, RefCell};
use std::rc::Rc;
use std::time::Duration;

use super::action::{Export, Scope};
use super::tab::{Camera, Tab, TabId, Version};
use crate::engine::Settings;
use crate::job::{Clock, Job};
use crate::pattern::Rect;
use crate::picture::export::{ExportError, Picture, PreviewFrame};
use crate::picture::{Palette, Scheme};

const SLICE: Duration = Duration::from_millis(6);

/// All that a picture depends on.
#[derive(PartialEq)]
pub struct Subject {
    export: Export,
    tab: TabId,
    version: Version,
    camera: Option<Camera>,
    selection: Option<Rect>,
    colours: (Palette, Scheme),
}

impl Subject {
    pub fn new(export: Export, tab: &Tab, colours: (Palette, Scheme)) -> Self {
        let camera = (export.scope == Scope::View).then(|| tab.camera());
        Self { export, tab: tab.id(), version: tab.version(), camera, selection: tab.selection().cloned(), colours }
    }
}

/// The frames that have been drawn so far.
#[derive(Default)]
pub struct Preview {
    wanted: Option<Export>,
    subject: Option<Subject>,
    job: Option<Job<'static, Result<(), ExportError>>>,
    shots: Rc<RefCell<Vec<PreviewFrame>>>,
    error: Option<ExportError>,
    /// Counts the times that it has begun afresh.
    revision: u64,
}

impl Preview {
    pub fn wanted(&self) -> Option<Export> {
        self.wanted
    }

    /// From the first generation on, whichever way they are played.
    pub fn shots(&self) -> Ref<'_, Vec<PreviewFrame>> {
        self.shots.borrow()
    }

    pub fn error(&self) -> Option<&ExportError> {
        self.error.as_ref()
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_working(&self) -> bool {
        self.job.is_some()
    }

    pub(super) fn want(&mut self, export: Option<Export>) {
        *self = Self { wanted: export, revision: self.revision + 1, ..Self::default() };
    }

    /// A run does not start it afresh, or it would never get beyond its first frame.
    pub(super) fn is_outdated(&self, subject: &Subject, is_running: bool) -> bool {
        self.subject.as_ref().is_none_or(|known| !is_running && known != subject)
    }

    pub(super) fn begin(&mut self, subject: Subject, picture: Picture, settings: Settings, clock: Clock) {
        self.want(Some(subject.export));
        let kind = subject.export.kind;
        let shots = self.shots.clone();
        let work =
            async move |pace: &_| picture.preview(kind, settings, pace, |shot| shots.borrow_mut().push(shot)).await;
        self.job = Some(Job::new(clock, work));
        self.subject = Some(subject);
    }

    pub(super) fn work(&mut self, clock: Clock) {
        if let Some(outcome) = self.job.as_mut().and_then(|job| job.run_until(clock() + SLICE)) {
            self.error = outcome.err();
            self.job = None;
        }
    }
}
