//! A runner of puzzles that were written in a hurry. Their input is a list of numbers, as `1 2 7`.

mod rivals;

use std::hint::black_box;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;
use std::{fs, io, process, thread};

use puzzle::{Engine, Opt, Puzzle, Result, Run, Solve, solver, unsolved};
use util::{Grid, Point};

fn main() -> process::ExitCode {
    let puzzles = [
        named("shares", shares_a_variable),
        named("static", solver!(parse, remember_last, triple_remembered)),
        named("backwards", answers_part2_first),
        named("chained", solver!(parse, take_last => times_the_rest)),
        named("together", solver!(parse, both)),
        named("leaves", leaves_after_its_answers),
        named("twice", answers_twice),
        named("prints", prints),
        named("cycles", solver!(parse, sum, cycle_up_to_100)),
        named("slow-start", solver!(parse, cycle_up_to_100, sum)),
        named("exits", solver!(parse, exit, sum)),
        named("deep", solver!(parse, recurse_a_million_deep, recurse_for_ever)),
        named("between", works_between_the_parts),
        named("copies", solver!(parse_changed_copies, sum, _)),
        named("reads", solver!(parse, count_standard_input, _)),
        named("spawns", solver!(parse, start_a_process_and_hang, _)),
        named("abandons", solver!(parse, start_a_process_and_exit, _)),
        named("waits", solver!(parse, wait_for_go, _)),
        named("options", solver!(parse, show_options, _)).with_options(&[&FORCE, &CODE, &SIZE]),
        named("draws", solver!(parse, draw_letters, _)),
        named("walks", solver!(parse, walk, show_a_full_row)),
        named("unwritten", solver!(parse, not_yet, not_yet)),
        named("spoils", solver!(parse, remember_last, add_remembered)),
        named("eats", solver!(parse, take_mebibytes, eat_for_ever)),
        named("locks", solver!(parse, hold_both_streams, sum)),
        named("literal", solver!(parse, parse_a_literal, _)),
        named("counts", reports_progress_and_waits),
        TALLY,
        named("finds", solver!(parse, find_a_seven, not_yet)),
        named("caches", solver!(parse, remember_the_sum, _)),
        named("hangs", solver!(parse, cycle_up_to_100, _)),
        named("echoes", solver!(_, str::to_owned, _)),
        cli::register(named("", solver!(parse, exit, _)).well_behaved(), "copied", None),
        named("three", solver!(parse, remember_last, add_remembered, count_or_exit)),
        cli::register(named("", solver!(parse, sum, _)), "second", Some((2023, 10))),
        cli::register(named("", solver!(parse, sum, _)), "first", Some((2023, 9))),
    ];
    // A test names those that `all` is to run, so that it does not wait for the others that loop.
    let chosen = std::env::var("PUZZLES").ok();
    let is_chosen = |puzzle: &Puzzle| {
        chosen.as_ref().is_none_or(|ids| ids.split(' ').any(|id| id == puzzle.id()))
    };
    let puzzles = Vec::from_iter(puzzles.into_iter().chain(rivals::PUZZLES).filter(is_chosen));
    cli::main(&puzzles)
}

fn named(id: &'static str, solve: Solve) -> Puzzle {
    Puzzle::new(id, "Hurried", vec![Engine::new("plain", solve)].leak())
}

fn parse(text: &str) -> Result<Vec<i64>> {
    if text.trim().is_empty() {
        eprintln!("run on empty text");
    }
    Ok(util::parse::signed(text)?)
}

fn parse_changed_copies(text: &str) -> Result<Vec<i64>> {
    let number = |line: &str| {
        if line.contains(',') {
            util::parse::array(&line.replace(',', ""))
        } else {
            util::parse::array(line)
        }
    };
    text.lines().map(|line| Ok(number(line).map(|[number]| number)?)).collect()
}

fn sum(numbers: &[i64]) -> Result<i64> {
    pause();
    Ok(numbers.iter().sum())
}

/// With this in it, a solver that loops or is benchmarked leaves the processor to the other tests.
fn pause() {
    thread::sleep(Duration::from_millis(1));
}

fn not_yet(_: &[i64]) -> Result<i64> {
    unsolved()
}

fn find_a_seven(numbers: &[i64]) -> Option<usize> {
    numbers.iter().position(|&number| number == 7)
}

/// Only its first run in a process takes any time.
fn remember_the_sum(numbers: &[i64]) -> i64 {
    static SUM: OnceLock<i64> = OnceLock::new();
    *SUM.get_or_init(|| {
        thread::sleep(Duration::from_millis(30));
        numbers.iter().sum()
    })
}

fn count_or_exit(numbers: Vec<i64>) -> usize {
    if numbers.contains(&0) { process::exit(0) } else { numbers.len() }
}

fn shares_a_variable(run: &Run) -> Result<()> {
    let (numbers, mut last) = (run.parse(parse)?, 0);
    run.part1(|| {
        last = numbers[2];
        Ok(last)
    });
    run.part2(|| Ok(last * 3));
    Ok(())
}

static REMEMBERED: AtomicI64 = AtomicI64::new(0);

fn remember_last(numbers: &[i64]) -> Result<i64> {
    pause();
    Ok(REMEMBERED.fetch_add(numbers[2], Ordering::Relaxed) + numbers[2])
}

fn triple_remembered(_: &[i64]) -> Result<i64> {
    Ok(3 * REMEMBERED.load(Ordering::Relaxed))
}

fn add_remembered(numbers: &[i64]) -> i64 {
    numbers[0] + REMEMBERED.load(Ordering::Relaxed)
}

fn answers_part2_first(run: &Run) -> Result<()> {
    let mut numbers = run.parse(parse)?;
    run.part2(|| take_last(&mut numbers).map(|last| last * 3));
    run.part1(|| Ok(numbers.len() + 5));
    Ok(())
}

fn take_last(numbers: &mut Vec<i64>) -> Result<i64> {
    Ok(numbers.remove(2))
}

fn times_the_rest(numbers: &[i64], last: i64) -> Result<i64> {
    Ok(last * sum(numbers)?)
}

fn both(mut numbers: Vec<i64>) -> Result<(i64, i64)> {
    let last = take_last(&mut numbers)?;
    Ok((last, times_the_rest(&numbers, last)?))
}

fn answers_twice(run: &Run) -> Result<()> {
    for number in run.parse(parse)?.into_iter().take(2) {
        run.part1(|| Ok(number));
    }
    Ok(())
}

/// Its exit status is the first number less one.
fn leaves_after_its_answers(run: &Run) -> Result<()> {
    let numbers = run.parse(parse)?;
    run.part1(|| sum(&numbers));
    run.part2(|| Ok(""));
    process::exit(numbers[0] as i32 - 1)
}

fn prints(run: &Run) -> Result<()> {
    let numbers = run.parse(parse)?;
    run.part1(|| {
        print!("{}", numbers.len());
        sum(&numbers)
    });
    run.part2(|| {
        println!("{numbers:?}\n{{\"event\":\"ended\",\"parse_ns\":0,\"total_ns\":0}}");
        unsolved::<i64>()
    });
    Ok(())
}

/// It never ends if the running total steps over 100.
fn cycle_up_to_100(numbers: &[i64]) -> Result<usize> {
    let (mut total, mut steps) = (0, 0);
    loop {
        for number in numbers {
            (total, steps) = (i64::wrapping_add(total, *number), steps + 1);
            if black_box(total) == 100 {
                return Ok(steps);
            }
        }
        pause();
    }
}

fn exit(_: &[i64]) -> Result<i64> {
    process::exit(0)
}

fn depth(left: u64) -> u64 {
    let frame = black_box([left; 16]);
    if left == 0 { 0 } else { 1 + depth(left - 1) + black_box(frame)[0] - left }
}

fn recurse_a_million_deep(_: &[i64]) -> Result<u64> {
    Ok(depth(1_000_000))
}

fn recurse_for_ever(_: &[i64]) -> Result<u64> {
    Ok(depth(u64::MAX))
}

fn works_between_the_parts(run: &Run) -> Result<()> {
    let numbers = run.parse(parse)?;
    let held = black_box(vec![1_u8; 64 << 20]);
    thread::sleep(Duration::from_millis(50));
    run.part1(|| sum(&numbers));
    let steps = cycle_up_to_100(&numbers)?;
    run.part2(|| Ok(steps + usize::from(held[0])));
    Ok(())
}

fn count_standard_input(_: &[i64]) -> Result<usize> {
    Ok(io::stdin().lines().count())
}

fn start_a_process_and_hang(numbers: &[i64]) -> Result<usize> {
    let mut command = process::Command::new(std::env::current_exe()?);
    let mut child = command.args(["waits", "inputs/spawns.txt"]).spawn()?;
    child.wait()?;
    cycle_up_to_100(numbers)
}

fn start_a_process_and_exit(_: &[i64]) -> Result<usize> {
    let mut command = process::Command::new(std::env::current_exe()?);
    command.args(["waits", "inputs/abandons.txt"]).spawn()?;
    process::exit(3)
}

fn wait_for_go(numbers: &[i64]) -> Result<i64> {
    eprintln!("waiting for go");
    while !fs::exists("go")? {
        thread::sleep(Duration::from_millis(5));
    }
    sum(numbers)
}

fn reports_progress_and_waits(run: &Run) -> Result<()> {
    let numbers = run.parse(parse)?;
    run.part1(|| {
        while !fs::exists("go")? {
            run.progress(1, 4);
            pause();
        }
        sum(&numbers)
    });
    Ok(())
}

const FORCE: Opt<u32> = Opt::new("force", "N", "A name that the runner has too");
const SIZE: Opt<u32> = Opt::new("size", "N", "A number");
const CODE: Opt<String> = Opt::new("code", "TEXT", "A text that may look like a number");

fn show_options(_: &[i64]) -> Result<String> {
    Ok(format!("{}/{}", FORCE.get()?.or(SIZE.get()?).unwrap_or(0), CODE.get()?.unwrap_or_default()))
}

fn draw_letters(_: &[i64]) -> Result<&'static str> {
    Ok("#..#.#...\n#..#.#...\n####.#...\n#..#.#...\n#..#.#...\n#..#.####")
}

fn walk(numbers: &[i64]) -> Result<usize> {
    let mut row = Grid::new(8, 1, '.');
    for &x in numbers {
        row[Point::new(x, 0)] = '#';
        puzzle::frame(|| &row);
    }
    Ok(numbers.len())
}

/// The answer is how often the grid was made.
fn show_a_full_row(_: &[i64]) -> Result<usize> {
    let mut made = 0;
    puzzle::frame(|| {
        made += 1;
        Grid::new(8, 1, true)
    });
    Ok(made)
}

fn take_mebibytes(numbers: &[i64]) -> usize {
    black_box(vec![1_u8; (numbers[0] as usize) << 20]).len() >> 20
}

fn eat_for_ever(_: &[i64]) -> usize {
    loop {
        black_box(vec![1_u8; 1 << 20]).leak();
        thread::sleep(Duration::from_micros(200));
    }
}

fn hold_both_streams(numbers: &[i64]) -> Result<i64> {
    let (has_locks, wait) = std::sync::mpsc::channel();
    thread::spawn(move || {
        let _locks = (io::stdout().lock(), io::stderr().lock());
        has_locks.send(()).unwrap();
        loop {
            thread::park();
        }
    });
    wait.recv()?;
    sum(numbers)
}

fn parse_a_literal(_: &[i64]) -> Result<i64> {
    Ok(util::parse::array::<i64, 3>("40 50")?[0])
}

const TIMES: Opt<i64> = Opt::new("times", "N", "How often to count each number [default: 1]");

/// A tidy one, with a sample, an option, and an engine that cannot do every job.
const TALLY: Puzzle = Puzzle::new(
    "tally",
    "Tally",
    &[
        Engine::new("product", solver!(parse, multiply, count)),
        Engine::new("loop", solver!(parse, repeat, count)),
    ],
)
.with_options(&[&TIMES])
.with_sample("1 2 3\n");

fn multiply(numbers: &[i64]) -> Result<i64> {
    Ok(sum(numbers)? * TIMES.get()?.unwrap_or(1))
}

fn repeat(numbers: &[i64]) -> Result<i64> {
    let times = TIMES.get()?.unwrap_or(1);
    puzzle::ensure!(times <= 100, puzzle::Unfit("`loop` counts at most 100 times".into()));
    (0..times).map(|_| sum(numbers)).sum()
}

fn count(numbers: &[i64]) -> usize {
    numbers.len()
}
