//! Where things are in a workspace.

use std::path::{Path, PathBuf};
use std::{env, iter};

/// The folder that holds `inputs/`.
#[derive(Clone)]
pub struct Workspace {
    root: PathBuf,
}

impl Workspace {
    pub fn at(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    /// The nearest folder, from the current one upwards, with `inputs/` beside a `Cargo.toml`.
    /// If there is no such folder, the current one is taken, which serves an installed runner.
    pub fn find() -> Self {
        let here = env::current_dir().unwrap_or_default();
        let depth = here.ancestors().position(is_root).unwrap_or(0);
        // A relative path keeps messages short.
        Self::at(PathBuf::from_iter(iter::repeat_n("..", depth)))
    }

    /// A path from the root.
    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.root.join(path)
    }

    /// Where the files of the puzzle `id` are.
    pub fn files(&self, id: &str) -> Files {
        let inputs = self.path("inputs");
        let with_ending = |ending| inputs.join(format!("{id}.{ending}"));
        Files {
            input: with_ending("txt"),
            small_input: with_ending("small.txt"),
            page: with_ending("html"),
            guesses: with_ending("proposals.toml"),
            sent_answers: with_ending("guesses.toml"),
            account: with_ending("account.toml"),
            benches: with_ending("bench.toml"),
            flame_graph: with_ending("flame.svg"),
            examples: inputs.join("examples").join(id),
            further_inputs: inputs.join(id),
        }
    }
}

fn is_root(folder: &Path) -> bool {
    folder.join("inputs").is_dir() && folder.join("Cargo.toml").is_file()
}

/// Where the files of one puzzle are. Any of them may be missing.
pub struct Files {
    /// The user's own input.
    pub input: PathBuf,
    /// The small input on which `compare` last found the engines to disagree.
    pub small_input: PathBuf,
    /// The puzzle's page, as the site gave it.
    pub page: PathBuf,
    /// The examples that were guessed from the page, in `ID.proposals.toml`.
    pub guesses: PathBuf,
    /// The answers that went to the site, in `ID.guesses.toml`.
    pub sent_answers: PathBuf,
    /// The account on the site that the input came from.
    pub account: PathBuf,
    /// The last times that `bench` measured.
    pub benches: PathBuf,
    pub flame_graph: PathBuf,
    /// The folder of the examples.
    pub examples: PathBuf,
    /// The folder of the private inputs beside the user's own, such as a friend's.
    pub further_inputs: PathBuf,
}

/// Where a later part has an input of its own, in place of `input`.
pub fn part_input(input: &Path, part: usize) -> PathBuf {
    input.with_extension(format!("part{part}.txt"))
}

/// Where the answers of `input` are stored: `a.toml` for `a.txt`, and `a.rle.toml` for `a.rle`.
pub fn answers_of(input: &Path) -> PathBuf {
    if input.extension().is_some_and(|ending| ending == "txt") {
        return input.with_extension("toml");
    }
    let mut name = input.as_os_str().to_owned();
    name.push(".toml");
    PathBuf::from(name)
}
