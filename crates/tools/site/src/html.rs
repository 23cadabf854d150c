//! HTML as a flat list of styled text, which is all that the site's pages need.
//!
//! ```text
//! <article><p>Add <code>1 + 2 = <em>3</em></code>.</p><pre>…</pre></article><p>…</p>
//!             |__|      |______|    |             |
//!             span        span     span          span
//!          |_________________ block _________________||_ block __|
//! |_______________________________ section _______________________________||section|
//! ```
//!
//! `html5gum` reads tags, entities, comments and scripts as a browser does. The pages are written by
//! hand, so no tag is trusted to be closed: a block ends where the next begins, and its styles with it.

use std::mem;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

/// One `<article>`, or what lies between two.
#[derive(Default)]
pub struct Section {
    /// The `class` of an article, which may be empty.
    pub article: Option<String>,
    pub blocks: Vec<Block>,
    /// Where the section's links lead.
    pub links: Vec<String>,
}

#[derive(Default)]
pub struct Block {
    pub kind: Kind,
    pub spans: Vec<Span>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    Heading,
    #[default]
    Paragraph,
    /// An item of a list, inside so many further lists.
    Item(usize),
    /// A `<pre>`, whose spaces and line ends count.
    Verbatim,
}

/// Text of one style, with no control characters but line ends and tabs.
pub struct Span {
    pub text: String,
    pub style: Style,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Style {
    pub code: bool,
    pub emphasis: bool,
}

impl Block {
    pub fn text(&self) -> String {
        text_of(&self.spans)
    }

    pub fn is_item(&self) -> bool {
        matches!(self.kind, Kind::Item(_))
    }

    /// The block's text on one line, with one space between words.
    pub fn words(&self) -> String {
        self.text().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The block's spans in runs: each is one `<code>`, or the prose between two.
    pub fn runs(&self) -> impl Iterator<Item = &[Span]> {
        self.spans.chunk_by(|span, next| span.style.code == next.style.code)
    }

    /// The text of each `<code>`.
    pub fn codes(&self) -> impl Iterator<Item = String> {
        self.runs().filter(|run| run[0].style.code).map(text_of)
    }
}

pub fn text_of(spans: &[Span]) -> String {
    spans.iter().map(|span| span.text.as_str()).collect()
}

/// Reads a page, however badly it is formed.
pub fn sections(html: &str) -> Vec<Section> {
    let mut emitter = DefaultEmitter::default();
    // With this setting, a `<` inside a script opens no tag.
    emitter.naively_switch_states(true);
    let mut reader = Reader::default();
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => reader.open(&tag),
            Token::EndTag(tag) => reader.close(&tag.name),
            Token::String(text) => reader.add(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    reader.begin_section(None);
    reader.done
}

/// Gathers the text between tags into blocks and sections.
#[derive(Default)]
struct Reader {
    done: Vec<Section>,
    /// The section that is being read.
    section: Section,
    /// The block that is being read.
    block: Block,
    /// Whether `block` has more than white space.
    has_words: bool,
    style: Style,
    open_lists: usize,
    /// Whether the text is inside a script or the like.
    hidden: bool,
    /// The last thing read was `<pre>`. A line end right after that is no part of the text.
    after_pre: bool,
}

impl Reader {
    fn open(&mut self, tag: &StartTag<()>) {
        self.after_pre = *tag.name == b"pre";
        match tag.name.as_slice() {
            b"article" => self.begin_section(Some(attribute(tag, "class"))),
            b"h1" | b"h2" | b"h3" => self.begin_block(Kind::Heading),
            b"pre" => self.begin_block(Kind::Verbatim),
            b"li" => self.begin_block(Kind::Item(self.open_lists.saturating_sub(1))),
            b"ul" | b"ol" => self.open_lists += 1,
            // In `<li><p>`, the paragraph is the item.
            b"p" if !self.has_words && self.block.is_item() => {}
            b"br" if self.block.kind == Kind::Verbatim => self.add("\n"),
            b"p" | b"br" | b"div" | b"tr" => self.begin_block(Kind::Paragraph),
            b"td" | b"th" => self.add(" "),
            b"code" => self.style.code = true,
            b"em" | b"b" | b"strong" => self.style.emphasis = true,
            b"a" => self.section.links.push(attribute(tag, "href")),
            b"script" | b"style" | b"title" | b"noscript" => self.hidden = true,
            _ => {}
        }
    }

    fn close(&mut self, name: &[u8]) {
        match name {
            b"article" | b"main" => self.begin_section(None),
            b"h1" | b"h2" | b"h3" | b"pre" | b"li" | b"p" | b"div" => {
                self.begin_block(Kind::Paragraph)
            }
            b"ul" | b"ol" => {
                self.open_lists = self.open_lists.saturating_sub(1);
                self.begin_block(Kind::Paragraph);
            }
            b"code" => self.style.code = false,
            b"em" | b"b" | b"strong" => self.style.emphasis = false,
            b"script" | b"style" | b"title" | b"noscript" => self.hidden = false,
            _ => {}
        }
    }

    /// Adds text to the block, in the style of the tags that are open.
    fn add(&mut self, mut text: &str) {
        if self.after_pre {
            text = text.strip_prefix('\n').unwrap_or(text);
            self.after_pre = false;
        }
        let text: String = text.chars().filter(|&sign| is_harmless(sign)).collect();
        if self.hidden || text.is_empty() {
            return;
        }
        if !text.trim().is_empty() {
            self.has_words = true;
        }
        match self.block.spans.last_mut() {
            Some(span) if span.style == self.style => span.text += &text,
            _ => self.block.spans.push(Span { text, style: self.style }),
        }
    }

    /// Ends the block that is being read, which is kept only if it has words.
    fn begin_block(&mut self, kind: Kind) {
        let ended = mem::replace(&mut self.block, Block { kind, spans: Vec::new() });
        if self.has_words {
            self.section.blocks.push(ended);
        }
        self.has_words = false;
        self.style = Style::default();
    }

    fn begin_section(&mut self, article: Option<String>) {
        self.begin_block(Kind::Paragraph);
        self.open_lists = 0;
        let next = Section { article, ..Section::default() };
        let ended = mem::replace(&mut self.section, next);
        self.done.push(ended);
    }
}

/// The value of an attribute, which is empty if the tag lacks it.
fn attribute(tag: &StartTag<()>, name: &str) -> String {
    match tag.attributes.get(name.as_bytes()) {
        Some(value) => String::from_utf8_lossy(value).into_owned(),
        None => String::new(),
    }
}

/// Whether a terminal shows `sign` rather than obeys it.
fn is_harmless(sign: char) -> bool {
    if matches!(sign, '\n' | '\t') {
        return true;
    }
    let turns_text_around = matches!(sign, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    !sign.is_control() && !turns_text_around
}
