//! Patterns that come back: a drawing that is completed, and an oscillator or a ship to order.

use super::network::{DEAD, Difference, Network, Variable};

use super::spacetime::{Layer, MAX_UNKNOWN_CELLS, Spacetime, cells_in};
use super::symmetry::{BoxSymmetry, turned_in_box};
use super::task::Task;
use super::{Answer, Effort, SolverError, confirm};
use crate::job::Pace;
use crate::pattern::{Cell, Lattice, Pattern, Point, Rect, Turn};
use crate::rule::Rule;
use crate::world::World;

/// What [`find`] looks for.
#[derive(Clone, Debug, PartialEq)]
pub struct Wanted {
    /// It holds every generation of one period.
    pub area: Rect,
    pub period: usize,
    pub displacement: Cell,
    pub symmetry: BoxSymmetry,
    pub painted: Vec<Painted>,
}

/// A cell that must be alive, or dead, in one phase. It counts from the corner of the box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Painted {
    pub phase: usize,
    pub cell: Cell,
    pub is_alive: bool,
}

/// The drawing with cells added within the margin of its box, so that it has exactly this period.
pub async fn complete(
    drawing: &World,
    period: usize,
    margin: usize,
    unlike: &[Pattern],
    effort: &Effort,
    pace: &Pace,
) -> Result<Answer, SolverError> {
    let (mut spacetime, extent) = Spacetime::new(drawing, &drawing.cells.bounds().ok_or(SolverError::NoCells)?)?;
    let area = spacetime.widening(extent, margin..margin + 1, pace).await?.remove(0);
    spacetime.fill(&phases(area, period)?, |cell| cell, pace).await;
    let mut network = looped(&mut spacetime, drawing, Cell::ORIGIN, |_| true, pace).await;
    network.givens.extend(spacetime.variables_of(&drawing.cells).into_iter().map(|variable| (variable, true)));
    let given = network.givens.iter().map(|&(variable, _)| network.places[variable as usize].cell).collect();
    match (Task { spacetime, network, drawing: given }).unlike(unlike).solve(effort, pace).await {
        Ok(cells) => confirm(drawing.with_cells(&cells), period, &cells, pace).await,
        Err(answer) => Ok(answer),
    }
}

/// An oscillator or a ship of exactly this period, under the world's rule on the unbounded plane.
pub async fn find(
    world: &World,
    wanted: &Wanted,
    unlike: &[Pattern],
    effort: &Effort,
    pace: &Pace,
) -> Result<Answer, SolverError> {
    match wanted.task(world, pace).await?.unlike(unlike).solve(effort, pace).await {
        Ok(cells) => wanted.confirm(world, cells, pace).await,
        Err(answer) => Ok(answer),
    }
}

impl Wanted {
    pub(super) async fn task(&self, world: &World, pace: &Pace) -> Result<Task, SolverError> {
        let world = World { rule: world.rule.unbounded(), ..world.clone() };
        let (mut spacetime, extent) = Spacetime::new(&world, &self.area)?;
        let size = extent.max + Cell::new(1, 1);
        self.check_symmetry(&world.rule, size)?;
        spacetime.heading = self.displacement;
        let original = |cell: Cell| self.symmetry.original(cell, size);
        spacetime.fill(&phases(cells_in(extent), self.period)?, original, pace).await;
        let mut network = looped(&mut spacetime, &world, self.displacement, |cell| original(cell) == cell, pace).await;
        for Painted { phase, cell, is_alive } in &self.painted {
            let variable = spacetime.layers.get(*phase).and_then(|layer| layer.get(cell));
            network.givens.extend(variable.map(|&variable| (variable, *is_alive)));
        }
        if network.givens.is_empty() {
            network.fills_first_line = self.symmetry == BoxSymmetry::NONE;
            network.symmetries = self.equivalences(&spacetime, &network, &world.rule, size);
        }
        Ok(Task { spacetime, network, drawing: Vec::new() })
    }

    pub(super) async fn confirm(&self, world: &World, cells: Pattern, pace: &Pace) -> Result<Answer, SolverError> {
        let later = cells.translated(&Point::new(self.displacement.x, self.displacement.y));
        confirm(World { cells, rule: world.rule.unbounded(), ..world.clone() }, self.period, &later, pace).await
    }

    fn keeps_movement(&self, turn: Turn) -> bool {
        Lattice::Square.symmetry(turn).apply(self.displacement) == self.displacement
    }

    fn check_symmetry(&self, rule: &Rule, size: Cell) -> Result<(), SolverError> {
        let name = self.symmetry.name;
        self.symmetry.turns().try_for_each(|turn| match turn {
            _ if turn.swap && size.x != size.y => Err(SolverError::BoxNotSquare(name)),
            _ if !self.keeps_movement(turn) => Err(SolverError::MovementLacksSymmetry(name)),
            _ if !has_symmetry(rule, turn) => Err(SolverError::RuleLacksSymmetry(name)),
            _ => Ok(()),
        })
    }

    /// The mirror that keeps each line, and an oscillator's other phases.
    fn equivalences(&self, spacetime: &Spacetime, network: &Network, rule: &Rule, size: Cell) -> Vec<Vec<Variable>> {
        /// More would cost more than they save.
        const MAX_PHASES: usize = 12;
        let mirror = if spacetime.is_wide { Turn::MIRROR_TOP_BOTTOM } else { Turn::MIRROR_LEFT_RIGHT };
        let has_mirror =
            self.symmetry == BoxSymmetry::NONE && self.keeps_movement(mirror) && has_symmetry(rule, mirror);
        let phases = if self.displacement == Cell::ORIGIN && self.period <= MAX_PHASES { self.period } else { 1 };
        let mut permutations = Vec::new();
        for delay in (0..phases).step_by(1 + usize::from(rule.has_phases())) {
            for turn in [Turn::numbered(0)].into_iter().chain(has_mirror.then_some(mirror)) {
                let images = network.places.iter().map(|place| {
                    let layer = &spacetime.layers[(place.time + delay) % self.period];
                    layer[&turned_in_box(place.cell, turn, size)]
                });
                permutations.push(images.collect());
            }
        }
        // The first changes nothing.
        permutations.split_off(1)
    }
}

fn has_symmetry(rule: &Rule, turn: Turn) -> bool {
    rule.symmetries().contains(&Lattice::Square.symmetry(turn))
}

fn phases(area: Vec<Cell>, period: usize) -> Result<Vec<Vec<Cell>>, SolverError> {
    if area.len().saturating_mul(period) > MAX_UNKNOWN_CELLS {
        return Err(SolverError::TooLarge);
    }
    Ok(vec![area; period])
}

/// Ties each layer to the next, and the last to the first as it has moved. Rules out empty space and shorter periods.
async fn looped(
    spacetime: &mut Spacetime,
    world: &World,
    displacement: Cell,
    matters: impl Fn(Cell) -> bool,
    pace: &Pace,
) -> Network {
    let period = spacetime.layers.len();
    // After an odd period the rule's phases have changed places, and the pattern must come back again.
    let rounds = if world.rule.has_phases() && period % 2 == 1 { 2 } else { 1 };
    for step in 0..rounds * period {
        let time = step % period;
        let shift = if time + 1 == period { displacement } else { Cell::ORIGIN };
        let after: Layer =
            spacetime.layers[(time + 1) % period].iter().map(|(&cell, &each)| (cell + shift, each)).collect();
        let odd_phase = world.rule.has_phases() && world.odd_phase != (step % 2 == 1);
        spacetime.tie(time, &after, odd_phase, &matters, pace).await;
    }
    let mut network = spacetime.network();
    let is_prime = |number: &usize| (2..*number).all(|divisor| !number.is_multiple_of(divisor));
    let divides =
        |parts: &usize| [period as i64, displacement.x, displacement.y].iter().all(|each| each % *parts as i64 == 0);
    for parts in (2..=period).filter(divides).filter(is_prime) {
        let way = Cell::new(displacement.x / parts as i64, displacement.y / parts as i64);
        let pair = |variable: Variable| {
            let place = network.places[variable as usize];
            let time = place.time + period / parts;
            let cell = place.cell + way - displacement * (time / period) as i64;
            [variable, spacetime.layers[time % period].get(&cell).copied().unwrap_or(DEAD)]
        };
        let pairs: Difference = network.variables().map(pair).collect();
        network.differences.push(pairs);
    }
    if network.differences.is_empty() {
        network.differences.push(network.variables().map(|variable| [variable, DEAD]).collect());
    }
    network
}
