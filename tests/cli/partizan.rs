//! Partizan games and the two calculators.

use rand::{SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use crate::{
    assert_fails, assert_fails_with, grundy, json, remarks, run_with, stdout, stdout_with,
};

#[test]
fn an_expression_may_start_with_a_minus_sign() {
    for (command, answer) in [
        ("partizan -1/2", "-1/2"),
        ("partizan -{1|0} + 1", "{1|0}"),
        ("partizan -v --format text", "^"),
        ("partizan -heat(*,1) - -1", "{2|0}"),
        ("surreal -w", "-w"),
        ("surreal --time-limit 60 -omega < -1", "true"),
        ("surreal 1/(w-1) --terms 2", "w^(-1) + w^(-2) + ..."),
        ("surreal w+1 --terms 2", "w + 1"),
    ] {
        assert_eq!(stdout(command), format!("{answer}\n"));
    }
    assert_eq!(json("value partizan -1/2 + nim 1")["value"], "-1/2*");
    for (text, value) in
        [("{1 | 0}", "{1|0}"), ("1 + * - 1/2", "1/2*"), ("1 + nim 2", "1*2"), ("1 2", "3")]
    {
        let output = grundy("value partizan --format json").arg(text).output().unwrap();
        assert_eq!(
            serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["value"],
            value
        );
    }
    assert!(stdout("partizan -h").contains("Usage"));
}

#[test]
fn the_calculators_read_files_and_their_own_tables() {
    let table = stdout_with("partizan --input - --format csv", "{0,*|0}\n+-1\n-1/2 < 0\n");
    assert_eq!(table, "expression,value\n\"{0,*|0}\",^*\n'+-1,'+-1\n'-1/2 < 0,true\n");
    assert_eq!(stdout_with("partizan --input -", table), "^*\n+-1\ntrue\n");
    assert_fails_with("surreal --input -", "w\n1/0\n", 2, &["line 2", "division by zero"]);
}

#[test]
fn a_value_has_the_moves_of_both_players() {
    let answer = json("value domineering 2x3 + kayles 1 --max-moves 1");
    assert_eq!(answer["value"], "{2*|-1/2*}");
    assert_eq!([&answer["outcome"], &answer["temperature"], &answer["mean"]], ["N", "5/4", "3/4"]);
    let moves = answer["winning_moves"].as_array().unwrap();
    assert_eq!(Vec::from_iter(moves.iter().map(|each| &each["player"])), ["left", "right"]);
    assert_eq!(moves[0]["move"], "part 1: cover (1, 2) and (2, 2)");
    assert_eq!(answer["moves_truncated"], true);
    assert_eq!(json("value col path:3/0:b --outcome-only")["value"], json!(null));
    assert!(stdout("value clobber LLR --explain").contains("Right's options have the value *."));
}

#[test]
fn families_give_tables_and_counts() {
    assert_eq!(
        stdout("table domineering 2x2..4"),
        "position,value,outcome,temperature,mean,a\n2x2,'+-1,N,1,0,2\n2x3,{2|-1/2},N,'5/4,'3/4,3\n2x4,Miny(2),R,0,0,4\n"
    );
    assert_eq!(json("table domineering 1..3x1..3 --only -1").as_array().unwrap().len(), 2);
    assert_eq!(json("table domineering 1..3x1..3 --only L").as_array().unwrap().len(), 2);
    assert_eq!(stdout("table domineering 1..2x1..2 --grid"), "a\\b,1,2\n1,0,-1\n2,1,'+-1\n");
    assert_eq!(json("table nim 0..2 + partizan ^")[2]["value"], "^*2");
    assert_eq!(json("table partizan {{n}|v} --for n=1..2")[1]["value"], "{2|v}");
    assert_eq!(json("stats col path:1..5")[0]["count"], 4);
    let counts = &json("stats domineering 1..3x1..3 --outcomes")[0];
    assert_eq!(
        ["l", "r", "n", "p"].map(|letter| &counts[format!("{letter}_positions")]),
        [2, 2, 4, 1]
    );
    let table = stdout("table snort path:1..4");
    assert_eq!(json("value snort path:4")["value"], "+-{2|1}");
    assert!(stdout_with("value snort --input -", table).ends_with("path:4,'+-{2|1},N,'3/2,0\n"));
}

#[test]
fn a_conjecture_compares_values_as_games() {
    for formula in [
        r#"value=="{|}"||value=="{0|0}""#,
        "value+value==0",
        "temperature<0.5&&0==mean",
        r#""1/2">value"#,
    ] {
        assert_eq!(
            json(&format!("check col path:1..5 --that {formula}"))["holds"],
            true,
            "{formula}"
        );
    }
    let refuted = run_with("check domineering 2x1..5 --that temperature<=1", "");
    assert_eq!(refuted.status.code(), Some(1));
    assert!(
        String::from_utf8_lossy(&refuted.stdout)
            .contains("2x3: a = 3, value = {2|-1/2}, temperature = 5/4")
    );
    assert_fails(r#"check col path:1..5 --that value=="{1""#, 2, "expected a bar");
}

#[test]
fn a_script_with_left_and_right_is_partizan() {
    assert_eq!(json("value data/rules/cutcake.rhai 2,8")["value"], "3");
    assert_eq!(
        json("check data/rules/cutcake.rhai --from 1 --to 9 --that a!=b||value==0")["checked"],
        81
    );
    assert_eq!(remarks("value data/rules/cutcake.rhai 2,8"), "");

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.rhai");
    for (script, status, cause) in [
        ("fn left(n) { [] }", 2, "both `fn left(p)` and `fn right(p)`"),
        ("fn left(n) { [] } fn right(n) { n }", 2, "right(1) must give an array"),
        ("fn left(n) { [n + 1] } fn right(n) { [] }", 3, "too deep"),
    ] {
        std::fs::write(&path, script).unwrap();
        assert_fails(&format!("value {} 1", path.display()), status, cause);
    }
}

#[test]
fn what_is_not_covered_is_refused() {
    for command in [
        "value nim 3 + col path:2 --genus",
        "genus snort path:2",
        "guess subtraction:1,2/1,3 --misere",
        "plot thermograph * --misere -o never.svg",
        "plot values clobber 1x1..3 --misere -o never.svg",
        "partizan * --misere",
    ] {
        assert_fails(command, 2, "not covered for a partizan game in misère play");
    }
    assert_fails("prove subtraction:1,2/1,3 --misere", 2, "in normal play only");
    for verb in ["value", "play"] {
        assert_fails(
            &format!("{verb} domineering 2x2 + partizan 0 --misere"),
            2,
            "stands for many games",
        );
    }
    assert_fails("value domineering 2x2 + nim [w]", 2, "no short game");
    assert_fails("table domineering 2x1..3 --format bfile", 2, "partizan value");
    assert_fails("table nim 0..3 --only L", 2, "--only");
    assert_fails("value col path:2/0:b,1:b", 2, "do not allow '1:b'");
    assert_fails("value red-blue-hackenbush 0-1", 2, "with its colour");
    assert_fails("value red-blue-hackenbush 0-1:b,2-3:r", 2, "not connected");
}

#[test]
fn the_human_plays_either_side() {
    let shown =
        stdout_with("play domineering 2x2 --side right", "cover 1 1 2 1\nwhy\ncover 1 1 1 2\n");
    for line in ["Your move, as Right.", "is no legal move", "The value is +-1", "You win"] {
        assert!(shown.contains(line), "{line} in {shown}");
    }
    for (start, typed, name) in [
        ("toads-and-frogs T.F", "move 1 2", "move from 1 to 2"),
        ("clobber 2x2", "move 1 1 1 2", "move (1, 1) onto (1, 2)"),
        ("col path:3", "colour 1", "colour vertex 1 blue"),
        ("red-blue-hackenbush 0-1:r,1-2:g", "cut 1 2", "cut 1-2:g"),
        ("partizan {1|0}", "1", "move to 1"),
    ] {
        assert!(
            stdout_with(&format!("play {start}"), typed).contains(&format!("You: {name}.")),
            "{start}"
        );
    }
    assert!(stdout("play snort path:3 --format json").contains(r#""side":"left""#));
    assert!(remarks("play nim 3 --side left").contains("--side has no effect"));
}

#[test]
fn a_thermograph_is_of_a_value_or_a_position() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("graph.svg");
    for subject in ["{2|-1/2}", "-{1/2|-2}", "domineering 2x3", "partizan 1/2 + partizan {3/2|-1}"]
    {
        stdout(&format!("plot thermograph {subject} -o {}", path.display()));
        assert!(
            std::fs::read_to_string(&path).unwrap().contains("temperature 5/4, mean 3/4"),
            "{subject}"
        );
    }
    assert_fails(&format!("plot thermograph {{2| -o {}", path.display()), 2, "expected '}'");
}

#[test]
fn the_calculators_share_their_spellings() {
    for (command, answer) in [
        ("partizan 1 ^ *", "1^*"),
        ("partizan ½ + 1¼ − 1 / 4", "3/2"),
        ("partizan ^ ‖ *", "true"),
        ("partizan 1 ‖ 0", "false"),
        ("partizan {3‖2|1}", "{3||2|1}"),
        ("partizan 3/2**10 + 2⁻¹⁰", "1/256"),
        ("partizan 1/2↑10", "1/2+^10"),
        ("partizan {1+^3|-1v3}", "+-(1+^3)"),
        ("partizan +-(1+^3)", "+-(1+^3)"),
        ("surreal ω² − ½ × ω⁻¹", "w^2 - w^(-1)/2"),
        ("surreal 2**3 ÷ 0x10 ⩽ ½", "true"),
        ("nimber 8 × 8 − 1", "12"),
        ("nimber 4**2", "6"),
        ("nimber 4² ⊕ 2 ⊗ 2", "5"),
        ("nimber [omega² × 2**3]", "[w^2*8]"),
        ("nimber 2^(-1) + 2⁻¹ + ½", "3"),
        ("nimber *2 * *3", "1"),
    ] {
        assert_eq!(stdout(command), format!("{answer}\n"), "{command}");
    }
    assert_eq!(json("table nim {n²−1} --for n=3..2**2")[1]["value"], 15);
}

#[test]
fn an_expression_with_two_readings_is_refused() {
    for (command, spellings) in [
        ("partizan ^ || *", ["<>", "{G|H}"]),
        ("partizan outcome(^||*)", ["<>", "{G|H}"]),
        ("partizan 1/2^10 < 1/4", ["1/2**10", "1/2+^10"]),
        ("partizan 2 ^ 3", ["2**3", "2+^3"]),
        ("partizan 2^-3", ["2**-3", "2+^-3"]),
        ("partizan 2 * 3", ["no product", "*3 is a nimber"]),
        ("partizan 3*^", ["no product", "write a +"]),
        ("nimber *2**3", ["*2 * *3", "*2^3"]),
        ("value partizan 1 | 0", ["braces", "{1|0}"]),
        ("value partizan 1 + 1|0", ["braces", "{1|0}"]),
    ] {
        assert_fails_with(command, "", 2, &spellings);
    }
}

#[test]
fn a_sum_of_written_values_has_its_parts() {
    for text in ["{2|1} + {3|-1}", "{1 + 1 | 1} {3 | -1}", "{2|1} - {1|-3}"] {
        let output = grundy("value partizan --format json").arg(text).output().unwrap();
        let answer: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(answer["position"], "{2|1} {3|-1}", "{text}");
    }
    let output = grundy("play partizan").arg("{2|1} + {3|-1}").arg("--format=json").output();
    assert!(String::from_utf8(output.unwrap().stdout).unwrap().contains("{2|1} {3|-1}"));
}

#[test]
fn misere_play_has_outcomes_in_every_verb_that_tells_them() {
    let answer = json("value domineering 1x2 --misere");
    assert!(answer["outcome"] == "L" && answer["normal_value"] == "-1", "{answer}");
    let table = stdout("table domineering 1x1..4 --misere --outcome-only --format csv");
    assert!(
        table.lines().skip(1).map(|row| row.split(',').nth(2).unwrap()).eq(["N", "L", "L", "L"]),
        "{table}"
    );
    assert!(
        stdout("stats domineering 1x1..4 --outcomes --misere --format csv").ends_with(",3,0\n")
    );
    assert_eq!(json("check domineering 1x2..6 --misere --that outcome==\"L\"")["checked"], 5);
    assert_eq!(json("check domineering 1x2..6 --misere --that normal_value<0")["checked"], 5);
    assert_fails("value domineering 2x2 + nim 1e15 --misere", 3, "too large to search");
    assert!(stdout("value clobber LRL --misere --explain").contains("a side with no move wins"));
    let [near, far] = ["40", "1e18"]
        .map(|heap| json(&format!("value subtraction:1,2/1,3 {heap} --misere --outcome-only")));
    assert_eq!(near["outcome"], far["outcome"]);
}

/// With room for all, its table would take over 200 MB.
#[test]
#[ignore = "slow"]
fn the_search_for_an_outcome_drops_entries_to_fit_the_memory() {
    for threads in [1, 3] {
        let flags = format!("--outcome-only --max-moves 0 --memory-limit 80M --threads {threads}");
        assert_eq!(json(&format!("value clobber 4x6 {flags}"))["outcome"], "P");
    }
}

#[test]
#[ignore = "slow"]
fn outcomes_in_tight_memory_are_those_of_the_values() {
    let rng = &mut ChaCha8Rng::seed_from_u64(32);
    let games = [
        ("clobber", 3, 5, "LLLLRRRR."),
        ("domineering", 5, 6, "oooooooooox"),
        ("konane", 5, 6, "LLRR."),
    ];
    for (threads, (game, rows, columns, symbols)) in [1, 3].into_iter().cycle().zip(games.repeat(4))
    {
        let symbols = Vec::from_iter(symbols.chars());
        let mut row = |_| String::from_iter((0..columns).map(|_| symbols.choose(rng).unwrap()));
        let [one, other] = [rows, 2].map(|rows| Vec::from_iter((0..rows).map(&mut row)).join("/"));
        let command = format!("value {game} {one} + {game} {other} + nim {threads} --max-moves 0");
        let tight =
            json(&format!("{command} --outcome-only --memory-limit 72M --threads {threads}"));
        assert_eq!(tight["outcome"], json(&command)["outcome"], "{command}");
    }
}
