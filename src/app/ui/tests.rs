//! The panels without a window, found by the labels that a screen reader would read.

use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::{Event, Key, Modifiers, PointerButton, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use super::layout::{self, Display, Memory};
use crate::engine::tests::GLIDER;
use crate::sandbox::tests::Game;
use crate::sandbox::{Action, Command};

const PHONE: Vec2 = vec2(390.0, 844.0);
const LAPTOP: Vec2 = vec2(1280.0, 720.0);

fn panels(size: Vec2, game: Game) -> Harness<'static, Game> {
    let mut memory = Memory::default();
    let show = move |ui: &mut _, game: &mut Game| {
        let mut actions = Vec::new();
        layout::show(ui, game, &mut memory, Display { middle: size / 2.0, ratio: 1.0 }, &mut actions);
        actions.into_iter().for_each(|action| game.act(action));
    };
    let mut harness = Harness::builder().with_size(size).build_ui_state(show, game);
    harness.run_steps(4);
    harness
}

fn click(harness: &mut Harness<Game>, label: &str) {
    harness.get_by_label(label).click();
    harness.run_steps(4);
}

fn after_command(size: Vec2, command: Command) -> Harness<'static, Game> {
    let mut game = Game::showing(GLIDER);
    [Command::Step.into(), Command::SelectAll.into(), Action::PickShape(0), command.into()]
        .into_iter()
        .for_each(|action| game.act(action));
    panels(size, game)
}

#[test]
fn after_any_command_every_control_has_a_label_and_fits_across_the_screen() {
    let roles = [Role::Button, Role::CheckBox, Role::Slider, Role::RadioButton, Role::ComboBox, Role::ColorWell];
    // 620 is the narrowest with all the tools, and 853 with the menus beside them.
    for size in [PHONE, vec2(620.0, 480.0), vec2(853.0, 1180.0), vec2(1024.0, 768.0)] {
        for &command in Command::ALL {
            let harness = after_command(size, command);
            for control in roles.iter().flat_map(|&role| harness.query_all_by_role(role)) {
                let label = control.accesskit_node().label().unwrap_or_default();
                let context = format!("{label:?} at {:?} after {command:?} in {size}", control.rect());
                assert!(label.contains(|letter: char| letter.is_ascii_alphanumeric()), "{context}");
                assert!(control.rect().left() >= 0.0 && control.rect().right() <= size.x, "{context}");
            }
        }
    }
}

#[test]
fn the_picker_finds_a_shape_and_turns_it() {
    let mut harness = after_command(LAPTOP, Command::Shapes);
    harness.get_by_role(Role::TextInput).focus();
    harness.run_steps(2);
    harness.get_by_role(Role::TextInput).type_text("lightw");
    harness.run_steps(2);
    assert!(harness.query_by_label("Glider").is_none());
    click(&mut harness, "Lightweight spaceship");
    click(&mut harness, "Rotate right (>)");
    assert_eq!(harness.state().shelf.held().unwrap().bounds().unwrap().size().small(), Some((4, 5)));
}

#[test]
fn in_a_low_window_the_preview_leaves_room_for_the_list() {
    for size in [PHONE, vec2(844.0, 390.0), vec2(640.0, 360.0), vec2(800.0, 480.0), vec2(800.0, 600.0)] {
        let harness = after_command(size, Command::Shapes);
        let (second_row, preview) =
            (harness.get_by_label("Lightweight spaceship").rect(), harness.get_by_label_contains("crosshair").rect());
        assert!(second_row.center().y < preview.top(), "{second_row:?} and {preview:?} in {size}");
    }
}

#[test]
fn the_canvas_stays_centred_while_egui_and_the_window_differ_in_size() {
    let mut harness = panels(LAPTOP, Game::new());
    let canvas = harness.state().desk.view.canvas();
    assert!(canvas[0][0] == -canvas[1][0] && canvas[1][1] < 360, "{canvas:?}");
    harness.set_size(vec2(800.0, 600.0));
    harness.run_steps(2);
    assert_eq!(harness.state().desk.view.canvas(), canvas);
}

#[test]
fn a_button_that_is_held_for_seconds_is_still_pressed() {
    let mut harness = panels(PHONE, Game::showing(GLIDER));
    let pos = harness.get_by_label("Step (Space)").rect().center();
    harness.event(Event::PointerMoved(pos));
    for pressed in [true, false] {
        harness.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
        harness.run_steps(12);
    }
    assert_eq!(harness.state().generation(), 1);
}

#[test]
fn the_rule_windows_ticks_write_the_rule_and_bad_text_is_explained() {
    let mut harness = after_command(LAPTOP, Command::Rule);
    click(&mut harness, "Birth with 6 neighbours");
    click(&mut harness, "Apply");
    assert_eq!(harness.state().world().rule.to_string(), "B36/S23");
    harness.state_mut().act(Command::Rule);
    harness.run_steps(4);
    harness.get_by_role(Role::TextInput).type_text("B2/S/C3");
    harness.run_steps(2);
    harness.key_press(Key::Enter);
    harness.run_steps(2);
    harness.get_by_label_contains("Generations");
    assert_eq!(harness.state().world().rule.to_string(), "B36/S23");
}

#[test]
fn a_phones_menu_reaches_the_examples() {
    let mut harness = panels(PHONE, Game::new());
    ["Menu", "File", "Examples", "Growing maze"].into_iter().for_each(|label| click(&mut harness, label));
    assert_eq!(harness.state().title(), "Growing maze");
}
