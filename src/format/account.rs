//! Whether a result holds all that its file held, and whether a format would give all of it back.
//!
//! A reader accounts for each piece of text that it keeps, as cells, as a setting or as a comment. The reading is whole
//! only if those pieces add up to the file. So whatever a reader skips counts as lost, without being listed.

use super::{About, Document, Format, read_in_detail, write};
use crate::job::Pace;
use crate::pattern::{Cell, Pattern, Site};
use crate::rule::RuleBook;

/// How many bytes of a text, other than white space, a result holds. Any loss or guess marks it incomplete for good.
#[derive(Clone, Copy, Debug, Default)]
pub struct Account {
    kept: usize,
    is_spoiled: bool,
}

impl Account {
    pub(super) fn keep(&mut self, text: &str) {
        self.kept += visible_bytes(text);
    }

    pub(super) fn spoil(&mut self) {
        self.is_spoiled = true;
    }

    pub(super) fn add(&mut self, other: Self) {
        self.kept += other.kept;
        self.is_spoiled |= other.is_spoiled;
    }

    /// Whether all of this text is accounted for.
    pub(super) fn covers(self, text: &str) -> bool {
        !self.is_spoiled && self.kept == visible_bytes(text)
    }
}

fn visible_bytes(text: &str) -> usize {
    // A count that fits a byte is many times faster, since it vectorises.
    let count_in = |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(byte > b' ')).sum::<u8>();
    text.as_bytes().chunks(128).map(|chunk| usize::from(count_in(chunk))).sum()
}

/// Whether the documents come back the same from a file in this format. The book has the rule files around that file.
pub async fn round_trips(documents: &[Document], format: Format, book: &RuleBook, pace: &Pace) -> bool {
    let samples: Vec<Document> = documents.iter().map(sample).collect();
    let Ok(written) = write(&samples, format.into(), pace).await else { return false };
    let Ok(reading) = read_in_detail(&written.bytes, book, pace).await else { return false };
    let is_same =
        |(one, other): (&Document, &Document)| one.world == other.world && words(&one.about) == words(&other.about);
    let again = &reading.contents.documents;
    again.len() == samples.len() && samples.iter().zip(again).all(is_same)
}

/// Every writer keeps a pattern's shape or fails. So one cell, at the corner and in the highest state, stands for all.
fn sample(document: &Document) -> Document {
    let Document { world, about } = document;
    let Some(bounds) = world.cells.bounds() else { return document.clone() };
    let cell = Pattern::from_sites([Site { cell: Cell::ORIGIN, state: world.cells.highest_state() }]);
    Document { world: world.with_cells(&cell.translated(&bounds.min)), about: about.clone() }
}

/// Writing may break long lines and drop blank ones.
fn words(about: &About) -> [String; 3] {
    [&about.name, &about.author, &about.comments.concat()].map(|text| text.replace(char::is_whitespace, ""))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::tests::{open, save, zip_of};
    use crate::job::at_once;

    const RULE_FILE: &str = "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n";
    const WHOLE: [&str; 12] = [
        "#CXRLE Pos=-1,2 Gen=3\n#N Name\n#O Author\n#C Words\nx = 3, y = 2, rule = B36/S23\n3o$\n#C Inside\no!\nAfter\n",
        "x = 6, y = 1, rule = LifeHistory\r\nABCDEF!\r\n",
        "#r 23/36\nx = 1, y = 1\no!",
        "x = 1, y = 1\no!\nx = 2, y = 1\n2o!\n",
        "bo$2bo$3o!",
        "[M2] (golly 4.3)\n#R B3/S23\n#G 4\n#C Words\n*$\n4 1 0 0 0\n",
        "!Name: Café\n! Words\n.O\n\nOO\n",
        "#Life 1.05\n#D Words\n#N\n#P 1 2\n.*\n**\n",
        "#Life 1.06\n#R 23/36\n0 0\n1 -4\n",
        "| Above\n[One]\n| Words\no$o\n\n[Two]\noo\n",
        "3\n2\n010\n110\n",
        "O O\n OO\n",
    ];

    fn has_unread(bytes: impl AsRef<[u8]>) -> bool {
        at_once(async |pace| read_in_detail(bytes.as_ref(), &RuleBook::default(), pace).await).unwrap().has_unread
    }

    #[test]
    fn ordinary_files_and_all_that_is_written_are_read_whole() {
        for text in WHOLE.map(String::from).into_iter().chain([format!("x = 1, y = 1, rule = Fade\nB!\n{RULE_FILE}")]) {
            assert!(!has_unread(&text), "{text}");
            for format in [Format::Rle, Format::Viv, Format::Library, Format::Plaintext] {
                assert!(!has_unread(save(&open(&text), format).unwrap().bytes), "{text} as {format:?}");
            }
        }
        for format in Format::ALL {
            assert!(!has_unread(save(&open(WHOLE[0]), format).unwrap().bytes), "{format:?}");
        }
    }

    #[test]
    fn whatever_is_passed_over_or_guessed_makes_a_reading_partial() {
        let long_comment = format!("#C {}\no!", "word ".repeat(20_000));
        let unused_rule = format!("x = 1, y = 1\no!\n{RULE_FILE}");
        for text in [
            "x = 9, y = 1, rule = B3/S23:T4,4\n9o!",
            "Look: [code]o![/code] Nice.",
            "Look:\n```\n.O\n```\n",
            "Dear all,\nx = 1, y = 1\no!\n",
            "Dear all,\n#Life 1.06\n0 0\n",
            "#C Above\n[M2]\n*$\n",
            "[M2] by me\n*$\n",
            "[M2]\n#FRAMES 2\n*$\n4 1 0 0 0\n**$\n4 3 0 0 0\n",
            "[One]\nIt is small.\no\n",
            "[One] is small\no\n",
            "| About the file\n\n[One]\no\n",
            "x = 2, y = 1\nxo!",
            "x = 1, y = 1, gen = 5\no!",
            "#P 10 10\nx = 1, y = 1\no!",
            "#CXRLE Pos=0,0 Speed=3\nx = 1, y = 1\no!",
            "#r 23/36\nx = 1, y = 1, rule = B3/S23\no!",
            "x = 1, y = 1\no!\nx = 2, y = 1\n2?!\n",
            "#Life 1.06\n#R 23/36\n#R 23/3\n0 0\n",
            "#MCell 4.20\n#SPEED 20\n#L A\n",
            ",a,b,c\nd,0,1,0\ne,1,1,0\nf,0,0,0\n",
            "{\"cells\": [[0, 1, 0], [1, 1, 0]], \"owner\": \"me\"}",
            "xs4_33\n# The block",
            "P1\n2 1\n1 0\n",
            RULE_FILE,
            &unused_rule,
            &long_comment,
        ] {
            let reading = at_once(async |pace| read_in_detail(text.as_bytes(), &RuleBook::default(), pace).await);
            assert!(reading.is_ok_and(|reading| reading.has_unread), "{text:.80}");
        }
        assert!(has_unread(b"#C \xcf\xf0\xe8\xe2\xe5\xf2\no!"));
        assert!(has_unread(zip_of(&[("guns/a.rle", "o!")])));
    }

    proptest::proptest! {
        #[test]
        fn words_put_anywhere_are_either_kept_or_missed(file in 0..WHOLE.len(), at in 0..90usize, mark in "\n?[#!| ]?[CP]? ") {
            let text = WHOLE[file];
            let (before, after) = text.split_at(text.floor_char_boundary(at));
            let text = format!("{before}{mark}Marginalia\n{after}");
            let reading = at_once(async |pace| read_in_detail(text.as_bytes(), &RuleBook::default(), pace).await);
            if let Some(reading) = reading.ok().filter(|reading| !reading.has_unread) {
                let kept = |document: &Document| words(&document.about).concat().contains("Marginalia");
                assert!(reading.contents.documents.iter().any(kept), "{text}");
            }
        }
    }

    #[test]
    fn a_format_carries_only_what_comes_back() {
        let carriers = |text: &str| -> Vec<&str> {
            let documents = at_once(async |pace| crate::format::read(text.as_bytes(), pace).await).unwrap().documents;
            let carries = |&format: &Format| {
                at_once(async |pace| round_trips(&documents, format, &RuleBook::default(), pace).await)
            };
            Format::ALL.into_iter().filter(carries).map(Format::extension).collect()
        };
        assert_eq!(carriers("#N A\nbo$o!"), ["rle", "mc", "cells", "lif", "lib", "viv"]);
        assert_eq!(carriers("#CXRLE Pos=3,3\no!"), ["rle", "mc", "lif", "viv"]);
        assert_eq!(carriers("#CXRLE Gen=3\no!"), ["rle", "mc", "viv"]);
        assert_eq!(carriers("x = 2, y = 1, rule = LifeHistory\nAB!"), ["rle", "mc", "viv"]);
        assert_eq!(carriers(&format!("x = 1, y = 1, rule = Fade\nA!\n{RULE_FILE}")), ["rle", "viv"]);
        assert_eq!(carriers("3\n2\n010\n110\n"), ["rle", "mc", "lif", "gol", "viv"]);
        assert_eq!(carriers("[A]\no\n[B]\noo\n"), ["lib"]);
    }
}
