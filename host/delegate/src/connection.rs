//! Plain HTTP to one loopback port: no proxy, no redirect, no TLS and no name lookup.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::Bytes;
use hyper::client::conn::http1::{SendRequest, handshake};
use hyper::http::request::Builder;
use hyper::{Request, Response, header};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout};
use url::{Host, Url};

use crate::{Error, Result, json};

/// The kernel accepts a loopback connection at once, however busy the listener.
const CONNECT_TIMEOUT: Duration = Duration::from_millis(500);
pub const CALL_TIMEOUT: Duration = Duration::from_secs(45);
/// Node closes an idle connection after 5 s, and a request must not cross that close.
const REUSE_WINDOW: Duration = Duration::from_secs(2);
const MAX_MANIFEST_BYTES: usize = 1 << 20;

#[derive(Clone, Debug)]
pub struct Origin {
    /// The `Host` header, to which DSH binds its cookies.
    pub authority: String,
    addresses: Vec<SocketAddr>,
}

impl Origin {
    pub fn local(port: u16) -> Self {
        let address = SocketAddr::from((Ipv4Addr::LOCALHOST, port));
        Self { authority: address.to_string(), addresses: vec![address] }
    }

    /// The text may be a launch address with its token, so errors never repeat it.
    pub fn parse(text: &str) -> Result<Self> {
        let refused = || {
            Error::Invalid(
                "DSH's address must be plain HTTP on loopback, such as http://127.0.0.1:3080. Correct --origin or \
                 DSH_BRIDGE_URL."
                    .to_owned(),
            )
        };
        let url = Url::parse(text).ok().filter(|url| url.scheme() == "http").ok_or_else(refused)?;
        let ips: Vec<IpAddr> = match url.host() {
            Some(Host::Domain("localhost")) => vec![Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()],
            Some(Host::Ipv4(ip)) if ip.is_loopback() => vec![ip.into()],
            Some(Host::Ipv6(ip)) if ip.is_loopback() => vec![ip.into()],
            _ => return Err(refused()),
        };
        let port = url.port().unwrap_or(80);
        Ok(Self {
            authority: url[url::Position::BeforeHost..url::Position::AfterPort].to_owned(),
            addresses: ips.into_iter().map(|ip| SocketAddr::new(ip, port)).collect(),
        })
    }

    pub fn port(&self) -> u16 {
        self.addresses[0].port()
    }

    pub fn unreachable(&self, cause: impl fmt::Display) -> Error {
        Error::Unreachable { origin: self.to_string(), cause: cause.to_string() }
    }

    pub async fn dial(&self, address: SocketAddr) -> Result<TcpStream> {
        let dialled = timeout(CONNECT_TIMEOUT, TcpStream::connect(address)).await;
        let stream = dialled.map_err(|_| self.unreachable("nothing accepts connections there"))?;
        stream.and_then(|stream| stream.set_nodelay(true).map(|()| stream)).map_err(|error| self.unreachable(error))
    }

    async fn dial_any(&self) -> Result<(TcpStream, SocketAddr)> {
        let mut failure = None;
        for &address in &self.addresses {
            match self.dial(address).await {
                Ok(stream) => return Ok((stream, address)),
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        Err(failure.expect("an origin has an address"))
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "http://{}", self.authority)
    }
}

/// A connection whose other end has said that it is DSH. Credentials go down no other, so a program that takes the
/// port over during a restart is checked like the first.
pub struct Connection {
    pub origin: Origin,
    pub peer: SocketAddr,
    sender: SendRequest<Full<Bytes>>,
    last_used: Instant,
}

impl Connection {
    pub async fn open(origin: &Origin) -> Result<Self> {
        let (stream, peer) = origin.dial_any().await?;
        let (sender, driver) = handshake(TokioIo::new(stream)).await.map_err(|error| origin.unreachable(error))?;
        tokio::spawn(driver);
        let mut connection = Self { origin: origin.clone(), peer, sender, last_used: Instant::now() };
        let manifest = connection.exchange(Request::get("/manifest.webmanifest"), Bytes::new(), MAX_MANIFEST_BYTES);
        match json::parse(manifest.await?.body(), "the manifest") {
            Ok(manifest) if manifest["name"] == "DeepSeek Harness" => Ok(connection),
            _ => Err(Error::NotDsh(origin.to_string())),
        }
    }

    pub fn is_reusable(&self) -> bool {
        !self.sender.is_closed() && self.last_used.elapsed() < REUSE_WINDOW
    }

    pub async fn send(&mut self, request: Builder, body: Bytes) -> Result<Response<Bytes>> {
        self.exchange(request, body, usize::MAX).await
    }

    async fn exchange(&mut self, request: Builder, body: Bytes, max_bytes: usize) -> Result<Response<Bytes>> {
        let exchange = async {
            let request = request.header(header::HOST, &self.origin.authority).body(Full::new(body))?;
            self.sender.ready().await?;
            let (head, body) = self.sender.send_request(request).await?.into_parts();
            let body = Limited::new(body, max_bytes).collect().await?.to_bytes();
            Ok::<_, Box<dyn std::error::Error + Send + Sync>>(Response::from_parts(head, body))
        };
        let outcome = timeout(CALL_TIMEOUT, exchange).await;
        self.last_used = Instant::now();
        outcome.map_err(|_| self.origin.unreachable("no answer came"))?.map_err(|error| self.origin.unreachable(error))
    }
}

#[cfg(test)]
mod tests {
    use super::Origin;

    #[test]
    fn only_plain_http_on_loopback_is_an_origin() {
        for (text, origin) in [
            ("http://127.0.0.1:4000/?token=secret", "http://127.0.0.1:4000"),
            (" HTTP://LocalHost:4000/ ", "http://localhost:4000"),
            ("http://[::1]:4000", "http://[::1]:4000"),
        ] {
            assert_eq!(Origin::parse(text).unwrap().to_string(), origin);
        }
        for text in [
            "http://192.0.2.1:4000/?token=secret",
            "http://127.0.0.1.example.com",
            "http://127.0.0.1:4000@example.com",
            "http://0.0.0.0:4000",
            "https://127.0.0.1:4000",
            "secret",
        ] {
            assert!(!Origin::parse(text).unwrap_err().to_string().contains("secret"));
        }
    }
}
