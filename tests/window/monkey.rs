//! Random mouse and key events.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::desktop::{Desktop, wait_until};

const KEYS: &str = "Return Return space BackSpace Escape Escape Escape Tab Delete Home End Left Up plus minus \
    bracketleft bracketright greater braceleft braceright x y d l r s h t p o f F i c w G g n z b q k e m D B L T 1 2 3 4 9 \
    shift+Left shift+Down F1 alt+h ctrl+z ctrl+y ctrl+a ctrl+c ctrl+x ctrl+v ctrl+e ctrl+k ctrl+comma ctrl+t ctrl+w \
    ctrl+shift+t ctrl+shift+v Prior Next";
/// Words for the command search, which lead to what has no key.
const SOUGHT: [&str; 18] = [
    "explore",
    "puzzles",
    "learn",
    "search soups",
    "export",
    "make puzzle",
    "text",
    "adder",
    "one more cell",
    "compare",
    "find a past",
    "stand still",
    "find a pattern",
    "with gliders",
    "run all tabs",
    "embed code",
    "to a class",
    "answers",
];

/// Tries the command search. Another dialog may keep it shut, and a search for soups never comes to rest.
fn seek(desktop: &Desktop, words: &str) {
    for chord in ["Escape", "ctrl+k"] {
        desktop.deliver(&format!("key {chord}"));
        desktop.next_frame();
    }
    desktop.type_text(words);
    desktop.deliver("key Return");
}

/// `MONKEY_EVENTS` asks for a longer rampage.
#[test]
#[ignore = "needs Xvfb"]
fn a_monkey_at_the_mouse_and_keys_breaks_nothing() {
    let events = std::env::var("MONKEY_EVENTS").map_or(400, |count| count.parse().unwrap());
    let mut desktop = Desktop::new();
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1970);
    let keys: Vec<&str> = KEYS.split(' ').collect();
    let mut size = (1280, 720);
    desktop.start(&[]);
    for _ in 0..events / 10 {
        let mut next_event = || match random.random_range(0..40) {
            0 => {
                size = (random.random_range(340..1300), random.random_range(340..720));
                format!("windowmove W 0 0 windowsize W {} {}", size.0, size.1)
            }
            1..14 => format!(
                "mousemove --window W {} {}",
                random.random_range(5..size.0 - 5),
                random.random_range(5..size.1 - 5)
            ),
            14..22 => format!("click {}", [1, 1, 1, 1, 3, 4, 5].choose(&mut random).unwrap()),
            22..28 => {
                format!("{} {}", ["mousedown", "mouseup"].choose(&mut random).unwrap(), random.random_range(1..4))
            }
            _ => format!("key {}", keys.choose(&mut random).unwrap()),
        };
        for _ in 0..10 {
            desktop.xdotool(&next_event());
        }
        if random.random_ratio(1, 6) && desktop.exit_status().is_none() {
            seek(&desktop, SOUGHT.choose(&mut random).unwrap());
        }
        // It may have chosen Exit.
        if let Some(status) = desktop.exit_status() {
            assert!(status.success(), "{}", desktop.errors());
            desktop.start(&[]);
        }
        let frames = desktop.frames();
        desktop.xdotool("windowactivate W key Shift_L");
        wait_until("the game still draws", || desktop.frames() > frames || desktop.exit_status().is_some());
    }
    assert!(!desktop.errors().contains("panic"), "{}", desktop.errors());
}
