//! The answers that a teacher has been sent, and their table.

use std::cell::RefCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::format::{self, Document, spreadsheet_text};
use crate::number::readable;

/// Of the table's dialog and of its tab.
pub const TITLE: &str = "A class's answers";
pub const MAX_BYTES: usize = 16 << 20;
pub const MAX_ANSWERS: usize = 2000;
pub const COLUMNS: [&str; 5] = ["Who", "Puzzle", "Solved", "Score", "Remark"];

/// The table, and what is still to be judged for it.
#[derive(Default)]
pub struct Pile {
    pub rows: Vec<Row>,
    pub sent: Vec<Sent>,
    /// So many of those have their rows.
    pub judged: usize,
}

pub type SharedPile = Rc<RefCell<Pile>>;

/// One link, or one file without links. The names here are a stored format.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Sent {
    /// The words before the link, or the file's name.
    pub sender: String,
    #[serde(flatten)]
    pub content: Content,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Content {
    Link(String),
    File(Vec<u8>),
}

impl Sent {
    fn bytes(&self) -> usize {
        match &self.content {
            Content::Link(link) => link.len(),
            Content::File(bytes) => bytes.len(),
        }
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Row {
    pub who: String,
    pub puzzle: String,
    /// Absent if there is no answer to judge.
    pub is_solved: Option<bool>,
    /// Only a solution has one.
    pub score: Option<u32>,
    pub remark: String,
    /// Absent if it is damaged.
    pub answer: Option<Document>,
}

#[derive(Debug, thiserror::Error)]
pub enum PileError {
    #[error("the table takes {} MB at most", MAX_BYTES >> 20)]
    TooLarge,
    #[error("the table takes {} answers at most", readable(MAX_ANSWERS))]
    TooMany,
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
}

impl Pile {
    /// Takes in a message or a file.
    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), PileError> {
        if bytes.len() > MAX_BYTES {
            return Err(PileError::TooLarge);
        }
        let mut sent = links_in(&format::rule_text(bytes).unwrap_or_default());
        if sent.is_empty() {
            sent.push(Sent { sender: name.into(), content: Content::File(bytes.into()) });
        }
        if self.rows.len().max(self.judged) + self.waiting() + sent.len() > MAX_ANSWERS {
            return Err(PileError::TooMany);
        }
        if self.sent.iter().chain(&sent).map(Sent::bytes).sum::<usize>() > MAX_BYTES {
            return Err(PileError::TooLarge);
        }
        self.sent.extend(sent);
        Ok(())
    }

    pub fn waiting(&self) -> usize {
        self.sent.len() - self.judged
    }

    pub fn first_waiting(&self) -> Option<Sent> {
        self.sent.get(self.judged).cloned()
    }

    /// A reply that quotes an answer does not count again. What is no answer comes last.
    pub fn insert(&mut self, row: Row) {
        if !self.rows.contains(&row) {
            let order = |row: &Row| (row.is_solved.is_none(), row.who.to_lowercase());
            let place = self.rows.partition_point(|other| order(other) <= order(&row));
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
            let solved = is_solved.map_or("", |is_solved| if is_solved { "yes" } else { "no" });
            table.write_record([who, puzzle, solved.into(), score, remark])?;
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
