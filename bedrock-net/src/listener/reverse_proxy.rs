//! The address of a player whose requests come through an HTTP reverse proxy.

use std::net::{IpAddr, SocketAddr};

use hyper::HeaderMap;
use ipnet::IpNet;

use crate::error::excerpt;
use crate::nethernet::socket::canonical;
use crate::{Error, ErrorKind, Result};

/// Only one header is read, since a reverse proxy passes on those that it doesn't set just as the player sent them.
const HEADER: &str = "x-forwarded-for";

pub(super) struct ReverseProxies(Vec<IpNet>);

impl ReverseProxies {
    pub(super) fn parse(networks: &[String]) -> Result<Self> {
        let parse = |text: &String| {
            let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(|ip| ip.to_canonical().into()));
            network.map_err(|_| {
                let message = format!(
                    "the reverse proxy {} isn't an IP address, or a network such as 10.0.0.0/8",
                    excerpt(text)
                );
                Error::new(ErrorKind::Setting, message)
            })
        };
        networks.iter().map(parse).collect::<Result<_>>().map(Self)
    }

    pub(super) fn include(&self, address: IpAddr) -> bool {
        self.0.iter().any(|network| network.contains(&address))
    }

    /// Each proxy adds the address that it was reached from to the header's end. So the last address that isn't a
    /// proxy's is the player's, and those before it are only the player's word.
    pub(super) fn player(&self, peer: SocketAddr, headers: &HeaderMap) -> Result<SocketAddr> {
        let lines = headers.get_all(HEADER).into_iter().rev();
        let mut entries = lines.flat_map(|line| line.as_bytes().rsplit(|byte| *byte == b',')).peekable();
        if self.include(peer.ip()) && entries.peek().is_none() {
            return Err(Error::malformed("the reverse proxy's request has no X-Forwarded-For header"));
        }
        let mut player = peer;
        while self.include(player.ip())
            && let Some(entry) = entries.next()
        {
            player = parse_entry(String::from_utf8_lossy(entry).trim())?;
        }
        Ok(player)
    }
}

/// Most proxies give no port, which then is 0.
fn parse_entry(entry: &str) -> Result<SocketAddr> {
    let address = entry.parse().or_else(|_| entry.parse::<IpAddr>().map(|ip| (ip, 0).into()));
    address.map(canonical).map_err(|_| {
        Error::malformed(format_args!("X-Forwarded-For has {}, which is no IP address", excerpt(entry)))
    })
}
