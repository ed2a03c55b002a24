//! Finds the guns, puffers and rakes among the other things in a world.

use super::AnalysisError;
use super::cells::{
    Extent, MAX_CLUSTER_GAP, clusters, has_all, joined, list_from, list_of, pattern_of, within, without,
};
use super::collision::superposed;
use super::growth::{Growth, GrowthKind, growth};
use super::identity::on_the_plane;
use super::inventory::Inventory;
use super::naming::runs_as_in_life;
use super::separate::CellList;
use super::simulator::ObjectSimulator;
use super::species::{Limits, SpeciesCache};
use super::templates;
use super::touching::ships_in;
use crate::job::Pace;
use crate::pattern::{Blend, Pattern, Site};
use crate::rule::Rule;
use crate::world::World;

/// The parts of a machine are first taken to lie this close, and then this close, in multiples of the rule's reach.
const SPREADS: [i64; 2] = [8, 32];
const MAX_TRIED_CELLS: usize = 4000;
/// The search stops after this many groups that are not machines, which bounds the time spent on chaos.
const MAX_FAILURES: usize = 4;
/// An eater and what it is eating have at most this many cells, and it recovers within as many generations.
const LARGEST_MEAL: usize = 32;

/// A gun, a puffer or a rake in its place.
pub struct Machine {
    pub growth: Growth,
    pub cells: Pattern,
}

/// A world's machines, and all the rest.
pub struct Parts {
    pub machines: Vec<Machine>,
    pub rest: Inventory,
}

impl Parts {
    /// `whole` is the world's own inventory. Machines that are not in the library are sought by running what looks
    /// active, with run-ups as long as `longest_run_up`.
    pub async fn of(world: &World, whole: Inventory, longest_run_up: u64, pace: &Pace) -> Result<Self, AnalysisError> {
        let mut world = world.without_idle_marks();
        let mut parts = Self { machines: Vec::new(), rest: whole };
        // A gun, its gliders and an eater are together one nameless oscillator.
        let is_nameless = parts.rest.objects.iter().any(|object| object.species.identity.name.is_none());
        if is_nameless || !parts.rest.unknown.is_empty() {
            let mut machines = from_library(&world, pace).await?;
            machines.retain(|machine| !is_part_of_a_ship(machine, &parts.rest));
            parts.take_out(machines, &mut world, pace).await?;
        }
        name_busy_eaters(&mut parts.rest, &world, pace).await;
        let tried = by_trial(&world, &parts.rest, longest_run_up, pace).await;
        if !tried.is_empty() {
            parts.take_out(tried, &mut world, pace).await?;
            name_busy_eaters(&mut parts.rest, &world, pace).await;
        }
        Ok(parts)
    }

    async fn take_out(&mut self, machines: Vec<Machine>, world: &mut World, pace: &Pace) -> Result<(), AnalysisError> {
        if !machines.is_empty() {
            for machine in &machines {
                world.cells = world.cells.blend(Blend::Subtract, &machine.cells);
            }
            self.rest = Inventory::of(world, pace).await?;
            self.machines.extend(machines);
        }
        Ok(())
    }
}

/// A puffer whose escort deletes its debris is part of a spaceship, and is not listed.
fn is_part_of_a_ship(machine: &Machine, inventory: &Inventory) -> bool {
    let cells = list_from(&machine.cells, &inventory.origin);
    let velocity = machine.growth.repetition.velocity();
    let extent = Extent::of(&cells);
    let alike = inventory.objects.iter().filter(|object| object.path().velocity == velocity);
    let ships = superposed(alike.filter(|object| object.path().extent().is_within(0, &extent)), 0);
    machine.growth.kind != GrowthKind::Gun && has_all(&ships, cells)
}

/// The machines that match a template. Each takes every cluster that reaches into its box, so that a departing glider
/// is not cut in two, but not the ships that only touch those clusters.
pub async fn from_library(world: &World, pace: &Pace) -> Result<Vec<Machine>, AnalysisError> {
    let mut machines = Vec::new();
    if !world.rule.is_life() {
        return Ok(machines);
    }
    let CellList { cells, origin } = CellList::of(world, pace).await?;
    let mut cache = SpeciesCache::new(ObjectSimulator::of(world), Limits::HASTY);
    for found in templates::matches(&cells, pace).await {
        let Some(growth) = found.growth(pace).await else { continue };
        let mut own = clusters(&within(&cells, found.extent.grown(8)), 2, pace).await;
        own.retain(|cluster| cluster.iter().any(|site| found.extent.contains(site.cell)));
        let mut passers_by = ships_in(&own, &mut cache, pace).await;
        passers_by.retain(|ship| !ship.extent_at(0).is_within(0, &found.extent));
        let own = without(&joined(&own), &superposed(&passers_by, 0));
        machines.push(Machine { growth, cells: pattern_of(&own, &origin) });
    }
    Ok(machines)
}

/// The growth, with the name of the world's only library machine if that has the same period and output. Under another
/// rule, the machine must also run as it does in Life.
pub async fn named(growth: Growth, world: &World, pace: &Pace) -> Growth {
    let in_life = World { rule: Rule::default(), odd_phase: false, ..on_the_plane(world) };
    let [Machine { growth: known, cells }] = &from_library(&in_life, pace).await.unwrap_or_default()[..] else {
        return growth;
    };
    let is_alike = known.repetition == growth.repetition
        && known.output() == growth.output()
        && (world.rule.is_life()
            || runs_as_in_life(&list_of(&cells.compact()), 2 * known.repetition.period, &world.rule, |_| (), pace)
                .await);
    Growth { name: known.name.filter(|_| is_alike), ..growth }
}

/// Runs alone each group of things that has cells in no object. Ships do not link a group, but those near it go along.
async fn by_trial(world: &World, inventory: &Inventory, longest_run_up: u64, pace: &Pace) -> Vec<Machine> {
    let mut machines = Vec::new();
    let mut active = joined(&inventory.unknown);
    if longest_run_up == 0 || !(1..=MAX_FAILURES * MAX_TRIED_CELLS).contains(&active.len()) {
        return machines;
    }
    let lists = |moves: bool| -> Vec<Vec<Site>> {
        let objects = inventory.objects.iter().filter(|object| object.species.identity.moves() == moves);
        objects.map(|object| object.cells_at(0)).collect()
    };
    let ships = lists(true);
    let standing = joined(lists(false).iter().chain(&inventory.unknown));
    let mut failed: Vec<Vec<Site>> = Vec::new();
    let reach = world.rule.transition().reach();
    for spread in SPREADS.map(|times| times * reach) {
        for group in clusters(&standing, spread.min(MAX_CLUSTER_GAP), pace).await {
            let core: Vec<Site> = group.iter().filter(|site| active.binary_search(site).is_ok()).copied().collect();
            if core.is_empty() || group.len() > MAX_TRIED_CELLS || failed.len() >= MAX_FAILURES {
                continue;
            }
            let near = Extent::of(&group).grown(spread);
            let tried = joined(ships.iter().filter(|ship| near.contains(ship[0].cell)).chain([&group]));
            if failed.contains(&tried) {
                continue;
            }
            let alone = World { cells: pattern_of(&tried, &inventory.origin), ..world.clone() };
            let Some(growth) = growth(&alone, longest_run_up, pace).await.filter(|growth| growth.is_built) else {
                failed.push(tried);
                continue;
            };
            // Half of a Cordership is a puffer too, so what moves must be tried with all that is restless around it.
            let around = Extent::of(&group).grown(SPREADS[1] * reach);
            let is_left_out = |site: &Site| around.contains(site.cell) && !has_all(&core, [*site]);
            if growth.kind != GrowthKind::Gun && spread < SPREADS[1] * reach && active.iter().any(is_left_out) {
                continue;
            }
            let body = Extent::of(&core).grown(6 * reach);
            let mut own = clusters(&tried, 2 * reach, pace).await;
            own.retain(|cluster| cluster.iter().any(|site| body.contains(site.cell)));
            active.retain(|site| core.binary_search(site).is_err());
            let growth = named(growth, &alone, pace).await;
            machines.push(Machine { growth, cells: inventory.place(&joined(&own)) });
        }
    }
    machines
}

/// Recognises eaters that are in the middle of eating, which do not repeat alone.
async fn name_busy_eaters(inventory: &mut Inventory, world: &World, pace: &Pace) {
    if !world.rule.is_life() {
        return;
    }
    let mut cache = SpeciesCache::new(ObjectSimulator::of(world), Limits { cells: LARGEST_MEAL, period: 1 });
    let eaters = inventory.objects.iter().filter(|object| object.species.identity.is_eater());
    let eaters: Vec<Vec<Site>> = eaters.map(|eater| eater.cells_at(0)).collect();
    for cluster in std::mem::take(&mut inventory.unknown) {
        // The eater may have recovered already, with the last sparks beside it.
        let extent = Extent::of(&cluster);
        let beside = eaters.iter().find(|eater| Extent::of(eater).is_within(2, &extent));
        let meal = joined(beside.into_iter().chain([&cluster]));
        let mut later = meal.clone();
        for time in 0..LARGEST_MEAL as i64 {
            if (1..=LARGEST_MEAL).contains(&later.len()) {
                later = cache.simulator.step(&later, time);
            }
        }
        let is_mostly_there = 2 * later.iter().filter(|site| meal.contains(site)).count() > later.len();
        let found = if is_mostly_there { cache.objects(&later, pace).await } else { None };
        match found.as_deref() {
            Some([eater]) if eater.species.identity.is_eater() => {
                inventory.objects.extend(beside.is_none().then(|| eater.clone()))
            }
            _ => inventory.unknown.push(cluster),
        }
        pace.yield_if_due().await;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::separate::{Effort, separate};
    use crate::analysis::tests::{described_at, examined, run, shape, surveyed, with};
    use crate::builtin::{self, Claim};
    use crate::engine::tests::after;
    use crate::job::at_once;
    use crate::pattern::Turn;
    use crate::pattern::tests::picture;

    #[test]
    fn a_gun_is_known_without_the_library() {
        // The library is not searched under this rule. The gun works as in Life, so it gets its name afterwards.
        let gun = after(&World { rule: "B3/S238".parse().unwrap(), ..shape("Gosper glider gun") }, 100);
        let expected = "Gosper glider gun: gun, period 30; emits glider";
        assert_eq!(surveyed(&gun).machines[0].identity.to_string(), expected);
        let middle = shape("Gosper glider gun").cells.bounds().unwrap().grown(-3);
        assert_eq!(described_at(&gun, &gun.cells.inside(&middle)).unwrap(), expected);
    }

    #[test]
    fn a_rake_is_not_taken_for_the_puffer_at_its_heart() {
        let mut world = after(&shape("Space rake"), 200);
        for generation in 0..20 {
            let kinds: Vec<_> = surveyed(&world).machines.iter().map(|tally| tally.identity.kind.name()).collect();
            assert_eq!(kinds, ["rake"], "{generation}");
            world = after(&world, 1);
        }
    }

    #[test]
    fn no_built_in_spaceship_is_taken_for_the_puffer_at_its_heart() {
        let catalogue = builtin::catalogue::documents().iter();
        for ship in catalogue.filter(|shape| Claim::of(shape).unwrap().kind == "Spaceship") {
            // With something restless far off, the world is searched for machines.
            let world = with(&ship.world, &picture("OO"), 2000, 2000);
            assert_eq!(surveyed(&world).machines.len(), 0, "{}", ship.about.name);
        }
    }

    #[test]
    fn puffers_that_head_different_ways_are_listed_apart() {
        let puffer = shape("Blinker puffer");
        let reversed = puffer.cells.turned(Turn::CLOCKWISE).turned(Turn::CLOCKWISE);
        let world = with(&with(&puffer, &puffer.cells, 300, 300), &reversed, 600, 600);
        let way = examined(&puffer).growth.unwrap().repetition.displacement;
        let machines = surveyed(&world).machines;
        let found: Vec<_> =
            machines.iter().map(|tally| (tally.places.len(), tally.identity.repetition.displacement)).collect();
        assert!(found.len() == 2 && found.contains(&(2, way)) && found.contains(&(1, -way)), "{found:?}");
    }

    #[test]
    fn half_of_a_cordership_is_not_a_puffer() {
        let ship = builtin::catalogue::documents().iter().find(|shape| shape.about.name == "Cordership").unwrap();
        // In these phases its halves lie apart, and one of them alone is a block-laying switch engine.
        for generation in [18, 30] {
            let world = run(&ship.world, generation);
            let found = at_once(async |pace| {
                // In a crowded world the ship is not recognised as a whole, just as with a hasty separation.
                let mut inventory = Inventory::of(&world, pace).await.unwrap();
                let hasty = separate(&world, Effort::Hasty, pace).await.unwrap();
                (inventory.objects, inventory.unknown) = (hasty.objects, hasty.unknown);
                by_trial(&world, &inventory, 512, pace).await
            });
            assert_eq!(found.len(), 0, "{generation}");
        }
    }
}
