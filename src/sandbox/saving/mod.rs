//! Keeping work without being asked: autosaves, links and the player's own shapes.

mod autosave;
mod autosave_file;
pub mod link;
mod record;
mod reports;
mod shapes;
mod vault;

pub use autosave::Autosave;
pub use vault::{Chore, Report, Storage, Vault};
