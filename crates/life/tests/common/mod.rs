//! Running the puzzle from text to text.

use life::PUZZLE;
use puzzle::Unfit;

/// `options` is a list such as `steps=2 edge=wrap`.
pub fn run_on(engine: Option<&str>, input: &[u8], options: &str) -> puzzle::Result<String> {
    let options: Vec<_> =
        options.split_whitespace().map(|option| option.split_once('=').unwrap()).collect();
    Ok(PUZZLE.answers(input, engine, &options)?.concat())
}

/// Whether the slow cases are wanted too.
pub fn full_sweeps() -> bool {
    std::env::var_os("FULL_SWEEPS").is_some()
}

/// What the default gives. Every engine must agree, but `quadtree` may decline a grid with edges.
pub fn run(input: impl AsRef<[u8]>, options: &str) -> Result<String, String> {
    agreed(input.as_ref(), options, true)
}

/// Like [`run`] for many steps, which `two-bit` joins only in full sweeps.
pub fn run_long(input: impl AsRef<[u8]>, options: &str) -> Result<String, String> {
    agreed(input.as_ref(), options, full_sweeps())
}

fn agreed(input: &[u8], options: &str, with_two_bit: bool) -> Result<String, String> {
    let plain = |result: puzzle::Result<_>| result.map_err(|error| format!("{error:#}"));
    let default = plain(run_on(None, input, options));
    for engine in PUZZLE.engines().filter(|&engine| with_two_bit || engine != "two-bit") {
        match run_on(Some(engine), input, options) {
            Err(error) if error.is::<Unfit>() && error.to_string().contains("has edges") => {}
            result => assert_eq!(plain(result), default, "{engine}"),
        }
    }
    default
}
