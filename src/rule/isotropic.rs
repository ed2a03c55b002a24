//! Alan Hensel's letters for the arrangements of neighbours that differ by more than a symmetry.

use std::sync::LazyLock;

use super::table::{ALL_ALIVE, Arrangement, CENTRE, Neighbourhood};
use crate::pattern::{Cell, Lattice, Symmetry, set_bits};

/// One arrangement for each letter of one to four neighbours, drawn as three rows. With five to
/// seven, a letter means the complement of the same letter with three to one.
#[rustfmt::skip]
const EXAMPLES: [(char, Arrangement); 31] = [
    ('c', 0b100_000_000), ('e', 0b010_000_000),

    ('a', 0b110_000_000), ('c', 0b101_000_000), ('e', 0b010_100_000),
    ('i', 0b000_101_000), ('k', 0b100_001_000), ('n', 0b001_000_100),

    ('a', 0b110_100_000), ('c', 0b101_000_100), ('e', 0b010_101_000), ('i', 0b111_000_000), ('j', 0b011_100_000),
    ('k', 0b010_001_100), ('n', 0b101_100_000), ('q', 0b011_000_100), ('r', 0b100_101_000), ('y', 0b100_001_100),

    ('a', 0b111_100_000), ('c', 0b101_000_101), ('e', 0b010_101_010), ('i', 0b101_101_000), ('j', 0b010_101_100),
    ('k', 0b110_001_100), ('n', 0b111_000_100), ('q', 0b011_001_100), ('r', 0b110_101_000), ('t', 0b100_101_100),
    ('w', 0b011_100_100), ('y', 0b101_001_100), ('z', 0b001_101_100),
];

/// Stands for the single arrangement of no neighbours, and of eight.
const UNLETTERED: char = ' ';

/// The letter of each arrangement whose centre is dead.
static LETTERS: LazyLock<[char; 512]> = LazyLock::new(|| {
    let mut letters = [UNLETTERED; 512];
    for (letter, example) in EXAMPLES {
        for turned in Lattice::Square.symmetries().into_iter().map(|symmetry| turned(example, symmetry)) {
            letters[usize::from(turned)] = letter;
            if example.count_ones() < 4 {
                letters[usize::from(turned ^ Neighbourhood::Moore.mask())] = letter;
            }
        }
    }
    letters
});

/// The symmetry must keep the arrangement's cells among the nine.
pub fn turned(arrangement: Arrangement, symmetry: Symmetry) -> Arrangement {
    let mut turned = 0;
    for bit in set_bits(arrangement.into()) {
        let Cell { x, y } = symmetry.apply(Cell::new(bit as i64 % 3 - 1, bit as i64 / 3 - 1));
        turned |= 1 << (x + 1 + 3 * (y + 1));
    }
    turned
}

/// An arrangement's letter, whatever its centre.
pub fn letter(arrangement: Arrangement) -> char {
    LETTERS[usize::from(arrangement & !CENTRE)]
}

/// The letters of `count` neighbours, in alphabetical order.
pub fn letters(count: u32) -> String {
    let counted = (0..=ALL_ALIVE).filter(|arrangement| arrangement & CENTRE == 0 && arrangement.count_ones() == count);
    let letters: std::collections::BTreeSet<char> = counted.map(letter).collect();
    letters.into_iter().collect()
}

/// For each letter of `count` neighbours, in alphabetical order, one of its arrangements.
pub fn examples(count: u32) -> Vec<Arrangement> {
    let example = |wanted| {
        let is_example =
            |&each: &Arrangement| each & CENTRE == 0 && each.count_ones() == count && letter(each) == wanted;
        (0..=ALL_ALIVE).rev().find(is_example)
    };
    letters(count).chars().filter_map(example).collect()
}
