#![no_main]

use pawzles::fuzzing::{Reader, read, write_seeds};

libfuzzer_sys::fuzz_target!(
    init: write_seeds(Reader::Commands, concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/commands")),
    |input: &[u8]| {
        read(Reader::Commands, input);
    }
);
