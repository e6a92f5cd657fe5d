//! A server that takes a proxy's word for its players, and nobody else's.

use std::net::SocketAddr;
use std::time::{Duration, SystemTime};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use bedrock_net::proxy::Proxy;
use bedrock_net::{Admission, Broadcast, ErrorKind, Limit, Settings};
use bedrock_packets::batch::Transport;
use bedrock_packets::connection::{ConnectionRequest, Login, SubClientLogin};
use bedrock_packets::login::{
    ClientData, ClientLogin, Credentials, Identity, KeyPair, LoginError, LoginErrorKind, Player, ServerLogin,
    Verifier,
};
use bedrock_packets::text::Text;
use bedrock_packets::{MalformedPacket, Packet, RawPacket, Version};
use serde_json::{Value, json};

use crate::issuer::Service;
use crate::mock_peer::{Offer, idle_offer, offer_of};
use crate::support::*;

const XUID: &str = "2535400000000001";
/// From `md5("pocket-auth-1-xuid:" + XUID)`, as a UUID of version 3.
const UUID: &str = "058728db-7a88-3a63-af82-7174a02a2e35";

fn key() -> KeyPair {
    KeyPair::generate().unwrap()
}

fn behind(key: &KeyPair) -> Settings {
    Settings::default().with_limits(limits()).with_proxies([key.public_key()])
}

/// The proxy's end of a player's connection.
async fn at_the_proxy(
    credentials: impl FnOnce(&Service) -> Credentials,
    data: ClientData,
) -> (bedrock_net::Connection, Player) {
    let service = Service::start().await;
    let settings = anyone().with_admission(Admission::AccountsAndSelfSigned).with_issuer(service.issuer());
    let (connection, _, player) =
        Host::new(settings).await.join(dialer(credentials(&service)).with_client_data(data)).await;
    (connection, player)
}

async fn alex() -> Identity {
    at_the_proxy(|service| service.alex(0), ClientData::default()).await.1.identity
}

fn from(last_byte: u8) -> Option<SocketAddr> {
    Some(([127, 0, 0, last_byte], 50_000).into())
}

fn request(credentials: &Credentials, time: SystemTime) -> ConnectionRequest {
    credentials.sign(&ClientData::default(), Version::V2225, time).unwrap()
}

fn token_in(request: &ConnectionRequest) -> String {
    serde_json::from_str::<Value>(&request.authentication).unwrap()["Token"].as_str().unwrap().to_owned()
}

fn claims_in(token: &str) -> Value {
    serde_json::from_slice(&URL_SAFE_NO_PAD.decode(token.split('.').nth(1).unwrap()).unwrap()).unwrap()
}

#[tokio::test]
async fn a_verified_player_keeps_its_identity_and_its_address() {
    let (key, service) = (key(), Service::start().await);
    let mut backend = Host::new(behind(&key).with_issuer(service.issuer())).await;
    let (connection, player) =
        at_the_proxy(|service| service.alex(0), ClientData::default().with("GuiScale", -1)).await;
    let (at_backend, _, seen) = backend.join(Proxy::new(key).dialer(&connection, player)).await;

    let account = seen.identity.verified().unwrap();
    assert_eq!((account.name(), account.xuid(), &*account.uuid().to_string()), ("Alex", XUID, UUID));
    assert_eq!(
        (at_backend.peer_addr(), seen.client_data.get("GuiScale")),
        (connection.peer_addr(), Some(-1))
    );
    assert_eq!((seen.proxy_data.keys().count(), service.fetches()), (0, 0));
}

#[tokio::test]
async fn a_player_whom_the_proxy_did_not_verify_is_not_verified_behind_it() {
    let key = key();
    let (connection, player) = at_the_proxy(|_| self_signed("Alex"), ClientData::default()).await;
    let (identity, dialer) = (player.identity.clone(), Proxy::new(key.clone()).dialer(&connection, player));

    let mut strict = Host::new(behind(&key)).await;
    assert_fails(dialer.clone().connect(strict.address).await, ErrorKind::Refused, "401");
    assert_error(&strict.refusal().await, ErrorKind::Login, "the proxy's player is self-signed");
    let mut open = Host::new(behind(&key).with_admission(Admission::Anyone)).await;
    assert_eq!(open.join(dialer).await.2.identity, identity);
}

#[tokio::test]
async fn nobody_comes_around_the_proxy() {
    let (key, service) = (key(), Service::start().await);
    for admission in [Admission::Accounts, Admission::AccountsAndSelfSigned, Admission::Anyone] {
        let mut backend =
            Host::new(behind(&key).with_admission(admission).with_issuer(service.issuer())).await;
        let another_proxy = Credentials::forwarded(alex().await, from(9), self::key());
        for offer in [idle_offer().await, offer_of(&service.alex(0)).await, offer_of(&another_proxy).await] {
            assert_error(
                &backend.refuses(&offer, 401).await,
                ErrorKind::Login,
                "players must join through one",
            );
        }
        assert_eq!(backend.refuses(&Offer::new().await.sdp, 401).await.kind(), ErrorKind::NoIdentity);
        let of_the_proxy_itself = Credentials::self_signed_as("Bob", Default::default(), key.clone());
        assert_ne!(post(backend.address, &offer_of(&of_the_proxy_itself).await).await.status, 200);
    }
}

#[tokio::test]
async fn a_token_that_was_altered_or_is_old_is_refused() {
    let (key, now) = (key(), SystemTime::now());
    let verify =
        |request: &ConnectionRequest| Verifier::behind_proxies([key.public_key()]).verify(request, now);
    let credentials = Credentials::forwarded(alex().await, from(9), key.clone());
    let genuine = request(&credentials, now);
    assert_eq!(verify(&genuine).unwrap().forwarding.unwrap().address, from(9));

    let token = token_in(&genuine);
    for (claim, value) in
        [("/xid", json!("1")), ("/xname", json!("Admin")), ("/forwarded/address", json!("10.0.0.1:1"))]
    {
        let mut claims = claims_in(&token);
        *claims.pointer_mut(claim).unwrap() = value;
        let altered = genuine
            .authentication
            .replace(token.split('.').nth(1).unwrap(), &URL_SAFE_NO_PAD.encode(claims.to_string()));
        assert_eq!(
            verify(&genuine.clone().with_authentication(altered)).unwrap_err().kind(),
            LoginErrorKind::BadSignature
        );
    }
    let ten_minutes = Duration::from_secs(600);
    assert_eq!(
        verify(&request(&credentials, now - ten_minutes)).unwrap_err().kind(),
        LoginErrorKind::Expired
    );
    assert_eq!(
        verify(&request(&credentials, now + ten_minutes)).unwrap_err().kind(),
        LoginErrorKind::NotYetValid
    );
}

#[tokio::test]
async fn an_offer_that_was_overheard_is_of_no_use() {
    let key = key();
    let mut backend = Host::new(behind(&key)).await;
    let overheard = offer_of(&Credentials::forwarded(alex().await, from(9), key)).await;
    assert_eq!(post(backend.address, &overheard).await.status, 200);
    assert_error(&backend.refuses(&overheard, 403).await, ErrorKind::Login, "it is a replay");

    // The proxy's identity, on an offer whose certificate is the eavesdropper's own.
    let identity = overheard.lines().find(|line| line.starts_with("a=identity:")).unwrap();
    let own = Offer::new().await.sdp.replacen("m=", &format!("{identity}\r\nm="), 1);
    assert_error(
        &backend.refuses(&own, 403).await,
        ErrorKind::Login,
        "its fingerprints: the signature isn't",
    );
}

/// Logs in with a request that was overheard, and otherwise as a client with its own key does.
fn replay(
    overheard: &ConnectionRequest,
    mut server: ServerLogin,
    transport: Transport,
) -> Result<bool, LoginError> {
    let (mut client, now) =
        (ClientLogin::new(transport, Version::V2225, self_signed("Eve")), SystemTime::now());
    server.receive(&client.poll_message().unwrap(), now)?;
    client.receive(&server.poll_message().unwrap(), now)?;
    let mut writer = bedrock_packets::batch::BatchWriter::new(transport);
    writer.enable_compression(bedrock_packets::batch::Compression::Deflate, 256);
    let login = Login::default().with_protocol(2225).with_request(overheard.clone());
    writer.push(&bedrock_packets::Codec::client(Version::V2225), &login).unwrap();
    server.receive(writer.flush().unwrap(), now)?;
    client.poll_message().unwrap();
    client.receive(&server.poll_message().unwrap(), now)?;
    Ok(server.receive(&client.poll_message().unwrap(), now)?.is_some())
}

#[tokio::test]
async fn a_login_that_was_overheard_is_of_no_use() {
    let key = key();
    let verifier = Verifier::behind_proxies([key.public_key()]).with_self_signed(true);
    let unverified = at_the_proxy(|_| self_signed("Bob"), ClientData::default()).await.1.identity;
    for identity in [alex().await, unverified] {
        let overheard = request(&Credentials::forwarded(identity, from(9), key.clone()), SystemTime::now());
        let server = |transport| ServerLogin::new(transport, verifier.clone());
        let outcome = |server, transport| replay(&overheard, server, transport).map_err(|error| error.kind());
        let with_eves_offer = server(Transport::NetherNet).with_client_key(self::key().public_key());
        assert_eq!(outcome(with_eves_offer, Transport::NetherNet), Err(LoginErrorKind::WrongKey));
        assert_eq!(
            outcome(server(Transport::NetherNet), Transport::NetherNet),
            Err(LoginErrorKind::WrongKey)
        );
        assert_eq!(outcome(server(Transport::RakNet), Transport::RakNet), Err(LoginErrorKind::BadChecksum));
        // With the proxy's own offer, the same steps succeed.
        let genuine = server(Transport::NetherNet).with_client_key(key.public_key());
        assert_eq!(outcome(genuine, Transport::NetherNet), Ok(true));
    }
}

#[tokio::test]
async fn the_bounds_go_by_the_players_own_addresses() {
    let (key, alex) = (key(), alex().await);
    let mut backend = Host::new(behind(&key).with_limits(limits().with_connections_per_address(1))).await;
    let at = |last_byte| Credentials::forwarded(alex.clone(), from(last_byte), key.clone());
    let mut held = Vec::new();
    for last_byte in 2..5 {
        held.push(backend.join(dialer(at(last_byte))).await);
        assert_eq!(held.last().unwrap().0.peer_addr(), from(last_byte));
    }
    let error = backend.refuses(&offer_of(&at(3)).await, 429).await;
    assert_eq!(error.kind(), ErrorKind::Exceeded(Limit::ConnectionsPerAddress));
}

#[tokio::test]
async fn other_servers_get_the_fields_that_they_read_and_never_the_players_own() {
    let forged = ClientData::default()
        .with("Waterdog_XUID", "1")
        .with("waterdog_ip", "10.0.0.1")
        .with("Waterdog_Auth", true);
    let (proxy, mut backend) = (Proxy::new(key()), Host::new(anyone()).await);
    let keys = |player: Player| player.proxy_data.to_json();

    let (connection, player) = at_the_proxy(|service| service.alex(0), forged.clone()).await;
    assert_eq!(keys(backend.join(proxy.dialer(&connection, player.clone())).await.2), "{}");
    let proxy = proxy.with_waterdog_keys(true);
    let expected = json!({ "Waterdog_Auth": true, "Waterdog_IP": "127.0.0.1", "Waterdog_XUID": XUID });
    assert_eq!(keys(backend.join(proxy.dialer(&connection, player.clone())).await.2), expected.to_string());
    let claims = claims_in(&token_in(&request(
        &Credentials::forwarded(player.identity, None, key()),
        SystemTime::now(),
    )));
    assert_eq!([&claims["xname"], &claims["xid"], &claims["leguuid"]], ["Alex", XUID, UUID]);

    // A token that names an account, but that nobody has checked.
    let service = Service::start().await;
    let (connection, _, player) = backend.join(dialer(service.alex(0)).with_client_data(forged)).await;
    assert_eq!(
        keys(backend.join(proxy.dialer(&connection, player.clone())).await.2),
        r#"{"Waterdog_IP":"127.0.0.1"}"#
    );
    let claims = claims_in(&token_in(&request(
        &Credentials::forwarded(player.identity, None, key()),
        SystemTime::now(),
    )));
    assert_eq!(claims["xid"], "");
}

#[tokio::test]
async fn no_way_of_passing_packets_on_logs_in_a_second_player() {
    let (mut front, mut backend) = (Host::new(anyone()).await, Host::new(anyone()).await);
    let (mut from_player, client, player) = front.join(bob()).await;
    let (mut server, to_server, _) = backend.join(Proxy::new(key()).dialer(&from_player, player)).await;
    let codec = *from_player.codec();
    let as_it_is = |bytes: &'static [u8]| {
        let mut packet =
            MalformedPacket::of(&RawPacket::new(1, vec![]), codec.decode(&Default::default()).unwrap_err());
        packet.bytes = bytes.into();
        Packet::from(packet)
    };
    // The last is the id of `SubClientLogin` with bit 14 set, which a server that masks the header reads as one.
    for (packet, kind, cause) in [
        (Login::default().into(), ErrorKind::Refused, "a second player"),
        (SubClientLogin::default().into(), ErrorKind::Refused, "a second player"),
        (as_it_is(&[0xde, 0x80, 0x01]), ErrorKind::Packet, "wider than 14 bits"),
    ] {
        client.push(&Text::chat("Bob", "beside it")).unwrap();
        client.send(&packet).unwrap();
        let batch = soon(from_player.receive_batch()).await.unwrap().unwrap();
        assert_fails(to_server.sender().forward(batch), kind, cause);
        assert_fails(to_server.push(&packet), kind, cause);
        assert_fails(to_server.sender().send_shared(&Broadcast::new([packet])), kind, cause);
    }

    let chat = Packet::from(Text::chat("Bob", "hi"));
    client.push(&as_it_is(&[])).unwrap();
    client.send(&chat).unwrap();
    to_server.sender().forward(soon(from_player.receive_batch()).await.unwrap().unwrap()).unwrap();
    to_server.send(&chat).unwrap();
    to_server.sender().close_quietly().await.unwrap();
    let arrived = rest(&mut server).await;
    assert!(matches!(&arrived[0], Packet::Malformed(empty) if empty.bytes.is_empty()), "{arrived:?}");
    assert_eq!(arrived[1..], [chat.clone(), chat]);
}
