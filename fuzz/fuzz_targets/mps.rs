#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| milp_io_fuzz::check("*\n", data));
