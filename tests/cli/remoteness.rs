//! `--remoteness`.

use crate::{assert_fails, json, stdout};

#[test]
fn it_is_a_column_a_key_and_a_name() {
    assert_eq!(json("value nim 3 4 5 --remoteness")["remoteness"], 11);
    assert_eq!(json("value rules:n->n 1 --remoteness")["remoteness"], "inf");
    assert_eq!(
        stdout("table subtraction:1,2 --to 3 --remoteness --misere"),
        "position,normal_value,outcome,remoteness\n0,0,N,0\n1,1,P,1\n2,2,N,2\n3,0,N,2\n"
    );
    assert_eq!(
        stdout("table subtraction:1,2 --from 2 --to 4 --remoteness --format bfile"),
        "2 1\n3 2\n4 3\n"
    );
    assert_eq!(
        stdout("table wythoff 0..1,0..2 --grid --remoteness"),
        "a\\b,0,1,2\n0,0,1,1\n1,1,1,2\n"
    );
    stdout("check kayles --to 20 --that is_odd(remoteness)==(value>0)");
    assert_fails("table nim --to 2 --remoteness --column value --format bfile", 2, "one column");
    assert_fails("value domineering 2x2 --remoteness", 2, "impartial");
    assert_fails("table nim --to 2 --remoteness --add remoteness=1", 2, "already");
}
