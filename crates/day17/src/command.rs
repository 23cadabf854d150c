//! The puzzle as the runner sees it: its options, and what each combination runs.
//!
//! This module runs the cubes through [`Setup`] and [`Space`], as any other program would.

mod gif;
pub mod refusal;
mod show;
mod stats;

use std::fmt;

use num_bigint::BigUint;
use puzzle::{Engine, Error, Opt, Puzzle, Result, Run, Unfit, ensure};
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
.with_usage("runner day17 --dims 100\nrunner day17 --formula\nrunner day17 --gif cubes.gif");

/// What the counts of one run share.
struct Counter<'a, 'r> {
    run: &'a Run<'r>,
    slice: &'a Grid<bool>,
    /// The engine that `--engine` names.
    named: Option<Method>,
    stats: bool,
    show: bool,
    /// The plan for `--gif`, from the latest count. There is one file, so of two parts it shows
    /// the second.
    gif: Option<Plan>,
    /// Why `--stats` or `--show` was left out. It is told after the answers, so as not to cost them.
    left_out: Option<Error>,
}

fn solve(run: &Run, named: Option<Method>) -> Result<()> {
    let (cycles, dims) = (CYCLES.get()?.unwrap_or(puzzle_cycles!()), DIMS.get()?);
    let (stats, show) = (STATS.get()? == Some(true), SHOW.get()? == Some(true));
    // This puzzle has a `--show` of its own, so only the runner's `--gif` asks for frames.
    let gif = puzzle::host::wants_frames();
    let slice = &run.parse(crate::parse)?;
    let setup_in = |dims| -> Result<Setup> {
        Ok(Setup::new(dims, cycles).map_err(refusal::of)?.with_memory(run.memory().bytes()))
    };
    let first = setup_in(dims.unwrap_or(PART1_DIMS))?;

    if FORMULA.get()? == Some(true) {
        ensure!(
            dims.is_none() && !stats && !show && !gif,
            Unfit(
                "--formula is for all dimensions; it takes no --dims, --stats, --show or --gif"
                    .into()
            )
        );
        ensure!(
            named.is_none_or(|method| method == Method::Diagram),
            Unfit("only `--engine diagram` can give a formula".into())
        );
        run.answer(|| formula(run, first, slice).map_err(|error| refusal::with_flag(run, error)));
        return Ok(());
    }

    let mut counter = Counter { run, slice, named, stats, show, gif: None, left_out: None };
    if dims.is_some() {
        run.answer(|| counter.count(first, gif));
    } else {
        run.part1(|| counter.count(first, gif && run.only_part() == Some(1)));
        run.part2(|| counter.count(setup_in(PART2_DIMS)?, gif));
    }
    if let Some(plan) = counter.gif {
        plan.draw(run, slice)?;
    }
    counter.left_out.map_or(Ok(()), Err)
}

impl Counter<'_, '_> {
    fn count(&mut self, setup: Setup, animated: bool) -> Result<Count> {
        let Self { run, slice, named, .. } = *self;
        let method = named.unwrap_or_else(|| setup.method_for(slice));
        let refused = |error| refusal::with_advice(run, setup, slice, method, error);
        run.chose(method.name());

        let mut space = setup.with_method(method).start(slice).map_err(refused)?;
        let mut stats = self.stats.then(|| Stats::new(setup.dims()));
        let mut plan = animated.then(|| Plan::new(setup.with_method(method)));
        loop {
            if let Some(Err(error)) = stats.as_mut().map(|stats| stats.record(&space, run.memory()))
            {
                (stats, self.left_out) = (None, Some(error));
            }
            plan.iter_mut().for_each(|plan| plan.include(&space));
            if !step(run, &mut space, setup).map_err(refused)? {
                break;
            }
        }

        stats.map(|stats| run.draw(stats)).transpose()?;
        match self.show.then(|| Slices::of(&space, setup.dims(), run.memory())) {
            Some(Ok(slices)) => slices.print(run)?,
            Some(Err(error)) => self.left_out = Some(error),
            None => {}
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
