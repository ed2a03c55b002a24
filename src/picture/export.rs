//! PNG stills and animated GIFs, drawn without a display.

use dashu_int::UBig;

use super::raster::bands;
use super::{Palette, View, Zoom};
use crate::analysis::repetition;
use crate::engine::{EngineError, Evolver, Settings};
use crate::format::MAX_BYTES;
use crate::job::Pace;
use crate::pattern::{Cell, Pattern, Point, Rect};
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
    /// The cells a moment earlier, which decide a still's born and died colours.
    pub before: Pattern,
    /// What to show. By default, all that the pattern covers while it is filmed.
    pub area: Option<Rect>,
    /// By default, the closest at which the picture has a handy size.
    pub zoom: Option<Zoom>,
    pub palette: Palette,
    /// By default one period, if the pattern repeats.
    pub frames: Option<u64>,
    /// Generations from one frame to the next.
    pub stride: UBig,
}

impl Picture {
    /// The bytes of the file.
    pub async fn encode(&self, kind: Kind, settings: Settings, pace: &Pace) -> Result<Vec<u8>, ExportError> {
        let colours: Vec<u8> = self.palette.by_state().into_iter().chain([self.palette.grid]).flatten().collect();
        match kind {
            Kind::Png => self.still(colours, pace).await,
            Kind::Gif => self.film(&colours, settings, pace).await,
        }
    }

    /// `covered` is where there are cells, which is shown unless an area or a bounded world says otherwise.
    fn framing(&self, covered: Option<Rect>) -> Result<Framing, ExportError> {
        let whole = || self.world.rule.topology.area().or(covered.map(|covered| covered.grown(MARGIN)));
        let area = self.area.clone().or_else(whole).ok_or(ExportError::NoCells)?;
        let mut view = View::new([USUAL_SIDE; 2]);
        match self.zoom {
            Some(zoom) => view.look_at(&area.centre(), zoom),
            None => view.fit(&area, Zoom::USUAL),
        }
        let [min, max] = view.pixels_of(&area);
        let zoom = view.zoom();
        // One more pixel closes the grid on the top and the left.
        let size = [0, 1].map(|axis| max[axis] - min[axis] + i64::from(zoom.has_gaps() || zoom.shift() > 0));
        if size.iter().any(|&side| side > MAX_SIDE) {
            return Err(ExportError::TooWide(zoom));
        }
        let mut view = View::new(size);
        view.look_at(&area.min, zoom);
        let corner = view.pixels_of(&area)[0];
        let inset = i64::from(zoom.has_gaps());
        view.pan([0, 1].map(|axis| corner[axis] - view.canvas()[0][axis] - inset));
        Ok(Framing { view, width: size[0] as u16, height: size[1] as u16 })
    }

    /// A PNG of the present generation.
    async fn still(&self, colours: Vec<u8>, pace: &Pace) -> Result<Vec<u8>, ExportError> {
        use std::io::Write;
        let Framing { view, width, height } = self.framing(self.world.cells.bounds())?;
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width.into(), height.into());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(colours);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer()?;
        for band in bands(&view, &self.world.cells, &self.before) {
            stream.write_all(&band)?;
            pace.yield_if_due().await;
        }
        stream.finish()?;
        writer.finish()?;
        Ok(bytes)
    }

    /// A GIF that starts at the present generation.
    async fn film(&self, colours: &[u8], settings: Settings, pace: &Pace) -> Result<Vec<u8>, ExportError> {
        let may_loop = self.frames.is_none() && self.stride == UBig::ONE;
        let cycle = if may_loop { repetition(&self.world, MAX_FRAMES, pace).await.ok() } else { None };
        // The camera follows a spaceship, so that its last frame leads back to its first.
        let Cell { x: dx, y: dy } = cycle.map_or(Cell::ORIGIN, |cycle| cycle.displacement);
        let frames = cycle.map(|cycle| cycle.period).or(self.frames).unwrap_or(USUAL_FRAMES) as i64;
        let mut evolver = Evolver::new(settings);
        let mut covered: Option<Rect> = None;
        let mut last = self.world.clone();
        let mut next = async |world: &World| evolver.advance(world, &self.stride, pace).await.finished();
        for frame in 0..frames {
            if frame > 0 {
                last = next(&last).await?;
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
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, colours)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let mut before =
            if cycle.is_some() { last.cells.translated(&Point::new(-dx, -dy)) } else { self.before.clone() };
        let mut world = self.world.clone();
        for frame in 0..frames {
            let mut camera = view.clone();
            camera.pan([dx, dy].map(|by| (by * view.texel() * frame / frames) >> view.zoom().shift().min(63)));
            let buffer = compressed(bands(&camera, &world.cells, &before), pace).await?.into();
            let frame_data = gif::Frame { width, height, delay: FRAME_DELAY, buffer, ..gif::Frame::default() };
            encoder.write_lzw_pre_encoded_frame(&frame_data)?;
            if encoder.get_ref().len() > MAX_BYTES {
                return Err(ExportError::TooManyBytes);
            }
            before = world.cells.clone();
            world = next(&world).await?;
            pace.reached(frame as usize, frames as usize).await;
        }
        Ok(encoder.into_inner()?)
    }
}

/// A GIF frame's pixels in LZW. The gif crate would compress a whole frame without a pause.
async fn compressed(bands: impl Iterator<Item = Vec<u8>>, pace: &Pace) -> Result<Vec<u8>, ExportError> {
    const BITS_A_PIXEL: u8 = 3;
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
    use crate::picture::Theme;

    fn frames_of(world: World, area: Option<Rect>) -> Vec<Vec<u8>> {
        let picture = Picture {
            before: world.cells.clone(),
            world,
            area,
            zoom: Zoom::with_pixels(10),
            palette: Theme::Dark.palette(),
            frames: None,
            stride: UBig::ONE,
        };
        let bytes = at_once(async |pace| picture.encode(Kind::Gif, Settings::default(), pace).await).unwrap();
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
        let lit = frames_of(still, None)[0].iter().filter(|&&pixel| pixel == 3).count();
        assert_eq!(lit as u64, 81 * cells.root().population());
    }

    #[test]
    fn a_spaceship_stays_whole_in_its_film_with_its_trail_from_the_first_frame() {
        let frames = frames_of(life(picture(GLIDER)), None);
        assert_eq!(frames.len(), 4);
        for frame in frames {
            let cells = |state| frame.iter().filter(|&&pixel| pixel == state).count() / 81;
            assert_eq!((cells(1), cells(2), cells(3)), (2, 2, 3));
        }
    }
}
