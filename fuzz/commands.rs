#![no_main]

use pawzles::fuzzing::{Reader, read, sow};

libfuzzer_sys::fuzz_target!(
    init: sow(Reader::Commands, concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/commands")),
    |input: &[u8]| {
        read(Reader::Commands, input);
    }
);
