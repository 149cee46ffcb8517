//! A player's portrait, wherever it appears off the board.

use macroquad::math::{Vec2, vec2};
use pacarena_shared::game::GhostKind;
use pacarena_shared::units::Seat;

use super::costume::{Costume, draw_team_mark};
use super::spirit::Spirit;
use crate::paint::{Canvas, Frame, Sprite, sprites};
use crate::theme::{pulse, sway};

/// With a smaller radius than this, in points, only the head is drawn, so that it still reads.
const WHOLE_BODY_RADIUS: f32 = 13.0;
const BLINK_PERIOD_SECONDS: f64 = 4.3;
const BLINK_SECONDS: f64 = 0.14;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Pose {
    #[default]
    Idle,
    Run,
    Nibble,
    Cheer,
    Sad,
    /// A player who is out, and haunts the others.
    Spirit,
}

#[derive(Clone, Copy)]
pub struct Avatar {
    seat: Seat,
    costume: Costume,
    pose: Pose,
    seconds: f64,
}

/// How the parts stand at one moment, in radii and radians.
struct Stance {
    face: Sprite,
    jump: f32,
    head_drop: f32,
    head_tilt: f32,
    stride: f32,
    /// Where the forepaws are: how far apart, and how far up.
    paws: Vec2,
}

impl Avatar {
    pub fn of(seat: Seat) -> Self {
        Self {
            seat,
            costume: Costume::of(seat),
            pose: Pose::Idle,
            seconds: 0.0,
        }
    }

    pub fn pose(self, pose: Pose) -> Self {
        Self { pose, ..self }
    }

    pub fn team(self, team: Option<u8>) -> Self {
        let costume = self.costume.in_team(team);
        Self { costume, ..self }
    }

    /// Sets it moving, by any clock. Seats are out of step with each other.
    pub fn at(self, seconds: f64) -> Self {
        let seconds = seconds + f64::from(self.seat) * 0.37;
        Self { seconds, ..self }
    }

    /// Draws within the square of this radius, which a hat or a jump may rise a little above.
    pub fn draw(self, canvas: &mut Canvas, centre: Vec2, radius: f32) {
        let (frame, stance) = (Frame::new(centre, radius), self.stance());
        if self.pose == Pose::Spirit {
            let spirit = Spirit {
                costume: Some(self.costume),
                seconds: self.seconds,
                ..Spirit::of(GhostKind::of(self.seat.into()))
            };
            spirit.draw(canvas, frame);
        } else if radius < WHOLE_BODY_RADIUS {
            self.draw_head(canvas, frame.moved(0.0, 0.14).scaled(1.12), &stance);
        } else {
            self.draw_whole(canvas, frame.moved(0.0, -stance.jump), &stance);
        }
        if let Some(team) = self.costume.team {
            draw_team_mark(
                canvas,
                centre + vec2(-0.66, -0.52) * radius,
                radius * 0.42,
                team,
            );
        }
    }

    fn stance(self) -> Stance {
        let seconds = self.seconds;
        let blinks = (seconds + 1.0) % BLINK_PERIOD_SECONDS < BLINK_SECONDS;
        let idle = Stance {
            face: if blinks {
                sprites::PACA_PORTRAIT_SHUT
            } else {
                sprites::PACA_PORTRAIT_CALM
            },
            jump: 0.0,
            head_drop: 0.025 * pulse(seconds, 0.45),
            head_tilt: 0.05 * sway(seconds + 1.25, 0.2),
            stride: 0.0,
            paws: vec2(0.21, 0.0),
        };
        match self.pose {
            Pose::Idle | Pose::Spirit => idle,
            Pose::Run => Stance {
                jump: 0.1 * pulse(seconds, 4.0),
                head_tilt: 0.07 * sway(seconds, 2.0),
                stride: 0.14 * sway(seconds, 4.0),
                ..idle
            },
            Pose::Nibble => Stance {
                face: sprites::PACA_PORTRAIT_SHUT,
                head_drop: 0.04 + 0.04 * pulse(seconds, 5.0),
                paws: vec2(0.17, 0.3),
                ..idle
            },
            Pose::Cheer => Stance {
                face: sprites::PACA_PORTRAIT_GLAD,
                jump: 0.26 * pulse(seconds, 1.7).sqrt(),
                head_tilt: 0.13 * sway(seconds, 0.85),
                paws: vec2(0.5, 0.42 + 0.1 * pulse(seconds, 1.7)),
                ..idle
            },
            Pose::Sad => Stance {
                face: sprites::PACA_PORTRAIT_SAD,
                head_drop: 0.1 + idle.head_drop,
                head_tilt: 0.14,
                ..idle
            },
        }
    }

    fn draw_whole(self, canvas: &mut Canvas, frame: Frame, stance: &Stance) {
        let coat = self.costume.color;
        let body = frame.moved(-0.16, 0.38).scaled(0.86);
        canvas.coated(sprites::PACA_RUNNER_BODY, body, coat);
        canvas.sprite(self.costume.markings, body);
        canvas.sprite(
            sprites::PACA_RUNNER_FOOT,
            frame.moved(-0.48 - stance.stride, 0.84),
        );
        canvas.coated(
            sprites::PACA_PORTRAIT_CHEST,
            frame.moved(0.24, 0.46).scaled(0.82),
            coat,
        );
        let head = frame.moved(0.26, stance.head_drop - 0.12).scaled(0.8);
        self.draw_head(canvas, head, stance);
        if self.pose == Pose::Nibble {
            canvas.sprite(sprites::FOOD_SEED, frame.moved(0.26, 0.53).scaled(0.22));
        }
        for side in [-1.0, 1.0] {
            let paw = frame.moved(
                0.26 + side * stance.paws.x + stance.stride,
                0.86 - stance.paws.y,
            );
            canvas.sprite(
                sprites::PACA_RUNNER_FOOT,
                paw.turned(-side * stance.paws.y * 2.0),
            );
        }
    }

    fn draw_head(self, canvas: &mut Canvas, frame: Frame, stance: &Stance) {
        let head = frame.turned(stance.head_tilt);
        canvas.coated(sprites::PACA_PORTRAIT_HEAD, head, self.costume.color);
        canvas.sprite(stance.face, head);
        canvas.sprite(
            self.costume.worn,
            head.moved(0.0, -0.72).turned(-0.14).scaled(0.42),
        );
    }
}

/// The leader's crown, in its own colours.
pub fn draw_crown(canvas: &mut Canvas, centre: Vec2, radius: f32) {
    canvas.sprite(sprites::PACA_CROWN, Frame::new(centre, radius));
}
