//! The command line with marks and rule files.

mod cli_support;

use cli_support::Folder;

fn becoming(state: u8) -> String {
    format!("@RULE Fade\n@TABLE\nn_states:5\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,{state}\n")
}

/// The line after the header.
fn cells(rle: &str) -> &str {
    rle.lines().skip_while(|line| !line.starts_with("x =")).nth(1).expect("cells")
}

#[test]
fn a_run_drops_idle_marks_unless_they_are_to_be_kept() {
    let folder = Folder::with(&[("marked.rle", "x = 3, y = 1, rule = LifeHistory\nACA!")]);
    assert!(folder.vivarium("run marked.rle -g 1 -o -").text().ends_with("rule = B3/S23\no$o$o!\n"));
    assert!(
        folder.vivarium("run marked.rle -g 1 -o - --keep-marks").text().ends_with("rule = LifeHistory\n.A$BCB$.A!\n")
    );
}

#[test]
fn convert_keeps_marks_wherever_the_format_can() {
    let marked = "x = 6, y = 1, rule = LifeHistory\nABCDEF!\n";
    let folder = Folder::with(&[("marked.rle", marked)]);
    for name in ["marked.rle", "a.mc", "a.viv"] {
        folder.vivarium(&format!("convert marked.rle {name}")).text();
        assert_eq!(folder.vivarium(&format!("convert {name} -")).text(), marked);
    }
    assert_eq!(cells(folder.vivarium("convert marked.rle - --rule B3/S23").text()), "obobo!");
}

#[test]
fn cells_that_act_on_life_make_the_true_rule_run() {
    let folder = Folder::with(&[]);
    // In Golly, the wall or the killer takes the block apart.
    for (rule, wall) in [("LifeHistory", 'F'), ("LifeSuper", 'F'), ("B36/S23History", 'F'), ("LifeInvestigator", 'C')] {
        let file = format!("x = 3, y = 2, rule = {rule}\n{wall}2A$.2A!");
        folder.write("walled.rle", &file);
        assert_eq!(folder.vivarium("run walled.rle -g 9 --json").json()["rule"], rule);
        let later = folder.vivarium("run walled.rle -g 9 -o -");
        assert!(!cells(later.text()).contains(['A', 'o']), "{}", later.text());
        for subcommand in ["identify", "census", "identify --each", "census --each"] {
            let report = folder.vivarium(&format!("{subcommand} walled.rle"));
            assert!(!report.text().contains("block"), "{rule}: {}", report.text());
        }
        let mut universe = vivarium::read(file.as_bytes()).unwrap().remove(0);
        universe.advance(9).unwrap();
        assert!(universe.rule() == rule && universe.states().unwrap().iter().all(|&(.., state)| state != 1));
    }
}

#[test]
fn the_rule_that_is_asked_for_is_the_rule_that_runs() {
    let folder = Folder::with(&[("plain.rle", "3o!"), ("marked.rle", "x = 3, y = 1, rule = LifeHistory\nACA!")]);
    assert!(
        folder.vivarium("run plain.rle -g 1 --rule LifeHistory -o -").text().ends_with("LifeHistory\n.A$BAB$.A!\n")
    );
    assert!(folder.vivarium("run marked.rle -g 1 --rule LifeSuper -o -").text().ends_with("LifeSuper\n.A$BCB$.A!\n"));
    assert_eq!(vivarium::Universe::new([(0, 0)], "LifeHistory").unwrap().rule(), "LifeHistory");
}

#[test]
fn the_rule_that_is_asked_for_replaces_one_that_is_unknown_or_missing() {
    let folder =
        Folder::with(&[("wire.rle", "x = 3, y = 1\nBAC!"), ("all/a.rle", "x = 3, y = 1, rule = Nonesuch\n3o!")]);
    for file in [
        "x = 3, y = 1, rule = Nonesuch\n3o!",
        "x = 3, y = 1, rule = B9/S:Q1\n3A!",
        "[M2]\n#R Nonesuch\n***$\n4 1 0 0 0\n",
        "#Life 1.05\n#R Nonesuch\n***\n",
        "#MCell 4.20\n#RULE Nonesuch\n#L 3A\n",
        "!Rule: Nonesuch\nOOO.\n",
    ] {
        folder.piped("run - -g 1", file).fails(1, "cannot run the rule");
        assert_eq!(cells(folder.piped("run - -g 1 --rule B3/S23:T9,9 -o -", file).text()), "o$o$o!", "{file}");
    }
    assert!(folder.vivarium("identify all --each --rule Life").text().contains("blinker"));
    assert_eq!(cells(folder.vivarium("run wire.rle --rule WireWorld -g 1 -o -").text()), "CBA!");
    folder.piped("run - -g 1 --rule Life", "x = 1, y = 1, rule = Nonesuch\nC!").fails(1, "state 3");
}

#[test]
#[cfg(target_os = "linux")]
fn golly_is_found_under_a_name_with_a_version_and_the_newest_comes_first() {
    let folder = Folder::with(&[("dot.rle", "x = 1, y = 1, rule = Fade\nA!\n"), ("gollywog/Rules/Fade.rule", "")]);
    for (home, state, cell) in [("golly-4.3-gtk-64bit", 2, "B!"), ("Applications/Golly 4.10/golly-4.10", 3, "C!")] {
        folder.write(&format!("{home}/Rules/Fade.rule"), becoming(state));
        let output = folder.command("run dot.rle -g 1 -o -").env("HOME", folder.root()).output();
        assert_eq!(cells(&String::from_utf8_lossy(&output.expect("it starts").stdout)), cell);
    }
}

#[test]
fn a_rule_file_is_sought_after_the_cells_then_beside_them_then_in_the_named_folder() {
    let pattern = "x = 1, y = 1, rule = Fade\nA!\n";
    let folder = Folder::with(&[("dot.rle", pattern)]);
    folder.vivarium("run dot.rle -g 1").fails(1, "needs the rule file Fade.rule; put that beside the pattern, or name");
    folder.vivarium("run dot.rle -g 1 --rules nowhere").fails(1, "no such folder");
    let run = || cells(folder.vivarium("run dot.rle -g 1 --rules rules -o -").text()).to_owned();
    folder.write("rules/Fade.rule", becoming(2));
    assert_eq!(run(), "B!");
    folder.write("Fade.rule", becoming(3));
    assert_eq!(run(), "C!");
    folder.write("dot.rle", format!("{pattern}{}", becoming(4)));
    assert_eq!(run(), "D!");
}

#[test]
fn the_rule_that_is_asked_for_is_sought_in_the_folder_that_is_opened() {
    let folder = Folder::with(&[("all/dot.rle", "x = 1, y = 1\no!\n"), ("all/Fade.rule", &becoming(2))]);
    folder.write("Fade.rule", becoming(3));
    assert_eq!(cells(folder.vivarium("run all --rule Fade -g 1 -o -").text()), "B!");
}

#[test]
#[cfg(target_os = "linux")]
fn the_players_own_folder_comes_before_gollys() {
    let folder = Folder::with(&[("dot.rle", "x = 1, y = 1, rule = Fade\nA!\n")]);
    let run = || {
        let output =
            folder.command("run dot.rle -g 1 -o -").env("HOME", folder.root()).env_remove("XDG_DATA_HOME").output();
        cells(&String::from_utf8_lossy(&output.expect("it starts").stdout)).to_owned()
    };
    folder.write(".golly/Rules/Fade.rule", becoming(2));
    assert_eq!(run(), "B!");
    folder.write(".local/share/vivarium/rules/Fade.rule", becoming(3));
    assert_eq!(run(), "C!");
}

#[test]
fn a_picture_has_the_rules_own_colours() {
    let rule = format!("{}@COLORS\n1 10 200 30\n2 250 20 240\n", becoming(2));
    let folder = Folder::with(&[("two.rle", "x = 3, y = 1, rule = Fade\nA2B!\n"), ("Fade.rule", &rule)]);
    folder.vivarium("render two.rle --zoom 1 -o two.png").text();
    let picture = image::load_from_memory(&folder.bytes("two.png")).expect("a picture").into_rgb8();
    let count = |colour: [u8; 3]| picture.pixels().filter(|pixel| pixel.0 == colour).count();
    assert_eq!([count([10, 200, 30]), count([250, 20, 240])], [1, 2]);
}
