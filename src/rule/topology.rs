//! The shape and size of the world, by Golly's rule suffixes.

use std::fmt;

use dashu_int::IBig;

use crate::pattern::{Cell, Pattern, Point, Rect};

/// The widest and highest that a bounded world can be.
pub const MAX_SIDE: i64 = 2_000_000_000;

/// How the edges of a bounded world are joined. A plane has walls.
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

/// Why a world cannot exist. The messages are worded to follow the rule's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TopologyError {
    #[error("a world such as T30,20 must follow the colon")]
    Missing,
    #[error("a Klein bottle has only one twist (*)")]
    TwoTwists,
    #[error("only a Klein bottle takes a twist (*)")]
    TwistNeedsKlein,
    #[error("a world is at most 2,000,000,000 cells wide and high")]
    TooLarge,
    #[error("only a plane or a torus can be infinite (size 0)")]
    CannotBeInfinite,
    #[error("a sphere is as wide as it is high")]
    SphereNotSquare,
    #[error("only a torus or a Klein bottle takes a shift")]
    CannotBeShifted,
    #[error("an infinite world takes no shift")]
    InfiniteAndShifted,
    #[error("only one pair of edges can be shifted")]
    TwoShifts,
    #[error("a Klein bottle's shift goes on the twisted side, which must be even")]
    MisplacedKleinShift,
    #[error("\"{0}\" is not a kind of world; the kinds are P, T, K, C and S")]
    UnknownKind(String),
    #[error("\"{0}\" is not a size for a world")]
    NotASize(String),
}

impl Topology {
    /// A rectangle with dead cells all around it.
    pub fn walled(width: i64, height: i64) -> Self {
        Self { size: [width, height], ..Self::default() }
    }

    pub fn is_bounded(&self) -> bool {
        self.size != [0, 0]
    }

    /// Whether it is a plane or a torus, without a shift.
    pub fn is_plain(&self) -> bool {
        matches!(self.surface, Surface::Plane | Surface::Torus) && self.shift == [0, 0]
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
        let (left, right) = ends(0, &area.min.x, &area.max.x);
        let (top, bottom) = ends(1, &area.min.y, &area.max.y);
        area.intersection(&Rect { min: Point::new(left, top), max: Point::new(right, bottom) })
    }

    /// The whole world, if it is finite both ways.
    pub fn area(&self) -> Option<Rect> {
        Some(Rect::sized(Point::new(self.span(0)?.start, self.span(1)?.start), self.size[0], self.size[1]))
    }

    /// `pattern` without the cells outside the world.
    pub fn confine(&self, pattern: &Pattern) -> Pattern {
        if !self.is_bounded() {
            return pattern.clone();
        }
        let Some(bounds) = pattern.bounds() else { return pattern.clone() };
        match self.clip(&bounds) {
            None => Pattern::default(),
            Some(kept) if kept == bounds => pattern.clone(),
            Some(kept) => pattern.inside(&kept),
        }
    }

    pub fn contains(&self, x: i64, y: i64) -> bool {
        [x, y].iter().enumerate().all(|(axis, value)| self.span(axis).is_none_or(|span| span.contains(value)))
    }

    /// The cells where they are, or moved to the middle if they would stick out.
    pub fn fitted_in(&self, cells: &Pattern) -> Pattern {
        match cells.bounds() {
            Some(bounds) if self.clip(&bounds).as_ref() != Some(&bounds) => cells.translated(&-&bounds.centre()),
            _ => cells.clone(),
        }
    }

    /// The cell's column and row modulo 2. They count from the origin, or in a bounded world from the cell diagonally
    /// beyond its top-left corner.
    pub fn parity(&self, cell: &Point) -> Cell {
        let along = |place: &IBig, side: i64| i64::from((place + side / 2 + side.signum()) & 1u8);
        Cell::new(along(&cell.x, self.size[0]), along(&cell.y, self.size[1]))
    }

    /// The offsets at which a world without twists or shifts appears: zero, and on a torus its copies on every side.
    pub fn copies(&self) -> Vec<Cell> {
        let along = |side: i64| if self.surface == Surface::Torus && side > 0 { vec![-side, 0, side] } else { vec![0] };
        let [columns, rows] = self.size.map(along);
        rows.iter().flat_map(|&y| columns.iter().map(move |&x| Cell::new(x, y))).collect()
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
                        ghost[across] = cell[along];
                        ghost[along] = side - 1 - beyond;
                    } else {
                        ghost[across] = beyond;
                        ghost[along] = self.slid(along, cell[along], beyond < 0);
                    }
                    found(ghost);
                }
            }
        }
        if let [width @ (1..), height @ (1..)] = self.size {
            let corners = [[-1, -1], [width, -1], [-1, height], [width, height]];
            for ghost in corners {
                if self.corner_source(ghost) == cell {
                    found(ghost);
                }
            }
        }
    }

    /// The places within `depth` of the world, and other than the cell's own, that the joined edges make one with it.
    /// A cross-surface and a sphere have none beyond their corners, where they are not flat.
    pub fn images_of(&self, cell: Cell, depth: i64) -> Vec<Cell> {
        let crossings = match self.surface {
            Surface::Plane => 0,
            Surface::Cross | Surface::Sphere => 1,
            _ if self.shift == [0, 0] => 2,
            _ => 3,
        };
        let corner = Cell::new(-(self.size[0] / 2), -(self.size[1] / 2));
        let mut places = vec![[cell.x - corner.x, cell.y - corner.y]];
        for _ in 0..crossings {
            places.extend(places.iter().flat_map(|&place| self.across_each_edge(place)).collect::<Vec<_>>());
        }
        let is_near = |place: &[i64; 2]| {
            self.size.iter().zip(place).all(|(&side, value)| side == 0 || (-depth..side + depth).contains(value))
        };
        let mut images: Vec<Cell> = places.into_iter().filter(is_near).map(|[x, y]| corner + Cell { x, y }).collect();
        images.sort_unstable();
        images.dedup();
        images.retain(|&image| image != cell);
        images
    }

    /// Where a place, counted from the world's top-left cell, shows in the four copies of the world beside it.
    fn across_each_edge(&self, place: [i64; 2]) -> [[i64; 2]; 4] {
        [(0, 1), (0, -1), (1, 1), (1, -1)].map(|(across, sign): (usize, i64)| {
            let along = 1 - across;
            let mut image = place;
            if self.surface == Surface::Sphere {
                image[across] = place[along];
                image[along] = (1 - sign) * self.size[across] - 1 - place[across];
            } else if self.is_twisted(along) {
                image[across] += sign * self.size[across];
                image[along] = self.size[along] - 1 - place[along] - self.shift[along];
            } else {
                image[across] += sign * self.size[across];
                image[along] -= sign * self.shift[along];
            }
            image
        })
    }

    /// Whether the edges that run along `axis` are reversed before they are joined.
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

    /// The cell that a ghost beyond a corner shows, counted from the world's top-left cell.
    fn corner_source(&self, ghost: [i64; 2]) -> [i64; 2] {
        [(0, 1), (1, 0)].map(|(axis, other)| match self.surface {
            Surface::Cross | Surface::Sphere => ghost[axis].clamp(0, self.size[axis] - 1),
            _ => self.slid(axis, ghost[axis], ghost[other] >= 0),
        })
    }

    /// Reads what follows the colon. The result is still to be [`Self::checked`].
    pub(super) fn parse(suffix: &str) -> Result<Self, TopologyError> {
        let suffix = suffix.to_ascii_uppercase().replace(' ', "");
        let (letter, sides) = suffix.split_at_checked(1).ok_or(TopologyError::Missing)?;
        let (width, height) = match sides.split_once(',') {
            Some((width, height)) => (parse_side(width)?, parse_side(height)?),
            None => {
                let width = parse_side(sides)?;
                (width, Side { cells: width.cells, twisted: false, shift: 0 })
            }
        };
        let surface = match letter {
            "P" => Surface::Plane,
            "T" => Surface::Torus,
            "K" if width.twisted && height.twisted => return Err(TopologyError::TwoTwists),
            "K" => Surface::Klein { twisted_width: width.twisted },
            "C" => Surface::Cross,
            "S" => Surface::Sphere,
            _ => return Err(TopologyError::UnknownKind(letter.into())),
        };
        if letter != "K" && (width.twisted || height.twisted) {
            return Err(TopologyError::TwistNeedsKlein);
        }
        Ok(Self { surface, size: [width.cells, height.cells], shift: [width.shift, height.shift] })
    }

    /// The same world in its canonical form, or the reason why it cannot exist.
    pub fn checked(mut self) -> Result<Self, TopologyError> {
        let is_infinite = self.size.contains(&0);
        let is_shifted = self.shift != [0, 0];
        if self.size.iter().any(|side| !(0..=MAX_SIDE).contains(side)) {
            return Err(TopologyError::TooLarge);
        }
        match self.surface {
            Surface::Klein { .. } | Surface::Cross | Surface::Sphere if is_infinite => {
                return Err(TopologyError::CannotBeInfinite);
            }
            Surface::Sphere if self.size[0] != self.size[1] => return Err(TopologyError::SphereNotSquare),
            Surface::Plane | Surface::Cross | Surface::Sphere if is_shifted => {
                return Err(TopologyError::CannotBeShifted);
            }
            _ if is_shifted && is_infinite => return Err(TopologyError::InfiniteAndShifted),
            _ if !self.shift.contains(&0) => return Err(TopologyError::TwoShifts),
            _ => {}
        }
        if is_shifted {
            self.reduce_shift()?;
        }
        Ok(if self.is_bounded() { self } else { Self::default() })
    }

    /// Makes the shift the smallest that joins the edges in the same way.
    fn reduce_shift(&mut self) -> Result<(), TopologyError> {
        for axis in 0..2 {
            self.shift[axis] %= self.size[axis];
            if matches!(self.surface, Surface::Klein { .. }) && self.shift[axis] != 0 {
                if !self.is_twisted(axis) || self.size[axis] % 2 != 0 {
                    return Err(TopologyError::MisplacedKleinShift);
                }
                self.shift[axis] = 1;
            }
        }
        Ok(())
    }
}

/// A width or a height as a suffix gives it, such as `30*+1`.
#[derive(Clone, Copy)]
struct Side {
    cells: i64,
    twisted: bool,
    shift: i64,
}

fn parse_side(text: &str) -> Result<Side, TopologyError> {
    let (cells, shift) = text.find(['+', '-']).map_or((text, "0"), |sign| text.split_at(sign));
    let number = |digits: &str| digits.parse().map_err(|_| TopologyError::NotASize(text.into()));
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
