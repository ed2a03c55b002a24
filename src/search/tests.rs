//! The soups are Catagolue's, and their fates are those that a census finds.

use super::plan::PlanError;
use super::*;
use crate::analysis::{Ash, MAX_LIFETIME, SoupSearcher, StopReason, run_to_fate};
use crate::engine::{Evolver, Settings};
use crate::job::at_once;
use crate::pattern::tests::picture;
use crate::pattern::{Blend, Pattern, Point, Site};
use crate::rule::Rule;
use crate::world::World;

fn plan(rule: &str, symmetry: &str) -> Plan {
    let symmetry = symmetry.parse().unwrap();
    Plan { rule: rule.parse().unwrap(), prefix: "test".into(), symmetry, size: None, densities: vec![0.5], soups: 1 }
}

fn settle(searcher: &mut SoupSearcher, cells: &[Site]) -> Ash {
    at_once(async |pace| searcher.settle(cells, pace).await)
}

#[test]
fn a_soup_is_the_bits_of_its_seeds_hash() {
    // The SHA-256 of "test0" begins with 590c and 9f84.
    let cells = plan("Life", "C1").cells(0);
    let first_rows = Pattern::from_sites(cells.into_iter().filter(|site| site.cell.y < 2));
    assert_eq!(first_rows, picture(".O.OO..O....OO.. O..OOOOOO....O.."));
}

/// The table has lifelib 2.5.6's soups for the seed `k_ab0`: a digest of each, and its populations at generation 2,000.
#[test]
fn every_symmetry_gives_lifelibs_soup_among_hexagons_and_squares() {
    let rows: Vec<Vec<&str>> = include_str!("lifelib.tsv").lines().map(|row| row.split('\t').collect()).collect();
    assert!(rows[1..].iter().map(|row| row[0]).eq(Symmetry::ALL.map(|symmetry| symmetry.to_string())));
    let digest = |cells: &Pattern| {
        let cells = cells.at_origin().recentred(&Point::ORIGIN);
        let terms = cells.cells().map(|(x, y)| (x + 1).pow(2) * (y + 1).pow(3));
        terms.sum::<i64>().to_string()
    };
    for row in &rows[1..] {
        for column in [2, 3] {
            let plan = Plan { prefix: "k_ab".into(), ..plan(rows[0][column], row[0]) };
            let soup = plan.document(0, "").world;
            let mirrored = Pattern::from_cells(soup.cells.cells().map(|(x, y)| (-x, y)));
            let is_mirror_image = plan.rule.is_life() && digest(&mirrored) == row[1];
            assert!(digest(&soup.cells) == row[1] || is_mirror_image, "{} {}", plan.rule, row[0]);
            let mut evolver = Evolver::new(Settings::default());
            let later = at_once(async |pace| evolver.advance(&soup, &2000u16.into(), pace).await).world;
            assert_eq!(later.cells.population().to_string(), row[column], "{} {}", plan.rule, row[0]);
        }
    }
}

#[test]
fn a_hexagonal_soup_fills_a_world_of_its_size() {
    for size in [[16, 16], [15, 9]] {
        let rule = format!("B2/S34H:T{},{}", size[0], size[1]);
        let plan = Plan { size: Some(size), densities: vec![1.0], ..plan(&rule, "C1") }.checked().unwrap();
        assert_eq!(plan.document(0, "").world.cells.root().population(), u64::from(size[0] * size[1]));
    }
}

#[test]
fn every_fate_is_that_of_a_census() {
    for (rule, symmetry, soups) in [
        ("Life", "C1", 120),
        ("Life", "D8_1", 25),
        ("Life", "1x256", 5),
        ("HighLife", "C2_2", 10),
        ("B2/S34H", "C6", 10),
        ("B3/S2-i34q", "C1", 20),
    ] {
        let plan = plan(rule, symmetry);
        let mut searcher = SoupSearcher::new(&plan.rule, Settings::default());
        for number in 0..soups {
            let ash = settle(&mut searcher, &plan.cells(number));
            if ash.ending != StopReason::Settled {
                assert_ne!(rule, "Life");
                continue;
            }
            let world = plan.document(number, "").world;
            let fate = at_once(async |pace| run_to_fate(&world, &MAX_LIFETIME.into(), Settings::default(), pace).await)
                .unwrap()
                .unwrap();
            let mut found: Vec<_> =
                ash.objects.iter().map(|(kind, count)| (&kind.identity.apgcode, *count as usize)).collect();
            let mut counted: Vec<_> =
                fate.census.tallies.iter().map(|tally| (&tally.identity.apgcode, tally.places.len())).collect();
            found.sort();
            counted.sort();
            let expected = (fate.world.generation.clone(), fate.world.cells.root().population(), counted);
            assert_eq!((ash.generation.into(), ash.population, found), expected, "{rule} {symmetry} {number}");
        }
    }
}

#[test]
fn a_ship_that_has_left_can_still_be_hit() {
    // The spaceship from the west meets the glider long after the glider has been classed as escaped.
    let glider = picture(".O. ..O OOO").translated(&Point::new(0, 90));
    let block = picture("OO OO");
    let rule = Rule::default();
    let mut searcher = SoupSearcher::new(&rule, Settings::default());
    let mut collisions = 0;
    for x in -130..-110 {
        let ship = picture("O..O. ....O O...O .OOOO").translated(&Point::new(x, 210));
        let cells = [&glider, &ship].into_iter().fold(block.clone(), |all, part| all.blend(Blend::Or, part));
        let world = World::new(&cells, rule.clone(), 0u8.into());
        let fate = at_once(async |pace| run_to_fate(&world, &MAX_LIFETIME.into(), Settings::default(), pace).await)
            .unwrap()
            .unwrap();
        let ash = settle(&mut searcher, &cells.recentred(&Point::ORIGIN).sites().collect::<Vec<_>>());
        assert_eq!(fate.world.generation, ash.generation.into());
        collisions += u32::from(ash.generation > 400);
    }
    assert!(collisions > 5);
}

#[test]
fn growth_is_cut_off_under_any_kind_of_rule() {
    for rule in ["B2/S", "B3/S012345678", "345/2/4"] {
        let plan = plan(rule, "C1");
        let ash = settle(&mut SoupSearcher::new(&plan.rule, Settings::default()), &plan.cells(0));
        assert!(ash.ending == StopReason::TooLarge && ash.population > 20_000, "{rule}: {ash:?}");
    }
}

#[test]
fn a_soup_has_its_density_and_fills_a_world_of_its_size() {
    let plan =
        Plan { size: Some([101, 60]), densities: read_densities("10%, 1").unwrap(), ..plan("B3/S23:T101,60", "C1") }
            .checked()
            .unwrap();
    assert!((540..670).contains(&plan.cells(0).len()));
    assert_eq!(plan.document(1, "").world.cells.root().population(), 6060);
    assert_eq!(Plan { size: Some([102, 60]), ..plan }.checked(), Err(PlanError::LargerThanWorld));
}

#[test]
fn densities_are_shares_or_percentages_and_nothing_that_could_be_either() {
    assert_eq!(read_densities(" .35, 35 %;0,1,"), Ok(vec![0.35, 0.35, 0.0, 1.0]));
    for text in ["35", "0,35", "-0.1", "NaN", "101%", "0.1 0.2"] {
        assert!(read_densities(text).is_err(), "{text}");
    }
}

#[test]
fn trails_are_no_part_of_a_soups_fate() {
    let r_pentomino: Vec<Site> = picture(".OO OO. .O.").recentred(&Point::ORIGIN).sites().collect();
    let ash = settle(&mut SoupSearcher::new(&"LifeHistory".parse().unwrap(), Settings::default()), &r_pentomino);
    assert_eq!((ash.ending, ash.generation, ash.population), (StopReason::Settled, 1103, 116));
}

#[test]
fn a_state_with_any_one_value_replaced_is_refused_or_can_be_kept_again() {
    use serde_json::{Value, json};
    fn pointers(value: &Value, path: String, found: &mut Vec<String>) {
        match value {
            Value::Array(items) => {
                (0..items.len().min(2)).for_each(|at| pointers(&items[at], format!("{path}/{at}"), found))
            }
            Value::Object(keys) => keys.iter().for_each(|(key, item)| pointers(item, format!("{path}/{key}"), found)),
            _ => {}
        }
        found.push(path);
    }
    let stored: Value = serde_json::from_str(include_str!("../../tests/stored/search-v1.json")).unwrap();
    let mut places = Vec::new();
    pointers(&stored, String::new(), &mut places);
    let mut refused = 0;
    for place in &places {
        for junk in [json!(null), json!(0), json!(-1), json!(u64::MAX), json!(""), json!("9999999999999o!"), json!([])]
        {
            let mut state = stored.clone();
            *state.pointer_mut(place).unwrap() = junk;
            let Ok(mut findings) = SearchState::read(&state).inspect_err(|_| refused += 1) else { continue };
            let mut searcher = SoupSearcher::new(&findings.plan.rule, Settings::default());
            findings.plan.soups = findings.plan.soups.max(41);
            let cells = findings.plan.cells(findings.soups);
            findings.add(at_once(async |pace| searcher.settle(&cells, pace).await));
            assert!(SearchState::read(&json!(SearchState::of(&findings))).is_ok(), "{place}");
        }
    }
    assert!(refused > places.len());
}
