//! The tour through a wonder, or through a pattern that has a script. A tab has one at most, until it is left or the tab
//! gets another world.

use std::time::Duration;

use dashu_int::UBig;

use super::itinerary::{self, End, Leg, Motion, Sight};
use super::printer::{self, PrintError};
use super::wonder::{Wonder, printer_index, wonder};
use crate::format::script::Presentation;
use crate::sandbox::{Action, Guide, JobHandle, OpenAs, OpenTab, Priority, Speed, StepKind, Task, Tool, WorldId};
use crate::shell::Shell;

pub struct Tour {
    world: WorldId,
    /// Which wonder it is. A script's tour has none.
    pub wonder: Option<usize>,
    pub legs: Vec<Leg>,
    pub place: usize,
    /// The generation at which a run pauses.
    stop: Option<UBig>,
    /// The generation at which the tour begins again.
    pub repeat: Option<UBig>,
    /// How time is to move, once the leg's generation has been reached.
    next_motion: Option<Motion>,
    /// When the leg began, unless it is over.
    began: Option<Duration>,
}

/// A wonder is for looking at, so a swipe pans it. This tool comes back afterward, unless the player has chosen another.
struct ToolBeforeTour(Tool);

/// The gallery's printer is being rebuilt for another text.
struct Printing(JobHandle<Result<Wonder, PrintError>>);

impl Tour {
    fn new(tab: &OpenTab, legs: Vec<Leg>) -> Self {
        Self {
            world: tab.world_id(),
            wonder: None,
            legs,
            place: 0,
            stop: None,
            repeat: None,
            next_motion: None,
            began: None,
        }
    }

    pub fn leg(&self) -> &Leg {
        &self.legs[self.place]
    }

    /// Whether it will go on by itself, although nothing moves.
    pub fn is_counting_down(&self) -> bool {
        self.began.is_some() && matches!(self.leg().end, End::After(_))
    }
}

pub fn open(shell: &mut Shell, index: usize) {
    if let Some(wonder) = wonder(index) {
        begin_wonder(shell, index, wonder);
    }
}

fn begin_wonder(shell: &mut Shell, index: usize, wonder: &Wonder) {
    if shell.open_document(wonder.document.clone(), OpenAs::World) {
        if shell.tools.tool() != Tool::HAND {
            let tool = shell.tools.tool();
            shell.state.insert(ToolBeforeTour(tool));
        }
        shell.take_up_tool(Tool::HAND);
        shell.close_panels();
        let tab = shell.tab_mut();
        begin(tab, Tour { wonder: Some(index), ..Tour::new(tab, wonder.stops.iter().map(Leg::from).collect()) });
    }
}

fn begin_script(tab: &mut OpenTab, presentation: &Presentation) {
    let ahead = |generation: Option<u64>| generation.map(UBig::from).filter(|each| *each > tab.world().generation);
    let [stop, repeat] = [presentation.stop, presentation.repeat].map(ahead);
    begin(tab, Tour { stop, repeat, ..Tour::new(tab, itinerary::of_script(presentation, tab)) });
}

fn begin(tab: &mut OpenTab, tour: Tour) {
    tab.state.insert(tour);
    tab.guide = Some(Guide::default());
    go_to(tab, 0);
    tab.end_glide();
}

/// The player has chosen this leg.
pub fn go_to(tab: &mut OpenTab, place: usize) {
    let Some(leg) = tab.state.get::<Tour>().and_then(|tour| tour.legs.get(place)).cloned() else { return };
    tab.runner.cancel();
    match leg.at.map(UBig::from) {
        Some(at) if at < *tab.timeline().start() && tab.can_run_backward() => {
            let distance = &tab.world().generation - at;
            tab.run_backward(Some(distance));
        }
        Some(at) => tab.go_to(at, Some(StepKind::Jump)),
        None => {}
    }
    enter(tab, place, Some(leg.motion));
}

fn enter(tab: &mut OpenTab, place: usize, motion: Option<Motion>) {
    let now = tab.jobs.now();
    let Some(tour) = tab.state.get_mut::<Tour>() else { return };
    (tour.place, tour.next_motion, tour.began) = (place, motion, Some(now));
    let leg = tour.leg().clone();
    aim(tab, &leg);
    if let Some(speed) = leg.speed {
        tab.set_own_speed(Speed::at_least(speed));
    }
}

fn aim(tab: &mut OpenTab, leg: &Leg) {
    match (&leg.sight, leg.end) {
        (Sight::Area(area), _) => tab.fly_to(area, leg.track),
        (Sight::Camera(camera), End::AtGeneration(arrival)) => tab.travel_to(camera, arrival as f64),
        (Sight::Camera(camera), _) => tab.fly_with(camera, leg.track),
        (Sight::WholePattern, _) if tab.is_following() => {}
        (Sight::WholePattern, _) => tab.toggle_following(),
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
        Some(Ok(wonder)) => begin_wonder(shell, printer_index(), &wonder),
        Some(Err(cause)) => shell.outbox.notices.fail(format!("Cannot print that: {cause}.")),
        None => {}
    }
    for tab in shell.tabs.all_mut() {
        if tab.state.get::<Tour>().is_some_and(|tour| tour.world != tab.world_id()) {
            leave(tab);
        }
        if let Some(presentation) =
            tab.take_presentation().filter(|_| tab.guide.is_none() && tab.restriction().is_none())
        {
            begin_script(tab, &presentation);
        }
        go_on(tab);
    }
    let is_touring = shell.tab().state.get::<Tour>().is_some_and(|tour| tour.wonder.is_some());
    if (!is_touring || shell.tools.tool() != Tool::HAND)
        && let Some(ToolBeforeTour(tool)) = shell.state.remove()
        && shell.has_hand()
    {
        shell.take_up_tool(tool);
    }
}

/// Starts the leg's motion, and begins the next leg when this one is over.
fn go_on(tab: &mut OpenTab) {
    let Some(tour) = tab.state.get::<Tour>() else { return };
    let generation = &tab.world().generation;
    let Leg { end, .. } = *tour.leg();
    let next = tour.legs.get(tour.place + 1).filter(|next| next.end != End::Never).map(|next| next.motion);
    let arrival = if let End::AtGeneration(arrival) = end { Some(UBig::from(arrival)) } else { None };
    // Only a pause needs its very generation. A run passes the other waypoints without a hitch.
    let halt = arrival.clone().filter(|_| next == Some(Motion::Still));
    let pauses = [&tour.stop, &tour.repeat, &halt].into_iter().flatten();
    let pause_at = pauses.filter(|&each| each > tab.runner.departure(tab)).min().cloned();

    let is_moving = tab.runner.is_moving();
    let is_over = tour.began.is_some_and(|began| match end {
        End::Never => false,
        End::OnRunning => tab.runner.is_running(),
        End::AtGeneration(_) => arrival.as_ref() <= Some(generation) && !(halt.is_some() && is_moving),
        End::After(time) => tab.jobs.now() >= began + time,
    });
    // After a pause the run goes on. Otherwise time is left as it is, unless a pause is next.
    let resumed = matches!(end, End::After(_)).then_some(Motion::Forward);
    let is_at_repeat = tour.repeat.as_ref() == Some(generation) && !is_moving;
    let (place, is_waiting) = (tour.place, tour.next_motion.is_some());
    tab.guide = Some(Guide { pause_at, ..Guide::default() });
    if is_waiting {
        start_motion(tab);
    } else if is_at_repeat {
        tab.go_to(tab.timeline().start().clone(), None);
        enter(tab, 0, Some(Motion::Forward));
    } else if is_over && let Some(motion) = next {
        enter(tab, place + 1, if motion == Motion::Still { Some(motion) } else { resumed });
    } else if is_over && let Some(tour) = tab.state.get_mut::<Tour>() {
        (tour.began, tour.next_motion) = (None, resumed);
    }
}

/// It waits until the tab is at the leg's generation.
fn start_motion(tab: &mut OpenTab) {
    let is_there = !tab.runner.is_moving() || (tab.runner.is_running() && !tab.runner.is_running_backward());
    let Some(tour) = tab.state.get_mut::<Tour>() else { return };
    let Some(motion) = tour.next_motion.take_if(|_| is_there) else { return };
    let is_scripted = tour.wonder.is_none();
    if is_scripted {
        let leg = tour.leg().clone();
        aim(tab, &leg);
    }
    match motion {
        Motion::Forward if tab.runner.is_running() => {}
        // A script that loops would fill the undo history.
        Motion::Forward if is_scripted => tab.run_on(),
        Motion::Forward => tab.run(),
        Motion::Backward => tab.run_backward(None),
        Motion::Still => tab.runner.cancel(),
    }
}

/// Keeps a wonder's stop in view as the board changes size, as it does to make room for the tour's bar.
pub fn intercept(shell: &mut Shell, action: &Action) -> bool {
    let tour =
        shell.tab().state.get::<Tour>().filter(|tour| tour.wonder.is_some() && matches!(action, Action::Screen(..)));
    let Some(leg) = tour.map(|tour| tour.leg().clone()) else { return false };
    shell.apply(action.clone());
    aim(shell.tab_mut(), &leg);
    shell.tab_mut().end_glide();
    true
}
