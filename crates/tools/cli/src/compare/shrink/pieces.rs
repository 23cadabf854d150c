//! The ways in which a text is cut into pieces that can be taken out.

use std::ops::Range;

/// The bytes of a text that go together. A column has one range in each row.
pub type Piece = Vec<Range<usize>>;

pub type Cut = fn(&str) -> Vec<Piece>;

/// The cuts that keep most of a text's shape come first.
pub const CUTS: [Cut; 8] = [
    rows_with_columns,
    lines,
    columns_of_words_with_gap_after,
    columns_of_words_with_gap_before,
    columns_of_characters,
    words_with_gap_after,
    words_with_gap_before,
    characters,
];

/// The text without these pieces, which may overlap.
pub fn without(text: &str, pieces: &[Piece]) -> String {
    let mut ranges = pieces.concat();
    ranges.sort_by_key(|range| range.start);
    let mut rest = String::new();
    let mut next = 0;
    for range in ranges {
        if range.start > next {
            rest += &text[next..range.start];
        }
        next = next.max(range.end);
    }
    rest + &text[next..]
}

/// One line of a text.
#[derive(Clone, Copy)]
struct Line<'a> {
    start: usize,
    /// The line without its end.
    text: &'a str,
    /// Where the next line starts.
    end: usize,
}

fn lines_of(text: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let end = start + line.len();
        lines.push(Line { start, text: line.trim_end_matches('\n'), end });
        start = end;
    }
    lines
}

/// A way to cut one line. The ranges count from the start of the whole text.
type Cells = fn(Line) -> Vec<Range<usize>>;

fn characters_in(line: Line) -> Vec<Range<usize>> {
    let range_of = |(at, character): (usize, char)| {
        let start = line.start + at;
        start..start + character.len_utf8()
    };
    line.text.char_indices().map(range_of).collect()
}

/// A word is a run of letters and digits, with any minus signs.
fn words_in(line: Line) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    for (range, character) in characters_in(line).into_iter().zip(line.text.chars()) {
        if !character.is_alphanumeric() && character != '-' {
            continue;
        }
        match words.last_mut() {
            Some(word) if word.end == range.start => word.end = range.end,
            _ => words.push(range),
        }
    }
    words
}

/// Each word but the last, with the gap after it: `[1, ][2, ]3`.
fn words_and_gaps_after(line: Line) -> Vec<Range<usize>> {
    words_in(line).windows(2).map(|pair| pair[0].start..pair[1].start).collect()
}

/// Each word but the first, with the gap before it: `1[, 2][, 3]`.
fn words_and_gaps_before(line: Line) -> Vec<Range<usize>> {
    words_in(line).windows(2).map(|pair| pair[0].end..pair[1].end).collect()
}

fn lines(text: &str) -> Vec<Piece> {
    lines_of(text).into_iter().map(|line| alone(line.start..line.end)).collect()
}

fn characters(text: &str) -> Vec<Piece> {
    one_by_one(text, characters_in)
}

fn words_with_gap_after(text: &str) -> Vec<Piece> {
    one_by_one(text, words_and_gaps_after)
}

fn words_with_gap_before(text: &str) -> Vec<Piece> {
    one_by_one(text, words_and_gaps_before)
}

/// Makes a piece of each cell of each line.
fn one_by_one(text: &str, cells: Cells) -> Vec<Piece> {
    lines_of(text).into_iter().flat_map(cells).map(alone).collect()
}

fn alone(range: Range<usize>) -> Piece {
    vec![range]
}

/// Two or more lines that follow each other and have as many cells.
struct Rectangle {
    /// Each whole line.
    rows: Vec<Range<usize>>,
    columns: Vec<Piece>,
}

fn rectangles(text: &str, cells: Cells) -> Vec<Rectangle> {
    let lines = Vec::from_iter(lines_of(text).into_iter().map(|line| (line, cells(line))));
    let mut rectangles = Vec::new();
    for block in lines.chunk_by(|(_, above), (_, below)| above.len() == below.len()) {
        if block.len() < 2 {
            continue;
        }
        let rows = block.iter().map(|(line, _)| line.start..line.end).collect();
        let mut columns = vec![Piece::new(); block[0].1.len()];
        for (_, cells) in block {
            for (column, cell) in columns.iter_mut().zip(cells) {
                column.push(cell.clone());
            }
        }
        rectangles.push(Rectangle { rows, columns });
    }
    rectangles
}

fn columns(text: &str, cells: Cells) -> Vec<Piece> {
    rectangles(text, cells).into_iter().flat_map(|rectangle| rectangle.columns).collect()
}

fn columns_of_characters(text: &str) -> Vec<Piece> {
    columns(text, characters_in)
}

fn columns_of_words_with_gap_after(text: &str) -> Vec<Piece> {
    columns(text, words_and_gaps_after)
}

fn columns_of_words_with_gap_before(text: &str) -> Vec<Piece> {
    columns(text, words_and_gaps_before)
}

/// For a square map that has to stay square: one row together with one column. The rows are paired
/// with the columns from the left, and then again from the right.
fn rows_with_columns(text: &str) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for Rectangle { rows, columns } in rectangles(text, characters_in) {
        if rows.len() != columns.len() {
            continue;
        }
        let from_the_left = rows.iter().zip(&columns);
        let from_the_right = rows.iter().zip(columns.iter().rev());
        for (row, column) in from_the_left.chain(from_the_right) {
            let mut piece = column.clone();
            piece.push(row.clone());
            pieces.push(piece);
        }
    }
    pieces
}
