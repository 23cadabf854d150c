//! The library's errors as the runner tells them: with an exit status, and the flags that can help.

use puzzle::host::Cause;
use puzzle::{Run, Unfit};
use util::Grid;

use crate::{Error, Method, Setup};

/// The same words, in the type that gives the exit status.
pub fn of(error: Error) -> puzzle::Error {
    let text = error.to_string();
    match error {
        Error::Dims(_) | Error::Cycles(_) | Error::WrongMethod { .. } => Unfit(text).into(),
        Error::OverLimit { .. } => Cause::OverLimit.error(text),
        Error::OutOfMemory { .. } => Cause::OutOfMemory.error(text),
        Error::TooManyNodes => puzzle::Error::msg(text),
    }
}

/// Like [`of`], but a lack of memory is in the runner's own words.
pub fn with_flag(run: &Run, error: Error) -> puzzle::Error {
    if let Error::OverLimit { what, needed, .. } | Error::OutOfMemory { what, needed } = error
        && let Err(refusal) = run.memory().admit(needed, what)
    {
        return refusal;
    }
    of(error)
}

/// Like [`with_flag`], after what `method` could not do and which one to take instead. `setup`
/// names no engine.
pub fn with_advice(
    run: &Run,
    setup: Setup,
    slice: &Grid<bool>,
    method: Method,
    error: Error,
) -> puzzle::Error {
    let dims = setup.dims();
    let cycles = setup.cycles();
    let fastest = setup.method_for(slice);
    let advice = if fastest == method || setup.check(slice).is_err() {
        String::new()
    } else if fastest == Method::Sparse && dims > 2 {
        " (`--engine sparse` can, if few cubes stay active)".to_owned()
    } else {
        format!(" (`--engine {fastest}` can)")
    };
    // What `sparse` has needed so far says little about the whole job, but `bits` knows its size.
    if method == Method::Sparse
        && let Err(Error::OverLimit { needed, .. }) = setup.with_method(Method::Bits).check(slice)
        && let Err(refusal) = run.memory().admit(needed, "`bits`")
    {
        run.note(&refusal.to_string());
    }
    let cause = match error {
        Error::WrongMethod { .. } => {
            Unfit(format!("it runs 2 to {} dimensions", method.max_dims())).into()
        }
        error => with_flag(run, error),
    };
    cause.context(format!("`{method}` cannot do {cycles} cycles in {dims} dimensions{advice}"))
}
