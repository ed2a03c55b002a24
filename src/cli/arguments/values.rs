//! Readers of the values that options take.

use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::api::Area;
use crate::pattern::Point;
use crate::picture::export::{MAX_SIDE, SIZES};
use crate::picture::{Palette, Theme, Zoom};
use crate::search;

/// Why the value of an option cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum ValueError {
    #[error("the zooms are 1, 2, 3, 5, 7, 10, 15, 25, 40, 64 and 100, and 1:2, 1:4, 1:8 and so on")]
    Zoom,
    #[error("write a size of at least 64K, like 500M or 4G")]
    Size,
    #[error("write 480p, 720p, 1080p, square, or a size like 600x400, from 16 to {MAX_SIDE} each way")]
    PictureSize,
    #[error("write a size like 32x32, from 1 to {} each way", search::MAX_SIDE)]
    SoupSize,
    #[error("write a number from {} to {}", .0.start(), .0.end())]
    Range(RangeInclusive<f32>),
    #[error("write each symbol with its state from 0 to 255, like #=1,.=0")]
    States,
    #[error("write line numbers from 1, like 3 or 4-6 or 20-")]
    Lines,
    #[error("write the left, the top, the width and the height, like 0,40,320,240")]
    Crop,
    #[error("write a size like 16x5")]
    BoxSize,
    #[error("write how far right and how far down, like 10,-4")]
    Point,
    #[error("write a time above zero, like 30s, 5m or 2h")]
    Time,
}

/// A parser for one of a list of values, by name.
pub fn choice<T: Copy + Default + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let named = move |given: String| all.iter().copied().find(|&each| name(each) == given).unwrap_or_default();
    PossibleValuesParser::new(all.iter().map(|&each| name(each))).map(named)
}

pub fn number_in(range: RangeInclusive<f32>) -> impl Fn(&str) -> Result<f32, ValueError> + Clone {
    move |text| text.parse().ok().filter(|number| range.contains(number)).ok_or(ValueError::Range(range.clone()))
}

/// Reads two numbers, such as `600x400`.
pub fn parse_pair(text: &str) -> Option<[u16; 2]> {
    let (width, height) = text.split_once(['x', 'X', '×'])?;
    Some([width.trim().parse().ok()?, height.trim().parse().ok()?])
}

pub fn parse_states(text: &str) -> Result<StateList, ValueError> {
    let pair = |item: &str| {
        item.rsplit_once('=').and_then(|(symbol, state)| Some((symbol.trim().into(), state.trim().parse().ok()?)))
    };
    text.split(',').map(pair).collect::<Option<_>>().map(StateList).ok_or(ValueError::States)
}

pub fn parse_lines(text: &str) -> Result<RangeInclusive<usize>, ValueError> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let last = if last.is_empty() { Ok(usize::MAX) } else { last.trim().parse() };
    let lines = first.trim().parse().ok().zip(last.ok()).map(|(first, last)| first..=last);
    lines.filter(|lines| !lines.is_empty() && *lines.start() > 0).ok_or(ValueError::Lines)
}

pub fn parse_soup_size(text: &str) -> Result<[u16; 2], ValueError> {
    parse_pair(text).ok_or(ValueError::SoupSize)
}

pub fn parse_picture_size(text: &str) -> Result<[u16; 2], ValueError> {
    let named = SIZES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|&(_, size)| size);
    let fits = |size: &[u16; 2]| size.iter().all(|&side| (16..=MAX_SIDE).contains(&side.into()));
    named.or_else(|| parse_pair(text)).filter(fits).ok_or(ValueError::PictureSize)
}

/// Reads pixels a cell, such as `5`, or cells a pixel, such as `1:4`.
pub fn parse_zoom(text: &str) -> Result<Zoom, ValueError> {
    let zoomed_out = |cells: u64| cells.is_power_of_two().then(|| Zoom::at_stop(-(cells.ilog2() as i32)));
    let zoom = match text.split_once(':').unwrap_or((text, "1")) {
        (pixels, "1") => pixels.parse().ok().and_then(Zoom::with_pixels),
        ("1", cells) => cells.parse().ok().and_then(zoomed_out),
        _ => None,
    };
    zoom.ok_or(ValueError::Zoom)
}

/// Reads a number of bytes, such as `500M` or `1.5GiB`.
pub fn parse_size(text: &str) -> Result<usize, ValueError> {
    const LEAST_BYTES: f64 = 65536.0;
    let lower = text.to_ascii_lowercase();
    let unit_start = lower.find(char::is_alphabetic).unwrap_or(lower.len());
    let (number, unit) = lower.split_at(unit_start);
    let number: f64 = number.trim().parse().map_err(|_| ValueError::Size)?;
    let unit = unit.trim_end_matches('b').trim_end_matches('i');
    let power = ["", "k", "m", "g", "t"].iter().position(|&each| each == unit).ok_or(ValueError::Size)?;
    let bytes = number * 1024f64.powi(power as i32);
    if bytes < LEAST_BYTES {
        return Err(ValueError::Size);
    }
    Ok(bytes as usize)
}

pub fn parse_area(text: &str) -> Result<Area, ValueError> {
    let numbers: Option<Vec<i64>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[x, y, width @ (1..), height @ (1..)]) => Ok(Area { x, y, width: width as u64, height: height as u64 }),
        _ => Err(ValueError::Crop),
    }
}

pub fn parse_point(text: &str) -> Result<Point, ValueError> {
    let (x, y) = text.split_once(',').ok_or(ValueError::Point)?;
    let [x, y] = [x, y].map(|number| number.trim().parse::<i128>().map_err(|_| ValueError::Point));
    Ok(Point::new(x?, y?))
}

/// A theme of the window, or the one for paper.
pub fn palette() -> impl TypedValueParser<Value = Palette> {
    let named = |given: String| {
        Theme::ALL.into_iter().find(|theme| theme.key() == given).map_or(Palette::PRINT, Theme::palette)
    };
    PossibleValuesParser::new(Theme::ALL.map(Theme::key).into_iter().chain(["print"])).map(named)
}

// clap would take a `Vec` for an option that is given several times.
#[derive(Clone)]
pub struct StateList(pub Vec<(String, u8)>);
