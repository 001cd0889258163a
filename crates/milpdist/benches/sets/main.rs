//! The commands on large sets, as whole processes, beside an earlier binary.
//!
//!     cargo bench -p milpdist --bench sets -- [--old BINARY] [--data DIR] [--seed N] [CASE]...
//!
//! A case is a command (`cluster`, `select`, `diversity`, `report`, `knn`), a size, or both, as in
//! `knn:100000`. By default every command runs on 10,000 and on 100,000 instances. The old binary
//! runs on up to 10,000, and `knn` on up to 100,000. `--reuse` takes its figures from an earlier
//! run.
//!
//! The instances are random rows of those in `striplib/` and `miplib/` under `MILP_CORPUS`. Each
//! binary reads an index in its own format, which is kept in `--data`. It needs GNU time.

mod data;

use std::cell::LazyCell;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use clap::Parser;
use milp_metric::io::{Model, write_path};

const COMMANDS: [&str; 5] = [
    "cluster SET -k 50 --format csv",
    "select SET -n 100",
    "diversity SET --format csv",
    "report SET -o report.html",
    "knn SET --in SET -k 5 --format csv",
];

#[derive(Parser)]
struct Options {
    cases: Vec<String>,
    #[arg(long)]
    old: Option<PathBuf>,
    #[arg(long, default_value = env!("CARGO_TARGET_TMPDIR"))]
    data: PathBuf,
    #[arg(long, default_value_t = 2)]
    seed: u64,
    #[arg(long)]
    reuse: bool,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

/// One run of a command.
struct Run {
    seconds: f64,
    processor: f64,
    mebibytes: f64,
    /// The loss, the spread or the stress.
    figure: Option<(&'static str, f64)>,
}

impl Run {
    /// Runs `command` in `folder`, with its output in `name.out` and `name.err`.
    fn of(binary: &Path, command: &str, folder: &Path, name: &str, reuse: bool) -> Self {
        let [out, err] = ["out", "err"].map(|ending| folder.join(format!("{name}.{ending}")));
        if !(reuse && err.exists()) {
            let output = (Command::new("time").args(["-f", "%e %U %S %M"]).arg(binary))
                .args(command.split(' ').chain(["--metric", "extended"]))
                .current_dir(folder)
                .stdout(File::create(out).unwrap())
                .output()
                .expect("GNU time is needed");
            assert!(output.status.success(), "{command}: {output:?}");
            fs::write(&err, output.stderr).unwrap();
        }
        let said = fs::read_to_string(err).unwrap();
        let numbers = said.lines().last().unwrap().split(' ');
        let numbers = Vec::from_iter(numbers.map(|number| number.parse::<f64>().unwrap()));
        let figure = ["loss", "spread", "stress"].into_iter().find_map(|name| {
            let (_, rest) = said.split_once(&format!("{name} "))?;
            Some((name, rest.split([',', ' ', '\n']).next()?.parse().ok()?))
        });
        Self {
            seconds: numbers[0],
            processor: numbers[1] + numbers[2],
            mebibytes: numbers[3] / 1024.0,
            figure,
        }
    }

    fn cells(&self) -> String {
        let figure = (self.figure).map(|(name, value)| format!(", {name} {value:.4}"));
        format!(
            "{:.1} s, {:.1} s of CPU, {:.0} MiB{}",
            self.seconds,
            self.processor,
            self.mebibytes,
            figure.unwrap_or_default()
        )
    }
}

/// The old binary makes its own index, from files.
fn save_old_index(
    binary: &Path,
    models: impl Iterator<Item = (String, Model)>,
    folder: &Path,
    index: &str,
) {
    fs::create_dir_all(folder.join("models")).unwrap();
    for (name, model) in models {
        write_path(&model, folder.join(name)).unwrap();
    }
    let mut command = Command::new(binary);
    let output = command
        .args(["index", "models", "-o", index])
        .current_dir(folder)
        .output();
    assert!(output.unwrap().status.success());
    fs::remove_dir_all(folder.join("models")).unwrap();
}

/// Each command that the cases ask for, with a size.
fn chosen(cases: &[String]) -> Vec<(&'static str, usize)> {
    let mut chosen = Vec::new();
    for case in cases
        .iter()
        .map(String::as_str)
        .chain(cases.is_empty().then_some(""))
    {
        let (name, size) = case.split_once(':').unwrap_or(match case.parse::<usize>() {
            Ok(_) => ("", case),
            Err(_) => (case, ""),
        });
        let commands = COMMANDS
            .into_iter()
            .filter(|command| command.starts_with(name));
        assert!(commands.clone().count() > 0, "there is no case {case}");
        for size in size
            .parse()
            .map_or(vec![10_000, 100_000], |size| vec![size])
        {
            chosen.extend(commands.clone().map(|command| (command, size)));
        }
    }
    chosen
}

fn main() {
    let options = Options::parse();
    let Some(corpus) = std::env::var_os("MILP_CORPUS").map(PathBuf::from) else {
        return println!("skipped: set MILP_CORPUS to a folder that holds striplib/ and miplib/");
    };
    let originals =
        LazyCell::new(|| data::originals(&[&corpus.join("striplib"), &corpus.join("miplib")]));
    let folder = options.data.join(format!("sets-{}", options.seed));
    fs::create_dir_all(&folder).unwrap();
    let ours = Path::new(env!("CARGO_BIN_EXE_milpdist"));
    let old = options.old.map(|path| path.canonicalize().unwrap());

    println!("| command | instances | this binary | the old one | old / this: time, CPU | |");
    println!("|---|--:|---|---|--:|---|");
    for (command, size) in chosen(&options.cases) {
        let models = || data::models(&originals, size, options.seed);
        let verb = command.split(' ').next().unwrap();
        let run = |binary, whose: &str, reuse| {
            let command = command.replace("SET", &format!("{whose}-{size}.idx"));
            Run::of(
                binary,
                &command,
                &folder,
                &format!("{whose}-{verb}-{size}"),
                reuse,
            )
        };
        let index = folder.join(format!("new-{size}.idx"));
        if !index.exists() {
            data::save_index(models(), &index);
        }
        let new = run(ours, "new", false);
        print!("| `{command}` | {size} | {} |", new.cells());

        let most = if verb == "knn" { 100_000 } else { 10_000 };
        let Some(binary) = old.as_deref().filter(|_| size <= most) else {
            println!(" | | |");
            continue;
        };
        let index = format!("old-{size}.idx");
        if !folder.join(&index).exists() {
            save_old_index(binary, models(), &folder, &index);
        }
        let old = run(binary, "old", options.reuse);
        let output = |whose| fs::read(folder.join(format!("{whose}-{verb}-{size}.out"))).unwrap();
        let remark = match new.figure.zip(old.figure) {
            Some(((name, new), (_, old))) => {
                format!("{name}: {:.2}% of the old", 100.0 * new / old)
            }
            None if output("new") == output("old") => "the same output".to_owned(),
            None => "another output".to_owned(),
        };
        let (time, processor) = (old.seconds / new.seconds, old.processor / new.processor);
        println!(" {} | {time:.1}, {processor:.1} | {remark} |", old.cells());
    }
}
