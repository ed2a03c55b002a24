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
fn marks_are_flattened_unless_they_are_to_be_kept() {
    let folder = Folder::with(&[("marked.rle", "x = 3, y = 1, rule = LifeHistory\nACA!")]);
    assert!(folder.vivarium("run marked.rle -g 1 -o -").text().ends_with("rule = B3/S23\no$o$o!\n"));
    assert!(
        folder.vivarium("run marked.rle -g 1 -o - --keep-marks").text().ends_with("rule = LifeHistory\n.A$BCB$.A!\n")
    );
    folder.vivarium("convert marked.rle marked.viv --keep-marks").text();
    assert_eq!(cells(folder.vivarium("convert marked.viv -").text()), "3o!");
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
