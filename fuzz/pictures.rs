#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    pawzles::fuzzing::read_picture(input);
});
