//! Messages for the player. News fades by itself, while trouble stays until it is dismissed or
//! another world is shown. Trouble with saving outlasts the world too.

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
    is_about_saving: bool,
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
        self.add(text.as_ref(), Severity::News, false);
    }

    pub(super) fn warn(&mut self, text: impl AsRef<str>) {
        self.add(text.as_ref(), Severity::Warning, false);
    }

    pub(super) fn fail(&mut self, text: impl AsRef<str>) {
        self.add(text.as_ref(), Severity::Failure, false);
    }

    pub(super) fn warn_about_saving(&mut self, text: impl AsRef<str>) {
        self.add(text.as_ref(), Severity::Warning, true);
    }

    pub(super) fn fail_to_save(&mut self, text: impl AsRef<str>) {
        self.add(text.as_ref(), Severity::Failure, true);
    }

    pub(super) fn change_world(&mut self) {
        self.shown.retain(|notice| notice.is_about_saving);
    }

    fn add(&mut self, text: &str, severity: Severity, is_about_saving: bool) {
        let text: String = printable(text).chars().take(MAX_CHARS).collect();
        self.shown.retain(|notice| notice.text != text && notice.severity != Severity::News);
        if self.shown.len() == MAX_NOTICES {
            self.shown.remove(0);
        }
        self.shown.push(Notice { text, severity, since: (self.clock)(), is_about_saving });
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
