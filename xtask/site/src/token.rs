//! The session token, from wherever other clients have left it.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Result, bail, ensure};

/// It has neither `Debug` nor `Display`, so it cannot slip into a message.
pub struct Token(String);

const VARIABLES: [&str; 2] = ["ADVENT_OF_CODE_SESSION", "AOC_SESSION"];

impl Token {
    pub fn find() -> Result<Self> {
        Self::find_with(|name| env::var(name).ok(), env::home_dir())
    }

    pub fn find_with(
        variable: impl Fn(&str) -> Option<String>,
        home: Option<PathBuf>,
    ) -> Result<Self> {
        let in_home = |path: &str| Some(home.as_ref()?.join(path));
        let config = match env::consts::OS {
            "windows" => variable("APPDATA").map(PathBuf::from),
            "macos" => in_home("Library/Application Support"),
            _ => variable("XDG_CONFIG_HOME")
                .filter(|path| !path.is_empty())
                .map(PathBuf::from)
                .or(in_home(".config")),
        };
        let files = [
            in_home(".adventofcode.session"),
            config.map(|folder| folder.join("adventofcode.session")),
            in_home(".config/aocd/token"),
        ];
        let from_variables =
            VARIABLES.into_iter().filter_map(|name| Some((name.to_owned(), variable(name)?)));
        let from_files = files.into_iter().flatten().filter_map(|path| {
            Some((
                path.display().to_string(),
                String::from_utf8_lossy(&fs::read(&path).ok()?).into_owned(),
            ))
        });
        let Some((place, text)) =
            from_variables.chain(from_files).find(|(_, text)| !text.trim().is_empty())
        else {
            bail!(
                "there is no session token; log in to the site, and put the value of its `session` cookie \
                 in AOC_SESSION or in ~/.adventofcode.session"
            );
        };
        let text = text.trim_start_matches('\u{feff}').trim();
        let token = text.strip_prefix("session=").unwrap_or(text);
        let is_plain =
            !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_graphic() && byte != b';');
        ensure!(is_plain, "{place}: expected the value of the `session` cookie alone, in ASCII");
        Ok(Self(token.to_owned()))
    }

    pub fn cookie(&self) -> String {
        format!("session={}", self.0)
    }

    /// A server's text without the token, should it have echoed it.
    pub fn hide(&self, text: &str) -> String {
        text.replace(&self.0, "[token]")
    }
}
