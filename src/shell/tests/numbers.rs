//! Typing into the fields for numbers.

use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use super::*;

impl Window {
    /// A key a frame, over what was there.
    pub fn type_number(&mut self, label: &str, text: &str) {
        self.harness.get_by_role_and_label(Role::SpinButton, label).focus();
        self.settle();
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        for character in text.chars() {
            self.harness.event(Event::Text(character.into()));
            self.harness.step();
        }
        self.settle();
    }

    pub fn number(&self, label: &str) -> String {
        self.harness.get_by_role_and_label(Role::SpinButton, label).accesskit_node().value().unwrap()
    }
}

#[test]
fn a_field_beside_a_slider_takes_decimals_and_its_unit_and_enter_waits_for_a_number() {
    const SHARE: &str = "Share of cells alive";
    let mut window = Window::new(SMALL_PHONE, Game::new());
    window.act(RANDOM);
    window.type_number(SHARE, "12,5");
    window.press(Key::Enter);
    assert!(window.mentions("is not a number") && window.cells().is_empty());
    window.type_number(SHARE, "12.5 %");
    window.press(Key::Tab);
    assert_eq!(window.number(SHARE), "12.5%");
}

#[test]
fn the_memory_limit_changes_only_when_the_typing_is_done() {
    let mut window = Window::after_command(vec2(1280.0, 1000.0), OPTIONS);
    window.type_number("Memory limit", "2^8");
    assert_eq!(window.options.memory_mb, None);
    window.press(Key::Enter);
    assert_eq!(window.options.memory_mb, Some(256));
}

#[test]
fn a_colour_is_typed_or_picked() {
    let mut window = Window::after_command(LAPTOP, OPTIONS);
    window.choose_first(" Born");
    window.type_number("Red", "2^7");
    window.press(Key::Enter);
    assert_eq!(window.options.palette.born, [128, 0xd1, 0x66]);
    let shades = window.rect_of("Shade");
    window.drag(shades.center(), shades.left_top() - vec2(5.0, 5.0));
    assert_eq!(window.options.palette.born, [255; 3]);
}

#[test]
fn a_worlds_side_is_applied_by_the_button_and_a_sphere_says_why_it_cannot_be_endless() {
    let mut window = Window::new(vec2(1280.0, 1000.0), Game::new());
    window.act(Action::SetRule("B3/S23:S20".parse().unwrap()));
    window.act(RULE);
    window.click("Edit the rule");
    window.type_number("Width", "0");
    assert!(window.mentions("must be from 1 to"));
    window.type_number("Width", "1,000");
    window.click("Apply");
    assert_eq!(window.world().rule.topology.size, [1000; 2]);
}
