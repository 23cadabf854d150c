//! `cargo xtask test` and `test-all`.
//!
//! Each crate gets a cargo command of its own, because in `cargo test --workspace` one crate that
//! does not compile stops all tests.

use std::fs;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};

use crate::finish;
use crate::project::{Project, Puzzle, cargo};

pub fn one(puzzle: &Puzzle) -> Result<ExitCode> {
    let tests = finish(&mut tests(&puzzle.id))?;
    if tests != ExitCode::SUCCESS && !Outcome::of(cargo("build -p").arg(&puzzle.id))?.passed {
        return Ok(ExitCode::FAILURE);
    }
    let answers = finish(&mut answers(puzzle))?;
    Ok(if [tests, answers] == [ExitCode::SUCCESS; 2] {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

pub fn all(project: &Project) -> Result<ExitCode> {
    let crates = crates(project)?;
    let width = crates.iter().map(String::len).max().unwrap_or(0);
    let row = |[name, result, time, tests, answers]: [&str; 5]| {
        println!(
            "{}",
            format!("{name:width$}  {result:6}  {time:>6}  {tests:20}  {answers}").trim_end()
        );
    };
    row(["crate", "result", "time", "tests", "stored answers"]);

    let (mut working, mut failed, mut totals) = (Vec::new(), Vec::new(), [0, 0]);
    for name in &crates {
        let (start, mut command) = (Instant::now(), tests(name));
        if name == "runner" {
            command.args(["--no-default-features", "--features", &working.join(",")]);
        }
        let mut outcomes = vec![Outcome::of(&mut command)?];
        if let Some(puzzle) = project.puzzles.iter().find(|puzzle| puzzle.id == *name) {
            let outcome = Outcome::of(&mut answers(puzzle))?;
            if outcome.compiled {
                working.push(&**name);
                outcomes.push(outcome);
            } else if outcomes[0].compiled {
                outcomes.push(outcome);
            }
        }
        let passed = outcomes.iter().all(|outcome| outcome.passed);
        let [tests, answers] =
            [0, 1].map(|index| outcomes.get(index).map_or(String::new(), Outcome::summary));
        let time = format!("{:.1}s", start.elapsed().as_secs_f64());
        row([name, if passed { "ok" } else { "FAILED" }, &time, &tests, &answers]);
        for outcome in outcomes {
            totals[0] += outcome.count("passed");
            totals[1] += outcome.count("failed").max(usize::from(!outcome.passed));
            failed.extend((!outcome.passed).then_some((name, outcome)));
        }
    }

    for (name, outcome) in &failed {
        eprintln!("\n---- {name} ----\n{}{}", outcome.stdout, outcome.stderr);
    }
    println!("\n{} passed, {} failed", totals[0], totals[1]);
    let mut names: Vec<&str> = failed.iter().map(|(name, _)| name.as_str()).collect();
    names.dedup();
    anyhow::ensure!(names.is_empty(), "these crates failed: {}", names.join(", "));
    Ok(ExitCode::SUCCESS)
}

/// All crates by name, but the runner after the puzzles, since it takes only those that compile.
fn crates(project: &Project) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(project.path("crates"))?.chain(fs::read_dir(project.path("xtask"))?) {
        let folder = entry?;
        if folder.path().join("Cargo.toml").is_file() {
            names.push(folder.file_name().to_string_lossy().into_owned());
        }
    }
    names.sort_by_key(|name| (name == "runner", name.clone()));
    names.push("xtask".to_owned());
    Ok(names)
}

fn tests(name: &str) -> Command {
    cargo(&format!("test --quiet --no-fail-fast -p {name}"))
}

fn answers(puzzle: &Puzzle) -> Command {
    let mut command = puzzle.runner(false);
    command.args(["check", &puzzle.id]);
    command
}

/// How `cargo test` or `runner check` went.
struct Outcome {
    passed: bool,
    compiled: bool,
    stdout: String,
    stderr: String,
}

impl Outcome {
    fn of(command: &mut Command) -> Result<Self> {
        let output = command.stdin(Stdio::null()).output().context("cannot start cargo")?;
        let [stdout, stderr] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        let passed = output.status.success();
        Ok(Self {
            passed,
            compiled: passed || !stdout.is_empty() || !stderr.contains("could not compile"),
            stdout,
            stderr,
        })
    }

    /// Adds up the numbers before `word` in the lines of totals, such as `3 passed; 0 failed`.
    fn count(&self, word: &str) -> usize {
        let is_totals =
            |line: &&str| line.starts_with("test result:") || line.contains(" passed, ");
        let items =
            self.stdout.lines().filter(is_totals).flat_map(|line| line.split([';', ',', '.']));
        items.filter_map(|item| item.strip_suffix(word)?.trim().parse::<usize>().ok()).sum()
    }

    fn summary(&self) -> String {
        let counts =
            ["passed", "failed", "unsolved", "unchecked"].map(|word| (self.count(word), word));
        let parts: Vec<_> = counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, word)| format!("{count} {word}"))
            .collect();
        match parts[..] {
            _ if !self.compiled => "does not compile".to_owned(),
            [] if !self.passed => "did not finish".to_owned(),
            [] => "none".to_owned(),
            _ => parts.join(", "),
        }
    }
}
