//! Recognises the text of a private file where the author has pasted it into code.
//!
//! Texts are compared by their gist, which leaves out the characters that pasting changes:
//!
//! ```text
//! in the file    12⏎34⏎
//! in the code    "12\n34"    or    12, 34    or    // 12⏎// 34
//! the gist       1234
//! ```

use std::collections::HashSet;

/// A text that is shorter than this may stand in code by coincidence.
const LONG_TEXT: usize = 100;
/// Even so, a whole string literal that equals a day's input is that input, from this length on.
const SHORT_INPUT: usize = 6;

#[derive(Default)]
pub struct PrivateTexts {
    /// The gist of each text that is private as a whole.
    gists: HashSet<String>,
    /// The inputs that are recognised even inside a longer text.
    long_inputs: Vec<LongInput>,
}

struct LongInput {
    /// The day, if the file's path names one.
    day: Option<u8>,
    gist: String,
}

impl PrivateTexts {
    /// Remembers the text of a real input.
    pub fn add_input(&mut self, text: &str, day: Option<u8>) {
        let gist = gist(text);
        if gist.len() >= LONG_TEXT {
            self.long_inputs.push(LongInput { day, gist: gist.clone() });
        }
        if gist.len() >= SHORT_INPUT {
            self.gists.insert(gist);
        }
    }

    /// Remembers the text of a private file whose purpose is unknown.
    pub fn add_other(&mut self, text: &str) {
        let gist = gist(text);
        if gist.len() >= LONG_TEXT {
            self.gists.insert(gist);
        }
    }

    /// Whether the whole text is that of a private file.
    pub fn contains(&self, text: &str) -> bool {
        self.gists.contains(&gist(text))
    }

    /// Whether a long input is anywhere in the text. With a `day`, other days' inputs are skipped.
    pub fn has_input_inside(&self, text: &str, day: Option<u8>) -> bool {
        let text = gist(text);
        self.long_inputs.iter().any(|input| {
            let is_of_other_day = day.is_some() && input.day.is_some() && input.day != day;
            !is_of_other_day && text.contains(&input.gist)
        })
    }
}

/// A text without the characters that change when it is pasted into a literal, a list or a comment.
fn gist(text: &str) -> String {
    let mut gist = text.replace("\\n", "").replace("\\r", "").replace("\\t", "");
    gist.retain(|character| {
        !character.is_whitespace() && !matches!(character, '"' | ',' | '/' | '\\' | '\u{feff}')
    });
    gist
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_input_is_recognised_with_its_white_space_written_as_escapes() {
        let mut texts = PrivateTexts::default();
        texts.add_input("12\t34\r\n56\t78\r\n", None);
        assert!(texts.contains(r#""12\t34\r\n56\t78""#));
        assert!(!texts.contains(r#""12\t34""#));
    }
}
