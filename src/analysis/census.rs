//! The objects in a world, counted.

use std::collections::BTreeMap;

use dashu_int::UBig;

use super::cells::Extent;
use super::formation::Specimen;
use super::growth::Growth;
use super::inventory::Inventory;
use super::machines::{Machine, Parts};
use super::species::Object;
use super::{AnalysisError, Identity};
use crate::job::Pace;
use crate::pattern::{Pattern, Point, Rect};
use crate::world::World;

/// Machines with longer periods are found only by pointing at them, or by Identify.
const SURVEY_RUN_UP: u64 = 512;

/// How many there are of each kind of object.
#[derive(Clone, Debug, Default)]
pub struct Census {
    /// The commonest first.
    pub tallies: Vec<Tally<Identity>>,
    /// Cells that are part of nothing that was counted.
    pub unknown_cells: usize,
}

/// All the things of one kind.
#[derive(Clone, Debug)]
pub struct Tally<Kind> {
    /// The identity and the shape are those of the first one found.
    pub identity: Kind,
    pub shape: Pattern,
    /// The middle of each.
    pub places: Vec<Point>,
    /// The same, to be followed into the past. Machines, and what is too large to be an object, have none.
    pub specimens: Vec<Specimen>,
}

impl<Kind> Tally<Kind> {
    pub(super) fn of_one(identity: Kind, shape: Pattern, place: Point) -> Self {
        Self { identity, shape, places: vec![place], specimens: Vec::new() }
    }

    /// The box of its shape, about one of its places.
    pub fn area_at(&self, place: &Point) -> Option<Rect> {
        let bounds = self.shape.bounds()?;
        Some(bounds.translated(&(place - &bounds.centre())))
    }
}

/// A census that knows guns, puffers and rakes.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    pub generation: UBig,
    pub machines: Vec<Tally<Growth>>,
    /// All that is not part of a machine.
    pub rest: Census,
    /// The same world with only still lifes, oscillators and spaceships counted.
    pub objects_only: Census,
}

impl Census {
    /// Counts objects as they are at `time`.
    pub(super) async fn of<'a>(
        objects: impl Iterator<Item = &'a Object>,
        origin: &Point,
        time: i64,
        pace: &Pace,
    ) -> Self {
        let mut tallies = BTreeMap::new();
        for (index, object) in objects.enumerate() {
            let identity = &object.species.identity;
            // Objects that have no code are told apart by what is known of them.
            let kind = identity.apgcode.as_ref().ok_or((
                identity.period,
                identity.dx,
                identity.dy,
                object.species.phases[0].len(),
            ));
            let tally = tallies.entry(kind).or_insert_with(|| Tally {
                identity: identity.clone(),
                shape: object.species.shape(),
                places: Vec::new(),
                specimens: Vec::new(),
            });
            tally.specimens.push(Specimen::new(object.at(time), origin));
            let middle = Extent::of(&object.cells_at(time)).middle();
            tally.places.push(origin.offset(middle.x, middle.y));
            if index.is_multiple_of(1024) {
                pace.yield_if_due().await;
            }
        }
        let mut tallies: Vec<_> = tallies.into_values().collect();
        tallies.sort_by_key(|tally| std::cmp::Reverse(tally.places.len()));
        Self { tallies, unknown_cells: 0 }
    }

    /// Adds something that is no [`Object`], such as an oscillator that is too large for one.
    pub(super) fn add(&mut self, one: Tally<Identity>) {
        let is_alike = |tally: &&mut Tally<Identity>| {
            one.identity.apgcode.is_some() && tally.identity.apgcode == one.identity.apgcode
        };
        match self.tallies.iter_mut().find(is_alike) {
            Some(tally) => tally.places.extend(one.places),
            None => self.tallies.push(one),
        }
        self.tallies.sort_by_key(|tally| std::cmp::Reverse(tally.places.len()));
    }

    pub(super) async fn of_inventory(inventory: &Inventory, pace: &Pace) -> Self {
        let unknown_cells = inventory.unknown.iter().map(Vec::len).sum();
        Self { unknown_cells, ..Self::of(inventory.objects.iter(), &inventory.origin, 0, pace).await }
    }
}

/// Takes a world apart and counts its still lifes, oscillators and spaceships.
pub async fn census(world: &World, pace: &Pace) -> Result<Census, AnalysisError> {
    Ok(Census::of_inventory(&Inventory::of(world, pace).await?, pace).await)
}

pub async fn survey(world: &World, pace: &Pace) -> Result<Survey, AnalysisError> {
    let whole = Inventory::of(world, pace).await?;
    let objects_only = Census::of_inventory(&whole, pace).await;
    let parts = Parts::of(world, whole, SURVEY_RUN_UP, pace).await?;
    let mut machines: Vec<Tally<Growth>> = Vec::new();
    // A tally's description includes the heading, so machines that head different ways are counted apart.
    let kind_of = |growth: &Growth| (growth.name, growth.kind, growth.repetition, growth.output());
    for Machine { growth, cells } in parts.machines {
        let places = Vec::from_iter(cells.bounds().map(|bounds| bounds.centre()));
        match machines.iter_mut().find(|tally| kind_of(&tally.identity) == kind_of(&growth)) {
            Some(tally) => tally.places.extend(places),
            None => machines.push(Tally { identity: growth, shape: cells.at_origin(), places, specimens: Vec::new() }),
        }
    }
    let rest = Census::of_inventory(&parts.rest, pace).await;
    Ok(Survey { generation: world.generation.clone(), machines, rest, objects_only })
}
