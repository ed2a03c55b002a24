//! PNG and SVG stills and animated GIFs, drawn without a display.

mod animation;
mod frame_source;
mod framing;
mod indexed_image;
mod mark;
mod overlay;
mod png_file;
mod sheet;
mod still;
mod svg_file;

use std::ops::RangeInclusive;

use dashu_int::UBig;

use super::{MAX_ENVELOPE_GENERATIONS, Palette, Theme, Traces, View, Zoom};
use crate::engine::{EngineError, Settings};
use crate::font;
use crate::format::script::NoteKind;
use crate::format::{About, Document, MAX_BYTES, StampCollection, Written};
use crate::job::Pace;
use crate::number::readable;
use crate::pattern::Rect;
use crate::world::World;
use frame_source::FrameSource;
use indexed_image::IndexedImage;
pub use indexed_image::PreviewFrame;
use svg_file::Svg;

/// The longest that a GIF can be.
pub const MAX_FRAMES: u64 = 2000;
const USUAL_FRAMES: u64 = 100;
/// Fewer, so that what flies away leaves the first generation large in the picture.
const BACKWARD_FRAMES: u64 = 50;
pub const MAX_SIDE: i64 = 4096;
pub const MAX_STRIP: u64 = 24;
pub const USUAL_MARGIN: u32 = 2;
pub const MAX_MARGIN: u32 = 1_000_000;
/// Frames a second. Browsers slow down a GIF that asks for more.
pub const RATES: RangeInclusive<f32> = 0.5..=50.0;
pub const USUAL_RATE: f32 = 12.5;
/// In seconds.
pub const HOLDS: RangeInclusive<f32> = 0.0..=60.0;

/// The seconds for which a GIF holds what it has been leading up to. Played backward, that is the first generation.
pub const FINAL_HOLD: f32 = 3.0;

/// A picture's file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Kind {
    Png,
    Gif,
    Svg,
}

/// Why a picture could not be made.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("the name must end in .png, .svg or .gif")]
    UnknownKind,
    #[error(
        "only the web game can export a page, since it has the player; open the pattern there, and choose File > Export > Export as a web page"
    )]
    WebPage,
    #[error("there are no cells to draw")]
    NoCells,
    #[error("at {0} the picture would be more than {MAX_SIDE} pixels across")]
    TooWide(Zoom),
    #[error("the picture is too small for a strip of so many generations")]
    SmallStrip,
    #[error("a strip is a still picture, so its name must end in .png or .svg")]
    AnimatedStrip,
    #[error("the strip would be more than {MAX_SIDE} pixels across; give it a size")]
    LargeStrip,
    #[error("the file would pass the limit of {} MB", MAX_BYTES >> 20)]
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

impl Kind {
    /// The kind that a file name's ending asks for.
    pub fn for_name(name: &str) -> Result<Self, ExportError> {
        let ending = name.rsplit('.').next().unwrap_or_default();
        let is_page = ["html", "htm"].iter().any(|page| ending.eq_ignore_ascii_case(page));
        ending.parse().map_err(|_| if is_page { ExportError::WebPage } else { ExportError::UnknownKind })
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
    /// What to show. By default, all that the pattern covers in any frame.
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
    pub options: ExportOptions,
}

/// How a picture is sized, paced and marked.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ExportOptions {
    /// In pixels. By default, just what the cells need.
    pub size: Option<[u16; 2]>,
    pub frames_a_second: Option<f32>,
    /// How many seconds longer the first generation shows. Played backward, that is at the end.
    pub hold: f32,
    pub highlight: Option<Highlight>,
    pub is_backward: bool,
    pub shows_labels: bool,
    pub shows_why: bool,
    /// A still shows this many generations side by side.
    pub strip: Option<u64>,
    /// Of the strip.
    pub columns: Option<u64>,
    /// Empty cells around what is shown. By default a pattern has two, and an area or a bounded world none.
    pub margin: Option<u32>,
}

/// The generation that a GIF leads up to. It is the one that is held, and is drawn in one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    /// It is put in the middle too.
    First,
    Last,
}

/// The sizes that have names.
pub const SIZES: [(&str, [u16; 2]); 4] =
    [("480p", [854, 480]), ("720p", [1280, 720]), ("1080p", [1920, 1080]), ("square", [1080, 1080])];

impl Picture {
    /// The whole pattern, in the usual colours.
    pub fn of(Document { world, about }: Document) -> Self {
        // Cells that are read from a file count as having survived.
        let traces = Traces::of_change(&world.cells, &world.cells);
        let (palette, options) = (Theme::default().palette(), ExportOptions::default());
        Self {
            world,
            about,
            traces,
            area: None,
            screen: None,
            zoom: None,
            palette,
            frames: None,
            stride: UBig::ONE,
            options,
        }
    }

    /// With its labels, at the zoom that they are made for.
    pub fn of_stamps(StampCollection { document, area, zoom }: StampCollection) -> Self {
        let options = ExportOptions { shows_labels: true, ..ExportOptions::default() };
        Self { area: Some(area), zoom: Zoom::with_pixels(zoom), options, ..Self::of(document) }
    }

    pub async fn encode(&self, kind: Kind, settings: Settings, pace: &Pace) -> Result<Written, ExportError> {
        let mut written = match kind {
            Kind::Svg => {
                let bytes = still::draw::<Svg>(self, settings, pace).await?.bytes();
                return if bytes.len() > MAX_BYTES {
                    Err(ExportError::TooManyBytes)
                } else {
                    Ok(Written { bytes, notes: Vec::new() })
                };
            }
            Kind::Png => png_file::encode(self, settings, pace).await?,
            Kind::Gif => Written { bytes: animation::encode(self, settings, pace).await?, notes: Vec::new() },
        };
        let lacking = self.notes().into_iter().find_map(|note| match note.kind {
            NoteKind::Label(text) => font::LARGE.check(&text).err(),
            NoteKind::ArrowTo(_) | NoteKind::Polygon { .. } => None,
        });
        written.notes.extend(lacking.map(|cause| format!("in its labels {cause}")));
        Ok(written)
    }

    /// Hands over small copies of its frames as they are drawn, from the first generation on.
    pub async fn preview(
        &self,
        kind: Kind,
        settings: Settings,
        pace: &Pace,
        mut take: impl FnMut(PreviewFrame),
    ) -> Result<(), ExportError> {
        const MAX_PREVIEW_FRAMES: u64 = 100;
        if kind != Kind::Gif {
            take(still::draw::<IndexedImage>(self, settings, pace).await?.shrunk(0.0, pace).await);
            return Ok(());
        }
        let mut frame_source = FrameSource::for_animation(self, settings, pace).await?;
        let every = frame_source.frames.div_ceil(MAX_PREVIEW_FRAMES);
        for frame in 0..frame_source.frames {
            if frame.is_multiple_of(every) {
                let shown = frame..frame_source.frames.min(frame + every);
                let seconds =
                    shown.map(|frame| f32::from(self.options.delay_of(frame, frame_source.frames)) / 100.0).sum();
                take(frame_source.draw(pace).await.flattened().shrunk(seconds, pace).await);
            }
            frame_source.advance(pace).await?;
        }
        Ok(())
    }
}

impl ExportOptions {
    /// Of a strip of so many generations.
    pub fn strip_columns(&self, panels: u64) -> u64 {
        let usual_rows = panels.div_ceil(if panels > 12 { 6 } else { 5 });
        self.columns.unwrap_or(panels.div_ceil(usual_rows)).clamp(1, panels)
    }

    /// Of a GIF that is no loop.
    pub fn usual_frames(&self) -> u64 {
        if self.highlight == Some(Highlight::First) { BACKWARD_FRAMES } else { USUAL_FRAMES }
    }

    /// In hundredths of a second, which is all that a GIF can count. Rounding errors do not add up.
    fn delay_of(&self, frame: u64, frames: u64) -> u16 {
        let held = if self.highlight == Some(Highlight::Last) { frames - 1 } else { 0 };
        let start_of = |frame: u64| (frame as f32 * 100.0 / self.frames_a_second.unwrap_or(USUAL_RATE)).round();
        (start_of(frame + 1) - start_of(frame) + if frame == held { self.hold * 100.0 } else { 0.0 }) as u16
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::tests::{GLIDER, after, life};
    use crate::job::at_once;
    use crate::pattern::Point;
    use crate::pattern::tests::{picture, soup};
    use crate::picture::shade;

    const BORN: u8 = shade::alive(1, 0);
    const SURVIVED: u8 = shade::alive(1, 1);

    fn frames_of(world: World, area: Option<Rect>) -> Vec<Vec<u8>> {
        let picture =
            Picture { area, zoom: Zoom::with_pixels(10), ..Picture::of(Document { world, about: About::default() }) };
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
