//! What the tests of all formats share.

mod collections;
mod reading;
mod states;
mod writing;

use std::io::Write;

use dashu_int::{IBig, UBig};
use proptest::prelude::*;

use super::*;
use crate::engine::tests::{GLIDER, R_PENTOMINO, life};
use crate::job::at_once;
use crate::pattern::tests::{any_pattern, picture, seeded, soup};
use crate::pattern::{Blend, Pattern, Point, Rect};
use crate::rule::tests::{any_bounded_topology, any_rule};
use crate::rule::{Rule, Topology};

/// As `run` does, without the marks that change no live cell.
pub(super) fn try_open(bytes: impl AsRef<[u8]>) -> Result<Contents, ReadError> {
    let mut contents = at_once(async |pace| read(bytes.as_ref(), pace).await)?;
    contents.documents.iter_mut().for_each(|document| document.world = document.world.without_idle_marks());
    Ok(contents)
}

pub fn try_answered(bytes: impl AsRef<[u8]>, answers: &Answers) -> Result<Contents, ReadError> {
    Ok(at_once(async |pace| read_answered(bytes.as_ref(), &RuleBook::default(), answers, pace).await)?.contents)
}

pub(super) fn open(bytes: impl AsRef<[u8]>) -> Document {
    try_open(bytes).unwrap().documents.remove(0)
}

pub(super) fn save(document: &Document, target: impl Into<Target>) -> Result<Written, WriteError> {
    at_once(async |pace| write(std::slice::from_ref(document), target.into(), pace).await)
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub(super) fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The R-pentomino in every format and dialect.
const SAMPLES: [&str; 34] = [
    "#N R\nx = 3, y = 3, rule = B3/S23\nb2o$2o$bo!\n",
    "x=111, y=5, rule=B3/S23\n111b$b2o$2o$bo$111b!\n",
    "x = 1, y = 1, rule = Life\nb2\no$2 o$bo\n",
    "X = 3, Y = 3, RULE = B3S23\nB2O$2O$BO!\n",
    "x = 3, y = 3, rule = LifeHistory\nB2A$2CB$DEB!\n",
    "x = 3, y = 3, rule = B3/S23\nb2x$2o$bz3!\nx = 1, y = 1\no!\n",
    "x = 3, y = 3, rule = B3/S23 b2o$2o$bo!\n",
    "This one lasts!\n\nCode: Select all\n\nx = 3, y = 3, rule = B3/S23\nb2o$2o$bo!\n\nSeen it before?\n",
    "Look: [code]x = 3, y = 3\nb2o$2o$bo![/code] Nice.\n",
    "You wrote:\n> x = 3, y = 3\n> b2o$\n> 2o$bo!\n",
    "Look:\n```\n.OO\nOO.\n.O.\n```\n",
    "b2o$2o$bo!\n",
    "!Name: R\n.**\n**\n.*\n",
    ". O O\nO O .\n. O .\n",
    "! \"r\" (cells 5)\n1k1h@!\n.2O\n2O\n.O\n",
    "#Life 1.05\n#N\n#P -1 -1\n.**\n\n**\n#P 0 1\n*\n",
    "#Life 1.06\n-1000000 -7\n-999999 -7\n-1000001 -6\n-1000000 -6\n-1000000 -5\n",
    "[M2] (golly)\n#R B3/S23\n.**$**$.*$\n4 0 0 0 1\n",
    "[M2] (golly)\n#R LifeHistory\n1 2 1 3 5\n1 1 0 0 0\n1 0 1 0 0\n2 1 2 3 0\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#SPEED 20\n#L .2\n#L A$AA$.A\n",
    "xp1_271\n",
    "| a comment\n[M2]\n oo\noo\n| between rows\n.o\n",
    "4\n3\n0 1 1 0\n1 1 0 0\n0 1 0 0\n",
    "3,3\n0**\n**0\n0*0\n",
    "011\n110\n010\n",
    "#Life 1.05\n#N\n1 0\n2 0\n0 1\n1 1\n1 2\n",
    "b2o$2o$bo!\n[[ ZOOM 6 GRID ]]\n",
    "#N R #C It lasts. x = 3, y = 3, rule = B3/S23 b2o$2o$bo!\n",
    "#N R#C It lasts.x = 3, y = 3, rule = B3/S23b2o$2o$bo!\n",
    "x = 3, y = 3b2o$2o$bo!\n",
    "Try this: x = 3, y = 3\nb2o$2o$bo!\n",
    "# A title\n\n```rle\nb2o$2o$bo!\n",
    "https://catagolue.hatsya.com/object/xp1_271/b3s23\n",
    "P1\n3 3\n0 1 1\n1 1 0\n0 1 0\n",
];

/// The text with the line ends, encodings and stray characters that real files have.
pub(super) fn as_people_save_it(sample: &str) -> Vec<Vec<u8>> {
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
    let indented: String = sample.lines().map(|line| format!("   {line}  \n")).collect();
    let mut variants = vec![
        sample.into(),
        sample.trim_end().into(),
        sample.replace('\n', "\r\n").into_bytes(),
        sample.replace('\n', "\r").into_bytes(),
        sample.replace('\n', "\r\r\n").into_bytes(),
        sample.replace('\n', "\u{200e}\n").replace('-', "\u{2212}").into_bytes(),
        sample.replace(' ', "\u{a0}").into_bytes(),
        format!("\u{feff}\n\n{sample}\n\u{1a}").into_bytes(),
        indented.into_bytes(),
        utf16(&format!("\u{feff}{sample}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{sample}"), u16::to_be_bytes),
        gzip(sample.as_bytes()),
        [gzip(sample.as_bytes()), vec![0; 512]].concat(),
    ];
    // Without a byte-order mark, UTF-16 is detected by the zeros in its first letters.
    variants.extend(sample.is_ascii().then(|| utf16(sample, u16::to_le_bytes)));
    variants
}
