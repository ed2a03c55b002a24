//! Rows of two numbers, which are the coordinates of live cells unless they can be cells themselves.

use super::error::GridError;
use super::line::{Line, is_separator};
use crate::format::draft::Draft;
use crate::format::error::ReadError;
use crate::job::Pace;

/// Which of a pair comes first.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Across,
    Down,
}

impl Order {
    /// By the name of the first column, such as `x` or `row`.
    pub fn of_name(name: &str) -> Option<Self> {
        match name.to_lowercase().as_str() {
            "x" | "col" | "column" | "c" => Some(Self::Across),
            "y" | "row" | "r" => Some(Self::Down),
            _ => None,
        }
    }

    /// By a line such as `x,y`.
    pub fn of_heading(line: &str) -> Option<Self> {
        let mut names = line.split(is_separator).filter(|name| !name.is_empty()).map(Self::of_name);
        let first = names.next()??;
        (names.next()?? != first && names.next().is_none()).then_some(first)
    }
}

/// A whole number, which a spreadsheet may write as `3.0`.
pub fn integer(word: &str) -> Option<i64> {
    word.strip_suffix(".0").unwrap_or(word).parse().ok()
}

fn pair(line: &Line<'_>) -> Option<[i64; 2]> {
    let text = line.text.trim_start_matches(' ');
    let mut words = text.split(is_separator).filter(|word| !word.is_empty());
    let pair = [integer(words.next()?)?, integer(words.next()?)?];
    // An empty field is a spreadsheet's dead cell.
    let has_empty_field = text.starts_with([',', ';', '\t'])
        || [",,", ";;", "\t\t"].iter().any(|two| text.trim_end_matches(is_separator).contains(two));
    (words.next().is_none() && !has_empty_field).then_some(pair)
}

/// Sets the cells and returns true, if the rows are coordinates.
pub async fn read(rows: &[Line<'_>], draft: &mut Draft, pace: &Pace) -> Result<bool, ReadError> {
    let filled: Vec<&Line<'_>> = rows.iter().filter(|line| !line.is_blank()).collect();
    let order = filled.first().and_then(|line| Order::of_heading(line.text));
    // Programming courses put the number of cells above the pairs, and perhaps a size above that.
    let counts_the_rest = |index: usize| index > 0 || filled.len() > 2;
    let count_line = (0..filled.len().min(3))
        .find(|&index| counts_the_rest(index) && filled[index].text.trim().parse() == Ok(filled.len() - index - 1));
    let skipped = count_line.map_or(usize::from(order.is_some()), |index| index + 1);
    let Some(pairs) = filled[skipped..].iter().map(|line| pair(line)).collect::<Option<Vec<_>>>() else {
        return Ok(false);
    };
    if pairs.is_empty() || (order.is_none() && !are_coordinates(&pairs)?) {
        return Ok(false);
    }
    if count_line.is_some_and(|index| index > 0) {
        draft.warn("the size above the coordinates is skipped, so the world has no walls");
    }
    set_cells(&pairs, order, draft, pace).await?;
    Ok(true)
}

/// Pairs of 0 and 1 are a grid two cells wide if one comes twice, and unclear if none does.
pub fn are_coordinates(pairs: &[[i64; 2]]) -> Result<bool, ReadError> {
    if pairs.as_flattened().iter().any(|number| !(0..=1).contains(number)) {
        return Ok(true);
    }
    if pairs.iter().enumerate().any(|(index, pair)| pairs[..index].contains(pair)) {
        return Ok(false);
    }
    Err(ReadError::new(GridError::CellsOrCoordinates))
}

pub async fn set_cells(
    pairs: &[[i64; 2]],
    order: Option<Order>,
    draft: &mut Draft,
    pace: &Pace,
) -> Result<(), ReadError> {
    if order.is_none() {
        draft.warn("it has no header, so each pair is read as the x and y of a live cell");
    }
    for &[first, second] in pairs {
        let [x, y] = if order == Some(Order::Down) { [second, first] } else { [first, second] };
        draft.set_run(x, y, 1).map_err(ReadError::new)?;
        pace.yield_if_due().await;
    }
    Ok(())
}
