//! What the player chooses for a picture, and the file that comes of it.

use crate::format::About;
use crate::pattern::Lattice;
use crate::picture::Palette;
use crate::picture::export::{ExportOptions, FINAL_HOLD, Highlight, Kind, Picture};
use crate::sandbox::{FileExport, OpenTab, Options};

/// The choices for a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Export {
    pub scope: Scope,
    pub kind: Kind,
    /// By default one period, if the pattern repeats.
    pub frames: Option<u64>,
    /// Generations from one frame to the next.
    pub stride: u64,
    pub is_for_print: bool,
    pub options: ExportOptions,
}

impl Default for Export {
    fn default() -> Self {
        let options = ExportOptions { shows_labels: true, ..ExportOptions::default() };
        Self { scope: Scope::Pattern, kind: Kind::Png, frames: None, stride: 1, is_for_print: false, options }
    }
}

/// How much a picture shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    View,
    Selection,
    Pattern,
}

impl Export {
    /// A GIF in which a past that was found turns slowly into the drawing, which then stays.
    pub fn revealing(self, generations: u64) -> Self {
        let options = ExportOptions {
            frames_a_second: Some(1.5),
            hold: FINAL_HOLD,
            highlight: Some(Highlight::Last),
            is_backward: false,
            ..self.options
        };
        Self { scope: Scope::Pattern, kind: Kind::Gif, frames: Some(generations + 1), stride: 1, options, ..self }
    }

    pub fn file(self, tab: &OpenTab, options: &Options) -> FileExport {
        let picture = self.picture(tab, options);
        let settings = tab.jobs.settings();
        FileExport::new(tab.title(), self.kind.into(), async move |_, pace| {
            Ok(picture.encode(self.kind, settings, pace).await?)
        })
    }

    pub fn picture(self, tab: &OpenTab, options: &Options) -> Picture {
        let mut picture = Picture {
            world: tab.world().clone(),
            about: tab.about().clone(),
            traces: tab.traces(options.scheme),
            area: None,
            screen: None,
            zoom: None,
            palette: if self.is_for_print { Palette::PRINT } else { options.board_palette() },
            frames: self.frames,
            stride: self.stride.max(1).into(),
            options: self.options,
        };
        match (self.scope, tab.selection()) {
            (Scope::View, _) if tab.view().lattice() == Lattice::Hexagonal => picture.screen = Some(tab.view().clone()),
            (Scope::View, _) => {
                picture.area = Some(tab.view().visible());
                picture.zoom = Some(tab.view().zoom());
            }
            (Scope::Selection, Some(area)) => {
                picture.world.cells = tab.selected_cells();
                picture.about = About {
                    comments: picture.about.comments.into_iter().filter(|line| line.starts_with("[[")).collect(),
                    ..About::default()
                };
                picture.traces.change_each(|cells| cells.inside(area));
                picture.area = Some(area.clone());
            }
            _ => {}
        }
        picture
    }
}
