//! Containers, encodings and streams, which are the same for both formats.

use std::io::{self, Read};
use std::path::Path;

use milp_io::{
    Cause, Model, ModelBuilder, Reader, VariableKind, is_model_path, printable, read, read_bytes,
    read_path, write_lp, write_mps, write_path,
};

use crate::mps::PLAIN;
use crate::{assert_refused, describe, lp, mps};

const ENDINGS: [&str; 4] = ["gz", "bz2", "xz", "zst"];

/// A model with one row for every eight columns, whose entries are scattered.
fn scattered(columns: usize) -> Model {
    let mut builder = ModelBuilder::new("scattered");
    for column in 0..columns {
        let name = format!("x{}{column}", "_".repeat(column % 37));
        builder.add_variable(
            name,
            VariableKind::Integer,
            0.0,
            (column % 3) as f64,
            column as f64,
        );
    }
    for row in 0..columns / 8 {
        let terms = (1..9).map(|step| {
            (
                (row * 7919 + step * step * 104_729) % columns,
                step as f64 / 7.0,
            )
        });
        builder.add_row(format!("r{row}"), f64::NEG_INFINITY, row as f64, terms);
    }
    builder.build().unwrap()
}

fn texts(model: &Model) -> [String; 2] {
    let (mut as_mps, mut as_lp) = (Vec::new(), Vec::new());
    write_mps(model, &mut as_mps).unwrap();
    write_lp(model, &mut as_lp).unwrap();
    [as_mps, as_lp].map(|text| String::from_utf8(text).unwrap())
}

fn compressed(model: &Model, name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    write_path(model, folder.path().join(name)).unwrap();
    std::fs::read(folder.path().join(name)).unwrap()
}

#[test]
fn files_as_windows_and_others_save_them_are_read() {
    for text in [mps::BAKERY, lp::BAKERY] {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        for bytes in [
            windows.clone().into_bytes(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.replace('\n', "\r").into_bytes(),
            text.trim_end().into(),
            format!("{text}\x1a").into_bytes(),
            format!("{}\x1a", text.trim_end()).into_bytes(),
            format!("{}{text}", "\n".repeat(300_000)).into_bytes(),
        ] {
            let parsed = read_bytes(bytes).unwrap();
            assert_eq!(
                (describe(&parsed.model), parsed.warnings),
                (PLAIN.into(), vec![])
            );
        }
    }
}

#[test]
fn every_compression_is_found_from_the_content() {
    let model = scattered(40);
    for ending in ENDINGS {
        for format in ["MPS", "lp"] {
            let bytes = compressed(&model, &format!("a.{format}.{}", ending.to_uppercase()));
            assert!(!bytes.is_ascii());
            assert!(
                read_bytes(bytes).unwrap().model == model,
                "{format} {ending}"
            );
        }
    }
}

#[test]
fn all_members_of_a_compressed_file_are_read_and_checked() {
    let bakery = read_bytes(mps::BAKERY).unwrap().model;
    for ending in ENDINGS {
        let one = compressed(&bakery, &format!("a.mps.{ending}"));
        let two = read_bytes([&one[..], &one].concat()).unwrap();
        assert_eq!(two.warnings[0].text, "NAME bakery", "{ending}");
        for length in [one.len() / 2, one.len() - 1] {
            assert_refused(&one[..length], "damaged or cut short");
        }
        let mut flipped = one.clone();
        flipped[one.len() - 3] ^= 0x55;
        assert_refused(flipped, "damaged or cut short");
    }
}

#[test]
fn zeros_may_follow_the_last_member_but_not_stand_between_two() {
    let bakery = read_bytes(mps::BAKERY).unwrap().model;
    for ending in ["gz", "bz2", "zst"] {
        let one = compressed(&bakery, &format!("a.mps.{ending}"));
        for zeros in [1, 511, 100_000] {
            let padded = [one.clone(), vec![0; zeros]].concat();
            assert_eq!(read_bytes(&padded).unwrap().model, bakery);
            assert_refused([&padded[..], &one].concat(), "damaged");
        }
        assert_refused([&one[..], b"more"].concat(), "damaged");
    }
}

#[test]
fn a_zstd_file_cut_within_a_skippable_frame_is_refused() {
    let bakery = read_bytes(mps::BAKERY).unwrap().model;
    let frame = b"\x5e\x2a\x4d\x18\x05\0\0\0table";
    let whole = [&compressed(&bakery, "a.mps.zst")[..], frame].concat();
    assert_eq!(read_bytes(&whole).unwrap().model, bakery);
    for lost in 1..frame.len() {
        assert_refused(&whole[..whole.len() - lost], "cut short");
    }
}

#[test]
fn a_header_that_asks_for_too_much_memory_is_not_called_damaged() {
    let zstd = b"\x28\xb5\x2f\xfd\x00\xa8\x01\0\0";
    assert_refused(zstd, "more than the limit of 128 MiB in a zstd window");
    // The stream's header, and that of a block with a dictionary of 1 GiB.
    let xz = b"\xfd7zXZ\0\0\x04\xe6\xd6\xb4\x46\x02\0\x21\x01\x24\0\0\0\x5e\x1f\xc7\xf9";
    assert_refused(
        xz,
        "more than the limit of 256 MiB of memory for an xz dictionary",
    );
}

#[test]
fn a_named_stream_is_read_as_a_file_of_that_name_is() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plan.lp");
    for text in [lp::BAKERY, &lp::BAKERY.replace("40", "4o"), "  \x01 x"] {
        std::fs::write(&path, text).unwrap();
        let expected = read_path(&path).map_err(|error| error.to_string());
        std::fs::remove_file(&path).unwrap();
        let found = Reader::new().read_named(text.as_bytes(), &path);
        assert_eq!(found.map_err(|error| error.to_string()), expected);
    }
}

#[test]
fn a_second_thread_changes_nothing() {
    let model = scattered(12_000);
    let bytes = compressed(&model, "a.mps.gz");
    assert!(bytes.len() > 100_000);
    for threads in [1, 2] {
        let reader = Reader::new().threads(threads);
        assert!(reader.read_bytes(&bytes).unwrap().model == model);
        let error = reader.read_bytes(&bytes[..bytes.len() - 5]).unwrap_err();
        assert!(matches!(error.cause(), Cause::Damaged(_)), "{error}");
    }
}

#[test]
fn large_tables_of_names_give_the_same_model() {
    let model = scattered(70_000);
    for text in texts(&model) {
        assert!(read_bytes(text).unwrap().model == model);
    }
}

#[test]
fn lines_are_counted_right_wherever_the_window_cuts_them() {
    for (text, comment, line) in [(mps::BAKERY, "*", 9), (lp::BAKERY, "\\", 5)] {
        for filler in [
            "\r\n".into(),
            format!("{comment}\r\n"),
            format!("{comment}{}\n", "-".repeat(4999)),
        ] {
            let lines = 270_000 / filler.len();
            for shift in 0..3 {
                let first = format!("{comment}{}\n", " ".repeat(shift));
                let text = first + &filler.repeat(lines) + &text.replace("40", "4o");
                assert_eq!(
                    read_bytes(text).unwrap_err().line(),
                    Some((1 + lines + line) as u64)
                );
            }
        }
    }
}

#[test]
fn a_stream_may_come_a_byte_at_a_time() {
    struct Trickle<'a>(&'a [u8]);
    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            (&mut self.0).take(1).read(buffer)
        }
    }
    let model = scattered(500);
    for text in texts(&model) {
        assert!(read(Trickle(text.as_bytes())).unwrap().model == model);
    }
}

#[test]
fn a_file_cut_anywhere_is_refused_as_such() {
    for (text, first) in texts(&scattered(8)).iter().zip(["ROWS\n", "Minimize\n"]) {
        let started = text.find(first).unwrap() + first.len();
        for length in 0..text.trim_end().len() {
            assert_refused(
                &text[..length],
                if length < started {
                    ""
                } else {
                    "may be cut short"
                },
            );
        }
    }
}

#[test]
fn what_is_no_model_is_refused_as_such() {
    assert_refused("", "the file is empty");
    assert_refused("\u{feff} \r\n", "the file is empty");
    for text in [
        "name,cost\nbun,2\n",
        "* a remark\n",
        "\\ a remark\n",
        "End\n",
        "ENDATA\n",
        "\0\0\0\0",
    ] {
        assert_refused(text, "not a model");
    }
    assert_refused(vec![0; 3 << 20], "not a model");
}

#[test]
fn a_hole_of_zero_bytes_is_not_skipped() {
    assert_refused(
        mps::BAKERY.replace(
            "    pie       cost                 5   oven                 7",
            "\0\0\0\0",
        ),
        "line 7",
    );
    assert_refused(
        mps::BAKERY.replace(
            "pie       cost                 5   oven                 7",
            "\0\0\0\0",
        ),
        "line 7",
    );
    assert_refused(lp::BAKERY.replace("+ 7 pie", "\0\0\0\0"), "line 5");
}

#[test]
fn messages_name_the_file_and_are_short_and_safe_to_print() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("wrongly named.lp");
    std::fs::write(
        &path,
        mps::BAKERY.replace("40", &format!("\x1b[2J{}", "9".repeat(9000))),
    )
    .unwrap();
    let message = read_path(&path).unwrap_err().to_string();
    assert!(
        message.starts_with(&format!(
            "{}: line 9: not a number: `\\u{{1b}}[2J99",
            path.display()
        )),
        "{message}"
    );
    assert!(message.len() < 300);
    for path in [folder.path(), &folder.path().join("missing.mps")] {
        let error = read_path(path).unwrap_err();
        assert!(
            matches!(error.cause(), Cause::Io(_)) && error.path() == Some(path),
            "{error}"
        );
    }
}

#[test]
fn what_a_terminal_would_obey_or_hide_is_spelled_out() {
    for (text, expected) in [
        ("a\tb\r\n\0", r"a\tb\r\n\0"),
        ("\x1b[2J\x7f\u{9b}", r"\u{1b}[2J\u{7f}\u{9b}"),
        ("a\u{202e}b\u{2066}\u{200f}", r"a\u{202e}b\u{2066}\u{200f}"),
        ("a\u{a0}b\u{2028}", r"a\u{a0}b\u{2028}"),
        ("\u{feff}a\u{200b}\u{ad}", r"\u{feff}a\u{200b}\u{ad}"),
    ] {
        assert_eq!(printable(text), expected);
        assert_eq!(printable(expected), expected);
    }
    let name = "a\u{200b}e\u{301}";
    let error = read_bytes(mps::BAKERY.replace("40", name)).unwrap_err();
    assert_eq!(error.text(), printable(name));
}

#[test]
fn text_in_any_script_is_printed_as_it_is() {
    for text in [
        r#"C:\plans\"it's" 1.lp"#,
        "su\u{308}ß",
        "हिन्दी",
        "計画\u{3000}一",
        "می\u{200c}رود",
    ] {
        assert_eq!(printable(text), text);
    }
}

#[test]
fn names_of_any_length_are_told_apart_by_any_one_byte() {
    let mut builder = ModelBuilder::new("alike");
    let mut count = 0;
    for length in 1..=50 {
        // The last name of each length has no `b`, and so is a prefix of the next names.
        for place in 0..=length {
            let name: String = (0..length)
                .map(|at| if at == place { 'b' } else { 'a' })
                .collect();
            let value = (count + 1) as f64;
            builder.add_variable(&name, VariableKind::Continuous, 0.0, value, 0.0);
            builder.add_row(&name, value, f64::INFINITY, [(count, value)]);
            count += 1;
        }
    }
    let model = builder.build().unwrap();
    for text in texts(&model) {
        let parsed = read_bytes(text).unwrap();
        assert!(parsed.model == model && parsed.warnings.is_empty());
    }
}

#[test]
fn warnings_are_counted_by_kind() {
    let text = mps::BAKERY.replace(
        "ENDATA",
        &format!("{}ENDATA", " other oven 1\n".repeat(1000)),
    );
    let warnings: Vec<_> = read_bytes(text)
        .unwrap()
        .warnings
        .iter()
        .map(ToString::to_string)
        .collect();
    assert_eq!(
        warnings,
        ["line 10: ignored a set after the first: `other` (and 999 more)"]
    );
}

#[test]
fn model_paths_are_known_by_their_endings() {
    for name in [
        "a.mps",
        "A.MPS.GZ",
        "a.b.Lp",
        "a.lp.bz2",
        "a.mps.xz",
        "dir/a.mps.zst",
    ] {
        assert!(is_model_path(Path::new(name)), "{name}");
    }
    for name in ["a.gz", "mps", "a.mps.bak", "a.lp.gz.gz", "a.mps/b", ""] {
        assert!(!is_model_path(Path::new(name)), "{name}");
    }
}
