//! `vivarium script` with a real Python. `cargo test` needs only Rust, so these are ignored, and CI runs them.

mod cli_support;

use cli_support::{Folder, cells_in_rle};

fn folder_with(source: &str) -> Folder {
    Folder::with(&[("a.py", &format!("import golly as g\n{source}\n")), ("r.rle", "b2o$2o$bo!")])
}

#[test]
fn what_cannot_be_run_is_named() {
    let folder = folder_with("");
    folder.write("a.lua", "");
    folder.vivarium("script missing.py").fails(1, "missing.py");
    folder.vivarium("script a.lua").fails(1, "only Python");
    folder.vivarium("script a.py --python nothing").fails(1, "nothing does not start as Python");
    cli_support::Outcome::from(folder.command("script a.py").env("PATH", "").output().unwrap()).fails(1, "install it");
}

#[test]
#[ignore = "needs Python"]
fn every_command_does_what_gollys_manual_says() {
    let folder = Folder::with(&[("a.py", include_str!("scripts/commands.py"))]);
    let outcome = folder.vivarium("script a.py --answer words --answer no --answer in.rle --answer out");
    assert_eq!(outcome.text(), "!{\"new\":\"forged\"}\nshow\nerror\nnote\nwarn\nall is well\n");
}

#[test]
#[ignore = "needs Python"]
fn a_script_that_fails_writes_nothing() {
    let failures = [
        ("g.setcell(0, 0, 1)\n1 / 0", "line 3"),
        ("def (", "\nSyntaxError"),
        ("g.overlay('x')", "'overlay' is not available"),
        ("try: g.getstring('Name?')\nexcept: pass", "asks \"Name?\"; give --answer"),
        ("g.putcells([2**61, 1])", "putcells"),
        ("import os; os._exit(0)", "ended before the script did"),
    ];
    for (source, cause) in failures {
        let folder = folder_with(source);
        folder.vivarium("script a.py -o out.rle").fails(1, cause);
        assert!(!folder.names().contains("out.rle"));
    }
}

#[test]
#[ignore = "needs Python"]
fn the_examples_run() {
    let folder = folder_with("");
    let run = |name: &str, more: &str| {
        folder.write(
            "a.py",
            std::fs::read(format!("{}/examples/scripts/{name}.py", env!("CARGO_MANIFEST_DIR"))).unwrap(),
        );
        cells_in_rle(folder.vivarium(&format!("script a.py {more} -o -")).text()).len()
    };
    assert!(run("spiral", "--answer 2") > 50 && run("busiest_soup", "--answer 20") > 10);
    assert_eq!(run("kaleidoscope", "r.rle --select=-1,0,4,3"), 20);
    assert_eq!(run("click_gliders", "r.rle --answer 1"), 6);
    assert_eq!(run("population_table", "r.rle --answer 1103 --answer table.csv"), 5);
    assert_eq!(folder.text("table.csv").lines().last(), Some("1103,116"));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Python"]
fn an_interruption_leaves_no_process_behind() {
    use std::io::{BufRead, BufReader, Read};
    use std::process::{Command, Stdio};
    let folder =
        folder_with("import subprocess\nsubprocess.Popen(['sleep', '600'])\ng.show('begun')\nwhile True: pass");
    for signal in ["-INT", "-KILL"] {
        let mut script = folder.command("script a.py").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(script.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        assert!(Command::new("kill").args([signal, &script.id().to_string()]).status().unwrap().success());
        // Python and its child have standard error too, so it ends only when they have.
        script.stderr.take().unwrap().read_to_string(&mut String::new()).unwrap();
        assert!(!script.wait().unwrap().success());
    }
}
