//! Takes over from the player that a first visit shows while the game arrives. `web/first-visit.js` is the other side.

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use wasm_bindgen::prelude::*;

use super::{Game, page};
use crate::sandbox::Handover;

#[wasm_bindgen(js_namespace = vivariumFirstVisit)]
extern "C" {
    #[wasm_bindgen(js_name = hasPlayer)]
    fn has_player() -> bool;
    /// Pauses the player, and says where it is as JSON.
    #[wasm_bindgen(js_name = handOver)]
    fn hand_over() -> Option<String>;
}

/// The panels and the sprites each lag a frame behind.
const FRAMES_TO_DRAW: u8 = 3;

#[derive(Default)]
pub enum Stage {
    #[default]
    Opening,
    /// The game is on its way to the player's generation, behind the cover.
    CatchingUp {
        handover: Box<Handover>,
        frames_there: u8,
    },
    Shown,
}

pub fn take_over(mut game: NonSendMut<Game>, mut stage: Local<Stage>, mut redraw: MessageWriter<RequestRedraw>) {
    match &mut *stage {
        Stage::Shown => return,
        Stage::Opening if has_player() && game.is_opening_first_world() => {}
        Stage::Opening => {
            let handover = hand_over().and_then(|json| serde_json::from_str::<Handover>(&json).ok());
            *stage = match handover.filter(|handover| handover.begin(game.tab_mut())) {
                Some(handover) => Stage::CatchingUp { handover: handover.into(), frames_there: 0 },
                None => Stage::Shown,
            };
        }
        Stage::CatchingUp { handover, .. } if !handover.is_for(game.tab()) => *stage = Stage::Shown,
        Stage::CatchingUp { handover, frames_there } => {
            handover.aim(game.tab_mut());
            *frames_there += u8::from(!game.tab().runner.is_moving());
            if *frames_there == FRAMES_TO_DRAW {
                let usual_speed = game.options.speed;
                handover.finish(game.tab_mut(), usual_speed);
                *stage = Stage::Shown;
            }
        }
    }
    if matches!(*stage, Stage::Shown) {
        page::show_game();
    }
    redraw.write(RequestRedraw);
}
