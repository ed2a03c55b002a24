//! Scripts in the window. Those that need Python are ignored, and CI runs them.

use std::path::PathBuf;

use super::*;
use crate::shell::tests::*;

struct Script {
    path: PathBuf,
    _folder: tempfile::TempDir,
}

fn script(source: &str) -> Script {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trial.py");
    std::fs::write(&path, format!("import golly as g\n{source}\n")).unwrap();
    Script { path, _folder: folder }
}

fn start(window: &mut Window, script: &Script) {
    let path = script.path.clone();
    window.act(Intent::call(move |shell| recent::run(shell, &path)));
}

#[track_caller]
fn wait_until(window: &mut Window, holds: impl Fn(&Window) -> bool) {
    for _ in 0..3000 {
        if holds(window) {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
        window.with_game(|game| game.frames(1));
    }
    panic!("it never happens");
}

fn finish(window: &mut Window) {
    wait_until(window, |window| run::of(&window.sandbox).is_none());
}

#[test]
fn a_script_that_is_opened_or_pasted_does_not_run_and_a_missing_python_is_named() {
    let trial = script("g.setcell(0, 0, 1)");
    let mut window = Window::new(LAPTOP, Game::new());
    window.act(opening("import golly as g\ng.setcell(0, 0, 1)"));
    window.with_game(|game| game.paste("import golly as g\ng.setcell(0, 0, 1)"));
    assert!(run::of(&window.sandbox).is_none() && window.cells().is_empty());

    window.act(SCRIPTS);
    window.type_text("no-such-python");
    window.press(egui::Key::Escape);
    start(&mut window, &trial);
    finish(&mut window);
    assert!(window.mentions("does not start as Python 3.9"));
}

#[test]
#[ignore = "needs Python"]
fn python_asks_in_dialogs_and_its_whole_run_is_one_undo_step() {
    let trial = script(
        "for x in range(int(g.getstring('How many?', '1'))):\n g.setcell(x, 5, 1)\n g.update()\n\
         g.run(1)\ng.update()\ng.setrule('B36/S23')\ng.exit(g.query('Well?', '', 'Good', 'Bad'))",
    );
    let mut window = Window::new(PHONE, Game::showing("OO OO"));
    let before = window.world().clone();
    start(&mut window, &trial);
    wait_until(&mut window, |window| window.mentions("How many?"));
    window.assert_controls_are_labelled_and_fit("a script's question");
    window.type_text("3");
    window.click("OK");
    wait_until(&mut window, |window| window.mentions("Well?"));
    assert_eq!((window.cells().len(), window.generation()), (7, 1));
    window.click("Bad");
    finish(&mut window);
    window.assert_told("Bad");
    window.act(Command::Undo);
    assert_eq!(*window.world(), before);

    // It can now be found, and be given a key.
    window.act(SCRIPTS);
    window.click("Key for trial.py");
    window.choose("Run script 2");
    window.press(egui::Key::Escape);
    assert!(recent::findables().iter().any(|each| each.about.name == "trial.py"));
    window.act(KEYED[1]);
    wait_until(&mut window, |window| window.mentions("How many?"));
    window.click("Cancel");
    finish(&mut window);
    assert_eq!(*window.world(), before);
}

#[test]
#[ignore = "needs Python"]
fn python_has_the_tabs_as_layers_and_gets_clicks_and_keys() {
    let trial = script(
        "g.addlayer()\ng.setname('second')\ng.getevent()\ng.update()\ng.show('ready')\n\
         while not (event := g.getevent()).startswith('key q'):\n \
          if event.startswith('click'): g.setcell(*map(int, event.split()[1:3]), 1); g.update()\n\
         g.movelayer(1, 0)",
    );
    let mut window = Window::new(LAPTOP, Game::showing("OOO"));
    start(&mut window, &trial);
    wait_until(&mut window, |window| window.mentions("ready") && window.tabs.all().len() == 2);
    window.with_game(|game| game.drag(&[(4, -2), (8, -2)]));
    wait_until(&mut window, |window| !window.cells().is_empty());
    window.press(egui::Key::Q);
    finish(&mut window);
    assert_eq!(window.cells(), [(4, -2)].into());
    assert!(window.tabs.all()[0].title() == "second" && window.tabs.shown_place() == 0);
}

#[test]
#[ignore = "needs Python"]
fn python_is_stopped_in_an_endless_loop_and_its_traceback_has_the_line() {
    let mut window = Window::new(LAPTOP, Game::showing("OO.. ...O"));
    for endless in ["while True: pass", "g.setrule('B2/S'); g.run(10**15); g.getpop()"] {
        let trial = script(&format!("g.show('begun')\n{endless}"));
        start(&mut window, &trial);
        wait_until(&mut window, |window| window.mentions("begun"));
        window.act(Command::Clear);
        window.click("Stop");
        finish(&mut window);
        assert_eq!(window.cells().len(), 3);
    }
    let trial = script("g.clear(0)");
    start(&mut window, &trial);
    finish(&mut window);
    assert!(window.mentions("line 2") && window.mentions("clear: there is no selection"));
}

#[test]
#[ignore = "needs Python"]
fn python_tidies_up_when_it_is_stopped_and_the_next_script_reads_its_colours() {
    let mut window = Window::new(LAPTOP, Game::showing("OO OO"));
    let trial = script(
        "g.setcolors([1, 7, 8, 9])\ng.setname('first')\ng.clone()\ng.setname('twin')\n\
         try:\n g.setcell(9, 9, 1)\n g.update()\n while True: g.getevent()\n\
         finally:\n g.setcell(9, 9, 0)\n g.run(2)\n g.dellayer()",
    );
    start(&mut window, &trial);
    wait_until(&mut window, |window| window.cells().len() == 5);
    assert_eq!(window.tabs.all().iter().map(|tab| tab.title()).collect::<Vec<_>>(), ["first", "twin"]);
    window.click("Stop");
    finish(&mut window);
    assert_eq!((window.tabs.all().len(), window.cells().len(), window.generation()), (1, 4, 2));
    let trial = script("g.exit(str(g.getcolors(1)))");
    start(&mut window, &trial);
    finish(&mut window);
    window.assert_told("[1, 7, 8, 9]");
}
