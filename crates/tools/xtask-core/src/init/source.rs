//! Where a new workspace takes the tools from.

use std::path::Path;

use anyhow::{Result, ensure};
use cli_base::exit::usage;

use crate::{Project, git};

pub struct Source {
    /// A URL that cargo accepts, and that holds no secret.
    pub url: String,
    /// Why this URL was chosen.
    pub reason: &'static str,
}

impl Source {
    pub fn choose(project: &Project, given: Option<&str>) -> Result<Self> {
        if let Some(place) = given {
            return Ok(Self { url: git::url_of(place, Path::new(".")), reason: "as you asked" });
        }
        if let Some(url) = project.tools_url() {
            return Ok(Self { url, reason: "as here" });
        }

        let root = project.path(".");
        let advice = "this is no git clone; say where the tools come from with --git URL";
        ensure!(git::is_clone(&root), usage(advice));
        if let Some(url) = git::origin(&root)? {
            return Ok(Self { url, reason: "this clone's origin" });
        }
        let clone = git::run(&root, &["rev-parse", "--show-toplevel"])?;
        Ok(Self { url: git::url_of(&clone, &root), reason: "this clone" })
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
                "the tools come over ssh, for which the new workflow has no key. Cargo needs a \
                 running ssh-agent, and does not read ~/.ssh/config unless you set \
                 CARGO_NET_GIT_FETCH_WITH_CLI=true. If there is an https URL, name it with --git",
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
