//! The gallery's machines do what their tours say.

use super::*;
use crate::analysis;
use crate::builtin::Query;
use crate::builtin::fetched::GALLERY;
use crate::engine::{Engine, Evolver, Settings};
use crate::format::script::Script;
use crate::job::at_once;
use crate::pattern::{Pattern, Point, Rect};
use crate::world::World;

fn named(title: &str) -> &'static World {
    &wonders().find(|(_, wonder)| wonder.title() == title).unwrap().1.document.world
}

fn later(world: &World, generations: u64) -> World {
    // Without a clock, `auto` would stay on tiles, which is slow for a breeder.
    let engine =
        if world.rule.needs_blocks() || world.rule.topology.is_bounded() { Engine::Tiles } else { Engine::HashLife };
    let settings = Settings { engine, ..Settings::default() };
    at_once(async |pace| Evolver::new(settings).advance(world, &generations.into(), pace).await).world
}

#[test]
fn every_wonder_has_labels_and_a_tour_from_far_to_near_with_life_at_each_stop() {
    assert!(wonders().count() == GALLERY.len() && GALLERY.len() >= 24);
    for (_, wonder) in wonders() {
        let Wonder { document, stops, .. } = wonder;
        assert!(!Script::of(&document.about).notes.is_empty(), "{}", wonder.title());
        assert!(stops[0].shot.area().area() > stops[stops.len() - 1].shot.area().area(), "{}", wonder.title());
        let mut generation = 0;
        for stop in stops {
            generation = stop.at.unwrap_or(generation) + (3.0 * stop.shot.speed) as u64;
            let [x, y] = stop.track.map(|speed| (speed * generation as f64) as i64);
            let area = stop.shot.area().translated(&Point::new(x, y));
            assert!(!later(&document.world, generation).cells.inside(&area).is_empty(), "{}", stop.words);
        }
    }
}

#[test]
fn what_a_video_mentions_is_found() {
    for words in ["breeder", "prime", "computer", "spacefiller", "quadratic growth", "knightship", "logic gates"] {
        assert!(!Query::new(words).find(wonders().map(|(_, wonder)| &wonder.listing)).is_empty(), "{words}");
    }
}

#[test]
fn the_breeder_and_the_spacefiller_grow_fourfold_in_twice_the_time() {
    for title in ["Breeder", "Spacefiller"] {
        let [early, late] = [16_000, 32_000].map(|time| later(named(title), time).cells.root().population() as f64);
        assert!((3.8..4.1).contains(&(late / early)), "{title}");
    }
}

#[test]
fn the_adder_gives_five_and_without_its_eater_six() {
    let sum = |world: &World| {
        let end = later(world, 6000);
        let bit = |x: i64, y: i64| u8::from(!end.cells.inside(&Rect::sized(Point::new(x, y), 3, 3)).is_empty());
        4 * bit(58, 549) + 2 * bit(17, 593) + bit(-23, 636)
    };
    let adder = named("Adding machine");
    let without_eater = |time| {
        let world = later(adder, time);
        later(&world.with_cells(&world.cells.outside(&Rect::sized(Point::new(-237, 183), 4, 4))), 30 - time)
    };
    assert_eq!(sum(adder), 5);
    let working = (0..30).filter(|&time| sum(&without_eater(time)) == 6).count();
    assert!(working >= 20, "{working}");
}

/// The dots that have left a printer, from the top-left one.
fn printed(cells: &Pattern) -> Vec<(i64, i64)> {
    let cells = cells.recentred(&Point::ORIGIN);
    let flown: Vec<_> = cells.cells().filter(|(x, y)| x + y < -60).map(|(x, y)| (x + y, y - x)).collect();
    let front = flown.iter().map(|cell| cell.0).min().unwrap();
    let top = flown.iter().map(|cell| cell.1).min().unwrap();
    let mut dots: Vec<_> =
        flown.iter().map(|(along, down)| ((along - front + 4) / 30, (down - top + 4) / 26)).collect();
    dots.sort_unstable();
    dots.dedup();
    dots
}

#[test]
fn the_printer_prints_the_text_again_and_again() {
    let printer = at_once(async |pace| printer::build("Jy!   ", pace).await).unwrap();
    let world = World { cells: printer.cells, ..World::default() };
    let dots = Pattern::from_cells(crate::font::SMALL.dots("Jy!").iter().map(|dot| (dot.x, dot.y))).at_origin();
    // Its loops hold 48 gliders, so a copy takes 24 dots.
    let twice = dots.blend(crate::pattern::Blend::Or, &dots.translated(&Point::new(24, 0)));
    assert_eq!(Pattern::from_cells(printed(&later(&world, 30 * (48 + 5)).cells)), twice);
    assert!(named("Printer").cells == at_once(async |pace| printer::build("Hello", pace).await).unwrap().cells);
    assert!(["", " ", "a\nb", "李", &"x".repeat(25)].iter().all(|text| printer::check(text).is_err()));
}

#[test]
fn the_figures_that_the_tours_give_are_those_of_the_analysis() {
    let repetition = |title| at_once(async |pace| analysis::identify(named(title), pace).await).unwrap();
    let growth = |title| at_once(async |pace| analysis::growth_of(named(title), pace).await).unwrap();
    let cordership = repetition("Cordership");
    assert_eq!((cordership.period, cordership.dx.abs()), (96, 8));
    let knightship = repetition("Knightship");
    assert_eq!((knightship.period, knightship.speed()), (6, "(2,1)c/6 oblique".into()));
    assert_eq!(named("Knightship").cells.root().population(), 282);
    for (title, kind, period) in
        [("The first gun", "gun", 30), ("Puffer train", "puffer", 140), ("Space rake", "rake", 20)]
    {
        let found = growth(title);
        assert_eq!((found.kind.name(), found.repetition.period), (kind, period), "{title}");
    }
    let acorn =
        at_once(async |pace| analysis::run_to_fate(named("Acorn"), &6000u32.into(), Settings::default(), pace).await);
    assert!(acorn.unwrap().unwrap().to_string().starts_with("Settled at generation 5206: 633 cells"));
    let primes = at_once(async |pace| analysis::census(named("Prime clocks"), pace).await).unwrap();
    assert_eq!(primes.tallies.iter().map(|tally| tally.identity.period).product::<u64>(), 2_478_630);
}
