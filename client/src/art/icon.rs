//! The symbols on buttons and in lists.

use macroquad::color::Color;
use macroquad::math::Vec2;

use crate::paint::{Canvas, Frame, Sprite, sprites};

/// An icon's file leaves a margin around its strokes.
const FILE_RADII: f32 = 1.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Icon {
    Bot,
    Close,
    Copy,
    Crown,
    Dice,
    Down,
    Eye,
    Gamepad,
    Gear,
    Globe,
    Help,
    Host,
    Keyboard,
    Leaf,
    Left,
    Menu,
    Pause,
    Pencil,
    People,
    Play,
    Plus,
    Replay,
    Right,
    Route,
    Share,
    Star,
    Step,
    Trophy,
    Up,
    Upload,
    Warning,
}

impl Icon {
    pub fn draw(self, canvas: &mut Canvas, centre: Vec2, radius: f32, color: Color) {
        canvas.tinted(
            self.sprite(),
            Frame::new(centre, radius * FILE_RADII),
            color,
        );
    }

    pub(crate) fn sprite(self) -> Sprite {
        match self {
            Icon::Bot => sprites::ICONS_BOT,
            Icon::Close => sprites::ICONS_CLOSE,
            Icon::Copy => sprites::ICONS_COPY,
            Icon::Crown => sprites::ICONS_CROWN,
            Icon::Dice => sprites::ICONS_DICE,
            Icon::Down => sprites::ICONS_DOWN,
            Icon::Eye => sprites::ICONS_EYE,
            Icon::Gamepad => sprites::ICONS_GAMEPAD,
            Icon::Gear => sprites::ICONS_GEAR,
            Icon::Globe => sprites::ICONS_GLOBE,
            Icon::Help => sprites::ICONS_HELP,
            Icon::Host => sprites::ICONS_HOST,
            Icon::Keyboard => sprites::ICONS_KEYBOARD,
            Icon::Leaf => sprites::ICONS_LEAF,
            Icon::Left => sprites::ICONS_LEFT,
            Icon::Menu => sprites::ICONS_MENU,
            Icon::Pause => sprites::ICONS_PAUSE,
            Icon::Pencil => sprites::ICONS_PENCIL,
            Icon::People => sprites::ICONS_PEOPLE,
            Icon::Play => sprites::ICONS_PLAY,
            Icon::Plus => sprites::ICONS_PLUS,
            Icon::Replay => sprites::ICONS_REPLAY,
            Icon::Right => sprites::ICONS_RIGHT,
            Icon::Route => sprites::ICONS_ROUTE,
            Icon::Share => sprites::ICONS_SHARE,
            Icon::Star => sprites::ICONS_STAR,
            Icon::Step => sprites::ICONS_STEP,
            Icon::Trophy => sprites::ICONS_TROPHY,
            Icon::Up => sprites::ICONS_UP,
            Icon::Upload => sprites::ICONS_UPLOAD,
            Icon::Warning => sprites::ICONS_WARNING,
        }
    }
}
