//! Partizan and surreal expressions.

#![no_main]

use grundy::{partizan, surreal};
use grundy_fuzz::{assert_read_back, limits};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(answer @ (partizan::Answer::Value(_) | partizan::Answer::Loopy(_))) =
        partizan::evaluate(text, &limits())
    {
        let printed = answer.to_string();
        if !printed.contains("abbreviated") {
            assert_read_back(&printed, partizan::evaluate(&printed, &limits()), &answer);
        }
    }
    if let Ok(answer @ surreal::Answer::Number(_)) = surreal::evaluate(text, &limits()) {
        let printed = answer.to_string();
        if !printed.contains("abbreviated") {
            assert_read_back(&printed, surreal::evaluate(&printed, &limits()), &answer);
        }
    }
});
