use super::*;
use crate::analysis::tests::{GUN_SYNTHESIS, from_rle, run, shape, with};
use crate::builtin::catalogue;
use crate::engine::tests::{GLIDER, after, life};
use crate::job::at_once;
use crate::pattern::tests::{cells_of, picture};
use crate::pattern::{Cell, Pattern, Turn};
use crate::world::World;

const BLOCK: &str = "OO OO";

fn words(world: &World) -> Option<String> {
    at_once(async |pace| growth(world, LONGEST_RUN_UP, pace).await).map(|growth| growth.to_string())
}

fn from_catalogue(name: &str) -> World {
    catalogue::documents().iter().find(|shape| shape.about.name == name).unwrap().world.clone()
}

/// A cell of the glider that the gun has fired first, when that has flown so far.
fn on_the_lane(gun: &World, distance: u64) -> Cell {
    let (x, y) = cells_of(&run(gun, 4 * distance).cells).into_iter().max_by_key(|(x, y)| x + y).unwrap();
    Cell { x, y }
}

fn glider_heading_north_west() -> Pattern {
    picture(GLIDER).turned(Turn::CLOCKWISE).turned(Turn::CLOCKWISE).at_origin()
}

#[test]
fn a_gun_that_a_far_glider_will_wreck_has_no_growth() {
    let gun = shape("Gosper glider gun");
    let middle = gun.cells.bounds().unwrap().centre().small().unwrap();
    for distance in [700, 7000, 500_000] {
        let world = with(&gun, &picture(GLIDER), middle.0 - distance, middle.1 - distance);
        let population = |generation: i64| run(&world, generation as u64).cells.root().population();
        assert!(population(4 * distance + 600_000) < population(4 * distance) + 5000, "it is wrecked");
        assert_eq!(words(&world), None, "{distance}");
    }
}

#[test]
fn a_gun_keeps_its_growth_beside_what_stays_clear() {
    let gun = shape("Gosper glider gun");
    for (cells, x, y) in [
        (picture(GLIDER), -700, 700),
        (glider_heading_north_west(), -700, -700),
        (picture(BLOCK), 700, 0),
        (picture("OOO"), 700, 600),
    ] {
        assert_eq!(words(&with(&gun, &cells, x, y)).unwrap(), "gun, period 30; emits glider", "{x}, {y}");
    }
}

#[test]
fn nothing_may_lie_in_the_way_of_a_stream_or_a_puffer() {
    let gun = shape("Gosper glider gun");
    for distance in [5000, 200_000] {
        let Cell { x, y } = on_the_lane(&gun, distance);
        assert_eq!(words(&with(&gun, &picture(BLOCK), x, y)), None);
        assert_eq!(words(&with(&gun, &glider_heading_north_west(), x, y)), None);
    }
    for puffer in [shape("Blinker puffer"), shape("Space rake"), from_catalogue("tubstretcher")] {
        let Repetition { period, displacement } =
            at_once(async |pace| growth(&puffer, 512, pace).await).unwrap().repetition;
        let (x, y) = cells_of(&puffer.cells).into_iter().next().unwrap();
        let ahead = Cell { x, y } + displacement * (100_000 / period as i64);
        assert_eq!(words(&with(&puffer, &picture(BLOCK), ahead.x, ahead.y)), None);
    }
}

#[test]
fn streams_that_will_cross_far_away_have_no_growth() {
    let gun = shape("Gosper glider gun");
    let mirrored = gun.cells.turned(Turn::MIRROR_LEFT_RIGHT);
    assert_eq!(words(&with(&gun, &mirrored, 100_000, 0)), None);
    assert_eq!(words(&with(&gun, &mirrored, -100_000, 0)).unwrap(), "gun, period 30; emits 2 × glider");
}

#[test]
fn what_only_turns_into_a_machine_is_said_to_become_one() {
    assert_eq!(words(&from_rle("B3/S23", GUN_SYNTHESIS)).unwrap(), "becomes a gun, period 30; emits glider");
    assert!(words(&from_catalogue("twin bees shuttle pair")).unwrap().starts_with("gun, period 46"));
    assert!(words(&from_catalogue("ten-cell growth")).unwrap().starts_with("becomes a puffer, period 288"));
    assert!(words(&after(&shape("Puffer train"), 300)).unwrap().starts_with("puffer, period 140"));
}

#[test]
fn a_wickstretcher_leaves_no_object() {
    let found = words(&from_catalogue("tubstretcher")).unwrap();
    assert!(found.starts_with("puffer, period 4") && found.ends_with("; leaves something unnamed"), "{found}");
}

#[test]
fn the_products_are_all_that_a_period_adds() {
    for name in ["puffer train", "glider train", "backrake", "time bomb"] {
        let start = life(from_catalogue(name).cells);
        let found = at_once(async |pace| growth(&start, LONGEST_RUN_UP, pace).await).unwrap();
        let population = |generation| run(&start, generation).cells.root().population();
        // In so many periods, the oscillators among the debris come back too.
        let gained = population(40_000 + 30 * found.repetition.period) - population(40_000);
        let cells_in = |product: &Product| {
            crate::builtin::read(product.identity.apgcode.as_ref().unwrap())[0].world.cells.root().population()
        };
        // Nothing that these make changes its population.
        let made: u64 = found.products.iter().map(|product| product.count as u64 * cells_in(product)).sum();
        assert_eq!(30 * made, gained, "{name}");
    }
}
