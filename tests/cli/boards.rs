//! Boards, short moves and labels in the terminal player.

use std::fs;

use crate::{play::events, stdout_with};

const GRAPH: &str = "graph:data/examples/moves.csv";

#[track_caller]
fn assert_shows(arguments: &str, input: &str, fragments: &[&str]) {
    let text = stdout_with(&format!("play {arguments}"), input);
    let text = text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
    for fragment in fragments {
        assert!(text.contains(fragment), "no {fragment:?} in\n{text}");
    }
}

#[test]
fn every_board_takes_short_moves() {
    let harbour = format!("{GRAPH} harbour");
    let ways = [
        (
            "chomp 3x4",
            "bite at row 2, column 3",
            "bite 2 3|Bite 2,3|2 3|bite row 2 column 3|play 2 3",
        ),
        ("cram 3x4", "cover (1, 2) and (2, 2)", "cover 1 2 2 2|cover 2,2 1,2|1 2 2 2"),
        ("wythoff 4,6", "take 2 from both heaps", "take 2 both|2 4|move 2 4"),
        ("wythoff 40,60", "take 2 from the second heap", "take 2 second"),
        ("silver-dollar 2,5", "slide the coin from 5 to 3", "slide 5 3|5 3"),
        ("hackenbush 0-1,1-2,1-3", "cut 1-2", "cut 1 2|cut 2-1"),
        ("node-kayles path:12", "take vertex 10", "take 10|10"),
        ("node-kayles a-b,b-c", "take vertex b", "take b|go b"),
        (&harbour, "move from harbour to old bridge", "go old bridge|old bridge"),
        ("dd 31 + chomp 2x2", "part 2: bite at row 2, column 1", "bite 2 1|2: 2 1"),
        ("nim 3 + chomp 2x2", "part 1: take 2 from 3, leaving 1", "take 2|3 -> 1"),
    ];
    for (start, name, lines) in ways {
        for line in lines.split('|') {
            assert_eq!(events(start, line)[1]["move"], name, "{line}");
        }
    }
}

#[test]
fn a_doubtful_short_move_is_refused() {
    let mistakes = [
        ("wythoff 4,6", "take 2", "several moves"),
        ("wythoff 4,6", "take 2 4", "no legal move"),
        ("chomp 3x4", "bite 1 1", "no legal move"),
        ("chomp 3x4", "2,2", "no move leads"),
        ("chomp 2x2 2x2", "bite 2 2", "several parts"),
        ("nim 3 + node-kayles path:4", "take 2", "several parts"),
        ("dd 31 + chomp 2x2", "2 1", "which part"),
    ];
    for (start, line, cause) in mistakes {
        let refusal = &events(start, line)[1];
        assert!(
            refusal["message"].as_str().is_some_and(|text| text.contains(cause)),
            "{line}: {refusal}"
        );
    }
}

#[test]
fn the_terminal_draws_each_board() {
    assert_shows("cram 2x2", "cover 1 1 2 1\n", &["1  ┌┐ ┏┓\n   2  └┘ ┗┛"]);
    assert_shows("chomp 2x2 --level tough", "bite 1 2\n", &["1  ☠\n   2 [×]"]);
    assert_shows("wythoff 1,2", "", &["0  1  2\n   1  ·  ·  Q\n   0  ·  ·  ·"]);
    assert_shows("wythoff 2,31", "", &["The first heap has 2\n     ●●\n"]);
    assert_shows("silver-dollar 1,3", "", &["·  ●  ·  ●\n      0  1  2  3"]);
    assert_shows("node-kayles queens:3", "take 4\n", &["× [Q] ×"]);
    assert_shows("node-kayles path:3", "", &["0⠒⠒⠒⠒1⠒⠒⠒⠒2"]);
    assert_shows("node-kayles F~~~w", "", &["3 - 0 1 2 4 5 6"]);
    assert_shows("hackenbush 0-1", "", &["1\n", "⠒0⠒"]);
    assert_shows(
        &format!("{GRAPH} harbour"),
        "",
        &["●harbour", "From harbour to: market, old bridge"],
    );
    assert_shows("nim 3 5", "why\n", &["3 = 0 1 1\n  5 = 1 0 1\n  ---------\n  6 = 1 1 0"]);
}

#[test]
fn the_picture_of_a_large_graph_follows_play() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("long.csv");
    fs::write(&file, (0..200).map(|n| format!("v{n},v{}\n", n + 1)).collect::<String>()).unwrap();
    let input = "#1\n".repeat(100);
    assert_shows(
        &format!("graph:{} v0", file.display()),
        &input,
        &["From v60 to: v61", "From v198 to: v199"],
    );
}

#[test]
fn a_part_keeps_its_label() {
    let start = "deletions 31 + kayles 2 + nim 2 5 --first computer --level easy --seed 12";
    let fragments = [
        "Computer: part 2 (Kayles): take the whole heap of 2.",
        "2: kayles gone ○○\n  3: nim    2 ●●\n  4: nim    5 ●●●●●",
        "nothing is left of part 2",
        "Part 4, nim 5",
        "You: part 3 (Nim): take 1 from 2",
    ];
    assert_shows(start, "2: take 1\nwhy\npart 3 (Nim): take 1\n", &fragments);
    // A program sees only the position, in which that heap is now the second part.
    assert_eq!(events(start, "2: take 1")[3]["move"], "part 2: take 1 from 2, leaving 1");

    let fragments =
        ["1b:    4", "You: part 1b: take 1 from 4, leaving 1 and 2", "part 1a: ", "1b1:", "1b2:"];
    assert_shows(
        "kayles 9 --first computer --level tough --seed 1",
        "1b: 4 -> 1 2\nmoves\n",
        &fragments,
    );
}
