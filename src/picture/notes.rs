//! Where labels and arrows lie in a view, on the board and in exported pictures alike.

use dashu_int::UBig;

use super::View;
use super::palette::Rgb;
use crate::format::script::{Note, NoteKind};
use crate::pattern::{Point, Rect};

/// A label or an arrow is hidden once the view is zoomed out this many times farther than it was made for.
const FARTHEST: f64 = 5.0;
/// More would slow the board.
pub const MAX_SHOWN: usize = 300;

/// A note in the view's pixels.
pub struct Placed<'a> {
    /// Its place among the notes.
    pub index: usize,
    pub at: [f32; 2],
    pub shape: NoteShape<'a>,
    pub colour: Option<Rgb>,
}

/// What is drawn for a note.
pub enum NoteShape<'a> {
    /// The text, and the size of its box around `at`.
    Label(&'a str, [f32; 2]),
    ArrowTo([f32; 2]),
    /// All its corners.
    Polygon {
        corners: Vec<[f32; 2]>,
        is_filled: bool,
    },
}

impl Placed<'_> {
    fn overlaps(&self, other: &Self) -> bool {
        let (NoteShape::Label(_, size), NoteShape::Label(_, other_size)) = (&self.shape, &other.shape) else {
            return false;
        };
        (0..2).all(|axis| 2.0 * (self.at[axis] - other.at[axis]).abs() < size[axis] + other_size[axis])
    }
}

/// Where a note's own cell has moved to by this generation.
pub fn cell_of(note: &Note, cell: &Point, generation: &UBig) -> Point {
    let [x, y] = note.timing.moved_by(generation.to_f64().value());
    cell.offset(x, y)
}

/// At most so many visible labels and arrows. Of labels that would overlap, the one that was made for the farther zoom wins.
pub fn placed<'a>(
    notes: &'a [Note],
    view: &View,
    generation: &UBig,
    most: usize,
    mut size_of: impl FnMut(&str) -> [f32; 2],
) -> Vec<Placed<'a>> {
    let time = generation.to_f64().value();
    let pixels_a_cell = view.zoom().level().exp2();
    let is_due = |note: &Note| note.timing.generations.as_ref().is_none_or(|generations| generations.contains(&time));
    let mut shown: Vec<_> =
        notes.iter().enumerate().filter(|(_, note)| note.zoom <= pixels_a_cell * FARTHEST && is_due(note)).collect();
    shown.sort_by(|(_, one), (_, other)| one.zoom.total_cmp(&other.zoom));
    let visible = view.visible();
    let mut placed: Vec<Placed> = Vec::new();
    for (index, note) in shown {
        let middle = |cell: &Point| {
            let [min, max] = view.pixels_of(&Rect::spanning(cell, cell));
            [0, 1].map(|axis| (min[axis] + max[axis]) as f32 / 2.0)
        };
        let from = cell_of(note, &note.at, generation);
        let shape = match &note.kind {
            NoteKind::Label(text) if visible.contains(&from) && !text.trim().is_empty() => {
                NoteShape::Label(text, size_of(text))
            }
            NoteKind::Label(_) => continue,
            NoteKind::ArrowTo(to) => {
                let to = cell_of(note, to, generation);
                if Rect::spanning(&from, &to).intersection(&visible).is_none() {
                    continue;
                }
                NoteShape::ArrowTo(middle(&to))
            }
            NoteKind::Polygon { corners, is_filled } => {
                let corners: Vec<Point> =
                    [&note.at].into_iter().chain(corners).map(|cell| cell_of(note, cell, generation)).collect();
                let bounds = corners
                    .iter()
                    .fold(Rect::spanning(&from, &from), |all, cell| all.union(&Rect::spanning(cell, cell)));
                if bounds.intersection(&visible).is_none() {
                    continue;
                }
                NoteShape::Polygon { corners: corners.iter().map(middle).collect(), is_filled: *is_filled }
            }
        };
        let mut new = Placed { index, at: middle(&from), shape, colour: note.colour };
        if let NoteShape::Label(_, size) = new.shape {
            let [min, max] = view.canvas();
            let inside = |axis: usize| {
                new.at[axis].min(max[axis] as f32 - size[axis] / 2.0).max(min[axis] as f32 + size[axis] / 2.0)
            };
            new.at = [inside(0), inside(1)];
        }
        if !placed.iter().any(|other| other.overlaps(&new)) {
            placed.push(new);
        }
        if placed.len() == most {
            break;
        }
    }
    placed
}

/// The three strokes of an arrow, with a head of this length.
pub fn arrow_strokes(from: [f32; 2], to: [f32; 2], head: f32) -> [[[f32; 2]; 2]; 3] {
    /// The cosine and the sine of the angle between a barb and the shaft.
    const BARB: [f32; 2] = [0.9, 0.435];
    let back = [from[0] - to[0], from[1] - to[1]];
    let [x, y] = back.map(|part| part * head / back[0].hypot(back[1]).max(f32::EPSILON));
    let barb = |sine: f32| [to, [to[0] + x * BARB[0] - y * sine, to[1] + y * BARB[0] + x * sine]];
    [[from, to], barb(BARB[1]), barb(-BARB[1])]
}

/// The inside of any polygon as trapezoids, since a painter can fill only what is convex. Each goes clockwise.
pub fn trapezoids(corners: &[[f32; 2]]) -> Vec<[[f32; 2]; 4]> {
    let mut levels: Vec<f32> = corners.iter().map(|&[_, y]| y).collect();
    levels.sort_by(f32::total_cmp);
    levels.dedup();
    let mut trapezoids = Vec::new();
    for (&top, &bottom) in levels.iter().zip(&levels[1..]) {
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        let crossing = edges.filter(|(from, to)| from[1].min(to[1]) <= top && bottom <= from[1].max(to[1]));
        let ends = |(from, to): (&[f32; 2], &[f32; 2])| {
            [top, bottom].map(|y| from[0] + (to[0] - from[0]) * (y - from[1]) / (to[1] - from[1]))
        };
        let mut sides: Vec<[f32; 2]> = crossing.map(ends).collect();
        sides.sort_by(|one, other| (one[0] + one[1]).total_cmp(&(other[0] + other[1])));
        let between =
            |[left, right]: &[[f32; 2]; 2]| [[left[0], top], [right[0], top], [right[1], bottom], [left[1], bottom]];
        trapezoids.extend(sides.as_chunks().0.iter().map(between));
    }
    trapezoids
}
