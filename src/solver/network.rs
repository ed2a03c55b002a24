//! A question as the searches see it: unknown cells of space and time, and the neighbourhoods that tie them together.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::inference::{CENTRE, Inferences, PLACES, SUCCESSOR, Summary, Value, WEIGHTS};
use crate::pattern::Cell;

/// The number of a cell in one generation. They count in the order in which they are best decided.
pub type Variable = u32;
pub const DEAD: Variable = 0;
pub const ALIVE: Variable = 1;
/// The variables below this are the two constants.
pub const FIRST: Variable = 2;
/// Whether each variable is alive.
pub type Solution = Vec<bool>;

/// Where a variable is. Under a symmetry it is also at that cell's images.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place {
    pub cell: Cell,
    pub time: usize,
}

/// Nine cells and the centre's next state, which must follow the rule.
#[derive(Clone, Copy)]
pub struct Neighbourhood {
    pub variables: [Variable; PLACES],
    pub odd_phase: bool,
}

impl Neighbourhood {
    pub fn summary(&self, value: impl Fn(Variable) -> Value) -> Summary {
        let digits = self.variables.iter().zip(WEIGHTS).map(|(&variable, weight)| value(variable) as Summary * weight);
        digits.sum::<Summary>() + Summary::from(self.odd_phase) * WEIGHTS[PLACES]
    }
}

/// A variable's part in a neighbourhood's summary.
#[derive(Clone, Copy)]
pub struct Membership {
    pub neighbourhood: u32,
    pub weight: Summary,
}

/// Pairs of variables, of which at least one must differ. This rules out shorter periods, empty space and old answers.
pub type Difference = Vec<[Variable; 2]>;

pub struct Network {
    pub inferences: Arc<Inferences>,
    pub places: Vec<Place>,
    /// How many cells of the first generation each variable stands for.
    pub costs: Vec<u32>,
    pub neighbourhoods: Vec<Neighbourhood>,
    pub givens: Vec<(Variable, bool)>,
    pub differences: Vec<Difference>,
    /// The first variable of each row or column but the first.
    pub line_starts: Vec<Variable>,
    /// Whether the first line must have a live cell, which rules out shifted copies.
    pub fills_first_line: bool,
    /// Permutations that keep each variable in its line, and turn every solution into another.
    pub symmetries: Vec<Vec<Variable>>,
    memberships: Vec<Membership>,
    membership_starts: Vec<u32>,
}

impl Network {
    /// The first two places stand for the constants.
    pub fn new(
        inferences: Arc<Inferences>,
        places: Vec<Place>,
        costs: Vec<u32>,
        neighbourhoods: Vec<Neighbourhood>,
    ) -> Self {
        let all = || {
            let members = |(each, neighbourhood): (&Neighbourhood, u32)| {
                let memberships = WEIGHTS.map(|weight| Membership { neighbourhood, weight });
                each.variables.into_iter().zip(memberships).filter(|&(variable, _)| variable >= FIRST)
            };
            neighbourhoods.iter().zip(0..).flat_map(members)
        };
        // A counting sort: each start begins as the end of its list, and moves down as the list is filled.
        let mut membership_starts = vec![0; places.len() + 1];
        all().for_each(|(variable, _)| membership_starts[variable as usize] += 1);
        for index in 1..membership_starts.len() {
            membership_starts[index] += membership_starts[index - 1];
        }
        let mut memberships =
            vec![Membership { neighbourhood: 0, weight: 0 }; membership_starts[places.len()] as usize];
        for (variable, membership) in all() {
            membership_starts[variable as usize] -= 1;
            memberships[membership_starts[variable as usize] as usize] = membership;
        }
        Self {
            inferences,
            places,
            costs,
            neighbourhoods,
            givens: Vec::new(),
            differences: Vec::new(),
            line_starts: Vec::new(),
            fills_first_line: false,
            symmetries: Vec::new(),
            memberships,
            membership_starts,
        }
    }

    pub fn variables(&self) -> std::ops::Range<Variable> {
        FIRST..self.places.len() as Variable
    }

    pub fn first_line(&self) -> std::ops::Range<Variable> {
        FIRST..self.line_starts.first().copied().unwrap_or(self.variables().end)
    }

    pub fn memberships(&self, variable: Variable) -> &[Membership] {
        let [start, end] = [0, 1].map(|next| self.membership_starts[variable as usize + next] as usize);
        &self.memberships[start..end]
    }

    pub fn membership_count(&self) -> usize {
        self.memberships.len()
    }

    /// The neighbourhoods that a variable is in, some perhaps twice.
    pub fn around(&self, variable: Variable) -> impl Iterator<Item = &Neighbourhood> {
        self.memberships(variable).iter().map(|each| &self.neighbourhoods[each.neighbourhood as usize])
    }

    /// The population of the first generation.
    pub fn cost(&self, solution: &Solution) -> u32 {
        self.costs.iter().zip(solution).map(|(&cost, &is_alive)| cost * u32::from(is_alive)).sum()
    }

    pub fn has_all_differences(&self, is_alive: impl Fn(Variable) -> bool) -> bool {
        self.differences.iter().all(|pairs| pairs.iter().any(|&[one, other]| is_alive(one) != is_alive(other)))
    }

    /// Whether the rule is followed all around these variables.
    pub fn is_lawful_around(&self, variables: &[Variable], solution: &Solution) -> bool {
        let summary = |each: &Neighbourhood| each.summary(|variable| solution[variable as usize].into());
        let mut around = variables.iter().flat_map(|&variable| self.around(variable));
        around.all(|each| !self.inferences.contradicts(summary(each)))
    }

    /// The live variables in groups: those that touch are together, and so is each with those that it came from.
    pub fn islands(&self, solution: &Solution) -> Vec<Vec<Variable>> {
        let mut is_left = solution.clone();
        let mut islands = Vec::new();
        for seed in self.variables() {
            let mut island = Vec::from_iter(std::mem::take(&mut is_left[seed as usize]).then_some(seed));
            let mut next = 0;
            while let Some(&variable) = island.get(next) {
                next += 1;
                let binds = |each: &&Neighbourhood| {
                    [CENTRE, SUCCESSOR].iter().any(|&place| solution[each.variables[place] as usize])
                };
                let linked = self.around(variable).filter(binds).flat_map(|each| each.variables);
                island.extend(linked.filter(|&each| each >= FIRST && std::mem::take(&mut is_left[each as usize])));
            }
            islands.extend((!island.is_empty()).then_some(island));
        }
        islands
    }

    /// The network of only these variables, in this order, with all others as the solution has them.
    pub fn part(&self, free: &[Variable], solution: &Solution) -> Self {
        let numbers: FxHashMap<Variable, Variable> = free.iter().copied().zip(FIRST..).collect();
        let renumbered =
            |variable: Variable| numbers.get(&variable).copied().unwrap_or(solution[variable as usize].into());
        let mut touched: Vec<u32> =
            free.iter().flat_map(|&each| self.memberships(each)).map(|each| each.neighbourhood).collect();
        touched.sort_unstable();
        touched.dedup();
        let neighbourhoods = touched.into_iter().map(|index| self.neighbourhoods[index as usize]);
        let neighbourhoods =
            neighbourhoods.map(|each| Neighbourhood { variables: each.variables.map(renumbered), ..each });
        let kept = || [DEAD, ALIVE].iter().chain(free).map(|&variable| variable as usize);
        let places = kept().map(|index| self.places[index]).collect();
        let costs = kept().map(|index| self.costs[index]).collect();
        let differences = self.differences.iter().map(|pairs| {
            pairs.iter().map(|pair| pair.map(renumbered)).filter(|[one, other]| one != other).collect::<Difference>()
        });
        Self {
            differences: differences.collect(),
            ..Self::new(self.inferences.clone(), places, costs, neighbourhoods.collect())
        }
    }
}
