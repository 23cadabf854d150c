//! Which server to talk to and how, from the environment and the workspace's manifest.

use std::env;
use std::net::IpAddr;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use ureq::Proxy;
use ureq::http::Uri;
use xtask_core::Project;

use crate::Clock;

/// The site asks tools to space out their requests.
const GAP: Duration = Duration::from_secs(5);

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

pub fn gap() -> Duration {
    for_tests("AOC_TEST_GAP", variable).unwrap_or(GAP)
}

/// Whole seconds in a variable that counts for a stand-in alone, so that it cannot hurry the site.
fn for_tests(name: &str, variable: impl Fn(&str) -> Option<String>) -> Option<Duration> {
    variable("AOC_BASE_URL").filter(|base| is_loopback(base))?;
    Some(Duration::from_secs(variable(name)?.parse::<u32>().ok()?.into()))
}

/// How the site's owner can reach whoever maintains this code: the workspace's `repository`, or else
/// `AOC_CONTACT`, or else the public repository that the tools come from.
pub fn contact(project: &Project) -> String {
    let repository = project.setting("package.repository").filter(|url| !url.is_empty());
    // A URL with `@` has a user name in it, and perhaps a password.
    let tools = project.tools_url().filter(|url| url.starts_with("https:") && !url.contains('@'));
    let Some(contact) = repository.or(variable("AOC_CONTACT")).or(tools) else {
        let advice =
            "give `repository` under [workspace.package] in Cargo.toml, or set AOC_CONTACT";
        cli_base::output::note(format!("the site asks who maintains a tool; {advice}"));
        return "no contact set".to_owned();
    };
    // A header holds printable ASCII alone.
    contact.replace(|c| !matches!(c, ' '..='~'), "?")
}

/// The proxy on the way to `base`. One that is set but cannot be used is an error: `ureq` would pass
/// over it and connect directly.
pub fn proxy(base: &str, variable: impl Fn(&str) -> Option<String>) -> Result<Option<Proxy>> {
    let names =
        ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];
    let first = names.into_iter().find_map(|name| Some((name, variable(name)?)));
    let Some((name, url)) = first.filter(|_| !is_loopback(base)) else { return Ok(None) };
    // The URL is not shown, since it may hold a password.
    let expected = format!("{name}: expected the URL of an http, https, socks4 or socks5 proxy");
    let proxy = Proxy::new(&url).ok().context(expected)?;
    // This is the same proxy, together with the exceptions in NO_PROXY.
    let with_exceptions = Proxy::try_from_env().filter(|other| other.uri() == proxy.uri());
    Ok(Some(with_exceptions.unwrap_or(proxy)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proxy_is_used_or_refused_but_never_for_loopback() {
        let port = |base: &str, url: &str| {
            let proxy = proxy(base, |name| (name == "ALL_PROXY").then(|| url.to_owned()));
            proxy.map(|proxy| proxy.map(|proxy| proxy.port())).map_err(|error| error.to_string())
        };
        assert_eq!(port("https://example.org", "socks5h://127.0.0.1:9"), Ok(Some(9)));
        assert_eq!(port("http://[::1]:80", "socks5h://127.0.0.1:9"), Ok(None));
        let error = port("https://example.org", "socks9://me:secret@127.0.0.1").unwrap_err();
        assert!(error.starts_with("ALL_PROXY: expected") && !error.contains("secret"));
    }

    #[test]
    fn test_settings_count_for_loopback_alone() {
        let gap = |base: Option<&str>| {
            let variable = |name: &str| if name == "AOC_BASE_URL" { base } else { Some("0") };
            for_tests("AOC_TEST_GAP", |name| variable(name).map(str::to_owned))
        };
        assert_eq!(gap(Some("http://127.0.0.1:80")), Some(Duration::ZERO));
        assert_eq!((gap(Some("https://example.org")), gap(None)), (None, None));
    }
}
