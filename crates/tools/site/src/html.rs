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

/// Text of one style. It holds no control characters but line ends and tabs.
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

    /// The block's text on one line, with one space between words.
    pub fn words(&self) -> String {
        self.text().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The block's spans in runs: each is one `<code>`, or the prose between two.
    pub fn runs(&self) -> impl Iterator<Item = &[Span]> {
        self.spans.chunk_by(|a, b| a.style.code == b.style.code)
    }

    /// The text of each `<code>`.
    pub fn codes(&self) -> impl Iterator<Item = String> {
        self.runs().filter(|run| run[0].style.code).map(text_of)
    }
}

pub fn text_of(spans: &[Span]) -> String {
    spans.iter().map(|span| span.text.as_str()).collect()
}

pub fn sections(html: &str) -> Vec<Section> {
    let mut emitter = DefaultEmitter::default();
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

#[derive(Default)]
struct Reader {
    done: Vec<Section>,
    section: Section,
    block: Block,
    /// Whether `block` has more than white space.
    has_words: bool,
    style: Style,
    open_lists: usize,
    /// Inside a script or the like.
    hidden: bool,
    /// The last thing read was `<pre>`. A line end right after that is no part of the text.
    after_pre: bool,
}

impl Reader {
    fn open(&mut self, tag: &StartTag<()>) {
        let attribute = |name: &str| {
            let value = tag.attributes.get(name.as_bytes());
            value.map_or(String::new(), |value| String::from_utf8_lossy(value).into_owned())
        };
        self.after_pre = *tag.name == b"pre";
        match tag.name.as_slice() {
            b"article" => self.begin_section(Some(attribute("class"))),
            b"h1" | b"h2" | b"h3" => self.begin_block(Kind::Heading),
            b"pre" => self.begin_block(Kind::Verbatim),
            b"li" => self.begin_block(Kind::Item(self.open_lists.saturating_sub(1))),
            b"ul" | b"ol" => self.open_lists += 1,
            // In `<li><p>`, the paragraph is the item.
            b"p" if !self.has_words && matches!(self.block.kind, Kind::Item(_)) => {}
            b"br" if self.block.kind == Kind::Verbatim => self.add("\n"),
            b"p" | b"br" | b"div" | b"tr" => self.begin_block(Kind::Paragraph),
            b"td" | b"th" => self.add(" "),
            b"code" => self.style.code = true,
            b"em" | b"b" | b"strong" => self.style.emphasis = true,
            b"a" => self.section.links.push(attribute("href")),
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

    fn add(&mut self, text: &str) {
        let text = if self.after_pre { text.strip_prefix('\n').unwrap_or(text) } else { text };
        self.after_pre = false;
        let text: String = text.chars().filter(|&c| is_harmless(c)).collect();
        if self.hidden || text.is_empty() {
            return;
        }
        self.has_words |= !text.trim().is_empty();
        match self.block.spans.last_mut() {
            Some(span) if span.style == self.style => span.text += &text,
            _ => self.block.spans.push(Span { text, style: self.style }),
        }
    }

    fn begin_block(&mut self, kind: Kind) {
        let block = std::mem::replace(&mut self.block, Block { kind, spans: Vec::new() });
        if std::mem::take(&mut self.has_words) {
            self.section.blocks.push(block);
        }
        self.style = Style::default();
    }

    fn begin_section(&mut self, article: Option<String>) {
        self.begin_block(Kind::Paragraph);
        self.open_lists = 0;
        let next = Section { article, ..Section::default() };
        self.done.push(std::mem::replace(&mut self.section, next));
    }
}

/// Whether a terminal shows `c` rather than obeys it.
fn is_harmless(c: char) -> bool {
    let turns_text_around = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    matches!(c, '\n' | '\t') || !(c.is_control() || turns_text_around)
}
