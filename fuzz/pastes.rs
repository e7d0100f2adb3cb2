#![no_main]

use pawzles::fuzzing::{Reader, read, write_seeds};

libfuzzer_sys::fuzz_target!(
    init: write_seeds(Reader::Pastes, concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/pastes")),
    |input: &[u8]| {
        read(Reader::Pastes, input);
    }
);
