//! A puzzle's page: its title, the text of each part, and the answers that the site has accepted.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::html::{self, Block, Kind, Section};

pub struct Page {
    /// One, or two once the first is solved.
    pub parts: Vec<Part>,
}

pub struct Part {
    pub blocks: Vec<Block>,
    pub accepted: Option<String>,
}

/// The page is no puzzle's, or the site has changed.
#[derive(Debug, thiserror::Error)]
#[error("unknown layout: expected one or two <article class=\"day-desc\">, found {0}")]
pub struct UnknownLayout(usize);

/// All of a page or another reply. The site's largest are a hundredth of the limit.
pub fn read_bytes(source: impl Read) -> Result<Vec<u8>> {
    const LIMIT: usize = 4 << 20;
    let mut bytes = Vec::new();
    source.take(LIMIT as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= LIMIT, "it is larger than the limit of {} MiB", LIMIT >> 20);
    Ok(bytes)
}

impl Page {
    pub fn read(file: &Path) -> Result<Self> {
        let read = || Self::parse(&String::from_utf8_lossy(&read_bytes(File::open(file)?)?));
        read().with_context(|| file.display().to_string())
    }

    pub fn parse(html: &str) -> Result<Self> {
        let mut parts = Vec::new();
        let mut sections = html::sections(html).into_iter().peekable();
        while let Some(section) = sections.next() {
            let mut classes = section.article.as_deref().unwrap_or_default().split_whitespace();
            if classes.any(|class| class == "day-desc") && !section.blocks.is_empty() {
                // The answer follows its article, so a puzzle's own text cannot pass for it.
                let after = sections.next_if(|next| next.article.is_none());
                parts.push(Part { blocks: section.blocks, accepted: after.and_then(accepted) });
            }
        }
        ensure!(matches!(parts.len(), 1 | 2), UnknownLayout(parts.len()));
        Ok(Self { parts })
    }

    /// From the heading `--- Day 7: Title ---`.
    pub fn title(&self) -> Option<String> {
        let heading = self.parts[0].blocks.iter().find(|it| it.kind == Kind::Heading)?.words();
        let title = heading.split_once(": ")?.1;
        let title = title.strip_suffix("---").unwrap_or(title).trim();
        (!title.is_empty()).then(|| title.to_owned())
    }

    /// The accepted answer of `part` (1 or 2).
    pub fn accepted(&self, part: usize) -> Option<&str> {
        self.parts.get(part - 1)?.accepted.as_deref()
    }
}

fn accepted(after: Section) -> Option<String> {
    let says_so = |block: &&Block| block.words().starts_with("Your puzzle answer was");
    let answer = after.blocks.iter().find(says_so)?.codes().next()?;
    Some(answer.trim().to_owned()).filter(|answer| !answer.is_empty())
}
