//! A catch waits for a key press that the link has held up, and for nothing else.

use std::time::Duration;

use pacarena_shared::game::MAX_WARNING_TICKS;
use pacarena_shared::protocol::{ClientMessage, HostCommand, Join, JoinRole};
use pacarena_shared::settings::{GameRequest, Settings};
use pacarena_shared::units::{Dir, Tick, seconds};
use pacarena_tests::virtual_net::{HOST_TOKEN, LinkQuality, Network, private_room};

/// A paca and a ghost run at each other, and meet just past the side turning.
const HEAD_ON: &str = "\
###########.########
###########.########
###########.########
###########.########
###########.########
###########.########
###########.########
###########.########
###########.########
#G................P#
####################";

const JUNCTION_COLUMN: f32 = 11.0;

/// From a round's start until a moment after the two would have met.
const MEETING_TICKS: Tick = seconds(5) + 30;

/// What the paca does as its screen nears the turning.
#[derive(Clone, Copy)]
struct Plan {
    turns: bool,
    stall_ms: u64,
}

const LOST_TURN: Plan = Plan {
    turns: true,
    stall_ms: 400,
};

#[derive(Debug, Default, PartialEq)]
struct Meeting {
    held_ticks: u8,
    deaths: u16,
    /// How often the player's screen, and the watcher's, began to show a death.
    deaths_shown: [u32; 2],
}

fn player_and_watcher() -> Network {
    let request = GameRequest {
        rules: Some("classic".into()),
        maze_text: Some(HEAD_ON.into()),
        seed: Some(5),
        ..GameRequest::default()
    };
    let mut network = Network::new(private_room(Settings::from_request(&request).unwrap()), 5);
    let player = Join::new("Ada", JoinRole::Player).hosting(HOST_TOKEN);
    network.join(player, LinkQuality::delayed(300));
    network.run(seconds(1));
    network.join(Join::new("Bob", JoinRole::Spectator), LinkQuality::PERFECT);
    network.run(seconds(1));
    network
}

/// Starts a round, and plays it until the meeting is over.
fn meet(network: &mut Network, plan: Plan) -> Meeting {
    let restart = ClientMessage::Host(HostCommand::Restart);
    network.peers[0].session().send(restart);
    network.run(seconds(1));
    let (mut meeting, mut plan, mut shows_death) = (Meeting::default(), Some(plan), [false; 2]);
    for _ in seconds(1)..MEETING_TICKS {
        network.tick(|index, peer, now| {
            let paca = peer.session().scene().unwrap().players[0];
            let was_shown = std::mem::replace(&mut shows_death[index], paca.caught.is_some());
            meeting.deaths_shown[index] += u32::from(paca.caught.is_some() && !was_shown);
            if let Some(plan) = plan.take_if(|_| index == 0 && paca.place.x < JUNCTION_COLUMN + 0.4)
            {
                peer.stall(now + Duration::from_millis(plan.stall_ms));
                if plan.turns {
                    peer.steer(now, Dir::Up);
                }
            }
        });
        meeting.held_ticks += u8::from(network.room.state().players[0].hold.is_some());
    }
    meeting.deaths = network.room.state().players[0].tally.deaths;
    assert_eq!(network.peers[0].session().stats().desyncs, 0);
    meeting
}

#[test]
fn a_turn_that_was_held_up_still_dodges_the_ghost_and_nobody_is_shown_a_death() {
    let meeting = meet(&mut player_and_watcher(), LOST_TURN);
    assert!(meeting.held_ticks > 0, "{meeting:?}");
    assert_eq!((meeting.deaths, meeting.deaths_shown), (0, [0, 0]));
}

#[test]
fn a_catch_counts_at_once_on_a_working_link_and_after_a_short_wait_on_a_silent_one() {
    for (stall_ms, held_ticks) in [(0, 0), (900, MAX_WARNING_TICKS - 1)] {
        let plan = Plan {
            turns: false,
            stall_ms,
        };
        let expected = Meeting {
            held_ticks,
            deaths: 1,
            deaths_shown: [1, 1],
        };
        assert_eq!(meet(&mut player_and_watcher(), plan), expected);
    }
}

#[test]
fn a_late_key_frees_its_player_only_once_in_half_a_minute() {
    let mut network = player_and_watcher();
    let deaths = [(); 2].map(|()| meet(&mut network, LOST_TURN).deaths);
    assert_eq!(deaths, [0, 1]);
    network.run(seconds(30));
    assert_eq!(meet(&mut network, LOST_TURN).deaths, 0);
}
