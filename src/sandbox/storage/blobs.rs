//! What a platform must offer for work to be kept between starts.

use crate::sandbox::platform::PlatformError;

/// Named blobs that all of a player's windows share: files in a folder, or a browser's database.
pub trait Blobs {
    async fn names(&self) -> Result<Vec<String>, PlatformError>;

    /// Reads at least `enough` bytes, if there are so many. A name that is not there is [`PlatformError::Missing`].
    async fn read(&self, name: &str, enough: usize) -> Result<Vec<u8>, PlatformError>;

    /// Either writes all of it, or leaves what was there. Lack of room is [`PlatformError::Full`].
    async fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), PlatformError>;

    async fn rename(&mut self, name: &str, new_name: &str) -> Result<(), PlatformError>;

    /// Succeeds if the name was not there.
    async fn remove(&mut self, name: &str) -> Result<(), PlatformError>;

    /// Makes a name this window's own until it is released or the window ends, however it ends. It fails only if
    /// another window has the name. Claims are not blobs, and the name need not exist yet.
    async fn claim(&mut self, name: &str) -> bool;

    fn release(&mut self, name: &str);

    /// What [`Self::remember_for_reload`] was last given, if this start is a reload of the same page.
    fn names_before_reload(&self) -> Option<Vec<String>> {
        None
    }

    fn remember_for_reload(&mut self, _names: &[String]) {}

    /// Milliseconds since 1970.
    fn time(&self) -> u64;
}
