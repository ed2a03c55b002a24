//! What a file that is being saved is to hold.

use std::error::Error;
use std::fmt;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::Arc;

use super::tab::TabId;
use crate::format::{Format, Written};
use crate::job::Pace;

/// What is to be saved, and from which tab: another may be showing by the time a dialog closes.
#[derive(Clone, Debug, PartialEq)]
pub struct Saving {
    pub tab: TabId,
    pub what: SaveAs,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SaveAs {
    World,
    Area,
    Library,
    Export(FileExport),
}

impl SaveAs {
    /// The extensions that a name may have, the usual one first.
    pub fn extensions(&self) -> Vec<&'static str> {
        match self {
            Self::World | Self::Area => Format::ALL.map(Format::extension).into(),
            Self::Library => vec!["lib"],
            Self::Export(export) => vec![export.extension],
        }
    }

    /// A name typed without an extension gets the usual one.
    pub fn completed(&self, path: &Path) -> PathBuf {
        if path.extension().is_some() { path.into() } else { path.with_extension(self.extensions()[0]) }
    }
}

type ExportResult = Result<Written, Box<dyn Error>>;
type Encode = dyn Fn(PathBuf, Pace) -> Pin<Box<dyn Future<Output = ExportResult>>> + Send + Sync;

/// A feature's own kind of file. It has its contents from the moment that the player asks, whatever becomes of the tab.
#[derive(Clone)]
pub struct FileExport {
    /// What the suggested name is made from.
    pub(super) title: String,
    extension: &'static str,
    pub(super) encode: Arc<Encode>,
}

impl FileExport {
    pub fn new(
        title: String,
        extension: &'static str,
        encode: impl AsyncFn(&Path, &Pace) -> ExportResult + Send + Sync + 'static,
    ) -> Self {
        let encode = Arc::new(encode);
        let encode: Arc<Encode> = Arc::new(move |path, pace| {
            let encode = encode.clone();
            Box::pin(async move { encode(&path, &pace).await })
        });
        Self { title, extension, encode }
    }
}

impl PartialEq for FileExport {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.encode, &other.encode)
    }
}

impl fmt::Debug for FileExport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}.{}", self.title, self.extension)
    }
}
