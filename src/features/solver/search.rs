//! A tab's one search, from the offer to the answer that is accepted.

use std::rc::Rc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::question::{Earlier, Question, Reply};
use crate::format::{About, Document};
use crate::number::readable;
use crate::pattern::{Blend, Pattern};
use crate::sandbox::{Action, Change, FoundPast, JobHandle, OpenAs, OpenTab, Priority, StepKind, Task};
use crate::shell::{Shell, widgets};
use crate::solver::{Answer, Effort, SolverError};
use crate::world::World;

/// The attempt on the board changes no more often.
const SHIMMER_TIME: Duration = Duration::from_millis(90);

pub struct Search {
    pub question: Question,
    pub stage: Stage,
    world: World,
    earlier: Earlier,
}

pub enum Stage {
    /// The player has yet to say how far back.
    Offered,
    Working(Work),
    /// The cells wait as a ghost.
    Proposed {
        cells: Pattern,
        words: String,
    },
    Failed {
        words: String,
        may_widen: bool,
    },
}

pub struct Work {
    job: JobHandle<(Result<Reply, SolverError>, Earlier)>,
    pub effort: Rc<Effort>,
    pub attempt: Pattern,
    attempt_time: Duration,
}

pub fn of(tab: &OpenTab) -> Option<&Search> {
    tab.state.get()
}

pub fn offer_a_past(shell: &mut Shell) {
    let tab = shell.tab_mut();
    // A key that is held down must not end the search that it began.
    if !of(tab)
        .is_some_and(|search| matches!((&search.question, &search.stage), (Question::Past { .. }, Stage::Working(_))))
    {
        tab.runner.stop();
        let world = tab.world().clone();
        tab.state.insert(Search {
            question: Question::past(1),
            stage: Stage::Offered,
            world,
            earlier: Earlier::default(),
        });
    }
}

pub fn start(shell: &mut Shell, question: Question) {
    ask(shell.tab_mut(), question, Earlier::default());
}

fn ask(tab: &mut OpenTab, question: Question, earlier: Earlier) {
    if !matches!(question, Question::Recipe(_)) {
        tab.runner.stop();
    }
    let world = tab.world().clone();
    let effort = Rc::new(Effort::new(1, None));
    let task = {
        let (question, world, effort, mut earlier) = (question.clone(), world.clone(), effort.clone(), earlier.clone());
        Task::new(question.activity(), async move |pace| {
            (question.ask(&world, &mut earlier, &effort, pace).await, earlier)
        })
    };
    let job = tab.jobs.start(Priority::Background, task);
    let work = Work { job, effort, attempt: Pattern::default(), attempt_time: Duration::ZERO };
    tab.state.insert(Search { question, stage: Stage::Working(work), world, earlier });
}

pub fn another(shell: &mut Shell) {
    if let Some(Search { question, earlier, .. }) = shell.tab_mut().state.remove() {
        ask(shell.tab_mut(), question, earlier);
    }
}

pub fn look_wider(shell: &mut Shell) {
    if let Some(search) = shell.tab_mut().state.get_mut::<Search>() {
        search.question = search.question.wider().unwrap_or_else(|| search.question.clone());
    }
    another(shell);
}

pub fn stop(shell: &mut Shell) {
    if let Some(Search { stage: Stage::Working(work), .. }) = of(shell.tab()) {
        work.effort.stop.store(true, Ordering::Relaxed);
    }
}

pub fn close(shell: &mut Shell) {
    shell.tab_mut().state.remove::<Search>();
}

/// Puts the ghost down. A pattern that was found to order has its box to itself.
pub fn accept(shell: &mut Shell) {
    let tab = shell.tab_mut();
    let Some(Search { question, stage: Stage::Proposed { cells, .. }, .. }) = tab.state.remove() else { return };
    tab.select(None);
    let others = match &question {
        Question::Find(wanted) => tab.world().cells.outside(&wanted.area),
        _ => tab.world().cells.clone(),
    };
    tab.apply(Change::Cells(StepKind::Placing, others.blend(Blend::Or, &cells)));
}

/// A hidden tab's answer waits until the tab is shown.
pub fn update(shell: &mut Shell) {
    let Some(mut search) = shell.tab_mut().state.remove::<Search>() else { return };
    if !search.question.outlasts(&search.world, shell.tab().world()) || !super::is_allowed(shell) {
        if matches!(search.stage, Stage::Working(_)) {
            shell.outbox.notices.tell("The world has changed, so the search has stopped.");
        }
        return;
    }
    if let Stage::Working(work) = &mut search.stage {
        if let Some((reply, earlier)) = work.job.take() {
            let effort = work.effort.clone();
            let Some(stage) = conclude(shell, &search, reply, &effort) else { return };
            (search.stage, search.earlier) = (stage, earlier);
        } else if work.job.has_ended() {
            return;
        } else if shell.tab().jobs.now() >= work.attempt_time + SHIMMER_TIME
            && let Some(attempt) = work.effort.take_attempt()
        {
            (work.attempt, work.attempt_time) = (attempt, shell.tab().jobs.now());
        }
    }
    shell.tab_mut().state.insert(search);
}

/// Acts on an answer, or else gives the stage that waits for the player.
fn conclude(shell: &mut Shell, search: &Search, reply: Result<Reply, SolverError>, effort: &Effort) -> Option<Stage> {
    let failed = |words: String| Some(Stage::Failed { words, may_widen: false });
    let Reply { answer, name } = match reply {
        Ok(reply) => reply,
        Err(error) => return failed(widgets::capitalised(&format!("{error}."))),
    };
    match (answer, &search.question) {
        (Answer::Found { world, .. }, Question::Past { .. }) if world.cells == search.world.cells => {
            failed("It repeats, so its simplest past is itself.".into())
        }
        (Answer::Found { world, generations }, Question::Past { .. }) => {
            let tab = shell.tab_mut();
            let in_all = FoundPast::generations_in(tab).unwrap_or(0) + generations as u64;
            tab.apply(Change::Precede { world, generations: generations.into(), step: Some(StepKind::StepBack) });
            let past = FoundPast { version: tab.version(), generations: in_all };
            tab.state.insert(past);
            shell.apply(Action::ShowAll);
            let steps = if generations == 1 { "One step turns".into() } else { format!("{generations} steps turn") };
            shell.outbox.notices.tell(format!("This is a past. {steps} it into your pattern."));
            None
        }
        (Answer::Found { world, generations }, Question::Recipe(_)) => {
            let gliders = world.cells.population() / 5u8;
            let name = name.unwrap_or("the pattern".into());
            let words = format!("{gliders} gliders that leave {name} after {generations} generations.");
            let about = About { name: format!("Recipe for {name}"), comments: vec![words.clone()], ..About::default() };
            // The object may have come from the hand, and a click would lay it among the gliders.
            shell.library.put_down();
            shell.open_document(Document { world, about }, OpenAs::NewTab);
            shell.outbox.notices.tell(format!("Run to see {words}"));
            None
        }
        (Answer::Found { world, .. }, Question::Still { drawing, .. }) => {
            let cells = world.cells.blend(Blend::Subtract, drawing);
            if cells.is_empty() {
                return failed("It stands still already.".into());
            }
            let count = readable(cells.population());
            let words = format!("With {count} more {} it stands still", if count == "1" { "cell" } else { "cells" });
            Some(Stage::Proposed { cells, words: named(words, name) })
        }
        (Answer::Found { world, .. }, _) => {
            let words = format!("Found one of {} cells", readable(world.cells.population()));
            Some(Stage::Proposed { cells: world.cells, words: named(words, name) })
        }
        (Answer::None, question) => {
            let words = question.denial(!search.earlier.cells.is_empty());
            Some(Stage::Failed { words, may_widen: question.wider().is_some() })
        }
        (Answer::Orphan, _) => failed("This is a Garden of Eden: nothing at all can have come before it.".into()),
        (Answer::GaveUp, _) if effort.was_cut_short() => failed(format!("Stopped after {}.", effort.account())),
        (Answer::GaveUp, _) => failed(widgets::capitalised(&format!("{}.", crate::solver::NO_RECIPE))),
    }
}

fn named(words: String, name: Option<String>) -> String {
    name.map_or_else(|| format!("{words}."), |name| format!("{words}: {name}."))
}
