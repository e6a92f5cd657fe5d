//! LAN discovery, by unicast on loopback. `tests/interop` has another implementation of the envelope.

use aws_lc_rs::cipher::{
    AES_256, DecryptionContext, PaddedBlockDecryptingKey, PaddedBlockEncryptingKey, UnboundCipherKey,
};
use aws_lc_rs::{digest, hmac};
use bedrock_net::{Admission, ErrorKind, ServerStatus, Settings};
use bedrock_packets::Version;
use bedrock_packets::login::KeyPair;
use bedrock_packets::world::GameMode;
use tokio::net::UdpSocket;

use crate::issuer::Service;
use crate::mock_peer::{Offer, idle_offer};
use crate::support::*;

const US: u64 = 0x0102_0304_0506_0708;

fn keys() -> (UnboundCipherKey, hmac::Key) {
    let key = digest::digest(&digest::SHA256, b"\xef\xbe\xad\xde\0\0\0\0");
    (UnboundCipherKey::new(&AES_256, key.as_ref()).unwrap(), hmac::Key::new(hmac::HMAC_SHA256, key.as_ref()))
}

struct Caller {
    socket: UdpSocket,
    server: [u8; 8],
    advertisement: Vec<u8>,
}

impl Caller {
    async fn discover(settings: Settings) -> (Host, Self) {
        let host = Host::new(settings.with_lan("127.0.0.1:0".parse().unwrap())).await;
        let socket = UdpSocket::bind("127.0.0.1:0").await.unwrap();
        socket.connect(host.listener.lan_addr().unwrap()).await.unwrap();
        let mut caller = Self { socket, server: [0; 8], advertisement: Vec::new() };
        caller.send(0, &[]).await;
        let response = caller.receive(1).await;
        caller.server = response[4..12].try_into().unwrap();
        assert_eq!(response[20..24], (response.len() as u32 - 24).to_le_bytes());
        caller.advertisement = hex::decode(&response[24..]).unwrap();
        (host, caller)
    }

    async fn send(&self, kind: u8, body: &[u8]) {
        // The game caps the length that it states, and a newer one sets the first reserved byte.
        let length = (20 + body.len().min(1152) as u16).to_le_bytes();
        let mut plain =
            [&length[..], &[kind, 0], &US.to_le_bytes(), &[1, 0, 0, 0, 0, 0, 0, 0], body].concat();
        let checksum = hmac::sign(&keys().1, &plain);
        PaddedBlockEncryptingKey::ecb_pkcs7(keys().0).unwrap().encrypt(&mut plain).unwrap();
        self.socket.send(&[checksum.as_ref(), &plain].concat()).await.unwrap();
    }

    async fn receive(&self, kind: u8) -> Vec<u8> {
        let mut datagram = vec![0; 1 << 16];
        let len = soon(self.socket.recv(&mut datagram)).await.unwrap();
        let (checksum, encrypted) = datagram[..len].split_at_mut(32);
        let key = PaddedBlockDecryptingKey::ecb_pkcs7(keys().0).unwrap();
        let plain = key.decrypt(encrypted, DecryptionContext::None).unwrap();
        hmac::verify(&keys().1, plain, checksum).unwrap();
        assert_eq!(
            [&plain[..2], &plain[2..4], &plain[12..20]],
            [&(plain.len() as u16).to_le_bytes()[..], &[kind, 0], &[0; 8]]
        );
        plain.to_vec()
    }

    async fn signal(&self, recipient: [u8; 8], text: &str) {
        self.send(
            2,
            &[&recipient[..], &(text.len().min(1140) as u32).to_le_bytes(), text.as_bytes()].concat(),
        )
        .await;
    }

    async fn offer(&self, id: u64, sdp: &str) -> String {
        self.signal(self.server, &format!("CONNECTREQUEST {id} {sdp}")).await;
        let message = self.receive(2).await;
        assert_eq!([&message[4..12], &message[20..28]], [self.server, US.to_le_bytes()]);
        String::from_utf8(message[32..].to_vec()).unwrap()
    }
}

#[tokio::test]
async fn it_is_off_by_default() {
    assert_eq!(Host::new(anyone()).await.listener.lan_addr(), None);
}

#[tokio::test]
async fn the_advertisement_has_the_form_of_the_statuss_version() {
    let status = ServerStatus::default().with_name("N").with_level("L").with_players(2).with_max_players(8);
    let status = status.with_game_mode(GameMode::Creative);
    let cases: [(_, _, &[u8], &[u8]); 2] = [
        (
            Version::V2168,
            Admission::Anyone,
            b"\x06\x01N\x01L\x02\x02\0\0\0\x08\0\0\0\0\0\x01\x01\x10",
            b"\x04\x08",
        ),
        (
            Version::V2225,
            Admission::Accounts,
            b"\x07\x01N\xe2\x22\x071.26.60\x01L\x04\x10\x02\0\0\x01\0\x10",
            b"\x08",
        ),
    ];
    for (version, admission, before_nonce, after_nonce) in cases {
        let settings = anyone().with_admission(admission).with_issuer(Service::start().await.issuer());
        let settings = settings.with_status(status.clone().with_version(version));
        let advertisement = Caller::discover(settings).await.1.advertisement;
        let nonce = advertisement.strip_prefix(before_nonce).and_then(|rest| rest.strip_suffix(after_nonce));
        assert_eq!(hex::decode(nonce.unwrap()).unwrap().len(), 8);
    }
}

#[tokio::test]
async fn only_a_player_with_an_identity_can_be_verified() {
    let service = Service::start().await;
    let settings = anyone().with_admission(Admission::AccountsAndSelfSigned).with_issuer(service.issuer());
    let (mut host, caller) = Caller::discover(settings).await;
    for has_identity in [true, false] {
        let (offer, credentials, id) = (Offer::new().await, service.alex(0), has_identity.into());
        let sdp = if has_identity { offer.signed(&credentials) } else { offer.sdp.clone() };
        let reply = caller.offer(id, &sdp).await;
        let answer = reply.strip_prefix(&format!("CONNECTRESPONSE {id} ")).unwrap();
        assert!(!answer.contains("a=identity") && answer.len() < 1140, "{answer}");
        let _client = offer.connect(answer).log_in(credentials).await.unwrap();
        let identity = host.accept().await.1.identity;
        assert_eq!((identity.display_name(), identity.verified().is_some()), ("Alex", has_identity));
    }
}

#[tokio::test]
async fn a_refusal_is_a_code() {
    let accounts = anyone().with_admission(Admission::Accounts).with_issuer(Service::start().await.issuer());
    let behind_a_proxy = anyone().with_proxies([KeyPair::generate().unwrap().public_key()]);
    for settings in [accounts, behind_a_proxy] {
        let (mut host, caller) = Caller::discover(settings).await;
        assert_eq!(caller.offer(5, &Offer::new().await.sdp).await, "CONNECTERROR 5 37");
        assert_error(&host.refusal().await, ErrorKind::NoIdentity, "no identity");
    }

    let (_host, caller) = Caller::discover(anyone().with_limits(limits().with_pending_logins(0))).await;
    assert_eq!(caller.offer(6, &idle_offer().await).await, "CONNECTERROR 6 16");
}

#[tokio::test]
async fn what_is_no_new_offer_to_us_gets_no_reply() {
    // With no room, an offer is refused at once, so the replies keep the order of the datagrams.
    let (_host, caller) = Caller::discover(anyone().with_limits(limits().with_pending_logins(0))).await;
    assert_eq!(caller.offer(1, "v=0").await, "CONNECTERROR 1 16");
    for text in ["CONNECTREQUEST 1 v=0", "", "Ping", "CANDIDATEADD 2 candidate:1", "CONNECTREQUEST x v=0"] {
        caller.signal(caller.server, text).await;
    }
    caller.signal([9; 8], "CONNECTREQUEST 3 v=0").await;
    caller.send(3, b"a newer type").await;
    caller.send(2, b"short").await;
    for junk in [&[][..], &[0; 31], &[0; 64]] {
        caller.socket.send(junk).await.unwrap();
    }
    assert_eq!(caller.offer(4, "v=0").await, "CONNECTERROR 4 16");
}

#[tokio::test]
async fn a_narrowed_listener_advertises_its_newest_version() {
    let settings = anyone().with_login(|login| login.with_versions([Version::V2193, Version::V2168]));
    // The form 7, the name, and 2193 as a zigzag varint.
    assert!(Caller::discover(settings).await.1.advertisement.starts_with(b"\x07\x0eBedrock server\xa2\x22"));
}

#[tokio::test]
async fn an_offer_that_cannot_be_read_reaches_the_hook() {
    let (mut host, caller) = Caller::discover(anyone()).await;
    caller.send(3, b"a newer type").await;
    caller.signal(caller.server, "CONNECTREQUEST x v=0").await;
    assert_error(&host.refusal().await, ErrorKind::Malformed, "has no connection id");
}
