//! Requests to the site: spaced, limited in time, and never redirected.

use std::fs::File;
use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow};
use flate2::read::GzDecoder;
use store::Day;
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::{Agent, Body, Proxy, http};
use xtask_core::Project;

use crate::{Clock, Token, page, settings};

/// The site answers within a second, except in the rush when a day unlocks.
const TIMEOUT: Duration = Duration::from_secs(20);

pub struct Client {
    pub token: Token,
    base: String,
    agent: Agent,
    clock: Clock,
    /// The file whose time is that of the last request, from any process.
    stamp: PathBuf,
}

pub struct Response {
    pub status: u16,
    /// Whether the `Content-Type` says that the body is a page.
    pub says_html: bool,
    /// Whether the body has a `Content-Encoding` that was not asked for.
    pub has_unknown_encoding: bool,
    /// Whether the body reached an end that the server marked. A closed connection is no such end.
    pub is_whole: bool,
    pub body: Vec<u8>,
    /// The body as text that is safe to quote.
    pub text: String,
}

impl Client {
    pub fn from_environment(project: &Project, clock: Clock) -> Result<Self> {
        let token = Token::find()?;
        let base = settings::base()?;
        let proxy = settings::proxy(&base, settings::variable)?;
        let agent = agent(&settings::contact(project), proxy, TIMEOUT);
        Ok(Self { token, base, agent, clock, stamp: project.path("inputs/.last-request") })
    }

    /// Asks for `path` below the page of `day`. With a `form`, the request is a POST.
    pub fn request(&self, day: Day, path: &str, form: &[(&str, &str)]) -> Result<Response> {
        self.clock.ensure_unlocked(day)?;
        let url = format!("{}/{}/day/{}{path}", self.base, day.year, day.day);
        self.wait_for_turn().with_context(|| self.stamp.display().to_string())?;
        self.exchange(&url, form).map_err(|error| {
            let cause = self.token.hide(&error.to_string());
            anyhow!("{url}: {cause}")
        })
    }

    /// Makes one request, and reads the whole reply.
    fn exchange(&self, url: &str, form: &[(&str, &str)]) -> Result<Response> {
        let cookie = self.token.cookie();
        let response = if form.is_empty() {
            self.agent.get(url).header("Cookie", cookie).call()?
        } else {
            self.agent.post(url).header("Cookie", cookie).send_form(form.to_vec())?
        };
        self.read(response)
    }

    fn read(&self, response: http::Response<Body>) -> Result<Response> {
        let (head, body) = response.into_parts();
        let encoding = header(&head, "content-encoding");
        let body = if encoding == "gzip" {
            page::read_bytes(GzDecoder::new(body.into_reader()))?
        } else {
            page::read_bytes(body.into_reader())?
        };
        // Each of these marks the end of the body, so a body that was cut short has failed above.
        let is_whole = encoding == "gzip"
            || !header(&head, "content-length").is_empty()
            || header(&head, "transfer-encoding") == "chunked";
        Ok(Response {
            status: head.status.as_u16(),
            says_html: header(&head, "content-type").contains("html"),
            has_unknown_encoding: !matches!(encoding.as_str(), "" | "identity" | "gzip"),
            is_whole,
            text: self.token.hide(&String::from_utf8_lossy(&body)),
            body,
        })
    }

    /// Sleeps until the gap since any process's last request has passed, and notes the new time.
    fn wait_for_turn(&self) -> Result<()> {
        let lock = self.stamp.with_file_name(".locks/request");
        let _turn = cli_base::take_turn(&lock, "is about to ask the site")?;
        let stamp = File::options().write(true).create(true).truncate(false).open(&self.stamp)?;
        // The stamp is empty only when it has just been made, before the first request.
        let metadata = stamp.metadata()?;
        if metadata.len() > 0 {
            let since = metadata.modified()?.elapsed().unwrap_or_default();
            sleep(settings::gap().saturating_sub(since));
        }
        stamp.set_len(1)?;
        stamp.set_modified(SystemTime::now())?;
        Ok(())
    }
}

/// The value of a header in lower case. A header that is missing or is not text counts as empty.
fn header(head: &http::response::Parts, name: &str) -> String {
    let Some(value) = head.headers.get(name) else { return String::new() };
    value.to_str().unwrap_or_default().to_ascii_lowercase()
}

fn agent(contact: &str, proxy: Option<Proxy>, timeout: Duration) -> Agent {
    // Installing the provider fails only if one is installed already.
    #[allow(deprecated, reason = "rustls prefers another provider, which is a far larger C build")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let config = Agent::config_builder()
        .user_agent(format!("rust-puzzle-workspace/{} ({contact})", env!("CARGO_PKG_VERSION")))
        .tls_config(TlsConfig::builder().root_certs(roots()).build())
        .accept_encoding("gzip")
        .proxy(proxy)
        .timeout_global(Some(timeout))
        .http_status_as_error(false)
        .max_redirects(0)
        // A connection that is kept for the gap between requests may be dead, and lose an answer.
        .max_idle_connections(0);
    config.build().into()
}

/// The built-in root certificates and the system's, which is where a company puts its proxy's.
fn roots() -> RootCerts {
    let system = rustls_native_certs::load_native_certs().certs;
    let all = webpki_root_certs::TLS_SERVER_ROOT_CERTS.iter().chain(&system);
    all.map(|certificate| Certificate::from_der(certificate).to_owned()).into()
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::TcpListener;
    use std::thread;

    use super::*;

    fn listen() -> (TcpListener, String) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        (listener, address)
    }

    #[test]
    fn a_silent_server_times_out() {
        let (_silent, address) = listen();
        let agent = agent("", None, Duration::from_millis(100));
        let reply = agent.get(format!("http://{address}")).call();
        assert!(matches!(reply, Err(ureq::Error::Timeout(_))), "{reply:?}");
    }

    #[test]
    fn a_socks_proxy_carries_the_request() {
        let (proxy, proxy_address) = listen();
        let (_silent, address) = listen();
        thread::spawn(move || {
            let (mut stream, _) = proxy.accept().unwrap();
            let no_password: &[u8] = &[5, 0];
            let connected: &[u8] = &[5, 0, 0, 1, 127, 0, 0, 1, 0, 0];
            for reply in [no_password, connected, b"HTTP/1.1 204 X\r\n\r\n"] {
                assert!(stream.read(&mut [0; 1024]).unwrap() > 0);
                stream.write_all(reply).unwrap();
            }
        });
        let proxy = Proxy::new(&format!("socks5://{proxy_address}")).unwrap();
        let reply = agent("", Some(proxy), TIMEOUT).get(format!("http://{address}")).call();
        assert_eq!(reply.unwrap().status(), 204);
    }
}
