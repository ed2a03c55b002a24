use proptest::prelude::*;

use super::*;
use crate::analysis::census;
use crate::builtin;
use crate::engine::tests::{GLIDER, after, life};
use crate::job::at_once;
use crate::pattern::tests::{digits, picture, seeded, soup};
use crate::pattern::{Blend, Turn};

const EATER: &str = "OO O .OOO ...O";

fn gun() -> Pattern {
    let shapes = builtin::LIFE.read();
    shapes.iter().find(|shape| shape.about.name == "Gosper glider gun").unwrap().world.cells.at_origin()
}

fn at(cells: &Pattern, x: i64, y: i64) -> Pattern {
    cells.at_origin().translated(&Point::new(x, y))
}

fn aimed(world: &Pattern, shape: &Pattern) -> Aim {
    at_once(async |pace| aim(&life(world.clone()), shape, pace).await).unwrap()
}

fn swept(world: &Pattern, shape: &Pattern) -> Vec<Choice> {
    at_once(async |pace| sweep(&life(world.clone()), shape, pace).await).unwrap().choices
}

#[test]
fn an_eater_eats_a_stream_or_misses_it_or_breaks_the_gun() {
    let words = |x, y| aimed(&gun(), &at(&picture(EATER), x, y)).forecast.verdict.to_string();
    assert_eq!(words(46, 33), "eaten, period 30");
    assert_eq!(words(66, 32), "misses");
    assert_eq!(words(0, 4), "overlaps other cells");
    let breaking: Vec<i64> = (4..20).filter(|&x| words(x, 8).starts_with("the gun breaks at generation ")).collect();
    assert!(!breaking.is_empty());
    for x in breaking {
        let later = after(&life(gun().blend(Blend::Or, &at(&picture(EATER), x, 8))), 1200);
        assert_ne!(later.cells.blend(Blend::And, &gun()), gun(), "{x}");
    }
}

#[test]
fn a_stream_has_one_lane_even_before_its_first_glider() {
    let lanes = aimed(&gun(), &at(&picture(EATER), 66, 32)).lanes;
    assert_eq!(lanes.iter().map(|lane| (lane.velocity, lane.is_own)).collect::<Vec<_>>(), [([0.25, 0.25], false)]);
}

#[test]
fn two_ships_have_an_offset_in_lanes_and_in_time() {
    let glider = picture(GLIDER);
    let offset = |shape: &Pattern| aimed(&glider, shape).offset.unwrap().to_string();
    assert_eq!(offset(&at(&glider, 10, 10)), "0 lanes apart, 40 generations ahead");
    assert_eq!(offset(&at(&glider, -13, -7)), "6 lanes apart, 40 generations behind");
    let mirrored = at(&glider.turned(Turn::MIRROR_LEFT_RIGHT), 20, 0);
    assert!(offset(&mirrored).ends_with("in step"));
    assert!(offset(&after(&life(mirrored), 3).cells).ends_with("3 generations ahead"));
}

#[test]
fn trying_nearby_finds_a_pond_and_lists_the_cleanest_first() {
    let glider = picture(GLIDER);
    let choices = swept(&glider, &at(&glider.turned(Turn::MIRROR_LEFT_RIGHT), 14, 0));
    assert_eq!(choices[0].forecast.verdict.summary(), "they vanish");
    let pond = choices.iter().find(|choice| choice.forecast.verdict.summary() == "pond").unwrap();
    let both = life(glider.blend(Blend::Or, &pond.shape));
    let time = pond.forecast.outcome_time as u64;
    assert_eq!(pond.forecast.verdict.to_string(), format!("pond at generation {time}"));
    assert_eq!(after(&both, time).cells.at_origin(), picture(".OO O..O O..O .OO"));
    assert_ne!(after(&both, time - 1).cells, after(&both, time).cells);
}

#[test]
fn trying_nearby_makes_two_streams_cancel() {
    let choices = swept(&gun(), &at(&gun().turned(Turn::MIRROR_LEFT_RIGHT), 50, 0));
    assert_eq!(choices[0].forecast.verdict.to_string(), "the streams cancel, period 30");
    let both = life(gun().blend(Blend::Or, &choices[0].shape));
    assert_eq!(after(&both, 900).cells, after(&both, 930).cells);
}

#[test]
fn far_cells_cost_no_horizon_and_near_ones_shorten_it() {
    let eater = at(&picture(EATER), 46, 32);
    let horizon = |x| aimed(&gun().blend(Blend::Or, &soup(x, 0, 300, 300, 1)), &eater).forecast.horizon;
    assert_eq!([horizon(2000), horizon(400)], [600, 120]);
}

#[test]
fn a_shapes_trail_is_not_taken_for_life() {
    let world = World::new(&picture("OO OO"), "LifeHistory".parse().unwrap(), 0u8.into());
    // Live cells in place of this trail would hit the block.
    let glider = at(&digits("222 222 ....1 .....1 ...111"), 3, 0);
    let Aim { forecast, .. } = at_once(async |pace| aim(&world, &glider, pace).await).unwrap();
    assert_eq!(forecast.verdict, Verdict::Misses);
    assert_eq!(at_once(async |pace| sweep(&world, &glider, pace).await).unwrap().phases, 4);
}

fn any_shape() -> impl Strategy<Value = Pattern> {
    let kinds = prop::sample::select(vec![GLIDER, GLIDER, GLIDER, EATER, "OO OO", "OOO", ".O..O O O...O OOOO"]);
    (kinds, prop::sample::select(Turn::all().collect::<Vec<_>>()), -9..9i64, -9..9i64)
        .prop_map(|(rows, turn, x, y)| at(&picture(rows).turned(turn), x, y))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_forecast_is_what_running_then_gives(
        rule in prop::sample::select(vec!["B3/S23", "B3/S23", "B3/S23", "B36/S23", "B3/S23:T40,30", "B3/S23:P36,36", "23/3/3"]),
        near in any_shape(),
        shape in any_shape(),
        // Some of these are within the light cone, and some only seem to be.
        far in prop::option::of((40..1400i64, any::<u64>())),
    ) {
        let cells = far.map_or(near.clone(), |(x, seed)| near.blend(Blend::Or, &soup(x, 0, 8, 8, seed)));
        let world = World::new(&cells, rule.parse().unwrap(), 7u8.into());
        let Aim { forecast, .. } = at_once(async |pace| aim(&world, &shape, pace).await).unwrap();
        let Forecast { verdict, horizon, outcome, outcome_time } = forecast;
        prop_assert_eq!(verdict == Verdict::Overlaps, !cells.blend(Blend::And, &shape).is_empty());
        let run = |cells: &Pattern, time: usize| {
            let mut evolver = crate::engine::Evolver::new(Default::default());
            at_once(async |pace| evolver.advance(&world.with_cells(cells), &time.into(), pace).await).world.cells
        };
        let together = |time| run(&cells.blend(Blend::Or, &shape), time);
        let apart = |time| run(&cells, time).blend(Blend::Or, &run(&shape, time));
        let new = |time| together(time).blend(Blend::Subtract, &apart(time));
        prop_assert!(together(outcome_time).blend(Blend::And, &outcome) == outcome);
        prop_assert!(new(outcome_time).blend(Blend::Subtract, &outcome).is_empty());
        match verdict {
            Verdict::Misses => prop_assert!(together(horizon) == apart(horizon)),
            Verdict::Eaten { .. } => prop_assert!(new(horizon).is_empty() && together(horizon) != apart(horizon)),
            Verdict::StillChanging { since } => {
                let time = usize::try_from(since).unwrap() - 7;
                prop_assert!(together(time) != apart(time) && together(time - 1).population() == apart(time - 1).population());
            }
            Verdict::Makes { products, generation } => {
                prop_assert_eq!(generation, (7 + outcome_time).into());
                let counted = at_once(async |pace| census(&world.with_cells(&together(horizon)), pace).await).unwrap();
                for product in products.iter().filter(|_| !world.rule.topology.is_bounded()) {
                    let found = counted.tallies.iter().find(|tally| tally.identity.apgcode == product.identity.apgcode);
                    prop_assert!(found.is_some_and(|tally| tally.places.len() >= product.count), "{product}");
                }
            }
            _ => {}
        }
    }
}
