//! Mirek's Cellebration's files, which are only read.

use super::Reading;
use super::draft::{Draft, MAX_COORDINATE};
use super::error::{Cause, Excerpt, ReadError, SyntaxError};
use super::text::Lines;
use super::words::integer_pair;
use crate::pattern::{Blend, Pattern, Point, Rect};
use crate::rule::Family;
use crate::rule::margolus::WALL;

/// Rules of MCell's "rules table" family that are known by other names.
const HISTORY_TABLE: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
const LIFE_TABLE: &str = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";
const WIREWORLD_TABLE: &str = "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3";

/// What can be wrong with an MCell file.
#[derive(Debug, thiserror::Error)]
enum McellError {
    #[error("{0:?} is not an MCell symbol; cells are . and capitals, and $ ends a row")]
    Symbol(char),
    #[error("{0} is not the size of a board, such as 60x40")]
    Board(Excerpt),
    #[error("its rule is of MCell's family {0}, which Vivarium does not run")]
    Game(Excerpt),
}

impl SyntaxError for McellError {}

/// What the lines other than cells say.
#[derive(Default)]
struct Settings<'a> {
    game: &'a str,
    /// A long rule goes on in the next `#RULE` line.
    rule: String,
    /// The tag and the number of the rule's first line.
    rule_start: Option<(String, usize)>,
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
    let settings = read_settings(lines.clone(), &mut draft).await?;
    let mut cursor = Cursor::default();
    while let Some(line) = lines.next_filled().await {
        for symbol in line.strip_prefix("#L").unwrap_or_default().chars() {
            cursor.read(symbol, &mut draft).map_err(|cause| lines.error(cause))?;
        }
    }
    let cells = draft.take_cells(lines.pace).await;
    let rule_line = settings.rule_start.as_ref().map_or(lines.number, |&(_, line)| line);
    settings.set_rule(cells.highest_state(), &mut draft).map_err(|cause| ReadError::at(rule_line, cause))?;

    let cells = in_states_of_rule(&cells, &settings.rule, &mut draft);
    let cells = cells.translated(&position(&cells, &draft));
    let cells = if settings.is_one_dimensional() { first_row(&cells, &mut draft) } else { cells };
    Ok(draft.finish_with(&cells))
}

async fn read_settings<'a>(mut lines: Lines<'a>, draft: &mut Draft) -> Result<Settings<'a>, ReadError> {
    let mut settings = Settings::default();
    while let Some(line) = lines.next_filled().await {
        let (tag, text) = tagged(line);
        match tag.as_str() {
            "#GAME" => settings.game = text.trim(),
            "#RULE" | "#GOLLY" => {
                let (first_tag, first_line) = settings.rule_start.get_or_insert((tag.clone(), lines.number));
                if *first_line == lines.number || (*first_tag == tag && tag == "#RULE") {
                    settings.rule += text.trim();
                }
            }
            "#BOARD" => {
                let size =
                    integer_pair(&text.replace(['x', 'X'], " ")).filter(|&(width, height)| width >= 0 && height >= 0);
                settings.board = Some(size.ok_or_else(|| lines.error(McellError::Board(Excerpt::of(text.trim()))))?);
            }
            "#WRAP" => settings.wraps = text.trim() == "1",
            "#DIV" if text.contains("act=1") && !text.contains("#SYSTEM") => {
                draft.warn(
                    "the pattern is incomplete: MCell adds or removes cells as it runs (#DIV), and Vivarium does not",
                );
            }
            "#D" => draft.about.add_labelled(text),
            _ => {}
        }
    }
    Ok(settings)
}

impl Settings<'_> {
    fn is_game(&self, start: &str) -> bool {
        self.game.to_lowercase().starts_with(start)
    }

    fn is_one_dimensional(&self) -> bool {
        self.is_game("1-d")
    }

    /// Some strings mean different rules in different families. A table or Margolus's rule gets the states of the cells.
    fn set_rule(&self, highest_state: u8, draft: &mut Draft) -> Result<(), Cause> {
        let text = self.rule.as_str();
        let name = match text {
            "" | LIFE_TABLE => "Life".into(),
            WIREWORLD_TABLE if highest_state <= 3 => "WireWorld".into(),
            _ if text.starts_with(HISTORY_TABLE) => "LifeHistory".into(),
            _ if self.rule_start.as_ref().is_some_and(|(tag, _)| tag == "#GOLLY") => text.into(),
            _ if self.is_game("vote") => format!("Vote {text}"),
            _ if self.is_game("1-d total") => format!("1D,{text}"),
            _ if self.is_game("margolus") && highest_state >= WALL => format!("{text}/3"),
            _ if self.is_game("rules table") => {
                // Three switches, and then ten entries for each state.
                let missing = (10 * usize::from(highest_state.max(1)) + 3).saturating_sub(text.matches(',').count());
                text.trim_end_matches(',').to_owned() + &",0".repeat(missing)
            }
            _ => text.into(),
        };
        let world = match self.board.filter(|_| !name.contains(':')) {
            // MCell starts again at the top of its board, where here the rows go on.
            Some((width, height)) => {
                let height = if self.is_one_dimensional() { 0 } else { height };
                format!(":{}{width},{height}", if self.wraps { 'T' } else { 'P' })
            }
            None => String::new(),
        };
        let is_unknown = ["general binary", "neumann binary", "weighted gen"].iter().any(|game| self.is_game(game));
        if is_unknown && draft.book.stand_in.is_none() {
            return Err(McellError::Game(Excerpt::of(self.game)).into());
        }
        draft.set_rule(&format!("{name}{world}"))
    }
}

fn in_states_of_rule(cells: &Pattern, rule_text: &str, draft: &mut Draft) -> Pattern {
    let is_renumbered = rule_text.strip_prefix(HISTORY_TABLE).is_some_and(|more| !more.is_empty());
    let has_walls = matches!(draft.rule.family(), Family::Margolus(_));
    let cells = cells.mapped(|state| match state {
        WALL.. if has_walls => WALL,
        3 if is_renumbered => 5,
        5 if is_renumbered => 3,
        8 if is_renumbered => 4,
        state => state,
    });
    if usize::from(cells.highest_state()) >= draft.rule.states() {
        draft.warn("cells in states that its rule lacks are read as state 1");
    }
    cells
}

/// On a board, cells are laid from its corner, and then moved by half the room that they leave.
fn position(cells: &Pattern, draft: &Draft) -> Point {
    let Some(bounds) = cells.bounds() else { return Point::ORIGIN };
    let size = bounds.size().small().map_or([0, 0], <[i64; 2]>::from);
    let [x, y] = [0, 1].map(|axis| {
        let span = draft.rule.topology.span(axis);
        span.map_or(0, |span| span.start + ((span.end - span.start + 1 - size[axis]) >> 1))
    });
    Point::new(x, y)
}

/// A one-dimensional rule goes on from the lowest row. If dead cells can give birth, that row has to hold them too.
fn first_row(cells: &Pattern, draft: &mut Draft) -> Pattern {
    let Some(bounds) = cells.bounds() else { return cells.clone() };
    if bounds.min.y != bounds.max.y {
        draft.warn("only its lowest row is read, since a one-dimensional rule goes on from there");
    }
    let mut row = Rect { min: Point { x: bounds.min.x, y: bounds.max.y.clone() }, max: bounds.max };
    let cells = cells.inside(&row);
    let Family::OneDimensional(rule) = draft.rule.family() else { return cells };
    let Some(off) = rule.off_state() else { return cells };
    if let Some(span) = draft.rule.topology.span(0) {
        (row.min.x, row.max.x) = (span.start.into(), (span.end - 1).into());
    }
    let gaps = cells.filled_like(&row).blend(Blend::Subtract, &cells);
    cells.mapped(|state| if state >= off { 1 } else { state }).blend(Blend::Or, &gaps.mapped(|state| state * off))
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
                let state = u8::try_from(self.extra + symbol as u32 - 'A' as u32 + 1)
                    .map_err(|_| McellError::Symbol(symbol))?;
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
