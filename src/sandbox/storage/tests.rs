//! The store and the autosave format, on blobs in memory.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::autosave_file::{decode, encode, preview};
use super::*;
use crate::job::at_once;
use crate::pattern::tests::picture;
use crate::pattern::{Block, Node, Place, with_blocks_replaced};
use crate::sandbox::platform::{Reply, Save, StorageReply, Worth};
use crate::sandbox::tab::tests::{drawn, step};
use crate::sandbox::tab::{Change, StepKind, Tab};

/// Clones share their contents, as two windows share a folder.
#[derive(Clone, Default)]
pub struct Disk(Rc<RefCell<Contents>>);

#[derive(Default)]
struct Contents {
    blobs: BTreeMap<String, Vec<u8>>,
    claimed: BTreeSet<String>,
    capacity: Option<usize>,
    is_broken: bool,
    time: u64,
}

impl Disk {
    pub fn window(&self) -> Window {
        Window { disk: self.clone(), claims: Vec::new(), session: None }
    }

    /// A browser's tab, whose session outlasts a reload.
    pub fn page(&self, session: &Session) -> Window {
        Window { disk: self.clone(), claims: Vec::new(), session: Some(session.clone()) }
    }

    pub fn put(&self, name: &str, bytes: &[u8]) {
        self.0.borrow_mut().blobs.insert(name.into(), bytes.into());
    }

    pub fn get(&self, name: &str) -> Option<Vec<u8>> {
        self.0.borrow().blobs.get(name).cloned()
    }

    pub fn names(&self) -> Vec<String> {
        self.0.borrow().blobs.keys().cloned().collect()
    }

    pub fn used(&self) -> usize {
        self.0.borrow().blobs.values().map(Vec::len).sum()
    }

    /// How many bytes it holds in all.
    pub fn set_room(&self, capacity: usize) {
        self.0.borrow_mut().capacity = Some(capacity);
    }

    /// Every change then fails, and not for lack of room.
    pub fn break_down(&self) {
        self.0.borrow_mut().is_broken = true;
    }

    pub fn mend(&self) {
        let mut contents = self.0.borrow_mut();
        contents.capacity = None;
        contents.is_broken = false;
    }

    fn check(&self) -> Result<(), PlatformError> {
        if self.0.borrow().is_broken { Err(PlatformError::Other("input/output error".into())) } else { Ok(()) }
    }
}

pub type Session = Rc<RefCell<Option<Vec<String>>>>;

/// One window's way to the disk. Its claims end with it.
pub struct Window {
    disk: Disk,
    claims: Vec<String>,
    session: Option<Session>,
}

impl Drop for Window {
    fn drop(&mut self) {
        self.disk.0.borrow_mut().claimed.retain(|name| !self.claims.contains(name));
    }
}

impl Blobs for Window {
    async fn names(&self) -> Result<Vec<String>, PlatformError> {
        Ok(self.disk.names())
    }

    async fn read(&self, name: &str, enough: usize) -> Result<Vec<u8>, PlatformError> {
        let mut bytes = self.disk.get(name).ok_or(PlatformError::Missing)?;
        bytes.truncate(enough);
        Ok(bytes)
    }

    async fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), PlatformError> {
        self.disk.check()?;
        if self.disk.0.borrow().capacity.is_some_and(|capacity| self.disk.used() + bytes.len() > capacity) {
            return Err(PlatformError::Full);
        }
        self.disk.put(name, bytes);
        self.disk.0.borrow_mut().time += 1;
        Ok(())
    }

    async fn rename(&mut self, name: &str, new_name: &str) -> Result<(), PlatformError> {
        self.disk.check()?;
        self.disk.put(new_name, &self.read(name, usize::MAX).await?);
        self.remove(name).await
    }

    async fn remove(&mut self, name: &str) -> Result<(), PlatformError> {
        self.disk.check()?;
        self.disk.0.borrow_mut().blobs.remove(name);
        Ok(())
    }

    async fn claim(&mut self, name: &str) -> bool {
        let is_free = self.disk.0.borrow_mut().claimed.insert(name.into());
        if is_free {
            self.claims.push(name.into());
        }
        is_free
    }

    fn release(&mut self, name: &str) {
        self.claims.retain(|own| own != name);
        self.disk.0.borrow_mut().claimed.remove(name);
    }

    fn names_before_reload(&self) -> Option<Vec<String>> {
        self.session.as_ref()?.borrow().clone()
    }

    fn remember_for_reload(&mut self, names: &[String]) {
        if let Some(session) = &self.session {
            session.replace(Some(names.into()));
        }
    }

    fn time(&self) -> u64 {
        self.disk.0.borrow().time
    }
}

fn save(store: &mut Store<Window>, save: Save) -> Result<(), PlatformError> {
    match at_once(async |_| store.handle(StorageRequest::Save(save)).await).pop() {
        Some(Reply::Storage(StorageReply::Saved(outcome))) => outcome,
        other => panic!("{other:?}"),
    }
}

fn earlier(digest: u64, worth: Worth) -> Save {
    Save::Earlier { bytes: vec![0; 100], digest, worth, closed_tab: None }
}

fn tab_of(size: usize) -> Save {
    Save::Tab { name: names::tab(0, 1), bytes: vec![0; size], worth: Worth::HandMade }
}

fn count(disk: &Disk, prefix: &str) -> usize {
    disk.names().iter().filter(|name| name.starts_with(prefix)).count()
}

/// Ten drawings and two opened worlds of 100 bytes each, and no room for more.
fn full_store() -> (Disk, Store<Window>) {
    let disk = Disk::default();
    let mut store = Store::new(disk.window());
    for digest in 0..12 {
        save(&mut store, earlier(digest, if digest < 10 { Worth::HandMade } else { Worth::Replaceable })).unwrap();
    }
    disk.set_room(1200);
    (disk, store)
}

#[test]
fn opened_worlds_never_push_out_drawings_and_a_world_is_kept_once() {
    let disk = Disk::default();
    let mut store = Store::new(disk.window());
    for digest in 0..100 {
        save(&mut store, earlier(digest % 3, Worth::HandMade)).unwrap();
        save(&mut store, earlier(digest + 3, Worth::Replaceable)).unwrap();
    }
    assert_eq!((count(&disk, "drawn-"), count(&disk, "left-")), (3, 10));
}

#[test]
fn room_is_made_from_opened_worlds_and_never_from_drawings() {
    for (size, outcome, opened) in [(100, Ok(()), 1), (200, Ok(()), 0), (300, Err(PlatformError::Full), 0)] {
        let (disk, mut store) = full_store();
        assert_eq!(save(&mut store, tab_of(size)), outcome);
        assert_eq!((count(&disk, "drawn-"), count(&disk, "left-")), (10, opened), "for {size} bytes");
    }
}

#[test]
fn any_number_of_drawings_is_kept() {
    let disk = Disk::default();
    let mut store = Store::new(disk.window());
    for digest in 0..200 {
        save(&mut store, earlier(digest, Worth::HandMade)).unwrap();
    }
    assert_eq!(count(&disk, "drawn-"), 200);
}

fn bytes_of(tab: &Tab) -> Vec<u8> {
    let autosave = tab.snapshot(100, usize::MAX);
    at_once(async |pace| encode(&autosave, pace).await).unwrap().bytes
}

#[test]
fn an_autosave_that_is_cut_off_or_changed_is_refused_and_never_misread() {
    let mut tab = drawn("OOOO");
    step(&mut tab);
    let bytes = bytes_of(&tab);
    let body = bytes.split_inclusive(|&byte| byte == b'\n').take(2).map(<[u8]>::len).sum();
    let opens = |bytes: &[u8]| at_once(async |pace| decode(bytes, pace).await).ok().map(|it| it.state.world);
    assert_eq!(opens(&bytes).as_ref(), Some(tab.world()));
    for at in body..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 0x10;
        assert!(opens(&bytes[..at]).is_none(), "cut at {at}");
        assert!(opens(&changed).is_none_or(|world| world == *tab.world()), "changed at {at}");
    }
}

#[test]
fn the_start_of_an_autosave_has_its_summary_and_a_picture_of_what_was_drawn() {
    let mut tab = drawn("O.O . O");
    step(&mut tab);
    step(&mut tab);
    let mut bytes = bytes_of(&tab);
    bytes.truncate(autosave_file::PREVIEW_BYTES);
    let shown = at_once(async |pace| preview(&bytes, pace).await);
    assert_eq!(shown.summary, "Untitled: population 0, generation 2");
    assert_eq!(shown.picture.at_origin(), picture("O.O . O"));
}

#[test]
fn a_world_too_large_for_macrocell_is_stored_whole() {
    let block = |index: i64| Block {
        place: Place { column: index % 250, row: index / 250 },
        leaf: Node::leaf(&[0xaaaa_aaaa_aaaa_0000 | index as u64; 64]),
    };
    let nothing = Pattern::default();
    let blocks = (0..250 * 250).map(block).collect();
    let cells = at_once(async |pace| with_blocks_replaced(&nothing, &nothing, blocks, pace).await);
    assert_eq!(crate::format::Format::suiting(&cells), crate::format::Format::Viv);
    let mut tab = drawn("O");
    tab.apply(Change::Cells(StepKind::Drawing, cells));
    let bytes = bytes_of(&tab);
    let stored = at_once(async |pace| decode(&bytes, pace).await).unwrap();
    assert!(stored.state.world == *tab.world());
}
