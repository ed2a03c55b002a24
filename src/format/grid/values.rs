//! Decides which of a table's two values is alive: by convention, or else the rarer.

use super::error::GridError;
use super::table::{EmptyLines, Table, Value};
use crate::format::error::{Excerpt, ReadError};

/// Spreadsheets write TRUE and FALSE in their own language.
const DEAD: &[&str] = &[
    ".", "-", "_", "·", "∙", "□", "░", "○", "◯", "b", "d", "f", "n", "dead", "no", "off", "none", "null", "false",
    "falsch", "faux", "falso", "onwaar",
];
/// Dead beside most things, but not beside a dot.
const FAINT: &[&str] = &["0", "⬜", "⬛", "⚪", "⚫", "◻", "◼"];
const ALIVE: &[&str] = &[
    "1",
    "#",
    "x",
    "*",
    "@",
    "o",
    "+",
    "█",
    "▓",
    "■",
    "●",
    "•",
    "t",
    "y",
    "alive",
    "live",
    "yes",
    "on",
    "true",
    "wahr",
    "vrai",
    "verdadero",
    "verdadeiro",
    "vero",
    "waar",
];

/// How alive a word looks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Liveness {
    Dead,
    Faint,
    Unknown,
    Alive,
}

impl Liveness {
    fn of(word: &str) -> Self {
        let lists = [(DEAD, Self::Dead), (FAINT, Self::Faint), (ALIVE, Self::Alive)];
        let found = lists.into_iter().find(|(words, _)| words.iter().any(|each| each.eq_ignore_ascii_case(word)));
        found.map_or(Self::Unknown, |(_, liveness)| liveness)
    }
}

/// Whether it is a word such as `TRUE` or `dead`.
pub fn is_known_word(word: &str) -> bool {
    word.len() > 1 && word.is_ascii() && Liveness::of(word) != Liveness::Unknown
}

/// What the values of a table mean. A blank is always dead.
#[derive(Default)]
pub struct Values {
    pub alive: Option<Value>,
    pub dead: Option<Value>,
    /// Says which is alive, if that is a guess.
    pub note: Option<String>,
}

impl Values {
    /// `None` if the table is not made of cells.
    pub fn of(table: &Table) -> Result<Option<Self>, ReadError> {
        let tally = table.tally();
        let liveness = |value| Liveness::of(table.word(value));
        let excerpt = |value| Excerpt::of(table.word(value));
        // One line of odd symbols is more likely a word.
        let may_guess = table.rows.iter().filter(|row| row.len() > 0).count() > 1;
        match tally[..] {
            [] => Ok(table.is_delimited.then(Self::default)),
            [(only, _)] if liveness(only) == Liveness::Dead || table.word(only) == "0" => {
                let note = (liveness(only) == Liveness::Dead)
                    .then(|| format!("{} is a dead cell, so it has no live ones", excerpt(only)));
                Ok(Some(Self { alive: None, dead: Some(only), note }))
            }
            [(only, _)] => {
                let is_cell = liveness(only) == Liveness::Alive || (may_guess && table.has_blanks());
                Ok(is_cell.then(|| Self { alive: Some(only), ..Self::default() }))
            }
            [(common, common_count), (rare, rare_count)] => {
                let [dead, alive] = if liveness(common) > liveness(rare) { [rare, common] } else { [common, rare] };
                let is_by_convention = liveness(dead) <= Liveness::Faint && liveness(alive) >= Liveness::Unknown;
                if !may_guess && (liveness(dead) > Liveness::Faint || liveness(alive) < Liveness::Alive) {
                    Ok(None)
                } else if liveness(dead) > Liveness::Faint && table.has_inner_blanks() {
                    Err(ReadError::new(GridError::BlanksAndTwoValues([common, rare].map(excerpt))))
                } else if liveness(dead) == liveness(alive) && common_count == rare_count {
                    Err(ReadError::new(GridError::EvenlyMatched([common, rare].map(excerpt))))
                } else {
                    let guess = || format!("{} is taken to be alive, and {} dead", excerpt(alive), excerpt(dead));
                    Ok(Some(Self { alive: Some(alive), dead: Some(dead), note: (!is_by_convention).then(guess) }))
                }
            }
            _ => third_value(table, &tally).map_or(Ok(None), Err),
        }
    }

    pub fn meaning_of_empty_lines(&self, table: &Table) -> EmptyLines {
        match self.dead {
            None => EmptyLines::DeadRows,
            Some(dead) if table.word(dead) == "0" && !table.is_delimited => EmptyLines::Skipped,
            Some(_) => EmptyLines::DeadRowsOrSpacing,
        }
    }
}

/// An error that points at a stray third value. `None` if there are too many strays for this to be a grid.
fn third_value(table: &Table, tally: &[(Value, usize)]) -> Option<ReadError> {
    let mut likeliest = tally.to_vec();
    likeliest.sort_by_key(|&(value, count)| {
        (std::cmp::Reverse(count), Liveness::of(table.word(value)) == Liveness::Unknown)
    });
    let usual = [likeliest[0].0, likeliest[1].0];
    let total: usize = tally.iter().map(|&(_, count)| count).sum();
    if 4 * (likeliest[0].1 + likeliest[1].1) < 3 * total {
        return None;
    }
    table.rows.iter().find_map(|row| {
        let odd =
            table.fields_of(row).iter().find(|&value| !usual.contains(value) && !table.word(*value).is_empty())?;
        let odd = table.word(*odd).chars().take(24).collect();
        Some(row.error(GridError::ThirdValue { odd, usual: usual.map(|value| Excerpt::of(table.word(value))) }))
    })
}
