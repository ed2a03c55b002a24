//! The picker's search. It looks through the library, and then through what the features offer and the catalogue.

use crate::builtin::{Query, catalogue};
use crate::format::Document;
use crate::sandbox::{Action, Library};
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
    Feature(Findable),
    Catalogue(usize),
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
    pub fn new(search: Search, library: &Library, findables: Vec<Findable>) -> Self {
        let mut all: Vec<_> =
            library.shapes().iter().enumerate().map(|(index, shape)| (Listing::Library(index), &shape.about)).collect();
        if !search.query.is_empty() {
            all.extend(
                findables
                    .into_iter()
                    .filter(|each| each.preview.is_some())
                    .map(|each| (Listing::Feature(each), each.about)),
            );
            all.extend(
                catalogue::documents()
                    .iter()
                    .enumerate()
                    .map(|(index, object)| (Listing::Catalogue(index), &object.about)),
            );
        }
        let mut listed = rustc_hash::FxHashSet::default();
        let found = search.query.find(all.iter().map(|(_, about)| *about)).into_iter().map(|index| all[index]);
        // The library may have the catalogue's objects too.
        let places = found.filter_map(|(place, about)| match place {
            Listing::Feature(_) => Some(place),
            Listing::Library(_) => {
                listed.insert(about.name.to_lowercase());
                Some(place)
            }
            Listing::Catalogue(_) => listed.insert(about.name.to_lowercase()).then_some(place),
        });
        Self { places: places.collect(), search }
    }
}

impl Listing {
    pub fn document(self, library: &Library) -> Option<&Document> {
        match self {
            Self::Library(index) => library.shapes().get(index),
            Self::Feature(findable) => Some(findable.preview?.0),
            Self::Catalogue(index) => catalogue::documents().get(index),
        }
    }

    pub fn detail(self, document: &Document) -> &str {
        match self {
            Self::Feature(Findable { preview: Some((_, detail)), .. }) => detail,
            _ => document.about.prose().next().map_or("", String::as_str),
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
            Self::Feature(findable) => findable.into(),
            Self::Catalogue(index) => Action::PickObject(index).into(),
        }
    }
}
