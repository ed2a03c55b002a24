//! Keeping work without being asked: autosaves and links.

mod autosave;
pub mod link;
mod record;
mod vault;

pub use autosave::Autosave;
pub use vault::{Chore, Report, Storage, Vault};
