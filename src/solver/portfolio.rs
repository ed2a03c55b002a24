//! Several strategies on one network, since their times often differ tenfold. The first to end gives the answer.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Effort;
use super::backtracking::{Backtracking, Order};
use super::frontier::Frontiers;
use super::learning::Learning;
use super::network::{Network, Solution};
use super::strategy::{Outcome, Strategy};
use crate::job::Pace;
use crate::pattern::Pattern;

/// The threads meet after so many of the first one's slices.
const SLICES_A_ROUND: usize = 8;
/// More would only repeat each other.
const MAX_STRATEGIES: usize = 8;

/// What kind of network it is, which says what to try first.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// Known cells all over a wide area.
    Picture,
    /// An empty box.
    Box,
}

/// A strategy, and how many rounds it has had.
struct Member {
    strategy: Box<dyn Strategy>,
    /// What a round counts as. The more, the fewer it gets.
    price: u64,
    spent: u64,
}

fn members(network: &Arc<Network>, shape: Shape, threads: usize, pace: &Pace) -> Vec<Member> {
    let member = |strategy: Box<dyn Strategy>, price: u64| Member { strategy, price, spent: 0 };
    let mut members = Vec::new();
    if shape == Shape::Box {
        let frontiers = Frontiers::new(network, pace.memory_limit() / 2);
        let backtracking = || Backtracking::new(network.clone(), Order::Lines(frontiers.clone()));
        members.extend([backtracking(), backtracking().alive_first()].map(|each| member(Box::new(each), 1)));
    }
    let learners = if shape == Shape::Box { threads.max(3) - 2 } else { threads.max(2) };
    // In a box, learning is often the first to find a pattern, and hardly ever to prove that there is none.
    let price = if shape == Shape::Box { 4 } else { 1 };
    members.extend((0..learners).map(|number| member(Box::new(Learning::new(network.clone(), number)), price)));
    members
}

/// Searches until there is an outcome, or the effort is spent. `picture` shows the effort's owner what is being tried.
pub async fn search(
    network: &Arc<Network>,
    shape: Shape,
    effort: &Effort,
    picture: impl Fn(&Solution) -> Option<Pattern>,
    pace: &Pace,
) -> Option<Outcome> {
    let threads = effort.threads.clamp(1, MAX_STRATEGIES);
    let mut members = members(network, shape, threads, pace);
    let earlier_dead_ends = effort.dead_ends.get();
    let mut progress = 0.0;
    while effort.goes_on(progress, pace).await {
        let mut chosen: Vec<&mut Member> = members.iter_mut().collect();
        chosen.sort_by_key(|member| member.spent);
        chosen.truncate(threads);
        chosen.iter_mut().for_each(|member| member.spent += member.price);
        let outcome = if threads > 1 { work_together(&mut chosen) } else { chosen[0].strategy.work() };
        let strategies = || members.iter().map(|member| &member.strategy);
        effort.dead_ends.set(earlier_dead_ends + strategies().map(|each| each.dead_ends()).sum::<u64>());
        let furthest = strategies().map(|each| each.furthest()).max().unwrap_or_default();
        effort.furthest.set(furthest as f32 / network.places.len() as f32);
        if outcome.is_some() {
            return outcome;
        }
        effort.show(|| picture(&members[0].strategy.attempt()));
        progress = match shape {
            Shape::Box => strategies().take(2).map(|each| each.progress()).sum(),
            Shape::Picture => members[0].strategy.progress(),
        };
    }
    None
}

fn work_together(members: &mut [&mut Member]) -> Option<Outcome> {
    let is_over = AtomicBool::new(false);
    let work = |member: &mut &mut Member, slices: usize| {
        let outcome = (0..slices).take_while(|_| !is_over.load(Ordering::Relaxed)).find_map(|_| member.strategy.work());
        is_over.store(true, Ordering::Relaxed);
        outcome
    };
    let (first, others) = members.split_first_mut()?;
    std::thread::scope(|scope| {
        // A thread that the system refuses only leaves its strategy out.
        let start = |each| std::thread::Builder::new().spawn_scoped(scope, || work(each, usize::MAX)).ok();
        let helpers: Vec<_> = others.iter_mut().filter_map(start).collect();
        let own = work(first, SLICES_A_ROUND);
        helpers.into_iter().fold(own, |outcome, helper| {
            outcome.or(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}
