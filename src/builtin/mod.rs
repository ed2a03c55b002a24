//! The patterns that come with the program.

pub mod catalogue;
pub mod fetched;
mod search;

use crate::format::{self, Document};
pub use search::{Query, WORDS_LABEL};

/// A pattern file that is part of the program.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Builtin {
    pub title: &'static str,
    pub text: &'static str,
}

/// The library that the shape picker starts with.
pub const LIFE: Builtin = Builtin { title: "Classics", text: include_str!("../../assets/life.lib") };
/// A library of spaceships.
pub const SPACESHIPS: Builtin = Builtin { title: "Spaceships", text: include_str!("../../assets/spaceship.lib") };

/// The pattern that is shown at the first start.
pub const WELCOME: Builtin = Builtin { title: "Welcome garden", text: include_str!("../../assets/welcome.rle") };

impl Builtin {
    /// Its patterns, of which there is at least one.
    pub fn read(&self) -> Vec<Document> {
        read(self.text)
    }
}

/// No built-in shape has this name. These have names like it.
#[derive(Debug, thiserror::Error)]
#[error("no built-in shape is named \"{name}\"{}", if similar.is_empty() { String::new() } else { format!("; there are \"{}\"", similar.join("\", \"")) })]
pub struct NoSuchShape {
    name: String,
    similar: Vec<String>,
}

/// The shape of the catalogue or of a built-in library with this name. Letter case and punctuation do not count.
pub fn shape_named(name: &str) -> Result<Document, NoSuchShape> {
    const MAX_SIMILAR: usize = 5;
    let key = |name: &str| name.to_lowercase().replace(|each: char| !each.is_alphanumeric(), "");
    let shapes = [catalogue::documents(), &LIFE.read(), &SPACESHIPS.read()].concat();
    let with_name = |is_it: &dyn Fn(&str) -> bool| shapes.iter().find(|shape| is_it(&shape.about.name));
    if let Some(shape) = with_name(&|own| own == name).or_else(|| with_name(&|own| key(own) == key(name))) {
        return Ok(shape.clone());
    }
    let found = Query::new(name).find(catalogue::documents().iter().map(|shape| &shape.about));
    let similar = found.into_iter().take(MAX_SIMILAR).map(|index| shapes[index].about.name.clone()).collect();
    Err(NoSuchShape { name: name.into(), similar })
}

/// Parses an embedded pattern file, which is known to be valid.
pub fn read(text: &str) -> Vec<Document> {
    let contents = crate::job::at_once(async |pace| format::read(text.as_bytes(), pace).await);
    contents.expect("tests read every built-in pattern").documents
}

/// A built-in shape's first comment, such as "Spaceship, c/4 diagonal, period 4." Tests confirm each.
pub struct Claim<'a> {
    /// The whole comment.
    pub text: &'a str,
    /// What stands before its first comma.
    pub kind: &'a str,
    pub period: Option<u64>,
    pub speed: Option<&'a str>,
    #[cfg(test)]
    pub lifespan: Option<u64>,
}

impl<'a> Claim<'a> {
    /// Reads the shape's first comment, if it has one.
    pub fn of(shape: &'a Document) -> Option<Self> {
        let text = shape.about.comments.first()?;
        let parts = || text.trim_end_matches('.').split(", ");
        let number = |label: &str| parts().find_map(|part| part.strip_prefix(label)?.parse().ok());
        Some(Self {
            text,
            kind: parts().next()?,
            period: number("period "),
            speed: parts().find(|part| part.contains("c/")),
            #[cfg(test)]
            lifespan: number("lifespan "),
        })
    }

    /// The generations it takes to move one cell, for a speed such as c/2.
    pub fn slowness(&self) -> Option<i64> {
        let after_slash = self.speed?.strip_prefix("c/")?;
        let divisor = after_slash.split(' ').next()?;
        divisor.parse().ok()
    }

    /// Whether it emits or leaves something in every period, as a gun or a puffer does.
    pub fn is_machine(&self) -> bool {
        ["Gun", "Puffer", "Rake"].contains(&self.kind)
    }

    /// Whether the shape comes back as a whole, unlike a gun or a puffer.
    pub fn repeats(&self) -> bool {
        ["Still life", "Oscillator", "Spaceship"].contains(&self.kind)
    }
}
