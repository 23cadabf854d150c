//! Requests to the site: spaced, limited in time, and never redirected.

use std::env;
use std::fs::OpenOptions;
use std::net::IpAddr;
use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow, bail, ensure};
use store::{Day, Workspace};
use ureq::http::{self, Uri};
use ureq::{Agent, Body};

use crate::print;
use crate::token::Token;

pub struct Client {
    pub base: String,
    pub token: Token,
    /// How the site's owner can reach whoever runs this.
    pub contact: Option<String>,
    /// The file whose time is that of the last request, from any process.
    pub stamp: PathBuf,
    pub gap: Duration,
    pub timeout: Duration,
}

pub struct Response {
    pub status: u16,
    pub body: Vec<u8>,
    /// The body as text that is safe to quote.
    pub text: String,
}

impl Client {
    pub fn from_environment(workspace: &Workspace) -> Result<Self> {
        let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let client = Self {
            base: variable("AOC_BASE_URL").unwrap_or("https://adventofcode.com".to_owned()),
            token: Token::find()?,
            contact: variable("AOC_CONTACT"),
            stamp: workspace.path("inputs/.last-request"),
            gap: Duration::from_secs(5),
            timeout: Duration::from_secs(20),
        };
        if client.contact.is_none() {
            print::aside(
                "note: the site asks tools for a contact; set AOC_CONTACT to your email or repository",
            );
        }
        Ok(client)
    }

    pub fn input(&self, day: Day) -> Result<Response> {
        self.request(day, "input", |agent, url, cookie| {
            agent.get(url).header("Cookie", cookie).call()
        })
    }

    pub fn answer(&self, day: Day, part: usize, answer: &str) -> Result<Response> {
        let form = [("level", &*part.to_string()), ("answer", answer)];
        self.request(day, "answer", |agent, url, cookie| {
            agent.post(url).header("Cookie", cookie).send_form(form)
        })
    }

    fn request(
        &self,
        day: Day,
        page: &str,
        send: impl FnOnce(&Agent, &str, &str) -> Result<http::Response<Body>, ureq::Error>,
    ) -> Result<Response> {
        if let Ok(left) = day.unlocks().duration_since(SystemTime::now()) {
            let (hours, minutes, seconds) =
                (left.as_secs() / 3600, left.as_secs() / 60 % 60, left.as_secs() % 60);
            bail!("{day} unlocks at 05:00 UTC on its day, in {hours}h {minutes}m {seconds}s");
        }
        let (agent, url) = (
            self.agent()?,
            format!("{}/{}/day/{}/{page}", self.base.trim_end_matches('/'), day.year, day.day),
        );
        self.wait_for_turn().with_context(|| self.stamp.display().to_string())?;
        let exchange = || {
            let mut response = send(&agent, &url, &self.token.cookie())?;
            Ok((response.status().as_u16(), response.body_mut().read_to_vec()?))
        };
        let (status, body) = exchange().map_err(|error: ureq::Error| {
            anyhow!("{url}: {}", self.token.hide(&error.to_string()))
        })?;
        Ok(Response { status, text: self.token.hide(&String::from_utf8_lossy(&body)), body })
    }

    fn agent(&self) -> Result<Agent> {
        let base: Uri = self.base.parse().context("AOC_BASE_URL is no URL")?;
        let host = base.host().unwrap_or_default().trim_matches(['[', ']']);
        let local =
            host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback());
        ensure!(
            local || base.scheme_str() == Some("https"),
            "AOC_BASE_URL must be https, or the token would travel in the clear"
        );
        // This fails only if it has been done already.
        #[allow(deprecated, reason = "the post-quantum provider is a far larger C build")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let contact = self.contact.as_deref().unwrap_or("no contact set");
        let config = Agent::config_builder()
            .user_agent(format!("rust-puzzle-workspace/{} ({contact})", env!("CARGO_PKG_VERSION")))
            .timeout_global(Some(self.timeout))
            .http_status_as_error(false)
            .max_redirects(0);
        Ok(if local { config.proxy(None) } else { config }.build().into())
    }

    fn wait_for_turn(&self) -> Result<()> {
        let stamp =
            OpenOptions::new().write(true).create(true).truncate(false).open(&self.stamp)?;
        stamp.lock()?;
        // An empty file is one that has just been made.
        let metadata = stamp.metadata()?;
        if metadata.len() > 0 {
            sleep(self.gap.saturating_sub(metadata.modified()?.elapsed().unwrap_or_default()));
        }
        stamp.set_len(1)?;
        Ok(stamp.set_modified(SystemTime::now())?)
    }
}
