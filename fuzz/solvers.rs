#![no_main]

use pawzles::fuzzing::{Reader, read, sow};

libfuzzer_sys::fuzz_target!(
    init: sow(Reader::Solvers, concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/solvers")),
    |input: &[u8]| {
        read(Reader::Solvers, input);
    }
);
