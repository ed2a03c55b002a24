//! When to store what. Each tab, each discarded world, the layout and the options are tried until they are stored.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use dashu_int::UBig;

use super::attempt::Attempts;
use super::autosave_file::{self, AutosaveError, Encoded};
use super::names;
use crate::sandbox::notices::Subject;
use crate::sandbox::options::Options;
use crate::sandbox::outbox::Outbox;
use crate::sandbox::platform::{ClosedTab, PlatformError, Request, Save, StorageRequest, Worth};
use crate::sandbox::scheduler::{JobHandle, Priority, Scheduler, Task};
use crate::sandbox::tab::{Camera, Revision, Saved, Snapshot, Tab, TabId};
use crate::sandbox::tabs::{OpenTab, Tabs};

/// So many steps of undo are stored, and as many of redo, within [`MOST_UNDO_BYTES`] together.
const MOST_UNDO_STEPS: usize = 100;
const MOST_UNDO_BYTES: usize = 4 << 20;
/// A page that is closed gets no last frame to save in, so an edit must not wait long.
const EDIT_INTERVAL: Duration = Duration::from_millis(200);
const LONGEST_EDIT_INTERVAL: Duration = Duration::from_secs(2);
const INTERVAL: Duration = Duration::from_millis(700);
/// A huge world that only runs waits this many times as long as saving it took.
const PATIENCE: u32 = 25;

/// All that is stored.
#[derive(Clone, Copy)]
pub struct Everything<'a> {
    pub tabs: &'a Tabs,
    pub options: &'a Options,
}

/// A tab needs storing again when any of this has changed.
#[derive(PartialEq)]
struct TabStamp {
    revision: Revision,
    progress: u64,
    generation: UBig,
    camera: Camera,
    saved: Option<Saved>,
}

impl TabStamp {
    fn of(tab: &Tab) -> Self {
        Self {
            revision: tab.revision(),
            progress: tab.progress(),
            generation: tab.world().generation.clone(),
            camera: tab.camera(),
            saved: tab.saved().cloned(),
        }
    }
}

/// The autosave of one open tab.
struct Slot {
    name: String,
    attempts: Attempts<TabStamp>,
    /// How long it last took to encode.
    cost: Duration,
}

impl Slot {
    fn has_edits_of(&self, revision: Revision) -> bool {
        self.attempts.stored().is_some_and(|stored| stored.revision == revision)
    }
}

/// A world on its way to Earlier worlds.
struct Discarded {
    tab: TabId,
    snapshot: Snapshot,
    worth: Worth,
    closed_tab: Option<ClosedTab>,
    attempts: Attempts<()>,
    has_been_sent: bool,
}

/// This window's tabs, by their names.
#[derive(Clone, Default, PartialEq)]
struct Layout {
    names: Vec<String>,
    shown: Option<String>,
}

/// One of the things that are stored.
#[derive(Clone, PartialEq)]
enum Item {
    /// A reopened tab has a new name, so that a late answer cannot be taken for its own.
    Tab(TabId, String),
    Discarded(u64),
    Layout,
    Options,
}

/// A world being turned into bytes.
struct Encoding {
    item: Item,
    worth: Worth,
    job: JobHandle<Result<Encoded, AutosaveError>>,
}

/// Keeps everything stored.
pub struct Autosaver {
    scheduler: Scheduler,
    seed: u64,
    numbers_given: u64,
    slots: BTreeMap<TabId, Slot>,
    discarded: BTreeMap<u64, Discarded>,
    layout: Attempts<Layout>,
    options: Attempts<Options>,
    encodings: Vec<Encoding>,
    /// The saves that the store has yet to answer, in order.
    sent: VecDeque<Item>,
}

impl Autosaver {
    pub fn new(scheduler: Scheduler, seed: u64) -> Self {
        Self {
            scheduler,
            seed,
            numbers_given: 0,
            slots: BTreeMap::new(),
            discarded: BTreeMap::new(),
            layout: Attempts::new(None),
            options: Attempts::new(Some(Options::default())),
            encodings: Vec::new(),
            sent: VecDeque::new(),
        }
    }

    pub fn note_stored_options(&mut self, options: &Options) {
        self.options = Attempts::new(Some(options.clone()));
    }

    pub fn note_stored_tab(&mut self, name: String, tab: &Tab) {
        let attempts = Attempts::new(Some(TabStamp::of(tab)));
        self.slots.insert(tab.id(), Slot { name, attempts, cost: Duration::ZERO });
    }

    /// Keeps a world of a tab that stays open.
    pub fn discard(&mut self, tab: TabId, snapshot: Snapshot) {
        self.add_discarded(tab, snapshot, None);
    }

    /// Keeps the world of a closed tab. Until that is done, the tab's own autosave stays.
    pub fn discard_closed(&mut self, tab: TabId, snapshot: Snapshot) {
        let slot = self.slots.remove(&tab);
        let closed_tab =
            slot.map(|slot| ClosedTab { is_up_to_date: slot.has_edits_of(snapshot.revision), name: slot.name });
        self.add_discarded(tab, snapshot, closed_tab);
    }

    /// Why work that is in no file cannot be stored.
    pub fn danger(&self, tabs: &Tabs) -> Option<&AutosaveError> {
        let of_tabs = tabs.all().iter().filter_map(|tab| self.danger_to(tab));
        of_tabs.chain(self.discarded.values().filter_map(|world| world.attempts.failure())).next()
    }

    /// Shows the work that is in danger. A world that was closed or cleared comes back as a tab.
    pub fn show_endangered(&mut self, tabs: &mut Tabs) {
        if let Some(tab) = tabs.all().iter().find(|tab| self.danger_to(tab).is_some()) {
            return tabs.show(tab.id());
        }
        let failed = self.discarded.extract_if(.., |_, world| world.attempts.failure().is_some()).next();
        let Some((_, Discarded { snapshot, closed_tab, .. })) = failed else { return };
        let id = tabs.restore(snapshot).id();
        // Its last autosave stays until a newer one has been written over it.
        self.slots.extend(
            closed_tab.map(|tab| (id, Slot { name: tab.name, attempts: Attempts::new(None), cost: Duration::ZERO })),
        );
        tabs.show_instead_of_blank(id);
    }

    fn danger_to(&self, tab: &Tab) -> Option<&AutosaveError> {
        self.slots.get(&tab.id())?.attempts.failure().filter(|_| self.is_at_risk(tab))
    }

    pub fn has_unstored_edits(&self, tabs: &Tabs) -> bool {
        tabs.all().iter().any(|tab| self.is_at_risk(tab))
            || self.discarded.values().any(|world| world.worth == Worth::HandMade)
    }

    /// Whether anything is being stored, or is due now.
    pub fn is_busy(&self, everything: Everything) -> bool {
        !self.sent.is_empty() || self.rest(everything) == Some(Duration::ZERO)
    }

    pub fn is_encoding(&self) -> bool {
        !self.encodings.is_empty()
    }

    /// How long until something needs doing.
    pub fn rest(&self, everything: Everything) -> Option<Duration> {
        let encoding = self.is_encoding().then_some(Duration::ZERO);
        let due = self.schedule(everything).into_iter().map(|(_, due)| due);
        due.chain(encoding).min().map(|due| due.saturating_sub(self.scheduler.now()))
    }

    /// Everything that is not stored is tried once more, without delay.
    pub fn hurry(&mut self) {
        for slot in self.slots.values_mut() {
            slot.attempts.hurry();
        }
        for world in self.discarded.values_mut() {
            world.attempts.hurry();
        }
        self.layout.hurry();
        self.options.hurry();
    }

    /// Sends what has been encoded, and starts what is due.
    pub fn update(&mut self, everything: Everything, outbox: &mut Outbox) {
        self.update_slots(everything.tabs);
        while let Some(place) = self.encodings.iter().position(|encoding| encoding.job.has_ended()) {
            let encoding = self.encodings.remove(place);
            self.send_encoded(encoding, outbox);
        }
        for (item, due) in self.schedule(everything) {
            if due <= self.scheduler.now() {
                self.begin(item, everything, outbox);
            }
        }
    }

    /// Takes the store's answer to the oldest save.
    pub fn take_answer(&mut self, outcome: Result<(), PlatformError>, outbox: &mut Outbox) {
        let now = self.scheduler.now();
        let outcome = outcome.map_err(AutosaveError::from);
        match self.sent.pop_front() {
            Some(Item::Tab(tab, name)) => {
                if let Some(slot) = self.slots.get_mut(&tab).filter(|slot| slot.name == name) {
                    slot.attempts.end(outcome, now);
                }
            }
            Some(Item::Discarded(number)) => self.end_discarded(number, outcome),
            Some(Item::Layout) => self.layout.end(outcome, now),
            Some(Item::Options) => {
                match &outcome {
                    Ok(()) => outbox.notices.end(&Subject::UnsavedOptions),
                    Err(_) if self.options.failure().is_some() => {}
                    Err(cause) => {
                        outbox
                            .notices
                            .warn_about(Subject::UnsavedOptions, format!("The options were not saved: {cause}."));
                    }
                }
                self.options.end(outcome, now);
            }
            None => {}
        }
    }

    fn is_at_risk(&self, tab: &Tab) -> bool {
        let is_stored = self.slots.get(&tab.id()).is_some_and(|slot| slot.has_edits_of(tab.revision()));
        !is_stored && (tab.has_attachments() || (tab.is_edited() && tab.has_unsaved_changes()))
    }

    fn add_discarded(&mut self, tab: TabId, snapshot: Snapshot, closed_tab: Option<ClosedTab>) {
        let is_hand_made = !snapshot.attachments.is_empty() || (snapshot.is_edited() && !snapshot.state.is_archived);
        let worth = if is_hand_made { Worth::HandMade } else { Worth::Replaceable };
        let world = Discarded { tab, snapshot, worth, closed_tab, attempts: Attempts::new(None), has_been_sent: false };
        self.numbers_given += 1;
        self.discarded.insert(self.numbers_given, world);
    }

    /// Only what is hand-made is tried again.
    fn end_discarded(&mut self, number: u64, outcome: Result<(), AutosaveError>) {
        match self.discarded.get_mut(&number) {
            Some(world) if outcome.is_err() && world.worth == Worth::HandMade => {
                world.attempts.end(outcome, self.scheduler.now());
            }
            _ => drop(self.discarded.remove(&number)),
        }
    }

    /// A window with only an empty tab leaves nothing behind.
    fn stored_tabs(tabs: &Tabs) -> &[OpenTab] {
        match tabs.all() {
            [only] if only.is_blank() => &[],
            all => all,
        }
    }

    fn update_slots(&mut self, tabs: &Tabs) {
        let stored = Self::stored_tabs(tabs);
        self.slots.retain(|id, _| stored.iter().any(|tab| tab.id() == *id));
        for tab in stored {
            self.slots.entry(tab.id()).or_insert_with(|| {
                self.numbers_given += 1;
                let name = names::tab(self.seed, self.numbers_given);
                Slot { name, attempts: Attempts::new(None), cost: Duration::ZERO }
            });
        }
        self.encodings.retain(|encoding| match &encoding.item {
            Item::Tab(tab, name) => self.slots.get(tab).is_some_and(|slot| slot.name == *name),
            _ => true,
        });
    }

    fn present_layout(&self, tabs: &Tabs) -> Layout {
        let name_of = |tab: &OpenTab| Some(self.slots.get(&tab.id())?.name.clone());
        let closed = self.discarded.values().filter_map(|world| Some(world.closed_tab.as_ref()?.name.clone()));
        Layout { names: tabs.all().iter().filter_map(name_of).chain(closed).collect(), shown: name_of(tabs.shown()) }
    }

    /// What is not stored as it is now, and when each is due.
    fn schedule(&self, Everything { tabs, options }: Everything) -> Vec<(Item, Duration)> {
        let mut schedule = Vec::new();
        let mut add = |item: Item, due: Option<Duration>| {
            if let Some(due) = due.filter(|_| self.encodings.iter().all(|encoding| encoding.item != item)) {
                schedule.push((item, due));
            }
        };
        for (&number, world) in &self.discarded {
            add(Item::Discarded(number), world.attempts.due(&(), Duration::ZERO));
        }
        for tab in Self::stored_tabs(tabs).iter().filter(|tab| !self.waits_for_its_drawing(tab.id())) {
            let Some(slot) = self.slots.get(&tab.id()) else { continue };
            let interval = if slot.has_edits_of(tab.revision()) {
                INTERVAL.max(slot.cost * PATIENCE)
            } else {
                slot.cost.clamp(EDIT_INTERVAL, LONGEST_EDIT_INTERVAL)
            };
            add(Item::Tab(tab.id(), slot.name.clone()), slot.attempts.due(&TabStamp::of(tab), interval));
        }
        add(Item::Layout, self.layout.due(&self.present_layout(tabs), EDIT_INTERVAL));
        add(Item::Options, self.options.due(options, INTERVAL));
        schedule
    }

    /// A tab's autosave is not overwritten before the drawing that it held has been sent on.
    fn waits_for_its_drawing(&self, tab: TabId) -> bool {
        self.discarded.values().any(|world| world.tab == tab && world.worth == Worth::HandMade && !world.has_been_sent)
    }

    fn begin(&mut self, item: Item, Everything { tabs, options }: Everything, outbox: &mut Outbox) {
        let now = self.scheduler.now();
        match &item {
            Item::Tab(id, _) => {
                let (Some(tab), Some(slot)) = (tabs.find(*id), self.slots.get_mut(id)) else { return };
                slot.attempts.begin(TabStamp::of(tab), now);
                let snapshot = tab.snapshot(MOST_UNDO_STEPS, MOST_UNDO_BYTES);
                let worth = if tab.is_edited() || tab.has_attachments() { Worth::HandMade } else { Worth::Replaceable };
                self.encode(item, snapshot, worth);
            }
            Item::Discarded(number) => {
                let Some(world) = self.discarded.get_mut(number) else { return };
                world.attempts.begin((), now);
                let snapshot = world.snapshot.clone();
                let worth = world.worth;
                self.encode(item, snapshot, worth);
            }
            Item::Layout => {
                let layout = self.present_layout(tabs);
                self.layout.begin(layout.clone(), now);
                self.send(item, Save::Layout { names: layout.names, shown: layout.shown }, outbox);
            }
            Item::Options => {
                let changes = options.changes_since(self.options.stored().unwrap_or(options));
                self.options.begin(options.clone(), now);
                self.send(item, Save::Options(changes), outbox);
            }
        }
    }

    fn encode(&mut self, item: Item, snapshot: Snapshot, worth: Worth) {
        let task = Task::new("Autosaving", async move |pace| autosave_file::encode(&snapshot, pace).await);
        let job = self.scheduler.start(Priority::Autosave, task);
        self.encodings.push(Encoding { item, worth, job });
    }

    fn send_encoded(&mut self, Encoding { item, worth, job }: Encoding, outbox: &mut Outbox) {
        match (item.clone(), job.take().unwrap_or(Err(AutosaveError::Panicked))) {
            (Item::Tab(tab, name), outcome) => {
                let Some(slot) = self.slots.get_mut(&tab) else { return };
                slot.cost = job.worked();
                match outcome {
                    Ok(Encoded { bytes, .. }) => self.send(item, Save::Tab { name, bytes, worth }, outbox),
                    Err(cause) => slot.attempts.abandon(cause, self.scheduler.now()),
                }
            }
            (Item::Discarded(number), Ok(Encoded { bytes, digest })) => {
                let Some(world) = self.discarded.get_mut(&number) else { return };
                world.has_been_sent = true;
                let closed_tab = world.closed_tab.clone();
                self.send(item, Save::Earlier { bytes, digest, worth, closed_tab }, outbox);
            }
            (Item::Discarded(number), Err(cause)) => {
                self.discarded.remove(&number);
                outbox.notices.warn_about_saving(format!("That world cannot be kept in Earlier worlds: {cause}."));
            }
            (Item::Layout | Item::Options, _) => {}
        }
    }

    fn send(&mut self, item: Item, save: Save, outbox: &mut Outbox) {
        self.sent.push_back(item);
        outbox.requests.push(Request::Storage(StorageRequest::Save(save)));
    }
}
