//! The gallery of wonders, and the tour through one of them.

pub mod printer;
mod wonder;

use super::tab::{Revision, Tab, TabId};
use super::tasks::{Effect, Task};
use printer::PrintError;
pub use wonder::{Stop, Wonder, printer_index, wonder, wonders};

/// A tour under way.
pub struct Tour {
    world_id: (TabId, Revision),
    /// Which wonder it is.
    pub wonder: usize,
    pub stops: Vec<Stop>,
    pub place: usize,
    /// The run goes on once the stop's generation has been reached.
    is_waiting_to_run: bool,
}

impl Tour {
    pub fn stop(&self) -> &Stop {
        &self.stops[self.place]
    }

    /// Also when the board changes size, as it does to make room for the tour's card.
    pub(super) fn frame(&self, tab: &mut Tab) {
        tab.fly_to(&self.stop().shot.area(), self.stop().track);
    }
}

/// A tab has one tour at most. It lasts until it is left, or the tab gets another world.
#[derive(Default)]
pub struct Tours(Vec<Tour>);

impl Tours {
    pub fn in_tab(&self, tab: &Tab) -> Option<&Tour> {
        self.0.iter().find(|tour| tour.world_id == tab.world_id())
    }

    pub fn begin(&mut self, wonder: usize, stops: Vec<Stop>, tab: &Tab) {
        self.leave(tab.id());
        self.0.push(Tour { world_id: tab.world_id(), wonder, stops, place: 0, is_waiting_to_run: false });
    }

    pub fn leave(&mut self, tab: TabId) {
        self.0.retain(|tour| tour.world_id.0 != tab);
    }

    pub fn go_to(&mut self, place: usize, tab: &mut Tab) -> Option<Stop> {
        let tour = self.0.iter_mut().find(|tour| tour.world_id == tab.world_id() && place < tour.stops.len())?;
        tour.place = place;
        tour.is_waiting_to_run = true;
        tour.frame(tab);
        Some(tour.stop().clone())
    }

    /// Says once whether the tab should now run.
    pub fn take_cue_to_run(&mut self, tab: &Tab) -> bool {
        let tour = self.0.iter_mut().find(|tour| tour.world_id == tab.world_id());
        tour.is_some_and(|tour| std::mem::take(&mut tour.is_waiting_to_run))
    }
}

/// The gallery's printer, with another text.
pub fn print(text: String) -> Option<Task<Result<Wonder, PrintError>>> {
    let mut wonder = wonder(printer_index())?.clone();
    Some(Task::new("Building the printer", Effect::Other, async move |pace| {
        let printer = printer::build(&text, pace).await?;
        let corner = printer.sight.min.small().unwrap_or_default();
        let size = printer.sight.size().small().unwrap_or_default();
        wonder.stops[0].shot.area = [corner.0, corner.1, size.0, size.1];
        wonder.document.world.cells = printer.cells;
        Ok(wonder)
    }))
}

#[cfg(test)]
mod tests;
