//! The frames of an animation, which a solver hands over to whoever is watching.

use std::borrow::Borrow;
use std::cell::{Cell, RefCell};
use std::fmt::Debug;

use crate::draw::{Frame, Palette};
use util::Grid;

use crate::current::CURRENT;

thread_local! {
    static PALETTE: RefCell<Palette> = RefCell::default();
    /// What the current host has said. A plain flag costs nothing in a solver's innermost loop.
    pub(crate) static WANTED: Cell<bool> = const { Cell::new(false) };
}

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
pub fn frame<T: Debug + PartialEq + Clone, G: Borrow<Grid<T>>>(grid: impl FnOnce() -> G) {
    if wants_frames() {
        let grid = grid();
        hand_over(PALETTE.with_borrow_mut(|palette| palette.frame(grid.borrow())));
    }
}

/// Whether a frame that is handed over now would be played or recorded.
#[inline]
pub fn wants_frames() -> bool {
    WANTED.get()
}

/// Hands over a frame that a shipped puzzle has drawn itself, because frames are wanted.
pub fn hand_over(frame: Frame) {
    CURRENT.with(|current| current.host.frame(frame));
}
