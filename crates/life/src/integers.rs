//! One step of B3/S23 on the caller's own integers: in place, and in loops that compile to vectors.
//!
//! Going down the grid, copies of three old rows are all that a new row needs. So that the copies
//! fit on the stack at any width, the grid is stepped in bands of [`BAND`] columns:
//!
//! ```text
//!      done   seam  this band   to do
//!   ┌────────┬────┬───────────┬────────┐
//!   │  new   │    │    new    │  old   │
//!   │        │    │   above   │        │  ┐
//!   │        │    │   here    │        │  ├ copied while they were old
//!   │        │    │   below   │        │  ┘
//!   │        │    │    old    │        │
//!   └────────┴────┴───────────┴────────┘
//! ```
//!
//! A band also needs the old state of the column before it, the *seam*. The seam keeps its old
//! state in bit 1 until then, which is the trick of [`crate::two_bit`].

use util::Grid;

use crate::error::{Error, Result};

/// The columns of a band. The three copied rows take 3 KiB, and so stay in the fastest cache.
const BAND: usize = 1024;

/// One step of B3/S23, with everything outside the grid dead. Any cell but 0 is live, and all cells
/// come out as 0 or 1. The step works in place and allocates nothing.
#[inline]
pub fn step(grid: &mut Grid<u8>) {
    let (width, height) = (grid.width(), grid.height());
    step_bands(grid, width, height, Grid::row_mut);
}

/// Like [`step`], for rows of any integer type. Rows that differ in length are an error, and are
/// left as they were.
///
/// ```
/// let mut rows = vec![vec![0, 1, 0], vec![0, 1, 0], vec![0, 1, 0]];
/// life::step_rows(&mut rows)?;
/// assert_eq!(rows, [[0, 0, 0], [1, 1, 1], [0, 0, 0]]);
/// # Ok::<(), life::Error>(())
/// ```
pub fn step_rows<T: Integer>(rows: &mut [impl AsMut<[T]>]) -> Result<()> {
    let width = rows.first_mut().map_or(0, |row| row.as_mut().len());
    let height = rows.len();
    if let Some(row) = rows.iter_mut().position(|row| row.as_mut().len() != width) {
        return Err(Error::Ragged { row });
    }
    step_bands(rows, width, height, |rows, y| rows[y].as_mut());
    Ok(())
}

fn step_bands<G: ?Sized, T: Integer>(
    grid: &mut G,
    width: usize,
    height: usize,
    row: impl Fn(&mut G, usize) -> &mut [T],
) {
    for start in (0..width).step_by(BAND) {
        let end = width.min(start + BAND);
        // Each copy has one more cell on either side.
        let mut copies = [[0; BAND + 2]; 3];
        let [mut above, mut here, mut below] =
            copies.each_mut().map(|copy| &mut copy[..end - start + 2]);
        // Row y is copied in the turn before it is overwritten.
        for y in 0..height + 1 {
            if y < height {
                copy_old(row(grid, y), start, below);
            } else {
                below.fill(0);
            }
            if y > 0 {
                let cells = &mut row(grid, y - 1)[start..end];
                write_new(cells, above, here, below);
                if end < width {
                    // This is the next band's seam.
                    cells[BAND - 1] = T::from_byte(cells[BAND - 1].to_byte() | here[BAND] << 1);
                }
            }
            (above, here, below) = (here, below, above);
        }
    }
}

/// Copies the old states of a band as 0 and 1, and takes that of the seam out of its cell.
fn copy_old<T: Integer>(row: &mut [T], start: usize, copy: &mut [u8]) {
    if start > 0 {
        let both = row[start - 1].to_byte();
        copy[0] = both >> 1;
        row[start - 1] = T::from_byte(both & 1);
    }
    for (old, &cell) in copy[1..].iter_mut().zip(&row[start..]) {
        *old = u8::from(cell != T::from_byte(0));
    }
}

fn write_new<T: Integer>(cells: &mut [T], above: &[u8], here: &[u8], below: &[u8]) {
    // Known lengths and sums that cannot panic leave the loop without branches.
    let length = cells.len() + 2;
    let above = &above[..length];
    let here = &here[..length];
    let below = &below[..length];
    for (x, cell) in cells.iter_mut().enumerate() {
        let sides = |row: &[u8]| row[x].wrapping_add(row[x + 2]);
        let three = |row: &[u8]| sides(row).wrapping_add(row[x + 1]);
        let neighbours = three(above).wrapping_add(sides(here)).wrapping_add(three(below));
        // A live cell turns 2 into 3, so this is 3 neighbours, or 2 and live.
        *cell = T::from_byte(u8::from(neighbours | here[x + 1] == 3));
    }
}

/// The built-in integer types. No other type can be added.
pub trait Integer: Byte {}

/// The working part of [`Integer`], which other crates cannot name.
pub trait Byte: Copy + Eq {
    fn from_byte(byte: u8) -> Self;
    fn to_byte(self) -> u8;
}

macro_rules! integers {
    ($($T:ty)*) => {$(
        impl Integer for $T {}

        impl Byte for $T {
            #[inline]
            fn from_byte(byte: u8) -> Self {
                byte as Self
            }

            #[inline]
            fn to_byte(self) -> u8 {
                self as u8
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
