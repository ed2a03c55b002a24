//! The solver against known answers, and against brute force under random rules.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use proptest::prelude::*;

use super::backtracking::{Backtracking, Order};
use super::frontier::Frontiers;
use super::learning::Learning;
use super::strategy::Outcome;
use super::*;
use crate::analysis::{list_from, oriented};
use crate::engine::Stepper;
use crate::job::{Job, at_once, ticking_clock};
use crate::pattern::tests::{cells_of, picture, seeded};
use crate::pattern::{Cell, Point, Rect, Site};
use crate::rule::Rule;
use crate::rule::tests::{any_bounded_topology, any_rule};

/// By Heule, Hartman, Kwekkeboom and Noels.
const GARDEN_OF_EDEN: &str =
    ".O.OOO.O.. ..O.O.O..O O.OOO..OO. .O.OOOOO.O O..O..OOOO OOOO..O..O O.OOOOO.O. .OO..OOO.O O..O.O.O.. ..O.OOO.O.";

pub fn world(rows: &str, rule: &str) -> World {
    World::new(&picture(rows), rule.parse().unwrap(), 0u8.into())
}

fn wanted(period: usize, [dx, dy]: [i64; 2], [width, height]: [i64; 2]) -> Wanted {
    let area = Rect::sized(Point::ORIGIN, width, height);
    Wanted { area, period, displacement: Cell::new(dx, dy), symmetry: BoxSymmetry::NONE, painted: Vec::new() }
}

fn parent_of(target: &World, generations: usize, margin: usize) -> Result<Answer, SolverError> {
    at_once(async |pace| parent(target, generations, margin, &Effort::default(), pace).await)
}

fn completed(drawing: &World, period: usize, margin: usize, unlike: &[Pattern]) -> Answer {
    at_once(async |pace| complete(drawing, period, margin, unlike, &Effort::default(), pace).await).unwrap()
}

fn found_in(world: &World, wanted: &Wanted) -> Result<Answer, SolverError> {
    at_once(async |pace| find(world, wanted, &[], &Effort::default(), pace).await)
}

fn listed(world: &World, wanted: &Wanted, max_cells: Option<u32>) -> Vec<World> {
    let listing = at_once(async |pace| find_all(world, wanted, max_cells, &Effort::default(), pace).await).unwrap();
    assert!(listing.is_complete);
    listing.worlds
}

#[track_caller]
fn cells(answer: Answer) -> Pattern {
    let Answer::Found { world, .. } = answer else { panic!("{answer:?}") };
    world.cells
}

fn later(world: &World, generations: usize) -> World {
    at_once(async |pace| Evolver::new(Settings::default()).advance(world, &generations.into(), pace).await).world
}

/// Every pattern in a box at the origin, but the empty one.
fn all_in([width, height]: [i64; 2]) -> impl Iterator<Item = Vec<Site>> {
    let site = move |index: i64| Site::from(Cell::new(index % width, index / width));
    (1..1 << (width * height))
        .map(move |bits| (0..width * height).filter(|index| bits >> index & 1 == 1).map(site).collect())
}

/// A period's phases, if they stay in the box and are just what is wanted.
fn phases_if_wanted(start: Vec<Site>, wanted: &Wanted, stepper: &Stepper) -> Option<Vec<Vec<Site>>> {
    let Wanted { period, displacement, .. } = *wanted;
    let mut phases = vec![start];
    for time in 0..2 * period {
        let fits = phases[time].iter().all(|site| wanted.area.contains(&Point::new(site.cell.x, site.cell.y)));
        (fits || time >= period).then_some(())?;
        phases.push(stepper.step(&phases[time], time % 2 == 1));
    }
    let repeats = |every: usize| {
        let way = displacement * every as i64;
        let way = Cell::new(way.x / period as i64, way.y / period as i64);
        (0..=period)
            .all(|time| phases[time].iter().map(|site| site.moved(way)).eq(phases[time + every].iter().copied()))
    };
    (repeats(period) && !(1..period).any(repeats)).then(|| phases[..period].into())
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn every_strategy_agrees_with_brute_force_on_what_a_box_holds(
        rule in any_rule(), period in 1..=4usize, dx in -1..=1i64, dy in 0..=1i64, size in prop::sample::select(vec![[4, 3], [3, 4], [6, 2]])
    ) {
        let world = World { rule, ..World::default() };
        let wanted = wanted(period, if period < 2 { [0, 0] } else { [dx, dy] }, size);
        let stepper = Stepper::new(&world.rule);
        let is_wanted = |start: Vec<Site>| phases_if_wanted(start, &wanted, &stepper).is_some();
        let exists = all_in(size).any(is_wanted);
        let network = Arc::new(at_once(async |pace| wanted.task(&world, pace).await).unwrap().network);
        // So little memory that it is forever being cleared.
        let backtracking = || Backtracking::new(network.clone(), Order::Lines(Frontiers::new(&network, 30_000)));
        let strategies: [Box<dyn strategy::Strategy>; 3] =
            [Box::new(backtracking()), Box::new(backtracking().alive_first()), Box::new(Learning::new(network.clone(), 0))];
        for mut strategy in strategies {
            let outcome = std::iter::repeat_with(|| strategy.work()).flatten().next();
            prop_assert_eq!(matches!(outcome, Some(Outcome::Solved(_))), exists);
        }
        if exists {
            prop_assert!(is_wanted(list_from(&cells(found_in(&world, &wanted).unwrap()), &Point::ORIGIN)));
        }
    }

    #[test]
    fn the_list_has_each_object_that_touches_itself_once(rule in any_rule(), period in 1..=2usize) {
        let world = World { rule, ..World::default() };
        let wanted = wanted(period, [0, 0], [3, 3]);
        let stepper = Stepper::new(&world.rule);
        let symmetries = world.rule.symmetries();
        let stride = if world.rule.has_phases() { 2 } else { 1 };
        let form = |phases: Vec<Vec<Site>>| {
            phases.iter().step_by(stride).flat_map(|sites| symmetries.iter().map(|&each| oriented(sites, each))).min()
        };
        let phases = |start: Vec<Site>| phases_if_wanted(start, &wanted, &stepper);
        let list: Vec<_> = listed(&world, &wanted, None).iter().map(|each| form(phases(list_from(&each.cells, &Point::ORIGIN)).unwrap())).collect();
        let distinct: BTreeSet<_> = list.iter().cloned().collect();
        prop_assert_eq!(distinct.len(), list.len());
        // With the middle cell alive throughout, all cells touch.
        let is_joined = |phases: &Vec<Vec<Site>>| phases.iter().all(|sites| sites.contains(&Cell::new(1, 1).into()));
        for object in all_in([3, 3]).filter_map(phases).filter(is_joined) {
            prop_assert!(distinct.contains(&form(object)));
        }
    }

    #[test]
    fn a_parent_is_found_if_brute_force_finds_one(rule in any_rule(), bits in 0..256u32, generations in 1..=2usize) {
        let corners = [(0, 0), (3, 2)];
        let inner = (0..8).filter(|index| bits >> index & 1 == 1).map(|index| ((index + 2) % 4, (index + 2) / 4));
        let target = World::new(&Pattern::from_cells(inner.chain(corners)), rule, 4u8.into());
        let stepper = Stepper::new(&target.rule);
        let goal = list_from(&target.cells, &Point::ORIGIN);
        let leads_there = |start: Vec<Site>| (4 - generations..4).fold(start, |sites, time| stepper.step(&sites, time % 2 == 1)) == goal;
        let answer = parent_of(&target, generations, 0).unwrap();
        prop_assert_eq!(matches!(answer, Answer::Found { .. }), all_in([4, 3]).any(leads_there));
    }

    #[test]
    fn what_had_a_parent_gets_one_in_any_world(rule in any_rule(), topology in any_bounded_topology(), seed in any::<u64>()) {
        let start = World::new(&crate::pattern::tests::soup(-3, -3, 5, 5, seed), rule.in_world(topology), 0u8.into());
        let target = later(&start, 1);
        prop_assume!(target.cells.bounds().is_some_and(|bounds| bounds.area() < 150.into()));
        let Ok(Answer::Found { world, .. }) = parent_of(&target, 1, 5) else { panic!("no parent") };
        prop_assert_eq!(later(&world, 1), target);
    }
}

#[test]
fn the_still_lifes_of_up_to_fourteen_cells_are_as_many_as_are_known() {
    let counts = |wanted: &Wanted, max_cells: u32| {
        let mut counts = BTreeMap::new();
        for world in listed(&World::default(), wanted, Some(max_cells)) {
            *counts.entry(world.cells.population()).or_insert(0) += 1;
        }
        counts.into_values().collect::<Vec<usize>>()
    };
    assert_eq!(counts(&wanted(1, [0, 0], [8, 8]), 10), [2, 1, 5, 4, 9, 10, 25]);
    // None is over 12 cells wide. With the first cell pinned, each is found in one place and not in up to eleven.
    let painted = (0..=11).map(|x| Painted { phase: 0, cell: Cell::new(x, 0), is_alive: x == 11 }).collect();
    let pinned = Wanted { painted, ..wanted(1, [0, 0], [23, 12]) };
    assert_eq!(counts(&pinned, 14), [2, 1, 5, 4, 9, 10, 25, 46, 121, 240, 619]);
}

#[test]
fn the_smallest_ship_of_a_third_the_speed_of_light_needs_sixteen_columns() {
    let life = World::default();
    assert_eq!(cells(found_in(&life, &wanted(3, [0, 1], [16, 5])).unwrap()).population(), 25u8.into());
    assert_eq!(found_in(&life, &wanted(3, [0, 1], [15, 5])), Ok(Answer::None));
    let two_threads = Effort::new(2, None);
    let answer = at_once(async |pace| find(&life, &wanted(3, [0, -1], [15, 5]), &[], &two_threads, pace).await);
    assert_eq!(answer, Ok(Answer::None));
}

#[test]
fn a_pattern_has_the_symmetry_and_the_cells_that_were_asked_for() {
    let life = World::default();
    for symmetry in BoxSymmetry::ALL {
        let found = cells(found_in(&life, &Wanted { symmetry, ..wanted(2, [0, 0], [9, 9]) }).unwrap());
        assert!(symmetry.turns().all(|turn| found.turned(turn).at_origin() == found.at_origin()), "{}", symmetry.name);
    }
    let painted =
        [false, true].map(|is_alive| Painted { phase: is_alive.into(), cell: Cell::new(1, 1), is_alive }).into();
    let found = cells(found_in(&life, &Wanted { painted, ..wanted(2, [0, 0], [8, 8]) }).unwrap());
    assert!(!found.contains(&Point::new(1, 1)) && later(&life.with_cells(&found), 1).cells.contains(&Point::new(1, 1)));
    let with = |name: &str, wanted: Wanted| Wanted { symmetry: name.parse().unwrap(), ..wanted };
    let refusals = [
        (&life, with("C4", wanted(2, [0, 0], [5, 6])), SolverError::BoxNotSquare("quarter-turn")),
        (&life, with("D2|", wanted(4, [1, 0], [5, 6])), SolverError::MovementLacksSymmetry("left-right")),
        (&world("", "B2/S34H"), with("D2|", wanted(2, [0, 0], [5, 5])), SolverError::RuleLacksSymmetry("left-right")),
        (&world("", "/2/3"), wanted(2, [0, 0], [5, 5]), SolverError::Rule("/2/3".into())),
        (&life, wanted(100, [0, 0], [200, 200]), SolverError::TooLarge),
    ];
    for (world, wanted, error) in refusals {
        assert_eq!(found_in(world, &wanted), Err(error));
    }
}

#[test]
fn only_a_garden_of_eden_is_an_orphan_and_parents_are_small() {
    assert_eq!(parent_of(&world(GARDEN_OF_EDEN, "B3/S23"), 1, 2), Ok(Answer::Orphan));
    let lone_cell = world("O", "B3/S23");
    assert_eq!(parent_of(&lone_cell, 1, 0), Ok(Answer::None));
    assert_eq!(cells(parent_of(&lone_cell, 1, 3).unwrap()).population(), 3u8.into());
    let eater = world("OO.. O.O. ..O. ..OO", "B3/S23");
    assert!((1..=3).all(|generations| cells(parent_of(&eater, generations, 4).unwrap()).population() <= 7u8.into()));
    assert_eq!(parent_of(&World::default(), 1, 3), Err(SolverError::NoCells));
}

#[test]
fn a_parent_is_found_however_far_away_and_under_rules_that_alternate() {
    let far = Point::new(dashu_int::IBig::ONE << 200, -7);
    for rule in ["B3/S23", "B3/S23|B36/S23", "B2/S34H"] {
        let start = World::new(&picture("OO.O .OOO").translated(&far), rule.parse().unwrap(), 5u8.into());
        let target = later(&start, 2);
        let Ok(Answer::Found { world, .. }) = parent_of(&target, 2, 4) else { panic!("{rule}") };
        assert_eq!(later(&world, 2), target);
    }
}

#[test]
fn a_drawing_is_completed_with_few_cells_and_each_other_answer_is_new() {
    let corner = world("OO O.", "B3/S23");
    assert_eq!(cells(completed(&corner, 1, 3, &[])), picture("OO OO"));
    let mut answers = Vec::new();
    while let Answer::Found { world, .. } = completed(&corner, 1, 2, &answers) {
        assert!(cells_of(&world.cells).is_superset(&cells_of(&corner.cells)));
        assert!(answers.iter().all(|each| !cells_of(&world.cells).is_superset(&cells_of(each))));
        answers.push(world.cells);
    }
    assert!(answers.len() > 2);
    assert_eq!(completed(&world(".O. OOO .O.", "B3/S23"), 1, 3, &[]), Answer::None);
    assert_eq!(cells(completed(&world("OO", "B3/S23"), 2, 2, &[])).population(), 3u8.into());
}

#[test]
fn a_search_that_runs_out_of_time_gives_up_and_says_how_far_it_got() {
    let effort = Effort::new(1, Some(Duration::from_millis(2)));
    let hard = wanted(19, [0, 0], [9, 9]);
    let life = World { rule: Rule::default(), ..World::default() };
    let answer = Job::new(ticking_clock, async |pace| find(&life, &hard, &[], &effort, pace).await).finish();
    assert_eq!(answer, Ok(Answer::GaveUp));
    assert!(effort.was_cut_short() && effort.dead_ends() > 0 && effort.take_attempt().is_some());
}
