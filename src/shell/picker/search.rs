//! The picker's search. It looks through the library, and then through what the features offer and the catalogue.

use crate::builtin::{Query, catalogue};
use crate::format::Document;
use crate::sandbox::{Action, Library};
use crate::shell::feature::{SHAPE, first_line};
use crate::shell::{Findable, Intent};

/// Words to look for in one revision of the library.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Search {
    pub revision: u64,
    query: Query,
    /// The page gets the catalogue late.
    objects: usize,
}

/// Where a match is listed.
#[derive(Clone, Copy)]
pub enum Listing {
    Library(usize),
    Elsewhere(Findable),
}

/// What a search finds, the best first.
pub struct Found {
    pub search: Search,
    pub places: Vec<Listing>,
}

impl Search {
    pub fn new(library: &Library, words: &str) -> Self {
        Self { revision: library.revision(), query: Query::new(words), objects: catalogue::entries().len() }
    }
}

impl Found {
    pub fn new(search: Search, library: &Library, elsewhere: Vec<Findable>) -> Self {
        let own = library.shapes().iter().enumerate().map(|(index, shape)| (Listing::Library(index), &shape.about));
        let elsewhere = elsewhere.into_iter().map(|each| (Listing::Elsewhere(each), each.about));
        let all: Vec<_> = own.chain(elsewhere.filter(|_| !search.query.is_empty())).collect();
        let mut listed = rustc_hash::FxHashSet::default();
        let mut found = search.query.find(all.iter().map(|(_, about)| *about));
        // The library may have the catalogue's objects too.
        found.retain(|&index| match all[index] {
            (Listing::Elsewhere(findable), about) => findable.kind != SHAPE || listed.insert(about.name.to_lowercase()),
            (Listing::Library(_), about) => {
                listed.insert(about.name.to_lowercase());
                true
            }
        });
        Self { places: found.into_iter().map(|index| all[index].0).collect(), search }
    }
}

impl Listing {
    pub fn document(self, library: &Library) -> Option<&Document> {
        match self {
            Self::Library(index) => library.shapes().get(index),
            Self::Elsewhere(findable) => Some(findable.preview?.0),
        }
    }

    pub fn detail(self, document: &Document) -> &str {
        match self {
            Self::Elsewhere(Findable { preview: Some((_, detail)), .. }) => detail,
            _ => first_line(&document.about),
        }
    }

    pub fn is_picked(self, library: &Library) -> bool {
        match self {
            Self::Library(index) => library.picked() == Some(index),
            _ => self.document(library).is_some_and(|document| library.story() == Some(&document.about)),
        }
    }

    pub fn intent(self) -> Intent {
        match self {
            Self::Library(index) => Action::PickShape(index).into(),
            Self::Elsewhere(findable) => findable.into(),
        }
    }
}
