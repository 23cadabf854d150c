//! Which names a new puzzle may have.

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub ref \
    return self static struct super trait true try type typeof unsafe unsized use virtual where while yield";
/// The names of the toolchain, and that of a folder under `inputs/`.
const RESERVED: &str = "examples std core alloc test proc_macro clippy rustfmt diagnostic";
/// Windows has no files of these names.
const DEVICES: &str = "con prn aux nul com1 com2 com3 com4 lpt1 lpt2 lpt3";

/// A longer id would make rustfmt break a line of the new crate.
const MAX_LENGTH: usize = 32;

/// The name of a crate in Rust code.
pub fn in_code(id: &str) -> String {
    id.replace('-', "_")
}

/// Says why the runner cannot have a puzzle of this name.
pub fn clash_in_runner(id: &str) -> Option<&'static str> {
    match id {
        "default" | "profiler" | "solo" => Some("it is a reserved name"),
        _ => cli_base::RUNNER_COMMANDS.contains(&id).then_some("it is a subcommand of the runner"),
    }
}

/// Says why `id` cannot name a new puzzle beside `crates`, which are all crates of the build.
pub fn refusal<'a>(id: &str, mut crates: impl Iterator<Item = &'a str>) -> Option<String> {
    let name = in_code(id);
    let among = |words: &str| words.split(' ').any(|word| word == name);
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    let is_word = |word: &str| !word.is_empty() && word.chars().all(is_plain);
    let is_valid = name.starts_with(char::is_lowercase) && name.split('_').all(is_word);
    let rule = "begin with a-z, and go on with a-z, 0-9 and single - or _";
    Some(match clash_in_runner(id) {
        _ if !is_valid => format!("it is no valid crate name; {rule}"),
        _ if id.len() > MAX_LENGTH => format!("it is longer than {MAX_LENGTH} characters"),
        Some(why) => why.to_owned(),
        _ if among(KEYWORDS) => "it is a Rust keyword".to_owned(),
        _ if among(RESERVED) || among(DEVICES) => "it is a reserved name".to_owned(),
        _ => format!("the crate `{}` exists already", crates.find(|it| in_code(it) == name)?),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_refusal_gives_its_reason() {
        let refusal = |id| refusal(id, ["day17", "rustc-hash"].into_iter());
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
