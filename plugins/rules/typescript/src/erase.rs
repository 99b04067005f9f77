//! Turns TypeScript into JavaScript by overwriting its types with spaces, so that every line and column stays.

use std::collections::HashSet;

use oxc_allocator::Allocator;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_span::{GetSpan, SourceType, Span};

const MODIFIERS: [&str; 7] = [
    "public",
    "private",
    "protected",
    "readonly",
    "override",
    "declare",
    "abstract",
];

pub struct Erased {
    pub code: String,
    /// What the code imports, each with its offset.
    pub specifiers: Vec<(String, usize)>,
}

#[derive(Debug)]
pub struct Fault {
    pub at: usize,
    pub message: String,
}

pub fn erase(text: &str, path: &str) -> Result<Erased, Fault> {
    let allocator = Allocator::default();
    let is_typescript = path.ends_with("ts");
    let parsed = Parser::new(
        &allocator,
        text,
        SourceType::mjs().with_typescript(is_typescript),
    )
    .parse();
    if let Some(error) = parsed.diagnostics.first() {
        let at = error
            .labels
            .first()
            .map_or(0, |label| label.offset() as usize);
        return Err(Fault {
            at,
            message: format!("syntax error: {}", error.message),
        });
    }
    let mut eraser = Eraser {
        text,
        marks: vec![None; text.len()],
        used: HashSet::new(),
        specifiers: Vec::new(),
        fault: None,
    };
    eraser.visit_program(&parsed.program);
    for statement in &parsed.program.body {
        if let Statement::ImportDeclaration(import) = statement {
            eraser.import(import, is_typescript);
        }
    }
    let overwrite = |(at, letter): (usize, char)| {
        eraser.marks[at]
            .filter(|_| !matches!(letter, '\n' | '\r'))
            .map_or(letter, char::from)
    };
    let code = text.char_indices().map(overwrite).collect();
    eraser.fault.map_or(
        Ok(Erased {
            code,
            specifiers: eraser.specifiers,
        }),
        Err,
    )
}

struct Eraser<'t> {
    text: &'t str,
    /// What to write in place of the character at each offset.
    marks: Vec<Option<u8>>,
    /// The names that are used as values.
    used: HashSet<String>,
    specifiers: Vec<(String, usize)>,
    fault: Option<Fault>,
}

impl Eraser<'_> {
    fn blank(&mut self, start: u32, end: u32) {
        self.marks[start as usize..end as usize].fill(Some(b' '));
    }

    /// Leaves a `;`, so that the neighbours do not run together.
    fn remove(&mut self, span: Span) {
        self.blank(span.start, span.end);
        self.marks[span.start as usize] = Some(b';');
    }

    /// Blanks the next character that is not white space, if it is one of `wanted`.
    fn blank_next(&mut self, from: u32, wanted: &[char]) {
        let rest = self.text[from as usize..].trim_start();
        if rest.starts_with(wanted) {
            self.marks[self.text.len() - rest.len()] = Some(b' ');
        }
    }

    fn remove_from_list(&mut self, span: Span) {
        self.blank(span.start, span.end);
        self.blank_next(span.end, &[',']);
    }

    fn blank_modifiers(&mut self, start: u32, end: u32) {
        let mut at = start;
        for word in self.text[start as usize..end as usize].split([' ', '\n', '\t']) {
            if MODIFIERS.contains(&word) {
                self.blank(at, at + word.len() as u32);
            }
            at += word.len() as u32 + 1;
        }
    }

    fn refuse(&mut self, span: Span, what: &str, instead: &str) {
        let message = format!(
            "{what} cannot be used, because rules run with their types erased; use {instead}"
        );
        self.fault.get_or_insert(Fault {
            at: span.start as usize,
            message,
        });
    }

    fn needs(&mut self, source: &StringLiteral) {
        self.specifiers
            .push((source.value.to_string(), source.span.start as usize));
    }

    /// As in TypeScript, a name that is never used as a value is not imported.
    fn import(&mut self, import: &ImportDeclaration, is_typescript: bool) {
        let all: Vec<_> = import.specifiers.iter().flatten().collect();
        let unused: Vec<Span> = all
            .iter()
            .filter(|one| is_typescript && !self.used.contains(one.local().name.as_str()))
            .map(|one| one.span())
            .collect();
        if import.import_kind.is_type() || (!all.is_empty() && unused.len() == all.len()) {
            return self.remove(import.span);
        }
        unused
            .into_iter()
            .for_each(|span| self.remove_from_list(span));
        self.needs(&import.source);
    }
}

fn is_only_a_type(declaration: &Declaration) -> bool {
    match declaration {
        Declaration::TSTypeAliasDeclaration(_) | Declaration::TSInterfaceDeclaration(_) => true,
        Declaration::FunctionDeclaration(function) => function.body.is_none(),
        other => other.declare(),
    }
}

impl<'a> Visit<'a> for Eraser<'_> {
    fn visit_statement(&mut self, statement: &Statement<'a>) {
        let text = &self.text[statement.span().start as usize..statement.span().end as usize];
        let mut words = text
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty());
        let is_export = statement.is_module_declaration() && words.next() == Some("export");
        match (statement, words.next()) {
            (Statement::ImportDeclaration(_), _) => {}
            _ if statement.as_declaration().is_some_and(is_only_a_type) => {
                self.remove(statement.span())
            }
            (_, Some("type" | "interface" | "declare"))
                if is_export && !text[6..].trim_start().starts_with('{') =>
            {
                self.remove(statement.span())
            }
            (_, Some("function")) if is_export && !text.ends_with('}') => {
                self.remove(statement.span())
            }
            _ => walk::walk_statement(self, statement),
        }
    }

    fn visit_declaration(&mut self, declaration: &Declaration<'a>) {
        match declaration {
            Declaration::VariableDeclaration(_)
            | Declaration::FunctionDeclaration(_)
            | Declaration::ClassDeclaration(_) => walk::walk_declaration(self, declaration),
            Declaration::TSEnumDeclaration(_) => {
                self.refuse(declaration.span(), "enum", "an object with `as const`")
            }
            _ => self.refuse(declaration.span(), "namespace or import =", "a module"),
        }
    }

    fn visit_module_declaration(&mut self, declaration: &ModuleDeclaration<'a>) {
        if let Some(source) = declaration.source() {
            self.needs(source);
        }
        walk::walk_module_declaration(self, declaration);
    }

    fn visit_export_specifier(&mut self, specifier: &ExportSpecifier<'a>) {
        if specifier.export_kind.is_type() {
            self.remove_from_list(specifier.span)
        } else {
            walk::walk_export_specifier(self, specifier)
        }
    }

    fn visit_identifier_reference(&mut self, reference: &IdentifierReference<'a>) {
        self.used.insert(reference.name.to_string());
    }

    fn visit_ts_type_annotation(&mut self, annotation: &TSTypeAnnotation<'a>) {
        let before = self.text[..annotation.span.start as usize].trim_end();
        let start = if before.ends_with(['?', '!']) {
            before.len() as u32 - 1
        } else {
            annotation.span.start
        };
        self.blank(start, annotation.span.end);
        // No line may end between an arrow function's parameters and its arrow, so the bracket moves down.
        if before.ends_with(')')
            && self.text[before.len()..annotation.span.end as usize].contains('\n')
        {
            self.marks[before.len() - 1] = Some(b' ');
            self.marks[self
                .text
                .floor_char_boundary(annotation.span.end as usize - 1)] = Some(b')');
        }
    }

    fn visit_ts_type_parameter_declaration(&mut self, parameters: &TSTypeParameterDeclaration<'a>) {
        self.blank(parameters.span.start, parameters.span.end);
    }

    fn visit_ts_type_parameter_instantiation(
        &mut self,
        arguments: &TSTypeParameterInstantiation<'a>,
    ) {
        self.blank(arguments.span.start, arguments.span.end);
    }

    fn visit_ts_this_parameter(&mut self, this: &TSThisParameter<'a>) {
        self.remove_from_list(this.span);
    }

    fn visit_ts_as_expression(&mut self, cast: &TSAsExpression<'a>) {
        self.blank(cast.expression.span().end, cast.span.end);
        self.visit_expression(&cast.expression);
    }

    fn visit_ts_satisfies_expression(&mut self, check: &TSSatisfiesExpression<'a>) {
        self.blank(check.expression.span().end, check.span.end);
        self.visit_expression(&check.expression);
    }

    fn visit_ts_non_null_expression(&mut self, assertion: &TSNonNullExpression<'a>) {
        self.blank(assertion.span.end - 1, assertion.span.end);
        self.visit_expression(&assertion.expression);
    }

    fn visit_ts_type_assertion(&mut self, cast: &TSTypeAssertion<'a>) {
        self.blank(cast.span.start, cast.expression.span().start);
        self.visit_expression(&cast.expression);
    }

    fn visit_formal_parameter(&mut self, parameter: &FormalParameter<'a>) {
        if parameter.has_modifier() {
            self.refuse(
                parameter.span,
                "a parameter property",
                "a field, assigned in the constructor",
            );
        }
        self.blank_next(parameter.pattern.span().end, &['?']);
        walk::walk_formal_parameter(self, parameter);
    }

    fn visit_class(&mut self, class: &Class<'a>) {
        if class.r#abstract {
            self.blank_modifiers(class.span.start, class.body.span.start);
        }
        if let Some(first) = class.implements.first() {
            let keyword = self.text[..first.span.start as usize]
                .rfind("implements")
                .unwrap_or_default();
            self.blank(keyword as u32, class.body.span.start);
        }
        walk::walk_class(self, class);
    }

    fn visit_class_element(&mut self, element: &ClassElement<'a>) {
        let is_only_a_type = match element {
            ClassElement::TSIndexSignature(_) => true,
            ClassElement::MethodDefinition(method) => method.value.body.is_none(),
            ClassElement::PropertyDefinition(property) => property.declare || element.is_abstract(),
            _ => false,
        };
        if is_only_a_type {
            return self.remove(element.span());
        }
        if let Some(key) = element.property_key() {
            self.blank_modifiers(element.span().start, key.span().start);
            self.blank_next(key.span().end, &['?', '!']);
        }
        walk::walk_class_element(self, element);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// TypeScript, and the JavaScript that it is without its spaces.
    const CASES: [(&str, &str); 10] = [
        (
            "let é: Map<'ü', number> = new Map<string, number>()",
            "leté=newMap()",
        ),
        (
            "const f = <T,>(a?: T, b = 1 as number): a is T => a!",
            "constf=(a,b=1)=>a",
        ),
        (
            "const g = (): {\n a: 1 } => ({ a: 1 } satisfies object)",
            "constg=()=>({a:1})",
        ),
        ("interface A { a: 1 }", ";"),
        ("export type B<T> = T | null", ";"),
        ("import type { C } from './c'", ";"),
        (
            "import { D, type E, d } from './d'; d(<D>1)",
            "import{d}from'./d';d(1)",
        ),
        (
            "function h(this: Window, a?): void\nfunction h(...all: any[]) {}",
            ";functionh(...all){}",
        ),
        (
            "abstract class K<T> extends L<T> implements M { private readonly a?: T; abstract b(): void }",
            "classKextendsL{a;;}",
        ),
        ("declare const n: number", ";"),
    ];

    #[test]
    fn types_are_erased() {
        for (typescript, expected) in CASES {
            assert_eq!(
                erase(typescript, "a.ts")
                    .unwrap()
                    .code
                    .split_whitespace()
                    .collect::<String>(),
                expected
            );
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn the_result_is_javascript_with_the_same_lines_and_columns(cases in prop::sample::subsequence(CASES.to_vec(), 1..10).prop_shuffle()) {
            let text = cases.iter().map(|(typescript, _)| *typescript).collect::<Vec<_>>().join("\n");
            let code = erase(&text, "a.ts").unwrap().code;
            let widths = |text: &str| text.split('\n').map(|line| line.chars().count()).collect::<Vec<_>>();
            prop_assert_eq!(widths(&code), widths(&text));
            prop_assert!(erase(&code, "a.js").is_ok());
        }
    }
}
