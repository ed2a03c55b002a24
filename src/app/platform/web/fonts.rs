//! The browser's fonts, which cost no download. `web/fonts.js` is the other side.

use wasm_bindgen::prelude::*;

use crate::shell::lettering::{BASELINE, Letterer, Lettering, line_height};

#[wasm_bindgen(js_namespace = vivariumFonts)]
extern "C" {
    fn letter(text: &str, size: f32, baseline: f32, height: usize) -> Vec<u8>;
}

/// A canvas does the drawing.
#[derive(Default)]
pub struct SystemFonts;

impl Letterer for SystemFonts {
    fn letter(&mut self, text: &str, size: f32) -> Lettering {
        let height = line_height(size);
        let opacity = letter(text, size, (size * BASELINE).round(), height);
        Lettering { width: opacity.len() / height, opacity }
    }
}
