//! The worker's side: it carries out one order, and tells the runner how that goes.

use std::ffi::OsString;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{io, panic, thread};

use anyhow::{Context, Result, anyhow};
use puzzle::host::with_stack;
use puzzle::{Puzzle, Rng};
use store::Source;

use super::pipe::Pipe;
use super::relay;
use super::wire::{Event, Measures, Order, Repeated};
use crate::bench::measure;
use crate::memory::Guard;
use crate::profile::Profiler;
use crate::task::{Mode, Task};

/// Carries out the order in `args`, and ends the process. It returns only if the order is faulty.
pub fn work(puzzles: &[Puzzle], args: &[OsString], profiler: Option<Profiler>) -> Result<()> {
    let order = read_order(args).context("only the runner starts a worker")?;
    let puzzle = puzzles.iter().find(|puzzle| puzzle.id() == order.id);
    let puzzle = puzzle.context("the runner was rebuilt without this puzzle while it ran")?;
    let pipe = Pipe::open(Guard::new(puzzle, order.job.memory))?;

    match order.mode {
        Mode::Bench => bench(puzzle, &read_jobs()?, pipe),
        Mode::Profile => {
            let profiler = profiler.context("this runner has no profiler")?;
            profile(puzzle, &read_jobs()?, profiler, pipe)
        }
        Mode::Generate { size, first_seed, count } => {
            generate(puzzle, size, first_seed..first_seed + count, pipe)
        }
        Mode::Quiet | Mode::Watched { .. } | Mode::NoInput | Mode::Compare => {
            let source = match args.get(1) {
                Some(file) => Source::File(file.into()),
                None => Source::StandardInput,
            };
            let task = Task::new(puzzle, source, order.job);
            solve(&Task { mode: order.mode, pictures: order.pictures, ..task }, pipe)
        }
    }
}

fn read_order(args: &[OsString]) -> Option<Order> {
    let json = args.first()?.to_str()?;
    serde_json::from_str(json).ok()
}

fn read_jobs() -> Result<Vec<Repeated>> {
    let json = io::read_to_string(io::stdin())?;
    Ok(serde_json::from_str(&json)?)
}

/// Tells the runner where each panic is. A muted worker's own message of a panic reaches nobody.
fn send_places_of_panics(pipe: &'static Pipe) {
    panic::set_hook(Box::new(|panic| {
        if let Some(place) = panic.location() {
            pipe.send(&Event::Panicked(place.to_string()));
        }
    }));
}

fn solve(task: &Task, pipe: &'static Pipe) -> ! {
    if task.mode == Mode::Compare {
        send_places_of_panics(pipe);
    }
    let report = relay::solve(task, &mut |event| {
        pipe.send(&event);
        Ok(())
    });
    let measures = Measures::of(&report);
    match report.failure {
        Some(failure) => pipe.end(&Event::Failed(failure, Some(measures))),
        None => pipe.end(&Event::Ended(measures)),
    }
}

fn bench(puzzle: &Puzzle, jobs: &[Repeated], pipe: &Pipe) -> ! {
    let restart_deadline = || pipe.send(&Event::Started);
    let times = with_stack(puzzle, || measure::repeat(puzzle, jobs, &restart_deadline));
    end_with_summary(times, pipe)
}

/// Solves the jobs without end, while another thread takes samples. That thread ends the process
/// when it has enough, unless a run fails first.
fn profile(puzzle: &Puzzle, jobs: &[Repeated], profiler: Profiler, pipe: &'static Pipe) -> ! {
    send_places_of_panics(pipe);
    let runs = AtomicU64::new(0);
    let solve_until_failure = || loop {
        if let Err(error) = measure::run_once(puzzle, jobs) {
            return error;
        }
        runs.fetch_add(1, Ordering::Relaxed);
    };
    thread::scope(|scope| {
        scope.spawn(|| end_with_summary(profiler(puzzle.id(), &runs), pipe));
        let error = with_stack(puzzle, solve_until_failure);
        pipe.end(&Event::of_error(&error))
    })
}

/// Makes one input of this size for each seed.
fn generate(puzzle: &Puzzle, size: usize, seeds: Range<u64>, pipe: &'static Pipe) -> ! {
    panic::set_hook(Box::new(|panic| pipe.end(&Event::of_error(&anyhow!("{panic}")))));
    let texts = with_stack(puzzle, || {
        let generate = puzzle.generator.context("the puzzle has no generator")?;
        Ok(Vec::from_iter(seeds.clone().map(|seed| generate(&mut Rng::with_seed(seed), size))))
    });
    end_with_summary(texts, pipe)
}

fn end_with_summary(summary: Result<impl serde::Serialize>, pipe: &Pipe) -> ! {
    match summary {
        Ok(summary) => {
            let json = serde_json::to_string(&summary).expect("every summary is valid JSON");
            pipe.send(&Event::Summary(json));
            pipe.end(&Event::Ended(Measures::default()))
        }
        Err(error) => pipe.end(&Event::of_error(&error)),
    }
}
