//! Finds the examples whose answers the author's tests state.
//!
//! It follows a test's `let`s and constants to each `assert_eq!(part1(&parse(TEXT)), ANSWER)`.
//! Whatever it does not understand gives no example, and stays a unit test like the rest.

use std::collections::{BTreeMap, BTreeSet};

use syn::punctuated::Punctuated;
use syn::{Expr, Item, Lit, Pat, Stmt, Token};

use super::named_files::included;
use crate::read::solution::{Function, Solution};
use crate::read::tree::{File, has_attribute, last_name};
use crate::read::{Source, data};

#[derive(Debug, PartialEq)]
pub struct Example {
    pub text: String,
    pub answers: [Option<String>; 2],
}

pub fn stated(solution: &Solution, source: &Source) -> Vec<Example> {
    let Some(file) = solution.main_file(&source.files) else { return Vec::new() };
    let is_custom = solution.solvers.iter().any(|solver| solver.custom_call.is_some());
    if is_custom
        || solution.crlf
        || source.reached_by(solution, &[]).into_iter().any(differs_in_tests)
    {
        return Vec::new();
    }
    let mut reader = Reader { solution, source, file, names: BTreeMap::new(), claims: Vec::new() };
    reader.items(file.top_items(), true);

    let mut examples: Vec<Example> = Vec::new();
    for Claim { text, .. } in &reader.claims {
        // The runner has to hand the solver the very text that the test does.
        let is_trimmed = match &*solution.trimming {
            "" => true,
            r".trim_end_matches('\n')" => !text.ends_with('\n'),
            _ => text.trim() == text,
        };
        let is_fit = is_trimmed && !text.trim().is_empty() && !text.contains(['\r', '\0']);
        let answers = [1, 2].map(|part| reader.answer(text, part));
        let is_new = examples.iter().all(|example| example.text != *text);
        if is_fit && is_new && !solution.has_input(text) && answers != [None, None] {
            examples.push(Example { text: text.clone(), answers });
        }
    }
    examples
}

/// Whether more than the tests themselves is compiled differently for them, as a grid's size may be.
fn differs_in_tests(file: &File) -> bool {
    let tokens = &file.tokens;
    let is_for_a_module = |at: usize| {
        let mut next = at + 7;
        while tokens.is(next, "# [") {
            next = tokens.closing(next + 1) + 1;
        }
        ["mod", "pub mod", "use", "extern"].iter().any(|item| tokens.is(next, item))
    };
    ["debug_assertions", "cfg ! ( test", "not ( test"].iter().any(|mark| tokens.has(mark))
        || !tokens.find("# [ cfg ( test ) ]").all(is_for_a_module)
}

/// That a solver, by its index, gives this answer for this text.
struct Claim {
    solver: usize,
    text: String,
    answer: String,
}

#[derive(Clone)]
enum Value {
    /// A string or a number.
    Text(String),
    /// What the generator of this name makes of a text.
    Parsed(String, String),
    /// What the solvers of these indices, which are one function, make of a text.
    Answer(Vec<usize>, String),
}

struct Reader<'a> {
    solution: &'a Solution,
    source: &'a Source,
    file: &'a File,
    /// What is in scope. A name without a value hides any earlier one.
    names: BTreeMap<String, Option<Value>>,
    claims: Vec<Claim>,
}

impl Reader<'_> {
    /// The answer, if the tests state the same one for each of the part's solvers.
    fn answer(&self, text: &str, part: u8) -> Option<String> {
        let solvers = &self.solution.solvers;
        let claims =
            || self.claims.iter().filter(|it| it.text == text && solvers[it.solver].part == part);
        let answers: BTreeSet<&String> = claims().map(|claim| &claim.answer).collect();
        let tested: BTreeSet<usize> = claims().map(|claim| claim.solver).collect();
        let all = solvers.iter().filter(|solver| solver.part == part).count();
        let answer = answers.first().filter(|_| answers.len() == 1 && tested.len() == all)?;
        (!answer.is_empty() && !answer.contains('\n')).then(|| answer.to_string())
    }

    fn items(&mut self, items: &[Item], is_top: bool) {
        let outside = self.names.clone();
        items.iter().for_each(|item| self.define(item, is_top));
        for item in items {
            match item {
                Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) => {
                    self.items(items, false)
                }
                // Another attribute may be `ignore` or `should_panic`.
                Item::Fn(test) if has_attribute(&test.attrs, "test") => {
                    let is_harmless =
                        |it: &syn::Attribute| matches!(&*last_name(it.path()), "test" | "doc");
                    if test.attrs.iter().all(is_harmless) {
                        self.test(&test.block.stmts);
                    }
                }
                _ => {}
            }
        }
        self.names = outside;
    }

    fn define(&mut self, item: &Item, is_top: bool) {
        let (name, value) = match item {
            Item::Const(item) => (&item.ident, self.value(&item.expr)),
            Item::Static(item) => (&item.ident, self.value(&item.expr)),
            Item::Fn(item) if !is_top && !has_attribute(&item.attrs, "test") => {
                (&item.sig.ident, None)
            }
            _ => return,
        };
        self.names.insert(name.to_string(), value);
    }

    fn test(&mut self, statements: &[Stmt]) {
        let outside = self.names.clone();
        for statement in statements {
            match statement {
                Stmt::Item(item) => self.define(item, false),
                Stmt::Local(local) => {
                    let pattern =
                        if let Pat::Type(typed) = &local.pat { &typed.pat } else { &local.pat };
                    let Pat::Ident(name) = pattern else { break };
                    let init = local.init.as_ref().filter(|_| name.mutability.is_none());
                    let value = init.and_then(|init| self.value(&init.expr));
                    self.names.insert(name.ident.to_string(), value);
                }
                Stmt::Macro(syn::StmtMacro { mac, .. })
                | Stmt::Expr(Expr::Macro(syn::ExprMacro { mac, .. }), _) => {
                    self.assertion(mac);
                }
                // It may set a `static` that the solver reads.
                Stmt::Expr(..) => break,
            }
        }
        self.names = outside;
    }

    fn assertion(&mut self, call: &syn::Macro) -> Option<()> {
        let sides = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated).ok()?;
        let mut sides = sides.iter().filter(|_| last_name(&call.path) == "assert_eq");
        if let (Value::Answer(solvers, text), Value::Text(answer))
        | (Value::Text(answer), Value::Answer(solvers, text)) =
            (self.value(sides.next()?)?, self.value(sides.next()?)?)
        {
            let claim = |solver| Claim { solver, text: text.clone(), answer: answer.clone() };
            self.claims.extend(solvers.into_iter().map(claim));
        }
        Some(())
    }

    fn value(&self, expression: &Expr) -> Option<Value> {
        let text = match expression {
            Expr::Reference(syn::ExprReference { expr, .. })
            | Expr::Paren(syn::ExprParen { expr, .. })
            | Expr::Try(syn::ExprTry { expr, .. }) => return self.value(expr),
            Expr::Path(name) => return self.names.get(&local_name(&name.path)?)?.clone(),
            Expr::Call(call) => return self.call(call),
            Expr::Lit(literal) => match &literal.lit {
                Lit::Str(text) => text.value(),
                Lit::ByteStr(bytes) => String::from_utf8(bytes.value()).ok()?,
                Lit::Int(number) => number.base10_digits().to_owned(),
                _ => return None,
            },
            Expr::Unary(syn::ExprUnary { op: syn::UnOp::Neg(_), expr, .. }) => {
                format!("-{}", self.text(expr)?)
            }
            Expr::Macro(call) => {
                let package = &self.source.package.folder;
                let path = included(package, self.file, self.file.tokens_of(call).start)?;
                let inside = path.strip_prefix(package).unwrap_or(&path);
                data::text(&path).filter(|_| !data::is_private(inside))?
            }
            Expr::MethodCall(call) => match &*call.method.to_string() {
                "trim" => self.text(&call.receiver)?.trim().to_owned(),
                "trim_end" => self.text(&call.receiver)?.trim_end().to_owned(),
                "unwrap" | "expect" | "as_str" | "as_bytes" | "to_string" | "to_owned" | "into" => {
                    return self.value(&call.receiver);
                }
                _ => return None,
            },
            _ => return None,
        };
        Some(Value::Text(text))
    }

    fn text(&self, expression: &Expr) -> Option<String> {
        if let Value::Text(text) = self.value(expression)? { Some(text) } else { None }
    }

    fn call(&self, call: &syn::ExprCall) -> Option<Value> {
        let Expr::Path(syn::ExprPath { path, .. }) = &*call.func else { return None };
        let arguments = Vec::from_iter(&call.args);
        if matches!(&*last_name(path), "read_file" | "read_file_part") {
            return self.example_file(&arguments).map(Value::Text);
        }
        let [argument] = arguments[..] else { return None };
        let argument = self.value(argument)?;
        if matches!(self.file.text_of(path), "Some" | "Ok" | "String::from") {
            return Some(argument);
        }
        let name = local_name(path).filter(|name| !self.names.contains_key(name))?;
        let is_named =
            |function: &Option<Function>, name| function.as_ref().map(|it| &it.name) == name;
        let solvers = &self.solution.solvers;
        let (generator, text) = match argument {
            Value::Text(text) if solvers.iter().any(|it| is_named(&it.generator, Some(&name))) => {
                return Some(Value::Parsed(name, text));
            }
            Value::Text(text) => (None, text),
            Value::Parsed(generator, text) => (Some(generator), text),
            Value::Answer(..) => return None,
        };
        let is_called = |&at: &usize| {
            solvers[at].function.name == name
                && is_named(&solvers[at].generator, generator.as_ref())
        };
        Some(Value::Answer((0..solvers.len()).filter(is_called).collect(), text))
    }

    /// What the template's `read_file("examples", DAY)` or `read_file_part("examples", DAY, 2)` gives.
    fn example_file(&self, arguments: &[&Expr]) -> Option<String> {
        let (folder, numbers) = arguments.split_first()?;
        let number = |expression: &&Expr| match self.file.text_of(*expression) {
            "DAY" => Some(self.solution.day),
            number => number.parse().ok(),
        };
        let numbers = numbers.iter().filter(|it| self.file.text_of(**it) != "YEAR");
        let numbers: Vec<u8> = numbers.map(number).collect::<Option<_>>()?;
        let folder = self.text(folder)?;
        let is_meant = |path: &&std::path::PathBuf| {
            path.iter().any(|name| *name == *folder) && data::plain_numbers(path) == numbers
        };
        let [path] = Vec::from_iter(self.solution.examples.iter().filter(is_meant))[..] else {
            return None;
        };
        data::text(&self.source.package.folder.join(path))
    }
}

/// The name in `part1` or `super::part1`.
fn local_name(path: &syn::Path) -> Option<String> {
    let mut before = path.segments.iter().rev().skip(1);
    before.all(|segment| segment.ident == "super").then(|| last_name(path))
}
