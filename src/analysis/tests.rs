use dashu_int::UBig;

use super::census::Census;
use super::*;
use crate::builtin::{self, Claim};
use crate::engine::tests::{GLIDER, R_PENTOMINO, after, life};
use crate::engine::{Engine, Evolver, Settings};
use crate::job::at_once;
use crate::pattern::tests::{cells_of, digits, picture, soup};
use crate::pattern::{Blend, Lattice, Pattern, Point, Rect, Turn};
use crate::world::World;

pub const PULSAR: &str = "..OOO...OOO.. . O....O.O....O O....O.O....O O....O.O....O ..OOO...OOO.. . \
                      ..OOO...OOO.. O....O.O....O O....O.O....O O....O.O....O . ..OOO...OOO..";

pub fn from_rle(rule: &str, cells: &str) -> World {
    builtin::read(&format!("x = 0, y = 0, rule = {rule}\n{cells}")).remove(0).world
}

/// The world with more cells, moved to this place.
pub fn with(world: &World, cells: &Pattern, x: i64, y: i64) -> World {
    world.with_cells(&world.cells.blend(Blend::Or, &cells.translated(&Point::new(x, y))))
}

pub fn identified(world: &World) -> Result<Identity, AnalysisError> {
    at_once(async |pace| identify(world, pace).await)
}

pub fn counted(census: &Census) -> String {
    census
        .tallies
        .iter()
        .map(|tally| format!("{} {}", tally.places.len(), tally.identity.label()))
        .collect::<Vec<_>>()
        .join(", ")
}

pub fn fate(world: &World, limit: u32) -> Option<Fate> {
    at_once(async |pace| run_to_fate(world, &limit.into(), Settings::default(), pace).await).unwrap().ok()
}

pub fn described_at(world: &World, part: &Pattern) -> Option<String> {
    let (x, y) = *cells_of(part).first()?;
    at_once(async |pace| describe_at(world, &Point::new(x, y), pace).await).map(|(words, _)| words)
}

pub fn run(world: &World, generations: u64) -> World {
    // Without a clock, `auto` would stay on tiles, which is slow for a spacefiller.
    let settings = Settings { engine: Engine::HashLife, ..Settings::default() };
    at_once(async |pace| Evolver::new(settings).advance(world, &generations.into(), pace).await).world
}

#[test]
fn objects_are_identified_in_words() {
    let words = |cells| identified(&life(picture(cells))).map(|identity| identity.to_string());
    assert_eq!(words(GLIDER).unwrap(), "glider: spaceship, c/4 diagonal, heading south-east");
    assert_eq!(words(PULSAR).unwrap(), "pulsar: oscillator, period 3");
    assert_eq!(words("OO.OO OO.OO").unwrap(), "bi-block: still life");
    assert_eq!(words("OO.OO.OO OO.OO.OO").unwrap(), "still life, xs12_rrz66");
    assert_eq!(words("OO").unwrap_err().to_string(), "it dies out in generation 1");
    assert!(words(R_PENTOMINO).unwrap_err().to_string().contains("does not come back"));
}

#[test]
fn other_rules_have_codes_but_not_lifes_names() {
    let world = World::new(&picture("O..O .OO."), "B2/S".parse().unwrap(), UBig::ZERO);
    assert_eq!(identified(&world).unwrap().to_string(), "spaceship, period 1, c orthogonal, heading south, xq1_69");
}

#[test]
fn neighbours_count_apart_unless_they_need_each_other() {
    let cases = [
        ("..OOO.. . O.....O O.....O O.....O . ..OOO..", "4 blinker"),
        ("OO.OO OO.OO", "2 block"),
        (PULSAR, "1 pulsar"),
        ("OO.. O... ...O ..OO", "1 beacon"),
        (".O..O O.... O...O OOOO.", "1 lightweight spaceship"),
        ("OO.. O..O ..OO", "1 aircraft carrier"),
        ("..O....O.. OO.OOOO.OO ..O....O..", "1 pentadecathlon"),
    ];
    for (cells, expected) in cases {
        for generations in 0..15 {
            let world = after(&life(picture(cells)), generations);
            let census = at_once(async |pace| census(&world, pace).await).unwrap();
            assert_eq!((counted(&census).as_str(), census.unknown_cells), (expected, 0), "generation {generations}");
        }
    }
}

#[test]
fn the_r_pentomino_settles_with_its_gliders_still_flying() {
    let fate = fate(&life(picture(R_PENTOMINO)), 5000).unwrap();
    assert_eq!(fate.to_string(), "Settled at generation 1103: 116 cells, 6 gliders escaping");
    assert_eq!(counted(&fate.census), "8 block, 6 glider, 4 blinker, 4 beehive, 1 boat, 1 ship, 1 loaf");
}

#[test]
fn a_trail_is_not_among_the_cells_that_have_settled() {
    let world = World::new(&picture("OOOO"), "LifeHistory".parse().unwrap(), UBig::ZERO);
    let beehive = fate(&world, 100).unwrap();
    assert_eq!(beehive.world.cells.root().population(), 8);
    assert_eq!(beehive.to_string(), "Settled at generation 2: 6 cells");
}

#[test]
fn a_census_of_cells_too_far_apart_blames_no_engine() {
    let far = picture(GLIDER).translated(&Point::new(dashu_int::IBig::ONE << 70, 0));
    let world = life(picture(GLIDER).blend(Blend::Or, &far));
    assert_eq!(at_once(async |pace| census(&world, pace).await).err(), Some(AnalysisError::TooWide));
}

#[test]
fn two_gliders_that_collide_after_a_thousand_generations_have_not_settled() {
    let oncoming = picture(GLIDER).turned(Turn::MIRROR_LEFT_RIGHT).translated(&Point::new(600, 1));
    let world = life(picture(GLIDER).blend(Blend::Or, &oncoming));
    assert!(fate(&world, 1100).is_none());
    assert!(fate(&world, 10_000).unwrap().world.generation > UBig::from(1150u32));
    let passing = life(picture(GLIDER).blend(Blend::Or, &oncoming.translated(&Point::new(0, 30))));
    assert_eq!(fate(&passing, 0).unwrap().to_string(), "Settled at generation 0: 10 cells, 2 gliders escaping");
}

#[test]
fn a_soup_is_its_final_objects_from_the_settling_generation_and_not_before() {
    for seed in 0..12 {
        let start = life(soup(0, 0, 20, 20, seed));
        let Fate { world, census, .. } = fate(&start, 50_000).unwrap();
        let settled = u64::try_from(&world.generation).unwrap();
        assert_eq!(world, run(&start, settled));
        assert_eq!(counted(&fate(&run(&start, settled + 6000), 0).unwrap().census), counted(&census));
        assert!(fate(&run(&start, settled - 1), 0).is_none(), "seed {seed}");
    }
}

#[test]
fn the_lens_agrees_with_the_engine_and_gives_reasons() {
    for rule in ["B3/S23", "B2-a/S12:T9,8", "B3/S23:K8*,9", "B013/S2H:S9"] {
        let world = World::new(&soup(-5, -5, 10, 10, 3), rule.parse().unwrap(), UBig::ZERO);
        let verdicts = why::survey(&world, &Rect::sized(Point::new(-9, -9), 20, 20)).unwrap();
        let living = verdicts.iter().filter(|each| each.next != 0).map(|each| (each.place.0 - 9, each.place.1 - 9));
        assert_eq!(living.collect::<crate::pattern::tests::Cells>(), cells_of(&after(&world, 1).cells), "{rule}");
    }
    let reason = |x, y| why::reason(&life(picture(".OO OO. .O. . O")), &Point::new(x, y));
    assert_eq!(reason(1, 1), "4 neighbours: dies of overcrowding");
    assert_eq!(reason(0, 4), "0 neighbours: dies of loneliness");
    assert_eq!(reason(0, 0), "3 neighbours: is born");
}

#[test]
fn every_library_shape_does_what_it_claims_and_is_known_by_name() {
    let classics = builtin::LIFE.read();
    let ships = builtin::SPACESHIPS.read();
    assert!(classics.len() >= 60 && ships.len() >= 20);
    for shape in classics.iter().chain(&ships) {
        let name = &shape.about.name;
        let world = &shape.world;
        let claim = Claim::of(shape).unwrap();
        let population = |generations| run(world, generations).cells.root().population();
        match claim.kind {
            _ if claim.repeats() => {
                let identity = identified(world).unwrap();
                let speed = identity.moves().then(|| identity.speed());
                assert_eq!(
                    (identity.kind(), identity.period),
                    (&*claim.kind.to_lowercase(), claim.period.unwrap_or(1)),
                    "{name}"
                );
                assert_eq!(speed.as_deref(), claim.speed, "{name}");
            }
            "Methuselah" => assert_eq!(
                Some(fate(world, 60_000).unwrap().world.generation),
                claim.lifespan.map(UBig::from),
                "{name}"
            ),
            "Gun" | "Puffer" | "Rake" => {
                let growth = examined(world).growth.expect(name);
                let speed = (claim.kind != "Gun").then(|| growth.repetition.speed(growth.lattice));
                let found = (growth.kind.name(), Some(growth.repetition.period), speed.as_deref(), growth.is_built);
                assert_eq!(found, (&*claim.kind.to_lowercase(), claim.period, claim.speed, true), "{name}");
                assert!(population(8000) > population(4000) + 100 && fate(world, 500).is_none(), "{name}");
            }
            "Growth" => assert!(population(1 << 16) > population(1 << 15) * 3 / 2, "{name}"),
            other => panic!("{name} claims to be a {other}"),
        }
        let has_phases = claim.repeats() || claim.period.is_some_and(|period| period <= templates::LONGEST_PERIOD);
        for phase in [0, 7, 1001].into_iter().filter(|&phase| phase == 0 || has_phases) {
            let mut later = run(world, phase);
            // A gun or a puffer is pointed at in the box where it started, or where that has moved to.
            let lit = |area: Rect| later.cells.inside(&area).root().population();
            let area = world.cells.bounds().unwrap();
            let far = claim.slowness().map_or(0, |slowness| phase as i64 / slowness);
            let boxes = [(0, far), (far, 0), (0, -far), (-far, 0)].map(|(x, y)| area.translated(&Point::new(x, y)));
            let body = boxes.into_iter().max_by_key(|area| lit(area.clone())).filter(|_| !claim.repeats());
            let body = body.map_or(later.cells.clone(), |area| later.cells.inside(&area)).turned(Turn::CLOCKWISE);
            later.cells = later.cells.turned(Turn::CLOCKWISE);
            let words = described_at(&later, &body).unwrap_or_default();
            assert!(
                words.to_lowercase().starts_with(&format!("{}:", name.to_lowercase())),
                "{name} at {phase} is called {words:?}"
            );
        }
    }
}

pub fn under(rule: &str, cells: &str) -> World {
    World::new(&digits(cells), rule.parse().unwrap(), UBig::ZERO)
}

#[test]
fn the_libraries_and_the_catalogue_say_the_same_of_a_shape() {
    let mut compared = 0;
    for shape in builtin::LIFE.read().iter().chain(&builtin::SPACESHIPS.read()) {
        let is_same = |other: &&crate::format::Document| other.about.name.eq_ignore_ascii_case(&shape.about.name);
        let Some(other) = builtin::catalogue::documents().iter().find(is_same) else { continue };
        let [ours, theirs] = [shape, other].map(|shape| Claim::of(shape).unwrap());
        // A circuit's part is listed by its use, and growth without a period by what it does.
        if ours.kind != "Growth" && !["Eater", "Reflector"].contains(&theirs.kind) {
            let facts = |claim: &Claim| (claim.period, claim.speed.map(String::from), claim.lifespan);
            assert_eq!(facts(&ours), facts(&theirs), "{}", shape.about.name);
            assert!(ours.kind == theirs.kind || theirs.kind == "Reaction", "{}", shape.about.name);
            compared += 1;
        }
    }
    assert!(compared > 60, "{compared}");
}

#[test]
fn a_hexagonal_objects_code_draws_that_object_in_any_of_its_orientations() {
    let mut world = under("B2/S34H", "..1 .1 1");
    let code = identified(&world).unwrap().apgcode.unwrap();
    assert_eq!(
        identified(&world.with_cells(&builtin::read(&code)[0].world.cells)).unwrap().apgcode.as_ref(),
        Some(&code)
    );
    for turn in [Turn::CLOCKWISE, Turn::CLOCKWISE, Turn::MIRROR_LEFT_RIGHT, Turn::CLOCKWISE] {
        world.cells = world.cells.turned_on(Lattice::Hexagonal, turn).unwrap();
        assert_eq!(identified(&world).unwrap().apgcode.as_ref(), Some(&code));
    }
}

#[test]
fn ships_with_dying_cells_are_identified_and_counted() {
    let identity = identified(&under("/2/3", "21 21")).unwrap();
    assert_eq!(identity.to_string(), "spaceship, period 1, c orthogonal, heading east, xq1_03_3");
    let fleet = under("/2/3", "21 21 . . . 21 21 . . . . 11 22");
    let census = at_once(async |pace| census(&fleet, pace).await).unwrap();
    assert_eq!((counted(&census).as_str(), census.unknown_cells), ("3 xq1_03_3", 0));
}

#[test]
fn a_soup_under_larger_than_life_settles_into_objects() {
    let start = World::new(&soup(0, 0, 40, 40, 1), "R2,C0,M1,S9..25,B13..25,NM".parse().unwrap(), UBig::ZERO);
    let Fate { world, census, .. } = fate(&start, 1000).unwrap();
    let cells: usize =
        census.tallies.iter().map(|tally| tally.places.len() * tally.shape.root().population() as usize).sum();
    assert!(cells > 0 && cells as u64 == world.cells.root().population());
    assert_eq!(after(&world, 2).cells, world.cells);
}

#[test]
fn marks_do_not_hide_a_name_but_a_boundary_counts() {
    let glider = after(&under("LifeHistory", ".1 ..3 151"), 40);
    assert_eq!(identified(&glider).unwrap().name, Some("glider"));
    let live = glider.cells.mapped(|state| state % 2);
    assert!(described_at(&glider, &live).unwrap().starts_with("glider"));
    assert_eq!(
        counted(&fate(&under("LifeHistory", ".11 11 .1"), 5000).unwrap().census).split(", ").next(),
        Some("8 block")
    );
    assert!(identified(&under("LifeHistory", "11 116")).is_err());
}

#[test]
fn the_lens_gives_a_reason_in_every_family() {
    for (rule, cells, reason) in [
        ("345/2/4", ". .2", "dying: is gone in 2 generations, whatever its neighbours"),
        ("345/2/4", "121", "2 neighbours: is born"),
        ("R2,C0,M1,S4..9,B3..3,NM", "1 .1.1", "3 neighbours, counting itself: dies of loneliness"),
        ("R1,C0,S,B7,NW123401323", "111", "its neighbours weigh 6: stays empty"),
        ("LifeHistory", "111 .4", "3 neighbours: is born, and becomes marked alive"),
        ("LifeHistory", "116 .1", "beside a boundary: becomes once alive"),
        ("LifeInvestigator", "8", "beside a breeder: is born"),
        ("W30", "1", "100 above it: is born"),
        ("JvN29", ". d9", "hit by an ordinary arrow: becomes excited arrow east"),
        ("WireWorld", "1 .3", "(3,1,a,p,q,r,s,t,u,1): becomes electron head"),
        ("WireWorld", "111 .3", "no line of the table matches: stays wire"),
    ] {
        let found = why::reason(&under(rule, cells), &Point::new(1, 1));
        assert!(found.ends_with(reason), "{rule}: {found}");
    }
}

pub fn shape(name: &str) -> World {
    builtin::LIFE.read().into_iter().find(|shape| shape.about.name == name).unwrap().world
}

pub fn examined(world: &World) -> Examination {
    at_once(async |pace| examine(world, Some(10_000), pace).await)
}

pub fn surveyed(world: &World) -> Survey {
    at_once(async |pace| survey(world, pace).await).unwrap()
}

#[test]
fn identify_measures_ships_and_oscillators() {
    let facts = |cells| {
        let facts = examined(&life(picture(cells))).measures.unwrap().facts();
        facts.into_iter().map(|(_, value)| value).collect::<Vec<_>>()
    };
    assert_eq!(facts(GLIDER)[..5], ["3 × 3", "5", "4", "2", "B3aijn/S2ae3jnr"]);
    assert_eq!(facts(PULSAR)[..5], ["15 × 15", "48 to 72", "42.67", "0.73", "3"]);
    assert_eq!(facts("OOO")[..6], ["3 × 3", "3", "4", "0.8", "1", "B3i/S2i"]);
}

#[test]
fn an_object_works_in_its_least_and_greatest_rules() {
    for world in [life(picture(GLIDER)), life(picture(PULSAR)), under("/2/3", "21 21"), under("B2/S34H", "..1 .1 1")] {
        let found = examined(&world);
        for rule in found.measures.unwrap().rules.unwrap() {
            let there = World { rule: rule.parse().unwrap(), ..world.clone() };
            assert_eq!(
                identified(&there).unwrap().repetition(),
                found.identity.as_ref().unwrap().repetition(),
                "{rule}"
            );
        }
    }
}

#[test]
fn guns_puffers_and_rakes_are_told_apart_from_other_growth() {
    let words = |name| examined(&shape(name)).growth.map(|growth| growth.to_string());
    assert_eq!(words("Gosper glider gun").unwrap(), "Gosper glider gun: gun, period 30; emits glider");
    assert!(words("Blinker puffer").unwrap().ends_with("; leaves blinker"));
    assert!(words("Space rake").unwrap().starts_with("Space rake: rake, period 20, c/2 orthogonal"));
    assert!(words("New gun").unwrap().starts_with("New gun: "));
    assert_eq!([words("R-pentomino"), words("Max")], [None, None]);
}

#[test]
fn nothing_on_the_first_screen_is_unnamed() {
    let mut world = builtin::WELCOME.read().remove(0).world;
    for generation in 0..120 {
        let Survey { machines, rest, .. } = surveyed(&world);
        assert_eq!(machines[0].identity.name, Some("Gosper glider gun"));
        let is_named = rest.tallies.iter().all(|tally| tally.identity.name.is_some());
        assert!(is_named && rest.unknown_cells == 0, "{generation}: {}", counted(&rest));
        for (x, y) in cells_of(&world.cells).into_iter().skip(generation % 23).step_by(23) {
            let words = described_at(&world, &Pattern::from_cells([(x, y)]));
            assert!(words.as_ref().is_some_and(|words| words.contains(':')), "{generation}, {x}, {y}: {words:?}");
        }
        world = after(&world, 1);
    }
}

#[test]
fn a_half_bakery_has_its_name() {
    let cells = picture("....OO ...O..O ...O.O .OO.O O..O O.O .O");
    assert_eq!(identified(&life(cells)).unwrap().name, Some("half-bakery"));
}

#[test]
fn a_glider_keeps_its_name_across_every_kind_of_joined_edge() {
    for edges in ["T20,16", "T20+3,16", "T20,16-5", "K20*,16", "K20,16*+1", "T0,12", "C40,40", "S40"] {
        let start = picture(GLIDER).translated(&Point::new(-14 * i64::from(edges.contains("40")), 3));
        let mut world = World::new(&start, format!("B3/S23:{edges}").parse().unwrap(), UBig::ZERO);
        for generation in 0..100 {
            let census = surveyed(&world).rest;
            assert_eq!((counted(&census).as_str(), census.unknown_cells), ("1 glider", 0), "{edges} at {generation}");
            assert!(described_at(&world, &world.cells).unwrap().starts_with("glider"), "{edges} at {generation}");
            world = after(&world, 1);
        }
    }
}

#[test]
fn a_bounded_world_has_settled_from_the_first_generation_that_comes_back() {
    for (seed, edges) in (0..).zip(["T30,30", "T24,20", "P20,20", "K20*,20", "S20", "C20,20"].repeat(2)) {
        let start = World::new(&soup(-20, -20, 40, 40, seed), format!("B3/S23:{edges}").parse().unwrap(), UBig::ZERO);
        let mut seen = std::collections::HashMap::new();
        let mut world = start.clone();
        while !seen.contains_key(&cells_of(&world.cells)) {
            seen.insert(cells_of(&world.cells), world.generation.clone());
            world = after(&world, 1);
        }
        assert_eq!(
            fate(&start, 20_000).unwrap().world.generation,
            seen[&cells_of(&world.cells)],
            "{edges}, seed {seed}"
        );
    }
    let circling = World::new(&picture(GLIDER), "B3/S23:T100,100".parse().unwrap(), UBig::ZERO);
    assert_eq!(fate(&circling, 0).unwrap().to_string(), "Settled at generation 0: 5 cells, 1 glider going round");
}

#[test]
fn a_world_that_is_first_seen_settled_claims_no_generation_for_that() {
    let late = run(&life(picture(R_PENTOMINO)), 2000);
    assert!(fate(&late, 100).unwrap().to_string().starts_with("Settled by generation 2000"));
}

pub const GUN_SYNTHESIS: &str = "16bo$16bobo16bo$16b2o17bobo$obo10bo21b2o$b2o11b2o$bo11b2o3$10b2o20b2o$11b2o19bobo9b3o$\
                             10bo21bo11bo$27bo17bo$27b2o$26bobo!";

#[test]
fn a_cordership_is_one_ship_in_every_phase() {
    let cordership = builtin::catalogue::documents().iter().find(|shape| shape.about.name == "Cordership").unwrap();
    for generation in (0..96).step_by(19) {
        let census = surveyed(&after(&cordership.world, generation)).objects_only;
        assert_eq!((counted(&census).as_str(), census.unknown_cells), ("1 Cordership", 0), "{generation}");
    }
}

#[test]
fn the_search_for_a_period_soon_gives_up_on_an_explosion() {
    let found = examined(&under("B2/S", "11 11"));
    let Err(AnalysisError::DoesNotRepeat(generations)) = found.identity else { panic!("it explodes") };
    assert!(generations < UBig::from(500u32) && found.growth.is_none());
}

#[test]
fn the_search_for_a_period_is_shorter_where_a_generation_costs_more() {
    // An electron runs along a wire, beside 1,000 leaves with one cell each.
    let far = (0..1000).map(|place| (64 * (place % 40), 100 + 64 * (place / 40)));
    let wire = from_rle("WireWorld", "BA2000C!");
    let world = with(&wire, &Pattern::from_cells(far).mapped(|state| 3 * state), 0, 0);
    let Err(AnalysisError::DoesNotRepeat(generations)) = identified(&world) else { panic!("it never comes back") };
    assert!(generations < UBig::from(1000u32), "{generations}");
}

#[test]
fn identify_says_what_cells_do_in_their_own_world() {
    let in_world = |edges: &str, cells: &Pattern| {
        examined(&World::new(cells, format!("B3/S23:{edges}").parse().unwrap(), UBig::ZERO))
    };
    let words = |edges, cells, x, y| {
        let found = in_world(edges, &picture(cells).translated(&Point::new(x, y))).identity;
        found.map_or_else(|reason| reason.to_string(), |identity| identity.to_string())
    };
    assert!(words("T20,20", GLIDER, 7, 7).starts_with("glider: "));
    assert_eq!(words("P20,20", "OOO", 0, 0), "blinker: oscillator, period 2");
    assert_eq!(words("P20,20", "OOO", 0, 9), "it dies out in generation 2");
    assert_eq!(words("T4,4", "OOOO . OOOO", -2, -2), "still life");
    assert_eq!(in_world("T200,200", &shape("Gosper glider gun").cells).growth, None);
}

#[test]
fn among_hexagons_a_speed_counts_steps_to_the_six_neighbours() {
    let lattice = crate::pattern::Lattice::Hexagonal;
    for (x, y, words) in [
        (1, 1, "c/4 along a row south-east"),
        (0, -1, "c/4 along a row north-east"),
        (1, 2, "c/2 between rows south"),
        (1, -1, "c/2 between rows north-east"),
        (3, 1, "(2,1)c/4 oblique south-east"),
    ] {
        let repetition = Repetition { period: 4, displacement: crate::pattern::Cell::new(x, y) };
        assert_eq!(format!("{} {}", repetition.speed(lattice), repetition.heading(lattice)), words);
    }
}
