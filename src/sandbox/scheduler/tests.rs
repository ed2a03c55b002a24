//! Sharing time and memory, cancelling, and panics.

use dashu_int::UBig;

use super::*;
use crate::engine::{EngineError, Evolver};
use crate::job::ticking_clock;
use crate::pattern::tests::soup;
use crate::world::World;

fn scheduler() -> Scheduler {
    Scheduler::new(ticking_clock, Settings::default())
}

fn endless() -> Task<()> {
    Task::new("Counting", async |pace| {
        loop {
            pace.yield_if_due().await;
        }
    })
}

#[test]
fn a_frame_is_shared_by_priority_and_a_hidden_tab_gets_least() {
    let shown = scheduler().for_tab(TabId(1));
    let hidden = shown.for_tab(TabId(2)).start(Priority::Foreground, endless());
    let [search, census, task] =
        [Priority::Background, Priority::Live, Priority::Foreground].map(|priority| shown.start(priority, endless()));
    let deadline = shown.now() + Duration::from_millis(10);
    shown.run(Priority::Idle, deadline);
    let times = [hidden, search, census, task].map(|job| job.worked());
    assert!(!times[0].is_zero() && times.is_sorted_by(|less, more| less < more), "{times:?}");
    assert!(shown.now() < deadline + Duration::from_millis(1));
}

#[test]
fn a_job_ends_with_its_handle() {
    let scheduler = scheduler();
    let job = scheduler.start(Priority::Live, endless());
    assert!(scheduler.is_busy(Priority::Idle));
    drop(job);
    assert!(!scheduler.is_busy(Priority::Idle));
}

#[test]
fn a_queue_gives_its_results_in_order_and_cancelling_spares_saves_and_other_tabs() {
    let shown = scheduler().for_tab(TabId(1));
    let hidden = shown.for_tab(TabId(2));
    let mut queue = Queue::default();
    let jobs = [(&shown, Priority::Essential), (&shown, Priority::Foreground), (&hidden, Priority::Foreground)];
    for (number, (owner, priority)) in (1..).zip(jobs) {
        queue.push(owner.start(priority, Task::new("Counting", async move |_| number)));
    }
    shown.cancel_foreground();
    let mut results = Vec::new();
    while !queue.is_empty() {
        queue.resume();
        shown.run(Priority::Idle, Duration::MAX);
        results.extend(queue.take());
    }
    assert_eq!(results, [1, 3]);
}

#[test]
fn a_job_that_panics_fails_alone() {
    let scheduler = scheduler();
    let faulty = scheduler.start(Priority::Live, Task::<u8>::new("Failing", async |_| panic!("a fault")));
    let sound = scheduler.start(Priority::Live, Task::new("Counting", async |_| 7));
    scheduler.run(Priority::Idle, Duration::MAX);
    assert_eq!((faulty.has_ended(), faulty.take(), sound.take()), (true, None, Some(7)));
    assert_eq!(scheduler.take_panics(), [("Failing", Priority::Live)]);
}

#[test]
fn an_evolver_with_settings_of_its_own_still_keeps_to_the_memory_limit() {
    let advanced = |max_memory| {
        let scheduler = Scheduler::new(ticking_clock, Settings { max_memory, ..Settings::default() });
        let world = World::default().with_cells(&soup(0, 0, 2048, 2048, 1));
        let work =
            async move |pace: &Pace| Evolver::new(Settings::default()).advance(&world, &UBig::ONE, pace).await.error;
        let job = scheduler.start(Priority::Foreground, Task::new("Advancing", work));
        scheduler.run(Priority::Idle, Duration::MAX);
        job.take().unwrap()
    };
    assert_eq!((advanced(1 << 30), advanced(1 << 19)), (None, Some(EngineError::OutOfShare(1 << 18))));
}

#[test]
fn the_runs_get_less_room_as_the_process_nears_the_limit_and_all_of_it_back_afterward() {
    let scheduler =
        Scheduler::new(crate::sandbox::tests::clock, Settings { max_memory: 320 << 20, ..Settings::default() });
    let room_with = |memory_in_use| {
        crate::sandbox::tests::skip(Duration::from_secs(1));
        (scheduler.watch_memory(memory_in_use), scheduler.memory_for_a_run(2) >> 20)
    };
    assert_eq!(room_with(|| 240 << 20), (false, 160));
    assert_eq!(room_with(|| 280 << 20), (true, 80));
    assert_eq!(room_with(|| 900 << 20), (true, 20));
    assert_eq!(room_with(|| 0), (false, 160));
}
