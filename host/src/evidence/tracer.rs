//! Turns a stack or a request into evidence.

use std::sync::Arc;

use scout_model::evidence::{Culprit, Evidence, Exchange, SourceLine, StackFrame};
use scout_model::network::{Request, ResourceKind, Response};
use scout_model::step::Step;
use scout_model::text::{printable, shorten};
use scout_policy::redaction::{shown_body, shown_text};
use scout_policy::source_names::{is_dependency, server_frames, short_name};
use tokio::sync::{Mutex, OnceCell};
use url::Url;

use super::files::SourceFiles;
use super::functions::{Span, Unbundled};
use super::reader::{Reader, Visitor};
use super::scripts::{Origin, Scripts, file_on_server};
use crate::app::App;

const MOST_SHOWN_FRAMES: usize = 10;
const LONGEST_FRAME: usize = 300;
const LONGEST_BODY: usize = 2000;
/// A framework's error page says what went wrong first, and goes on to its settings and headers.
const LONGEST_GIST: usize = 600;
/// This far into a line, the name of a function is a minifier's.
const MINIFIED_COLUMN: u32 = 500;

/// It keeps what it has read, and so is for one walk.
pub struct Tracer {
    app: Arc<App>,
    scripts: Mutex<Scripts>,
    files: OnceCell<Option<SourceFiles>>,
}

/// The default is that there was nothing to trace.
#[derive(Default)]
pub struct Traced {
    pub evidence: Evidence,
    /// Whether a dependency made the request in a task of its own, so that its caller is not known.
    pub lacks_caller: bool,
}

/// What the steps on a way have loaded, the latest first.
struct Loaded {
    scripts: Vec<Url>,
    pages: Vec<Url>,
    /// The pages that answered a form, and so cannot be asked for again.
    posted_pages: Vec<Url>,
}

/// A frame of a stack, as near to its source as it could be brought.
enum Place {
    Project(SourceLine),
    Dependency(Origin),
    Unknown(Origin),
}

impl Tracer {
    pub fn new(app: &Arc<App>) -> Self {
        Self {
            scripts: Mutex::new(Scripts::new(Reader::new(app.clone()))),
            app: app.clone(),
            files: OnceCell::new(),
        }
    }

    /// `culprit` is in the last of `steps`.
    pub async fn trace(&self, visitor: &Visitor, steps: &[Arc<Step>], culprit: Culprit) -> Traced {
        let Some(activity) = steps.last().map(|step| &step.activity) else {
            return Traced::default();
        };
        let loaded = self.loaded_by(steps);
        match culprit {
            Culprit::ConsoleEntry(order) => {
                match activity.console.iter().find(|entry| entry.order == order) {
                    Some(entry) => Traced {
                        lacks_caller: false,
                        ..self.trace_stack(visitor, &entry.stack, &loaded).await
                    },
                    None => Traced::default(),
                }
            }
            Culprit::Request(order) => match activity
                .requests
                .iter()
                .find(|request| request.order == order)
            {
                Some(request) => self.trace_request(visitor, request, &loaded).await,
                None => Traced::default(),
            },
        }
    }

    /// Where a stack begins in the project's own code, or else as it was served. `scripts` and
    /// `pages` are what its tab has loaded, the latest first.
    pub async fn position(
        &self,
        visitor: &Visitor,
        stack: &[StackFrame],
        scripts: Vec<Url>,
        pages: Vec<Url>,
    ) -> Option<String> {
        let loaded = Loaded {
            scripts,
            pages,
            posted_pages: Vec::new(),
        };
        let evidence = self.trace_stack(visitor, stack, &loaded).await.evidence;
        let own = evidence.source.map(|line| line.to_string());
        own.or_else(|| evidence.stack.into_iter().next())
    }

    async fn trace_request(&self, visitor: &Visitor, request: &Request, loaded: &Loaded) -> Traced {
        let secrets = &self.app.setup.secrets;
        let mut traced = self
            .trace_stack(visitor, &request.detail.callers, loaded)
            .await;
        let mut body = None;
        if let Some(answer) = &request.detail.failed_answer {
            let (text, shown) = self.read_answer(visitor, answer).await;
            traced.evidence.server_source = self.server_source(&text).await;
            body = Some(shown);
        }
        let sent = shorten(&shown_body(secrets, &request.detail.sent), LONGEST_BODY);
        let if_any = |text: String| (!text.is_empty()).then(|| printable(&text));
        let evidence = &mut traced.evidence;
        evidence.request = Some(Exchange {
            method: request.method.clone(),
            url: shown_text(secrets, &request.url),
            status: request.status,
            failure: request.failure.clone(),
            sent: if_any(sent),
            body: body.and_then(if_any),
        });
        // No script asks for a page, so the server's line is the only one.
        if evidence.source.is_none() {
            evidence.source = evidence.server_source.take();
        }
        traced
    }

    /// All that an answer says, and what a report shows of that.
    async fn read_answer(&self, visitor: &Visitor, answer: &Response) -> (String, String) {
        let setup = &self.app.setup;
        let raw = String::from_utf8_lossy(&answer.body);
        let is_html = answer
            .header("content-type")
            .is_some_and(|kind| kind.contains("html"));
        let text = match is_html {
            true => self
                .scripts
                .lock()
                .await
                .reader
                .text_of_html(visitor, &raw)
                .await
                .unwrap_or_default(),
            false => raw.into_owned(),
        };
        // The port and the project's folder differ from one machine to the next.
        let folder = format!("{}/", self.app.project.files.root().display());
        let portable = text
            .replace(&setup.site.entry.origin().ascii_serialization(), "")
            .replace(&format!("file://{folder}"), "")
            .replace(&folder, "");
        let longest = if is_html { LONGEST_GIST } else { LONGEST_BODY };
        (
            text,
            shorten(&shown_body(&setup.secrets, &portable), longest),
        )
    }

    async fn server_source(&self, text: &str) -> Option<SourceLine> {
        let frames = server_frames(text);
        if frames.is_empty() {
            return None;
        }
        let files = self.files().await?;
        frames.into_iter().find_map(|frame| {
            files.find(&Origin {
                name: frame.name,
                line: frame.line,
                column: frame.column,
                text: None,
                is_ignored: false,
            })
        })
    }

    /// The stack is shown down to the project's first frame, however deep that lies.
    async fn trace_stack(
        &self,
        visitor: &Visitor,
        stack: &[StackFrame],
        loaded: &Loaded,
    ) -> Traced {
        let mut traced = Traced {
            lacks_caller: !stack.is_empty(),
            ..Traced::default()
        };
        let evidence = &mut traced.evidence;
        for frame in stack {
            let is_full = evidence.stack.len() >= MOST_SHOWN_FRAMES;
            if is_full && evidence.source.is_some() {
                break;
            }
            let place = self.place_of(visitor, frame, loaded).await;
            traced.lacks_caller &= matches!(place, Place::Dependency(_));
            if !is_full || matches!(place, Place::Project(_)) {
                evidence.stack.push(self.words(frame, &place));
            }
            if let Place::Project(line) = place {
                evidence.source.get_or_insert(line);
            }
        }
        traced
    }

    async fn place_of(&self, visitor: &Visitor, frame: &StackFrame, loaded: &Loaded) -> Place {
        let as_served = Origin {
            name: file_on_server(&frame.url).unwrap_or(&frame.url).into(),
            line: frame.line,
            column: frame.column,
            text: None,
            is_ignored: false,
        };
        let web_url = Url::parse(&frame.url)
            .ok()
            .filter(|url| url.scheme().starts_with("http"));
        let is_foreign = web_url
            .as_ref()
            .is_some_and(|url| !self.app.setup.site.owns(url));
        if is_foreign || is_dependency(&frame.url) {
            return Place::Dependency(as_served);
        }
        let files = self.files().await;
        let is_among = |pages: &[Url]| web_url.as_ref().is_some_and(|url| pages.contains(url));
        let is_page = is_among(&loaded.pages);
        let has_templates = files.is_some_and(SourceFiles::has_templates);
        if (is_page && !has_templates) || (!is_page && is_among(&loaded.posted_pages)) {
            return Place::Unknown(as_served);
        }

        let script = self
            .scripts
            .lock()
            .await
            .get(visitor, &frame.url, &loaded.scripts)
            .await;
        let origin = script.origin(frame);
        if origin.is_ignored || is_dependency(&origin.name) {
            return Place::Dependency(origin);
        }
        // Without its text or a map, nothing says that a script is served as it was written.
        let is_unread = origin.text.is_none() && origin.name == frame.url;
        let line = files
            .filter(|_| !is_unread)
            .and_then(|files| match files.find(&origin) {
                None if is_page => files.find_in_templates(&origin),
                found => found,
            });
        line.map_or(Place::Unknown(origin), Place::Project)
    }

    /// `total (src/cart.js:3:17)`
    fn words(&self, frame: &StackFrame, place: &Place) -> String {
        let place = match place {
            Place::Project(line) => line.to_string(),
            Place::Dependency(origin) | Place::Unknown(origin) => {
                let foreign = Url::parse(&origin.name).ok().filter(|url| {
                    url.scheme().starts_with("http") && !self.app.setup.site.owns(url)
                });
                let name = match foreign {
                    Some(url) => self.app.setup.site.route(&url),
                    None => short_name(&origin.name),
                };
                format!("{name}:{}:{}", origin.line, origin.column)
            }
        };
        let words = match frame.function.len() {
            1.. if frame.column < MINIFIED_COLUMN => {
                format!("{} ({place})", shorten(&frame.function, LONGEST_FRAME / 3))
            }
            _ => place,
        };
        printable(&shorten(
            &self.app.setup.secrets.redacted_url(&words),
            LONGEST_FRAME,
        ))
    }

    fn loaded_by(&self, steps: &[Arc<Step>]) -> Loaded {
        let requests = steps.iter().flat_map(|step| &step.activity.requests).rev();
        let url_of = |request: &Request| self.app.setup.site.entry.join(&request.url).ok();
        let own = requests.filter(|request| request.own_origin);
        let scripts = own
            .clone()
            .filter(|request| request.kind == ResourceKind::Script);
        let documents = own.filter(|request| request.kind == ResourceKind::Document);
        let (posted, pages): (Vec<_>, Vec<_>) = documents.partition(|request| request.write);
        Loaded {
            scripts: scripts.filter_map(url_of).collect(),
            pages: pages.into_iter().filter_map(url_of).collect(),
            posted_pages: posted.into_iter().filter_map(url_of).collect(),
        }
    }

    /// `loaded` has the scripts in which one without an address of its own may lie.
    pub async fn unbundle(
        &self,
        visitor: &Visitor,
        url: String,
        loaded: &[Url],
        functions: Vec<Span>,
    ) -> Unbundled {
        let script = self.scripts.lock().await.get(visitor, &url, loaded).await;
        let unbundling =
            tokio::task::spawn_blocking(move || Unbundled::of(&script, &url, &functions));
        unbundling.await.unwrap_or_default()
    }

    pub async fn files(&self) -> Option<&SourceFiles> {
        let project = self.app.project.clone();
        let list = async || {
            tokio::task::spawn_blocking(|| SourceFiles::list(project))
                .await
                .ok()
        };
        self.files.get_or_init(list).await.as_ref()
    }
}
