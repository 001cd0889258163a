//! `cluster`, `select`, `diversity` and `report`. What the report does in a browser is tested in
//! `browser/`.

mod support;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::GzDecoder;
use serde_json::{Value, json};
use support::{COVERING, KNAPSACK, LARGER_KNAPSACK, PACKING, Scratch};

/// [`KNAPSACK`] under other names, in another order.
const KNAPSACK_COPY: &str =
    "Minimize\n cost: b + a\nSubject To\n room: 5 b + 3 a <= 7\nBinary\n b a\nEnd\n";

fn text(scratch: &Scratch, name: &str) -> String {
    String::from_utf8(scratch.read(name)).unwrap()
}

/// The data of a report.
fn page_data(scratch: &Scratch, name: &str) -> Value {
    let page = text(scratch, name);
    let (_, rest) = page.split_once("application/gzip\">").unwrap();
    let packed = BASE64_STANDARD.decode(rest.split_once("</script>").unwrap().0);
    serde_json::from_reader(GzDecoder::new(&packed.unwrap()[..])).unwrap()
}

#[test]
fn cluster_names_each_files_cluster_and_medoid() {
    let ran = Scratch::with_set().run("cluster set -k 2 --format csv");
    let expected = "file,cluster,medoid,distance\nset/covering.lp,1,set/knapsack.lp,1.0\nset/knapsack.lp,1,set/knapsack.lp,0.0\n\
        set/larger.lp,1,set/knapsack.lp,0.0\nset/packing.lp,2,set/packing.lp,0.0\n";
    assert_eq!(ran.stdout, expected);
    assert_eq!(ran.stderr, "k = 2\nloss 1.0000, silhouette 0.5000\n");
}

#[test]
fn cluster_says_how_it_chose_k() {
    let scratch = Scratch::with_set();
    let ran = scratch.run("cluster set");
    assert!(
        ran.stdout
            .starts_with("cluster 1: 3 instances, medoid set/knapsack.lp\n"),
        "{ran:?}"
    );
    assert!(
        ran.stderr
            .starts_with("k = 2, chosen by silhouette from 2 to 3\n"),
        "{ran:?}"
    );
    assert!(
        scratch
            .run("cluster set --max-k 2")
            .stderr
            .contains("a larger --max-k")
    );
}

#[test]
fn cluster_does_not_part_twins_to_reach_k() {
    let ran = Scratch::with_set().run("cluster set -k 4");
    assert!(
        ran.success
            && ran
                .stderr
                .starts_with("k = 3, not 4: the set has only 3 distinct structures"),
        "{ran:?}"
    );
}

#[test]
fn a_weight_of_zero_makes_twins_of_different_forms() {
    let found = Scratch::with_set().json("diversity set --alpha 0");
    assert_eq!(
        found[0]["groups"],
        json!([["set/covering.lp", "set/knapsack.lp", "set/larger.lp"]])
    );
}

#[test]
fn a_selection_is_a_list_for_other_commands() {
    let scratch = Scratch::with_set();
    let ran = scratch.run("select set -n 3");
    assert_eq!(
        ran.stdout,
        "set/covering.lp\nset/knapsack.lp\nset/packing.lp\n"
    );
    assert_eq!(
        ran.stderr,
        "selected 3 of 4: spread 1.0000, covering radius 0.0000\n"
    );
    for list in [ran.stdout, scratch.ok("select set -n 3 --format csv")] {
        scratch.write("list.txt", list);
        assert_eq!(scratch.column("diversity @list.txt", "structures"), [3]);
    }
}

#[test]
fn select_keeps_away_from_a_set_in_use() {
    let scratch = Scratch::with_set();
    scratch.write("used/a.lp", PACKING);
    scratch.write("more/b.lp", COVERING);
    assert_eq!(
        scratch.ok("select set -n 2 --against used"),
        "set/covering.lp\nset/knapsack.lp\n"
    );
    let ran = scratch.run("select set -n 1 --against used --against more");
    assert_eq!(
        (&*ran.stdout, &*ran.stderr),
        (
            "set/knapsack.lp\n",
            "selected 1 of 4: clearance 1.0000, covering radius 0.0000\n"
        )
    );
    let forced = scratch.run("select set -n 4 --against used").stderr;
    assert!(
        forced.contains("some repeat") && forced.contains("also in the --against set"),
        "{forced}"
    );
}

#[test]
fn diversity_measures_one_set() {
    let scratch = Scratch::with_set();
    let found = &scratch.json("diversity set")[0];
    assert_eq!(
        [
            &found["instances"],
            &found["structures"],
            &found["twins"],
            &found["copies"]
        ],
        [4, 3, 2, 0]
    );
    assert_eq!(
        [
            &found["mean_distance"],
            &found["nearest_distance"]["median"]
        ],
        [8.0 / 6.0, 0.5]
    );
    assert_eq!(
        found["groups"],
        json!([["set/knapsack.lp", "set/larger.lp"]])
    );
    let csv = scratch.ok("diversity set --format csv");
    assert!(csv.starts_with("file,group,outlier,nearest,distance,relation\n"));
    assert!(
        csv.contains("\nset/larger.lp,1,false,set/knapsack.lp,0.0,twin\n"),
        "{csv}"
    );
}

#[test]
fn diversity_tells_copies_from_twins_in_files_and_indexes() {
    let scratch = Scratch::with_set();
    scratch.write("train/a-twin.lp", KNAPSACK.replace('7', "6"));
    scratch.write("train/b-copy.lp", KNAPSACK_COPY);
    scratch.ok("index train -o train.idx");
    for train in ["train", "train.idx"] {
        let against = &scratch.column(&format!("diversity set --against {train}"), "against")[0];
        let nearest = |field: &str| {
            Value::from_iter(
                against["nearest"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|link| link[field].clone()),
            )
        };
        assert_eq!(
            nearest("relation"),
            json!(["different", "copy", "twin", "different"])
        );
        assert_eq!(nearest("distance"), json!([1.0, 0.0, 0.0, 2.0]));
        assert_eq!(nearest("nearest")[1], "train/b-copy.lp");
        assert_eq!(against["transport_distance"], 0.75);
    }
    let table = scratch.ok("diversity set --against train");
    assert!(
        table.contains("With a copy in the other set (1)")
            && table.contains("set/knapsack.lp  train/b-copy.lp"),
        "{table}"
    );
}

#[test]
fn long_lists_are_cut_but_never_the_copies_in_the_other_set() {
    let scratch = Scratch::new();
    (0..12).for_each(|number| scratch.write(format!("set/{number}.lp"), KNAPSACK));
    let table = scratch.ok("diversity set --against set/0.lp");
    assert!(
        table.contains("in the other set (12)")
            && table.contains("in this set (10 of 12;")
            && table.contains("and 9 more")
    );
    assert!(!scratch.ok("diversity set --all").contains("more"));
}

#[test]
fn every_command_takes_tiny_and_identical_sets_under_every_metric() {
    let scratch = Scratch::with_set();
    for paths in [
        "set/packing.lp",
        "set/packing.lp set/covering.lp",
        "set/knapsack.lp set/larger.lp",
    ] {
        for metric in ["", "--greedy", "--metric extended"] {
            let count = paths.split(' ').count();
            assert_eq!(
                scratch.json(&format!("cluster {paths} {metric}")).len(),
                count
            );
            assert_eq!(
                scratch
                    .json(&format!("select {paths} -n {count} {metric}"))
                    .len(),
                count
            );
            assert_eq!(
                scratch.column(
                    &format!("diversity {paths} --against set {metric}"),
                    "instances"
                ),
                [count]
            );
            scratch.ok(&format!("report {paths} -o r.html {metric}"));
            assert_eq!(
                page_data(&scratch, "r.html")["instances"]
                    .as_array()
                    .unwrap()
                    .len(),
                count
            );
        }
    }
    assert_eq!(
        scratch
            .ok("diversity set/packing.lp --format csv")
            .lines()
            .last(),
        Some("set/packing.lp,,false,,,")
    );
}

#[test]
fn impossible_requests_are_refused_with_their_cause() {
    let scratch = Scratch::with_set();
    scratch.write("empty/notes.txt", "");
    for command in ["cluster", "select -n 1", "diversity", "report -o r.html"] {
        assert!(
            scratch
                .fails(&format!("{command} empty"))
                .contains("no instance")
        );
    }
    assert!(
        scratch
            .fails("cluster set -k 5")
            .contains("the set has only 4 instances")
    );
    assert!(
        scratch
            .fails("select set -n 5")
            .contains("only 4 instances")
    );
    assert!(
        scratch
            .fails("select set -n 1 --against empty")
            .contains("empty")
    );
    assert!(!scratch.path("r.html").exists());
}

#[test]
fn a_broken_file_is_named_and_the_rest_are_clustered() {
    let scratch = Scratch::with_set();
    scratch.write("set/broken.mps", "ROWS\n Q\n");
    let ran = scratch.run("cluster set --format csv");
    assert!(
        !ran.success && ran.stderr.contains("broken.mps") && ran.stdout.lines().count() == 5,
        "{ran:?}"
    );
}

#[test]
fn the_coordinates_keep_the_distances() {
    let scratch = Scratch::with_set();
    scratch.ok("report set -o r.html --coordinates map.csv");
    let csv = text(&scratch, "map.csv");
    assert!(csv.starts_with("file,x,y,cluster,label\n"));
    let place = |line: &str| {
        [1, 2].map(|field| line.split(',').nth(field).unwrap().parse::<f64>().unwrap())
    };
    let places: Vec<[f64; 2]> = csv.lines().skip(1).map(place).collect();
    for (a, b, distance) in [(0, 1, 1.0), (1, 2, 0.0), (0, 3, 2.0), (2, 3, 2.0)] {
        assert!(
            ((places[a][0] - places[b][0]).hypot(places[a][1] - places[b][1]) - distance).abs()
                < 1e-6
        );
    }
}

#[test]
fn labels_are_found_from_their_own_folder_or_the_sets_and_for_an_index() {
    let scratch = Scratch::with_set();
    let labels = |folder: &str| {
        format!("file;class;kind\n{folder}packing.lp;pack;x\n{folder}larger.lp;knap;y\n")
    };
    scratch.write("set/labels.csv", labels(""));
    scratch.write("elsewhere/bare.csv", labels(""));
    scratch.write("elsewhere/whole.csv", labels("set/"));
    scratch.ok("index set -o set.idx");
    let check = |arguments: &str| {
        let ran = scratch.run(&format!("report {arguments} -o r.html"));
        assert!(
            ran.success && ran.stderr.contains("leaves out 2 of the instances"),
            "{ran:?}"
        );
        let data = page_data(&scratch, "r.html");
        assert_eq!(data["labels"], json!(["knap", "pack"]));
        assert_eq!(
            [
                &data["instances"][0]["label"],
                &data["instances"][3]["label"]
            ],
            [&Value::Null, &json!(1)]
        );
    };
    check("set --labels set/labels.csv");
    check("./set --labels elsewhere/bare.csv");
    check("set --labels elsewhere/whole.csv");
    scratch.ok("report set --labels set/labels.csv --class kind -o r.html");
    assert_eq!(page_data(&scratch, "r.html")["labels"], json!(["x", "y"]));
    std::fs::remove_file(scratch.path("set/packing.lp")).unwrap();
    check("set.idx --labels set/labels.csv");
    assert!(
        scratch
            .fails("report set/covering.lp --labels set/labels.csv -o r.html")
            .contains("names none")
    );
}

#[test]
fn without_labels_the_subfolders_are_offered() {
    let scratch = Scratch::new();
    scratch.write("all/knap/small/a.lp", KNAPSACK);
    scratch.write("all/knap/b.lp", LARGER_KNAPSACK);
    scratch.write("all/pack/c.lp", PACKING);
    scratch.ok("report all -o r.html");
    assert_eq!(
        page_data(&scratch, "r.html")["labels"],
        json!(["knap", "pack"])
    );
}

#[test]
fn a_report_overwrites_no_input() {
    let scratch = Scratch::with_set();
    let labels = "file,class\nset/packing.lp,pack\n";
    scratch.write("labels.csv", labels);
    scratch.fails("report set -o set/packing.lp");
    scratch.fails("report set --labels labels.csv -o r.html --coordinates labels.csv");
    scratch.fails("report set -o r.html --coordinates ./r.html");
    assert_eq!(
        (
            text(&scratch, "set/packing.lp"),
            text(&scratch, "labels.csv")
        ),
        (PACKING.into(), labels.into())
    );
}

#[test]
#[ignore = "needs MILP_CORPUS"]
fn the_one_leak_in_the_striplib_split_is_found() {
    let folder = std::path::Path::new(&std::env::var_os("MILP_CORPUS").unwrap()).join("striplib");
    let (scratch, labels) = (
        Scratch::new(),
        std::fs::read_to_string(folder.join("labels.csv")).unwrap(),
    );
    for split in ["test", "reference"] {
        let files = labels
            .lines()
            .filter(|line| line.ends_with(split))
            .filter_map(|line| line.split(',').next());
        scratch.write(
            split,
            String::from_iter(files.map(|file| format!("{}\n", folder.join(file).display()))),
        );
    }
    let against = &scratch.column("diversity @test --against @reference", "against")[0];
    assert_eq!([&against["copies"], &against["twins"]], [1, 57]);
    let copy = against["nearest"]
        .as_array()
        .unwrap()
        .iter()
        .find(|link| link["relation"] == "copy")
        .unwrap();
    assert!(
        copy["file"].as_str().unwrap().contains("gapc_5-min")
            && copy["nearest"].as_str().unwrap().contains("c20100_1-min")
    );
}

#[test]
fn the_largest_and_the_smallest_weights_serve_every_command() {
    let scratch = Scratch::with_set();
    scratch.write(
        "set/other.lp",
        "Maximize\n obj: 2 x + 3 y\nSubject To\n c: x - y <= 0\nEnd\n",
    );
    for weight in ["1e100", "1e-100"] {
        let weights = ["alpha", "beta", "gamma", "zeta"]
            .map(|name| format!("--{name} {weight}"))
            .join(" ");
        let run = |command: &str| scratch.json(&format!("{command} {weights}"));
        let clusters = run("cluster set -k 4");
        assert_eq!(clusters[1]["cluster"], clusters[2]["cluster"]);
        assert_eq!(run("select set -n 4").len(), 4);
        assert_eq!(
            run("diversity set --against set/other.lp")[0]["structures"],
            4
        );
        scratch.ok(&format!(
            "report set -o page.html --coordinates map.csv {weights}"
        ));
        assert!(!text(&scratch, "map.csv").contains(",,"));
    }
}
