//! `.lib`: a library of named shapes, drawn as text.

use super::about::{About, printable};
use super::budget::Limit;
use super::draft::{Draft, MAX_WARNINGS};
use super::drawing::{Outline, Symbols, draw};
use super::error::{Cause, ReadError, SyntaxError, WriteError};
use super::spec::{Losses, Spec, ToWrite};
use super::text::{Lines, TAB_STOP};
use super::words::is_made_of;
use super::{Contents, Document, MAX_ENTRIES, Reading};
use crate::job::Pace;
use crate::world::World;

pub const SPEC: Spec = Spec {
    extensions: &["lib"],
    description: "A library for the shape picker.",
    is_text: true,
    holds_many: true,
    holds_generation: false,
    holds_states: false,
    losses: Losses::of_drawing,
};

const SYMBOLS: Symbols = Symbols { dead: b'.', alive: b'o' };
const DEAD_CELLS_A_DOLLAR: i64 = 10;

/// The text only looks like a library, as a file of settings does.
#[derive(Debug, thiserror::Error)]
#[error("it has names or comments like a .lib file, but text in place of cells")]
struct OnlyProse;

impl SyntaxError for OnlyProse {}

/// The name in a line such as `[Glider]`.
pub fn name(line: &str) -> Option<&str> {
    let (name, _) = line.strip_prefix('[')?.rsplit_once(']')?;
    Some(name)
}

pub async fn read(mut lines: Lines<'_>) -> Result<Reading, ReadError> {
    let mut draft = Draft::new(&lines);
    let mut documents = Vec::new();
    // Comments belong to the next shape if its name follows them directly.
    let mut comments = Vec::new();
    let mut y = 0;
    let mut is_named = false;
    let mut saw_prose = false;
    while let Some(line) = lines.next().await {
        let text = line.trim_start();
        if let Some(comment) = text.strip_prefix('|') {
            comments.push((text, comment));
            continue;
        }
        if let Some(next_name) = name(text) {
            let shape = take_shape(&mut draft, lines.pace).await;
            if is_named || !shape.world.cells.is_empty() {
                add_shape(shape, &mut documents, &lines)?;
            } else if shape.about != About::default() {
                // Comments about the whole file belong to no shape.
                draft.account.spoil();
            }
            if text.ends_with(']') {
                draft.note(text, About::add_name, next_name);
            } else {
                draft.about.add_name(next_name);
            }
            y = 0;
            is_named = true;
        } else if is_made_of(text, b"oO*.$ \t") {
            read_row(line, y, &mut draft).map_err(|cause| lines.error(cause))?;
            draft.account.keep(line);
            y += 1;
        } else {
            if draft.warnings.len() < MAX_WARNINGS {
                draft.warn(format!("line {} is not a row of cells, and is skipped", lines.number));
            }
            saw_prose = true;
        }
        for (line, comment) in comments.drain(..) {
            draft.note(line, About::add_labelled, comment);
        }
    }

    for (line, comment) in comments {
        draft.note(line, About::add_labelled, comment);
    }
    let last_shape = take_shape(&mut draft, lines.pace).await;
    add_shape(last_shape, &mut documents, &lines)?;
    if documents.iter().all(|document| document.world.cells.is_empty()) {
        if saw_prose {
            return Err(ReadError::new(OnlyProse));
        }
        draft.warn("it is read as a .lib file, and has only names and comments but no live cells");
    }
    Ok(Reading::partial(Contents { account: draft.account, ..Contents::new(documents, draft.warnings) }))
}

/// Gives the shape so far, and leaves the draft ready for the next.
async fn take_shape(draft: &mut Draft, pace: &Pace) -> Document {
    let cells = draft.take_cells(pace).await.at_origin();
    let about = std::mem::take(&mut draft.about);
    Document { world: World { cells, ..World::default() }, about }
}

fn add_shape(shape: Document, documents: &mut Vec<Document>, lines: &Lines<'_>) -> Result<(), ReadError> {
    documents.push(shape);
    lines.budget.spend(Limit::Shapes, 1).map_err(|limit| lines.error(limit))
}

fn read_row(line: &str, y: i64, draft: &mut Draft) -> Result<(), Cause> {
    let mut x = 0;
    for symbol in line.bytes() {
        if b"oO*".contains(&symbol) {
            draft.set_run(x, y, 1)?;
        }
        x += match symbol {
            b'$' => DEAD_CELLS_A_DOLLAR,
            b'\t' => TAB_STOP - x % TAB_STOP,
            _ => 1,
        };
    }
    Ok(())
}

pub async fn write(what: &ToWrite<'_>, out: &mut Vec<u8>, pace: &Pace) -> Result<(), WriteError> {
    let documents = what.all;
    // Drawn from its own corner, a shape may fill up to four times the blocks that it has now.
    let blocks = documents.iter().map(|shape| shape.world.cells.root().leaves().saturating_mul(4));
    if documents.len() > MAX_ENTRIES
        || (documents.len() > 1 && blocks.fold(0, u64::saturating_add) > Limit::Blocks.most())
    {
        return Err(WriteError::TooManyShapes);
    }
    let is_nameless = matches!(documents, [only] if only.about.name.is_empty());
    // A comment comes first, so that no name and no bare picture can be taken for another format.
    if !is_nameless || documents[0].about == About::default() {
        out.extend(b"|\n\n");
    }
    for Document { world, about } in documents {
        if !is_nameless {
            out.extend(format!("[{}]\n", printable(&about.name)).bytes());
        }
        let without_name = About { name: String::new(), ..about.clone() };
        out.extend(without_name.labelled_lines("| ").bytes());
        draw(&world.cells.at_origin(), SYMBOLS, Outline::Ragged, out, pace).await?;
        out.push(b'\n');
    }
    Ok(())
}
