//! Golly's layers, which are tabs in the window.

use std::path::PathBuf;

use crate::api::{Area, Universe};
use crate::format::{Document, printable};
use crate::picture::View;

/// It stays with a layer, however the layers are moved.
pub type LayerId = usize;

/// What a layer shares with its clones.
#[derive(Clone)]
pub struct Content {
    pub universe: Universe,
    /// What `reset` goes back to, once the universe has been run.
    pub start: Option<Document>,
    pub name: String,
    pub path: Option<PathBuf>,
    pub selection: Option<Area>,
    /// How often `new` or `open` has put another pattern here.
    pub replacements: u64,
    pub(super) base: Option<u32>,
    pub(super) exponent: i32,
    pub(super) algorithm: Option<String>,
    pub colours: Vec<[u8; 3]>,
}

#[derive(Clone)]
pub struct Layer {
    pub id: LayerId,
    pub view: View,
    /// A clone can have a name of its own.
    pub name: Option<String>,
    /// How often the script has moved the view, and how many of those the last update had.
    pub moves: u64,
    pub(super) shown_moves: u64,
    /// Its number among the contents.
    content: usize,
}

/// Once a layer has been added, there is always a current one.
#[derive(Clone, Default)]
pub struct Layers {
    pub all: Vec<Layer>,
    pub current: usize,
    pub drawing_state: u8,
    contents: Vec<Option<Content>>,
    next_id: LayerId,
}

impl Content {
    pub fn new(document: Document, name: String) -> Self {
        Self {
            universe: Universe::of(document),
            start: None,
            name,
            path: None,
            selection: None,
            replacements: 0,
            base: None,
            exponent: 0,
            algorithm: None,
            colours: Vec::new(),
        }
    }

    pub(super) fn rename(&mut self, name: String) {
        if !name.is_empty() {
            self.universe.document.about.name = printable(&name);
            self.name = name;
        }
    }

    /// Another pattern takes this one's place. The engine stays warm.
    pub(super) fn replace(&mut self, document: Document) {
        self.universe.document = document;
        self.replacements += 1;
        (self.start, self.path, self.selection, self.base, self.exponent) = (None, None, None, None, 0);
        self.colours.clear();
    }
}

impl Layers {
    /// After the current one, whose place it takes. Without content of its own it is that one's clone.
    pub fn add(&mut self, content: Option<Content>, view: View) -> LayerId {
        let number = if content.is_some() { self.contents.len() } else { self.layer().content };
        self.contents.extend(content.map(Some));
        self.current = (self.current + 1).min(self.all.len());
        self.all.insert(
            self.current,
            Layer { id: self.next_id, view, name: None, moves: 0, shown_moves: 0, content: number },
        );
        self.next_id += 1;
        self.next_id - 1
    }

    /// There must be another.
    pub(super) fn remove(&mut self) {
        let number = self.all.remove(self.current).content;
        self.current = self.current.saturating_sub(1);
        if self.all.iter().all(|layer| layer.content != number) {
            self.contents[number] = None;
        }
    }

    pub(super) fn rename(&mut self, index: usize, name: String) {
        let is_clone = self.all.iter().filter(|layer| layer.content == self.all[index].content).count() > 1;
        self.all[index].name = Some(printable(&name)).filter(|name| is_clone && !name.is_empty());
        if !is_clone {
            self.content_at(index).rename(name);
        }
    }

    pub(super) fn name_of(&self, index: usize) -> &str {
        self.all[index].name.as_ref().unwrap_or(&self.content_of(&self.all[index]).name)
    }

    pub fn layer(&self) -> &Layer {
        &self.all[self.current]
    }

    pub fn content_of(&self, layer: &Layer) -> &Content {
        self.contents[layer.content].as_ref().expect("content stays while a layer has it")
    }

    pub(super) fn content_at(&mut self, index: usize) -> &mut Content {
        self.contents[self.all[index].content].as_mut().expect("content stays while a layer has it")
    }
}
