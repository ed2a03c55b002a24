//! Typing into the fields for numbers.

use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::{Event, Key, Modifiers, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use super::window::{LAPTOP, SMALL_PHONE, Window};
use crate::app::commands::PanelCommand;
use crate::sandbox::Action;
use crate::sandbox::tests::Game;

impl Window {
    /// A key a frame, over what was there.
    fn type_number(&mut self, label: &str, text: &str) {
        self.harness.get_by_role_and_label(Role::SpinButton, label).focus();
        self.settle();
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        for character in text.chars() {
            self.harness.event(Event::Text(character.into()));
            self.harness.step();
        }
        self.settle();
    }

    fn number(&self, label: &str) -> String {
        self.harness.get_by_role_and_label(Role::SpinButton, label).accesskit_node().value().unwrap()
    }
}

fn planned_soups(window: &Window) -> Option<u64> {
    Some(window.soups().harvest()?.findings.plan.soups)
}

#[test]
fn the_number_of_soups_is_read_as_a_generation_is() {
    for (text, soups) in [("1,000", 1000), ("2.5e3", 2500), ("2^10", 1024), (" 1_200 ", 1200)] {
        let mut window = Window::after_command(LAPTOP, PanelCommand::SearchSoups);
        window.type_number("Soups", text);
        window.click("Search");
        assert_eq!(planned_soups(&window), Some(soups), "{text}");
    }
}

#[test]
fn text_that_is_refused_stays_with_its_reason_and_holds_up_the_search() {
    let reasons =
        [("1,00", "not a whole number"), ("1.5", "not a whole number"), ("0", "from 1 to"), ("-3", "from 1 to")];
    for (text, reason) in reasons.into_iter().chain([("1e30", "from 1 to")]) {
        let mut window = Window::after_command(LAPTOP, PanelCommand::SearchSoups);
        window.type_number("Soups", text);
        window.press(Key::Enter);
        window.click("Search");
        assert!(window.mentions(reason) && planned_soups(&window).is_none(), "{text}");
        assert_eq!(window.number("Soups"), text);
        window.press(Key::Escape);
        assert!(!window.mentions(reason));
        assert_eq!(window.number("Soups"), "10,000");
    }
}

#[test]
fn a_field_beside_a_slider_takes_decimals_and_its_unit_and_enter_waits_for_a_number() {
    const SHARE: &str = "Share of cells alive";
    let mut window = Window::new(SMALL_PHONE, Game::new());
    window.act(PanelCommand::Random);
    window.type_number(SHARE, "12,5");
    window.press(Key::Enter);
    assert!(window.mentions("is not a number") && window.cells().is_empty());
    window.type_number(SHARE, "12.5 %");
    window.press(Key::Tab);
    assert_eq!(window.number(SHARE), "12.5%");
}

#[test]
fn the_memory_limit_changes_only_when_the_typing_is_done() {
    let mut window = Window::after_command(vec2(1280.0, 1000.0), PanelCommand::Options);
    window.type_number("Memory limit", "2^8");
    assert_eq!(window.options().memory_mb, None);
    window.press(Key::Enter);
    assert_eq!(window.options().memory_mb, Some(256));
}

#[test]
fn a_colour_is_typed_or_picked() {
    let mut window = Window::after_command(LAPTOP, PanelCommand::Options);
    window.choose_first(" Born");
    window.type_number("Red", "2^7");
    window.press(Key::Enter);
    assert_eq!(window.options().palette.born, [128, 0xd1, 0x66]);
    let shades = window.rect_of("Shade");
    window.drag(shades.center(), shades.left_top() - vec2(5.0, 5.0));
    assert_eq!(window.options().palette.born, [255; 3]);
}

#[test]
fn a_number_can_be_dragged() {
    let mut window = Window::after_command(LAPTOP, PanelCommand::MakePuzzle);
    let field = window.harness.get_by_role_and_label(Role::SpinButton, "Goals after").rect().center();
    window.drag(field, field + vec2(80.0, 0.0));
    assert_eq!(window.tab().draft().unwrap().puzzle.generations, 50);
}

#[test]
fn a_worlds_side_is_applied_by_the_button_and_a_sphere_says_why_it_cannot_be_endless() {
    let mut window = Window::new(vec2(1280.0, 1000.0), Game::new());
    window.act(Action::SetRule("B3/S23:S20".parse().unwrap()));
    window.act(PanelCommand::Rule);
    window.click("Edit the rule");
    window.type_number("Width", "0");
    assert!(window.mentions("must be from 1 to"));
    window.type_number("Width", "1,000");
    window.click("Apply");
    assert_eq!(window.world().rule.topology.size, [1000; 2]);
}
