//! Serves a folder on loopback, as plainly as any host would.

use std::fs::File;
use std::io;
use std::net::Ipv4Addr;
use std::path::{Component, Path, PathBuf};
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};
use percent_encoding::percent_decode_str;
use tiny_http::{Header, Request, Response};

pub(super) struct Server {
    pub(super) address: String,
    thread: JoinHandle<()>,
}

impl Server {
    /// Port 0 takes any that is free.
    pub(super) fn start(folder: PathBuf, port: u16) -> Result<Self> {
        let server = tiny_http::Server::http((Ipv4Addr::LOCALHOST, port))
            .map_err(|error| anyhow!("cannot listen on port {port}: {error}; name another with --port"))?;
        let address = format!("http://{}/", server.server_addr());
        let thread = thread::spawn(move || {
            for request in server.incoming_requests() {
                let path = file_for(request.url()).map(|path| folder.join(path));
                // A browser that hangs up has harmed nobody.
                thread::spawn(move || answer(request, path).ok());
            }
        });
        Ok(Self { address, thread })
    }

    pub(super) fn wait(self) {
        self.thread.join().ok();
    }
}

fn answer(request: Request, path: Option<PathBuf>) -> io::Result<()> {
    let Some(path) = path.filter(|path| path.is_file()) else { return request.respond(Response::empty(404)) };
    // Sent in one piece, a file has a length for the progress bar.
    let mut response = Response::from_file(File::open(&path)?).with_chunked_threshold(usize::MAX);
    let kind = mime_guess::from_path(&path).first_or_octet_stream();
    if let Ok(header) = Header::from_bytes("Content-Type", kind.essence_str()) {
        response.add_header(header);
    }
    request.respond(response)
}

/// The path within the folder that a request names, unless it would leave the folder.
fn file_for(url: &str) -> Option<PathBuf> {
    let path = percent_decode_str(url.split('?').next()?.strip_prefix('/')?).decode_utf8().ok()?;
    let path = Path::new(if path.is_empty() { "index.html" } else { &path });
    path.components().all(|part| matches!(part, Component::Normal(_))).then(|| path.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_stays_inside_the_folder() {
        assert_eq!(file_for("/?file=a/b.zip"), Some("index.html".into()));
        assert_eq!(file_for("/mods/my%20mod.zip"), Some("mods/my mod.zip".into()));
        for outside in ["/../Cargo.toml", "/a/%2e%2e/%2E%2E/b", "//etc/hostname", "/%2fetc", "x"] {
            assert_eq!(file_for(outside), None, "{outside}");
        }
    }
}
