//! Any command, control or action at any moment, so that every feature is played without being named.

use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::*;
use crate::sandbox::tests::monkey::{any_action, assert_survives_a_restart, play_a_short_frame};

const LINKS: [&str; 3] = ["set-v1-link.txt", "answer-v1-link.txt", "v2-link.txt"];

fn rampage(seed: u64) {
    println!("seed {seed}");
    let mut random = Random::seed_from_u64(seed);
    let features = crate::features::all();
    let commands: Vec<_> = features.iter().flat_map(|feature| feature.commands).collect();
    let findables: Vec<_> = features.iter().flat_map(|feature| (feature.findables)()).collect();
    let mut game = Game::started();
    game.sandbox.host.settings.max_memory = 8 << 20;
    game.act(Action::SetOptions(Default::default()));
    let mut window = Window::new(LAPTOP, game);
    window.harness.state_mut().waits = false;
    let mut has_run_hidden = false;
    for _ in 0..1000 {
        let intent = match random.random_range(0..22) {
            0..8 => Some(any_action(&mut random, &*window).into()),
            8..11 => commands.choose(&mut random).map(|&&command| command.into()),
            11 => all_commands().choose(&mut random).map(|&command| command.into()),
            12 => findables.choose(&mut random).map(|&findable| findable.into()),
            13 => {
                let link = String::from_utf8(sample(LINKS.choose(&mut random).unwrap())).unwrap();
                window.harness.state_mut().game.clipboard = link;
                Some(Command::Paste.into())
            }
            14 => {
                window.harness.state_mut().game.begin(Command::Run);
                Some(Command::NextTab.into())
            }
            _ => None,
        };
        match intent {
            Some::<Intent>(intent) => window.harness.state_mut().game.begin(intent),
            None => {
                _ = window
                    .harness
                    .query_all_by_role(Role::Button)
                    .choose(&mut random)
                    .map(|button| button.click_accesskit())
            }
        }
        window.harness.step();
        play_a_short_frame(&mut window.harness.state_mut().game, &mut random, seed);
        has_run_hidden |= window.tabs.all().iter().any(|tab| tab.id() != window.tab().id() && tab.runner.is_moving());
    }
    assert!(has_run_hidden, "seed {seed}");

    assert_survives_a_restart(std::mem::replace(&mut window.harness.state_mut().game, Game::new()), seed);
}

#[test]
fn two_thousand_random_commands_and_clicks_break_nothing() {
    (0..2).for_each(rampage);
}

#[test]
#[ignore = "takes minutes"]
fn a_hundred_thousand_random_commands_and_clicks_break_nothing() {
    (2..102).for_each(rampage);
}
