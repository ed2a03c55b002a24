//! Lays out the unknown cells of some generations, and ties them into a [`Network`].

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::SolverError;
use super::inference::{Inferences, PLACES, SUCCESSOR};
use super::network::{DEAD, FIRST, Neighbourhood, Network, Place, Solution, Variable};
use crate::analysis::Extent;
use crate::job::Pace;
use crate::pattern::{Cell, Pattern, Point, Rect, Site};
use crate::rule::Topology;
use crate::world::World;

/// The most unknown cells, in all generations together.
pub const MAX_UNKNOWN_CELLS: usize = 100_000;
/// Cells between two looks at the clock.
const BATCH: usize = 2048;

/// One generation. Any cell that it lacks is dead.
pub type Layer = FxHashMap<Cell, Variable>;

pub struct Spacetime {
    /// The cell that the others count from.
    pub origin: Point,
    pub layers: Vec<Layer>,
    topology: Topology,
    places: Vec<Place>,
    line_starts: Vec<Variable>,
    /// Whether the lines are columns.
    pub is_wide: bool,
    /// The way that the pattern moves. A ship's front is far more constrained than its back, so the search begins there.
    pub heading: Cell,
    neighbourhoods: Vec<Neighbourhood>,
    inferences: Arc<Inferences>,
}

impl Spacetime {
    /// Gives also the area as it counts cells. Along a bounded axis that is from the world's own origin.
    pub fn new(world: &World, area: &Rect) -> Result<(Self, Extent), SolverError> {
        let tables = world.rule.tables().ok_or_else(|| SolverError::Rule(world.rule.to_string()))?;
        if area.area() > MAX_UNKNOWN_CELLS.into() {
            return Err(SolverError::TooLarge);
        }
        let topology = world.rule.topology;
        let start =
            |axis: usize, least: &dashu_int::IBig| if topology.size[axis] > 0 { 0.into() } else { least.clone() };
        let origin = Point { x: start(0, &area.min.x), y: start(1, &area.min.y) };
        let extent = Extent::of_rect(area, &origin).ok_or(SolverError::TooLarge)?;
        let size = extent.max - extent.min;
        let spacetime = Self {
            origin,
            layers: Vec::new(),
            topology,
            places: vec![Place::default(); FIRST as usize],
            line_starts: Vec::new(),
            is_wide: size.x > size.y,
            heading: Cell::ORIGIN,
            neighbourhoods: Vec::new(),
            inferences: Inferences::new(&tables[..1 + usize::from(world.rule.has_phases())]).into(),
        };
        Ok((spacetime, extent))
    }

    /// The cells of the world that see this one, each with the place in its neighbourhood where it does.
    fn viewers(&self, cell: Cell, mut visit: impl FnMut(Cell, usize)) {
        let mut around = |x: i64, y: i64| {
            for place in 0..SUCCESSOR {
                let viewer = Cell::new(x + 1 - place as i64 % 3, y + 1 - place as i64 / 3);
                if self.topology.contains(viewer.x, viewer.y) {
                    visit(viewer, place);
                }
            }
        };
        around(cell.x, cell.y);
        self.topology.ghosts_of(cell.x, cell.y, around);
    }

    /// The cells of the box and then, as far as they are asked for, those within one cell of it, within two, and so on.
    pub async fn widening(
        &self,
        extent: Extent,
        margins: std::ops::Range<usize>,
        pace: &Pace,
    ) -> Result<Vec<Vec<Cell>>, SolverError> {
        let mut cells = cells_in(extent);
        let mut seen: FxHashSet<Cell> = cells.iter().copied().collect();
        let mut areas = Vec::<Vec<Cell>>::new();
        let mut done = 0;
        for margin in 0..margins.end {
            if areas.iter().map(Vec::len).sum::<usize>() + cells.len() > MAX_UNKNOWN_CELLS {
                return Err(SolverError::TooLarge);
            }
            areas.extend(margins.contains(&margin).then(|| cells.clone()));
            for index in std::mem::replace(&mut done, cells.len())..cells.len() {
                self.viewers(cells[index], |viewer, _| cells.extend(seen.insert(viewer).then_some(viewer)));
                pause_now_and_then(index, pace).await;
            }
        }
        Ok(areas)
    }

    /// Makes a layer of each area, and numbers the cells line by line. A cell that is not its own `original` shares
    /// that one's variable.
    pub async fn fill(&mut self, areas: &[Vec<Cell>], original: impl Fn(Cell) -> Cell, pace: &Pace) {
        let upright = |cell: Cell| {
            let [x, y] =
                [(cell.x, self.heading.x), (cell.y, self.heading.y)].map(|(at, way)| if way > 0 { -at } else { at });
            if self.is_wide { Cell::new(y, x) } else { Cell::new(x, y) }
        };
        for (time, area) in areas.iter().enumerate() {
            self.places.extend(area.iter().filter(|&&cell| original(cell) == cell).map(|&cell| Place { cell, time }));
        }
        self.places[FIRST as usize..].sort_by_key(|place| upright(place.cell));
        self.layers = vec![Layer::default(); areas.len()];
        for (index, place) in self.places.iter().enumerate().skip(FIRST as usize) {
            self.layers[place.time].insert(place.cell, index as Variable);
            if index > FIRST as usize && upright(self.places[index - 1].cell).y != upright(place.cell).y {
                self.line_starts.push(index as Variable);
            }
            pause_now_and_then(index, pace).await;
        }
        for (layer, area) in self.layers.iter_mut().zip(areas) {
            area.iter().for_each(|&cell| _ = layer.insert(cell, layer[&original(cell)]));
            pace.yield_if_due().await;
        }
    }

    /// Says that a layer becomes `after`, at those cells that matter.
    pub async fn tie(
        &mut self,
        time: usize,
        after: &Layer,
        odd_phase: bool,
        matters: impl Fn(Cell) -> bool,
        pace: &Pace,
    ) {
        let mut seen = FxHashMap::<Cell, [Variable; PLACES]>::default();
        for (index, (&cell, &variable)) in self.layers[time].iter().enumerate() {
            self.viewers(cell, |viewer, place| seen.entry(viewer).or_insert([DEAD; PLACES])[place] = variable);
            pause_now_and_then(index, pace).await;
        }
        for (&cell, &variable) in after {
            seen.entry(cell).or_insert([DEAD; PLACES])[SUCCESSOR] = variable;
        }
        let mut seen: Vec<_> = seen.into_iter().filter(|&(cell, _)| matters(cell)).collect();
        // Hashes differ between platforms, and answers should not.
        seen.sort_unstable_by_key(|&(cell, _)| cell);
        self.neighbourhoods.extend(seen.into_iter().map(|(_, variables)| Neighbourhood { variables, odd_phase }));
        pace.yield_if_due().await;
    }

    pub fn network(&mut self) -> Network {
        let mut costs = vec![0; self.places.len()];
        self.layers[0].values().for_each(|&variable| costs[variable as usize] += 1);
        let neighbourhoods = std::mem::take(&mut self.neighbourhoods);
        let mut network = Network::new(self.inferences.clone(), self.places.clone(), costs, neighbourhoods);
        network.line_starts.clone_from(&self.line_starts);
        network
    }

    /// The live cells of a layer, in reading order.
    pub fn sites(&self, time: usize, solution: &Solution) -> Vec<Site> {
        let alive = self.layers[time].iter().filter(|&(_, &variable)| solution.get(variable as usize) == Some(&true));
        let mut sites: Vec<Site> = alive.map(|(&cell, _)| cell.into()).collect();
        sites.sort_unstable();
        sites
    }

    /// The first generation, where it is in the world.
    pub fn pattern(&self, solution: &Solution) -> Pattern {
        Pattern::from_sites(self.sites(0, solution)).translated(&self.origin)
    }

    /// The variables of a pattern's cells in the first generation.
    pub fn variables_of(&self, pattern: &Pattern) -> Vec<Variable> {
        let sites = crate::analysis::list_from(pattern, &self.origin);
        sites.iter().filter_map(|site| self.layers[0].get(&site.cell).copied()).collect()
    }
}

pub fn cells_in(Extent { min, max }: Extent) -> Vec<Cell> {
    (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| Cell::new(x, y))).collect()
}

async fn pause_now_and_then(index: usize, pace: &Pace) {
    if index % BATCH == BATCH - 1 {
        pace.yield_if_due().await;
    }
}
