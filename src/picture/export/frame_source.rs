//! A picture's frames, one after another.

use dashu_int::UBig;

use super::framing::AvailableSize;
use super::indexed_image::IndexedImage;
use super::mark::Mark;
use super::{ExportError, Highlight, MAX_FRAMES, Picture};
use crate::analysis::{Repetition, repetition};
use crate::engine::{Evolver, Settings};
use crate::format::script::Note;
use crate::job::Pace;
use crate::pattern::{Cell, Point, Rect};
use crate::picture::raster::Scene;
use crate::picture::{Colouring, MAX_ENVELOPE_GENERATIONS, Replay, Scheme, StateStyles, Traces, View};
use crate::world::World;

/// Runs the world and draws each frame, with a view that is large enough for all of them.
pub struct FrameSource<'a> {
    picture: &'a Picture,
    pub frames: u64,
    frame: u64,
    view: View,
    /// How far the view moves in all. It follows a spaceship, so that the last frame leads back to the first.
    way: Cell,
    replay: Replay,
    state_styles: Option<StateStyles>,
    notes: Vec<Note>,
}

/// One frame's cells, and what is to be drawn over them.
pub struct Frame<'a> {
    pub image: IndexedImage,
    pub marks: Vec<Mark>,
    pub camera: View,
    traces: &'a Traces,
    state_styles: Option<&'a StateStyles>,
}

impl Frame<'_> {
    pub fn scene(&self) -> Scene<'_> {
        Scene::new(&self.camera, self.traces, self.state_styles)
    }

    pub fn flattened(mut self) -> IndexedImage {
        self.marks.iter().for_each(|mark| self.image.draw_mark(mark));
        self.image
    }
}

impl<'a> FrameSource<'a> {
    /// One period, unless the picture says how long it is or does not repeat.
    pub async fn for_animation(picture: &'a Picture, settings: Settings, pace: &Pace) -> Result<Self, ExportError> {
        let may_loop = picture.frames.is_none() && picture.stride == UBig::ONE;
        let cycle = if may_loop { repetition(&picture.world, MAX_FRAMES, pace).await.ok() } else { None };
        let frames = cycle.map(|cycle| cycle.period).or(picture.frames).unwrap_or(picture.options.usual_frames());
        Self::new(picture, frames, cycle, picture.room(), settings, pace).await
    }

    pub async fn new(
        picture: &'a Picture,
        frames: u64,
        cycle: Option<Repetition>,
        room: AvailableSize,
        settings: Settings,
        pace: &Pace,
    ) -> Result<Self, ExportError> {
        let is_long = frames > 1 && &picture.stride * frames > MAX_ENVELOPE_GENERATIONS.into();
        if picture.traces.scheme() == Scheme::Envelope && is_long {
            return Err(ExportError::LongEnvelope);
        }
        let way = cycle.map_or(Cell::ORIGIN, |cycle| cycle.displacement);
        let mut evolver = Evolver::new(settings);
        let mut covered = if cycle.is_some() { None } else { picture.traced_area() };
        let mut last = picture.world.clone();
        for frame in 0..frames as i64 {
            if frame > 0 {
                last = evolver.advance(&last, &picture.stride, pace).await.finished()?;
            }
            let back = Point::new(-way.x * frame / frames as i64, -way.y * frame / frames as i64);
            let seen = last.cells.bounds().map(|bounds| bounds.translated(&back));
            covered = covered.into_iter().chain(seen).reduce(|all, area| all.union(&area));
        }
        drop(evolver);
        let leads_to_first = picture.options.highlight == Some(Highlight::First) && cycle.is_none();
        if leads_to_first && let Some(first) = picture.world.cells.bounds() {
            covered = covered.map(|area| centred_on(&area, &first));
        }
        let view = picture.framing(covered, room)?;
        let traces = match cycle {
            Some(cycle) => picture.looping_traces(cycle.period, cycle.displacement, settings, pace).await?,
            None if picture.options.highlight.is_some() => without_changes(picture.traces.clone(), &picture.world),
            None => picture.traces.clone(),
        };
        let state_styles = StateStyles::new(&picture.world.rule, &picture.palette.for_rule(&picture.world.rule));
        let replay = Replay::new(picture.world.clone(), traces, settings);
        Ok(Self { picture, frames, frame: 0, view, way, replay, state_styles, notes: picture.notes() })
    }

    pub fn generation(&self) -> &UBig {
        &self.replay.world.generation
    }

    pub async fn draw(&self, pace: &Pace) -> Frame<'_> {
        let Picture { options, palette, .. } = self.picture;
        let world = &self.replay.world;
        let mut camera = self.view.clone();
        let so_far = |pixels: f32| {
            (pixels.round() as i64 * self.frame as i64 / self.frames as i64) >> self.view.zoom().shift().min(63)
        };
        camera.pan(self.view.pixels_along(self.way).map(so_far));
        let scene = Scene::new(&camera, &self.replay.traces, self.state_styles.as_ref());
        let by_past = || Colouring::new(self.replay.traces.scheme(), &palette.for_rule(&world.rule), camera.zoom());
        let Colouring(colours) = scene.state_styles.map_or_else(by_past, |state_styles| state_styles.colouring.clone());
        let [min, max] = camera.canvas();
        let mut image = IndexedImage { size: [max[0] - min[0], max[1] - min[1]], pixels: Vec::new(), palette: colours };
        for band in scene.bands() {
            image.pixels.extend(band);
            pace.yield_if_due().await;
        }
        if options.shows_why || options.strip.is_some() || !self.notes.is_empty() {
            image.reserve_colours(palette);
        }
        let mut marks = if options.shows_why { image.lens_marks(&camera, world) } else { Vec::new() };
        marks.extend(image.note_marks(&self.notes, &camera, world));
        Frame { image, marks, camera, traces: &self.replay.traces, state_styles: self.state_styles.as_ref() }
    }

    pub async fn advance(&mut self, pace: &Pace) -> Result<(), ExportError> {
        let stride = &self.picture.stride;
        self.frame += 1;
        if self.frame == self.frames {
            return Ok(());
        }
        if self.replay.traces.scheme() == Scheme::Envelope {
            self.replay.trace_to(&(self.generation() + stride), pace).await?;
        } else {
            self.replay.stride(stride, pace).await?;
        }
        if self.picture.options.highlight == Some(Highlight::Last) && self.frame + 1 == self.frames {
            self.replay.traces = without_changes(self.replay.traces.clone(), &self.replay.world);
        }
        pace.reached(self.frame as usize, self.frames as usize).await;
        Ok(())
    }
}

/// The least area around `area` that has `middle` in its middle.
fn centred_on(area: &Rect, middle: &Rect) -> Rect {
    let opposite = |corner: &Point| &(&middle.min + &middle.max) - corner;
    area.union(&Rect::spanning(&opposite(&area.min), &opposite(&area.max)))
}

/// What a film leads up to is easiest to read in one colour, and without the cells that have just died.
fn without_changes(traces: Traces, world: &World) -> Traces {
    if traces.scheme() == Scheme::Changes { Traces::of_change(&world.cells, &world.cells) } else { traces }
}

impl Picture {
    /// The traces that a repeating pattern would have had it been running all along, so that a loop has no seam.
    async fn looping_traces(
        &self,
        period: u64,
        displacement: Cell,
        settings: Settings,
        pace: &Pace,
    ) -> Result<Traces, ExportError> {
        const RUN_UP: u64 = 64;
        let periods = RUN_UP.div_ceil(period);
        let mut replay =
            Replay::new(self.world.clone(), Traces::new(self.traces.scheme(), &self.world.cells), settings);
        replay.trace_to(&(&self.world.generation + periods * period), pace).await?;
        let back = Point::new(-displacement.x * periods as i64, -displacement.y * periods as i64);
        replay.traces.change_each(|cells| cells.translated(&back));
        Ok(replay.traces)
    }
}
