//! LP as people type it, where a word or a line could mean two things.

use milp_io::WarningKind::*;
use milp_io::read_bytes;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::lp::{BAKERY, assert_row, assert_sections, with_row, with_sections};
use crate::{assert_reads, assert_refused, describe};

#[test]
fn a_hyphenated_word_that_stands_whole_is_one_name() {
    let row = "r: 2 rye-01 + bun + rye-01 >= 1";
    let read = "r: 3 rye-01 1 bun [1,inf]";
    for (lines, expected) in [
        ("Bounds\n rye-01 <= 4", "rye-01 C[0,4]"),
        (
            "Bounds\n 1 <= rye-01\n pie <= 2",
            "pie C[0,2]; rye-01 C[1,inf]",
        ),
        ("Bounds\n rye-01 free", "rye-01 C[-inf,inf]"),
        ("Generals\n rye-01 pie", "pie I[0,inf]; rye-01 I[0,inf]"),
        ("SOS\n s: S1:: rye-01:1 pie:2", "s One 1 rye-01 2 pie"),
        ("s: rye-01 + 2 pie = S1", "s One 1 rye-01 2 pie"),
    ] {
        assert_sections(
            &format!("{row}\n{lines}"),
            &format!("{read}; {expected}"),
            &[],
        );
    }
    let tight = "r:2rye-01+bun+rye-01>=1\nBounds\n0<=rye-01<=4";
    assert_sections(tight, &format!("{read}; rye-01 C[0,4]"), &[]);
    let both = "r: rye-big + oat-big >= 1\nBinary\n rye-big";
    assert_sections(
        both,
        "r: 1 rye-big 1 oat-big [1,inf]; rye-big I[0,1]",
        &[SumAsName],
    );
}

#[test]
fn otherwise_it_is_a_difference_and_warns_unless_its_parts_are_variables() {
    assert_row("r: 3 bun-pie >= 1", "r: 3 bun -1 pie [1,inf]", &[]);
    assert_row("r: 3 rye-big >= 1", "r: 3 rye -1 big [1,inf]", &[NameAsSum]);
    assert_row(
        "r: rye-01 >= 1",
        "r: 1 rye [2,inf]",
        &[NameAsSum, ConstantAmongTerms],
    );
    assert_refused(
        with_sections("Bounds\n bun-pie <= 4"),
        "line 7: expected one variable",
    );
    assert_refused(
        with_row("r: bun-pie = 1 -> pie <= 4"),
        "line 5: expected one variable",
    );
    assert_refused(with_row("r: bun-1e999 <= 4"), "not finite");
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn blanks_around_signs_change_no_sum(
        sums in vec(vec((
            select(&["+", "-", "-"][..]),
            select(&["", "2", "3 ", "4*", ".5", "25e-2 ", "1e+1", "2\n", "0", "2 \\ a remark\n"][..]),
            select(&["x", "y", "z[a-b]", "w(1)", "7"][..]),
        ), 1..6), 1..4),
    ) {
        let read = |gap: &str| {
            let sums = sums.iter().map(|terms| {
                let term = |&(sign, factor, name): &(&str, &str, &str)| {
                    [gap, sign, gap, if name == "7" { "" } else { factor }, name].concat()
                };
                String::from("v") + &terms.iter().map(term).collect::<String>()
            });
            let sums: Vec<_> = sums.collect();
            let rows: String = sums.iter().map(|sum| format!(" {sum}{gap}>=1\n")).collect();
            let text = format!("min\n {}\nst\n{rows}end\n", sums[0]);
            read_bytes(text).unwrap().model
        };
        prop_assert_eq!(read(""), read(" "));
    }
}

#[test]
fn a_long_chain_of_differences_is_read_across_windows() {
    let names: Vec<_> = (0..50_000).map(|number| format!("x{number}")).collect();
    let read = |sign| read_bytes(with_row(&format!("r: {} >= 1", names.join(sign)))).unwrap();
    assert_eq!(describe(&read("-").model), describe(&read(" - ").model));
}

#[test]
fn a_row_that_starts_with_its_side_does_not_run_on() {
    let first = ": 1 bun 1 pie [-inf,5]";
    for (second, expected, warnings) in [
        (
            " - bun + pie >= 0",
            "-1 bun 1 pie [0,inf]",
            &[LineAsNewRow][..],
        ),
        ("    - bun <= 0", "-1 bun [-inf,0]", &[]),
        (" -3 <= bun <= 4", "1 bun [-3,4]", &[]),
        (" + bun = 2", "1 bun [2,2]", &[]),
    ] {
        let rows = format!("5 >= bun + pie\n{second}");
        assert_row(&rows, &format!("{first}; : {expected}"), warnings);
    }
    let constant = ": 1 bun [-inf,3]; : 1 pie [0,inf]";
    assert_row(
        "5 >= bun + 2\n pie >= 0",
        constant,
        &[ConstantAmongTerms, LineAsNewRow],
    );
    assert_refused(
        with_row("r: 5 >= bun\n - pie >= 0"),
        "line 6: expected a label if",
    );
}

#[test]
fn such_a_row_may_still_go_on_over_lines() {
    assert_row("5 >= bun\n - pie", ": 1 bun -1 pie [-inf,5]", &[]);
    assert_row("5 >= bun\n   + pie >= 0", ": 1 bun 1 pie [0,5]", &[]);
    assert_row(
        "5 >= bun\n   - pie >= 0",
        ": 1 bun -1 pie [0,5]",
        &[LineAsSameRow],
    );
    assert_row(
        "r: 5 >= bun\n + pie >= 0",
        "r: 1 bun 1 pie [0,5]",
        &[LineAsSameRow],
    );
}

#[test]
fn arithmetic_on_a_variable_makes_no_new_one() {
    for (row, part) in [
        (
            "r: bun/2 <= 1",
            "line 5: expected a coefficient before its variable",
        ),
        (
            "r: pie-bun/2 <= 1",
            "line 5: expected a coefficient before its variable",
        ),
        ("r: bun/pie <= 1", "line 5: the model is not linear"),
        ("r: rye² <= 1\n rye >= 0", "line 5: the model is not linear"),
        ("r: bun³ <= 1", "line 5: the model is not linear"),
        ("r: bun!= 1", "line 5: the relation `!=` is not supported"),
        ("bun,pie >= 0", "line 5: expected no comma"),
        ("Bounds\n bun,pie <= 1", "line 6: expected no comma"),
        ("Generals\n bun ,pie", "line 6: expected no comma"),
        ("r: rye–oat <= 1", "line 5: expected plain ASCII"),
    ] {
        assert_refused(with_row(row), part);
    }
}

#[test]
fn such_words_are_names_where_the_file_shows_it() {
    for name in ["km/h", "m²", "a,b", "bun!", "bun(1,2)"] {
        assert_row(
            &format!("r: {name} <= 1"),
            &format!("r: 1 {name} [-inf,1]"),
            &[],
        );
    }
    for name in ["bun/2", "Graz–Linz"] {
        let expected = format!("r: 1 {name} [1,inf]; {name} I[0,inf]");
        assert_sections(
            &format!("r: {name} >= 1\nGenerals\n {name}"),
            &expected,
            &[],
        );
    }
    assert_reads("min\n a + b + a,b\nend\n", "min 1 a 1 b 1 a,b", &[]);
    let written = format!("\\ENCODING=ISO-8859-1\n{}", BAKERY.replace("7 pie", "bun²"));
    assert_reads(
        &written,
        "min 2 bun 5 pie; oven: 3 bun 1 bun² [-inf,40]",
        &[SumAsName],
    );
}
