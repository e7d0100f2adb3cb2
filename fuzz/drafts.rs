#![no_main]

use pawzles::fuzzing::{Reader, read, write_seeds};

libfuzzer_sys::fuzz_target!(
    init: write_seeds(Reader::Drafts, concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/drafts")),
    |input: &[u8]| {
        read(Reader::Drafts, input);
    }
);
