//! One solved day, in terms that hold for every layout.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::{Claim, File, Module, paths};
use crate::form::Form;

#[derive(Default)]
pub struct Solution {
    /// The year is 0 while it is unknown.
    pub year: u16,
    pub day: u8,
    /// The modules that are this day's alone. A program or library of its own has the root here.
    pub modules: Vec<Module>,
    /// The module that gets the constant `PUZZLE`.
    pub home: Module,
    pub solvers: Vec<Solver>,
    /// What cargo-aoc is documented to do to the text. Other layouts have no such rule.
    pub cargo_aoc_form: Option<Form>,
    /// The real input's path and its text.
    pub input: Option<(PathBuf, String)>,
    /// The day's example files that are public.
    pub examples: Vec<PathBuf>,
    pub claims: Vec<Claim>,
    /// Why the day may give other answers than it did at home.
    pub remarks: Vec<String>,
    /// Why the day cannot be converted.
    pub fault: Option<String>,
}

/// A function that solves one part.
#[derive(Clone, PartialEq)]
pub struct Solver {
    pub part: u8,
    /// The name of a second way to solve the part.
    pub variant: Option<String>,
    pub function: Function,
    /// What makes the function's input out of the text.
    pub parser: Option<Function>,
    /// How the author's `main` called the function, if `main` did more than pass the text on.
    pub replay: Option<Replay>,
}

/// Code from the author's `main`, with the runner's text in place of the file that `main` read.
#[derive(Clone, Default, PartialEq)]
pub struct Replay {
    /// The statements that prepare the arguments, each after its place in `main`.
    pub statements: Vec<(usize, String)>,
    pub arguments: String,
}

#[derive(Clone, PartialEq)]
pub struct Function {
    pub module: Module,
    pub name: String,
    /// The file and line, for messages.
    pub place: String,
    /// The name and the type of each parameter. A type has no spaces and no lifetimes.
    pub parameters: Vec<(String, String)>,
    /// The tokens in the body, except for the names of methods and fields.
    pub body: BTreeSet<String>,
    /// The return type as the author wrote it, or `()`.
    pub output: String,
}

pub enum Gives {
    Value,
    Option,
    Result,
}

impl Function {
    pub fn new(file: &File, module: &Module, item: &syn::ItemFn) -> Self {
        let (tokens, signature) = (&file.tokens, &item.sig);
        let output = file.text_of(&signature.output).strip_prefix("->").unwrap_or("()").trim();
        let body = file.tokens_of(&item.block).filter(|&at| tokens.previous(at) != ".");
        let parameter = |parameter: &syn::FnArg| {
            let syn::FnArg::Typed(syn::PatType { pat, ty, .. }) = parameter else { return None };
            let is_lifetime = |at| tokens.text(at) == "'" || tokens.previous(at) == "'";
            let ty = file.tokens_of(ty).filter(|&at| !is_lifetime(at)).map(|at| tokens.text(at));
            Some((file.text_of(pat).to_owned(), ty.collect()))
        };
        Self {
            module: module.clone(),
            name: signature.ident.to_string(),
            place: format!("{}:{}", file.name, signature.ident.span().start().line),
            parameters: signature.inputs.iter().filter_map(parameter).collect(),
            body: body.map(|at| tokens.text(at).to_owned()).collect(),
            output: output.to_owned(),
        }
    }

    pub fn calls(&self, other: &Self) -> bool {
        self.name != other.name && self.body.contains(&other.name)
    }

    /// What the name of the return type says. `io::Result<u8>` and `AocResult<u8>` are results too.
    pub fn gives(&self) -> Gives {
        match self.output.split_once('<') {
            Some(("Option", _)) => Gives::Option,
            Some((name, _)) if name.ends_with("Result") && !name.starts_with('(') => Gives::Result,
            _ => Gives::Value,
        }
    }

    /// The type of the first parameter.
    pub fn takes(&self) -> &str {
        self.parameters.first().map_or("", |(_, ty)| ty)
    }

    /// Whether the first parameter has a type in which the input's text can be passed.
    pub fn takes_text(&self) -> bool {
        ["&str", "&[u8]", "String", "&String"].contains(&self.takes())
    }
}

impl Solution {
    pub fn id(&self) -> String {
        store::Day { year: self.year, day: self.day }.id()
    }

    pub fn title(&self) -> String {
        store::Day { year: self.year, day: self.day }.title()
    }

    pub fn owns(&self, module: &[String]) -> bool {
        self.modules.iter().any(|own| module.starts_with(own))
    }

    /// Whether the file may use this day's code. A parent names all its modules, which says nothing.
    pub fn is_named_in(&self, file: &File) -> bool {
        let others = self.modules.iter().filter(|module| !module.starts_with(&file.module));
        let is_of_year = paths::year_in(&file.module.join(" ")).is_none_or(|it| it == self.year);
        is_of_year && others.filter_map(|it| it.last()).any(|name| file.path_names.contains(name))
    }

    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        self.solvers.iter().flat_map(|solver| solver.parser.iter().chain([&solver.function]))
    }

    /// Each engine's name and parts, the usual engine first. A variant of one part is paired with
    /// the usual function for the other part.
    pub fn engines(&self) -> Vec<(&str, Vec<&Solver>)> {
        let variants = BTreeSet::from_iter(self.solvers.iter().map(|it| it.variant.as_deref()));
        let usual = if variants.contains(&Some("plain")) { "unnamed" } else { "plain" };
        let engine = |variant| {
            let rank = |it: &&Solver| (it.variant.as_deref() != variant, it.variant.is_some());
            let best = |part| self.solvers.iter().filter(|it| it.part == part).min_by_key(rank);
            (Option::unwrap_or(variant, usual), [1, 2].into_iter().filter_map(best).collect())
        };
        variants.into_iter().map(engine).collect()
    }
}
