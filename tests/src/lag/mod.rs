//! How much lag can be felt: four modelled people play a real room over simulated links.

mod deaths;
mod judge;
mod person;
mod truth;
mod turns;

use std::time::Duration;

use pacarena_shared::game::{Phase, RuleSet, State};
use pacarena_shared::netcode::Session;
use pacarena_shared::protocol::{Join, JoinRole};
use pacarena_shared::scene::{Place, Scene};
use pacarena_shared::settings::Settings;
use pacarena_shared::standing::Standing;
use pacarena_shared::units::{TICK_RATE, Tick, seconds};
use pacarena_sim::stats::Samples;
use rayon::prelude::*;
use serde::Serialize;

use crate::statistics::quantile;
use crate::virtual_net::{Endpoint, LinkQuality, Network, Peer, private_room};
use judge::{Findings, Foes, Judge, Shown};
use person::Person;
use truth::{AGREEMENT_TILES, Truth};

const PLAYERS: usize = 4;
const LONGEST_JOINING: Duration = Duration::from_secs(60);
const STALL: Duration = Duration::from_secs(1);
const STALL_INTERVAL_TICKS: Tick = seconds(7);

#[derive(Clone, Copy, Debug)]
pub struct Trial {
    pub rules: RuleSet,
    pub link: LinkQuality,
    pub minutes: u32,
    pub seed: u64,
    /// Use a client that predicts nothing.
    pub plain: bool,
    /// A score varies by a third from round to round, so its ratio takes this many more runs.
    pub score_runs: u32,
}

/// A figure with no samples is None.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub turns: u32,
    pub turn_fidelity: Option<f64>,
    pub corrections_per_minute: f64,
    pub response_p99_ticks: Option<f32>,
    pub ghost_error_p99_tiles: Option<f32>,
    pub ghost_deaths: u32,
    pub unfair_death_share: Option<f64>,
    pub rival_error_p99_tiles: Option<f32>,
    pub rival_deaths: u32,
    pub rival_unfair_death_share: Option<f64>,
    pub player_ghost_error_p99_tiles: Option<f32>,
    pub player_ghost_deaths: u32,
    pub player_ghost_unfair_death_share: Option<f64>,
    pub deaths_shown: u32,
    pub false_death_share: Option<f64>,
    pub stall_recovery_p95_ms: Option<f32>,
    pub stall_recovery_max_ms: Option<f32>,
    pub score_ratio: Option<f64>,
    pub score_ratio_standard_error: Option<f64>,
    pub bite_ratio: Option<f64>,
    pub bite_ratio_standard_error: Option<f64>,
    pub desyncs: u32,
}

/// What a run is for.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Feel,
    Stalls,
    /// Only the first player has the trial's link, or nobody has.
    Score {
        lagged: bool,
    },
}

struct Player {
    person: Person,
    judge: Judge,
    /// The tick that the last frame showed, and where it had this player.
    predicted: Option<(Tick, Place)>,
}

struct Run {
    network: Network,
    players: Vec<Player>,
    truth: Truth,
    findings: Findings,
}

impl Trial {
    pub fn measure(&self) -> Report {
        let stall_trial = Trial {
            minutes: self.minutes.div_ceil(6),
            ..*self
        };
        let (mut run, mut stalled) = rayon::join(
            || self.run(Purpose::Feel),
            || stall_trial.run(Purpose::Stalls),
        );
        let desyncs = run.network.peers.iter().map(|peer| match &peer.endpoint {
            Endpoint::Predicting(session) => session.stats().desyncs,
            Endpoint::Plain(_) => 0,
        });
        let findings = &mut run.findings;
        let share = |part: u32, whole: u32| (whole > 0).then(|| f64::from(part) / f64::from(whole));
        let unfair = |foes: &Foes| share(foes.unfair_deaths, foes.deaths);
        let lagged = self.results(true, self.score_runs);
        // With no lag all four are the same player, so each such run gives four samples.
        let unlagged = self.results(false, self.score_runs.div_ceil(PLAYERS as u32));
        let (score_ratio, score_ratio_standard_error) =
            ratio(&lagged, &unlagged, |row| row.score).unzip();
        let (bite_ratio, bite_ratio_standard_error) =
            ratio(&lagged, &unlagged, |row| row.tally.rivals.into()).unzip();
        Report {
            turns: findings.turns,
            turn_fidelity: share(findings.turns - findings.missed_turns, findings.turns),
            corrections_per_minute: f64::from(findings.corrections)
                / f64::from(self.minutes * PLAYERS as u32),
            response_p99_ticks: quantile(&mut findings.response_ticks, 0.99),
            ghost_error_p99_tiles: quantile(&mut findings.ghosts.errors, 0.99),
            ghost_deaths: findings.ghosts.deaths,
            unfair_death_share: unfair(&findings.ghosts),
            rival_error_p99_tiles: quantile(&mut findings.rivals.errors, 0.99),
            rival_deaths: findings.rivals.deaths,
            rival_unfair_death_share: unfair(&findings.rivals),
            player_ghost_error_p99_tiles: quantile(&mut findings.player_ghosts.errors, 0.99),
            player_ghost_deaths: findings.player_ghosts.deaths,
            player_ghost_unfair_death_share: unfair(&findings.player_ghosts),
            stall_recovery_p95_ms: quantile(&mut stalled.findings.recoveries_ms, 0.95),
            stall_recovery_max_ms: quantile(&mut stalled.findings.recoveries_ms, 1.0),
            score_ratio,
            score_ratio_standard_error,
            bite_ratio,
            bite_ratio_standard_error,
            deaths_shown: findings.deaths_shown,
            false_death_share: share(findings.false_deaths, findings.deaths_shown),
            desyncs: desyncs.sum(),
        }
    }

    /// Each round's result for the one lagged player, or for all four where nobody lags.
    fn results(&self, lagged: bool, runs: u32) -> Vec<Standing> {
        let run = |number: u32| {
            let seed = self.seed.wrapping_add(u64::from(number + 1) << 32);
            let network = Trial { seed, ..*self }
                .run(Purpose::Score { lagged })
                .network;
            let rows = network
                .finished
                .into_iter()
                .flat_map(|round| round.standings);
            rows.filter(|row| row.person.is_some() && (!lagged || row.seat == 0))
                .collect::<Vec<_>>()
        };
        (0..runs).into_par_iter().flat_map(run).collect()
    }

    fn run(&self, purpose: Purpose) -> Run {
        let mut run = Run::new(self, purpose);
        let judged = !matches!(purpose, Purpose::Score { .. });
        for tick in 1..=self.minutes * seconds(60) {
            if purpose == Purpose::Stalls && tick % STALL_INTERVAL_TICKS == 0 {
                run.stall((tick / STALL_INTERVAL_TICKS) as usize % PLAYERS);
            }
            run.tick(judged);
        }
        run
    }
}

/// The ratio of two means, with its standard error.
fn ratio(
    lagged: &[Standing],
    unlagged: &[Standing],
    value: fn(&Standing) -> u32,
) -> Option<(f64, f64)> {
    let mean_and_relative_error = |rows: &[Standing]| {
        let mut samples = Samples::default();
        rows.iter().for_each(|row| samples.add(value(row).into()));
        let is_enough = rows.len() > 1 && samples.mean() > 0.0;
        is_enough.then(|| (samples.mean(), samples.standard_error() / samples.mean()))
    };
    let ((top, top_error), (bottom, bottom_error)) =
        mean_and_relative_error(lagged).zip(mean_and_relative_error(unlagged))?;
    Some((top / bottom, top / bottom * top_error.hypot(bottom_error)))
}

impl Report {
    /// For each figure that is missing, why.
    pub fn gaps(&self) -> impl Iterator<Item = &'static str> {
        let figures = [
            (self.turn_fidelity, "turn_fidelity: nobody turned"),
            (
                self.unfair_death_share,
                "unfair_death_share: no ghost caught anyone",
            ),
            (
                self.rival_unfair_death_share,
                "rival_unfair_death_share: no paca caught a rival",
            ),
            (
                self.player_ghost_unfair_death_share,
                "player_ghost_unfair_death_share: no player's ghost caught anyone, as only in royale",
            ),
            (
                self.false_death_share,
                "false_death_share: no death was shown",
            ),
            (
                self.score_ratio,
                "score_ratio: it takes two finished rounds; raise --minutes or --score-runs",
            ),
            (
                self.bite_ratio,
                "bite_ratio: it takes two finished rounds in which rivals were caught",
            ),
        ];
        figures
            .into_iter()
            .filter(|(figure, _)| figure.is_none())
            .map(|(_, cause)| cause)
    }
}

impl Run {
    fn new(trial: &Trial, purpose: Purpose) -> Run {
        let mut network = Network::new(
            private_room(Settings {
                seed: Some(trial.seed),
                ..Settings::new(trial.rules)
            }),
            trial.seed,
        );
        for index in 0..PLAYERS {
            let lagged = !matches!(purpose, Purpose::Score { lagged } if !lagged || index > 0);
            match (lagged, trial.plain) {
                (true, true) => network.join_plain(trial.link),
                (true, false) => network.join(Join::new("Lagged", JoinRole::Player), trial.link),
                (false, _) => {
                    network.join(Join::new("Near", JoinRole::Player), LinkQuality::PERFECT)
                }
            };
            // Each takes the next seat before another asks, and all are in before the countdown ends.
            while network.room.roster().seats[index].bot.is_some() {
                assert!(network.now() < LONGEST_JOINING, "a player could not join");
                network.run(1);
            }
        }
        let player = |index| Player {
            person: Person::new(trial.seed, index),
            judge: Judge::default(),
            predicted: None,
        };
        Run {
            network,
            players: (0..PLAYERS).map(player).collect(),
            truth: Truth::default(),
            findings: Findings::default(),
        }
    }

    fn stall(&mut self, seat: usize) {
        let (state, end) = (self.network.room.state(), self.network.now() + STALL);
        let ticks_left = self
            .network
            .room
            .board()
            .time_limit()
            .map_or(Tick::MAX, |limit| limit - state.clock);
        if state.phase == Phase::Playing && ticks_left > 3 * TICK_RATE {
            self.network.peers[seat].stall(end);
            self.players[seat].judge.stall_end = Some(end);
        }
    }

    fn tick(&mut self, judged: bool) {
        let Run {
            network,
            players,
            truth,
            findings,
        } = self;
        let maze = network.room.board().maze.clone();
        network.tick(|seat, peer, now| {
            let player = &mut players[seat];
            if !judged && now < player.person.look_at {
                return;
            }
            let Some((position, scene)) =
                draw(peer, now, truth).filter(|(_, scene)| scene.food.is_subset(maze.food()))
            else {
                return;
            };
            let is_correction = judged
                && matches!(&peer.endpoint, Endpoint::Predicting(session)
                    if player.was_corrected(session, position as Tick, seat));
            let press = (now >= player.person.look_at)
                .then(|| player.person.look(now, &maze, &scene, seat))
                .flatten();
            if let Some(press) = press {
                peer.steer(now, press.dir);
            }
            if judged {
                let shown = Shown {
                    at: now,
                    position,
                    scene,
                    is_correction,
                };
                player.judge.note_frame(&maze, shown, seat, findings);
                press.inspect(|&press| player.judge.note_press(now, &maze, press, position));
            }
        });
        if judged || matches!(network.peers[0].endpoint, Endpoint::Plain(_)) {
            truth.push(Scene::of(network.room.board(), network.room.state()));
        }
        for (seat, player) in players.iter_mut().enumerate() {
            player.judge.weigh(&maze, truth, seat, findings);
        }
    }
}

/// What a client shows, and which moment of the game a key pressed now would act on. A plain
/// client is generously taken to act on the server's present.
fn draw(peer: &mut Peer, now: Duration, truth: &Truth) -> Option<(f64, Scene)> {
    match &mut peer.endpoint {
        Endpoint::Predicting(session) => Some((session.position(now), session.scene()?)),
        Endpoint::Plain(tick) => Some((truth.latest_tick().into(), truth.at(*tick)?.clone())),
    }
}

impl Player {
    /// Whether the client has changed its mind about where this player was in the last frame.
    fn was_corrected(&mut self, session: &Session, tick: Tick, seat: usize) -> bool {
        let Some(maze) = session.board().map(|board| &board.maze) else {
            return false;
        };
        let place = |state: State| {
            let me = &state.players[seat];
            // The shield marks the time just after a respawn.
            let in_play = state.phase == Phase::Playing
                && me.is_alive()
                && !me.is_shielded(state.clock + TICK_RATE);
            in_play.then(|| Place::of(&me.mover, state.clock))
        };
        let present = session
            .predict(tick)
            .and_then(place)
            .map(|place| (tick, place));
        let revision = std::mem::replace(&mut self.predicted, present).and_then(|(then, was)| {
            Some(was.distance(session.predict(then).and_then(place)?, maze.size()))
        });
        revision.is_some_and(|tiles| tiles > AGREEMENT_TILES)
    }
}
