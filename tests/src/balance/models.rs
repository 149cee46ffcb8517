//! Kinds of people, by how late they see, how often they slip and what they are after.

use pacarena_shared::units::Tick;

#[derive(Clone, Copy, Debug)]
pub struct Model {
    pub name: &'static str,
    /// How late it sees everyone else.
    pub delay_ticks: Tick,
    /// How many of its turns go wrong, and how.
    pub slip_percent: u32,
    pub slip: Slip,
    /// With some, it enters no tile this near a threat, unless it would be there first.
    pub margin_steps: Option<u16>,
    pub aim: Aim,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    /// It presses nothing for up to this long, and so overshoots or stands at the wall.
    Late(Tick),
    /// It presses any key.
    WrongKey,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Nothing,
    NearestFood,
    /// Food, and all that is worth more: pellets, fruit, pick-ups and prey.
    Points,
    /// As far from every threat as it can get.
    Distance,
    /// The same, but only once a threat or the water is near. Until then it presses nothing.
    Hiding,
}

pub const NOVICE: Model = Model {
    name: "novice",
    delay_ticks: 15,
    slip_percent: 10,
    slip: Slip::Late(20),
    margin_steps: Some(0),
    aim: Aim::NearestFood,
};

pub const DECENT: Model = Model {
    name: "decent",
    delay_ticks: 12,
    slip_percent: 4,
    margin_steps: Some(5),
    aim: Aim::Points,
    ..NOVICE
};

pub const IDLE: Model = Model {
    name: "never steers",
    aim: Aim::Nothing,
    ..NOVICE
};

pub const RUNNER: Model = Model {
    name: "runner",
    margin_steps: Some(12),
    aim: Aim::Distance,
    ..DECENT
};

pub const NOVICES: [Model; 6] = [
    NOVICE,
    Model {
        name: "heedless novice",
        margin_steps: None,
        ..NOVICE
    },
    Model {
        name: "wrong-key novice",
        slip: Slip::WrongKey,
        ..NOVICE
    },
    Model {
        name: "clumsy novice",
        delay_ticks: 24,
        slip_percent: 25,
        slip: Slip::Late(45),
        ..NOVICE
    },
    Model {
        name: "dawdling novice",
        delay_ticks: 30,
        slip_percent: 50,
        slip: Slip::Late(90),
        ..NOVICE
    },
    Model {
        name: "wary novice",
        delay_ticks: 18,
        margin_steps: Some(2),
        ..NOVICE
    },
];

pub const DECENT_PLAYERS: [Model; 4] = [
    DECENT,
    Model {
        name: "slow decent",
        delay_ticks: 15,
        slip_percent: 25,
        slip: Slip::Late(45),
        ..DECENT
    },
    Model {
        name: "bold decent",
        margin_steps: Some(2),
        slip: Slip::WrongKey,
        ..DECENT
    },
    Model {
        name: "quick decent",
        delay_ticks: 6,
        slip_percent: 1,
        ..DECENT
    },
];

pub const EVADERS: [Model; 3] = [
    RUNNER,
    Model {
        name: "flawless runner",
        delay_ticks: 0,
        slip_percent: 0,
        ..RUNNER
    },
    Model {
        name: "hider",
        aim: Aim::Hiding,
        ..RUNNER
    },
];
