//! Depth-first search, line by line along the short side. It wins in small boxes, and can list every solution.

use std::sync::Arc;

use super::assignment::Assignment;
use super::frontier::{Frontier, Frontiers};
use super::inference::Value;
use super::network::{FIRST, Network, Solution, Variable};
use super::strategy::{Outcome, Strategy};

const STEPS_A_SLICE: usize = 4000;
/// About how much of the work below a decision has that cell dead.
const DEAD_SHARE: f32 = 0.7;

/// Which variable is decided next.
pub enum Order {
    /// The lowest, with a memory of the frontiers that led nowhere. After a solution, others may be missed.
    Lines(Frontiers),
    /// The lowest.
    Plain,
    /// One that a live cell needs, or else any near one. What is far from all of them stays dead, so objects come singly.
    Outward,
}

/// A point that the search comes back to.
enum Step {
    Decision { variable: Variable, trail: usize, cursor: usize, is_last_try: bool },
    Passed(Frontier),
}

pub struct Backtracking {
    assignment: Assignment,
    order: Order,
    /// Solutions have at most this population.
    pub max_cost: u32,
    tries_alive_first: bool,
    steps: Vec<Step>,
    /// All is decided below this variable, or in the outward order near the trail up to here.
    cursor: usize,
    is_at_dead_end: bool,
    dead_ends: u64,
    furthest: usize,
}

impl Backtracking {
    pub fn new(network: Arc<Network>, order: Order) -> Self {
        let mut assignment = Assignment::new(network.clone());
        let mut is_at_dead_end = false;
        for &(variable, is_alive) in &network.givens {
            match assignment.value(variable) {
                Value::Unknown => is_at_dead_end |= !assignment.set(variable, is_alive),
                value => is_at_dead_end |= value != is_alive.into(),
            }
        }
        let steps = Vec::new();
        let max_cost = u32::MAX;
        Self {
            assignment,
            order,
            max_cost,
            tries_alive_first: false,
            steps,
            cursor: 0,
            is_at_dead_end,
            dead_ends: 0,
            furthest: 0,
        }
    }

    /// Dense patterns are then found sooner.
    pub fn alive_first(self) -> Self {
        Self { tries_alive_first: true, ..self }
    }

    /// Takes at most so many steps. After a solution it goes on to the next.
    pub fn advance(&mut self, steps: usize) -> Option<Outcome> {
        for _ in 0..steps {
            if self.is_at_dead_end && !self.go_back() {
                return Some(Outcome::Exhausted);
            }
            self.is_at_dead_end = true;
            if self.assignment.propagate(|_, _, _| {}).is_err() || self.assignment.cost > self.max_cost {
                continue;
            }
            self.furthest = self.furthest.max(self.assignment.trail.len());
            let next = self.next_variable();
            if !self.may_reach(next.unwrap_or(Variable::MAX)) {
                continue;
            }
            if let Some(variable) = next {
                let trail = self.assignment.trail.len();
                self.steps.push(Step::Decision { variable, trail, cursor: self.cursor, is_last_try: false });
                self.assignment.set(variable, self.tries_alive_first);
                self.is_at_dead_end = false;
            } else if self.assignment.network.has_all_differences(|variable| self.assignment.is_alive(variable)) {
                return Some(Outcome::Solved(self.assignment.solution()));
            }
        }
        None
    }

    fn next_variable(&mut self) -> Option<Variable> {
        let Assignment { network, values, trail, .. } = &self.assignment;
        let is_unknown = |variable: &Variable| values[*variable as usize] == Value::Unknown;
        if !matches!(self.order, Order::Outward) {
            let next = (self.cursor as Variable..network.variables().end).find(is_unknown)?;
            self.cursor = next as usize;
            return Some(next);
        }
        if let Some(next) = self.assignment.most_needed() {
            return Some(next);
        }
        while let Some(&variable) = trail.get(self.cursor) {
            let mut near = network.around(variable).flat_map(|each| each.variables);
            if self.assignment.is_alive(variable)
                && let Some(next) = near.find(is_unknown)
            {
                return Some(next);
            }
            self.cursor += 1;
        }
        network.variables().find(is_unknown).filter(|_| !values[FIRST as usize..].contains(&Value::Alive))
    }

    /// Whether it is worth going on to this variable.
    fn may_reach(&mut self, next: Variable) -> bool {
        let network = &self.assignment.network;
        let first_line = network.first_line();
        if network.fills_first_line
            && next >= first_line.end
            && self.steps.len() <= first_line.len()
            && first_line.into_iter().all(|variable| self.assignment.value(variable) == Value::Dead)
        {
            return false;
        }
        let Order::Lines(frontiers) = &mut self.order else { return true };
        while frontiers.is_due(next) {
            let Some(frontier) = frontiers.pass(&self.assignment) else { return false };
            self.steps.push(Step::Passed(frontier));
        }
        true
    }

    /// Changes the last decision that has another value left, if any has.
    fn go_back(&mut self) -> bool {
        self.dead_ends += 1;
        while let Some(step) = self.steps.pop() {
            match (step, &mut self.order) {
                (Step::Decision { variable, trail, cursor, is_last_try: false }, _) => {
                    self.assignment.undo_to(trail);
                    self.cursor = cursor;
                    self.steps.push(Step::Decision { variable, trail, cursor, is_last_try: true });
                    self.assignment.set(variable, !self.tries_alive_first);
                    return true;
                }
                (Step::Passed(frontier), Order::Lines(frontiers)) => frontiers.rule_out(frontier),
                _ => {}
            }
        }
        false
    }
}

impl Strategy for Backtracking {
    fn work(&mut self) -> Option<Outcome> {
        self.advance(STEPS_A_SLICE)
    }

    fn attempt(&self) -> Solution {
        self.assignment.solution()
    }

    fn dead_ends(&self) -> u64 {
        self.dead_ends
    }

    fn furthest(&self) -> usize {
        self.furthest
    }

    fn progress(&self) -> f32 {
        let first_share = if self.tries_alive_first { 1.0 - DEAD_SHARE } else { DEAD_SHARE };
        self.steps.iter().rev().fold(0.0, |done, step| match step {
            Step::Decision { is_last_try: false, .. } => first_share * done,
            Step::Decision { .. } => first_share + (1.0 - first_share) * done,
            Step::Passed(_) => done,
        })
    }
}
