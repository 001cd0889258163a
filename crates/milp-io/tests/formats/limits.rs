//! Endless inputs, which must be refused without filling memory.

use std::io::{self, Read};

use milp_io::{Cause, Limits, Reader};

/// A head, and then `piece(0)`, `piece(1)` and so on for ever.
struct Endless {
    text: io::Cursor<Vec<u8>>,
    count: usize,
    piece: fn(usize) -> String,
}

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.text.position() == self.text.get_ref().len() as u64 {
            self.count += 1;
            self.text = io::Cursor::new((self.piece)(self.count).into_bytes());
        }
        self.text.read(buffer)
    }
}

#[track_caller]
fn assert_too_large(limits: Limits, head: &str, piece: fn(usize) -> String, expected: &str) {
    let source = Endless {
        text: io::Cursor::new(head.into()),
        count: 0,
        piece,
    };
    let error = Reader::new().limits(limits).read(source).unwrap_err();
    assert!(
        matches!(error.cause(), Cause::TooLarge { what, .. } if what.contains(expected)),
        "{error}"
    );
}

const MPS: &str = "ROWS\n N c\n L r\nCOLUMNS\n";
const LP: &str = "min\n x\nst\n";

#[test]
fn endless_tokens_are_refused() {
    assert_too_large(
        Limits::default(),
        MPS,
        |_| "x".repeat(999),
        "bytes in a line",
    );
    assert_too_large(
        Limits::default(),
        MPS,
        |_| " ".repeat(999),
        "bytes in a line",
    );
    assert_too_large(
        Limits::default(),
        LP,
        |_| "x".repeat(999),
        "bytes in a name",
    );
    assert_too_large(
        Limits::default(),
        "min\n x[",
        |_| " ".repeat(999),
        "bytes in a name",
    );
    crate::assert_refused(
        format!("{LP} x <= {}\nend", "1".repeat(200_000)),
        "not a number",
    );
}

#[test]
fn endless_models_are_refused() {
    let limits = Limits {
        rows: 30_000,
        columns: 30_000,
        nonzeros: 20_000,
        ..Limits::default()
    };
    assert_too_large(limits, "ROWS\n", |row| format!(" L r{row}\n"), "rows");
    assert_too_large(limits, "ROWS\n", |row| format!(" N r{row}\n"), "rows");
    assert_too_large(limits, MPS, |column| format!(" x{column} c 1\n"), "columns");
    assert_too_large(
        limits,
        MPS,
        |column| format!(" x{column} r 1\n"),
        "nonzeros",
    );
    assert_too_large(
        limits,
        &format!("{MPS} x r 1\nSOS\n S1 s\n"),
        |_| " x 1\n".into(),
        "nonzeros",
    );
    assert_too_large(limits, LP, |_| " >= 1\n".into(), "rows");
    assert_too_large(
        limits,
        "min\n x\ngen\n",
        |column| format!(" x{column}"),
        "columns",
    );
    assert_too_large(limits, LP, |_| " x + y + z >= 1\n".into(), "nonzeros");
}

#[test]
fn a_model_at_the_limits_is_read() {
    for text in [crate::mps::BAKERY, crate::lp::BAKERY] {
        let exact = Limits {
            rows: 1,
            columns: 2,
            nonzeros: 2,
            text_bytes: text.len() as u64,
        };
        assert!(Reader::new().limits(exact).read_bytes(text).is_ok());
        for limits in [
            Limits { rows: 0, ..exact },
            Limits {
                columns: 1,
                ..exact
            },
            Limits {
                nonzeros: 1,
                ..exact
            },
            Limits {
                text_bytes: exact.text_bytes - 1,
                ..exact
            },
        ] {
            let error = Reader::new().limits(limits).read_bytes(text).unwrap_err();
            assert!(matches!(error.cause(), Cause::TooLarge { .. }), "{error}");
        }
    }
}

#[test]
fn endless_repeats_take_no_room() {
    let limits = Limits {
        text_bytes: 1 << 20,
        nonzeros: 40_000,
        ..Limits::default()
    };
    assert_too_large(limits, MPS, |_| " x r 1\n".repeat(99), "bytes of text");
    assert_too_large(limits, LP, |_| "+x".repeat(99), "bytes of text");
}

#[test]
#[ignore = "reads a gigabyte, which is slow in a debug build"]
fn endless_filler_is_refused_at_the_default_limits() {
    let what = "no part of the model";
    assert_too_large(
        Limits::default(),
        MPS,
        |_| "* a remark\n\n".repeat(9999),
        what,
    );
    assert_too_large(Limits::default(), LP, |_| " \n".repeat(9999), what);
    assert_too_large(
        Limits::default(),
        "min\n x \\",
        |_| "remark".repeat(9999),
        what,
    );
    assert_too_large(
        Limits::default(),
        crate::mps::BAKERY,
        |_| "more".repeat(9999),
        what,
    );
    let rows = Endless {
        text: io::Cursor::new("ROWS\n".into()),
        count: 0,
        piece: |_| " L r\n".repeat(9999),
    };
    assert!(matches!(
        milp_io::read(rows).unwrap_err().cause(),
        Cause::RepeatedRow
    ));
}

/// Runs the tests above again, in a process that has 200 MB of address space.
#[test]
#[cfg(target_os = "linux")]
fn refusals_fit_under_a_memory_cap() {
    let slow = if cfg!(debug_assertions) {
        ""
    } else {
        "--include-ignored"
    };
    let output = std::process::Command::new("sh")
        .arg("-c")
        .arg(format!(
            "ulimit -v 200000 && exec \"$0\" limits::endless --test-threads 1 {slow}"
        ))
        .arg(std::env::current_exe().unwrap())
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.success() && report.contains("endless_models_are_refused ... ok"),
        "{output:?}"
    );
}
