//! Splits a repeating object into the smallest parts that each repeat alone.

use std::collections::BTreeMap;

use super::cells::{clusters, joined, moved};
use super::sets::Sets;
use super::simulator::{Cycle, ObjectSimulator};
use crate::job::Pace;
use crate::pattern::{Cell, Site};
use crate::rule::{Arrangement, CENTRE, Table, TwoState};

/// The parts of the first phase.
pub async fn parts(cycle: &Cycle, simulator: &ObjectSimulator, pace: &Pace) -> Vec<Vec<Site>> {
    match simulator.rule.two_state() {
        Some(rule) => by_parentage(cycle, simulator, rule, pace).await,
        None => by_trial(cycle, simulator, pace).await,
    }
}

/// For any rule: starts from the islands, and joins those that are seen to need each other until none do.
async fn by_trial(cycle: &Cycle, simulator: &ObjectSimulator, pace: &Pace) -> Vec<Vec<Site>> {
    let mut parts = clusters(&cycle.phases[0], 1, pace).await;
    while parts.len() > 1 {
        let mut sets = Sets::new(parts.len());
        if !join_dependent(&parts, &mut sets, cycle, simulator, pace).await {
            break;
        }
        parts = sets.groups(parts, pace).await.into_iter().map(|group| joined(&group)).collect();
    }
    parts
}

/// Runs each part alone. Joins those in reach of the first cells that come out wrong, or else those that turn into
/// each other. Says whether it joined any.
async fn join_dependent(
    parts: &[Vec<Site>],
    sets: &mut Sets,
    cycle: &Cycle,
    simulator: &ObjectSimulator,
    pace: &Pace,
) -> bool {
    let reach = simulator.rule.transition().reach();
    let mut has_joined = false;
    let mut join_all = |members: &mut dyn Iterator<Item = usize>| {
        let first = members.next().unwrap_or_default();
        for member in members {
            has_joined |= sets.join(first, member);
        }
        has_joined
    };
    let ending = moved(&cycle.phases[0], cycle.displacement);
    let mut alone = parts.to_vec();
    for (time, whole) in (0..).zip(cycle.phases[1..].iter().chain([&ending])) {
        let next: Vec<Vec<Site>> = alone.iter().map(|part| simulator.step(part, time)).collect();
        let together = joined(&next);
        let doubled = together.windows(2).filter(|pair| pair[0].cell == pair[1].cell).map(|pair| &pair[0]);
        let extra = together.iter().filter(|site| whole.binary_search(site).is_err());
        let missing = whole.iter().filter(|site| together.binary_search(site).is_err());
        let mut is_done = false;
        for wrong in doubled.chain(extra).chain(missing) {
            let is_near =
                |site: &Site| (site.cell.x - wrong.cell.x).abs().max((site.cell.y - wrong.cell.y).abs()) <= reach;
            is_done = join_all(&mut (0..parts.len()).filter(|&part| alone[part].iter().any(is_near)));
        }
        if is_done {
            return true;
        }
        alone = next;
        pace.yield_if_due().await;
    }
    for (index, end) in alone.iter().enumerate() {
        let is_reached =
            |&part: &usize| end.iter().any(|site| parts[part].binary_search(&site.moved(-cycle.displacement)).is_ok());
        join_all(&mut [index].into_iter().chain((0..parts.len()).filter(is_reached)));
    }
    has_joined
}

/// A live cell in the neighbourhood of some place.
struct Neighbour {
    /// Counted through all the phases of a cycle.
    number: usize,
    /// Where it lies in that place's arrangement.
    bit: Arrangement,
}

/// Over the whole cycle, a live cell belongs with the cells it came from,
/// and parts are also joined if one alone would cause a birth that the others suppress.
async fn by_parentage(
    Cycle { phases, displacement }: &Cycle,
    simulator: &ObjectSimulator,
    rule: &TwoState,
    pace: &Pace,
) -> Vec<Vec<Site>> {
    let tables = rule.stored_tables();
    let mut starts = Vec::with_capacity(phases.len());
    let mut total = 0;
    for phase in phases {
        starts.push(total);
        total += phase.len();
    }
    let mut sets = Sets::new(total);
    let mut stay_dead = Vec::new();
    for (time, phase) in phases.iter().enumerate() {
        let mut seen_from = BTreeMap::<Cell, Vec<Neighbour>>::new();
        for (index, &Site { cell, .. }) in phase.iter().enumerate() {
            for bit in 0..9 {
                let place = cell + Cell::new(bit % 3 - 1, bit / 3 - 1);
                seen_from.entry(place).or_default().push(Neighbour { number: starts[time] + index, bit: 1 << bit });
            }
        }
        let next = (time + 1) % phases.len();
        let back = if next == 0 { *displacement } else { Cell::ORIGIN };
        for (place, mut seen) in seen_from {
            seen.retain(|neighbour| neighbour.bit & (rule.neighbourhood.mask() | CENTRE) != 0);
            match phases[next].binary_search(&(place - back).into()) {
                Ok(child) => {
                    for parent in seen {
                        sets.join(parent.number, starts[next] + child);
                    }
                }
                Err(_) => stay_dead.push((&tables[usize::from(simulator.is_odd_phase(time as i64))], seen)),
            }
        }
        pace.yield_if_due().await;
    }
    let mut has_joined = true;
    while has_joined {
        has_joined = false;
        for chunk in stay_dead.chunks(4096) {
            for (table, seen) in chunk {
                has_joined |= join_inhibitors(&mut sets, table, seen);
            }
            pace.yield_if_due().await;
        }
    }
    sets.groups(phases[0].iter().copied(), pace).await
}

/// If one set alone would bring a cell to life that stays dead, joins it to another that is there.
fn join_inhibitors(sets: &mut Sets, table: &Table, seen: &[Neighbour]) -> bool {
    let owners: Vec<usize> = seen.iter().map(|neighbour| sets.find(neighbour.number)).collect();
    let alone = |owner: usize| {
        let owned = seen.iter().zip(&owners).filter(|&(_, &each)| each == owner);
        owned.fold(0, |all, (neighbour, _)| all | neighbour.bit)
    };
    let Some(&fertile) = owners.iter().find(|&&owner| table.lives(alone(owner))) else { return false };
    let other = owners
        .iter()
        .filter(|&&owner| owner != fertile)
        .min_by_key(|&&owner| table.lives(alone(owner) | alone(fertile)));
    other.is_some_and(|&other| sets.join(fertile, other))
}
