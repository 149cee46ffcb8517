use serde_json::{Value, json};

use super::*;

fn change(settings: &Settings, request: Value) -> Result<Settings, String> {
    let request: GameRequest =
        serde_json::from_value(request).map_err(|error| error.to_string())?;
    settings
        .changed(&request)
        .map_err(|error| error.to_string())
}

fn ask(request: Value) -> Result<Settings, String> {
    change(&Settings::new(RuleSet::Party), request)
}

fn unusual() -> Settings {
    let request = json!({"rules": "royale", "maze_text": "#####\n#P.P#\n#...#\n#####", "seats": 2, "bots": ["ace"], "seed": 7,
        "round_seconds": 45, "wins_needed": 3, "teams": 2, "difficulty": " Hard", "pickups": false});
    ask(request).unwrap()
}

#[test]
fn a_change_keeps_what_it_omits() {
    assert_eq!(change(&unusual(), json!({})), Ok(unusual()));
    assert_eq!(
        change(&unusual(), json!({"seats": 4})),
        Ok(Settings {
            seats: 4,
            ..unusual()
        })
    );
    assert_eq!(
        change(&unusual(), json!({"rules": "party"})),
        Ok(Settings {
            rules: RuleSet::Party,
            ..unusual()
        })
    );
    let cleared = change(
        &unusual(),
        json!({"round_seconds": 0, "wins_needed": 0, "teams": 0}),
    )
    .unwrap();
    assert_eq!(
        (
            cleared.options.round_seconds,
            cleared.wins_needed,
            cleared.options.teams
        ),
        (None, 0, 0)
    );
}

#[test]
fn other_rules_drop_what_means_nothing_there_and_bring_their_maze_if_none_was_chosen() {
    let classic = change(&unusual(), json!({"rules": "classic"})).unwrap();
    let options = Options {
        difficulty: Difficulty::Hard,
        ..Options::default()
    };
    assert_eq!(
        (classic.options, classic.wins_needed, classic.maze),
        (options, 0, unusual().maze)
    );
    let crowd = ask(json!({"seats": 20})).unwrap();
    assert_eq!(
        change(&crowd, json!({"rules": "classic"})),
        Ok(Settings::new(RuleSet::Classic))
    );
}

#[test]
fn omitted_seats_give_way_to_teams_and_to_a_small_maze() {
    for (request, seats) in [
        (json!({"teams": 3}), 6),
        (json!({"maze_text": "#...#"}), 3),
        (json!({"maze_text": "#...#", "teams": 2}), 2),
    ] {
        assert_eq!(ask(request).unwrap().seats, seats);
    }
}

#[test]
fn a_bad_request_is_refused_by_the_name_of_its_field() {
    for (request, complaint) in [
        (json!({"password": "x"}), "unknown field `password`"),
        (
            json!({"round_seconds": 4}),
            "round_seconds is from 5 to 3600",
        ),
        (
            json!({"round_seconds": 65_596}),
            "round_seconds is from 5 to 3600",
        ),
        (json!({"wins_needed": 100}), "wins_needed is from 1 to 99"),
        (json!({"teams": 1}), "teams is from 2 to 4"),
        (json!({"teams": 100}), "teams is from 2 to 4"),
        (json!({"teams": 258}), "teams is from 2 to 4"),
        (
            json!({"teams": 2, "seats": 5}),
            "5 seats do not make 2 even teams",
        ),
        (
            json!({"difficulty": "easy"}),
            "unknown difficulty \"easy\": choose from gentle, normal, hard",
        ),
        (
            json!({"rules": "classic", "teams": 2}),
            "teams is only for rules with rivals",
        ),
        (
            json!({"rules": "labyrinth", "pickups": true}),
            "pickups is only for rules with rivals",
        ),
    ] {
        let error = ask(request).unwrap_err();
        assert!(error.starts_with(complaint), "{error}");
    }
}

#[test]
fn settings_survive_being_stored() {
    for settings in RuleSet::ALL
        .iter()
        .map(|&rules| Settings::new(rules))
        .chain([unusual()])
    {
        assert_eq!(
            crate::codec::decode::<Settings>(&crate::codec::encode(&settings)).unwrap(),
            settings
        );
    }
}

#[test]
fn only_like_games_share_a_table() {
    for (request, table) in [
        (
            json!({"wins_needed": 3, "round_seconds": 180, "bots": ["pacer"]}),
            Ok("party"),
        ),
        (json!({"rules": "classic"}), Ok("classic")),
        (
            json!({"rules": "classic", "seats": 1, "bots": ["ace"]}),
            Ok("classic-solo"),
        ),
        (json!({"maze": "prim"}), Err(Unranked::Maze)),
        (json!({"seats": 2}), Err(Unranked::Seats)),
        (json!({"bots": ["random"]}), Err(Unranked::Bots)),
        (json!({"seed": 1}), Err(Unranked::Seed)),
        (json!({"round_seconds": 181}), Err(Unranked::RoundSeconds)),
        (json!({"teams": 2}), Err(Unranked::Teams)),
        (json!({"difficulty": "gentle"}), Err(Unranked::Difficulty)),
        (json!({"pickups": false}), Err(Unranked::Pickups)),
    ] {
        let found = ask(request).unwrap().table();
        assert_eq!(
            found.map(|table| table.to_string()),
            table.map(str::to_owned)
        );
        assert_eq!(found, table.map(|name| name.parse().unwrap()));
    }
}
