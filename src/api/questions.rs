//! What a universe is, and what will become of it.

use super::{Count, Error, ErrorKind, Universe, error};
use crate::analysis::{self, SoupSearcher, forecast};
use crate::host;
use crate::search::{Findings, Plan, Symmetry};

/// What a repeating pattern is.
///
/// ```
/// let glider: vivarium::Identity = vivarium::read(b"bo$2bo$3o!")?[0].identify()?;
/// assert_eq!((glider.period, glider.displacement), (4, (1, 1)));
/// # Ok::<(), vivarium::Error>(())
/// ```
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
        let analysis::Identity { period, dx, dy, apgcode, name, .. } = identity;
        Self { period, displacement: (dx, dy), apgcode, name: name.map(String::from) }
    }
}

/// A kind of object that soups have left.
///
/// ```
/// let finds = vivarium::Universe::new([], "Life")?.search_soups("example", 50)?;
/// let commonest: &vivarium::Find = &finds[finds.len() - 1];
/// assert!(commonest.count > 100 && commonest.soup.population() > 50.into());
/// # Ok::<(), vivarium::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Find {
    /// What it is.
    pub identity: Identity,
    /// How many there were.
    pub count: u64,
    /// The first soup that left one.
    pub soup: Universe,
}

impl Universe {
    /// A digest of the cells that is the same wherever they lie, and however they are turned or mirrored.
    ///
    /// ```
    /// let [one, other] = ["bo$2bo$3o!", "3o$o$bo!"].map(|rle| vivarium::read(rle.as_bytes()));
    /// assert_eq!(one?[0].digest()?, other?[0].digest()?);
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn digest(&self) -> Result<String, Error> {
        self.cancel.finish(async |pace| self.world().cells.digest(self.world().rule.lattice(), pace).await)
    }

    /// What the whole pattern is. It fails if the pattern is not seen to repeat.
    ///
    /// ```
    /// assert_eq!(vivarium::read(b"2o$2o!")?[0].identify()?.name.as_deref(), Some("block"));
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn identify(&self) -> Result<Identity, Error> {
        let identity = self.cancel.finish(async |pace| analysis::identify(self.world(), pace).await)?;
        identity.map(Identity::from).map_err(error::of_analysis)
    }

    /// The objects present now and how many there are of each, the commonest first.
    ///
    /// ```
    /// let (blinker, count) = vivarium::read(b"3o9b3o!")?[0].census()?.remove(0);
    /// assert_eq!((blinker.period, count), (2, 2));
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn census(&self) -> Result<Vec<(Identity, usize)>, Error> {
        let census = self.cancel.finish(async |pace| analysis::census(self.world(), pace).await)?;
        let tallies = census.map_err(error::of_analysis)?.tallies;
        Ok(tallies.into_iter().map(|tally| (tally.identity.into(), tally.places.len())).collect())
    }

    /// The universe in the generation in which it settles, if that is proved within so many generations.
    ///
    /// ```
    /// let ash = vivarium::read(b"b2o$2o$bo!")?[0].fate(100_000)?;
    /// assert_eq!(ash.map(|ash| ash.generation()), Some(1103.into()));
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn fate(&self, generations: impl Into<Count>) -> Result<Option<Self>, Error> {
        let (Count(limit), settings) = (generations.into(), host::engine_settings());
        let fate =
            self.cancel.finish(async |pace| analysis::run_to_fate(self.world(), &limit, settings, pace).await)?;
        Ok(fate.map_err(error::of_analysis)?.ok().map(|fate| self.beside(fate.world)))
    }

    /// What would come of adding a shape where it is, in words. There is none if nothing is near it, or far too much.
    ///
    /// ```
    /// let mut glider = vivarium::read(b"bo$2bo$3o!")?.remove(0);
    /// glider.shift(-8, -8);
    /// let forecast = vivarium::read(b"2o$2o!")?[0].forecast(&glider)?;
    /// assert!(forecast.is_some_and(|words| !words.contains("misses")));
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn forecast(&self, shape: &Self) -> Result<Option<String>, Error> {
        let aim = self.cancel.finish(async |pace| forecast::aim(self.world(), &shape.world().cells, pace).await)?;
        Ok(aim.map(|aim| aim.forecast.verdict.to_string()))
    }

    /// What so many of Catagolue's 16 x 16 soups leave under its rule, the rarest first. Each soup's seed is the prefix
    /// and its number.
    ///
    /// ```
    /// let finds = vivarium::Universe::new([], "Life")?.search_soups("example", 50)?;
    /// assert!(finds.iter().any(|find| find.identity.name.as_deref() == Some("glider")));
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn search_soups(&self, prefix: &str, soups: u64) -> Result<Vec<Find>, Error> {
        let rule = self.world().rule.clone();
        let plan =
            Plan { rule, prefix: prefix.into(), symmetry: Symmetry::ALL[0], size: None, densities: vec![0.5], soups };
        let mut findings = Findings::new(plan.checked().map_err(ErrorKind::Invalid.because())?);
        let mut searcher = SoupSearcher::new(&findings.plan.rule, host::engine_settings());
        for number in 0..soups {
            findings.add(self.cancel.finish(async |pace| searcher.settle(&findings.plan.cells(number), pace).await)?);
        }
        let find = |find: &crate::search::Find| Find {
            identity: find.object_kind.identity.clone().into(),
            count: find.count,
            soup: self.beside(findings.plan.document(find.soup, "").world),
        };
        Ok(findings.rarest_first().into_iter().map(find).collect())
    }
}
