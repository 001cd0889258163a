//! How paths are found and named, and how output is kept safe.

mod support;

use std::process::Stdio;

use support::{COVERING, KNAPSACK, PACKING, Ran, Scratch};

#[test]
fn a_folder_gives_its_models_in_sorted_order_and_ignores_strays() {
    let scratch = Scratch::new();
    for name in ["d/z.lp", "d/sub/b.LP", "d/a b.lp", "d/模型.lp"] {
        scratch.write(name, KNAPSACK);
    }
    for stray in [
        "d/README.md",
        "d/._z.lp",
        "d/z.lp.bak",
        "d/folder.mps/notes.txt",
    ] {
        scratch.write(stray, "not a model");
    }
    assert_eq!(
        scratch.column("show d", "file"),
        ["d/a b.lp", "d/sub/b.LP", "d/z.lp", "d/模型.lp"]
    );
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_loops_and_stray_broken_links_are_not_errors() {
    use std::os::unix::fs::symlink;
    let scratch = Scratch::with_set();
    scratch.write("d/own.lp", KNAPSACK);
    for (target, link) in [
        ("../set/packing.lp", "d/link.lp"),
        (".", "d/loop"),
        ("nowhere", "d/broken"),
    ] {
        symlink(target, scratch.path(link)).unwrap();
    }
    assert_eq!(scratch.column("show d", "file"), ["d/link.lp", "d/own.lp"]);
    symlink("nowhere", scratch.path("d/broken.mps")).unwrap();
    assert!(scratch.fails("show d").contains("d/broken.mps"));
}

#[test]
fn a_list_reads_the_same_as_windows_saves_it() {
    let scratch = Scratch::with_set();
    let text = "\u{feff}file\r\n\"set/packing.lp\"\r\n\r\n  set/covering.lp \r\n";
    scratch.write("utf8.txt", text);
    scratch.write(
        "utf16.txt",
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    for list in ["@utf8.txt", "@utf16.txt"] {
        assert_eq!(
            scratch.column(&format!("show {list}"), "file"),
            ["set/packing.lp", "set/covering.lp"]
        );
    }
    scratch.write("wrong.txt", "set/packing.lp\r\nset/gone.lp\r\n");
    assert!(
        scratch
            .fails("show @wrong.txt")
            .contains("wrong.txt:2: set/gone.lp")
    );
}

#[test]
fn an_unreadable_file_is_named_and_the_others_are_still_processed() {
    let scratch = Scratch::with_set();
    scratch.write("set/broken.lp", KNAPSACK.replace("End\n", ""));
    for command in ["show set", "matrix set", "knn set/knapsack.lp --in set"] {
        let ran = scratch.run(command);
        assert!(
            !ran.success
                && ran.stderr.contains("set/broken.lp")
                && ran.stdout.contains("set/packing.lp"),
            "{ran:?}"
        );
    }
    std::fs::create_dir(scratch.path("empty")).unwrap();
    assert!(
        scratch
            .fails("matrix empty")
            .contains("empty: no model files")
    );
}

#[test]
fn warnings_take_a_few_lines_however_many_there_are() {
    let scratch = Scratch::new();
    (0..30).for_each(|n| {
        scratch.write(
            format!("d/{n}.lp"),
            PACKING.replace("x + y <=", "x + y + 2 <="),
        )
    });
    let ran = scratch.run("matrix d");
    assert!(
        ran.success && ran.stderr.lines().count() == 5 && ran.stderr.contains("26 more"),
        "{ran:?}"
    );
    assert_eq!(
        scratch
            .run("matrix d --all-warnings")
            .stderr
            .lines()
            .count(),
        30
    );
}

#[test]
fn output_never_replaces_a_model_an_index_or_an_input() {
    let scratch = Scratch::with_set();
    scratch.write("no-ending", COVERING);
    scratch.write("broken.txt", "ROWS\n");
    scratch.write("list.txt", "set\nbroken.txt\n");
    scratch.ok("index set -o set.idx");
    for (command, victim) in [
        ("matrix set", "set/packing.lp"),
        ("matrix set", "no-ending"),
        ("matrix set", "set.idx"),
        ("matrix set broken.txt", "broken.txt"),
        ("matrix @list.txt", "list.txt"),
        ("matrix @list.txt", "broken.txt"),
        ("index set", "set/packing.lp"),
        ("index set", "no-ending"),
        ("index set", "list.txt"),
    ] {
        let before = scratch.read(victim);
        assert!(
            scratch
                .fails(&format!("{command} -o {victim}"))
                .contains("never overwritten")
        );
        assert_eq!(scratch.read(victim), before);
    }
}

#[test]
fn a_failed_run_leaves_the_old_output() {
    let scratch = Scratch::new();
    scratch.write("m.csv", "old");
    scratch.fails("matrix missing -o m.csv");
    assert_eq!(scratch.read("m.csv"), b"old");
}

#[test]
fn names_and_tags_stay_text_in_a_spreadsheet() {
    let scratch = Scratch::new();
    let names = ["=1+1,x.lp", "+a.lp", "b;=1.lp"];
    names.iter().for_each(|name| scratch.write(name, KNAPSACK));
    let expected = "file,\"'=1+1,x.lp\",'+a.lp,\"b;=1.lp\"
\"'=1+1,x.lp\",0.0,0.0,0.0
'+a.lp,0.0,0.0,0.0
\"b;=1.lp\",0.0,0.0,0.0
";
    assert_eq!(scratch.ok(&format!("matrix {}", names.join(" "))), expected);

    for (tag, field) in [
        ("-", "-"),
        ("-1", "'-1"),
        (" @x", "' @x"),
        ("=\"x\"", "\"'=\"\"x\"\"\""),
        ("a\n=1", "a\\n=1"),
    ] {
        let mut index = scratch.command("index +a.lp -o i.idx");
        assert!(Ran::of(index.arg(format!("--tag={tag}"))).success);
        let csv = scratch.ok("knn b;=1.lp --in i.idx --format csv");
        assert!(csv.ends_with(&format!(",{field}\n")), "{csv}");
    }
}

#[test]
fn names_cannot_command_a_terminal_and_read_back_as_they_are_printed() {
    // Windows allows no control character in a name, but does allow one that reverses the line.
    let odd = if cfg!(windows) { '\u{202e}' } else { '\u{1b}' };
    let (scratch, spelled) = (Scratch::new(), odd.escape_default().to_string());
    let name = format!("d/a{odd}[2J/b{odd}.lp");
    scratch.write(&name, KNAPSACK);
    scratch.ok("index d -o i.idx");
    scratch.write("list", scratch.ok("select d -n 1"));
    for path in ["@list", "i.idx@list"] {
        assert_eq!(scratch.column(&format!("show {path}"), "file"), [&*name]);
    }

    scratch.write(format!("d/c{odd}[2J.lp"), "junk");
    for command in [
        "show d",
        "knn d --in d",
        "matrix d",
        "matrix d --format table",
    ] {
        let ran = scratch.run(command);
        for text in [ran.stdout, ran.stderr] {
            assert!(text.contains(&spelled) && !text.contains(odd), "{text}");
        }
    }
}

#[test]
fn names_have_slashes_and_one_order_on_every_platform() {
    let scratch = Scratch::new();
    // A digit sorts after `/`, and before `\`.
    let names = ["d/e/a/z.lp", "d/e/a0.lp"];
    names.iter().for_each(|name| scratch.write(name, KNAPSACK));
    let native = |text: &str| text.replace('/', std::path::MAIN_SEPARATOR_STR);
    scratch.write("list", native(&names.join("\n")));
    scratch.ok(&native("index d/e -o i.idx"));
    for path in ["d/e", &names.join(" "), "@list", "i.idx", "i.idx@list"] {
        assert_eq!(
            scratch.column(&native(&format!("show {path}")), "file"),
            names
        );
    }
}

#[test]
fn output_can_go_to_the_null_device() {
    let null = if cfg!(windows) { "NUL" } else { "/dev/null" };
    let names = Scratch::with_set().ok(&format!("matrix set -o {null} --names -"));
    assert!(names.starts_with("axis,position,file\n"), "{names}");
}

#[test]
fn a_closed_pipe_is_a_quiet_success() {
    let scratch = Scratch::with_set();
    for command in [
        "show set",
        "matrix set",
        "knn set --in set",
        "completions bash",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = Ran::of(scratch.command(command).stdout(Stdio::from(writer)));
        assert!(ran.success && ran.stderr.is_empty(), "{command}: {ran:?}");
    }
}

#[test]
fn every_command_has_an_example_and_a_completion() {
    let scratch = Scratch::new();
    let (help, completions) = (scratch.ok("--help"), scratch.ok("completions zsh"));
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed
        .filter_map(|line| line[2..].split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert!(commands.contains(&"knn"));
    for command in commands {
        let help = scratch.ok(&format!("{command} --help"));
        assert!(
            help.split("Example")
                .nth(1)
                .is_some_and(|rest| rest.contains(&format!("milpdist {command}"))),
            "{help}"
        );
        assert!(completions.contains(command));
    }
}

#[test]
fn two_outputs_cannot_be_one_file() {
    let scratch = Scratch::with_set();
    for command in [
        "matrix set -o x.npy --names ./x.npy",
        "report set -o x.html --coordinates set/../x.html",
    ] {
        assert!(scratch.fails(command).contains("must be two files"));
    }
}

#[cfg(unix)]
#[test]
fn output_appends_to_a_descriptor_and_refuses_a_link_to_nothing() {
    let scratch = Scratch::with_set();
    scratch.write("log", "earlier\n");
    let log = std::fs::File::options()
        .append(true)
        .open(scratch.path("log"))
        .unwrap();
    assert!(Ran::of(scratch.command("matrix set -o /dev/stdout").stdout(log)).success);
    assert!(scratch.read("log").starts_with(b"earlier\nfile,"));

    std::os::unix::fs::symlink("nowhere", scratch.path("link")).unwrap();
    for command in ["matrix", "index"] {
        assert!(
            scratch
                .fails(&format!("{command} set -o link"))
                .contains("a link to nothing")
        );
    }
}

#[test]
fn a_selection_reads_back_as_a_list_in_any_format() {
    let scratch = Scratch::new();
    let names = [" a.lp", "=1,2.lp"];
    names
        .iter()
        .zip([KNAPSACK, PACKING])
        .for_each(|(name, text)| scratch.write(name, text));
    scratch.write(
        "list",
        Ran::of(scratch.command("select -n 2").args(names)).stdout,
    );
    assert_eq!(scratch.column("show @list", "file"), names);
    scratch.write("list", scratch.ok("select @list -n 2 --format csv"));
    assert_eq!(scratch.column("show @list", "file"), names);
}

#[test]
fn an_output_may_have_the_longest_name_that_the_system_allows() {
    let scratch = Scratch::with_set();
    let name = "n".repeat(255);
    for command in ["matrix", "report", "index"] {
        scratch.ok(&format!("{command} set -o {name}"));
        assert!(!scratch.read(&name).is_empty());
        std::fs::remove_file(scratch.path(&name)).unwrap();
    }
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_the_old_output_and_no_temporary_file() {
    use std::os::unix::process::ExitStatusExt;
    let scratch = Scratch::with_set();
    // 400 million cells are not written before the signal comes.
    scratch.ok("index set -o set.idx");
    scratch.write("many.txt", "set.idx\n".repeat(5000));
    scratch.write("out/matrix.csv", "old");
    let files = || Vec::from_iter(std::fs::read_dir(scratch.path("out")).unwrap().flatten());
    for (name, number) in [("-INT", 2), ("-TERM", 15)] {
        let mut child = scratch
            .command("matrix @many.txt -o out/matrix.csv")
            .spawn()
            .unwrap();
        while !files()
            .iter()
            .any(|file| file.metadata().is_ok_and(|file| file.len() > 3))
        {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        let kill = format!("kill {name} {}", child.id());
        std::process::Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!(files().len(), 1);
        assert_eq!(scratch.read("out/matrix.csv"), b"old");
    }
}
