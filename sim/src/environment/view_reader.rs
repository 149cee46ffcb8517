//! Observations from JSON messages, so that a trained policy can play as an outside bot.

use std::sync::Arc;

use pacarena_shared::game::RuleSet;
use pacarena_shared::maze::Maze;
use pacarena_shared::protocol::json::View;
use pacarena_shared::scene::ScenePhase;
use pacarena_shared::units::Seat;
use serde::Deserialize;

use super::observation::{Observer, ViewSource};
use super::task::{EnvironmentError, Task};

/// The parts of a message that observations need. Any other message has none of them.
#[derive(Deserialize)]
struct Message {
    welcome: Option<Welcome>,
    maze: Option<MazeMessage>,
    view: Option<View>,
}

#[derive(Deserialize)]
struct Welcome {
    seat: Option<Seat>,
}

#[derive(Deserialize)]
struct MazeMessage {
    rows: Vec<String>,
    rules: RuleSet,
}

pub struct ViewReader {
    task: Arc<Task>,
    seat: Option<Seat>,
    ground: Option<(Maze, RuleSet, Observer)>,
}

impl ViewReader {
    pub fn new(task: Arc<Task>) -> ViewReader {
        ViewReader {
            task,
            seat: None,
            ground: None,
        }
    }

    pub fn task(&self) -> &Task {
        &self.task
    }

    /// Takes in one message. If it is a view that wants an answer, writes its observation and
    /// returns true.
    pub fn read(&mut self, text: &str, out: &mut [u8]) -> Result<bool, EnvironmentError> {
        let (message, layout) = (serde_json::from_str::<Message>(text)?, &self.task.layout);
        let other_game = EnvironmentError::OtherGame(self.task.options.observation);
        if let Some(welcome) = message.welcome {
            self.seat = welcome.seat;
        }
        if let Some(MazeMessage { rows, rules }) = message.maze {
            let maze: Maze = rows.join("\n").parse()?;
            if !layout.fits_maze(&maze, rules) {
                return Err(other_game);
            }
            let observer = Observer::new(layout, &maze);
            self.ground = Some((maze, rules, observer));
        }
        let Some(view) = message.view.filter(|view| view.phase != ScenePhase::Over) else {
            return Ok(false);
        };
        let seat = self
            .seat
            .filter(|&seat| usize::from(seat) < view.players.len());
        let (Some(seat), Some((maze, rules, observer))) = (seat, &mut self.ground) else {
            return Err(EnvironmentError::EarlyView);
        };
        if !layout.fits_actors(view.players.len(), view.ghosts.len()) {
            return Err(other_game);
        }
        observer.write(layout, &ViewSource::new(maze, *rules, &view), seat, out);
        Ok(true)
    }
}
