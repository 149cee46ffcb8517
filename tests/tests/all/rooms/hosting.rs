//! What a host can do, and who is one.

use pacarena_shared::game::RuleSet;
use pacarena_shared::protocol::{HostCommand, Pace};
use pacarena_shared::settings::GameRequest;
use pacarena_shared::units::seconds;

use super::*;

fn with_host(kind: RoomKind) -> (Table, usize, usize) {
    let mut table = Table::new(kind, Settings::new(RuleSet::Party));
    let friend = table.join("Friend");
    let host = table.join_with(Join::new("Host", JoinRole::Player).hosting(HOST_TOKEN));
    (table, host, friend)
}

fn command(table: &mut Table, socket: usize, command: HostCommand) {
    table.send(socket, ClientMessage::Host(command));
    table.run(1);
}

#[test]
fn friends_warm_up_unscored_until_the_host_and_nobody_else_starts() {
    let (mut table, host, friend) = with_host(hosted(false, true));
    command(&mut table, friend, HostCommand::Start);
    table.run(seconds(200));
    assert_eq!(table.refusal(friend), Some(RefusalCode::NotHost));
    assert!(table.room.board().setup.warmup && table.room.state().outcome().is_none());
    command(&mut table, host, HostCommand::Start);
    assert!(!table.room.board().setup.warmup && table.finished.is_empty());
}

#[test]
fn a_host_removes_locks_and_changes_the_rules() {
    let (mut table, host, friend) = with_host(hosted(false, false));
    command(&mut table, host, HostCommand::Lock(true));
    command(&mut table, host, HostCommand::Remove(0));
    let again = table.join_with(table.resuming(friend));
    assert_eq!(
        [friend, again].map(|socket| table.refusal(socket)),
        [Some(RefusalCode::Removed), Some(RefusalCode::RoomLocked)]
    );

    let classic = |seats| {
        HostCommand::Configure(Box::new(GameRequest {
            rules: Some("classic".into()),
            seats: Some(seats),
            ..GameRequest::default()
        }))
    };
    command(&mut table, host, classic(9));
    assert_eq!(
        (table.refusal(host), table.room.roster().rules),
        (Some(RefusalCode::BadSettings), RuleSet::Party)
    );
    command(&mut table, host, classic(1));
    assert_eq!(
        (table.room.roster().rules, table.seat(host)),
        (RuleSet::Classic, Some(0))
    );
}

#[test]
fn a_host_elsewhere_cannot_change_the_pace_or_make_boards_without_end() {
    let (mut table, host, _) = with_host(hosted(false, false));
    command(&mut table, host, HostCommand::Pace(Pace::FASTEST));
    assert_eq!(
        (table.refusal(host), table.room.roster().pace),
        (Some(RefusalCode::Forbidden), Pace::NORMAL)
    );
    (0..50).for_each(|_| command(&mut table, host, HostCommand::Restart));
    let boards = table.sockets[host]
        .received
        .iter()
        .filter(|(_, message)| matches!(message, ServerMessage::Board { .. }));
    assert!((2..10).contains(&boards.count()));
}

#[test]
fn rights_pass_on_only_in_a_private_room_and_the_servers_own_rooms_have_no_host() {
    for (kind, has_host, passes_on) in [
        (hosted(false, true), true, true),
        (hosted(true, true), true, false),
        (RoomKind::Hostless, false, false),
    ] {
        let (mut table, host, friend) = with_host(kind);
        assert_eq!(
            (table.is_host(host), table.is_host(friend)),
            (has_host, false)
        );
        table.send(host, ClientMessage::Leave);
        table.run(1);
        assert_eq!(
            (table.is_host(friend), table.room.board().setup.warmup),
            (passes_on, passes_on)
        );
    }
}
