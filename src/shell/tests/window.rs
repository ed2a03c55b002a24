//! A game with its panels, and a player's hands to work them.

use std::ops::Deref;

use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use super::*;
use crate::shell::{Device, Interface, WindowPixels};

pub const SMALL_PHONE: Vec2 = vec2(360.0, 640.0);
pub const PHONE: Vec2 = vec2(390.0, 844.0);
pub const SIDEWAYS_PHONE: Vec2 = vec2(844.0, 390.0);
pub const LAPTOP: Vec2 = vec2(1280.0, 720.0);

/// Stands in for the systems that carry out intents.
pub struct State {
    pub game: Game,
    pub device: Device,
    /// Whether the work that an intent starts is finished before the next frame.
    pub waits: bool,
}

/// It derefs to the game. Each thing that is done to it is followed by frames enough to settle.
pub struct Window {
    pub harness: Harness<'static, State>,
    size: Vec2,
}

impl Deref for Window {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.harness.state().game
    }
}

impl Window {
    pub fn new(size: Vec2, game: Game) -> Self {
        let mut interface = Interface::default();
        let show = move |ui: &mut _, state: &mut State| {
            let mut intents = Vec::new();
            let pixels = WindowPixels { middle: size / 2.0, ratio: 1.0 };
            interface.show(ui, &mut state.game.sandbox, state.device, pixels, &mut intents);
            for intent in intents {
                if state.waits { state.game.act(intent) } else { state.game.begin(intent) }
            }
        };
        let state = State { game, device: Device::default(), waits: true };
        let mut window = Self { harness: Harness::builder().with_size(size).build_ui_state(show, state), size };
        window.settle();
        window
    }

    /// With a run, a selection and a shape in hand, so that most commands are allowed.
    pub fn after_command(size: Vec2, command: impl Into<CommandSpec>) -> Self {
        let mut game = Game::showing(GLIDER);
        game.act(Command::Step);
        game.act(Command::SelectAll);
        game.act(Action::PickShape(0));
        let mut window = Self::new(size, game);
        window.act(command.into());
        window
    }

    pub fn settle(&mut self) {
        self.harness.run_steps(4);
    }

    pub fn act(&mut self, intent: impl Into<Intent>) {
        self.harness.state_mut().game.act(intent);
        self.settle();
    }

    pub fn use_fingers(&mut self) {
        self.harness.state_mut().device = Device { is_touch_only: true, is_touched: true, is_mac: false };
        self.settle();
    }

    /// For what only the test's own game can do.
    pub fn with_game(&mut self, change: impl FnOnce(&mut Game)) {
        change(&mut self.harness.state_mut().game);
        self.settle();
    }

    pub fn shows(&self, label: &str) -> bool {
        self.harness.query_all_by_label(label).next().is_some()
    }

    pub fn mentions(&self, words: &str) -> bool {
        self.harness.query_all_by_label_contains(words).next().is_some()
    }

    #[track_caller]
    pub fn rect_of(&self, label: &str) -> Rect {
        self.harness.get_by_label(label).rect()
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.click_with(PointerButton::Primary, label);
    }

    #[track_caller]
    pub fn click_with(&mut self, button: PointerButton, label: &str) {
        self.harness.get_by_label(label).click_button(button);
        self.settle();
    }

    /// A menu's label has the command's shortcut too.
    #[track_caller]
    pub fn choose(&mut self, words: &str) {
        self.harness.get_by_label_contains(words).scroll_to_me();
        self.settle();
        self.harness.get_by_label_contains(words).click();
        self.settle();
    }

    #[track_caller]
    pub fn choose_first(&mut self, words: &str) {
        self.harness.get_all_by_label_contains(words).next().unwrap().click();
        self.settle();
    }

    pub fn press(&mut self, key: Key) {
        self.harness.key_press(key);
        self.settle();
    }

    /// Into the first text box.
    pub fn type_text(&mut self, text: &str) {
        self.harness.get_all_by_role(Role::TextInput).next().unwrap().focus();
        self.harness.run_steps(2);
        self.harness.get_all_by_role(Role::TextInput).next().unwrap().type_text(text);
        self.harness.run_steps(2);
    }

    pub fn type_into(&mut self, label: &str, text: &str) {
        self.harness.get_by_role_and_label(Role::TextInput, label).focus();
        self.harness.run_steps(2);
        self.harness.get_by_role_and_label(Role::TextInput, label).type_text(text);
        self.settle();
    }

    pub fn put_down(&mut self, pos: Pos2) {
        self.move_to(pos);
        let button = PointerButton::Primary;
        self.harness.event(Event::PointerButton { pos, button, pressed: true, modifiers: Modifiers::NONE });
        self.settle();
    }

    pub fn move_to(&mut self, pos: Pos2) {
        self.harness.event(Event::PointerMoved(pos));
        self.settle();
    }

    pub fn lift(&mut self, pos: Pos2) {
        let button = PointerButton::Primary;
        self.harness.event(Event::PointerButton { pos, button, pressed: false, modifiers: Modifiers::NONE });
        self.settle();
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.put_down(from);
        self.move_to(from.lerp(to, 0.5));
        self.move_to(to);
        self.lift(to);
    }

    #[track_caller]
    pub fn assert_controls_are_labelled_and_fit(&self, situation: &str) {
        let roles = [Role::Button, Role::CheckBox, Role::Slider, Role::RadioButton, Role::ComboBox, Role::ColorWell];
        for control in roles.iter().flat_map(|&role| self.harness.query_all_by_role(role)) {
            let label = control.accesskit_node().label().unwrap_or_default();
            let rect = control.rect();
            let context = format!("{label:?} at {rect:?} {situation} in {}", self.size);
            assert!(label.contains(|letter: char| letter.is_ascii_alphanumeric()), "{context}");
            assert!(rect.left() >= 0.0 && rect.right() <= self.size.x, "{context}");
        }
    }
}
