//! A grid as people can read it.
//!
//! A cell is shown by tidying what `{:?}` prints for it. This method works for any cell, a puzzle's
//! own enum too, with no trait to implement.

use std::any::type_name;
use std::io::{self, IsTerminal};
use std::{env, fmt};

use super::Grid;
use crate::Point;

/// The terminal's codes for the backgrounds of marks: red, green, yellow, blue, magenta and cyan.
const BACKGROUNDS: [u8; 6] = [41, 42, 43, 44, 45, 46];

/// What stands for marks where there is no colour.
const MARKS: [&str; 10] = ["O", "X", "@", "*", "+", "%", "&", "$", "?", "!"];

/// A grid for printing, from [`Grid::view`].
///
/// | cells | look |
/// |---|---|
/// | `bool` | `#` and `.` |
/// | `char`, and `u8` if all are printable ASCII | the characters |
/// | `Option` | what it holds, or `·` |
/// | numbers and anything else | as `{:?}` prints them, in columns |
///
/// ```
/// # use util::Grid;
/// assert_eq!(Grid::from_rows([[true, false]])?.view().to_string(), "#.");
/// assert_eq!(Grid::from_rows([*b"#S"])?.view().to_string(), "#S");
/// assert_eq!(Grid::from_rows([[5, 10], [-1, 0]])?.view().to_string(), " 5 10\n-1  0");
/// # Ok::<(), util::parse::Error>(())
/// ```
#[must_use = "a view shows nothing until it is printed"]
pub struct View<'g, T> {
    grid: &'g Grid<T>,
    /// For each cell, which call of `mark` named it last.
    marks: Grid<Option<usize>>,
    mark_calls: usize,
    colour: Option<bool>,
}

impl<T: fmt::Debug> Grid<T> {
    /// The grid for printing, with points marked if you like. `{:?}` shows the same below the size.
    ///
    /// ```
    /// let grid = util::Grid::from_fn(3, 2, |p| p.x * 5 + p.y);
    /// assert_eq!(grid.view().to_string(), " 0  5 10\n 1  6 11");
    /// assert_eq!(format!("{grid:?}"), "Grid 3x2\n 0  5 10\n 1  6 11");
    /// ```
    pub fn view(&self) -> View<'_, T> {
        View { grid: self, marks: self.map(|_| None), mark_calls: 0, colour: None }
    }
}

impl<T> View<'_, T> {
    /// Makes `points` stand out, and passes over those outside. Each call takes the next of six
    /// colours. Without colour, each call takes the next of `O`, `X`, `@` and so on that no cell
    /// shows, and that symbol replaces the marked cells.
    ///
    /// ```
    /// # use util::{Grid, Point};
    /// let maze = Grid::parse("..#\n#..", Some)?;
    /// let view = maze.view().mark([Point::ORIGIN, Point::RIGHT]).mark([Point::new(2, 1)]);
    /// assert_eq!(view.colour(false).to_string(), "OO#\n#.X");
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    pub fn mark(mut self, points: impl IntoIterator<Item = impl AsRef<Point>>) -> Self {
        for point in points {
            if let Some(mark) = self.marks.get_mut(*point.as_ref()) {
                *mark = Some(self.mark_calls);
            }
        }
        self.mark_calls += 1;
        self
    }

    /// Says whether marks are in colour. By default, marks are in colour when standard output and
    /// standard error are both a terminal that has colour, and `NO_COLOR` is not set.
    ///
    /// ```
    /// # use util::{Grid, Point};
    /// let grid = Grid::new(2, 1, '.');
    /// let view = grid.view().mark([Point::RIGHT]).colour(true);
    /// assert_eq!(view.to_string(), ".\x1b[30;41m.\x1b[0m");
    /// ```
    pub fn colour(self, colour: bool) -> Self {
        Self { colour: Some(colour), ..self }
    }
}

impl<T: fmt::Debug> fmt::Display for View<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut cells = self.grid.map(|cell| format!("{cell:?}"));
        let are_symbols = tidy(cells.cells_mut(), type_name::<T>() == "u8");
        let colour = self.mark_calls > 0 && self.colour.unwrap_or_else(terminal_has_colour);
        draw(f, &cells, if are_symbols { "" } else { " " }, &self.marks, colour)
    }
}

impl<T: fmt::Debug> fmt::Debug for View<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<T: fmt::Debug> fmt::Debug for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid {}x{}\n{}", self.width, self.height, self.view())
    }
}

/// `points` as `#` on `.`, cut down to their bounds. Panics beyond 2³⁰ cells.
///
/// ```
/// # use util::Point;
/// assert_eq!(util::picture([Point::new(-1, 7), Point::new(1, 8)]), "#..\n..#");
/// ```
#[track_caller]
pub fn picture(points: impl IntoIterator<Item = impl AsRef<Point>>) -> String {
    Grid::from_points(points).map(|&lit| if lit { '#' } else { '.' }).to_string()
}

/// Turns what `{:?}` printed into what is shown. Says whether all cells are symbols, which need no
/// space between them.
#[inline]
fn tidy(cells: &mut [String], are_bytes: bool) -> bool {
    let as_ascii = |text: &str| text.parse().ok().map(|n: u8| char::from(n));
    let is_printable = |text: &String| matches!(as_ascii(text), Some(' '..='~'));
    let are_text = are_bytes && cells.iter().all(is_printable);
    let mut are_symbols = true;
    for cell in cells {
        let text = between(cell, "Some(", ")").unwrap_or(cell);
        let symbol = match text {
            "true" => Some('#'),
            "false" => Some('.'),
            "None" => Some('·'),
            r"'\''" => Some('\''),
            r"'\\'" => Some('\\'),
            _ if are_text => as_ascii(text),
            _ => between(text, "'", "'").and_then(|quoted| quoted.parse().ok()),
        };
        are_symbols &= symbol.is_some();
        *cell = symbol.map_or_else(|| text.to_owned(), String::from);
    }
    are_symbols
}

#[inline]
fn between<'t>(text: &'t str, opening: &str, closing: &str) -> Option<&'t str> {
    text.strip_prefix(opening)?.strip_suffix(closing)
}

#[inline]
fn draw(
    f: &mut fmt::Formatter<'_>,
    cells: &Grid<String>,
    gap: &str,
    marks: &Grid<Option<usize>>,
    colour: bool,
) -> fmt::Result {
    let width = cells.cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
    let mut symbols = MARKS.to_vec();
    symbols.retain(|symbol| cells.cells.iter().all(|cell| cell != symbol));
    // Two more symbols serve a grid whose cells already show all of `MARKS`.
    symbols.extend(["●", "◆"]);
    for (at, cell) in cells.iter() {
        match at {
            Point::ORIGIN => {}
            Point { x: 0, .. } => f.write_str("\n")?,
            _ => f.write_str(gap)?,
        }
        match marks[at] {
            None => write!(f, "{cell:>width$}")?,
            Some(mark) if colour => {
                // 30 is black text, and 0 ends the colours.
                let background = BACKGROUNDS[mark % BACKGROUNDS.len()];
                write!(f, "\x1b[30;{background}m{cell:>width$}\x1b[0m")?;
            }
            Some(mark) => write!(f, "{:>width$}", symbols[mark % symbols.len()])?,
        }
    }
    Ok(())
}

/// A view does not know which stream it is printed to, so it asks about both.
#[inline]
fn terminal_has_colour() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    // Windows sets no `TERM`, and its old console prints the codes. Windows Terminal and the
    // terminals of editors set a variable of their own.
    let knows_codes = match env::var_os("TERM") {
        Some(term) => term != "dumb",
        None => is_set("WT_SESSION") || is_set("TERM_PROGRAM"),
    };
    knows_codes && !is_set("NO_COLOR") && io::stdout().is_terminal() && io::stderr().is_terminal()
}
