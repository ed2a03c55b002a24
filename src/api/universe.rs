//! A universe: what it holds, running it, and writing it.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use dashu_int::UBig;

use super::{Cancel, Count, Error, ErrorKind, Reader, error};
use crate::engine::Evolver;
use crate::format::{self, Document, Target};
use crate::host;
use crate::pattern::Pattern;
use crate::picture::export::{Kind, Picture};
use crate::world::World;

/// The most cells that [`Universe::cells`] gives.
const MAX_LISTED: u64 = 100_000_000;

/// Cells under a rule, at some generation. Cloning one is cheap.
///
/// ```
/// let mut blinker = vivarium::Universe::new([(-1, 0), (0, 0), (1, 0)], "B3/S23")?;
/// blinker.advance(1)?;
/// assert_eq!(blinker.cells()?, [(0, -1), (0, 0), (0, 1)]);
/// # Ok::<(), vivarium::Error>(())
/// ```
pub struct Universe {
    pub(crate) document: Document,
    pub(super) cancel: Cancel,
    /// It stays warm from one `advance` to the next. The mutex only makes the universe `Sync`.
    evolver: Mutex<Option<Box<Evolver>>>,
}

impl Clone for Universe {
    fn clone(&self) -> Self {
        Self { cancel: self.cancel.clone(), ..Self::of(self.document.clone()) }
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Universe").field(&self.document).finish()
    }
}

impl Universe {
    pub(crate) fn of(document: Document) -> Self {
        Self { document, cancel: Cancel::new(), evolver: Mutex::default() }
    }

    /// Another world, which is cancelled along with this one.
    pub(super) fn beside(&self, world: World) -> Self {
        Self { cancel: self.cancel.clone(), ..Self::of(Document { world, ..Document::default() }) }
    }

    pub(crate) fn world(&self) -> &World {
        &self.document.world
    }

    /// Generation 0 of these cells (x rightward, y downward) under a rule such as `B3/S23`.
    ///
    /// ```
    /// assert_eq!(vivarium::Universe::new([(0, 0)], "HighLife")?.rule(), "B36/S23");
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn new(cells: impl IntoIterator<Item = (i32, i32)>, rule: &str) -> Result<Self, Error> {
        let cells = Pattern::from_cells(cells.into_iter().map(|(x, y)| (x.into(), y.into())));
        let world = World::new(&cells, Reader::new().rule(rule)?, UBig::ZERO);
        Ok(Self::of(Document { world, ..Document::default() }))
    }

    /// An object of the catalogue, by its name in any letter case.
    ///
    /// ```
    /// assert_eq!(vivarium::Universe::shape("snark")?.population(), 49.into());
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn shape(name: &str) -> Result<Self, Error> {
        crate::builtin::shape_named(name).map(Self::of).map_err(ErrorKind::Invalid.because())
    }

    /// The name that its file gives it, which may be empty.
    ///
    /// ```
    /// assert_eq!(vivarium::read(b"#N Blinker\nx = 3, y = 1\n3o!")?[0].name(), "Blinker");
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn name(&self) -> &str {
        &self.document.about.name
    }

    /// The rule in its canonical spelling.
    ///
    /// ```
    /// assert_eq!(vivarium::Universe::new([], "23/3")?.rule(), "B3/S23");
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn rule(&self) -> String {
        self.world().rule.to_string()
    }

    /// How many states its rule has, from 2 to 256.
    ///
    /// ```
    /// assert_eq!(vivarium::Universe::new([], "Brian's Brain")?.state_count(), 3);
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn state_count(&self) -> usize {
        self.world().rule.states()
    }

    /// The generation it has reached.
    ///
    /// ```
    /// assert_eq!(vivarium::read(b"#CXRLE Gen=40\nx = 3, y = 1\n3o!")?[0].generation(), 40.into());
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn generation(&self) -> Count {
        Count(self.world().generation.clone())
    }

    /// The number of cells that are not in state 0.
    ///
    /// ```
    /// assert_eq!(vivarium::read(b"3o!")?[0].population().to_u64(), Some(3));
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn population(&self) -> Count {
        Count(self.world().cells.population())
    }

    /// The cells that are not in state 0, in reading order. It fails beyond 100 million cells, or coordinates of 2^60.
    ///
    /// ```
    /// assert_eq!(vivarium::read(b"bo$o!")?[0].cells()?, [(1, 0), (0, 1)]);
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn cells(&self) -> Result<Vec<(i64, i64)>, Error> {
        Ok(self.listable()?.cells().collect())
    }

    /// [`Self::cells`], each with its state.
    ///
    /// ```
    /// assert_eq!(vivarium::read(b"x = 2, y = 1, rule = /2/3\nAB!")?[0].states()?, [(0, 0, 1), (1, 0, 2)]);
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn states(&self) -> Result<Vec<(i64, i64, u8)>, Error> {
        Ok(self.listable()?.sites().map(|site| (site.cell.x, site.cell.y, site.state)).collect())
    }

    fn listable(&self) -> Result<Pattern, Error> {
        let too_far = || Error::new(ErrorKind::TooLarge, "the cells are too far from the origin to list");
        let cells = self.world().cells.small().ok_or_else(too_far)?;
        if cells.root().population() > MAX_LISTED {
            return Err(Error::new(
                ErrorKind::TooLarge,
                format_args!("there are more than {MAX_LISTED} cells to list"),
            ));
        }
        Ok(cells)
    }

    /// From now on, this can end its long work, and that of its clones and of the universes that it gives.
    ///
    /// ```
    /// let (cancel, mut universe) = (vivarium::Cancel::new(), vivarium::read(b"3o!")?.remove(0));
    /// universe.set_cancel(&cancel);
    /// cancel.cancel();
    /// assert!(universe.identify().is_err());
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn set_cancel(&mut self, cancel: &Cancel) {
        self.cancel = cancel.clone();
    }

    /// Runs on with the fastest engine, which stays warm for the next call. If that fails, it keeps the last generation
    /// that was finished.
    ///
    /// ```
    /// let mut universe = vivarium::read(b"b2o$2o$bo!")?.remove(0);
    /// universe.advance(1103)?;
    /// assert_eq!(universe.population(), 116.into());
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn advance(&mut self, generations: impl Into<Count>) -> Result<(), Error> {
        let Count(generations) = generations.into();
        let kept = self.evolver.get_mut().unwrap_or_else(PoisonError::into_inner);
        // An evolver that is cancelled is half changed, and is not put back.
        let mut evolver = kept.take().unwrap_or_else(|| Evolver::new(host::engine_settings()).into());
        let advance =
            self.cancel.finish(async |pace| evolver.advance(&self.document.world, &generations, pace).await)?;
        *kept = Some(evolver);
        self.document.world = advance.world;
        advance.error.map(error::of_engine).map_or(Ok(()), Err)
    }

    /// The bytes of a file, in the format that its name asks for, such as `glider.rle` or `big.mc.gz`.
    ///
    /// ```
    /// assert!(vivarium::read(b"3o!")?[0].write("blinker.cells")?.ends_with(b"OOO\n"));
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn write(&self, file_name: &str) -> Result<Vec<u8>, Error> {
        let target = Target::for_name(file_name).map_err(ErrorKind::Write.because())?;
        let documents = std::slice::from_ref(&self.document);
        let written = self.cancel.finish(async |pace| format::write(documents, target, pace).await)?;
        Ok(written.map_err(ErrorKind::Write.because())?.bytes)
    }

    /// The bytes of a picture, as the name asks: a `.png`, or a `.gif` of one period or else of 100 generations.
    ///
    /// ```
    /// assert!(vivarium::read(b"3o!")?[0].render("blinker.gif")?.starts_with(b"GIF"));
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn render(&self, file_name: &str) -> Result<Vec<u8>, Error> {
        let kind = Kind::for_name(file_name).map_err(ErrorKind::Write.because())?;
        let picture = Picture::of(self.document.clone());
        let written = self.cancel.finish(async |pace| picture.encode(kind, host::engine_settings(), pace).await)?;
        Ok(written.map_err(ErrorKind::Write.because())?.bytes)
    }
}
