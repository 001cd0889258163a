//! `classify`, and the names by which it and the other commands say why.

mod support;

use serde_json::{Value, json};
use support::{COVERING, KNAPSACK, LARGER_KNAPSACK, PACKING, Scratch};

/// Items in bins that cost 40 each.
fn bin_packing(items: usize, bins: usize) -> String {
    let sum =
        |count: usize, term: &dyn Fn(usize) -> String| (0..count).map(term).collect::<String>();
    let place = |i| {
        format!(
            " place[{i}]: {} = 1\n",
            sum(bins, &|b| format!(" + x[{i},{b}]"))
        )
    };
    let capacity = |b| {
        let load = sum(items, &|i| format!(" + {} x[{i},{b}]", 11 + 7 * i));
        format!(" capacity[{b}]: {load} - 100 used[{b}] <= 0\n")
    };
    format!(
        "Minimize\n{}\nSubject To\n{}{}Binary\n{}\nEnd\n",
        sum(bins, &|b| format!(" + 40 used[{b}]")),
        sum(items, &place),
        sum(bins, &capacity),
        sum(bins, &|b| format!(" used[{b}]")
            + &sum(items, &|i| format!(" x[{i},{b}]"))),
    )
}

/// Like nothing else here.
const STRANGE: &str = "Minimize\n obj: 0 a\nSubject To\n p: 3 a - 7 b + 2 c = 5\n q: 2 a + 5 b - 9 c + d = 0\n r: a - 4 d >= 2\nBounds\n a free\nGenerals\n a b c d\nEnd\n";

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("known/knapsack/a.lp", KNAPSACK);
    scratch.write("known/bins/a.lp", bin_packing(7, 4));
    scratch.write("known/bins/b.lp", bin_packing(9, 5));
    scratch.write("bins.lp", bin_packing(8, 4));
    scratch.write("strange.lp", STRANGE);
    scratch
}

#[test]
fn the_textbook_names_a_class_in_the_models_own_terms_or_none() {
    let scratch = scratch();
    let table = scratch.ok("classify bins.lp strange.lp");
    assert!(
        table.starts_with("bins.lp: bin-packing (confidence 0.9"),
        "{table}"
    );
    for line in [
        "8 rows place[*] (set partitioning)",
        "4 rows capacity[*] (bin packing)",
        "32 variables x[*]",
        "strange.lp: no class",
    ] {
        assert_eq!(table.matches(line).count(), 1, "{line}: {table}");
    }
}

#[test]
fn the_classes_are_the_labels_or_else_the_tags_or_else_the_subfolders() {
    let scratch = scratch();
    let class =
        |known: &str| scratch.column(&format!("classify bins.lp strange.lp {known}"), "class");
    scratch.write(
        "known/labels.csv",
        "file,class,kind\nbins/a.lp,boxes,x\nbins/b.lp,boxes,x\nknapsack/a.lp,bags,y\n",
    );
    scratch.ok("index known -o plain.idx");
    scratch.ok("index known/bins -o tagged.idx --tag crates");
    for (known, expected) in [
        ("--in known", "bins"),
        ("--in known/bins --in known/knapsack", "bins"),
        ("--in plain.idx", "bins"),
        ("--in tagged.idx", "crates"),
        ("--in tagged.idx --labels known/labels.csv", "boxes"),
        ("--labels known/labels.csv --class kind", "x"),
    ] {
        assert_eq!(class(known), [json!(expected), Value::Null], "{known}");
    }
    assert!(
        scratch
            .fails("classify bins.lp --in known/bins")
            .contains("no known instance has a class")
    );
}

#[test]
fn an_answer_of_none_still_names_what_was_nearest() {
    let csv = scratch().ok("classify strange.lp --in known --format csv");
    let lines = Vec::from_iter(csv.lines().map(|line| Vec::from_iter(line.split(','))));
    assert_eq!(
        lines[0],
        [
            "file",
            "class",
            "confidence",
            "nearest",
            "distance",
            "runner_up"
        ]
    );
    assert_eq!(lines[1][..3], ["strange.lp", "", "0.0"]);
    assert!(
        lines[1][3].contains(lines[1][5]) && !lines[1][5].is_empty(),
        "{csv}"
    );
}

#[test]
fn two_classes_of_one_structure_are_both_named_at_half_the_confidence() {
    let scratch = scratch();
    scratch.write("query.lp", KNAPSACK);
    let alone = &scratch.json("classify query.lp --in known")[0];
    assert!(alone["confidence"].as_f64().unwrap() > 0.9, "{alone}");
    scratch.write("known/budget/a.lp", KNAPSACK);
    let tied = &scratch.json("classify query.lp --in known")[0];
    assert_eq!([&tied["class"], &tied["runner_up"]], ["budget", "knapsack"]);
    assert!(tied["confidence"].as_f64().unwrap() <= 0.5, "{tied}");
    assert!(
        scratch
            .ok("classify query.lp --in known")
            .contains("knapsack, which is just as near")
    );
}

#[test]
fn a_known_instance_is_classified_without_itself() {
    let ran = scratch().run("classify known/bins/a.lp --in known");
    assert!(
        ran.stdout.contains("b.lp, at") && ran.stderr.contains("left out"),
        "{ran:?}"
    );
}

#[test]
fn every_metric_and_any_weights_give_a_confidence() {
    let scratch = Scratch::new();
    for (name, text) in [
        ("a/1", KNAPSACK),
        ("a/2", LARGER_KNAPSACK),
        ("b/1", PACKING),
        ("c/1", COVERING),
    ] {
        scratch.write(format!("known/{name}.lp"), text);
    }
    scratch.write("query.lp", KNAPSACK);
    for options in [
        "--metric paper",
        "--metric extended --greedy",
        "--alpha 1e100 --zeta 1e100",
        "--alpha 0 --beta 0 --gamma 0 --zeta 0",
    ] {
        let answer = &scratch.json(&format!("classify query.lp --in known {options}"))[0];
        assert_eq!(answer["class"], "a", "{options}");
        assert!(
            (0.01..=1.0).contains(&answer["confidence"].as_f64().unwrap()),
            "{answer}"
        );
    }
}

#[test]
fn show_names_the_rows_behind_each_template_under_every_metric() {
    let scratch = scratch();
    scratch.ok("index bins.lp -o bins.idx");
    for metric in ["paper", "extended", "invariant"] {
        let table = scratch.ok(&format!("show bins.lp --metric {metric}"));
        assert_eq!(
            table.matches("8 rows place[*] (set partitioning)").count(),
            2,
            "{table}"
        );
        let shown = &scratch.json(&format!("show bins.lp bins.idx --metric {metric}"));
        let lines = shown[0]["constraints"].as_array().unwrap();
        let capacity = lines.iter().position(|line| line["count"] == 4).unwrap();
        assert_eq!(
            shown[0]["sources"]["constraints"][capacity],
            json!({"members": 4, "noun": "row", "names": ["capacity[*]"], "word": "bin packing"})
        );
        assert_eq!(shown[1]["sources"], Value::Null);
    }
}

#[test]
fn both_sides_of_an_indicator_are_traced_to_its_row() {
    let scratch = Scratch::new();
    scratch.write("m.lp", "Minimize\n x\nSubject To\n plain: x + y >= 1\n when: z = 1 -> x + y = 3\nBinary\n z\nEnd\n");
    for metric in ["paper", "extended", "invariant"] {
        let table = scratch.ok(&format!("show m.lp --metric {metric}"));
        assert_eq!(table.matches("1 row when\n").count(), 2, "{table}");
    }
}

#[test]
fn an_explanation_leads_with_what_differs_and_notes_what_was_ignored() {
    let scratch = scratch();
    let with_set = bin_packing(8, 3).replace("End", "SOS\n s: S1:: used[0]:1 used[1]:2\nEnd");
    scratch.write("fewer.lp", with_set);
    let text = scratch.ok("distance bins.lp fewer.lp --explain");
    let lines = Vec::from_iter(text.lines());
    assert_eq!(
        lines[2..5],
        [
            "what differs, from A to B",
            "  4 → 3 rows capacity[*] (bin packing)",
            ""
        ]
    );
    assert!(
        !text.contains("cost 0.0000") && !text.contains("objective"),
        "{text}"
    );
    assert_eq!(
        lines.last(),
        Some(&"fewer.lp: the metric ignores 1 SOS set")
    );
}

#[test]
fn names_from_a_model_stay_text() {
    let scratch = Scratch::new();
    scratch.write("m.mps", "NAME\nROWS\n N obj\n L a\u{202e}b\nCOLUMNS\n x obj 1 a\u{202e}b 2\n y a\u{202e}b 3\nENDATA\n");
    scratch.write("known/k/a.lp", KNAPSACK);
    for command in [
        "show m.mps",
        "show m.mps --format csv",
        "distance m.mps known/k/a.lp --explain",
    ] {
        assert!(scratch.ok(command).contains("a\\u{202e}b"), "{command}");
    }
}

#[test]
fn each_row_is_counted_once_among_the_families() {
    let scratch = Scratch::new();
    let rows = " c1: 2 a + 3 b + x >= 4\n c2: 5 a + 7 b + y >= 3\n c3: x - y + z - a <= 0\n \
                c4: y - x + z - b <= 0\n c5: a + b = 1\n c6: a + d <= 1\n";
    scratch.write(
        "m.lp",
        format!("min\n a + x + y + z\nst\n{rows}bin\n a b d\nend\n"),
    );
    scratch.ok("generate g --class nurse-rostering,vehicle-routing-time-windows -n 1");
    let rows = scratch
        .column("show m.lp g", "size")
        .into_iter()
        .map(|size| size["rows"].clone());
    let count = |families: Value| {
        let of_rows = families
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["noun"] == "row");
        json!(
            of_rows
                .map(|it| it["members"].as_u64().unwrap())
                .sum::<u64>()
        )
    };
    let families = scratch.column("classify m.lp g --metric extended", "families");
    assert_eq!(
        Vec::from_iter(families.into_iter().map(count)),
        Vec::from_iter(rows)
    );
}
