//! `pacarena-lag`

use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use pacarena_shared::cli;
use pacarena_shared::game::RuleSet;
use pacarena_tests::lag::Trial;
use pacarena_tests::statistics::print_report;
use pacarena_tests::virtual_net::LinkQuality;

/// Measures how much lag can be felt, with the real client and room on virtual time.
#[derive(Parser)]
#[command(name = "pacarena-lag")]
struct Arguments {
    /// The round trip, in milliseconds
    #[arg(long, default_value_t = 150, value_parser = clap::value_parser!(u64).range(..=1000))]
    rtt: u64,
    /// The most that a packet takes longer, in milliseconds
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u64).range(..=1000))]
    jitter: u64,
    /// The share of packets lost, in percent
    #[arg(long, default_value_t = 1.0, value_parser = |text: &str| within(text, 0.0, 30.0))]
    loss: f64,
    /// The mean length of a run of lost packets
    #[arg(long, default_value_t = 1.0, value_parser = |text: &str| within(text, 1.0, 20.0))]
    burst: f64,
    /// Simulated minutes of play
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=6000))]
    minutes: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value_t = RuleSet::Party)]
    rules: RuleSet,
    /// Use a client that predicts nothing
    #[arg(long)]
    plain: bool,
    /// Further runs, each as long, that the score ratio is taken over
    #[arg(long, default_value_t = 16)]
    score_runs: u32,
    #[arg(long)]
    json: bool,
}

fn within(text: &str, least: f64, most: f64) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|number| (least..=most).contains(number))
        .ok_or(format!("expected a number from {least} to {most}"))
}

fn main() -> ExitCode {
    cli::main(run)
}

fn run(arguments: Arguments) -> anyhow::Result<()> {
    let Arguments {
        rtt,
        jitter,
        loss,
        burst,
        minutes,
        seed,
        rules,
        plain,
        score_runs,
        json,
    } = arguments;
    let link = LinkQuality {
        jitter: Duration::from_millis(jitter),
        loss: loss / 100.0,
        burst,
        ..LinkQuality::delayed(rtt)
    };
    let report = Trial {
        rules,
        link,
        minutes,
        seed,
        plain,
        score_runs,
    }
    .measure();
    print_report(&report, json);
    report.gaps().for_each(|gap| eprintln!("no {gap}"));
    Ok(())
}
