//! A maze from a file or the clipboard, and the picture of its fault.

use macroquad::math::{Rect, Vec2, vec2};
use pacarena_shared::maze::{Maze, TextPosition};

use crate::art::Icon;
use crate::description::Gesture;
use crate::paint::Canvas;
use crate::platform;
use crate::theme::{self, Tint};
use crate::ui::{Control, Cut, Sheet, Ui};
use crate::words;

/// Of a text that is too large to be a maze, this many lines and columns are drawn.
const MOST_DRAWN: usize = Maze::MAX_SIDE as usize + 4;
const LARGEST_CELL: f32 = 18.0;

/// Text that has just been picked, dropped or pasted. It is empty if the clipboard was closed to us.
pub fn arrival(ui: &Ui) -> Option<String> {
    let file = ui.input.file.as_deref().map(platform::decode_text);
    file.or_else(|| ui.input.pasted.clone())
}

pub fn show_buttons(sheet: &mut Sheet) {
    let buttons = [
        Control::button(words::choose_file())
            .icon(Icon::Upload)
            .gesture(Gesture::OpenFile),
        Control::button(words::paste())
            .icon(Icon::Copy)
            .gesture(Gesture::Paste),
    ];
    sheet.buttons(&buttons, buttons.len());
}

/// Draws a text that is no maze as it looks, with a ring around its fault.
pub fn draw_fault(canvas: &mut Canvas, area: Rect, text: &str, fault: TextPosition) {
    let lines: Vec<&str> = text.lines().take(MOST_DRAWN).collect();
    let widths = lines
        .iter()
        .map(|line| line.chars().take(MOST_DRAWN).count());
    let size = vec2(widths.max().unwrap_or(0) as f32, lines.len() as f32).max(Vec2::ONE);
    let side = (area.size() / size).min_element().min(LARGEST_CELL);
    let corner = area.centred(size.x * side, size.y * side).point();
    let cell = |column: usize, line: usize| {
        let place = corner + vec2(column as f32, line as f32).min(size - 1.0) * side;
        Rect::new(place.x, place.y, side, side)
    };
    for (down, line) in lines.iter().enumerate() {
        for (across, symbol) in line.chars().take(MOST_DRAWN).enumerate() {
            let place = cell(across, down);
            match symbol {
                ' ' => {}
                '#' | '%' => canvas.rect(place, theme::EDGE),
                '.' => canvas.disc(place.center(), side * 0.14, theme::FOOD),
                _ => canvas.disc(place.center(), side * 0.34, theme::MUTED),
            }
        }
    }
    let marked = cell(fault.column.saturating_sub(1), fault.line.saturating_sub(1));
    canvas.rect(marked, theme::DANGER.faded(0.6));
    canvas.ring(marked.center(), side / 2.0 + 7.0, 2.5, theme::DANGER);
}
