//! Where a new workspace takes the tools from, as a URL that cargo accepts.

use std::path::{self, Path};

use anyhow::Result;
use cli_base::exit::usage;

use crate::Project;
use crate::cargo::git;

/// The URL, and why it was chosen.
pub fn choose(project: &Project, given: Option<String>) -> Result<(String, &'static str)> {
    let root = project.path(".");
    // A workspace that is no repository may still lie inside someone else's.
    let is_clone = root.join(".git").exists();
    let ask_git = |args| Some(url_of(&is_clone.then(|| git(&root, args))?.ok()?, &root));
    let chosen = given
        .map(|place| (url_of(&place, Path::new(".")), "as you asked"))
        .or_else(|| Some((project.tools_url()?, "as here")))
        .or_else(|| Some((ask_git("remote get-url origin")?, "this clone's origin")))
        .or_else(|| Some((ask_git("rev-parse --show-toplevel")?, "this clone")));
    let advice = "this is no git clone; say where the tools come from with --git URL";
    chosen.ok_or_else(|| usage(advice))
}

/// Git also takes a path, which may be relative to `base`, and `USER@HOST:PATH`.
fn url_of(place: &str, base: &Path) -> String {
    match (place.split_once("://"), place.split_once(':')) {
        // A password or a token must not get into a file that is published.
        (Some((scheme @ ("http" | "https"), rest)), _) => {
            let host_end = rest.find('/').unwrap_or(rest.len());
            format!("{scheme}://{}", &rest[rest[..host_end].rfind('@').map_or(0, |at| at + 1)..])
        }
        (Some(_), _) => place.to_owned(),
        // One letter before the colon is a drive of Windows.
        (None, Some((host, path))) if host.len() > 1 && !host.contains(['/', '\\']) => {
            format!("ssh://{host}/{}", path.trim_start_matches('/'))
        }
        (None, _) => {
            let path = path::absolute(base.join(place)).unwrap_or_default().display().to_string();
            let path = if cfg!(windows) { format!("/{}", path.replace('\\', "/")) } else { path };
            let escape = |path: String, c: char| path.replace(c, &format!("%{:X}", c as u8));
            format!("file://{}", "% #?".chars().fold(path, escape))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_that_git_takes_becomes_a_url_without_secrets() {
        let url = |place| url_of(place, Path::new("."));
        assert_eq!(url("https://me:secret@example.org/a@b.git"), "https://example.org/a@b.git");
        assert_eq!(url("git@example.org:me/tools.git"), "ssh://git@example.org/me/tools.git");
        assert_eq!(url("ssh://git@example.org:22/tools"), "ssh://git@example.org:22/tools");
        let local = url("my #1");
        assert!(local.starts_with("file:///") && local.ends_with("/my%20%231"), "{local}");
    }
}
