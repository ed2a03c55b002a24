//! The soup search: a form, and then what it finds.

use std::rc::{Rc, Weak};

use egui::{Label, ProgressBar, RichText, ScrollArea, Ui};
use rustc_hash::FxHashMap;

use super::form::Form;
use super::plots;
use super::search::{self, SearchResults, SoupSearch};
use crate::number::readable;
use crate::pattern::Pattern;
use crate::search::Findings;
use crate::shell::{Intent, PanelContext, ROW_HEIGHT, Row, Subject, icons, widgets};

/// Which part of the findings is showing.
#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Form,
    Objects,
    Soups,
    Plots,
}

/// The form, and which page is showing.
#[derive(Default)]
pub struct SoupPanel {
    form: Form,
    page: Page,
    /// The listed soups by their numbers, so that their thumbnails are drawn only once.
    starts: FxHashMap<u64, Pattern>,
    /// The search that those are of.
    search: Weak<SoupSearch>,
}

impl SoupPanel {
    pub fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        context.act_on_click(widgets::heading(ui, "Soup search"), Intent::CloseSidePanel);
        let search = search::of(context.tab);
        let results = search.map(|search| search.results.borrow());
        let findings = results.as_ref().map(|results| &results.findings);
        if let Some((search, results)) = search.zip(results.as_deref()) {
            if !std::mem::replace(&mut self.search, Rc::downgrade(search)).ptr_eq(&self.search) {
                self.starts.clear();
                // A search that has been taken up again shows its finds.
                if self.page == Page::Form {
                    self.page = Page::Objects;
                }
            }
            progress(ui, context, search, results);
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.selectable_value(&mut self.page, Page::Objects, "Objects");
                ui.selectable_value(&mut self.page, Page::Soups, "Soups");
                if results.findings.plan.densities.len() > 1 {
                    ui.selectable_value(&mut self.page, Page::Plots, "Plots");
                }
                ui.selectable_value(&mut self.page, Page::Form, "New");
            });
        }
        let scroll = ScrollArea::vertical().id_salt(self.page as u8).auto_shrink(false).min_scrolled_height(0.0);
        match (self.page, findings) {
            (Page::Objects, Some(findings)) => objects(ui, context, findings, scroll),
            (Page::Soups, Some(findings)) => _ = scroll.show(ui, |ui| self.soups(ui, context, findings)),
            (Page::Plots, Some(findings)) => _ = scroll.show(ui, |ui| plots::show(ui, context, findings)),
            _ => {
                if let Some(densities) = scroll.show(ui, |ui| self.form.show(ui, context)).inner {
                    self.page = if densities > 1 { Page::Plots } else { Page::Objects };
                }
            }
        }
    }

    fn soups(&mut self, ui: &mut Ui, context: &mut PanelContext, findings: &Findings) {
        let plan = &findings.plan;
        let is_listed =
            |soup: u64| findings.longest_lived.iter().chain(&findings.cut_off).any(|record| record.soup == soup);
        self.starts.retain(|&soup, _| is_listed(soup));
        let cut_off = format!("Cut off: {}", readable(findings.cut_off_count()));
        for (heading, records) in [("The longest-lived".into(), &findings.longest_lived), (cut_off, &findings.cut_off)]
        {
            if !records.is_empty() {
                ui.weak(heading);
            }
            for record in records {
                let cells =
                    self.starts.entry(record.soup).or_insert_with(|| Pattern::from_sites(plan.cells(record.soup)));
                let row = Row {
                    subject: Subject { cells, rule: &plan.rule },
                    name: &format!("{} generations", readable(record.generation)),
                    detail: &format!("{} cells, from {}", readable(record.population), plan.label(record.soup)),
                    is_chosen: false,
                };
                let row = context.thumbnails.row(ui, row, context.options.board_palette());
                context.act_on_click(row.on_hover_text(record.remark()), opening(record.soup, record.remark()));
            }
        }
    }
}

fn opening(soup: u64, remark: String) -> Intent {
    Intent::call(move |shell| _ = search::open_soup(shell, soup, &remark))
}

fn progress(ui: &mut Ui, context: &mut PanelContext, search: &SoupSearch, results: &SearchResults) {
    let findings = &results.findings;
    widgets::row_from_right(ui, |ui| {
        if widgets::icon_button(ui, icons::FILE_CSV, "Export the soups as CSV").clicked() {
            context.act(results.file().request(context.tab));
        }
        if !search.job.has_ended() {
            let is_paused = search.job.is_paused();
            let (icon, words) =
                if is_paused { (icons::PLAY, "Go on searching") } else { (icons::PAUSE, "Pause the search") };
            context.call_on_click(widgets::icon_button(ui, icon, words), move |shell| {
                search::pause(shell.tab(), !is_paused)
            });
        }
        let words = format!("{} of {} soups", readable(findings.soups), readable(findings.plan.total()));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.add(Label::new(words).wrap());
            ui.add(ProgressBar::new(findings.soups as f32 / findings.plan.total() as f32).desired_height(8.0));
        });
    });
}

fn objects(ui: &mut Ui, context: &mut PanelContext, findings: &Findings, scroll: ScrollArea) {
    let finds = findings.rarest_first();
    let advice = if finds.is_empty() {
        "No objects so far."
    } else {
        "The rarest first. Pick one to see it in a soup that made it."
    };
    widgets::row_from_right(ui, |ui| {
        if !finds.is_empty() {
            let button = widgets::icon_button(ui, icons::SQUARES_FOUR, "Open the rarest as a stamp collection");
            context.call_on_click(button, |shell| search::open_stamps(shell));
        }
        ui.vertical(|ui| ui.add(Label::new(RichText::new(advice).small().weak()).wrap()));
    });
    ui.spacing_mut().item_spacing.y = 1.0;
    scroll.show_rows(ui, ROW_HEIGHT, finds.len(), |ui, rows| {
        for find in &finds[rows] {
            let identity = &find.object_kind.identity;
            let row = Row {
                subject: Subject { cells: &find.object_kind.shape, rule: &findings.plan.rule },
                name: &format!("{} × {}", readable(find.count), identity.label()),
                detail: &format!("{}, in {}", identity.kind(), findings.plan.label(find.soup)),
                is_chosen: false,
            };
            let row = context.thumbnails.row(ui, row, context.options.board_palette());
            let (soup, remark, apgcode) = (find.soup, find.remark(), identity.apgcode.clone());
            context.call_on_click(row.on_hover_text(identity.to_string()), move |shell| {
                search::open_find(shell, soup, &remark, apgcode)
            });
        }
    });
}
