use milp_io::WarningKind::*;
use milp_io::{WarningKind, read_bytes};

use crate::mps::PLAIN;
use crate::{assert_reads, assert_refused};

pub const BAKERY: &str = "\
\\Problem name: bakery
Minimize
 cost: 2 bun + 5 pie
Subject To
 oven: 3 bun + 7 pie <= 40
End
";

pub fn with_row(row: &str) -> String {
    BAKERY.replace("oven: 3 bun + 7 pie <= 40", row)
}

pub fn with_sections(lines: &str) -> String {
    BAKERY.replace("End", &format!("{lines}\nEnd"))
}

#[track_caller]
pub fn assert_row(row: &str, expected: &str, warnings: &[WarningKind]) {
    assert_reads(
        &with_row(row),
        &format!("min 2 bun 5 pie; {expected}"),
        warnings,
    );
}

#[track_caller]
pub fn assert_sections(lines: &str, expected: &str, warnings: &[WarningKind]) {
    assert_reads(
        &with_sections(lines),
        &format!("{PLAIN}; {expected}"),
        warnings,
    );
}

#[test]
fn both_formats_give_the_same_model() {
    assert_eq!(
        read_bytes(BAKERY).unwrap(),
        read_bytes(crate::mps::BAKERY).unwrap()
    );
}

#[test]
fn every_spelling_of_a_header_is_known() {
    for word in ["max", "MAXIMUM", "Maximise", "maximize"] {
        assert_reads(
            &BAKERY.replace("Minimize", word),
            &PLAIN.replace("min", "max"),
            &[],
        );
    }
    for words in [
        "st",
        "S.T.",
        "st.",
        "s.t.:",
        "such that",
        "Subject  to:",
        "Bounds\nGenerals\nst\nst",
    ] {
        assert_reads(&BAKERY.replace("Subject To", words), PLAIN, &[]);
    }
}

#[test]
fn the_objective_and_the_rows_are_both_optional() {
    let no_objective = "min; oven: 3 bun 7 pie [-inf,40]";
    assert_reads(&BAKERY.replace("2 bun + 5 pie", ""), no_objective, &[]);
    assert_reads(
        &BAKERY.replace("cost: 2 bun + 5 pie", ""),
        no_objective,
        &[],
    );
    assert_reads("st\n oven: 3 bun + 7 pie <= 40\nend", no_objective, &[]);
    assert_reads("Maximize -2 bun\nEnd", "max -2 bun", &[]);
}

#[test]
fn spacing_and_operators_may_be_written_in_many_ways() {
    for row in [
        "oven:3bun+7pie<=40",
        "oven : .3e1bun - -7 * pie < + 40",
        "oven:\n3\nbun\n+\n7 \\ a remark\npie\n=<\n40",
        "\\* a remark *\\\n oven: 3 bun + 7 pie <= 40;",
        "oven: bun + 7 pie + 2 bun + 0 tart + flan - flan <= 40",
        "oven: 40 >= 3 bun + 7 pie",
        "oven: -inf <= 3 bun + 7 pie <= 40",
        &format!("oven: 3 bun {} + 7 pie <= 40", "+ 0 pie ".repeat(200_000)),
    ] {
        assert_reads(&with_row(row), PLAIN, &[]);
    }
    for (operator, sides) in [
        (">", "4,inf"),
        ("=>", "4,inf"),
        (">=", "4,inf"),
        ("=", "4,4"),
        ("==", "4,4"),
    ] {
        assert_row(
            &format!("r: bun {operator} 4"),
            &format!("r: 1 bun [{sides}]"),
            &[],
        );
    }
    assert_row("r: 2e + 3e1 e <= inf", "r: 32 e [-inf,inf]", &[]);
    assert_row("r: 5 >= bun >= 1", "r: 1 bun [1,5]", &[]);
}

#[test]
fn constants_go_to_the_offset_or_across_the_row() {
    assert_reads(
        &BAKERY.replace("2 bun + 5 pie", "1 + 2 bun + 5 pie - 7"),
        &PLAIN.replacen(';', " -6;", 1),
        &[],
    );
    assert_row(
        "r: bun + 3 <= 5",
        "r: 1 bun [-inf,2]",
        &[ConstantAmongTerms],
    );
}

#[test]
fn empty_rows_are_kept() {
    assert_row("r: >= -1\n bun <= 2", "r: [-1,inf]; : 1 bun [-inf,2]", &[]);
    assert_row(
        "r: 0 >= -1\n - bun <= 2",
        "r: [-1,inf]; : -1 bun [-inf,2]",
        &[],
    );
    assert_row(
        "r: 0 >= -1\n bun <= 2",
        "r: [-1,inf]; : 1 bun [-inf,2]",
        &[],
    );
}

#[test]
fn labels_are_optional_and_may_repeat() {
    assert_row(
        "a: bun <= 1 2: pie <= 2 b-c: bun >= 3",
        "a: 1 bun [-inf,1]; 2: 1 pie [-inf,2]; b-c: 1 bun [3,inf]",
        &[],
    );
    assert_row(
        "a: bun <= 1\n a: pie <= 2",
        "a: 1 bun [-inf,1]; a: 1 pie [-inf,2]",
        &[RepeatedLabel],
    );
    assert_row(
        "bun <= 1\n -pie <= 2",
        ": 1 bun [-inf,1]; : -1 pie [-inf,2]",
        &[],
    );
}

#[test]
fn names_may_hold_brackets_and_punctuation() {
    let long = "n".repeat(300_000);
    for name in [
        "p(1,2)",
        "p[a-b, c:d]",
        "p[[1]][2]x",
        "p.a#1@b",
        "p/q",
        "p;q",
        "e1",
        "inflow",
        "nan",
        "süß",
        &long,
    ] {
        assert_reads(
            &BAKERY.replace("pie", name),
            &PLAIN.replace("pie", name),
            &[],
        );
    }
    assert_row(
        "r: z(a-b) <= 1",
        "r: 1 z(a -1 b) [-inf,1]",
        &[UnbalancedBrackets],
    );
    assert_refused(with_row("r: z[a <= 1"), "line 5: expected a `]`");
}

#[test]
fn keywords_may_be_names() {
    for name in ["bin", "end", "st", "max", "bounds", "free", "gen"] {
        assert_row(
            &format!("{name}: bun +\n{name}\n<= 1"),
            &format!("{name}: 1 bun 1 {name} [-inf,1]"),
            &[],
        );
        assert_row(
            &format!("{name} + bun <= 1"),
            &format!(": 1 {name} 1 bun [-inf,1]"),
            &[],
        );
        let text = with_sections(&format!("Bounds\n{name} free")).replace("pie", name);
        assert_reads(
            &text,
            &format!("{PLAIN}; pie C[-inf,inf]").replace("pie", name),
            &[],
        );
    }
    assert_reads(
        &BAKERY.replace(" pie", "\n bin"),
        &PLAIN.replace("pie", "bin"),
        &[],
    );
}

#[test]
fn a_listed_variable_is_not_taken_for_a_header() {
    for name in ["bin", "end"] {
        let text = with_sections("Generals\npie\nbun")
            .replace("pie", name)
            .replace("End", "end");
        let expected = format!("{PLAIN}; bun I[0,inf]; pie I[0,inf]").replace("pie", name);
        assert_reads(&text, &expected, &[KeywordAsVariable]);
    }
    let header = with_sections("gen\n bin\nbin\n bun").replace("pie", "bin");
    let expected = format!("{PLAIN}; bun I[0,1]; pie I[0,inf]").replace("pie", "bin");
    assert_reads(&header, &expected, &[KeywordAsVariable]);
}

#[test]
fn each_form_of_bound_sets_its_own_sides() {
    for (lines, expected) in [
        ("bun <= 4", "0,4"),
        ("4 >= bun", "0,4"),
        ("bun = 4", "4,4"),
        ("4 >= bun >= 1", "1,4"),
        ("-INF <= bun <= +Infinity", "-inf,inf"),
        ("-1e30 <= bun <= 1e20", "-inf,inf"),
        ("bun Free;", "-inf,inf"),
        ("bun free\n bun <= 4", "-inf,4"),
        ("bun <= 4\n -2 <= bun\n bun <= 5", "-2,5"),
        ("bun <= -3\n bun >= -8", "-8,-3"),
    ] {
        assert_sections(
            &format!("Bounds\n {lines}"),
            &format!("bun C[{expected}]"),
            &[],
        );
    }
    assert_sections("Bounds\n bun <= -3", "bun C[0,-3]", &[CrossedBounds]);
    assert_sections("Bounds\n tart <= 3", "tart C[0,3]", &[]);
}

#[test]
fn lists_give_the_kinds_in_any_order() {
    assert_sections(
        "General\n bun tart",
        "bun I[0,inf]; tart I[0,inf]",
        &[VariableOnlyInList],
    );
    assert_sections("Integers\n bun", "bun I[0,inf]", &[UnboundedInteger]);
    assert_sections("Int\n bun\nBounds\n bun <= 4", "bun I[0,4]", &[]);
    assert_sections(
        "Binary\n bun pie\nBounds\n -2 <= bun <= 5\n pie = 1",
        "bun I[0,1]; pie I[1,1]",
        &[],
    );
    let semi = "Semi-Continuous\n bun pie\nGen\n pie\nBounds\n 2 <= bun <= 9\n pie <= 4";
    assert_sections(semi, "bun SC[2,9]; pie SI[0,4]", &[]);
    assert_sections("semis\n bun", "bun SC[0,inf]", &[SemiWithoutBound]);
}

#[test]
fn lazy_rows_cuts_indicators_and_sets_are_marked() {
    assert_sections(
        "Lazy Constraints\n l: bun <= 1",
        "l: 1 bun [-inf,1] Lazy",
        &[],
    );
    assert_sections(
        "Lazy Constraints 2\n l: bun <= 1",
        "l: 1 bun [-inf,1] Lazy",
        &[],
    );
    assert_sections("User Cuts\n u: bun <= 1", "u: 1 bun [-inf,1] UserCut", &[]);
    assert_row("r: pie = 0 -> bun >= 2", "r: if pie=0 1 bun [2,inf]", &[]);
    assert_row("pie=1->-bun>=2", ": if pie=1 -1 bun [2,inf]", &[]);
    assert_sections(
        "SOS\n a: S1:: bun:1 pie:2\n S2 ::\n pie : -1\n bun:5",
        "a One 1 bun 2 pie;  Two -1 pie 5 bun",
        &[],
    );
}

#[test]
fn the_first_of_several_objectives_is_kept() {
    let text = BAKERY
        .replace("Minimize", "Minimize multi-objectives")
        .replace("cost:", "cost: Priority=2 Weight=1 AbsTol=0 RelTol=0\n")
        .replace(
            "Subject",
            " time: Priority=1 Weight=-1\n 9 pie + 4\nSubject",
        );
    assert_reads(&text, PLAIN, &[SeveralObjectives]);
}

#[test]
fn what_is_not_linear_is_refused_by_name() {
    for row in [
        "r: bun + [ pie ^ 2 ] <= 1",
        "r: [bun*pie] <= 1",
        "r: bun * pie <= 1",
        "r: bun^2 <= 1",
    ] {
        assert_refused(with_row(row), "line 5: the model is not linear");
    }
    assert_refused(
        BAKERY.replace("5 pie", "[ 2 pie^2 ]/2"),
        "line 3: the model is not linear",
    );
    assert_refused(
        with_sections("General Constraints\n g: bun = ABS ( pie )"),
        "it has general constraints",
    );
    assert_refused(
        with_row("r: pie = 1 <-> bun >= 2"),
        "(`<->`) is not supported",
    );
    assert_refused("/* a model */\nmax: 2 bun;", "lp_solve");
    assert_refused("max: 2 bun;", "lp_solve");
}

#[test]
fn slips_are_refused_and_not_read_as_another_model() {
    for (row, part) in [
        (
            "r: 3 bun 7 pie <= 40",
            "expected an operator: `7 pie <= 40`",
        ),
        (
            "r: bun <= 7 pie",
            "expected only a number on the right-hand side",
        ),
        (
            "r: bun <= pie",
            "expected only a number on the right-hand side",
        ),
        (
            "r: bun <= 7 + pie\n + bun >= 1",
            "expected only a number on the right-hand side",
        ),
        ("r: 2,5bun <= 1", "expected an operator"),
        ("r: 1/2bun <= 1", "expected an operator"),
        ("r: bun <= 1,5", "expected only a number"),
        ("r: bun + <= 1", "expected a variable"),
        (
            "r: 1 <= bun >= 0",
            "expected two inequalities that point the same way",
        ),
        ("r: inf bun <= 1", "a coefficient is not finite"),
        (
            "r: 1e308 bun + 1e308 bun <= 1",
            "a coefficient is not finite",
        ),
        (
            "r: bun\u{a0}+ pie <= 1",
            "expected plain ASCII blanks and operators",
        ),
        (
            "r: bun−pie <= 1",
            "expected plain ASCII blanks and operators",
        ),
        ("r: bun = 2 -> pie <= 1", "expected `= 0` or `= 1`"),
    ] {
        assert_refused(with_row(row), &format!("line 5: {part}"));
    }
    assert_refused(
        with_sections("Bounds\n 2 bun <= 4"),
        "line 7: expected a bound with no coefficient",
    );
    assert_refused(
        with_sections("General\n bun, pie"),
        "line 7: expected no comma",
    );
    assert_refused(
        BAKERY.replace("Subject To\n", ""),
        "line 4: expected an operator or a section's header",
    );
    assert_refused(format!("My model\n{BAKERY}"), "line 1: not a model");
}

#[test]
fn text_after_the_end_is_ignored() {
    assert_reads(&format!("{BAKERY}\\ a remark\n"), PLAIN, &[]);
    assert_reads(
        &format!("{BAKERY} late: bun <= 1\n"),
        PLAIN,
        &[TextAfterEnd],
    );
}

#[test]
fn a_cut_inside_a_name_that_starts_with_end_is_no_end() {
    let flush = "Minimize\nobj: end_1 + z\nSubject To\nc: z >= 2\nend_time: end_1 <= 9\nGenerals\nend_1\nEnd\n";
    for text in [flush, &with_row("c: bun >= 1\n end_time: pie <= 2")] {
        for (start, _) in text.match_indices("end_") {
            assert_refused(&text[..start + 3], "cut short");
        }
    }
    assert_reads(BAKERY.replace("End\n", "end").as_str(), PLAIN, &[]);
}

#[test]
fn an_objective_may_be_one_variable_that_is_named_like_a_header() {
    for name in ["gen", "end"] {
        let text = format!("Minimize\nobj:\n {name}\nSubject To\n c: {name} + y >= 1\nEnd\n");
        assert_reads(
            &text,
            &format!("min 1 {name}; c: 1 {name} 1 y [1,inf]"),
            &[],
        );
    }
}

#[test]
fn a_header_after_an_empty_list_is_no_variable() {
    let plain = PLAIN.replace("pie", "gen");
    let text = |lists| with_sections(lists).replace("pie", "gen");
    assert_reads(
        &text("bin\ngen\n bun\nsemi"),
        &format!("{plain}; bun I[0,inf]"),
        &[],
    );
    assert_reads(&text("bin\ngen\nsemi"), &plain, &[]);
}

#[test]
fn a_slip_in_a_list_does_not_go_unseen() {
    assert_sections("Bins\n bun\nGens\n pie", "bun I[0,1]; pie I[0,inf]", &[]);
    assert_sections(
        "Binaries\n bun\nGenerlas",
        "bun I[0,1]; Generlas I[0,1]",
        &[VariableOnlyInList],
    );
    assert_refused(with_sections("Binaries\n bun,pie"), "no comma");
    let scenario = with_sections("Generals\n scenario bun").replace("pie", "scenario");
    let expected = format!("{PLAIN}; bun I[0,inf]; pie I[0,inf]").replace("pie", "scenario");
    assert_reads(&scenario, &expected, &[KeywordAsVariable]);
}

#[test]
fn squares_and_the_dashes_of_windows_1252_make_no_variable() {
    assert_refused(with_row("c: bun² + pie <= 4"), "not linear");
    for byte in [0x96, 0xa0] {
        let text: Vec<u8> = with_row("c: bun@pie <= 4")
            .bytes()
            .map(|b| if b == b'@' { byte } else { b })
            .collect();
        assert_refused(text, "plain ASCII");
    }
}
