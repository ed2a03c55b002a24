//! The union of a periodic pattern's phases, in the frame that moves with it.

use super::box_tree::BoxTree;
use super::cells::{Extent, as_cell, clusters, has_all};
use super::identity::Repetition;
use super::path::{Interval, Path};
use super::run::EngineRun;
use super::simulator::ObjectSimulator;
use crate::job::Pace;
use crate::pattern::{Blend, Cell, Point, Site};
use crate::world::World;

const MAX_CELLS: u64 = 4_000_000;

pub struct Footprint {
    cells: Vec<Site>,
    /// The same cells as runs along the rows.
    runs: BoxTree,
    velocity: [f64; 2],
    /// Cells farther than this from the footprint cannot interact with the pattern.
    gap: i64,
}

impl Footprint {
    /// Returns the footprint, relative to `origin`, and the world at the end of the period.
    pub async fn of(
        start: &World,
        origin: &Point,
        repetition: Repetition,
        simulator: &ObjectSimulator,
        pace: &Pace,
    ) -> Option<(Self, World)> {
        let velocity = repetition.velocity();
        let mut run = EngineRun::new(start.clone());
        let mut covered = start.cells.clone();
        for time in 1..=repetition.period {
            let [x, y] = velocity.map(|speed| (speed * time as f64).round() as i64);
            covered = covered.blend(Blend::Or, &run.go_to(time, pace).await?.cells.translated(&Point::new(-x, -y)));
        }
        (covered.root().population() <= MAX_CELLS).then_some(())?;
        let way = as_cell(&(covered.centre() - origin))?;
        let cells: Vec<Site> = covered.cells().map(|(x, y)| (Cell { x, y } + way).into()).collect();
        let runs = cells.chunk_by(|a, b| b.cell - a.cell == Cell::new(1, 0)).map(Extent::of);
        let runs = BoxTree::new(runs.zip(0..).collect());
        // The moving frame is rounded to whole cells, which needs one more cell of margin.
        let gap = simulator.gap() + i64::from(repetition.displacement != Cell::ORIGIN);
        Some((Self { cells, runs, velocity, gap }, run.world))
    }

    /// The last time at which something on this path is within reach of it.
    pub fn last_touch(&self, path: Path) -> Option<f64> {
        let latest = std::cell::Cell::new(None);
        let pass = |extent| {
            let times = Interval::since(latest.get().unwrap_or(f64::NEG_INFINITY));
            path.pass(&Path::of_extent(extent, self.velocity), self.gap as f64 + 0.01, times).map(|pass| pass.high)
        };
        self.runs.search(|extent| pass(extent) > latest.get(), |extent, _| latest.set(pass(extent)));
        latest.get()
    }

    /// Splits the cells that it was made from into parts that never come within reach of each other.
    pub async fn parts(&self, cells: &[Site], pace: &Pace) -> Vec<Vec<Site>> {
        let mut parts = Vec::new();
        for area in clusters(&self.cells, self.gap, pace).await {
            let Extent { min, max } = Extent::of(&area);
            let abreast = cells.partition_point(|site| site.cell < min)..cells.partition_point(|site| site.cell <= max);
            parts.push(cells[abreast].iter().filter(|site| has_all(&area, [site.cell.into()])).copied().collect());
            pace.yield_if_due().await;
        }
        parts
    }
}
