//! Prints who wins, for the tables of docs/rules.md.

use std::ops::Range;

use clap::{Parser, ValueEnum};
use pacarena_shared::bot::BotKind;
use pacarena_shared::game::{Difficulty, MAX_HANDICAP, RuleSet};
use pacarena_shared::settings::Settings;
use pacarena_tests::balance::models::{DECENT, DECENT_PLAYERS, EVADERS, IDLE, Model, NOVICES};
use pacarena_tests::balance::{Guest, Series};

/// Plays model people against the built-in bots, and prints how they fare.
#[derive(Parser)]
struct Arguments {
    /// What to measure; by default everything.
    parts: Vec<Part>,
    /// Rounds for each figure.
    #[arg(long, default_value_t = 400, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// The first round's seed.
    #[arg(long, default_value_t = 0)]
    seed: u32,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Pacer,
    Gentle,
    Hard,
    Handicap,
    Royale,
    Equals,
}

fn main() {
    let Arguments {
        mut parts,
        rounds,
        seed,
    } = Arguments::parse();
    if parts.is_empty() {
        parts = Part::value_variants().to_vec();
    }
    for part in parts {
        let seeds = u64::from(seed)..u64::from(seed) + u64::from(rounds);
        match part {
            Part::Pacer => against_pacer(Difficulty::Normal, seeds),
            Part::Gentle => against_pacer(Difficulty::Gentle, seeds),
            Part::Hard => against_pacer(Difficulty::Hard, seeds),
            Part::Handicap => handicap(seeds),
            Part::Royale => royale(seeds),
            Part::Equals => equals(seeds),
        }
    }
}

fn of_bots(rules: RuleSet, bot: BotKind) -> Settings {
    Settings {
        bots: vec![bot],
        ..Settings::new(rules)
    }
}

fn print_guest(settings: &Settings, model: Model, seeds: Range<u64>) {
    let series = Series::play(settings, &[model.into()], seeds);
    println!(
        "  {:18} wins {:5.1}%, caught {:.2} a minute (a bot {:.2}), scores {:5.0} (a bot {:5.0}), {:.0} s",
        model.name,
        100.0 * series.win_share(0),
        series.deaths_a_minute(0),
        series.deaths_a_minute(1),
        series.mean_score(0),
        series.mean_score(1),
        series.mean_seconds(),
    );
}

fn against_pacer(difficulty: Difficulty, seeds: Range<u64>) {
    println!("party on {difficulty}, against three pacer");
    let mut settings = Settings::new(RuleSet::Party);
    settings.options.difficulty = difficulty;
    for model in NOVICES.into_iter().chain(DECENT_PLAYERS).chain([IDLE]) {
        print_guest(&settings, model, seeds.clone());
    }
}

fn handicap(seeds: Range<u64>) {
    println!(
        "party with two pacer: rounds ranked above a decent player, with the largest handicap"
    );
    for model in NOVICES {
        let guests = [
            Guest {
                model,
                handicap: MAX_HANDICAP,
            },
            DECENT.into(),
        ];
        let series = Series::play(&Settings::new(RuleSet::Party), &guests, seeds.clone());
        println!(
            "  {:18} {:5.1}%",
            model.name,
            100.0 * series.share_above(0, 1)
        );
    }
}

fn royale(seeds: Range<u64>) {
    for bot in [BotKind::Careful, BotKind::Pacer] {
        println!("royale, against three {bot}");
        for model in EVADERS.into_iter().chain([IDLE, NOVICES[0], DECENT]) {
            print_guest(&of_bots(RuleSet::Royale, bot), model, seeds.clone());
        }
    }
}

fn equals(seeds: Range<u64>) {
    println!("careful against itself: wins by seat or team, and changes of lead in a round");
    for rules in [RuleSet::Party, RuleSet::Royale] {
        for (seats, teams) in [(4, 0), (4, 2), (6, 3), (8, 4)] {
            let mut settings = Settings {
                seats,
                ..of_bots(rules, BotKind::Careful)
            };
            settings.options.teams = teams;
            let series = Series::play(&settings, &[], seeds.clone());
            let sides = usize::from(if teams == 0 { seats } else { teams });
            let shares = (0..sides).map(|side| format!("{:.1}%", 100.0 * series.win_share(side)));
            let shares = shares.collect::<Vec<_>>().join(" ");
            println!(
                "  {rules}, {seats} seats, {teams} teams: {shares}; {:.1} changes",
                series.mean_lead_changes()
            );
        }
    }
}
