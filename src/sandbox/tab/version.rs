//! Names for a tab, for its edits, and for what it holds at one moment.

use dashu_int::UBig;

/// Names a tab for as long as the game runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TabId(pub(in crate::sandbox) u64);

/// A number that a tab gives out once. Later changes have higher ones.
pub type Revision = u64;

/// Names a world until its tab is cleared, or another is opened in its place.
pub type WorldId = (TabId, Revision);

/// Names an edit on the timeline, however often it is played again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EditId(pub(in crate::sandbox) Revision);

/// Two moments of a tab that have the same version would be saved as the same file. Undo and the timeline bring
/// old versions back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Version {
    /// When this world was opened or cleared.
    pub(in crate::sandbox) begun: Revision,
    /// The edit from which the cells follow.
    pub(in crate::sandbox) cells: Revision,
    pub about: Revision,
    pub(in crate::sandbox) generation: UBig,
}
