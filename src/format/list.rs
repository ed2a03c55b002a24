//! The formats that can be written, and which one suits a name or a pattern.

use std::pin::Pin;

use super::MAX_BYTES;
use super::budget::Limit;
use super::error::WriteError;
use super::spec::{Spec, ToWrite};
use super::{gol, library, life106, macrocell, plaintext, rle, viv};
use crate::edition::IS_PLAYER;
use crate::job::Pace;
use crate::pattern::Pattern;

/// Makes [`Format`] from a list of modules, each of which has a `SPEC` and a `write`.
macro_rules! formats {
    ($($name:ident: $module:ident,)*) => {
        /// A format that can be written.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Format {
            $($name,)*
        }

        impl Format {
            /// In the order in which they are offered.
            pub const ALL: [Self; [$(Self::$name),*].len()] = [$(Self::$name),*];

            pub(super) fn spec(self) -> &'static Spec {
                match self {
                    $(Self::$name => &$module::SPEC,)*
                }
            }

            /// It is boxed so that the player can leave out all but the two formats of a link.
            pub(super) fn write<'a>(
                self,
                what: &'a ToWrite<'_>,
                out: &'a mut Vec<u8>,
                pace: &'a Pace,
            ) -> Pin<Box<dyn Future<Output = Result<(), WriteError>> + 'a>> {
                match self {
                    $(Self::$name if IS_PLAYER && !matches!(Self::$name, Self::Rle | Self::Macrocell) => unreachable!(),)*
                    $(Self::$name => Box::pin($module::write(what, out, pace)),)*
                }
            }
        }
    };
}

formats! {
    Rle: rle,
    Macrocell: macrocell,
    Plaintext: plaintext,
    Life106: life106,
    Library: library,
    Gol: gol,
    Viv: viv,
}

impl Format {
    /// The usual extension, without its dot.
    pub fn extension(self) -> &'static str {
        self.spec().extensions[0]
    }

    /// One sentence for a person who is choosing a format.
    pub fn description(self) -> &'static str {
        self.spec().description
    }

    /// Whether a file holds many patterns, or only one.
    pub fn holds_many(self) -> bool {
        self.spec().holds_many
    }

    /// The most widely read format that is likely to hold these cells without waste.
    pub fn suiting(cells: &Pattern) -> Self {
        const MOST_CELLS_FOR_RLE: u64 = 20_000_000;
        // Dense cells take eight times as much room in macrocell as in memory.
        const MOST_BYTES_FOR_MACROCELL: usize = MAX_BYTES / 8;
        let leaves = cells.root().leaves();
        let bytes = cells.bytes_beyond(&Pattern::default(), MOST_BYTES_FOR_MACROCELL);
        let fits_macrocell = bytes <= MOST_BYTES_FOR_MACROCELL;
        let fits_rle = cells.root().population() <= MOST_CELLS_FOR_RLE && leaves <= Limit::Blocks.most();
        // RLE would write out the repeated leaves one by one.
        let is_mostly_repeats = leaves > 1024 && leaves > bytes as u64 / 64;
        if fits_macrocell && (is_mostly_repeats || !fits_rle) {
            Self::Macrocell
        } else if fits_rle {
            Self::Rle
        } else {
            Self::Viv
        }
    }
}

/// A format, and whether to gzip it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub format: Format,
    pub gzip: bool,
}

impl Target {
    /// The file extensions that can be written, as text for a message.
    pub fn endings() -> String {
        let [others @ .., last] = Format::ALL.map(|format| format!(".{}", format.extension()));
        format!("{} or {last}, with or without .gz", others.join(", "))
    }

    /// What a file name such as `big.mc.gz` asks for.
    pub fn for_name(name: &str) -> Result<Self, WriteError> {
        let name = name.to_lowercase();
        let unpacked_name = name.strip_suffix(".gz");
        let (_, extension) = unpacked_name.unwrap_or(&name).rsplit_once('.').unwrap_or_default();
        let format = Format::ALL.into_iter().find(|format| format.spec().extensions.contains(&extension));
        let format = format.ok_or_else(|| WriteError::UnknownFormat { endings: Self::endings() })?;
        Ok(Self { format, gzip: unpacked_name.is_some() })
    }
}

impl From<Format> for Target {
    fn from(format: Format) -> Self {
        Self { format, gzip: false }
    }
}
