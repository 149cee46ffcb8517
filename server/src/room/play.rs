//! A room's ticks: bots steer, the game steps, and one round gives way to the next.

use pacarena_shared::game::Phase;
use pacarena_shared::protocol::{JoinRole, Pace};
use pacarena_shared::standing::PersonId;
use pacarena_shared::units::{Seat, Tick, seconds};

use super::bot_pool::BotPool;
use super::driver::Driver;
use super::limits;
use super::scoring::Stage;
use super::standings::{Entrant, Occupant};
use super::state::RoomState;
use super::time::RoomTime;

/// How long the results stay up, after a round and after a match.
const RESULTS_TICKS: Tick = seconds(10);
const CHAMPION_TICKS: Tick = seconds(20);

/// Counts a tick against the players who do not steer, and returns those whom that unseats.
pub(super) fn unseat_idlers(room: &mut RoomState) -> Vec<PersonId> {
    let mut idlers = Vec::new();
    if !room.spec.kind.is_public() || !room.round.is_live() || room.pace == Pace::PAUSED {
        return idlers;
    }
    for ((_, seat), player) in room.seats.iter_mut().zip(&room.round.state().players) {
        if let Some(id) = seat.steered_by
            && player.is_alive()
            && seat.steering.idle_for_another_tick()
        {
            idlers.push(id);
        }
    }
    for &id in &idlers {
        room.people.set_role(id, JoinRole::Spectator);
        room.settle();
    }
    idlers
}

pub(super) fn play_tick(room: &mut RoomState, now: RoomTime, pool: &BotPool) {
    // A game at another pace is somebody's own, and may wait for its bots.
    let pool = Some(pool).filter(|pool| !pool.is_inline() && room.pace == Pace::NORMAL);
    if !room.round.is_over() {
        if std::mem::take(&mut room.changes.cast) {
            room.round.recast(occupants(room));
        }
        drive_bots(room, pool.is_some());
    }
    let (seats, is_predicted) = (&room.seats, room.pace == Pace::NORMAL);
    room.round.step(|number, tick| {
        let seat = &seats[number];
        is_predicted && seat.steered_by.is_some() && seat.steering.awaits_keys(now, tick)
    });
    let (warmup, tick) = (room.round.is_warmup(), room.round.state().tick);
    match room.round.state().phase {
        Phase::Over { at, .. } if warmup || tick >= at + results_ticks(room) => {
            room.start_round(warmup)
        }
        Phase::Over { at, .. } if at == tick => end_round(room),
        _ if room.round.is_overgrown() => room.start_round(false),
        _ => pool.into_iter().for_each(|pool| start_thinking(room, pool)),
    }
}

fn results_ticks(room: &RoomState) -> Tick {
    room.champions()
        .next()
        .map_or(RESULTS_TICKS, |_| CHAMPION_TICKS)
}

fn occupants(room: &RoomState) -> Vec<Occupant> {
    let seats = room.seats.iter().map(|(number, seat)| match seat.holder {
        Some(id) => Occupant {
            entrant: Entrant::Person(id),
            name: room.people[id].name.clone(),
            is_away: seat.steered_by.is_none(),
            handicap: room.people[id].handicap,
        },
        None => Occupant {
            entrant: Entrant::Bot(number),
            name: seat.bot_name.clone(),
            is_away: false,
            handicap: 0,
        },
    });
    seats.collect()
}

fn drive_bots(room: &mut RoomState, pooled: bool) {
    for (number, seat) in room
        .seats
        .iter_mut()
        .filter(|(_, seat)| seat.steered_by.is_none())
    {
        let (board, state) = (room.round.board(), room.round.state());
        let kind = room.spec.settings.bot_for(number);
        let driver = seat
            .driver
            .get_or_insert_with(|| Driver::new(kind, board, number));
        if let Some(dir) = driver.steer(board, state, number, pooled) {
            room.round.steer(number, 0, dir);
        }
    }
}

fn start_thinking(room: &mut RoomState, pool: &BotPool) {
    if !room.spec.settings.bots.iter().any(|kind| kind.is_costly()) {
        return;
    }
    let (board, state) = (room.round.board(), room.round.state());
    let drivers = room
        .seats
        .iter()
        .filter_map(|(_, seat)| seat.driver.as_ref());
    let mut thinking = drivers.filter(|driver| driver.is_thinking()).count();
    let count = Tick::from(board.setup.seats);
    // Starting from a different seat each tick shares a crowded pool among them.
    for number in (state.tick..state.tick + count).map(|turn| (turn % count) as Seat) {
        if thinking < limits::THINKING_BOTS
            && let Some(driver) = &mut room.seats[number].driver
        {
            thinking += usize::from(driver.start_thinking(pool, board, state, number));
        }
    }
}

fn end_round(room: &mut RoomState) {
    let mut results = room.round.table();
    for row in &mut results {
        let wins = match row.person {
            Some(id) => room.people.get_mut(id).map(|person| &mut person.wins),
            None => Some(&mut room.seats[row.seat].bot_wins),
        };
        if let Some(wins) = wins {
            *wins = wins.saturating_add(row.won.into());
            row.wins = *wins;
        }
    }
    room.round.results = results;
    room.round.news.is_urgent = true;
    room.last_replay = room.scoring().hand_over(Stage::JustEnded);
    room.settle();
}
