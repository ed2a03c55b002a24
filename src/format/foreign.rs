//! Kinds of file that people try to open and Vivarium does not read, so that the refusal can name them.

use super::error::SyntaxError;

const UNPACK: &str = "unpack it first, or pack it as zip or gzip";
const CONVERT_PICTURE: &str = "save it as PNG";

/// A kind of file, and what to do about it.
#[derive(Debug, thiserror::Error)]
#[error("it is {kind}, which Vivarium does not read; {advice}")]
pub struct Foreign {
    kind: &'static str,
    advice: &'static str,
}

impl SyntaxError for Foreign {}

/// The offset of each file signature, the signature, the kind of file, and the advice.
const MARKS: [(usize, &[u8], &str, &str); 14] = [
    (4, b"1AY&SY", "packed with bzip2", UNPACK),
    (0, b"\xfd7zXZ\0", "packed with xz", UNPACK),
    (0, b"\x28\xb5\x2f\xfd", "packed with Zstandard", UNPACK),
    (0, b"7z\xbc\xaf\x27\x1c", "a 7-Zip archive", UNPACK),
    (0, b"Rar!\x1a\x07", "a RAR archive", UNPACK),
    (257, b"ustar", "a tar archive", UNPACK),
    (0, b"%PDF-", "a PDF document", "copy the pattern out of it as text"),
    (0, b"{\\rtf", "rich text (RTF)", "save it as plain text"),
    (0, b"\xd0\xcf\x11\xe0", "an old Excel or Word document", "save it as .xlsx, CSV or plain text"),
    (0, b"\x93NUMPY", "a numpy array", "save it with numpy.savetxt"),
    (8, b"WEBPVP8", "a WebP picture", CONVERT_PICTURE),
    (4, b"ftyphei", "a HEIC picture", CONVERT_PICTURE),
    (0, b"II*\0\x08", "a TIFF picture", CONVERT_PICTURE),
    (0, b"MM\0*", "a TIFF picture", CONVERT_PICTURE),
];

/// Recognises a file by its signature.
pub fn of_bytes(bytes: &[u8]) -> Option<Foreign> {
    let has = |at: usize, mark: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(mark));
    if has(0, b"BM") && has(6, &[0; 4]) {
        return Some(Foreign { kind: "a BMP picture", advice: CONVERT_PICTURE });
    }
    // Some signatures are plain letters, which a comment might hold too.
    let is_text = !bytes.iter().take(512).any(|byte| matches!(byte, 0..=8 | 14..=25));
    let found = MARKS.iter().find(|&&(at, mark, ..)| has(at, mark) && (at == 0 || !is_text));
    found.map(|&(.., kind, advice)| Foreign { kind, advice })
}

/// An office document is a zip, which is told by the name of a file inside.
pub fn of_zip_entry(name: &str) -> Option<Foreign> {
    let (kind, advice) = match name {
        "xl/workbook.bin" => ("a binary Excel workbook", "save it as .xlsx or CSV"),
        "word/document.xml" => ("a Word document", "save it as plain text"),

        _ => return None,
    };
    Some(Foreign { kind, advice })
}

/// Names a zip compression method by its number in the standard.
pub fn of_zip_method(method: u16) -> Foreign {
    let kind = match method {
        9 => "packed with Deflate64",
        12 => "packed with bzip2",
        14 => "packed with LZMA",
        93 => "packed with Zstandard",
        95 => "packed with xz",
        98 => "packed with PPMd",
        _ => "packed by a rare method",
    };
    Foreign { kind, advice: "unpack it first, or zip it again with the usual Deflate" }
}
