//! Runs every entry, and checks what is said of it.

use super::*;
use crate::analysis::{identify, run_to_fate};
use crate::builtin::Query;
use crate::engine::{Evolver, Settings};
use crate::job::at_once;
use crate::pattern::{Blend, Pattern};

fn later(cells: &Pattern, generations: u64) -> Pattern {
    let world = World { cells: cells.clone(), ..World::default() };
    at_once(async |pace| Evolver::new(Settings::default()).advance(&world, &generations.into(), pace).await).world.cells
}

fn of_kinds(kinds: &'static [&str]) -> impl Iterator<Item = (&'static CatalogueEntry, &'static World)> {
    let all = entries().iter().zip(documents().iter().map(|document| &document.world));
    all.filter(|(entry, _)| kinds.contains(&entry.kind))
}

const REPEATING: &[&str] = &["Still life", "Oscillator", "Spaceship"];
const MACHINES: &[&str] = &["Gun", "Puffer", "Rake"];
const SETTLING: &[&str] = &["Methuselah", "Reaction"];
const PARTS: &[&str] = &["Reflector", "Eater", "Circuit"];

#[test]
fn every_row_is_read_and_is_of_a_kind_that_is_checked() {
    let checked = [REPEATING, MACHINES, SETTLING, PARTS, &["Pattern"]].map(|kinds| of_kinds(kinds).count());
    let rows = CATALOGUE.text().unwrap().lines().count() - 1;
    assert!(rows >= 600 && checked.iter().sum::<usize>() == rows, "{checked:?} of {rows}");
    for entry in entries() {
        assert_eq!(entries().iter().filter(|other| other.name == entry.name).count(), 1, "{}", entry.name);
    }
}

#[test]
fn what_repeats_has_its_kind_period_speed_and_code_and_is_known_by_its_name() {
    for (entry, world) in of_kinds(REPEATING).chain(of_kinds(PARTS)) {
        let identity = at_once(async |pace| identify(world, pace).await).expect(entry.name);
        let speed = if identity.moves() { identity.speed() } else { String::new() };
        assert_eq!((Some(identity.period), speed.as_str()), (entry.period, entry.speed), "{}", entry.name);
        assert!(PARTS.contains(&entry.kind) || identity.kind() == entry.kind.to_lowercase(), "{}", entry.name);
        assert_eq!(identity.apgcode.as_deref().unwrap_or_default(), entry.apgcode, "{}", entry.name);
        assert!(entry.apgcode.is_empty() || identity.name == Some(entry.name), "{}", entry.name);
    }
}

#[test]
fn guns_puffers_and_rakes_have_their_kind_period_and_speed() {
    for (entry, world) in of_kinds(MACHINES) {
        let growth = at_once(async |pace| crate::analysis::growth_of(world, pace).await).expect(entry.name);
        let speed = if entry.kind == "Gun" { String::new() } else { growth.repetition.speed(growth.lattice) };
        let found = (growth.kind.name(), Some(growth.repetition.period), speed.as_str());
        assert_eq!(found, (entry.kind.to_lowercase().as_str(), entry.period, entry.speed), "{}", entry.name);
    }
}

#[test]
fn the_others_come_to_the_population_that_is_stated() {
    for (entry, world) in of_kinds(SETTLING) {
        let limit = 100_000u32.into();
        let fate = at_once(async |pace| run_to_fate(world, &limit, Settings::default(), pace).await);
        let settled = fate.unwrap().expect(entry.name).world;
        assert_eq!(settled.generation, entry.fate.unwrap().generation.into(), "{}", entry.name);
    }
    for (entry, world) in of_kinds(SETTLING).chain(of_kinds(&["Pattern"])) {
        let Fate { generation, population } = entry.fate.unwrap();
        assert_eq!(later(&world.cells, generation).root().population(), population, "{}", entry.name);
    }
}

/// A glider placed `cells` cells along a lane.
fn glider_on(Lane { through, heading }: Lane, cells: i64) -> Pattern {
    let middle = through + heading * cells;
    let glider = [(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)];
    Pattern::from_cells(glider.map(|(x, y)| (middle.x + x * heading.x, middle.y + y * heading.y)))
}

#[test]
fn a_glider_on_a_lane_leaves_on_the_others_and_the_part_is_unharmed() {
    assert!(of_kinds(PARTS).all(|(entry, _)| !entry.routes.is_empty()));
    for (entry, document) in entries().iter().zip(documents()) {
        let part = &document.world.cells;
        for route in &entry.routes {
            let period = entry.period.unwrap();
            let works_after = |delay: u64| {
                let glider = later(&glider_on(route.input, -20), delay);
                let end = later(&part.blend(Blend::Or, &glider), period * (800 / period));
                let rest = end.blend(Blend::Xor, part);
                let has_left_on = |&lane: &Lane| {
                    let phases = [0, 1, 2, 3].map(|phase| later(&rest, phase));
                    let is_at = |along| {
                        phases.iter().any(|rest| glider_on(lane, along).blend(Blend::Subtract, rest).is_empty())
                    };
                    (0..400).any(is_at)
                };
                rest.root().population() == 5 * route.outputs.len() as u64 && route.outputs.iter().all(has_left_on)
            };
            assert!((0..period).any(works_after), "{}", entry.name);
        }
    }
}

#[test]
fn objects_are_found_by_name_kind_period_speed_and_plain_words() {
    let find = |words: &str| {
        let places = Query::new(words).find(documents().iter().map(|document| &document.about));
        places.into_iter().map(|place| &entries()[place]).collect::<Vec<_>>()
    };
    for (words, first) in [("Snark", "Snark"), ("breeder", "Riley's breeder"), ("spacefiller", "Max")] {
        assert_eq!(find(words)[0].name, first);
    }
    for words in ["period 3 oscillators", "p3 oscillator"] {
        let found = find(words);
        assert!(found.len() > 20 && found.iter().all(|entry| entry.period == Some(3)), "{words}");
    }
    assert!(find("c/4 diagonal ship").iter().any(|entry| entry.name == "glider"));
    assert!(find("prime").iter().any(|entry| entry.period == Some(37)));
}
