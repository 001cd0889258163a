//! `show`, `distance`, `matrix` and `knn`.

mod support;

use serde_json::json;
use support::{KNAPSACK, Ran, Scratch};

#[test]
fn show_prints_the_table_and_the_same_form_as_json_and_csv() {
    let scratch = Scratch::with_set();
    let table = scratch.ok("show set/covering.lp");
    assert!(
        table.contains("minimize 1.00 × 1·B") && table.contains("1.00 × -1·B ≤ R"),
        "{table}"
    );

    let [form] = &scratch.json("show set/covering.lp")[..] else {
        panic!()
    };
    assert_eq!(form["file"], "set/covering.lp");
    assert_eq!(form["objective"], json!({"1*B": 1}));
    assert_eq!(
        form["constraints"],
        json!([{"count": 1, "terms": {"-1*B": 1}, "rhs": "R"}])
    );
    assert_eq!(
        form["size"],
        json!({"rows": 1, "columns": 2, "nonzeros": 2})
    );

    let line = format!(
        "set/covering.lp,{},constraint,1,1.00 × -1·B ≤ R,1 row c (set covering)\n",
        form["fingerprint"].as_str().unwrap()
    );
    assert!(
        scratch
            .ok("show set/covering.lp --format csv")
            .ends_with(&line)
    );
}

#[test]
fn show_prints_the_extended_form_in_every_format() {
    let scratch = Scratch::with_set();
    let command = "show set/knapsack.lp --metric extended";
    let row = "R·B ≤ R, 2 terms, weighted, positive, all costed";
    assert!(scratch.ok(command).contains(&format!("2.0  {row}\n")));

    let csv = scratch.ok(&format!("{command} --format csv"));
    for line in [
        format!(",constraint,1,\"{row} (length 2.0)\",1 row c (knapsack)\n"),
        ",variable,2,\"B, cost > 0, as R in ≤ R (length 1.0)\",\"2 variables x, y\"\n".into(),
    ] {
        assert!(csv.contains(&line), "{csv}");
    }

    let form = &scratch.json(command)[0];
    assert_eq!(form["objective"], json!({"1*B": 1}));
    assert_eq!(
        form["constraints"],
        json!([{
            "count": 1, "nonzeros": 2, "terms": {"R*B": 1}, "rhs": "R",
            "length": "2", "signs": "positive", "weighted": true, "costed": "all",
        }])
    );
    assert_eq!(
        form["variables"],
        json!([{
            "count": 2, "nonzeros": 2, "uses": [{"weight": "R", "rhs": "R"}],
            "class": "B", "cost": "> 0",
        }])
    );
}

#[test]
fn distance_is_one_number_under_the_weights_given() {
    let scratch = Scratch::with_set();
    assert_eq!(
        scratch.ok("distance set/knapsack.lp set/larger.lp"),
        "0.0\n"
    );
    assert_eq!(
        scratch.ok("distance set/knapsack.lp set/packing.lp"),
        "2.0\n"
    );
    assert_eq!(
        scratch.ok("distance set/knapsack.lp set/packing.lp --alpha 0.25 --gamma 3 --greedy"),
        "3.25\n"
    );
    assert_eq!(
        scratch.column("distance set/knapsack.lp set/covering.lp", "distance"),
        [1.0]
    );
}

#[test]
fn distance_wants_one_readable_instance_on_each_side() {
    let scratch = Scratch::with_set();
    assert!(
        scratch
            .fails("distance set set/packing.lp")
            .contains("4 instances")
    );
    let ran = scratch.run("distance missing.lp set/packing.lp");
    assert!(
        !ran.success && ran.stdout.is_empty() && ran.stderr.contains("missing.lp"),
        "{ran:?}"
    );
}

#[test]
fn a_bad_weight_or_radius_is_named_as_wrong_usage() {
    let scratch = Scratch::with_set();
    for option in [
        "--alpha -1",
        "--beta nan",
        "--gamma inf",
        "--zeta 1e300",
        "--within -1",
        "--within nan",
    ] {
        let ran = scratch.run(&format!("knn set/packing.lp --in set {option}"));
        assert_eq!(ran.status, Some(2), "{ran:?}");
        assert!(
            ran.stderr.contains(option.split(' ').next().unwrap()),
            "{ran:?}"
        );
    }
}

#[test]
fn an_explanation_adds_up_to_the_distance_and_keeps_the_sides_apart() {
    let scratch = Scratch::with_set();
    for metric in ["paper", "extended"] {
        let arguments = format!("distance set/knapsack.lp set/packing.lp --metric {metric}");
        let distance: f64 = scratch.ok(&arguments).trim().parse().unwrap();
        let [explained] = &scratch.json(&format!("{arguments} --explain"))[..] else {
            panic!()
        };
        let matches = explained["parts"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|part| part["matches"].as_array().unwrap());
        let sum: f64 = matches
            .map(|step| step["mass"].as_f64().unwrap() * step["cost"].as_f64().unwrap())
            .sum();
        assert!((sum - distance).abs() < 1e-12 && explained["distance"] == distance);
    }
    assert!(
        scratch
            .ok("distance set/knapsack.lp set/packing.lp --explain")
            .contains("A: 1.00 × R·B ≤ R")
    );
    assert!(
        scratch
            .ok("distance set/packing.lp set/knapsack.lp --explain")
            .contains("B: 1.00 × R·B ≤ R")
    );
}

#[test]
fn matrix_has_a_header_row_and_a_column_of_paths() {
    let scratch = Scratch::with_set();
    let expected = "file,set/covering.lp,set/knapsack.lp,set/larger.lp,set/packing.lp
set/covering.lp,0.0,1.0,1.0,2.0
set/knapsack.lp,1.0,0.0,0.0,2.0
set/larger.lp,1.0,0.0,0.0,2.0
set/packing.lp,2.0,2.0,2.0,0.0
";
    assert_eq!(scratch.ok("matrix set"), expected);
    assert_eq!(scratch.ok("matrix set --threads 1 -o m.csv"), "");
    assert_eq!(scratch.read("m.csv"), expected.as_bytes());
    assert_eq!(
        scratch.column("matrix set/covering.lp --against set", "distances"),
        [json!([0.0, 1.0, 1.0, 2.0])]
    );
    assert!(
        scratch
            .ok("matrix set --format table")
            .contains("set/packing.lp   2.0000  2.0000  2.0000  0.0000")
    );
    scratch.ok("matrix set -o m.json");
    assert_eq!(
        scratch.read("m.json"),
        scratch.ok("matrix set --format json").as_bytes()
    );
}

#[test]
fn a_npy_file_holds_the_rows_against_the_columns() {
    let scratch = Scratch::with_set();
    scratch.ok("matrix set/covering.lp set/packing.lp --against set -o m.NPY --names names.csv");
    let bytes = scratch.read("m.NPY");
    let (header, cells) =
        bytes.split_at(10 + usize::from(u16::from_le_bytes([bytes[8], bytes[9]])));
    assert!(
        header.starts_with(b"\x93NUMPY\x01\x00")
            && header.ends_with(b"\n")
            && header.len() % 64 == 0
    );
    assert!(String::from_utf8_lossy(header).contains("'shape': (2, 4)"));
    let cells: Vec<f64> = cells
        .as_chunks()
        .0
        .iter()
        .map(|&cell| f64::from_le_bytes(cell))
        .collect();
    assert_eq!(cells, [0.0, 1.0, 1.0, 2.0, 2.0, 2.0, 2.0, 0.0]);
    assert!(
        String::from_utf8(scratch.read("names.csv"))
            .unwrap()
            .contains("row,1,set/packing.lp\ncolumn,0,")
    );
}

#[test]
fn knn_leaves_out_the_query_however_its_path_is_spelled() {
    let scratch = Scratch::with_set();
    scratch.ok("index set -o set.idx");
    for known in ["set", "set.idx", "set --in ./set/larger.lp"] {
        let found = scratch.column(
            &format!("knn ./set/../set/knapsack.lp --in {known}"),
            "neighbor",
        );
        assert_eq!(
            found,
            ["set/larger.lp", "set/covering.lp", "set/packing.lp"]
        );
    }
    assert_eq!(
        scratch.column("knn set.idx --in set.idx --within 0", "neighbor"),
        ["set/larger.lp", "set/knapsack.lp"]
    );
}

#[test]
fn knn_finds_a_copy_of_the_query() {
    let scratch = Scratch::with_set();
    scratch.write("copy.lp", KNAPSACK);
    let csv = scratch.ok("knn copy.lp --in set --within 0 --format csv");
    let expected = "query,rank,neighbor,distance,rows,columns,nonzeros,tag
copy.lp,1,set/knapsack.lp,0.0,1,2,2,
copy.lp,2,set/larger.lp,0.0,1,3,3,
";
    assert_eq!(csv, expected);
}

#[test]
fn knn_says_when_more_tie_for_the_last_place_and_can_list_them() {
    let scratch = Scratch::with_set();
    let ran = scratch.run("knn set/packing.lp --in set -k 1");
    assert!(
        ran.success && ran.stderr.contains("2 more instances tie"),
        "{ran:?}"
    );
    assert_eq!(
        scratch.column("knn set/packing.lp --in set -k 1 --ties", "rank"),
        [1, 2, 3]
    );
    let untied = scratch.run("knn set/knapsack.lp --in set -k 1");
    assert!(!untied.stderr.contains("last place"), "{untied:?}");
}

#[test]
fn a_model_can_come_on_standard_input() {
    let scratch = Scratch::with_set();
    let input = std::fs::File::open(scratch.path("set/covering.lp")).unwrap();
    assert_eq!(
        Ran::of(scratch.command("distance - set/knapsack.lp").stdin(input)).stdout,
        "1.0\n"
    );
}
