//! The names of objects in Conway's Life.

const NAMES: &str = include_str!("../../assets/names.tsv");

/// The name of the object with this apgcode.
pub fn of_code(apgcode: &str) -> Option<&'static str> {
    NAMES.lines().find_map(|line| line.strip_prefix(apgcode)?.strip_prefix('\t'))
}
