//! Certificates of periods.

#![no_main]

use grundy::analysis::{Certificate, Shard, verify};
use grundy_fuzz::limits;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(certificate) = text.parse::<Certificate>() {
        let _ = verify(&certificate, Shard::WHOLE, &limits());
    }
});
