//! `.lib`: a library of named shapes, drawn as text.

use super::budget::Limit;
use super::draft::{Draft, MAX_WARNINGS};
use super::output::draw;
use super::text::Lines;
use super::{About, Contents, Document, ReadError, WriteError};
use crate::job::Pace;
use crate::world::World;

const DEAD_CELLS_A_DOLLAR: i64 = 10;
const TAB_STOP: i64 = 8;

pub fn name(line: &str) -> Option<&str> {
    Some(line.strip_prefix('[')?.rsplit_once(']')?.0)
}

pub async fn read(mut lines: Lines<'_>) -> Result<Contents, ReadError> {
    let (mut draft, mut documents) = (Draft::new(lines.budget), Vec::new());
    // Comments belong to the next shape if its name follows them directly.
    let mut comments = Vec::new();
    let (mut y, mut is_named, mut saw_prose) = (0, false, false);
    loop {
        let line = lines.next().await;
        let text = line.unwrap_or_default().trim_start();
        if let Some(comment) = text.strip_prefix('|') {
            comments.push(comment);
            continue;
        }
        let next_name = name(text);
        if next_name.is_some() || line.is_none() {
            if line.is_none() {
                comments.drain(..).for_each(|comment| draft.about.add_labelled(comment));
            }
            let cells = draft.take_cells(lines.pace).await.at_origin();
            let about = std::mem::replace(&mut draft.about, About::named(next_name.unwrap_or_default()));
            if is_named || !cells.is_empty() || (line.is_none() && documents.is_empty()) {
                documents.push(Document { world: World { cells, ..World::default() }, about });
                lines.budget.spend(Limit::Shapes, 1).map_err(|cause| lines.error(cause))?;
            }
            (y, is_named) = (0, true);
        } else if text.bytes().all(|byte| b"oO*.$ \t".contains(&byte)) {
            read_row(line.unwrap_or_default(), y, &mut draft).map_err(|cause| lines.error(cause))?;
            y += 1;
        } else {
            if draft.warnings.len() < MAX_WARNINGS {
                draft.warn(format!("line {} is not a row of cells, and is skipped", lines.number));
            }
            saw_prose = true;
        }
        comments.drain(..).for_each(|comment| draft.about.add_labelled(comment));
        if line.is_none() {
            break;
        }
    }
    if saw_prose && documents.iter().all(|document| document.world.cells.is_empty()) {
        return Err(ReadError::new("it has names or comments like a .lib file, but text in place of cells"));
    }
    Ok(Contents { documents, warnings: draft.warnings })
}

fn read_row(line: &str, y: i64, draft: &mut Draft) -> Result<(), String> {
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

pub async fn write(documents: &[Document], out: &mut Vec<u8>, pace: &Pace) -> Result<(), WriteError> {
    let is_nameless = matches!(documents, [only] if only.about.name.is_empty());
    // A comment comes first, so that no name and no bare picture can be taken for another format.
    if !is_nameless || documents[0].about == About::default() {
        out.extend(b"|\n\n");
    }
    for Document { world, about } in documents {
        if !is_nameless {
            out.extend(format!("[{}]\n", super::printable(&about.name)).bytes());
        }
        out.extend(About { name: String::new(), ..about.clone() }.labelled_lines("| ").bytes());
        draw(&world.cells.at_origin(), *b".o", None, out, pace).await?;
        out.push(b'\n');
    }
    Ok(())
}
