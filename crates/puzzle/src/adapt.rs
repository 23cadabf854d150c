//! Lets [`solver!`](crate::solver) take functions of several signatures.
//!
//! One trait cannot say "a `Result`, or else any other value", since the two cases overlap. A
//! method call can: it tries the receiver's type, then that type with one `&` less, and so on,
//! until it finds the method. So each trait here has its first choice on the most `&`s:
//!
//! ```text
//! (&&&type_of(&value)).result_of(…)    &&Type<Result<T, E>>    if that fits,
//!                                       &Type<Option<T>>       or else this,
//!                                        Type<T>               or else this
//! ```
//!
//! This is known as autoref specialisation. It works only where the type is known, so the calls
//! are in macros. Where a generic function leaves the type open, the first choice settles it.

use std::any::type_name;
use std::convert::Infallible;
use std::error::Error as StdError;
use std::fmt::{Debug, Display};
use std::marker::PhantomData;

use crate::report::Outcome;
use crate::{Error, Result, Unfit, anyhow};

/// Stands for the type `T` in a method call.
pub struct Type<T>(PhantomData<T>);

pub fn type_of<T>(_: &T) -> Type<T> {
    Type(PhantomData)
}

/// The type that `function` takes, and that of the input.
pub fn types_of<P, I, R>(_function: &impl FnOnce(P) -> R, _input: &Option<I>) -> Type<(P, I)> {
    Type(PhantomData)
}

/// The parser that `_` stands for.
pub fn whole_text(text: &str) -> &str {
    text
}

/// What `None` means from a parser.
pub fn unparsed() -> Error {
    anyhow!("the parser gave `None`")
}

/// What `None` means from a part.
pub fn no_answer() -> Error {
    Error::msg(Outcome::NoAnswer)
}

/// Makes a `Result` of whatever a function gave.
pub trait ResultOf<Given> {
    type Output;
    fn result_of(&self, given: Given, if_none: fn() -> Error) -> Self::Output;
}

impl<T, E> ResultOf<Result<T, E>> for &&Type<Result<T, E>> {
    type Output = Result<T, E>;
    fn result_of(&self, given: Result<T, E>, _: fn() -> Error) -> Self::Output {
        given
    }
}

impl<T> ResultOf<Option<T>> for &Type<Option<T>> {
    type Output = Result<T>;
    fn result_of(&self, given: Option<T>, if_none: fn() -> Error) -> Self::Output {
        given.ok_or_else(if_none)
    }
}

impl<T> ResultOf<T> for Type<T> {
    type Output = Result<T, Infallible>;
    fn result_of(&self, given: T, _: fn() -> Error) -> Self::Output {
        Ok(given)
    }
}

/// Makes an [`Error`] of any type of error.
pub trait ErrorOf<E> {
    fn error_of(&self, error: E) -> Error;
}

/// Implements [`ErrorOf`] for each row: the `&`s, the type, its bound, and the conversion.
macro_rules! errors {
    ($([$($refs:tt)*] $type:ty $(where $name:ident: $bound:path)? => $convert:expr;)+) => {$(
        impl<$($name: $bound)?> ErrorOf<$type> for $($refs)* Type<$type> {
            fn error_of(&self, error: $type) -> Error {
                $convert(error)
            }
        }
    )+};
}

errors! {
    [&&&&&] Error => Error::from;
    [&&&&] Box<dyn StdError> => unboxed;
    [&&&&] Box<dyn StdError + Send> => unboxed;
    [&&&&] Box<dyn StdError + Send + Sync> => unboxed;
    [&&&&] () => |()| anyhow!("it gave `Err(())`");
    // The error keeps its type, so that a test can downcast it. That takes one that owns its data.
    [&&&] E where E: Into<Error> => E::into;
    [&&] E where E: Display => |error| anyhow!("{error}");
    [&] E where E: Debug => |error| anyhow!("{error:?}");
    [] E where E: Sized => |_| anyhow!("it gave an error of type `{}`", type_name::<E>());
}

fn unboxed(error: Box<dyn StdError>) -> Error {
    copy(&*error)
}

/// A copy of `error` and its causes. An error that means something to the runner keeps its type.
fn copy(error: &(dyn StdError + 'static)) -> Error {
    let message = error.to_string();
    if let Some(fault) = error.downcast_ref::<util::parse::Error>() {
        return fault.clone().into();
    }
    if error.is::<Unfit>() {
        return Unfit(message).into();
    }
    // `unsolved()?` puts its outcome into the box under a private type of anyhow's.
    if message == Outcome::Unsolved.to_string() {
        return Error::msg(Outcome::Unsolved);
    }
    match error.source() {
        Some(cause) => copy(cause).context(message),
        None => anyhow!(message),
    }
}

/// Gives the input to a function of both parts, or lends it if the function takes a reference.
/// The two types are those of [`types_of`].
pub trait ArgumentOf<I> {
    type Output<'a>
    where
        I: 'a;
    fn argument_of<'a>(&self, input: &'a mut Option<I>) -> Option<Self::Output<'a>>;
}

/// Implements [`ArgumentOf`] for each row: the `&`s, the generic parameters, the two types, and the
/// method of `Option` that passes the input.
macro_rules! arguments {
    ($(
        [$($refs:tt)*] [$($generic:tt)*] ($taken:ty, $input:ty) => $pass:ident -> $output:ty;
    )+) => {$(
        impl<$($generic)*> ArgumentOf<$input> for $($refs)* Type<($taken, $input)> {
            type Output<'a> = $output where $input: 'a;
            fn argument_of<'a>(&self, input: &'a mut Option<$input>) -> Option<Self::Output<'a>> {
                input.$pass()
            }
        }
    )+};
}

arguments! {
    [&&&] [I] (I, I) => take -> I;
    [&&] ['i, P, I: ?Sized] (P, &'i I) => take -> &'i I;
    [&] [P: ?Sized, I] (&P, I) => as_ref -> &'a I;
    [&] [P: ?Sized, I] (&mut P, I) => as_mut -> &'a mut I;
    [] [P, I] (P, I) => take -> I;
}

/// The type that a part takes.
pub fn parameter_of<P, R>(_part: &impl FnOnce(P) -> R) -> Type<P> {
    Type(PhantomData)
}

/// A part that takes a reference borrows the input.
pub trait TakesReference {
    fn argument<R>(&self, input: R) -> R {
        input
    }
}

impl<P: ?Sized> TakesReference for &Type<&P> {}
impl<P: ?Sized> TakesReference for &Type<&mut P> {}

/// Any other part gets a copy, since the next part needs the input too.
pub trait TakesValue {
    fn argument<I: Copyable>(&self, input: &I) -> I {
        input.clone()
    }
}

impl<P> TakesValue for Type<P> {}

#[diagnostic::on_unimplemented(
    message = "a part takes `{Self}` by value, and the other parts need the input too",
    label = "let the part take `&{Self}`, or derive `Clone` for the input"
)]
pub trait Copyable: Clone {}

#[diagnostic::do_not_recommend]
impl<I: Clone> Copyable for I {}

/// What a part may give, once it is out of its `Option` or `Result`.
#[diagnostic::on_unimplemented(
    message = "a part gives `{Self}`, which cannot be printed as an answer",
    label = "an answer must implement `Display`",
    note = "return a number or a string, plain or in an `Option` or a `Result`"
)]
pub trait Answer: Display {}

#[diagnostic::do_not_recommend]
impl<T: Display> Answer for T {}

/// What a function of both parts may give, once it is out of its `Option` or `Result`.
#[diagnostic::on_unimplemented(
    message = "the function for both parts gives `{Self}`, which is no pair of answers",
    label = "expected a pair such as `(u64, String)`, plain or in an `Option` or a `Result`",
    note = "for two parts with no parser, write `_, part1, part2`",
    note = "for a parser and only one part, write `parse, part1, _`"
)]
pub trait Pair {
    fn split(self) -> (impl Display, impl Display);
}

#[diagnostic::do_not_recommend]
impl<A: Display, B: Display> Pair for (A, B) {
    fn split(self) -> (impl Display, impl Display) {
        self
    }
}
