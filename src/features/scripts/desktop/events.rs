//! While a script runs, clicks and keys go to it, and only the view can be changed.

use egui::{Event, Key, Modifiers, Ui};

use super::bridge::Bridge;

use crate::sandbox::{Action, Command, Gesture};
use crate::shell::Shell;

pub fn intercept(shell: &mut Shell, bridge: &Bridge, action: &Action) -> bool {
    use Command::*;

    let mut shared = bridge.lock();
    match action {
        Action::Do(Escape) | Action::StopWork => bridge.cancel.cancel(),
        Action::Do(Exit) | Action::ExitAnyway => {
            bridge.cancel.cancel();
            return false;
        }
        Action::Pointer(gesture @ (Gesture::Press(cell) | Gesture::PressToSelect(cell))) if shared.events.is_some() => {
            let button = if matches!(gesture, Gesture::Press(_)) { "left" } else { "right" };
            let event = format!("click {} {} {button} {}", cell.x, cell.y, shared.modifiers);
            shared.report(event);
        }
        Action::Pointer(Gesture::Drag(cell) | Gesture::Skip(cell)) => {
            shell.apply(Action::Pointer(Gesture::Hover(Some(cell.clone()))))
        }
        Action::Pointer(Gesture::Hover(_))
        | Action::Do(
            ZoomIn | ZoomOut | Fit | NextTab | PreviousTab | ColourChanges | ColourAge | ColourTrails | ColourEnvelope,
        )
        | Action::Screen(..)
        | Action::Pan(_)
        | Action::Zoom(..)
        | Action::ShowAll
        | Action::LookAt(_)
        | Action::ShowTab(_)
        | Action::SetOptions(_)
        | Action::CopyText(_)
        | Action::Dismiss(_) => return false,
        Action::Pointer(Gesture::Release { .. } | Gesture::Cancel) => {}
        // The key has gone to the script.
        Action::Do(_) if shared.events.is_some() => {}
        _ => shell.outbox.notices.tell("A script is running. Esc stops it."),
    }
    true
}

pub fn report_keys(ui: &Ui, bridge: &Bridge) {
    let mut shared = bridge.lock();
    ui.input(|input| {
        shared.modifiers = spelled(input.modifiers);
        for event in &input.events {
            match *event {
                Event::Key { key: Key::Escape, pressed: true, .. } => bridge.cancel.cancel(),
                Event::Key { key, pressed, modifiers, .. } => {
                    let Some(name) = key_name(key) else { continue };
                    // Shift is part of a symbol such as "?".
                    let is_symbol = name.len() == 1 && !name.starts_with(char::is_alphabetic);
                    let modifiers = spelled(Modifiers { shift: modifiers.shift && !is_symbol, ..modifiers });
                    shared.report(if pressed { format!("key {name} {modifiers}") } else { format!("kup {name}") });
                }
                Event::Text(ref text) if text.len() == 1 && Key::from_name(text).is_none() => {
                    shared.report(format!("key {text} none"))
                }
                Event::PointerButton { button, pressed: false, .. } => {
                    shared.report(format!("mup {}", ["left", "right", "middle"][(button as usize).min(2)]));
                }
                _ => {}
            }
        }
    });
}

fn key_name(key: Key) -> Option<String> {
    let name = match key {
        Key::Enter => "return",
        Key::Backspace | Key::Delete => "delete",
        Key::Minus => "-",
        Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown => key.name(),
        Key::Space | Key::Home | Key::End | Key::PageUp | Key::PageDown | Key::Insert | Key::Tab => key.name(),
        _ => Some(key.symbol_or_name()).filter(|name| name.len() == 1 || name.starts_with('F'))?,
    };
    Some(name.to_lowercase())
}

fn spelled(modifiers: Modifiers) -> String {
    let all =
        [("alt", modifiers.alt), ("cmd", modifiers.mac_cmd), ("ctrl", modifiers.ctrl), ("shift", modifiers.shift)];
    let held: String = all.into_iter().filter(|&(_, is_held)| is_held).map(|(name, _)| name).collect();
    if held.is_empty() { "none".into() } else { held }
}
