//! Labels and embedding files, as spreadsheets save them.

use std::fs;
use std::path::Path;

use milp_eval::{Label, SheetError, Split, read_embedding, read_labels};
use tempfile::TempDir;

const LABELS: &str = "file,class,split\nbpp/a.mps,bin packing,test\nbpp/é.mps,bin packing,reference\nc.lp,,reference\n";

/// Runs `read` on a CSV file of these bytes, beside the files that [`LABELS`] names. An error
/// comes back as its message, without the folder.
fn with_sheet<T>(
    bytes: impl AsRef<[u8]>,
    read: impl FnOnce(&Path, &Path) -> Result<T, SheetError>,
) -> Result<T, String> {
    let folder = TempDir::new().unwrap();
    let folder = folder.path();
    fs::create_dir(folder.join("bpp")).unwrap();
    for file in ["bpp/a.mps", "bpp/é.mps", "c.lp", "sheet.csv"] {
        fs::write(folder.join(file), &bytes).unwrap();
    }
    let prefix = folder.join("").display().to_string();
    read(&folder.join("sheet.csv"), folder).map_err(|error| error.to_string().replace(&prefix, ""))
}

fn labels_by(column: &str, bytes: impl AsRef<[u8]>) -> Result<Vec<Label>, String> {
    with_sheet(bytes, |path, folder| {
        let mut labels = read_labels(path, folder, column)?;
        for label in &mut labels {
            // macOS finds a file under either form of its accents, so take its own spelling.
            let (file, folder) = match label.instance.canonicalize() {
                Ok(file) => (file, folder.canonicalize().unwrap()),
                Err(_) => (label.instance.clone(), folder.to_owned()),
            };
            label.instance = file.strip_prefix(folder).unwrap().to_owned();
        }
        Ok(labels)
    })
}

fn labels(bytes: impl AsRef<[u8]>) -> Result<Vec<Label>, String> {
    labels_by("class", bytes)
}

fn vectors(text: &str) -> Result<Vec<Vec<f64>>, String> {
    with_sheet(text, |path, folder| {
        let files = ["c.lp", "bpp/a.mps"].map(|file| folder.join(file));
        Ok(read_embedding(path, folder, "Group", files)?
            .vectors()
            .to_vec())
    })
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, String>, start: &str) {
    let message = result.unwrap_err();
    assert!(message.starts_with(start), "{message}");
}

#[test]
fn labels_read_the_same_however_they_were_saved() {
    let label = |file: &str, class: Option<&str>, split| Label {
        instance: file.into(),
        class: class.map(Into::into),
        split: Some(split),
    };
    let expected = vec![
        label("bpp/a.mps", Some("bin packing"), Split::Test),
        label("bpp/é.mps", Some("bin packing"), Split::Reference),
        label("c.lp", None, Split::Reference),
    ];
    for text in [
        LABELS.to_owned(),
        format!("\u{feff}{LABELS}"),
        LABELS.replace('\n', "\r\n"),
        LABELS.replace('\n', "\r"),
        LABELS.replace(',', ";"),
        LABELS.replace(',', "\t"),
        LABELS.replace(',', " , "),
        LABELS.replace('\n', ",,\n\n,,\n  \n"),
        format!("sep=;\n{}", LABELS.replace(',', ";")),
        format!("My corpus; a file, or two\n\n{LABELS}"),
        LABELS.replace("file,class,split", " File ,CLASS,\"Split\""),
        LABELS.replace("bin packing", " \"bin packing\""),
        LABELS.replacen(' ', "\u{a0}", 1),
        LABELS.replacen("packing", "packing\0", 1),
        LABELS.replace("bpp/", ".\\bpp\\"),
        LABELS.replace('é', "e\u{301}"),
        LABELS
            .replace("test", "Query")
            .replace("reference", "TRAIN"),
        LABELS.replace(",,reference", ",NA,NA"),
        LABELS.replace(",,reference", ""),
        format!("{LABELS}./bpp/a.mps,bin packing,test"),
    ] {
        assert_eq!(labels(&text).as_ref(), Ok(&expected), "{text:?}");
    }
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let text = format!("\u{feff}{}", LABELS.replace(',', "\t"));
        let bytes: Vec<u8> = text.encode_utf16().flat_map(to_bytes).collect();
        assert_eq!(labels(bytes).as_ref(), Ok(&expected));
    }
}

#[test]
fn any_column_can_be_the_class() {
    let read = labels_by("Source", "class,source,file\nbpp,\"Smith, 1990\",c.lp").unwrap();
    assert_eq!(
        read,
        [Label {
            instance: "c.lp".into(),
            class: Some("Smith, 1990".into()),
            split: None
        }]
    );
}

#[test]
fn an_empty_split_column_is_no_split() {
    assert_eq!(labels("file,class,split\nc.lp,a,").unwrap()[0].split, None);
}

#[test]
fn a_path_may_also_stand_on_its_own() {
    let read = with_sheet("file,class\nCargo.toml,a", |path, folder| {
        read_labels(path, folder, "class")
    });
    assert_eq!(read.unwrap()[0].instance, Path::new("Cargo.toml"));
}

#[test]
fn doubtful_labels_are_refused_with_their_line() {
    for (text, start) in [
        ("", "sheet.csv: no header row"),
        ("a.mps,bpp\nb.mps,bpp", "sheet.csv: no header row"),
        ("\nfile,class\n", "sheet.csv:2: there are no rows"),
        (
            "file,kind\na,b",
            r#"sheet.csv:1: there is no column called "class"; the columns are ["file", "kind"]"#,
        ),
        ("file,class,Class\na,b,c", "sheet.csv:1: two columns"),
        (
            "file,class\r\n\r\n\r\na,Smith, 1990",
            r#"sheet.csv:4: "1990" is beyond"#,
        ),
        (
            "file,class\na,b\n,b",
            r#"sheet.csv:3: the "file" cell is empty"#,
        ),
        ("file,class\na,\"b\nc,d\n", "sheet.csv:2: a cell runs over"),
        (
            "file,class\nc.lp,a\n./c.lp,b",
            r#"sheet.csv:3: "./c.lp" is also on line 2"#,
        ),
        (
            "file,class\na,bpp\nb,BPP",
            r#"sheet.csv:3: class "BPP" differs only in case from "bpp" on line 2"#,
        ),
        (
            "file,class,split\na,x,test\nb,x,",
            r#"sheet.csv:3: the split is """#,
        ),
        (
            "file,class,split\na,x,validation",
            r#"sheet.csv:2: the split is "validation""#,
        ),
    ] {
        assert_refused(labels(text), start);
    }
    assert_refused(
        labels(b"file,class\na,b\ncaf\xe9,b"),
        "sheet.csv:3: this is not UTF-8",
    );
}

#[test]
fn an_embedding_reads_the_same_however_it_was_saved() {
    for text in [
        "file,x,y\nbpp/a.mps,1.125,-2\nc.lp,0.5,1000\nother.mps,0,0",
        "file;x;y\nbpp\\a.mps;1,125;−2\nc.lp;0,5;1E+03",
        "file,x,y\nbpp/a.mps,\"1,125\",-2\nc.lp,\"5,0e-1\",1000",
        ",File,class,note,x,y\n0,bpp/a.mps,7,fine,1.125,-2\n1,c.lp,8,,.5,+1000",
        "\"file\",\"x\",\"y\"\n\"4\",\"bpp/a.mps\",1.125,-2\n\"2\",\"c.lp\",0.5,1000",
        "file,x,y\nbpp/a.mps,tensor(1.1250),-2\nc.lp,tensor(0.5000),1000",
        "file,x,y\nbpp/a.mps,np.float32(1.125),tensor([-2.])\nc.lp,np.float32(0.5),tensor([1000.])",
        "file;v\nbpp/a.mps;tensor([1.125, -2.], device='cuda:0')\nc.lp;tensor([.5, 1e3], grad_fn=<Add>)",
        "file,v\nbpp/a.mps,\"[ 1.125\n -2. ]\"\nc.lp,\"[np.float64(0.5), np.float64(1000.0)]\"",
        "file,name,path,x,y\nbpp/a.mps,10teams,/a,1.125,-2\nc.lp,air04,./c,0.5,1000",
    ] {
        assert_eq!(
            vectors(text),
            Ok(vec![vec![0.5, 1000.0], vec![1.125, -2.0]]),
            "{text:?}"
        );
    }
}

#[test]
fn doubtful_embeddings_are_refused_with_their_line() {
    for (text, start) in [
        (
            "file;x\nc.lp;1,234\nbpp/a.mps;2",
            r#"sheet.csv:2: the comma in "1,234""#,
        ),
        (
            "file;x\nc.lp;1.234\nbpp/a.mps;2,5",
            r#"sheet.csv:3: the comma in "2,5""#,
        ),
        (
            "file,x\nc.lp,1,5\nbpp/a.mps,2",
            r#"sheet.csv:2: "5" is beyond"#,
        ),
        (
            "file,x\nc.lp,1\nbpp/a.mps,NaN",
            r#"sheet.csv:3: "NaN" in column "x""#,
        ),
        (
            "file,x,y\nc.lp,1,2\nbpp/a.mps,1",
            r#"sheet.csv:3: "" in column "y""#,
        ),
        (
            "file,x\nc.lp,Decimal('1.5')\nbpp/a.mps,Decimal('2.5')",
            r#"sheet.csv:2: "Decimal('1.5')" in column "x""#,
        ),
        (
            "file,x,y\nc.lp,1,tensor(nan)\nbpp/a.mps,5,tensor(nan)",
            r#"sheet.csv:2: "tensor(nan)" in column "y""#,
        ),
        (
            "file,x\nc.lp,[1.5 ... 2.5]\nbpp/a.mps,[1 2]",
            r#"sheet.csv:2: "[1.5 ... 2.5]" in column "x""#,
        ),
        (
            "file,x\nc.lp,[1 2]\nbpp/a.mps,[1]",
            r#"sheet.csv:3: column "x" holds a vector of length 1"#,
        ),
        (
            "file,n\nc.lp,1\nbpp/a.mps,2\nd.lp,3",
            r#"sheet.csv:1: column "n" only numbers the rows"#,
        ),
        (
            "file,class,group\nc.lp,1,1",
            "sheet.csv:1: no column holds numbers",
        ),
        (
            "file,x,y\nc.lp,1,NaN\nbpp/a.mps,2,NaN",
            r#"sheet.csv:2: "NaN" in column "y""#,
        ),
        (
            "file,x\nc.lp,1",
            r#"sheet.csv: no row is for "bpp/a.mps" (files with no row: 1)"#,
        ),
    ] {
        assert_refused(vectors(text), start);
    }
}

#[test]
fn huge_coordinates_keep_their_distance() {
    use milp_eval::{Embedding, Measure};
    let embedding =
        Embedding::new(vectors("file,x,y\nc.lp,0,0\nbpp/a.mps,3e200,4e200").unwrap()).unwrap();
    assert!((embedding.distance(0, 1) / 5e200 - 1.0).abs() < 1e-15);
}

/// What is said of the columns of a sheet with this header, where `#` stands for `numbers`.
fn columns(header: &str, cells: &str, numbers: [&str; 3]) -> String {
    let rows = ["c.lp", "bpp/a.mps", "d.lp"].into_iter().zip(numbers);
    let rows = rows.map(|(file, number)| cells.replace('#', number).replace("FILE", file) + "\n");
    let text = format!("{header}\n{}", rows.collect::<String>());
    let read = with_sheet(text, |path, folder| {
        read_embedding(path, folder, "class", [folder.join("c.lp")])
    });
    let embedding = read.unwrap();
    let columns = embedding.columns().unwrap();
    assert_eq!(embedding.vectors()[0].len(), columns.used.len());
    columns.to_string()
}

#[test]
fn row_numbers_are_no_coordinate() {
    let assert_left_out = |name: &str, numbers| {
        let expected = format!(r#"coordinates: "e"; left out: {name:?} (row numbers)"#);
        assert_eq!(
            columns(&format!("{name},file,e"), "#,FILE,0.5", numbers),
            expected
        );
        assert_eq!(
            columns(&format!("file,{name},e"), "FILE,#,0.5", numbers),
            expected
        );
    };
    for numbers in [["0", "1", "2"], ["1", "2", "3"], ["1.0", "2.0", "3.0"]] {
        assert_left_out("anything", numbers);
    }
    for name in [
        "X",
        "X.1",
        "",
        "Unnamed: 0",
        "Unnamed: 0.1",
        "...1",
        "level_0",
        "row_id",
    ] {
        assert_left_out(name, ["17", "4", "9"]);
    }
}

#[test]
fn coordinates_that_look_like_row_numbers_are_kept() {
    for (first, second, numbers) in [
        ("X", "Y", ["17", "4", "9"]),
        ("X", "e", ["1.5", "2", "3"]),
        ("V1", "V2", ["17", "4", "9"]),
        ("rows", "e", ["3", "1", "2"]),
        ("rows", "e", ["5", "6", "7"]),
    ] {
        assert_eq!(
            columns(&format!("file,{first},{second}"), "FILE,#,0.5", numbers),
            format!("coordinates: {first:?}, {second:?}")
        );
    }
}

#[test]
fn every_column_is_accounted_for() {
    assert_eq!(
        columns(
            "file,Class,,note,gap,e0,e1,e2,e3,time",
            "FILE,1,#,fine,NA,#,#,#,#,#",
            ["0.5"; 3]
        ),
        r#"coordinates: "e0" to "e3" (4 columns), "time"; left out: "Class" (labels), "" (no name), "note" (text), "gap" (empty)"#
    );
}

#[test]
fn a_name_in_another_case_is_the_same_file_only_if_the_file_system_says_so() {
    let read = with_sheet("file,class\nc.lp,a\nC.lp,a", |path, folder| {
        let files = if folder.join("C.lp").exists() { 1 } else { 2 };
        Ok((read_labels(path, folder, "class")?.len(), files))
    });
    let (labels, files) = read.unwrap();
    assert_eq!(labels, files);
}
