//! Where the cubes are in a buffer of words.

use vector::MAX_LANES;

use crate::cubes::Task;

#[derive(Clone, Copy)]
pub struct Layout {
    /// The number of axes after x and y.
    pub extra: usize,
    /// Empty cubes around the start. The outermost stay empty until the last cycle, so a
    /// neighbour that wraps into another row or plane is never active.
    pub margin: usize,
    /// Bits in a row. They are at least 2 away from a multiple of 64, so that the diagonal
    /// neighbours above the cubes of a word, or those below, are parts of the same two words.
    pub row: usize,
    /// Words in a plane.
    pub plane: usize,
    /// Words that a row and a cube span.
    pub reach: usize,
    /// Empty words before the planes and after them: more than `reach`, and whole vectors.
    padding: usize,
}

impl Layout {
    pub fn new(task: &Task) -> Self {
        let margin = task.cycles;
        let (width, height) = (task.side(0, margin), task.side(1, margin));
        let row = if (2..63).contains(&(width % 64)) { width } else { (width + 1) / 64 * 64 + 2 };
        let plane = row.saturating_mul(height).div_ceil(64).next_multiple_of(MAX_LANES);
        let reach = row.div_ceil(64);
        let padding = (reach + 1).next_multiple_of(MAX_LANES);
        Self { extra: task.dims - 2, margin, row, plane, reach, padding }
    }

    /// The first word of a plane, which is also the first of a vector.
    #[inline(always)]
    pub fn start(&self, plane: usize) -> usize {
        self.padding + plane * self.plane
    }

    /// The words of a buffer that holds so many planes.
    pub fn words(&self, planes: usize) -> usize {
        self.start(planes) + self.padding
    }
}
