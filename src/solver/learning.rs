//! Clause learning, by batsat. It wins where the area is wide and the trouble is local, as with a picture's parent.
//!
//! The rule is no clauses, of which each cell would need some two hundred. It is a theory: the [`Assignment`] says what
//! follows, and explains that only when the solver asks.

use std::sync::Arc;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, Theory, TheoryArg, Var, lbool};

use super::assignment::{Assignment, Reason};
use super::inference::{PLACES, Value, WEIGHTS};
use super::network::{ALIVE, DEAD, FIRST, Network, Solution, Variable};
use super::strategy::{Outcome, Strategy};

/// Each slice ends in a restart, so shorter ones would search worse.
const CLAUSES_A_SLICE: u32 = 500;
/// How slowly the solver forgets which variables were in conflicts, and how many clauses it keeps. Which is best varies
/// from one picture to the next.
const TEMPERS: [(f64, usize); 3] = [(0.997, 6000), (0.97, 2000), (0.99, 20_000)];

pub struct Learning {
    solver: Solver<Slice>,
    rule: RuleTheory,
}

/// Pauses the solver once it has learnt so many clauses.
struct Slice {
    clauses_left: u32,
}

impl Callbacks for Slice {
    fn on_new_clause(&mut self, _: &[Lit], _: ClauseKind) {
        self.clauses_left = self.clauses_left.saturating_sub(1);
    }

    fn stop(&self) -> bool {
        self.clauses_left == 0
    }
}

fn literal(variable: Variable, is_alive: bool) -> Lit {
    Lit::new(Var::unsafe_from_idx(variable), is_alive)
}

impl Learning {
    /// Each number searches in another way.
    pub fn new(network: Arc<Network>, number: usize) -> Self {
        // A variable is first tried as dead, and later as it was last.
        Self::with_polarity(network, number, lbool::UNDEF)
    }

    /// It always tries dead cells first, which is slower on hard questions and gives sparser answers.
    pub fn sparse(network: Arc<Network>) -> Self {
        Self::with_polarity(network, 1, lbool::FALSE)
    }

    pub fn kill(&mut self, variable: Variable) {
        self.solver.add_clause_reuse(&mut vec![literal(variable, false)]);
    }

    /// From now on, solutions have at most this population. It must only fall.
    pub fn limit_cost(&mut self, max_cost: u32) {
        self.solver.pop_model(&mut self.rule);
        self.rule.max_cost = max_cost;
    }

    fn with_polarity(network: Arc<Network>, number: usize, polarity: lbool) -> Self {
        let (var_decay, clauses) = TEMPERS[number % TEMPERS.len()];
        let options = SolverOpts {
            var_decay,
            // Clauses of two literals are never dropped, and a wide picture has many.
            min_learnts_lim: (clauses + network.places.len() / 2) as i32,
            restart_first: CLAUSES_A_SLICE as i32,
            random_seed: 7919.0 * (number + 1) as f64,
            rnd_init_act: number > 0,
            ..SolverOpts::default()
        };
        let mut solver = Solver::new(options, Slice { clauses_left: 0 });

        network.places.iter().for_each(|_| _ = solver.new_var(polarity, true));
        for &(variable, is_alive) in [(DEAD, false), (ALIVE, true)].iter().chain(&network.givens) {
            solver.add_clause_reuse(&mut vec![literal(variable, is_alive)]);
        }
        if network.fills_first_line {
            solver.add_clause_reuse(&mut network.first_line().map(|variable| literal(variable, true)).collect());
        }
        for pairs in &network.differences {
            let mut clause = pairs.iter().map(|&pair| differing(&mut solver, pair)).collect();
            solver.add_clause_reuse(&mut clause);
        }
        let rule = RuleTheory {
            reasons: vec![Reason::default(); network.places.len()],
            positions: vec![0; network.places.len()],
            attempt: Solution::new(),
            furthest: 0,
            assignment: Assignment::new(network),
            max_cost: u32::MAX,
            read: 0,
            levels: Vec::new(),
            explanation: Vec::new(),
        };
        Self { solver, rule }
    }
}

/// A literal that can be true only if the two differ.
fn differing(solver: &mut Solver<Slice>, [one, other]: [Variable; 2]) -> Lit {
    if other < FIRST {
        return literal(one, other == DEAD);
    }
    let differs = Lit::new(solver.new_var(lbool::FALSE, true), true);
    for is_alive in [false, true] {
        solver.add_clause_reuse(&mut vec![!differs, literal(one, is_alive), literal(other, is_alive)]);
    }
    differs
}

impl Strategy for Learning {
    fn work(&mut self) -> Option<Outcome> {
        self.solver.cb_mut().clauses_left = CLAUSES_A_SLICE;
        let result = self.solver.solve_limited_preserving_trail_th(&mut self.rule, &[]);
        if result == lbool::TRUE {
            return Some(Outcome::Solved(self.rule.assignment.solution()));
        }
        (result == lbool::FALSE).then_some(Outcome::Exhausted)
    }

    fn attempt(&self) -> Solution {
        self.rule.attempt.clone()
    }

    fn dead_ends(&self) -> u64 {
        self.solver.num_conflicts()
    }

    fn furthest(&self) -> usize {
        self.rule.furthest
    }

    fn progress(&self) -> f32 {
        self.furthest() as f32 / self.rule.positions.len() as f32
    }
}

/// The rule, as the solver consults it.
struct RuleTheory {
    assignment: Assignment,
    max_cost: u32,
    /// How much of the solver's trail the assignment has.
    read: usize,
    /// That, and the length of the assignment's trail, before each decision.
    levels: Vec<[usize; 2]>,
    reasons: Vec<Reason>,
    /// Where each variable is in the solver's trail.
    positions: Vec<u32>,
    explanation: Vec<Lit>,
    /// The assignment as it was before the last restart.
    attempt: Solution,
    furthest: usize,
}

impl RuleTheory {
    fn explain_cost(&mut self) {
        let Assignment { network, trail, .. } = &self.assignment;
        let counts =
            |variable: &&Variable| self.assignment.is_alive(**variable) && network.costs[**variable as usize] > 0;
        self.explanation = trail.iter().filter(counts).map(|&variable| literal(variable, true)).collect();
    }

    /// Keeps just enough of a neighbourhood that breaks the rule, and of that the oldest values.
    fn explain(&mut self, Reason { neighbourhood, mut summary }: Reason, supposed: Option<Variable>) {
        let network = &self.assignment.network;
        let variables = network.neighbourhoods[neighbourhood as usize].variables;
        let digit = |summary: u32, place: usize| summary / WEIGHTS[place] % 3;
        let mut places: [usize; PLACES] = std::array::from_fn(|place| place);
        places.sort_unstable_by_key(|&place| std::cmp::Reverse(self.positions[variables[place] as usize]));
        self.explanation.clear();
        for place in places {
            let variable = variables[place];
            let digit = digit(summary, place);
            if digit == Value::Unknown as u32 || variable < FIRST || Some(variable) == supposed {
                continue;
            }
            let without = summary - digit * WEIGHTS[place];
            if network.inferences.contradicts(without) {
                summary = without;
            } else {
                self.explanation.push(literal(variable, digit == Value::Alive as u32));
            }
        }
    }
}

impl Theory for RuleTheory {
    fn partial_check(&mut self, solver: &mut TheoryArg) {
        for (position, decided) in solver.model().iter().enumerate().skip(self.read) {
            let variable = decided.var().idx();
            if self.assignment.network.variables().contains(&variable) {
                self.positions[variable as usize] = position as u32;
                self.assignment.set(variable, decided.sign());
            }
        }
        let outcome = self.assignment.propagate(|variable, is_alive, reason| {
            self.reasons[variable as usize] = reason;
            self.positions[variable as usize] = solver.model().len() as u32;
            solver.propagate(literal(variable, is_alive));
        });
        self.read = solver.model().len();
        match outcome {
            Err(reason) => self.explain(reason, None),
            Ok(()) if self.assignment.cost > self.max_cost => self.explain_cost(),
            Ok(()) => return,
        }
        self.explanation.iter_mut().for_each(|each| *each = !*each);
        // batsat 0.6 panics on an empty conflict.
        if self.explanation.is_empty() {
            self.explanation.push(literal(DEAD, true));
        }
        solver.raise_conflict(&self.explanation, false);
    }

    fn final_check(&mut self, solver: &mut TheoryArg) {
        self.partial_check(solver);
    }

    fn explain_propagation(&mut self, forced: Lit) -> &[Lit] {
        let variable = forced.var().idx();
        let mut reason = self.reasons[variable as usize];
        let variables = self.assignment.network.neighbourhoods[reason.neighbourhood as usize].variables;
        for (_, weight) in variables.iter().zip(WEIGHTS).filter(|&(&each, _)| each == variable) {
            reason.summary += weight * Value::from(!forced.sign()) as u32;
        }
        self.explain(reason, Some(variable));
        &self.explanation
    }

    fn create_level(&mut self) {
        self.levels.push([self.read, self.assignment.trail.len()]);
        self.furthest = self.furthest.max(self.assignment.trail.len());
    }

    fn pop_levels(&mut self, count: usize) {
        let level = self.levels.len() - count;
        if level == 0 {
            self.attempt = self.assignment.solution();
        }
        let [read, trail] = self.levels[level];
        self.levels.truncate(level);
        self.read = read;
        self.assignment.undo_to(trail);
    }

    fn n_levels(&self) -> usize {
        self.levels.len()
    }
}
