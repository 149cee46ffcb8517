//! Summaries of measurements.

use serde::Serialize;

/// The value that `share` of the samples are no greater than.
pub fn quantile(samples: &mut [f32], share: f64) -> Option<f32> {
    let rank = ((samples.len() as f64 * share).ceil() as usize).checked_sub(1)?;
    Some(*samples.select_nth_unstable_by(rank, f32::total_cmp).1)
}

/// Prints a report as one JSON object, or as a line for each of its fields.
pub fn print_report(report: &impl Serialize, json: bool) {
    let text = serde_json::to_string(report).expect("reports encode");
    if json {
        return println!("{text}");
    }
    for field in text.trim_matches(['{', '}']).split(',') {
        let (name, value) = field.split_once(':').unwrap_or((field, ""));
        let rounded = value.parse::<f64>().map_or("-".to_owned(), |number| {
            ((number * 1e4).round() / 1e4).to_string()
        });
        println!("{:<36}{rounded}", name.trim_matches('"'));
    }
}

/// The number that follows `name` at the start of a line.
pub fn number_after(text: &str, name: &str) -> f64 {
    let line = text.lines().find_map(|line| line.strip_prefix(name));
    line.and_then(|rest| rest.split_whitespace().next()?.parse().ok())
        .unwrap_or_else(|| panic!("no {name}"))
}
