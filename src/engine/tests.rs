//! Every engine against `list`, and against well-known results.

use std::time::Duration;

use dashu_int::{IBig, UBig};
use proptest::prelude::*;

use super::*;
use crate::job::{Job, Signal, ticking_clock};
use crate::pattern::tests::{digits, picture, seeded, soup, state_soup};
use crate::pattern::{Blend, Point};
use crate::rule::Rule;
use crate::rule::tests::{
    any_bounded_topology, any_ranged_rule, any_rule, any_rule_beyond_golly, any_rule_with_states,
};

pub const R_PENTOMINO: &str = ".OO OO. .O.";
pub const GLIDER: &str = ".O. ..O OOO";
const ACORN: &str = ".O..... ...O... OO..OOO";

pub fn life(cells: Pattern) -> World {
    World { cells, ..World::default() }
}

fn evolver(engine: Engine) -> Evolver {
    Evolver::new(Settings { engine, ..Settings::default() })
}

/// Pauses at every opportunity, so that each test also covers resuming.
fn try_advance(evolver: &mut Evolver, world: &World, generations: impl Into<UBig>) -> Advance {
    let generations = generations.into();
    let mut job = Job::new(ticking_clock, async |pace| evolver.advance(world, &generations, pace).await);
    std::iter::repeat_with(|| job.run_until(Duration::ZERO)).flatten().next().unwrap()
}

fn advance(evolver: &mut Evolver, world: &World, generations: impl Into<UBig>) -> World {
    let Advance { world, error } = try_advance(evolver, world, generations);
    assert_eq!(error, None);
    world
}

/// The reference result.
pub fn after(world: &World, generations: u64) -> World {
    advance(&mut evolver(Engine::List), world, generations)
}

/// Some generations to run, and where to toggle a patch of cells after them.
#[derive(Clone, Copy, Debug)]
struct Round {
    generations: u64,
    x: i64,
    y: i64,
}

fn agrees_with_list(mut evolver: Evolver, mut world: World, rounds: &[Round], at: &Point) {
    for &Round { generations, x, y } in rounds {
        let expected = after(&world, generations);
        world = advance(&mut evolver, &world, generations);
        assert!(
            world == expected,
            "{:?} differs at generation {} of {}",
            evolver.settings(),
            world.generation,
            world.rule
        );
        if x % 3 != 0 {
            let patch = state_soup(x, y, 4, 4, world.rule.states(), generations);
            world = world.with_cells(&world.cells.blend(Blend::Xor, &patch.translated(at)));
        }
    }
}

fn any_rounds(longest: u64) -> impl Strategy<Value = Vec<Round>> {
    let parts = (prop_oneof![1..4u64, 1..longest], -70..70i64, -70..70i64);
    prop::collection::vec(parts.prop_map(|(generations, x, y)| Round { generations, x, y }), 1..6)
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn engines_agree_on_life_anywhere_with_edits(seed: u64, rounds in any_rounds(150), power in 0..200usize, threads in 1..4usize) {
        let at = Point::new(-(IBig::ONE << power), IBig::from(seed % 99) << power);
        let cells = soup(-80, -20, 150, 40, seed).translated(&at);
        for engine in [Engine::Tiles, Engine::HashLife, Engine::Auto] {
            let cells = if seed % 2 == 0 { cells.clone() } else { cells.recentred(&Point::ORIGIN) };
            agrees_with_list(Evolver::new(Settings { engine, threads, ..Settings::default() }), life(cells), &rounds, &at);
        }
    }

    #[test]
    fn engines_agree_on_every_rule(rule in any_rule(), seed: u64, rounds in any_rounds(20)) {
        let world = World::new(&soup(-9, 55, 20, 20, seed), rule, (seed % 2).into());
        for engine in [Engine::Tiles, Engine::HashLife] {
            agrees_with_list(evolver(engine), world.clone(), &rounds, &Point::ORIGIN);
        }
    }

    #[test]
    fn engines_agree_at_every_vector_width(rule in prop_oneof![any_rule(), any_rule_with_states(), any_ranged_rule()], seed: u64, rounds in any_rounds(5)) {
        let world = World::new(&state_soup(-9, 55, 16, 16, rule.states(), seed), rule, UBig::ZERO);
        let has_hashlife = !world.rule.needs_blocks() && !world.rule.topology.is_bounded();
        for engine in [Engine::Tiles].into_iter().chain(has_hashlife.then_some(Engine::HashLife)) {
            let settings = Settings { engine, threads: 1, ..Settings::default() };
            kernel::at_every_level(|| agrees_with_list(Evolver::new(settings), world.clone(), &rounds, &Point::ORIGIN));
        }
    }

    #[test]
    fn engines_agree_in_bounded_worlds(rule in any_rule(), topology in any_bounded_topology(), seed: u64, rounds in any_rounds(20)) {
        let world = World::new(&soup(-70, -70, 140, 140, seed), rule.in_world(topology), UBig::ZERO);
        agrees_with_list(evolver(Engine::Auto), world, &rounds, &Point::ORIGIN);
    }

    #[test]
    fn engines_agree_in_every_family_with_states(rule in any_rule_with_states(), seed: u64, rounds in any_rounds(20), threads in 1..3usize) {
        // The SIMD kernel runs History only where there is no boundary cell.
        let states = if seed % 2 == 0 { rule.states() } else { rule.states().min(6) };
        let world = World::new(&state_soup(-9, 55, 20, 20, states, seed), rule, UBig::ZERO);
        for engine in [Engine::Tiles, Engine::HashLife] {
            agrees_with_list(Evolver::new(Settings { engine, threads, ..Settings::default() }), world.clone(), &rounds, &Point::ORIGIN);
        }
    }

    #[test]
    fn engines_agree_on_states_in_bounded_worlds(rule in any_rule_with_states(), topology in any_bounded_topology(), seed: u64, rounds in any_rounds(8)) {
        let cells = state_soup(-70, -70, 140, 140, rule.states(), seed);
        agrees_with_list(evolver(Engine::Auto), World::new(&cells, rule.in_world(topology), UBig::ZERO), &rounds, &Point::ORIGIN);
    }

    #[test]
    fn engines_agree_on_larger_than_life(rule in any_ranged_rule(), seed: u64, rounds in any_rounds(5), threads in 1..3usize) {
        let cells = state_soup(-14, -12, 26, 24, rule.states(), seed).recentred(&Point::new(seed % 3, 0));
        let world = World::new(&cells, rule, (seed % 2).into());
        agrees_with_list(Evolver::new(Settings { threads, ..Settings::default() }), world, &rounds, &Point::ORIGIN);
    }

    #[test]
    fn engines_agree_beyond_golly(rule in any_rule_beyond_golly(), seed: u64, rounds in any_rounds(9), threads in 1..3usize) {
        let cells = state_soup(-14, -12, 26, 24, rule.states(), seed).recentred(&Point::new(seed % 3, seed % 5));
        let world = World::new(&cells, rule, (seed % 2).into());
        let has_hashlife = !world.rule.needs_blocks() && !world.rule.topology.is_bounded();
        for engine in [Engine::Tiles].into_iter().chain(has_hashlife.then_some(Engine::HashLife)) {
            agrees_with_list(Evolver::new(Settings { engine, threads, ..Settings::default() }), world.clone(), &rounds, &Point::ORIGIN);
        }
    }

    #[test]
    fn a_reversible_rule_comes_back(rule in any_rule_beyond_golly(), seed: u64, generations in 1..30u64) {
        let start = World::new(&state_soup(-9, -9, 18, 18, rule.states(), seed), rule, (seed % 2).into());
        if let Some(reversed) = after(&start, generations).time_reversed() {
            let back = after(&reversed, generations).time_reversed().unwrap();
            prop_assert!(back.cells == start.cells && back.odd_phase == start.odd_phase && back.rule == start.rule);
        }
    }

    #[test]
    fn the_stepper_agrees_in_every_family(rule in prop_oneof![any_rule(), any_rule_with_states(), any_ranged_rule(), any_rule_beyond_golly()], seed: u64) {
        let world = World::new(&state_soup(-5, -6, 12, 12, rule.states(), seed), rule.unbounded(), (seed % 2).into());
        let stepped = Stepper::new(&world.rule).step(&world.cells.sites().collect::<Vec<_>>(), world.odd_phase);
        prop_assert!(stepped.is_sorted() && Pattern::from_sites(stepped) == after(&world, 1).cells);
    }

    #[test]
    fn a_stopped_step_leaves_a_true_generation_and_a_sound_engine(seed: u64, pauses in 0..60usize) {
        let start = life(soup(0, 0, 90, 90, seed));
        let expected = after(&start, 256);
        for engine in Engine::ALL {
            let mut evolver = evolver(engine);
            let mut job = Job::new(ticking_clock, async |pace| evolver.advance(&start, &256u32.into(), pace).await);
            let early = (0..pauses).find_map(|_| job.run_until(Duration::ZERO));
            job.send(Signal::Stop);
            let stopped = early.unwrap_or_else(|| job.finish()).world;
            let rest = UBig::from(256u32) - &stopped.generation;
            prop_assert!(advance(&mut evolver, &stopped, rest) == expected, "{engine:?}");
        }
    }
}

#[test]
fn methuselahs_reach_their_known_populations() {
    for engine in Engine::ALL {
        for (cells, generations, population) in [(R_PENTOMINO, 1103u32, 116u32), (ACORN, 5206, 633)] {
            let world = advance(&mut evolver(engine), &life(picture(cells)), generations);
            assert_eq!(world.cells.population(), population.into(), "{engine:?}");
        }
    }
}

#[test]
fn a_glider_is_where_it_should_be_after_2_to_the_200() {
    let distance = IBig::ONE << 198;
    let expected = picture(GLIDER).translated(&Point::new(distance.clone(), distance));
    let mut evolver = evolver(Engine::Auto);
    assert_eq!(advance(&mut evolver, &life(picture(GLIDER)), UBig::ONE << 200).cells, expected);
    assert_eq!(evolver.leader(), Some(Engine::HashLife));
}

#[test]
fn hashlife_collects_in_mid_step_under_a_tiny_limit() {
    for seed in 0..4 {
        let start = life(soup(0, 0, 64, 64, seed));
        let mut cramped =
            Evolver::new(Settings { engine: Engine::HashLife, max_memory: 150_000, ..Settings::default() });
        assert_eq!(advance(&mut cramped, &start, 1000u32), after(&start, 1000));
    }
}

#[test]
fn at_the_memory_limit_the_last_finished_generation_is_kept() {
    let start = World::new(&soup(0, 0, 9, 9, 1), "B2/S".parse::<Rule>().unwrap(), UBig::ZERO);
    for engine in Engine::ALL {
        let mut cramped = Evolver::new(Settings { engine, max_memory: 100_000, ..Settings::default() });
        let Advance { world, error } = try_advance(&mut cramped, &start, 1u32 << 20);
        assert_eq!(error, Some(EngineError::OutOfMemory(100_000)), "{engine:?}");
        assert!(world.generation > UBig::ZERO);
        assert!(world == after(&start, u64::try_from(&world.generation).unwrap()), "{engine:?}");
    }
}

#[test]
fn a_vast_pattern_that_outgrows_the_memory_is_not_said_to_be_too_wide() {
    let near = soup(0, 0, 9, 9, 1);
    let cells = near.blend(Blend::Or, &near.translated(&Point::new(IBig::ONE << 70, 0)));
    let start = World::new(&cells, "B2/S".parse::<Rule>().unwrap(), UBig::ZERO);
    let mut cramped = Evolver::new(Settings { max_memory: 300_000, ..Settings::default() });
    assert_eq!(try_advance(&mut cramped, &start, 1u32 << 20).error, Some(EngineError::OutOfMemory(300_000)));
}

#[test]
fn a_snapshot_shares_what_did_not_change() {
    let still = Pattern::from_cells(
        (0..400).flat_map(|block| [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| (block * 67 + x, y + 500))),
    );
    let start = life(still.blend(Blend::Or, &picture(GLIDER)));
    for engine in [Engine::Tiles, Engine::HashLife] {
        let mut evolver = evolver(engine);
        let first = advance(&mut evolver, &start, 1u8);
        let second = advance(&mut evolver, &first, 1u8);
        assert!(second.cells.bytes_beyond(&first.cells, usize::MAX) < 4000, "{engine:?}");
    }
}

#[test]
fn an_engine_is_stored_under_its_name() {
    assert_eq!(Engine::ALL.map(Engine::name), ["auto", "list", "tiles", "hashlife"]);
    for engine in Engine::ALL {
        assert_eq!(serde_json::to_value(engine).unwrap(), engine.name());
    }
}

#[test]
fn an_evolver_can_move_to_another_thread() {
    let mut evolver = evolver(Engine::Auto);
    let first = advance(&mut evolver, &life(picture(GLIDER)), 4u8);
    let second = std::thread::spawn(move || advance(&mut evolver, &first, 4u8)).join().unwrap();
    assert_eq!(second.cells, picture(GLIDER).translated(&Point::new(2, 2)));
}

#[test]
fn the_race_is_only_among_engines_that_can_run_the_world() {
    let mut evolver = evolver(Engine::Auto);
    advance(&mut evolver, &life(picture(GLIDER)), UBig::ONE << 100);
    assert_eq!(evolver.leader(), Some(Engine::HashLife));
    let torus = World::new(&picture(GLIDER), "B3/S23:T8,8".parse().unwrap(), UBig::ZERO);
    assert_eq!(advance(&mut evolver, &torus, 3200u32).cells, torus.cells);
    assert_eq!(evolver.leader(), Some(Engine::Tiles));
}

#[test]
fn engines_decline_what_they_cannot_run() {
    let torus = World::new(&picture(GLIDER), "B3/S23:T8,8".parse().unwrap(), UBig::ZERO);
    assert_eq!(try_advance(&mut evolver(Engine::HashLife), &torus, 1u8).error, Some(EngineError::BoundedWorld));
    let wide = life(picture(GLIDER).blend(Blend::Or, &picture(GLIDER).translated(&Point::new(IBig::ONE << 70, 0))));
    assert_eq!(try_advance(&mut evolver(Engine::Tiles), &wide, 1u8).error, Some(EngineError::TooWide));
    assert_eq!(advance(&mut evolver(Engine::Auto), &wide, 4u8).cells, wide.cells.translated(&Point::new(1, 1)));
}

#[test]
fn the_built_in_rules_do_what_they_are_known_for() {
    let run = |rule: &str, cells: &str, generations: u32| {
        advance(&mut evolver(Engine::Auto), &World::new(&digits(cells), rule.parse().unwrap(), UBig::ZERO), generations)
            .cells
    };
    assert_eq!(run("WireWorld", "2133333", 4), digits("3333213"));
    assert_eq!(run("Brian's Brain", "21 21", 5), digits("21 21").translated(&Point::new(5, 0)));
    assert_eq!(run("LifeHistory", "... 131", 1), digits(".1. 232 .1."));
    let [earlier, later] = [11_000, 11_104].map(|generations| run("Langton's Ant", "2", generations).population());
    assert_eq!(later - earlier, 12u8.into(), "the highway adds 12 cells in each 104 steps");
    let one = ".22222222 217.14.142 2.222222.2 272....212 212....212 2.2....212 272....212 21222222122222 2.71.71.7111112 .2222222222222";
    let two = run("Langton's Loops", one, 151);
    assert_eq!(
        two.inside(&crate::pattern::Rect::sized(Point::new(11, 0), 15, 10)),
        digits(one).translated(&Point::new(11, 0))
    );
}

#[test]
fn many_threads_give_the_cells_of_one_also_while_hashlife_collects() {
    let start = life(soup(0, 0, 700, 700, 1));
    let expected = advance(&mut evolver(Engine::Tiles), &start, 2048u32);
    for (engine, max_memory) in
        [(Engine::Tiles, 512 << 20), (Engine::HashLife, 512 << 20), (Engine::HashLife, 12 << 20)]
    {
        let mut crowded = Evolver::new(Settings { engine, threads: 16, max_memory, ..Settings::default() });
        assert!(advance(&mut crowded, &start, 2048u32) == expected, "{engine:?} in {max_memory}");
    }
}

/// The populations are those that bgolly gives.
#[test]
fn a_cell_that_counts_itself_does_so_under_b0_too() {
    let cells = picture(".O..O OOO.O O.OOO OO..O .OOOO O...OO").translated(&Point::new(-6, -6));
    for (counts, populations) in [("S0..3,B0..2", [19, 16, 12]), ("S3..8,B0..3", [39, 53, 68])] {
        let start = World::new(&cells, format!("R1,C0,M1,{counts},NM:T12,12").parse().unwrap(), UBig::ZERO);
        assert_eq!([2, 4, 6].map(|generations| after(&start, generations).cells.root().population()), populations);
    }
}

#[test]
fn a_dense_soup_is_handed_from_wide_tiles_to_square_ones_as_it_settles() {
    let start = life(soup(0, 0, 640, 512, 1));
    let expected = advance(&mut evolver(Engine::HashLife), &start, 1203u32);
    for engine in [Engine::Tiles, Engine::Auto] {
        let mut evolver = evolver(engine);
        let end = [40u32, 1, 1000, 162].iter().fold(start.clone(), |world, &leg| advance(&mut evolver, &world, leg));
        assert!(end == expected, "{engine:?}");
    }
}
