//! Notes, warnings and errors, on standard error.

use std::io::Write;

use crate::format::printable;

/// Prints one line, such as `warning: it may be cut off`.
pub fn tell(kind: &str, message: &str) {
    tell_more(&format!("{kind}: {message}"));
}

/// Prints a further line of a message.
pub fn tell_more(line: &str) {
    // A failed write to standard error cannot be reported anywhere.
    let _ = writeln!(std::io::stderr(), "{}", printable(line));
}
