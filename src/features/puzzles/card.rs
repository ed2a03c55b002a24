//! The card of a puzzle or a lesson: its question, what to build with, the verdict, and the way on.

use egui::{Button, Color32, FontId, Frame, Label, Margin, Panel, Popup, RichText, ScrollArea, Ui, vec2};

use super::attempt::{Attempt, Standing};
use super::course::{Track, course};
use super::{
    CHECK, COPY_PUZZLE_LINK, COPY_SOLUTION_LINK, LEARN, LESSONS, MARK_ANSWERS, PUZZLES, SAVE, class, class_comments,
    play,
};
use crate::sandbox::{Action, Command};
use crate::shell::{Intent, PanelContext, Place, icons, menus, messages, placing, success, widgets};

/// On a phone: the heading, the figures and the buttons; and a further row of buttons.
const BARE_HEIGHT: f32 = 142.0;
const ROW_HEIGHT: f32 = 46.0;
const WIDTH: f32 = 325.0;

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    let Some((attempt, frame)) = Attempt::of(context.tab).zip(context.guide_frame(ui)) else { return };
    let panel = if context.is_phone {
        Panel::top("puzzle above").exact_size(height_on_a_phone(ui, context, attempt).min(ui.available_height() * 0.6))
    } else {
        Panel::left("puzzle beside").exact_size(WIDTH)
    };
    context.has_guide_card = true;
    panel.resizable(false).frame(frame).show(ui, |ui| {
        context.with_state(|card: &mut PuzzleCard, context| card.show(ui, context, attempt));
    });
}

/// It has room for the most that the puzzle says at once, so that nothing scrolls and the board stays where it is.
fn height_on_a_phone(ui: &Ui, context: &PanelContext, attempt: &Attempt) -> f32 {
    let puzzle = attempt.puzzle();
    let height = |text: &str| {
        ui.painter().layout(text.into(), context.prose_font(), Color32::WHITE, ui.available_width() - 36.0).size().y
            + 8.0
    };
    let verdict = height("One line");
    let words = (height(&puzzle.question) + height(&puzzle.hint) + verdict).max(verdict + height(&puzzle.afterword));
    let rows = if puzzle.shapes.is_empty() { u8::from(!puzzle.choices.is_empty()) } else { 2 };
    BARE_HEIGHT + words + ROW_HEIGHT * f32::from(rows)
}

fn prose(context: &PanelContext, text: impl Into<String>) -> RichText {
    RichText::new(text).font(context.prose_font())
}

fn opening(level: usize) -> Intent {
    Intent::call(move |shell| play::open_level(shell, level))
}

/// Which question's hint is showing.
#[derive(Default)]
struct PuzzleCard {
    hinted: Option<String>,
}

impl PuzzleCard {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext, attempt: &Attempt) {
        self.hinted
            .take_if(|question| *question != attempt.puzzle().question || attempt.standing() == Standing::Solved);
        heading(ui, context, attempt);
        let frame = Frame::new().inner_margin(Margin { top: 4, ..Margin::ZERO });
        // On a large screen the bottom is far away, so the buttons stand above the words.
        let has_controls_below = context.has_large_controls;
        if has_controls_below {
            let panel = Panel::bottom("puzzle controls").frame(frame).show_separator_line(false);
            panel.show(ui, |ui| {
                handling(ui, context);
                answers_and_shapes(ui, context, attempt);
                self.controls(ui, context, attempt);
            });
        } else {
            self.controls(ui, context, attempt);
            ui.separator();
        }
        // New words start from their top.
        let words = (&attempt.puzzle().question, std::mem::discriminant(&attempt.standing()), context.notices.len());
        ScrollArea::vertical().id_salt((words, &self.hinted)).min_scrolled_height(0.0).auto_shrink(false).show(
            ui,
            |ui| {
                if has_controls_below {
                    notices(ui, context);
                    verdict(ui, context, attempt);
                    self.task(ui, context, attempt);
                    forecast(ui, context);
                } else {
                    self.task(ui, context, attempt);
                    answers_and_shapes(ui, context, attempt);
                    handling(ui, context);
                    ui.add_space(8.0);
                    forecast(ui, context);
                    verdict(ui, context, attempt);
                    notices(ui, context);
                }
            },
        );
    }

    fn task(&self, ui: &mut Ui, context: &PanelContext, attempt: &Attempt) {
        let puzzle = attempt.puzzle();
        if let Some(pupil) = class_comments::pupil_of(context.tab.about()) {
            ui.add(Label::new(prose(context, format!("The answer of {pupil}")).strong()).truncate());
        }
        if !context.has_large_controls || attempt.standing() != Standing::Solved {
            ui.add(Label::new(prose(context, &puzzle.question)).wrap());
        }
        if self.hinted.is_some() {
            ui.add(Label::new(prose(context, &puzzle.hint).color(ui.visuals().warn_fg_color)).wrap());
        }
        if puzzle.zone.is_none() {
            return;
        }
        if let Some(budget) = puzzle.budget.filter(|&budget| attempt.score() > Some(budget)) {
            let words = format!("Too many: you may use {}. Take some away.", puzzle.counted(budget));
            ui.add(Label::new(RichText::new(words).small().color(ui.visuals().warn_fg_color)).wrap());
            return;
        }
        let used = attempt.score().map(|score| match puzzle.budget {
            Some(budget) => format!("Used {score} of {}", puzzle.counted(budget)),
            None => format!("Used {}", puzzle.counted(score)),
        });
        let best = attempt.best(context.options).map(|best| format!("your best {best}"));
        let par = puzzle.par.filter(|&par| Some(par) != puzzle.budget).map(|par| format!("can be done with {par}"));
        let figures: Vec<String> = [used, best, par].into_iter().flatten().collect();
        ui.add(Label::new(RichText::new(widgets::capitalised(&figures.join("  ·  "))).small().weak()).wrap());
    }

    fn controls(&mut self, ui: &mut Ui, context: &mut PanelContext, attempt: &Attempt) {
        let puzzle = attempt.puzzle();
        let in_set = class_comments::place_in_set(context.tab.about());
        let is_an_answer = class_comments::pupil_of(context.tab.about()).is_some();
        let neighbour = |step: isize| {
            if let Some((place, count)) = in_set {
                let place = place.checked_add_signed(step).filter(|&place| place < count)?;
                return Some(Intent::call(move |shell| class::open_in_set(shell, place)));
            }
            let level = attempt.level().filter(|_| !is_an_answer)?;
            let is_in_track =
                |&index: &usize| course().get(index).is_some_and(|other| other.track == course()[level].track);
            level.checked_add_signed(step).filter(is_in_track).map(opening)
        };
        ui.spacing_mut().item_spacing.x = 4.0;
        widgets::row_from_right(ui, |ui| {
            let main = |ui: &mut Ui, words: &str| ui.add(widgets::main_button(ui, words).min_size(vec2(64.0, 0.0)));
            let is_solved = attempt.standing() == Standing::Solved;
            if is_an_answer {
                context.act_on_click(main(ui, "Replay"), CHECK);
                return context.act_on_click(ui.button("All answers"), MARK_ANSWERS);
            }
            match (neighbour(1), attempt.standing()) {
                (None, Standing::Solved) if in_set.is_some() => {
                    context.act_on_click(main(ui, "Send my answers"), COPY_SOLUTION_LINK)
                }
                (Some(next), Standing::Solved) => context.act_on_click(main(ui, "Next"), next),
                (None, Standing::Solved) if attempt.level().is_some() => {
                    for command in
                        context.commands_at(Place::StartButtons).into_iter().rev().filter(|&each| each != LEARN)
                    {
                        context.call_on_click(main(ui, command.word), move |shell| {
                            if !play::is_too_soon(shell) {
                                shell.act(command)
                            }
                        });
                    }
                }
                (_, Standing::Failed(_)) if puzzle.zone.is_some() && context.allows(Command::Rewind) => {
                    context.call_on_click(main(ui, "Try again"), play::try_again);
                }
                _ if puzzle.choices.is_empty() => {
                    let words = if puzzle.zone.is_some() { "Check" } else { "Watch" };
                    context.act_on_click(main(ui, words), CHECK);
                }
                _ => {}
            }
            match neighbour(1) {
                _ if is_solved => {}
                Some(next) => context.act_on_click(ui.button("Skip"), next),
                None if in_set.is_some() => context.act_on_click(ui.button("Send"), COPY_SOLUTION_LINK),
                None => {}
            }
            widgets::rest_of_row(ui, |ui| {
                if let Some(previous) = neighbour(-1) {
                    context.act_on_click(ui.button("Back"), previous);
                } else if puzzle.par.is_none() && attempt.level().is_none() {
                    context.call_on_click(ui.button("Edit"), play::edit);
                }
                if !puzzle.hint.is_empty()
                    && !is_solved
                    && ui.add(Button::new("Hint").selected(self.hinted.is_some())).clicked()
                {
                    self.hinted = self.hinted.is_none().then(|| puzzle.question.clone());
                }
                if puzzle.shapes.is_empty() && !is_solved && attempt.score().is_some_and(|score| score > 0) {
                    context.act_on_click(widgets::icon_button(ui, icons::TRASH, "Start over"), Command::Clear);
                }
            });
        });
    }
}

fn heading(ui: &mut Ui, context: &mut PanelContext, attempt: &Attempt) {
    let tab = context.tab;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        widgets::row_from_right(ui, |ui| {
            context.act_on_click(
                widgets::icon_button(ui, icons::X, "Leave, and close this tab"),
                Action::CloseTab(tab.id()),
            );
            share(ui, context, attempt);
            let mut title = tab.title();
            if let Some((place, count)) = class_comments::place_in_set(tab.about()) {
                title = format!("{} of {count}. {title}", place + 1);
            } else if let Some(index) = attempt.level() {
                let track = course()[index].track;
                let list = if track == Track::Lessons { LESSONS } else { PUZZLES };
                let words = if track == Track::Lessons { "All lessons" } else { "All puzzles" };
                context.act_on_click(widgets::icon_button(ui, icons::SQUARES_FOUR, words), list);
                title = format!("{}. {title}", course()[..=index].iter().filter(|level| level.track == track).count());
            }
            let ink = ui.visuals().strong_text_color();
            widgets::rest_of_row(ui, |ui| widgets::one_line_in(ui, &title, FontId::proportional(17.0), ink));
        });
    });
}

fn share(ui: &mut Ui, context: &mut PanelContext, attempt: &Attempt) {
    Popup::menu(&widgets::icon_button(ui, icons::SHARE_NETWORK, "Share")).show(|ui| {
        menus::command_item(ui, context, COPY_PUZZLE_LINK);
        menus::command_item(ui, context, SAVE);
        if attempt.proof().is_none() {
            ui.weak("Solve it first, to hand it out.");
        }
        if attempt.puzzle().zone.is_some() {
            ui.separator();
            menus::command_item(ui, context, COPY_SOLUTION_LINK);
        }
    });
}

/// The answers to pick from, and the shapes to build with.
fn answers_and_shapes(ui: &mut Ui, context: &mut PanelContext, attempt: &Attempt) {
    let puzzle = attempt.puzzle();
    let is_over = attempt.standing() == Standing::Solved && context.has_large_controls;
    if is_over || (puzzle.choices.is_empty() && puzzle.shapes.is_empty()) {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for (index, choice) in puzzle.choices.iter().enumerate() {
            let button = Button::new(&choice.words).selected(attempt.answer() == Some(index));
            context.call_on_click(ui.add(button), move |shell| play::answer(shell, index));
        }
        for (index, shape) in puzzle.shapes.iter().enumerate() {
            let library = context.library;
            let is_held = library.held().and(library.story()).is_some_and(|story| story.name == shape.name);
            let button = ui.add(Button::new(format!("{}  {}", icons::PLUS, shape.name)).selected(is_held));
            let button = widgets::labelled(button, &format!("Take up: {}", shape.name));
            context.call_on_click(button, move |shell| play::take_up_shape(shell, index));
        }
        if !puzzle.shapes.is_empty() {
            let has_built = attempt.score() != Some(0);
            context.act_on_click(ui.add_enabled(has_built, Button::new("Start over")), Command::Clear);
        }
    });
}

/// The buttons that move a shape. A new player may not know the keys yet.
fn handling(ui: &mut Ui, context: &mut PanelContext) {
    if context.library.held().is_some() || context.allows(Command::NudgeLeft) {
        placing::buttons(ui, context);
    }
}

fn forecast(ui: &mut Ui, context: &PanelContext) {
    if let Some(advice) = context.advice() {
        placing::show_advice(ui, advice);
    } else if context.library.held().is_some() {
        ui.weak(context.by_pointer("Click in the zone to place it.", "Tap in the zone to place it."));
    }
}

fn verdict(ui: &mut Ui, context: &PanelContext, attempt: &Attempt) {
    let puzzle = attempt.puzzle();
    let failure =
        |words: String| prose(context, format!("{}  {words}", icons::X_CIRCLE)).color(ui.visuals().error_fg_color);
    let words = match attempt.standing() {
        Standing::Open => return,
        Standing::Failed(fault) => failure(fault.to_string()),
        Standing::WrongAnswer => failure("Not quite. Look at what happened, and pick again.".into()),
        Standing::Solved => {
            let praise = match attempt.score() {
                Some(score) if puzzle.zone.is_some() => format!("Solved with {}.", puzzle.counted(score)),
                _ if puzzle.choices.is_empty() => "Done.".into(),
                _ => "Right.".into(),
            };
            prose(context, format!("{}  {praise}", icons::CHECK_CIRCLE)).color(success(ui))
        }
    };
    ui.add(Label::new(words).wrap());
    if attempt.standing() == Standing::Solved {
        let is_new = attempt.level().is_none() && puzzle.par.is_none();
        let afterword = match attempt.proof() {
            Some(_) if is_new => "That proves it. Share now hands it out without your solution.",
            None if is_new => "It solves itself, so it cannot be handed out. Change its goal or its cells.",
            _ => &puzzle.afterword,
        };
        ui.add(Label::new(prose(context, afterword)).wrap());
    }
}

fn notices(ui: &mut Ui, context: &mut PanelContext) {
    for (index, notice) in context.notices.iter().enumerate().filter(|(_, notice)| !notice.is_hidden) {
        ui.horizontal_wrapped(|ui| {
            ui.label(messages::severity_icon(ui, notice.severity));
            ui.label(&notice.text);
            if let Some(offer) = &notice.offer {
                messages::offer_button(ui, context, index, offer);
            }
            context.act_on_click(widgets::labelled(ui.small_button(icons::X), "Dismiss"), Action::Dismiss(index));
        });
    }
}
