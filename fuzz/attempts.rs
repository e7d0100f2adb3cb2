#![no_main]

use pawzles::fuzzing::{Reader, read, write_seeds};

libfuzzer_sys::fuzz_target!(
    init: write_seeds(Reader::Attempts, concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/attempts")),
    |input: &[u8]| {
        read(Reader::Attempts, input);
    }
);
