//! Carrying on from where the embedded player has got to with the same pattern.

use serde::Deserialize;

use super::{Camera, OpenTab, Sandbox, Speed, StepKind};
use crate::number::parse_stored;
use crate::pattern::Rect;
use crate::picture::Pixels;

/// What `handOver` in `web/player/src/element.js` gives.
#[derive(Deserialize)]
pub struct Handover {
    name: String,
    generation: String,
    is_running: bool,
    speed: Speed,
    camera: Camera,
    /// Where the camera's cell is in the window.
    pixel: Pixels,
}

impl Handover {
    /// Not if the tab has a puzzle, or has been given something else meanwhile.
    pub fn is_for(&self, tab: &OpenTab) -> bool {
        tab.about().name == self.name && tab.restriction().is_none()
    }

    /// Sets off for the player's generation.
    pub fn begin(&self, tab: &mut OpenTab) -> bool {
        let Some(generation) = parse_stored(&self.generation).ok().filter(|_| self.is_for(tab)) else { return false };
        tab.runner.cancel();
        if tab.world().generation != generation {
            tab.go_to(generation, Some(StepKind::Run));
        }
        true
    }

    /// Puts every cell on the pixels that it had in the player.
    pub fn aim(&self, tab: &mut OpenTab) {
        let Camera { centre, .. } = &self.camera;
        let [corner, _] = tab.view().pixels_of(&Rect::spanning(centre, centre));
        // A view that is right already may be following a script, which moving it would end.
        if corner != self.pixel || tab.view().zoom() != self.camera.zoom {
            tab.cut_to(&self.camera);
            let [corner, _] = tab.view().pixels_of(&Rect::spanning(centre, centre));
            tab.pan([0, 1].map(|axis| corner[axis] - self.pixel[axis]));
        }
        tab.end_glide();
    }

    pub fn finish(&self, tab: &mut OpenTab, usual_speed: Speed) {
        if self.speed != tab.own_speed().unwrap_or(usual_speed) {
            tab.set_own_speed(self.speed);
        }
        if self.is_running {
            tab.run_on();
        }
    }
}

impl Sandbox {
    /// Whether the tabs, the welcome pattern or a link are still to come.
    pub fn is_opening_first_world(&self) -> bool {
        self.storage.is_starting || self.is_changing_world()
    }
}
