//! Running git, and the URLs of repositories.

use std::path::{self, Path};
use std::process::Command;

use anyhow::{Context, Result};

use crate::cargo::output_of;

/// Runs git in a folder, and gives what it printed. If git fails, the error has its message.
pub fn run(folder: &Path, args: &[&str]) -> Result<String> {
    let mut git = Command::new("git");
    git.args(args).current_dir(folder);
    output_of(&mut git).with_context(|| format!("git failed in {}", folder.display()))
}

/// Whether this very folder is the top of a repository. A folder that is not may still lie inside
/// someone else's repository, of which git would speak.
pub fn is_clone(folder: &Path) -> bool {
    folder.join(".git").exists()
}

/// The URL that `folder` was cloned from, in the form that [`url_of`] gives. There is none if the
/// folder is no clone, or has no remote named `origin`.
pub fn origin(folder: &Path) -> Result<Option<String>> {
    if !is_clone(folder) {
        return Ok(None);
    }
    let remotes = run(folder, &["remote"])?;
    if !remotes.lines().any(|remote| remote == "origin") {
        return Ok(None);
    }
    let place = run(folder, &["remote", "get-url", "origin"])?;
    Ok(Some(url_of(&place, folder)))
}

/// Takes the user name and the password out of a URL. Any other text stays as it is.
pub fn without_credentials(url: &str) -> String {
    match Url::parse(url) {
        Some(url) => format!("{}://{}", url.scheme, url.host_and_path),
        None => url.to_owned(),
    }
}

/// Turns whatever git takes for a repository into a URL that cargo accepts, and that holds no
/// secret. A relative path starts at `base`.
pub fn url_of(place: &str, base: &Path) -> String {
    if let Some(url) = Url::parse(place) {
        // Ssh cannot log in without the name. In any other URL, the name may be a token.
        return match url.user {
            Some(user) if url.scheme == "ssh" => format!("ssh://{user}@{}", url.host_and_path),
            _ => without_credentials(place),
        };
    }
    // One letter before the colon is a drive of Windows.
    if let Some((login, path)) = place.split_once(':')
        && login.len() > 1
        && !login.contains(['/', '\\'])
    {
        return ssh_url(login, path);
    }
    file_url(&base.join(place))
}

/// `SCHEME://USER:PASSWORD@HOST/PATH`, without the password.
struct Url<'a> {
    scheme: &'a str,
    user: Option<&'a str>,
    host_and_path: &'a str,
}

impl<'a> Url<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let (scheme, rest) = text.split_once("://")?;
        let path_start = rest.find('/').unwrap_or(rest.len());
        let Some(at) = rest[..path_start].rfind('@') else {
            return Some(Self { scheme, user: None, host_and_path: rest });
        };
        let user = rest[..at].split(':').next();
        Some(Self { scheme, user, host_and_path: &rest[at + 1..] })
    }
}

/// The URL for git's short form `USER@HOST:PATH`.
///
/// A relative path starts in the user's home folder, which a URL calls `/~/`. A hosting service,
/// where everyone logs in as `git`, has no home folders.
fn ssh_url(login: &str, path: &str) -> String {
    let is_in_home = !path.starts_with(['/', '~']) && !login.starts_with("git@");
    if is_in_home {
        format!("ssh://{login}/~/{path}")
    } else {
        format!("ssh://{login}/{}", path.trim_start_matches('/'))
    }
}

fn file_url(path: &Path) -> String {
    let path = path::absolute(path).unwrap_or_default();
    let mut url = String::from(if cfg!(windows) { "file:///" } else { "file://" });
    for character in path.to_string_lossy().chars() {
        match character {
            '%' | ' ' | '#' | '?' => url += &format!("%{:X}", u32::from(character)),
            path::MAIN_SEPARATOR => url.push('/'),
            _ => url.push(character),
        }
    }
    url
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn url(place: &str) -> String {
        url_of(place, Path::new("."))
    }

    #[test]
    fn every_form_that_git_takes_becomes_a_url_without_secrets() {
        assert_eq!(url("https://me:secret@example.org/a@b.git"), "https://example.org/a@b.git");
        assert_eq!(url("git@example.org:me/tools.git"), "ssh://git@example.org/me/tools.git");
        assert_eq!(url("ssh://git@example.org:22/tools"), "ssh://git@example.org:22/tools");
        assert_eq!(url("ssh://me:secret@example.org/tools"), "ssh://me@example.org/tools");
        let local = url("my #1");
        assert!(local.starts_with("file:///") && local.ends_with("/my%20%231"), "{local}");
    }

    #[test]
    fn a_path_in_a_home_folder_stays_there() {
        assert_eq!(url("me@box:repos/t.git"), "ssh://me@box/~/repos/t.git");
        assert_eq!(url("me@box:~you/t.git"), "ssh://me@box/~you/t.git");
        assert_eq!(url("me@box:/repos/t.git"), "ssh://me@box/repos/t.git");
    }

    #[test]
    fn credentials_go_and_an_address_stays() {
        assert_eq!(without_credentials("https://token@example.org"), "https://example.org");
        assert_eq!(without_credentials("ssh://me:a@b@example.org/c"), "ssh://example.org/c");
        assert_eq!(without_credentials("me@example.org"), "me@example.org");
    }

    #[test]
    fn a_missing_origin_is_no_error_and_a_damaged_repository_is_one() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        assert_eq!(origin(folder).unwrap(), None);
        run(folder, &["init"]).unwrap();
        assert_eq!(origin(folder).unwrap(), None);
        run(folder, &["remote", "add", "origin", "https://me:secret@example.org/t"]).unwrap();
        assert_eq!(origin(folder).unwrap().unwrap(), "https://example.org/t");

        fs::write(folder.join(".git/config"), "[damaged").unwrap();
        let error = format!("{:#}", origin(folder).unwrap_err());
        assert!(error.contains(".git/config"), "{error}");
    }
}
