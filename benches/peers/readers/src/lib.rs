//! The part that the timed programs share.

use std::time::Instant;

/// Reads each file with `read`, which gives its nonzeros. Prints the seconds that this took, the
/// nonzeros, and the process's peak memory in KiB.
pub fn time(files: impl Iterator<Item = String>, read: impl Fn(&str) -> usize) {
    let start = Instant::now();
    let nonzeros: usize = files.map(|file| read(&file)).sum();
    let seconds = start.elapsed().as_secs_f64();
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    println!("{seconds} {nonzeros} {}", peak.unwrap_or("nan"));
}
