//! The arguments of a command that starts the runner. Most of them are the runner's to read.

use std::ffi::OsString;

use clap::Args;

use crate::Profile;

#[derive(Args)]
pub struct Words {
    /// Which puzzle, and options for the runner. The current puzzle is the one whose folder this is,
    /// or else the last one started or added
    #[arg(value_name = "ID, ARGS", trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<OsString>,
}

/// The words of a command that starts the runner, taken apart.
#[derive(Default)]
pub struct ForRunner {
    pub name: Option<String>,
    pub profile: Profile,
    pub args: Vec<OsString>,
}

impl Words {
    /// Takes out a flag wherever it stands, and gives whether it was there.
    pub fn take_flag(&mut self, flag: &str) -> bool {
        let count_before = self.words.len();
        self.words.retain(|word| word != flag);
        self.words.len() < count_before
    }

    /// Takes out `--release` and `--debug`. The first other word names the puzzles, unless it is
    /// an option.
    pub fn split(mut self) -> ForRunner {
        let mut profile = Profile::Dev;
        if self.take_flag("--debug") {
            profile = Profile::Debugging;
        }
        if self.take_flag("--release") {
            profile = Profile::Release;
        }

        let mut args = self.words.into_iter().peekable();
        let name = args.next_if(|word| !word.as_encoded_bytes().starts_with(b"-"));
        let name = name.map(|name| name.to_string_lossy().into_owned());
        // Someone who is used to `cargo run` puts `--` before the runner's arguments.
        args.next_if(|word| word == "--");
        ForRunner { name, profile, args: args.collect() }
    }
}
