//! Writes one valid input of each kind into `corpus/`, for the fuzzer to start from.

use std::fs;
use std::sync::Arc;

use pacarena_fuzz::{BOARDS, play};
use pacarena_shared::codec;
use pacarena_shared::dice::digest;
use pacarena_shared::game::{Action, Board, Input, Repair, State, TimedInput};
use pacarena_shared::protocol::{
    ClientMessage, HostCommand, Join, JoinRole, ServerMessage, Snapshot, Update,
};
use pacarena_shared::replay::container::Container;
use pacarena_shared::replay::{CastChange, record};
use pacarena_shared::settings::GameRequest;

const SMALL_MAZE: &str = "#######\n#P.o.G#\n=.#-#.=\n#.#G#.#\n#.###1#\n#######";
const PLAYED_TICKS: u32 = 600;
const REPLAY_HEAD_BYTES: usize = 20;

fn main() {
    write_client_messages();
    for (choice, board) in (4..).zip(BOARDS.iter()) {
        write_server_messages(choice, board);
        write("maze", choice, SMALL_MAZE.as_bytes());
        write("maze", choice, board.maze.to_string().as_bytes());
        write_replays(board);
    }
}

/// Each target reads its first byte as a `choice` of what to do with the rest.
fn write(target: &str, choice: u8, rest: &[u8]) {
    let (folder, input) = (format!("corpus/{target}"), [&[choice], rest].concat());
    fs::create_dir_all(&folder).unwrap();
    fs::write(format!("{folder}/seed-{:x}", digest(&input)), input).unwrap();
}

fn write_client_messages() {
    let game = GameRequest {
        maze_text: Some(SMALL_MAZE.into()),
        seats: Some(2),
        ..GameRequest::default()
    };
    for message in [
        ClientMessage::Join(Join::new("Zoé", JoinRole::Player)),
        ClientMessage::Host(HostCommand::Configure(Box::new(game))),
    ] {
        write("message", 0, &codec::encode(&message));
    }
    for (choice, json) in [
        (
            1,
            r#"{"join":{"protocol":1,"name":"A\u202eda","role":"player","token":"t"}}"#,
        ),
        (
            1,
            r#"{"host":{"configure":{"rules":"royale","maze":"symmetric:20x21"}}}"#,
        ),
        (
            2,
            r#"{"rules":"party","maze":"prim:9x9","seats":2,"bots":["ace"],"seed":1,"public":true}"#,
        ),
    ] {
        write("message", choice, json.as_bytes());
    }
}

fn write_server_messages(choice: u8, board: &Arc<Board>) {
    let mut state = State::new(board, 0);
    play(board, &mut state, &[], PLAYED_TICKS);
    let mover = state.players[1].mover;
    let repair = Action::Repair(Box::new(Repair {
        mover,
        meals: vec![mover.tile],
        forfeited_dots: 1,
    }));
    let inputs = [repair, Action::Enter(Box::default())]
        .map(|action| TimedInput {
            tick: 0,
            input: Input { seat: 1, action },
        })
        .to_vec();
    for message in [
        ServerMessage::Board {
            setup: board.setup,
            maze: SMALL_MAZE.into(),
        },
        ServerMessage::Update(Update {
            inputs: inputs.clone(),
            ..Update::default()
        }),
        ServerMessage::Snapshot(Snapshot {
            state,
            upcoming: inputs,
        }),
    ] {
        write("message", choice, &codec::encode(&message));
    }
}

fn write_replays(board: &Arc<Board>) {
    let recording = play(board, &mut State::new(board, 0), &[], PLAYED_TICKS);
    let cast = CastChange {
        tick: 0,
        seat: 0,
        name: "Ada".into(),
        bot: false,
    };
    let file = record(&recording, &[cast], &[]);
    let container = Container::open(&file).unwrap();
    let sections: Vec<_> = (0..).map_while(|index| container.section(index)).collect();
    write("replay", 0, &file);
    write("replay", 1, &file[REPLAY_HEAD_BYTES..]);
    write("replay", 2, &codec::encode(&sections));
}
