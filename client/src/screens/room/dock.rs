//! What stands at the foot of a room: a word on how things are, and what one can do about it.

use macroquad::color::Color;
use macroquad::math::Rect;
use pacarena_shared::protocol::{ClientMessage, HostCommand, Pace};
use pacarena_shared::units::Seat;

use super::hints::{self, Hint};
use super::leaving::leave;
use super::status;
use crate::art::Icon;
use crate::context::Context;
use crate::input::{Binding, Controller};
use crate::platform;
use crate::screens::entering::quick_play;
use crate::screens::flow::Flow;
use crate::screens::pad::{PAD_HEIGHT, show_pad};
use crate::theme;
use crate::ui::{CONTROL_HEIGHT, Control, Cut, GAP, Navigation, Ui, fitting, span};
use crate::visit::Visit;
use crate::words::{self, Text};

/// From this width, in points, two buttons stand side by side.
const TWO_BUTTONS_WIDTH: f32 = 250.0;

/// What a button of the dock or of the results does.
#[derive(Clone, Copy, PartialEq)]
pub enum Offer {
    Start,
    TakeSeat,
    QuickPlay,
    NextTeam,
    Leave,
}

#[derive(Default)]
pub struct Dock {
    notes: Vec<(Text, Color)>,
    hints: Vec<Hint>,
    has_watching_tools: bool,
    /// The first is the one that Enter presses.
    offers: Vec<(Control, Offer)>,
    has_pad: bool,
}

impl Dock {
    pub fn of(ui: &Ui, visit: &Visit, context: &Context) -> Self {
        let mut dock = Self::default();
        if status::outage(visit).is_some() {
            dock.offers
                .push((Control::button(words::leave()), Offer::Leave));
            return dock;
        }
        let (is_seated, is_warming_up) = (visit.is_seated(), visit.is_warming_up());
        let waiting = status::queue_place(visit).map(|place| (place, theme::GOLD));
        let absent = status::absent_host(visit).filter(|_| is_warming_up);
        let host = visit.roster().and_then(|roster| roster.host.as_ref());
        let starter = host.filter(|_| is_warming_up && !visit.is_host());
        let note = (waiting.or(absent.map(|news| (news, theme::GOLD))))
            .or(starter.map(|host| (words::waiting_for_host(&host.name), theme::TEXT)));
        dock.notes.extend(note);
        if is_warming_up && dock.notes.is_empty() {
            dock.notes
                .extend(status::counts(visit).map(|note| (note, theme::MUTED)));
        }
        if is_warming_up && visit.is_host() {
            dock.offers
                .push((Control::primary(words::start_game()), Offer::Start));
        }
        dock.offers.extend(way_in(visit, dock.offers.is_empty()));
        if let Some(team) = own_team(visit).filter(|_| is_warming_up) {
            let label = words::your_team(&words::named("team", &team));
            dock.offers.push((Control::button(label), Offer::NextTeam));
        }
        dock.has_watching_tools = !is_seated && !is_warming_up;
        // With buttons as well, a pad would leave a small phone no maze.
        dock.has_pad = is_seated && context.preferences.on_screen_pad && dock.offers.is_empty();
        // Nor has it room for reminders, unless they say whose keys are whose.
        let reminds =
            dock.offers.is_empty() && !platform::is_touch_screen() && !ui.viewport().is_low();
        if dock.has_pad {
            dock.notes.clear();
        } else if is_seated && (reminds || visit.has_guests()) {
            dock.hints = hints::hints(visit, &context.preferences.keys);
        }
        dock
    }

    pub fn height(&self, ui: &mut Ui, width: f32) -> f32 {
        let style = ui.style(theme::SMALL, theme::TEXT);
        let notes = (self.notes.iter()).map(|(note, _)| ui.text_height(note, width, style) + GAP);
        let notes: f32 = notes.sum();
        let rows = [
            hints::height(ui, &self.hints, width),
            if self.has_watching_tools {
                CONTROL_HEIGHT
            } else {
                0.0
            },
            span(self.offer_rows(width), CONTROL_HEIGHT),
            if self.has_pad { PAD_HEIGHT } else { 0.0 },
        ];
        let rows = rows.into_iter().filter(|&height| height > 0.0);
        (notes + rows.map(|height| height + GAP).sum::<f32>() - GAP).max(0.0)
    }

    /// `followed` is the seat that a spectator would rather take.
    pub fn show(
        &self,
        ui: &mut Ui,
        context: &mut Context,
        mut area: Rect,
        followed: Option<Seat>,
    ) -> Flow {
        let rows = self.offer_rows(area.w);
        let pad = self.has_pad.then(|| area.cut_bottom(PAD_HEIGHT));
        let offers = (rows > 0).then(|| area.cut_bottom(span(rows, CONTROL_HEIGHT)));
        let tools = (self.has_watching_tools).then(|| area.cut_bottom(CONTROL_HEIGHT));
        let hints_height = hints::height(ui, &self.hints, area.w);
        let hints = (hints_height > 0.0 && hints_height <= area.h + 1.0)
            .then(|| area.cut_bottom(hints_height));
        for (note, ink) in &self.notes {
            ui.text(note, area, ui.style(theme::SMALL, *ink).centred());
        }
        if let Some(area) = hints {
            hints::show(ui, &self.hints, area);
        }
        if let Some(area) = tools {
            show_watching_tools(ui, context, area);
        }
        if let (Some(dir), Some(visit)) =
            (pad.and_then(|area| show_pad(ui, area)), &mut context.visit)
        {
            visit.steer(Controller::Touch, dir);
        }
        let mut flow = Flow::Stay;
        for (place, (control, offer)) in self.offers.iter().enumerate() {
            let cell = offers
                .unwrap_or_default()
                .cell(self.offers.len() / rows, rows, place);
            // While keys steer, no button has the focus, and Enter starts the game.
            if ui.button(control, cell)
                || *offer == Offer::Start && ui.navigation == Navigation::Off && ui.take_confirm()
            {
                flow = offer.accept(context, followed);
            }
        }
        flow
    }

    fn offer_rows(&self, width: f32) -> usize {
        let columns = if width >= TWO_BUTTONS_WIDTH { 2 } else { 1 };
        self.offers.len().div_ceil(columns)
    }
}

impl Offer {
    pub fn accept(self, context: &mut Context, followed: Option<Seat>) -> Flow {
        let Some(visit) = &mut context.visit else {
            return Flow::Stay;
        };
        match self {
            Offer::Start => visit.start_round(),
            Offer::TakeSeat => take_seat(visit, followed),
            Offer::NextTeam => {
                if let Some(team) = next_team(visit) {
                    visit.send(ClientMessage::PickTeam(team));
                }
            }
            Offer::QuickPlay => return quick_play(context),
            Offer::Leave => return leave(context),
        }
        Flow::Stay
    }
}

/// The one press that gets a watcher playing.
pub fn way_in(visit: &Visit, is_primary: bool) -> Option<(Control, Offer)> {
    if visit.is_seated() || status::queue_place(visit).is_some() {
        return None;
    }
    let (label, offer) = if visit.roster()?.showcase {
        (words::quick_play(), Offer::QuickPlay)
    } else {
        (words::take_seat(), Offer::TakeSeat)
    };
    let button = if is_primary {
        Control::primary
    } else {
        Control::button
    };
    Some((button(label), offer))
}

pub fn own_team(visit: &Visit) -> Option<u8> {
    let (board, seat) = (visit.session().board()?, visit.session().seat()?);
    (board.setup.options.teams > 0).then(|| board.side(seat).0)
}

/// The next team in turn that has a bot to replace, or else simply the next.
fn next_team(visit: &Visit) -> Option<u8> {
    let (own, board, roster) = (own_team(visit)?, visit.session().board()?, visit.roster()?);
    let teams = board.setup.options.teams;
    let has_room = |team: &u8| {
        let mut seats = (0..=Seat::MAX).zip(&roster.seats);
        seats.any(|(seat, holder)| board.side(seat).0 == *team && !holder.held)
    };
    let mut others = (1..teams).map(|step| (own + step) % teams);
    others.clone().find(has_room).or(others.next())
}

fn take_seat(visit: &mut Visit, followed: Option<Seat>) {
    let seats = visit.roster().map_or(&[][..], |roster| &roster.seats);
    let is_free = |seat: &Seat| seats.get(usize::from(*seat)).is_some_and(|seat| !seat.held);
    visit.send(ClientMessage::TakeSeat(followed.filter(is_free)));
    if visit.is_local() {
        visit.command(HostCommand::Pace(Pace::NORMAL));
    }
}

fn show_watching_tools(ui: &mut Ui, context: &mut Context, area: Rect) {
    let Some(visit) = &mut context.visit else {
        return;
    };
    let plans = Control::switch(words::show_plans(), context.shows_plans).icon(Icon::Route);
    let flipped = if visit.is_local() && context.home.is_embedded() {
        // A narrow column has no room for the step button, whose key still works.
        let count = fitting(area.w, CONTROL_HEIGHT).min(4);
        let cells: Vec<Rect> = (0..count).map(|place| area.cell(count, 1, place)).collect();
        show_pace(ui, visit, &cells[..count - 1]);
        ui.icon_button(&plans, cells[count - 1])
    } else {
        ui.button(&plans, area)
    };
    if flipped || ui.used(Binding::Plans) {
        context.shows_plans ^= true;
        visit.send(ClientMessage::ShowIntents(context.shows_plans));
    }
}

/// Pause, speed and, if there is a third cell, step.
fn show_pace(ui: &mut Ui, visit: &mut Visit, cells: &[Rect]) {
    let pace = visit.pace();
    let pause = match pace {
        Pace::PAUSED => Control::button(words::play()).icon(Icon::Play),
        _ => Control::button(words::pause()).icon(Icon::Pause),
    };
    if ui.icon_button(&pause.id("play-pause"), cells[0]) {
        visit.toggle_pause();
    }
    let speed = pace.0.max(1);
    if ui.short_button(&words::speed(), &format!("{speed}×"), cells[1]) || ui.used(Binding::Faster)
    {
        let faster = match pace {
            Pace::FASTEST => Pace::NORMAL,
            _ => Pace(speed * 2),
        };
        visit.command(HostCommand::Pace(faster));
    }
    let step = Control::button(words::step()).icon(Icon::Step);
    if cells
        .get(2)
        .is_some_and(|&cell| ui.icon_button(&step, cell))
        || ui.used(Binding::Step)
    {
        visit.command(HostCommand::Pace(Pace::PAUSED));
        visit.command(HostCommand::Step);
    }
}
