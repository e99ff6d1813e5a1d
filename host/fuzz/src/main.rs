#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| _ = bridge_fuzz::play(input));
