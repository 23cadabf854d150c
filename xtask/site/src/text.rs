//! A part's text for a terminal: prose is wrapped, and code and emphasis are styled.

use console::{Term, measure_text_width};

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
        let width = Term::stdout().size_checked().map(|(_, columns)| usize::from(columns));
        Self {
            width: width.unwrap_or(DEFAULT_WIDTH).min(WIDEST),
            styled: console::colors_enabled(),
        }
    }

    pub fn parts(&self, parts: &[Part]) -> String {
        let mut text = String::new();
        for part in parts {
            let mut after_item = false;
            for block in &part.blocks {
                // The items of a list stand together, and other blocks apart.
                let is_item = matches!(block.kind, Kind::Item { .. });
                text += if is_item && after_item { "\n" } else { "\n\n" };
                text += &self.block(block);
                after_item = is_item;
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
            Kind::Item { depth } => {
                self.wrap(&block.spans, &format!("{}- ", "  ".repeat(1 + depth.min(DEEPEST))))
            }
            // The block is neither wrapped nor indented, so that it can be copied as it is.
            Kind::Verbatim => {
                let paint = |span: &Span| {
                    let style = Style { code: true, ..span.style };
                    let lines: Vec<_> =
                        span.text.split('\n').map(|line| self.paint(line, style)).collect();
                    lines.join("\n")
                };
                block.spans.iter().map(paint).collect::<String>().trim_end_matches('\n').to_owned()
            }
        }
    }

    /// Fills lines with words. The first begins with `bullet`, and the rest with as many spaces.
    fn wrap(&self, spans: &[Span], bullet: &str) -> String {
        let (mut text, mut column) = (bullet.to_owned(), bullet.len());
        for (index, word) in self.words(spans).iter().enumerate() {
            let width = measure_text_width(word);
            if index > 0 && column + 1 + width > self.width {
                text += &format!("\n{}", " ".repeat(bullet.len()));
                column = bullet.len();
            } else if index > 0 {
                text.push(' ');
                column += 1;
            }
            text += word;
            column += width;
        }
        text
    }

    /// Painted words. One may change its style midway, as code with a comma after it does.
    fn words(&self, spans: &[Span]) -> Vec<String> {
        let mut words = Vec::new();
        let mut word = String::new();
        for span in spans {
            for (index, piece) in span.text.split([' ', '\n', '\t']).enumerate() {
                if index > 0 {
                    words.push(std::mem::take(&mut word));
                }
                word += &self.paint(piece, span.style);
            }
        }
        words.push(word);
        words.retain(|word| !word.is_empty());
        words
    }

    fn paint(&self, text: &str, style: Style) -> String {
        let painted = console::style(text).force_styling(self.styled && !text.is_empty());
        let painted = if style.code { painted.cyan() } else { painted };
        if style.emphasis { painted.bold() } else { painted }.to_string()
    }
}
