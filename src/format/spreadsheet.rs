//! Escapes users' text for a CSV file.

/// A spreadsheet would run `=cmd` as a formula, and make a date of `3-4` or `Mar 5`. An apostrophe keeps them text.
pub fn spreadsheet_text(name: String) -> String {
    const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let lower = name.to_lowercase();
    let is_date =
        lower.ends_with(|last: char| last.is_ascii_digit()) && MONTHS.iter().any(|month| lower.starts_with(month));
    let is_plain = name.starts_with(char::is_alphabetic) && !is_date && !["true", "false"].contains(&lower.as_str());
    if is_plain || name.is_empty() { name } else { format!("'{name}") }
}
