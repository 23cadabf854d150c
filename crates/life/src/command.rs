//! The puzzle as the runner sees it: its options, and what each combination runs.

use std::fmt::Display;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use draw::{Animation, Screen};
use puzzle::{Opt, Puzzle, Result, Run, Unfit, ensure};
use vector::Level;

use crate::format::{self, Format, Settings, Written};
use crate::picture;
use crate::rule::Spelling;
use crate::world::{Edge, Engine, World};

const STEPS: Opt<u64> = Opt::new("steps", "N", "How many generations to run [default: 1]");
const RULE: Opt<Spelling> =
    Opt::new("rule", "R", "Any B/S rule [default: the file's own, or B3/S23]");
const EDGE: Opt<Edge> = Opt::new(
    "edge",
    "dead|wrap|grow",
    "What lies past the grid [default: dead for judge input, else by the rule, else grow]",
);
const TO: Opt<Format> =
    Opt::new("to", "judge|cells|picture|rle", "The output format [default: the input's]");
const COUNT: Opt<bool> = Opt::flag("count", "Print the population alone");
const THREADS: Opt<NonZero<usize>> =
    Opt::new("threads", "N", "Threads for `bits` [default: as many as pay off]").unstored();
const SHOW: Opt<bool> = Opt::flag("show", "Animate the run in the terminal").unstored();
const GIF: Opt<PathBuf> = Opt::new("gif", "FILE", "Write the run as an animation").unstored();

const MAX_STEPS: u64 = 1_000_000_000_000;

/// The Game of Life, for the runner.
pub const PUZZLE: Puzzle = Puzzle::new(
    "life",
    "Game of Life, in place",
    &[
        puzzle::Engine::new("bits", |run| {
            solve(run, Engine::Bits { threads: run.option(&THREADS)? })
        }),
        puzzle::Engine::new("two-bit", |run| solve(run, Engine::TwoBit { memory: run.memory() })),
    ],
)
.with_options(&[&STEPS, &RULE, &EDGE, &TO, &COUNT, &THREADS, &SHOW, &GIF])
.with_sample("3 4\n0 1 0 0\n0 0 1 0\n1 1 1 0\n")
.with_usage("runner life gun.rle --steps 1000 --count\nrunner life --edge wrap --steps 100 --show");

fn solve(run: &Run, engine: Engine) -> Result<()> {
    let (steps, to, count) =
        (run.option(&STEPS)?.unwrap_or(1), run.option(&TO)?, run.flag(&COUNT)?);
    ensure!(steps <= MAX_STEPS, Unfit(format!("{steps} steps are over the limit of {MAX_STEPS}")));
    let (rule, edge, gif) = (run.option(&RULE)?, run.option(&EDGE)?, run.option(&GIF)?);
    gif.as_deref().map(Animation::check).transpose()?;
    let settings = Settings { rule, edge, level: Level::best(), memory: run.memory() };
    let (mut world, format) = run.read(|text| format::read(text, settings))?;
    run.answer(|| {
        if let Some(path) = gif {
            animate(run, &world, engine, steps, &path)?;
        }
        match screen(run)? {
            Some(screen) => picture::show(&mut world, engine, steps, &screen)?,
            None => world.advance(engine, steps, |done| run.progress(done, steps))?,
        }
        let answer: Box<dyn Display> = match count {
            true => Box::new(world.board.population()),
            false => Box::new(Written(world, to.unwrap_or(format))),
        };
        Ok(answer)
    });
    Ok(())
}

fn screen(run: &Run) -> Result<Option<Screen>> {
    if !run.flag(&SHOW)? {
        return Ok(None);
    }
    let screen = Screen::open()?;
    if screen.is_none() {
        run.note("--show needs a terminal on standard error; --gif writes the run to a file");
    }
    Ok(screen)
}

fn animate(run: &Run, world: &World, engine: Engine, steps: u64, path: &Path) -> Result<()> {
    let area = world.board.area();
    run.memory().admit(2 * world.board.footprint(area.width, area.height), "the animation")?;
    let stride = steps.div_ceil(Animation::MAX_FRAMES).max(1);
    if stride > 1 {
        run.note(&format!("{} gets a frame every {stride} steps", path.display()));
    }
    picture::animate(world, engine, steps, stride, path, |done| run.progress(done, steps))
}
