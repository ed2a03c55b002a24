//! The tour through a wonder. A tab has one at most, until it is left or the tab gets another world.

use super::printer::{self, PrintError};
use super::wonder::{Stop, Wonder, printer_index, wonder};
use crate::sandbox::{Action, Guide, JobHandle, OpenAs, OpenTab, Priority, Speed, StepKind, Task, WorldId};
use crate::shell::Shell;

pub struct Tour {
    world: WorldId,
    /// Which wonder it is.
    pub wonder: usize,
    pub stops: Vec<Stop>,
    pub place: usize,
    /// The run goes on once the stop's generation has been reached.
    is_waiting_to_run: bool,
}

/// The gallery's printer is being rebuilt for another text.
struct Printing(JobHandle<Result<Wonder, PrintError>>);

impl Tour {
    pub fn stop(&self) -> &Stop {
        &self.stops[self.place]
    }
}

pub fn open(shell: &mut Shell, index: usize) {
    if let Some(wonder) = wonder(index) {
        begin(shell, index, wonder);
    }
}

fn begin(shell: &mut Shell, index: usize, wonder: &Wonder) {
    if shell.open_document(wonder.document.clone(), OpenAs::World) {
        shell.library.put_down();
        shell.close_panels();
        let tab = shell.tab_mut();
        let stops = wonder.stops.clone();
        tab.state.insert(Tour { world: tab.world_id(), wonder: index, stops, place: 0, is_waiting_to_run: false });
        tab.guide = Some(Guide::default());
        go_to(tab, 0);
        tab.end_glide();
    }
}

pub fn go_to(tab: &mut OpenTab, place: usize) {
    let Some(tour) = tab.state.get_mut::<Tour>().filter(|tour| place < tour.stops.len()) else { return };
    tour.place = place;
    tour.is_waiting_to_run = true;
    let stop = tour.stop().clone();
    tab.fly_to(&stop.shot.area(), stop.track);
    tab.set_own_speed(Speed::at_least(stop.shot.speed));
    tab.runner.cancel();
    if let Some(generation) = stop.at {
        tab.go_to(generation.into(), Some(StepKind::Jump));
    }
}

pub fn leave(tab: &mut OpenTab) {
    tab.state.remove::<Tour>();
    tab.guide = None;
}

pub fn print(tab: &mut OpenTab, text: String) {
    let Some(mut wonder) = wonder(printer_index()).cloned() else { return };
    let task = Task::new("Building the printer", async move |pace| {
        let printer = printer::build(&text, pace).await?;
        let corner = printer.sight.min.small().unwrap_or_default();
        let size = printer.sight.size().small().unwrap_or_default();
        wonder.stops[0].shot.area = [corner.0, corner.1, size.0, size.1];
        wonder.document.world.cells = printer.cells;
        Ok(wonder)
    });
    tab.state.insert(Printing(tab.jobs.start(Priority::Foreground, task)));
}

pub fn update(shell: &mut Shell) {
    match shell.tab().state.get().and_then(|Printing(job)| job.take()) {
        Some(Ok(wonder)) => begin(shell, printer_index(), &wonder),
        Some(Err(cause)) => shell.outbox.notices.fail(format!("Cannot print that: {cause}.")),
        None => {}
    }
    for tab in shell.tabs.all_mut() {
        let world = tab.world_id();
        let Some(tour) = tab.state.get_mut::<Tour>() else { continue };
        if tour.world != world {
            leave(tab);
        } else if !tab.runner.is_moving() && std::mem::take(&mut tour.is_waiting_to_run) {
            tab.run();
        }
    }
}

/// Keeps the stop in view as the board changes size, as it does to make room for the tour's bar.
pub fn intercept(shell: &mut Shell, action: &Action) -> bool {
    let tour = shell.tab().state.get::<Tour>().filter(|_| matches!(action, Action::Screen(..)));
    let Some(stop) = tour.map(|tour| tour.stop().clone()) else { return false };
    shell.apply(action.clone());
    shell.tab_mut().fly_to(&stop.shot.area(), stop.track);
    shell.tab_mut().end_glide();
    true
}
