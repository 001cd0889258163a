//! Usage: `time-milp-io THREADS FILE...`

fn main() {
    let mut arguments = std::env::args().skip(1);
    let threads = arguments
        .next()
        .and_then(|text| text.parse().ok())
        .expect("a number of threads");
    let reader = milp_io::Reader::new().threads(threads);
    reader_peers::time(arguments, |file| {
        reader.read_path(file).expect(file).model.num_nonzeros()
    });
}
