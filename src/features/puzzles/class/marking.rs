//! The teacher's table of answers.

use egui::{
    Align, Key, Label, Layout, Modifiers, RichText, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, WidgetType, vec2,
};

use super::super::class_comments::pupil_of;
use super::keeping;
use super::pile::{COLUMNS, Row, SharedPile, TITLE};
use crate::format::{Document, Written};
use crate::sandbox::{Action, Change, FileExport, NewWorld, OpenAs, PasteAs, Request, Source};
use crate::shell::{Dialog, Intent, PanelContext, Shell, icons, success};

/// Of the first four columns, as shares of the width.
const WIDTHS: [f32; 4] = [0.32, 0.36, 0.18, 0.14];

pub fn dialog(shell: &mut Shell) -> Dialog {
    let pile = shell.state.entry::<SharedPile>().or_default().clone();
    Dialog::page(TITLE, 720.0, move |ui, context| show(ui, context, &pile))
}

/// While the table is open, whatever is opened, dropped or pasted goes into it.
pub fn intercept(shell: &mut Shell, action: &Action) -> bool {
    let (Action::Open(source, _), Some(TITLE)) = (action, shell.dialog().map(|dialog| dialog.title)) else {
        return false;
    };
    let pile = shell.state.entry::<SharedPile>().or_default().clone();
    let add = |name: &str, bytes: &[u8]| pile.borrow_mut().add(name, bytes);
    let outcome = match source {
        Source::Bytes { name, bytes } => add(name, bytes),
        Source::Link(link) => add("", link.as_bytes()),
        #[cfg(not(target_arch = "wasm32"))]
        Source::Path(path) => crate::host::read_start(path, super::pile::MAX_BYTES + 1)
            .map_err(Into::into)
            .and_then(|bytes| add(&path.file_name().unwrap_or_default().to_string_lossy(), &bytes)),
        _ => return false,
    };
    match outcome {
        Ok(()) => keeping::keep(shell, &pile.borrow()),
        Err(cause) => shell.outbox.notices.fail(format!("Cannot take those answers: {cause}.")),
    }
    true
}

fn show(ui: &mut Ui, context: &mut PanelContext, pile: &SharedPile) {
    let requesting = |request: fn() -> Request| Intent::call(move |shell| shell.outbox.requests.push(request()));
    let has_rows = !pile.borrow().rows.is_empty();
    ui.horizontal_wrapped(|ui| {
        if ui.button("Paste answers").clicked() || ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::V)) {
            context.act(requesting(|| Request::Paste(PasteAs::Text)));
        }
        context.act_on_click(ui.button("Open a file"), requesting(|| Request::ChooseSource(OpenAs::NewTab)));
        if has_rows && ui.button(format!("{} Export as CSV", icons::FILE_CSV)).clicked() {
            let csv = pile.borrow().csv().map_err(|error| error.to_string());
            let file = FileExport::new("answers".into(), "csv", async move |_, _| {
                Ok(Written { bytes: csv.clone()?, notes: Vec::new() })
            });
            context.act(file.request(context.tab));
        }
        if has_rows {
            context.call_on_click(ui.button("Start afresh"), start_afresh);
        }
    });
    let pile = pile.borrow();
    let verdicts = || pile.rows.iter().filter_map(|row| row.is_solved);
    let solved = verdicts().filter(|&is_solved| is_solved).count();
    ui.weak(match (pile.rows.len(), pile.waiting()) {
        (0, 0) => {
            "Paste the messages that came back, all at once and with whatever else they say, or drop files here.".into()
        }
        (_, 0) => {
            format!("Solved: {solved} of {}. A lower score is better. Pick a row to replay it.", verdicts().count())
        }
        (_, waiting) => format!("Judging… {waiting} to go."),
    });
    if has_rows {
        let [who, puzzle, solved, score, _] = COLUMNS.map(|name| RichText::new(name).weak());
        cells(ui, [who, puzzle, solved, score]);
        ScrollArea::vertical().show(ui, |ui| pile.rows.iter().for_each(|row| line(ui, context, row)));
    }
}

/// The answers so far go to the earlier worlds, with their tab.
fn start_afresh(shell: &mut Shell) {
    if let Some(id) = keeping::tab_of_table(shell) {
        shell.apply(Action::CloseTab(id));
    }
}

fn cells(ui: &mut Ui, texts: [RichText; 4]) {
    let width = ui.available_width() - 3.0 * ui.spacing().item_spacing.x;
    ui.horizontal(|ui| {
        for (text, share) in texts.into_iter().zip(WIDTHS) {
            ui.allocate_ui_with_layout(vec2(width * share, 24.0), Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_width(width * share);
                ui.add(Label::new(text).truncate().selectable(false));
            });
        }
    });
}

fn line(ui: &mut Ui, context: &mut PanelContext, row: &Row) {
    ui.separator();
    let verdict = match row.is_solved {
        Some(true) => RichText::new(format!("{} Yes", icons::CHECK_CIRCLE)).color(success(ui)),
        Some(false) => RichText::new(format!("{} No", icons::X_CIRCLE)).color(ui.visuals().error_fg_color),
        None => RichText::new("No answer").weak(),
    };
    let score = row.score.map(|score| score.to_string()).unwrap_or_default();
    let whole = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        cells(ui, [row.who.as_str().into(), row.puzzle.as_str().into(), verdict, score.into()]);
        if !row.remark.is_empty() {
            ui.add(Label::new(RichText::new(&row.remark).small().weak()).wrap().selectable(false));
        }
    });
    let Some(answer) = &row.answer else { return };
    let response = whole.response.on_hover_cursor(egui::CursorIcon::PointingHand);
    response
        .widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Replay {}: {}", row.who, row.puzzle)));
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(response.rect.expand(3.0), 4.0, context.ink().gamma_multiply(0.08));
    }
    if response.clicked() {
        let answer = answer.clone();
        context.close_dialog_and(Intent::call(move |shell| replay(shell, answer)));
    }
}

/// One tab serves for answer after answer.
fn replay(shell: &mut Shell, document: Document) {
    if pupil_of(shell.tab().about()).is_some() && !shell.tab().holds_work() {
        shell.tab_mut().apply(Change::Begin(Box::new(NewWorld { document, ..NewWorld::default() })));
    } else if !shell.open_document(document, OpenAs::NewTab) {
        return;
    }
    shell.tab_mut().run();
}
