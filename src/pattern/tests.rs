//! Patterns against plain sets of cells, and helpers that other modules' tests share.

use std::collections::{BTreeMap, BTreeSet};

use dashu_int::IBig;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::random::{Amount, scatter};
use super::*;
use crate::job::at_once;

pub type Cells = BTreeSet<(i64, i64)>;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..ProptestConfig::default() }
}

/// `O` is alive, and spaces or line ends separate the rows.
pub fn picture(rows: &str) -> Pattern {
    let rows = rows.split_whitespace().enumerate();
    Pattern::from_cells(rows.flat_map(|(y, row)| row.match_indices('O').map(move |(x, _)| (x as i64, y as i64))))
}

impl Pattern {
    pub fn cell(at: &Point) -> Self {
        Self::from_cells([(0, 0)]).translated(at)
    }
}

pub fn cells_of(pattern: &Pattern) -> Cells {
    pattern.small().unwrap().cells().collect()
}

pub fn soup(left: i64, top: i64, width: i64, height: i64, seed: u64) -> Pattern {
    let area = Rect::sized(Point::new(left, top), width, height);
    at_once(async |pace| scatter(&area, Amount::Density(0.4), seed, pace).await).unwrap()
}

/// A soup with this number of states, of which 1 is the commonest.
pub fn state_soup(left: i64, top: i64, width: i64, height: i64, states: usize, seed: u64) -> Pattern {
    use rand::{RngExt, SeedableRng};
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(seed);
    let cells = cells_of(&soup(left, top, width, height, seed));
    Pattern::from_sites(cells.into_iter().map(|(x, y)| Site {
        cell: Cell::new(x, y),
        state: if random.random() { 1 } else { random.random_range(1..states) as u8 },
    }))
}

/// Like [`picture`], with a digit for each state.
pub fn digits(rows: &str) -> Pattern {
    Pattern::from_sites((0..).zip(rows.split_whitespace()).flat_map(|(y, row)| {
        let site =
            move |(x, digit): (i64, char)| Some(Site { cell: Cell::new(x, y), state: digit.to_digit(36)? as u8 });
        (0..).zip(row.chars()).filter_map(site)
    }))
}

fn states_of(pattern: &Pattern) -> BTreeMap<Cell, u8> {
    pattern.small().unwrap().sites().map(|site| (site.cell, site.state)).collect()
}

/// Cells on both sides of leaf borders, in a tree with an arbitrary centre.
pub fn any_pattern() -> impl Strategy<Value = Pattern> {
    let point = || (-150..150i64, -150..150i64);
    (prop::collection::vec(point(), 0..60), point())
        .prop_map(|(cells, (x, y))| Pattern::from_cells(cells).recentred(&Point::new(x, y)))
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn blends_agree_with_set_operations(a in any_pattern(), b in any_pattern()) {
        let b = b.blend(Blend::Or, &a.inside(&Rect::sized(Point::ORIGIN, 99, 99)));
        let ours = cells_of(&a);
        let theirs = cells_of(&b);
        prop_assert_eq!(cells_of(&a.blend(Blend::Or, &b)), &ours | &theirs);
        prop_assert_eq!(cells_of(&a.blend(Blend::Xor, &b)), &ours ^ &theirs);
        prop_assert_eq!(cells_of(&a.blend(Blend::And, &b)), &ours & &theirs);
        prop_assert_eq!(cells_of(&a.blend(Blend::Subtract, &b)), &ours - &theirs);
        prop_assert_eq!(a == b, ours == theirs);
    }

    #[test]
    fn building_and_recentring_keep_the_cells(cells in prop::collection::btree_set((any::<i32>(), -99..99i64), 0..40), x: i32) {
        let cells: Cells = cells.into_iter().map(|(x, y)| (x.into(), y)).collect();
        let pattern = Pattern::from_cells(cells.clone()).recentred(&Point::new(x, -x));
        prop_assert_eq!(&cells_of(&pattern.compact()), &cells);
        prop_assert!(cells.iter().all(|&(x, y)| pattern.contains(&Point::new(x, y))));
        prop_assert!(!pattern.contains(&Point::new(5, 100)));
    }

    #[test]
    fn states_come_through_every_operation(states in 2..=256usize, seed: u64, x in -99..99i64) {
        let a = state_soup(-9, 55, 20, 15, states, seed);
        let b = state_soup(-3, 60, 20, 15, 3, !seed).recentred(&Point::new(x, 7));
        let [ours, theirs] = [&a, &b].map(states_of);
        prop_assert_eq!(Some(&a.highest_state()), ours.values().max());
        prop_assert!(ours.iter().all(|(cell, &state)| a.state_at(&Point::new(cell.x, cell.y)) == state));
        prop_assert_eq!(states_of(&a.blend(Blend::Or, &b)), ours.clone().into_iter().chain(theirs.clone()).collect());
        prop_assert!(a.blend(Blend::Xor, &b).blend(Blend::Xor, &b) == a);
        prop_assert!(a.blend(Blend::And, &b).blend(Blend::Or, &a.blend(Blend::Subtract, &b)) == a);
        let halved = ours.iter().map(|(&cell, state)| (cell, state / 2)).filter(|&(_, state)| state > 0);
        prop_assert_eq!(states_of(&a.mapped(|state| state / 2)), halved.collect());
        prop_assert_eq!(a.mapped(|_| 1) == a, a.highest_state() == 1);
        for lattice in [Lattice::Square, Lattice::Hexagonal] {
            for turn in [Turn::CLOCKWISE, Turn::ANTICLOCKWISE, Turn::MIRROR_LEFT_RIGHT, Turn::MIRROR_TOP_BOTTOM] {
                let turned = theirs.iter().map(|(&cell, &state)| (lattice.symmetry(turn).apply(cell), state));
                prop_assert_eq!(states_of(&b.turned_on(lattice, turn).unwrap()), turned.collect());
            }
        }
    }

    #[test]
    fn turns_move_every_cell(pattern in any_pattern()) {
        for turn in Turn::all() {
            let expected: Cells = cells_of(&pattern).into_iter().map(|cell| turn.apply(cell)).collect();
            prop_assert_eq!(cells_of(&pattern.turned(turn)), expected);
        }
    }

    #[test]
    fn bounds_and_crops_are_exact(pattern in any_pattern(), corners: [i8; 4]) {
        let cells = cells_of(&pattern);
        let each = cells.iter().map(|&(x, y)| Rect::sized(Point::new(x, y), 1, 1));
        prop_assert_eq!(pattern.bounds(), each.reduce(|a, b| a.union(&b)));
        let area = Rect::spanning(&Point::new(corners[0], corners[1]), &Point::new(corners[2], corners[3]));
        let inside: Cells = cells.iter().copied().filter(|&(x, y)| area.contains(&Point::new(x, y))).collect();
        prop_assert_eq!(cells_of(&pattern.outside(&area)), &cells - &inside);
        prop_assert_eq!(cells_of(&pattern.inside(&area)), inside);
    }
}

#[test]
fn clockwise_takes_the_top_to_the_right() {
    assert_eq!(picture("OO O. O.").turned(Turn::CLOCKWISE).at_origin(), picture("OOO ..O"));
}

#[test]
fn a_vast_rectangle_is_counted_exactly() {
    let side = IBig::from(10).pow(300);
    let area = Rect::sized(Point::new(-7, 3), side.clone(), side);
    let filled = Pattern::default().filled_like(&area);
    assert_eq!(IBig::from(filled.population()), area.area());
    assert_eq!(filled.bounds(), Some(area));
}

#[test]
fn a_thousand_cells_far_apart_cost_a_few_megabytes() {
    let area = Rect::sized(Point::ORIGIN, 10i64.pow(12), 10i64.pow(12));
    let pattern = at_once(async |pace| scatter(&area, Amount::Cells(1000), 1, pace).await).unwrap();
    assert_eq!(pattern.population(), 1000u32.into());
    assert!(pattern.bytes_beyond(&Pattern::default(), usize::MAX) < 5 << 20);
}

#[test]
fn a_random_population_is_exact_and_repeatable() {
    let area = Rect::sized(Point::new(-5, 9), 100, 70);
    let scattered = |cells, seed| at_once(async |pace| scatter(&area, Amount::Cells(cells), seed, pace).await);
    for cells in [0, 1, 3000, 6000, 7000] {
        let pattern = scattered(cells, 7).unwrap();
        assert_eq!(pattern.inside(&area).population(), cells.into());
        assert_eq!(pattern, scattered(cells, 7).unwrap());
    }
    assert_ne!(scattered(3000, 7), scattered(3000, 8));
    assert!(scattered(7001, 7).unwrap_err().to_string().contains("do not fit"));
}

#[test]
fn a_hexagon_has_twelve_symmetries_and_each_keeps_its_neighbours() {
    let ring = [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)].map(|(x, y)| Cell::new(x, y));
    let images: BTreeSet<_> =
        Lattice::Hexagonal.symmetries().into_iter().map(|symmetry| ring.map(|cell| symmetry.apply(cell))).collect();
    assert_eq!(images.len(), 12);
    assert!(images.iter().flatten().all(|cell| ring.contains(cell)));
    assert_eq!(Lattice::Hexagonal.symmetry(Turn::CLOCKWISE).apply(ring[0]), ring[1]);
}
