//! The solver's four questions. A search goes on until it ends or is cancelled.

use super::{Area, Error, ErrorKind, Universe, error};
use crate::host;
use crate::job::Pace;
use crate::pattern::Cell;
use crate::solver::{self, Answer, BoxSymmetry, Effort, MAX_GENERATIONS, MAX_MARGIN, SolverError, Wanted};

/// What the solver comes to.
///
/// ```
/// let crowded = vivarium::read(b"bo$3o$bo!")?.remove(0);
/// assert!(matches!(crowded.complete(1, 3)?, vivarium::Solution::None));
/// # Ok::<(), vivarium::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Solution {
    /// A universe, and the generations after which it is the target, or itself again.
    Found(Box<Universe>, u64),
    /// There is none within the margin or the box.
    None,
    /// The target is a Garden of Eden: it has no parent, whatever lies around it.
    Orphan,
    /// No recipe is known.
    GaveUp,
}

impl Universe {
    /// A universe that becomes exactly this one after so many generations, within a margin of its bounding box.
    ///
    /// ```
    /// let vivarium::Solution::Found(parent, _) = vivarium::read(b"o!")?[0].parent(1, 2)? else { panic!() };
    /// assert_eq!(parent.population(), 3.into());
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn parent(&self, generations: usize, margin: usize) -> Result<Solution, Error> {
        check(generations, margin)?;
        self.solve(async |effort, pace| solver::parent(self.world(), generations, margin, effort, pace).await)
    }

    /// This universe with cells added within a margin of its bounding box, so that it has exactly this period.
    ///
    /// ```
    /// let vivarium::Solution::Found(block, _) = vivarium::read(b"2o$o!")?[0].complete(1, 2)? else { panic!() };
    /// assert_eq!(block.population(), 4.into());
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn complete(&self, period: usize, margin: usize) -> Result<Solution, Error> {
        check(period, margin)?;
        self.solve(async |effort, pace| solver::complete(self.world(), period, margin, &[], effort, pace).await)
    }

    /// An oscillator or a ship under this universe's rule, which stays in the area for one period.
    ///
    /// ```
    /// let area = vivarium::Area { x: 0, y: 0, width: 4, height: 4 };
    /// let vivarium::Solution::Found(ship, _) = vivarium::Universe::new([], "Life")?.find(4, (1, 1), area)? else { panic!() };
    /// assert_eq!(ship.identify()?.name.as_deref(), Some("glider"));
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn find(&self, period: usize, (dx, dy): (i32, i32), area: Area) -> Result<Solution, Error> {
        check(period, 0)?;
        let Some(area) = area.rect() else { return Ok(Solution::None) };
        let displacement = Cell::new(dx.into(), dy.into());
        let wanted = Wanted { area, period, displacement, symmetry: BoxSymmetry::NONE, painted: Vec::new() };
        self.solve(async |effort, pace| solver::find(self.world(), &wanted, &[], effort, pace).await)
    }

    /// Gliders that leave just this universe's cells.
    ///
    /// ```
    /// let vivarium::Solution::Found(gliders, _) = vivarium::read(b"2o$2o!")?[0].recipe()? else { panic!() };
    /// assert_eq!(gliders.population(), 10.into());
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn recipe(&self) -> Result<Solution, Error> {
        self.solve(async |effort, pace| solver::recipe(self.world(), effort, pace).await)
    }

    fn solve(
        &self,
        question: impl AsyncFnOnce(&Effort, &Pace) -> Result<Answer, SolverError>,
    ) -> Result<Solution, Error> {
        let effort = Effort::new(host::engine_settings().threads, None);
        Ok(match self.cancel.finish(async |pace| question(&effort, pace).await)?.map_err(error::of_solver)? {
            Answer::Found { world, generations } => Solution::Found(self.beside(world).into(), generations as u64),
            Answer::None => Solution::None,
            Answer::Orphan => Solution::Orphan,
            Answer::GaveUp => Solution::GaveUp,
        })
    }
}

fn check(generations: usize, margin: usize) -> Result<(), Error> {
    if (1..=MAX_GENERATIONS).contains(&generations) && margin <= MAX_MARGIN {
        return Ok(());
    }
    let message = format_args!("generations and periods are 1 to {MAX_GENERATIONS}, and margins up to {MAX_MARGIN}");
    Err(Error::new(ErrorKind::Invalid, message))
}
