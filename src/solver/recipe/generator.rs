//! Writes `assets/recipes.tsv`:
//!
//!     cargo test --release --no-default-features --lib write_the_recipes -- --ignored

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::board::{Board, Lookup};
use super::collision::{Collision, History, pairs};
use super::glider::{self, Glider, HEADINGS};
use super::{Goal, single_object};
use crate::analysis::{clusters, identify};
use crate::job::at_once;
use crate::pattern::{Cell, Pattern, Symmetry};
use crate::rule::{Counts, Rule};
use crate::world::World;

const HEADING: &str = "\
# Glider recipes for single objects in Life, written by src/solver/recipe/generator.rs.
# After the apgcode, each glider has x, y, its heading right and down, and the time at which it is there.
";
/// Random collisions of four gliders, for each collision of two.
const SAMPLES: usize = 150_000;
/// Larger objects without a name that four gliders make are chance clumps of small ones.
const MAX_NAMELESS_CELLS: usize = 12;
/// For each object that three gliders leave among other things, a fourth is tried on so many such collisions.
const CLEAN_UPS: usize = 12;

/// An object's apgcode, and whether it has a name.
type Label = (String, bool);

/// Three gliders that leave an object and more.
struct Untidy<'a> {
    apgcode: String,
    other_cells: usize,
    history: &'a History,
    time: i64,
    collision: Collision,
}

struct Collector<'a> {
    lookup: &'a Lookup,
    /// For each apgcode, the number of gliders, the generations that they take, and the gliders.
    best: BTreeMap<String, (usize, usize, Vec<Glider>)>,
    untidy: Vec<Untidy<'a>>,
    labels: FxHashMap<Vec<u64>, Option<Label>>,
}

impl<'a> Collector<'a> {
    fn new(lookup: &'a Lookup) -> Self {
        Self { lookup, best: BTreeMap::new(), untidy: Vec::new(), labels: FxHashMap::default() }
    }

    fn label(&mut self, board: &Board) -> Option<Label> {
        let label = || {
            let world = World::new(&Pattern::from_sites(board.sites()), Rule::default(), 0u8.into());
            let apgcode = at_once(async |pace| single_object(&world, pace).await)?;
            Some((apgcode, at_once(async |pace| identify(&world, pace).await).ok()?.name.is_some()))
        };
        self.labels.entry(board.shape().into()).or_insert_with(label).clone()
    }

    /// Gives what the collision leaves.
    fn add(&mut self, Collision { gliders, board }: &Collision) -> Option<Board> {
        let ash = board.clone().run(self.lookup, |_| {}).filter(|ash| ash.height > 0)?;
        if !is_split(&ash)
            && let Some((apgcode, has_name)) = self.label(&ash)
            && self.best.get(&apgcode).is_none_or(|best| gliders.len() < best.0)
        {
            let sites: Vec<_> = ash.sites().iter().map(|site| site.moved(-ash.corner)).collect();
            let is_wanted = gliders.len() < 4 || has_name || sites.len() <= MAX_NAMELESS_CELLS;
            if is_wanted && let Some((_, generations)) = Goal::new(&Rule::default(), sites).fitted(gliders) {
                self.best.insert(apgcode, (gliders.len(), generations, gliders.clone()));
            }
        }
        Some(ash)
    }

    fn add_third(&mut self, history: &'a History, time: i64, collision: Collision) {
        let sites = self.add(&collision).map(|ash| ash.sites()).unwrap_or_default();
        for part in at_once(async |pace| clusters(&sites, 2, pace).await).iter().filter(|part| part.len() > 5) {
            let label = Board::of(part.iter().map(|site| site.cell)).and_then(|board| self.label(&board));
            if let Some((apgcode, true)) = label.filter(|(apgcode, _)| !self.best.contains_key(apgcode)) {
                let other_cells = sites.len() - part.len();
                self.untidy.push(Untidy { apgcode, other_cells, history, time, collision: collision.clone() });
            }
        }
    }
}

/// A quick look for a gap that no oscillator's other phases could bridge.
fn is_split(ash: &Board) -> bool {
    let columns = ash.shape().iter().fold(0, |columns, row| columns | row);
    ash.shape().windows(8).any(|rows| rows == [0; 8]) || (0..ash.width).any(|x| columns >> x & 255 == 0)
}

/// The reaction at some time, with more gliders that are then at their own time 0, somewhere near. They may not be able
/// to get there, which shows only when the whole recipe is run.
fn joined(
    gliders: &[Glider],
    board: &Board,
    time: i64,
    others: &[Glider],
    random: &mut impl RngExt,
) -> Option<Collision> {
    let [x, y] = [board.width, board.height].map(|side| random.random_range(-10..side as i64 + 10));
    let moved =
        |each: &Glider| Glider { time: each.time + time, place: each.place + board.corner + Cell::new(x, y), ..*each };
    let others: Vec<Glider> = others.iter().map(moved).collect();
    let cells = glider::cells(&others, time);
    let board =
        Board::of(board.cells().chain(cells.clone())).filter(|_| !cells.clone().any(|cell| board.is_near(cell)))?;
    Some(Collision { gliders: [gliders, &others].concat(), board })
}

/// Two pairs, often mirror images, or a pair and then two single gliders.
fn four(
    pair: &Collision,
    history: &History,
    all: &[Collision],
    lookup: &Lookup,
    random: &mut impl RngExt,
) -> Option<Collision> {
    let time = random.random_range(0..history.times().end.min(40));
    let single = |random: &mut dyn FnMut(usize) -> usize| {
        [Glider { heading: HEADINGS[random(4)], time: -(random(4) as i64), place: Cell::ORIGIN }]
    };
    match random.random_range(0..6) {
        0 => {
            let flip = HEADINGS[random.random_range(1..4)];
            let flipped = |cell: Cell| Cell::new(cell.x * flip.x, cell.y * flip.y);
            let image = pair.gliders.iter().map(|each| Glider {
                heading: flipped(each.heading),
                place: flipped(each.place),
                ..*each
            });
            joined(&pair.gliders, &pair.board, 0, &image.collect::<Vec<_>>(), random)
        }
        1..=3 => {
            joined(&pair.gliders, history.board(time), time, &all[random.random_range(0..all.len())].gliders, random)
        }
        _ => {
            let third = single(&mut |count| random.random_range(0..count));
            let mut three = joined(&pair.gliders, history.board(time), time, &third, random)?;
            let wait = random.random_range(0..30);
            (0..wait).all(|_| three.board.step(lookup)).then_some(())?;
            let fourth = single(&mut |count| random.random_range(0..count));
            joined(&three.gliders, &three.board, time + wait, &fourth, random)
        }
    }
}

fn table() -> String {
    let lookup = &Lookup::new(&Counts::LIFE.table());
    let in_any_orientation = pairs(&[Symmetry::IDENTITY]);
    let pairs = pairs(&Rule::default().symmetries());
    let histories: Vec<History> = pairs.iter().map(|pair| History::of(pair, lookup)).collect();
    let of_pair = |index: usize| {
        let (pair, history) = (&pairs[index], &histories[index]);
        let mut collector = Collector::new(lookup);
        collector.add(pair);
        for time in history.times() {
            history.with_one_more(time).for_each(|each| collector.add_third(history, time, each));
        }
        let mut random = Xoshiro256PlusPlus::seed_from_u64(index as u64);
        let fours = std::iter::repeat_with(|| four(pair, history, &in_any_orientation, lookup, &mut random));
        fours.flatten().take(SAMPLES).for_each(|each| _ = collector.add(&each));
        (collector.best, collector.untidy)
    };
    let (best, untidy): (Vec<_>, Vec<_>) = (0..pairs.len()).into_par_iter().map(of_pair).unzip();
    let mut all: Vec<_> = best.into_iter().flatten().collect();

    let mut untidy: Vec<Untidy> = untidy.into_iter().flatten().collect();
    untidy.retain(|each| all.iter().all(|(apgcode, _)| *apgcode != each.apgcode));
    untidy.sort_by_cached_key(|each| (each.apgcode.clone(), each.other_cells));
    let cleaned_up = |tries: &[Untidy]| {
        let mut collector = Collector::new(lookup);
        for Untidy { apgcode, history, time, collision, .. } in tries.iter().take(CLEAN_UPS) {
            let history = history.going_on_as(*time, collision, lookup);
            let fours = (*time..history.times().end).flat_map(|time| history.with_one_more(time));
            if fours.into_iter().any(|each| collector.add(&each).is_some() && collector.best.contains_key(apgcode)) {
                break;
            }
        }
        collector.best
    };
    all.par_extend(untidy.par_chunk_by(|one, other| one.apgcode == other.apgcode).flat_map(cleaned_up));

    all.sort();
    all.dedup_by(|later, earlier| later.0 == earlier.0);
    all.sort_by_key(|(_, (count, ..))| *count);
    let line = |(apgcode, (_, _, gliders)): &(String, (usize, usize, Vec<Glider>))| {
        let field = |Glider { heading, time, place }: &Glider| {
            format!("\t{} {} {} {} {time}", place.x, place.y, heading.x, heading.y)
        };
        format!("{apgcode}{}\n", gliders.iter().map(field).collect::<String>())
    };
    HEADING.to_string() + &all.iter().map(line).collect::<String>()
}

#[test]
#[ignore = "takes minutes, and rewrites a file"]
fn write_the_recipes() {
    let table = table();
    assert!(table.contains("\nxp15_4r4z4r4\t"));
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/recipes.tsv"), table).unwrap();
}
