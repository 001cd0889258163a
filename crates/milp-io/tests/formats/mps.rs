use milp_io::WarningKind::*;
use milp_io::{WarningKind, read_bytes};

use crate::{assert_reads, assert_refused};

pub const BAKERY: &str = "\
NAME          bakery
ROWS
 N  cost
 L  oven
COLUMNS
    bun       cost                 2   oven                 3
    pie       cost                 5   oven                 7
RHS
    sides     oven                40
ENDATA
";

pub const PLAIN: &str = "min 2 bun 5 pie; oven: 3 bun 7 pie [-inf,40]";

/// The bakery with `lines` put before the header `before`.
fn with(before: &str, lines: &str) -> String {
    BAKERY.replace(&format!("\n{before}\n"), &format!("\n{lines}\n{before}\n"))
}

/// The bakery with `bun` marked as an integer.
fn marked(text: &str) -> String {
    text.replace("COLUMNS\n", "COLUMNS\n m 'MARKER' 'INTORG'\n")
        .replace(
            "    pie       cost",
            " m 'MARKER' 'INTEND'\n    pie       cost",
        )
}

#[track_caller]
fn assert_bounds(lines: &str, expected: &str, warnings: &[WarningKind]) {
    assert_reads(
        &with("ENDATA", &format!("BOUNDS\n{lines}")),
        &format!("{PLAIN}; {expected}"),
        warnings,
    );
}

#[test]
fn layout_does_not_change_the_model() {
    let free = BAKERY.lines().map(|line| {
        let indent = if line.starts_with(' ') { " " } else { "" };
        format!(
            "{indent}{}\n",
            line.split_whitespace().collect::<Vec<_>>().join(" ")
        )
    });
    let free: String = free.collect();
    for text in [
        free.clone(),
        free.replace(' ', "\t"),
        free.replace("\n ", "\n"),
        free.replace("\n ", "\n").replace("sides", "RHS"),
        BAKERY.to_lowercase(),
        BAKERY.replace('\n', "  \n\n* a remark\n"),
        BAKERY.replace("NAME          bakery\n", ""),
        BAKERY.replace("          bakery", ""),
        BAKERY.replace(
            "   oven                 3",
            "\n              oven                 3",
        ),
        BAKERY.replace("sides", "     "),
        free.replace("sides ", ""),
        BAKERY.replace("sides", "oven "),
        with("COLUMNS", "QUADOBJ"),
    ] {
        assert_reads(&text, PLAIN, &[]);
    }
}

#[test]
fn the_name_is_the_rest_of_its_line() {
    let model = read_bytes(BAKERY.replace("bakery", "the  corner bakery "))
        .unwrap()
        .model;
    assert_eq!(
        (model.name(), model.objective_name()),
        ("the  corner bakery".into(), "cost".into())
    );
}

#[test]
fn fixed_columns_allow_blanks_in_names() {
    let text = with(
        "ENDATA",
        "BOUNDS\n UP limits    bun                  9\n BV limits    pie\n MI           bun",
    );
    let text = text
        .replace("oven", "ov 1")
        .replace("bun", "b n")
        .replace("pie", "p 2");
    let expected = "min 2 b n 5 p 2; ov 1: 3 b n 7 p 2 [-inf,40]; b n C[-inf,9]; p 2 I[0,1]";
    assert_reads(&text, expected, &[]);
    let long_number = text.replace("          40\n", "40.000000000000000000\n");
    assert_reads(&long_number, expected, &[]);
}

#[test]
fn card_numbers_are_not_data() {
    let cards = BAKERY.lines().map(|line| match line.starts_with(' ') {
        true => format!("{line:72}BAKE0010\n"),
        false => format!("{line}\n"),
    });
    assert_reads(&cards.collect::<String>(), PLAIN, &[]);
}

#[test]
fn names_are_kept_exactly() {
    let long = "n".repeat(300_000);
    for name in [
        "NAME", "RHS", "ENDATA", "$bun", "*bun", "a$b*c", "17", "Pie", "süß", &long,
    ] {
        assert_reads(
            &BAKERY.replace("bun", name),
            &PLAIN.replace("bun", name),
            &[],
        );
        assert_reads(
            &BAKERY.replace("oven", name),
            &PLAIN.replace("oven", name),
            &[],
        );
    }
}

#[test]
fn names_in_other_encodings_stay_distinct() {
    let text = b"ROWS\n N c\nCOLUMNS\n caf\xe9 c 1\n caf\xe8 c 2\nENDATA";
    let model = read_bytes(text).unwrap().model;
    assert_eq!(model.costs(), [1.0, 2.0]);
    assert_eq!(model.column_name(1), &b"caf\xe8"[..]);
}

#[test]
fn a_dollar_opens_a_comment_where_a_name_is_due() {
    let text = "ROWS\n N cost $ what we pay\n L oven $hot 1\nCOLUMNS\n bun cost 2 $ oven 9\n bun oven 3\n \
                pie cost 5 oven 7 $ two\nRHS\n s oven 40 $ a b\nBOUNDS\n UP b bun 4 $ few\n FR b pie $ any\nENDATA";
    assert_reads(text, &format!("{PLAIN}; bun C[0,4]; pie C[-inf,inf]"), &[]);
}

#[test]
fn every_spelling_of_the_sense_is_obeyed() {
    let max = PLAIN.replace("min", "max");
    for lines in [
        "OBJSENSE\n    MAX",
        "OBJSENSE MAXIMIZE",
        "objsense\nmaximise",
        "OBJSENS\n MAX",
    ] {
        assert_reads(&with("ROWS", lines), &max, &[]);
        assert_reads(&with("ENDATA", lines), &max, &[]);
        assert_reads(&format!("{lines}\n{BAKERY}"), &max, &[]);
    }
    assert_refused(
        with("ROWS", "OBJSENSE\n    MOST"),
        "line 3: expected MIN or MAX: `MOST`",
    );
}

#[test]
fn a_sense_comment_counts_unless_a_section_overrules_it() {
    assert_reads(
        &format!("*SENSE:Maximize\n{BAKERY}"),
        &PLAIN.replace("min", "max"),
        &[SenseFromComment],
    );
    assert_reads(&format!("*SENSE:Minimize\n{BAKERY}"), PLAIN, &[]);
    assert_reads(&with("ROWS", "*SENSE:Maximize\nOBJSENSE\n MIN"), PLAIN, &[]);
}

#[test]
fn the_objectives_right_hand_side_is_minus_its_constant() {
    assert_reads(
        &with("ENDATA", " sides cost 6"),
        &PLAIN.replacen(';', " -6;", 1),
        &[],
    );
}

#[test]
fn the_objective_is_the_first_free_row_or_the_one_named() {
    let text = with("COLUMNS", " N  waste").replace("RHS\n", " pie waste 8\nRHS\n sides waste 1\n");
    assert_reads(&text, PLAIN, &[ExtraFreeRow]);
    let chosen = "min 8 pie -1; oven: 3 bun 7 pie [-inf,40]";
    assert_reads(
        &text.replace("ROWS", "OBJNAME\n waste\nROWS"),
        chosen,
        &[ExtraFreeRow],
    );
    assert_reads(
        &text.replace("COLUMNS", "OBJNAME waste\nCOLUMNS"),
        chosen,
        &[ExtraFreeRow],
    );
    assert_refused(
        text.replace("ENDATA", "OBJNAME waste\nENDATA"),
        "OBJNAME before COLUMNS",
    );
    assert_refused(
        with("ROWS", "OBJNAME oven"),
        "line 2: expected the name of an N row",
    );
    let ranked = text
        .replace("N  cost", "N  cost 2 1 0 0")
        .replace("N  waste", "N  waste 1 1 0 0");
    assert_reads(&ranked, PLAIN, &[SeveralObjectives, ExtraFreeRow]);
    assert_reads(
        "ROWS\n G r\nCOLUMNS\n x r 1\nENDATA",
        "min; r: 1 x [0,inf]",
        &[],
    );
}

#[test]
fn repeated_entries_are_summed() {
    assert_reads(
        &with("RHS", " pie oven 1"),
        &PLAIN.replace("7 pie", "8 pie"),
        &[RepeatedEntry],
    );
    assert_reads(
        &with("RHS", " pie oven -7"),
        &PLAIN.replace(" 7 pie", ""),
        &[RepeatedEntry],
    );
    assert_reads(
        &with("RHS", " pie cost 1"),
        &PLAIN.replace("5 pie", "6 pie"),
        &[RepeatedEntry],
    );
    assert_refused(
        with("RHS", " pie oven 1e308 oven 1e308"),
        "not finite: `pie oven`",
    );
}

#[test]
fn a_resumed_column_is_merged() {
    let text = "ROWS\n N c\n L r\n L s\nCOLUMNS\n x r 1\n y r 2\n x c 3 s 4\n z s 5\n m 'MARKER' 'INTORG'\n \
                y r 6\n m 'MARKER' 'INTEND'\nBOUNDS\n UP b z 9\nENDATA";
    let expected = "min 3 x; r: 1 x 8 y [-inf,0]; s: 4 x 5 z [-inf,0]; y I[0,1]; z C[0,9]";
    assert_reads(text, expected, &[ResumedColumn, RepeatedEntry]);
}

#[test]
fn empty_rows_and_columns_are_kept_and_zeros_are_not() {
    let text = with("RHS", " tart oven 0\n flan").replace("COLUMNS", " G idle\nCOLUMNS");
    assert_reads(
        &text,
        &format!("{PLAIN}; idle: [0,inf]"),
        &[NameWithoutEntries],
    );
    let model = read_bytes(text).unwrap().model;
    assert_eq!((model.num_columns(), model.num_nonzeros()), (4, 2));
}

#[test]
fn a_line_may_have_three_pairs() {
    let text = "ROWS\n N c\n L r\n L s\nCOLUMNS\n x c 1 r 2 s 3\nRHS\n b c 4 r 5 s 6\nENDATA";
    assert_reads(text, "min 1 x -4; r: 2 x [-inf,5]; s: 3 x [-inf,6]", &[]);
}

#[test]
fn numbers_are_read_whole_and_rounded_correctly() {
    let read = |number: &str| format!("ROWS\n L r\nCOLUMNS\n x r {number}\nENDATA");
    for (number, value) in [
        ("-7", -7.0),
        ("+7", 7.0),
        ("17", 17.0),
        ("+1.", 1.0),
        (".5", 0.5),
        ("-.3E+1", -3.0),
        ("1.25D+02", 125.0),
        ("1e-300", 1e-300),
        ("1e25", 1e25),
        ("9007199254740993.0000001", 9_007_199_254_740_994.0),
    ] {
        assert_eq!(
            read_bytes(read(number)).unwrap().model.matrix().values(),
            [value]
        );
    }
    for number in ["3kg", "nan", "1,5", "-", "x7", "1e", "--1", "0x10"] {
        assert_refused(read(number), &format!("line 4: not a number: `{number}`"));
    }
    assert_refused(read("inf"), "not finite");
    assert_refused(read("1e999"), "not finite");
}

#[test]
fn sides_and_bounds_are_infinite_from_1e20() {
    assert_reads(
        &BAKERY.replace("40", "1e20"),
        &PLAIN.replace("40", "inf"),
        &[],
    );
    assert_bounds(
        " LO b bun -1e30\n UP b bun Infinity",
        "bun C[-inf,inf]",
        &[],
    );
    assert_bounds(" UP b bun 1e19", "bun C[0,10000000000000000000]", &[]);
}

#[test]
fn a_range_makes_a_row_two_sided() {
    for (code, range, sides) in [
        ("L", "4", "36,40"),
        ("L", "-4", "36,40"),
        ("G", "4", "40,44"),
        ("G", "-4", "40,44"),
        ("E", "4", "40,44"),
        ("E", "-4", "36,40"),
        ("L", "0", "40,40"),
        ("G", "1e30", "40,inf"),
    ] {
        for before in ["RHS", "ENDATA"] {
            let text = with(before, &format!("RANGES\n r oven {range}"))
                .replace(" L ", &format!(" {code} "));
            assert_reads(&text, &PLAIN.replace("-inf,40", sides), &[]);
        }
    }
    assert_reads(
        &with("ENDATA", "RANGES\n r cost 4"),
        PLAIN,
        &[RangeOnObjective],
    );
    let both_infinite = with("ENDATA", "RANGES\n oven inf").replace("40", "inf");
    assert_reads(&both_infinite, &PLAIN.replace("40", "inf"), &[]);
}

#[test]
fn only_the_first_set_counts_and_within_it_the_last_value() {
    assert_reads(
        &with("ENDATA", " other oven 1\n       oven 2"),
        PLAIN,
        &[ExtraSet],
    );
    assert_reads(
        &with("ENDATA", " sides oven 41"),
        &PLAIN.replace("40", "41"),
        &[RepeatedSide],
    );
    assert_reads(
        &with("ENDATA", "RANGES\n a oven 1\n b oven 2"),
        &PLAIN.replace("-inf", "39"),
        &[ExtraSet],
    );
    assert_bounds(
        " UP a bun 1\n UP b pie 2\n UP b tart 3",
        "bun C[0,1]",
        &[ExtraSet],
    );
}

#[test]
fn each_type_of_bound_sets_its_own_sides() {
    for (lines, expected) in [
        (" UP b bun 4", "C[0,4]"),
        (" UP bun 4", "C[0,4]"),
        (" up pie bun 4", "C[0,4]"),
        (" UP b bun 0", "C[0,0]"),
        (" LO b bun -4", "C[-4,inf]"),
        (" FX b bun 4", "C[4,4]"),
        (" FR b bun", "C[-inf,inf]"),
        (" FR bun", "C[-inf,inf]"),
        (" MI b bun 3\n UP b bun 4", "C[-inf,4]"),
        (" LO b bun 1\n PL b bun", "C[1,inf]"),
        (" BV b bun", "I[0,1]"),
        (" BV b bun 1", "I[0,1]"),
        (" BV bun 1", "I[0,1]"),
        (" LI b bun 2", "I[2,inf]"),
        (" UI b bun 4.5", "I[0,4.5]"),
        (" LO b bun 5\n UP b bun 3", "C[5,3]"),
        (" SC b bun 9", "SC[0,9]"),
        (" SC bun 9\n LO bun 2", "SC[2,9]"),
        (" SI b bun 9", "SI[0,9]"),
    ] {
        assert_bounds(lines, &format!("bun {expected}"), &[]);
    }
    assert_bounds(" SC b bun", "bun SC[0,inf]", &[SemiWithoutBound]);
    assert_bounds(" UP b tart 4", "tart C[0,4]", &[ColumnOnlyInBounds]);
}

#[test]
fn a_bound_that_needs_a_value_must_have_one() {
    let text = with("ENDATA", "BOUNDS\n UP b bun");
    assert_refused(&text, "line 11: expected a value for the bound: `UP b bun`");
    assert_refused(text.replace("bun", "7"), "expected a value for the bound");
}

#[test]
fn a_negative_upper_bound_alone_frees_the_lower() {
    assert_bounds(" UP b bun -3", "bun C[-inf,-3]", &[NegativeUpperBound]);
    assert_bounds(" UI b bun -3", "bun I[-inf,-3]", &[NegativeUpperBound]);
    assert_bounds(" LO b bun 0\n UP b bun -3", "bun C[0,-3]", &[]);
    assert_bounds(" UP b bun -3\n LO b bun -8", "bun C[-8,-3]", &[]);
    assert_bounds(" UP b bun -3\n UP b bun 3", "bun C[0,3]", &[RepeatedBound]);
}

#[test]
fn repeated_bounds_apply_in_order_and_keep_integrality() {
    assert_bounds(" FR b bun\n UP b bun 4", "bun C[-inf,4]", &[RepeatedBound]);
    assert_bounds(" BV b bun\n FX b bun 1", "bun I[1,1]", &[RepeatedBound]);
    assert_bounds(" FX b bun 1\n BV b bun", "bun I[1,1]", &[RepeatedBound]);
}

#[test]
fn a_marked_column_is_binary_until_it_has_any_bound() {
    let binary = format!("{PLAIN}; bun I[0,1]");
    assert_reads(&marked(BAKERY), &binary, &[]);
    assert_reads(&marked(BAKERY).replace('\'', ""), &binary, &[]);
    for (bound, expected) in [
        ("LO", "I[2,inf]"),
        ("MI", "I[-inf,inf]"),
        ("PL", "I[0,inf]"),
        ("SC", "SI[0,2]"),
    ] {
        let text = marked(&with("ENDATA", &format!("BOUNDS\n {bound} b bun 2")));
        assert_reads(&text, &format!("{PLAIN}; bun {expected}"), &[]);
    }
    let unclosed = marked(BAKERY).replace(" m 'MARKER' 'INTEND'\n", "");
    assert_reads(
        &unclosed,
        &format!("{binary}; pie I[0,1]"),
        &[UnclosedMarker],
    );
    assert_reads(
        &BAKERY.replace("oven", "MARKER"),
        &PLAIN.replace("oven", "MARKER"),
        &[],
    );
}

#[test]
fn lazy_rows_cuts_and_indicators_are_marked() {
    for (header, kind) in [
        ("LAZYCONS", "Lazy"),
        ("LAZYCONS 2", "Lazy"),
        ("USERCUTS", "UserCut"),
    ] {
        let text = BAKERY.replace(" L ", &format!("{header}\n L "));
        assert_reads(&text, &format!("{PLAIN} {kind}"), &[]);
    }
    let text = with("ENDATA", "INDICATORS\n IF oven pie 0");
    assert_reads(&text, &PLAIN.replace("oven:", "oven: if pie=0"), &[]);
    assert_refused(text.replace("pie 0", "pie 2"), "0 or 1");
    assert_refused(
        text.replace("pie 0", "pie 0\n IF oven bun 1"),
        "more than one indicator",
    );
    assert_refused(text.replace("pie 0", "tart 0"), "no such column");
}

#[test]
fn sets_are_read_in_every_form() {
    let expected = format!("{PLAIN}; menu Two 1 bun 2 pie");
    for lines in [
        " S2 menu\n bun 1\n pie 2",
        " S2 SOS menu 5\n menu bun 1\n menu pie 2",
        " S2 SOS menu\n menu bun:1\n pie:2",
        " S2 menu\n bun\n pie",
    ] {
        assert_reads(&with("ENDATA", &format!("SOS\n{lines}")), &expected, &[]);
    }
    let markers = with("RHS", " menu 'MARKER' 'SOSEND'")
        .replace("COLUMNS", "COLUMNS\n S2 menu 'MARKER' 'SOSORG'");
    assert_reads(&markers, &expected, &[]);
}

#[test]
fn what_is_not_linear_is_refused_by_name() {
    for header in [
        "QUADOBJ",
        "QMATRIX",
        "QSECTION cost",
        "QCMATRIX oven",
        "CSECTION k 0 QUAD",
        "GENCONS",
        "PWLOBJ",
    ] {
        assert_refused(
            with("ENDATA", &format!("{header}\n bun bun 2")),
            "line 11: the model is not linear",
        );
    }
}

#[test]
fn faults_are_refused_with_their_line_and_text() {
    assert_refused(
        with("COLUMNS", " G  oven"),
        "line 5: a row is declared twice: `oven`",
    );
    assert_refused(
        with("COLUMNS", " G  cost"),
        "a row is declared twice: `cost`",
    );
    assert_refused(with("COLUMNS", " X  tray"), "line 5: expected N, L, G or E");
    assert_refused(
        with("RHS", " pie tray 1"),
        "line 8: no such row is declared in ROWS: `tray`",
    );
    assert_refused(
        with("ENDATA", " sides tray 1"),
        "line 10: no such row is declared in ROWS: `tray`",
    );
    assert_refused(
        with("RHS", "    pie oven"),
        "line 8: expected pairs of a row and a value",
    );
    assert_refused(
        with("ENDATA", "PRICES"),
        "line 10: unknown section: `PRICES`",
    );
    assert_refused(with("ENDATA", "COLUMNS"), "one COLUMNS section");
    assert_refused("NAME nothing\nENDATA\n", "a ROWS section");
}

#[test]
fn no_break_spaces_do_not_make_a_record_one_name() {
    assert_refused(
        with("RHS", " tart\u{a0}oven\u{a0}1"),
        "line 8: expected plain ASCII blanks",
    );
}

#[test]
fn text_after_the_end_is_ignored() {
    assert_reads(&format!("{BAKERY}\n* a remark\n"), PLAIN, &[]);
    assert_reads(
        &format!("{BAKERY}IMPORTANCES\n bun 2\n"),
        PLAIN,
        &[TextAfterEnd],
    );
}

#[test]
fn a_record_with_commas_is_no_empty_column() {
    assert_refused(with("RHS", " tart,oven,1"), "blanks between the fields");
}
