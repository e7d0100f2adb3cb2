#![no_main]

use pawzles::fuzzing::{Reader, read, write_seeds};

libfuzzer_sys::fuzz_target!(
    init: write_seeds(Reader::Codes, concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/codes")),
    |input: &[u8]| {
        read(Reader::Codes, input);
    }
);
