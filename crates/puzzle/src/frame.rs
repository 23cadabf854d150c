//! The frames of an animation, which a solver hands over to whoever is watching.

use std::borrow::Borrow;
use std::cell::{Cell, RefCell};
use std::fmt::Debug;

use draw::{Frame, Palette};
use util::Grid;

/// Hands over one frame of an animation, for the runner to play or record. While nobody asks for
/// an animation, `grid` is not even called.
///
/// Each kind of cell gets a colour, and looks as in [`Grid::view`]. Only the thread that solves can
/// hand over frames.
///
/// ```
/// use util::{Grid, Point};
///
/// let mut floor = Grid::new(3, 1, '.');
/// for x in 0..3 {
///     floor[Point::new(x, 0)] = '#';
///     puzzle::frame(|| &floor);
/// }
/// // A grid that is made only to be looked at costs nothing either.
/// puzzle::frame(|| -> Grid<bool> { unreachable!("nobody is watching") });
/// ```
#[inline]
pub fn frame<T, G>(grid: impl FnOnce() -> G)
where
    T: Debug + PartialEq + Clone,
    G: Borrow<Grid<T>>,
{
    if wants_frames() {
        let grid = grid();
        hand_over(PALETTE.with_borrow_mut(|palette| palette.frame(grid.borrow())));
    }
}

type Taker = Box<dyn FnMut(Frame)>;

thread_local! {
    static TAKER: RefCell<Option<Taker>> = const { RefCell::new(None) };
    static PALETTE: RefCell<Palette> = RefCell::default();
    /// Whether there is a taker, and the part that runs was asked for.
    static WANTED: Cell<bool> = const { Cell::new(false) };
}

/// Whether a frame that is handed over now would be played or recorded.
#[inline]
pub fn wants_frames() -> bool {
    WANTED.get()
}

/// Hands over a frame that a shipped puzzle has drawn itself.
pub fn hand_over(frame: Frame) {
    TAKER.with_borrow_mut(|taker| taker.as_mut().map(|take| take(frame)));
}

/// Gives `take` the frames that `work` hands over on this thread.
pub fn with_frames<T>(take: Taker, work: impl FnOnce() -> T) -> T {
    TAKER.set(Some(take));
    WANTED.set(true);
    let result = work();
    WANTED.set(false);
    TAKER.take();
    result
}

/// Solves a part, which must not panic. Its frames count only if it was `asked` for.
pub(crate) fn in_part<T>(asked: bool, work: impl FnOnce() -> T) -> T {
    let before = WANTED.replace(WANTED.get() && asked);
    let result = work();
    WANTED.set(before);
    result
}
