//! `runner all`: each puzzle on its default input, marked against the stored answers.

use std::num::NonZero;
use std::time::Duration;

use anyhow::Result;
use cli_base::{Sink, Verdict, in_order, output};
use puzzle::Puzzle;
use puzzle::host::Report;
use store::Answers;

use crate::{Args, Listing, Task, cell, input, json, verdict};

/// What `all` adds to a puzzle's JSON.
#[derive(Default, serde::Serialize)]
struct Marks {
    has_input: bool,
    results: Vec<Verdict>,
    errors: Vec<String>,
    /// The cell of each part.
    #[serde(skip)]
    answers: [String; 3],
}

pub fn run(puzzles: Vec<Puzzle>, args: Args) -> Result<()> {
    let headings = ["id", "engine", "part 1", "part 2", "part 3", "time", "memory", "stored"];
    let mut listing = Listing::new(&headings, cell::ANSWER, &puzzles, args.has("json"));
    let (mut total_time, mut ran) = (Duration::ZERO, 0);
    let jobs = args.get("jobs").unwrap_or(NonZero::<usize>::MIN);
    let work = move |puzzle, send: Sink<_>| send((puzzle, solve(&puzzle, &args)));
    in_order(puzzles, jobs, work, |(puzzle, (report, marks))| {
        marks.results.iter().for_each(|&verdict| listing.totals.add(verdict, 1));
        let is_faulty = !marks.errors.is_empty() && !marks.results.contains(&Verdict::Failed);
        listing.totals.add(Verdict::Failed, usize::from(is_faulty));
        total_time += report.total_time;
        ran += usize::from(marks.has_input);

        let [one, two, three] = &marks.answers;
        let results = Vec::from_iter(marks.results.iter().map(verdict::coloured)).join(", ");
        let (time, memory) = (cell::time(report.total_time), cell::memory(report.peak_memory));
        let engine = if report.findings.is_empty() { "" } else { &report.engine };
        let cells = [puzzle.id(), engine, one, two, three, &time, &memory, &results];
        let filled = if marks.has_input { &cells } else { &cells[..5] };
        listing.add(&json::solved(&puzzle, &report, &marks), filled)?;
        marks.errors.iter().for_each(output::error);
        Ok(())
    })?;
    let puzzles = if ran == 1 { "puzzle" } else { "puzzles" };
    listing.end(&format!("\n{ran} {puzzles} in {}: ", cell::time(total_time)))
}

fn solve(puzzle: &Puzzle, args: &Args) -> (Report, Marks) {
    let mut marks = Marks::default();
    let Some(source) = input::default(puzzle) else {
        marks.answers[0] = "no input".to_owned();
        for finding in crate::supervisor::report_if_unwritten(puzzle, args.job(puzzle))
            .unwrap_or_default()
            .findings
        {
            marks.answers[finding.part - 1] = finding.outcome.to_string();
            marks.results.push(Verdict::Unsolved);
        }
        return (Report::default(), marks);
    };
    let answers = source.file().map(Answers::beside).transpose();
    let task = args.task(puzzle, source);
    let mut report = crate::supervisor::solve_quietly(&task);

    // A failure of the whole job takes the place of one part's finding.
    crate::supervisor::blame_a_part(&task, &mut report);
    let of_part = |part| report.asked().find(|finding| finding.part == part);
    for finding in (1..=marks.answers.len()).filter_map(of_part) {
        let stored = answers.iter().flatten().find_map(|answers| answers.plain(finding.part));
        let verdict = verdict::judge(finding, stored, true);
        let wrong = stored.filter(|_| verdict == Verdict::Failed);
        let why = crate::blame::part(&task, finding).map(|error| error.to_string());
        let why = why.or(wrong.map(|stored| verdict::mismatch(finding, stored)));
        marks.errors.extend(why.map(|why| format!("{}: {why}", puzzle.id())));
        marks.answers[finding.part - 1] = cell::brief(&finding.outcome.to_string());
        marks.results.push(verdict);
    }
    marks.errors.extend(answers.err().map(|fault| format!("{fault:#}")));
    (report, Marks { has_input: true, ..marks })
}
