//! Grids that a solver hands over, for `--show` and `--gif`.

use std::borrow::Borrow;
use std::cell::{Cell, RefCell};
use std::fmt::Debug;

use util::Grid;

/// Hands over one frame of an animation. `--show` plays the frames in the terminal, and
/// `--gif FILE` records them. Without either, `grid` is not even called.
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
    if WANTED.get() {
        let frame = Frame::of(grid().borrow());
        hand_over(Some(frame));
    }
}

/// A grid without its type.
pub struct Frame {
    /// For each cell, an index into `looks`.
    pub kinds: Grid<u8>,
    /// The text of each kind of cell.
    pub looks: Vec<String>,
}

impl Frame {
    fn of<T: Debug + PartialEq + Clone>(grid: &Grid<T>) -> Self {
        // A byte has room for 255 kinds, and one more that stands for all the rest.
        const OTHER: u8 = u8::MAX;
        let mut distinct: Vec<T> = Vec::new();
        let kinds = Grid::from_fn(grid.width(), grid.height(), |at| {
            match distinct.iter().position(|known| *known == grid[at]) {
                Some(kind) => kind as u8,
                None if distinct.len() == usize::from(OTHER) => OTHER,
                None => {
                    distinct.push(grid[at].clone());
                    (distinct.len() - 1) as u8
                }
            }
        });
        let column = Grid::from_fn(1, distinct.len(), |at| distinct[at.y as usize].clone());
        let column = column.view().to_string();
        let looks = column.split('\n').take(distinct.len()).map(str::trim).chain(["?"]);
        Self { kinds, looks: looks.map(String::from).collect() }
    }
}

/// It gets each frame, and `None` at the end of each part.
type Taker = Box<dyn FnMut(Option<Frame>)>;

fn hand_over(frame: Option<Frame>) {
    TAKER.with_borrow_mut(|taker| taker.as_mut().map(|take| take(frame)));
}

thread_local! {
    static TAKER: RefCell<Option<Taker>> = const { RefCell::new(None) };
    /// Whether there is a taker and it is not paused. This is all that a run without one reads.
    static WANTED: Cell<bool> = const { Cell::new(false) };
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
    if WANTED.replace(before) {
        hand_over(None);
    }
    result
}
