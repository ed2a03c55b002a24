//! The WebAssembly program's functions. `web/player/src/program.js` is the other side.
//!
//! They take numbers, text goes in through one buffer, and answers come out as JSON. wasm-bindgen is not used, since its
//! glue holds one instance, and each player has its own so that no pattern can harm another.

#![expect(unsafe_code, reason = "exports and imports are named by unsafe attributes and blocks")]

use std::cell::{Cell, RefCell};
use std::time::Duration;

use serde::Serialize;

use super::Player;
use super::opening::{self, Opened};
use super::snapshot::{self, Product};
use crate::edition::IS_SMALL_PLAYER;
use crate::job::Job;
use crate::number::parse_stored;
use crate::picture::{Pixels, Theme};

// SAFETY: the page only reads the memory that it is given, during the call.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// In milliseconds.
    safe fn now() -> f64;
    safe fn answer(bytes: *const u8, length: usize);
    safe fn paint(pixels: *const [u8; 4], count: usize);
    safe fn label_width(text: *const u8, length: usize) -> f32;

}

thread_local! {
    static INPUT: Cell<Vec<u8>> = Cell::default();
    /// Opening, or making something of a snapshot. It answers by itself when it is done.
    static JOB: RefCell<Option<Job<'static, ()>>> = RefCell::default();
    static PLAYER: RefCell<Option<Player>> = RefCell::default();
}

/// The answer to [`open`].
#[derive(Serialize)]
struct Welcome<'a> {
    name: &'a str,
    author: &'a str,
    comments: Vec<&'a String>,
    rule: String,
    warnings: Vec<String>,
    starts_itself: bool,
    has_places: bool,
}

fn clock() -> Duration {
    Duration::from_micros((now() * 1000.0) as u64)
}

fn after(milliseconds: u32) -> Duration {
    clock() + Duration::from_millis(milliseconds.into())
}

fn tell(value: &impl Serialize) {
    hand_over(&serde_json::to_vec(value).unwrap_or_default());
}

fn hand_over(bytes: &[u8]) {
    answer(bytes.as_ptr(), bytes.len());
}

fn input_text() -> String {
    String::from_utf8(INPUT.take()).unwrap_or_default()
}

fn with_player<T: Default>(act: impl FnOnce(&mut Player) -> T) -> T {
    PLAYER.with_borrow_mut(|player| player.as_mut().map(act).unwrap_or_default())
}

fn pixels(x: i32, y: i32) -> Pixels {
    [x.into(), y.into()]
}

macro_rules! exports {
    ($($(#[$attribute:meta])* fn $name:ident($($parameters:tt)*) $(-> $result:ty)? $body:block)*) => {
        // SAFETY: the program links no C library, so these names clash with nothing.
        $($(#[$attribute])* #[unsafe(no_mangle)] extern "C" fn $name($($parameters)*) $(-> $result)? $body)*
    };
}

exports! {
    /// Where the page is to write the bytes for its next call.
    fn input(length: usize) -> *mut u8 {

        let mut bytes = vec![0; length];
        let start = bytes.as_mut_ptr();
        INPUT.set(bytes);
        start
    }

    /// Starts reading the input. With `fits`, a link's own view is ignored.
    fn open(fits: bool) {
        let bytes = INPUT.take();
        JOB.set(Some(Job::new(clock, async move |pace| {
            let opened = opening::open(&bytes, pace).await;
            welcome(opened.map(|opened| Opened { camera: opened.camera.filter(|_| !fits), ..opened }));
        })));
    }

    /// Starts making a link (0), a file (1) or a name (2) of the snapshot in the input.
    fn make(product: usize) {
        let product = [Product::Link, Product::Macrocell, Product::Name][product];
        let snapshot = INPUT.take();
        if !IS_SMALL_PLAYER {
            JOB.set(Some(Job::new(clock, async move |pace| tell(&snapshot::make(product, &snapshot, pace).await))));
        }
    }

    /// Says whether `open` or `make` is done.
    fn go_on(milliseconds: u32) -> bool {
        JOB.with_borrow_mut(|job| {
            job.take_if(|job| job.run_until(after(milliseconds)).is_some());
            job.is_none()
        })
    }

    fn work(elapsed_seconds: f64, milliseconds: u32) -> bool {
        with_player(|player| player.work(elapsed_seconds, after(milliseconds)))
    }

    fn resize(width: i32, height: i32, pixel_ratio: f32) {
        with_player(|player| player.resize(pixels(width, height), pixel_ratio));
    }

    fn draw(is_dark: bool, label_height: f32) {
        with_player(|player| {
            player.theme = if is_dark { Theme::Dark } else { Theme::Light };
            player.paint(|rows| paint(rows.as_ptr(), rows.len()));
            tell(&player.overlay(|text| [label_width(text.as_ptr(), text.len()), label_height]));
        });
    }

    fn status() {
        with_player(|player| tell(&player.status()));
    }

    fn place() {
        with_player(|player| tell(&player.place()));
    }



    fn snapshot() {
        with_player(|player| hand_over(&player.snapshot()));
    }

    fn snapshot_at(x: i32, y: i32) {
        with_player(|player| hand_over(&player.snapshot_at(pixels(x, y)).unwrap_or_default()));
    }

    fn play() {
        with_player(|player| player.run.play());
    }

    fn pause() {
        with_player(|player| player.run.pause());
    }

    fn step() {
        with_player(|player| player.run.step());
    }

    fn rewind() {
        with_player(Player::rewind);
    }

    /// The input is the generation, in digits.
    fn go_to() {
        if let Ok(generation) = parse_stored(&input_text()) {
            with_player(|player| player.go_to(generation));
        }
    }

    fn next_place() {
        with_player(Player::visit_next_place);
    }

    fn set_speed(notch: u16) {
        with_player(|player| player.run.speed = notch.into());
    }

    fn fit() {
        with_player(Player::fit);
    }

    fn pan(x: i32, y: i32) {
        with_player(|player| player.pan(pixels(x, y)));
    }

    fn zoom(doublings: f64, x: i32, y: i32) {
        with_player(|player| player.zoom(doublings, pixels(x, y)));
    }

    fn flip(x: i32, y: i32) {
        with_player(|player| player.flip(pixels(x, y)));
    }
}

fn welcome(opened: Result<Opened, String>) {
    const MAX_COMMENTS: usize = 100;
    let mut opened = match opened {
        Ok(opened) => opened,
        Err(cause) => return tell(&cause),
    };
    let warnings = std::mem::take(&mut opened.warnings);
    let player = Player::new(opened, clock);
    let about = &player.start.about;
    tell(&Welcome {
        name: &about.name,
        author: &about.author,
        comments: about.prose().take(MAX_COMMENTS).collect(),
        rule: player.start.world.rule.to_string(),
        warnings,
        starts_itself: player.script.presentation.starts_itself,
        has_places: player.tour.has_places(),
    });
    PLAYER.set(Some(player));
}
