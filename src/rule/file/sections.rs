//! A rule file's sections, each of which starts at a line such as `@TABLE`.

/// The sections that say how a rule looks.
pub const APPEARANCE: [&str; 3] = ["@COLORS", "@NAMES", "@ICONS"];

/// One section.
#[derive(Clone, Copy)]
pub struct Section<'a> {
    /// Such as `@TABLE`.
    pub heading: &'a str,
    /// All of it, the line of the heading included.
    pub text: &'a str,
    /// The number of that line.
    pub first_line: usize,
}

impl<'a> Section<'a> {
    /// The lines after the heading with their numbers, but not the blank ones or those that are comments.
    pub fn lines(self) -> impl Iterator<Item = (usize, &'a str)> {
        let lines = (self.first_line..).zip(self.text.lines().map(str::trim)).skip(1);
        lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
    }

    pub fn last_line(self) -> usize {
        self.first_line + self.text.trim_end().lines().count() - 1
    }

    pub fn has_transitions(self) -> bool {
        ["@TABLE", "@TREE"].contains(&self.heading)
    }
}

/// Every section in order.
pub fn sections(text: &str) -> Vec<Section<'_>> {
    let mut sections = Vec::<Section>::new();
    let mut start = 0;
    let mut end = 0;
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        if line.starts_with('@') {
            sections.push(Section {
                heading: line.split_whitespace().next().unwrap_or(line),
                text: "",
                first_line: number,
            });
            start = end;
        }
        end += line.len();
        if let Some(section) = sections.last_mut() {
            section.text = &text[start..end];
        }
    }
    sections
}

/// The first section with this heading. Repeats are skipped.
pub fn find<'a>(sections: &[Section<'a>], heading: &str) -> Option<Section<'a>> {
    sections.iter().copied().find(|section| section.heading == heading)
}

/// A line without the comment at its end.
pub fn uncommented(line: &str) -> &str {
    line.split('#').next().unwrap_or(line).trim_end()
}
