//! Recognising the files of Xlife, which are refused.
//!
//! Xlife's lines of commands look like the comments of Life 1.05 and of RLE. A reader that passed
//! over them would find other cells than the file means:
//!
//! ```text
//! #B pair             begins a block, which is not on the plane until it is included
//! #P
//! **
//! #E                  ends the block
//! #I :pair 10 0       includes a block or another file, at some place
//! #R                  begins a list of coordinates, as `#A` does
//! 3 4
//! ```

use crate::symbols::{cut_at_any, is_made_of, skip_space};

pub const BLOCKS: &str =
    "Xlife's blocks (`#B`, `#E`, `#I`) are not supported; save the file as RLE";
pub const LISTS: &str = "Xlife's lists of coordinates are not supported; save the file as RLE";

/// Whether a line begins, ends or includes a block. A remark such as `#I found it` does not.
#[inline(never)]
pub fn is_block_command(line: &str) -> bool {
    let (command, rest) = first_word(line);
    let (name, arguments) = first_word(rest);
    match command {
        "#B" => !name.is_empty() && arguments.is_empty(),
        "#E" => name.is_empty(),
        "#I" => !name.is_empty() && is_made_of(arguments, "0123456789+- \t"),
        _ => false,
    }
}

/// Whether a line begins a section of cells, in which Xlife would take coordinates.
pub fn begins_section(line: &str) -> bool {
    matches!(first_word(line).0, "#A" | "#R" | "#P")
}

/// The first word of a text, and what follows the space after that word.
fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = cut_at_any(text, " \t").unwrap_or((text, ""));
    (word, skip_space(rest))
}
