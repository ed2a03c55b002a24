//! A torus as the plane tiled with copies of its objects. A Klein bottle is half of a torus twice its size,
//! whose other half is its mirror image.

use dashu_int::ops::Gcd;
use rustc_hash::FxHashMap;

use super::cells::{Extent, clusters};
use super::path::{Interval, Path};
use crate::job::Pace;
use crate::pattern::{Cell, Site};
use crate::rule::{Rule, Surface, Topology};

/// A ship that takes more laps of the world than this allows is not followed.
const MAX_COPIES: f64 = 65_536.0;

/// The shifts that leave a world with joined edges as it is.
#[derive(Clone, Copy)]
pub struct Wrapping {
    world: Topology,
    /// The offsets to the copy on the right and to the copy below. There is none along an endless side.
    laps: [Option<Cell>; 2],
}

impl Wrapping {
    /// A cross-surface and a sphere have none, since they are not flat.
    pub fn of(rule: &Rule) -> Option<Self> {
        let world = rule.topology;
        let [width, height] = world.size;
        let laps = match world.surface {
            _ if rule.minds_parity() => return None,
            Surface::Torus => [Cell::new(width, -world.shift[1]), Cell::new(-world.shift[0], height)],
            // Beyond a twisted edge, cells follow the mirror image of the rule.
            Surface::Klein { .. } if rule.symmetries().len() < 8 => return None,
            Surface::Klein { twisted_width: true } => [Cell::new(width, 0), Cell::new(0, 2 * height)],
            Surface::Klein { twisted_width: false } => [Cell::new(2 * width, 0), Cell::new(0, height)],
            Surface::Plane | Surface::Cross | Surface::Sphere => return None,
        };
        Some(Self { world, laps: laps.map(|lap| Some(lap).filter(|&lap| lap != Cell::ORIGIN)) })
    }

    /// The axis along which the world is endless, if it is a tube.
    pub fn endless_axis(&self) -> Option<usize> {
        self.laps.iter().position(Option::is_none)
    }

    /// The same cell within the torus.
    pub fn folded(&self, mut cell: Cell) -> Cell {
        // A lap across a shifted edge also moves along the other axis, so it is taken first.
        for axis in if self.world.shift[0] == 0 { [0, 1] } else { [1, 0] } {
            let Some(lap) = self.laps[axis] else { continue };
            let from_corner = [cell.x, cell.y][axis] + self.world.size[axis] / 2;
            cell = cell - lap * from_corner.div_euclid([lap.x, lap.y][axis]);
        }
        cell
    }

    /// The torus's cells in reading order, given the world's.
    pub fn covering(&self, mut cells: Vec<Site>) -> Vec<Site> {
        let Surface::Klein { twisted_width } = self.world.surface else { return cells };
        let Topology { size: [width, height], shift, .. } = self.world;
        let mirrored = |Cell { x, y }| match twisted_width {
            true => Cell::new(width % 2 - 1 - x - shift[0], y + height),
            false => Cell::new(x + width, height % 2 - 1 - y - shift[1]),
        };
        let images: Vec<Site> =
            cells.iter().map(|&site| Site { cell: self.folded(mirrored(site.cell)), ..site }).collect();
        cells.extend(images);
        cells.sort_unstable();
        cells
    }

    /// The torus's cells, with those across an edge moved by a lap, so that each cluster is in one piece.
    pub async fn unwrapped(&self, cells: &[Site], gap: i64, pace: &Pace) -> Vec<Site> {
        let pieces = clusters(cells, gap, pace).await;
        let is_at_edge = |site: &&Site| {
            let Extent { min, max } = Extent::of(&[**site]).grown(gap);
            self.folded(min) != min || self.folded(max) != max
        };
        let mut piece_at = FxHashMap::default();
        for (index, piece) in pieces.iter().enumerate() {
            piece_at.extend(piece.iter().filter(is_at_edge).map(|site| (site.cell, index)));
        }
        let mut shifts = vec![None; pieces.len()];
        let mut unwrapped = Vec::with_capacity(cells.len());
        for first in 0..pieces.len() {
            let mut waiting = Vec::from_iter(shifts[first].is_none().then_some(first));
            while let Some(index) = waiting.pop() {
                let shift = *shifts[index].get_or_insert(Cell::ORIGIN);
                unwrapped.extend(pieces[index].iter().map(|site| site.moved(shift)));
                for site in pieces[index].iter().filter(is_at_edge) {
                    for near in (-gap..=gap).flat_map(|y| (-gap..=gap).map(move |x| site.cell + shift + Cell { x, y }))
                    {
                        let cell = self.folded(near);
                        if let Some(&other) = piece_at.get(&cell).filter(|&&other| shifts[other].is_none()) {
                            shifts[other] = Some(near - cell);
                            waiting.push(other);
                        }
                    }
                }
                pace.yield_if_due().await;
            }
        }
        unwrapped.sort_unstable();
        unwrapped
    }

    /// The least multiple of `way` that is a whole number of laps. `way` must not lead along an unbounded axis.
    pub fn order_of(&self, way: Cell) -> u128 {
        let [right, down] = self.basis();
        let area = cross(right, down).unsigned_abs();
        area / area.gcd(cross(way, down).unsigned_abs()).gcd(cross(right, way).unsigned_abs())
    }

    /// The shifts to the copies of `other` that `path` may be near in `times`, unless they are too many.
    pub fn copies_near(&self, path: &Path, other: &Path, reach: f64, times: Interval) -> Option<Vec<Cell>> {
        let [across, down] = [0, 1].map(|axis| {
            let closing = path.velocity[axis] - other.velocity[axis];
            let [first, last] = [times.low, times.high].map(|time| closing * time);
            let ways = path.ways_to(other, axis, reach);
            [first.min(last) - ways.high, first.max(last) - ways.low]
        });
        let [right, below] = self.basis();
        let area = cross(right, below) as f64;
        let mut counts = [Interval::EMPTY; 2];
        for (x, y) in across.into_iter().flat_map(|x| down.map(|y| (x, y))) {
            let laps = [x * below.y as f64 - y * below.x as f64, y * right.x as f64 - x * right.y as f64];
            for axis in 0..2 {
                let laps = if self.laps[axis].is_some() { laps[axis] / area } else { 0.0 };
                counts[axis].include(Interval { low: laps, high: laps });
            }
        }
        let total: f64 = counts.iter().map(|count| count.high - count.low + 1.0).product();
        let [columns, rows] = counts.map(|count| count.low.ceil() as i64..=count.high.floor() as i64);
        let shifts = rows.flat_map(|row| columns.clone().map(move |column| right * column + below * row));
        (total <= MAX_COPIES).then(|| shifts.collect())
    }

    /// The laps, with one cell for an endless side.
    fn basis(&self) -> [Cell; 2] {
        [self.laps[0].unwrap_or(Cell::new(1, 0)), self.laps[1].unwrap_or(Cell::new(0, 1))]
    }
}

fn cross(a: Cell, b: Cell) -> i128 {
    i128::from(a.x) * i128::from(b.y) - i128::from(a.y) * i128::from(b.x)
}
