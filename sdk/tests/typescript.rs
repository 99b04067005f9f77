//! Writes the WIT as TypeScript, with the values that componentize-qjs gives each type.

use std::fmt::Write;
use std::path::Path;

use heck::{ToLowerCamelCase, ToUpperCamelCase};
use wit_parser::{
    Docs, Function, FunctionKind, Handle, Interface, Resolve, Type, TypeDefKind, TypeId, TypeOwner,
};

/// A plugin exports the functions of these, so only their types can be imported.
const EXPORTED: [&str; 4] = ["fixture", "rule", "probe", "tool"];

#[test]
fn the_types_of_the_wit_are_up_to_date() {
    let sdk = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut resolve = Resolve::new();
    resolve.push_dir(sdk.join("../wit")).unwrap();
    let mut writer = Writer {
        resolve: &resolve,
        text: "// Generated from the WIT. A function that can fail throws an Error.\n".into(),
    };
    let mut interfaces = Vec::from_iter(resolve.interfaces.iter().map(|(_, one)| one));
    interfaces.sort_by_key(|interface| &interface.name);
    for interface in interfaces {
        writer.module(interface);
    }

    let path = sdk.join("typescript/wit.d.ts");
    if std::env::var_os("WRITE_REFERENCE").is_some() {
        std::fs::write(&path, &writer.text).unwrap();
    }
    let is_fresh = std::fs::read_to_string(path).unwrap() == writer.text;
    assert!(is_fresh, "wit.d.ts is stale; run `make reference`");
}

struct Writer<'a> {
    resolve: &'a Resolve,
    text: String,
}

impl Writer<'_> {
    fn line(&mut self, depth: usize, docs: &Docs, code: &str) {
        let indent = "  ".repeat(depth);
        if let Some(docs) = &docs.contents {
            let docs = docs.trim().replace('\n', &format!("\n{indent} * "));
            let docs = docs.replace(" * \n", " *\n").replace("*/", "*\\/");
            writeln!(self.text, "{indent}/** {docs} */").unwrap();
        }
        writeln!(self.text, "{indent}{code}").unwrap();
    }

    fn module(&mut self, interface: &Interface) {
        let name = interface.name.as_deref().unwrap();
        self.text += "\n";
        self.line(
            0,
            &interface.docs,
            &format!("declare module 'scout:plugin/{name}' {{"),
        );
        for &id in interface.types.values() {
            self.definition(id, interface);
        }
        for function in interface.functions.values() {
            if function.kind == FunctionKind::Freestanding && !EXPORTED.contains(&name) {
                let code = format!("export function {};", self.signature(function));
                self.line(1, &function.docs, &code);
            }
        }
        self.text += "}\n";
    }

    fn definition(&mut self, id: TypeId, interface: &Interface) {
        let resolve = self.resolve;
        let definition = &resolve.types[id];
        let name = definition.name.as_deref().unwrap().to_upper_camel_case();
        let mut members: Vec<(&Docs, String)> = Vec::new();
        let (start, end) = match &definition.kind {
            TypeDefKind::Type(Type::Id(used)) => {
                let TypeOwner::Interface(owner) = resolve.types[*used].owner else {
                    panic!("{name} comes from no interface");
                };
                let owner = resolve.interfaces[owner].name.as_deref().unwrap();
                let code = format!("import type {{ {name} }} from 'scout:plugin/{owner}';");
                return self.line(1, &definition.docs, &code);
            }
            TypeDefKind::Record(record) => {
                for field in &record.fields {
                    let key = field.name.to_lower_camel_case();
                    members.push((&field.docs, format!("{key}: {};", self.name(&field.ty))));
                }
                (format!("export interface {name} {{"), "  }\n")
            }
            TypeDefKind::Flags(flags) => {
                for flag in &flags.flags {
                    let key = flag.name.to_lower_camel_case();
                    members.push((&flag.docs, format!("{key}?: boolean;")));
                }
                (format!("export interface {name} {{"), "  }\n")
            }
            TypeDefKind::Enum(choices) => {
                for case in &choices.cases {
                    members.push((&case.docs, format!("| '{}'", case.name)));
                }
                (format!("export type {name} ="), "")
            }
            TypeDefKind::Variant(variant) => {
                for case in &variant.cases {
                    let value = case.ty.map(|own| format!("; val: {}", self.name(&own)));
                    let value = value.unwrap_or_default();
                    members.push((&case.docs, format!("| {{ tag: '{}'{value} }}", case.name)));
                }
                (format!("export type {name} ="), "")
            }
            TypeDefKind::Resource => {
                for function in interface.functions.values() {
                    let modifier = match function.kind {
                        FunctionKind::Method(owner) if owner == id => "",
                        FunctionKind::Static(owner) if owner == id => "static ",
                        _ => continue,
                    };
                    let code = format!("{modifier}{};", self.signature(function));
                    members.push((&function.docs, code));
                }
                (
                    format!("export class {name} {{"),
                    "    private constructor();\n  }\n",
                )
            }
            other => panic!("{name} is a {}", other.as_str()),
        };
        self.line(1, &definition.docs, &start);
        for (docs, code) in members {
            self.line(2, docs, &code);
        }
        self.text += end;
    }

    fn signature(&self, function: &Function) -> String {
        let mut parameters = Vec::new();
        for parameter in function.params.iter().filter(|one| one.name != "self") {
            let name = parameter.name.to_lower_camel_case();
            parameters.push(format!("{name}: {}", self.name(&parameter.ty)));
        }
        let name = function.item_name().to_lower_camel_case();
        let result = self.name_or_void(function.result);
        format!("{name}({}): {result}", parameters.join(", "))
    }

    fn name_or_void(&self, own: Option<Type>) -> String {
        own.map_or("void".into(), |own| self.name(&own))
    }

    fn name(&self, own: &Type) -> String {
        let definition = match own {
            Type::Id(id) => &self.resolve.types[*id],
            Type::Bool => return "boolean".into(),
            Type::String | Type::Char => return "string".into(),
            Type::U64 | Type::S64 => return "bigint".into(),
            _ => return "number".into(),
        };
        if let Some(name) = &definition.name {
            return name.to_upper_camel_case();
        }
        match &definition.kind {
            TypeDefKind::List(Type::U8) => "Uint8Array".into(),
            TypeDefKind::List(item) => format!("{}[]", self.name(item)),
            TypeDefKind::Option(value) => format!("{} | null", self.name(value)),
            TypeDefKind::Result(result) => self.name_or_void(result.ok),
            TypeDefKind::Handle(Handle::Own(id) | Handle::Borrow(id)) => self.name(&Type::Id(*id)),
            TypeDefKind::Tuple(tuple) => {
                let items = Vec::from_iter(tuple.types.iter().map(|item| self.name(item)));
                format!("[{}]", items.join(", "))
            }
            other => panic!("a {} has no name", other.as_str()),
        }
    }
}
