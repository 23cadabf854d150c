//! A part's text for a terminal: prose is wrapped, and code and emphasis are styled.

use console::Term;
use textwrap::{Options, WordSplitter};

use crate::html::{Block, Kind, Span, Style};
use crate::page::Part;

/// Longer lines are hard to read, however wide the window is.
const WIDEST: usize = 100;
/// For a pipe or a file.
const DEFAULT_WIDTH: usize = 80;
/// Lists within lists stop moving to the right here, so that a line keeps room for words.
const DEEPEST: usize = 4;

pub struct Layout {
    pub width: usize,
    pub styled: bool,
}

impl Layout {
    pub fn of_stdout() -> Self {
        let width = match Term::stdout().size_checked() {
            Some((_rows, columns)) => usize::from(columns).min(WIDEST),
            None => DEFAULT_WIDTH,
        };
        Self { width, styled: console::colors_enabled() }
    }

    /// The text of these parts, each followed by its accepted answer.
    pub fn parts(&self, parts: &[Part]) -> String {
        let mut text = String::new();
        for part in parts {
            let mut after_item = false;
            for block in &part.blocks {
                // The items of a list stand together, and other blocks apart.
                text += if block.is_item() && after_item { "\n" } else { "\n\n" };
                text += &self.block(block);
                after_item = block.is_item();
            }
            if let Some(answer) = &part.accepted {
                text += &format!("\n\nYour answer was {answer}.");
            }
        }
        text.trim_start_matches('\n').to_owned()
    }

    fn block(&self, block: &Block) -> String {
        match block.kind {
            Kind::Heading => self.paint(&block.words(), Style { code: false, emphasis: true }),
            Kind::Paragraph => self.wrap(&block.spans, ""),
            Kind::Item(depth) => {
                let indent = "  ".repeat(1 + depth.min(DEEPEST));
                self.wrap(&block.spans, &format!("{indent}- "))
            }
            Kind::Verbatim => self.verbatim(&block.spans),
        }
    }

    /// The text is neither wrapped nor indented, so that it can be copied as it is.
    fn verbatim(&self, spans: &[Span]) -> String {
        let mut text = String::new();
        for span in spans {
            let as_code = Style { code: true, ..span.style };
            text += &self.paint_pieces(&span.text, "\n", as_code);
        }
        text.trim_end_matches('\n').to_owned()
    }

    /// Fills lines with words. The first begins with `bullet`, and the rest with as many spaces.
    fn wrap(&self, spans: &[Span], bullet: &str) -> String {
        let mut text = String::new();
        for span in spans {
            let on_one_line = span.text.replace(['\n', '\t'], " ");
            text += &self.paint_pieces(&on_one_line, " ", span.style);
        }
        let words: Vec<&str> = text.split_ascii_whitespace().collect();

        let indent = " ".repeat(bullet.len());
        let options = Options::new(self.width)
            .initial_indent(bullet)
            .subsequent_indent(&indent)
            .break_words(false)
            .word_splitter(WordSplitter::NoHyphenation);
        textwrap::fill(&words.join(" "), options)
    }

    /// Paints each piece between two `gap`s by itself, so that no style runs past the end of a line.
    fn paint_pieces(&self, text: &str, gap: &str, style: Style) -> String {
        let pieces: Vec<String> = text.split(gap).map(|piece| self.paint(piece, style)).collect();
        pieces.join(gap)
    }

    fn paint(&self, text: &str, style: Style) -> String {
        let mut painted = console::style(text).force_styling(self.styled && !text.is_empty());
        if style.code {
            painted = painted.cyan();
        }
        if style.emphasis {
            painted = painted.bold();
        }
        painted.to_string()
    }
}
