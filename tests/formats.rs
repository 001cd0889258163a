//! The readers and writers on other people's files: `formats` and `miplib` under `MILP_CORPUS`.

mod expected;

use std::fs;
use std::path::{Path, PathBuf};

use expected::corpus;
use milp_io::{Cause, read_bytes, read_path, write_lp, write_mps};
use milp_metric::Form;
use milp_metric::normal::NormalForm;
use rayon::prelude::*;

/// The model files in a folder and its subfolders.
fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let all = paths.flat_map(|path| {
        if path.is_dir() {
            files(&path)
        } else {
            vec![path]
        }
    });
    all.filter(|path| milp_io::is_model_path(path)).collect()
}

/// Whether a file is malformed, on purpose or by its author's own dialect.
fn is_malformed(path: &Path) -> bool {
    const PARTS: [&str; 12] = [
        "failing_models",
        "models__invalid",
        "garbage",
        "highs/nan",
        "highs/1448",
        "highs/1449",        // headers in the middle of a line, and no End
        "highs/comment",     // `*` opens a comment only in the first column
        "highs/warnings",    // undeclared rows
        "models__model1.lp", // sets among the rows
        "no_end_section",
        "lp_parser_rs/test.lp", // two colons after a label
        "lp_parser_rs/test_copy.lp",
    ];
    let path = path.to_string_lossy().replace('\\', "/");
    PARTS.iter().any(|part| path.contains(part))
}

#[test]
#[ignore = "needs MILP_CORPUS"]
fn only_malformed_and_nonlinear_files_are_refused() {
    let files = files(&corpus("formats"));
    assert!(files.len() > 300);
    for path in files {
        if let Err(error) = read_path(&path) {
            assert!(
                matches!(error.cause(), Cause::NotLinear(_)) || is_malformed(&path),
                "{error}"
            );
            assert!(error.line().is_some(), "{error}");
        }
    }
}

/// HiGHS and SCIP drop a value given for an undeclared row. Here that is a refusal.
#[test]
#[ignore = "needs MILP_CORPUS"]
fn every_file_has_the_form_that_highs_and_scip_agree_on() {
    let (mut matched, mut refused) = (0, 0);
    for (path, expected) in expected::normal_forms() {
        if !path.starts_with(corpus("formats")) {
            continue;
        }
        match read_path(&path) {
            Ok(parsed) => {
                assert_eq!(
                    <NormalForm as Form>::of(&parsed.model).unwrap(),
                    expected,
                    "{path:?}"
                );
                matched += 1;
            }
            Err(error) => {
                assert!(matches!(error.cause(), Cause::UnknownRow), "{error}");
                refused += 1;
            }
        }
    }
    assert_eq!((matched, refused), (257, 3));
}

#[test]
#[ignore = "needs MILP_CORPUS"]
fn sizes_are_those_that_miplib_publishes() {
    let labels = fs::read_to_string(corpus("miplib/labels.csv")).unwrap();
    assert!(labels.starts_with("file,class,rows,columns,nonzeros,binary,integer,continuous,"));
    let lines: Vec<_> = labels.lines().skip(1).collect();
    assert_eq!(lines.len(), files(&corpus("miplib")).len());
    let wrong = lines.par_iter().filter_map(|line| {
        let fields: Vec<_> = line.split(',').collect();
        let model = read_path(corpus("miplib").join(fields[0])).unwrap().model;
        let integers =
            || (0..model.num_columns()).filter(|&column| model.kinds()[column].is_integer());
        let is_binary = |&column: &usize| {
            model.column_lower()[column] >= 0.0 && model.column_upper()[column] <= 1.0
        };
        let (integer, binary) = (integers().count(), integers().filter(is_binary).count());
        let (rows, columns) = (model.num_rows(), model.num_columns());
        let sizes = [
            rows,
            columns,
            model.num_nonzeros(),
            binary,
            integer - binary,
            columns - integer,
        ];
        (sizes.map(|size| size.to_string()) != fields[2..8]).then(|| format!("{line}: {sizes:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
#[ignore = "needs MILP_CORPUS"]
fn every_model_reads_back_equal_from_both_formats() {
    let files = [files(&corpus("formats")), files(&corpus("miplib"))].concat();
    let check = |path: &PathBuf| {
        let model = read_path(path).ok()?.model;
        let (mut as_mps, mut as_lp) = (Vec::new(), Vec::new());
        write_mps(&model, &mut as_mps).unwrap();
        write_lp(&model, &mut as_lp).unwrap();
        for text in [as_mps, as_lp] {
            assert!(read_bytes(text).unwrap().model == model, "{path:?}");
        }
        Some(())
    };
    assert!(files.par_iter().filter_map(check).count() > 400);
}
