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
        let width = Term::stdout().size_checked().map(|(_, columns)| usize::from(columns));
        let width = width.unwrap_or(DEFAULT_WIDTH).min(WIDEST);
        Self { width, styled: console::colors_enabled() }
    }

    pub fn parts(&self, parts: &[Part]) -> String {
        let mut text = String::new();
        for part in parts {
            let mut after_item = false;
            for block in &part.blocks {
                // The items of a list stand together, and other blocks apart.
                let is_item = matches!(block.kind, Kind::Item(_));
                text += if is_item && after_item { "\n" } else { "\n\n" };
                text += &self.block(block);
                after_item = is_item;
            }
            text.extend(part.accepted.iter().map(|it| format!("\n\nYour answer was {it}.")));
        }
        text.trim_start_matches('\n').to_owned()
    }

    fn block(&self, block: &Block) -> String {
        let bullet = |depth: usize| format!("{}- ", "  ".repeat(1 + depth.min(DEEPEST)));
        match block.kind {
            Kind::Heading => self.paint(&block.words(), Style { code: false, emphasis: true }),
            Kind::Paragraph => self.wrap(&block.spans, ""),
            Kind::Item(depth) => self.wrap(&block.spans, &bullet(depth)),
            // The block is neither wrapped nor indented, so that it can be copied as it is.
            Kind::Verbatim => {
                let as_code = |span: &Span| Style { code: true, ..span.style };
                let spans = block.spans.iter().map(|it| self.pieces(&it.text, '\n', as_code(it)));
                String::from_iter(spans).trim_end_matches('\n').to_owned()
            }
        }
    }

    /// Fills lines with words. The first begins with `bullet`, and the rest with as many spaces.
    fn wrap(&self, spans: &[Span], bullet: &str) -> String {
        let paint = |it: &Span| self.pieces(&it.text.replace(['\n', '\t'], " "), ' ', it.style);
        let (text, indent) = (String::from_iter(spans.iter().map(paint)), " ".repeat(bullet.len()));
        let options = Options::new(self.width).initial_indent(bullet).subsequent_indent(&indent);
        let options = options.break_words(false).word_splitter(WordSplitter::NoHyphenation);
        textwrap::fill(&Vec::from_iter(text.split_ascii_whitespace()).join(" "), options)
    }

    /// Paints the pieces between each two `gap`s, so that no style runs on past the end of a line.
    fn pieces(&self, text: &str, gap: char, style: Style) -> String {
        Vec::from_iter(text.split(gap).map(|piece| self.paint(piece, style))).join(&gap.to_string())
    }

    fn paint(&self, text: &str, style: Style) -> String {
        let painted = console::style(text).force_styling(self.styled && !text.is_empty());
        let painted = if style.code { painted.cyan() } else { painted };
        if style.emphasis { painted.bold() } else { painted }.to_string()
    }
}
