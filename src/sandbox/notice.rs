//! Messages for the player. News fades by itself, while trouble stays until it is dismissed.

use std::time::Duration;

use crate::format::printable;
use crate::job::Clock;

const NEWS_TIME: Duration = Duration::from_secs(6);
const MAX_NOTICES: usize = 3;
const MAX_CHARS: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    News,
    Warning,
    Failure,
}

#[derive(Debug)]
pub struct Notice {
    pub text: String,
    pub severity: Severity,
    since: Duration,
}

pub struct Notices {
    clock: Clock,
    pub shown: Vec<Notice>,
}

impl Notices {
    pub(super) fn new(clock: Clock) -> Self {
        Self { clock, shown: Vec::new() }
    }

    pub(super) fn tell(&mut self, text: impl AsRef<str>) {
        self.add(text.as_ref(), Severity::News);
    }

    pub(super) fn warn(&mut self, text: impl AsRef<str>) {
        self.add(text.as_ref(), Severity::Warning);
    }

    pub(super) fn fail(&mut self, text: impl AsRef<str>) {
        self.add(text.as_ref(), Severity::Failure);
    }

    fn add(&mut self, text: &str, severity: Severity) {
        let text: String = printable(text).chars().take(MAX_CHARS).collect();
        self.shown.retain(|notice| notice.text != text && notice.severity != Severity::News);
        if self.shown.len() == MAX_NOTICES {
            self.shown.remove(0);
        }
        self.shown.push(Notice { text, severity, since: (self.clock)() });
    }

    pub(super) fn dismiss(&mut self, index: usize) {
        if index < self.shown.len() {
            self.shown.remove(index);
        }
    }

    pub(super) fn expire(&mut self) {
        if self.rest() == Some(Duration::ZERO) {
            self.shown.retain(|notice| notice.severity != Severity::News);
        }
    }

    pub(super) fn rest(&self) -> Option<Duration> {
        let news = self.shown.iter().find(|notice| notice.severity == Severity::News)?;
        Some((news.since + NEWS_TIME).saturating_sub((self.clock)()))
    }
}
