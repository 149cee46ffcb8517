//! A ghost: the spirit of a hunter, the moth that it turns into, or the spark that drifts home.

use macroquad::color::WHITE;
use macroquad::math::Vec2;
use pacarena_shared::game::GhostKind;

use super::costume::Costume;
use crate::paint::{Canvas, Frame, Sprite, sprites};
use crate::theme::{self, Tint, pulse, sway};

const WISPS: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Hunter,
    /// A hunter that cannot catch anyone just now: dim, with no fire in its eyes.
    Resting,
    /// `returning` goes from 0 to 1 as the hunter's outline closes in again.
    Moth {
        returning: f32,
    },
    Spark,
}

#[derive(Clone, Copy)]
pub struct Spirit {
    pub kind: GhostKind,
    pub form: Form,
    /// The way it moves, or zero.
    pub heading: Vec2,
    pub seconds: f64,
    /// A player's ghost keeps what that player wears.
    pub costume: Option<Costume>,
}

/// The sprites of one hunter, and its size beside the others.
struct Parts {
    body: Sprite,
    eyes: Sprite,
    outline: Sprite,
    size: f32,
}

impl Spirit {
    /// A hunter, standing still.
    pub fn of(kind: GhostKind) -> Self {
        Self {
            kind,
            form: Form::Hunter,
            heading: Vec2::ZERO,
            seconds: 0.0,
            costume: None,
        }
    }

    /// The light that it casts, and the wisps that trail behind it.
    pub fn draw_light(&self, canvas: &mut Canvas, frame: Frame) {
        let (light, wisp_radius) = match self.form {
            Form::Hunter => (theme::SPIRIT.mixed(theme::GOOD, 0.3).faded(0.5), 0.4),
            Form::Resting => return,
            Form::Moth { .. } => (theme::MOTH.faded(0.3), 0.1),
            Form::Spark => (theme::SPIRIT.faded(0.2), 0.12),
        };
        canvas.glow(frame.centre(), frame.radius() * 2.1, light);
        for wisp in 0..WISPS {
            let age = (self.seconds * 2.2 + f64::from(wisp) / f64::from(WISPS)).fract() as f32;
            let aside = self.heading.perp() * (f32::from(wisp % 2) - 0.5) * 0.5;
            let offset = (aside - self.heading * (0.4 + 1.1 * age)) * frame.radius();
            let radius = frame.radius() * wisp_radius * (1.0 - age);
            canvas.glow(frame.centre() + offset, radius * 2.0, light.with_alpha(0.6));
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, frame: Frame) {
        let floating = frame.moved(0.0, 0.05 * sway(self.seconds + 0.2, 1.3));
        match self.form {
            Form::Hunter => self.draw_hunter(canvas, floating),
            Form::Resting => canvas.faded(0.55, |canvas| self.draw_hunter(canvas, floating)),
            Form::Moth { returning } => self.draw_moth(canvas, floating, returning),
            Form::Spark => {
                let twinkle = 0.42 + 0.1 * pulse(self.seconds, 3.0);
                let spark = frame.turned(0.4 * sway(self.seconds, 1.0)).scaled(twinkle);
                return canvas.tinted(sprites::SPIRITS_SPARK, spark, theme::SPIRIT);
            }
        }
        if let Some(costume) = self.costume {
            let badge = floating.moved(0.58, -0.62).scaled(0.4);
            canvas.disc(badge.centre(), badge.radius() * 1.15, costume.color);
            canvas.sprite(costume.worn, badge);
        }
    }

    fn draw_hunter(&self, canvas: &mut Canvas, frame: Frame) {
        let parts = self.parts();
        let slither = match self.kind {
            GhostKind::Viper => 0.1 * sway(self.seconds + 0.125, 2.0),
            _ => 0.0,
        };
        let frame = frame
            .turned(0.13 * self.heading.x + slither)
            .scaled(parts.size);
        if self.kind == GhostKind::Bat {
            let beat = pulse(self.seconds, 3.5);
            let wings = frame.stretched(1.0 - 0.14 * beat, 1.0 - 0.3 * beat);
            canvas.sprite(sprites::SPIRITS_BAT_WINGS, wings);
        }
        canvas.sprite(parts.body, frame);
        let fire = if self.form == Form::Resting {
            theme::EDGE
        } else {
            WHITE
        };
        let gaze = self.heading * 0.045;
        canvas.tinted(parts.eyes, frame.moved(gaze.x, gaze.y), fire);
    }

    fn draw_moth(&self, canvas: &mut Canvas, frame: Frame, returning: f32) {
        let moth = frame.turned(0.3 * self.heading.x + 0.1 * sway(self.seconds + 0.1, 2.3));
        let spread = 1.0 - 0.4 * pulse(self.seconds, 5.0);
        canvas.sprite(sprites::SPIRITS_MOTH_WINGS, moth.stretched(spread, 1.0));
        canvas.sprite(sprites::SPIRITS_MOTH_BODY, moth);
        if returning > 0.0 {
            let parts = self.parts();
            let closing = frame.scaled(parts.size * (1.7 - 0.7 * returning));
            canvas.tinted(parts.outline, closing, WHITE.faded(0.45 + returning));
        }
    }

    fn parts(&self) -> Parts {
        use sprites::*;
        let (body, eyes, outline, size) = match self.kind {
            GhostKind::Jaguar => (
                SPIRITS_JAGUAR_BODY,
                SPIRITS_JAGUAR_EYES,
                SPIRITS_JAGUAR_OUTLINE,
                1.0,
            ),
            GhostKind::Owl => (SPIRITS_OWL_BODY, SPIRITS_OWL_EYES, SPIRITS_OWL_OUTLINE, 1.0),
            GhostKind::Bat => (
                SPIRITS_BAT_BODY,
                SPIRITS_BAT_EYES,
                SPIRITS_BAT_OUTLINE,
                1.22,
            ),
            GhostKind::Viper => (
                SPIRITS_VIPER_BODY,
                SPIRITS_VIPER_EYES,
                SPIRITS_VIPER_OUTLINE,
                1.05,
            ),
        };
        Parts {
            body,
            eyes,
            outline,
            size,
        }
    }
}
