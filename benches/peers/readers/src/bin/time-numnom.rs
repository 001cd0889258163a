//! Usage: `time-numnom FILE...`

fn main() {
    reader_peers::time(std::env::args().skip(1), |file| {
        numnom::parse_mps_file(file)
            .expect(file)
            .a_matrix
            .value
            .len()
    });
}
