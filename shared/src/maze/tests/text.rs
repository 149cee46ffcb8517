use super::{SAMPLES, maze};
use crate::maze::tests::awkward::awkward_maze;
use crate::maze::{Cell, Maze, MazeSpec};
use crate::units::Tile;

fn complaint(text: &str) -> String {
    text.parse::<Maze>().unwrap_err().to_string()
}

#[test]
fn a_maze_survives_being_written_and_read() {
    for original in (0..300).map(awkward_maze).chain([Maze::standard()]) {
        assert_eq!(maze(&original.to_string()), original, "\n{original}");
    }
}

#[test]
fn the_way_a_file_was_saved_makes_no_difference() {
    for text in SAMPLES {
        let indented: String = text.lines().map(|line| format!("  {line}\n")).collect();
        let saved = [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', "\r\r\n"),
            text.replace('\n', " \t\n"),
            text.replacen('\n', "\n ", 1),
            text.replace(' ', "\u{a0}"),
            text.trim_end().to_owned(),
            text.to_uppercase(),
            text.to_lowercase(),
            format!("\u{feff}\n \n{text}\n\t\n"),
            indented,
        ];
        for variant in saved {
            assert_eq!(variant.parse(), Ok(maze(text)), "{variant:?}");
        }
        let marked = format!("\u{feff}{text}");
        let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(Maze::from_file_bytes(&utf16), Ok(maze(text)));
    }
}

#[test]
fn a_ragged_maze_keeps_its_indents_and_is_filled_with_wall() {
    let ragged = maze("  ###\n###.#\n#1..####\n#####");
    assert_eq!(
        ragged.to_string(),
        "  ######\n###.####\n#P..####\n########\n"
    );
    assert_eq!(ragged.cell(Tile::new(0, 0)), Cell::Floor);
}

#[test]
fn each_kind_of_bad_file_is_refused_with_its_place() {
    let wide = ".".repeat(129);
    let tall = ".\n".repeat(129);
    for (text, expected) in [
        (
            "\n\n ####\n #.x#",
            "line 4, column 4: unknown character 'x'",
        ),
        ("#\t.#", "line 1, column 2: unknown character '\\t'"),
        ("#####\n#P#.#", "line 2, column 4: no paca can reach"),
        ("#.#..#", "line 1, column 2: no paca can reach"),
        ("#P.-o#", "line 1, column 5: no paca can reach"),
        ("####\n=..#\n####", "line 2, column 1: a tunnel mouth"),
        ("#####\n#.=.#\n#####", "line 2, column 3: a tunnel mouth"),
        (&wide, "line 1, column 129: a maze is at most 128 by 128"),
        (&tall, "line 129, column 1: a maze is at most 128 by 128"),
        ("#P G#", "the maze has nothing to eat"),
        (" \r\n", "the maze is empty"),
    ] {
        let complaint = complaint(text);
        assert!(complaint.starts_with(expected), "{text:?}: {complaint}");
    }
}

#[test]
fn names_are_read_as_they_are_written_and_bad_ones_are_refused() {
    for name in [
        "standard",
        "prim",
        "prim:5x127",
        "symmetric",
        "symmetric:128x21",
    ] {
        assert_eq!(name.parse::<MazeSpec>().unwrap().to_string(), name);
    }
    let bad = [
        "",
        "a.lay",
        "standard:28x31",
        "prim:",
        "prim:20x21",
        "prim:3x3",
    ];
    for name in bad
        .into_iter()
        .chain(["symmetric:19x21", "symmetric:129x999"])
    {
        assert!(name.parse::<MazeSpec>().is_err(), "{name}");
        assert!(serde_json::from_value::<MazeSpec>(name.into()).is_err());
    }
}
