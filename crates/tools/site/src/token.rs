//! The session token, from wherever other clients have left it.

use std::env;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use crate::settings;

/// A token has neither `Debug` nor `Display`, so it cannot slip into a message.
pub struct Token {
    secret: String,
    /// The variable or file that it came from.
    pub place: String,
}

const VARIABLES: [&str; 2] = ["ADVENT_OF_CODE_SESSION", "AOC_SESSION"];
/// A real token has about a hundred digits. One as short as a word may be in any text by chance.
const SHORTEST_REAL: usize = 16;

impl Token {
    pub fn find() -> Result<Self> {
        Self::find_with(settings::variable, env::home_dir())
    }

    fn find_with(variable: impl Fn(&str) -> Option<String>, home: Option<PathBuf>) -> Result<Self> {
        let folder = |name| variable(name).map(PathBuf::from);
        let in_home = |path: &str| Some(home.as_ref()?.join(path));
        let config = match env::consts::OS {
            "windows" => folder("APPDATA"),
            "macos" => in_home("Library/Application Support"),
            _ => folder("XDG_CONFIG_HOME").or(in_home(".config")),
        };
        let config = config.map(|folder| folder.join("adventofcode.session"));
        let files = [in_home(".adventofcode.session"), config].into_iter().flatten();
        let aocd = [folder("AOCD_CONFIG_DIR"), folder("AOCD_DIR"), in_home(".config/aocd")];
        let files = files.chain(aocd.into_iter().flatten().map(|folder| folder.join("token")));
        for name in VARIABLES {
            if let Some(text) = variable(name).filter(|text| !text.trim().is_empty()) {
                return Self::parse(name, &text);
            }
        }
        for path in files.filter(|path| path.is_file()) {
            let text = store::read_text(&path)?;
            if let Some(word) = text.split_whitespace().next() {
                // advent-of-code-data takes the first word of its file, so a remark may follow.
                let token = if path.ends_with("token") { word } else { &text };
                return Self::parse(&path.display().to_string(), token);
            }
        }
        let advice = "log in to the site, and put the value of its `session` cookie in AOC_SESSION";
        bail!("there is no session token; {advice} or in ~/.adventofcode.session")
    }

    /// The token in `text`, which was found at `place`.
    pub fn parse(place: &str, text: &str) -> Result<Self> {
        let text = text.trim();
        let secret = text.strip_prefix("session=").unwrap_or(text);
        let is_plain = crate::matches("^[[:graph:]]+$", secret) && !secret.contains(';');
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

    /// Tells this token from another, and gives away neither. It is stored, so the hash is a fixed
    /// one: FNV-1a of 32 bits.
    pub fn fingerprint(&self) -> String {
        let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        format!("{:08x}", self.secret.bytes().fold(0x811c_9dc5, mix))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn tokens_are_found_as_people_paste_them() {
        let home = tempfile::tempdir().unwrap();
        let find = |variable: &str, value: &str| {
            let value = |name: &str| (name == variable).then(|| value.to_owned());
            let token = Token::find_with(value, Some(home.path().into()));
            token.map_or_else(|error| error.to_string(), |token| token.cookie())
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
