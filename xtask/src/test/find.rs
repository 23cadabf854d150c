//! Whether a crate may have tests. Most puzzles have only stored answers, and looking at their text
//! takes a thousandth of the time of building an empty test program. In doubt the answer is yes.

use std::fs;

use crate::manifest::{Crate, files_under};

#[derive(Clone, Copy)]
pub struct Kinds {
    pub unit: bool,
    pub doc: bool,
}

pub fn kinds_of_tests(krate: &Crate) -> Kinds {
    let mut files = files_under(&krate.folder);
    files.push(krate.source());
    files.retain(|file| file.extension().is_some_and(|extension| extension == "rs"));
    let code: Vec<u8> = files.iter().flat_map(fs::read).flatten().collect();
    let kinds = in_code(&String::from_utf8_lossy(&code));
    // A macro from elsewhere can make tests out of any words.
    let unit = kinds.unit
        || krate.get(&["dev-dependencies"]).is_some()
        || krate.folder.join("tests").is_dir();
    let is_on =
        krate.get(&["lib", "doctest"]).is_none_or(|doctest| doctest.as_bool() != Some(false));
    Kinds { unit, doc: kinds.doc && is_on && krate.source().is_file() }
}

fn in_code(code: &str) -> Kinds {
    let has = |marks: &[&str]| marks.iter().any(|mark| code.contains(mark));
    let has_unseen_code = has(&["include!", "#[path"]);
    // `#[test]`, `cfg(test)` and `mod tests` count, and `shortest` does not.
    let mut words = code.split(|c: char| !c.is_alphabetic());
    let says_test = words.any(|word| matches!(word, "test" | "tests" | "rstest" | "proptest"));
    let mut docs = code.lines().filter_map(|line| {
        line.trim_start().strip_prefix("///").or(line.trim_start().strip_prefix("//!"))
    });
    let has_block =
        docs.any(|doc| ["```", "~~~", "    ", "\t"].iter().any(|mark| doc.contains(mark)));
    let has_other_docs = has(&["[doc", "/**", "/*!"]);
    Kinds {
        unit: says_test || has_unseen_code,
        doc: has_block || has_other_docs || has_unseen_code,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_write_a_test_is_seen() {
        for (code, unit, doc) in [
            (include_str!("../../template/lib.rs"), false, false),
            ("/// The shortest way.\nfn fastest() {}", false, false),
            ("#[test] fn a() {}", true, false),
            ("#[cfg(all(unix, test))] mod a;", true, false),
            ("intcode::make_tests!();", true, false),
            ("    /// ```\n    /// a()\n    /// ```", false, true),
            ("//! A\n//!\n//!     a()", false, true),
            ("#![doc = include_str!(\"a.md\")]", false, true),
            ("include!(\"a.in\");", true, true),
        ] {
            let kinds = in_code(code);
            assert_eq!((kinds.unit, kinds.doc), (unit, doc), "{code}");
        }
    }
}
