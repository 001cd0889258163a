//! What a curator can ask of `select`, `cluster` and `diversity`; `features`; and sets full of
//! twins.

mod support;

use serde_json::{Value, json};
use support::{KNAPSACK, PACKING, Scratch};

/// A packing model with `rows` rows and one more column.
fn chain(rows: usize) -> String {
    let row = |row| format!(" c{row}: x{row} + x{} <= 1\n", row + 1);
    let names = Vec::from_iter((0..=rows).map(|column| format!("x{column}")));
    let (rows, costs) = (String::from_iter((0..rows).map(row)), names.join(" + "));
    format!(
        "Minimize\n obj: {costs}\nSubject To\n{rows}Binary\n {}\nEnd\n",
        names.join(" ")
    )
}

#[test]
fn select_says_why_each_was_taken() {
    let csv = Scratch::with_set().ok("select set -n 2 --keep set/larger.lp --format csv");
    let expected = "file,nearest,distance,stands_for,kept,class\n\
        set/larger.lp,set/packing.lp,2.0,3,true,\nset/packing.lp,set/larger.lp,2.0,1,false,\n";
    assert_eq!(csv, expected);
}

#[test]
fn a_kept_instance_counts_once_however_it_is_spelled_and_may_be_from_elsewhere() {
    let scratch = Scratch::with_set();
    scratch.write("other.lp", PACKING);
    let ran = scratch
        .run("select set -n 2 --keep ./set/../set/larger.lp --keep other.lp --keep other.lp");
    assert_eq!(ran.stdout, "set/larger.lp\nother.lp\n");
    assert!(
        ran.stderr.starts_with("selected 2 of 5: spread 2.0000,"),
        "{ran:?}"
    );
    let refusal = scratch.fails("select set -n 3 --keep set");
    assert!(
        refusal.contains("-n asks for 3, but 4 must be kept"),
        "{refusal}"
    );
}

#[test]
fn quotas_limit_each_class_and_tell_twins_apart() {
    let scratch = Scratch::with_set();
    scratch.write(
        "set/by.csv",
        "file,who\ncovering.lp,a\nknapsack.lp,a\nlarger.lp,b\npacking.lp,a\n",
    );
    let options = "--labels set/by.csv --class who --at-most 1";
    assert_eq!(
        scratch.ok(&format!("select set -n 2 {options}")),
        "set/larger.lp\nset/packing.lp\n"
    );
    assert_eq!(
        scratch.column(&format!("select set -n 2 {options}"), "class"),
        ["b", "a"]
    );
    let refusal = scratch.fails(&format!("select set -n 3 {options}"));
    assert!(refusal.contains("the quotas allow only 2"), "{refusal}");
    assert!(
        scratch
            .fails("select set -n 2 --at-most 1")
            .contains("--labels")
    );
}

#[test]
fn cluster_merges_what_is_below_the_radius() {
    let scratch = Scratch::with_set();
    let clusters = |radius| scratch.column(&format!("cluster set --within {radius}"), "cluster");
    assert_eq!(clusters("0"), [2, 1, 1, 3]);
    assert_eq!(clusters("1"), [2, 1, 1, 3]);
    assert_eq!(clusters("1.5"), [1, 1, 1, 2]);
    assert_eq!(clusters("inf"), [1; 4]);
    assert_eq!(clusters("auto"), [2, 1, 1, 3]);
    assert!(
        scratch
            .fails("cluster set --within -1")
            .contains("from 0 up")
    );
    assert!(
        scratch
            .fails("cluster set --within 1 -k 2")
            .contains("--within")
    );
    scratch.ok("report set --within 1 -o report.html");
}

#[test]
fn diversity_says_whether_two_sets_can_be_told_apart() {
    let scratch = Scratch::new();
    for number in 0..12 {
        scratch.write(format!("real/{number}.lp"), chain(40 + 2 * number));
        scratch.write(format!("fresh/{number}.lp"), chain(41 + 2 * number));
        scratch.write(format!("toys/{number}.lp"), chain(2 + number));
        scratch.write(
            format!("other/{number}.lp"),
            chain(41 + 2 * number).replace("<=", ">="),
        );
    }
    let against = |set: &str| -> Value {
        scratch.json(&format!("diversity {set} --against real"))[0]["against"].clone()
    };
    assert_eq!(against("fresh")["likeness"]["differ_in"], json!([]));
    assert_eq!(
        against("other")["likeness"]["differ_in"],
        json!(["structure"])
    );
    let toys = against("toys");
    assert_eq!(
        [&toys["transport_distance"], &toys["halves_distance"]],
        [0.0, 0.0]
    );
    assert_eq!(
        toys["verdict"],
        "The two sets can be told apart by their rows, columns and density."
    );
    let table = scratch.ok("diversity toys/0.lp --against real");
    assert!(
        table.contains("median rows             2 (2 to 2), against 51 (40 to 62)\n"),
        "{table}"
    );
    assert!(table.contains("too small for a test"), "{table}");
}

#[test]
fn features_are_named_and_the_same_in_csv_and_npy() {
    let scratch = Scratch::with_set();
    let csv = scratch.ok("features set");
    let lines = Vec::from_iter(csv.lines().map(|line| Vec::from_iter(line.split(','))));
    assert!(lines.len() == 5 && lines.iter().all(|line| line.len() == 96));
    let cell = |line: usize, name| {
        lines[line][lines[0].iter().position(|&column| column == name).unwrap()]
    };
    assert_eq!(
        [
            cell(4, "file"),
            cell(4, "rows_variablebound"),
            cell(3, "rows_variablebound")
        ],
        ["set/packing.lp", "1.0", "0.0"]
    );
    assert_eq!(
        [
            cell(2, "row_min_max"),
            cell(2, "share_binary"),
            cell(2, "density")
        ],
        ["0.6", "1.0", "1.0"]
    );

    scratch.ok("features set -o features.npy --names names.csv");
    let npy = scratch.read("features.npy");
    assert!(String::from_utf8_lossy(&npy[..128]).contains("(4, 95)"));
    let values = npy[128..]
        .as_chunks()
        .0
        .iter()
        .map(|&bytes| f64::from_le_bytes(bytes));
    assert!(
        values.eq(lines[1..]
            .iter()
            .flat_map(|line| &line[1..])
            .map(|cell| cell.parse::<f64>().unwrap()))
    );
    assert_ne!(scratch.ok("features set --scaled"), csv);

    scratch.ok("index set -o set.idx");
    assert!(scratch.fails("features set.idx").contains("set.idx"));
}

#[test]
fn features_have_the_same_last_digit_on_every_platform() {
    let scratch = Scratch::new();
    scratch.write("m.lp", KNAPSACK.replace("3 x + 5 y", "15 x + 40 y"));
    // This is log10(40) - log10(15). With glibc's `log10` it ends in 116.
    assert!(
        scratch
            .ok("features m.lp")
            .contains(",0.42596873227228094,")
    );
}

#[test]
fn many_queries_against_an_index_leave_out_their_own_files_and_count_their_twins() {
    let scratch = Scratch::new();
    (0..300).for_each(|number| scratch.write(format!("set/{number:03}.lp"), KNAPSACK));
    scratch.ok("index set -o set.idx");
    let ran = scratch.run("knn set --in set.idx -k 1 --format csv");
    assert_eq!(ran.stdout, scratch.ok("knn set --in set -k 1 --format csv"));
    assert!(ran.stdout.contains("\nset/000.lp,1,set/001.lp,0.0,"));
    assert!(
        ran.stderr
            .contains(&format!("{} more instances tie", 300 * 298)),
        "{}",
        ran.stderr
    );
}
