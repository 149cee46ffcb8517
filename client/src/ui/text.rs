//! Text at the player's size, fitted to its room.

use macroquad::color::Color;
use macroquad::math::Rect;

use super::cut::Cut;
use super::interaction::Ui;
use crate::description::Role;
use crate::paint::{Align, Style};
use crate::theme;
use crate::words::Text;

/// Text that lacks room is set this much smaller, again and again, down to [`theme::TINY`].
const SHRINK: f32 = 0.88;

impl Ui<'_> {
    /// Large text adds half to body text and to all that is smaller, and as many points to headings.
    pub fn style(&self, size: f32, color: Color) -> Style {
        let added = size.min(theme::BODY) * (self.text_scale - 1.0);
        Style::new(size + added, color)
    }

    /// A length that must grow with the text.
    pub fn scaled(&self, length: f32) -> f32 {
        length * self.text_scale
    }

    pub fn text_height(&mut self, text: &str, width: f32, style: Style) -> f32 {
        self.line_count(text, width, style) as f32 * style.line_height()
    }

    /// Describes and paints a piece of text.
    pub fn text(&mut self, text: &Text, area: Rect, style: Style) {
        self.describe(Role::Text, text, area);
        self.write(text, area, style);
    }

    /// Paints text of the widget that was last described, wrapped and if need be smaller. If it
    /// still has no room, the description says so.
    pub fn write(&mut self, text: &str, area: Rect, mut style: Style) {
        loop {
            let lines = self.line_count(text, area.w, style);
            // The leading above the first line and below the last may overhang.
            let height = (lines - 1) as f32 * style.line_height() + style.size;
            if lines == 1 || height <= area.h {
                return self.canvas.paragraph(text, area, style);
            }
            if style.size <= theme::TINY {
                break;
            }
            style.size = (style.size * SHRINK).round().max(theme::TINY);
        }
        if let Some(widget) = self.output.widgets.last_mut() {
            widget.cut = true;
        }
        self.write_abridged(text, area, style);
    }

    /// As [`write`](Self::write), but never wrapped, as a number must not be.
    pub fn write_line(&mut self, text: &str, area: Rect, style: Style) {
        self.write(text, area.centred(area.w, 0.0), style);
    }

    /// Paints one line that may end in an ellipsis, as a name may where it is only a reminder.
    /// Returns its width.
    pub fn write_abridged(&mut self, text: &str, area: Rect, style: Style) -> f32 {
        let start = area.left_middle();
        let style = style.aligned(Align::Left).within(area.w);
        self.canvas.text(text, start, style)
    }

    fn line_count(&mut self, text: &str, width: f32, style: Style) -> usize {
        if self.canvas.text_width(text, style) <= width {
            return 1;
        }
        self.canvas.wrap(text, width, style).len().max(2)
    }
}
