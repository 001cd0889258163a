//! Converts between formats and compressions: `convert model.mps.gz model.lp`.

use std::error::Error;
use std::process::ExitCode;

fn convert() -> Result<(), Box<dyn Error>> {
    let paths: Vec<_> = std::env::args_os().skip(1).collect();
    let [from, to] = &paths[..] else {
        return Err("usage: convert FROM TO".into());
    };
    let parsed = milp_io::read_path(from)?;
    for warning in &parsed.warnings {
        eprintln!("warning: {warning}");
    }
    Ok(milp_io::write_path(&parsed.model, to)?)
}

fn main() -> ExitCode {
    convert().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
