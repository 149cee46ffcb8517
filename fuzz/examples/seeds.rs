//! Writes one valid input of each kind into `corpus/`, for the fuzzer to start from.

use std::fs;

use pacarena_fuzz::{BOARDS, play};
use pacarena_shared::codec;
use pacarena_shared::game::{Action, Input, Repair, State, TimedInput};
use pacarena_shared::protocol::{ClientMessage, HostCommand, Join, ServerMessage, Snapshot, Update, Wish};
use pacarena_shared::replay::container::Container;
use pacarena_shared::replay::{record, CastChange};
use pacarena_shared::settings::GameRequest;

const SMALL_MAZE: &str = "#######\n#P.o.G#\n=.#-#.=\n#.#G#.#\n#.###1#\n#######";

fn main() {
    let mut count = 0;
    let mut write = |target: &str, first: u8, rest: &[u8]| {
        count += 1;
        fs::create_dir_all(format!("corpus/{target}")).unwrap();
        fs::write(
            format!("corpus/{target}/seed-{count}"),
            [&[first], rest].concat(),
        )
        .unwrap();
    };
    let game = GameRequest {
        maze_text: Some(SMALL_MAZE.into()),
        seats: Some(2),
        ..GameRequest::default()
    };
    write(
        "message",
        0,
        &codec::encode(&ClientMessage::Join(Join::new("Zoé", Wish::Player))),
    );
    write(
        "message",
        0,
        &codec::encode(&ClientMessage::Host(HostCommand::Configure(Box::new(game)))),
    );
    write(
        "message",
        1,
        br#"{"join":{"protocol":1,"name":"A\u202eda","role":"player","token":"t"}}"#,
    );
    write(
        "message",
        1,
        br#"{"host":{"configure":{"rules":"royale","maze":"symmetric:20x21"}}}"#,
    );
    write(
        "message",
        2,
        br#"{"rules":"party","maze":"prim:9x9","seats":2,"bots":["ace"],"seed":1,"public":true}"#,
    );
    for (index, board) in (4..).zip(BOARDS.iter()) {
        let mut state = State::new(board, 0);
        let recording = play(board, &mut state, &[], 600);
        let mover = state.players[1].mover;
        let repair = Action::Repair(Box::new(Repair {
            mover,
            meals: vec![mover.tile],
            forfeited_dots: 1,
        }));
        let inputs = [repair, Action::Enter]
            .map(|action| TimedInput {
                tick: 0,
                input: Input { seat: 1, action },
            })
            .to_vec();
        let messages = [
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
        ];
        messages
            .iter()
            .for_each(|message| write("message", index, &codec::encode(message)));
        write("maze", index, SMALL_MAZE.as_bytes());
        write("maze", index, board.maze.to_string().as_bytes());

        let file = record(
            &recording,
            &[CastChange {
                tick: 0,
                seat: 0,
                name: "Ada".into(),
                bot: false,
            }],
        );
        let container = Container::open(&file).unwrap();
        write("replay", 0, &file);
        write("replay", 1, &file[20..]);
        write(
            "replay",
            2,
            &codec::encode(
                &(0..)
                    .map_while(|index| container.section(index))
                    .collect::<Vec<_>>(),
            ),
        );
    }
}
