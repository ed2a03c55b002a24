//! The system's fonts, through cosmic-text.

use cosmic_text::{Attrs, Buffer, Color, FontSystem, Metrics, Shaping, SwashCache};

use crate::shell::lettering::{BASELINE, Letterer, Lettering, line_height};

/// They are looked for only when some text first needs them.
#[derive(Default)]
pub struct SystemFonts(Option<FontSystem>);

impl Letterer for SystemFonts {
    fn letter(&mut self, text: &str, size: f32) -> Lettering {
        let fonts = self.0.get_or_insert_with(FontSystem::new);
        let height = line_height(size);
        let mut buffer = Buffer::new(fonts, Metrics::new(size, height as f32));
        buffer.set_text(text, &Attrs::new(), Shaping::Advanced, None);
        buffer.shape_until_scroll(fonts, false);
        let Some(line) = buffer.layout_runs().next() else { return Lettering { width: 1, opacity: vec![0; height] } };
        let width = line.line_w.ceil() as usize + 1;
        let lowering = (size * BASELINE).round() as i32 - line.line_y as i32;
        let mut opacity = vec![0; width * height];
        buffer.draw(fonts, &mut SwashCache::new(), Color::rgb(255, 255, 255), |x, y, _, _, colour| {
            if let (Ok(x), Ok(y)) = (usize::try_from(x), usize::try_from(y + lowering))
                && x < width
                && let Some(pixel) = opacity.get_mut(y * width + x)
            {
                *pixel = colour.a().max(*pixel);
            }
        });
        Lettering { width, opacity }
    }
}
