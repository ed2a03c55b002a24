//! Makes up a rule. Most rules die, freeze or boil, so it tries them until one does none of these.

use dashu_int::UBig;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::gallery::{soup, start_of};
use crate::engine::{Engine, Evolver, Settings};
use crate::job::at_once;
use crate::pattern::Blend;
use crate::rule::{Counts, Family, Generations, Neighbourhood, Rule, Surface, Topology};
use crate::world::World;

const MOST_TRIES: usize = 400;
const SIDE: i64 = 48;
const GENERATIONS: u32 = 120;

/// A rule under which a soup is still stirring after a while, but only here and there.
pub fn surprise(seed: u64) -> Rule {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut rules = std::iter::repeat_with(|| any_rule(&mut random)).take(MOST_TRIES).flatten();
    rules.find(is_lively).unwrap_or_default()
}

fn any_rule(random: &mut Xoshiro256PlusPlus) -> Option<Rule> {
    let neighbourhood = if random.random_ratio(1, 5) { Neighbourhood::Hexagonal } else { Neighbourhood::Moore };
    let states = if random.random() { 2 } else { random.random_range(3..=12) };
    let mut counts = |from: u32| {
        (from..=neighbourhood.size()).fold(0, |all, count| all | u16::from(random.random_ratio(1, 3)) << count)
    };
    let counts = Counts { birth: counts(2), survival: counts(0), neighbourhood };
    Some(Family::from(Generations::new(counts.into(), states).ok()?).into())
}

fn is_lively(rule: &Rule) -> bool {
    let mut evolver = Evolver::new(Settings { engine: Engine::Tiles, ..Settings::default() });
    let mut changes_after_a_while = |start: &World| {
        let [later, next] = [GENERATIONS, 12].map(UBig::from);
        at_once(async |pace| {
            let later = evolver.advance(start, &later, pace).await.world;
            let next = evolver.advance(&later, &next, pace).await.world;
            later.cells.blend(Blend::Xor, &next.cells).root().population()
        })
    };
    let torus = rule.in_world(Topology { surface: Surface::Torus, size: [SIDE; 2], shift: [0; 2] });
    let cells = (SIDE * SIDE) as u64;
    (cells / 25..cells / 3).contains(&changes_after_a_while(&World::new(&soup(SIDE, 0.35, rule), torus, UBig::ZERO)))
        && changes_after_a_while(&start_of(rule).world) > 20
}
