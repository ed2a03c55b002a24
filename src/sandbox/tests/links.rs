//! Links.

use super::*;
use crate::engine::tests::GLIDER;
use crate::format::About;
use crate::pattern::random::Amount;

pub fn link_to(game: &mut Game) -> String {
    game.change_options(|options| options.site = "example.org/life/".into());
    game.act(Command::CopyLink);
    game.clipboard.clone()
}

#[test]
fn a_link_holds_the_world_and_the_view_but_not_the_file() {
    let mut game = Game::showing(GLIDER);
    game.act(Action::SetRule("B013/S23".parse().unwrap()));
    game.act(Command::Step);
    game.act(Command::ResetGeneration);
    game.save("/home/me/secret.rle", SaveAs::World);
    game.act(Action::Zoom(-6.3, [40, 0]));
    let (link, mut other) = (link_to(&mut game), Game::new());
    assert!(link.starts_with("https://example.org/life/#v1."));
    other.act(Action::Open(Source::Link(link), OpenAs::World));
    assert_eq!((other.world(), other.tab().view().zoom()), (game.world(), game.tab().view().zoom()));
    assert!(other.world().odd_phase && other.tab().path().is_none());
}

#[test]
fn a_link_cut_off_anywhere_or_from_a_newer_version_is_refused() {
    let (link, mut game) = (link_to(&mut Game::showing(GLIDER)), Game::showing("OO"));
    for end in link.find("#v1.").unwrap() + 4..link.len() {
        game.sandbox.outbox.notices.change_world();
        game.paste(&link[..end]);
        game.assert_told("cut off");
    }
    game.paste(link.replace("#v1.", "#v3."));
    game.assert_told("newer");
    game.assert_shows("OO");
}

#[test]
fn a_pattern_too_big_for_a_link_is_refused() {
    let mut game = Game::new();
    game.select((0, 0), (799, 799));
    game.act(Action::Random { amount: Amount::Density(0.5), seed: 1 });
    assert_eq!(link_to(&mut game), "");
    game.assert_told("too big for a link");
}

#[test]
fn a_link_keeps_the_name_author_and_comments_or_says_that_it_could_not() {
    use rand::{RngExt, SeedableRng};
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    let noise = (0..9000).map(|_| random.random::<u64>().to_string()).collect();
    for (comments, fits) in [(vec!["It blinks.".into()], true), (noise, false)] {
        let mut about = About { name: "Row".into(), author: "Me".into(), comments };
        let mut game = Game::showing("OOO");
        game.act(Action::SetAbout(about.clone()));
        let mut other = Game::new();
        other.paste(link_to(&mut game));
        if !fits {
            game.assert_told("no room for the comments");
            about.comments.clear();
        }
        assert_eq!(other.tab().about(), &about);
    }
}

#[test]
fn a_link_opens_from_within_a_sentence_but_not_from_a_patterns_comment() {
    let link = link_to(&mut Game::showing(GLIDER));
    let (start, end) = link.split_at(link.len() - 20);
    let fragment = &link[link.find('#').unwrap()..];
    for text in [
        format!("{link})."),
        format!("{link}, and a word"),
        format!("{link} and a word"),
        format!("{link}_"),
        format!("<{link}>"),
        format!("Hello,\nI made a glider (see {link}). Do you like it?\n"),
        format!("[Mine]({link})"),
        format!("Paste “{fragment}” into it!"),
        format!("> {start}\r\n> {end}\r\n"),
    ] {
        let mut game = Game::new();
        game.paste(&text);
        assert_eq!(game.world().cells, Game::showing(GLIDER).world().cells, "{text}");
    }
    for text in [format!("#C From {link}\n3o!"), format!("Unlike {link}:\nx = 3, y = 1\n3o!"), format!("! {link}\nOOO")]
    {
        assert!(!crate::sandbox::is_link(&text), "{text}");
    }
}
