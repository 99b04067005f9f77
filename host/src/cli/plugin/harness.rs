//! `scout plugin test`: runs a component in the real sandbox, against the cases in its `tests` folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use crate::model::text::digest;
use crate::project::Locator;
use crate::project::config::{Address, PluginEntry};
use crate::sandbox::judge::TRAP_ORACLE;
use crate::sandbox::plugin::{Description, Kind, Offers, Plugin};
use crate::sandbox::{Registry, built_in};
use crate::tools::{Reply, Toolbox};
use crate::{check, refusal, refuse};

const COMPONENT: &str = "under-test.wasm";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Cases {
    options: Map<String, Value>,
    sizes: Vec<u64>,
    pages: Vec<PageCase>,
    calls: Vec<CallCase>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PageCase {
    page: String,
    /// A part of the message of each finding that is expected, and no other may be raised.
    findings: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CallCase {
    tool: String,
    #[serde(default)]
    input: Map<String, Value>,
    /// Keys that a JSON result must have with these values, or a part of a text result.
    result: Option<Value>,
    /// A part of the refusal that is expected.
    error: Option<String>,
}

/// Gives each test's name and outcome.
pub async fn run(
    locator: Locator,
    component: &Path,
    description: &Description,
) -> Result<Vec<(String, Result<()>)>> {
    let folder = component.with_file_name("tests");
    let path = folder.join("cases.json");
    let text = std::fs::read(&path)
        .ok()
        .and_then(|bytes| crate::project::store::decode(&bytes));
    let cases: Cases = serde_json::from_str(text.as_deref().unwrap_or("{}")).map_err(
        |error| refusal!("{}: {error}", path.display(); "docs/plugins.md gives the format"),
    )?;

    // The plugin gets a project of its own, which holds a copy of its test files and none of the author's.
    let project = tempfile::tempdir()?;
    std::fs::copy(component, project.path().join(COMPONENT))?;
    for file in ignore::Walk::new(&folder)
        .flatten()
        .filter(|entry| entry.file_type().is_some_and(|kind| kind.is_file()))
    {
        let copy = project.path().join(file.path().strip_prefix(&folder)?);
        std::fs::create_dir_all(copy.with_file_name(""))?;
        std::fs::copy(file.path(), copy)?;
    }
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let origin = format!("http://{}/", listener.local_addr()?);
    tokio::spawn(serve(listener, project.path().to_owned()));
    let (entries, flags) = (
        entries(description, cases.options.clone()),
        locator.overrides,
    );
    let at = |page: &str| -> Result<Locator> {
        let (url, entries, flags) = (
            format!("{origin}{page}")
                .parse::<Address>()
                .map_err(|cause| anyhow!(cause))?,
            entries.clone(),
            flags.clone(),
        );
        let overrides = Arc::new(move |config: &mut crate::project::config::Config| {
            flags(config);
            (config.url, config.plugins, config.screenshots) =
                (Some(url.clone()), entries.clone(), false);
        });
        Ok(Locator {
            dir: project.path().into(),
            config: None,
            overrides,
        })
    };

    let registry = Arc::new(Registry::load(&at("")?.open()?)).whole()?;
    let mut results = vec![("loads, with a valid description".to_owned(), Ok(()))];
    match &description.offers {
        Offers::Fixture(kind) => results.extend(test_fixture(
            kind,
            registry.fixture(&kind.name)?.1,
            &cases.sizes,
        )),
        Offers::Rule(_) if cases.pages.is_empty() => {
            refuse!("{} lists no pages", path.display(); "add a page that breaks the rule and one that does not")
        }
        Offers::Rule(rule) => {
            for case in &cases.pages {
                results.push((
                    case.page.clone(),
                    test_page(at(&case.page)?, &folder, &rule.oracle, case).await,
                ));
            }
        }
        Offers::Tools(_) => {
            let toolbox = Toolbox::new(at("")?);
            for case in &cases.calls {
                results.push((
                    format!("{} {}", case.tool, json!(case.input)),
                    test_call(&toolbox, case).await,
                ));
            }
            toolbox.close().await;
        }
    }
    Ok(results)
}

/// The plugin with all that it asks for, and any built-in that it replaces turned off.
fn entries(description: &Description, options: Map<String, Value>) -> Vec<PluginEntry> {
    let entry = |name: &str| PluginEntry {
        name: Some(name.into()),
        path: None,
        sha256: None,
        grants: Vec::new(),
        options: Map::new(),
        enabled: None,
    };
    let clashes = |built_in: &&built_in::BuiltIn| {
        built_in.load().is_ok_and(|(_, other)| {
            other.offers.kind() == description.offers.kind()
                && other
                    .offers
                    .names()
                    .iter()
                    .any(|name| description.offers.names().contains(name))
        })
    };
    let replaced = built_in::PLUGINS
        .iter()
        .filter(clashes)
        .map(|built_in| PluginEntry {
            enabled: Some(false),
            ..entry(built_in.name)
        });
    replaced
        .chain([PluginEntry {
            path: Some(COMPONENT.into()),
            grants: description.asks.clone(),
            options,
            ..entry("under-test")
        }])
        .collect()
}

fn test_fixture(kind: &Kind, plugin: &Plugin, sizes: &[u64]) -> Vec<(String, Result<()>)> {
    let repeats = |size| {
        ensure!(
            digest(plugin.generate(1, size)?) == digest(plugin.generate(1, size)?),
            "two calls gave different bytes"
        );
        Ok(())
    };
    let usual = plugin.generate(1, None).unwrap_or_default();
    let declared = || {
        ensure!(!usual.is_empty(), "the file is empty");
        // Text formats have no signature to go by.
        let sniffed = infer::get(&usual).filter(|found| {
            found.matcher_type() != infer::MatcherType::Text && found.extension() != "zip"
        });
        match (
            sniffed,
            kind.mime_types.iter().any(|mime_type| {
                infer::is_mime_supported(mime_type)
                    && !mime_type.starts_with("text/")
                    && !mime_type.contains("zip")
            }),
        ) {
            (Some(found), _) => ensure!(
                kind.mime_types
                    .iter()
                    .any(|mime_type| mime_type == found.mime_type()),
                "the bytes are {}",
                found.mime_type()
            ),
            (None, has_signature) => {
                ensure!(
                    !has_signature || infer::get(&usual).is_some(),
                    "the bytes lack that type's signature"
                )
            }
        }
        Ok(())
    };
    let length = usual.len() as u64;
    let exact = [length, length + 1, length + 255, length + (1 << 20)]
        .into_iter()
        .chain(sizes.iter().copied());
    [
        ("same bytes twice".to_owned(), repeats(None)),
        (format!("is {}", kind.mime_types[0]), declared()),
    ]
    .into_iter()
    .chain(exact.map(|size| (format!("exactly {size} bytes"), repeats(Some(size)))))
    .collect()
}

async fn test_page(locator: Locator, folder: &Path, oracle: &str, case: &PageCase) -> Result<()> {
    ensure!(
        folder.join(&case.page).is_file(),
        "there is no such page in {}",
        folder.display()
    );
    let report = check::run(
        Arc::new(locator.open()?),
        check::Purpose::Compare,
        &Default::default(),
        &CancellationToken::new(),
    )
    .await?;
    let own = report
        .run
        .findings
        .iter()
        .filter(|finding| finding.oracle == oracle || finding.oracle == TRAP_ORACLE);
    let raised: Vec<&String> = own.map(|finding| &finding.message).collect();
    let all_raised = case
        .findings
        .iter()
        .all(|part| raised.iter().any(|message| message.contains(part)));
    let all_expected = raised
        .iter()
        .all(|message| case.findings.iter().any(|part| message.contains(part)));
    ensure!(
        all_raised && all_expected,
        "expected {:?}, and got {raised:?}",
        case.findings
    );
    Ok(())
}

async fn test_call(toolbox: &Arc<Toolbox>, case: &CallCase) -> Result<()> {
    let reply = toolbox
        .call(
            &case.tool,
            case.input.clone().into(),
            CancellationToken::new(),
            Box::new(|_, _| {}),
        )
        .await;
    match (reply, &case.error, &case.result) {
        (Err(refusal), Some(part), _) => ensure!(
            refusal.to_string().contains(part),
            "it refused with: {refusal}"
        ),
        (Err(refusal), None, _) => return Err(refusal),
        (Ok(_), Some(_), _) => return Err(anyhow!("it did not refuse")),
        (Ok(_), None, None) => {}
        (Ok(Reply::Json(got)), None, Some(Value::Object(wanted))) => {
            ensure!(
                wanted.iter().all(|(key, value)| got[key] == *value),
                "it gave {got}"
            )
        }
        (Ok(Reply::Text(got)), None, Some(Value::String(part))) => {
            ensure!(got.contains(part), "it gave {got:?}")
        }
        (Ok(_), ..) => return Err(anyhow!("it gave another kind of result")),
    }
    Ok(())
}

/// Serves the copy of the test folder, whatever the method.
async fn serve(listener: TcpListener, folder: PathBuf) {
    while let Ok((mut stream, _)) = listener.accept().await {
        let folder = folder.clone();
        tokio::spawn(async move {
            let mut lines = BufReader::new(&mut stream).lines();
            let request = lines.next_line().await?.unwrap_or_default();
            while lines
                .next_line()
                .await?
                .is_some_and(|header| !header.is_empty())
            {}
            let target = request
                .split([' ', '?'])
                .nth(1)
                .unwrap_or_default()
                .trim_start_matches('/');
            let file = percent_encoding::percent_decode_str(if target.is_empty() {
                "index.html"
            } else {
                target
            })
            .decode_utf8_lossy();
            let body = cap_std::fs::Dir::open_ambient_dir(folder, cap_std::ambient_authority())?
                .read(&*file);
            let (status, kind) = (
                if body.is_ok() { 200 } else { 404 },
                mime_guess::from_path(&*file).first_or_text_plain(),
            );
            let body = body.unwrap_or_default();
            let head = format!(
                "HTTP/1.1 {status} Scout\r\ncontent-type: {kind}; charset=utf-8\r\ncontent-length: {}\r\nconnection: close\r\n\r\n",
                body.len()
            );
            stream.write_all(&[head.as_bytes(), &body].concat()).await
        });
    }
}
