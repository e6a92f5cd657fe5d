//! Players whose requests come through an HTTP reverse proxy.

use std::net::SocketAddr;

use bedrock_net::{ErrorKind, Limit, Listener, Settings};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, copy_bidirectional};
use tokio::net::TcpListener;

use crate::mock_peer::idle_offer;
use crate::support::*;

fn behind_proxies() -> Settings {
    anyone().with_reverse_proxies(["127.0.0.2", "127.0.1.0/24"])
}

/// Passes requests on from 127.0.0.`last_byte`, with these headers.
async fn reverse_proxy(last_byte: u8, server: SocketAddr, headers: &'static str) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(async move {
        while let Ok((player, _)) = listener.accept().await {
            let (mut player, mut line) = (BufReader::new(player), String::new());
            player.read_line(&mut line).await.unwrap();
            let mut server = connect_from(last_byte, server).await;
            server.write_all((line + headers).as_bytes()).await.unwrap();
            tokio::spawn(async move { copy_bidirectional(&mut player, &mut server).await });
        }
    });
    address
}

#[tokio::test]
async fn the_address_is_the_last_that_no_named_proxy_has() {
    let mut host = Host::new(behind_proxies()).await;
    for (last_byte, headers, expected) in [
        (2, "X-Forwarded-For: 192.0.2.7\r\n", "192.0.2.7:0"),
        (2, "x-forwarded-for: 10.0.0.1, no address,192.0.2.7\r\n", "192.0.2.7:0"),
        (2, "X-Forwarded-For: 10.0.0.1\r\nX-Forwarded-For: 192.0.2.7, 127.0.1.9\r\n", "192.0.2.7:0"),
        (
            2,
            "X-Forwarded-For: 192.0.2.7:4711\r\nForwarded: for=10.0.0.1\r\nX-Real-IP: 10.0.0.1\r\n",
            "192.0.2.7:4711",
        ),
        (2, "X-Forwarded-For: 2001:db8::1\r\n", "[2001:db8::1]:0"),
        (2, "X-Forwarded-For: [::ffff:192.0.2.7]:9\r\n", "192.0.2.7:9"),
        (3, "X-Forwarded-For: 192.0.2.7\r\n", "127.0.0.3:"),
    ] {
        let _client = bob().connect(reverse_proxy(last_byte, host.address, headers).await).await.unwrap();
        let address = host.accept().await.0.peer_addr().unwrap().to_string();
        assert!(address.starts_with(expected), "{headers}{address}");
    }
}

#[tokio::test]
async fn a_proxy_that_gives_no_address_is_refused() {
    let mut host = Host::new(behind_proxies()).await;
    for (headers, cause) in
        [("", "has no X-Forwarded-For header"), ("X-Forwarded-For: unknown\r\n", r#"has "unknown""#)]
    {
        let reply = post(reverse_proxy(2, host.address, headers).await, &idle_offer().await).await;
        assert_eq!(reply.status, 400);
        assert_error(&host.refusal().await, ErrorKind::Malformed, cause);
    }
    let by_name = anyone().with_reverse_proxies(["localhost"]);
    assert_fails(
        Listener::bind("127.0.0.1:0", by_name).await,
        ErrorKind::Setting,
        r#"the reverse proxy "localhost""#,
    );
}

#[tokio::test]
async fn the_bounds_go_by_the_players_own_addresses() {
    let limits = limits().with_connections_per_address(1).with_requests_per_address(1);
    let mut host = Host::new(behind_proxies().with_limits(limits)).await;
    let _idle = [connect_from(2, host.address).await, connect_from(2, host.address).await];
    let first = reverse_proxy(2, host.address, "X-Forwarded-For: 127.0.0.8\r\n").await;
    let second = reverse_proxy(2, host.address, "X-Forwarded-For: 127.0.0.9\r\n").await;
    for (proxy, status) in [(first, 200), (second, 200), (first, 429)] {
        assert_eq!(post(proxy, &idle_offer().await).await.status, status);
    }
    assert_eq!(host.refusal().await.kind(), ErrorKind::Exceeded(Limit::ConnectionsPerAddress));
}
