//! libFuzzer's way in. Run it with `tests/fuzz`.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| cuatro_server::fuzz::run(input));
