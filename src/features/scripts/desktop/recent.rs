//! Choosing a script, and the ones that were run lately.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

use serde::{Deserialize, Serialize};

use super::{name_of, run};
use crate::format::About;
use crate::sandbox::{Options, PathKind, PathQuestion, Request};
use crate::shell::{Findable, Shell};

const OPTIONS_KEY: &str = "scripts";
/// Those that have a key stay in any case.
const MAX_RECENT: usize = 12;

/// It is stored in the options.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scripts {
    /// The latest first.
    pub recent: Vec<Recent>,
    /// Empty for the one on the path.
    pub python: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Recent {
    pub path: PathBuf,
    /// Which of the keyed commands runs it.
    pub slot: Option<usize>,
}

impl Scripts {
    pub fn of(options: &Options) -> Self {
        options.others.get(OPTIONS_KEY).and_then(|value| Self::deserialize(value).ok()).unwrap_or_default()
    }

    pub fn store(&self, options: &mut Options) {
        // Only a path that is not Unicode fails.
        if let Ok(value) = serde_json::to_value(self) {
            options.others.insert(OPTIONS_KEY.into(), value);
        }
    }

    pub fn keyed(&self, slot: usize) -> Option<&Path> {
        self.recent.iter().find(|each| each.slot == Some(slot)).map(|each| each.path.as_path())
    }

    fn note(&mut self, path: &Path) {
        let place = self.recent.iter().position(|each| each.path == path);
        let script = place.map_or_else(|| Recent { path: path.into(), slot: None }, |place| self.recent.remove(place));
        self.recent.insert(0, script);
        let mut places = 0..;
        self.recent.retain(|each| places.next() < Some(MAX_RECENT) || each.slot.is_some());
    }
}

/// The file dialog's answer, while that is open.
struct Choosing(Receiver<String>);

pub fn choose(shell: &mut Shell) {
    let (reply, answer) = mpsc::channel();
    let latest = Scripts::of(&shell.options).recent.into_iter().next();
    let folder = latest.and_then(|script| script.path.parent().map(PathBuf::from)).unwrap_or_default();
    let question =
        PathQuestion { title: "Run a Python script".into(), kind: PathKind::File, folder, name: String::new() };
    shell.outbox.requests.push(Request::ChoosePath(question, reply.into()));
    shell.state.insert(Choosing(answer));
}

pub fn run(shell: &mut Shell, path: &Path) {
    if super::may_start(shell) {
        let mut scripts = Scripts::of(&shell.options);
        scripts.note(path);
        scripts.store(&mut shell.options);
        run::start(shell, path, Some(scripts.python.trim().into()).filter(|python: &PathBuf| python != ""));
    }
}

pub fn run_keyed(shell: &mut Shell, slot: usize) {
    if let Some(path) = Scripts::of(&shell.options).keyed(slot) {
        run(shell, path);
    }
}

thread_local! {
    /// Every script that the command search has listed, and whether it still does. What a search finds must live for
    /// ever, so each is made once.
    static LISTED: RefCell<Vec<(PathBuf, &'static About, bool)>> = RefCell::default();
}

/// The stored value that the list was made from.
struct Seen(Option<serde_json::Value>);

pub fn update(shell: &mut Shell) {
    if let Some(path) = shell.state.get().and_then(|Choosing(answer)| answer.try_recv().ok()) {
        run(shell, path.as_ref());
    }
    let stored = shell.options.others.get(OPTIONS_KEY);
    if shell.state.get().is_some_and(|Seen(seen)| seen.as_ref() == stored) {
        return;
    }
    let seen = Seen(stored.cloned());
    shell.state.insert(seen);
    LISTED.with_borrow_mut(|listed| {
        listed.iter_mut().for_each(|(.., is_listed)| *is_listed = false);
        for Recent { path, .. } in Scripts::of(&shell.options).recent {
            match listed.iter_mut().find(|(each, ..)| *each == path) {
                Some((.., is_listed)) => *is_listed = true,
                None => listed.push((path.clone(), Box::leak(About::named(&name_of(&path)).into()), true)),
            }
        }
    });
}

pub fn findables() -> Vec<Findable> {
    let open = |shell: &mut Shell, index: usize| run(shell, &LISTED.with_borrow(|listed| listed[index].0.clone()));
    LISTED.with_borrow(|listed| {
        let recent = listed.iter().enumerate().filter(|(_, (.., is_listed))| *is_listed);
        recent.map(|(index, &(_, about, _))| Findable { about, kind: "script", preview: None, open, index }).collect()
    })
}
