//! Where the view goes, and what the colour schemes remember.

use super::*;
use crate::engine::tests::GLIDER;
use crate::pattern::Blend;
use crate::pattern::random::Amount;
use crate::picture::Scheme;

const WHOLE: Action = Action::Screen([[-195, -380], [195, 300]], 1.0);
const ABOVE_A_SHEET: Action = Action::Screen([[-195, -380], [195, -60]], 1.0);

fn shows_all(game: &Game) -> bool {
    game.tab().view().shows(&game.world().cells.bounds().unwrap())
}

#[test]
fn a_sheet_hides_no_cell_that_was_in_view_and_closing_it_brings_the_view_back() {
    let mut game = Game::new();
    game.act(WHOLE);
    game.drag(&[(0, -20), (3, 18)]);
    let view = game.tab().view().clone();
    game.act(ABOVE_A_SHEET);
    assert!(shows_all(&game));
    game.act(WHOLE);
    assert_eq!(*game.tab().view(), view);
}

#[test]
fn a_random_population_lands_in_view_wherever_the_selection_or_the_walls_are() {
    let random = Action::Random { amount: Amount::Cells(50), seed: 1 };
    let mut game = Game::new();
    game.select((500, 500), (520, 520));
    game.act(random.clone());
    assert!(shows_all(&game));
    let mut game = Game::new();
    game.act(Action::SetRule("B3/S23:P20,20".parse().unwrap()));
    game.act(Action::Pan([9000, 0]));
    game.act(random);
    assert!(shows_all(&game) && game.cells().len() == 50);
}

#[test]
fn the_screen_glides_to_a_new_view_except_in_calm_mode() {
    let mut game = Game::showing(GLIDER);
    game.begin(Command::ZoomIn);
    let widths: Vec<f32> = (0..16).map(|_| (game.frames(1), game.tab().shown_view().texel()).1).collect();
    assert!(widths.is_sorted() && (15.5..20.0).contains(&widths[0]) && widths[15] == 25.0, "{widths:?}");
    game.change_options(|options| options.calm = true);
    game.begin(Command::ZoomIn);
    game.frames(1);
    assert_eq!(game.tab().shown_view().texel(), 40.0);
}

#[test]
fn follow_keeps_a_growing_pattern_framed() {
    let mut game = Game::showing(".OO OO. .O.");
    game.give([Command::Follow, Command::Run]);
    game.act(Action::SetSpeed(9.into()));
    for _ in 0..200 {
        game.frames(1);
        assert!(shows_all(&game));
    }
    let [min, max] = game.tab().view().pixels_of(&game.world().cells.bounds().unwrap());
    assert!(game.generation() > 1000 && max[1] - min[1] > 500);
}

#[test]
fn the_keys_alone_outline_an_area_and_can_cross_where_they_began() {
    use Command::{OutlineDown, OutlineLeft, OutlineRight};
    let mut game = Game::new();
    game.give([OutlineRight, OutlineRight, OutlineDown, OutlineLeft, OutlineLeft, OutlineLeft]);
    assert_eq!(game.tab().selection(), Some(&Rect::spanning(&Point::new(-2, 0), &Point::new(0, 1))));
}

#[test]
fn the_envelope_is_exact_after_jumps_either_way_and_across_edits() {
    let mut game = Game::showing(GLIDER);
    let mut envelopes = vec![game.world().cells.clone()];
    for generation in 1..=60 {
        game.go_to(generation);
        let mut all = envelopes[envelopes.len() - 1].blend(Blend::Or, &game.world().cells);
        if generation == 20 {
            game.drag(&[(30, 0), (33, 0)]);
            all = all.blend(Blend::Or, &game.world().cells);
        }
        envelopes.push(all);
    }
    game.act(Command::ColourEnvelope);
    for generation in [60, 7, 45] {
        game.go_to(generation);
        game.frames(30);
        assert_eq!(
            game.tab().traces(game.options.scheme).pictures()[0],
            envelopes[generation as usize],
            "at {generation}"
        );
    }
}

#[test]
fn ages_are_known_straight_after_a_long_jump() {
    let mut game = Game::showing("OOO");
    game.act(Command::ColourAge);
    game.go_to(1_000_000_001);
    game.frames(30);
    let widths: Vec<_> = game
        .tab()
        .traces(game.options.scheme)
        .pictures()
        .iter()
        .map(|cells| cells.bounds().unwrap().size().small().unwrap().0)
        .collect();
    assert_eq!((game.tab().traces(game.options.scheme).scheme(), widths), (Scheme::Age, vec![3, 1, 3, 1, 3, 1, 3, 1]));
}
