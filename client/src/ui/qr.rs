//! A link as a QR code.

use macroquad::color::WHITE;
use macroquad::math::{Rect, Vec2, vec2};
use qrcode::{Color, EcLevel, QrCode};

use crate::paint::Canvas;
use crate::theme;

/// The blank border that scanners need, in modules.
const QUIET_ZONE: usize = 3;

pub struct QrPicture(Option<QrCode>);

impl QrPicture {
    /// A link too long for any QR code gives a blank picture.
    pub fn new(link: &str) -> Self {
        Self(QrCode::with_error_correction_level(link, EcLevel::L).ok())
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let Some(code) = &self.0 else { return };
        canvas.rounded(area, 12.0, WHITE);
        let viewport = canvas.viewport;
        let fitting = area.w / (code.width() + 2 * QUIET_ZONE) as f32;
        let module = (fitting * viewport.scale).floor().max(1.0) / viewport.scale;
        let origin = viewport.snap(area.center() - Vec2::splat(module * code.width() as f32 / 2.0));
        for y in 0..code.width() {
            for x in (0..code.width()).filter(|&x| code[(x, y)] == Color::Dark) {
                let corner = origin + vec2(x as f32, y as f32) * module;
                canvas.rect(Rect::new(corner.x, corner.y, module, module), theme::NIGHT);
            }
        }
    }
}
