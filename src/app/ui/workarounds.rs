//! Mends the input that bevy_egui 0.42 gives to egui, and the way back for its textures.

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowEvent};
use bevy_egui::input::ModifierKeysState;
use bevy_egui::{EguiInput, EguiInputSet, EguiPostUpdateSet, EguiPreUpdateSet, egui};

use crate::app::modifiers::Modifiers;

pub fn plugin(app: &mut App) {
    let keep_chords = keep_chords_whole.after(EguiInputSet::InitReading).before(EguiInputSet::ReadBevyMessages);
    let mend_events = (drop_idle_events, scale_scrolling, delay_first_touch, part_typing_from_tab).chain();
    app.add_systems(PreUpdate, (keep_chords, mend_events.after(EguiPreUpdateSet::ProcessInput)));
    // Left unordered, a frame's new glyphs can reach the GPU a frame after its text, and an idle game draws no next one.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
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

fn delay_first_touch(mut input: Single<&mut EguiInput>, mut first_touch: Local<FirstTouch>) {
    first_touch.delay(&mut input.events);
}

/// egui 0.36 lets a drag scroll only once it has seen a touch, and gives a press to the controls of the frame before.
/// So the first touch is announced in one frame, and made in the next.
#[derive(Default)]
struct FirstTouch {
    has_come: bool,
    delayed: Vec<egui::Event>,
}

impl FirstTouch {
    fn delay(&mut self, events: &mut Vec<egui::Event>) {
        if self.has_come {
            events.splice(..0, self.delayed.drain(..));
        } else if let Some(start) = events.iter().position(|event| matches!(event, egui::Event::Touch { .. })) {
            self.has_come = true;
            self.delayed = events.split_off(start);
            if let egui::Event::Touch { device_id, id, pos, force, .. } = self.delayed[0] {
                events.push(egui::Event::Touch { device_id, id, pos, force, phase: egui::TouchPhase::Cancel });
            }
        }
    }
}

fn part_typing_from_tab(mut input: Single<&mut EguiInput>, mut delayed: Local<Vec<egui::Event>>) {
    part_at_tab(&mut input.events, &mut delayed);
}

/// egui 0.36 moves the focus before it reads any of a frame's text, so on a slow frame "40000" and Tab would give 40.
/// So typing and a Tab never share a frame: the later of them waits, with all that follows it.
fn part_at_tab(events: &mut Vec<egui::Event>, delayed: &mut Vec<egui::Event>) {
    events.splice(..0, delayed.drain(..));
    let tab =
        events.iter().position(|event| matches!(event, egui::Event::Key { key: egui::Key::Tab, pressed: true, .. }));
    let text = events.iter().position(|event| matches!(event, egui::Event::Text(_)));
    if let Some((tab, text)) = tab.zip(text) {
        *delayed = events.split_off(tab.max(text));
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{
        DragValue, Event, Key, Modifiers, PointerButton, ScrollArea, TouchDeviceId, TouchId, TouchPhase, Ui, pos2,
    };
    use egui_kittest::Harness;

    use super::{FirstTouch, part_at_tab};

    /// How far a list has scrolled after the first drag of a finger, with each frame's events mended so.
    fn scrolled_by_first_drag(mut mend: impl FnMut(&mut Vec<Event>)) -> f32 {
        let list = |ui: &mut Ui, offset: &mut f32| {
            *offset = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| ui.add_space(5000.0)).state.offset.y;
        };
        let mut harness = Harness::new_ui_state(list, 0.0);
        let pos = pos2(100.0, 300.0);
        let landing = vec![
            Event::Touch { device_id: TouchDeviceId(0), id: TouchId(0), phase: TouchPhase::Start, pos, force: None },
            Event::PointerMoved(pos),
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, modifiers: Modifiers::NONE },
        ];
        let slide_to = |y| vec![Event::PointerMoved(pos2(pos.x, y))];
        for mut events in [Vec::new(), landing, Vec::new(), slide_to(270.0), slide_to(240.0)] {
            mend(&mut events);
            harness.input_mut().events.extend(events);
            harness.step();
        }
        *harness.state()
    }

    #[test]
    fn typing_on_both_sides_of_a_tab_in_one_frame_reaches_both_fields() {
        let fields = |ui: &mut Ui, numbers: &mut [u32; 2]| {
            numbers.iter_mut().for_each(|number| _ = ui.add(DragValue::new(number)))
        };
        let mut harness = Harness::new_ui_state(fields, [0; 2]);
        let tab = || Event::Key {
            key: Key::Tab,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        let mut events = vec![tab(), Event::Text("40".into()), tab(), Event::Text("7".into())];
        let mut delayed = Vec::new();
        for _ in 0..5 {
            part_at_tab(&mut events, &mut delayed);
            harness.input_mut().events.append(&mut events);
            harness.step();
        }
        assert_eq!(*harness.state(), [40, 7]);
    }

    #[test]
    fn the_very_first_drag_of_a_finger_scrolls() {
        assert_eq!(scrolled_by_first_drag(|_| {}), 0.0, "egui no longer needs the workaround");
        let mut first_touch = FirstTouch::default();
        assert_eq!(scrolled_by_first_drag(|events| first_touch.delay(events)), 60.0);
    }
}
