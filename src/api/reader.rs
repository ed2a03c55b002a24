//! Reading patterns.

use std::path::{Path, PathBuf};

use super::{Cancel, Error, ErrorKind, Universe};
use crate::format::{self, Answers, Contents, Document};
use crate::host;
use crate::rule::{Rule, RuleBook};

/// Reads a file in any format that Vivarium knows. A library, a zip or a post may give several universes, and
/// any other file gives one. A History or Super pattern opens under its base rule, unless it has boundary cells, which
/// change what lives; see [`Reader`].
///
/// ```
/// assert_eq!(vivarium::read(b"bo$2bo$3o!")?[0].population(), 5.into());
/// # Ok::<(), vivarium::Error>(())
/// ```
pub fn read(bytes: &[u8]) -> Result<Vec<Universe>, Error> {
    Reader::new().read(bytes)
}

/// Reads files as [`read`] does, with choices.
///
/// ```
/// let reader = vivarium::Reader::new().guess(true).keep_marks(true);
/// assert_eq!(reader.read(b"3o!")?.len(), 1);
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
    ///
    /// ```
    /// assert_eq!(vivarium::Reader::new().read(b"xq4_153")?[0].rule(), "B3/S23");
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether History and Super patterns keep their rule and their marks even where those do not change what lives.
    ///
    /// ```
    /// let marked = vivarium::Reader::new().keep_marks(true).read(b"x = 3, y = 1, rule = LifeHistory\nACD!")?;
    /// assert_eq!(marked[0].states()?, [(0, 0, 1), (1, 0, 3), (2, 0, 4)]);
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    #[must_use]
    pub fn keep_marks(self, keeps_marks: bool) -> Self {
        Self { keeps_marks, ..self }
    }

    /// Whether a grid or a picture that can be read in several ways gets the likeliest reading, and not an error.
    ///
    /// ```
    /// let unclear = b".#.\n+.#\n###";
    /// assert!(vivarium::read(unclear).is_err() && vivarium::Reader::new().guess(true).read(unclear).is_ok());
    /// ```
    #[must_use]
    pub fn guess(self, guesses: bool) -> Self {
        Self { guesses, ..self }
    }

    /// A folder of rule files, which is tried before the player's own and Golly's.
    ///
    /// ```
    /// let reader = vivarium::Reader::new().rules("assets/rules");
    /// assert_eq!(reader.read(b"x = 2, y = 1, rule = WireWorld\nAC!")?[0].state_count(), 4);
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    #[must_use]
    pub fn rules(self, folder: impl Into<PathBuf>) -> Self {
        Self { rules: Some(folder.into()), ..self }
    }

    /// The universes of a file in any format.
    ///
    /// ```
    /// assert_eq!(vivarium::Reader::new().read(b"[a]\noo\n[b]\nooo")?.len(), 2);
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn read(&self, bytes: &[u8]) -> Result<Vec<Universe>, Error> {
        let answers = Answers { takes_best_reading: self.guesses, ..Answers::default() };
        let reading =
            Cancel::new().finish(async |pace| format::read_answered(bytes, &self.book(), &answers, pace).await)?;
        Ok(self.universes(reading.map_err(ErrorKind::Read.because())?.contents))
    }

    /// The universes of a file or a folder. Rule files beside it are found too.
    ///
    /// ```
    /// assert!(vivarium::Reader::new().open("assets/life.lib")?.iter().any(|each| each.name() == "Glider"));
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Vec<Universe>, Error> {
        let path = path.as_ref();
        let failure = |cause| Error::new(ErrorKind::Read, format_args!("cannot open {}: {cause}", path.display()));
        if path.is_dir() {
            let answers = Answers { takes_best_reading: self.guesses, ..Answers::default() };
            let opened =
                Cancel::new().finish(async |pace| host::open_folder(path, &self.book(), &answers, pace).await)?;
            return Ok(self.universes(opened.map_err(failure)?.contents));
        }
        let bytes = Cancel::new().finish(async |pace| host::read_path(path, pace).await)?.map_err(failure)?;
        let book = host::with_rules_in(path.parent().unwrap_or(path), &self.book());
        let answers = Answers { takes_best_reading: self.guesses, ..Answers::default() };
        let reading = Cancel::new().finish(async |pace| format::read_answered(&bytes, &book, &answers, pace).await)?;
        Ok(self.universes(reading.map_err(|cause| failure(cause.into()))?.contents))
    }

    fn universes(&self, contents: Contents) -> Vec<Universe> {
        let universe = |Document { world, about }| {
            let world = if self.keeps_marks { world } else { world.without_idle_marks() };
            Universe::of(Document { world, about })
        };
        contents.documents.into_iter().map(universe).collect()
    }

    fn book(&self) -> RuleBook {
        let installed = host::installed_rules();
        self.rules.iter().fold(installed, |book, folder| host::with_rules_in(folder, &book))
    }

    pub(crate) fn rule(&self, text: &str) -> Result<Rule, Error> {
        self.book().rule(text).map_err(ErrorKind::Rule.because())
    }
}
