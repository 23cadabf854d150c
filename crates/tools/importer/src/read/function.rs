//! What the importer knows of one of the author's functions.
//!
//! ```text
//! fn part1<'a>(grid: &'a mut Grid) -> io::Result<u32> { count(grid.rows()) }
//!
//! parameters   `grid`, of the type `&mutGrid`
//! output       `io::Result<u32>`
//! body         `count`, `grid` and the punctuation, but not `rows`
//! ```

use std::collections::BTreeSet;

use syn::{Block, FnArg};

use super::file::FreeFunction;
use super::{File, Module};

#[derive(Clone, PartialEq)]
pub struct Function {
    pub module: Module,
    pub name: String,
    /// The file and line, for messages.
    pub place: String,
    pub parameters: Vec<Parameter>,
    /// The tokens in the body, except for the names of methods and fields.
    pub body: BTreeSet<String>,
    /// The return type as the author wrote it, or `()`.
    pub output: String,
}

#[derive(Clone, PartialEq)]
pub struct Parameter {
    pub name: String,
    /// The type, with no spaces and no lifetimes.
    pub ty: String,
}

/// What a function's value is wrapped in.
pub enum Gives {
    Value,
    Option,
    Result,
}

impl Function {
    pub fn new(file: &File, function: &FreeFunction) -> Self {
        let signature = &function.syntax.sig;
        let line = signature.ident.span().start().line;
        let parameters = signature.inputs.iter().filter_map(|input| Parameter::new(file, input));
        let output = file.text_of(&signature.output).strip_prefix("->").unwrap_or("()");
        Self {
            module: function.module.clone(),
            name: signature.ident.to_string(),
            place: format!("{}:{line}", file.name),
            parameters: parameters.collect(),
            body: tokens_in_body(file, &function.syntax.block),
            output: output.trim().to_owned(),
        }
    }

    /// Whether the body names the other function. Recursion does not count.
    pub fn calls(&self, other: &Self) -> bool {
        self.name != other.name && self.body.contains(&other.name)
    }

    /// What the name of the return type says. `io::Result<u8>` and `AocResult<u8>` are results too.
    pub fn gives(&self) -> Gives {
        let Some((name, _)) = self.output.split_once('<') else { return Gives::Value };
        let is_tuple = name.starts_with('(');
        if name == "Option" {
            Gives::Option
        } else if name.ends_with("Result") && !is_tuple {
            Gives::Result
        } else {
            Gives::Value
        }
    }

    /// The type of the first parameter, which is empty if there is none.
    pub fn takes(&self) -> &str {
        self.parameters.first().map_or("", |parameter| &parameter.ty)
    }

    /// Whether the first parameter has a type in which the input's text can be passed.
    pub fn takes_text(&self) -> bool {
        ["&str", "&[u8]", "String", "&String"].contains(&self.takes())
    }
}

impl Parameter {
    /// Reads a parameter other than `self`.
    fn new(file: &File, input: &FnArg) -> Option<Self> {
        let FnArg::Typed(typed) = input else { return None };
        let tokens = &file.tokens;
        let mut ty = String::new();
        for at in file.tokens_of(&typed.ty) {
            let is_lifetime = tokens.text(at) == "'" || tokens.previous(at) == "'";
            if !is_lifetime {
                ty += tokens.text(at);
            }
        }
        Some(Self { name: file.text_of(&typed.pat).to_owned(), ty })
    }
}

/// The block's tokens, except for each that follows a dot.
fn tokens_in_body(file: &File, block: &Block) -> BTreeSet<String> {
    let tokens = &file.tokens;
    let kept = file.tokens_of(block).filter(|&at| tokens.previous(at) != ".");
    kept.map(|at| tokens.text(at).to_owned()).collect()
}
