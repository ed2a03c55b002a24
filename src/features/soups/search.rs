//! A tab's soup search. It goes on while the tab is hidden, and the tabs of the soups that are opened from it share it.

use std::cell::RefCell;
use std::rc::Rc;

use crate::analysis::{Sighting, SoupSearcher};
use crate::engine::Settings;
use crate::format::{Document, StampCollection, Written};
use crate::job::{Pace, at_once};
use crate::number::readable;
use crate::sandbox::{FileExport, JobHandle, OpenAs, OpenTab, Priority, Sandbox, Task, Version};
use crate::search::{CSV_COLUMNS, Findings, Plan, Record, USUAL_RAREST};

/// A row is kept for each, to export. The command line has no such limit.
pub const MAX_SOUPS: u64 = 1_000_000;

pub struct SoupSearch {
    pub results: Rc<RefCell<SearchResults>>,
    pub job: JobHandle<()>,
}

pub struct SearchResults {
    pub findings: Findings,
    records: Vec<Record>,
}

pub fn of(tab: &OpenTab) -> Option<&Rc<SoupSearch>> {
    tab.state.get()
}

pub fn start(tab: &mut OpenTab, plan: Plan) {
    let results = Rc::new(RefCell::new(SearchResults { findings: Findings::new(plan.clone()), records: Vec::new() }));
    let shared = results.clone();
    let task = Task::new("Searching", async move |pace| {
        let mut searcher = SoupSearcher::new(&plan.rule, Settings::default());
        for number in 0..plan.total().min(MAX_SOUPS) {
            let ash = searcher.settle(&plan.cells(number), pace).await;
            let record = shared.borrow_mut().findings.add(ash);
            shared.borrow_mut().records.push(record);
            pace.yield_if_due().await;
        }
    });
    tab.state.insert(Rc::new(SoupSearch { results, job: tab.jobs.start(Priority::Background, task) }));
}

pub fn pause(tab: &OpenTab, is_paused: bool) {
    if let Some(search) = of(tab) {
        search.job.set_paused(is_paused);
    }
}

/// The remark says what is notable about it. Says whether it has opened.
pub fn open_soup(sandbox: &mut Sandbox, number: u64, remark: &str) -> bool {
    let Some(search) = of(sandbox.tab()).cloned() else { return false };
    let soup = search.results.borrow().findings.plan.document(number, remark);
    open_beside(sandbox, soup, search)
}

fn open_beside(sandbox: &mut Sandbox, document: Document, search: Rc<SoupSearch>) -> bool {
    let has_opened = sandbox.open_document(document, OpenAs::NewTab);
    if has_opened {
        sandbox.tab_mut().state.insert(search);
    }
    has_opened
}

/// The search for an object in the soup that a tab has opened.
struct Locating {
    job: JobHandle<Option<Sighting>>,
    version: Version,
}

/// Opens the soup, and then goes to where and when it makes the object.
pub fn open_find(sandbox: &mut Sandbox, number: u64, remark: &str, apgcode: Option<String>) {
    let Some(plan) = of(sandbox.tab()).map(|search| search.results.borrow().findings.plan.clone()) else { return };
    if open_soup(sandbox, number, remark) {
        let task = Task::new("Looking for the object", async move |pace| {
            SoupSearcher::new(&plan.rule, Settings::default()).locate(&plan.cells(number), &apgcode, pace).await
        });
        let tab = sandbox.tab_mut();
        let locating = Locating { job: tab.jobs.start(Priority::Foreground, task), version: tab.version() };
        tab.state.insert(locating);
    }
}

pub fn open_stamps(sandbox: &mut Sandbox) {
    let Some(search) = of(sandbox.tab()).cloned() else { return };
    let documents = search.results.borrow().findings.rarest_objects(USUAL_RAREST);
    match at_once(async |pace| StampCollection::of(&documents, None, pace).await) {
        Ok(StampCollection { mut document, .. }) => {
            document.about.name = search.results.borrow().findings.title();
            open_beside(sandbox, document, search);
        }
        Err(error) => sandbox.outbox.notices.fail(format!("Cannot lay them out: {error}.")),
    }
}

/// If the player has moved on meanwhile, the tab is left alone.
pub fn update(sandbox: &mut Sandbox) {
    let tab = sandbox.tab_mut();
    let found = tab.state.get().and_then(|Locating { job, version }| job.take().filter(|_| *version == tab.version()));
    if let Some(sighting) = found.flatten() {
        let words = format!("Here it is, at generation {}. Step back to see it form.", readable(&sighting.generation));
        tab.go_to_object(sighting);
        sandbox.outbox.notices.tell(words);
    }
}

impl SearchResults {
    /// A row for each soup so far.
    pub fn file(&self) -> FileExport {
        let plan = self.findings.plan.clone();
        let records = self.records.clone();
        FileExport::new("soups".into(), "csv", async move |_, pace| {
            Ok(Written { bytes: soup_table(&plan, &records, pace).await?, notes: Vec::new() })
        })
    }
}

async fn soup_table(plan: &Plan, records: &[Record], pace: &Pace) -> Result<Vec<u8>, csv::Error> {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(CSV_COLUMNS)?;
    for (index, record) in records.iter().enumerate() {
        table.write_record(record.csv_row(plan))?;
        if index.is_multiple_of(256) {
            pace.reached(index, records.len()).await;
        }
    }
    Ok(table.into_inner().map_err(|error| error.into_error())?)
}
