//! Collisions, and every row of the table.

use super::*;
use crate::job::at_once;
use crate::pattern::Turn;
use crate::pattern::tests::{picture, soup};
use crate::rule::Counts;
use crate::solver::tests::world;

fn recipe_for(target: &World) -> Result<Answer, SolverError> {
    at_once(async |pace| recipe(target, &Effort::default(), pace).await)
}

fn gliders_for(target: &World) -> usize {
    let Ok(Answer::Found { world, .. }) = recipe_for(target) else { panic!("no recipe") };
    world.cells.sites().count() / 5
}

#[test]
fn a_board_steps_as_the_engines_do() {
    let rule: Rule = "B2n3/S23-q".parse().unwrap();
    let (stepper, lookup) = (Stepper::new(&rule), Lookup::new(&rule.tables().unwrap()[0]));
    for seed in 0..20 {
        let mut sites = list_from(&soup(-9, 4, 50, 9, seed), &Point::ORIGIN);
        sites.sort_unstable();
        let mut board = Board::of(sites.iter().map(|site| site.cell)).unwrap();
        for _ in 0..100 {
            let fits = board.step(&lookup);
            sites = stepper.step(&sites, false);
            assert_eq!(board.sites(), sites);
            if !fits {
                break;
            }
        }
    }
}

#[test]
fn two_gliders_collide_in_71_ways_of_which_28_leave_nothing_and_6_a_block() {
    let lookup = Lookup::new(&Counts::LIFE.table());
    let mut ashes = Vec::new();
    for Collision { gliders, board } in collision::pairs(&Rule::default().symmetries()) {
        let mut later = board.clone();
        (0..24).for_each(|_| _ = later.step(&lookup));
        if Board::of(glider::cells(&gliders, 24)).unwrap().sites() != later.sites() {
            ashes.push(board.run(&lookup, |_| {}).map(|ash| ash.shape().to_vec()));
        }
    }
    let count = |shape: &[u64]| ashes.iter().filter(|ash| ash.as_deref() == Some(shape)).count();
    assert_eq!([ashes.len(), count(&[]), count(&[3, 3])], [71, 28, 6]);
}

#[test]
fn every_row_of_the_table_leaves_its_object() {
    let lines = include_str!("../../../assets/recipes.tsv").lines().filter(|line| !line.starts_with('#'));
    assert_eq!(table::rows().count(), lines.count());
    let stepper = Stepper::new(&Rule::default());
    for row in table::rows() {
        let mut sites = glider::start(&row.gliders).expect(row.apgcode);
        assert_eq!(sites.len(), 5 * row.gliders.len());
        (0..MAX_GENERATIONS).for_each(|_| sites = stepper.step(&sites, false));
        let ash = World::default().with_cells(&Pattern::from_sites(sites));
        assert_eq!(at_once(async |pace| single_object(&ash, pace).await).as_deref(), Some(row.apgcode));
    }
}

#[test]
fn a_recipe_gives_the_object_in_its_place_phase_and_orientation() {
    let known = [
        ("OO.. O.O. ..O. ..OO", 2),
        (".O. O.O .O.", 3),
        (".O..O O.... O...O OOOO.", 3),
        ("..O....O.. OO.OOOO.OO ..O....O..", 3),
        ("OO.. O..O ..OO", 4),
    ];
    for (rows, gliders) in known {
        for turn in [Turn::CLOCKWISE, Turn::MIRROR_TOP_BOTTOM] {
            let cells = picture(rows).turned(turn).translated(&Point::new(1000, -3));
            assert_eq!(gliders_for(&World::default().with_cells(&cells)), gliders, "{rows}");
        }
    }
}

#[test]
fn what_is_not_in_the_table_is_computed_or_given_up() {
    assert_eq!(gliders_for(&world(".OO OO. .O.", "B3/S23")), 3);
    assert_eq!(gliders_for(&world(".O. O.O .O.", "B36/S23")), 3);
    let galaxy = "OOOOOO.OO OOOOOO.OO .......OO OO.....OO OO.....OO OO.....OO OO....... OO.OOOOOO OO.OOOOOO";
    assert_eq!(recipe_for(&world(galaxy, "B3/S23")), Ok(Answer::GaveUp));
    assert_eq!(recipe_for(&world("OO", "B2/S")), Err(SolverError::NoGlider("B2/S".into())));
}
