//! A valid text of each kind, for a fuzzer to start from.

use std::path::PathBuf;
use std::{env, fs, io};

type Target = fn(&[u8]);

pub const ALL: [(&str, Target, &[&str]); 6] = [
    ("cubes", crate::cubes, &[".#.\n..#\n###\n", "\u{feff}  ##\r\n  .#\r\n"]),
    ("life", crate::life, LIFE),
    (
        "names",
        crate::names,
        &["2024/1", "1.5GiB", "B36/S23:T10,20", "23/3", "1.2e3", "1_000", "wrap"],
    ),
    ("pages", crate::pages, PAGES),
    ("stored", crate::stored, STORED),
    (
        "util",
        crate::util,
        &["{} {}: {}\n1 a: b\n", "p={} v={}\np=1,2 v=3 -4\n", "\nesenew\n\nne,s\n", LETTER],
    ),
];

const LIFE: &[&str] = &[
    "judge\n3 3\n0 1 0\n0 1 0\n0 1 0\n",
    "json\n[[0,1,0],[0,0,1],[1,1,1]]",
    "rle\n#CXRLE Pos=-1,2 Gen=7\nx = 3, y = 3, rule = B36/S23:T8,9\nbo$2bo$3o!\n",
    "mc\n!Name\n.O\n..O\nOOO\n",
    "picture\n#Life 1.05\n#N\n#P -1 -1\n.*\n..*\n***\n",
    "cells\n#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "rle\n[M2]\n#R B3/S23\n#G 4\n.*$..*$***$\n4 0 1 1 0\n5 2 0 0 2\n",
];

const PAGES: &[&str] = &[
    "<article class=\"day-desc\"><h2>--- Day 1: Sums ---</h2><p>For example:</p>\
     <pre><code>1 &lt; 2\n<em>3</em>\n</code></pre><ul><li><code>4 5</code> gives <code><em>6</em></code>.</li></ul>\
     </article><p>Your puzzle answer was <code>7</code>.</p><a href=\"/2020/auth/login\">in</a>",
    "<article>That's not the right answer; your answer is too low. Please wait 5 minutes.</article>",
    "session=abc123",
];

const STORED: &[&str] = &[
    "format = 1\npart1 = 1 # mine\n[[case]]\noptions = { n = 1, a = true }\npart2 = '''\n#.\n.#\n'''\n",
    "[[guess]]\npart = 1\nanswer = \"9\"\nverdict = \"too high\"\n",
    "[[proposal]]\npart = 2\ninput = \"1\"\nanswer = \"2\"\n",
];

const LETTER: &str = "\n#..#\n#..#\n####\n#..#\n#..#\n#..#\n";

/// Writes the seeds of the target `name` into the folder that the command line gives.
pub fn write_seeds(name: &str) -> io::Result<()> {
    let folder = env::args_os().nth(1).map(PathBuf::from);
    let folder = folder.ok_or_else(|| io::Error::other("expected the folder of the corpus"))?;
    fs::create_dir_all(&folder)?;
    let seeds = ALL.iter().filter(|target| target.0 == name).flat_map(|target| target.2);
    seeds
        .zip(1..)
        .try_for_each(|(seed, number)| fs::write(folder.join(format!("seed-{number}")), seed))
}
