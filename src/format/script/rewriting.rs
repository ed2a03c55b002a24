//! Rewrites a script for a copy of its pattern, so that the copy shows what the original does.

use std::ops::Range;

use super::tokens::{Span, Token, quoted, tokens};
use super::{Command, Timing, commands};
use crate::format::About;
use crate::pattern::Point;

impl About {
    /// Whether any label, arrow or polygon moves, comes or goes.
    pub fn has_timed_notes(&self) -> bool {
        let mut timing = Timing::default();
        commands(&tokens(&self.comments)).any(|command| timing.follow(&command) && timing != Timing::default())
    }

    /// Makes this generation the one that labels, arrows and polygons count as 0, and removes those that have expired.
    pub fn restart_clock(&mut self, generation: f64) {
        let tokens = if generation == 0.0 { Vec::new() } else { tokens(&self.comments) };
        let mut timings: [Timing; 3] = Default::default();
        let mut changes = Vec::new();
        for command in commands(&tokens) {
            let timing = &mut timings[command.family()];
            if timing.follow(&command) {
                changes.extend(earlier_by(&command, generation));
            } else if let Some(annotation) = command.annotation() {
                let span = timing.generations.clone().unwrap_or(0.0..=f64::INFINITY);
                let [x, y] = timing.moved_by(generation.max(*span.start()));
                changes.extend(if generation > *span.end() {
                    erased(annotation)
                } else {
                    command.moved(&Point::new(x, y))
                });
            }
        }
        self.rewrite(changes);
    }

    /// Leaves out what LifeViewer would refuse for lying beyond `reach`, and spells labels as it reads them.
    pub(in crate::format) fn suit_lifeviewer(&mut self, reach: Range<f64>) {
        let tokens = tokens(&self.comments);
        let mut changes = Vec::new();
        for command in commands(&tokens) {
            let Some(annotation @ [.., last]) = command.annotation() else { continue };
            if command.positions().iter().filter_map(Token::number).any(|place| !reach.contains(&place)) {
                changes.extend(erased(annotation));
            } else if let Some(text) = last.string() {
                // A label from LifeViewer keeps its `#G`, which is filled in there.
                let is_misread = ["\\\"", r"\\", "##", "\" ", "  "].iter().any(|part| last.text.contains(part));
                let spelling = if is_misread { quoted(&text) } else { last.text.into() };
                // LifeViewer reads braces as spaces.
                changes.push((last.span.clone(), spelling.replace('{', "｛").replace('}', "｝")));
            }
        }
        self.rewrite(changes);
    }
}

fn erased(tokens: &[Token<'_>]) -> Vec<(Span, String)> {
    tokens.iter().map(|token| (token.span.clone(), String::new())).collect()
}

/// The numbers of a command such as `LABELT`, for a clock that starts `generations` later.
fn earlier_by(command: &Command<'_>, generations: f64) -> Vec<(Span, String)> {
    let (false, &[first, last, ref fade @ ..]) = (command.keyword.ends_with("TRACK"), &command.numbers[..]) else {
        return Vec::new();
    };
    let [first, last] = [first, last].map(|time| (time - generations).max(0.0));
    // LifeViewer refuses a fade of more than half the time.
    let fade = fade.first().map(|fade| fade.min(((last - first) / 2.0).floor()));
    let numbers = [first, last].into_iter().chain(fade);
    command.tokens[1..].iter().zip(numbers).map(|(token, number)| (token.span.clone(), number.to_string())).collect()
}
