//! The shape and size of the world, by Golly's rule suffixes.

use std::fmt;

use dashu_int::IBig;

use crate::pattern::{Pattern, Point, Rect};

pub const MAX_SIDE: i64 = 2_000_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Surface {
    #[default]
    Plane,
    Torus,
    /// The top and bottom edges are joined with a twist, or else the left and right ones.
    Klein {
        twisted_width: bool,
    },
    Cross,
    Sphere,
}

/// The default is the unbounded plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Topology {
    pub surface: Surface,
    /// Width and height; zero is infinite.
    pub size: [i64; 2],
    /// How far the top and bottom edges, and the left and right ones, slide before they are joined.
    pub shift: [i64; 2],
}

impl Topology {
    pub fn walled(width: i64, height: i64) -> Self {
        Self { size: [width, height], ..Self::default() }
    }

    pub fn is_bounded(&self) -> bool {
        self.size != [0, 0]
    }

    /// The coordinates that lie in the world along one axis, unless it is infinite.
    pub fn span(&self, axis: usize) -> Option<std::ops::Range<i64>> {
        let side = self.size[axis];
        (side > 0).then(|| -(side / 2)..side - side / 2)
    }

    /// The part of `area` that lies in the world.
    pub fn clip(&self, area: &Rect) -> Option<Rect> {
        let ends = |axis, min: &IBig, max: &IBig| {
            self.span(axis).map_or((min.clone(), max.clone()), |span| (span.start.into(), (span.end - 1).into()))
        };
        let ((left, right), (top, bottom)) = (ends(0, &area.min.x, &area.max.x), ends(1, &area.min.y, &area.max.y));
        area.intersection(&Rect { min: Point::new(left, top), max: Point::new(right, bottom) })
    }

    /// The whole world, if it is finite both ways.
    pub fn area(&self) -> Option<Rect> {
        Some(Rect::sized(Point::new(self.span(0)?.start, self.span(1)?.start), self.size[0], self.size[1]))
    }

    /// `pattern` without the cells outside the world.
    pub fn confine(&self, pattern: &Pattern) -> Pattern {
        match self.is_bounded().then(|| pattern.bounds()).flatten().map(|bounds| (self.clip(&bounds), bounds)) {
            Some((None, _)) => Pattern::default(),
            Some((Some(kept), bounds)) if kept != bounds => pattern.inside(&kept),
            _ => pattern.clone(),
        }
    }

    pub fn contains(&self, x: i64, y: i64) -> bool {
        [x, y].iter().enumerate().all(|(axis, value)| self.span(axis).is_none_or(|span| span.contains(value)))
    }

    /// Calls `visit` with each place just outside the world where the joined edges show cell
    /// `(x, y)` again. An engine that sets these ghosts can evolve the world as a plane.
    pub fn ghosts_of(&self, x: i64, y: i64, mut visit: impl FnMut(i64, i64)) {
        if self.surface == Surface::Plane {
            return;
        }
        let corner = self.size.map(|side| -(side / 2));
        let cell = [x - corner[0], y - corner[1]];
        let mut found = |ghost: [i64; 2]| visit(ghost[0] + corner[0], ghost[1] + corner[1]);
        for (across, along) in [(0, 1), (1, 0)] {
            let side = self.size[across];
            for (edge, beyond) in [(0, side), (side - 1, -1)] {
                if side > 0 && cell[across] == edge {
                    let mut ghost = [0; 2];
                    if self.surface == Surface::Sphere {
                        (ghost[across], ghost[along]) = (cell[along], side - 1 - beyond);
                    } else {
                        (ghost[across], ghost[along]) = (beyond, self.slid(along, cell[along], beyond < 0));
                    }
                    found(ghost);
                }
            }
        }
        if let [width @ (1..), height @ (1..)] = self.size {
            let corners = [[-1, -1], [width, -1], [-1, height], [width, height]];
            corners.into_iter().filter(|&ghost| self.corner_source(ghost) == cell).for_each(found);
        }
    }

    fn is_twisted(&self, axis: usize) -> bool {
        self.surface == Surface::Cross || self.surface == Surface::Klein { twisted_width: axis == 0 }
    }

    /// Where a position along an edge appears on the edge it is joined to.
    fn slid(&self, axis: usize, position: i64, forward: bool) -> i64 {
        match (self.size[axis], self.shift[axis]) {
            (0, _) => position,
            // Golly's help draws this shift the other way, but this is how Golly runs it.
            (side, shift) if self.is_twisted(axis) => (side - 1 - position - shift).rem_euclid(side),
            (side, shift) => (position + if forward { shift } else { -shift }).rem_euclid(side),
        }
    }

    fn corner_source(&self, ghost: [i64; 2]) -> [i64; 2] {
        [(0, 1), (1, 0)].map(|(axis, other)| match self.surface {
            Surface::Cross | Surface::Sphere => ghost[axis].clamp(0, self.size[axis] - 1),
            _ => self.slid(axis, ghost[axis], ghost[other] >= 0),
        })
    }

    /// Reads what follows the colon. The error is a reason, to follow the rule's name.
    pub(super) fn parse(suffix: &str) -> Result<Self, String> {
        let suffix = suffix.to_ascii_uppercase().replace(' ', "");
        let (letter, sides) = suffix.split_at_checked(1).ok_or("a world such as T30,20 must follow the colon")?;
        let (width, height) = match sides.split_once(',') {
            Some((width, height)) => (parse_side(width)?, parse_side(height)?),
            None => parse_side(sides).map(|width| (width, Side { twisted: false, shift: 0, ..width }))?,
        };
        let surface = match letter {
            "P" => Surface::Plane,
            "T" => Surface::Torus,
            "K" if width.twisted && height.twisted => return Err("a Klein bottle has only one twist (*)".into()),
            "K" => Surface::Klein { twisted_width: width.twisted },
            "C" => Surface::Cross,
            "S" => Surface::Sphere,
            _ => return Err(format!("\"{letter}\" is not a kind of world; the kinds are P, T, K, C and S")),
        };
        if letter != "K" && (width.twisted || height.twisted) {
            return Err("only a Klein bottle takes a twist (*)".into());
        }
        Self { surface, size: [width.cells, height.cells], shift: [width.shift, height.shift] }.checked()
    }

    /// The same world in its canonical form, or the reason why it cannot exist.
    pub fn checked(mut self) -> Result<Self, String> {
        let (is_infinite, is_shifted) = (self.size.contains(&0), self.shift != [0, 0]);
        if self.size.iter().any(|side| !(0..=MAX_SIDE).contains(side)) {
            return Err("a world is at most 2,000,000,000 cells wide and high".into());
        }
        match self.surface {
            Surface::Klein { .. } | Surface::Cross | Surface::Sphere if is_infinite => {
                return Err("only a plane or a torus can be infinite (size 0)".into());
            }
            Surface::Sphere if self.size[0] != self.size[1] => return Err("a sphere is as wide as it is high".into()),
            Surface::Plane | Surface::Cross | Surface::Sphere if is_shifted => {
                return Err("only a torus or a Klein bottle takes a shift".into());
            }
            _ if is_shifted && is_infinite => return Err("an infinite world takes no shift".into()),
            _ if !self.shift.contains(&0) => return Err("only one pair of edges can be shifted".into()),
            _ => {}
        }
        for axis in (0..2).filter(|_| is_shifted) {
            self.shift[axis] %= self.size[axis];
            if matches!(self.surface, Surface::Klein { .. }) && self.shift[axis] != 0 {
                if !self.is_twisted(axis) || self.size[axis] % 2 != 0 {
                    return Err("a Klein bottle's shift goes on the twisted side, which must be even".into());
                }
                self.shift[axis] = 1;
            }
        }
        Ok(if self.is_bounded() { self } else { Self::default() })
    }
}

#[derive(Clone, Copy)]
struct Side {
    cells: i64,
    twisted: bool,
    shift: i64,
}

fn parse_side(text: &str) -> Result<Side, String> {
    let (cells, shift) = text.find(['+', '-']).map_or((text, "0"), |sign| text.split_at(sign));
    let number = |digits: &str| digits.parse().map_err(|_| format!("\"{text}\" is not a size for a world"));
    let cells_alone = cells.strip_suffix('*');
    Ok(Side { cells: number(cells_alone.unwrap_or(cells))?, twisted: cells_alone.is_some(), shift: number(shift)? })
}

/// The rule suffix with its colon, or nothing for the unbounded plane.
impl fmt::Display for Topology {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = match self.surface {
            _ if !self.is_bounded() => return Ok(()),
            Surface::Sphere => return write!(out, ":S{}", self.size[0]),
            Surface::Plane => 'P',
            Surface::Torus => 'T',
            Surface::Klein { .. } => 'K',
            Surface::Cross => 'C',
        };
        let [width, height] = [0, 1].map(|axis| {
            let twist = if letter == 'K' && self.is_twisted(axis) { "*" } else { "" };
            let shift = if self.shift[axis] == 0 { String::new() } else { format!("{:+}", self.shift[axis]) };
            format!("{}{twist}{shift}", self.size[axis])
        });
        write!(out, ":{letter}{width},{height}")
    }
}
