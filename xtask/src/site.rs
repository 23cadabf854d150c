//! `cargo xtask fetch` and `submit`. The `site` crate does the talking; it is built only here.

use std::io::Write;
use std::process::{Command, ExitCode, Stdio};
use std::slice;

use anyhow::{Context, Result, ensure};

use crate::Usage;
use crate::cargo::{cargo, exit_code, finish};
use crate::manifest::Crate;
use crate::project::Project;
use crate::runner::{Profile, Runner};

pub fn fetch(puzzle: &Crate) -> Result<ExitCode> {
    finish(&mut client("fetch", puzzle)?)
}

pub fn submit(
    project: &Project,
    puzzle: &Crate,
    part: usize,
    reading: Option<&str>,
) -> Result<ExitCode> {
    let (mut client, id) = (client("submit", puzzle)?, &puzzle.id);
    let input = project.workspace.input(id);
    ensure!(
        input.is_file(),
        "there is no {}; get it with `cargo xtask fetch {id}`",
        input.display()
    );
    // Named, the input cannot fall back to the sample.
    let runner = Runner::build(slice::from_ref(puzzle), Profile::Dev)?;
    let answer = runner.answer(id, input, part).context("nothing was sent")?;
    client.arg(part.to_string()).args(reading).stdin(Stdio::piped());
    let mut client = client.spawn().context("cannot start cargo")?;
    // If the client has ended without reading it, its exit status tells.
    let _ = client.stdin.take().expect("it is piped").write_all(answer.as_bytes());
    Ok(exit_code(client.wait()?.code()))
}

fn client(action: &str, puzzle: &Crate) -> Result<Command> {
    let id = &puzzle.id;
    let day = puzzle.day.ok_or_else(|| {
        let advice = "add `advent = \"YEAR/DAY\"` under [package.metadata]";
        Usage(format!("{id} has no day of Advent of Code; {advice} in crates/{id}/Cargo.toml"))
    })?;
    Ok(cargo(&format!("run -q -p site -- {action} {id} {day}")))
}
