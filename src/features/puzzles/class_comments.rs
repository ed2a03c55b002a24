//! The comments of a set and of an answer. docs/puzzles.md describes them, and they are a stored format.

use crate::format::{About, printable};

const PLACE: &str = "Vivarium set 1: puzzle ";
const LINKS: &str = "Vivarium set 1: links ";
const PUPIL: &str = "Vivarium answer 1: by ";
/// Files would split a much longer line.
const LINE_CHARS: usize = 900;
pub const MAX_PUZZLES: usize = 20;
pub const MAX_NAME_CHARS: usize = 60;

fn values<'a>(about: &'a About, label: &'a str) -> impl Iterator<Item = &'a str> {
    about.comments.iter().filter_map(move |line| line.strip_prefix(label))
}

pub fn is_for_class(about: &About) -> bool {
    place_in_set(about).is_some() || pupil_of(about).is_some()
}

/// Its place from 0, and how many puzzles the set has.
pub fn place_in_set(about: &About) -> Option<(usize, usize)> {
    let (number, count) = values(about, PLACE).next()?.split_once(" of ")?;
    let [number, count] = [number, count].map(|digits| digits.parse::<usize>().ok());
    Some((number?.checked_sub(1)?, count?)).filter(|&(place, count)| place < count && count <= MAX_PUZZLES)
}

/// The fragments of the links to all the set's puzzles, run together.
pub fn links_of_set(about: &About) -> String {
    values(about, LINKS).collect()
}

pub fn pupil_of(about: &About) -> Option<&str> {
    values(about, PUPIL).next()
}

pub fn strip(about: &mut About) {
    about.comments.retain(|line| ![PLACE, LINKS, PUPIL].iter().any(|label| line.starts_with(label)));
}

pub fn put_in_set(about: &mut About, place: usize, links: &str) {
    strip(about);
    let chunks = links.as_bytes().chunks(LINE_CHARS).map(|chunk| format!("{LINKS}{}", String::from_utf8_lossy(chunk)));
    let heading = format!("{PLACE}{} of {}", place + 1, links.matches('#').count());
    about.comments.splice(0..0, [heading].into_iter().chain(chunks));
}

pub fn sign(about: &mut About, pupil: &str) {
    strip(about);
    // It must not pass for LifeViewer's commands.
    about.comments.insert(0, format!("{PUPIL}{}", printable(&pupil.trim().replace("[[", "[ ["))));
}
