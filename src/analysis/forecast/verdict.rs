//! What comes of placing a shape, in words.

use std::fmt;

use dashu_int::UBig;

use crate::analysis::growth::Product;
use crate::number::readable;

/// A verdict names no more kinds of object than this.
const MAX_NAMED: usize = 3;

/// What was seen to happen before the horizon.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// The shape lies on live cells, so it is not itself.
    Overlaps,
    /// The shape and the world go on as each would alone.
    Misses,
    /// Ships meet their end again and again.
    Consumes {
        how: Consumption,
        period: usize,
        debris: usize,
        others_fly_on: bool,
    },
    GunBreaks {
        generation: UBig,
    },
    /// One side is gone, and the other is as it would have been.
    Eaten {
        generation: UBig,
    },
    /// They have become these objects, if any.
    Makes {
        products: Vec<Product>,
        generation: UBig,
    },
    /// They meet, and have not come to rest.
    StillChanging {
        since: UBig,
    },
}

/// Whether one stream ends, or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consumption {
    Eaten,
    Cancelled,
}

impl Verdict {
    /// The verdict without its generation, which is the same for outcomes that are alike.
    pub fn summary(&self) -> String {
        match self {
            Self::Overlaps => "overlaps other cells".into(),
            Self::Misses => "misses".into(),
            Self::Consumes { how, period, debris, others_fly_on } => {
                let verb = if *how == Consumption::Eaten { "eaten" } else { "the streams cancel" };
                let debris = if *debris > 0 { format!(", with {debris} new cells") } else { String::new() };
                format!("{verb}, period {period}{debris}{}", if *others_fly_on { "; other ships fly on" } else { "" })
            }
            Self::GunBreaks { .. } => "the gun breaks".into(),
            Self::Eaten { .. } => "eaten".into(),
            Self::Makes { products, .. } if products.is_empty() => "they vanish".into(),
            Self::Makes { products, .. } => {
                let named: Vec<String> = products.iter().take(MAX_NAMED).map(Product::to_string).collect();
                let more: usize = products.iter().skip(MAX_NAMED).map(|product| product.count).sum();
                named.join(", ") + &if more > 0 { format!(" and {more} more") } else { String::new() }
            }
            Self::StillChanging { .. } => "still changing".into(),
        }
    }

    /// When it comes about, if that is one generation.
    pub fn generation(&self) -> Option<&UBig> {
        match self {
            Self::GunBreaks { generation } | Self::Eaten { generation } | Self::Makes { generation, .. } => {
                Some(generation)
            }
            _ => None,
        }
    }

    /// Lower is cleaner. Among equals, fewer new cells are.
    pub(super) fn rank(&self) -> u8 {
        match self {
            Self::Consumes { debris: 0, .. } => 0,
            Self::Eaten { .. } => 1,
            Self::Makes { .. } => 2,
            Self::Consumes { .. } => 3,
            Self::StillChanging { .. } => 4,
            Self::GunBreaks { .. } => 5,
            Self::Misses | Self::Overlaps => 6,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let summary = self.summary();
        match (self, self.generation()) {
            (Self::StillChanging { since }, _) => {
                write!(out, "they meet at generation {}, and are {summary}", readable(since))
            }
            (_, Some(generation)) => write!(out, "{summary} at generation {}", readable(generation)),
            (_, None) => out.write_str(&summary),
        }
    }
}
