//! All that is painted as text can be read: no number is cut short, and no words fade into what lies behind them.

use dashu_int::UBig;
use egui::accesskit::Role;
use egui::epaint::{RectShape, TextShape};
use egui::{Color32, Pos2, Rect, Rgba, Shape, Vec2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use super::*;
use crate::format::About;
use crate::number::{readable, scientific};
use crate::picture::Theme;
use crate::sandbox::Options;
use crate::shell::colour;
use crate::shell::commands::Effect;

/// What WCAG 2 asks of ordinary text.
const LEAST_CONTRAST: f32 = 4.5;

/// A shape, and the part of the window that it may show in.
type Painted<T> = (T, Rect);

impl Window {
    /// Each text, with the filled rectangles that were painted before it.
    fn for_each_text(&self, mut look: impl FnMut(Painted<&TextShape>, &[Painted<&RectShape>])) {
        let screen = self.harness.ctx.content_rect();
        let shapes = self.harness.output().shapes.iter().rev();
        let mut to_come: Vec<_> = shapes.map(|each| (&each.shape, each.clip_rect.intersect(screen))).collect();
        let mut fills = Vec::new();
        while let Some((shape, clip)) = to_come.pop() {
            match shape {
                Shape::Vec(shapes) => to_come.extend(shapes.iter().rev().map(|shape| (shape, clip))),
                Shape::Rect(fill) => fills.push((fill, clip)),
                Shape::Text(text) => look((text, clip), &fills),
                _ => {}
            }
        }
    }

    fn paints(&self, words: &str) -> bool {
        let mut is_painted = false;
        self.for_each_text(|(text, _), _| is_painted |= !text.galley.elided && text.galley.text().contains(words));
        is_painted
    }

    /// Texts with digits that egui has truncated, or that cross the side of their panel. A text box scrolls.
    fn cut_numbers(&self) -> Vec<String> {
        let mut cut = Vec::new();
        self.for_each_text(|(text, clip), _| {
            let is_clipped = text.galley.rows.iter().any(|row| {
                let left = text.pos.x + row.pos.x;
                let mut digits = row.glyphs.iter().filter(|glyph| glyph.chr.is_ascii_digit());
                digits.any(|digit| left + digit.pos.x < clip.left() - 1.0 || left + digit.max_x() > clip.right() + 1.0)
            });
            let has_digits = text.galley.text().contains(|character: char| character.is_ascii_digit());
            if is_clipped || (has_digits && text.galley.elided) {
                cut.push(text.galley.text().into());
            }
        });
        let text_boxes = self.harness.query_all_by_role(Role::TextInput);
        let typed: Vec<String> = text_boxes.filter_map(|text_box| text_box.accesskit_node().value()).collect();
        cut.retain(|text| !typed.contains(text));
        cut
    }

    /// Disabled controls are faint on purpose, and selected text brings its own background.
    fn faint_texts(&self) -> Vec<String> {
        let mut faint = Vec::new();
        self.for_each_text(|(text, clip), fills| {
            let behind = |place: Pos2| {
                let beneath = fills.iter().filter(|(fill, clip)| fill.rect.intersect(*clip).contains(place));
                beneath.fold(colour(self.options.board_palette().background), |below, (fill, _)| below.blend(fill.fill))
            };
            for row in text
                .galley
                .rows
                .iter()
                .filter(|row| row.visuals.glyph_vertex_range.end == row.visuals.mesh.vertices.len())
            {
                for corners in row.visuals.mesh.vertices[row.visuals.glyph_vertex_range.clone()].chunks(4) {
                    let place = text.pos + row.pos.to_vec2() + corners[0].pos.lerp(corners[3].pos, 0.5).to_vec2();
                    let own = Some(corners[0].color).filter(|&own| own != Color32::PLACEHOLDER);
                    let ink = text.override_text_color.or(own).unwrap_or(text.fallback_color);
                    if ink.is_opaque() && clip.contains(place) && contrast(ink, behind(place)) < LEAST_CONTRAST {
                        faint.push(format!("{:?} in {ink:?} on {:?}", text.galley.text(), behind(place)));
                        return;
                    }
                }
            }
        });
        faint
    }

    #[track_caller]
    pub fn assert_all_text_stands_out(&mut self) {
        for theme in Theme::ALL {
            self.act(Action::SetOptions(Options { theme, palette: theme.palette(), ..self.options.clone() }));
            assert_eq!(self.faint_texts(), [""; 0], "{theme:?}");
        }
    }
}

fn contrast(one: Color32, other: Color32) -> f32 {
    let [one, other] = [one, other].map(Rgba::from).map(|c| 0.2126 * c.r() + 0.7152 * c.g() + 0.0722 * c.b() + 0.05);
    one.max(other) / one.min(other)
}

/// Those that open a panel or a dialog.
fn panel_commands() -> impl Iterator<Item = CommandSpec> {
    all_commands()
        .into_iter()
        .filter(|command| matches!(command.effect, Effect::SidePanel(_) | Effect::Dialog(_) | Effect::Switch))
}

/// A glider far on in time, with long numbers wherever they can be.
fn far_on(size: Vec2, generation: &UBig) -> Window {
    let mut game = Game::showing(GLIDER);
    game.act(Action::SetAbout(About::named("A glider that has gone on for 1,234,567,890 generations or 987,654,321")));
    game.act(Action::GoTo(generation.clone()));
    game.act(Action::SetSpeed(1000.into()));
    game.act(Action::SetOptions(Options { shows_details: true, shows_hint: false, ..game.options.clone() }));
    Window::new(size, game)
}

#[test]
fn the_generation_is_whole_or_has_its_power_of_ten_at_any_width() {
    for generation in [UBig::from(10u64.pow(12)), UBig::from(10u64.pow(18) - 1), UBig::ONE << 1000] {
        for width in (360..1300).step_by(80) {
            let window = far_on(vec2(width as f32, 700.0), &generation);
            assert!(window.paints(&readable(&generation)) || window.paints(&scientific(&generation)), "{width}");
            assert_eq!(window.cut_numbers(), [""; 0], "{width}");
            window.assert_controls_are_labelled_and_fit("far on in time");
        }
    }
    assert!(far_on(vec2(1000.0, 700.0), &10u64.pow(12).into()).paints("1,000,000,000,000"));
}

#[test]
fn no_panel_cuts_a_number_short() {
    let mut cut = Vec::new();
    for size in [SMALL_PHONE, SIDEWAYS_PHONE, LAPTOP] {
        for command in panel_commands() {
            let mut window = far_on(size, &123_456_789_012_345u64.into());
            window.act(Command::SelectAll);
            window.act(command);
            cut.extend(window.cut_numbers().into_iter().map(|text| format!("{text} after {command:?} in {size}")));
        }
    }
    assert_eq!(cut, [""; 0]);
}

#[test]
fn an_earlier_world_shows_its_figures_however_long_its_name() {
    let mut window = far_on(SMALL_PHONE, &1103u32.into());
    window.act(Command::Clear);
    window.with_game(|game| game.frames(2));
    window.act(command("Earlier"));
    assert!(window.paints("Population 5, generation 1,103"));
    assert_eq!(window.cut_numbers(), [""; 0]);
}

#[test]
fn all_text_stands_out_in_every_theme() {
    for command in panel_commands() {
        Window::after_command(LAPTOP, command).assert_all_text_stands_out();
    }
    let mut game = Game::new();
    game.fill_storage();
    game.drag(&[(0, 0), (2, 0)]);
    game.act(Command::NewTab);
    game.frames(600);
    Window::new(LAPTOP, game).assert_all_text_stands_out();
}
