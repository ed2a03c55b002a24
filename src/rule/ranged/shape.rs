//! Which cells within range are neighbours, and how much each counts.

use super::RangedError;
use crate::pattern::Cell;

/// What follows `N` in a rule string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    /// As it is written: a letter, and any digits after it.
    pub spelling: String,
    /// The farthest that a neighbour can be, in rows or in columns.
    pub reach: i64,
    /// For each cell of the square of that reach, in reading order.
    weights: Vec<i16>,
    /// Whether every other cell has the shape upside down.
    pub is_triangular: bool,
    pub is_hexagonal: bool,
}

/// A named shape's weight at an offset, or nothing if there is no such shape.
fn named_weight(letter: char, range: i64, Cell { x, y }: Cell) -> Option<i64> {
    let is_cross = x == 0 || y == 0;
    let is_saltire = x.abs() == y.abs();
    let is_neighbour = match letter {
        'M' => true,
        'N' => x.abs() + y.abs() <= range,
        'C' => x * x + y * y <= range * range + range,
        '2' => x * x + y * y <= range * range,
        'B' => (x + y) % 2 != 0,
        'D' => (x + y) % 2 == 0,
        '+' => is_cross,
        'X' => is_saltire,
        '*' => is_cross || is_saltire,
        '#' => x.abs() == 1 || y.abs() == 1,
        'H' => (x - y).abs() <= range,
        'A' => is_cross || x == y,
        '3' => (is_cross && x + y < 0) || (x == y && x > 0),
        'L' => y.abs() <= range && x.abs() <= if y < 0 { 2 * range + 1 + y } else { 2 * range - y },
        'G' => return Some((range + 1 - x.abs()) * (range + 1 - y.abs())),
        _ => return None,
    };
    Some((is_neighbour && (x, y) != (0, 0)).into())
}

/// The offsets of a square in reading order.
fn offsets(reach: i64) -> impl Iterator<Item = Cell> {
    (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| Cell::new(x, y)))
}

/// A bit for each cell but the middle one, the highest bit first.
fn custom_weights(digits: &[i16], cells: usize) -> Result<Vec<i16>, RangedError> {
    if 4 * digits.len() != cells - 1 {
        return Err(RangedError::CustomDigits((cells - 1) / 4));
    }
    let mut weights: Vec<i16> = digits.iter().flat_map(|digit| [3, 2, 1, 0].map(|bit| digit >> bit & 1)).collect();
    weights.insert(cells / 2, 0);
    Ok(weights)
}

/// One digit or two for each cell, whose top bit is a minus sign.
fn signed_weights(digits: &[i16], cells: usize) -> Result<Vec<i16>, RangedError> {
    let width = [1, 2].into_iter().find(|width| width * cells == digits.len());
    let width = width.ok_or(RangedError::WeightDigits(cells))?;
    let sign = 1 << (4 * width - 1);
    let numbers = digits.chunks(width).map(|digits| digits.iter().fold(0, |number, digit| 16 * number + digit));
    Ok(numbers.map(|number| if number >= sign { sign - number } else { number }).collect())
}

/// The value of each hexadecimal digit.
pub(super) fn hexadecimal(text: &str) -> Result<Vec<i16>, RangedError> {
    text.chars().map(|digit| Ok(digit.to_digit(16).ok_or(RangedError::NotHexadecimal(digit))? as i16)).collect()
}

impl Shape {
    /// Takes the text after `N`, in upper case.
    pub(in crate::rule) fn parse(text: &str, range: i64) -> Result<Self, RangedError> {
        let unknown = || RangedError::UnknownShape(text.chars().take(20).collect());
        let mut letters = text.chars();
        let letter = letters.next().ok_or_else(unknown)?;
        let rest = letters.as_str();
        let most = match letter {
            'L' => 250,
            'G' => 50,
            _ => 500,
        };
        if !(1..=most).contains(&range) {
            return Err(RangedError::Range(most));
        }
        let reach = if letter == 'L' { 2 * range } else { range };
        let digits = rest.strip_suffix(['H', 'L']).unwrap_or(rest);
        let display = &rest[digits.len()..];
        let cells = (2 * reach as usize + 1).pow(2);
        let weights = match letter {
            '@' => custom_weights(&hexadecimal(digits)?, cells)?,
            'W' => signed_weights(&hexadecimal(digits)?, cells)?,
            _ => {
                let weights = offsets(reach).map(|offset| Some(named_weight(letter, range, offset)? as i16));
                weights.collect::<Option<_>>().filter(|_| rest.is_empty()).ok_or_else(unknown)?
            }
        };
        Ok(Self {
            spelling: format!("{letter}{}{display}", digits.to_lowercase()),
            reach,
            weights,
            is_triangular: letter == 'L' || display == "L",
            is_hexagonal: "HA3".contains(letter) || display == "H",
        })
    }

    /// Whether its weights are spelled out, that of the cell itself among them.
    pub(super) fn is_weighted(&self) -> bool {
        self.spelling.starts_with('W')
    }

    /// The sum of the weights above zero.
    pub(super) fn size(&self) -> u32 {
        self.weights.iter().map(|&weight| weight.max(0) as u32).sum()
    }

    /// Makes a cell count itself once more.
    pub(super) fn add_middle(&mut self) {
        let middle = self.weights.len() / 2;
        self.weights[middle] += 1;
    }

    /// How much the cell at any offset counts.
    pub fn weight(&self, Cell { x, y }: Cell) -> i64 {
        if x.abs().max(y.abs()) > self.reach {
            return 0;
        }
        self.weights[((y + self.reach) * (2 * self.reach + 1) + x + self.reach) as usize].into()
    }

    /// Every offset that counts, with its weight.
    pub fn neighbours(&self) -> impl Iterator<Item = (Cell, i64)> {
        offsets(self.reach)
            .zip(&self.weights)
            .filter(|&(_, &weight)| weight != 0)
            .map(|(at, &weight)| (at, weight.into()))
    }

    /// Whether every neighbour counts just once.
    pub(super) fn is_even(&self) -> bool {
        self.weights.iter().all(|weight| (0..=1).contains(weight))
    }
}
