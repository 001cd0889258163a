//! `milpdist eval`, on the real binary.

mod support;

use serde_json::{Value, json};
use support::{COVERING, KNAPSACK, LARGER_KNAPSACK, PACKING, Scratch};

/// Two knapsacks, and a packing and a covering that are each nearer to those or as near.
fn corpus() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("c/knapsack/a.lp", KNAPSACK);
    scratch.write("c/knapsack/large/b.lp", LARGER_KNAPSACK);
    scratch.write("c/sets/covering.lp", COVERING);
    scratch.write("c/sets/packing.lp", PACKING);
    scratch.write("c/notes.txt", "stray");
    scratch.write(
        "labels.csv",
        "file,class,split,sense\nknapsack/a.lp,x,test,le\nknapsack/large/b.lp,x,reference,le\n\
         sets/covering.lp,y,test,ge\nsets/packing.lp,y,reference,le\n",
    );
    scratch
}

#[track_caller]
fn one(scratch: &Scratch, arguments: &str) -> Value {
    let [object] = scratch.json(arguments).try_into().unwrap();
    object
}

#[test]
fn subfolders_are_the_classes_and_ties_are_shared() {
    let score = one(&corpus(), "eval c");
    assert_eq!(score["classes"]["knapsack"], 100.0);
    // The covering's nearest are knapsacks, and the packing has all three at 2.
    assert!((score["classes"]["sets"].as_f64().unwrap() - 100.0 / 6.0).abs() < 1e-12);
    assert!((score["mean"].as_f64().unwrap() - 700.0 / 12.0).abs() < 1e-12);
}

#[test]
fn the_table_names_the_classes_that_are_confused() {
    let expected = "\
class     paper  confused with
knapsack  100.0
sets       16.7  knapsack 83
mean       58.3

Top-k accuracy in per cent; queries: 4, references: 4.
";
    assert_eq!(corpus().ok("eval c/"), expected);
}

#[test]
fn labels_give_the_classes_and_the_split() {
    let scratch = corpus();
    let expected = json!({"measure": "paper", "mean": 50.0, "classes": {"x": 100.0, "y": 0.0},
                          "queries": 2, "references": 2, "skipped": 0});
    assert_eq!(one(&scratch, "eval c --labels labels.csv"), expected);
    assert_eq!(
        scratch.ok("eval c --labels labels.csv --format csv"),
        "class,paper\nx,100.0\ny,0.0\nmean,50.0\n"
    );
    assert_eq!(
        one(&scratch, "eval c --labels labels.csv --leave-one-out")["mean"],
        one(&scratch, "eval c")["mean"]
    );

    scratch.write("c/beside.csv", scratch.read("labels.csv"));
    assert_eq!(one(&scratch, "eval --labels c/beside.csv"), expected);
}

#[test]
fn another_column_can_be_the_class_and_skipped_queries_are_counted() {
    let arguments = "eval c --labels labels.csv --class sense";
    let score = one(&corpus(), arguments);
    assert_eq!(
        (&score["classes"], &score["skipped"]),
        (&json!({"le": 100.0}), &json!(1))
    );
    assert!(
        corpus()
            .run(arguments)
            .stderr
            .contains("has no reference: 1")
    );
}

#[test]
fn the_shared_options_choose_the_distance() {
    let scratch = corpus();
    // Without its weights, the covering is a knapsack.
    assert_eq!(
        one(&scratch, "eval c --alpha 0")["classes"]["knapsack"],
        50.0
    );
    assert_eq!(
        one(&scratch, "eval c --metric extended")["measure"],
        "extended"
    );
}

#[test]
fn each_column_of_the_whole_table_is_that_measure_alone() {
    let scratch = corpus();
    let all = scratch.json("eval --all");
    let alone = [
        "--alpha 0",
        "--beta 0",
        "--gamma 0",
        "--zeta 0",
        "",
        "--greedy",
        "--metric extended",
        "--metric invariant",
        "--features",
    ];
    assert_eq!(all.len(), alone.len());
    for (column, options) in all.iter().zip(alone) {
        assert_eq!(
            column["classes"],
            one(&scratch, &format!("eval {options} --threads 1"))["classes"],
            "{options}"
        );
        assert!(column["seconds_per_query"].as_f64().unwrap() > 0.0);
    }
}

#[test]
fn an_embedding_is_scored_without_reading_the_models() {
    let scratch = corpus();
    scratch.write(
        "net.csv",
        "file;e\nsets/packing.lp;5\nsets/covering.lp;5,5\nknapsack/a.lp;0\nknapsack/large/b.lp;1",
    );
    let columns = scratch.column("eval c --all --embedding net.csv", "measure");
    assert_eq!(columns[8..], ["features", "net"]);

    scratch.write("c/sets/packing.lp", "broken");
    assert_eq!(one(&scratch, "eval c --embedding net.csv")["mean"], 100.0);
    assert!(
        scratch
            .fails("eval c --embedding net.csv --greedy")
            .contains("add --all")
    );
    assert!(scratch.fails("eval --embedding net.csv").contains("DIR"));
}

#[test]
fn confusion_lists_each_other_class_and_the_files_with_none() {
    let scratch = corpus();
    scratch.write("c/loose.lp", PACKING);
    let expected =
        "measure,class,confused_with,percent\npaper,sets,,50.0\npaper,sets,knapsack,50.0\n";
    assert_eq!(scratch.ok("eval c --confusion --format csv"), expected);
}

#[test]
fn the_sample_splits_each_class() {
    let score = one(&corpus(), "eval c --sample --seed 7");
    assert_eq!([&score["queries"], &score["references"]], [2, 2]);
}

#[test]
fn files_that_cannot_be_read_are_named_and_the_rest_keep_their_labels() {
    let scratch = corpus();
    let clean = scratch.ok("eval c --labels labels.csv");
    scratch.write("c/broken.lp", "Minimize\n obj: x +\nSubject To\n c: <=");
    let labels = String::from_utf8(scratch.read("labels.csv")).unwrap();
    scratch.write(
        "more.csv",
        labels.replace(
            "sense\n",
            "sense\nbroken.lp,y,test\ngone.lp,y,test\nsets,x,test\n",
        ),
    );
    let ran = scratch.run("eval c --labels more.csv");
    assert_eq!((ran.success, ran.stdout), (false, clean));
    for named in ["broken.lp", "gone.lp", "sets: this is a folder"] {
        assert!(ran.stderr.contains(named), "{}", ran.stderr);
    }
}

#[test]
fn files_that_the_labels_omit_are_left_out_with_a_note() {
    let scratch = corpus();
    scratch.write("c/extra.lp", COVERING);
    let ran = scratch.run("eval c --labels labels.csv");
    assert!(ran.success && ran.stdout.contains("references: 2") && ran.stderr.contains("extra.lp"));
}

#[test]
fn a_corpus_with_nothing_to_score_says_what_to_do() {
    let scratch = corpus();
    scratch.write(
        "references.csv",
        "file,class,split\nsets/packing.lp,y,reference",
    );
    scratch.write("bad.csv", "file,class,split\nsets/packing.lp,y,dev");
    for (arguments, advice) in [
        ("eval c/sets", "subfolder"),
        ("eval c/knapsack", "at least two"),
        ("eval nowhere", "nowhere: there is no such folder"),
        ("eval labels.csv", "--labels"),
        ("eval c --labels references.csv", "--leave-one-out"),
        ("eval c --labels bad.csv", "bad.csv:2: "),
    ] {
        assert!(scratch.fails(arguments).contains(advice), "{arguments}");
    }
}

#[test]
fn class_names_stay_text() {
    let scratch = corpus();
    scratch.write(
        "odd.csv",
        "file,class\nknapsack/a.lp,=1+1\u{1b}[2J\nknapsack/large/b.lp,=1+1\u{1b}[2J",
    );
    assert!(
        scratch
            .ok("eval c --labels odd.csv --format csv")
            .contains("\n'=1+1")
    );
    assert!(!scratch.ok("eval c --labels odd.csv").contains('\u{1b}'));
}

#[test]
fn no_confusion_is_said_in_words() {
    let scratch = corpus();
    scratch.write("c/sets/covering.lp", PACKING);
    assert_eq!(
        scratch.ok("eval c --confusion"),
        "No class is confused with another.\n"
    );
}

#[test]
fn an_embedding_says_which_columns_are_its_coordinates() {
    let scratch = corpus();
    scratch.write(
        "r.csv",
        "X,file,e\n1,sets/packing.lp,0.5\n2,knapsack/a.lp,0\n3,sets/covering.lp,0.6\n4,knapsack/large/b.lp,0.1\n",
    );
    let ran = scratch.run("eval c --embedding r.csv --format json");
    assert!(ran.stdout.contains("\"mean\":100.0"), "{ran:?}");
    assert_eq!(
        ran.stderr,
        "note: r.csv: coordinates: \"e\"; left out: \"X\" (row numbers)\n"
    );
}

#[test]
fn the_unit_of_the_weights_changes_no_score() {
    let scratch = corpus();
    let mean = |weights: &str| one(&scratch, &format!("eval c {weights}"))["mean"].clone();
    assert_eq!(mean("--alpha 1e-12 --beta 1e-12 --gamma 1e-12"), mean(""));
}

#[test]
fn a_label_of_a_whole_archive_does_not_shift_the_others() {
    let scratch = corpus();
    let expected = scratch.ok("eval c --labels labels.csv");
    scratch.write("c/set.zip", include_bytes!("fixtures/set.zip"));
    let labels = String::from_utf8(scratch.read("labels.csv")).unwrap();
    for set in ["set.zip", "set.zip/set/a"] {
        let more = format!("sense\n{set},y,test,le\nabsent.lp,y,test,le\n");
        scratch.write("more.csv", labels.replace("sense\n", &more));
        let ran = scratch.run("eval c --labels more.csv");
        assert!(ran.stderr.contains("label each of its files"), "{ran:?}");
        assert_eq!((ran.success, ran.stdout), (false, expected.clone()));
    }
}
