//! The puzzle as the runner sees it: its options, and what each combination runs.

use std::fmt::Display;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use draw::Gif;
use puzzle::{Opt, Puzzle, Result, Run, Unfit, ensure};
use vector::Level;

use crate::cells::Cells;
use crate::format::{self, Format, Loaded, Settings, Written};
use crate::memory::Memory;
use crate::picture::{self, Film};
use crate::rule::{Edge, Spelling};
use crate::steps::Steps;
use crate::world::{Engine, MAX_STEPS, World};

const STEPS: Opt<Steps> =
    Opt::new("steps", "N", "How many generations to run, such as 1000 or 1e9 [default: 1]");
const RULE: Opt<Spelling> =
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
const SHOW: Opt<bool> = Opt::flag("show", "Animate the run in the terminal").unstored();
const GIF: Opt<PathBuf> = Opt::new("gif", "FILE", "Write the run as an animation").unstored();

const B0_NOTE: &str = "with B0 in the rule, Golly stores a pattern's complement (with S8 always, else \
    in odd generations); here cells stand for themselves, so the same file means another run there";

/// The Game of Life, for the runner.
pub const PUZZLE: Puzzle = Puzzle::new(
    "life",
    "Game of Life, in place",
    &[
        puzzle::Engine::new("bits", |run| {
            solve(run, Engine::Bits { threads: run.option(&THREADS)? })
        }),
        puzzle::Engine::new("two-bit", |run| solve(run, Engine::TwoBit)),
        puzzle::Engine::new("quadtree", |run| solve(run, Engine::Quadtree)),
    ],
)
.with_default(|run| solve(run, Engine::Faster { threads: run.option(&THREADS)? }))
// The judge's run is too short to start a thread for, and no engine recurses deeply.
.with_stack(0)
.with_options(&[&STEPS, &RULE, &EDGE, &TO, &COUNT, &THREADS, &SHOW, &GIF])
.with_sample("3 4\n0 1 0 0\n0 0 1 0\n1 1 1 0\n")
.with_usage("runner life gun.rle --steps 1e9 --count\nrunner life --edge wrap --steps 100 --show");

fn solve(run: &Run, engine: Engine) -> Result<()> {
    let Steps(steps) = run.option(&STEPS)?.unwrap_or(Steps(1));
    ensure!(steps <= MAX_STEPS, Unfit("--steps is over the limit of 10^18".into()));
    let (to, count) = (run.option(&TO)?, run.flag(&COUNT)?);
    let (rule, edge, gif) = (run.option(&RULE)?, run.option(&EDGE)?, run.gif_path(&GIF)?);
    let settings = Settings { rule, edge, level: Level::best(), memory: run.memory() };
    let Loaded { mut world, format, states_b0 } = run.read(|text| format::read(text, settings))?;
    world.check(engine)?;
    let to = to.unwrap_or(format);
    if states_b0 || (world.rule.has_b0() && to.has_rule() && !count) {
        run.note(B0_NOTE);
    }
    run.answer(|| {
        if let Some(path) = gif {
            animate(run, &world, engine, steps, &path)?;
        }
        match can_show(run)? {
            true => picture::show(&mut world, engine, steps, run.host())?,
            false => world.advance(engine, steps, &|done| run.progress(done, steps))?,
        }
        // Of two engines that took turns, this names the one that finished.
        if let (Engine::Faster { .. }, Cells::Tree(_)) = (engine, &world.cells) {
            run.chose("quadtree");
        }
        let answer: Box<dyn Display> = match count {
            true => Box::new(world.cells.population()),
            false => Box::new(Written::new(world, to, run.memory())?),
        };
        Ok(answer)
    });
    Ok(())
}

fn can_show(run: &Run) -> Result<bool> {
    let wanted = run.flag(&SHOW)?;
    let possible = wanted && run.host().screen_size().is_some();
    if wanted && !possible {
        run.note(draw::NO_TERMINAL);
    }
    Ok(possible)
}

fn animate(run: &Run, world: &World, engine: Engine, steps: u64, path: &Path) -> Result<()> {
    let stride = steps.div_ceil(Gif::MAX_FRAMES).max(1);
    if stride > 1 {
        run.note(&format!("{} gets a frame every {stride} steps", path.display()));
    }
    let (memory, progress) = (Memory::new(run.memory()), &|done| run.progress(done, steps));
    let gif = Film { start: world, engine, steps, stride, memory, progress }.encode()?;
    run.host().save_gif(path, &gif)
}
