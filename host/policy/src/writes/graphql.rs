//! Finds what a GraphQL request would run.

use graphql_parser::query::{
    self as ast, Definition, OperationDefinition, Selection, SelectionSet, parse_query,
};

use super::body::Parameter;

type Text<'a> = &'a str;

/// A field at the root of a mutation.
pub struct Mutation {
    pub name: String,
    /// Those that are written into the document, and not given as variables.
    pub arguments: Vec<Parameter>,
}

/// Nothing if the text is not GraphQL. Every mutation in it counts, whichever one is asked for.
pub fn mutations_in(text: &str) -> Option<Vec<Mutation>> {
    let document = parse_query::<Text>(text).ok()?;
    let mut mutations = Vec::new();
    for definition in &document.definitions {
        if let Definition::Operation(OperationDefinition::Mutation(mutation)) = definition {
            add_root_fields(&mutation.selection_set, &mut mutations);
        }
    }
    Some(mutations)
}

fn add_root_fields<'a>(selections: &SelectionSet<'a, Text<'a>>, found: &mut Vec<Mutation>) {
    for selection in &selections.items {
        match selection {
            Selection::Field(field) if field.name == "__typename" => {}
            Selection::Field(field) => add_field(field.name.into(), field, found),
            Selection::InlineFragment(fragment) => add_root_fields(&fragment.selection_set, found),
            // With no name to go by, it is held.
            Selection::FragmentSpread(_) => found.push(Mutation {
                name: String::new(),
                arguments: Vec::new(),
            }),
        }
    }
}

/// Some schemas group their mutations, as in `post { delete(id: 1) }`.
fn add_field<'a>(name: String, field: &ast::Field<'a, Text<'a>>, found: &mut Vec<Mutation>) {
    let known = found.len();
    if field.arguments.is_empty() {
        for selection in &field.selection_set.items {
            if let Selection::Field(inner) = selection
                && !inner.arguments.is_empty()
            {
                add_field(format!("{name}.{}", inner.name), inner, found);
            }
        }
    }
    if found.len() == known {
        let mut arguments = Vec::new();
        for (name, value) in &field.arguments {
            add_literals(name, value, &mut arguments);
        }
        found.push(Mutation { name, arguments });
    }
}

fn add_literals<'a>(name: &str, value: &ast::Value<'a, Text<'a>>, literals: &mut Vec<Parameter>) {
    match value {
        ast::Value::Variable(_) | ast::Value::Null => {}
        ast::Value::String(text) => literals.push(Parameter::new(name, text)),
        ast::Value::List(items) => {
            for item in items {
                add_literals(name, item, literals);
            }
        }
        ast::Value::Object(fields) => {
            for (name, field) in fields {
                add_literals(name, field, literals);
            }
        }
        plain => literals.push(Parameter::new(name, plain.to_string())),
    }
}
