//! The interface's colours, sizes and fonts.

use egui::{Color32, Context, CornerRadius, FontId, Stroke, TextStyle, Visuals, vec2};

use super::text::fonts;
use crate::picture::{Rgb, Theme, rgb};

const TEXT_SIZES: [(TextStyle, f32); 4] =
    [(TextStyle::Small, 12.5), (TextStyle::Body, 14.5), (TextStyle::Button, 14.5), (TextStyle::Heading, 19.0)];

/// All that decides egui's style.
#[derive(Clone, Copy, PartialEq)]
pub struct Look {
    pub theme: Theme,
    pub has_large_controls: bool,
}

impl Look {
    pub fn apply(self, context: &Context) {
        context.set_fonts(fonts::definitions());
        context.options_mut(|options| {
            options.zoom_with_keyboard = false;
            // A slow finger, or a quick one across slow frames, still presses the button.
            options.input_options.max_click_duration = f64::INFINITY;
        });
        context.all_styles_mut(|style| {
            style.visuals = visuals(self.theme);
            for (role, size) in TEXT_SIZES {
                style.text_styles.insert(role, FontId::proportional(size));
            }
            style.interaction.selectable_labels = false;
            style.interaction.tooltip_delay = 0.3;
            let spacing = &mut style.spacing;
            spacing.item_spacing = vec2(6.0, 6.0);
            spacing.button_padding = vec2(9.0, 4.0);
            spacing.interact_size = if self.has_large_controls { vec2(40.0, 38.0) } else { vec2(32.0, 26.0) };
            spacing.icon_width = 18.0;
            spacing.icon_width_inner = 10.0;
            spacing.slider_rail_height = 6.0;
            spacing.scroll = egui::style::ScrollStyle::solid();
        });
    }
}

pub fn colour([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn success(ui: &egui::Ui) -> Color32 {
    colour(if ui.visuals().dark_mode { [0x7d, 0xe0, 0xa3] } else { [0x12, 0x6b, 0x38] })
}

fn visuals(theme: Theme) -> Visuals {
    let colours = match theme {
        Theme::Dark => [0x161c2e, 0x0d1220, 0x252e47, 0x34405f, 0xdfe5f2, 0x98a3bd, 0x1d6fb0, 0x2b3450],
        Theme::HighContrast => [0x000000, 0x000000, 0x2c2c2c, 0x505050, 0xffffff, 0xe0e0e0, 0x0050d0, 0xffffff],
        Theme::Light => [0xf1efe9, 0xffffff, 0xe0ddd3, 0xcfcbbf, 0x1d2433, 0x5a6273, 0x1f66b3, 0xd0ccc1],
        Theme::Classic => [0xefefef, 0xffffff, 0xdcdcdc, 0xc8c8c8, 0x1a1a1a, 0x5c5c5c, 0xb01c1c, 0xc8c8c8],
    };
    let [panel, well, control, hover, text, faint, accent, edge] = colours.map(rgb).map(colour);
    let mut visuals = match theme {
        Theme::Dark | Theme::HighContrast => Visuals::dark(),
        Theme::Light | Theme::Classic => Visuals::light(),
    };
    visuals.panel_fill = panel;
    visuals.window_fill = panel;
    visuals.extreme_bg_color = well;
    visuals.weak_text_color = Some(faint);
    visuals.window_stroke = Stroke::new(1.0, edge);
    visuals.selection = egui::style::Selection { bg_fill: accent, stroke: Stroke::new(1.5, Color32::WHITE) };
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.menu_corner_radius = CornerRadius::same(8);
    let widgets = &mut visuals.widgets;
    for (state, fill) in [
        (&mut widgets.noninteractive, panel),
        (&mut widgets.inactive, control),
        (&mut widgets.hovered, hover),
        (&mut widgets.active, hover),
        (&mut widgets.open, hover),
    ] {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.fg_stroke.color = text;
        state.corner_radius = CornerRadius::same(5);
        state.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke.color = edge;
    // Empty tick boxes and slider rails need more contrast than buttons.
    widgets.inactive.bg_fill = hover;
    widgets.hovered.bg_stroke.color = hover;
    visuals.error_fg_color = colour(if visuals.dark_mode { [0xff, 0x8a, 0x80] } else { [0xa3, 0x15, 0x15] });
    if !visuals.dark_mode {
        visuals.warn_fg_color = colour([0x94, 0x46, 0x00]);
        visuals.hyperlink_color = colour([0x17, 0x58, 0xa0]);
    }
    visuals.slider_trailing_fill = true;
    // bevy_egui 0.42 would draw without pause for as long as a caret blinks.
    visuals.text_cursor.blink = false;
    visuals
}
