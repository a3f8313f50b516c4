//! Rule files: their stored form, their mistakes, and the verbs on them.

use std::{fs, time::Duration};

use grundy::{Game, Limits};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use crate::{assert_fails, assert_fails_with, json, stdout, written};

const SAMPLE: &str = "tests/formats/rules-v1.rules";
const KAYLES: &str = "n -> sum(x, n-t-x) for t=1..2, x=0..";

fn values(arguments: &str) -> Vec<u64> {
    let rows = json(&format!("table {arguments}"));
    rows.as_array().unwrap().iter().map(|row| row["value"].as_u64().unwrap()).collect()
}

#[test]
fn the_first_version_keeps_its_meaning() {
    assert_eq!(
        values(&format!("{SAMPLE} 9..10,6..7,0..3")),
        [4, 9, 1, 11, 1, 8, 6, 1, 3, 1, 6, 10, 8, 9, 5, 7]
    );
    assert_eq!(
        values(&format!("{SAMPLE}:k=3 9..10,6..7,0..3")),
        [10, 3, 13, 12, 3, 12, 14, 1, 3, 6, 5, 7, 4, 13, 10, 14]
    );
    let partizan = |heaps| json(&format!("value tests/formats/rules-v1-partizan.rules {heaps}"));
    assert_eq!(
        ["1,0", "0,2", "1,1"].map(|heaps| partizan(heaps)["value"].clone()),
        ["1", "{1|0}", "2"]
    );
}

#[test]
fn a_file_may_come_from_any_editor() {
    let folder = tempfile::tempdir().unwrap();
    let text = fs::read_to_string(format!("{}/{SAMPLE}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let table = |file: &str| values(&format!("{file} 7,0..4,0..4"));
    for changed in [
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.replace('\n', "\r"),
        text.replace(' ', "\u{a0}"),
        text.replace(' ', "\t"),
        text.replace("->", "↦").replace('-', "−"),
    ] {
        assert_eq!(
            table(&written(folder.path(), "GAME.RULES", &changed)),
            table(SAMPLE),
            "{changed}"
        );
    }
}

#[test]
fn a_mistake_has_its_line_its_column_and_a_remedy() {
    let folder = tempfile::tempdir().unwrap();
    for (line, column, remedy) in [
        ("a,b -> a-t,b if t <= m", 22, "m is an unknown name"),
        ("a,b -> a-t,B", 12, "B is an unknown name"),
        ("a,b -> a+t,b", 10, "nothing bounds the choice t"),
        ("a -> a-1", 1, "this has 1 heap, but a position of the game has 2"),
        ("a,b -> a,b,t", 8, "sum(x, y)"),
        ("a,b -> sum(a-1,b)", 12, "in brackets"),
        ("a,b -> a-2t,b", 11, "a product needs its *"),
        ("a,b -> a-kb,b", 10, "write k*b"),
        ("a,b -> a-t^2,b for t=1..3", 11, "write ** for a power"),
        ("k = 2^10", 6, "write ** for a power"),
        ("k = 3/2", 5, "rounds down"),
        ("k = 1,3", 6, "a list such as [1,3,4]"),
        ("a,b -> a,b-1 | b-2", 14, "a line of its own"),
        ("(a,b) -> (a-t,b) or (a,b-t)", 18, "a line of its own"),
        ("a,b -> a-t,b, t>0", 16, "a condition starts with if"),
        ("a,b -> a-t,b if t % 2 = 0", 23, "write =="),
        ("a,b -> a-t,b-s if |t-s| < 2", 19, "abs(x)"),
        ("a,b -> a-t,b for t={1,3}", 20, "square brackets"),
        ("a,b -> a-t,b for t=1-3", 20, "a range is written 1..3"),
        ("a,b -> a-t,b for t=1...3", 21, "two dots"),
        ("a,b -> a-t,b for t=1..inf", 23, "t=1.."),
        ("a,b => a-t,b", 1, "the arrow as ->"),
        ("symetric", 1, "Did you mean `symmetric`"),
        ("symmetric a,b -> a-t,b", 1, "a line of its own"),
        ("misere", 1, "both conventions"),
        ("L: a,b -> a-t,b", 1, "left: or right:"),
        ("// a note", 1, "a comment starts with #"),
    ] {
        let file =
            written(folder.path(), "slip.rules", &format!("# A game.\na,b -> a-1,b\n{line}\n"));
        let place = format!("slip.rules, line 3, column {column}: ");
        assert_fails_with(&format!("value {file} 3,5"), "", 2, &[&place, remedy]);
    }
    assert_fails("value rules:a,b->a-t*b,b 3,0", 2, "nothing bounds the choice t");
    assert_fails("value rules:symmetric 3", 2, "has no move");
}

#[test]
fn what_has_two_readings_can_be_written_with_one() {
    let folder = tempfile::tempdir().unwrap();
    let table = |rules| values(&format!("{} 0..20", written(folder.path(), "g.rules", rules)));
    for (rules, plain) in [
        ("n -> n ^ 1 if n % 2 == 1", "n -> n-1 if n % 2 == 1"),
        ("n -> (n-2 | 1) if n > 1", "n -> n-1-n%2 if n > 1"),
        ("n -> n-dn for dn=1..2", "n -> n-t for t=[1,2]"),
        ("k = 3.0/2\nn -> n-floor(k*t)", "n -> n-t if t % 3 != 2"),
    ] {
        assert_eq!(table(rules), table(plain), "{rules}");
    }
}

#[test]
fn parameters_are_set_by_name_and_vary_in_a_family() {
    let folder = tempfile::tempdir().unwrap();
    let file =
        written(folder.path(), "g.rules", "k = 2\ns = [9]\nn -> n-t for t=1..k\nn -> n-t for t=s");
    for (parameters, set) in [("", "1,2,9"), (":k=3", "1,2,3,9"), (":s=[4,7],k=1", "1,4,7")] {
        assert_eq!(
            values(&format!("{file}{parameters} 0..40")),
            values(&format!("subtraction:{set} 0..40"))
        );
    }
    assert_eq!(values(&format!("{file}:k={{k}} 5 --for k=1..4")), [1, 2, 1, 0]);
    assert_fails(&format!("value {file}:m=3 5"), 2, "no parameter m; it has k and s");
    assert_fails(&format!("value {file}:k=1,k=2 5"), 2, "has a value already");
}

#[test]
fn the_verbs_agree_with_the_built_in_game() {
    let folder = tempfile::tempdir().unwrap();
    let file = written(folder.path(), "kayles.rules", KAYLES);
    for (verb, rest, key) in [
        ("value", "5 7 + nim 3 + wythoff 2,3", "value"),
        ("value", "4 5 --misere", "outcome"),
        ("genus", "9", "genus"),
        ("quotient", "6", "order"),
    ] {
        let [ours, theirs] = [&file, "kayles"].map(|game| json(&format!("{verb} {game} {rest}")));
        assert!(!ours[key].is_null(), "{ours}");
        assert_eq!(ours[key], theirs[key], "{verb} {rest}");
    }
    stdout(&format!("compare {file} kayles 0..100"));
    stdout(&format!("compare {file} kayles 0..12 --misere"));
    assert_fails(&format!("compare {file} 0.07 0..100"), 1, "");
    assert_eq!(stdout(&format!("plot board {file} 5 -o {file}.tex")), "");
    assert_eq!(fs::read_to_string(file + ".tex").unwrap().matches("circle").count(), 5);
}

#[test]
fn cycles_are_solved_as_in_a_script() {
    let folder = tempfile::tempdir().unwrap();
    let rules =
        written(folder.path(), "g.rules", "n -> n-t for t=[1,4]\nn -> n+2 if n % 7 == 3\n9 -> 9");
    let script = "fn options(n) { let left = [n-1, n-4];
        if n % 7 == 3 { left.push(n+2); } if n == 9 { left.push(9); } left.filter(|n| n >= 0) }";
    let script = written(folder.path(), "g.rhai", script);
    for flags in ["", " --misere", " --outcome-only"] {
        let table = |game| stdout(&format!("table {game} 0..30{flags}"));
        assert_eq!(table(&rules), table(&script), "{flags}");
    }
    assert!(stdout(&format!("table {rules} 0..30")).contains("inf"));
    assert_eq!(json("value rules:left:n->n;right:n->n-1 2")["value"], "on");
}

#[test]
fn endless_play_has_outcomes_where_a_finite_proof_exists() {
    // Epstein's Put-or-Take-a-Square, in Winning Ways, chapter 15.
    let folder = tempfile::tempdir().unwrap();
    let file = written(folder.path(), "g.rules", "n -> n + s*isqrt(n)**2 for s=[-1,1] if n > 0");
    let outcome = |heap| json(&format!("value {file} {heap} --outcome-only"))["outcome"].clone();
    assert_eq!([5, 20, 4, 11].map(outcome), ["P", "P", "N", "N"]);
}

#[test]
fn a_checkpoint_serves_only_the_rules_that_made_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = written(folder.path(), "g.rules", KAYLES);
    let command = format!("value {file} 9 --checkpoint {file}.ckpt");
    let answer = stdout(&command);
    assert_eq!(stdout(&command), answer);
    written(folder.path(), "g.rules", "n -> n-1");
    assert_fails(&command, 2, "changed");
}

/// What `fuzz/fuzz_targets/rules.rs` does, on damaged copies of the samples.
#[test]
fn damaged_rules_are_refused_or_list_their_moves() {
    let pieces = Vec::from_iter(
        "a b t k -> .. , ; # ( ) [ ] { } ^ | / % - * ** = == 0 1 1e18 sum( for if let left: é ↦ \n"
            .split(' '),
    );
    let sample = include_str!("../formats/rules-v1.rules").lines().skip(5);
    let lines =
        Vec::from_iter(sample.chain(include_str!("../formats/rules-v1-partizan.rules").lines()));
    let mut rng = ChaCha8Rng::seed_from_u64(28);
    let mut opened = 0;
    for _ in 0..1500 {
        let mut text = format!("k = 2; s = [1,3]; {}", lines.choose(&mut rng).unwrap());
        for _ in 0..rng.random_range(1..3) {
            let places = Vec::from_iter(text.char_indices().map(|(place, _)| place));
            let first = rng.random_range(0..places.len());
            let end = places.get(first + rng.random_range(0..3)).map_or(text.len(), |&end| end);
            text.replace_range(places[first]..end, pieces.choose(&mut rng).unwrap());
        }
        let limits = Limits::new().time(Duration::from_millis(200));
        let Ok(game) = Game::open(&format!("rules:{text}"), &limits) else { continue };
        opened += 1;
        assert_eq!(game.name().parse::<Game>().unwrap(), game, "{text}");
        for position in
            ["0,0", "4,3", "0,0,0", "6,3,1"].iter().flat_map(|heaps| game.position(heaps))
        {
            for each in position.moves(50, &limits).unwrap_or_default() {
                let after = each.result().unwrap();
                assert_eq!(
                    &after.to_string().parse::<grundy::Position>().unwrap(),
                    after,
                    "{text}"
                );
            }
        }
    }
    assert!(opened > 50, "{opened}");
}
