//! Mirek's Cellebration's files, which are only read.

use super::Reading;
use super::draft::{Draft, MAX_COORDINATE};
use super::error::{Cause, Excerpt, ReadError, SyntaxError};
use super::text::Lines;
use super::words::integer_pair;
use crate::pattern::{Pattern, Point};

/// Rules of MCell's "rules table" family that are known by other names.
const HISTORY_TABLE: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
const LIFE_TABLE: &str = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";

/// What can be wrong with an MCell file.
#[derive(Debug, thiserror::Error)]
enum McellError {
    #[error("{0:?} is not an MCell symbol; cells are . and capitals, and $ ends a row")]
    Symbol(char),
    #[error("{0} is not the size of a board, such as 60x40")]
    Board(Excerpt),
}

impl SyntaxError for McellError {}

/// What the lines other than cells say.
#[derive(Default)]
struct Settings<'a> {
    /// With the number of its line.
    rule: Option<(&'a str, usize)>,
    board: Option<(i64, i64)>,
    wraps: bool,
}

/// Where the next cell goes. A row, or a count, may go on in the next line.
#[derive(Default)]
struct Cursor {
    x: i64,
    y: i64,
    count: i64,
    /// What a prefix adds to the next state.
    extra: u32,
    /// Whether states are numbered as in the longer of the History tables.
    is_renumbered: bool,
}

/// A line's tag in upper case, and what follows it.
fn tagged(line: &str) -> (String, &str) {
    let end =
        line.char_indices().skip(1).find(|(_, each)| !each.is_ascii_alphabetic()).map_or(line.len(), |(at, _)| at);
    // Cells may follow their tag without a space.
    let (tag, text) = line.split_at(if line.starts_with("#L") { 2 } else { end });
    (tag.to_ascii_uppercase(), text)
}

/// Reads the lines after `#MCell`.
pub async fn read(mut lines: Lines<'_>) -> Result<Reading, ReadError> {
    let mut draft = Draft::new(&lines);
    let Settings { rule, board, wraps } = read_settings(lines.clone(), &mut draft).await?;
    let (text, rule_line) = rule.unwrap_or(("Life", lines.number));
    let name = match text {
        LIFE_TABLE => "Life",
        _ if text.starts_with(HISTORY_TABLE) => "LifeHistory",
        _ => text,
    };
    let world = match board.filter(|_| !name.contains(':')) {
        Some((width, height)) => format!(":{}{width},{height}", if wraps { 'T' } else { 'P' }),
        None => String::new(),
    };
    draft.set_rule(&format!("{name}{world}")).map_err(|cause| ReadError::at(rule_line, cause))?;

    let is_renumbered = text.strip_prefix(HISTORY_TABLE).is_some_and(|more| !more.is_empty());
    let mut cursor = Cursor { is_renumbered, ..Cursor::default() };
    while let Some(line) = lines.next_filled().await {
        for symbol in line.strip_prefix("#L").unwrap_or_default().chars() {
            cursor.read(symbol, &mut draft).map_err(|cause| lines.error(cause))?;
        }
    }
    let cells = draft.take_cells(lines.pace).await;
    let position = position(&cells, &draft);
    Ok(draft.finish_with(&cells.translated(&position)))
}

async fn read_settings<'a>(mut lines: Lines<'a>, draft: &mut Draft) -> Result<Settings<'a>, ReadError> {
    let mut settings = Settings::default();
    while let Some(line) = lines.next_filled().await {
        let (tag, text) = tagged(line);
        match tag.as_str() {
            "#RULE" | "#GOLLY" => settings.rule = settings.rule.or(Some((text.trim(), lines.number))),
            "#BOARD" => {
                let size =
                    integer_pair(&text.replace(['x', 'X'], " ")).filter(|&(width, height)| width >= 0 && height >= 0);
                settings.board = Some(size.ok_or_else(|| lines.error(McellError::Board(Excerpt::of(text.trim()))))?);
            }
            "#WRAP" => settings.wraps = text.trim() == "1",
            "#D" => draft.about.add_labelled(text),
            _ => {}
        }
    }
    Ok(settings)
}

/// On a board, cells are laid from its corner, and then moved by half the room that they leave.
fn position(cells: &Pattern, draft: &Draft) -> Point {
    let (Some(board), Some(bounds)) = (draft.rule.topology.area(), cells.bounds()) else { return Point::ORIGIN };
    let room = (&board.size() - &bounds.size()).offset(1, 1);
    &board.min + &Point::new(room.x >> 1, room.y >> 1)
}

impl Cursor {
    fn read(&mut self, symbol: char, draft: &mut Draft) -> Result<(), Cause> {
        let length = self.count.max(1);
        match symbol {
            ' ' | '\t' => return Ok(()),
            '0'..='9' => {
                self.count = self.count.saturating_mul(10).saturating_add(symbol as i64 - '0' as i64);
                return if self.count > MAX_COORDINATE { Err(Cause::TooFar) } else { Ok(()) };
            }
            'a'..='j' => {
                self.extra = 24 * (symbol as u32 - 'a' as u32 + 1);
                return Ok(());
            }
            '$' => (self.x, self.y) = (0, self.y.saturating_add(length)),
            '.' => self.x = self.x.saturating_add(length),
            'A'..='X' => {
                let state = match self.extra + symbol as u32 - 'A' as u32 + 1 {
                    3 if self.is_renumbered => 5,
                    5 if self.is_renumbered => 3,
                    8 if self.is_renumbered => 4,
                    state => state,
                };
                let state = draft.state(state).unwrap_or_else(|_| {
                    draft.warn("cells in states that its rule lacks are read as state 1");
                    1
                });
                draft.set_states(self.x, self.y, length, state)?;
                self.x = self.x.saturating_add(length);
            }
            _ => return Err(McellError::Symbol(symbol).into()),
        }
        self.count = 0;
        self.extra = 0;
        Ok(())
    }
}
