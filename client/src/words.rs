//! Numbers as people read them.

use pacarena_shared::units::{TICK_RATE, Tick};

/// `1234567` as "1,234,567".
pub fn grouped(number: u32) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// Minutes and seconds, rounded up so that a clock shows 0:00 only at the end.
pub fn clock(ticks: Tick) -> String {
    let seconds = ticks.div_ceil(TICK_RATE);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// "1 win", "2 wins".
pub fn counted(count: u32, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        grouped(count),
        if count == 1 { "" } else { "s" }
    )
}

/// A name such as "party" with a capital first letter.
pub fn capitalised(name: impl ToString) -> String {
    let mut name = name.to_string();
    if let Some(first) = name.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        assert_eq!(
            [0, 999, 1005, 3_333_360].map(grouped),
            ["0", "999", "1,005", "3,333,360"]
        );
        assert_eq!(
            [0, 1, 3541, 10_800].map(clock),
            ["0:00", "0:01", "1:00", "3:00"]
        );
        assert_eq!([counted(1, "win"), counted(2, "win")], ["1 win", "2 wins"]);
    }
}
