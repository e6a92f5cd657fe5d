//! The dialer and the pings, against mocks of other servers.

use std::net::SocketAddr;
use std::time::{Duration, SystemTime};

use bedrock_net::{Connection, ErrorKind, Limit, Limits, MessageStream, ping, ping_over};
use bedrock_packets::Version;
use bedrock_packets::batch::Transport;
use bedrock_packets::connection::Status;
use bedrock_packets::login::{KeyPair, Refusal, ServerLogin, Verifier};
use bedrock_packets::world::GameMode;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, UdpSocket};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use crate::mock_peer::idle_offer;
use crate::support::*;

const MAGIC: &[u8] = b"\x00\xff\xff\x00\xfe\xfe\xfe\xfe\xfd\xfd\xfd\xfd\x12\x34\x56\x78";

async fn answering(status: u16, answer: &str) -> SocketAddr {
    let answer = answer.to_owned();
    mock_http(move |path| {
        Some(if path == "/v1/join" { (200, String::new()) } else { (status, answer.clone()) })
    })
    .await
}

async fn with_status(status: u16, body: &'static str) -> SocketAddr {
    mock_http(move |_| Some((status, body.to_owned()))).await
}

/// A RakNet server that loses the first ping, and answers the second with `tail` after the magic.
async fn raknet(tail: Vec<u8>) -> SocketAddr {
    let (socket, mut ping) = (UdpSocket::bind("127.0.0.1:0").await.unwrap(), [0; 64]);
    let address = socket.local_addr().unwrap();
    tokio::spawn(async move {
        socket.recv(&mut ping).await.unwrap();
        let (len, from) = socket.recv_from(&mut ping).await.unwrap();
        assert_eq!((len, ping[0], &ping[9..25]), (33, 1, MAGIC));
        socket.send_to(&[&[0x1c], &ping[1..9], &[7; 8], MAGIC, &tail].concat(), from).await.unwrap();
    });
    address
}

fn with_length(text: &[u8]) -> Vec<u8> {
    [&[0, text.len() as u8], text].concat()
}

#[tokio::test]
async fn the_short_way_takes_the_servers_version_and_names_its_address() {
    let mut host = Host::new(anyone()).await;
    let client =
        tokio::spawn(bedrock_net::connect(format!(" http://{}/ ", host.address), self_signed("Bob")));
    let (client, (server, player)) = (client.await.unwrap().unwrap(), host.accept().await);
    assert_eq!((client.codec().version(), server.protocol()), (Version::V2225, 2225));
    assert_eq!(player.client_data.server_address(), Some(host.address.to_string()));
    assert_eq!(
        (client.peer_addr(), server.peer_addr().unwrap().ip()),
        (Some(host.address), host.address.ip())
    );
}

#[tokio::test]
async fn a_version_that_the_server_does_not_take_is_a_refusal() {
    let host = Host::new(anyone().with_login(|login| login.with_versions([Version::V2225]))).await;
    let error = bob().with_version(Version::V2168).connect(host.address).await.unwrap_err();
    assert_eq!(
        (error.kind(), error.refusal()),
        (ErrorKind::Refused, Some(&Refusal::Status(Status::ClientOutdated)))
    );
    assert_fails(
        bob().connect(with_status(200, r#"{"protocol":9999}"#).await).await,
        ErrorKind::Unsupported,
        "9999",
    );
}

#[tokio::test]
async fn a_servers_key_can_be_pinned() {
    let mut host = Host::new(anyone()).await;
    let (right, wrong) = (host.listener.public_key(), KeyPair::generate().unwrap().public_key());
    let refused = bob().with_server_key(wrong).connect(host.address).await;
    assert_fails(refused, ErrorKind::WrongServer, &right.to_base64());
    let unprovable = bob().with_server_key(right.clone()).connect_over(memory().0, Transport::RakNet).await;
    assert_fails(unprovable, ErrorKind::Setting, "only over NetherNet");
    host.join(bob().with_server_key(right)).await;
}

#[tokio::test]
async fn a_bad_answer_is_an_error_with_its_cause() {
    let host = Host::new(anyone()).await;
    let good = post(host.address, &idle_offer().await).await.body;
    let bare: String = good.split_inclusive('\n').filter(|line| !line.starts_with("a=identity")).collect();
    let broken = KeyPair::generate()
        .unwrap()
        .sign_answer(&bare.replace("a=ice-pwd", "a=x"), SystemTime::now())
        .unwrap();
    for (status, answer, kind, cause) in [
        (200, "37", ErrorKind::Refused, "the code 37: it doesn't take this identity"),
        (200, "16\n", ErrorKind::Refused, "with the code 16"),
        (503, "Full\x1b[2J", ErrorKind::Refused, r#"503 Service Unavailable: "Full\u{1b}[2J""#),
        (200, &bare, ErrorKind::NoIdentity, "the server's answer has no identity"),
        (200, &good.replace("sha-256 ", "sha-256 00:"), ErrorKind::Login, "its fingerprints: the signature"),
        (200, &broken, ErrorKind::Malformed, "the answer is malformed"),
        (200, &"a".repeat(70_000), ErrorKind::Exceeded(Limit::RequestSize), "65536"),
    ] {
        assert_fails(bob().connect(answering(status, answer).await).await, kind, cause);
    }
}

#[tokio::test]
async fn a_server_that_is_listed_but_cannot_be_reached_is_explained() {
    let deaf = UdpSocket::bind("127.0.0.1:0").await.unwrap();
    let host = Host::new(anyone().with_public_addresses([deaf.local_addr().unwrap()])).await;
    let dialer = bob().with_limits(patient(Limits::client()).with_connect_time(Duration::from_millis(300)));
    assert_fails(
        dialer.connect(host.address).await,
        ErrorKind::Exceeded(Limit::ConnectTime),
        "may lack its public address",
    );
}

/// Passes offers on to a host, and signs its answers anew after `edit` has changed them. It also gives the offers.
async fn in_front_of(
    host: &Host,
    address: &str,
    edit: fn(String) -> String,
) -> (SocketAddr, UnboundedReceiver<String>) {
    let (listener, behind) = (TcpListener::bind(address).await.unwrap(), host.address);
    let (address, (sender, offers)) = (listener.local_addr().unwrap(), unbounded_channel());
    tokio::spawn(async move {
        while let Ok((mut stream, _)) = listener.accept().await {
            let mut request = String::new();
            while !request.ends_with(if request.starts_with("GET") { "\r\n\r\n" } else { "262144\r\n" }) {
                request.push(stream.read_u8().await.unwrap().into());
            }
            let mut body = request.split_once("\r\n\r\n").unwrap().1.to_owned();
            if !body.is_empty() {
                let answer = post(behind, &body).await.body;
                _ = sender.send(body);
                let bare =
                    answer.split_inclusive('\n').filter(|line| !line.starts_with("a=identity")).collect();
                body = KeyPair::generate().unwrap().sign_answer(&edit(bare), SystemTime::now()).unwrap();
            }
            let reply = format!("HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{body}", body.len());
            stream.write_all(reply.as_bytes()).await.unwrap();
        }
    });
    (address, offers)
}

#[tokio::test]
async fn an_answer_in_the_way_of_go_nethernet_is_taken() {
    let host = Host::new(anyone()).await;
    let edit = |answer: String| {
        let line = |line: &str| match line.split_once(" typ ") {
            Some((start, _)) => format!(
                "a=candidate:2 1 udp 9 a.local 1 typ host\r\n\
                 {start} typ host generation 0 ufrag X network-id 0 network-cost 0\r\n"
            ),
            None => format!("{line}\r\n"),
        };
        answer.lines().map(line).collect()
    };
    let (address, mut offers) = in_front_of(&host, "127.0.0.1:0", edit).await;
    soon(bob().connect(address)).await.unwrap();
    assert!(offers.recv().await.unwrap().contains("\r\na=mid:0\r\n"));
}

#[tokio::test]
async fn the_game_may_use_another_family_of_addresses_than_the_signalling() {
    if UdpSocket::bind("[::1]:0").await.is_err() {
        return eprintln!("skipped: this machine has no IPv6");
    }
    for (signalling, game) in [("[::1]:0", "127.0.0.1:0"), ("127.0.0.1:0", "[::1]:0")] {
        let host = Host::at(game, anyone()).await;
        soon(bob().connect(in_front_of(&host, signalling, |answer| answer).await.0)).await.unwrap();
    }
}

#[tokio::test]
async fn a_server_that_has_only_raknet_is_named_as_such_and_its_version_can_be_followed() {
    let pong = || with_length(b"MCPE;Old;2168;1.26.44;0;20;");
    let cause = "serves only RakNet, at protocol 2168, which needs `Dialer::connect_over`";
    assert_fails(bob().connect(raknet(pong()).await).await, ErrorKind::Unsupported, cause);

    let (status, ends) = (ping(raknet(pong()).await).await.unwrap().status, memory());
    let (_, client) = tokio::join!(
        Connection::accept(ends.0, ServerLogin::new(Transport::RakNet, Verifier::self_signed()), limits()),
        bob().with_version_of(&status).unwrap().connect_over(ends.1, Transport::RakNet)
    );
    assert_eq!(client.unwrap().codec().version(), Version::V2168_44);
}

#[tokio::test]
async fn start_game_in_place_of_the_login_is_an_error_with_the_reason_that_follows_it() {
    tokio::time::pause();
    for (last, cause) in
        [(Some(&b"\xff\x07\x05\x00\x00\x02No\x00"[..]), r#""No""#), (None, "found the packet id 11")]
    {
        let (ends, settings) = (memory(), &b"\x0c\x8f\x01\0\0\0\0\0\0\0\0\0\0"[..]);
        let (wire, server) = (ends.0.sender.clone(), ends.0);
        tokio::spawn(async move {
            for message in [settings, b"\xff\x01\x0b"].into_iter().chain(last) {
                wire.send(message.into()).await.unwrap();
            }
            while server.receive().await.unwrap().is_some() {}
        });
        let error = bob().connect_over(ends.1, Transport::NetherNet).await.unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[tokio::test]
async fn a_bad_address_is_an_error_that_quotes_it() {
    for address in [
        "",
        "a b",
        "127.0.0.1:70000",
        "127.0.0.1:",
        "::1",
        "ftp://127.0.0.1",
        "http://127.0.0.1/x",
        "me@127.0.0.1",
    ] {
        assert_fails(ping(address).await, ErrorKind::Setting, &format!("the address {address:?} isn't"));
    }
}

#[tokio::test]
async fn a_status_over_http_may_be_empty_or_have_numbers_as_strings() {
    let body =
        r#"{"name":"N","protocol":"2193","players":"3","maxPlayers":9,"gameType":1,"level":null,"x":[]}"#;
    let pong = ping(with_status(200, body).await).await.unwrap();
    let status = pong.status;
    assert_eq!((&*status.name, status.protocol, status.players, status.max_players), ("N", 2193, 3, 9));
    assert_eq!((status.game_mode, pong.transport), (GameMode::Creative, Transport::NetherNet));
    assert_eq!(ping(with_status(200, "").await).await.unwrap().status.protocol, 0);

    let not_json = ping_over(with_status(200, "<html>").await, Transport::NetherNet).await;
    assert_fails(not_json, ErrorKind::Malformed, "the server's status");
    let error = ping(with_status(404, "").await).await.unwrap_err();
    assert_error(&error, ErrorKind::Io, "404 Not Found, so NetherNet isn't served there");
    assert_error(&error, ErrorKind::Io, "RakNet's ping to 127.0.0.1");
}

#[tokio::test]
async fn a_pong_over_raknet_may_have_any_number_of_fields() {
    let full = with_length(b"MCPE;Caf\xe9;2168;1.26.40;2;20;77;Level;Adventure;1;19132;19133;0;more;");
    let pong = ping(raknet(full).await).await.unwrap();
    let status = pong.status;
    assert_eq!((&*status.name, &*status.version, &*status.level), ("Caf\u{fffd}", "1.26.40", "Level"));
    assert_eq!((status.protocol, status.players, status.max_players), (2168, 2, 20));
    assert_eq!((status.game_mode, pong.transport), (GameMode::Adventure, Transport::RakNet));

    for (sent, name) in
        [(r"Build\; then fight", "Build; then fight"), (r"a\b\;\;", r"a\b;;"), (r"o/ \", r"o/ \")]
    {
        let text = with_length(format!("MCPE;{sent};2193;1.26.50;12;40;").as_bytes());
        let status = ping_over(raknet(text).await, Transport::RakNet).await.unwrap().status;
        assert_eq!(
            (&*status.name, status.protocol, status.players, status.max_players),
            (name, 2193, 12, 40)
        );
    }
    for (tail, name) in [(with_length(b"MCPE;Short"), "Short"), (Vec::new(), "")] {
        assert_eq!(ping_over(raknet(tail).await, Transport::RakNet).await.unwrap().status.name, name);
    }
    assert_fails(
        ping_over(raknet(vec![0, 9, 1]).await, Transport::RakNet).await,
        ErrorKind::Malformed,
        "text",
    );
}
