//! Finds where code names a file, or holds the text of a private one.

use std::ops::Range;
use std::path::{Path, PathBuf};

use path_clean::clean;

use super::inventory::is_rust;
use super::{Data, File, below, paths};

pub struct Mention {
    /// The tokens of the whole expression.
    pub tokens: Range<usize>,
    pub kind: Kind,
    /// The file that is named, which may not exist. The last two kinds name none.
    pub path: PathBuf,
    /// Whether the file may go into the crate.
    pub is_public: bool,
}

pub enum Kind {
    /// A call of `include_str!`, `include_bytes!` or `include!`, by that name.
    Included(String),
    /// A string that is a file's path.
    Path,
    /// The template's `read_file("examples", DAY)`.
    TemplateRead,
    /// A string such as `"input/day{day}.txt"`, from which the path of an input is made.
    InputPattern,
    /// A literal with this text, which is that of a private file.
    Pasted(String),
}

/// Fills in the file's mentions. `package` is the folder from which the author ran the code.
pub fn find(file: &mut File, package: &Path, data: &Data) {
    let (tokens, mut at) = (&file.tokens, 0);
    // The file's text up to the byte `done`, without the mentions.
    let (mut rest, mut done) = (String::new(), 0);
    while at < tokens.all().end {
        if tokens.is(at, "[") && ["doc", "path", "cfg", "cfg_attr"].contains(&tokens.text(at + 1)) {
            at = tokens.closing(at);
        } else if let Some((last, kind, path)) = mention_at(file, at, package, data) {
            let Range { start, end } = tokens.bytes(at, last);
            rest += &file.text[std::mem::replace(&mut done, end)..start];
            let (path, tokens) = (clean(&path), tokens.start_of_path(at)..last + 1);
            // Rust code that a string names is no part of the crate.
            let is_source = matches!(kind, Kind::Included(_));
            let is_public = data.is_public(&path) && (is_source || !is_rust(&path));
            file.mentions.push(Mention { tokens, kind, path, is_public });
            at = last;
        }
        at += 1;
    }
    // An input in a comment or in a list of numbers cannot be moved to a file.
    if data.holds_input(&(rest + &file.text[done..]), file.day) {
        let problem = "a real input is in this file, and not as one string literal";
        file.fault = Some(format!("{}: {problem}", file.name));
    }
}

/// A mention's last token, its kind and its file.
type Found = (usize, Kind, PathBuf);

fn mention_at(file: &File, at: usize, package: &Path, data: &Data) -> Option<Found> {
    let tokens = &file.tokens;
    match tokens.text(at) {
        name @ ("include" | "include_str" | "include_bytes") if tokens.is(at + 1, "!") => {
            let last = tokens.closing(at + 2);
            let pieces: String = (at..last).filter_map(|at| tokens.string(at)).collect();
            let is_unknown = pieces.contains("OUT_DIR") || (at..last).any(|at| tokens.is(at, "$"));
            let in_package = pieces.strip_prefix("CARGO_MANIFEST_DIR/").map(|it| package.join(it));
            let path = in_package.unwrap_or(file.folder().join(&pieces));
            (!is_unknown).then(|| (last, Kind::Included(name.to_owned()), path))
        }
        "read_file" | "read_file_part" if tokens.is(at + 1, "(") => {
            let path = template_file(file, at, package, data)?;
            Some((tokens.closing(at + 1), Kind::TemplateRead, path))
        }
        // This macro takes only a literal, and removes the indentation.
        "indoc" if tokens.is(at + 1, "!") => {
            let text = tokens.string(at + 3).filter(|text| data.is_private_text(text))?;
            let lines = Vec::from_iter(text.trim_start().split('\n').map(str::trim_start));
            Some((tokens.closing(at + 2), Kind::Pasted(lines.join("\n")), PathBuf::new()))
        }
        _ => {
            let text = tokens.string(at)?;
            let is_word = !text.contains(char::is_whitespace) && tokens.text(at).starts_with('"');
            let is_path = is_word && text.contains(['/', '.']) && Path::new(&text).is_relative();
            let is_input = is_path && text.contains("input") && !paths::is_example(&text);
            let path = package.join(&text);
            match text {
                _ if data.is_private_text(&text) => Some((at, Kind::Pasted(text), PathBuf::new())),
                _ if is_input && text.contains('{') => Some((at, Kind::InputPattern, path)),
                _ if is_input && text.ends_with(".txt") => Some((at, Kind::Path, path)),
                _ => (is_path && path.is_file()).then_some((at, Kind::Path, path)),
            }
        }
    }
}

/// The file that `read_file("inputs", DAY)` or `read_file_part("examples", DAY, 2)` reads.
fn template_file(file: &File, at: usize, package: &Path, data: &Data) -> Option<PathBuf> {
    let tokens = &file.tokens;
    let folder = tokens.string(at + 2).filter(|folder| !folder.contains(['/', '.']))?;
    let number = |at| if tokens.is(at, "DAY") { file.day } else { tokens.text(at).parse().ok() };
    let numbers: Vec<u8> = (at..tokens.closing(at + 1)).filter_map(number).collect();
    let year = paths::year_in(&below(package, &file.path));
    let is_meant = |path: &&PathBuf| {
        let is_inside = path.starts_with(package) && path.iter().any(|name| *name == *folder);
        let name = if is_inside { below(package, path) } else { String::new() };
        paths::small_numbers(&name) == numbers && paths::year_in(&name) == year
    };
    let missing_input = package.join(format!("data/inputs/{:02}.txt", numbers.first()?));
    let found = data.files.iter().filter(is_meant).min_by_key(|path| path.as_os_str().len());
    found.cloned().or((folder == "inputs").then_some(missing_input))
}
