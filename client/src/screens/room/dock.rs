//! The controls at the foot of a room: starting the game, spectating, or a reminder of the keys.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};
use pacarena_shared::protocol::{ClientMessage, HostCommand, Pace};
use pacarena_shared::units::Seat;

use crate::art::Icon;
use crate::input::UiAction;
use crate::paint::Style;
use crate::picture::Picture;
use crate::platform;
use crate::theme::{self, Tint};
use crate::ui::{CONTROL_HEIGHT, Cut, Look, Ui, fitting};
use crate::view::Dock;
use crate::visit::Visit;

const KEY_HINT_WIDTH: f32 = 86.0;

/// A spectator's choices.
#[derive(Default)]
pub struct Spectating {
    followed: Option<Seat>,
    overlay: bool,
}

impl Spectating {
    /// Follows this seat, or stops if it is followed already.
    pub fn follow(&mut self, seat: Seat) {
        self.followed = (self.followed != Some(seat)).then_some(seat);
    }

    /// Follows the next or the previous of `seats` players when the keys or a swipe say so.
    pub fn steer(&mut self, ui: &Ui, seats: usize) {
        for (_, dir) in ui.input.steers.iter().filter(|_| ui.enabled && seats > 0) {
            let (across, down) = dir.step();
            let next = self
                .followed
                .map_or(0, |seat| i32::from(seat) + across + down);
            self.followed = Some(next.rem_euclid(seats as i32) as Seat);
        }
    }

    /// Puts these choices into a picture of `visit`.
    pub fn frame<'a>(&self, picture: &mut Picture<'a>, visit: &'a Visit) {
        if !visit.is_seated() {
            picture.followed = self
                .followed
                .filter(|&seat| usize::from(seat) < picture.cast.len());
            picture.intents = self.overlay.then(|| visit.intents());
        }
    }
}

pub fn kind(visit: &Visit) -> Dock {
    if visit.is_seated() && !visit.is_warming_up() {
        Dock::Hint
    } else {
        Dock::Controls
    }
}

pub fn show(ui: &mut Ui, visit: &mut Visit, spectating: &mut Spectating, mut area: Rect) {
    if matches!(kind(visit), Dock::Hint) {
        return draw_keys(ui, visit, area);
    }
    let lower = area.cut_bottom(CONTROL_HEIGHT);
    if visit.is_warming_up() && visit.is_host() {
        ui.note("Warm up while friends arrive.", area);
        if ui.button("Start game", lower, Look::Primary) {
            visit.start_round();
        }
    } else if visit.is_seated() {
        ui.note("Warming up until the host starts the game.", area);
        draw_keys(ui, visit, lower);
    } else if visit.has_entered() {
        spectating.steer(ui, visit.roster().map_or(0, |roster| roster.seats.len()));
        show_spectator_tools(ui, visit, spectating, area);
        if !visit.can_take_seat() {
            ui.note("Pick a name to follow that player.", lower);
        } else if ui.button("Take a seat", lower, Look::Primary) || ui.did(UiAction::Confirm) {
            let is_free = |seat: &Seat| {
                visit
                    .roster()
                    .and_then(|roster| roster.seats.get(usize::from(*seat)))
                    .is_some_and(|seat| !seat.held)
            };
            visit.send(ClientMessage::TakeSeat(spectating.followed.filter(is_free)));
            if visit.is_local() {
                visit.command(HostCommand::Pace(Pace::NORMAL));
            }
        }
    }
}

fn show_spectator_tools(ui: &mut Ui, visit: &mut Visit, spectating: &mut Spectating, area: Rect) {
    let look = Look::selected_if(spectating.overlay);
    let chosen = if visit.is_local() {
        show_pace(ui, visit, area);
        ui.icon_button("Show plans", Icon::Route, area.cell(4, 1, 3), look)
    } else {
        ui.button("Show plans", area, look)
    };
    if chosen || ui.pressed(KeyCode::O) {
        spectating.overlay ^= true;
        visit.send(ClientMessage::ShowIntents(spectating.overlay));
    }
}

fn show_pace(ui: &mut Ui, visit: &mut Visit, area: Rect) {
    let pace = visit.pace();
    let (label, icon) = if pace == Pace::PAUSED {
        ("Play", Icon::Play)
    } else {
        ("Pause", Icon::Pause)
    };
    if ui.icon_button(label, icon, area.cell(4, 1, 0), Look::Plain) {
        visit.toggle_pause();
    }
    if ui.icon_button("Step", Icon::Step, area.cell(4, 1, 1), Look::Plain)
        || ui.pressed(KeyCode::Period)
    {
        visit.command(HostCommand::Pace(Pace::PAUSED));
        visit.command(HostCommand::Step);
    }
    if ui.button(
        &format!("{}×", pace.0.max(1)),
        area.cell(4, 1, 2),
        Look::Plain,
    ) || ui.pressed(KeyCode::F)
    {
        let faster = if pace == Pace::FASTEST {
            Pace::NORMAL
        } else {
            Pace(pace.0.max(1) * 2)
        };
        visit.command(HostCommand::Pace(faster));
    }
}

fn draw_keys(ui: &mut Ui, visit: &Visit, area: Rect) {
    if platform::is_touch_screen() {
        return ui.note("Swipe anywhere to steer.", area);
    }
    let third = if visit.is_local() {
        ("P", "pause")
    } else {
        ("M", "mute")
    };
    let keys = [("←↑↓→", "steer"), ("Tab", "menu"), third, ("Esc", "leave")];
    let rows = if area.h < CONTROL_HEIGHT { 1 } else { 2 };
    let columns = fitting(area.w, KEY_HINT_WIDTH).clamp(1, keys.len() / rows);
    for (index, (key, what)) in keys.into_iter().take(columns * rows).enumerate() {
        let mut cell = area.centred(400.0, area.h).cell(columns, rows, index);
        let style = Style::new(theme::TINY, theme::TEXT).centred();
        let cap = cell.cut_left((ui.canvas.text_width(key, style) + 10.0).max(28.0));
        ui.canvas.rounded(cap, 6.0, theme::RAISED.faded(0.8));
        ui.canvas.text(key, cap.center(), style);
        ui.canvas.text(
            what,
            cell.left_middle() - vec2(2.0, 0.0),
            Style::new(theme::TINY, theme::MUTED),
        );
    }
}
