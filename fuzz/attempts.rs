#![no_main]

use pawzles::fuzzing::{Reader, read, sow};

libfuzzer_sys::fuzz_target!(
    init: sow(Reader::Attempts, concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/attempts")),
    |input: &[u8]| {
        read(Reader::Attempts, input);
    }
);
