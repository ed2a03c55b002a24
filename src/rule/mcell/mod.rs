//! The families of Mirek's Cellebration that Golly lacks. Their strings are lists of fields, each a letter or two and a
//! number.

mod count_table;
mod cyclic;
mod one_dimensional;
mod weighted;

use std::ops::RangeInclusive;

use super::ranged::MAX_SPELLING;
use super::{Counts, Family, Neighbourhood};
pub use count_table::CountTable;
pub use cyclic::Cyclic;
pub use one_dimensional::OneDimensional;
pub use weighted::Weighted;

/// Why one of MCell's rules cannot be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum McellRuleError {
    #[error("\"{field}\" is no part of a rule like {example}")]
    Field { field: String, example: &'static str },
    #[error("{name} takes one number from {} to {}", range.start(), range.end())]
    Number { name: String, range: RangeInclusive<i64> },
    #[error("a table begins with 1 or 2 and two switches of 0 or 1, and goes on with ten states for each state")]
    Table,
    #[error("at this range W takes at most {0} hexadecimal digits")]
    Code(usize),
    #[error("it has more than {MAX_SPELLING} characters, which no file's header holds")]
    TooLong,
    #[error("it runs on a plane or a torus, with no shift and no side shorter than {0}")]
    World(i64),
}

/// Takes text from `squeezed`. `None` if it is none of these families.
pub(super) fn parse(text: &str) -> Option<Result<Family, McellRuleError>> {
    let starts_with_range =
        text.strip_prefix('r').map(|rest| rest.trim_start_matches(|each: char| each.is_ascii_digit()));
    let is_numbers = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b',');
    let family = if starts_with_range.is_some_and(|rest| rest.starts_with("/t")) {
        Cyclic::parse(text).map(|rule| Family::Cyclic(rule.into()))
    } else if starts_with_range.is_some_and(|rest| rest.starts_with(",w")) {
        OneDimensional::binary(text).map(OneDimensional::into_family)
    } else if let Some(fields) = text.strip_prefix("1d,") {
        OneDimensional::totalistic(fields).map(OneDimensional::into_family)
    } else if text.starts_with("nw") && text.contains(",nn") {
        Weighted::parse(text).map(|rule| Family::Weighted(rule.into()))
    } else if is_numbers && text.matches(',').count() >= count_table::FEWEST_NUMBERS - 1 {
        CountTable::parse(text).map(|rule| Family::CountTable(rule.into()))
    } else {
        Ok(vote(text.strip_prefix("vote")?)?)
    };
    Some(if text.len() > MAX_SPELLING { Err(McellRuleError::TooLong) } else { family })
}

/// The totals, with the cell itself, at which a cell is alive next. That is an ordinary rule of births and survivals.
fn vote(digits: &str) -> Option<Family> {
    let totals =
        digits.chars().map(|digit| Some(1u16 << digit.to_digit(10)?)).reduce(|all, one| Some(all? | one?))??;
    let counts = Counts { birth: totals & 0x1ff, survival: totals >> 1, neighbourhood: Neighbourhood::Moore };
    Some(Family::TwoState(counts.into()))
}

/// The fields of a rule string. Each is taken out as it is read, so that one that is left over is an error.
struct Fields<'a> {
    rest: Vec<&'a str>,
    example: &'static str,
}

impl<'a> Fields<'a> {
    fn new(text: &'a str, example: &'static str) -> Self {
        Self { rest: text.split([',', '/']).filter(|field| !field.is_empty()).collect(), example }
    }

    /// What follows the name in each field that begins with it.
    fn take(&mut self, name: &str) -> Vec<&'a str> {
        self.rest.extract_if(.., |field| field.starts_with(name)).map(|field| &field[name.len()..]).collect()
    }

    fn has(&mut self, word: &str) -> bool {
        self.rest.extract_if(.., |field| *field == word).count() > 0
    }

    /// In order, and each once.
    fn numbers(&mut self, name: &str, range: RangeInclusive<i64>) -> Result<Vec<i64>, McellRuleError> {
        let numbers = self.take(name).into_iter().map(|digits| digits.parse().ok().filter(|each| range.contains(each)));
        let numbers: Option<std::collections::BTreeSet<i64>> = numbers.collect();
        Ok(numbers.ok_or(McellRuleError::Number { name: name.to_uppercase(), range })?.into_iter().collect())
    }

    fn number(&mut self, name: &str, range: RangeInclusive<i64>, usual: Option<i64>) -> Result<i64, McellRuleError> {
        let number = match self.numbers(name, range.clone())?[..] {
            [] => usual,
            [number] => Some(number),
            _ => None,
        };
        number.ok_or(McellRuleError::Number { name: name.to_uppercase(), range })
    }

    fn finish(self) -> Result<(), McellRuleError> {
        let refused = |field: &&str| McellRuleError::Field { field: field.to_uppercase(), example: self.example };
        self.rest.first().map(refused).map_or(Ok(()), Err)
    }
}

/// Such as `,RS2,RS3`.
fn listed(name: &str, numbers: &[i64]) -> String {
    numbers.iter().map(|number| format!(",{name}{number}")).collect()
}
