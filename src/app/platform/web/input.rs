//! Input that winit 0.30 does not report in a browser: a trackpad's pinch, and an on-screen keyboard.
//! `web/input.js` and `web/keyboard.js` are the other side.

use std::sync::mpsc::{Receiver, channel};

use bevy::input::gestures::PinchGesture;
use bevy::prelude::*;
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};
use wasm_bindgen::prelude::*;

use super::Game;
use crate::app::platform::mail::Mailbox;
use crate::app::screen::Screen;
use crate::shell::Key;

#[wasm_bindgen(js_namespace = vivariumInput)]
extern "C" {
    #[wasm_bindgen(js_name = onPinch)]
    fn listen_for_pinches(listener: &Closure<dyn Fn(f32)>);
    #[wasm_bindgen(js_name = claimKeys)]
    fn claim_keys(chosen: Vec<String>, claims_all: bool);
}

#[wasm_bindgen(js_namespace = vivariumKeyboard)]
extern "C" {
    #[wasm_bindgen(js_name = onTyping)]
    fn listen_for_typing(text: &Closure<dyn Fn(String)>, key: &Closure<dyn Fn(String)>);
    #[wasm_bindgen(js_name = setWanted)]
    fn want_keyboard(is_wanted: bool);
    #[wasm_bindgen(js_name = isShown)]
    fn is_keyboard_shown() -> bool;
}

/// What the page's scripts have sent since the last frame.
struct PageInput {
    pinches: Receiver<f32>,
    typing: Receiver<egui::Event>,
}

pub fn listen(app: &mut App, mailbox: Mailbox) {
    let (pinch_sender, pinches) = channel();
    let waker = mailbox.clone();
    let on_pinch = Closure::<dyn Fn(f32)>::new(move |growth| {
        let _ = pinch_sender.send(growth);
        waker.wake();
    });
    listen_for_pinches(&on_pinch);
    on_pinch.forget();

    let (sender, typing) = channel();
    let send = move |event| {
        let _ = sender.send(event);
        mailbox.wake();
    };
    let send_text = send.clone();
    let on_text = Closure::<dyn Fn(String)>::new(move |text| send_text(egui::Event::Text(text)));
    let on_key = Closure::<dyn Fn(String)>::new(move |name: String| {
        let Some(key) = egui::Key::from_name(&name) else { return };
        for pressed in [true, false] {
            send(egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: default() });
        }
    });
    listen_for_typing(&on_text, &on_key);
    on_text.forget();
    on_key.forget();

    app.insert_non_send(PageInput { pinches, typing })
        .add_systems(PreUpdate, pass_on.after(EguiPreUpdateSet::ProcessInput))
        .add_systems(Last, tell_page);
}

fn pass_on(page: NonSend<PageInput>, mut input: Single<&mut EguiInput>, mut pinches: MessageWriter<PinchGesture>) {
    pinches.write_batch(page.pinches.try_iter().map(PinchGesture));
    input.events.extend(page.typing.try_iter());
    // The canvas has given the focus to the keyboard's field, but egui must go on showing its caret.
    input.focused |= is_keyboard_shown();
}

fn tell_page(screen: Res<Screen>, game: NonSend<Game>) {
    want_keyboard(screen.context.as_ref().is_some_and(egui::Context::text_edit_focused));
    let keymap = game.keymap(false);
    let names = keymap.chosen().filter_map(|chord| match chord.key {
        Key::Char(character) if chord.ctrl || chord.alt => Some(character.into()),
        Key::Function(number) => Some(format!("F{number}")),
        _ => None,
    });
    claim_keys(names.collect(), screen.awaits_shortcut);
}
