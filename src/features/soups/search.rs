//! A tab's soup search. It goes on while the tab is hidden, and the tabs of the soups that are opened from it share it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use crate::analysis::{Ash, Sighting, SoupSearcher};
use crate::engine::Settings;
use crate::format::{About, Document, StampCollection, Written};
use crate::job::{Pace, at_once};
use crate::number::readable;
use crate::sandbox::{
    Attachment, Change, FileExport, JobHandle, OpenAs, OpenTab, Priority, Sandbox, TabId, Task, Version,
};
use crate::search::{CSV_COLUMNS, Findings, Plan, Record, SearchState, StateError, USUAL_RAREST};

/// A row is kept for each, to export. The command line has no such limit.
pub const MAX_SOUPS: u64 = 1_000_000;
/// In the autosave.
const KEY: &str = "search";
const KEEPING_INTERVAL: Duration = Duration::from_secs(3);

pub struct SoupSearch {
    pub results: Rc<RefCell<SearchResults>>,
    pub job: JobHandle<()>,
    owner: TabId,
    kept: Cell<Option<Kept>>,
}

/// What was last attached to the tab.
#[derive(Clone, Copy)]
struct Kept {
    time: Duration,
    soups: u64,
    is_paused: bool,
}

/// The tab's stored search cannot be taken up. It stays attached as it is.
struct Unreadable;

pub struct SearchResults {
    pub findings: Findings,
    /// Since this start.
    records: Vec<Record>,
}

pub fn of(tab: &OpenTab) -> Option<&Rc<SoupSearch>> {
    tab.state.get()
}

pub fn start(tab: &mut OpenTab, plan: Plan) {
    // An empty board would say nothing of it, among the tabs or the earlier worlds.
    if tab.is_blank() {
        tab.apply(Change::About(About::named("Soup search")));
    }
    go_on(tab, Findings::new(plan));
}

fn go_on(tab: &mut OpenTab, findings: Findings) {
    let plan = findings.plan.clone();
    let first = findings.soups;
    let results = Rc::new(RefCell::new(SearchResults { findings, records: Vec::new() }));
    let shared = results.clone();
    let task = Task::new("Searching", async move |pace| {
        let mut searcher = SoupSearcher::new(&plan.rule, Settings::default());
        for number in first..plan.total().min(MAX_SOUPS) {
            let ash = searcher.settle(&plan.cells(number), pace).await;
            let record = shared.borrow_mut().findings.add(ash);
            shared.borrow_mut().records.push(record);
            pace.yield_if_due().await;
        }
    });
    let job = tab.jobs.start(Priority::Background, task);
    tab.state.insert(Rc::new(SoupSearch { results, job, owner: tab.id(), kept: Cell::default() }));
}

/// Keeps the tab's own search among its attachments, and after a restart takes it up from there.
fn keep_or_restore(tab: &mut OpenTab) -> Result<(), StateError> {
    let Some(search) = of(tab).cloned() else {
        let Some(Attachment { json, .. }) =
            tab.attachment(KEY).filter(|_| !tab.state.contains::<Unreadable>()).cloned()
        else {
            return Ok(());
        };
        let findings = SearchState::read(&json).inspect_err(|_| _ = tab.state.insert(Unreadable))?;
        go_on(tab, findings);
        pause(tab, json["is_paused"] == true);
        return Ok(());
    };
    let findings = &search.results.borrow().findings;
    let is_paused = search.job.is_paused();
    let now = tab.jobs.now();
    let is_due = search.kept.get().is_none_or(|kept| {
        let may_wait = now < kept.time + KEEPING_INTERVAL && !search.job.has_ended() && !is_paused;
        kept.is_paused != is_paused || (kept.soups != findings.soups && !may_wait)
    });
    if search.owner == tab.id() && (is_due || tab.attachment(KEY).is_none()) {
        let mut json = serde_json::json!(SearchState::of(findings));
        json["is_paused"] = is_paused.into();
        tab.keep_progress(KEY, Attachment { json, patterns: Vec::new() });
        search.kept.set(Some(Kept { time: now, soups: findings.soups, is_paused }));
    }
    Ok(())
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
    for tab in sandbox.tabs.all_mut() {
        if let Err(cause) = keep_or_restore(tab) {
            sandbox.outbox.notices.fail(format!("The soup search cannot go on: {cause}."));
        }
    }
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
        let soups = self.findings.soups;
        FileExport::new("soups".into(), "csv", async move |_, pace| {
            Ok(Written { bytes: soup_table(&plan, soups, &records, pace).await?, notes: Vec::new() })
        })
    }
}

/// The soups from before a restart are not kept one by one, so they are run again.
async fn soup_table(plan: &Plan, soups: u64, latest: &[Record], pace: &Pace) -> Result<Vec<u8>, csv::Error> {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(CSV_COLUMNS)?;
    let mut searcher = SoupSearcher::new(&plan.rule, Settings::default());
    let first_kept = soups - latest.len() as u64;
    for soup in 0..soups {
        let record = match soup.checked_sub(first_kept) {
            Some(place) => latest[place as usize],
            None => {
                let Ash { ending, generation, population, .. } = searcher.settle(&plan.cells(soup), pace).await;
                Record { soup, ending, generation, population }
            }
        };
        table.write_record(record.csv_row(plan))?;
        pace.reached(soup as usize, soups as usize).await;
    }
    Ok(table.into_inner().map_err(|error| error.into_error())?)
}
