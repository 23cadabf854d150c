//! Makes a text small while it keeps some property. This module knows nothing of puzzles.
//!
//! The text is cut into pieces, such as its lines. The shrinker tries to take out half of them, then
//! each quarter, and so on down to single pieces, and it keeps every try that still has the property.
//!
//! ```text
//! a b c d e f g h    the property needs c and f
//! · · · · e f g h    lost
//! a b c d · · · ·    lost
//! · · c d e f g h    kept
//!     c d e f · ·    kept, and so on to: c f
//! ```
//!
//! Each way of cutting in `pieces.rs` gets its turn, and the turns go round until none helps.

mod pieces;

use std::collections::HashSet;
use std::ops::ControlFlow;

use pieces::{CUTS, Cut};

/// What the caller says of a smaller text.
pub enum Decision {
    /// The text still has the property.
    Keep,
    Drop,
    /// The caller has had enough.
    Stop,
}

/// Gives the smallest text that `decide` has kept. No text is proposed twice, and none is blank.
pub fn shrink(text: &str, decide: &mut dyn FnMut(&str) -> Decision) -> String {
    let mut shrinker = Shrinker { text: text.to_owned(), decide, seen: HashSet::new() };
    loop {
        let length_before = shrinker.text.len();
        for cut in CUTS {
            if shrinker.take_out_pieces(cut).is_break() {
                return shrinker.text;
            }
        }
        if shrinker.text.len() == length_before {
            return shrinker.text;
        }
    }
}

struct Shrinker<'a> {
    /// The smallest text so far.
    text: String,
    decide: &'a mut dyn FnMut(&str) -> Decision,
    /// A digest of each text that was proposed.
    seen: HashSet<String>,
}

impl Shrinker<'_> {
    /// Takes out runs of pieces, from long runs to single pieces. It breaks if the caller stops.
    fn take_out_pieces(&mut self, cut: Cut) -> ControlFlow<()> {
        let mut pieces = cut(&self.text);
        let mut run_length = pieces.len();
        loop {
            run_length = run_length.min(pieces.len()).div_ceil(2);
            let mut start = 0;
            while start < pieces.len() {
                let end = pieces.len().min(start + run_length);
                let candidate = pieces::without(&self.text, &pieces[start..end]);
                match self.propose(&candidate) {
                    // The next run has moved to `start`.
                    Decision::Keep => {
                        self.text = candidate;
                        pieces = cut(&self.text);
                    }
                    Decision::Drop => start = end,
                    Decision::Stop => return ControlFlow::Break(()),
                }
            }
            if run_length <= 1 {
                return ControlFlow::Continue(());
            }
        }
    }

    fn propose(&mut self, candidate: &str) -> Decision {
        let is_new = self.seen.insert(store::digest(candidate));
        if is_new && !candidate.trim().is_empty() {
            (self.decide)(candidate)
        } else {
            Decision::Drop
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn smallest(text: &str, has_property: impl Fn(&str) -> bool) -> String {
        assert!(has_property(text));
        shrink(text, &mut |text| if has_property(text) { Decision::Keep } else { Decision::Drop })
    }

    /// The width and the height of a block whose lines all have as many cells.
    fn size_of(block: &str, cells_in: fn(&str) -> usize) -> Option<(usize, usize)> {
        let widths = Vec::from_iter(block.lines().map(cells_in));
        let width = *widths.first()?;
        if widths.iter().all(|&other| other == width) { Some((width, widths.len())) } else { None }
    }

    fn map(side: usize) -> String {
        let row = format!("{}\n", "·".repeat(side));
        let marked = format!("{}S#{}\n", "·".repeat(5), "·".repeat(side - 7));
        [row.repeat(9), marked, row.repeat(side - 10)].concat()
    }

    #[test]
    fn lines_words_and_characters_go() {
        let numbers = String::from_iter((0..1000).map(|number| format!("{number}\n")));
        let has_both =
            |text: &str| ["417", "903"].iter().all(|n| text.lines().any(|line| line == *n));
        assert_eq!(smallest(&numbers, has_both), "417\n903\n");

        let is_list_with_55 = |text: &str| {
            let numbers: Result<Vec<_>, _> =
                text.trim_end().split(',').map(str::parse::<u8>).collect();
            numbers.is_ok_and(|numbers| numbers.contains(&55))
        };
        assert_eq!(smallest("10,20,55,30,40\n", is_list_with_55), "55\n");
        assert_eq!(smallest("8é17é9", |text| text.contains("é7") || text.contains("é17")), "é7");
    }

    #[test]
    fn a_rectangle_stays_one() {
        let characters = |line: &str| line.chars().count();
        let is_map = |text: &str| size_of(text, characters).is_some() && text.contains("S#");
        let with_rows_above =
            |text: &str| is_map(text) && !text.lines().next().unwrap().contains('S');
        assert_eq!(smallest(&map(40), with_rows_above), "··\nS#\n");

        let is_square = |text: &str| size_of(text, characters).is_some_and(|(x, y)| x == y);
        let square = smallest(&map(40), |text| is_map(text) && is_square(text));
        assert_eq!(size_of(&square, characters), Some((2, 2)));

        let is_table = |text: &str| {
            let size = size_of(text, |line| line.split(' ').count());
            size.is_some_and(|(_, height)| height == 2)
                && text.contains("200")
                && text.contains("55")
        };
        assert_eq!(smallest("1 200 3 4\n44 55 6 77\n", is_table), "200\n55\n");
    }

    #[test]
    fn each_of_two_sections_shrinks_by_itself() {
        let has_map_and_moves = |text: &str| {
            let Some((map, moves)) = text.split_once("\n\n") else { return false };
            let size = size_of(map, |line| line.chars().count());
            size.is_some_and(|(_, height)| height > 1) && map.contains("S#") && moves.contains("<>")
        };
        let text = format!("{}\n^^v<>^v\n>>v\n", map(20));
        assert_eq!(smallest(&text, has_map_and_moves).len(), "S#\n··\n\n<>\n".len());
    }

    #[test]
    fn a_stop_gives_the_smallest_text_so_far() {
        let mut decisions = vec![Decision::Stop, Decision::Keep];
        assert_eq!(shrink("a\nb\nc\nd\n", &mut |_| decisions.pop().unwrap()), "c\nd\n");
    }
}
