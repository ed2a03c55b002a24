//! A tab's soup search. It goes on while the tab is hidden, and the tabs of the soups that are opened from it share it.

use std::cell::RefCell;
use std::rc::Rc;

use crate::analysis::SoupSearcher;
use crate::engine::Settings;
use crate::format::Written;
use crate::job::Pace;
use crate::sandbox::{FileExport, JobHandle, OpenAs, OpenTab, Priority, Sandbox, Task};
use crate::search::{CSV_COLUMNS, Findings, Plan, Record};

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

/// The remark says what is notable about it.
pub fn open_soup(sandbox: &mut Sandbox, number: u64, remark: &str) {
    let Some(search) = of(sandbox.tab()).cloned() else { return };
    let soup = search.results.borrow().findings.plan.document(number, remark);
    if sandbox.open_document(soup, OpenAs::NewTab) {
        sandbox.tab_mut().state.insert(search);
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
