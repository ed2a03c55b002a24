//! The live preview of an exported picture.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use super::choices::{Export, Scope};
use crate::pattern::Rect;
use crate::picture::export::{ExportError, PreviewFrame};
use crate::picture::{Palette, Scheme, View};
use crate::sandbox::{JobHandle, OpenTab, Options, Priority, TabId, Task, Version};

/// All that a picture depends on.
#[derive(PartialEq)]
struct Source {
    export: Export,
    tab: TabId,
    version: Version,
    view: Option<View>,
    selection: Option<Rect>,
    colours: (Palette, Scheme),
}

/// The frames that have been drawn so far.
#[derive(Default)]
pub struct Preview {
    source: Option<Source>,
    job: Option<JobHandle<Result<(), ExportError>>>,
    frames: Rc<RefCell<Vec<PreviewFrame>>>,
    pub error: Option<ExportError>,
    /// Counts the times that it has begun afresh.
    pub revision: u64,
}

impl Preview {
    /// From the first generation on, whichever way they are played.
    pub fn frames(&self) -> Ref<'_, Vec<PreviewFrame>> {
        self.frames.borrow()
    }

    pub fn is_working(&self) -> bool {
        self.job.is_some()
    }

    pub fn update(&mut self, export: Export, tab: &OpenTab, options: &Options) {
        if let Some(job) = self.job.take_if(|job| job.has_ended()) {
            self.error = job.take().and_then(Result::err);
        }
        let source = Source {
            export,
            tab: tab.id(),
            version: tab.version(),
            view: (export.scope == Scope::View).then(|| tab.view().clone()),
            selection: tab.selection().cloned(),
            colours: (options.board_palette(), options.scheme),
        };
        // A run does not start it afresh, or it would never get beyond its first frame.
        let is_kept_for_a_run =
            |known: &Source| tab.runner.is_running() && (known.tab, known.export) == (tab.id(), export);
        if self.source.as_ref().is_some_and(|known| *known == source || is_kept_for_a_run(known)) {
            return;
        }
        *self = Self { source: Some(source), revision: self.revision + 1, ..Self::default() };
        let picture = export.picture(tab, options);
        let settings = tab.jobs.settings();
        let frames = self.frames.clone();
        let work = async move |pace: &_| {
            picture.preview(export.kind, settings, pace, |frame| frames.borrow_mut().push(frame)).await
        };
        self.job = Some(tab.jobs.start(Priority::Live, Task::new("Drawing the preview", work)));
    }
}
