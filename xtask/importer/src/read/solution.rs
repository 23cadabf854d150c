//! One solved day, in terms that hold for every layout.

use std::path::PathBuf;

use super::tree::{File, Module, last_name};

#[derive(Default)]
pub struct Solution {
    /// It is 0 while unknown.
    pub year: u16,
    pub day: u8,
    /// The modules that are this day's alone. A program of its own has the root here.
    pub modules: Vec<Module>,
    pub solvers: Vec<Solver>,
    /// What the author's tool does to the text, as method calls such as `.trim_end()`.
    pub trimming: String,
    /// The real input's path inside the package, and its text.
    pub input: Option<(PathBuf, String)>,
    /// Whether the solvers are used to getting `\r\n`, which the runner turns into `\n`.
    pub crlf: bool,
    /// The paths of its examples inside the package.
    pub examples: Vec<PathBuf>,
    /// Why it cannot be converted.
    pub fault: Option<String>,
}

/// A function that solves one part.
#[derive(Clone, Default)]
pub struct Solver {
    pub part: u8,
    /// The name of a second way to solve the part.
    pub variant: Option<String>,
    pub function: Function,
    /// What makes its input out of the text.
    pub generator: Option<Function>,
    /// Where the author's `main` prepares the input: the statements before the call, and its argument.
    pub custom_call: Option<(Vec<String>, String)>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Function {
    pub module: Module,
    pub name: String,
    pub takes_bytes: bool,
    pub gives: Gives,
    /// Its return type as the author wrote it.
    pub output: String,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Gives {
    Value,
    #[default]
    Option,
    Result,
}

impl Function {
    pub fn new(file: &File, module: &Module, signature: &syn::Signature) -> Self {
        let (gives, output) = match &signature.output {
            syn::ReturnType::Type(_, output) => (Gives::of(output), file.text_of(output)),
            syn::ReturnType::Default => (Gives::Value, "()"),
        };
        let takes_bytes = signature
            .inputs
            .first()
            .is_some_and(|first| file.tokens_of(first).any(|at| file.tokens.is(at, "[ u8 ]")));
        let (module, name) = (module.clone(), signature.ident.to_string());
        Self { module, name, takes_bytes, gives, output: output.to_owned() }
    }
}

impl Gives {
    fn of(output: &syn::Type) -> Self {
        let syn::Type::Path(syn::TypePath { path, .. }) = output else { return Self::Value };
        match &*last_name(path) {
            "Option" => Self::Option,
            "Result" => Self::Result,
            _ => Self::Value,
        }
    }
}

impl Solution {
    pub fn id(&self) -> String {
        store::Day { year: self.year, day: self.day }.id()
    }

    pub fn owns(&self, module: &[String]) -> bool {
        self.modules.iter().any(|own| module.starts_with(own))
    }

    pub fn is_program(&self) -> bool {
        self.owns(&[])
    }

    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        self.solvers.iter().flat_map(|solver| solver.generator.iter().chain([&solver.function]))
    }

    /// The day's own file that has all its functions, if there is one. `PUZZLE` goes at its end.
    pub fn main_file<'a>(&self, files: &'a [File]) -> Option<&'a File> {
        let has_all = |file: &File| self.functions().all(|it| it.module == file.module);
        files.iter().find(|file| self.owns(&file.module) && has_all(file))
    }

    /// Whether `text` is the real input, with whatever line ends.
    pub fn has_input(&self, text: &str) -> bool {
        self.input.as_ref().is_some_and(|(_, input)| input.trim().lines().eq(text.trim().lines()))
    }
}
