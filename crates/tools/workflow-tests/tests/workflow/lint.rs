//! `cargo xtask lint`

use crate::*;

#[test]
fn lint_runs_every_check_although_a_manifest_names_no_real_day() {
    let copy = Copy::new();
    copy.expect("new 2020/7", 0, &[]);
    let manifest = "crates/y2020-day07/Cargo.toml";
    copy.write(manifest, &copy.read(manifest).replace("2020/7", "2020/26"));
    copy.write("crates/y2020-day07/src/lib.rs", "pub fn  untidy() {}");
    copy.expect("lint", 1, &["has no day 26", "these checks failed: registration, rustfmt"]);
}

/// Code that breaks each of the rules that only our own crates are held to.
fn dense_code() -> String {
    let long_body = "    black_box(1);\n".repeat(61);
    format!(
        "use std::hint::black_box;

pub fn dense(numbers: &[u8], flag: bool) -> u8 {{
    numbers.iter().for_each(|number| {{
        black_box(number);
    }});
    let it = match numbers.first() {{
        Some(first) => first,
        None => return 0,
    }};
    match flag {{
        true => black_box(*it),
        false => black_box(1),
    }}
}}

pub fn long() {{
{long_body}}}
"
    )
}

#[test]
fn the_rules_for_plain_code_hold_for_our_crates_and_not_for_a_users() {
    let copy = Copy::empty(&["lint"]);
    let members = "members = ['crates/*', 'crates/tools/tool']\nexclude = ['crates/tools']";
    copy.write("Cargo.toml", &format!("[workspace]\nresolver = '3'\n{members}"));
    let settings = "crates/tools/clippy.toml";
    super::copy(&in_repository(settings), &copy.root.join(settings));
    for folder in ["crates/mine", "crates/reached", "crates/runner", "crates/tools/tool"] {
        let name = folder.rsplit('/').next().unwrap();
        let manifest = format!("[package]\nname = '{name}'\nedition = '2024'\n[dependencies]\n");
        copy.write(&format!("{folder}/Cargo.toml"), &manifest);
        copy.write(&format!("{folder}/src/lib.rs"), "//! A crate.\n");
    }
    copy.add_dependency("crates/tools/tool/Cargo.toml", "reached.path = '../../reached'");
    copy.expect("register", 0, &[]);

    copy.write("crates/mine/src/lib.rs", &dense_code());
    copy.expect("lint", 0, &[]);
    copy.write("crates/reached/src/lib.rs", &dense_code());
    let lints =
        ["needless_for_each", "too_many_lines", "manual_let_else", "match_bool", "name `it`"];
    copy.expect("lint", 1, &lints);
}
