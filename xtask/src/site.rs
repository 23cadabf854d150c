//! `cargo xtask fetch` and `submit`. The `site` crate does the talking; it is built only here.

use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result, ensure};

use crate::project::{Project, Puzzle, cargo};
use crate::{Usage, finish};

pub fn fetch(puzzle: &Puzzle) -> Result<ExitCode> {
    finish(&mut client("fetch", puzzle)?)
}

pub fn submit(
    project: &Project,
    puzzle: &Puzzle,
    part: &str,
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
    let mut solve = puzzle.solve(&["--input".into(), input.into(), "--part".into(), part.into()]);
    let output = solve.stderr(Stdio::inherit()).output().context("cannot start cargo")?;
    let answer = String::from_utf8(output.stdout)?;
    ensure!(
        output.status.success() && !answer.trim().is_empty(),
        "part {part} gave no answer, so nothing was sent"
    );
    finish(client.args([part, answer.trim_end_matches('\n')]).args(reading))
}

fn client(action: &str, puzzle: &Puzzle) -> Result<Command> {
    let id = &puzzle.id;
    let day = puzzle.day.ok_or_else(|| {
        let advice = "add `advent = \"YEAR/DAY\"` under [package.metadata]";
        Usage(format!("{id} has no day of Advent of Code; {advice} in crates/{id}/Cargo.toml"))
    })?;
    Ok(cargo(&format!("run -q -p site -- {action} {id} {day}")))
}
