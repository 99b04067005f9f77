//! The scripts that the app serves, and where their source maps say that each place came from.

use std::collections::HashMap;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use scout_model::evidence::StackFrame;
use sourcemap::DecodedMap;
use url::Url;

use super::reader::{Reader, Visitor};

const MAP_COMMENT: &str = "sourceMappingURL=";
/// A script with a longer line has probably been through a bundler.
const LONG_LINE: usize = 300;
/// How React names a script that ran on the server, before its environment and its own URL.
const SERVER_SCRIPTS: [&str; 2] = ["about://React/", "rsc://React/"];

/// A place in a source. Lines and columns count from 1.
#[derive(Debug, PartialEq)]
pub struct Origin {
    /// A URL, or whatever else a tool calls the source.
    pub name: String,
    pub line: u32,
    pub column: u32,
    /// What the line says there, if that is known.
    pub text: Option<String>,
    /// Whether the map says that it is other people's code.
    pub is_ignored: bool,
}

#[derive(Default)]
pub struct Script {
    pub(super) text: String,
    /// With the URL against which its sources' names are resolved.
    pub(super) map: Option<(DecodedMap, Url)>,
}

/// Each is fetched once.
pub struct Scripts {
    pub reader: Reader,
    by_url: HashMap<String, Arc<Script>>,
    texts: HashMap<Url, Arc<(String, Option<String>)>>,
}

impl Scripts {
    pub fn new(reader: Reader) -> Self {
        Self {
            reader,
            by_url: HashMap::new(),
            texts: HashMap::new(),
        }
    }

    /// A script that cannot be had is empty. `loaded` has the scripts that the page has loaded, the
    /// latest first.
    pub async fn get(&mut self, visitor: &Visitor, url: &str, loaded: &[Url]) -> Arc<Script> {
        if let Some(known) = self.by_url.get(url) {
            return known.clone();
        }
        let script = if url.starts_with("http") {
            self.served(visitor, url).await
        } else if let Some(file) = file_on_server(url) {
            self.run_on_server(visitor, file, loaded).await
        } else {
            self.evaluated(visitor, url, loaded).await
        };
        let script = Arc::new(script.unwrap_or_default());
        self.by_url.insert(url.into(), script.clone());
        script
    }

    async fn served(&mut self, visitor: &Visitor, url: &str) -> Option<Script> {
        let url = &Url::parse(url).ok()?;
        let fetched = self.text(visitor, url).await;
        let (text, header) = &*fetched;
        let map = match header.as_deref().or_else(|| map_reference(text)) {
            Some(reference) => self.map(visitor, url, reference).await,
            // A build may write a map, and keep quiet about it.
            None if is_built(text) => self.map(visitor, url, &format!("{}.map", url.path())).await,
            None => None,
        };
        Some(Script {
            text: text.clone(),
            map,
        })
    }

    /// For development, webpack puts each module into a string of its bundle, and evaluates that.
    async fn evaluated(&mut self, visitor: &Visitor, url: &str, loaded: &[Url]) -> Option<Script> {
        for bundle in loaded {
            if let Some(text) = evaluated_module(&self.text(visitor, bundle).await.0, url) {
                let map = match map_reference(&text) {
                    Some(reference) => self.map(visitor, bundle, reference).await,
                    None => None,
                };
                return Some(Script { text, map });
            }
        }
        None
    }

    /// `next dev` passes a server component's stack on to the page, and serves its maps here.
    async fn run_on_server(
        &mut self,
        visitor: &Visitor,
        file: &str,
        loaded: &[Url],
    ) -> Option<Script> {
        let mut address = loaded.first()?.join("/__nextjs_source-map").ok()?;
        address.query_pairs_mut().append_pair("filename", file);
        let map = self.map(visitor, &address, address.as_str()).await;
        Some(Script {
            text: String::new(),
            map,
        })
    }

    async fn text(&mut self, visitor: &Visitor, url: &Url) -> Arc<(String, Option<String>)> {
        if !self.texts.contains_key(url) {
            let fetched = self.reader.fetch(visitor, url).await;
            let parts = fetched.map(|fetched| (fetched.text, fetched.map_url));
            self.texts
                .insert(url.clone(), Arc::new(parts.unwrap_or_default()));
        }
        self.texts[url].clone()
    }

    async fn map(
        &mut self,
        visitor: &Visitor,
        script: &Url,
        reference: &str,
    ) -> Option<(DecodedMap, Url)> {
        let (bytes, base) = match reference.strip_prefix("data:") {
            Some(data) => (
                BASE64.decode(data.split_once(";base64,")?.1).ok()?,
                script.clone(),
            ),
            None => {
                let url = script.join(reference).ok()?;
                (
                    self.reader.fetch(visitor, &url).await?.text.into_bytes(),
                    url,
                )
            }
        };
        let decoded = tokio::task::spawn_blocking(move || sourcemap::decode_slice(&bytes))
            .await
            .ok()?;
        let map =
            decoded.inspect_err(|error| tracing::info!("a source map cannot be read: {error}"));
        Some((map.ok()?, base))
    }
}

impl Script {
    /// Where a frame of this script came from: by its map, or else the script itself.
    pub fn origin(&self, frame: &StackFrame) -> Origin {
        self.mapped(frame).unwrap_or_else(|| Origin {
            name: frame.url.clone(),
            line: frame.line,
            column: frame.column,
            text: line_of(&self.text, frame.line),
            is_ignored: false,
        })
    }

    fn mapped(&self, frame: &StackFrame) -> Option<Origin> {
        let (map, base) = self.map.as_ref()?;
        let line = frame.line.checked_sub(1)?;
        let token = map.lookup_token(line, frame.column.checked_sub(1)?)?;
        // A lookup gives the last mapping before a place, however far back. The sections of an
        // index count their own lines.
        if matches!(map, DecodedMap::Regular(_)) && token.get_dst_line() != line {
            return None;
        }
        let source = token.get_source()?;
        let own_map = token.sourcemap();
        let line = token.get_src_line().checked_add(1)?;
        Some(Origin {
            name: base
                .join(source)
                .map_or_else(|_| source.into(), String::from),
            line,
            column: token.get_src_col().checked_add(1)?,
            text: own_map
                .get_source_contents(token.get_src_id())
                .and_then(|text| line_of(text, line)),
            is_ignored: own_map.ignore_list().any(|&id| id == token.get_src_id()),
        })
    }
}

fn line_of(text: &str, line: u32) -> Option<String> {
    text.lines()
        .nth(line.checked_sub(1)? as usize)
        .map(str::to_owned)
}

/// The URL in the last comment that names a map.
fn map_reference(script: &str) -> Option<&str> {
    let mut comments = script.lines().rev().map(str::trim).take(8);
    comments.find_map(|line| {
        let (before, reference) = line.rsplit_once(MAP_COMMENT)?;
        let is_comment = before.ends_with("//# ") || before.ends_with("//@ ");
        (is_comment && !reference.contains(['"', '\'', '`', ' '])).then_some(reference)
    })
}

fn is_built(script: &str) -> bool {
    script.lines().any(|line| line.len() > LONG_LINE)
}

/// The code in the `eval("…")` of a bundle that names itself `url`.
fn evaluated_module(bundle: &str, url: &str) -> Option<String> {
    let name = format!("sourceURL={url}\\n");
    let at = bundle
        .find(&name)
        .or_else(|| bundle.find(&format!("sourceURL={url}\"")))?;
    let line_start = bundle[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let quote = line_start + bundle[line_start..].find('"')?;
    let mut literals = serde_json::Deserializer::from_str(&bundle[quote..]).into_iter();
    literals.next()?.ok()
}

/// `about://React/Server/file:///app/page.js?7` names `file:///app/page.js`.
pub fn file_on_server(url: &str) -> Option<&str> {
    let rest = SERVER_SCRIPTS
        .iter()
        .find_map(|start| url.strip_prefix(start))?;
    let (_environment, file) = rest.split_once('/')?;
    Some(file.rsplit_once('?').map_or(file, |(file, _)| file))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_comment_near_the_end_names_a_map() {
        for (script, reference) in [
            ("a();\n//# sourceMappingURL=a.js.map\n", Some("a.js.map")),
            ("a();//# sourceMappingURL=a.js.map", Some("a.js.map")),
            (
                "//# sourceMappingURL=a.map\n//# sourceURL=a.js\n",
                Some("a.map"),
            ),
            ("css += '//# sourceMappingURL=' + url;", None),
            ("a();", None),
        ] {
            assert_eq!(map_reference(script), reference, "{script}");
        }
    }

    #[test]
    fn a_module_is_taken_out_of_its_bundle() {
        let bundle = r#"
            eval("b();\n//# sourceURL=webpack://app/./a.jsx\n");
            eval(wrap("a(\"x\");\n//# sourceURL=webpack://app/./a.js\n"));"#;
        let module = evaluated_module(bundle, "webpack://app/./a.js");
        assert!(module.unwrap().starts_with("a(\"x\");\n"));
        assert_eq!(evaluated_module(bundle, "webpack://app/./c.js"), None);
    }
}
