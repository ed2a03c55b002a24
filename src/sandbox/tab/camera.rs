//! Where a view was, as it is kept in undo steps, autosaves and links.

use serde::{Deserialize, Serialize};

use crate::pattern::Point;
use crate::picture::Zoom;

/// The cell in the middle of a view, and its zoom.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredCamera", into = "StoredCamera")]
pub struct Camera {
    pub centre: Point,
    pub zoom: Zoom,
}

/// The field names are a stored format.
#[derive(Serialize, Deserialize)]
pub struct StoredCamera {
    pub centre: Point,
    /// The nearest stop, which is all that the first release reads.
    pub zoom: i32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fine_zoom: Option<Zoom>,
}

impl From<StoredCamera> for Camera {
    fn from(stored: StoredCamera) -> Self {
        Self { centre: stored.centre, zoom: stored.fine_zoom.unwrap_or(Zoom::at_stop(stored.zoom)) }
    }
}

impl From<Camera> for StoredCamera {
    fn from(Camera { centre, zoom }: Camera) -> Self {
        Self { centre, zoom: zoom.stop(), fine_zoom: (!zoom.is_stop()).then_some(zoom) }
    }
}
