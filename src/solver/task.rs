//! A question that is ready to be searched.

use std::sync::Arc;

use super::network::{ALIVE, Network, Solution};
use super::portfolio::{self, Shape};
use super::spacetime::Spacetime;
use super::strategy::Outcome;
use super::tidy::tidied;
use super::{Answer, Effort};
use crate::job::Pace;
use crate::pattern::{Cell, Pattern};

pub struct Task {
    pub spacetime: Spacetime,
    pub network: Network,
    /// The cells that were given, which a tidy answer stays close to.
    pub drawing: Vec<Cell>,
}

impl Task {
    /// Rules out these answers, and with each all that only add to it.
    pub fn unlike(mut self, answers: &[Pattern]) -> Self {
        for answer in answers {
            let variables = self.spacetime.variables_of(answer);
            self.network.differences.push(variables.into_iter().map(|variable| [variable, ALIVE]).collect());
            self.network.symmetries.clear();
        }
        self
    }

    /// The first generation of a tidy solution, or else why there is none.
    pub async fn solve(self, effort: &Effort, pace: &Pace) -> Result<Pattern, Answer> {
        let shape = if self.drawing.is_empty() { Shape::Box } else { Shape::Picture };
        let network = Arc::new(self.network);
        let show = |attempt: &Solution| Some(self.spacetime.pattern(attempt));
        match portfolio::search(&network, shape, effort, show, pace).await {
            Some(Outcome::Solved(solution)) => {
                Ok(self.spacetime.pattern(&tidied(&network, solution, &self.drawing, effort, pace).await))
            }
            Some(Outcome::Exhausted) => Err(Answer::None),
            None => Err(Answer::GaveUp),
        }
    }

    /// Whether it is proved to have no solution.
    pub async fn proves_impossible(self, effort: &Effort, pace: &Pace) -> bool {
        let outcome = portfolio::search(&self.network.into(), Shape::Picture, effort, |_| None, pace).await;
        matches!(outcome, Some(Outcome::Exhausted))
    }
}
