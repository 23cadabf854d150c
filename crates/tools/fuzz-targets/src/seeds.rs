//! A valid text of each kind, for a fuzzer to start from.

use std::path::PathBuf;
use std::{env, fs, io};

pub struct Target {
    pub name: &'static str,
    #[cfg_attr(not(test), expect(dead_code, reason = "a fuzzer calls its target directly"))]
    pub run: fn(&[u8]),
    pub seeds: &'static [&'static str],
}

pub const TARGETS: [Target; 6] = [
    Target { name: "cubes", run: crate::cubes, seeds: CUBES },
    Target { name: "life", run: crate::life, seeds: LIFE },
    Target { name: "names", run: crate::names, seeds: NAMES },
    Target { name: "pages", run: crate::pages, seeds: PAGES },
    Target { name: "stored", run: crate::stored, seeds: STORED },
    Target { name: "util", run: crate::util, seeds: UTIL },
];

const CUBES: &[&str] = &[".#.\n..#\n###\n", "\u{feff}  ##\r\n  .#\r\n"];

const LIFE: &[&str] = &[
    "judge\n3 3\n0 1 0\n0 1 0\n0 1 0\n",
    "json\n[[0,1,0],[0,0,1],[1,1,1]]",
    "rle\n#CXRLE Pos=-1,2 Gen=7\nx = 3, y = 3, rule = B36/S23:T8,9\nbo$2bo$3o!\n",
    "mc\n!Name\n.O\n..O\nOOO\n",
    "picture\n#Life 1.05\n#N\n#P -1 -1\n.*\n..*\n***\n",
    "cells\n#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "rle\n[M2]\n#R B3/S23\n#G 4\n.*$..*$***$\n4 0 1 1 0\n5 2 0 0 2\n",
];

const NAMES: &[&str] = &["2024/1", "1.5GiB", "B36/S23:T10,20", "23/3", "1.2e3", "1_000", "wrap"];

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

const UTIL: &[&str] = &[
    "{} {}: {}\n1 a: b\n",
    "p={} v={}\np=1,2 v=3 -4\n",
    "\nesenew\n\nne,s\n",
    "\n#..#\n#..#\n####\n#..#\n#..#\n#..#\n",
];

/// Writes the seeds of the target `name` into the folder that the command line gives.
pub fn write_seeds(name: &str) -> io::Result<()> {
    let Some(folder) = env::args_os().nth(1).map(PathBuf::from) else {
        return Err(io::Error::other("expected the folder of the corpus"));
    };
    let Some(target) = TARGETS.iter().find(|target| target.name == name) else {
        return Err(io::Error::other(format!("the target {name} has no seeds")));
    };
    fs::create_dir_all(&folder)?;
    for (number, seed) in (1..).zip(target.seeds) {
        fs::write(folder.join(format!("seed-{number}")), seed)?;
    }
    Ok(())
}
