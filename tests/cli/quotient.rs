use serde_json::{Value, json as object};

use crate::{assert_fails, json, play::play_perfectly, run_with, stdout};

#[test]
fn a_solved_quotient_in_each_format() {
    let found = json("quotient 0.123");
    let expected = object!({
        "game": "0.123", "status": "solved", "heaps": 23, "order": 20, "p_order": 5,
        "generators": ["a", "b", "c", "d"], "p_portion": ["a", "ac", "b^2", "bd", "d^2"],
        "preperiod": 5, "period": 5,
    });
    expected
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(key, value)| assert_eq!(&found[key], value, "{key}"));
    assert_eq!(found["pretending"].as_array().unwrap().len(), 24);
    assert_eq!(
        (&found["pretending"][6], &found["relations"][0]),
        (&object!("d^2"), &object!("a^2 = 1"))
    );
    assert!(stdout("quotient 0.123").contains("P = {a, ac, b^2, bd, d^2}"));
    assert!(stdout("quotient 0.123 --format latex").contains("0+ & 1 & a & 1 & b & b & a & d^{2}"));
}

#[test]
fn a_partial_quotient_says_how_far_it_holds() {
    let found = json("quotient 0.07 --to 25");
    assert_eq!(
        (&found["status"], &found["heaps"], &found["period"]),
        (&object!("partial"), &object!(25), &Value::Null)
    );
    assert_eq!(
        found["growth"].as_array().unwrap().last().unwrap(),
        &object!({"at": 25, "order": 144})
    );

    for (limit, remedy) in [
        ("--steps 1e6", "--steps"),
        ("--time-limit 0.2", "--time-limit"),
        ("--memory-limit 40M", "--memory-limit"),
    ] {
        let output = run_with(&format!("quotient 4.7 {limit} --format json"), "");
        let found: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((output.status.code(), &found["status"]), (Some(3), &object!("partial")));
        assert_eq!(
            found["pretending"].as_array().unwrap().len() as u64,
            found["heaps"].as_u64().unwrap() + 1
        );
        assert!(String::from_utf8_lossy(&output.stderr).contains(remedy));
    }
}

#[test]
fn positions_of_any_game_have_a_quotient() {
    let found = json("quotient data/rules/notakto.rhai 0");
    assert_eq!(
        (&found["status"], &found["order"], &found["p_order"]),
        (&object!("solved"), &object!(18), &object!(4))
    );
    assert_eq!(found["positions"].as_array().unwrap().last().unwrap(), "0");
    assert_fails("quotient cram", 2, "give a position");
    assert_fails("quotient graph:data/examples/moves.csv harbour", 2, "cycle");
}

#[test]
fn the_other_verbs_use_it() {
    assert_eq!(
        json("value kayles 1e100 25 9 4 --misere")["winning_moves"].as_array().unwrap().len(),
        6
    );
    assert!(
        stdout("value kayles 1e100 25 --misere --explain").contains("quotient, which has order 40")
    );
    assert_fails("value 4!.0 1e30 --misere --outcome-only", 3, "finite octal");
    assert_eq!(stdout("table kayles --to 1e5 --misere --only P").lines().count(), 6);
    assert_eq!(json("stats kayles --to 1e18 --misere --outcomes")[0]["p_positions"], 5);
    assert_eq!(play_perfectly("kayles", "150 25", "--misere"), "human");

    let period = json("period kayles --misere");
    assert_eq!(
        (&period["status"], &period["preperiod"], &period["period"]),
        (&object!("proved"), &object!(21), &object!(1))
    );
    assert!(stdout("period subtraction:1,3,4 --misere").contains("N P N P N N N"));
    assert_ne!(json("period 0.07 --misere --steps 1e6")["status"], "proved");
    assert_eq!(json("period 0.07 --misere --steps 1e6 --limit 45")["heaps_computed"], 46);

    assert!(
        stdout("compare 0.137 0.07 --shift 1 --to 40 --misere").starts_with("Equal in misère play")
    );
    let different = run_with("compare nim kayles --to 9 --misere --format csv", "");
    assert!(String::from_utf8_lossy(&different.stdout).ends_with("false,4,N,P,5\n"));
    let census = stdout("census 0.7x --misere --steps 1e6");
    assert!(
        census.contains("\n0.77,proved,21,1,0,,169,solved,40,9,71,12,168\n")
            && census.contains(",partial,")
    );
}
