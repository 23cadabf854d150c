//! The puzzle as the runner sees it: its options, and what each combination runs.

use std::path::PathBuf;

use draw::Gif;
use num_bigint::BigUint;
use puzzle::{Context, Opt, Puzzle, Result, Run, Unfit, ensure};

use crate::diagram::{Diagram, Formula};
use crate::engine::Engine;
use crate::picture::{self, Slices};
use crate::space::{Space, Task};
use crate::stats::Stats;

const CYCLES: Opt<usize> = Opt::new("cycles", "N", "How many cycles to run [default: 6]");
const DIMS: Opt<usize> = Opt::new("dims", "N", "The count in N dimensions, instead of both parts");
const FORMULA: Opt<bool> =
    Opt::flag("formula", "The count as an exact expression in the dimension d");
const STATS: Opt<bool> =
    Opt::flag("stats", "Active cubes, bounding box and density of each cycle").unstored();
const SHOW: Opt<bool> = Opt::flag("show", "Print the slices after the last cycle").unstored();
const GIF: Opt<PathBuf> = Opt::new("gif", "FILE", "Write the slices as an animation").unstored();

/// Conway Cubes, for the runner.
pub const PUZZLE: Puzzle = Puzzle::new(
    "day17",
    "Conway Cubes",
    &[
        puzzle::Engine::new(Engine::Bits.name(), |run| solve(run, Some(Engine::Bits))),
        puzzle::Engine::new(Engine::Diagram.name(), |run| solve(run, Some(Engine::Diagram))),
        puzzle::Engine::new(Engine::Packed.name(), |run| solve(run, Some(Engine::Packed))),
        puzzle::Engine::new(Engine::Sparse.name(), |run| solve(run, Some(Engine::Sparse))),
        puzzle::Engine::new(Engine::Dense.name(), |run| solve(run, Some(Engine::Dense))),
    ],
)
.with_default(|run| solve(run, None))
.with_independent_parts()
.with_options(&[&CYCLES, &DIMS, &FORMULA, &STATS, &SHOW, &GIF])
.with_sample(".#.\n..#\n###\n")
.with_usage("runner day17 --dims 100\nrunner day17 --formula\nrunner day17 --gif cubes.gif");

/// What to show on the way to a count.
struct Views {
    stats: bool,
    show: bool,
    gif: Option<PathBuf>,
}

fn solve(run: &Run, engine: Option<Engine>) -> Result<()> {
    let (cycles, dims) = (run.option(&CYCLES)?.unwrap_or(crate::CYCLES), run.option(&DIMS)?);
    let views =
        Views { stats: run.flag(&STATS)?, show: run.flag(&SHOW)?, gif: run.gif_path(&GIF)? };
    let frames = Gif::MAX_FRAMES;
    ensure!(
        views.gif.is_none() || cycles as u64 <= frames,
        Unfit(format!("--gif draws a frame a cycle, for at most {frames} cycles"))
    );
    let slice = run.parse(crate::parse)?;
    let task = Task::new(&slice, dims.unwrap_or(3), cycles, run.memory())?;

    if run.flag(&FORMULA)? {
        ensure!(
            dims.is_none() && !views.stats && !views.show && views.gif.is_none(),
            Unfit(
                "--formula is for all dimensions; it takes no --dims, --stats, --show or --gif"
                    .into()
            )
        );
        ensure!(
            engine.is_none_or(|engine| engine == Engine::Diagram),
            Unfit("only `--engine diagram` can give a formula".into())
        );
        run.answer(|| formula(run, &task));
    } else if dims.is_some() {
        run.answer(|| count(run, &task, engine, &views));
    } else {
        // There is one file, so of two parts it shows the second.
        let gif = views.gif.clone().filter(|_| run.only_part() == Some(1));
        run.part1(|| count(run, &task, engine, &Views { gif, ..views }));
        run.part2(|| count(run, &Task { dims: 4, ..task }, engine, &views));
    }
    Ok(())
}

fn count(run: &Run, task: &Task, engine: Option<Engine>, views: &Views) -> Result<BigUint> {
    let engine = engine.unwrap_or_else(|| Engine::fastest(task));
    run.chose(engine.name());
    let mut space = engine.start(task)?;
    let (mut stats, mut frames) = (views.stats.then(|| Stats::new(task.dims)), Vec::new());
    for cycle in 0..=task.cycles {
        if cycle > 0 {
            space.step().map_err(|error| engine.with_advice(task, error))?;
            run.progress(cycle as u64, task.cycles as u64);
        }
        if let Some(stats) = &mut stats {
            stats.record(&*space);
        }
        if views.gif.is_some() {
            frames.push(Slices::of(&*space, task.dims));
            task.memory
                .admit(2 * frames.iter().map(Slices::footprint).sum::<u64>(), "the animation")?;
        }
    }
    if let Some(path) = &views.gif {
        let gif =
            picture::animate(&frames, task.dims).with_context(|| path.display().to_string())?;
        run.host().save_gif(path, &gif)?;
    }
    if let Some(stats) = stats {
        run.draw(stats)?;
    }
    if views.show {
        run.draw(Slices::of(&*space, task.dims))?;
    }
    Ok(space.count())
}

fn formula(run: &Run, task: &Task) -> Result<Formula> {
    run.chose(Engine::Diagram.name());
    Engine::Diagram.check(task)?;
    let mut diagram = Diagram::new(task)?;
    for cycle in 1..=task.cycles {
        diagram.step()?;
        run.progress(cycle as u64, task.cycles as u64);
    }
    let formula = diagram.formula();
    if let from @ 3.. = formula.holds_from() {
        run.note(&format!("this holds for d >= {from}; --dims gives the count for any d"));
    }
    Ok(formula)
}
