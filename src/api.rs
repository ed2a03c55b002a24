//! What a script may use. Every item here is a promise, so none exposes a dependency's types.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use dashu_int::UBig;
use derive_more::Display;

use crate::engine::Evolver;
use crate::format::{self, Document, Target};
use crate::job::{Job, Pace};
use crate::pattern::Pattern;
use crate::rule::RuleBook;
use crate::world::World;
use crate::{analysis, host, number};

/// Why something could not be done, in words for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    /// This is the library's edge, where an error becomes words.
    fn new(cause: impl fmt::Display) -> Self {
        Self(cause.to_string())
    }
}

/// The most cells that [`Universe::cells`] gives.
const MAX_LISTED: u64 = 100_000_000;

/// Why the cells cannot be listed.
#[derive(Debug, thiserror::Error)]
enum ListError {
    #[error("the cells are too far from the origin to list")]
    TooFar,
    #[error("there are more than {MAX_LISTED} cells to list")]
    TooMany,
}

/// Does the work without pausing. It gets a real clock, by which the engines time each other.
fn finish<T>(work: impl AsyncFnOnce(&Pace) -> T) -> T {
    Job::new(host::clock, work).finish()
}

/// A generation or a population, of any size. It parses from `1103`, `1e9` or `2^100`.
#[derive(Clone, Debug, Display, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count(UBig);

impl From<u64> for Count {
    fn from(count: u64) -> Self {
        Self(count.into())
    }
}

impl FromStr for Count {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        number::parse_count(text).map(Self).map_err(Error::new)
    }
}

/// Cells under a rule, at some generation. Cloning one is cheap.
#[derive(Clone, Debug)]
pub struct Universe(Document);

/// What a repeating pattern is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// Generations until its shape comes back: 1 for a still life.
    pub period: u64,
    /// How far it moves in a period, rightward and downward.
    pub displacement: (i64, i64),
    /// Its code on Catagolue, unless it is too large for one.
    pub apgcode: Option<String>,
    /// Its common name, if it has one.
    pub name: Option<String>,
}

impl From<analysis::Identity> for Identity {
    fn from(identity: analysis::Identity) -> Self {
        let analysis::Identity { period, dx, dy, apgcode, name } = identity;
        Self { period, displacement: (dx, dy), apgcode, name: name.map(String::from) }
    }
}

/// Reads a file in any format that Vivarium knows. A library, a zip or a post may give several universes, and
/// any other file gives one. A History or Super pattern opens under its base rule, unless it has boundary cells, which
/// change what lives; see [`Reader`].
pub fn read(bytes: &[u8]) -> Result<Vec<Universe>, Error> {
    Reader::new().read(bytes)
}

/// Reads files as [`read`] does, with choices.
///
/// ```
/// let marked = vivarium::Reader::new().keep_marks(true).read(b"x = 3, y = 1, rule = LifeHistory\nACD!")?;
/// assert_eq!(marked[0].states()?, [(0, 0, 1), (1, 0, 3), (2, 0, 4)]);
/// # Ok::<(), vivarium::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    keeps_marks: bool,
    guesses: bool,
    rules: Option<PathBuf>,
}

impl Reader {
    /// One that reads just as [`read`] does.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether History and Super patterns keep their rule and their marks even where those do not change what lives.
    #[must_use]
    pub fn keep_marks(self, keeps_marks: bool) -> Self {
        Self { keeps_marks, ..self }
    }

    /// Whether a grid or a picture that can be read in several ways gets the likeliest reading, and not an error.
    #[must_use]
    pub fn guess(self, guesses: bool) -> Self {
        Self { guesses, ..self }
    }

    /// A folder of rule files, which is tried before the player's own and Golly's.
    #[must_use]
    pub fn rules(self, folder: impl Into<PathBuf>) -> Self {
        Self { rules: Some(folder.into()), ..self }
    }

    /// The universes of a file in any format.
    pub fn read(&self, bytes: &[u8]) -> Result<Vec<Universe>, Error> {
        let answers = format::Answers { takes_best_reading: self.guesses, ..format::Answers::default() };
        let reading = finish(async |pace| format::read_answered(bytes, &self.book(), &answers, pace).await)
            .map_err(Error::new)?;
        let universe = |Document { world, about }| {
            let world = if self.keeps_marks { world } else { world.without_idle_marks() };
            Universe(Document { world, about })
        };
        Ok(reading.contents.documents.into_iter().map(universe).collect())
    }

    fn book(&self) -> RuleBook {
        let installed = host::installed_rules();
        self.rules.iter().fold(installed, |book, folder| host::with_rules_in(folder, &book))
    }
}

impl Universe {
    /// Generation 0 of these cells (x rightward, y downward) under a rule such as `B3/S23`.
    pub fn new(cells: impl IntoIterator<Item = (i32, i32)>, rule: &str) -> Result<Self, Error> {
        let cells = Pattern::from_cells(cells.into_iter().map(|(x, y)| (x.into(), y.into())));
        let rule = Reader::new().book().rule(rule).map_err(Error::new)?;
        let world = World::new(&cells, rule, UBig::ZERO);
        Ok(Self(Document { world, ..Document::default() }))
    }

    /// The name that its file gives it, which may be empty.
    pub fn name(&self) -> &str {
        &self.0.about.name
    }

    /// The rule in its canonical spelling.
    pub fn rule(&self) -> String {
        self.0.world.rule.to_string()
    }

    /// The generation it has reached.
    pub fn generation(&self) -> Count {
        Count(self.0.world.generation.clone())
    }

    /// The number of cells that are not in state 0.
    pub fn population(&self) -> Count {
        Count(self.0.world.cells.population())
    }

    /// The cells that are not in state 0, in reading order. It fails beyond 100 million cells, or coordinates of 2^60.
    pub fn cells(&self) -> Result<Vec<(i64, i64)>, Error> {
        Ok(self.listable()?.cells().collect())
    }

    /// [`Self::cells`], each with its state.
    pub fn states(&self) -> Result<Vec<(i64, i64, u8)>, Error> {
        Ok(self.listable()?.sites().map(|site| (site.cell.x, site.cell.y, site.state)).collect())
    }

    fn listable(&self) -> Result<Pattern, Error> {
        let cells = self.0.world.cells.small().ok_or_else(|| Error::new(ListError::TooFar))?;
        if cells.root().population() > MAX_LISTED {
            return Err(Error::new(ListError::TooMany));
        }
        Ok(cells)
    }

    /// Runs on with the fastest engine. On failure it keeps the last generation that was finished.
    pub fn advance(&mut self, generations: impl Into<Count>) -> Result<(), Error> {
        let Count(generations) = generations.into();
        let mut evolver = Evolver::new(host::engine_settings());
        let advance = finish(async |pace| evolver.advance(&self.0.world, &generations, pace).await);
        self.0.world = advance.world;
        advance.error.map(Error::new).map_or(Ok(()), Err)
    }

    /// The bytes of a file, in the format that its name asks for, such as `glider.rle` or `big.mc.gz`.
    pub fn write(&self, file_name: &str) -> Result<Vec<u8>, Error> {
        let target = Target::for_name(file_name).map_err(Error::new)?;
        let documents = std::slice::from_ref(&self.0);
        let written = finish(async |pace| format::write(documents, target, pace).await).map_err(Error::new)?;
        Ok(written.bytes)
    }

    /// What the whole pattern is. It fails if the pattern is not seen to repeat.
    pub fn identify(&self) -> Result<Identity, Error> {
        let identity = finish(async |pace| analysis::identify(&self.0.world, pace).await);
        identity.map(Identity::from).map_err(Error::new)
    }

    /// The objects present now and how many there are of each, the commonest first.
    pub fn census(&self) -> Result<Vec<(Identity, usize)>, Error> {
        let census = finish(async |pace| analysis::census(&self.0.world, pace).await).map_err(Error::new)?;
        let counts = census.tallies.into_iter().map(|tally| (tally.identity.into(), tally.places.len()));
        Ok(counts.collect())
    }
}
