//! The runner on bare tabs, with the engine inline and on its own thread.

use super::*;
use crate::engine::tests::{GLIDER, R_PENTOMINO, after};
use crate::sandbox::tab::tests::drawn;
use crate::sandbox::tests::{FRAME, clock};

struct Bench {
    runner: Runner,
    tab: Tab,
}

impl Bench {
    fn new(rows: &str, has_engine_thread: bool) -> Self {
        Self { runner: Runner::new(clock, has_engine_thread), tab: drawn(rows) }
    }

    fn go_to(&mut self, target: u64) {
        self.runner.go_to(&self.tab, target.into(), Some(StepKind::Jump));
    }

    fn tick(&mut self, engine: Engine) {
        let settings = Settings { engine, ..Settings::default() };
        let deadline = clock() + Duration::from_millis(1);
        let tick = Tick {
            elapsed: FRAME,
            deadline,
            speed: 8.into(),
            settings,
            allowance: Allowance::UNLIMITED,
            is_drawing: false,
        };
        self.runner.tick(&mut self.tab, &tick);
        self.runner.end_frame();
    }

    fn finish(&mut self) {
        while self.runner.is_moving() {
            self.tick(Engine::Auto);
        }
    }

    fn generation(&self) -> u64 {
        (&self.tab.world().generation).try_into().unwrap()
    }

    #[track_caller]
    fn assert_follows_from_the_start(&self) {
        let tab = &self.tab;
        assert!(*tab.world() == after(tab.timeline().first_world(), self.generation()));
    }
}

#[test]
fn time_moves_only_in_a_tick() {
    let mut bench = Bench::new(GLIDER, false);
    bench.go_to(4);
    assert_eq!((bench.generation(), bench.runner.heading(&bench.tab)), (0, &4u8.into()));
    bench.finish();
    assert_eq!(bench.generation(), 4);
}

#[test]
fn runs_and_jumps_that_cut_each_other_short_give_the_right_worlds_on_either_thread() {
    for has_engine_thread in [false, true] {
        let mut bench = Bench::new(R_PENTOMINO, has_engine_thread);
        for target in [700, 30, 1200] {
            bench.runner.run(&bench.tab);
            let first = bench.generation();
            while bench.generation() < first + 40 {
                bench.tick(Engine::Auto);
            }
            bench.assert_follows_from_the_start();
            bench.go_to(5000);
            bench.tick(Engine::Auto);
            bench.go_to(target);
            bench.finish();
            assert_eq!(bench.generation(), target);
            bench.assert_follows_from_the_start();
        }
    }
}

#[test]
fn a_long_jump_says_how_far_it_is_and_stop_keeps_that() {
    for has_engine_thread in [false, true] {
        let mut bench = Bench::new(GLIDER, has_engine_thread);
        bench.go_to(1 << 39);
        let is_telling = |progress: &JumpProgress| progress.reached > 100u8.into();
        let reached = loop {
            bench.tick(Engine::Tiles);
            if let Some(progress) = bench.runner.jump_progress().filter(is_telling) {
                break progress.reached;
            }
        };
        assert_eq!(bench.generation(), 0);
        bench.runner.stop();
        bench.finish();
        assert!(UBig::from(bench.generation()) >= reached && bench.generation() < 1 << 39);
        bench.assert_follows_from_the_start();
    }
}

#[test]
fn the_estimate_goes_by_the_pace_so_far() {
    let bench = Bench::new(GLIDER, false);
    let jump = Jump::new(&bench.tab, 1000u16.into(), Duration::ZERO);
    let left = |reached: u16, seconds| jump.progress(Some(reached.into()), Duration::from_secs_f64(seconds)).time_left;
    assert_eq!([left(250, 2.0), left(250, 0.5), left(0, 2.0)], [Some(Duration::from_secs(6)), None, None]);
}
