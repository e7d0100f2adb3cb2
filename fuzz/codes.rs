#![no_main]

use pawzles::fuzzing::{Reader, read, sow};

libfuzzer_sys::fuzz_target!(
    init: sow(Reader::Codes, concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/codes")),
    |input: &[u8]| {
        read(Reader::Codes, input);
    }
);
