use serde_json::json as object;

use crate::{assert_fails, json, play::play_perfectly, stdout, stdout_with};

#[test]
fn genus_answers() {
    let expected = object!({"position": "5", "genus": "4^146", "class": "restless", "canonical": "*[(32)321]", "canonical_abbreviated": false});
    assert_eq!(json("genus kayles 5"), expected);
    assert!(stdout("genus kayles 30").contains("abbreviated"));
    assert_eq!(
        stdout("table kayles --from 9 --to 9 --genus --misere"),
        "position,value,outcome,genus,class,misere_value\n9,4,P,4^046,wild,0\n"
    );
    assert!(stdout("table dd --length 1 --genus").contains("\n8,8,N,1,\"8^(8,10)\",nim-heap,8\n"));
    assert!(
        stdout("table wythoff --to 2 --genus")
            .starts_with("position,value,outcome,genus,class,misere_value\n")
    );
}

#[test]
fn tough_play_is_exact_or_says_that_it_is_not() {
    assert_eq!(play_perfectly("kayles", "11", "--misere"), "human");
    assert_fails("value 0.007 300 --misere --time-limit 0.1", 3, "unknown");
    assert!(
        stdout_with("play 0.007 300 --misere --level tough --first computer --time-limit 0.1", "")
            .contains("no longer sure")
    );
}
