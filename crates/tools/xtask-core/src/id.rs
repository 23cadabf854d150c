//! Which names a new puzzle may have.

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub ref \
    return self static struct super trait true try type typeof unsafe unsized use virtual where while yield";
/// The names of the toolchain, and that of a folder under `inputs/`.
const RESERVED: &str = "examples std core alloc test proc_macro clippy rustfmt diagnostic";
/// Windows has no files of these names.
const DEVICES: &str = "con prn aux nul com1 com2 com3 com4 lpt1 lpt2 lpt3";
/// Each puzzle is a feature of the runner, which has these features too.
const RUNNER_FEATURES: &str = "default profiler solo";

/// A longer id would make rustfmt break a line of the new crate.
const MAX_LENGTH: usize = 32;

/// The name of a crate in Rust code.
pub fn in_code(id: &str) -> String {
    id.replace('-', "_")
}

/// Says why the runner cannot have a puzzle of this name.
pub fn clash_in_runner(id: &str) -> Option<&'static str> {
    if is_among(RUNNER_FEATURES, id) {
        return Some("it is a reserved name");
    }
    if cli_base::RUNNER_COMMANDS.contains(&id) {
        return Some("it is a subcommand of the runner");
    }
    None
}

/// Says why `id` cannot name a new puzzle beside `crates`, which are all crates of the build.
pub fn refusal(id: &str, crates: &[&str]) -> Option<String> {
    let name = in_code(id);
    if !is_crate_name(&name) {
        let rule = "begin with a-z, and go on with a-z, 0-9 and single - or _";
        return Some(format!("it is no valid crate name; {rule}"));
    }
    if id.len() > MAX_LENGTH {
        return Some(format!("it is longer than {MAX_LENGTH} characters"));
    }
    if let Some(why) = clash_in_runner(id) {
        return Some(why.to_owned());
    }
    if is_among(KEYWORDS, &name) {
        return Some("it is a Rust keyword".to_owned());
    }
    if is_among(RESERVED, &name) || is_among(DEVICES, &name) {
        return Some("it is a reserved name".to_owned());
    }
    let namesake = crates.iter().find(|other| in_code(other) == name)?;
    Some(format!("the crate `{namesake}` exists already"))
}

fn is_crate_name(name: &str) -> bool {
    let is_plain = |character: char| character.is_ascii_lowercase() || character.is_ascii_digit();
    let is_word = |word: &str| !word.is_empty() && word.chars().all(is_plain);
    name.starts_with(char::is_lowercase) && name.split('_').all(is_word)
}

fn is_among(words: &str, name: &str) -> bool {
    words.split(' ').any(|word| word == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_refusal_gives_its_reason() {
        let refusal = |id| refusal(id, &["day17", "rustc-hash"]);
        for id in ["day18", "y2024-day01", "my_maze"] {
            assert_eq!(refusal(id), None);
        }
        for (ids, reason) in [
            (&["", "1st", "Maze", "a b", "a--b", "a-", "../a", "é"][..], "no valid crate name"),
            (&["abcdefghijklmnopqrstuvwxyz0123456"], "longer"),
            (&["match", "gen", "self", "yield"], "keyword"),
            (&["list", "help"], "subcommand"),
            (&["std", "proc-macro", "default", "nul"], "reserved"),
            (&["day17", "rustc_hash"], "exists"),
        ] {
            for id in ids {
                assert!(refusal(id).unwrap().contains(reason), "{id}");
            }
        }
    }
}
