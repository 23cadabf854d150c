//! The puzzle as the runner sees it: its options, and what each combination runs.

mod generate;
mod picture;
mod steps;

use std::fmt::Display;
use std::num::NonZero;

use puzzle::host::{Cause, wants_frames};
use puzzle::{Engine, Opt, Puzzle, Result, Run, Unfit, ensure};

use crate::cells::Cells;
use crate::format::{self, Loaded};
use crate::rule::RuleAndSurface;
use crate::{Edge, Error, Format, Setup, Stepper, World};
use steps::Steps;

/// A macro, so that the help can be made of it. The other defaults are the library's.
macro_rules! default_steps {
    () => {
        1
    };
}

const STEPS: Opt<Steps> = Opt::new(
    "steps",
    "N",
    concat!("How many generations to run, such as 1000 or 1e9 [default: ", default_steps!(), "]"),
);
const RULE: Opt<RuleAndSurface> =
    Opt::new("rule", "R", "Any B/S rule [default: the file's own, or B3/S23]");
const EDGE: Opt<Edge> = Opt::new(
    "edge",
    "dead|wrap|grow",
    "What lies past the grid [default: dead for judge and JSON input, else by the rule, else grow]",
);
const TO: Opt<Format> =
    Opt::new("to", "judge|json|cells|picture|rle|mc", "The output format [default: the input's]");
const COUNT: Opt<bool> = Opt::flag("count", "Print the population alone");
const THREADS: Opt<NonZero<usize>> =
    Opt::new("threads", "N", "Threads for `bits` [default: as many as pay off]").unstored();

const B0_NOTE: &str = "with B0 in the rule, Golly stores a pattern's complement (with S8 always, else \
    in odd generations); here cells stand for themselves, so the same file means another run there";
const MARKS_NOTE: &str =
    "the marks of this History rule are dropped: its odd states are read as live, the even as dead";

/// The Game of Life, for the runner.
pub const PUZZLE: Puzzle = Puzzle::new(
    "life",
    "Game of Life, in place",
    &[
        Engine::new("bits", |run| solve(run, Stepper::Bits { threads: THREADS.get()? })),
        Engine::new("two-bit", |run| solve(run, Stepper::TwoBit)),
        Engine::new("quadtree", |run| solve(run, Stepper::Quadtree)),
    ],
)
.with_default(|run| solve(run, Stepper::Auto { threads: THREADS.get()? }))
// The judge's run is too short to start a thread for, and no engine recurses deeply.
.with_stack(0)
.well_behaved()
.with_options(&[&STEPS, &RULE, &EDGE, &TO, &COUNT, &THREADS])
.with_sample("3 4\n0 1 0 0\n0 0 1 0\n1 1 1 0\n")
.with_generator(generate::generate)
.with_usage("runner life gun.rle --steps 1e9 --count\nrunner life --edge wrap --steps 100 --show");

fn solve(run: &Run, stepper: Stepper) -> Result<()> {
    let Steps(steps) = STEPS.get()?.unwrap_or(Steps(default_steps!()));
    ensure!(steps <= World::MAX_STEPS, Unfit("--steps is over the limit of 10^18".into()));
    let to = TO.get()?;
    let wants_count = COUNT.get()? == Some(true);
    let setup =
        Setup { rule: RULE.get()?, edge: EDGE.get()?, memory: run.memory(), ..Setup::default() };
    // This is `Setup::parse` on a stream, which may be too large to hold.
    let Loaded { world, format, states_b0, had_marks } =
        run.read(|text| format::read(text, setup)).map_err(with_advice)?;
    world.check(stepper).map_err(|error| with_advice(error.into()))?;

    let output = if wants_count { Output::Count } else { Output::Cells(to.unwrap_or(format)) };
    let writes_rule = matches!(output, Output::Cells(format) if format.has_rule());
    if states_b0 || (writes_rule && world.rule().has_b0()) {
        run.note(B0_NOTE);
    }
    if had_marks {
        run.note(MARKS_NOTE);
    }
    run.answer(|| answer(run, world, stepper, steps, output).map_err(with_advice));
    Ok(())
}

/// What is printed of the last generation.
#[derive(Clone, Copy)]
enum Output {
    Count,
    Cells(Format),
}

/// Runs the steps, with an animation if one is wanted.
#[inline(never)]
fn answer(
    run: &Run,
    mut world: World,
    stepper: Stepper,
    steps: u64,
    output: Output,
) -> Result<Box<dyn Display>> {
    if wants_frames() {
        picture::animate(run, &mut world, stepper, steps)?;
    } else {
        world.advance_with(stepper, steps, &|done| run.progress(done, steps))?;
    }
    // Of two engines that took turns, this names the one that finished.
    if let (Stepper::Auto { .. }, Cells::Tree(_)) = (stepper, &world.cells) {
        run.chose("quadtree");
    }
    match output {
        Output::Count => Ok(Box::new(world.population())),
        Output::Cells(format) => Ok(Box::new(world.into_text(format)?)),
    }
}

/// Adds to an error of the library the flag that helps, and the type that sets the exit status.
fn with_advice(error: puzzle::Error) -> puzzle::Error {
    let said = format!("{error:#}");
    match error.downcast_ref() {
        Some(Error::OverLimit { .. } | Error::TooSlow { .. }) => Cause::OverLimit.error(said),
        Some(Error::OutOfMemory { .. }) => Cause::OutOfMemory.error(said),
        Some(Error::FillsThePlane) => {
            Unfit(format!("{said}; bound it with --edge dead or wrap")).into()
        }
        Some(Error::HasEdges) => Unfit(said).into(),
        Some(Error::TooMuchToWrite { .. }) => {
            puzzle::Error::msg(format!("{said}; use --count or --to mc"))
        }
        Some(Error::NoThread { cause }) => {
            puzzle::Error::msg(format!("cannot start a thread; try fewer with --threads: {cause}"))
        }
        _ => error,
    }
}

#[cfg(test)]
mod tests {
    use puzzle::AnyOpt;

    use super::*;

    #[test]
    fn two_spellings_are_one_stored_case() {
        let cases: [(&AnyOpt, _, _); 5] = [
            (&STEPS, "1e3", "1000"),
            (&RULE, "Life", "B3/S23"),
            (&RULE, "23/36:t5", "B36/S23:T5,5"),
            (&EDGE, "wrap", "wrap"),
            (&TO, "mc", "mc"),
        ];
        for (option, given, stored) in cases {
            assert_eq!((option.spec.respell)(given).as_deref(), Ok(stored));
        }
    }
}
