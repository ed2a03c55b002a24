use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::analysis::tests::{counted, fate, from_rle, run, surveyed, with};
use crate::builtin;
use crate::engine::tests::{GLIDER, after, life};
use crate::job::at_once;
use crate::pattern::tests::{cells_of, picture, soup};
use crate::pattern::{Pattern, Turn};

const LIGHTWEIGHT: &str = ".O..O O.... O...O OOOO.";

fn in_world(edges: &str, cells: &Pattern) -> World {
    World::new(cells, format!("B3/S23:{edges}").parse().unwrap(), UBig::ZERO)
}

/// Whether it is proved settled from its objects alone, without waiting for it to come round.
fn is_only_objects(world: &World) -> bool {
    let history = [world.clone()];
    let mut evolver = Evolver::new(Settings::default());
    let separation = at_once(async |pace| objects::separate_across_edges(world, Effort::Thorough, pace).await).unwrap();
    at_once(async |pace| objects::settled(&history, &separation, &mut evolver, pace).await).is_some()
}

#[test]
fn three_ships_that_meet_where_no_two_would_have_not_settled() {
    let start = from_rle("0/2a3/3", "6.A2$BA$BA2$8.2A$8.2B!");
    assert!(fate(&start, 0).is_none());
    let Fate { world, census, .. } = fate(&start, 1000).unwrap();
    assert_eq!(world.generation, 9u8.into());
    assert_eq!(counted(&surveyed(&after(&world, 200)).rest), counted(&census));
}

#[test]
fn what_has_settled_stays_as_it_is_counted() {
    let mut settled = 0;
    for rule in ["0/2a3/3", "B3/S23:T0,16", "B3/S23:T14,0", "B36/S23:P0,24"] {
        for seed in 0..24 {
            let start = World::new(&soup(-3, -3, 7, 7, seed), rule.parse().unwrap(), UBig::ZERO);
            let Some(fate) = fate(&start, 300) else { continue };
            settled += 1;
            let later = surveyed(&run(&fate.world, 1200)).objects_only;
            assert_eq!(
                (counted(&later), later.unknown_cells),
                (counted(&fate.census), fate.census.unknown_cells),
                "{rule}, {seed}"
            );
        }
    }
    assert!(settled > 48, "{settled}");
}

#[test]
fn a_lone_ship_has_settled_in_any_world_that_lets_it_fly() {
    for (ship, edges, ending) in [
        (LIGHTWEIGHT, "T0,20", "9 cells, 1 spaceship escaping"),
        (LIGHTWEIGHT, "P0,20", "9 cells, 1 spaceship escaping"),
        (LIGHTWEIGHT, "T20,0", "9 cells, 1 spaceship going round"),
        (GLIDER, "T0,16", "5 cells, 1 glider escaping"),
        (GLIDER, "T230,231", "5 cells, 1 glider going round"),
        (GLIDER, "T230+7,231", "5 cells, 1 glider going round"),
        (GLIDER, "K230*+1,231", "5 cells, 1 glider going round"),
        (GLIDER, "K231,230*", "5 cells, 1 glider going round"),
        (GLIDER, "T2000000000,1999999999", "5 cells, 1 glider going round"),
    ] {
        let start = in_world(edges, &picture(ship));
        assert_eq!(fate(&start, 100_000).unwrap().to_string(), format!("Settled at generation 0: {ending}"), "{edges}");
        // These take it across an edge.
        assert!([22, 29, 455, 459].into_iter().all(|generation| is_only_objects(&run(&start, generation))), "{edges}");
    }
    assert!(fate(&in_world("P20,0", &picture(LIGHTWEIGHT)), 0).is_none());
}

#[test]
fn objects_with_joined_edges_have_settled_just_when_they_come_round_unharmed() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let turns: Vec<Turn> = Turn::all().collect();
    let mut proofs = 0;
    for edges in ["T24,24", "T36,24", "T24+12,24", "T24,24-12", "K24*,24", "K24,36*+1"].repeat(12) {
        let mut alone = Vec::new();
        for corner in [-11, -2, 6] {
            let cells = picture([GLIDER, LIGHTWEIGHT, "OO OO", "OOO"][random.random_range(0..4)]);
            let cells = cells.turned(turns[random.random_range(0..turns.len())]).at_origin();
            alone.push(with(&in_world(edges, &Pattern::default()), &cells, corner, random.random_range(-11..6)));
        }
        let overlaid =
            |alone: &[World]| alone[1..].iter().fold(alone[0].clone(), |all, one| with(&all, &one.cells, 0, 0));
        let start = overlaid(&alone);
        let mut together = start.clone();
        // Every ship is back after this many generations.
        let is_unharmed = (0..4 * 144).all(|_| {
            alone.iter_mut().chain([&mut together]).for_each(|world| *world = after(world, 1));
            together.cells == overlaid(&alone).cells
        });
        assert_eq!(is_only_objects(&start), is_unharmed, "{edges}: {:?}", cells_of(&start.cells));
        proofs += usize::from(is_unharmed);
    }
    assert!(proofs >= 8, "{proofs}");
}

#[test]
fn fleets_that_fly_apart_have_settled_and_those_that_meet_have_not() {
    let mut fleet = life(Pattern::default());
    for (x, y) in (0..30).flat_map(|x| (0..30).map(move |y| (10 * x, 10 * y))) {
        fleet = with(&fleet, &picture(GLIDER), x, y);
    }
    let mirrored = fleet.cells.turned(Turn::MIRROR_LEFT_RIGHT).at_origin();
    assert!(fate(&with(&fleet, &mirrored, -400, 0), 0).unwrap().to_string().ends_with("1,800 gliders escaping"));
    assert!(fate(&with(&fleet, &mirrored, 400, 0), 0).is_none());
}

#[test]
fn what_is_too_large_to_be_an_object_settles_too() {
    // Blocks that stand one cell apart are all one cluster, of more cells than an object may have.
    let mut row = life(Pattern::default());
    for place in 0..600 {
        row = with(&row, &picture("OO OO"), 3 * place, 0);
    }
    let start = with(&with(&row, &picture(GLIDER), 0, 40), &picture("OOOO"), 0, -40);
    let found = fate(&start, 1000).unwrap();
    assert_eq!(found.to_string(), "Settled at generation 2: 2,411 cells, 1 glider escaping");
    assert_eq!(counted(&found.census), "1 glider, 1 beehive, 1 period 1");
    assert!(fate(&with(&row, &picture(GLIDER), -700, -900), 1000).is_none());
}

#[test]
fn a_glider_in_a_loop_of_reflectors_is_part_of_one_oscillator() {
    let snarks = builtin::read(include_str!("../../../assets/gallery/snarks.rle")).remove(0).world;
    let fate = fate(&snarks, 0).unwrap();
    assert!(!fate.to_string().contains("glider"), "{fate}");
    assert!(fate.census.tallies.iter().any(|tally| tally.identity.period > 100));
}

#[test]
fn a_world_that_repeats_as_a_whole_lists_only_the_objects_that_last() {
    // The reflectors' blocks and eaters come and go as the glider passes.
    let snarks = builtin::read(include_str!("../../../assets/gallery/snarks.rle")).remove(0).world;
    let start = with(&snarks.with_rule("B3/S23:T400,400".parse().unwrap()), &picture(".OO. O..O O..O .OO."), 150, 150);
    let Fate { census, .. } = fate(&start, 0).unwrap();
    assert_eq!(counted(&census), "1 glider, 1 pond");
    assert_eq!(census.unknown_cells, 207);
}
