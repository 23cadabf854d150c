//! Very many steps, very large patterns, and the limits that they meet.

mod common;

use std::cell::RefCell;

use common::{full_sweeps, run, run_long, run_on};
use life::PUZZLE;
use puzzle::draw::{Frame, Look};
use puzzle::host::{Host, Input, Job};

const GLIDER: &str = "bo$2bo$3o!";
/// Gosper's gun: 36 cells, and a glider of 5 every 30 steps.
const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
                   10bo5bo7bo$11bo3bo$12b2o!";

/// On the engines that can skip, which must agree.
fn leap(input: &str, options: &str) -> Result<String, String> {
    let [default, quadtree] = [None, Some("quadtree")].map(|engine| {
        run_on(engine, input.as_bytes(), options).map_err(|error| format!("{error:#}"))
    });
    assert_eq!(default, quadtree);
    default
}

#[derive(Default)]
struct Recorder {
    notes: RefCell<String>,
    progress: RefCell<Vec<u64>>,
    /// `None` if no frames are wanted.
    frames: Option<RefCell<Vec<Frame>>>,
}

impl Recorder {
    fn of_frames() -> Self {
        Self { frames: Some(RefCell::default()), ..Self::default() }
    }
}

impl Host for Recorder {
    fn note(&self, text: &str) {
        self.notes.borrow_mut().push_str(text);
    }

    fn progress(&self, done: u64, _total: u64) {
        self.progress.borrow_mut().push(done);
    }

    fn wants_frames(&self) -> bool {
        self.frames.is_some()
    }

    fn frame(&self, frame: Frame) {
        self.frames.as_ref().unwrap().borrow_mut().push(frame);
    }
}

/// The engine that ran and its answer.
fn job(
    input: &str,
    options: &[(&str, &str)],
    memory: &str,
    host: &Recorder,
) -> puzzle::Result<(String, String)> {
    let options = options.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    let job = Job { options, memory: memory.parse().unwrap(), ..Job::default() };
    let report = job.run(&PUZZLE, Input::Memory(input), host);
    if let Some(failure) = report.failures().next() {
        puzzle::bail!("{:?}: {}", failure.cause, failure.message);
    }
    Ok((report.engine.clone(), report.findings[0].outcome.to_string()))
}

#[test]
fn steps_are_written_in_several_ways() {
    for steps in ["1200", "1_200", "+1200", "12e2", "1.2e3", "1.2E+3"] {
        assert!(
            run_long(GLIDER, &format!("steps={steps}")).unwrap().contains("Pos=300,300"),
            "{steps}"
        );
    }
    for steps in ["", "-1", "1.5", "1.000", "1.25e1", "e9", "1e", "1e-3", "1,000", "_1", "ten"] {
        assert!(
            run(GLIDER, &format!("steps={steps}")).unwrap_err().contains("whole number"),
            "{steps}"
        );
    }
    for steps in ["1000000000000000001", "1e19", "1e999", "99999999999999999999999"] {
        assert!(
            run(GLIDER, &format!("steps={steps}")).unwrap_err().contains("over the limit"),
            "{steps}"
        );
    }
}

#[test]
fn the_longest_runs_end_at_once() {
    assert_eq!(leap("3o!", "steps=1_000_000_001 to=cells").unwrap(), "O\nO\nO");
    assert_eq!(leap(GUN, "steps=9e17 count=true").unwrap(), "150000000000000036");
    let far = leap(GLIDER, "steps=1e18").unwrap();
    assert!(far.starts_with("#CXRLE Pos=250000000000000000,250000000000000000\n"));
    assert!(leap(&far, "steps=1e18").unwrap().starts_with("#CXRLE Pos=500000000000000000,"));

    let halfway = leap(GUN, "steps=123456789012345 to=mc").unwrap();
    assert_eq!(leap(&halfway, "steps=876543210987655"), leap(GUN, "steps=1e15 to=mc"));
}

#[test]
fn a_pattern_that_leaves_the_plane_is_refused() {
    let near_the_end = format!("#CXRLE Pos={},0\n{GLIDER}", (1i64 << 61) - 13);
    assert_eq!(run(&near_the_end, "steps=40 count=true").unwrap(), "5");
    assert!(run(&near_the_end, "steps=44").unwrap_err().contains("over the limit of 2^61"));
    assert!(leap(&near_the_end, "steps=1e18").unwrap_err().contains("over the limit of 2^61"));
}

#[test]
fn a_population_can_pass_64_bits() {
    // A block in every 8 × 8 cells of a square of 2^50 a side.
    let squares: String =
        (4..=50).map(|level| format!("{level}{}\n", format!(" {}", level - 3).repeat(4))).collect();
    let blocks = format!("[M2]\n$.**$.**$\n{squares}");
    assert_eq!(leap(&blocks, "steps=1e12 count=true").unwrap(), (1u128 << 96).to_string());
}

#[test]
fn a_bounded_grid_that_has_settled_skips_ahead() {
    assert_eq!(run("3 3\n010\n010\n010", "steps=1000000000001 to=cells").unwrap(), "...\nOOO\n...");
    // This glider is back after 4 · 7 · 9 steps.
    let torus = format!("x = 3, y = 3, rule = B3/S23:T7,9\n{GLIDER}");
    assert_eq!(run(&torus, "steps=1e18"), run(&torus, &format!("steps={}", 10u64.pow(18) % 252)));
    let large = run_on(None, b"x = 3, y = 1, rule = B3/S23:P900\n3o!", "steps=1e18");
    assert!(large.unwrap().ends_with("\n3o!"));
}

#[test]
fn a_sparse_file_takes_memory_for_its_live_cells() {
    let plaintext = format!("!Far apart\n{}OOO{}OOO", ".".repeat(50_000), "\n".repeat(50_000));
    for text in [
        "3o999999999999$999999999999b3o!",
        "#Life 1.05\n***\n#P -99999999 99999999\n***",
        &plaintext,
    ] {
        let ran = job(text, &[("count", "true")], "1M", &Recorder::default());
        assert_eq!(ran.unwrap(), ("quadtree".to_owned(), "6".to_owned()));
    }
    let apart = leap("3o999999999999$999999999999b3o!", "steps=2").unwrap();
    assert!(apart.ends_with("\n3o999999999999$999999999999b3o!"));
    assert!(
        run_on(Some("bits"), b"o999999999$o!", "")
            .unwrap_err()
            .to_string()
            .contains("memory limit")
    );
}

#[test]
fn an_output_too_large_to_write_is_refused() {
    for to in ["rle", "cells", "picture", "judge", "json"] {
        let error = leap(GUN, &format!("steps=1e12 to={to}")).unwrap_err();
        assert!(error.contains("--count or --to mc"), "{error}");
    }
}

#[test]
fn the_engine_is_named_and_progress_is_told() {
    assert_eq!(job("1 1\n1", &[], "1M", &Recorder::default()).unwrap().0, "bits");
    let host = Recorder::default();
    // The figure is from the Life Lexicon. A board for this run would take 480 MB.
    let ran = job("b2o$2o$bo!", &[("steps", "1e5"), ("count", "true")], "100K", &host);
    assert_eq!(ran.unwrap(), ("quadtree".to_owned(), "116".to_owned()));
    let progress = host.progress.take();
    assert!(progress.len() > 2 && progress.is_sorted() && progress.ends_with(&[100_000]));

    let explosion = job(GUN, &[("steps", "1e5"), ("rule", "B2/S")], "100K", &host);
    assert!(explosion.unwrap_err().to_string().contains("memory limit"));
}

/// A refusal takes seconds, so the unit tests have a quicker one.
#[test]
fn a_run_near_the_memory_limit_ends_or_is_refused() {
    let options = [("steps", "1e18"), ("count", "true")];
    let with_memory = |limit| job(GUN, &options, limit, &Recorder::default());
    assert_eq!(with_memory("1M").unwrap().1, leap(GUN, "steps=1e18 count=true").unwrap());
    if full_sweeps() {
        let error = with_memory("100K").unwrap_err().to_string();
        assert!(error.contains("too little progress") && error.starts_with("OverLimit"), "{error}");
    }
}

fn frames(text: &str, engine: Option<&str>, steps: &str) -> Vec<Frame> {
    let options =
        [("steps", steps), ("count", "true")].map(|(name, value)| (name.into(), value.into()));
    let job = Job { engine: engine.map(String::from), options: options.into(), ..Job::default() };
    let host = Recorder::of_frames();
    assert_eq!(job.run(&PUZZLE, Input::Memory(text), &host).failures().next(), None);
    host.frames.unwrap().take()
}

#[test]
fn an_animation_skips_steps_evenly() {
    let step = |frame: &Frame| match &frame.look {
        Look::View { step, status } if status.starts_with(&format!("step {step}/")) => *step,
        _ => panic!("expected a view"),
    };
    let steps = Vec::from_iter(frames("3o!", None, "1e12").iter().map(step));
    assert_eq!(steps, Vec::from_iter((0..=500).map(|frame| frame * 2_000_000_000)));
}

#[test]
fn a_file_with_b0_comes_with_a_note() {
    for (text, options, noted) in [
        ("x = 1, y = 1, rule = B0/S8:T4\no!", &[("count", "true")][..], true),
        ("1 1\n1", &[("rule", "B0/S"), ("to", "rle")], true),
        ("1 1\n1", &[("rule", "B0/S"), ("to", "mc")], true),
        ("1 1\n1", &[("rule", "B0/S")], false),
        ("3o!", &[], false),
    ] {
        let host = Recorder::default();
        job(text, options, "1M", &host).unwrap();
        assert_eq!(host.notes.take().contains("complement"), noted, "{text} {options:?}");
    }
}

#[test]
fn dropped_marks_come_with_a_note() {
    for (rule, noted) in [("LifeHistory", true), ("Life", false)] {
        let host = Recorder::default();
        job(&format!("x = 3, y = 1, rule = {rule}\n3A!"), &[], "1M", &host).unwrap();
        assert_eq!(host.notes.take().contains("marks"), noted);
    }
}

#[test]
fn all_engines_draw_the_same_frames_within_the_memory_limit() {
    // The second is wide enough for several cells to share a dot.
    for text in [GUN, "3o9$2500bo$2501bo$2499b3o!"] {
        let [bits, quadtree] = ["bits", "quadtree"].map(|engine| {
            Vec::from_iter(
                frames(text, Some(engine), "3").into_iter().map(|frame| (frame.corner, frame.inks)),
            )
        });
        assert!(bits == quadtree && bits.len() == 4);
    }
    // An animation leaves half of the memory to its frames, so the least limit is too small for it.
    let solve = |kib, host| job(GUN, &[("steps", "30")], &format!("{kib}K"), &host);
    let least = (1..=40).find(|&kib| solve(kib, Recorder::default()).is_ok()).unwrap();
    let error = solve(least, Recorder::of_frames()).unwrap_err();
    assert!(error.to_string().contains("memory limit"), "{error}");
}
