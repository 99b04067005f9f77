//! Walks the syntax tree of a module, and blanks each piece of it that only TypeScript knows.

use std::collections::HashSet;

use oxc_allocator::Allocator;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_span::{GetSpan, SourceType, Span};

use super::overlay::Overlay;

/// A module as JavaScript.
pub struct Erased {
    pub code: String,
    /// The imports that are left once the types are gone.
    pub imports: Vec<Import>,
}

/// A module's request for another.
pub struct Import {
    /// The text between the quotes, such as `./helpers`.
    pub specifier: String,
    pub offset: usize,
}

/// Why a module cannot be run, and the byte at which the trouble starts.
#[derive(Debug)]
pub struct Fault {
    pub offset: usize,
    pub message: String,
}

/// Turns a module into JavaScript. The ending of `path` says whether it is TypeScript.
pub fn erase(text: &str, path: &str) -> Result<Erased, Fault> {
    let allocator = Allocator::default();
    let source_type = SourceType::mjs().with_typescript(path.ends_with("ts"));
    let parsed = Parser::new(&allocator, text, source_type).parse();
    if let Some(error) = parsed.diagnostics.first() {
        let label = error.labels.first();
        return Err(Fault {
            offset: label.map_or(0, |label| label.offset() as usize),
            message: format!("syntax error: {}", error.message),
        });
    }
    let mut eraser = Eraser {
        text,
        source_type,
        overlay: Overlay::new(text),
        used_names: HashSet::new(),
        imports: Vec::new(),
        fault: None,
    };
    eraser.visit_program(&parsed.program);
    // Imports come last, because only now is it known which of their names are used as values.
    for statement in &parsed.program.body {
        if let Statement::ImportDeclaration(import) = statement {
            eraser.prune_import(import);
        }
    }
    if let Some(fault) = eraser.fault {
        return Err(fault);
    }
    Ok(Erased {
        code: eraser.overlay.apply(),
        imports: eraser.imports,
    })
}

struct Eraser<'t> {
    text: &'t str,
    source_type: SourceType,
    overlay: Overlay<'t>,
    /// The names that are used as values.
    used_names: HashSet<String>,
    imports: Vec<Import>,
    /// The first piece of TypeScript that cannot be erased.
    fault: Option<Fault>,
}

impl Eraser<'_> {
    fn refuse(&mut self, span: Span, what: &str, instead: &str) {
        let message = format!(
            "{what} cannot be used, because rules run with their types erased; use {instead}"
        );
        self.fault.get_or_insert(Fault {
            offset: span.start as usize,
            message,
        });
    }

    fn record_import(&mut self, source: &StringLiteral) {
        self.imports.push(Import {
            specifier: source.value.to_string(),
            offset: source.span.start as usize,
        });
    }

    /// Removes the imported names that are never used as values, as TypeScript does.
    fn prune_import(&mut self, import: &ImportDeclaration) {
        let mut unused = Vec::new();
        let mut is_any_kept = false;
        for specifier in import.specifiers.iter().flatten() {
            let is_used = self.used_names.contains(specifier.local().name.as_str());
            if is_used || !self.source_type.is_typescript() {
                is_any_kept = true;
            } else {
                unused.push(specifier.span());
            }
        }
        // An import that names nothing is there for its side effects, and stays.
        let is_wholly_unused = !unused.is_empty() && !is_any_kept;
        if import.import_kind.is_type() || is_wholly_unused {
            self.overlay.remove(import.span);
            return;
        }
        for span in unused {
            self.overlay.remove_from_list(span);
        }
        self.record_import(&import.source);
    }
}

fn declares_only_a_type(declaration: &Declaration) -> bool {
    match declaration {
        Declaration::TSTypeAliasDeclaration(_) | Declaration::TSInterfaceDeclaration(_) => true,
        Declaration::FunctionDeclaration(function) => function.body.is_none(),
        other => other.declare(),
    }
}

/// Whether the text of a module declaration exports a type or the signature of an overload.
fn exports_only_a_type(text: &str) -> bool {
    let mut words = text
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty());
    if words.next() != Some("export") {
        return false;
    }
    // A list such as `export { type A, b }` may hold values too.
    let is_list = text["export".len()..].trim_start().starts_with('{');
    match words.next() {
        Some("type" | "interface" | "declare") => !is_list,
        Some("function") => !text.ends_with('}'),
        _ => false,
    }
}

impl<'a> Visit<'a> for Eraser<'_> {
    fn visit_statement(&mut self, statement: &Statement<'a>) {
        if matches!(statement, Statement::ImportDeclaration(_)) {
            return;
        }
        let span = statement.span();
        let is_only_a_type = match statement.as_declaration() {
            Some(declaration) => declares_only_a_type(declaration),
            None => {
                statement.is_module_declaration()
                    && exports_only_a_type(span.source_text(self.text))
            }
        };
        if is_only_a_type {
            self.overlay.remove(span);
        } else {
            walk::walk_statement(self, statement);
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
            self.record_import(source);
        }
        walk::walk_module_declaration(self, declaration);
    }

    fn visit_export_specifier(&mut self, specifier: &ExportSpecifier<'a>) {
        if specifier.export_kind.is_type() {
            self.overlay.remove_from_list(specifier.span)
        } else {
            walk::walk_export_specifier(self, specifier)
        }
    }

    fn visit_identifier_reference(&mut self, reference: &IdentifierReference<'a>) {
        self.used_names.insert(reference.name.to_string());
    }

    fn visit_ts_type_annotation(&mut self, annotation: &TSTypeAnnotation<'a>) {
        let Span { start, end, .. } = annotation.span;
        let before = self.text[..start as usize].trim_end();
        if before.ends_with(['?', '!']) {
            self.overlay.blank(before.len() as u32 - 1, end);
        } else {
            self.overlay.blank(start, end);
        }
        // No line may end between an arrow function's parameters and its arrow, so the closing
        // bracket moves down to the end of a return type that spans lines.
        let spans_lines = self.text[before.len()..end as usize].contains('\n');
        if before.ends_with(')') && spans_lines {
            self.overlay.replace(before.len() - 1, b' ');
            self.overlay.replace(end as usize - 1, b')');
        }
    }

    fn visit_ts_type_parameter_declaration(&mut self, parameters: &TSTypeParameterDeclaration<'a>) {
        self.overlay
            .blank(parameters.span.start, parameters.span.end);
    }

    fn visit_ts_type_parameter_instantiation(
        &mut self,
        arguments: &TSTypeParameterInstantiation<'a>,
    ) {
        self.overlay.blank(arguments.span.start, arguments.span.end);
    }

    fn visit_ts_this_parameter(&mut self, this: &TSThisParameter<'a>) {
        self.overlay.remove_from_list(this.span);
    }

    fn visit_ts_as_expression(&mut self, cast: &TSAsExpression<'a>) {
        self.overlay
            .blank(cast.expression.span().end, cast.span.end);
        self.visit_expression(&cast.expression);
    }

    fn visit_ts_satisfies_expression(&mut self, check: &TSSatisfiesExpression<'a>) {
        self.overlay
            .blank(check.expression.span().end, check.span.end);
        self.visit_expression(&check.expression);
    }

    fn visit_ts_non_null_expression(&mut self, assertion: &TSNonNullExpression<'a>) {
        self.overlay
            .blank(assertion.span.end - 1, assertion.span.end);
        self.visit_expression(&assertion.expression);
    }

    fn visit_ts_type_assertion(&mut self, cast: &TSTypeAssertion<'a>) {
        self.overlay
            .blank(cast.span.start, cast.expression.span().start);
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
        self.overlay
            .blank_next(parameter.pattern.span().end, &['?']);
        walk::walk_formal_parameter(self, parameter);
    }

    fn visit_class(&mut self, class: &Class<'a>) {
        if class.r#abstract {
            self.overlay
                .blank_modifiers(class.span.start, class.body.span.start);
        }
        if let Some(first) = class.implements.first() {
            let keyword = self.text[..first.span.start as usize]
                .rfind("implements")
                .unwrap_or_default();
            self.overlay.blank(keyword as u32, class.body.span.start);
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
            self.overlay.remove(element.span());
            return;
        }
        if let Some(key) = element.property_key() {
            self.overlay
                .blank_modifiers(element.span().start, key.span().start);
            self.overlay.blank_next(key.span().end, &['?', '!']);
        }
        walk::walk_class_element(self, element);
    }
}
