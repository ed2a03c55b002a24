//! Wide tiles by themselves, since the race gives them only runs that are long or dense.

use proptest::prelude::*;

use super::*;
use crate::engine::kernel::at_every_level;
use crate::engine::tests::after;
use crate::job::at_once;
use crate::pattern::Blend;
use crate::pattern::tests::{seeded, soup};
use crate::rule::tests::any_rule;

/// Each round runs some generations, and toggles a patch at some place.
fn agrees_with_list(mut world: World, rounds: &[(u64, i64, i64)], threads: usize) {
    let mut tiles = Tiles::<WideTile>::new(&world.rule, &Settings { threads, ..Settings::default() });
    for &(generations, x, y) in rounds {
        let cells = at_once(async |pace| {
            tiles.load(&world, pace).await.unwrap();
            tiles.advance(&mut generations.into(), Duration::MAX, pace).await.unwrap();
            tiles.snapshot(pace).await
        });
        world = after(&world, generations);
        assert!(cells == world.cells, "generation {} of {}", world.generation, world.rule);
        match x.rem_euclid(4) {
            0 => {}
            // Another engine has run a generation.
            1 => world = after(&world, 1),
            _ => world = world.with_cells(&world.cells.blend(Blend::Xor, &soup(x, y, 4, 4, generations))),
        }
    }
}

fn any_rounds(most_visits: u64) -> impl Strategy<Value = Vec<(u64, i64, i64)>> {
    let generations = prop_oneof![1..8 * most_visits, (1..most_visits).prop_map(|visits| 8 * visits)];
    prop::collection::vec((generations, -200..200i64, -70..70i64), 1..6)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn wide_tiles_run_life_with_edits(seed: u64, rounds in any_rounds(40), threads in 1..4usize) {
        let [left, top] = [-30, 35].map(|start| start + (seed % 40) as i64);
        let cells = soup(left, top, 20, 20, seed).blend(Blend::Or, &soup(170, -left, 30, 9, seed));
        agrees_with_list(World { cells, ..World::default() }, &rounds, threads);
    }

    #[test]
    fn wide_tiles_run_every_rule_at_every_vector_width(rule in any_rule(), seed: u64, rounds in any_rounds(3)) {
        let world = World::new(&soup(-9, 55, 20, 20, seed), rule, (seed % 2).into());
        at_every_level(|| agrees_with_list(world.clone(), &rounds, 1));
    }
}

#[test]
fn wide_tiles_keep_the_phase_of_what_sleeps() {
    // The period of the figure eight is that of a visit, and that of the pentadecathlon is prime to it.
    for name in ["blinker", "figure eight", "pentadecathlon", "pulsar"] {
        let world = crate::builtin::shape_named(name).unwrap().world;
        agrees_with_list(world, &[(64, 0, 0), (3, 0, 0), (72, 0, 0), (45, 0, 0), (8, 0, 0), (80, 0, 0)], 1);
    }
}
