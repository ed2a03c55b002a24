//! A tab's view, and the way that the screen takes to catch up with it.

use std::time::Duration;

use crate::pattern::{Lattice, Rect};
use crate::picture::{Pixels, View};

const GLIDE_TIME: Duration = Duration::from_millis(220);
/// Slow enough to show where a close-up lies within the whole.
const SLOW_GLIDE_TIME: Duration = Duration::from_millis(1400);
/// A glide's first frame already shows it this far along.
const HEAD_START: Duration = Duration::from_millis(16);

/// The view moves at once, so that nothing depends on time. Only what is drawn glides after it.
pub struct Viewer {
    view: View,
    glide: Option<Glide>,
    /// The view that the player chose, while it has been moved only to make room for panels.
    chosen: Option<View>,
}

/// The screen on its way to the view.
struct Glide {
    start: View,
    began: Option<Duration>,
    time: Duration,
    shown: View,
}

impl Viewer {
    pub fn new(view: View) -> Self {
        Self { view, glide: None, chosen: None }
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn shown(&self) -> &View {
        self.glide.as_ref().map_or(&self.view, |glide| &glide.shown)
    }

    pub fn is_gliding(&self) -> bool {
        self.glide.is_some()
    }

    pub fn set_lattice(&mut self, lattice: Lattice) {
        if lattice != self.view.lattice() {
            self.cut().set_lattice(lattice);
        }
    }

    /// For a change that shows at once.
    pub fn cut(&mut self) -> &mut View {
        self.glide = None;
        self.chosen = None;
        &mut self.view
    }

    /// For a change that the screen glides to.
    pub fn ease(&mut self) -> &mut View {
        let shown = self.shown().clone();
        self.glide = Some(Glide { start: shown.clone(), began: None, time: GLIDE_TIME, shown });
        self.chosen = None;
        &mut self.view
    }

    /// Slows the glide that has just begun.
    pub fn linger(&mut self) {
        if let Some(glide) = &mut self.glide {
            glide.time = SLOW_GLIDE_TIME;
        }
    }

    /// The board must stay under the hand that drags it, even in a glide.
    pub fn pan(&mut self, by: Pixels) {
        self.chosen = None;
        self.view.pan(by);
        if let Some(glide) = &mut self.glide {
            glide.start.pan(by);
            glide.shown.pan(by);
        }
    }

    /// Whatever part of the view `of_interest` picks out stays in view. With room again, the view goes back.
    pub fn set_screen(&mut self, canvas: [Pixels; 2], ratio: f32, of_interest: impl FnOnce(&Rect) -> Option<Rect>) {
        let chosen = self.chosen.take().unwrap_or_else(|| self.view.clone());
        let mut view = chosen.clone();
        view.set_screen(canvas, ratio);
        if let Some(area) = of_interest(&chosen.visible()).filter(|area| !view.shows(area)) {
            view.fit(&area, view.zoom());
            self.chosen = Some(chosen);
        }
        let mut shown = self.shown().clone();
        shown.set_screen(canvas, ratio);
        self.glide = (shown != view).then(|| Glide { start: shown.clone(), began: None, time: GLIDE_TIME, shown });
        self.view = view;
    }

    /// The player has worked in this view, so it stays when a panel closes.
    pub fn keep(&mut self) {
        self.chosen = None;
    }

    pub fn glide_on(&mut self, now: Duration) {
        let Some(glide) = &mut self.glide else { return };
        let elapsed = now.saturating_sub(*glide.began.get_or_insert(now)) + HEAD_START;
        let time_left = 1.0 - elapsed.div_duration_f64(glide.time);
        let is_under_way = time_left > 0.0 && glide.start != self.view;
        match self.view.on_the_way_from(&glide.start, time_left.max(0.0).powi(3)).filter(|_| is_under_way) {
            Some(view) => glide.shown = view,
            None => self.arrive(),
        }
    }

    pub fn arrive(&mut self) {
        self.glide = None;
    }
}
