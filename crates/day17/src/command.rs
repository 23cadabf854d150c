//! The puzzle as the runner sees it: its options, and what each combination runs.
//!
//! This module runs the cubes through [`Setup`] and [`Space`], as any other program would.

mod generate;
mod gif;
pub mod refusal;
mod show;
mod stats;

use std::fmt;

use num_bigint::BigUint;
use puzzle::{Engine, Error, Opt, Puzzle, Result, Run, Unfit, bail};
use util::Grid;

use crate::{Formula, Method, PART1_DIMS, PART2_DIMS, Setup, Space};
use gif::Plan;
use show::Slices;
use stats::Stats;

const CYCLES: Opt<usize> =
    Opt::new("cycles", "N", concat!("How many cycles to run [default: ", puzzle_cycles!(), "]"));
const DIMS: Opt<usize> = Opt::new("dims", "N", "The count in N dimensions, instead of both parts");
const FORMULA: Opt<bool> =
    Opt::flag("formula", "The count as an exact expression in the dimension d");
const STATS: Opt<bool> =
    Opt::flag("stats", "Active cubes, bounding box and density of each cycle").unstored();
const SHOW: Opt<bool> = Opt::flag("show", "Print the slices after the last cycle").unstored();

/// Conway Cubes, for the runner.
pub const PUZZLE: Puzzle = Puzzle::new(
    "day17",
    "Conway Cubes",
    &[
        Engine::new(Method::Bits.name(), |run| solve(run, Some(Method::Bits))),
        Engine::new(Method::Diagram.name(), |run| solve(run, Some(Method::Diagram))),
        Engine::new(Method::Packed.name(), |run| solve(run, Some(Method::Packed))),
        Engine::new(Method::Sparse.name(), |run| solve(run, Some(Method::Sparse))),
        Engine::new(Method::Dense.name(), |run| solve(run, Some(Method::Dense))),
    ],
)
.with_default(|run| solve(run, None))
.with_independent_parts()
.well_behaved()
.with_options(&[&CYCLES, &DIMS, &FORMULA, &STATS, &SHOW])
.with_sample(".#.\n..#\n###\n")
.with_generator(generate::generate)
.with_usage("runner day17 --dims 100\nrunner day17 --formula\nrunner day17 --gif cubes.gif");

/// What the counts of one run share.
struct Counter<'a, 'r> {
    run: &'a Run<'r>,
    slice: &'a Grid<bool>,
    /// The engine that `--engine` names.
    named: Option<Method>,
    stats: bool,
    show: bool,
    /// The dimensions of the count that `--gif` shows.
    animated_dims: Option<usize>,
    /// The plan for `--gif`, once that count is done.
    gif: Option<Plan>,
    /// Why `--stats` or `--show` was left out. The error comes after the answers, which still count.
    left_out: Option<Error>,
}

fn solve(run: &Run, named: Option<Method>) -> Result<()> {
    let cycles = CYCLES.get()?.unwrap_or(puzzle_cycles!());
    let dims = DIMS.get()?;
    let stats = STATS.get()? == Some(true);
    let show = SHOW.get()? == Some(true);
    // This puzzle has a `--show` of its own, so only the runner's `--gif` asks for frames.
    let gif = puzzle::host::wants_frames();
    let slice = &run.parse(crate::parse)?;
    let setup_in = |dims| -> Result<Setup> {
        Ok(Setup::new(dims, cycles).map_err(refusal::of)?.with_memory(run.memory().bytes()))
    };
    let first = setup_in(dims.unwrap_or(PART1_DIMS))?;

    if FORMULA.get()? == Some(true) {
        if dims.is_some() || stats || show || gif {
            let message =
                "--formula is for all dimensions; it takes no --dims, --stats, --show or --gif";
            bail!(Unfit(message.into()));
        }
        if named.is_some_and(|method| method != Method::Diagram) {
            bail!(Unfit("only `--engine diagram` can give a formula".into()));
        }
        run.answer(|| formula(run, first, slice).map_err(|error| refusal::with_flag(run, error)));
        return Ok(());
    }

    // There is one file for `--gif`, so of two parts it shows the second.
    let last_dims =
        dims.unwrap_or(if run.only_part() == Some(1) { PART1_DIMS } else { PART2_DIMS });
    let animated_dims = if gif { Some(last_dims) } else { None };
    let mut counter =
        Counter { run, slice, named, stats, show, animated_dims, gif: None, left_out: None };
    if dims.is_some() {
        run.answer(|| counter.count(first));
    } else {
        run.part1(|| counter.count(first));
        run.part2(|| counter.count(setup_in(PART2_DIMS)?));
    }
    if let Some(plan) = counter.gif {
        plan.draw(run, slice)?;
    }
    match counter.left_out {
        Some(error) => Err(error),
        None => Ok(()),
    }
}

impl Counter<'_, '_> {
    /// Runs all cycles of `setup`, prints what the options ask for, and gives the count.
    fn count(&mut self, setup: Setup) -> Result<Count> {
        let Self { run, slice, named, .. } = *self;
        let method = named.unwrap_or_else(|| setup.method_for(slice));
        let refused = |error| refusal::with_advice(run, setup, slice, method, error);
        run.chose(method.name());

        let mut space = setup.with_method(method).start(slice).map_err(refused)?;
        let mut stats = if self.stats { Some(Stats::new(setup.dims())) } else { None };
        let is_animated = self.animated_dims == Some(setup.dims());
        let mut plan = if is_animated { Some(Plan::new(setup.with_method(method))) } else { None };
        loop {
            if let Some(table) = &mut stats
                && let Err(error) = table.record(&space, run.memory())
            {
                stats = None;
                self.left_out = Some(error);
            }
            if let Some(plan) = &mut plan {
                plan.include(&space);
            }
            if !step(run, &mut space, setup).map_err(refused)? {
                break;
            }
        }

        if let Some(stats) = stats {
            run.draw(stats)?;
        }
        if self.show {
            match Slices::of(&space, setup.dims(), run.memory()) {
                Ok(slices) => slices.print(run)?,
                Err(error) => self.left_out = Some(error),
            }
        }
        self.gif = plan;
        Ok(Count(space.count()))
    }
}

/// A number of cubes. `BigUint` takes a costly way to its digits, which a small one can skip.
struct Count(BigUint);

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match u64::try_from(&self.0) {
            Ok(small) => small.fmt(f),
            Err(_) => self.0.fmt(f),
        }
    }
}

fn formula(run: &Run, setup: Setup, slice: &Grid<bool>) -> Result<Formula, crate::Error> {
    run.chose(Method::Diagram.name());
    let mut space = setup.with_method(Method::Diagram).start(slice)?;
    while step(run, &mut space, setup)? {}
    let formula = space.formula().expect("a diagram has a formula");
    if let from @ 3.. = formula.holds_from() {
        run.note(&format!("this holds for d >= {from}; --dims gives the count for any d"));
    }
    Ok(formula)
}

/// [`Space::step`], with the progress bar.
fn step(run: &Run, space: &mut Space, setup: Setup) -> Result<bool, crate::Error> {
    let stepped = space.step()?;
    if stepped {
        run.progress(space.cycle() as u64, setup.cycles() as u64);
    }
    Ok(stepped)
}
