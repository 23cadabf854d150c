//! Finds where code names a file, or holds the text of a private one.
//!
//! ```text
//! include_str!("../input/01.txt")   Included
//! "input/01.txt"                    Path
//! read_file("examples", DAY)        TemplateRead
//! "input/day{day}.txt"              InputPattern
//! "1721\n979\n366"                  Pasted, if a private file has this text
//! ```

use std::ops::Range;
use std::path::{Path, PathBuf};

use path_clean::clean;

use super::{File, Inventory, paths, template};

/// The strings in these attributes name no file that the running code reads.
const SKIPPED_ATTRIBUTES: [&str; 4] = ["doc", "path", "cfg", "cfg_attr"];

pub struct Mention {
    /// The tokens of the whole expression.
    pub tokens: Range<usize>,
    pub kind: MentionKind,
    /// The file that is named, which may not exist. A pattern and a pasted text name no real file.
    pub path: PathBuf,
    /// Whether the file may go into the crate.
    pub is_public: bool,
}

pub enum MentionKind {
    /// A call of `include_str!`, `include_bytes!` or `include!`.
    Included { macro_name: String },
    /// A string that is a file's path.
    Path,
    /// A call of the template's `read_file` or `read_file_part`.
    TemplateRead,
    /// A format string from which the path of an input is made.
    InputPattern,
    /// A literal whose text is that of a private file.
    Pasted { text: String },
}

/// Fills in the file's mentions. `package` is the folder from which the author ran the code.
///
/// An input in a comment or in a list of numbers cannot be moved away, so its file gets a fault.
pub fn find(file: &mut File, package: &Path, inventory: &Inventory) {
    let finder = Finder { file, package, inventory };
    let tokens = &file.tokens;
    let mut mentions = Vec::new();
    // The file's text up to the byte `done`, without the mentions.
    let mut other_text = String::new();
    let mut done = 0;

    let mut at = 0;
    while at < tokens.count() {
        if tokens.is(at, "[") && SKIPPED_ATTRIBUTES.contains(&tokens.text(at + 1)) {
            at = tokens.closing(at) + 1;
        } else if let Some(mention) = finder.mention_at(at) {
            let bytes = tokens.bytes(at, mention.tokens.end - 1);
            other_text += &file.text[done..bytes.start];
            done = bytes.end;
            at = mention.tokens.end;
            mentions.push(mention);
        } else {
            at += 1;
        }
    }
    other_text += &file.text[done..];

    file.mentions = mentions;
    if inventory.private_texts.has_input_inside(&other_text, file.day) {
        let problem = "a real input is in this file, and not as one string literal";
        file.fault = Some(format!("{}: {problem}", file.name));
    }
}

/// Recognises the mentions in one file.
struct Finder<'a> {
    file: &'a File,
    package: &'a Path,
    inventory: &'a Inventory,
}

impl Finder<'_> {
    /// The mention whose macro, function or literal is the token `at`.
    fn mention_at(&self, at: usize) -> Option<Mention> {
        let tokens = &self.file.tokens;
        match (tokens.text(at), tokens.text(at + 1)) {
            ("include" | "include_str" | "include_bytes", "!") => self.included_file(at),
            ("read_file" | "read_file_part", "(") => self.template_read(at),
            ("indoc", "!") => self.pasted_in_indoc(at),
            _ => self.literal(at),
        }
    }

    /// Reads a call such as `include_str!("a.txt")`, whose path may be put together by `concat!`.
    fn included_file(&self, at: usize) -> Option<Mention> {
        let tokens = &self.file.tokens;
        let last = tokens.closing(at + 2);
        let joined: String = (at..last).filter_map(|inner| tokens.string(inner)).collect();
        // Only a build knows the folder of a build script, or the value of a macro's `$variable`.
        if joined.contains("OUT_DIR") || (at..last).any(|inner| tokens.is(inner, "$")) {
            return None;
        }
        let path = match joined.strip_prefix("CARGO_MANIFEST_DIR/") {
            Some(inside_package) => self.package.join(inside_package),
            None => self.file.folder().join(&joined),
        };
        let kind = MentionKind::Included { macro_name: tokens.text(at).to_owned() };
        Some(self.of_file(at..last + 1, kind, &path))
    }

    /// Reads a call such as `read_file("inputs", DAY)`.
    fn template_read(&self, at: usize) -> Option<Mention> {
        let path = template::file_read_at(self.file, at, self.package, self.inventory)?;
        let last = self.file.tokens.closing(at + 1);
        Some(self.of_file(at..last + 1, MentionKind::TemplateRead, &path))
    }

    /// Reads `indoc!("…")` around a private text. The macro takes only a literal, so the whole call
    /// is the mention, and its text is the literal without the indentation.
    fn pasted_in_indoc(&self, at: usize) -> Option<Mention> {
        let tokens = &self.file.tokens;
        let indented = tokens.string(at + 3)?;
        if !self.inventory.private_texts.contains(&indented) {
            return None;
        }
        let lines: Vec<&str> = indented.trim_start().split('\n').map(str::trim_start).collect();
        let last = tokens.closing(at + 2);
        Some(self.of_pasted_text(at..last + 1, lines.join("\n")))
    }

    /// Reads a string literal that is a private text, or the path of an input or of any real file.
    fn literal(&self, at: usize) -> Option<Mention> {
        let tokens = &self.file.tokens;
        let text = tokens.string(at)?;
        if self.inventory.private_texts.contains(&text) {
            return Some(self.of_pasted_text(at..at + 1, text));
        }
        let is_ordinary_string = tokens.text(at).starts_with('"');
        if !is_ordinary_string || !looks_like_relative_path(&text) {
            return None;
        }

        let path = self.package.join(&text);
        let names_input = text.contains("input") && !paths::is_example(&text);
        let kind = if names_input && text.contains('{') {
            MentionKind::InputPattern
        } else if (names_input && text.ends_with(".txt")) || path.is_file() {
            MentionKind::Path
        } else {
            return None;
        };
        Some(self.of_file(at..at + 1, kind, &path))
    }

    /// Makes the mention of a file, and decides whether the file is public.
    fn of_file(&self, tokens: Range<usize>, kind: MentionKind, path: &Path) -> Mention {
        let path = clean(path);
        // Rust code that a string names is no part of the crate.
        let is_stray_code = paths::is_rust(&path) && !matches!(kind, MentionKind::Included { .. });
        let is_public = !is_stray_code && self.inventory.is_public(&path);
        Mention { tokens: self.with_qualifiers(tokens), kind, path, is_public }
    }

    fn of_pasted_text(&self, tokens: Range<usize>, text: String) -> Mention {
        Mention {
            tokens: self.with_qualifiers(tokens),
            kind: MentionKind::Pasted { text },
            path: PathBuf::new(),
            is_public: false,
        }
    }

    /// Extends the tokens to the left, over a path such as the `std::` in `std::include_str!`.
    fn with_qualifiers(&self, tokens: Range<usize>) -> Range<usize> {
        self.file.tokens.start_of_path(tokens.start)..tokens.end
    }
}

fn looks_like_relative_path(text: &str) -> bool {
    !text.contains(char::is_whitespace)
        && text.contains(['/', '.'])
        && Path::new(text).is_relative()
}
