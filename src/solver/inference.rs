//! All that follows from what is known of one neighbourhood, as a table that is made from the rule.
//!
//! A neighbourhood has ten places: its nine cells in reading order, and the centre's next state. A [`Summary`] has a
//! ternary digit for each, so it changes by one addition, and one lookup says what follows.

use crate::pattern::set_bits;
use crate::rule::Table;

pub const PLACES: usize = 10;
pub const CENTRE: usize = 4;
pub const SUCCESSOR: usize = 9;
/// What a digit is worth in each place. The last is the rule's phase.
pub const WEIGHTS: [Summary; PLACES + 1] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683, 59049];
const ALL_PLACES: u32 = (1 << PLACES) - 1;

pub type Summary = u32;

/// What is known of a cell, as its digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Unknown,
    Dead,
    Alive,
}

impl From<bool> for Value {
    fn from(is_alive: bool) -> Self {
        if is_alive { Self::Alive } else { Self::Dead }
    }
}

/// A flag: something follows from the summary, if only a contradiction.
pub const FORCES: u8 = 1;
pub const CONTRADICTS: u8 = 2;
/// It would be a contradiction if all that is unknown were dead.
pub const NEEDS_LIFE: u8 = 4;
const CONTRADICTION: u32 = u32::MAX;

/// What follows from each summary.
pub struct Inferences {
    /// A bit for each unknown place that must be dead, and above those for each that must be alive.
    forced: Vec<u32>,
    /// The gist of that, which fits a faster cache.
    flags: Vec<u8>,
}

impl Inferences {
    /// Takes the table of each phase.
    pub fn new(tables: &[Table]) -> Self {
        let forced: Vec<u32> = tables.iter().flat_map(forced_places).collect();
        let flag = |&bits: &u32| u8::from(bits != 0) * FORCES + u8::from(bits == CONTRADICTION) * CONTRADICTS;
        let mut flags: Vec<u8> = forced.iter().map(flag).collect();
        for summary in (0..flags.len()).rev() {
            let unknown =
                WEIGHTS[..PLACES].iter().find(|&&weight| summary as Summary / weight % 3 == Value::Unknown as Summary);
            let needs_life =
                unknown.map_or(flags[summary] & CONTRADICTS, |&weight| flags[summary + weight as usize] & NEEDS_LIFE);
            flags[summary] |= u8::from(needs_life != 0) * NEEDS_LIFE;
        }
        Self { flags, forced }
    }

    pub fn flags(&self) -> &[u8] {
        &self.flags
    }

    pub fn contradicts(&self, summary: Summary) -> bool {
        self.flags[summary as usize] & CONTRADICTS != 0
    }

    /// Each place that is forced, and whether to be alive. `None` for a contradiction.
    pub fn forced(&self, summary: Summary) -> Option<impl Iterator<Item = (usize, bool)> + use<>> {
        let bits = self.forced[summary as usize];
        (bits != CONTRADICTION).then(|| set_bits(bits.into()).map(|bit| (bit % PLACES, bit >= PLACES)))
    }
}

fn forced_places(table: &Table) -> Vec<u32> {
    const COUNT: usize = WEIGHTS[PLACES] as usize;
    // For each summary, the places that can be dead and those that can be alive.
    let mut possible = vec![0u32; COUNT];
    let mut unknown = vec![0u32; COUNT];
    for summary in (0..COUNT).rev() {
        let mut alive = 0u32;
        let mut rest = summary;
        for place in 0..PLACES {
            unknown[summary] |= u32::from(rest % 3 == Value::Unknown as usize) << place;
            alive |= u32::from(rest % 3 == Value::Alive as usize) << place;
            rest /= 3;
        }
        possible[summary] = if unknown[summary] == 0 {
            let arrangement = (alive as u16).reverse_bits() >> 7;
            let is_lawful = table.lives(arrangement) == (alive >> SUCCESSOR == 1);
            if is_lawful { alive << PLACES | (!alive & ALL_PLACES) } else { 0 }
        } else {
            let weight = WEIGHTS[unknown[summary].trailing_zeros() as usize] as usize;
            possible[summary + weight] | possible[summary + 2 * weight]
        };
    }
    let infer = |(possible, unknown): (u32, u32)| match possible {
        0 => CONTRADICTION,
        _ => (!possible & unknown) << PLACES | (!(possible >> PLACES) & unknown),
    };
    possible.into_iter().zip(unknown).map(infer).collect()
}
