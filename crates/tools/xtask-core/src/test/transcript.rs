//! Reads what `cargo test` prints. Its exit status is the result, and its text gives the counts.
//!
//! ```text
//! {"reason":"compiler-artifact",…}                     a test program is built
//! {"reason":"build-finished","success":true}           the deadline starts
//!      Running unittests src/lib.rs (target/…)         cargo starts a program
//! running 3 tests
//! test adds ... ok                                     each test that ends starts the deadline anew
//! test result: ok. 3 passed; 0 failed; 0 ignored       a program without this line has called `exit`
//!    Doc-tests maze                                    the deadline rests while rustdoc compiles
//! ```

use std::process::ExitStatus;
use std::time::{Duration, Instant};

use cargo_metadata::{Message, Target};
use cli_base::Verdict;
use cli_base::process::now;
use toml_edit::{DocumentMut, Item};

use super::tally::Tally;
use crate::Crate;

/// A test may print without end, so only so many of the last bytes are kept.
const KEPT_LOG: usize = 32 << 10;

pub struct Transcript<'a> {
    krate: &'a Crate,
    tally: Tally,
    stage: Stage,
    /// When the deadline started, unless it rests.
    since: Option<Instant>,
    /// The file names of the test programs with `harness = false`.
    own_harnesses: Vec<String>,
}

#[derive(PartialEq)]
enum Stage {
    Building,
    /// A program with Rust's own harness has started, and has not announced its tests yet.
    Starting,
    /// A program has announced its tests. If it ends without a line of results, it has ended early.
    Testing,
    /// No line of results is expected. A program with a harness of its own may print whatever it likes.
    Free,
}

impl<'a> Transcript<'a> {
    pub fn new(krate: &'a Crate) -> Self {
        Self {
            krate,
            tally: Tally::default(),
            stage: Stage::Building,
            since: None,
            own_harnesses: Vec::new(),
        }
    }

    pub fn add(&mut self, line: &str) {
        if self.stage == Stage::Building && line.starts_with('{') {
            self.add_message(line);
            return;
        }

        if line.starts_with("     Running ") {
            self.end_program();
            if !self.own_harnesses.iter().any(|program| line.contains(program)) {
                self.stage = Stage::Starting;
            }
            self.since = Some(now());
        } else if line.starts_with("   Doc-tests ") {
            self.end_program();
            self.stage = Stage::Starting;
            self.since = None;
        } else if line.starts_with("running ") && self.stage == Stage::Starting {
            self.stage = Stage::Testing;
            self.since = Some(now());
        } else if let Some(result) = line.strip_prefix("test result: ") {
            let mut counts = result.split(' ').filter_map(|word| word.parse().ok());
            self.tally.tests.add(Verdict::Passed, counts.next().unwrap_or(0));
            self.tally.tests.add(Verdict::Failed, counts.next().unwrap_or(0));
            self.stage = Stage::Free;
        } else if line.starts_with("test ") && line.contains(" ... ") {
            self.since = Some(now());
        }
        self.add_to_log(line);
    }

    /// How long no test has ended, or zero while the deadline rests.
    pub fn time_of_current_test(&self) -> Duration {
        self.since.map_or(Duration::ZERO, |since| now() - since)
    }

    /// The tally of a cargo that has ended.
    pub fn end(mut self, status: ExitStatus) -> Tally {
        self.end_program();
        if !status.success() {
            self.fail_once();
        }
        if self.tally.failed() == 0 {
            self.tally.log.clear();
        }
        self.tally
    }

    /// The tally of a cargo that is stopped at its deadline.
    pub fn time_out(mut self, limit: Duration) -> Tally {
        self.tally.log += &format!("\n{}: a test timed out after {limit:?}\n", self.krate.id);
        self.fail_once();
        self.tally
    }

    /// Reads one of cargo's lines of JSON.
    fn add_message(&mut self, line: &str) {
        // Most messages are about libraries, and parsing them all would take long.
        if line.contains(r#""executable":null"#) {
            return;
        }
        match serde_json::from_str(line) {
            Ok(Message::CompilerArtifact(artifact)) => {
                if has_own_harness(&self.krate.manifest, &artifact.target)
                    && let Some(path) = &artifact.executable
                    && let Some(program) = path.file_name()
                {
                    self.own_harnesses.push(program.to_owned());
                }
            }
            Ok(Message::BuildFinished(build)) => {
                self.tally.is_broken = !build.success;
                self.stage = Stage::Free;
                self.since = Some(now());
            }
            _ => {}
        }
    }

    fn add_to_log(&mut self, line: &str) {
        let log = &mut self.tally.log;
        log.push_str(line);
        if log.len() > 2 * KEPT_LOG {
            let last_bytes = &log.as_bytes()[log.len() - KEPT_LOG..];
            *log = String::from_utf8_lossy(last_bytes).into_owned();
        }
    }

    /// Fails a program that has ended with no results. Cargo takes a test's `exit(0)` for a pass, though the
    /// other tests never ended.
    fn end_program(&mut self) {
        if self.stage == Stage::Testing {
            self.tally.tests.add(Verdict::Failed, 1);
            self.tally.log += "\nerror: a test has ended its process early, as by `exit`\n";
        }
        self.stage = Stage::Free;
    }

    /// Counts a failure, unless the text has shown one already.
    fn fail_once(&mut self) {
        if self.tally.failed() == 0 {
            self.tally.tests.add(Verdict::Failed, 1);
        }
    }
}

/// Whether the manifest says `harness = false` for a target. Cargo's messages do not tell.
fn has_own_harness(manifest: &DocumentMut, target: &Target) -> bool {
    let Some(settings) = settings_of(manifest, target) else { return false };
    settings.get("harness").and_then(Item::as_bool) == Some(false)
}

/// The target's table in the manifest: `[lib]`, or the `[[test]]` or the like with its name.
fn settings_of<'a>(manifest: &'a DocumentMut, target: &Target) -> Option<&'a Item> {
    let kind = target.kind.first()?.to_string();
    if !["bench", "bin", "example", "test"].contains(&kind.as_str()) {
        return manifest.get("lib");
    }
    let of_kind = manifest.get(&kind)?;
    let mut tables = (0..).map_while(|index| of_kind.get(index));
    tables.find(|table| table.get("name").and_then(Item::as_str) == Some(&target.name))
}
