//! Parses an event. This is the only place that knows events by their names.

use serde_json::{Result, from_str};

use super::console::ConsoleEvent;
use super::frame::FrameEvent;
use super::network::{AuthRequired, NetworkEvent, RequestPaused, UnreadablePause};
use super::page::{
    BindingCalled, DialogOpening, DownloadProgress, DownloadWillBegin, FileChooserOpened,
    WindowOpen,
};
use super::target::{Attached, Detached};

#[derive(Debug, PartialEq)]
pub enum Event {
    Attached(Attached),
    Detached(Detached),
    Paused(RequestPaused),
    UnreadablePause(UnreadablePause),
    Challenged(AuthRequired),
    /// A shared or service worker runs again, and waits as a new one does.
    Restarted,
    Tab(TabEvent),
}

/// An event about the tab that its session belongs to.
#[derive(Debug, PartialEq)]
pub enum TabEvent {
    Frame(FrameEvent),
    Network(NetworkEvent),
    Console(ConsoleEvent),
    Message(BindingCalled),
    Dialog(DialogOpening),
    Chooser(FileChooserOpened),
    Popup(WindowOpen),
    Download(DownloadWillBegin),
    Downloading(DownloadProgress),
    Crashed,
}

impl Event {
    /// Gives nothing for an event that Scout has no use for, and does not read its parameters.
    pub fn parse(method: &str, params: &str) -> Result<Option<Self>> {
        Ok(Some(match method {
            "Target.attachedToTarget" => Self::Attached(from_str(params)?),
            "Target.detachedFromTarget" => Self::Detached(from_str(params)?),
            "Fetch.authRequired" => Self::Challenged(from_str(params)?),
            "Inspector.targetReloadedAfterCrash" => Self::Restarted,
            "Fetch.requestPaused" => match from_str(params) {
                Ok(paused) => Self::Paused(paused),
                Err(_) => Self::UnreadablePause(from_str(params)?),
            },
            _ => return Ok(parse_tab_event(method, params)?.map(Self::Tab)),
        }))
    }
}

fn parse_tab_event(method: &str, params: &str) -> Result<Option<TabEvent>> {
    use TabEvent::{Console, Network};

    Ok(Some(match method {
        "Network.requestWillBeSent" => Network(NetworkEvent::WillBeSent(from_str(params)?)),
        "Network.responseReceived" => Network(NetworkEvent::Answered(from_str(params)?)),
        "Network.loadingFinished" => Network(NetworkEvent::Finished(from_str(params)?)),
        "Network.loadingFailed" => Network(NetworkEvent::Failed(from_str(params)?)),
        "Runtime.consoleAPICalled" => Console(ConsoleEvent::Called(from_str(params)?)),
        "Runtime.exceptionThrown" => Console(ConsoleEvent::Thrown(from_str(params)?)),
        "Runtime.exceptionRevoked" => Console(ConsoleEvent::Revoked(from_str(params)?)),
        "Runtime.bindingCalled" => TabEvent::Message(from_str(params)?),
        "Page.javascriptDialogOpening" => TabEvent::Dialog(from_str(params)?),
        "Page.fileChooserOpened" => TabEvent::Chooser(from_str(params)?),
        "Page.windowOpen" => TabEvent::Popup(from_str(params)?),
        "Page.downloadWillBegin" => TabEvent::Download(from_str(params)?),
        "Page.downloadProgress" => TabEvent::Downloading(from_str(params)?),
        "Inspector.targetCrashed" => TabEvent::Crashed,
        _ => return Ok(parse_frame_event(method, params)?.map(TabEvent::Frame)),
    }))
}

fn parse_frame_event(method: &str, params: &str) -> Result<Option<FrameEvent>> {
    Ok(Some(match method {
        "Page.frameAttached" => FrameEvent::Attached(from_str(params)?),
        "Page.frameDetached" => FrameEvent::Detached(from_str(params)?),
        "Page.frameRequestedNavigation" => FrameEvent::RequestedNavigation(from_str(params)?),
        "Page.frameStartedLoading" => FrameEvent::StartedLoading(from_str(params)?),
        "Page.frameStoppedLoading" => FrameEvent::StoppedLoading(from_str(params)?),
        "Page.frameNavigated" => FrameEvent::Navigated(from_str(params)?),
        "Page.navigatedWithinDocument" => FrameEvent::NavigatedWithinDocument(from_str(params)?),
        "Runtime.executionContextCreated" => FrameEvent::ContextCreated(from_str(params)?),
        "Runtime.executionContextDestroyed" => FrameEvent::ContextDestroyed(from_str(params)?),
        "Runtime.executionContextsCleared" => FrameEvent::ContextsCleared,
        _ => return Ok(None),
    }))
}

#[cfg(test)]
mod tests {
    use scout_model::network::ResourceKind;
    use serde_json::{Value, json};

    use super::*;
    use crate::cdp::events::target::TargetKind;

    fn parse(method: &str, params: &Value) -> Event {
        Event::parse(method, &params.to_string()).unwrap().unwrap()
    }

    fn paused(kind: &str) -> Value {
        json!({
            "requestId": "1",
            "resourceType": kind,
            "request": { "method": "GET", "url": "http://app/", "headers": {}, "novel": [1] },
        })
    }

    #[test]
    fn the_parameters_of_an_unwanted_event_are_not_read() {
        for method in [
            "Network.dataReceived",
            "Network.responseReceivedExtraInfo",
            "New.event",
        ] {
            assert_eq!(Event::parse(method, "not JSON").unwrap(), None, "{method}");
        }
    }

    #[test]
    fn a_field_of_the_wrong_type_is_an_error() {
        assert!(Event::parse("Page.windowOpen", r#"{"url":7}"#).is_err());
    }

    #[test]
    fn a_missing_field_is_empty() {
        let popup = TabEvent::Popup(WindowOpen { url: String::new() });
        assert_eq!(parse("Page.windowOpen", &json!({})), Event::Tab(popup));
    }

    #[test]
    fn any_kind_of_target_is_read() {
        let cases = [
            ("page", TargetKind::Page),
            ("iframe", TargetKind::Iframe),
            ("worker", TargetKind::Worker),
            ("service_worker", TargetKind::ServiceWorker),
            ("auction_worklet", TargetKind::Other),
        ];
        for (name, kind) in cases {
            let params = json!({ "sessionId": "s", "targetInfo": { "type": name } });
            let Event::Attached(attached) = parse("Target.attachedToTarget", &params) else {
                panic!("{name} was not read");
            };
            assert_eq!(attached.target_info.kind, kind);
        }
    }

    #[test]
    fn any_kind_of_resource_is_read() {
        let cases = [
            ("XHR", ResourceKind::Xhr),
            ("EventSource", ResourceKind::EventSource),
            ("TextTrack", ResourceKind::Other("texttrack".into())),
        ];
        for (name, kind) in cases {
            let Event::Paused(request) = parse("Fetch.requestPaused", &paused(name)) else {
                panic!("{name} was not read");
            };
            assert_eq!(request.resource_type, kind);
        }
    }

    #[test]
    fn a_paused_request_that_lacks_a_fact_keeps_only_its_id() {
        for pointer in [
            "/resourceType",
            "/request/method",
            "/request/url",
            "/request/headers",
        ] {
            let mut params = paused("Fetch");
            params.pointer_mut(pointer).unwrap().take();
            let unreadable = UnreadablePause {
                request_id: "1".into(),
            };
            let event = parse("Fetch.requestPaused", &params);
            assert_eq!(event, Event::UnreadablePause(unreadable), "{pointer}");
        }
    }
}
