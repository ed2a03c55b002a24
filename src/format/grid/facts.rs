//! The keys beside the cells in JSON, and the names that a program assigns to: a rule, a world, or else comments.

use serde_json::Value;

use super::points::integer;
use crate::format::Doubt;
use crate::format::draft::Draft;
use crate::format::error::{Cause, Excerpt};
use crate::rule::{Surface, Topology};

/// Keys are compared in lower case and without punctuation.
const RULE: &str = "rule rules rulestring ruleset";
const BIRTH: &str = "b birth births born birthrule birthrules";
const SURVIVAL: &str = "s survive survives survival stayalive surviverule survivalrule survivalrules";
pub const WIDTH: &str = "width w cols columns numcols fieldx sizex gridwidth boardwidth size gridsize";
const HEIGHT: &str = "height h rows numrows fieldy sizey gridheight boardheight size gridsize";
const EDGES: &str = "torus toroidal istorus wrap wraps wrapping wraparound wrapedges periodic boundary edges topology";
/// A key with one of these in it is not passed over as a comment.
const TELLING: [&str; 9] = ["rule", "wrap", "torus", "toroid", "bound", "neighbo", "birth", "surviv", "hex"];

pub fn is_one_of(names: &str, key: &str) -> bool {
    let key = key.to_lowercase().replace(|each: char| !each.is_alphanumeric(), "");
    names.split(' ').any(|name| name == key)
}

/// Counts such as `[2, 3]`, `"23"` or `3`, side by side.
fn counts(value: &Value) -> Option<String> {
    let digits = value.to_string().replace(['[', ']', ',', '"'], "");
    digits.bytes().all(|byte| byte.is_ascii_digit()).then_some(digits)
}

/// Takes in every fact, the innermost last. Says whether they give the world's size.
pub fn read(facts: &[(&str, &Value)], draft: &mut Draft) -> Result<bool, Cause> {
    let last = |names: &str| facts.iter().rfind(|(key, _)| is_one_of(names, key)).map(|&(_, value)| value);
    let side = |names: &str| {
        integer(last(names)?.to_string().trim_matches('"').trim_end_matches('.')).filter(|&side| side > 0)
    };
    let rule = match (last(RULE), last(BIRTH).and_then(counts), last(SURVIVAL).and_then(counts)) {
        (Some(Value::String(rule)), ..) if !rule.contains('(') => Some(rule.clone()),
        (_, Some(birth), Some(survival)) => Some(format!("B{birth}/S{survival}")),
        _ => None,
    };
    if let Some(rule) = &rule {
        draft.set_rule(rule)?;
    }
    let edges = last(EDGES).map(|value| value.to_string().to_lowercase().replace('"', ""));
    let surface = match edges.as_deref() {
        Some("true" | "1" | "torus" | "toroidal" | "wrap" | "periodic") => Some(Surface::Torus),
        Some("false" | "0" | "dead" | "fixed" | "closed" | "bounded" | "finite" | "plane") => Some(Surface::Plane),
        _ => None,
    };
    let size = side(WIDTH).zip(side(HEIGHT)).map(<[i64; 2]>::from);
    if let Some((surface, size)) = surface.zip(size) {
        draft.set_world(Topology { surface, size, ..Topology::default() })?;
    }

    for &(key, value) in facts {
        let text = value.as_str().map_or_else(|| value.to_string(), String::from);
        let is_understood = match key {
            _ if [RULE, BIRTH, SURVIVAL].iter().any(|names| is_one_of(names, key)) => rule.is_some(),
            _ if is_one_of(EDGES, key) => {
                surface == Some(Surface::Plane)
                    || draft.rule.topology.is_bounded()
                    || ["infinite", "unbounded"].contains(&text.as_str())
            }
            _ => !TELLING.iter().any(|word| key.to_lowercase().contains(word)) || text.eq_ignore_ascii_case("moore"),
        };
        if !is_understood && draft.answers.rule.is_none() {
            draft.interpretation.doubts.push(Doubt::Setting(Excerpt::of(key)));
        }
        match key {
            _ if is_one_of("name title", key) => draft.about.name = crate::format::printable(&text),
            _ if is_one_of("author", key) => draft.about.add_author(&text),
            _ if [RULE, BIRTH, SURVIVAL, WIDTH, HEIGHT, EDGES].iter().any(|names| is_one_of(names, key)) => {}
            _ => draft.about.add_comment(&format!("{key}: {text}")),
        }
    }
    Ok(draft.rule.topology.is_bounded())
}
