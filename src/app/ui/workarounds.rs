//! Mends the input that bevy_egui 0.42 gives to egui.

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowEvent};
use bevy_egui::input::ModifierKeysState;
use bevy_egui::{EguiInput, EguiInputSet, EguiPreUpdateSet, egui};

use crate::app::modifiers::Modifiers;

pub fn plugin(app: &mut App) {
    let keep_chords = keep_chords_whole.after(EguiInputSet::InitReading).before(EguiInputSet::ReadBevyMessages);
    app.add_systems(
        PreUpdate,
        (keep_chords, (drop_idle_events, scale_scrolling).after(EguiPreUpdateSet::ProcessInput)),
    );
}

/// It reads a frame's keys with the modifiers held at the frame's end, so on a slow frame Ctrl+V
/// would type a v.
fn keep_chords_whole(
    mut events: MessageReader<WindowEvent>,
    mut state: ResMut<ModifierKeysState>,
    mut held: Local<Modifiers>,
) {
    let mut at_last_press = None;
    for event in events.read() {
        held.follow(event);
        if matches!(event, WindowEvent::KeyboardInput(input) if input.state.is_pressed()) {
            at_last_press = Some(*held);
        }
    }
    let Modifiers { command, shift, alt } = at_last_press.unwrap_or(*held);
    // Ctrl+Alt is AltGr on Windows, and types a symbol.
    let command = command && !alt;
    // It takes whichever of the two is the platform's command key.
    state.ctrl = command;
    state.win = command;
    state.shift = shift;
}

/// It reports a change of modifiers in every frame, and egui answers any event with another frame,
/// so the window would never rest.
fn drop_idle_events(mut input: Single<&mut EguiInput>, mut known: Local<egui::Modifiers>) {
    let is_news = |event: &egui::Event| match event {
        egui::Event::ModifiersChanged(modifiers) => std::mem::replace(&mut *known, *modifiers) != *modifiers,
        _ => true,
    };
    input.events.retain(is_news);
}

/// It takes a trackpad's physical pixels for points, so panels would scroll faster on a finer display.
fn scale_scrolling(mut input: Single<&mut EguiInput>, window: Single<&Window, With<PrimaryWindow>>) {
    for event in &mut input.events {
        if let egui::Event::MouseWheel { unit: egui::MouseWheelUnit::Point, delta, .. } = event {
            *delta /= window.scale_factor();
        }
    }
}
