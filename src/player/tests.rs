//! The player without a page. The browser tests drive the element.

use super::snapshot::{self, Product};
use super::*;
use crate::job::at_once;

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";

fn player(text: &str) -> Player {
    let opened = at_once(async |pace| opening::open(text.as_bytes(), pace).await).unwrap();
    let mut player = Player::new(opened, || Duration::ZERO);
    player.resize([600, 400], 1.0);
    player
}

impl Player {
    /// Gives the generation after so many frames at 60 a second.
    fn after_frames(&mut self, frames: usize) -> u64 {
        for _ in 0..frames {
            self.work(1.0 / 60.0, Duration::MAX);
        }
        u64::try_from(&self.run.world().generation).unwrap()
    }
}

#[test]
fn it_runs_at_its_speed_and_a_script_stops_it_in_the_middle_of_a_step() {
    let mut plain = player(GLIDER);
    plain.run.play();
    assert_eq!(plain.after_frames(60), 10);

    let mut scripted = player(&format!("#C [[ STEP 8 STOP 21 ]]\n{GLIDER}"));
    scripted.run.play();
    assert_eq!((scripted.after_frames(60), scripted.run.is_running), (21, false));
}

#[test]
fn a_script_travels_waits_speaks_and_loops() {
    let mut player = player(&format!("#C [[ GPS 60 ZOOM 8 T 20 X 40 ZOOM 16 PAUSE 1 \"Look\" LOOP 30 ]]\n{GLIDER}"));
    player.run.play();
    assert_eq!((player.after_frames(10), player.view.centre()), (10, Point::new(21, 1)));
    assert_eq!((player.after_frames(50), player.status().caption), (20, "Look"));
    assert_eq!((player.view.centre(), player.view.zoom().to_string()), (Point::new(41, 1), "16:1".into()));
    assert!(player.after_frames(35) < 10 && player.run.is_running);
}

#[test]
fn cells_flipped_at_the_start_are_part_of_it_and_later_ones_are_not() {
    let mut player = player("oo$oo!");
    player.flip([100, 100]);
    player.go_to(5u8.into());
    player.after_frames(1);
    player.flip([-100, -100]);
    player.flip([-200, -100]);
    assert_eq!(player.status().population, "6");
    player.rewind();
    assert_eq!(player.status().population, "5");
}

#[test]
fn a_snapshot_gives_a_link_to_the_same_world_and_a_name() {
    let mut player = player("#N Mine\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!");
    player.go_to(7u8.into());
    player.after_frames(1);
    let make =
        |product, snapshot: Vec<u8>| at_once(async |pace| snapshot::make(product, &snapshot, pace).await).unwrap();
    let linked = self::player(&make(Product::Link, player.snapshot()));
    assert_eq!(
        (&linked.start.world, &linked.start.about, linked.camera()),
        (player.run.world(), &player.start.about, player.camera())
    );
    assert_eq!(self::player(&make(Product::Macrocell, player.snapshot())).start.world, *player.run.world());
    assert!(make(Product::Name, player.snapshot_at([25, 50]).unwrap()).to_lowercase().contains("glider"));
}

#[test]
fn the_picture_fills_the_canvas_and_has_the_labels() {
    let player = player(&format!("#C [[ LABEL 1 1 8 \"<b>\" ]]\n{GLIDER}"));
    let mut pixels = Vec::new();
    player.paint(|rows| pixels.extend_from_slice(rows));
    let alive = pixels.iter().filter(|pixel| pixel[..3] == Theme::Dark.palette().survived).count();
    assert_eq!((pixels.len(), alive), (600 * 400, 5 * 24 * 24));
    assert!(serde_json::to_string(&player.overlay(|_| [10.0; 2])).unwrap().contains(r#""text":"<b>""#));
    assert_eq!(player.place().camera, player.camera());
}

#[test]
fn the_reader_takes_the_view_from_a_script_until_a_point_of_interest_or_the_start() {
    let mut player = player(&format!("#C [[ ZOOM 8 POI X 30 POIT 8 ZOOM 4 ]]\n{GLIDER}"));
    assert!(player.tour.has_places());
    player.pan([80, 0]);
    player.zoom(1.0, [0, 0]);
    player.run.step();
    assert_eq!((player.after_frames(2), player.view.centre(), player.view.texel()), (1, Point::new(11, 1), 16.0));
    player.visit_next_place();
    assert_eq!((player.after_frames(2), player.view.centre(), player.view.texel()), (8, Point::new(31, 1), 4.0));
    player.fit();
    assert!(player.view.shows(&player.run.world().cells.bounds().unwrap()) && player.view.texel() == 25.0);
    player.rewind();
    assert_eq!((player.after_frames(2), player.view.centre(), player.view.texel()), (0, Point::new(1, 1), 8.0));
}

#[test]
fn what_a_file_loses_is_told() {
    let opened = at_once(async |pace| opening::open(b"x = 9, y = 1, rule = B3/S23:P4,4\n9o!", pace).await).unwrap();
    assert!(opened.warnings[0].contains("outside the bounded world"));
}
