use super::{SAMPLES, maze};
use crate::maze::tests::awkward::awkward_maze;
use crate::maze::{Cell, Maze, MazeSpec};
use crate::units::{Dir, Tile};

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
            text.replace('\n', "\n\n"),
            text.lines()
                .map(|line| {
                    line.chars()
                        .flat_map(|symbol| [symbol, ' '])
                        .chain(['\n'])
                        .collect::<String>()
                })
                .collect(),
            format!("{} {}\n{text}", maze(text).width(), maze(text).height()),
            format!("{}\n{}\n\n{text}", maze(text).height(), maze(text).width()),
            format!("{}\n{text}", maze(text).size()),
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
        (
            "#####\n#.=.#\n#####",
            "line 2, column 3: = is a tunnel mouth, which must be on the border; the house's door is -",
        ),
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

fn drawn(rows: &str) -> String {
    rows.replace('/', "\n")
}

#[test]
fn facing_gaps_in_the_border_are_a_tunnel_even_if_the_blanks_at_the_end_were_lost() {
    let tunnel = maze(&drawn(
        "#######/#P...o#/#.###.#/= ... =/#.###.#/#..G..#/#######",
    ));
    for row in ["  ...  ", "  ...", "  ... =", "= ..."] {
        let text = drawn(&format!(
            "#######/#P...o#/#.###.#/{row}/#.###.#/#..G..#/#######"
        ));
        assert_eq!(maze(&text), tunnel, "{row:?}");
    }
    let through_the_house = maze(&drawn(
        "#######/#P....#/#.#-#.#/  # #/#.###.#/#.....#/#######",
    ));
    assert!(through_the_house.wraps(Tile::new(0, 3), Dir::Left));
    let blank_row = maze(&drawn("#####/#P..#//#...#/#####"));
    assert!(blank_row.wraps(Tile::new(4, 2), Dir::Right));
}

#[test]
fn a_gap_keeps_its_dot_and_may_lead_up_and_down() {
    let dotted = maze(&drawn("##.##/#P..#/#...#/##.##"));
    assert!(dotted.exits(Tile::new(2, 0)).contains(Dir::Up));
    assert_eq!(dotted.food().len(), 7);
    assert_eq!(maze(&dotted.to_string()), dotted);
}

#[test]
fn a_lone_gap_a_sealed_notch_and_an_open_edge_are_no_tunnels() {
    for rows in [
        "#####/ P..#/#####",
        "## ##/#####/#P..#/#####/## ##",
        ".#./.P./.#.",
        "#####/#P..#/###.#/  #.#/###.#/#####",
    ] {
        let maze = maze(&drawn(rows));
        let wraps = |tile| Dir::ALL.iter().any(|&dir| maze.wraps(tile, dir));
        assert!(!maze.tiles().any(wraps), "{rows}");
    }
}

#[test]
fn another_games_meanings_are_refused_with_their_cause_and_place() {
    for (rows, code, line, column) in [
        (
            "1111111/1P...o1/1.111.1/1...G.1/1111111",
            "digits_as_tiles",
            1,
            1,
        ),
        ("111/1.1/111", "digits_as_tiles", 1, 1),
        ("#######/#0.P.0#/#######", "digits_as_tiles", 2, 2),
        ("=====/#P..#/=====", "border_not_wall", 1, 1),
        ("OOOOO/OP..O/OOOOO", "border_not_wall", 1, 1),
        (
            "#########/#...1...#/#.##-##.#/#.#234#.#/#.#####.#/#...P...#/#########",
            "sealed_start",
            4,
            4,
        ),
        ("9 9/#####/#P..#/#####", "sealed_start", 1, 1),
        (
            "#######/#P....#/#.#=#.#/#.#G#.#/#######",
            "tunnel_as_door",
            3,
            4,
        ),
        ("# # # #/# P x #/# # # #", "unknown_character", 2, 5),
    ] {
        let fault = drawn(rows).parse::<Maze>().unwrap_err();
        let at = fault.position().map(|at| (at.line, at.column));
        assert_eq!((fault.code(), at), (code, Some((line, column))), "{rows}");
    }
}

#[test]
fn a_maze_stored_by_an_earlier_release_is_read_as_it_was_played() {
    let stored = Maze::from_stored(&drawn("## ##/#P..#/## ##/#P# #/## ##"), false).unwrap();
    assert!(!stored.wraps(Tile::new(2, 0), Dir::Up));
}
