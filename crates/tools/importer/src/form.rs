//! The forms in which a solver may be used to getting its input.
//!
//! The runner's text has `\n` line ends and is not trimmed. A form says what happens to it then:
//!
//! ```text
//! the runner's text     " a\nb\n"
//! Trim::LastLineEnds    " a\nb"
//! Trim::BothEnds        "a\nb"
//! LineEnds::CrLf        " a\r\nb\r\n"
//! ```

/// The default form leaves the runner's text as it is.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Form {
    pub line_ends: LineEnds,
    pub trim: Trim,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum LineEnds {
    #[default]
    Lf,
    CrLf,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Trim {
    #[default]
    Nothing,
    LastLineEnds,
    BothEnds,
}

impl Form {
    /// Brings the text of a file into this form.
    pub fn apply(self, text: &str) -> String {
        let text = as_the_runner_reads(text);
        let text = match self.line_ends {
            LineEnds::Lf => text,
            LineEnds::CrLf => text.replace('\n', "\r\n"),
        };
        match self.trim {
            Trim::Nothing => text,
            Trim::LastLineEnds => text.trim_end_matches(['\r', '\n']).to_owned(),
            Trim::BothEnds => text.trim().to_owned(),
        }
    }

    /// Code that does what [`Form::apply`] does. Both `text` and the result are code for a `&str`.
    pub fn code(self, text: &str) -> String {
        let trimmed = match self.trim {
            Trim::Nothing => text.to_owned(),
            Trim::LastLineEnds => format!(r"{text}.trim_end_matches('\n')"),
            Trim::BothEnds => format!("{text}.trim()"),
        };
        match self.line_ends {
            LineEnds::Lf => trimmed,
            LineEnds::CrLf => format!(r#"&*{trimmed}.replace('\n', "\r\n").leak()"#),
        }
    }

    /// Completes the sentence "The solver gets its text …".
    pub fn describe(self) -> String {
        let trimming = match self.trim {
            Trim::Nothing => "untrimmed",
            Trim::LastLineEnds => "without the last line end",
            Trim::BothEnds => "trimmed",
        };
        match self.line_ends {
            LineEnds::Lf => trimming.to_owned(),
            LineEnds::CrLf => format!("{trimming} and with CRLF"),
        }
    }
}

/// The text as the runner reads it from a file.
pub fn as_the_runner_reads(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}
