//! The Rust library. Every item here is a promise, so none exposes a dependency's types.

mod cancel;
mod count;
mod editing;
mod error;
mod questions;
mod reader;
mod solving;
mod universe;

pub use cancel::Cancel;
pub use count::Count;
pub use editing::{Area, Blend, Turn};
pub use error::{Error, ErrorKind};
pub use questions::{Find, Identity};
pub use reader::{Reader, read};
pub use solving::Solution;
pub use universe::Universe;
