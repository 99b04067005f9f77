//! Opens the WebSocket of a browser that runs elsewhere.

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use http_body_util::{BodyExt, Empty, Limited};
use hyper::body::Bytes;
use hyper::header::{AUTHORIZATION, HOST, HeaderMap};
use hyper::{Request, StatusCode};
use hyper_util::rt::TokioIo;
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::{ClientConfig, RootCertStore};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config, tungstenite};
use url::{Host, Position, Url};

use crate::error::LaunchError;

const CONNECT_LIMIT: Duration = Duration::from_secs(12);
const LARGEST_DESCRIPTION: usize = 1 << 20;

pub type Socket = WebSocketStream<Box<dyn Stream>>;
type AnyError = Box<dyn Error + Send + Sync>;

pub trait Stream: AsyncRead + AsyncWrite + Unpin + Send {}
impl<T: AsyncRead + AsyncWrite + Unpin + Send> Stream for T {}

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("it answered {0}")]
    Status(StatusCode),
    #[error("it is not a DevTools endpoint")]
    NotDevTools,
    #[error("that is not an http, https, ws or wss address")]
    NotAnAddress,
}

/// What a request gives as its `Host`.
#[derive(Clone, Copy)]
enum HostHeader {
    /// A proxy in front of the browser may route by this.
    AsGiven,
    /// The browser itself answers 500 to any name but this.
    Localhost,
}

pub async fn connect(address: &str) -> Result<Socket, LaunchError> {
    let cause = match tokio::time::timeout(CONNECT_LIMIT, open(address)).await {
        Ok(Ok(socket)) => return Ok(socket),
        Ok(Err(error)) => root_cause(error.as_ref()).to_string(),
        Err(_) => "no answer".to_owned(),
    };
    let address = shown_address(address);
    Err(LaunchError::Unreachable { address, cause })
}

/// Only the scheme, host and port. A hosted browser takes its key in any of the other parts.
pub fn shown_address(address: &str) -> String {
    let start = address.find("://").map_or(0, |at| at + "://".len());
    let (scheme, rest) = address.split_at(start);
    let rest = rest.split('?').next().unwrap_or_default();
    let place = rest.rsplit('@').next().unwrap_or_default();
    format!("{scheme}{}", place.split('/').next().unwrap_or_default())
}

async fn open(address: &str) -> Result<Socket, AnyError> {
    let url = Url::parse(address).map_err(|_| Refusal::NotAnAddress)?;
    match open_as(&url, HostHeader::AsGiven).await {
        Err(error) if is_refused_name(&error) => open_as(&url, HostHeader::Localhost).await,
        opened => opened,
    }
}

fn is_refused_name(error: &AnyError) -> bool {
    matches!(
        error.downcast_ref(),
        Some(Refusal::Status(StatusCode::INTERNAL_SERVER_ERROR))
    )
}

async fn open_as(url: &Url, host: HostHeader) -> Result<Socket, AnyError> {
    let url = match url.scheme() {
        "ws" | "wss" => url.clone(),
        "http" | "https" => socket_address(url, ask_for_socket(url, host).await?),
        _ => return Err(Refusal::NotAnAddress.into()),
    };
    let mut request = url.as_str().into_client_request()?;
    request.headers_mut().extend(headers(&url, host)?);
    // One event can hold a whole upload.
    let config = WebSocketConfig::default()
        .max_message_size(None)
        .max_frame_size(None);
    match client_async_with_config(request, dial(&url).await?, Some(config)).await {
        Ok((socket, _)) => Ok(socket),
        Err(tungstenite::Error::Http(answer)) => Err(Refusal::Status(answer.status()).into()),
        Err(error) => Err(error.into()),
    }
}

/// A browser's HTTP endpoint says where its WebSocket is.
async fn ask_for_socket(url: &Url, host: HostHeader) -> Result<Url, AnyError> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Description {
        web_socket_debugger_url: Url,
    }

    let folder = url.path().trim_end_matches('/');
    let folder = folder.trim_end_matches("/json/version");
    let query = &url[Position::AfterPath..Position::AfterQuery];
    let mut request =
        Request::get(format!("{folder}/json/version{query}")).body(Empty::<Bytes>::new())?;
    *request.headers_mut() = headers(url, host)?;

    let stream = TokioIo::new(dial(url).await?);
    let (mut sender, connection) = hyper::client::conn::http1::handshake(stream).await?;
    tokio::spawn(connection);
    let answer = sender.send_request(request).await?;
    if !answer.status().is_success() {
        return Err(Refusal::Status(answer.status()).into());
    }
    let body = Limited::new(answer.into_body(), LARGEST_DESCRIPTION);
    let description: Description = serde_json::from_slice(&body.collect().await?.to_bytes())
        .map_err(|_| Refusal::NotDevTools)?;
    Ok(description.web_socket_debugger_url)
}

/// A browser behind a proxy names its socket as it sees that, without the proxy's address or key.
/// The key is never passed on to another host.
fn socket_address(given: &Url, named: Url) -> Url {
    let is_own_view = match named.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(ip)) => ip.is_loopback() || ip.is_unspecified(),
        Some(Host::Ipv6(ip)) => ip.is_loopback() || ip.is_unspecified(),
        None => true,
    };
    if !is_own_view && named.host() != given.host() {
        return named;
    }
    let mut socket = given.clone();
    _ = socket.set_scheme(if is_secure(given) { "wss" } else { "ws" });
    let folder = given.path().trim_end_matches('/');
    let folder = folder.trim_end_matches("/json/version");
    let path = named.path().strip_prefix(folder).unwrap_or(named.path());
    socket.set_path(&format!("{folder}{path}"));
    socket.set_query(named.query().or(given.query()));
    socket
}

fn headers(url: &Url, host: HostHeader) -> Result<HeaderMap, AnyError> {
    let name = match host {
        HostHeader::AsGiven => &url[Position::BeforeHost..Position::AfterPort],
        HostHeader::Localhost => "localhost",
    };
    let mut headers = HeaderMap::new();
    headers.insert(HOST, name.parse()?);
    if !url.username().is_empty() || url.password().is_some() {
        let pair = format!("{}:{}", url.username(), url.password().unwrap_or_default());
        let pair: Vec<u8> = percent_decode_str(&pair).collect();
        let basic = format!("Basic {}", BASE64.encode(pair));
        headers.insert(AUTHORIZATION, basic.parse()?);
    }
    Ok(headers)
}

async fn dial(url: &Url) -> Result<Box<dyn Stream>, AnyError> {
    let place = url.host_str().zip(url.port_or_known_default());
    let (host, port) = place.ok_or(Refusal::NotAnAddress)?;
    let host = host.trim_matches(['[', ']']);
    let stream = TcpStream::connect((host, port)).await?;
    stream.set_nodelay(true)?;
    if !is_secure(url) {
        return Ok(Box::new(stream));
    }
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    #[expect(
        deprecated,
        reason = "it lacks post-quantum key exchange, but the other provider adds a large C build"
    )]
    let provider = Arc::new(ring::default_provider());
    let config = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?
        .with_root_certificates(roots)
        .with_no_client_auth();
    let connector = TlsConnector::from(Arc::new(config));
    let name = host.to_owned().try_into()?;
    Ok(Box::new(connector.connect(name, stream).await?))
}

fn is_secure(url: &Url) -> bool {
    matches!(url.scheme(), "https" | "wss")
}

fn root_cause<'a>(mut error: &'a (dyn Error + 'static)) -> &'a (dyn Error + 'static) {
    while let Some(source) = error.source() {
        error = source;
    }
    error
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_socket_is_reached_as_the_endpoint_was() {
        for (given, named, socket) in [
            ("http://a:1", "ws://a:1/b/7", "ws://a:1/b/7"),
            ("http://a:1", "ws://localhost/b/7", "ws://a:1/b/7"),
            ("https://a?k=1", "ws://0.0.0.0:9/b/7", "wss://a/b/7?k=1"),
            ("https://u:p@a/x/", "ws://a/b/7", "wss://u:p@a/x/b/7"),
            ("https://a/x?k=1", "wss://a/x/b?k=2", "wss://a/x/b?k=2"),
            ("https://u:p@a?k=1", "wss://other/b/7", "wss://other/b/7"),
        ] {
            let found = socket_address(&given.parse().unwrap(), named.parse().unwrap());
            assert_eq!(found.as_str(), socket, "{given}");
        }
    }

    #[test]
    fn no_part_that_can_hold_a_key_is_shown() {
        for (address, shown) in [
            ("wss://me:key@pool:3000/key?token=key", "wss://pool:3000"),
            ("wss://pool?user=a@b&token=key", "wss://pool"),
            ("pool:9222/key", "pool:9222"),
        ] {
            assert_eq!(shown_address(address), shown);
        }
    }
}
