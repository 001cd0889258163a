use milp_io::{
    Model, ModelBuilder, RowKind, Sense, SosKind, VariableKind, WriteError, read_bytes, write_lp,
    write_mps, write_path,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::describe;

fn as_lp(model: &Model) -> Vec<u8> {
    let mut text = Vec::new();
    write_lp(model, &mut text).unwrap();
    text
}

fn as_mps(model: &Model) -> Vec<u8> {
    let mut text = Vec::new();
    write_mps(model, &mut text).unwrap();
    text
}

/// Plain names, or else the kinds that make trouble.
fn name(plain: bool) -> BoxedStrategy<Vec<u8>> {
    let awkward = [
        "", "x", "x,", "x;", "obj", "end", "Bin", "st", "inf", "free", "e1", "S1", "SOS", "NAME",
        "RHS1", "MARKER", "'MARKER'", "$c", "*c", "7", "a b", " a", "a:1", "x[1]", "%41", "%_0",
        "%~1", "a\nb", "\\", "süß", "a\u{a0}b", "weight", "model", "cuts", "constant", "a,b", "a",
        "b", "%#1", "%&0",
    ];
    let letters = vec(select(&b"abcdxyz"[..]), 6);
    match plain {
        true => letters.boxed(),
        false => prop_oneof![
            select(awkward.map(Vec::from).to_vec()),
            vec(any::<u8>(), 0..4),
            (select(&["n", "é", "% "][..]), 80..300_usize)
                .prop_map(|(piece, count)| piece.repeat(count).into()),
            letters
        ]
        .boxed(),
    }
}

fn finite() -> impl Strategy<Value = f64> {
    prop_oneof![3 => select(&[0.0, 1.0, -1.0, 0.1, -0.3, 9e19, -9e19][..]), 1 => -1e3..1e3, 1 => prop::num::f64::NORMAL]
}

fn sides() -> impl Strategy<Value = (f64, f64)> {
    let side = || prop_oneof![2 => finite(), 1 => select(&[f64::INFINITY, f64::NEG_INFINITY][..])];
    let one_sided =
        finite().prop_flat_map(|side| select(vec![(side, side), (side, f64::INFINITY)]));
    prop_oneof![(side(), side()), one_sided, Just((0.0, 1.0))]
}

fn model(plain: bool) -> impl Strategy<Value = Model> {
    use VariableKind::*;
    let terms = || vec((any::<Index>(), finite()), 0..5);
    let column = (
        name(plain),
        select(&[Continuous, Integer, SemiContinuous, SemiInteger][..]),
        sides(),
        finite(),
    );
    let row_kind = select(
        &[
            RowKind::Ordinary,
            RowKind::Ordinary,
            RowKind::Lazy,
            RowKind::UserCut,
        ][..],
    );
    let row = (
        row_kind,
        name(plain),
        sides(),
        terms(),
        prop::option::weighted(0.2, any::<(Index, bool)>()),
    );
    let set = (
        name(plain),
        select(&[SosKind::One, SosKind::Two][..]),
        terms(),
    );
    let head = (name(plain), name(plain), any::<bool>(), finite());
    (head, vec(column, 0..6), vec(row, 0..5), vec(set, 0..3)).prop_filter_map(
        "overflow",
        |(head, columns, mut rows, sets)| {
            let mut builder = ModelBuilder::new(head.0);
            builder.set_objective_name(head.1);
            builder.set_sense(if head.2 {
                Sense::Maximize
            } else {
                Sense::Minimize
            });
            builder.set_offset(head.3);
            let width = columns.len();
            let placed = |terms: Vec<(Index, f64)>| {
                terms
                    .into_iter()
                    .filter(move |_| width > 0)
                    .map(move |(at, value)| (at.index(width), value))
            };
            for (name, kind, (lower, upper), cost) in columns {
                builder.add_variable(name, kind, lower, upper, cost);
            }
            rows.sort_by_key(|row| row.0 as u8);
            for (kind, name, (lower, upper), terms, condition) in rows {
                let row = builder.add_row_of_kind(kind, name, lower, upper, placed(terms));
                if let Some((at, active)) = condition.filter(|_| width > 0) {
                    builder.add_indicator(row, at.index(width), active);
                }
            }
            for (name, kind, members) in sets {
                builder.add_sos(name, kind, placed(members));
            }
            builder.build().ok()
        },
    )
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn any_model_reads_back_equal_from_both_formats(model in prop_oneof![model(true), model(false)]) {
        for text in [as_mps(&model), as_lp(&model)] {
            let read = read_bytes(&text).map(|parsed| parsed.model).map_err(|error| error.to_string());
            prop_assert_eq!(read.as_ref(), Ok(&model), "\n{}", String::from_utf8_lossy(&text));
        }
    }
}

#[test]
fn a_plain_model_is_written_plainly() {
    let model = read_bytes(crate::lp::BAKERY).unwrap().model;
    let lp = "\\Problem name: bakery\nMinimize\n cost: + 2 bun + 5 pie\nSubject To\n oven: + 3 bun + 7 pie <= 40\nEnd\n";
    assert_eq!(String::from_utf8(as_lp(&model)).unwrap(), lp);
    let mps = String::from_utf8(as_mps(&model)).unwrap();
    assert!(mps.starts_with(
        "NAME          bakery\nROWS\n N  cost\n L  oven\nCOLUMNS\n    bun       cost      2\n"
    ));
}

fn awkward() -> String {
    let mut builder = ModelBuilder::new("");
    builder.add_variable(
        "flow a-b",
        VariableKind::Continuous,
        0.0,
        f64::INFINITY,
        1.0,
    );
    builder.add_row("band", 1.0, 5.0, [(0, 2.0)]);
    String::from_utf8(as_lp(&builder.build().unwrap())).unwrap()
}

#[test]
fn without_the_notice_an_encoded_file_is_read_as_other_solvers_read_it() {
    let text = awkward();
    let model = read_bytes(text.split_once('\n').unwrap().1).unwrap().model;
    assert_eq!(
        describe(&model),
        "min 1 flow%20a%2Db; band: 2 flow%20a%2Db [1,inf]; band%~1: 2 flow%20a%2Db [-inf,5]"
    );
}

#[test]
fn the_two_sides_of_a_row_stay_apart_once_one_is_edited() {
    let model = read_bytes(awkward().replace("~1: + 2", "~1: + 3"))
        .unwrap()
        .model;
    assert_eq!(
        describe(&model),
        "min 1 flow a-b; band: 2 flow a-b [1,inf]; band: 3 flow a-b [-inf,5]"
    );
}

#[test]
fn lazy_rows_come_back_after_the_others() {
    let model = read_bytes("lazy constraints\n a: z = 1 -> x <= 1\nst\n b: x >= 2\nend")
        .unwrap()
        .model;
    for text in [as_mps(&model), as_lp(&model)] {
        assert_eq!(
            describe(&read_bytes(text).unwrap().model),
            "min; b: 1 x [2,inf]; a: if z=1 1 x [-inf,1] Lazy"
        );
    }
}

#[test]
fn a_failed_write_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes.txt");
    assert!(matches!(
        write_path(&Model::default(), &path),
        Err(WriteError::UnknownEnding(_))
    ));
    assert!(!path.exists());
    assert!(matches!(
        write_path(&Model::default(), path.join("a.lp")),
        Err(WriteError::Io(..))
    ));
    assert!(write_mps(&Model::default(), &mut [0; 8][..]).is_err());
}

#[test]
fn a_name_of_255_bytes_is_written_and_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("n".repeat(249) + ".lp.gz");
    write_path(&Model::default(), &path).unwrap();
    let entries = std::fs::read_dir(folder.path()).unwrap();
    let paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    assert_eq!(paths, [path]);
}

/// The model that other solvers see in a file of ours.
fn without_comments(text: Vec<u8>) -> Model {
    let text = String::from_utf8(text).unwrap();
    let lines = text
        .split_inclusive('\n')
        .filter(|line| !line.starts_with(['*', '\\']));
    read_bytes(lines.collect::<String>()).unwrap().model
}

#[test]
fn traits_are_spelt_as_every_solver_reads_them() {
    let text = "min\n x + 2\nlazy constraints\n l: 1 <= x <= 5\nuser cuts\n u: x <= 7\n\
                bounds\n 3 <= x <= 9\ngen\n x\nsemi\n x\nend";
    let model = read_bytes(text).unwrap().model;
    assert_eq!(
        describe(&without_comments(as_mps(&model))),
        "min 1 x +2; x%#0: 1 x -1 x%#1 [0,0]; u: 1 x [-inf,7] UserCut; l: 1 x [1,inf] Lazy; \
         l%~3: 1 x [-inf,5] Lazy; x SC[3,9]; x%#1 I[-inf,inf]"
    );
    let lp = describe(&without_comments(as_lp(&model)));
    assert!(lp.find("UserCut") < lp.find("Lazy"), "{lp}");
    assert!(
        lp.starts_with("min 1 x 2 constant%#1;") && lp.ends_with("constant%#1 C[1,1]"),
        "{lp}"
    );
}

#[test]
fn an_auxiliary_variable_stays_once_it_is_edited() {
    let model = read_bytes("min\n x + 2\nend").unwrap().model;
    let text = String::from_utf8(as_lp(&model))
        .unwrap()
        .replace("= 1", "= 3");
    let expected = "min 1 x 2 constant%#1; constant%#1 C[3,3]";
    assert_eq!(describe(&read_bytes(text).unwrap().model), expected);
}

#[test]
fn names_that_a_solver_refuses_are_not_written() {
    let mut builder = ModelBuilder::new("");
    let long = ["n".repeat(255), "n".repeat(5000), "é".repeat(200)];
    let refused = ["eel", "e.5", "a|b", "(a)", "{a}", "s.c."];
    for name in refused.into_iter().chain(long.iter().map(String::as_str)) {
        builder.add_variable(name, VariableKind::Continuous, 0.0, 1.0, 1.0);
    }
    let model = builder.build().unwrap();
    for text in [as_mps(&model), as_lp(&model)] {
        assert_eq!(read_bytes(&text).unwrap().model, model);
        assert!(
            text.split(|&byte| byte == b'\n')
                .all(|line| line.len() < 255)
        );
        assert_eq!(without_comments(text).num_columns(), model.num_columns());
    }
    let seen = without_comments(as_lp(&model));
    assert!((0..refused.len()).all(|column| seen.column_name(column).contains(&b'%')));
}
