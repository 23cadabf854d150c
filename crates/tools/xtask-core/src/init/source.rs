//! Where a new workspace takes the tools from.

use std::path::Path;

use anyhow::{Result, ensure};
use cli_base::exit::usage_error;

use crate::{Project, git};

pub struct Source {
    /// A URL that cargo accepts, and that holds no secret.
    pub url: String,
    /// Why this URL was chosen, in words for the user.
    pub reason: &'static str,
}

impl Source {
    /// Takes the first of these that exists:
    ///
    /// 1. the place `given` with `--git`
    /// 2. the URL that this workspace takes its own tools from, if `init` has made it
    /// 3. the `origin` of this clone
    /// 4. the folder of this clone
    pub fn choose(project: &Project, given: Option<&str>) -> Result<Self> {
        if let Some(place) = given {
            return Ok(Self { url: git::url_of(place, Path::new(".")), reason: "as you asked" });
        }
        if let Some(url) = project.tools_url() {
            return Ok(Self { url, reason: "where this workspace takes them from" });
        }

        let root = project.path(".");
        let advice = "this is no git clone; say where the tools come from with --git URL";
        ensure!(git::is_clone(&root), usage_error(advice));
        if let Some(url) = git::origin(&root)? {
            return Ok(Self { url, reason: "this clone's origin" });
        }
        let clone_root = git::run(&root, &["rev-parse", "--show-toplevel"])?;
        Ok(Self { url: git::url_of(&clone_root, &root), reason: "this clone" })
    }

    /// Says why cargo may not reach the URL, although git does on this machine.
    pub fn warning(&self) -> Option<&'static str> {
        let (scheme, _) = self.url.split_once(':')?;
        match scheme {
            "file" => Some(
                "the tools come from a local path, which a second machine will not have; \
                 name a URL with --git, or put one into the new Cargo.toml",
            ),
            "ssh" => Some(
                "the tools come over ssh, and the new workspace's GitHub workflow has no key for \
                 that. Cargo needs a running ssh-agent, and does not read ~/.ssh/config unless you \
                 set CARGO_NET_GIT_FETCH_WITH_CLI=true. If there is an https URL, name it with --git",
            ),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn warning(place: &str) -> Option<&'static str> {
        Source { url: git::url_of(place, Path::new(".")), reason: "" }.warning()
    }

    #[test]
    fn a_url_that_only_works_here_gets_a_warning() {
        assert!(warning("me@box:repos/t.git").unwrap().contains("~/.ssh/config"));
        assert!(warning("ssh://git@example.org/t.git").unwrap().contains("no key"));
        assert!(warning("../tools").unwrap().contains("a second machine"));
        assert_eq!(warning("https://example.org/t.git"), None);
    }
}
