//! The catalogue and the gallery. The desktop build embeds them. The web build fetches them after its first frame, so
//! there they are missing for a while.

use std::sync::OnceLock;

/// A file in `assets/`.
pub struct Asset {
    pub path: &'static str,
    embedded: Option<&'static str>,
    fetched: OnceLock<String>,
}

macro_rules! asset {
    ($($part:literal),*) => {
        Asset {
            path: concat!($($part),*),
            #[cfg(not(all(target_arch = "wasm32", feature = "gui")))]
            embedded: Some(include_str!(concat!("../../assets/", $($part),*))),
            #[cfg(all(target_arch = "wasm32", feature = "gui"))]
            embedded: None,
            fetched: OnceLock::new(),
        }
    };
}

macro_rules! gallery {
    ($($name:literal,)*) => {
        /// The wonders, in the order of their cards.
        pub static GALLERY: [Asset; [$($name),*].len()] = [$(asset!("gallery/", $name, ".rle")),*];
    };
}

pub static CATALOGUE: Asset = asset!("catalogue.tsv");

// The most striking cards come first.
gallery! {
    "gun", "spirals", "spacefiller", "loops", "snowflake", "knightship", "wireworld", "breeder", "zoo",
    "bugs", "printer", "kaleidoscope", "puffer", "rake", "cordership", "maze", "primes", "day-night",
    "garden", "snarks", "brain", "ant", "fleet", "rule-30", "acorn", "race", "replicator",
    "star-wars", "crossfire", "synthesis", "acorn-box", "gates", "adder", "unmixing",
}

impl Asset {
    pub fn text(&self) -> Option<&str> {
        self.embedded.or(self.fetched.get().map(String::as_str))
    }

    #[cfg(target_arch = "wasm32")]
    pub fn supply(&self, text: String) {
        self.fetched.get_or_init(|| text);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The browser tests compare the page's list of assets with the same folder.
    #[test]
    fn the_gallery_lists_every_file_in_its_folder() {
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/gallery")).unwrap();
        let mut files: Vec<_> = folder.map(|file| format!("gallery/{}", file.unwrap().file_name().display())).collect();
        let mut listed: Vec<_> = GALLERY.iter().map(|asset| asset.path).collect();
        files.sort();
        listed.sort();
        assert_eq!(listed, files);
    }
}
