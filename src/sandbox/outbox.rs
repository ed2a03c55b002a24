//! Where the parts leave what they have to say: to the player, to the panels and to the platform.

use std::sync::Arc;

use super::action::{Choice, Import};
use super::notices::Notices;
use super::platform::Request;
use crate::job::Clock;

/// Handed to any part that may have something to say.
pub struct Outbox {
    pub notices: Notices,
    pub prompts: Vec<Prompt>,
    pub requests: Vec<Request>,
}

impl Outbox {
    pub fn new(clock: Clock) -> Self {
        Self { notices: Notices::new(clock), prompts: Vec::new(), requests: Vec::new() }
    }
}

/// Something that the panels should now show.
#[derive(Clone, Debug, PartialEq)]
pub enum Prompt {
    /// The library has changed.
    Shapes,
    Question(Box<Question>),
    /// The player has just tried to leave, so this question cannot wait its turn.
    Exit(Box<Question>),
    /// A picture shows no board, so the player must say how to trace it.
    Import(Import),
    /// The player has asked for all the warnings about a file.
    Warnings(Arc<[String]>),
    /// The clipboard's text, for a feature that has asked for it.
    Pasted(String),
}

/// Something to ask before work is lost. Cancelling is always an answer too.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub title: &'static str,
    pub text: String,
    /// The answer that loses something, so Enter must not give it.
    pub go_ahead: Choice,
    pub safe_way: Option<Choice>,
}
