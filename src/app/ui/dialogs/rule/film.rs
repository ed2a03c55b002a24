//! A rule's start, played over and over in a little picture.

use bevy_egui::egui::{Color32, ColorImage, Image, Rect, TextureHandle, TextureOptions, Ui};
use dashu_int::UBig;

use crate::engine::{Engine, Evolver, Settings};
use crate::job::at_once;
use crate::pattern::{self, Point};
use crate::picture::raster::Scene;
use crate::picture::{Colouring, Inks, Palette, Scheme, Traces, View, Zoom, shade};
use crate::rule::Rule;
use crate::sandbox::rules;
use crate::world::World;

const FRAMES: u32 = 180;
/// A film that does not move shows this frame.
const STILL_FRAME: u32 = 12;
/// A rule that looks farther would hold up the window.
const MAX_REACH: i64 = 16;
/// In cells, the narrowest and the widest that the picture gets as the pattern grows.
const SIDES: [i64; 2] = [24, 96];

/// One rule's picture.
pub struct Film {
    start: World,
    stride: UBig,
    world: World,
    evolver: Evolver,
    frame: u32,
    /// All that has been covered since the start.
    area: pattern::Rect,
    texture: Option<TextureHandle>,
}

fn around_origin(side: i64) -> pattern::Rect {
    pattern::Rect::sized(Point::new(-side / 2, -side / 2), side, side)
}

impl Film {
    pub fn new(rule: &Rule) -> Self {
        let start = rules::start_of(&rule.unbounded()).world;
        let mut film = Self {
            stride: rules::haste_of(rule).into(),
            world: start.clone(),
            start,
            evolver: Evolver::new(Settings { engine: Engine::Tiles, ..Settings::default() }),
            frame: 0,
            area: around_origin(SIDES[0]),
            texture: None,
        };
        for _ in 0..STILL_FRAME {
            film.advance();
        }
        film
    }

    pub fn rule(&self) -> &Rule {
        &self.start.rule
    }

    fn advance(&mut self) {
        self.frame = (self.frame + 1) % FRAMES;
        if self.frame == 0 {
            self.world = self.start.clone();
            self.area = around_origin(SIDES[0]);
        } else if self.rule().law().reach() <= MAX_REACH {
            self.world = at_once(async |pace| self.evolver.advance(&self.world, &self.stride, pace).await).world;
        }
        // What has gone far out of the picture would only cost time.
        self.world.cells = self.world.cells.inside(&around_origin(3 * SIDES[1] / 2));
        if let Some(bounds) = self.world.cells.inside(&around_origin(SIDES[1])).bounds() {
            self.area = self.area.union(&bounds);
        }
    }

    pub fn show(&mut self, ui: &Ui, square: Rect, palette: &Palette, moves_on: bool) {
        if moves_on || self.texture.is_none() {
            let before = self.world.cells.clone();
            self.advance();
            let image =
                self.draw(&Traces::of_change(&before, &self.world.cells), ui, square, &palette.for_rule(self.rule()));
            match &mut self.texture {
                // bevy_egui 0.42 makes a new image for a whole update, which is blank for its first frame.
                Some(texture) if texture.size() == image.size => {
                    texture.set_partial([0, 0], image, TextureOptions::NEAREST)
                }
                _ => self.texture = Some(ui.ctx().load_texture("rule", image, TextureOptions::NEAREST)),
            }
        }
        if let Some(texture) = &self.texture {
            Image::new(texture).corner_radius(5.0).paint_at(ui, square);
        }
    }

    fn draw(&self, traces: &Traces, ui: &Ui, square: Rect, palette: &Palette) -> ColorImage {
        let side = ((square.width() * ui.pixels_per_point()).round() as usize).max(1);
        let mut view = View::new([side as i64; 2]);
        view.set_lattice(self.rule().lattice());
        view.fit(&self.area, Zoom::USUAL);
        view.look_at(&self.area.centre(), view.zoom().max(Zoom::at_stop(0)));
        let inks = Inks::new(self.rule(), palette);
        let scene = Scene::new(&view, traces, inks.as_ref());
        let by_past = || Colouring::new(Scheme::Changes, palette, view.zoom());
        let Colouring(colours) = scene.inks.map_or_else(by_past, |inks| inks.colouring.clone());
        let colour = |shade: u8| colours[usize::from(if shade == shade::GAP { 0 } else { shade })];
        let pixels =
            scene.render().into_iter().map(colour).map(|[red, green, blue]| Color32::from_rgb(red, green, blue));
        ColorImage::new([side; 2], pixels.collect())
    }
}
