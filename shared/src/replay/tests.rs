use super::*;
use crate::dice::Dice;
use crate::game::{Entry, Input, Options, Outcome, State, Tally, step};
use crate::scene::{Place, PlayerView};
use crate::settings::Settings;
use crate::units::{Dir, seconds};

const START: Tick = 1_001;

/// A round in which every seat steers at random four times a second, with each tick's scene.
fn play(rules: RuleSet, seats: u8, seed: u64, ticks: Tick) -> (Recording, Vec<Scene>) {
    let board = Arc::new(
        Settings {
            seats,
            options: Options {
                teams: if seats == 6 { 3 } else { 0 },
                ..Options::default()
            },
            ..Settings::new(rules)
        }
        .board(seed, false)
        .unwrap(),
    );
    let (mut state, mut dice) = (State::new(&board, START), Dice::new(seed, 0));
    let mut recording = Recording::new(board.clone(), START);
    let mut scenes = vec![Scene::of(&board, &state)];
    for _ in 0..ticks {
        let mut input = |seat| match dice.below(6_000) {
            0 => Some(Input::enter(
                seat,
                Entry {
                    handicap: seat % 4,
                    ..Entry::person()
                },
            )),
            roll @ ..=400 => Some(Input::steer(seat, Dir::from_index(roll))),
            _ => None,
        };
        let inputs: Vec<_> = (0..seats).filter_map(&mut input).collect();
        step(&board, &mut state, &inputs);
        recording.record(state.tick, &inputs);
        scenes.push(Scene::of(&board, &state));
    }
    (recording, scenes)
}

/// Splits a scene into its places and all that a replay keeps exactly.
fn split(mut scene: Scene) -> (Vec<Place>, Scene) {
    scene
        .ghosts
        .iter_mut()
        .for_each(|ghost| ghost.target = None);
    (scene.places_mut().map(std::mem::take).collect(), scene)
}

/// The file with one section changed, and its checksum made right again.
fn altered(file: &[u8], section: usize, change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let original = Container::open(file).unwrap();
    let mut sections: Vec<_> = (0..).map_while(|index| original.section(index)).collect();
    change(&mut sections[section]);
    let mut container = Container::default();
    sections.iter().for_each(|section| container.push(section));
    container.to_file()
}

#[test]
fn playback_shows_what_was_played_in_any_order() {
    use RuleSet::*;
    let games = [
        (Party, 4, 11_101),
        (Party, 24, 900),
        (Classic, 1, 3_600),
        (Classic, 3, 3_599),
        (Royale, 5, 7_500),
        (Royale, 6, 4_000),
        (Labyrinth, 2, 2_000),
        (Party, 2, 0),
    ];
    for (seed, (rules, seats, ticks)) in (0..).zip(games) {
        let (recording, mut scenes) = play(rules, seats, seed, ticks);
        let mut replay = Replay::open(record(&recording, &[], &[])).unwrap();
        assert_eq!(
            (replay.ticks(), replay.rules()),
            (START..=START + ticks, Some(rules))
        );
        assert_eq!(replay.verify().unwrap().scene.tick, START + ticks);
        let size = replay.maze().size();
        scenes.retain(|scene| {
            (scene.tick - START).is_multiple_of(SAMPLE_TICKS) || scene.tick == recording.end
        });
        scenes
            .chunks_mut(500)
            .for_each(|part| Dice::new(seed, 1).shuffle(part));
        for scene in scenes.into_iter().rev() {
            let (shown_places, shown) = split(replay.scene_at(scene.tick).unwrap());
            let (true_places, truth) = split(scene);
            assert_eq!(shown, truth, "seed {seed}");
            for (shown, place) in shown_places.into_iter().zip(true_places) {
                assert!(
                    shown.distance(place, size) < 0.12,
                    "seed {seed}, tick {}",
                    truth.tick
                );
            }
        }
    }
}

#[test]
fn between_samples_actors_glide_and_never_cross_the_maze() {
    let (recording, scenes) = play(RuleSet::Party, 4, 7, 7_300);
    let mut replay = Replay::open(record(&recording, &[], &[])).unwrap();
    let size = replay.maze().size();
    for pair in scenes.windows(2).step_by(2) {
        let shown = replay.scene_at(pair[1].tick).unwrap();
        for ((shown, before), now) in shown.places().zip(pair[0].places()).zip(pair[1].places()) {
            let error = shown.distance(now, size).min(shown.distance(before, size));
            assert!(error < 0.3, "tick {}: {shown:?} for {now:?}", pair[1].tick);
        }
    }
}

#[test]
fn three_minutes_of_four_seats_take_under_50_kb() {
    let (recording, scenes) = play(RuleSet::Party, 4, 3, seconds(183));
    assert!(scenes.last().unwrap().outcome.is_some());
    let bytes = record(&recording, &[], &[]).len();
    assert!(bytes < 50_000, "{bytes} bytes");
}

#[test]
fn the_cast_follows_the_seats() {
    let change = |tick, seat, name: &str| CastChange {
        tick,
        seat,
        name: name.into(),
        bot: false,
    };
    let cast = [
        change(START, 1, "Bo"),
        change(START, 0, "Al"),
        change(START + 50, 1, "Zoé"),
    ];
    let replay = Replay::open(record(&play(RuleSet::Party, 2, 0, 100).0, &cast, &[])).unwrap();
    let names = |tick| {
        replay
            .cast_at(tick)
            .map(|change| &*change.name)
            .collect::<Vec<_>>()
    };
    assert_eq!(names(START + 49), ["Al", "Bo"]);
    assert_eq!(names(START + 50), ["Al", "Zoé"]);
}

#[test]
fn the_standings_are_those_that_were_stored_or_else_those_of_the_last_scene() {
    let (recording, scenes) = play(RuleSet::Party, 2, 0, 900);
    let cast = [CastChange {
        tick: START,
        seat: 1,
        name: "Bo".into(),
        bot: false,
    }];
    let derived = Replay::open(record(&recording, &cast, &[]))
        .unwrap()
        .standings()
        .unwrap();
    let bo = derived
        .iter()
        .find(|standing| standing.person.is_some())
        .unwrap();
    assert_eq!((&*bo.name, bo.score), ("Bo", scenes[900].players[1].score));
    assert!(derived.len() == 2 && derived[0].score >= derived[1].score);

    let leaver = Standing {
        name: "Al".into(),
        score: 310,
        left: true,
        last_tick: START + 400,
        ..bo.clone()
    };
    let stored = [derived, vec![leaver]].concat();
    assert_eq!(
        Replay::open(record(&recording, &cast, &stored))
            .unwrap()
            .standings(),
        Ok(stored.clone())
    );

    let replay = Replay::open(record(&recording, &cast, &stored)).unwrap();
    assert_eq!(replay.renamed("Cy", "?"), None);
    let mut renamed = Replay::open(replay.renamed("bO", "?").unwrap()).unwrap();
    assert!(renamed.verify().unwrap().rerun);
    assert_eq!(renamed.cast_at(START).next().unwrap().name, "?");
    assert!(
        renamed
            .standings()
            .unwrap()
            .iter()
            .all(|standing| standing.name != "Bo")
    );
}

#[test]
fn a_replay_of_older_rules_is_checked_for_wholeness_and_not_run_again() {
    let file = include_bytes!("version-1.pacreplay");
    let mut replay = Replay::open(file.to_vec()).unwrap();
    assert!(!replay.verify().unwrap().rerun);
    // The last one standing did not have the highest score.
    let best = replay.standings().unwrap().remove(0);
    assert_eq!((best.seat, best.score, best.won), (0, 6_480, true));

    let mut hollow = Container::open(file).unwrap();
    hollow.replace(FIRST_CHUNK_SECTION, &[0; 6]);
    assert!(matches!(
        Replay::open(hollow.to_file()).unwrap().verify(),
        Err(ReplayError::Damaged(_))
    ));
}

#[test]
fn every_cut_and_every_flipped_bit_is_noticed() {
    let file = record(&play(RuleSet::Party, 2, 0, 300).0, &[], &[]);
    let error = |file: &[u8]| Replay::open(file.to_vec()).unwrap_err();
    for length in 1..file.len() {
        assert_eq!(error(&file[..length]), ReplayError::Truncated);
    }
    for index in 0..file.len() {
        let mut flipped = file.clone();
        flipped[index] ^= 1 << (index % 8);
        error(&flipped);
    }
    assert_eq!(error(b"<html>"), ReplayError::NotAReplay);
    assert_eq!(error(b"PACARENA\x07\0\0\0"), ReplayError::UnknownVersion(7));
}

#[test]
fn other_inputs_still_play_but_do_not_verify() {
    let (honest, _) = play(RuleSet::Party, 4, 1, 600);
    let forged = (honest.board.setup, play(RuleSet::Party, 4, 2, 600).0.inputs);
    let file = altered(&record(&honest, &[], &[]), INPUTS_SECTION, |inputs| {
        *inputs = codec::encode(&forged)
    });
    let mut replay = Replay::open(file).unwrap();
    assert!(replay.scene_at(START + 600).is_ok());
    assert_eq!(replay.verify(), Err(ReplayError::Mismatch { minute: 1 }));
}

#[test]
fn damage_under_a_right_checksum_is_an_error_or_a_scene_that_can_be_drawn() {
    let file = record(&play(RuleSet::Royale, 3, 1, 900).0, &[], &[]);
    let mut refused = 0;
    for seed in 0..600 {
        let mut dice = Dice::new(seed, 0);
        let damaged = altered(&file, seed as usize % 3, |section| {
            let index = dice.below(section.len() as u32) as usize;
            section[index] = dice.below(256) as u8;
        });
        let shown = Replay::open(damaged)
            .and_then(|mut replay| Ok((replay.scene_at(START + 899)?, replay)));
        match shown {
            Ok((scene, replay)) => {
                assert!(scene.food.is_subset(replay.maze().food()), "seed {seed}")
            }
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 100, "{refused}");
}

/// The file is never made again: a new format gets a new file beside it.
#[test]
fn a_stored_replay_of_version_1_still_plays() {
    let mut replay = Replay::open(include_bytes!("version-1.pacreplay").to_vec()).unwrap();
    let end = replay.scene_at(Tick::MAX).unwrap();
    assert_eq!(
        end.players
            .iter()
            .map(|player| player.score)
            .collect::<Vec<_>>(),
        [6_480, 2_400, 7_640]
    );
    assert_eq!(
        (replay.rules(), end.outcome),
        (Some(RuleSet::Royale), Some(Outcome::Finished))
    );

    let scenes = replay
        .ticks()
        .step_by(14)
        .map(|tick| replay.scene_at(tick).unwrap());
    let seen: Vec<u8> = scenes.flat_map(|scene| version_1_fields(&scene)).collect();
    assert_eq!(crc32fast::hash(&seen), 171716891);
}

/// All that version 1 keeps of a scene, whatever has been added or renamed since.
fn version_1_fields(scene: &Scene) -> Vec<u8> {
    let player_fields = |player: &PlayerView| {
        let Tally {
            dots,
            pellets,
            ghosts,
            rivals,
            fruit,
            deaths,
            ..
        } = player.tally;
        let caught = player.caught.map(|capture| (capture.tick, capture.by));
        codec::encode(&(
            (player.place, player.dir, player.wanted, player.role, caught),
            (player.power_ticks, player.shield_ticks, player.comebacks),
            (player.prize, dots, pellets, ghosts, rivals, fruit, deaths),
        ))
    };
    let players: Vec<_> = scene.players.iter().map(player_fields).collect();
    let ghosts = scene.ghosts.iter();
    let ghosts: Vec<_> = ghosts
        .map(|ghost| (ghost.place, ghost.dir, ghost.mode, ghost.fright_ticks))
        .collect();
    let fruit = scene.fruit.map(|view| (view.fruit, view.tile, view.ticks));
    codec::encode(&(
        (scene.phase, scene.phase_ticks, scene.level),
        (scene.round_ticks, scene.fright_ticks, fruit),
        (&scene.winners, &scene.food, players, ghosts),
    ))
}
