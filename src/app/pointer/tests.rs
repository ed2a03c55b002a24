//! The mouse and fingers on a game whose board ends 1,000 pixels across, with a panel beyond.

use std::time::Duration;

use bevy::input::touch::{TouchInput, TouchPhase};

use super::*;
use crate::engine::tests::GLIDER;
use crate::sandbox::Command;
use crate::sandbox::tests::Game as TestGame;
use crate::shell::Intent;

struct Hands {
    game: TestGame,
    screen: Screen,
    mouse: Mouse,
    fingers: Fingers,
    now: Duration,
    panel_press: Option<PanelPress>,
}

impl Hands {
    fn on(game: TestGame) -> Self {
        Self {
            game,
            screen: Screen::all_board(),
            mouse: default(),
            fingers: default(),
            now: default(),
            panel_press: None,
        }
    }

    fn work(&mut self, work: impl FnOnce(&mut Mouse, &mut Fingers, &mut Board)) {
        let mut intents = Vec::new();
        let mut board = Board {
            window: &Window::default(),
            screen: &self.screen,
            sandbox: &self.game,
            intents: &mut intents,
            now: self.now,
            panel_press: &mut self.panel_press,
        };
        work(&mut self.mouse, &mut self.fingers, &mut board);
        for intent in intents {
            let Intent::Act(action) = intent else { unreachable!() };
            self.game.act(action);
        }
    }

    fn drag(&mut self, path: &[(f32, f32)]) {
        self.work(|mouse, _, board| {
            mouse.move_to(path[0].into(), board);
            mouse.press(MouseButton::Left, default(), board);
            for &position in &path[1..] {
                mouse.move_to(position.into(), board);
            }
            mouse.release(MouseButton::Left, default(), board);
        });
    }

    fn touch(&mut self, id: u64, phase: TouchPhase, x: f32) {
        let touch = TouchInput { phase, position: Vec2::new(x, 100.0), window: Entity::PLACEHOLDER, force: None, id };
        self.work(|_, fingers, board| fingers.follow(&touch, board));
    }
}

#[test]
fn the_second_click_on_a_dialogs_button_is_not_the_boards_but_a_later_one_is() {
    for (milliseconds, cells) in [(150, 0), (900, 1)] {
        let mut hands = Hands::on(TestGame::new());
        hands.screen.has_dialog = true;
        hands.drag(&[(500.0, 300.0)]);
        hands.screen.has_dialog = false;
        hands.now += Duration::from_millis(milliseconds);
        hands.drag(&[(501.0, 300.0)]);
        assert_eq!(hands.game.cells().len(), cells);
    }
}

#[test]
fn a_stroke_paints_nothing_beneath_a_panel_and_goes_on_where_it_comes_back() {
    let mut hands = Hands::on(TestGame::new());
    hands.drag(&[(960.0, 367.0), (1200.0, 367.0), (1200.0, 442.0), (975.0, 442.0)]);
    assert_eq!(hands.game.cells(), [(21, 0), (22, 0), (23, 0), (22, 5), (23, 5)].into());
}

#[test]
fn a_pinch_with_either_finger_off_the_board_zooms_and_draws_nothing() {
    for (on_board, off_board) in [(0, 1), (1, 0)] {
        let mut hands = Hands::on(TestGame::new());
        for id in [0, 1] {
            hands.touch(id, TouchPhase::Started, if id == on_board { 905.0 } else { 1005.0 });
        }
        hands.touch(on_board, TouchPhase::Moved, 805.0);
        hands.touch(off_board, TouchPhase::Ended, 1005.0);
        hands.touch(on_board, TouchPhase::Ended, 805.0);
        assert_eq!((hands.game.cells().len(), hands.game.tab().view().texel()), (0, 30.0));
    }
}

#[test]
fn a_late_second_finger_leaves_the_run_going_and_redo_whole() {
    let late_pinch = |game| {
        let mut hands = Hands::on(game);
        hands.touch(0, TouchPhase::Started, 300.0);
        hands.touch(0, TouchPhase::Moved, 260.0);
        assert!(hands.game.cells().len() > 5 && !hands.game.tab().runner.is_running());
        hands.touch(1, TouchPhase::Started, 400.0);
        assert_eq!(hands.game.cells().len(), 5);
        hands.game
    };
    let mut game = TestGame::showing(GLIDER);
    game.act(Command::Step);
    game.act(Command::Undo);
    let mut game = late_pinch(game);
    assert_eq!(game.tab().next_redo(), Some("step"));
    game.act(Command::Run);
    assert!(late_pinch(game).tab().runner.is_running());
}

#[test]
fn the_zoom_does_not_jump_when_a_third_finger_takes_over() {
    let mut hands = Hands::on(TestGame::new());
    let texel = hands.game.tab().view().texel();
    for (id, x) in [(0, 100.0), (1, 200.0), (2, 600.0)] {
        hands.touch(id, TouchPhase::Started, x);
    }
    hands.touch(0, TouchPhase::Ended, 100.0);
    hands.touch(2, TouchPhase::Moved, 600.0);
    assert_eq!(hands.game.tab().view().texel(), texel);
}
