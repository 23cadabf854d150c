//! Reading a file that a person has saved.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};
use puzzle::Text;

/// Its text, read as a puzzle's input is.
pub fn text(path: &Path) -> Result<String> {
    let read = || Text::open(File::open(path)?, Default::default())?.into_string();
    read().with_context(|| path.display().to_string())
}
