//! A server's address, as people type it.

use std::fmt::{self, Display};
use std::io;
use std::net::{Ipv6Addr, SocketAddr};

use bedrock_packets::connection::Transfer;
use hyper::Uri;
use tokio::net::{ToSocketAddrs, lookup_host};

use crate::error::excerpt;
use crate::{Error, ErrorKind, Result};

const GAME_PORT: u16 = 19132;
const HTTPS_PORT: u16 = 443;

/// `HOST` or `HOST:PORT`, perhaps after `http://` or `https://`. It prints as `HOST:PORT`.
pub(crate) struct Address {
    is_https: bool,
    /// With its brackets, if it is an IPv6 address.
    host: String,
    port: u16,
}

impl Address {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        Self::read(text.trim()).ok_or_else(|| {
            let message = format!("the address {} isn't HOST, HOST:PORT or [IPV6]:PORT", excerpt(text));
            Error::new(ErrorKind::Setting, message)
        })
    }

    /// A `Transfer` names only a host, so that a server can choose neither the scheme nor the path.
    pub(crate) fn of(transfer: &Transfer) -> Result<Self> {
        let (host, port) = (transfer.address.trim(), transfer.port);
        let text = match host.parse::<Ipv6Addr>() {
            Ok(ip) => format!("http://[{ip}]:{port}"),
            Err(_) => format!("http://{host}:{port}"),
        };
        Self::read(&text).filter(|address| text == format!("http://{address}")).ok_or_else(|| {
            Error::malformed(format_args!("the address {} of a Transfer isn't a host", excerpt(host)))
        })
    }

    fn read(text: &str) -> Option<Self> {
        let uri: Uri = text.parse().ok()?;
        let (is_https, default_port) = match uri.scheme_str() {
            None | Some("http") => (false, GAME_PORT),
            Some("https") => (true, HTTPS_PORT),
            Some(_) => return None,
        };
        let host = uri.host().filter(|host| !host.is_empty() && matches!(uri.path(), "" | "/"))?;
        let port = match uri.authority()?.as_str().strip_prefix(host)? {
            "" => default_port,
            port => port.strip_prefix(':')?.parse().ok()?,
        };
        Some(Self { is_https, host: host.to_owned(), port })
    }

    /// Where the status is, and under which an offer is posted.
    pub(crate) fn join_url(&self) -> String {
        format!("http{}://{self}/v1/join", if self.is_https { "s" } else { "" })
    }
}

impl Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.host, self.port)
    }
}

/// One of a host's addresses: the first of IPv4, if it has any.
pub(crate) async fn resolve(host: impl ToSocketAddrs) -> io::Result<SocketAddr> {
    let found = lookup_host(host).await?.min_by_key(SocketAddr::is_ipv6);
    found.ok_or_else(|| io::Error::other("the host has no address"))
}
