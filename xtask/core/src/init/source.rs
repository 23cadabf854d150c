//! Where a new workspace takes the tools from, as a URL that cargo accepts.

use std::path::{self, Path};
use std::process::Command;

use anyhow::{Context, Result};

use crate::cargo::output_of;
use crate::exit::Usage;
use crate::project::Project;

/// The URL, and why it was chosen.
pub fn choose(project: &Project, given: Option<String>) -> Result<(String, &'static str)> {
    let root = project.path(".");
    // A workspace that is no repository may still lie inside someone else's.
    let git = |args: &str| {
        let mut command = Command::new("git");
        root.join(".git")
            .exists()
            .then(|| output_of(command.args(args.split(' ')).current_dir(&root)).ok())?
    };
    let given = given.map(|place| (url_of(&place, Path::new(".")), "as you asked"));
    let chosen = given
        .or_else(|| Some((project.tools_url()?, "as here")))
        .or_else(|| Some((url_of(&git("remote get-url origin")?, &root), "this clone's origin")))
        .or_else(|| Some((url_of(&git("rev-parse --show-toplevel")?, &root), "this clone")));
    chosen
        .context(Usage("this is no git clone; say where the tools come from with --git URL".into()))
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
            let path =
                path::absolute(base.join(place)).unwrap_or(place.into()).display().to_string();
            let path = if cfg!(windows) { format!("/{}", path.replace('\\', "/")) } else { path };
            format!(
                "file://{}",
                path.replace('%', "%25")
                    .replace(' ', "%20")
                    .replace('#', "%23")
                    .replace('?', "%3F")
            )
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
