//! Judges again each answer that the teacher has been sent.

use rustc_hash::FxHashMap;

use super::super::attempt::Attempt;
use super::super::class_comments::{MAX_NAME_CHARS, pupil_of, sign};
use super::super::course::course;
use super::super::puzzle::{Puzzle, complete, judge};
use super::pile::{Content, MAX_ANSWERS, Row, Sent, SharedPile};
use crate::format::{self, Document, printable};
use crate::job::Pace;
use crate::number::shortened;
use crate::rule::RuleBook;
use crate::sandbox::{JobHandle, Priority, Task, read_link};
use crate::shell::Shell;

struct Judging(JobHandle<()>);

/// The puzzles that the teacher knows, by their keys, each with its name if that is known too.
type Known = FxHashMap<String, Option<String>>;

/// Keeps a job going while answers wait. It ends with its tab, and another then takes over.
pub fn update(shell: &mut Shell) {
    let is_idle = shell.state.get().is_none_or(|Judging(job)| job.has_ended());
    let Some(pile) = shell.state.get::<SharedPile>().filter(|pile| is_idle && pile.borrow().waiting() > 0).cloned()
    else {
        return;
    };
    let known = known_puzzles(shell);
    let task = Task::new("Judging", async move |pace| {
        while let Some(Sent { sender, content }) = { pile.borrow().first_waiting() } {
            let who = shortened(&printable(&sender), MAX_NAME_CHARS).to_string();
            match documents_in(content, pace).await {
                Err(cause) => {
                    pile.borrow_mut().insert(Row { who, remark: format!("Cannot be read: {cause}."), ..Row::default() })
                }
                Ok(documents) => {
                    for document in documents.into_iter().take(MAX_ANSWERS) {
                        let row = judged(document, &who, &known, pace).await;
                        pile.borrow_mut().insert(row);
                    }
                }
            }
            pile.borrow_mut().judged += 1;
            pace.yield_if_due().await;
        }
    });
    let job = shell.tab().jobs.start(Priority::Live, task);
    shell.state.insert(Judging(job));
}

pub fn stop(shell: &mut Shell) {
    shell.state.remove::<Judging>();
}

/// A teacher has solved every puzzle that they have handed out, so it is among the scores.
fn known_puzzles(shell: &Shell) -> Known {
    let solved = shell.options.scores.keys().map(|key| (key.clone(), None));
    let own = shell.tabs.all().iter().filter(|tab| pupil_of(tab.about()).is_none());
    let open =
        own.filter_map(|tab| Some((Attempt::of(tab)?.puzzle().key(&tab.world().rule), Some(tab.about().name.clone()))));
    let built_in = course().iter().map(|level| (level.key.clone(), Some(level.title().into())));
    solved.chain(open).chain(built_in).collect()
}

async fn documents_in(content: Content, pace: &Pace) -> Result<Vec<Document>, Box<dyn std::error::Error>> {
    Ok(match content {
        Content::Link(link) => vec![read_link(&link, pace).await?.0],
        Content::File(bytes) => format::read_in_detail(&bytes, &RuleBook::default(), pace).await?.contents.documents,
    })
}

/// An answer carries its puzzle, which its sender could have made easier. Then its key is not known.
async fn judged(mut answer: Document, sender: &str, known: &Known, pace: &Pace) -> Row {
    complete(&mut answer);
    let who = shortened(&printable(pupil_of(&answer.about).unwrap_or(sender)), MAX_NAME_CHARS).to_string();
    let mut row =
        Row { who, puzzle: shortened(&printable(&answer.about.name), MAX_NAME_CHARS).to_string(), ..Row::default() };
    let puzzle = match Puzzle::read(&answer.about) {
        Some(Ok(puzzle)) if puzzle.zone.is_some() => puzzle,
        Some(Err(cause)) => return Row { remark: format!("Its puzzle is damaged: {cause}."), ..row },
        _ => return Row { remark: "It holds no puzzle with cells to add.".into(), ..row },
    };
    let is_untouched = puzzle.added_in(&answer.world.cells).is_empty();
    // A reply often quotes the teacher's own link.
    if is_untouched && pupil_of(&answer.about).is_none() {
        return Row { remark: "This is the puzzle itself, and no answer.".into(), ..row };
    }
    row.is_solved = Some(false);
    match known.get(&puzzle.key(&answer.world.rule)) {
        None => row.remark = "Not a puzzle of yours, or a changed one. If it is yours, open it first.".into(),
        Some(_) if is_untouched => row.remark = "Nothing was added.".into(),
        Some(_) => {
            let judgement = judge(&puzzle, &answer.world, pace).await;
            row.is_solved = Some(judgement.outcome.is_ok());
            row.score = judgement.score.filter(|_| judgement.outcome.is_ok());
            row.remark = judgement.outcome.err().map(|fault| fault.to_string()).unwrap_or_default();
        }
    }
    let name = known.get(&puzzle.key(&answer.world.rule)).cloned().flatten();
    sign(&mut answer.about, if row.who.is_empty() { "a pupil" } else { &row.who });
    Row { puzzle: name.unwrap_or(row.puzzle), answer: Some(answer), ..row }
}
