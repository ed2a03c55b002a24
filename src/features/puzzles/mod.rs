//! Puzzles and lessons: playing them, making them, and handing them round.

mod attempt;
mod card;
mod celebration;
mod class;
mod class_comments;
mod course;
mod draft;
mod level_list;
mod maker;
mod overlay;
mod play;
mod puzzle;
mod restriction;

use crate::shell::{CommandSpec, Feature, Findable, Place, Shell, icons};
use attempt::Attempt;
use course::{Track, course};

pub const FEATURE: Feature = Feature {
    commands: &[
        PUZZLES,
        LEARN,
        LESSONS,
        CHECK,
        MAKE,
        COPY_PUZZLE_LINK,
        COPY_SOLUTION_LINK,
        SAVE,
        FOR_A_CLASS,
        MARK_ANSWERS,
    ],
    update: |shell| {
        play::update(shell);
        class::update(shell);
    },
    intercept: |shell, action| class::intercept(shell, action) || play::intercept(shell, action),
    recognise: Some(restriction::recognise),
    findables,
    panel: card::show,
    overlay: overlay::paint,
    ..Feature::NONE
};

const PUZZLES: CommandSpec = CommandSpec::dialog("Puzzles", "Puzzles…", |_| level_list::dialog(Track::Puzzles))
    .at(&[Place::StartButtons])
    .button(icons::PUZZLE_PIECE, "Puzzles");
const LEARN: CommandSpec = CommandSpec::call("Learn", "Learn Life", play::learn)
    .at(&[Place::StartButtons, Place::HelpDialog])
    .button(icons::GRADUATION_CAP, "Learn");
const LESSONS: CommandSpec =
    CommandSpec::dialog("Lessons", "All lessons…", |_| level_list::dialog(Track::Lessons)).at(&[Place::HelpMenu]);
const CHECK: CommandSpec = CommandSpec::call("CheckPuzzle", "Check my solution", play::check)
    .allowed_if(|shell| Attempt::of(shell.tab()).is_some());
const MAKE: CommandSpec = CommandSpec::side_panel("MakePuzzle", "Make a puzzle", maker::show).at(&[Place::FileMenu]);
const COPY_PUZZLE_LINK: CommandSpec =
    CommandSpec::call("CopyPuzzleLink", "Copy a link to the puzzle", play::copy_puzzle_link).allowed_if(is_proved);
const COPY_SOLUTION_LINK: CommandSpec =
    CommandSpec::dialog("CopySolutionLink", "Send my solution…", class::sending_dialog)
        .allowed_if(|shell| Attempt::of(shell.tab()).is_some_and(|attempt| attempt.puzzle().zone.is_some()));
const SAVE: CommandSpec = CommandSpec::call("SavePuzzle", "Save the puzzle as…", play::save).allowed_if(is_proved);

const FOR_A_CLASS: CommandSpec =
    CommandSpec::dialog("PuzzlesForClass", "Send puzzles to a class…", class::choosing_dialog);
const MARK_ANSWERS: CommandSpec = CommandSpec::dialog("MarkAnswers", "Mark a class's answers…", class::marking_dialog);

fn is_proved(shell: &Shell) -> bool {
    Attempt::of(shell.tab()).is_some_and(|attempt| attempt.proof().is_some())
}

fn findables() -> Vec<Findable> {
    let findable = |(index, level): (usize, &'static course::Level)| {
        let kind = if level.track == Track::Lessons { "lesson" } else { "puzzle" };
        Findable { about: &level.solved.about, kind, preview: None, open: play::open_level, index }
    };
    course().iter().enumerate().map(findable).collect()
}

#[cfg(test)]
mod tests;
