//! PNG stills and animated GIFs, drawn without a display.

use dashu_int::UBig;

use super::raster::Scene;
use super::{Colouring, Inks, MAX_ENVELOPE_GENERATIONS, Palette, Replay, Scheme, Traces, View, Zoom};
use crate::analysis::repetition;
use crate::engine::{EngineError, Evolver, Settings};
use crate::format::{About, Document, MAX_BYTES, PngCargo, Written};
use crate::job::Pace;
use crate::number::readable;
use crate::pattern::{Cell, Lattice, Point, Rect};
use crate::world::World;

/// The longest that a GIF can be.
pub const MAX_FRAMES: u64 = 2000;
const USUAL_FRAMES: u64 = 100;
const MAX_SIDE: i64 = 4096;
const USUAL_SIDE: i64 = 800;
const MARGIN: i64 = 2;
/// In hundredths of a second.
const FRAME_DELAY: u16 = 8;

/// A picture's file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Png,
    Gif,
}

/// Why a picture could not be made.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("the name must end in .png or .gif")]
    UnknownKind,
    #[error("there are no cells to draw")]
    NoCells,
    #[error("at {0} the picture would be more than {MAX_SIDE} pixels across")]
    TooWide(Zoom),
    #[error("the GIF would pass the limit of {} MB", MAX_BYTES >> 20)]
    TooManyBytes,
    #[error("an envelope can be traced through {} generations at most", readable(MAX_ENVELOPE_GENERATIONS))]
    LongEnvelope,
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Png(#[from] png::EncodingError),
    #[error(transparent)]
    Gif(#[from] gif::EncodingError),
    #[error(transparent)]
    Lzw(#[from] weezl::LzwError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// What a picture shows, and its size in pixels.
struct Framing {
    view: View,
    width: u16,
    height: u16,
}

impl Kind {
    /// The kind that a file name's ending asks for.
    pub fn for_name(name: &str) -> Result<Self, ExportError> {
        match name.rsplit('.').next().unwrap_or_default().to_lowercase().as_str() {
            "png" => Ok(Self::Png),
            "gif" => Ok(Self::Gif),
            _ => Err(ExportError::UnknownKind),
        }
    }
}

/// What to draw, and how.
#[derive(Clone, Debug)]
pub struct Picture {
    pub world: World,
    /// A PNG carries this with the world, so that it opens again.
    pub about: About,
    /// The colour scheme, with what it remembers of the world's past.
    pub traces: Traces,
    /// What to show. By default, all that the pattern covers while it is filmed.
    pub area: Option<Rect>,
    /// Just what this shows, in place of an area. A screenful of hexagons is no rectangle of cells.
    pub screen: Option<View>,
    /// By default, the closest at which the picture has a handy size.
    pub zoom: Option<Zoom>,
    pub palette: Palette,
    /// By default one period, if the pattern repeats.
    pub frames: Option<u64>,
    /// Generations from one frame to the next.
    pub stride: UBig,
}

impl Picture {
    /// The file.
    pub async fn encode(&self, kind: Kind, settings: Settings, pace: &Pace) -> Result<Written, ExportError> {
        match kind {
            Kind::Png => self.still(pace).await,
            Kind::Gif => Ok(Written { bytes: self.film(settings, pace).await?, notes: Vec::new() }),
        }
    }

    fn colours(&self, scene: Scene) -> Vec<u8> {
        let by_past =
            || Colouring::new(self.traces.scheme(), &self.palette.for_rule(&self.world.rule), scene.view.zoom());
        scene.inks.map_or_else(by_past, |inks| inks.colouring.clone()).0.as_flattened().into()
    }

    fn inks(&self) -> Option<Inks> {
        Inks::new(&self.world.rule, &self.palette.for_rule(&self.world.rule))
    }

    /// Where trails or an envelope reach. Cells that have only just died fit in the margin.
    fn traced_area(&self) -> Option<Rect> {
        let pictures = self.traces.pictures();
        let is_lasting = matches!(self.traces.scheme(), Scheme::Trails | Scheme::Envelope);
        let shown = pictures.range(if is_lasting { 0 } else { pictures.len() - 1 }..);
        shown.filter_map(|cells| cells.bounds()).reduce(|all, bounds| all.union(&bounds))
    }

    /// `covered` is where there are cells, which is shown unless an area or a bounded world says otherwise.
    fn framing(&self, covered: Option<Rect>) -> Result<Framing, ExportError> {
        if let Some(view) = self.screen.clone() {
            let [min, max] = view.canvas();
            return Ok(Framing { view, width: (max[0] - min[0]) as u16, height: (max[1] - min[1]) as u16 });
        }
        let lattice = self.world.rule.lattice();
        let whole = || self.world.rule.topology.area().or(covered.map(|covered| covered.grown(MARGIN)));
        let area = self.area.clone().or_else(whole).ok_or(ExportError::NoCells)?;
        let mut view = View::new([USUAL_SIDE; 2]);
        view.set_lattice(lattice);
        match self.zoom {
            Some(zoom) => view.look_at(&area.centre(), zoom),
            None => view.fit_at_stop(&area, Zoom::USUAL),
        }
        let [min, max] = view.pixels_of(&area);
        let zoom = view.zoom();
        // A pixel closes the grid on the top and the left, and far out the last cells may lie in one more texel.
        let extra = if zoom.shift() > 0 { view.texel().ceil() as i64 } else { zoom.has_gaps().into() };
        // The corners of hexagons stand out above and below their rows.
        let tips = if lattice == Lattice::Hexagonal { (view.texel() / 6.0).ceil() as i64 } else { 0 };
        let size = [0, 1].map(|axis| max[axis] - min[axis] + extra + 2 * tips);
        if size.iter().any(|&side| side > MAX_SIDE) {
            return Err(ExportError::TooWide(zoom));
        }
        let mut view = View::new(size);
        view.set_lattice(lattice);
        view.look_at(&area.min, zoom);
        let corner = view.pixels_of(&area)[0];
        let inset = i64::from(zoom.has_gaps()) + tips;
        view.pan([0, 1].map(|axis| corner[axis] - view.canvas()[0][axis] - inset));
        Ok(Framing { view, width: size[0] as u16, height: size[1] as u16 })
    }

    /// A PNG of the present generation.
    async fn still(&self, pace: &Pace) -> Result<Written, ExportError> {
        use std::io::Write;
        let Framing { view, width, height } = self.framing(self.traced_area())?;
        let inks = self.inks();
        let scene = Scene::new(&view, &self.traces, inks.as_ref());
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width.into(), height.into());
        encoder.set_color(png::ColorType::Indexed);
        let palette = self.colours(scene);
        encoder.set_palette(&palette);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer()?;
        let mut cargo = PngCargo::default();
        for band in scene.bands() {
            stream.write_all(&band)?;
            cargo.add_pixels(&band, &palette);
            pace.yield_if_due().await;
        }
        stream.finish()?;
        let mut notes = Vec::new();
        match cargo.chunk(Document { world: self.world.clone(), about: self.about.clone() }, pace).await {
            Some(chunk) => writer.write_text_chunk(&chunk)?,
            None => notes.push("the pattern is too large to go inside the picture, so save it too".into()),
        }
        writer.finish()?;
        Ok(Written { bytes, notes })
    }

    /// A GIF that starts at the present generation.
    async fn film(&self, settings: Settings, pace: &Pace) -> Result<Vec<u8>, ExportError> {
        let may_loop = self.frames.is_none() && self.stride == UBig::ONE;
        let cycle = if may_loop { repetition(&self.world, MAX_FRAMES, pace).await.ok() } else { None };
        // The camera follows a spaceship, so that its last frame leads back to its first.
        let Cell { x: dx, y: dy } = cycle.map_or(Cell::ORIGIN, |cycle| cycle.displacement);
        let frames = cycle.map(|cycle| cycle.period).or(self.frames).unwrap_or(USUAL_FRAMES) as i64;
        if self.traces.scheme() == Scheme::Envelope && &self.stride * frames as u64 > MAX_ENVELOPE_GENERATIONS.into() {
            return Err(ExportError::LongEnvelope);
        }
        let mut evolver = Evolver::new(settings);
        let mut covered = if cycle.is_some() { None } else { self.traced_area() };
        let mut last = self.world.clone();
        for frame in 0..frames {
            if frame > 0 {
                last = evolver.advance(&last, &self.stride, pace).await.finished()?;
            }
            if let Some(bounds) = last.cells.bounds() {
                let seen = bounds.translated(&Point::new(-dx * frame / frames, -dy * frame / frames));
                covered = Some(match covered {
                    Some(covered) => covered.union(&seen),
                    None => seen,
                });
            }
        }
        let Framing { view, width, height } = self.framing(covered)?;
        drop(evolver);
        let inks = self.inks();
        let colours = self.colours(Scene::new(&view, &self.traces, inks.as_ref()));
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &colours)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let traces = match cycle {
            Some(cycle) => self.looping_traces(cycle.period, cycle.displacement, settings, pace).await?,
            None => self.traces.clone(),
        };
        let mut replay = Replay::new(self.world.clone(), traces, settings);
        for frame in 0..frames {
            let mut camera = view.clone();
            camera.pan(
                view.pixels_along(Cell::new(dx, dy))
                    .map(|pixels| (pixels.round() as i64 * frame / frames) >> view.zoom().shift().min(63)),
            );
            let buffer = compressed(Scene::new(&camera, &replay.traces, inks.as_ref()).bands(), pace).await?.into();
            let frame_data = gif::Frame { width, height, delay: FRAME_DELAY, buffer, ..gif::Frame::default() };
            encoder.write_lzw_pre_encoded_frame(&frame_data)?;
            if encoder.get_ref().len() > MAX_BYTES {
                return Err(ExportError::TooManyBytes);
            }
            if self.traces.scheme() == Scheme::Envelope {
                replay.trace_to(&(&replay.world.generation + &self.stride), pace).await?;
            } else {
                replay.stride(&self.stride, pace).await?;
            }
            pace.reached(frame as usize, frames as usize).await;
        }
        Ok(encoder.into_inner()?)
    }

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

/// A GIF frame's pixels in LZW. The gif crate would compress a whole frame without a pause.
async fn compressed(bands: impl Iterator<Item = Vec<u8>>, pace: &Pace) -> Result<Vec<u8>, ExportError> {
    const BITS_A_PIXEL: u8 = 8;
    let mut encoder = weezl::encode::Encoder::new(weezl::BitOrder::Lsb, BITS_A_PIXEL);
    let mut bytes = vec![BITS_A_PIXEL];
    // The `into_vec` of weezl 0.1 never returns from input that is not the last.
    let mut piece = vec![0; 1 << 12];
    for band in bands {
        let mut rest = &band[..];
        while !rest.is_empty() {
            let done = encoder.encode_bytes(rest, &mut piece);
            done.status?;
            bytes.extend(&piece[..done.consumed_out]);
            rest = &rest[done.consumed_in..];
        }
        pace.yield_if_due().await;
    }
    encoder.into_vec(&mut bytes).encode_all(&[]).status?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::tests::{GLIDER, after, life};
    use crate::job::at_once;
    use crate::pattern::tests::{picture, soup};
    use crate::picture::{Theme, shade};

    const BORN: u8 = shade::alive(1, 0);
    const SURVIVED: u8 = shade::alive(1, 1);

    fn frames_of(world: World, area: Option<Rect>) -> Vec<Vec<u8>> {
        let picture = Picture {
            traces: Traces::of_change(&world.cells, &world.cells),
            world,
            about: About::default(),
            area,
            screen: None,
            zoom: Zoom::with_pixels(10),
            palette: Theme::Dark.palette(),
            frames: None,
            stride: UBig::ONE,
        };
        let bytes = at_once(async |pace| picture.encode(Kind::Gif, Settings::default(), pace).await).unwrap().bytes;
        gif::DecodeOptions::new()
            .read_info(&bytes[..])
            .unwrap()
            .into_iter()
            .map(|frame| frame.unwrap().buffer.to_vec())
            .collect()
    }

    #[test]
    fn an_oscillators_film_is_one_loop_whichever_phase_it_starts_in() {
        let blinker = life(picture("OOO"));
        let area = Some(Rect::sized(Point::new(0, -1), 3, 3));
        let mut first = frames_of(blinker.clone(), area.clone());
        let second = frames_of(after(&blinker, 1), area);
        first.rotate_left(1);
        assert_eq!((first.len(), &first), (2, &second));
    }

    #[test]
    fn a_film_of_a_bounded_world_loops_when_all_is_back_in_its_place() {
        for (cells, rule, period) in [("OOO", "B3/S23:P9,9", 2), (GLIDER, "B3/S23:T8,8", 32)] {
            assert_eq!(frames_of(World::new(&picture(cells), rule.parse().unwrap(), UBig::ZERO), None).len(), period);
        }
    }

    #[test]
    fn a_frame_of_many_bands_has_every_cell() {
        let cells = soup(0, 0, 90, 90, 1);
        let still = World::new(&cells, "B/S012345678".parse().unwrap(), UBig::ZERO);
        let lit = frames_of(still, None)[0].iter().filter(|&&pixel| pixel == SURVIVED).count();
        assert_eq!(lit as u64, 81 * cells.root().population());
    }

    #[test]
    fn a_spaceship_stays_whole_in_its_film_with_its_trail_from_the_first_frame() {
        let frames = frames_of(life(picture(GLIDER)), None);
        assert_eq!(frames.len(), 4);
        for frame in frames {
            let pixels = |shade| frame.iter().filter(|&&pixel| pixel == shade).count();
            assert_eq!([BORN, 1, SURVIVED].map(pixels), [2 * 81, 2 * 9, 3 * 81]);
        }
    }
}
