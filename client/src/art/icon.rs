//! The symbols on buttons and in lists.

use macroquad::color::Color;
use macroquad::math::Vec2;

use crate::paint::{Canvas, Frame, Sprite, sprites};

/// An icon's file leaves a margin around its strokes.
const FILE_RADII: f32 = 1.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Icon {
    Away,
    Bot,
    Check,
    Clock,
    Close,
    Copy,
    Crown,
    Dice,
    Down,
    Eye,
    File,
    Gamepad,
    Gear,
    Globe,
    Handicap,
    Help,
    Host,
    Keyboard,
    Leaf,
    Leave,
    Left,
    Lock,
    Menu,
    Minus,
    Music,
    Mute,
    Pause,
    Pencil,
    People,
    Person,
    Play,
    Plus,
    Replay,
    Right,
    Route,
    Share,
    Sound,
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
            Icon::Away => sprites::ICONS_AWAY,
            Icon::Bot => sprites::ICONS_BOT,
            Icon::Check => sprites::ICONS_CHECK,
            Icon::Clock => sprites::ICONS_CLOCK,
            Icon::Close => sprites::ICONS_CLOSE,
            Icon::Copy => sprites::ICONS_COPY,
            Icon::Crown => sprites::ICONS_CROWN,
            Icon::Dice => sprites::ICONS_DICE,
            Icon::Down => sprites::ICONS_DOWN,
            Icon::Eye => sprites::ICONS_EYE,
            Icon::File => sprites::ICONS_FILE,
            Icon::Gamepad => sprites::ICONS_GAMEPAD,
            Icon::Gear => sprites::ICONS_GEAR,
            Icon::Globe => sprites::ICONS_GLOBE,
            Icon::Handicap => sprites::ICONS_HANDICAP,
            Icon::Help => sprites::ICONS_HELP,
            Icon::Host => sprites::ICONS_HOST,
            Icon::Keyboard => sprites::ICONS_KEYBOARD,
            Icon::Leaf => sprites::ICONS_LEAF,
            Icon::Leave => sprites::ICONS_LEAVE,
            Icon::Left => sprites::ICONS_LEFT,
            Icon::Lock => sprites::ICONS_LOCK,
            Icon::Menu => sprites::ICONS_MENU,
            Icon::Minus => sprites::ICONS_MINUS,
            Icon::Music => sprites::ICONS_MUSIC,
            Icon::Mute => sprites::ICONS_MUTE,
            Icon::Pause => sprites::ICONS_PAUSE,
            Icon::Pencil => sprites::ICONS_PENCIL,
            Icon::People => sprites::ICONS_PEOPLE,
            Icon::Person => sprites::ICONS_PERSON,
            Icon::Play => sprites::ICONS_PLAY,
            Icon::Plus => sprites::ICONS_PLUS,
            Icon::Replay => sprites::ICONS_REPLAY,
            Icon::Right => sprites::ICONS_RIGHT,
            Icon::Route => sprites::ICONS_ROUTE,
            Icon::Share => sprites::ICONS_SHARE,
            Icon::Sound => sprites::ICONS_SOUND,
            Icon::Star => sprites::ICONS_STAR,
            Icon::Step => sprites::ICONS_STEP,
            Icon::Trophy => sprites::ICONS_TROPHY,
            Icon::Up => sprites::ICONS_UP,
            Icon::Upload => sprites::ICONS_UPLOAD,
            Icon::Warning => sprites::ICONS_WARNING,
        }
    }
}
