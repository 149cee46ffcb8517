//! Chooses a game: for a new room, or for the host's own.

use macroquad::math::Rect;
use pacarena_shared::bot::BotKind;
use pacarena_shared::game::RuleSet;
use pacarena_shared::maze::MazeSpec;
use pacarena_shared::protocol::http::{NewRoom, RoomCreated};
use pacarena_shared::protocol::{HostCommand, JoinRole, Roster};
use pacarena_shared::settings::{GameRequest, Settings};
use pacarena_shared::units::Seat;

use super::notice::Notice;
use super::waiting::Waiting;
use super::{Flow, RoomScreen, Screen};
use crate::context::Context;
use crate::ui::{CONTROL_HEIGHT, Cut, GAP, Look, Ui, span};
use crate::visit::Visit;
use crate::words::capitalised;

const BLURB_HEIGHT: f32 = 44.0;
const SEATS: [Seat; 14] = [1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 24, 32, 48, 64];
/// Each maze's name on the command line, and on this screen.
const MAZES: [(&str, &str); 5] = [
    ("symmetric", "Always new"),
    ("symmetric:20x21", "Small"),
    ("symmetric:44x45", "Large"),
    ("standard", "Standard"),
    ("prim", "Twisty"),
];

/// Who may come into a new room.
#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    Friends,
    Anyone,
    JustMe,
}

const AUDIENCES: [(Audience, &str); 3] = [
    (Audience::Friends, "With the link"),
    (Audience::Anyone, "Anyone (public)"),
    (Audience::JustMe, "Just me"),
];

pub struct NewRoomScreen {
    rules: RuleSet,
    /// Its place in [`MAZES`], or none for the room's present maze.
    maze: Option<usize>,
    /// The maze of a room that is being changed, if [`MAZES`] lacks it.
    present_maze: Option<String>,
    seats: Seat,
    bots: BotKind,
    /// None when changing a room that is already open.
    audience: Option<(Audience, &'static str)>,
}

impl NewRoomScreen {
    pub fn new_room() -> Self {
        let usual = Settings::new(RuleSet::default());
        Self {
            rules: usual.rules,
            maze: maze_named(&usual.maze.to_string()),
            present_maze: None,
            seats: usual.seats,
            bots: BotKind::default(),
            audience: Some(AUDIENCES[0]),
        }
    }

    pub fn change(roster: &Roster) -> Self {
        Self {
            rules: roster.rules,
            maze: maze_named(&roster.maze),
            present_maze: maze_named(&roster.maze)
                .is_none()
                .then(|| roster.maze.clone()),
            seats: roster.seats.len() as Seat,
            bots: roster.bots.first().copied().unwrap_or_default(),
            audience: None,
        }
    }

    fn choose_rules(&mut self, rules: RuleSet) {
        let allowed = &rules.rules().seats;
        self.rules = rules;
        self.maze = self
            .maze
            .and(maze_named(&rules.rules().default_maze.to_string()));
        self.seats = self.seats.clamp(*allowed.start(), *allowed.end());
    }

    fn request(&self) -> GameRequest {
        // A maze from a file has no name to ask for; the room keeps it unless another is named.
        let present = self
            .present_maze
            .clone()
            .filter(|name| name.parse::<MazeSpec>().is_ok());
        GameRequest {
            rules: Some(self.rules.to_string()),
            maze: self.maze.map(|index| MAZES[index].0.to_owned()).or(present),
            seats: Some(self.seats.into()),
            bots: Some(vec![self.bots.to_string()]),
            ..GameRequest::default()
        }
    }

    fn submit(&self, context: &mut Context) -> Flow {
        let Some((audience, _)) = self.audience else {
            if let Some(visit) = &mut context.visit {
                visit.command(HostCommand::Configure(Box::new(self.request())));
            }
            return Flow::BackToPage;
        };
        let opened = if audience == Audience::JustMe {
            Ok(())
        } else {
            context.home.open_to_guests()
        };
        match opened {
            Ok(()) => make_room(context, self.request(), audience, JoinRole::Player),
            Err(error) => Flow::open(Notice::new("Cannot host", error)),
        }
    }
}

impl Screen for NewRoomScreen {
    fn name(&self) -> &'static str {
        "setup"
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) -> Flow {
        let (title, verb, controls) = match self.audience {
            Some(_) => ("Make a room", "Create", 4),
            None => ("Change the game", "Apply", 3),
        };
        let mut sheet = ui.sheet(
            title,
            controls,
            span(2, CONTROL_HEIGHT) + BLURB_HEIGHT + 2.0 * GAP,
        );
        // First, so that Enter accepts the defaults.
        let submitted = ui.button(verb, sheet.body.cut_bottom(CONTROL_HEIGHT), Look::Primary);
        if let Some(rules) = choose_rule_set(ui, sheet.body.cut_top(CONTROL_HEIGHT), self.rules) {
            self.choose_rules(rules);
        }
        ui.note(
            self.rules.rules().briefing[0],
            sheet.body.cut_top(BLURB_HEIGHT - GAP),
        );
        let mut slot = sheet.slots(controls);
        let seats: Vec<Seat> = SEATS
            .into_iter()
            .filter(|seats| self.rules.rules().seats.contains(seats))
            .collect();
        let mazes: Vec<_> = (0..MAZES.len())
            .map(Some)
            .chain(self.present_maze.as_ref().map(|_| None))
            .collect();
        let maze = self.maze.map_or("As it is", |index| MAZES[index].1);
        self.maze = stepped(&mazes, self.maze, ui.stepper("Maze", maze, slot()));
        self.seats = stepped(
            &seats,
            self.seats,
            ui.stepper("Seats", &self.seats.to_string(), slot()),
        );
        self.bots = stepped(
            BotKind::ALL,
            self.bots,
            ui.stepper("Bots", &capitalised(self.bots), slot()),
        );
        self.audience = self.audience.map(|audience| {
            stepped(
                &AUDIENCES,
                audience,
                ui.stepper("Open to", audience.1, slot()),
            )
        });
        Flow::when(submitted, || self.submit(context)).or(Flow::back_if(sheet.dismissed))
    }
}

/// A tab for each rule set. Returns the one that was chosen.
pub fn choose_rule_set(ui: &mut Ui, area: Rect, current: RuleSet) -> Option<RuleSet> {
    let choices: Vec<_> = RuleSet::ALL
        .iter()
        .map(|&rules| (capitalised(rules), rules))
        .collect();
    ui.tabs(&choices, current, area)
}

/// Asks the home server for a room, and goes in as its host.
pub fn make_room(context: &Context, game: GameRequest, audience: Audience, role: JoinRole) -> Flow {
    let body = NewRoom {
        solo: false,
        game,
        public: audience == Audience::Anyone,
        wait: audience != Audience::JustMe,
    };
    Flow::open(Waiting::new(
        context.home.server.make_room(&body),
        move |created: RoomCreated, context| {
            let local = audience == Audience::JustMe && context.home.is_embedded();
            let visit = Visit::host(&context.home.server, created, &context.name, role, local);
            Flow::Page(Box::new(RoomScreen::enter(visit, context)))
        },
    ))
}

fn maze_named(name: &str) -> Option<usize> {
    MAZES.iter().position(|maze| maze.0 == name)
}

/// The choice `step` places after `current`, going round at the ends.
fn stepped<T: Copy + PartialEq>(choices: &[T], current: T, step: i32) -> T {
    if step == 0 {
        return current;
    }
    let index = choices
        .iter()
        .position(|&choice| choice == current)
        .unwrap_or(0);
    choices[(index as i32 + step).rem_euclid(choices.len() as i32) as usize]
}
