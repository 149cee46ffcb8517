//! Reminders of the keys, and on a shared machine of whose they are.

use macroquad::math::Rect;
use pacarena_shared::units::Dir;

use crate::art::Avatar;
use crate::description::Role;
use crate::input::{Binding, Bindings, Controller};
use crate::theme::{self, Tint};
use crate::ui::{Cut, GAP, Ui, fitting, span};
use crate::visit::Visit;
use crate::words::{self, Text};

const HINT_WIDTH: f32 = 112.0;
const HINT_HEIGHT: f32 = 20.0;

/// What is printed on some keys, and what they do or whose they are.
pub struct Hint {
    keys: String,
    meaning: Text,
    avatar: Option<Avatar>,
}

pub fn hints(visit: &Visit, keys: &Bindings) -> Vec<Hint> {
    let hint = |keys, meaning| Hint {
        keys,
        meaning,
        avatar: None,
    };
    if visit.has_guests() {
        return players(visit, keys);
    }
    let (binding, meaning) = if visit.is_local() {
        (Binding::Pause, words::pause())
    } else {
        (Binding::Mute, words::mute())
    };
    vec![
        hint(controller_name(Controller::Arrows, keys), words::steer()),
        hint(keys.name(Binding::Menu), words::menu()),
        hint(keys.name(binding), meaning),
    ]
}

fn players(visit: &Visit, keys: &Bindings) -> Vec<Hint> {
    let Some(picture) = visit.picture(false) else {
        return Vec::new();
    };
    let hints = visit.players().into_iter().map(|(seat, controller)| Hint {
        keys: controller_name(controller, keys),
        meaning: Text::plain(picture.member(seat).name),
        avatar: Some(Avatar::of(seat).team(picture.team(seat))),
    });
    hints.collect()
}

pub fn controller_name(controller: Controller, keys: &Bindings) -> String {
    let set = |binding: fn(Dir) -> Binding| {
        let names = Dir::ALL.map(|dir| keys.name(binding(dir)));
        let are_single = names.iter().all(|name| name.chars().count() == 1);
        names.join(if are_single { "" } else { " " })
    };
    match controller {
        Controller::Arrows => set(Binding::Arrows),
        Controller::Wasd => set(Binding::Wasd),
        Controller::Touch => words::controller_touch().text,
        Controller::Pad(number) => words::controller_pad(u32::from(number) + 1).text,
    }
}

/// How many columns and rows they take at this width.
fn grid(ui: &Ui, hints: &[Hint], width: f32) -> (usize, usize) {
    let names = hints.iter().any(|hint| hint.avatar.is_some());
    let each = ui.scaled(HINT_WIDTH) * if names { 1.3 } else { 1.0 };
    let columns = fitting(width, each).clamp(1, hints.len().max(1));
    (columns, hints.len().div_ceil(columns))
}

pub fn height(ui: &Ui, hints: &[Hint], width: f32) -> f32 {
    span(grid(ui, hints, width).1, ui.scaled(HINT_HEIGHT))
}

pub fn show(ui: &mut Ui, hints: &[Hint], area: Rect) {
    let (columns, rows) = grid(ui, hints, area.w);
    for (index, hint) in hints.iter().enumerate() {
        let mut cell = area.cell(columns, rows, index);
        ui.describe(
            Role::Text,
            &words::key_binding(&hint.keys, &hint.meaning),
            cell,
        );
        if let Some(avatar) = hint.avatar {
            avatar.draw(ui.canvas, cell.cut_left(16.0).center(), 9.0);
        }
        let style = ui.style(theme::TINY, theme::TEXT).centred();
        let width = (ui.canvas.text_width(&hint.keys, style) + GAP).max(24.0);
        let cap = cell.cut_left(width.min(cell.w * 0.6));
        ui.canvas.rounded(cap, 6.0, theme::RAISED.faded(0.8));
        ui.canvas
            .text(&hint.keys, cap.center(), style.within(cap.w));
        ui.write_abridged(&hint.meaning, cell, ui.style(theme::TINY, theme::MUTED));
    }
}
