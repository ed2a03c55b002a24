//! A soup search that goes on in the background, whichever tab is showing.

use std::cell::{Ref, RefCell};
use std::rc::Rc;
use std::time::Duration;

use crate::analysis::{Ash, SoupSearcher};
use crate::engine::Settings;
use crate::job::{Clock, Job};
use crate::search::{Findings, Plan, Record};

/// A row is kept for each, to export. The command line has no such limit.
pub const MAX_SOUPS: u64 = 1_000_000;
/// Its time in a frame, unless a world is running too.
const SLICE: Duration = Duration::from_millis(10);
const SLICE_BESIDE_A_RUN: Duration = Duration::from_millis(3);

/// What the job has come up with.
pub struct Harvest {
    pub findings: Findings,
    pub records: Vec<Record>,
}

/// The latest search.
#[derive(Default)]
pub struct SoupSearch {
    harvest: Option<Rc<RefCell<Harvest>>>,
    job: Option<Job<'static, ()>>,
    is_paused: bool,
}

impl SoupSearch {
    pub fn harvest(&self) -> Option<Ref<'_, Harvest>> {
        Some(self.harvest.as_ref()?.borrow())
    }

    pub fn is_unfinished(&self) -> bool {
        self.job.is_some()
    }

    pub fn is_working(&self) -> bool {
        self.is_unfinished() && !self.is_paused
    }

    pub(super) fn start(&mut self, plan: Plan, settings: Settings, clock: Clock) {
        let harvest = Rc::new(RefCell::new(Harvest { findings: Findings::new(plan.clone()), records: Vec::new() }));
        let shared = harvest.clone();
        let job = Job::new(clock, async move |pace| {
            let mut searcher =
                SoupSearcher::new(&plan.rule, Settings { max_memory: settings.max_memory / 8, ..Settings::default() });
            for number in 0..plan.total().min(MAX_SOUPS) {
                let ash = searcher.settle(&plan.cells(number), pace).await;
                shared.borrow_mut().add(ash);
                pace.yield_if_due().await;
            }
        });
        *self = Self { harvest: Some(harvest), job: Some(job), is_paused: false };
    }

    pub(super) fn pause(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    pub(super) fn work(&mut self, clock: Clock, is_beside_a_run: bool) {
        let deadline = clock() + if is_beside_a_run { SLICE_BESIDE_A_RUN } else { SLICE };
        if !self.is_paused {
            self.job.take_if(|job| job.run_until(deadline).is_some());
        }
    }
}

impl Harvest {
    fn add(&mut self, ash: Ash) {
        self.records.push(self.findings.add(ash));
    }
}
