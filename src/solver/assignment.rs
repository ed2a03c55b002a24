//! What a search has decided so far, and all that follows from it.

use std::sync::Arc;

use super::inference::{CONTRADICTS, FORCES, NEEDS_LIFE, Summary, Value};
use super::network::{ALIVE, DEAD, Network, Solution, Variable};

/// Why a variable has its value, or why none will do: a neighbourhood, as it stood then.
#[derive(Clone, Copy, Default)]
pub struct Reason {
    pub neighbourhood: u32,
    pub summary: Summary,
}

pub struct Assignment {
    pub network: Arc<Network>,
    pub values: Vec<Value>,
    /// The variables in the order in which they got their values.
    pub trail: Vec<Variable>,
    /// The population of the first generation so far.
    pub cost: u32,
    summaries: Vec<Summary>,
    /// Up to `pending_end`, neighbourhoods from which something follows. It has room for every membership.
    pending: Vec<u32>,
    pending_end: usize,
}

impl Assignment {
    /// With only the constants known.
    pub fn new(network: Arc<Network>) -> Self {
        let mut values = vec![Value::Unknown; network.places.len()];
        values[DEAD as usize] = Value::Dead;
        values[ALIVE as usize] = Value::Alive;
        let summaries = network.neighbourhoods.iter().map(|each| each.summary(|variable| values[variable as usize]));
        let summaries: Vec<Summary> = summaries.collect();
        let pending_end = summaries.len();
        let mut pending: Vec<u32> = (0..pending_end as u32).collect();
        pending.resize(pending_end + network.membership_count(), 0);
        Self { network, values, trail: Vec::new(), cost: 0, summaries, pending, pending_end }
    }

    pub fn value(&self, variable: Variable) -> Value {
        self.values[variable as usize]
    }

    pub fn is_alive(&self, variable: Variable) -> bool {
        self.value(variable) == Value::Alive
    }

    /// An unknown variable of a neighbourhood that needs another live cell, around the oldest live cell that has one.
    pub fn most_needed(&self) -> Option<Variable> {
        let alive = self.trail.iter().filter(|&&variable| self.is_alive(variable));
        let around =
            alive.flat_map(|&variable| self.network.memberships(variable)).map(|each| each.neighbourhood as usize);
        let flags = self.network.inferences.flags();
        let needy = around.filter(|&index| flags[self.summaries[index] as usize] & NEEDS_LIFE != 0);
        let mut variables = needy.flat_map(|index| self.network.neighbourhoods[index].variables);
        variables.find(|&variable| self.value(variable) == Value::Unknown)
    }

    /// With whatever is unknown as dead.
    pub fn solution(&self) -> Solution {
        self.values.iter().map(|&value| value == Value::Alive).collect()
    }

    /// The variable must be unknown. Says whether the rule can still hold around it.
    #[inline(always)]
    pub fn set(&mut self, variable: Variable, is_alive: bool) -> bool {
        let value = Value::from(is_alive);
        self.values[variable as usize] = value;
        self.trail.push(variable);
        self.cost += self.network.costs[variable as usize] * u32::from(is_alive);
        let (summaries, pending) = (&mut self.summaries[..], &mut self.pending[..]);
        let flags = self.network.inferences.flags();
        let mut end = self.pending_end;
        let mut all_flags = 0;
        // Whether something follows is unpredictable, so every neighbourhood is written and only some are kept.
        for each in self.network.memberships(variable) {
            let summary = &mut summaries[each.neighbourhood as usize];
            *summary += each.weight << u32::from(is_alive);
            let flag = flags[*summary as usize];
            pending[end] = each.neighbourhood;
            end += usize::from(flag & FORCES);
            all_flags |= flag;
        }
        self.pending_end = end;
        all_flags & CONTRADICTS == 0
    }

    /// Sets all that follows, and tells of each. The error is a neighbourhood that breaks the rule.
    #[inline(always)]
    pub fn propagate(&mut self, mut on_forced: impl FnMut(Variable, bool, Reason)) -> Result<(), Reason> {
        let mut next = 0;
        let mut is_lawful = true;
        while next < self.pending_end {
            let neighbourhood = self.pending[next];
            next += 1;
            let reason = Reason { neighbourhood, summary: self.summaries[neighbourhood as usize] };
            let Some(forced) = self.network.inferences.forced(reason.summary) else {
                self.pending_end = 0;
                return Err(reason);
            };
            for (place, is_alive) in forced {
                let variable = self.network.neighbourhoods[neighbourhood as usize].variables[place];
                // One variable can be in two places.
                if is_lawful && self.value(variable) == Value::Unknown {
                    on_forced(variable, is_alive, reason);
                    let before = self.pending_end;
                    is_lawful = self.set(variable, is_alive);
                    if !is_lawful {
                        next = before;
                    }
                }
            }
        }
        self.pending_end = 0;
        Ok(())
    }

    /// Goes back to when the trail had this length, and all that followed had been set.
    pub fn undo_to(&mut self, length: usize) {
        self.pending_end = 0;
        let summaries = &mut self.summaries[..];
        for variable in self.trail.drain(length..) {
            let is_alive = std::mem::replace(&mut self.values[variable as usize], Value::Unknown) == Value::Alive;
            self.cost -= self.network.costs[variable as usize] * u32::from(is_alive);
            for each in self.network.memberships(variable) {
                summaries[each.neighbourhood as usize] -= each.weight << u32::from(is_alive);
            }
        }
    }
}
