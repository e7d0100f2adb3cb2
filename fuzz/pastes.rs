#![no_main]

use pawzles::fuzzing::{Reader, read, sow};

libfuzzer_sys::fuzz_target!(
    init: sow(Reader::Pastes, concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/pastes")),
    |input: &[u8]| {
        read(Reader::Pastes, input);
    }
);
