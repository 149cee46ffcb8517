//! The real client logic against a real room, over simulated links.

use std::time::Duration;

use pacarena_shared::game::{MAX_WARNING_TICKS, Phase, RuleSet, USUAL_WARNING_TICKS};
use pacarena_shared::netcode::Status;
use pacarena_shared::protocol::{ClientMessage, HostCommand, Join, JoinRole, Pace};
use pacarena_shared::settings::{GameRequest, Settings};
use pacarena_shared::units::{Dir, Tick, Tile, seconds};
use pacarena_tests::lag::Trial;
use pacarena_tests::virtual_net::{HOST_TOKEN, LinkQuality, Network, private_room};

/// One paca runs left past a side turning. The only ghost is walled in.
const SIDE_TURNING: &str = "\
####################
####.###############
####.###############
#.................P#
####################
#G##################
####################";

const JUNCTION: Tile = Tile::new(4, 3);

const POOR_LINK: LinkQuality = LinkQuality {
    jitter: Duration::from_millis(20),
    loss: 0.01,
    ..LinkQuality::delayed(150)
};

fn network(rules: RuleSet, seats: u64, maze_text: Option<&str>) -> Network {
    let (rules, maze_text) = (Some(rules.to_string()), maze_text.map(str::to_owned));
    let request = GameRequest {
        rules,
        maze_text,
        seats: Some(seats),
        seed: Some(5),
        ..GameRequest::default()
    };
    Network::new(private_room(Settings::from_request(&request).unwrap()), 5)
}

fn player() -> Join {
    Join::new("Ada", JoinRole::Player)
}

/// Taps Up as the screen shows column `x`, with the link stalled for `stall_ms` from then.
fn tap_up_at(x: f32, link: LinkQuality, stall_ms: u64) -> (Network, Vec<f32>) {
    let mut network = network(RuleSet::Classic, 1, Some(SIDE_TURNING));
    network.join(player(), link);
    let (mut tapped, mut shown_columns) = (false, Vec::new());
    for _ in 0..seconds(7) {
        network.tick(|_, peer, now| {
            let Some(me) = peer.session().scene().map(|scene| scene.players[0]) else {
                return;
            };
            shown_columns.push(me.place.x);
            if me.place.x <= x && !std::mem::replace(&mut tapped, true) {
                peer.stall(now + Duration::from_millis(stall_ms));
                peer.steer(now, Dir::Up);
            }
        });
    }
    (network, shown_columns)
}

#[test]
fn a_turn_tapped_two_tiles_early_or_at_the_last_moment_is_taken_with_and_without_lag() {
    for (link, x) in [0, 150]
        .map(LinkQuality::delayed)
        .into_iter()
        .flat_map(|link| [(link, 6.0), (link, 3.8)])
    {
        let (network, _) = tap_up_at(x, link, 0);
        assert_eq!(
            network.room.state().players[0].mover.tile,
            Tile::new(JUNCTION.x, 1),
            "{link:?} at {x}"
        );
    }
}

#[test]
fn a_late_turn_is_repaired_without_a_snap_and_scores_as_one_on_time() {
    let (on_time, _) = tap_up_at(4.6, LinkQuality::delayed(100), 0);
    let (mut late, shown_columns) = tap_up_at(4.6, LinkQuality::delayed(100), 230);
    assert!(late.peers[0].session().stats().late_inputs > 0);
    let (ideal, repaired) = (on_time.room.state(), late.room.state());
    assert_eq!(
        (repaired.players[0].mover.tile, repaired.players[0].score),
        (ideal.players[0].mover.tile, ideal.players[0].score)
    );
    assert!(
        repaired.food_left < ideal.food_left,
        "the dots of the wrong path stay eaten"
    );
    assert!(
        shown_columns.into_iter().reduce(f32::min).unwrap() >= f32::from(JUNCTION.x),
        "the overshoot was shown"
    );
}

#[test]
fn a_turn_far_too_late_is_not_repaired() {
    let (network, _) = tap_up_at(4.6, LinkQuality::delayed(100), 900);
    assert_eq!(
        network.room.state().players[0].mover.tile,
        Tile::new(1, JUNCTION.y)
    );
}

#[test]
fn a_player_on_a_quick_link_runs_about_as_far_ahead_as_a_rival_on_a_slow_one() {
    let lead_beside = |rival_link| {
        let mut network = network(RuleSet::Party, 2, None);
        network.join(player(), LinkQuality::PERFECT);
        network.join(player(), rival_link);
        network.run(seconds(20));
        let now = network.now();
        network.peers[0].session().position(now) - f64::from(network.room.state().tick)
    };
    let [even, uneven, hopeless] = [0, 150, 900].map(LinkQuality::delayed).map(lead_beside);
    assert!(
        even < 2.0 && (3.0..6.0).contains(&(uneven - even)),
        "{even} and {uneven}"
    );
    assert!(hopeless - even < 7.0, "{hopeless}");
}

#[test]
fn speed_does_not_follow_the_display() {
    let arrivals = [30, 60, 144].map(|frames_per_second| {
        let mut network = network(RuleSet::Classic, 1, Some(SIDE_TURNING));
        network.join(player(), LinkQuality::delayed(50));
        network.peers[0].frame_time = Duration::from_secs(1) / frames_per_second;
        let (mut columns, mut arrival) = (Vec::new(), None);
        for _ in 0..seconds(7) {
            network.tick(|_, peer, now| {
                let Some(scene) = peer.session().scene() else {
                    return;
                };
                let session = peer.session();
                columns.extend(
                    (2.0..16.0)
                        .contains(&scene.players[0].place.x)
                        .then_some(scene.players[0].place.x),
                );
                let end = |tick: &Tick| {
                    session
                        .predict(*tick)
                        .is_some_and(|state| state.players[0].mover.tile.x == 1)
                };
                let shown = session.position(now) as Tick;
                arrival = arrival.or_else(|| (shown.saturating_sub(3)..=shown).find(end));
            });
        }
        let longest_step = columns
            .windows(2)
            .map(|pair| pair[0] - pair[1])
            .fold(0.0, f32::max);
        assert!(
            columns.is_sorted_by(|one, next| one >= next)
                && longest_step < 8.0 / frames_per_second as f32
        );
        arrival.unwrap()
    });
    assert_eq!(arrivals, [arrivals[0]; 3]);
}

#[test]
fn both_ends_notice_a_dead_link_and_the_seat_comes_back_after_two_minutes() {
    let mut network = network(RuleSet::Party, 2, None);
    network.join(player(), POOR_LINK);
    network.run(seconds(1));
    network.join(Join::new("Bob", JoinRole::Player), POOR_LINK);
    network.run(seconds(5));
    network.peers[0].cut = true;
    network.run(seconds(5));
    assert_eq!(network.peers[0].session().status(), &Status::Reconnecting);
    let kept = &network.room.roster().seats[0];
    assert!(kept.held && kept.bot.is_some() && kept.name == "Ada");

    let newcomer = network.join(Join::new("Eve", JoinRole::Player), POOR_LINK);
    network.run(seconds(120));
    assert_eq!(network.peers[newcomer].session().seat(), None);
    network.peers[0].cut = false;
    network.run(seconds(3));
    let session = network.peers[0].session();
    assert_eq!(
        (session.status(), session.seat()),
        (&Status::Online, Some(0))
    );
    assert_eq!(session.roster().unwrap().seats[0].bot, None);
    assert!(
        network.room.state().players[0].tally.dots < 100,
        "what its bot ate meanwhile does not count"
    );
}

#[test]
fn a_spectator_is_only_ever_shown_what_really_happened_and_smoothly() {
    let mut network = network(RuleSet::Party, 4, None);
    network.join(
        Join::new("Watcher", JoinRole::Spectator),
        LinkQuality {
            loss: 0.0,
            ..POOR_LINK
        },
    );
    let (mut hashes, mut shown) = (vec![0], Vec::new());
    for _ in 0..seconds(30) {
        network.tick(|_, peer, now| {
            let session = peer.session();
            shown.extend(
                session
                    .predict(session.position(now) as Tick)
                    .map(|state| (session.position(now), state.tick, state.hash())),
            );
        });
        hashes.resize(
            network.room.state().tick as usize + 1,
            network.room.state().hash(),
        );
    }
    assert!(
        shown
            .iter()
            .all(|&(_, tick, hash)| hashes[tick as usize] == hash)
    );
    let settled = &shown[seconds(5) as usize..];
    assert!(settled.len() > seconds(20) as usize);
    assert!(
        settled
            .windows(2)
            .all(|pair| (0.8..1.2).contains(&(pair[1].0 - pair[0].0)))
    );
}

#[test]
fn every_client_stays_in_step_through_new_rounds_new_rules_and_changes_of_pace() {
    let mut network = network(RuleSet::Royale, 4, None);
    network.join(player().hosting(HOST_TOKEN), POOR_LINK);
    let configure = |rules: RuleSet| {
        HostCommand::Configure(Box::new(GameRequest {
            rules: Some(rules.to_string()),
            ..GameRequest::default()
        }))
    };
    let commands = [
        HostCommand::Pace(Pace::PAUSED),
        HostCommand::Step,
        HostCommand::Pace(Pace::FASTEST),
        HostCommand::Pace(Pace::NORMAL),
        configure(RuleSet::Labyrinth),
        HostCommand::Restart,
        configure(RuleSet::Classic),
    ];
    for (number, command) in commands.into_iter().enumerate() {
        network.run(seconds(6));
        network.peers[0]
            .session()
            .send(ClientMessage::Host(command));
        // Each newcomer arrives just as the board or the pace changes.
        network.join(
            Join::new(
                "Late",
                if number % 2 == 0 {
                    JoinRole::Player
                } else {
                    JoinRole::Spectator
                },
            ),
            POOR_LINK,
        );
    }
    network.run(seconds(6));
    network.peers[0]
        .session()
        .send(ClientMessage::Host(HostCommand::Pace(Pace::PAUSED)));
    network.run(seconds(2));
    assert_eq!(network.room.state().phase, Phase::Playing);
    for session in network.peers.iter_mut().map(|peer| peer.session()) {
        assert_eq!(
            (session.status(), session.stats().desyncs),
            (&Status::Online, 0)
        );
        assert_eq!(session.confirmed(), Some(network.room.state()));
        assert_eq!(session.board().unwrap().maze, network.room.board().maze);
    }
}

#[test]
fn a_poor_link_can_barely_be_felt_unless_the_client_predicts_nothing() {
    let trial = Trial {
        rules: RuleSet::Party,
        link: POOR_LINK,
        minutes: 6,
        seed: 11,
        plain: false,
        score_runs: 0,
    };
    let report = trial.measure();
    assert!(
        report.turns > 1000
            && report.turn_fidelity.unwrap() > 0.997
            && report.corrections_per_minute < 1.0,
        "{report:?}"
    );
    assert!(
        report.response_p99_ticks.unwrap() <= 1.0 && report.ghost_error_p99_tiles.unwrap() <= 0.25,
        "{report:?}"
    );
    assert_eq!(report.desyncs, 0);

    // A packet lost just after a stall is a second stall.
    let link = LinkQuality {
        loss: 0.0,
        ..POOR_LINK
    };
    let recovery = Trial { link, ..trial }.measure().stall_recovery_max_ms;
    assert!(recovery.is_some_and(|ms| ms <= 400.0), "{recovery:?}");

    let plain = Trial {
        plain: true,
        minutes: 1,
        ..trial
    }
    .measure();
    assert!(
        plain.turn_fidelity.unwrap() < 0.9
            && plain.unfair_death_share > Some(0.5)
            && plain.response_p99_ticks > Some(8.0)
            && plain.ghost_error_p99_tiles > Some(0.25),
        "{plain:?}"
    );
}

#[test]
fn a_name_and_a_wish_to_watch_that_were_sent_down_a_dead_link_still_arrive() {
    let mut network = network(RuleSet::Party, 2, None);
    network.join(player(), POOR_LINK);
    network.run(seconds(1));
    network.peers[0].cut = true;
    network.peers[0].session().send(ClientMessage::Watch);
    network.run(seconds(5));
    network.peers[0]
        .session()
        .send(ClientMessage::Rename("Grace".into()));
    network.peers[0].cut = false;
    network.run(seconds(5));
    let welcome = network.peers[0].session().welcome().unwrap();
    assert_eq!((&*welcome.name, welcome.seat), ("Grace", None));
}

#[test]
fn a_first_connection_is_tried_again_but_not_for_long() {
    for (cut_ticks, gets_in) in [(20, true), (seconds(2), false)] {
        let mut network = network(RuleSet::Party, 2, None);
        network.join(player(), POOR_LINK);
        network.peers[0].cut = true;
        network.run(cut_ticks);
        network.peers[0].cut = false;
        network.run(seconds(2));
        let status = network.peers[0].session().status();
        assert_eq!(*status == Status::Online, gets_in, "{status:?}");
    }
}

#[test]
fn a_spectators_ping_follows_its_link() {
    let mut network = network(RuleSet::Party, 2, None);
    network.join(
        Join::new("Watcher", JoinRole::Spectator),
        LinkQuality::delayed(100),
    );
    network.peers[0].stall(Duration::from_millis(900));
    network.run(seconds(10));
    let ping = network.peers[0].session().stats().ping.as_millis();
    assert!((100..140).contains(&ping), "{ping}");
}

#[test]
fn a_slow_link_gets_more_warning_of_a_swerve_up_to_a_limit() {
    let [quick, slow, hopeless] = [0, 150, 900].map(|round_trip| {
        let mut network = network(RuleSet::Party, 2, None);
        network.join(player(), LinkQuality::delayed(round_trip));
        network.run(seconds(10));
        network.room.state().players[0].warning_ticks
    });
    assert_eq!([quick, hopeless], [USUAL_WARNING_TICKS, MAX_WARNING_TICKS]);
    assert!((24..MAX_WARNING_TICKS).contains(&slow), "{slow}");
}

#[test]
fn a_lost_turn_on_a_slow_link_is_repaired_from_further_back() {
    let turned = |round_trip| {
        let (network, _) = tap_up_at(4.2, LinkQuality::delayed(round_trip), 430);
        network.room.state().players[0].mover.tile.y < JUNCTION.y
    };
    assert_eq!([0, 300].map(turned), [false, true]);
}

#[test]
fn only_a_link_that_has_lost_a_packet_gets_two_after_each_steer() {
    let mut network = network(RuleSet::Party, 2, None);
    network.join(player(), LinkQuality::delayed(50));
    let packets_for_twenty_steers = |network: &mut Network| {
        network.run(seconds(5));
        let before = network.peers[0].packets_sent;
        for number in 0..20 {
            let now = network.now();
            network.peers[0].steer(now, Dir::from_index(number));
            network.run(20);
        }
        network.peers[0].packets_sent - before
    };
    assert_eq!(packets_for_twenty_steers(&mut network), 20);

    let now = network.now();
    network.peers[0].stall(now + Duration::from_millis(250));
    network.peers[0].steer(now, Dir::Up);
    assert_eq!(packets_for_twenty_steers(&mut network), 60);
}

#[test]
fn no_death_of_a_rival_or_to_one_is_shown_before_the_server_confirms_it() {
    const RING: &str = "#########\n#P.o.o.P#\n#o#####o#\n#P.o.o.P#\n#########";
    let mut network = network(RuleSet::Party, 4, Some(RING));
    network.join(player(), LinkQuality::delayed(300));
    let (mut to_rivals, mut of_rivals) = (0, 0);
    for tick in 0..seconds(120) {
        network.tick(|_, peer, now| {
            let session = peer.session();
            let (Some(scene), Some(own)) = (session.scene(), session.seat()) else {
                return;
            };
            let confirmed = session.confirmed().unwrap();
            for (seat, player) in (0..).zip(&scene.players) {
                if let Some(capture) = player.caught.filter(|one| seat != own || one.by.is_some()) {
                    let sure = confirmed.players[usize::from(seat)];
                    let own_hold = sure.hold.filter(|_| seat == own).map(|hold| hold.capture);
                    assert_eq!(sure.caught.or(own_hold), Some(capture), "seat {seat}");
                    *(if seat == own {
                        &mut to_rivals
                    } else {
                        &mut of_rivals
                    }) += 1;
                }
            }
            if tick % 40 == 0 {
                session.steer(now, Dir::from_index(tick / 40));
            }
        });
    }
    assert!(to_rivals > 0 && of_rivals > 0, "{to_rivals}, {of_rivals}");
}
