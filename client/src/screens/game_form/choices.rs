//! What a host chooses from. Each choice is kept as it was made, even while other choices overrule
//! it, so that trying other rules loses nothing.

use pacarena_shared::bot::BotKind;
use pacarena_shared::game::rules::Progress;
use pacarena_shared::game::{Difficulty, RuleSet};
use pacarena_shared::maze::MazeSource;
use pacarena_shared::settings::{GameRequest, Settings, SettingsError};
use pacarena_shared::units::{Seat, TICK_RATE, seconds};

use crate::theme;
use crate::ui::{Control, Sheet};
use crate::words::{self, Text};

const SEATS: [Seat; 15] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 16, 24, 32, 48, 64];
const ROUND_SECONDS: [u32; 6] = [60, 90, 120, 180, 300, 600];
const WINS_NEEDED: [u8; 6] = [0, 2, 3, 5, 7, 10];
const TEAMS: [u8; 4] = [0, 2, 3, 4];
/// A maze's name on the command line, and on the screen.
type NamedMaze = (&'static str, fn() -> Text);
const MAZES: [NamedMaze; 5] = [
    ("symmetric", words::maze_always_new),
    ("symmetric:20x21", words::maze_small),
    ("symmetric:44x45", words::maze_large),
    ("standard", words::maze_standard),
    ("prim", words::maze_twisty),
];

#[derive(Clone, PartialEq)]
pub enum MazeChoice {
    Named(String),
    Own,
}

#[derive(Clone, PartialEq)]
pub struct Choices {
    pub rules: RuleSet,
    /// With none, it follows the rules.
    pub maze: Option<MazeChoice>,
    pub own_maze: String,
    /// All the other choices.
    wanted: Settings,
}

impl Choices {
    pub fn new(settings: Settings) -> Self {
        let (maze, own_maze) = match &settings.maze {
            MazeSource::Custom(maze) => (Some(MazeChoice::Own), maze.to_string()),
            MazeSource::Named(_) => (None, String::new()),
        };
        Self {
            rules: settings.rules,
            maze,
            own_maze,
            wanted: settings,
        }
    }

    pub fn has_own_maze(&self) -> bool {
        self.maze == Some(MazeChoice::Own)
    }

    /// The nearest game that can be played, in the host's own maze if `with_own_maze`.
    pub fn settle(&self, with_own_maze: bool) -> Result<Settings, SettingsError> {
        self.wanted.changed(&GameRequest {
            rules: Some(self.rules.to_string()),
            maze: match &self.maze {
                Some(MazeChoice::Named(name)) => Some(name.clone()),
                _ => None,
            },
            maze_text: with_own_maze.then(|| self.own_maze.clone()),
            ..GameRequest::default()
        })
    }

    pub fn choose_maze(&mut self, sheet: &mut Sheet, game: &Settings) {
        let named = MAZES.map(|(name, _)| MazeChoice::Named(name.to_owned()));
        let all = [&named[..], &[MazeChoice::Own]].concat();
        let mut maze = (self.maze.clone()).unwrap_or(MazeChoice::Named(game.maze.to_string()));
        let name = |choice: &MazeChoice| match choice {
            MazeChoice::Named(name) => maze_name(name),
            MazeChoice::Own => words::maze_own(),
        };
        if sheet.choose(words::maze(), &mut maze, &all, &name) {
            self.maze = Some(maze);
        }
    }

    pub fn choose_company(&mut self, sheet: &mut Sheet, game: &Settings) {
        let fits = |seats: &Seat| {
            game.rules.rules().seats.contains(seats)
                && seats.is_multiple_of(game.options.teams.max(1))
        };
        let counts: Vec<Seat> = SEATS.into_iter().filter(fits).collect();
        let mut seats = game.seats;
        if sheet.choose(words::seats(), &mut seats, &counts, &|seats| {
            Text::plain(seats.to_string())
        }) {
            self.wanted.seats = seats;
        }
        let mut bot = game.bots[0];
        let name = |bot: &BotKind| words::named("bot", bot);
        if sheet.choose(words::bots(), &mut bot, BotKind::ALL, &name) {
            self.wanted.bots = vec![bot];
        }
        sheet.note(&words::named("bot-help", &bot), theme::MUTED);
    }

    pub fn choose_options(&mut self, sheet: &mut Sheet) {
        let Settings {
            options,
            wins_needed,
            ..
        } = &mut self.wanted;
        let name = |level: &Difficulty| words::named("difficulty", level);
        sheet.choose(
            words::difficulty(),
            &mut options.difficulty,
            Difficulty::ALL,
            &name,
        );
        let Progress::Timed(schedule) = self.rules.rules().progress else {
            return;
        };
        let mut length =
            (options.round_seconds).map_or(schedule.round_ticks / TICK_RATE, u32::from);
        let name = |length: &u32| Text::plain(words::clock(seconds(*length)));
        if sheet.choose(words::round_length(), &mut length, &ROUND_SECONDS, &name) {
            options.round_seconds = u16::try_from(length).ok();
        }
        let name = |wins: &u8| words::first_to(*wins);
        sheet.choose(words::match_length(), wins_needed, &WINS_NEEDED, &name);
        let name = |teams: &u8| words::count_teams(*teams);
        sheet.choose(words::teams(), &mut options.teams, &TEAMS, &name);
        options.pickups ^= sheet.switch(words::pickups(), options.pickups);
    }
}

/// A button for each rule set. Returns the one that was pressed.
pub fn choose_rules(sheet: &mut Sheet, current: RuleSet) -> Option<RuleSet> {
    let radio = |&rules: &RuleSet| Control::radio(words::named("rules", &rules), rules == current);
    let radios: Vec<_> = RuleSet::ALL.iter().map(radio).collect();
    let pressed = sheet.buttons(&radios, radios.len());
    pressed.map(|place| RuleSet::ALL[place])
}

/// What people call the maze that the command line calls `name`.
pub fn maze_name(name: &str) -> Text {
    let find = |wanted: &str| MAZES.iter().find(|(name, _)| *name == wanted);
    match (find(name), name.split_once(':')) {
        (Some((_, label)), _) => label(),
        (None, Some((kind, size))) if let Some((_, label)) = find(kind) => {
            words::list_of_two(&label(), size)
        }
        _ => words::maze_own(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trying_other_rules_loses_no_choice() {
        let mut choices = Choices::new(Settings::new(RuleSet::Party));
        choices.maze = Some(MazeChoice::Named("standard".into()));
        (choices.wanted.seats, choices.wanted.options.teams) = (12, 3);
        let before = choices.settle(false).unwrap();
        for &rules in RuleSet::ALL {
            choices.rules = rules;
            assert_eq!(choices.settle(false).unwrap().maze, before.maze);
        }
        choices.rules = RuleSet::Party;
        assert_eq!(choices.settle(false).unwrap(), before);
        assert_eq!((before.seats, before.options.teams), (12, 3));
    }

    #[test]
    fn every_rule_set_counts_until_something_else_is_chosen() {
        let mut choices = Choices::new(Settings::new(RuleSet::default()));
        for &rules in RuleSet::ALL {
            choices.rules = rules;
            assert_eq!(choices.settle(false).unwrap().table().unwrap().rules, rules);
        }
    }
}
