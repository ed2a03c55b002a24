//! The rules that people know by name, and the rule files that are built in.

const NAMES: &str = include_str!("../../assets/rules/names.tsv");

/// Each under the name that Golly gives the same rule.
const FILES: [(&str, &str); 3] = [
    ("WireWorld", include_str!("../../assets/rules/WireWorld.rule")),
    ("Langtons-Ant", include_str!("../../assets/rules/Langtons-Ant.rule")),
    ("Langtons-Loops", include_str!("../../assets/rules/Langtons-Loops.rule")),
];

/// A name, and the rule string that it stands for, as Vivarium writes it.
#[derive(Clone, Copy)]
pub struct NamedRule {
    pub name: &'static str,
    pub spelling: &'static str,
}

/// Every name. Where a rule has several, the usual one comes first.
pub fn named_rules() -> impl Iterator<Item = NamedRule> {
    let pairs = NAMES.lines().filter_map(|line| line.split_once('\t'));
    pairs.map(|(name, spelling)| NamedRule { name, spelling })
}

/// Just the letters and digits, in lower case, so that `Brian’s brain` is `BriansBrain`.
fn normalised(name: &str) -> String {
    let is_punctuation = |each: char| each.is_ascii_punctuation() || each.is_whitespace() || "´‘’“”‐‑–—".contains(each);
    name.to_ascii_lowercase().replace('&', "and").replace(is_punctuation, "")
}

/// The rule string that a name stands for.
pub(super) fn spelling_of(name: &str) -> Option<&'static str> {
    let wanted = normalised(name);
    named_rules().find(|rule| normalised(rule.name) == wanted).map(|rule| rule.spelling)
}

/// The text of the built-in rule file with just this name.
pub(super) fn built_in_file(name: &str) -> Option<&'static str> {
    FILES.into_iter().find(|&(each, _)| each == name).map(|(_, text)| text)
}

/// Golly's spelling of an elementary rule such as `Rule 30`.
pub(super) fn elementary(name: &str) -> Option<String> {
    let name = normalised(name);
    let words = name.trim_end_matches(|each: char| each.is_ascii_digit());
    let is_elementary = ["rule", "wolfram", "wolframrule", "wolframsrule", "eca", "elementaryrule"].contains(&words);
    (is_elementary && words != name).then(|| format!("W{}", &name[words.len()..]))
}
