//! Numbers of any size.

use std::str::FromStr;

use dashu_int::UBig;
use derive_more::Display;

use super::{Error, ErrorKind};
use crate::number;

/// A generation or a population, of any size. It parses from `1103`, `1e9` or `2^100`.
///
/// ```
/// let count: vivarium::Count = "2^100".parse()?;
/// assert_eq!(count.to_string(), "1267650600228229401496703205376");
/// # Ok::<(), vivarium::Error>(())
/// ```
#[derive(Clone, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) UBig);

impl Count {
    /// It as an integer, if it fits one.
    ///
    /// ```
    /// assert_eq!("1e9".parse::<vivarium::Count>()?.to_u64(), Some(1_000_000_000));
    /// assert_eq!("2^64".parse::<vivarium::Count>()?.to_u64(), None);
    /// # Ok::<(), vivarium::Error>(())
    /// ```
    pub fn to_u64(&self) -> Option<u64> {
        (&self.0).try_into().ok()
    }
}

impl From<u64> for Count {
    fn from(count: u64) -> Self {
        Self(count.into())
    }
}

impl FromStr for Count {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        number::parse_count(text).map(Self).map_err(ErrorKind::Invalid.because())
    }
}
