//! The kinds of row that a sheet holds.

use macroquad::color::Color;
use macroquad::math::Rect;

use super::control::{CONTROL_HEIGHT, Control, Response};
use super::cut::{Cut, GAP, fitting};
use super::painting::PADDING;
use super::sheet::Sheet;
use crate::art::{Avatar, Pose};
use crate::description::Role;
use crate::paint::Style;
use crate::theme;
use crate::words::{self, Text};

/// A stepper's arrows and value take this share of its row, if its label leaves that much.
const DIAL_SHARE: f32 = 0.56;
/// What a stepper's arrows take of that, in points.
const ARROWS_WIDTH: f32 = 2.0 * (CONTROL_HEIGHT - GAP) + 1.0;

impl Sheet<'_, '_> {
    pub fn text(&mut self, text: &Text, style: Style) {
        let height = self.ui.text_height(text, self.width(), style);
        let area = self.row(height);
        self.ui.text(text, area, style);
    }

    /// A few small words in the middle of a row.
    pub fn note(&mut self, text: &Text, color: Color) {
        self.text(text, self.ui.style(theme::SMALL, color).centred());
    }

    /// A sentence that a screen reader says as soon as it appears.
    pub fn alert(&mut self, text: &Text, color: Color) {
        self.text(text, self.ui.style(theme::BODY, color).centred());
        self.ui.announce_once(text);
    }

    /// The heading of a group of rows.
    pub fn caption(&mut self, text: &Text) {
        let style = self.ui.style(theme::SMALL, theme::LEAF);
        let height = self.ui.text_height(text, self.width() - GAP, style);
        let area = self.row(height).inset(GAP / 2.0, 0.0);
        self.ui.describe(Role::Heading, text, area);
        self.ui.write(text, area, style);
    }

    pub fn button(&mut self, control: Control) -> bool {
        self.buttons(&[control], 1).is_some()
    }

    /// Buttons in as many columns as their labels allow, up to `most`. Returns the place of the
    /// one that was pressed.
    pub fn buttons(&mut self, controls: &[Control], most: usize) -> Option<usize> {
        let widths = controls.iter().map(|one| self.ui.control_width(one));
        let widest = widths.fold(CONTROL_HEIGHT, f32::max);
        let columns = fitting(self.width(), widest).clamp(1, most);
        // Four choices are better as two and two than as three and one.
        let columns = controls
            .len()
            .div_ceil(controls.len().div_ceil(columns).max(1));
        let mut pressed = None;
        for (line, group) in controls.chunks(columns.max(1)).enumerate() {
            let width = self.rest.cell(group.len(), 1, 0).w;
            let heights = group.iter().map(|one| self.ui.control_height(one, width));
            let height = heights.fold(0.0, f32::max);
            let row = self.row(height);
            for (place, control) in group.iter().enumerate() {
                if self.ui.button(control, row.cell(group.len(), 1, place)) {
                    pressed = Some(line * columns + place);
                }
            }
        }
        pressed
    }

    /// A setting that is on or off. Says whether it was flipped.
    pub fn switch(&mut self, label: Text, on: bool) -> bool {
        let control = Control::switch(label, on);
        let height = self.ui.control_height(&control, self.width());
        let area = self.row(height);
        self.ui.switch(&control, area)
    }

    /// A setting with several values. Returns -1 or 1 when it is stepped, and else 0. `longest` is
    /// the widest value's width, so that the row keeps its shape as it is stepped.
    fn stepper(&mut self, label: &Text, value: &str, longest: f32) -> i32 {
        let style = self.ui.style(theme::BODY, theme::MUTED);
        let room = self.width() - PADDING - self.ui.canvas.text_width(label, style) - 1.0;
        let line = (style.line_height() + PADDING).max(CONTROL_HEIGHT);
        let needed = longest + ARROWS_WIDTH;
        if needed <= room {
            let area = self.row(line);
            let mut name = area;
            let dial = name.cut_right((area.w * DIAL_SHARE).clamp(needed, room));
            let step = self.ui.stepper(label, value, area, dial);
            self.ui.write(label, area.inset(PADDING, 0.0), style);
            return step;
        }
        let style = self.ui.style(theme::SMALL, theme::MUTED).centred();
        let name_height = self.ui.text_height(label, self.width() - PADDING, style);
        let area = self.row(name_height + line);
        let mut dial = area;
        let name = dial.cut_top(name_height + GAP).inset(PADDING / 2.0, 0.0);
        let dial = Rect::new(area.x, area.bottom() - line, area.w, line);
        let step = self.ui.stepper(label, value, area, dial);
        self.ui.write(label, name, style);
        step
    }

    /// A stepper through `names`. Returns the place that it was stepped to, going round at the ends.
    pub fn choice(&mut self, label: Text, names: &[Text], current: usize) -> Option<usize> {
        let style = self.ui.style(theme::BODY, theme::TEXT);
        let widths = names
            .iter()
            .map(|name| self.ui.canvas.text_width(name, style));
        let longest = widths.fold(0.0, f32::max);
        let step = self.stepper(&label, &names[current], longest);
        (step != 0).then(|| (current as i32 + step).rem_euclid(names.len() as i32) as usize)
    }

    /// A stepper that changes `value` to another of `choices`. Says whether it did.
    pub fn choose<T: Clone + PartialEq>(
        &mut self,
        label: Text,
        value: &mut T,
        choices: &[T],
        name: &dyn Fn(&T) -> Text,
    ) -> bool {
        // A value that was set some other way stays on offer.
        let unlisted = (!choices.contains(value)).then_some(&*value);
        let all: Vec<&T> = choices.iter().chain(unlisted).collect();
        let names: Vec<Text> = all.iter().map(|choice| name(choice)).collect();
        let current = all.iter().position(|choice| *choice == value).unwrap_or(0);
        let chosen = self
            .choice(label, &names, current)
            .map(|to| all[to].clone());
        chosen.map(|chosen| *value = chosen).is_some()
    }

    /// A stepper from 0 to 100% that stops at the ends. Says whether it was stepped.
    pub fn percentage(&mut self, label: Text, value: &mut u8) -> bool {
        const STEP_PERCENT: i32 = 10;
        let style = self.ui.style(theme::BODY, theme::TEXT);
        let longest = self.ui.canvas.text_width("100%", style);
        let step = self.stepper(&label, &format!("{value}%"), longest);
        *value = (i32::from(*value) + step * STEP_PERCENT).clamp(0, 100) as u8;
        step != 0
    }

    /// Buttons that type a code or an address into `text`, once a pad has been used here.
    pub fn pad_keyboard(&mut self, text: &mut String) {
        const SYMBOLS: &str = "abcdefghijklmnopqrstuvwxyz0123456789.:/-";
        const COLUMNS: usize = 8;
        if !self.ui.memory.uses_pad {
            return;
        }
        let key = |symbol| Control::button(Text::plain(symbol)).id(format!("type-{symbol}"));
        let keys: Vec<Control> = SYMBOLS.chars().map(key).collect();
        if let Some(place) = self.buttons(&keys, COLUMNS) {
            text.push_str(&SYMBOLS[place..=place]);
        }
        if self.button(Control::button(words::backspace())) {
            text.pop();
        }
    }

    /// A paca at a loose end, over the reason why a list is empty.
    pub fn empty(&mut self, reason: &Text) {
        let area = self.row(2.0 * CONTROL_HEIGHT);
        let avatar = Avatar::of(0).pose(Pose::Nibble).at(self.ui.time);
        avatar.draw(self.ui.canvas, area.center(), area.h * 0.42);
        self.note(reason, theme::MUTED);
    }

    /// A row of a list: a title over a detail, with places for the caller to fill.
    pub fn entry(&mut self, control: &Control, entry: &Entry) -> EntryPlaces {
        let large = self.ui.style(theme::BODY, theme::TEXT);
        let small = self.ui.style(theme::SMALL, theme::MUTED);
        let outer = self.width() - entry.beside;
        let width = outer - entry.start - entry.end - 2.0 * PADDING;
        let title_height = self.ui.text_height(entry.title, width, large);
        let detail_height = match entry.detail {
            "" => 0.0,
            detail => self.ui.text_height(detail, width, small),
        };
        let height = title_height + detail_height;
        let row = self.row((height + PADDING).max(CONTROL_HEIGHT));
        let area = Rect { w: outer, ..row };
        let response = self.ui.interact(control, area);
        let face = if control.role.is_control() {
            self.ui.plate(control, area, response)
        } else {
            self.ui.well(area, response)
        };
        let inner = face.inset(PADDING, 0.0);
        let top = inner.center().y - height / 2.0;
        let title = Rect::new(inner.x + entry.start, top, width, title_height);
        self.ui.write(entry.title, title, large);
        let detail = Rect::new(title.x, title.bottom(), width, detail_height);
        self.ui.write(entry.detail, detail, small);
        EntryPlaces {
            response,
            area,
            start: Rect {
                w: entry.start - GAP,
                ..inner
            },
            end: Rect::new(title.right(), inner.y, entry.end, inner.h),
            beside: Rect::new(area.right() + GAP, row.y, entry.beside - GAP, row.h),
        }
    }
}

/// A row of a list. Lengths are in points.
#[derive(Default)]
pub struct Entry<'a> {
    pub title: &'a str,
    pub detail: &'a str,
    /// The widths kept free before and after the text.
    pub start: f32,
    pub end: f32,
    /// The width kept free to the right of the row, for buttons of its own.
    pub beside: f32,
}

/// The places that an [`Entry`] kept free, for the caller to fill.
pub struct EntryPlaces {
    pub response: Response,
    pub area: Rect,
    pub start: Rect,
    pub end: Rect,
    pub beside: Rect,
}
