//! The shape of the code: the order of the layers, where Bevy may be named, and no circles among siblings.
//!
//! The checks follow `crate::` and `super::` paths as they are written. A name that a parent re-exports counts as the
//! parent's, and test modules are left out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The table in docs/architecture.md. A module may import those in earlier rows, and earlier ones in its own row.
const LAYERS: &[&[&str]] = &[
    &["job", "number"],
    &["pattern"],
    &["font"],
    &["rule", "world"],
    &["engine"],
    &["format", "builtin"],
    &["analysis"],
    &["puzzle"],
    &["search"],
    &["picture"],
    &["sandbox"],
    &["host"],
];
/// These may import every layer, but not each other.
const FRONTS: &[&str] = &["api", "cli", "app"];

/// A path from the crate's root, such as `format::rle`.
type ModulePath = Vec<String>;

/// One file of the crate.
struct Source {
    /// Its path from `src/`.
    name: String,
    text: String,
    module: ModulePath,
    /// The paths that it names outside its tests, from the crate's root.
    imports: Vec<ModulePath>,
}

impl Source {
    fn new(name: &str, text: &str) -> Self {
        let mut module: ModulePath = name.trim_end_matches(".rs").split('/').map(String::from).collect();
        if ["lib.rs", "main.rs"].contains(&name) || name.ends_with("/mod.rs") {
            module.pop();
        }
        let is_test = module.iter().any(|part| part == "tests");
        let imports = if is_test { Vec::new() } else { imports_in(&tokens(text), &module) };
        Self { name: name.into(), text: text.into(), module, imports }
    }
}

fn real_sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = Vec::new();
    let mut folders = vec![root.clone()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).expect("a folder") {
            let path = entry.expect("an entry").path();
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let name = path.strip_prefix(&root).expect("inside src").to_string_lossy().replace('\\', "/");
                sources.push(Source::new(&name, &fs::read_to_string(&path).expect("text")));
            }
        }
    }
    assert!(sources.iter().any(|source| !source.imports.is_empty()), "no imports were found");
    sources
}

fn is_word_char(each: char) -> bool {
    each.is_alphanumeric() || each == '_'
}

/// The words and marks of the code, without its comments, strings and characters. `::` is one mark.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start();
        let Some(first) = text.chars().next() else { return tokens };
        if let Some(rest) = after_comment(text).or_else(|| after_string(text)).or_else(|| after_character(text)) {
            text = rest;
            continue;
        }
        let length = if is_word_char(first) {
            text.find(|each| !is_word_char(each)).unwrap_or(text.len())
        } else if text.starts_with("::") {
            2
        } else {
            first.len_utf8()
        };
        tokens.push(&text[..length]);
        text = &text[length..];
    }
}

/// The rest of the text, if it starts with a comment.
fn after_comment(text: &str) -> Option<&str> {
    if text.starts_with("//") {
        return Some(text.split_once('\n').unwrap_or_default().1);
    }
    let mut rest = text.strip_prefix("/*")?;
    while !rest.starts_with("*/") {
        rest = after_nested_comment_or_character(rest)?;
    }
    Some(&rest[2..])
}

fn after_nested_comment_or_character(text: &str) -> Option<&str> {
    if text.starts_with("/*") { after_comment(text) } else { Some(&text[text.chars().next()?.len_utf8()..]) }
}

/// The rest of the text, if it starts with a plain or a raw string.
fn after_string(text: &str) -> Option<&str> {
    if let Some(raw) = ["r", "br", "cr"].iter().find_map(|prefix| text.strip_prefix(prefix)) {
        let hashes = raw.len() - raw.trim_start_matches('#').len();
        let inside = raw[hashes..].strip_prefix('"')?;
        let (_, rest) = inside.split_once(&format!("\"{}", &raw[..hashes]))?;
        return Some(rest);
    }
    let mut chars = text.strip_prefix('"')?.chars();
    loop {
        match chars.next()? {
            '"' => return Some(chars.as_str()),
            '\\' => {
                chars.next();
            }
            _ => {}
        }
    }
}

/// The rest of the text, if it starts with a character in quotes, as opposed to a lifetime.
fn after_character(text: &str) -> Option<&str> {
    let mut chars = text.strip_prefix('\'')?.chars();
    if chars.next()? != '\\' {
        return chars.as_str().strip_prefix('\'');
    }
    chars.next();
    let (_, rest) = chars.as_str().split_once('\'')?;
    Some(rest)
}

/// Splits the tokens after a `{` into those before its `}`, and those after it.
fn split_block<'a>(tokens: &'a [&'a str]) -> (&'a [&'a str], &'a [&'a str]) {
    let mut depth = 0;
    for (index, &token) in tokens.iter().enumerate() {
        match token {
            "{" => depth += 1,
            "}" if depth == 0 => return (&tokens[..index], &tokens[index + 1..]),
            "}" => depth -= 1,
            _ => {}
        }
    }
    panic!("a brace is never closed");
}

/// Every path that begins `crate::` or `super::` in the code of `module`, from the crate's root.
fn imports_in<'a>(mut tokens: &'a [&'a str], module: &[String]) -> Vec<ModulePath> {
    let mut imports = Vec::new();
    loop {
        tokens = match tokens {
            [] => return imports,
            ["#", "[", "cfg", "(", "test", ")", "]", "mod", _, "{", rest @ ..] | ["mod", "tests", "{", rest @ ..] => {
                let (_, after) = split_block(rest);
                after
            }
            ["mod", name, "{", rest @ ..] => {
                let (inside, after) = split_block(rest);
                let mut inner_module = module.to_vec();
                inner_module.push(name.to_string());
                imports.extend(imports_in(inside, &inner_module));
                after
            }
            ["crate" | "super", "::", ..] => read_use_tree(tokens, module.to_vec(), &mut imports),
            [_, rest @ ..] => rest,
        };
    }
}

/// Follows one path or `use` tree from `path`, adds where each branch ends, and gives the tokens after it.
fn read_use_tree<'a>(mut tokens: &'a [&'a str], mut path: ModulePath, ends: &mut Vec<ModulePath>) -> &'a [&'a str] {
    loop {
        match tokens {
            ["{", rest @ ..] => {
                let (mut branches, after) = split_block(rest);
                while !branches.is_empty() {
                    branches = read_use_tree(branches, path.clone(), ends);
                    let comma = branches.iter().position(|&token| token == ",");
                    branches = comma.map_or(&[], |comma| &branches[comma + 1..]);
                }
                return after;
            }
            ["crate", ..] => path.clear(),
            ["super", ..] => {
                path.pop();
            }
            ["self", ..] | [] => {}
            [name, ..] => path.push(name.to_string()),
        }
        let [_, "::", rest @ ..] = tokens else {
            ends.push(path);
            return tokens.get(1..).unwrap_or_default();
        };
        tokens = rest;
    }
}

/// A top-level module's place in the order. The fronts share the last.
fn rank(module: &str) -> Option<usize> {
    if FRONTS.contains(&module) {
        return Some(usize::MAX);
    }
    LAYERS.concat().iter().position(|&each| each == module)
}

/// Imports that go against the order, and modules that have no place in it.
fn layer_faults(sources: &[Source]) -> BTreeSet<String> {
    let mut faults = BTreeSet::new();
    for source in sources {
        let Some(layer) = source.module.first() else { continue };
        let Some(own_rank) = rank(layer) else {
            faults.insert(format!("{layer} is missing from the order"));
            continue;
        };
        for imported in source.imports.iter().filter_map(|path| path.first()) {
            // What has no rank is an item of the crate's root, which stands above every layer.
            let is_below = rank(imported).is_some_and(|rank| rank < own_rank);
            if imported != layer && !is_below {
                faults.insert(format!("{} imports {imported}", source.name));
            }
        }
    }
    faults
}

/// The files outside `app` whose code names Bevy, egui or a crate built on them.
fn files_naming_the_window(sources: &[Source]) -> Vec<&str> {
    let is_window_crate = |token: &&str| token.split('_').any(|part| part == "bevy" || part == "egui");
    let mut names = Vec::new();
    for source in sources {
        let is_in_app = source.module.first().is_some_and(|layer| layer == "app");
        if !is_in_app && tokens(&source.text).iter().any(is_window_crate) {
            names.push(source.name.as_str());
        }
    }
    names
}

/// For each module, the siblings that it imports.
type Graph = BTreeMap<ModulePath, BTreeSet<ModulePath>>;

/// What a file inside a folder imports counts for the folder too.
fn sibling_imports(sources: &[Source]) -> Graph {
    let mut graph = Graph::new();
    for source in sources {
        for import in &source.imports {
            let shared = source.module.iter().zip(import).take_while(|(ours, theirs)| ours == theirs).count();
            if let Some(importer) = source.module.get(..=shared)
                && let Some(imported) = import.get(..=shared)
            {
                graph.entry(importer.to_vec()).or_default().insert(imported.to_vec());
            }
        }
    }
    graph
}

/// All that a module imports, directly or through others.
fn reached_from<'a>(start: &'a ModulePath, graph: &'a Graph) -> BTreeSet<&'a ModulePath> {
    let mut reached = BTreeSet::new();
    let mut pending = vec![start];
    while let Some(module) = pending.pop() {
        for next in graph.get(module).into_iter().flatten() {
            if reached.insert(next) {
                pending.push(next);
            }
        }
    }
    reached
}

/// Each group of siblings that all import each other, directly or round a loop.
fn circles(sources: &[Source]) -> BTreeSet<String> {
    let graph = sibling_imports(sources);
    let mut circles = BTreeSet::new();
    for module in graph.keys() {
        let mut members = Vec::new();
        for other in reached_from(module, &graph) {
            if reached_from(other, &graph).contains(module) {
                members.push(other.join("::"));
            }
        }
        if !members.is_empty() {
            circles.insert(members.join(", "));
        }
    }
    circles
}

#[test]
fn each_module_imports_only_those_before_it() {
    let faults = layer_faults(&real_sources());
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn only_the_app_names_bevy_or_egui() {
    assert_eq!(files_naming_the_window(&real_sources()), [""; 0]);
}

#[test]
fn no_siblings_import_each_other() {
    let circles = circles(&real_sources());
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn the_order_is_that_of_the_architecture_page() {
    let page = include_str!("../docs/architecture.md");
    let table = page.lines().skip_while(|line| !line.starts_with("| Module |")).skip(2);
    let mut rows = Vec::new();
    for row in table.take_while(|line| line.starts_with('|')) {
        let modules = row.split('|').nth(1).unwrap().split(',');
        rows.push(modules.map(|name| name.trim_matches([' ', '`'])).collect::<Vec<_>>());
    }
    assert_eq!(rows, [LAYERS, &[FRONTS]].concat());
}

/// Sources from names and texts.
fn made_up(files: &[(&str, &str)]) -> Vec<Source> {
    files.iter().map(|(name, text)| Source::new(name, text)).collect()
}

#[test]
fn an_import_against_the_order_is_found() {
    let cases = [
        ("pattern/node.rs", "use crate::engine::Evolver;", "engine"),
        ("rule/mod.rs", "use crate::{job::Pace, world::{self, World}};", "world"),
        ("job.rs", "fn now() { crate::host::clock(); }", "host"),
        ("engine/tiles/mod.rs", "use super::super::format as files;", "format"),
        ("cli/mod.rs", "use crate::api::Universe;", "api"),
        ("api.rs", "use crate::app;", "app"),
        ("cli/run.rs", "use crate::Universe;", "Universe"),
    ];
    for (name, text, imported) in cases {
        let faults = layer_faults(&made_up(&[(name, text)]));
        assert_eq!(Vec::from_iter(faults), [format!("{name} imports {imported}")]);
    }
}

#[test]
fn a_module_that_is_missing_from_the_order_is_found() {
    let faults = layer_faults(&made_up(&[("sound/mod.rs", "")]));
    assert_eq!(Vec::from_iter(faults), ["sound is missing from the order"]);
}

#[test]
fn comments_strings_and_tests_import_nothing() {
    let text = r##"
        // crate::app
        /* crate::app /* crate::app */ crate::app */
        pub(crate) fn quote<'a>() -> [&'a str; 2] { ('"', '\'', '{'); ["\" crate::app", r#"" crate::app"#] }
        #[cfg(test)]
        mod tests { use crate::app; fn inner() {} use crate::cli; }
        mod inline { use super::Own; }
        use crate::host;
    "##;
    let sources = made_up(&[("job.rs", text), ("pattern/tests.rs", "use crate::app;"), ("lib.rs", "use crate::app;")]);
    assert_eq!(Vec::from_iter(layer_faults(&sources)), ["job.rs imports host"]);
}

#[test]
fn bevy_or_egui_outside_the_app_is_found() {
    let sources = made_up(&[
        ("app/mod.rs", "use bevy::prelude::*;"),
        ("engine/mod.rs", "// Needs no bevy.\nfn beguile() {}"),
        ("picture/view.rs", "use bevy_pancam::PanCam;"),
        ("sandbox/tests.rs", "fn show(ui: &mut egui::Ui) {}"),
    ]);
    assert_eq!(files_naming_the_window(&sources), ["picture/view.rs", "sandbox/tests.rs"]);
}

#[test]
fn a_circle_is_found_however_its_imports_are_spelled() {
    let spellings = [
        "use super::a::A;",
        "use super::a::*;",
        "use crate::top::a;",
        "use super::{Parent, a as first};",
        "use crate::{job::{self, Pace}, top::{c::{X, Y}, a::{self, A},},};",
        "fn call() { super::a::run::<u8>(); }",
        "mod inline { use super::super::a; }",
    ];
    for text in spellings {
        let sources = made_up(&[("top/a.rs", "use super::b::B;"), ("top/b.rs", text)]);
        assert_eq!(Vec::from_iter(circles(&sources)), ["top::a, top::b"], "{text}");
    }
}

#[test]
fn a_long_circle_through_a_folder_is_found() {
    let sources = made_up(&[
        ("top/a.rs", "use super::b::inner::B;"),
        ("top/b/inner.rs", "use super::super::c::C;"),
        ("top/c/mod.rs", "use super::{a, d};"),
        ("top/d.rs", ""),
    ]);
    assert_eq!(Vec::from_iter(circles(&sources)), ["top::a, top::b, top::c"]);
}

#[test]
fn a_parent_a_child_and_their_tests_make_no_circle() {
    let sources = made_up(&[
        ("top/mod.rs", "use crate::top::{a::A, b::B};"),
        ("top/a.rs", "use super::{Parent, b::B, tests::sample};"),
        ("top/b.rs", "use super::Parent; #[cfg(test)] mod checks { use crate::top::a; }"),
        ("top/tests.rs", "use super::a;"),
    ]);
    assert_eq!(circles(&sources), BTreeSet::new());
}
