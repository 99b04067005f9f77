//! Serves a folder on loopback, whatever the method. Files are opened through cap-std, so no
//! request can reach one outside it.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;
use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use cap_std::fs::Dir;
use percent_encoding::percent_decode_str;
use tokio::net::TcpListener;
use tokio_util::task::AbortOnDropHandle;

/// It stops listening when it is dropped.
pub struct FileServer {
    pub address: SocketAddr,
    _task: AbortOnDropHandle<io::Result<()>>,
}

impl FileServer {
    pub async fn start(folder: &Path) -> io::Result<Self> {
        let folder = Dir::open_ambient_dir(folder, cap_std::ambient_authority())?;
        let router = Router::new().fallback(answer).with_state(Arc::new(folder));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let address = listener.local_addr()?;
        let task = tokio::spawn(axum::serve(listener, router).into_future());
        Ok(Self {
            address,
            _task: AbortOnDropHandle::new(task),
        })
    }
}

async fn answer(State(folder): State<Arc<Dir>>, uri: Uri) -> Response {
    let file = match uri.path().trim_start_matches('/') {
        "" => "index.html".into(),
        path => percent_decode_str(path).decode_utf8_lossy(),
    };
    let mime_type = mime_guess::from_path(&*file).first_or_text_plain();
    let headers = [(CONTENT_TYPE, format!("{mime_type}; charset=utf-8"))];
    match folder.read(&*file) {
        Ok(body) => (headers, body).into_response(),
        Err(_) => (StatusCode::NOT_FOUND, headers).into_response(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn only_files_inside_the_folder_are_served() {
        let parent = tempfile::tempdir().unwrap();
        let folder = parent.path().join("served");
        std::fs::create_dir(&folder).unwrap();
        std::fs::write(folder.join("index.html"), "home").unwrap();
        std::fs::write(folder.join("a b.txt"), "text").unwrap();
        std::fs::write(parent.path().join("outside.txt"), "outside").unwrap();
        let server = FileServer::start(&folder).await.unwrap();
        let client = reqwest::Client::builder().no_proxy().build().unwrap();
        for (path, status, body) in [
            ("", 200, "home"),
            ("a%20b.txt?query", 200, "text"),
            ("missing.txt", 404, ""),
            ("..%2Foutside.txt", 404, ""),
        ] {
            let url = format!("http://{}/{path}", server.address);
            let response = client.post(url).send().await.unwrap();
            assert_eq!(response.status(), status, "{path}");
            assert_eq!(response.text().await.unwrap(), body, "{path}");
        }
    }
}
