//! Work of the player's that a feature keeps with a tab, and that is autosaved with it.

use std::collections::BTreeMap;

use crate::pattern::Pattern;

/// By their keys in the autosave, which are a stored format.
pub type Attachments = BTreeMap<String, Attachment>;

/// JSON, and the cells that it refers to.
#[derive(Clone, Debug, PartialEq)]
pub struct Attachment {
    /// An object with the key `root` stands for the pattern at that index. The key is reserved for this.
    pub json: serde_json::Value,
    pub patterns: Vec<Pattern>,
}
