#![no_main]

use pawzles::fuzzing::{Reader, read, write_seeds};

libfuzzer_sys::fuzz_target!(
    init: write_seeds(Reader::Solvers, concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/solvers")),
    |input: &[u8]| {
        read(Reader::Solvers, input);
    }
);
