//! Running the puzzle from text to text.

use life::PUZZLE;
use puzzle::Unfit;

/// `options` is a list such as `steps=2 edge=wrap`.
pub fn run_on(engine: Option<&str>, input: &[u8], options: &str) -> puzzle::Result<String> {
    let options: Vec<_> =
        options.split_whitespace().map(|option| option.split_once('=').unwrap()).collect();
    Ok(PUZZLE.answers(input, engine, &options)?.concat())
}

/// What the default gives. Every engine must agree, but `quadtree` may decline a grid with edges.
pub fn run(input: impl AsRef<[u8]>, options: &str) -> Result<String, String> {
    let plain = |result: puzzle::Result<_>| result.map_err(|error| format!("{error:#}"));
    let default = plain(run_on(None, input.as_ref(), options));
    for engine in PUZZLE.engines() {
        match run_on(Some(engine), input.as_ref(), options) {
            Err(error) if error.is::<Unfit>() && error.to_string().contains("has edges") => {}
            result => assert_eq!(plain(result), default, "{engine}"),
        }
    }
    default
}
