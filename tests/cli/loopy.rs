//! Loopy games, and the calculator's functions, in every verb that takes them.

use crate::{assert_fails, json, remarks, stdout, stdout_with, written};

const TOADS: &str = "data/rules/backsliding-toads.rules";

#[test]
fn a_loopy_position_has_a_value_but_no_temperature() {
    let found = json(&format!("value {TOADS} TTT..FFF"));
    assert_eq!([&found["value"], &found["outcome"]], ["{on||0|-1/2} & {1/2|0||off}", "D"]);
    assert!(found["temperature"].is_null());
    assert_eq!(json("value partizan over + nim 2")["value"], "over");
    assert_eq!(json("value partizan dud + domineering 2x2")["outcome"], "D");
    assert_fails("value partizan 1&0", 2, "no moves of its own");
    assert_fails(&format!("plot thermograph {TOADS} TTT..FFF -o unused.svg"), 2, "is loopy");
}

#[test]
fn a_script_and_an_impartial_graph_may_go_round() {
    let folder = tempfile::tempdir().unwrap();
    let script = written(
        folder.path(),
        "tis.rhai",
        "fn left(n) { if n == 1 { [2] } else { [] } } fn right(n) { if n == 2 { [1] } else { [] } }",
    );
    assert_eq!(
        stdout(&format!("table {script} 1..3")),
        "position,value,outcome,temperature,mean,a\n1,1 & 0,PHat,,,1\n2,0 & -1,PCheck,,,2\n3,0,P,-1,0,3\n"
    );
    assert!(
        stdout(&format!("stats {script} 1..3 --outcomes --format csv")).ends_with(",0,1,0,1\n")
    );
    assert_eq!(stdout(&format!("table {script} 1..3 --only phat")).lines().count(), 2);
    assert!(stdout(&format!("value {script} 1 --explain")).contains("If Left won the draws"));
    let plot = folder.path().join("plot.svg");
    assert!(
        remarks(&format!("plot values {script} 1..3 -o {}", plot.display()))
            .contains("leaves out 2")
    );
    stdout(&format!("plot outcomes {script} 1..3 -o {}", plot.display()));
    assert!(std::fs::read_to_string(plot).unwrap().contains("a draw"));

    let graph = written(folder.path(), "moves.csv", "from,to\na,a\na,b\n");
    assert_eq!(json(&format!("value partizan 1 + graph:{graph} a"))["value"], "1^[on]* & 1v[on]*");
    let growing = written(folder.path(), "grow.rules", "left: 1 -> sum(1, 2)\nright: 2 -> 0");
    assert_fails(&format!("value {growing} 1"), 3, "more parts beside it");
}

#[test]
fn a_loopy_game_is_played_to_its_end() {
    let shown = stdout_with("play partizan over --first computer --side right --level tough", "");
    assert!(shown.contains("move to 0"), "{shown}");
}

#[test]
fn formulas_have_the_functions_of_the_calculator() {
    for claim in [
        "is_infinitesimal(value-reduced(value))",
        "temperature(value)==temperature&&outcome(value)==outcome",
        "norton(value,1)==value&&product(2,value)==value+value",
        "(0:value)==value&&(value&value)==value&&degree(value)==0",
        "off<value<on&&value+over>value&&upsum(value,dud)==on",
        "len(left_options(value))==len(right_options(-value))",
        "exists(atomic_weight(value))==is_infinitesimal(value)",
        "!(value\u{a0}in\u{a0}left_options(value))&&birthday(value)>=0",
    ] {
        stdout(&format!("check domineering 2x1..7 --that {claim}"));
    }
    let table = stdout("table domineering 2x3..4 --add o=right_options(value) --reduced");
    assert_eq!(
        table,
        "position,reduced,outcome,temperature,mean,a,o\n2x3,{2|-1/2},N,'5/4,'3/4,3,[-1/2]\n2x4,0,R,0,0,4,[0]\n"
    );
    assert_fails("check nim --to 3 --that is_nimber(value)", 2, "partizan");
    assert_fails("check nim --to 3 --that pow(a,2)>0", 2, "a ** b");
    assert_fails("table nim --to 3 --reduced", 2, "partizan");
}

#[test]
fn a_sum_may_draw_however_long_its_pattern_is() {
    let table = stdout(&format!(
        "table domineering {} + partizan {{a}}+dud --for a=1..2 --only D",
        ".".repeat(90)
    ));
    assert_eq!(table.matches(",dud,D,").count(), 2);
}
