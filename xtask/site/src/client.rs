//! Requests to the site: spaced, limited in time, and never redirected.

use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow};
use flate2::read::GzDecoder;
use store::{Day, Workspace};
use ureq::http;
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::{Agent, Body, Proxy};

use crate::clock::Clock;
use crate::token::Token;
use crate::{page, print, settings};

/// The site answers within a second, except in the rush when a day unlocks.
const TIMEOUT: Duration = Duration::from_secs(20);

pub struct Client {
    pub token: Token,
    base: String,
    agent: Agent,
    clock: Clock,
    /// The file whose time is that of the last request, from any process.
    stamp: PathBuf,
    gap: Duration,
}

pub struct Response {
    pub status: u16,
    /// Whether the `Content-Type` says that the body is a page.
    pub says_html: bool,
    /// Whether the body has a `Content-Encoding` that was not asked for.
    pub packed: bool,
    /// Whether the body reached an end that the server marked. A closed connection is no such end.
    pub is_whole: bool,
    pub body: Vec<u8>,
    /// The body as text that is safe to quote.
    pub text: String,
}

impl Client {
    pub fn from_environment(
        workspace: &Workspace,
        clock: Clock,
        contact: Option<&str>,
    ) -> Result<Self> {
        let (token, base) = (Token::find()?, settings::base()?);
        let contact = contact.unwrap_or_else(|| {
            print::note(
                "the site asks who maintains a tool; give `repository` under \
                 [workspace.package] in Cargo.toml, or set AOC_CONTACT",
            );
            "no contact set"
        });
        let agent = agent(contact, settings::proxy(&base, settings::variable)?, TIMEOUT);
        let stamp = workspace.path("inputs/.last-request");
        Ok(Self { token, base, agent, clock, stamp, gap: settings::gap() })
    }

    pub fn page(&self, day: Day) -> Result<Response> {
        self.request(day, "", |url, cookie| self.agent.get(url).header("Cookie", cookie).call())
    }

    pub fn input(&self, day: Day) -> Result<Response> {
        self.request(day, "/input", |url, cookie| {
            self.agent.get(url).header("Cookie", cookie).call()
        })
    }

    pub fn answer(&self, day: Day, part: usize, answer: &str) -> Result<Response> {
        let form = [("level", &*part.to_string()), ("answer", answer)];
        self.request(day, "/answer", |url, cookie| {
            self.agent.post(url).header("Cookie", cookie).send_form(form)
        })
    }

    fn request(
        &self,
        day: Day,
        path: &str,
        send: impl FnOnce(&str, &str) -> Result<http::Response<Body>, ureq::Error>,
    ) -> Result<Response> {
        self.clock.ensure_unlocked(day)?;
        let url = format!("{}/{}/day/{}{path}", self.base, day.year, day.day);
        self.wait_for_turn().with_context(|| self.stamp.display().to_string())?;
        let response = send(&url, &self.token.cookie()).map_err(Into::into);
        let response = response.and_then(|response| self.read(response));
        response.map_err(|error| anyhow!("{url}: {}", self.token.hide(&error.to_string())))
    }

    fn read(&self, response: http::Response<Body>) -> Result<Response> {
        let (head, body) = response.into_parts();
        let header = |name| {
            let value = head.headers.get(name).and_then(|value| value.to_str().ok());
            value.unwrap_or_default().to_ascii_lowercase()
        };
        // Each of these three makes it an error if the end is missing.
        let (is_gzip, has_length) =
            (header("content-encoding") == "gzip", !header("content-length").is_empty());
        let is_whole = is_gzip || has_length || header("transfer-encoding") == "chunked";
        let reader = body.into_reader();
        let body = if is_gzip {
            page::read_bytes(GzDecoder::new(reader))
        } else {
            page::read_bytes(reader)
        }?;
        Ok(Response {
            status: head.status.as_u16(),
            says_html: header("content-type").contains("html"),
            packed: !matches!(&*header("content-encoding"), "" | "identity" | "gzip"),
            is_whole,
            text: self.token.hide(&String::from_utf8_lossy(&body)),
            body,
        })
    }

    fn wait_for_turn(&self) -> Result<()> {
        let stamp = cli_base::take_turn(&self.stamp, "is about to ask the site")?;
        // An empty file is one that has just been made.
        let metadata = stamp.metadata()?;
        if metadata.len() > 0 {
            sleep(self.gap.saturating_sub(metadata.modified()?.elapsed().unwrap_or_default()));
        }
        stamp.set_len(1)?;
        Ok(stamp.set_modified(SystemTime::now())?)
    }
}

fn agent(contact: &str, proxy: Option<Proxy>, timeout: Duration) -> Agent {
    // This fails only if it has been done already.
    #[allow(deprecated, reason = "the post-quantum provider is a far larger C build")]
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
        let ((proxy, proxy_address), (_silent, address)) = (listen(), listen());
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
