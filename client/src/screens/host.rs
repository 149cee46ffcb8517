//! What a host may do: restart, change the game, lock the room and remove people.

use macroquad::math::Rect;
use pacarena_shared::protocol::HostCommand;
use pacarena_shared::units::Seat;

use super::setup::NewRoomScreen;
use super::{Flow, Screen};
use crate::art::PacSprite;
use crate::context::Context;
use crate::paint::Style;
use crate::theme::{self, Tint};
use crate::ui::{Cut, GAP, Look, Pager, Ui, span};

const CONTROLS: usize = 3;
const ROW_HEIGHT: f32 = 40.0;
const MOST_ROWS: usize = 6;

#[derive(Default)]
pub struct HostControls {
    pager: Pager,
}

impl Screen for HostControls {
    fn name(&self) -> &'static str {
        "host"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        let Some(visit) = context.visit.as_mut().filter(|visit| visit.is_host()) else {
            return Flow::Back;
        };
        let Some(roster) = visit.roster().cloned() else {
            return Flow::Back;
        };
        let people: Vec<_> = (0..=Seat::MAX)
            .zip(&roster.seats)
            .filter(|(_, seat)| seat.held && !seat.host)
            .collect();
        let mut sheet = ui.sheet(
            "Host controls",
            CONTROLS,
            GAP + span(people.len().clamp(1, MOST_ROWS), ROW_HEIGHT),
        );
        let mut slot = sheet.slots(CONTROLS);
        let mut flow = Flow::back_if(sheet.dismissed);
        if ui.button(
            if visit.is_warming_up() {
                "Start the game"
            } else {
                "Restart the round"
            },
            slot(),
            Look::Primary,
        ) {
            visit.start_round();
            flow = Flow::BackToPage;
        }
        if ui.button("Change the game", slot(), Look::Plain) {
            flow = Flow::open(NewRoomScreen::change(&roster));
        }
        if ui.switch("Lock the room", slot(), roster.locked) {
            visit.command(HostCommand::Lock(!roster.locked));
        }
        if people.is_empty() {
            ui.note("People who join will be listed here.", sheet.body);
        }
        for (index, row) in self.pager.rows(ui, sheet.body, people.len(), ROW_HEIGHT) {
            let (seat, person) = people[index];
            if show_person(ui, seat, &person.name, row) {
                visit.command(HostCommand::Remove(seat));
            }
        }
        flow
    }
}

/// Says whether to remove them.
fn show_person(ui: &mut Ui, seat: Seat, name: &str, mut row: Rect) -> bool {
    let removed = ui.button("Remove", row.cut_right(96.0), Look::Plain);
    ui.canvas.rounded(row, 12.0, theme::NIGHT.faded(0.6));
    let mut inner = row.inset(12.0, 0.0);
    PacSprite::portrait(seat).draw(ui.canvas, inner.cut_left(22.0).center(), 10.0);
    ui.canvas.text(
        name,
        inner.left_middle(),
        Style::new(theme::BODY, theme::TEXT).within(inner.w),
    );
    removed
}
