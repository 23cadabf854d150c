//! Which server to talk to and how, from the environment and the workspace's manifest.

use std::env;
use std::net::IpAddr;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail, ensure};
use cli_base::output;
use ureq::Proxy;
use ureq::http::Uri;
use xtask_core::{Project, git};

use crate::Clock;

/// The site asks tools to space out their requests.
const GAP: Duration = Duration::from_secs(5);

/// The first of these variables that is set names the proxy.
const PROXY_VARIABLES: [&str; 6] =
    ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];

/// A variable of the environment that is set and not empty.
pub fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

/// The server's URL, without a slash at its end.
pub fn base() -> Result<String> {
    let base = variable("AOC_BASE_URL").unwrap_or("https://adventofcode.com".to_owned());
    let uri: Uri = base.parse().context("AOC_BASE_URL is no URL")?;
    let is_safe = is_loopback(&base) || uri.scheme_str() == Some("https");
    ensure!(is_safe, "AOC_BASE_URL must be https, or the token would travel in the clear");
    Ok(base.trim_end_matches('/').to_owned())
}

fn is_loopback(base: &str) -> bool {
    let Ok(uri) = base.parse::<Uri>() else { return false };
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
}

pub fn clock() -> Clock {
    let since_1970 = for_tests("AOC_TEST_NOW", variable);
    Clock::starting_at(since_1970.map(|seconds| SystemTime::UNIX_EPOCH + seconds))
}

/// The least time between two requests.
pub fn gap() -> Duration {
    for_tests("AOC_TEST_GAP", variable).unwrap_or(GAP)
}

/// Whole seconds in a variable that counts for a stand-in alone, so that it cannot hurry the site.
fn for_tests(name: &str, variable: impl Fn(&str) -> Option<String>) -> Option<Duration> {
    if !is_loopback(&variable("AOC_BASE_URL")?) {
        return None;
    }
    let seconds: u32 = variable(name)?.parse().ok()?;
    Some(Duration::from_secs(seconds.into()))
}

/// How the site's owner can reach whoever maintains this code: the workspace's `repository`, or else
/// `AOC_CONTACT`, or else the public repository that the tools come from.
pub fn contact(project: &Project) -> String {
    let repository = project.setting("package.repository").filter(|url| !url.is_empty());
    let chosen = repository.or_else(|| variable("AOC_CONTACT"));
    let Some(contact) = chosen.or_else(|| public_url_of_tools(project)) else {
        output::note(
            "the site asks who maintains a tool; give `repository` under [workspace.package] in \
             Cargo.toml, or set AOC_CONTACT",
        );
        return "no contact set".to_owned();
    };
    // A header holds printable ASCII alone.
    git::without_credentials(&contact).replace(|sign| !matches!(sign, ' '..='~'), "?")
}

/// Where the tools come from, if that is an `https` address, which the site's owner can open too.
fn public_url_of_tools(project: &Project) -> Option<String> {
    let url = match project.tools_url() {
        Some(url) => url,
        // A plain clone holds the tools itself. Trouble with git must not hold up a request.
        None => git::origin(&project.root).unwrap_or_default()?,
    };
    if url.starts_with("https://") { Some(url) } else { None }
}

/// The proxy on the way to `base`. One that is set but cannot be used is an error: `ureq` would pass
/// over it and connect directly.
pub fn proxy(base: &str, variable: impl Fn(&str) -> Option<String>) -> Result<Option<Proxy>> {
    if is_loopback(base) {
        return Ok(None);
    }
    for name in PROXY_VARIABLES {
        if let Some(url) = variable(name) {
            return Ok(Some(parse_proxy(name, &url)?));
        }
    }
    Ok(None)
}

/// The proxy at `url`, which is the value of the variable `name`.
fn parse_proxy(name: &str, url: &str) -> Result<Proxy> {
    // The URL is not shown, since it may hold a password.
    let Ok(proxy) = Proxy::new(url) else {
        bail!("{name}: expected the URL of an http, https, socks4 or socks5 proxy");
    };
    // `ureq` reads the exceptions in NO_PROXY only for a proxy that it finds by itself.
    match Proxy::try_from_env() {
        Some(with_exceptions) if with_exceptions.uri() == proxy.uri() => Ok(with_exceptions),
        _ => Ok(proxy),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An environment that has only these variables.
    fn only(variables: &[(&str, &str)]) -> impl Fn(&str) -> Option<String> {
        move |wanted| {
            let (_, value) = variables.iter().find(|(name, _)| *name == wanted)?;
            Some(value.to_string())
        }
    }

    #[test]
    fn a_proxy_is_used_or_refused_but_never_for_loopback() {
        let proxy_to = |base, url| proxy(base, only(&[("ALL_PROXY", url)]));
        let used = proxy_to("https://example.org", "socks5h://127.0.0.1:9").unwrap();
        assert_eq!(used.unwrap().port(), 9);
        assert!(proxy_to("http://[::1]:80", "socks5h://127.0.0.1:9").unwrap().is_none());
        let refused = proxy_to("https://example.org", "socks9://me:secret@127.0.0.1");
        let error = refused.unwrap_err().to_string();
        assert!(error.starts_with("ALL_PROXY: expected") && !error.contains("secret"));
    }

    #[test]
    fn test_settings_count_for_loopback_alone() {
        let no_gap = ("AOC_TEST_GAP", "0");
        let gap = |variables: &[_]| for_tests("AOC_TEST_GAP", only(variables));
        assert_eq!(gap(&[no_gap, ("AOC_BASE_URL", "http://127.0.0.1:80")]), Some(Duration::ZERO));
        assert_eq!(gap(&[no_gap, ("AOC_BASE_URL", "https://example.org")]), None);
        assert_eq!(gap(&[no_gap]), None);
    }
}
