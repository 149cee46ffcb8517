//! The bytes of every binary message.

use pacarena_shared::bot::{BotKind, Intent};
use pacarena_shared::codec;
use pacarena_shared::game::{Action, Input, RuleSet, State, Tally, TimedInput};
use pacarena_shared::protocol::{
    ClientMessage, HostCommand, HostInfo, Join, JoinRole, LinkReport, Pace, PersonInfo, Ranked,
    Receipt, Refusal, RefusalCode, Roster, SeatInfo, ServerMessage, Snapshot, Update, VoteTally,
    Welcome,
};
use pacarena_shared::settings::{GameRequest, Settings};
use pacarena_shared::standing::{PersonId, Standing};
use pacarena_shared::units::{Dir, Tile};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::pinned::assert_pinned;

fn client_messages() -> Vec<ClientMessage> {
    let game = GameRequest {
        rules: Some("royale".into()),
        seats: Some(6),
        bots: Some(vec!["ace".into()]),
        ..GameRequest::default()
    };
    let commands = [
        HostCommand::Start,
        HostCommand::Restart,
        HostCommand::Configure(Box::new(game)),
        HostCommand::Remove(3),
        HostCommand::Lock(true),
        HostCommand::Pace(Pace::FASTEST),
        HostCommand::Step,
        HostCommand::Cycle(true),
        HostCommand::NewLink,
        HostCommand::RemovePerson(PersonId(7)),
        HostCommand::Handicap {
            person: PersonId(7),
            level: 2,
        },
    ];
    let others = [
        ClientMessage::Join(Join::new("Zoé", JoinRole::Spectator).hosting("secret")),
        ClientMessage::Steer {
            seq: 300,
            tick: 70_000,
            dir: Dir::Down,
            link: None,
        },
        ClientMessage::Probe {
            seq: 301,
            tick: 70_001,
            link: LinkReport {
                seen: 69_990,
                ping_ticks: 9,
            },
        },
        ClientMessage::TakeSeat(Some(2)),
        ClientMessage::Watch,
        ClientMessage::Rename("Ada".into()),
        ClientMessage::ShowIntents(true),
        ClientMessage::Leave,
        ClientMessage::VoteOut(Some(PersonId(7))),
        ClientMessage::EnterScore(true),
        ClientMessage::PickTeam(1),
    ];
    let commands = commands.map(ClientMessage::Host);
    others.into_iter().chain(commands).collect()
}

fn roster() -> Roster {
    let standing = Standing {
        name: "Ada".into(),
        person: Some(PersonId(7)),
        seat: 1,
        score: 310,
        tally: Tally::default(),
        contender: true,
        won: true,
        wins: 3,
        left: false,
        last_tick: 900,
    };
    Roster {
        waiting: 4,
        host: Some(HostInfo {
            name: "Bob".into(),
            grace_minutes: Some(5),
        }),
        game: GameRequest::default(),
        solo: false,
        link_key: Some("key".into()),
        votes: vec![VoteTally {
            against: PersonId(7),
            votes: 1,
            needed: 2,
        }],
        ranked: Ranked::No("seats".into()),
        departed: Vec::new(),
        results: vec![standing.clone()],
        champions: vec![standing],
        seats: vec![SeatInfo {
            name: "Ada".into(),
            bot: Some(BotKind::Careful),
            held: true,
            person: Some(PersonId(7)),
            host: false,
            wins: 2,
        }],
        spectators: 5,
        rules: RuleSet::Classic,
        maze: "standard".into(),
        bots: vec![BotKind::Greedy],
        public: true,
        locked: false,
        showcase: false,
        pace: Pace::NORMAL,
        replay: Some("id".into()),
    }
}

fn server_messages() -> Vec<ServerMessage> {
    let board = Settings::new(RuleSet::Classic).board(7, false).unwrap();
    let inputs = [
        Action::Steer(Dir::Left),
        Action::Enter(Box::default()),
        Action::Hold { by: Some(0) },
    ]
    .map(|action| TimedInput {
        tick: 501,
        input: Input { seat: 1, action },
    });
    let intent = Intent {
        target: Some(Tile::new(3, 4)),
        route: vec![Tile::new(2, 4)],
    };
    vec![
        Refusal::new(RefusalCode::RoomFull, "full").into(),
        Refusal::new(RefusalCode::TooFast, "fast")
            .with("limit", 120)
            .into(),
        ServerMessage::Echo {
            seq: 300,
            held_ticks: 4,
        },
        ServerMessage::People(vec![PersonInfo {
            id: PersonId(7),
            name: "Ada".into(),
            seat: Some(1),
            away: true,
            waiting: false,
            host: true,
            handicap: 2,
        }]),
        ServerMessage::Welcome(Welcome {
            seat: Some(1),
            token: "secret".into(),
            tick_rate: 60,
            host: true,
            person: PersonId(7),
            name: "Ada 2".into(),
            queue_place: Some(3),
            enters_score: false,
        }),
        ServerMessage::Roster(Box::new(roster())),
        ServerMessage::Board {
            setup: board.setup,
            maze: "#P.G#\n".into(),
        },
        ServerMessage::Snapshot(Snapshot {
            state: State::new(&board, 500),
            upcoming: inputs.to_vec(),
        }),
        ServerMessage::Update(Update {
            tick: 500,
            inputs: inputs.to_vec(),
            receipts: vec![Receipt {
                seat: 1,
                seq: 300,
                slack: -2,
                wanted_slack: 3,
                held_ticks: 4,
            }],
        }),
        ServerMessage::Intents(vec![(2, intent)]),
    ]
}

fn hex<Message: Serialize + DeserializeOwned + PartialEq>(message: Message) -> String {
    let bytes = codec::encode(&message);
    assert!(codec::decode::<Message>(&bytes).unwrap() == message);
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn every_message_has_the_bytes_that_its_version_says() {
    let from_clients = client_messages().into_iter().map(hex);
    let from_servers = server_messages().into_iter().map(hex);
    assert_pinned("messages", from_clients.chain(from_servers));
}
