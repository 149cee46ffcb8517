//! A beginner can win, and running away does not pay. `pacarena-balance` measures this more finely.

use pacarena_shared::bot::BotKind;
use pacarena_shared::game::{Difficulty, MAX_HANDICAP, RuleSet};
use pacarena_shared::settings::Settings;
use pacarena_tests::balance::models::{DECENT, IDLE, NOVICE, RUNNER};
use pacarena_tests::balance::{Guest, Series};

#[test]
fn against_pacers_a_novice_wins_some_rounds_and_one_who_never_steers_none() {
    let party = Settings::new(RuleSet::Party);
    let novice = Series::play(&party, &[NOVICE.into()], 0..60).win_share(0);
    assert!((0.1..0.5).contains(&novice), "{novice}");
    assert_eq!(
        Series::play(&party, &[IDLE.into()], 0..10).win_share(0),
        0.0
    );
}

#[test]
fn on_gentle_a_novice_is_seldom_caught() {
    let mut settings = Settings::new(RuleSet::Party);
    settings.options.difficulty = Difficulty::Gentle;
    let deaths = Series::play(&settings, &[NOVICE.into()], 0..15).deaths_a_minute(0);
    assert!(deaths < 1.5, "{deaths}");
}

#[test]
fn with_the_largest_handicap_a_novice_beats_a_decent_player() {
    let [without, with] = [0, MAX_HANDICAP].map(|handicap| {
        let guests = [
            Guest {
                model: NOVICE,
                handicap,
            },
            DECENT.into(),
        ];
        Series::play(&Settings::new(RuleSet::Party), &guests, 0..10).share_above(0, 1)
    });
    assert!(without < 0.5 && with > 0.5, "{without} and {with}");
}

#[test]
fn in_royale_running_away_seldom_wins() {
    let settings = Settings {
        bots: vec![BotKind::Careful],
        ..Settings::new(RuleSet::Royale)
    };
    let wins = Series::play(&settings, &[RUNNER.into()], 0..20).win_share(0);
    assert!(wins < 0.2, "{wins}");
}
