//! The session token, from wherever other clients have left it.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::settings;

/// A token has neither `Debug` nor `Display`, so it cannot slip into a message.
pub struct Token {
    secret: String,
    /// The variable or file that the token came from.
    pub place: String,
}

const VARIABLES: [&str; 2] = ["ADVENT_OF_CODE_SESSION", "AOC_SESSION"];
/// The name of the file in which advent-of-code-data keeps the token.
const AOCD_FILE: &str = "token";
/// A real token has about a hundred digits. One as short as a word may be in any text by chance.
const SHORTEST_REAL: usize = 16;

impl Token {
    /// The token in use, which is the first that the variables and the usual files have.
    pub fn find() -> Result<Self> {
        Self::find_with(settings::variable, env::home_dir().as_deref())
    }

    fn find_with(variable: impl Fn(&str) -> Option<String>, home: Option<&Path>) -> Result<Self> {
        for name in VARIABLES {
            if let Some(text) = variable(name)
                && !text.trim().is_empty()
            {
                return Self::parse(name, &text);
            }
        }
        for path in usual_files(variable, home) {
            if !path.is_file() {
                continue;
            }
            let text = store::read_text(&path)?;
            let Some(first_word) = text.split_whitespace().next() else { continue };
            // advent-of-code-data takes the first word of its file, so a remark may follow there.
            let token = if path.ends_with(AOCD_FILE) { first_word } else { &text };
            return Self::parse(&path.display().to_string(), token);
        }
        let advice = "log in to the site, and put the value of its `session` cookie in AOC_SESSION";
        bail!("there is no session token; {advice} or in ~/.adventofcode.session")
    }

    /// The token in `text`, which was found at `place`.
    pub fn parse(place: &str, text: &str) -> Result<Self> {
        let text = text.trim();
        let secret = text.strip_prefix("session=").unwrap_or(text);
        let is_plain = crate::contains_pattern("^[[:graph:]]+$", secret) && !secret.contains(';');
        ensure!(is_plain, "{place}: expected the value of the `session` cookie alone, in ASCII");
        Ok(Self { secret: secret.to_owned(), place: place.to_owned() })
    }

    pub fn cookie(&self) -> String {
        format!("session={}", self.secret)
    }

    /// A server's text without the token, should it have echoed it.
    pub fn hide(&self, text: &str) -> String {
        text.replace(&self.secret, "[token]")
    }

    /// Like [`hide`](Self::hide), for a puzzle's page, whose examples must stay as they are.
    pub fn hide_if_real(&self, text: &str) -> String {
        if self.secret.len() < SHORTEST_REAL { text.to_owned() } else { self.hide(text) }
    }

    /// A hash that tells this token from another, and gives away neither. The hash is stored, so it
    /// is a fixed one: FNV-1a of 32 bits.
    pub fn fingerprint(&self) -> String {
        let mut hash: u32 = 0x811c_9dc5;
        for byte in self.secret.bytes() {
            hash = (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        }
        format!("{hash:08x}")
    }

    /// The fingerprint of the token in use, if there is such a token.
    pub fn fingerprint_in_use() -> Option<String> {
        let token = Self::find().ok()?;
        Some(token.fingerprint())
    }
}

/// The files in which other clients keep the token, in the order in which they are tried.
fn usual_files(variable: impl Fn(&str) -> Option<String>, home: Option<&Path>) -> Vec<PathBuf> {
    let folder = |name| variable(name).map(PathBuf::from);
    let in_home = |path| home.map(|home| home.join(path));
    let config = match env::consts::OS {
        "windows" => folder("APPDATA"),
        "macos" => in_home("Library/Application Support"),
        _ => folder("XDG_CONFIG_HOME").or(in_home(".config")),
    };
    let places = [
        (home.map(Path::to_owned), ".adventofcode.session"),
        (config, "adventofcode.session"),
        (folder("AOCD_CONFIG_DIR"), AOCD_FILE),
        (folder("AOCD_DIR"), AOCD_FILE),
        (in_home(".config/aocd"), AOCD_FILE),
    ];
    let mut files = Vec::new();
    for (folder, name) in places {
        if let Some(folder) = folder {
            files.push(folder.join(name));
        }
    }
    files
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;
    use std::fs;

    use super::*;

    #[test]
    fn tokens_are_found_as_people_paste_them() {
        let home = tempfile::tempdir().unwrap();
        let find = |variable: &str, value: &str| {
            let environment = HashMap::from([(variable, value.to_owned())]);
            match Token::find_with(|name| environment.get(name).cloned(), Some(home.path())) {
                Ok(token) => token.cookie(),
                Err(error) => error.to_string(),
            }
        };
        assert!(find("", "").contains("no session token"));
        fs::create_dir_all(home.path().join(".config/aocd")).unwrap();
        fs::write(home.path().join("token"), "abc # my main account\n").unwrap();
        for variable in ["AOCD_CONFIG_DIR", "AOCD_DIR"] {
            assert_eq!(find(variable, home.path().to_str().unwrap()), "session=abc");
        }
        let mut files =
            vec![".config/aocd/token", ".config/adventofcode.session", ".adventofcode.session"];
        files.retain(|&file| cfg!(target_os = "linux") || file != ".config/adventofcode.session");
        for file in files {
            fs::write(home.path().join(file), format!("\u{feff}session={file}\r\n")).unwrap();
            assert_eq!(find("", ""), format!("session={file}"));
        }
        for variable in VARIABLES {
            assert_eq!(find(variable, " xyz\n"), "session=xyz");
        }
        fs::write(home.path().join(".adventofcode.session"), "secret\nX: y").unwrap();
        assert!(find("", "").contains("cookie alone") && !find("", "").contains("secret"));
    }

    #[test]
    fn the_fingerprint_stays_the_same_in_every_release() {
        let token = Token { secret: "foobar".to_owned(), place: String::new() };
        assert_eq!(token.fingerprint(), "bf9cf968");
    }
}
