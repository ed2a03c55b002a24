//! Opening files and examples, and choosing the tab that they go in.

use super::file_name;
use crate::builtin::Builtin;
use crate::format::{self, About, ContentKind, Contents, Document, ReadError, Reading, Subject, Target};
use crate::job::Pace;
use crate::number::readable;
use crate::rule::{Rule, RuleBook};
use crate::sandbox::action::{Action, Choice, Import, OpenAs, Placing, Source};
use crate::sandbox::library::Library;
use crate::sandbox::options::Options;
use crate::sandbox::outbox::{Outbox, Prompt};
use crate::sandbox::platform::{Host, PlatformError};
use crate::sandbox::scheduler::Task;
use crate::sandbox::storage::{self, LinkError};
use crate::sandbox::tab::{Change, Framing, Location, NewWorld, StepKind, TabId};
use crate::sandbox::tabs::{OpenTab, Tabs, TooManyTabs};

/// Cells left free around the first world, for the hint and for the oscillators' larger phases.
const WELCOME_MARGIN: i64 = 4;

/// A feature's look at a pattern that is being opened. It answers only if the comments set a task of its kind: with a
/// warning, if that is damaged. Such a pattern is never laid into another world.
pub type Recogniser = fn(&mut Document) -> Option<Result<(), String>>;

pub fn recognise(recognisers: &[Recogniser], document: &mut Document) -> Option<Result<(), String>> {
    recognisers.iter().find_map(|recogniser| recogniser(document))
}

/// Why something did not open.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("Cannot open {name}: {cause}")]
    Platform { name: String, cause: PlatformError },
    #[error("Cannot open {name}: {cause}")]
    Format { name: String, cause: ReadError },
    /// It can be tried again once the file of this rule has been opened.
    #[error("Cannot open {name}: {cause}")]
    NeedsRule { name: String, cause: ReadError, rule: String, pattern: Box<Source> },
    #[error("{name} can be read in several ways")]
    NeedsAnswers { name: String, subject: Subject },
    #[error("Cannot open {0}: there are no paths here")]
    NoPaths(String),
    #[error("Cannot open the link: {0}.")]
    Link(#[from] LinkError),
    #[error(transparent)]
    Tabs(#[from] TooManyTabs),
}

impl OpenError {
    fn unreadable(name: String, cause: ReadError, source: Source) -> Self {
        if let Some(subject) = cause.question().and_then(|question| question.subject.get()) {
            return Self::NeedsAnswers { name, subject: subject.clone() };
        }
        match cause.missing_rule().map(String::from) {
            Some(rule) => Self::NeedsRule { name, cause, rule, pattern: source.into() },
            None => Self::Format { name, cause },
        }
    }
}

/// What has been read, before it is put anywhere.
pub struct Opened {
    /// The file's name. The clipboard and links have none.
    name: Option<String>,
    contents: Contents,
    location: Option<Location>,
    framing: Framing,
}

impl Opened {
    pub fn unnamed(contents: Contents) -> Self {
        Self { name: None, contents, location: None, framing: Framing::Fit }
    }

    /// The rules of a rule file, or of a zip or a folder that has nothing else.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        let rules = self.contents.documents.iter().map(|document| &document.world.rule);
        rules.filter(|_| self.contents.kind == ContentKind::OnlyRules)
    }
}

/// Where opened things go.
pub struct Destination<'a> {
    pub tabs: &'a mut Tabs,
    /// The tab that was showing when the player asked, unless its world is in use.
    pub replaceable: Option<TabId>,
    pub recognisers: &'a [Recogniser],
    pub library: &'a mut Library,
    pub options: &'a mut Options,
    pub outbox: &'a mut Outbox,
}

pub fn read(source: Source, host: &Host, book: &RuleBook) -> Task<Result<Opened, OpenError>> {
    let open_path = host.open_path;
    let book = book.clone();
    let read = async move |pace: &Pace| match source {
        Source::Link(link) => {
            let (document, camera) = storage::read_link(&link, pace).await?;
            let contents = Contents::new(vec![document], Vec::new());
            Ok(Opened { name: None, contents, location: None, framing: Framing::At(camera) })
        }
        Source::Answered(answered) => {
            let (Import { name, subject, .. }, answers) = *answered;
            match format::read_again(&subject, &book, &answers, pace).await {
                // The player has seen what was guessed.
                Ok(Reading { contents, .. }) => Ok(Opened {
                    name,
                    ..Opened::unnamed(Contents { warnings: Vec::new(), interpretation: None, ..contents })
                }),
                Err(cause) => Err(OpenError::Format { name: name.unwrap_or("the clipboard".into()), cause }),
            }
        }
        Source::Bytes { name, bytes } => match format::read_in_detail(&bytes, &book, pace).await {
            Ok(Reading { contents, .. }) => {
                Ok(Opened { name: Some(name), contents, location: None, framing: Framing::Fit })
            }
            Err(cause) => Err(OpenError::unreadable(name.clone(), cause, Source::Bytes { name, bytes })),
        },
        Source::Path(path) => {
            let name = file_name(&path);
            let Some(open_path) = open_path else { return Err(OpenError::NoPaths(name)) };
            match open_path(path.clone(), book.clone(), pace.clone()).await {
                Ok((Reading { contents, has_unread }, stamp)) => {
                    let is_partly_read =
                        has_unread || !can_be_written_back(&contents.documents, &name, &book, pace).await;
                    let location = Location { path, stamp, is_partly_read };
                    Ok(Opened { name: Some(name), contents, location: Some(location), framing: Framing::Fit })
                }
                Err(PlatformError::Format(cause)) => Err(OpenError::unreadable(name, cause, Source::Path(path))),
                Err(cause) => Err(OpenError::Platform { name, cause }),
            }
        }
    };
    // Even a search through a large file takes longer than a frame.
    Task::new("Opening", async move |pace| pace.aside(read).await)
}

/// Whether saving a tab under this name would give back all of the documents.
async fn can_be_written_back(documents: &[Document], name: &str, book: &RuleBook, pace: &Pace) -> bool {
    let ([_], Ok(Target { format, .. })) = (documents, Target::for_name(name)) else { return false };
    format::round_trips(documents, format, book, pace).await
}

impl Destination<'_> {
    pub fn take_in(&mut self, opened: Opened, purpose: OpenAs) -> Result<(), OpenError> {
        let Opened { name, contents, location, framing } = opened;
        let mut warnings = contents.all_warnings();
        let Contents { mut documents, kind, interpretation, .. } = contents;
        let subject = interpretation.as_ref().and_then(|interpretation| interpretation.subject.get()).cloned();
        let import = subject.map(|subject| Import { name: name.clone(), subject, purpose });
        let title = name.clone().unwrap_or("the clipboard".into());
        let mut news = None;
        match purpose {
            _ if kind == ContentKind::OnlyRules => {
                let names: Vec<String> =
                    documents.iter().take(5).map(|document| document.world.rule.to_string()).collect();
                news = Some(format!(
                    "Patterns can now use {}{}.",
                    names.join(", "),
                    if documents.len() > 5 { " and more" } else { "" }
                ));
                self.place(NewWorld { document: documents.swap_remove(0), ..NewWorld::default() }, purpose)?;
            }
            OpenAs::Shape => {
                let notices = &mut self.outbox.notices;
                if documents.len() > 1 {
                    news = Some(format!("This is the first of the {} patterns in {title}.", readable(documents.len())));
                }
                let mut shape = documents.swap_remove(0);
                if recognise(self.recognisers, &mut shape).is_some() {
                    shape.about.comments.clear();
                }
                self.library.take_up(shape, Placing::Xor, self.tabs.shown_mut(), notices);
            }
            OpenAs::World | OpenAs::NewTab if documents.len() == 1 || kind == ContentKind::Series => {
                let mut document = documents[0].clone();
                if let Some(location) = &location {
                    self.options.remember_file(&location.path);
                }
                // Save could not write a file of this kind.
                let location = location.filter(|_| Target::for_name(&title).is_ok());
                if let Some(name) = name.filter(|_| location.is_none() && document.about.name.is_empty()) {
                    document.about.name = format::printable(&name);
                }
                let task = recognise(self.recognisers, &mut document);
                news = credit(&document.about).filter(|_| task.is_none());
                let world = NewWorld { document, location, framing };
                if task == Some(Ok(())) {
                    self.place_task(world, purpose)?
                } else {
                    self.place(world, purpose)?
                }
                warnings.extend(task.and_then(Result::err));
                if documents.len() > 1 {
                    news = Some(format!(
                        "This is the first of {} patterns. All are among the shapes.",
                        readable(documents.len())
                    ));
                    self.library.load(&title, documents);
                    self.outbox.prompts.push(Prompt::Shapes);
                }
            }
            OpenAs::StartingLibrary => self.library.load(&title, documents),
            _ => {
                news = Some(format!("Shapes loaded from {title}: {}.", readable(documents.len())));
                self.library.load(&title, documents);
                self.outbox.prompts.push(Prompt::Shapes);
            }
        }
        self.outbox.notices.warn_of_all(&title, warnings);
        if let Some(news) = news.or(import.as_ref().map(|_| format!("Opened {title}."))) {
            self.outbox.notices.tell(news);
        }
        if let Some(import) = import {
            self.outbox.notices.offer(Choice { label: "Read it differently…", action: Action::Import(import) });
        }
        Ok(())
    }

    /// A first start shows something alive, with nothing to undo.
    pub fn welcome(&mut self, example: &Builtin) {
        let document = example.read().swap_remove(0);
        let bounds = document.world.cells.bounds();
        let tab = self.tabs.shown_mut();
        tab.apply(Change::Begin(Box::new(NewWorld { document, ..NewWorld::default() })));
        if let Some(bounds) = bounds {
            tab.fit_area(&bounds.grown(WELCOME_MARGIN));
        }
    }

    /// A task begins its tab, so that Undo cannot take it away.
    fn place_task(&mut self, world: NewWorld, purpose: OpenAs) -> Result<(), TooManyTabs> {
        if !self.may_replace(purpose) || !self.tabs.shown().is_first_world() {
            return self.place(world, OpenAs::NewTab);
        }
        self.tabs.shown_mut().apply(Change::Begin(Box::new(world)));
        self.outbox.notices.change_world();
        Ok(())
    }

    fn may_replace(&self, purpose: OpenAs) -> bool {
        let shown = self.tabs.shown();
        purpose == OpenAs::World && self.replaceable == Some(shown.id()) && !shown.holds_work()
    }

    /// A world never takes the place of one that holds the player's work.
    pub fn place(&mut self, world: NewWorld, purpose: OpenAs) -> Result<(), TooManyTabs> {
        let holds_this_file = |tab: &&OpenTab| {
            world.location.is_some() && tab.location() == world.location.as_ref() && !tab.has_unsaved_changes()
        };
        if let Some(tab) = self.tabs.all().iter().find(holds_this_file) {
            self.tabs.show(tab.id());
        } else if self.may_replace(purpose) {
            self.tabs.shown_mut().apply(Change::Replace(StepKind::Open, Box::new(world)));
        } else {
            self.tabs.add()?.apply(Change::Begin(Box::new(world)));
        }
        self.outbox.notices.show_tab(self.tabs.shown().id());
        self.outbox.notices.change_world();
        Ok(())
    }
}

/// Says who made a pattern, if there is more to read about it.
fn credit(about: &About) -> Option<String> {
    if about.prose().next().is_none() && about.author.is_empty() {
        return None;
    }
    let mut words = String::from("Opened ");
    for part in [if about.name.is_empty() { "the pattern" } else { &about.name }, &about.author] {
        if !part.is_empty() {
            words += &format!("{}. ", part.trim_end_matches('.'));
        }
    }
    Some(words + "File > Name and comments says more.")
}
