//! The answers that a teacher has been sent, each judged again here.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::super::attempt::Attempt;
use super::super::class_comments::{MAX_NAME_CHARS, pupil_of, sign};
use super::super::course::course;
use super::super::puzzle::{Puzzle, complete, judge};
use crate::format::{self, Document, printable, spreadsheet_text};
use crate::job::Pace;
use crate::number::{readable, shortened};
use crate::rule::RuleBook;
use crate::sandbox::{JobHandle, Priority, Task, read_link};
use crate::shell::Shell;

pub const MAX_BYTES: usize = 16 << 20;
const MAX_ANSWERS: usize = 2000;
pub const COLUMNS: [&str; 5] = ["Who", "Puzzle", "Solved", "Score", "Remark"];

/// The table, and what is still to be judged for it.
#[derive(Default)]
pub struct Pile {
    pub rows: Vec<Row>,
    waiting: VecDeque<Sent>,
}

pub type SharedPile = Rc<RefCell<Pile>>;

struct Judging(JobHandle<()>);

/// One link, or one file without links.
struct Sent {
    /// The words before the link, or the file's name.
    sender: String,
    content: Content,
}

enum Content {
    Link(String),
    File(Vec<u8>),
}

#[derive(Clone, Default, PartialEq)]
pub struct Row {
    pub who: String,
    pub puzzle: String,
    pub is_solved: bool,
    /// Only a solution has one.
    pub score: Option<u32>,
    pub remark: String,
    /// Absent if it is damaged.
    pub answer: Option<Document>,
}

/// The puzzles that the teacher knows, by their keys, each with its name if that is known too.
type Known = FxHashMap<String, Option<String>>;

impl Pile {
    /// Takes in a message or a file. The error is the cause, in words.
    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        if bytes.len() > MAX_BYTES {
            return Err(format!("it is larger than the limit of {} MB", MAX_BYTES >> 20));
        }
        let mut sent = links_in(&format::rule_text(bytes).unwrap_or_default());
        if sent.is_empty() {
            sent.push(Sent { sender: name.into(), content: Content::File(bytes.into()) });
        }
        if self.rows.len() + self.waiting.len() + sent.len() > MAX_ANSWERS {
            return Err(format!("the table takes {} answers at most", readable(MAX_ANSWERS)));
        }
        self.waiting.extend(sent);
        Ok(())
    }

    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// A reply that quotes an answer does not count again.
    fn insert(&mut self, row: Row) {
        if !self.rows.contains(&row) {
            let place = self.rows.partition_point(|other| other.who.to_lowercase() <= row.who.to_lowercase());
            self.rows.insert(place, row);
        }
    }

    pub fn csv(&self) -> Result<Vec<u8>, csv::Error> {
        // Without this mark, Excel garbles names with accents.
        let mut table = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
        table.write_record(COLUMNS)?;
        for Row { who, puzzle, is_solved, score, remark, .. } in &self.rows {
            let [who, puzzle, remark] = [who, puzzle, remark]
                .map(|text| if text.is_empty() { String::new() } else { spreadsheet_text(text.clone()) });
            let score = score.map(|score| score.to_string()).unwrap_or_default();
            table.write_record([who, puzzle, if *is_solved { "yes" } else { "no" }.into(), score, remark])?;
        }
        Ok(table.into_inner().map_err(|error| error.into_error())?)
    }
}

fn links_in(text: &str) -> Vec<Sent> {
    // A saved mail ends its broken lines with "=", and a mail filter may have encoded the link within its own.
    let text = text.replace("=\n", "").replace("%23v", "#v");
    let is_start =
        |&at: &usize| text[at + 2..].trim_start_matches(|each: char| each.is_ascii_digit()).starts_with(".e");
    let starts: Vec<usize> =
        text.match_indices("#v").map(|(at, _)| at).filter(is_start).take(MAX_ANSWERS + 1).collect();
    let sent = |(index, &start): (usize, &usize)| {
        let before = &text[index.checked_sub(1).map_or(0, |last| starts[last])..start];
        let line = before.rsplit('\n').next().unwrap_or_default();
        let words = line.rsplit_once(' ').map_or("", |(words, _site)| words).trim_matches(['>', ':', ' ']);
        let link = &text[start..starts.get(index + 1).copied().unwrap_or(text.len())];
        Sent {
            sender: if words.starts_with("#v") { String::new() } else { words.into() },
            content: Content::Link(link.into()),
        }
    };
    starts.iter().enumerate().map(sent).collect()
}

/// Keeps a job going while answers wait. It ends with its tab, and another then takes over.
pub fn update(shell: &mut Shell) {
    let is_idle = shell.state.get().is_none_or(|Judging(job)| job.has_ended());
    let Some(pile) = shell.state.get::<SharedPile>().filter(|pile| is_idle && pile.borrow().waiting() > 0).cloned()
    else {
        return;
    };
    let known = known_puzzles(shell);
    let task = Task::new("Judging", async move |pace| {
        while let Some(Sent { sender, content }) = { pile.borrow_mut().waiting.pop_front() } {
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
            pace.yield_if_due().await;
        }
    });
    let job = shell.tab().jobs.start(Priority::Live, task);
    shell.state.insert(Judging(job));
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
    match known.get(&puzzle.key(&answer.world.rule)) {
        None => row.remark = "Not a puzzle of yours, or a changed one. If it is yours, open it first.".into(),
        Some(_) if puzzle.added_in(&answer.world.cells).is_empty() => row.remark = "Nothing was added.".into(),
        Some(_) => {
            let judgement = judge(&puzzle, &answer.world, pace).await;
            row.is_solved = judgement.outcome.is_ok();
            row.score = judgement.score.filter(|_| row.is_solved);
            row.remark = judgement.outcome.err().map(|fault| fault.to_string()).unwrap_or_default();
        }
    }
    let name = known.get(&puzzle.key(&answer.world.rule)).cloned().flatten();
    sign(&mut answer.about, if row.who.is_empty() { "a pupil" } else { &row.who });
    Row { puzzle: name.unwrap_or(row.puzzle), answer: Some(answer), ..row }
}
