#![no_main]

use pawzles::fuzzing::{Reader, read, sow};

libfuzzer_sys::fuzz_target!(
    init: sow(Reader::Drafts, concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/drafts")),
    |input: &[u8]| {
        read(Reader::Drafts, input);
    }
);
