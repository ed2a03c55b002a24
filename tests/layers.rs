//! The shape of the code: the order of the layers, where Bevy and egui may be named, no import cycles among siblings,
//! and features that can each be deleted alone.
//!
//! The checks follow paths as they are written, so a name that a parent re-exports counts as the parent's. Test code
//! is any module named `tests`, and any inline module under `#[cfg(test)]`. It is exempt from the order and from the
//! cycle check, but not from the others.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use proc_macro2::{TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Ident, Item, ItemMod, ItemUse, Token, UseTree};

/// The table in docs/architecture.md. A module may import those in earlier rows, and earlier ones in its own row.
const LAYERS: &[&[&str]] = &[
    &["edition", "job", "number"],
    &["pattern"],
    &["font"],
    &["rule", "world"],
    &["soup"],
    &["engine"],
    &["format", "builtin"],
    &["analysis"],
    &["search"],
    &["solver"],
    &["picture"],
    &["sandbox"],
    &["host"],
    &["api"],
    &["script"],
    &["shell"],
];
/// These may import every layer, but not each other.
const FRONTS: &[&str] = &["cli", "app", "features", "player"];
const MIN_FEATURES: usize = 12;

/// A path from the crate's root, such as `format::rle`.
type ModulePath = Vec<String>;

/// One file of the crate, and what its code names.
#[derive(Default)]
struct Source {
    /// Its path from `src/`.
    name: String,
    text: String,
    /// The file's module. During the visit, this is the inline module being visited.
    module: ModulePath,
    /// Whether `module` is test code.
    is_test: bool,
    /// The paths that it names outside test code, from the crate's root.
    imports: Vec<ModulePath>,
    /// The same for its test code.
    test_imports: Vec<ModulePath>,
    /// Every identifier, in order.
    identifiers: Vec<String>,
}

impl Source {
    fn new(name: &str, text: &str) -> Self {
        let mut module: ModulePath = name.trim_end_matches(".rs").split('/').map(String::from).collect();
        if ["lib.rs", "main.rs"].contains(&name) || name.ends_with("/mod.rs") {
            module.pop();
        }
        let is_test = module.iter().any(|part| part == "tests");
        let mut source = Self { name: name.into(), text: text.into(), module, is_test, ..Self::default() };
        source.visit_file(&source.syntax());
        source
    }

    fn syntax(&self) -> syn::File {
        syn::parse_file(&self.text).unwrap_or_else(|error| panic!("{}: {error}", self.name))
    }

    /// Records a path. One that starts in another crate lands inside the current module, where no check minds it.
    fn add_import(&mut self, segments: &[String]) {
        let mut path = self.module.clone();
        for segment in segments {
            match segment.as_str() {
                "crate" => path.clear(),
                "super" => drop(path.pop()),
                "self" => {}
                name => path.push(name.into()),
            }
        }
        if self.is_test { self.test_imports.push(path) } else { self.imports.push(path) }
    }

    fn add_use_tree(&mut self, prefix: &[String], tree: &UseTree) {
        let extended = |last: String| [prefix, &[last]].concat();
        match tree {
            UseTree::Path(path) => self.add_use_tree(&extended(path.ident.to_string()), &path.tree),
            UseTree::Name(name) => self.add_import(&extended(name.ident.to_string())),
            UseTree::Rename(rename) => self.add_import(&extended(rename.ident.to_string())),
            UseTree::Glob(_) => self.add_import(&extended("*".into())),
            UseTree::Group(group) => group.items.iter().for_each(|branch| self.add_use_tree(prefix, branch)),
        }
    }

    /// A macro's input need not be valid Rust, so this picks the `use` items and the paths out of it.
    fn visit_macro_input(&mut self, input: ParseStream) -> syn::Result<()> {
        while !input.is_empty() {
            if input.peek(Token![use]) && input.fork().parse::<ItemUse>().is_ok() {
                self.visit_item_use(&input.parse()?);
            } else if input.peek(Ident::peek_any) {
                let mut path = syn::Path::from(Ident::parse_any(input)?);
                while input.peek(Token![::]) && input.peek3(Ident::peek_any) {
                    input.parse::<Token![::]>()?;
                    path.segments.push(Ident::parse_any(input)?.into());
                }
                self.visit_path(&path);
            } else if let TokenTree::Group(group) = input.parse()? {
                self.visit_token_stream(&group.stream());
            }
        }
        Ok(())
    }
}

impl Visit<'_> for Source {
    fn visit_ident(&mut self, identifier: &Ident) {
        self.identifiers.push(identifier.to_string());
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        let is_cfg_test = |attribute: &syn::Attribute| {
            attribute.path().is_ident("cfg") && attribute.parse_args::<Ident>().is_ok_and(|flag| flag == "test")
        };
        let was_test = self.is_test;
        self.is_test |= item.ident == "tests" || item.attrs.iter().any(is_cfg_test);
        self.module.push(item.ident.to_string());
        visit::visit_item_mod(self, item);
        self.module.pop();
        self.is_test = was_test;
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_use_tree(&[], &item.tree);
        visit::visit_item_use(self, item);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        // A single segment is a name that is already in scope, or the `super` of `pub(super)`.
        if path.segments.len() > 1 {
            self.add_import(&path.segments.iter().map(|segment| segment.ident.to_string()).collect::<Vec<_>>());
        }
        visit::visit_path(self, path);
    }

    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        let parser = |input: ParseStream| self.visit_macro_input(input);
        parser.parse2(tokens.clone()).expect("any tokens are accepted");
    }
}

static REAL_SOURCES: LazyLock<Vec<Source>> = LazyLock::new(read_sources);

fn read_sources() -> Vec<Source> {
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

/// The files outside the allowed modules whose code names a library, or a crate built on it such as `bevy_egui`.
fn files_naming<'a>(library: &str, allowed: &[&str], sources: &'a [Source]) -> Vec<&'a str> {
    let is_allowed = |source: &Source| source.module.first().is_some_and(|layer| allowed.contains(&layer.as_str()));
    let names_it = |source: &Source| source.identifiers.iter().any(|name| name.split('_').any(|part| part == library));
    sources.iter().filter(|source| !is_allowed(source) && names_it(source)).map(|source| source.name.as_str()).collect()
}

fn files_naming_bevy(sources: &[Source]) -> Vec<&str> {
    files_naming("bevy", &["app"], sources)
}

fn files_naming_egui(sources: &[Source]) -> Vec<&str> {
    files_naming("egui", &["shell", "features", "app"], sources)
}

/// The folder in `src/features/` that a file lies in.
fn feature_of(source: &Source) -> Option<&str> {
    let (folder, _) = source.name.strip_prefix("features/")?.split_once('/')?;
    Some(folder)
}

/// Imports that would stop compiling if a feature's folder were deleted.
fn feature_import_faults(sources: &[Source]) -> BTreeSet<String> {
    let features: BTreeSet<&str> = sources.iter().filter_map(feature_of).collect();
    let mut faults = BTreeSet::new();
    for source in sources {
        let is_inside = source.name.starts_with("features/");
        for (imports, is_test) in [(&source.imports, false), (&source.test_imports, true)] {
            for path in imports.iter().filter(|path| path.first().is_some_and(|layer| layer == "features")) {
                let is_allowed = match path.get(1).map(String::as_str) {
                    // The whole module, or a glob of it, would bring every feature into scope.
                    None | Some("*") => source.name == "features/mod.rs",
                    Some(name) if features.contains(name) => feature_of(source) == Some(name),
                    Some("all") => is_inside || is_test || source.name == "lib.rs",
                    Some(_) => is_inside,
                };
                if !is_allowed {
                    faults.insert(format!("{} imports {}", source.name, path.join("::")));
                }
            }
        }
    }
    faults
}

/// The names in a file's calls of `features!`.
fn listed_features(list: &Source) -> Vec<Ident> {
    let mut names = Vec::new();
    for item in list.syntax().items {
        if let Item::Macro(call) = item
            && call.mac.path.is_ident("features")
        {
            let body = call.mac.parse_body_with(Punctuated::<Ident, Token![,]>::parse_terminated);
            names.extend(body.expect("a list of names"));
        }
    }
    names
}

/// Features that deleting one line of `src/features/mod.rs` would not remove, and a count that is too low.
fn feature_list_faults(sources: &[Source]) -> Vec<String> {
    let list = sources.iter().find(|source| source.name == "features/mod.rs").expect("src/features/mod.rs");
    let listed = listed_features(list);
    let features: BTreeSet<&str> = sources.iter().filter_map(feature_of).collect();
    let mut faults = Vec::new();
    for &feature in &features {
        if !listed.iter().any(|name| name == feature) {
            faults.push(format!("{feature} is not listed"));
        } else if list.identifiers.iter().filter(|name| *name == feature).count() > 1 {
            faults.push(format!("{feature} is named more than once"));
        } else if !list.text.lines().any(|line| line.trim().trim_end_matches(',') == feature) {
            faults.push(format!("{feature} has no line of its own"));
        }
    }
    if features.len() < MIN_FEATURES {
        faults.push(format!("there are only {} features", features.len()));
    }
    faults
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
fn cycles(sources: &[Source]) -> BTreeSet<String> {
    let graph = sibling_imports(sources);
    let mut cycles = BTreeSet::new();
    for module in graph.keys() {
        let mut members = Vec::new();
        for other in reached_from(module, &graph) {
            if reached_from(other, &graph).contains(module) {
                members.push(other.join("::"));
            }
        }
        if !members.is_empty() {
            cycles.insert(members.join(", "));
        }
    }
    cycles
}

#[test]
fn each_module_imports_only_those_before_it() {
    let faults = layer_faults(&REAL_SOURCES);
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn only_the_app_names_bevy() {
    assert_eq!(files_naming_bevy(&REAL_SOURCES), [""; 0]);
}

#[test]
fn only_the_shell_the_features_and_the_app_name_egui() {
    assert_eq!(files_naming_egui(&REAL_SOURCES), [""; 0]);
}

#[test]
fn nothing_imports_a_feature() {
    let faults = feature_import_faults(&REAL_SOURCES);
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn each_feature_is_listed_on_one_line() {
    assert_eq!(feature_list_faults(&REAL_SOURCES), [""; 0]);
}

#[test]
fn no_siblings_import_each_other() {
    let cycles = cycles(&REAL_SOURCES);
    assert!(cycles.is_empty(), "{cycles:#?}");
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
        ("cli/mod.rs", "use crate::app::Universe;", "app"),
        ("api.rs", "use crate::app;", "app"),
        ("cli/run.rs", "use crate::Universe;", "Universe"),
        ("sandbox/mod.rs", "use crate::shell::Menu;", "shell"),
        ("app/mod.rs", "use crate::features::all;", "features"),
        ("features/graph/mod.rs", "use crate::app::Board;", "app"),
        ("job.rs", "fn now() { assert!(matches!([crate::host::clock::<u8>()], [0])); }", "host"),
        ("job.rs", "macro_rules! call { ($name:ident) => { $crate::host::$name() }; }", "host"),
        ("job.rs", "items! { use crate::{job, host::clock}; }", "host"),
        ("job.rs", "#[derive(Parser)] #[command(version = crate::host::VERSION)] struct Arguments;", "host"),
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
fn bevy_or_egui_in_the_wrong_layer_is_found() {
    let sources = made_up(&[
        ("app/mod.rs", "use bevy::prelude::*; use bevy_egui::egui;"),
        ("engine/mod.rs", "/// Needs no bevy.\nfn beguile() {}"),
        ("features/graph/mod.rs", "use egui::Ui; fn size() { dbg!(bevy::math::Vec2::ONE); }"),
        ("picture/view.rs", "use bevy_pancam::PanCam;"),
        ("sandbox/tests.rs", "fn show(ui: &mut egui::Ui) {}"),
        ("shell/mod.rs", "use bevy_egui::egui;"),
    ]);
    assert_eq!(files_naming_bevy(&sources), ["features/graph/mod.rs", "picture/view.rs", "shell/mod.rs"]);
    assert_eq!(files_naming_egui(&sources), ["sandbox/tests.rs"]);
}

#[test]
fn an_import_of_a_feature_is_found() {
    let cases = [
        ("features/graph/mod.rs", "use super::census::Table;", "features::census::Table"),
        ("features/graph/mod.rs", "use super::*;", "features::*"),
        ("features/graph/tests.rs", "use super::super::census;", "features::census"),
        ("features/tests.rs", "use super::census;", "features::census"),
        ("shell/mod.rs", "#[cfg(test)] mod checks { use crate::features::census; }", "features::census"),
        ("shell/mod.rs", "use crate::features::all;", "features::all"),
        ("app/tests.rs", "use crate::features;", "features"),
        ("lib.rs", "fn main() { features::census::open(); }", "features::census::open"),
    ];
    for (name, text, imported) in cases {
        let faults = feature_import_faults(&made_up(&[(name, text), ("features/census/mod.rs", "")]));
        assert_eq!(Vec::from_iter(faults), [format!("{name} imports {imported}")]);
    }
}

#[test]
fn a_feature_may_import_itself_and_tests_may_import_the_list() {
    let sources = made_up(&[
        ("features/census/mod.rs", "pub(super) use self::table::Table; use super::Shared;"),
        ("features/census/tests.rs", "use super::*; use crate::features::{all, census::Table};"),
        ("shell/mod.rs", "#[cfg(test)] mod checks { use crate::features::all; }"),
        ("lib.rs", "mod features; fn main() { let features = features::all(); play(features); }"),
    ]);
    assert_eq!(feature_import_faults(&sources), BTreeSet::new());
}

#[test]
fn a_fault_in_the_list_of_features_is_found() {
    let faults = |count: usize, last_lines: &str| {
        let mut sources: Vec<_> = (0..count).map(|n| Source::new(&format!("features/f{n}/mod.rs"), "")).collect();
        let lines: String = (1..count).map(|n| format!("f{n},\n")).collect();
        sources.push(Source::new("features/mod.rs", &format!("//! Such as f0.\nfeatures! {{\n{lines}{last_lines}")));
        feature_list_faults(&sources)
    };
    assert_eq!(faults(12, "f0,\n}"), [""; 0]);
    assert_eq!(faults(11, "f0,\n}"), ["there are only 11 features"]);
    assert_eq!(faults(12, "} mod f0;"), ["f0 is not listed"]);
    assert_eq!(faults(12, "f0,\nf0,\n}"), ["f0 is named more than once"]);
    assert_eq!(faults(12, "f0,\n} use f0::Thing;"), ["f0 is named more than once"]);
    assert_eq!(faults(12, "f0, }"), ["f0 has no line of its own"]);
}

#[test]
fn a_cycle_is_found_however_its_imports_are_spelled() {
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
        assert_eq!(Vec::from_iter(cycles(&sources)), ["top::a, top::b"], "{text}");
    }
}

#[test]
fn a_long_cycle_through_a_folder_is_found() {
    let sources = made_up(&[
        ("top/a.rs", "use super::b::inner::B;"),
        ("top/b/inner.rs", "use super::super::c::C;"),
        ("top/c/mod.rs", "use super::{a, d};"),
        ("top/d.rs", ""),
    ]);
    assert_eq!(Vec::from_iter(cycles(&sources)), ["top::a, top::b, top::c"]);
}

#[test]
fn a_parent_a_child_and_their_tests_make_no_cycle() {
    let sources = made_up(&[
        ("top/mod.rs", "use crate::top::{a::A, b::B};"),
        ("top/a.rs", "use super::{Parent, b::B, tests::sample};"),
        ("top/b.rs", "use super::Parent; #[cfg(test)] mod checks { use crate::top::a; }"),
        ("top/tests.rs", "use super::a;"),
    ]);
    assert_eq!(cycles(&sources), BTreeSet::new());
}
