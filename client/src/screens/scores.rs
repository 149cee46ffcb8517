//! The home server's high scores, people and built-in bots apart. Each opens its replay.

use macroquad::color::Color;
use macroquad::math::Rect;
use pacarena_shared::game::RuleSet;
use pacarena_shared::protocol::http::ScoreEntry;

use super::listing::Listing;
use super::setup::choose_rule_set;
use super::{Flow, ReplayScreen, Screen};
use crate::art::Icon;
use crate::context::Context;
use crate::paint::Style;
use crate::theme::{self, Tint};
use crate::ui::{Cut, Look, Pager, Ui, fitting, span};
use crate::words::grouped;

const ROW_HEIGHT: f32 = 38.0;
const ROWS: usize = 11;

pub struct Scores {
    rules: RuleSet,
    bots: bool,
    listing: Listing<ScoreEntry>,
    pager: Pager,
}

impl Scores {
    pub fn new(context: &Context) -> Self {
        Self::of(context, RuleSet::default(), false)
    }

    fn of(context: &Context, rules: RuleSet, bots: bool) -> Self {
        let request = context.home.server.scores(rules);
        Self {
            rules,
            bots,
            listing: Listing::new(request),
            pager: Pager::default(),
        }
    }
}

impl Screen for Scores {
    fn name(&self) -> &'static str {
        "scores"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        let mut sheet = ui.sheet("High scores", 0, span(ROWS, ROW_HEIGHT));
        let mut tabs = sheet.body.cut_top(ROW_HEIGHT);
        let kinds = if ui.viewport().is_low() {
            tabs.cut_right(200.0)
        } else {
            sheet.body.cut_top(ROW_HEIGHT)
        };
        if let Some(rules) = choose_rule_set(ui, tabs, self.rules) {
            *self = Self::of(context, rules, self.bots);
        }
        if let Some(bots) = ui.tabs(
            &[("People".into(), false), ("Bots".into(), true)],
            self.bots,
            kinds,
        ) {
            (self.bots, self.pager) = (bots, Pager::default());
        }
        let entries = self.listing.items(
            ui,
            sheet.body,
            "No scores yet. Finish a round to set one.",
            |entry| entry.bot == self.bots,
        );
        if !entries.is_empty() {
            draw_vacancies(ui, sheet.body, entries.len());
        }
        for (index, row) in self.pager.rows(ui, sheet.body, entries.len(), ROW_HEIGHT) {
            if show_entry(ui, index + 1, entries[index], row) {
                return Flow::open(ReplayScreen::download(
                    context.home.server.clone(),
                    entries[index].replay.clone(),
                ));
            }
        }
        Flow::back_if(sheet.dismissed)
    }
}

/// The places under a short table that are still to be won.
fn draw_vacancies(ui: &mut Ui, mut area: Rect, taken: usize) {
    for rank in 1..=fitting(area.h, ROW_HEIGHT) {
        let row = area.cut_top(ROW_HEIGHT);
        if rank > taken {
            ui.canvas.rounded(row, 14.0, theme::NIGHT.faded(0.4));
            draw_rank(ui, rank, &mut row.inset(12.0, 0.0), theme::EDGE);
        }
    }
}

fn draw_rank(ui: &mut Ui, rank: usize, row: &mut Rect, color: Color) {
    ui.canvas.text(
        &rank.to_string(),
        row.cut_left(24.0).center(),
        Style::new(theme::SMALL, color).centred(),
    );
}

fn show_entry(ui: &mut Ui, rank: usize, entry: &ScoreEntry, row: Rect) -> bool {
    let response = ui.control(&entry.name, row);
    ui.plate(row, Look::Plain, response);
    let mut inner = row.inset(12.0, 0.0);
    draw_rank(
        ui,
        rank,
        &mut inner,
        if rank <= 3 { theme::GOLD } else { theme::MUTED },
    );
    Icon::Play.draw(ui.canvas, inner.cut_right(18.0).center(), 6.5, theme::CYAN);
    inner.w -= ui.canvas.text(
        &grouped(entry.score),
        inner.right_middle(),
        Style::new(theme::BODY, theme::GOLD).counter().right(),
    );
    ui.canvas.text(
        &entry.name,
        inner.left_middle(),
        Style::new(theme::BODY, theme::TEXT).within(inner.w - 8.0),
    );
    response.chosen
}
