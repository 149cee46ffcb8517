//! The learning environment's observations, against the game and against the JSON view.

use std::sync::Arc;

use pacarena_shared::dice::Dice;
use pacarena_shared::settings::{GameRequest, Settings};
use pacarena_sim::environment::{
    Environment, EnvironmentError, ObservationKind, Task, TaskOptions, ViewReader,
};
use serde_json::{Value, json};

const WELCOME: &str = r#"{"welcome":{"seat":0}}"#;

fn task(request: &Value, observation: ObservationKind) -> Arc<Task> {
    let request: GameRequest = serde_json::from_value(request.clone()).unwrap();
    let options = TaskOptions {
        settings: Settings::from_request(&request).unwrap(),
        max_levels: u8::MAX,
        agents: 1,
        observation,
        ticks_per_step: 7,
        skip_countdowns: true,
        record: false,
    };
    Arc::new(Task::new(options).unwrap())
}

/// What `write` leaves in a buffer that held something else.
fn observation(task: &Task, write: impl FnOnce(&mut [u8])) -> Vec<f32> {
    let bytes = task.observation_bytes();
    let mut buffer = vec![f32::NAN; bytes.div_ceil(4)];
    let out = &mut bytemuck::cast_slice_mut(&mut buffer)[..bytes];
    write(out);
    match task.options().observation {
        ObservationKind::Grid => out.iter().map(|&byte| f32::from(byte) / 255.0).collect(),
        _ => buffer,
    }
}

/// Shows `check` every step of a game played at random.
fn wander(task: &Arc<Task>, seed: u64, mut check: impl FnMut(&Environment, Vec<f32>)) {
    let (mut environment, mut dice) = (
        Environment::new(Arc::clone(task), seed).unwrap(),
        Dice::new(seed, 0),
    );
    while !environment.status(0).terminated {
        let seen = observation(task, |out| environment.observe(0, out));
        check(&environment, seen);
        environment.step(&[Some(dice.below(4).into())]).unwrap();
    }
}

#[test]
fn an_outside_bot_gets_the_same_observations() {
    for request in [
        json!({"rules": "classic", "seats": 1}),
        json!({"rules": "labyrinth", "seats": 2, "maze": "prim:11x11"}),
        json!({"rules": "party", "teams": 2, "round_seconds": 40}),
        json!({"rules": "royale", "seats": 5, "round_seconds": 40, "bots": ["careful"]}),
    ] {
        for &kind in ObservationKind::ALL {
            let (task, mut steps) = (task(&request, kind), 0);
            let mut reader = ViewReader::new(Arc::clone(&task));
            wander(&task, 2, |environment, inside| {
                let [maze, view] = environment.messages();
                let outside = observation(&task, |out| {
                    assert!(!reader.read(WELCOME, out).unwrap());
                    assert!(steps > 0 || !reader.read(&maze, out).unwrap());
                    assert!(reader.read(&view, out).unwrap());
                });
                let is_close =
                    |(one, other): (&f32, &f32)| (one - other).abs() < 2e-4 && one.abs() <= 1.0;
                let fault = inside.iter().zip(&outside).position(|pair| !is_close(pair));
                assert_eq!(fault, None, "{request} {kind}: {view}");
                steps += 1;
            });
            assert!(steps > 50, "{request}");
        }
    }
}

#[test]
fn a_grid_shows_food_team_mates_pickups_and_the_flood() {
    let request = json!({"rules": "royale", "teams": 2, "round_seconds": 90, "bots": ["careful"]});
    let (task, mut seen) = (task(&request, ObservationKind::Grid), [0; 11]);
    let (height, width) = (task.shape()[1], task.shape()[2]);
    wander(&task, 1, |environment, grid| {
        let view = &serde_json::from_str::<Value>(&environment.messages()[1]).unwrap()["view"];
        let marks = |plane: usize, least: f32| {
            let marked =
                (0..width * height).filter(|at| grid[plane * width * height + at] >= least);
            marked
                .map(|at| json!([at % width, at / width]))
                .collect::<Vec<_>>()
        };
        let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
        assert_eq!(
            (marks(1, 1.0), marks(2, 1.0)),
            (list(&view["dots"]), list(&view["power"]))
        );
        assert_eq!(
            marks(4, 1.0).len(),
            usize::from(view["players"][2]["alive"] == true)
        );
        assert_eq!(marks(9, 0.1).len(), list(&view["pickups"]).len());
        assert_eq!(marks(10, 1.0), list(&view["flood"]["water"]));
        (0..11).for_each(|plane| seen[plane] += marks(plane, 0.2).len());
    });
    assert!(seen.iter().all(|&marks| marks > 0), "{seen:?}");
}

#[test]
fn a_small_maze_gives_the_values_that_the_docs_list() {
    let request = json!({"rules": "labyrinth", "seats": 1, "maze_text": "##########\n#o.P  . G#\n##########"});
    let first = |kind| {
        let task = task(&request, kind);
        observation(&task, |out| {
            Environment::new(Arc::clone(&task), 0)
                .unwrap()
                .observe(0, out)
        })
    };
    let features = first(ObservationKind::Features);
    assert_eq!(features[..8], [1.0, 0.05, 0.0, 0.0, 0.0, 1.0, 0.0, 1.0]);
    assert_eq!(features[8 + 16 + 6..], [1.0, 0.5, 0.5]);
    let paths = first(ObservationKind::Paths);
    let ways: Vec<&[f32]> = paths[5..].chunks(17).collect();
    assert!(ways[0].iter().all(|&value| value == 0.0));
    // To the left are a dot, a pellet and no threat. To the right the dot is farther.
    assert_eq!(
        ways[1][..11],
        [1.0, 1.0, 0.05, 1.0, 1.0, 0.8, 1.0, 0.0, 0.0, 0.0, 0.0]
    );
    assert_eq!((ways[3][3], ways[3][4], ways[3][9]), (4.0 / 6.0, 0.0, 0.5));
}

#[test]
fn only_paths_fit_another_game() {
    let other =
        Environment::new(task(&json!({"rules": "party"}), ObservationKind::Paths), 0).unwrap();
    for &kind in ObservationKind::ALL {
        let task = task(&json!({"rules": "labyrinth"}), kind);
        let read = ViewReader::new(task).read(&other.messages()[0], &mut []);
        assert_eq!(
            matches!(read, Err(EnvironmentError::OtherGame(_))),
            kind != ObservationKind::Paths
        );
    }
}
