//! Two-state rule strings without their world suffix: every spelling in, one spelling out.

use std::collections::BTreeSet;
use std::fmt::Write;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::isotropic;
use super::table::{ALL_ALIVE, Arrangement, CENTRE, Neighbourhood, Table};

const MAP_BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// Why a rule string cannot be run. The messages are worded to follow the rule's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    #[error("write births and survivals like B3/S23")]
    NoHalves,
    #[error("\"{0}\" stands where a neighbour count should")]
    NotACount(char),
    #[error("a cell has only {most} neighbours, not {count}")]
    TooManyNeighbours { count: u32, most: u32 },
    #[error("letters after a count work only with six or eight neighbours; write it as a MAP rule")]
    LettersAmongFour,
    #[error("programs read {first}-{last} in two ways; write {first}{last} for just those counts, or {} for all between", digits(*first, *last))]
    Dash { first: u32, last: u32 },
    #[error("\"{letter}\" is not an arrangement of {count} neighbours")]
    UnknownLetter { letter: char, count: u32 },
    #[error("the count {0} is given twice, with different letters")]
    RepeatedCount(u32),
    #[error("MAP takes 86, 22 or 6 base64 characters")]
    BadMap,
}

/// The two parts of a rule string, without their `b` and `s`.
struct Halves<'a> {
    birth: &'a str,
    survival: &'a str,
}

/// A neighbour count and its letters, such as `2-a`.
#[derive(PartialEq)]
struct Term<'a> {
    count: u32,
    letters: &'a str,
    /// Whether it means all arrangements but those of its letters. A bare count does, with no letters.
    excludes: bool,
}

impl Term<'_> {
    fn covers(&self, arrangement: Arrangement, neighbourhood: Neighbourhood) -> bool {
        self.count == neighbourhood.count(arrangement)
            && letter(arrangement, neighbourhood).is_some_and(|letter| self.letters.contains(letter)) != self.excludes
    }

    /// Programs disagree on what `2-a2-c` or `22a` means.
    fn conflicts_with(&self, other: &Self) -> bool {
        self.count == other.count && (self.excludes || other.excludes) && self != other
    }
}

fn digits(first: u32, last: u32) -> String {
    (first..=last).map(|count| count.to_string()).collect()
}

/// What tells the arrangement from others with as many neighbours, if there are any.
fn letter(arrangement: Arrangement, neighbourhood: Neighbourhood) -> Option<char> {
    match neighbourhood {
        Neighbourhood::Moore => Some(isotropic::letter(arrangement)).filter(char::is_ascii_alphabetic),
        Neighbourhood::Hexagonal => super::hexagonal_letter(arrangement),
        Neighbourhood::VonNeumann => None,
    }
}

/// The arrangements of this many neighbours around a dead cell.
fn arrangements(count: u32, neighbourhood: Neighbourhood) -> impl Iterator<Item = Arrangement> {
    (0..=ALL_ALIVE).filter(move |each| each & !neighbourhood.mask() == 0 && each.count_ones() == count)
}

/// In lower case, and without spaces and quotation marks. Word processors turn a minus into a dash, which is undone.
pub fn squeezed(text: &str) -> String {
    text.to_ascii_lowercase().replace([' ', '\t', '\'', '"'], "").replace('–', "-")
}

/// What follows `MAP`, if the text begins so.
pub fn map_digits(text: &str) -> Option<&str> {
    let (prefix, digits) = text.split_at_checked(3)?;
    prefix.eq_ignore_ascii_case("map").then_some(digits)
}

/// Reads a rule string in any spelling.
pub fn parse(text: &str) -> Result<(Table, Neighbourhood), NotationError> {
    if let Some(digits) = map_digits(text) {
        return parse_map(digits);
    }
    let text = squeezed(text);
    if text.is_empty() || text == "life" {
        return parse("B3/S23");
    }
    let neighbourhood = match text.chars().last() {
        Some('h') => Neighbourhood::Hexagonal,
        Some('v') => Neighbourhood::VonNeumann,
        _ => Neighbourhood::Moore,
    };
    let halves = halves(&text[..text.len() - neighbourhood.suffix().len()])?;
    let birth = parse_half(&without_punctuation(halves.birth, neighbourhood)?, neighbourhood)?;
    let survival = parse_half(&without_punctuation(halves.survival, neighbourhood)?, neighbourhood)?;
    let lives = |arrangement| {
        let half = if arrangement & CENTRE == 0 { &birth } else { &survival };
        half.lives(arrangement)
    };
    Ok((Table::from_fn(lives), neighbourhood))
}

/// The birth half and the survival half. Without letters to tell them apart, survival comes first.
fn halves(text: &str) -> Result<Halves<'_>, NotationError> {
    let second_letter = text.char_indices().skip(1).find(|(_, letter)| "bs".contains(*letter));
    let (first, second) = match (text.split_once(['/', '_']), second_letter) {
        (Some(halves), _) => halves,
        (None, Some((index, _))) => text.split_at(index),
        (None, None) if text.starts_with(['b', 's']) => (text, ""),
        (None, None) => return Err(NotationError::NoHalves),
    };
    let is_birth_first = first.starts_with('b') || second.starts_with('s');
    let birth = if is_birth_first { first } else { second };
    let survival = if is_birth_first { second } else { first };
    Ok(Halves {
        birth: birth.strip_prefix('b').unwrap_or(birth),
        survival: survival.strip_prefix('s').unwrap_or(survival),
    })
}

/// A half such as `2,3` or `1..5`, with its counts side by side.
fn without_punctuation(half: &str, neighbourhood: Neighbourhood) -> Result<String, NotationError> {
    let mut text = String::new();
    for item in half.split(',') {
        match (item.split_once("..").map(|(first, last)| (first.parse(), last.parse())), item.parse()) {
            (Some((Ok(first), Ok(last @ ..=9))), _) if first <= last => text += &digits(first, last),
            // Between commas, 12 is one count.
            (_, Ok(count @ 10..)) if half.trim_end_matches(',').contains(',') => {
                return Err(NotationError::TooManyNeighbours { count, most: neighbourhood.size() });
            }
            _ => text += item,
        }
    }
    Ok(text)
}

/// The arrangements that one half names, whatever their centre.
fn parse_half(mut text: &str, neighbourhood: Neighbourhood) -> Result<Table, NotationError> {
    let mut terms: Vec<Term> = Vec::new();
    while let Some(first) = text.chars().next() {
        let count = first.to_digit(10).ok_or(NotationError::NotACount(first))?;
        if count > neighbourhood.size() {
            return Err(NotationError::TooManyNeighbours { count, most: neighbourhood.size() });
        }
        let end = text[1..].find(|next: char| next.is_ascii_digit()).map_or(text.len(), |index| index + 1);
        let letters = &text[1..end];
        let next_count = text[end..].chars().next().and_then(|next| next.to_digit(10));
        if let Some(last) = next_count.filter(|&last| letters == "-" && last > count + 1) {
            return Err(NotationError::Dash { first: count, last });
        }
        if !matches!(letters, "" | "-") && neighbourhood == Neighbourhood::VonNeumann {
            return Err(NotationError::LettersAmongFour);
        }
        let term = match letters.strip_prefix('-') {
            Some(letters) => Term { count, letters, excludes: true },
            None => Term { count, letters, excludes: letters.is_empty() },
        };
        let is_known =
            |wanted| arrangements(count, neighbourhood).any(|each| letter(each, neighbourhood) == Some(wanted));
        if let Some(letter) = term.letters.chars().find(|&letter| !is_known(letter)) {
            return Err(NotationError::UnknownLetter { letter, count });
        }
        if terms.iter().any(|other| other.conflicts_with(&term)) {
            return Err(NotationError::RepeatedCount(count));
        }
        terms.push(term);
        text = &text[end..];
    }
    Ok(Table::from_fn(|arrangement| terms.iter().any(|term| term.covers(arrangement, neighbourhood))))
}

/// The arrangements that a MAP string lists, in its order.
fn map_order(neighbourhood: Neighbourhood) -> impl Iterator<Item = Arrangement> {
    (0..=ALL_ALIVE).filter(move |arrangement| arrangement & !(neighbourhood.mask() | CENTRE) == 0)
}

/// Reads what follows `MAP`. Its length tells the neighbourhood.
fn parse_map(digits: &str) -> Result<(Table, Neighbourhood), NotationError> {
    let bytes = MAP_BASE64.decode(digits).map_err(|_| NotationError::BadMap)?;
    let fits = |neighbourhood: &Neighbourhood| 2 << neighbourhood.size() == 8 * bytes.len();
    let neighbourhood = Neighbourhood::ALL.into_iter().find(fits).ok_or(NotationError::BadMap)?;
    let mut lives = [false; 512];
    for (index, arrangement) in map_order(neighbourhood).enumerate() {
        lives[usize::from(arrangement)] = bytes[index / 8] << (index % 8) & 0x80 != 0;
    }
    Ok((Table::from_fn(|each| lives[usize::from(each & (neighbourhood.mask() | CENTRE))]), neighbourhood))
}

/// The canonical string: with `B` and `S` if that can say it all, or else as a `MAP`.
pub fn spell(table: &Table, neighbourhood: Neighbourhood) -> String {
    let lettered = spell_with_letters(table, neighbourhood);
    let is_read_by_golly = neighbourhood == Neighbourhood::Moore || table.counts(neighbourhood).is_some();
    if is_read_by_golly && parse(&lettered) == Ok((*table, neighbourhood)) {
        return lettered;
    }
    let lives: Vec<bool> = map_order(neighbourhood).map(|arrangement| table.lives(arrangement)).collect();
    let bytes: Vec<u8> =
        lives.chunks(8).map(|bits| bits.iter().fold(0, |all, &bit| all << 1 | u8::from(bit))).collect();
    format!("MAP{}", MAP_BASE64.encode(bytes))
}

/// With `B` and `S`, which says it all only if the rule is isotropic.
pub fn spell_with_letters(table: &Table, neighbourhood: Neighbourhood) -> String {
    let [birth, survival] = [0, CENTRE].map(|centre| spell_half(table, centre, neighbourhood));
    format!("B{birth}/S{survival}{}", neighbourhood.suffix())
}

/// The counts and letters with which a cell whose state is `centre` lives.
fn spell_half(table: &Table, centre: Arrangement, neighbourhood: Neighbourhood) -> String {
    let mut text = String::new();
    for count in 0..=neighbourhood.size() {
        let [with, without] = [true, false].map(|lives| {
            let those = arrangements(count, neighbourhood).filter(|each| table.lives(each | centre) == lives);
            let letters: BTreeSet<char> = those.map(|each| letter(each, neighbourhood).unwrap_or(' ')).collect();
            String::from_iter(letters)
        });
        // Writing to a string cannot fail.
        let _ = match (with.len(), without.len()) {
            (0, _) => Ok(()),
            (_, 0) => write!(text, "{count}"),
            (named, left_out) if named <= left_out + 1 => write!(text, "{count}{with}"),
            _ => write!(text, "{count}-{without}"),
        };
    }
    text
}
