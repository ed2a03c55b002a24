//! A world, played over and over in a little picture.

use dashu_int::UBig;
use egui::{Color32, ColorImage, Image, Rect, TextureHandle, TextureOptions, Ui};

use crate::engine::{Engine, Evolver, Settings};
use crate::job::at_once;
use crate::pattern::{self, Point};
use crate::picture::raster::Scene;
use crate::picture::{Colouring, Palette, Scheme, StateStyles, Traces, View, Zoom, shade};
use crate::rule::Rule;
use crate::sandbox::rules;
use crate::shell::PanelContext;
use crate::world::World;

const FRAMES: u32 = 180;
/// An animation that does not move shows this frame.
const STILL_FRAME: u32 = 12;
/// A rule that looks farther would hold up the window.
const MAX_REACH: i64 = 16;
/// In cells, the narrowest and the widest that the picture gets as the pattern grows.
const SIDES: [i64; 2] = [24, 96];
const FRAMES_A_SECOND: f64 = 12.0;
/// Moving pictures stop this many seconds after the player has, so that a window left alone comes to rest.
pub const RUNNING_TIME: f64 = 30.0;

/// Keeps time for all the animations in a dialog, in egui's seconds.
#[derive(Default)]
pub struct AnimationClock {
    last_frame: f64,
    last_input: Option<f64>,
}

impl AnimationClock {
    /// Says whether the animations are due their next frame.
    pub fn keep_time(&mut self, ui: &Ui, context: &mut PanelContext) -> bool {
        let (now, has_input) = ui.input(|input| (input.time, !input.events.is_empty()));
        self.last_input.take_if(|_| has_input);
        let is_running = now - *self.last_input.get_or_insert(now) < RUNNING_TIME && !context.options.calm;
        context.is_animated |= is_running;
        let is_due = is_running && now - self.last_frame >= 1.0 / FRAMES_A_SECOND;
        if is_due {
            self.last_frame = now;
        }
        is_due
    }
}

/// One picture.
pub struct Animation {
    start: World,
    stride: UBig,
    world: World,
    evolver: Evolver,
    frame: u32,
    area: pattern::Rect,
    /// The area is all that has been covered since the start.
    area_grows: bool,
    /// In cells a generation.
    track: [f64; 2],
    texture: Option<TextureHandle>,
}

fn around_origin(side: i64) -> pattern::Rect {
    pattern::Rect::sized(Point::new(-side / 2, -side / 2), side, side)
}

impl Animation {
    pub fn of_rule(rule: &Rule) -> Self {
        Self::new(rules::start_of(&rule.unbounded()).world, rules::speed_factor(rule).into(), None)
    }

    /// It begins at `generation`. The area is as of generation 0, and moves by `track` in each. The speed is in
    /// generations a second.
    pub fn of_area(world: &World, generation: u64, area: pattern::Rect, track: [f64; 2], speed: f64) -> Self {
        let start =
            at_once(async |pace| Evolver::new(Settings::default()).advance(world, &generation.into(), pace).await)
                .world;
        Self { track, ..Self::new(start, ((speed / FRAMES_A_SECOND).ceil() as u64).into(), Some(area)) }
    }

    fn new(start: World, stride: UBig, area: Option<pattern::Rect>) -> Self {
        let mut animation = Self {
            stride,
            world: start.clone(),
            start,
            evolver: Evolver::new(Settings { engine: Engine::Tiles, threads: 1, ..Settings::default() }),
            frame: 0,
            area_grows: area.is_none(),
            area: area.unwrap_or(around_origin(SIDES[0])),
            track: [0.0; 2],
            texture: None,
        };
        for _ in 0..STILL_FRAME {
            animation.advance();
        }
        animation
    }

    fn rule(&self) -> &Rule {
        &self.start.rule
    }

    fn advance(&mut self) {
        self.frame = (self.frame + 1) % FRAMES;
        if self.frame == 0 {
            self.world = self.start.clone();
        } else if self.rule().transition().reach() <= MAX_REACH {
            self.world = at_once(async |pace| self.evolver.advance(&self.world, &self.stride, pace).await).world;
        }
        if self.area_grows {
            self.follow_growth();
        }
    }

    fn follow_growth(&mut self) {
        if self.frame == 0 {
            self.area = around_origin(SIDES[0]);
        }
        // What has gone far out of the picture would only cost time.
        self.world.cells = self.world.cells.inside(&around_origin(3 * SIDES[1] / 2));
        if let Some(bounds) = self.world.cells.inside(&around_origin(SIDES[1])).bounds() {
            self.area = self.area.union(&bounds);
        }
    }

    pub fn show(&mut self, ui: &Ui, frame: Rect, palette: &Palette, moves_on: bool) {
        if moves_on || self.texture.is_none() {
            let before = self.world.cells.clone();
            self.advance();
            let image =
                self.draw(&Traces::of_change(&before, &self.world.cells), ui, frame, &palette.for_rule(self.rule()));
            self.texture = Some(upload(ui, image, self.texture.take(), TextureOptions::NEAREST));
        }
        if let Some(texture) = &self.texture {
            Image::new(texture).corner_radius(5.0).paint_at(ui, frame);
        }
    }

    fn draw(&self, traces: &Traces, ui: &Ui, frame: Rect, palette: &Palette) -> ColorImage {
        let size = <[f32; 2]>::from(frame.size() * ui.pixels_per_point()).map(|side| (side.round() as usize).max(1));
        let mut view = View::new(size.map(|side| side as i64));
        view.set_lattice(self.rule().lattice());
        let [x, y] = self.track.map(|speed| (speed * self.world.generation.to_f64().value()) as i64);
        view.fit_within(1.0, &self.area.translated(&Point::new(x, y)), Zoom::USUAL);
        if self.area_grows {
            view.look_at(&self.area.centre(), view.zoom().max(Zoom::at_stop(0)));
        }
        let state_styles = StateStyles::new(self.rule(), palette);
        let scene = Scene::new(&view, traces, state_styles.as_ref());
        let by_past = || Colouring::new(Scheme::Changes, palette, view.zoom());
        let Colouring(colours) = scene.state_styles.map_or_else(by_past, |state_styles| state_styles.colouring.clone());
        let colour = |shade: u8| colours[usize::from(if shade == shade::GAP { 0 } else { shade })];
        let pixels =
            scene.render().into_iter().map(colour).map(|[red, green, blue]| Color32::from_rgb(red, green, blue));
        ColorImage::new(size, pixels.collect())
    }
}

/// Puts the next frame into a texture, or into a new one if that has another size.
pub fn upload(ui: &Ui, image: ColorImage, texture: Option<TextureHandle>, options: TextureOptions) -> TextureHandle {
    match texture {
        // bevy_egui 0.42 makes a new image for a whole update, which is blank for its first frame.
        Some(mut texture) if texture.size() == image.size => {
            texture.set_partial([0, 0], image, options);
            texture
        }
        _ => ui.ctx().load_texture("animation", image, options),
    }
}
