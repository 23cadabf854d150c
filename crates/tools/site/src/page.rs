//! A puzzle's page: its title, the text of each part, and the answers that the site has accepted.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::html::{self, Block, Kind, Section};

pub struct Page {
    /// One part, or two once the first is solved.
    pub parts: Vec<Part>,
    /// The digest of the HTML, by which the record of the account knows this page.
    pub digest: String,
}

pub struct Part {
    pub blocks: Vec<Block>,
    pub accepted: Option<String>,
}

/// The page is no puzzle's, or the site has changed.
#[derive(Debug, thiserror::Error)]
#[error("unknown layout: expected one or two <article class=\"day-desc\">, found {0}")]
pub struct UnknownLayout(usize);

/// Reads all of a page or another reply. The site's largest are a hundredth of the limit.
pub fn read_bytes(source: impl Read) -> Result<Vec<u8>> {
    const LIMIT: usize = 4 << 20;
    let mut bytes = Vec::new();
    source.take(LIMIT as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= LIMIT, "it is larger than the limit of {} MiB", LIMIT >> 20);
    Ok(bytes)
}

impl Page {
    pub fn read(path: &Path) -> Result<Self> {
        let name = || path.display().to_string();
        let file = File::open(path).with_context(name)?;
        let bytes = read_bytes(file).with_context(name)?;
        Self::parse(&String::from_utf8_lossy(&bytes)).with_context(name)
    }

    pub fn parse(html: &str) -> Result<Self> {
        let mut parts = Vec::new();
        let mut sections = html::sections(html).into_iter().peekable();
        while let Some(section) = sections.next() {
            if !is_part(&section) {
                continue;
            }
            // The answer stands after its article, so a puzzle's own text cannot pass for it.
            let after = sections.next_if(|next| next.article.is_none());
            let accepted = after.as_ref().and_then(accepted_answer);
            parts.push(Part { blocks: section.blocks, accepted });
        }
        ensure!(matches!(parts.len(), 1 | 2), UnknownLayout(parts.len()));
        Ok(Self { parts, digest: store::digest(html) })
    }

    /// The title in the heading `--- Day 7: Title ---`.
    pub fn title(&self) -> Option<String> {
        let heading = self.parts[0].blocks.iter().find(|block| block.kind == Kind::Heading)?;
        let words = heading.words();
        let (_day, rest) = words.split_once(": ")?;
        let title = rest.strip_suffix("---").unwrap_or(rest).trim();
        if title.is_empty() { None } else { Some(title.to_owned()) }
    }

    pub fn has_part_2(&self) -> bool {
        self.parts.len() == 2
    }

    /// The answer that the page shows for `part` (1 or 2). The page may be any account's.
    pub fn accepted(&self, part: usize) -> Option<&str> {
        self.parts.get(part - 1)?.accepted.as_deref()
    }
}

fn is_part(section: &Section) -> bool {
    let Some(classes) = &section.article else { return false };
    classes.split_whitespace().any(|class| class == "day-desc") && !section.blocks.is_empty()
}

/// The code in "Your puzzle answer was `…`".
fn accepted_answer(section: &Section) -> Option<String> {
    let tells_answer = |block: &&Block| block.words().starts_with("Your puzzle answer was");
    let code = section.blocks.iter().find(tells_answer)?.codes().next()?;
    let answer = code.trim();
    if answer.is_empty() { None } else { Some(answer.to_owned()) }
}
