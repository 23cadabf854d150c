//! The forms in which a solver may be used to getting its input.

/// What happens to the runner's text, which has `\n` line ends and is not trimmed.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Form {
    pub crlf: bool,
    pub trim: Trim,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Trim {
    #[default]
    Nothing,
    LastLineEnds,
    BothEnds,
}

impl Form {
    pub fn apply(self, text: &str) -> String {
        let text = as_the_runner_reads(text).replace('\n', if self.crlf { "\r\n" } else { "\n" });
        match self.trim {
            Trim::Nothing => text,
            Trim::LastLineEnds => text.trim_end_matches(['\r', '\n']).to_owned(),
            Trim::BothEnds => text.trim().to_owned(),
        }
    }

    /// Code that does to the `&str` in `text` what [`Form::apply`] does, and gives a `&str`.
    pub fn code(self, text: &str) -> String {
        let text = format!("{text}{}", self.trimming().0);
        if self.crlf { format!(r#"&*{text}.replace('\n', "\r\n").leak()"#) } else { text }
    }

    /// Completes the sentence "The solver gets its text …".
    pub fn describe(self) -> String {
        format!("{}{}", self.trimming().1, if self.crlf { " and with CRLF" } else { "" })
    }

    fn trimming(self) -> (&'static str, &'static str) {
        match self.trim {
            Trim::Nothing => ("", "untrimmed"),
            Trim::LastLineEnds => (r".trim_end_matches('\n')", "without the last line end"),
            Trim::BothEnds => (".trim()", "trimmed"),
        }
    }
}

/// The text as the runner reads it from a file.
pub fn as_the_runner_reads(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}
