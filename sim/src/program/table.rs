//! Tables for the terminal.

use console::{Alignment, measure_text_width, pad_str};

/// The first column is set to the left, and the rest to the right.
pub fn table<const N: usize>(heads: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows: Vec<[String; N]> = [heads.map(str::to_owned)].into_iter().chain(rows).collect();
    let widths: [usize; N] = std::array::from_fn(|column| {
        let cells = rows.iter().map(|row| measure_text_width(&row[column]));
        cells.max().unwrap_or(0)
    });
    let line = |row: &[String; N]| {
        let cells: [_; N] = std::array::from_fn(|column| {
            let side = if column == 0 {
                Alignment::Left
            } else {
                Alignment::Right
            };
            pad_str(&row[column], widths[column], side, None)
        });
        cells.join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
