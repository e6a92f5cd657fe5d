//! The token from which an encrypted connection gets its key.

use std::sync::mpsc;
use std::time::SystemTime;

use bedrock_packets::batch::Transport;
use bedrock_packets::connection::ServerToClientHandshake;
use bedrock_packets::login::{ClientLogin, ServerLogin, Verifier};
use bedrock_packets::{Codec, PacketType, Version};

use crate::support::self_signed;

/// The header and the claims of a login's token, which hold the server's key and the salt.
fn key_and_salt(transport: Transport) -> [String; 2] {
    let (version, (sender, tokens)) = (Version::newest_release(), mpsc::channel());
    let mut server =
        ServerLogin::new(transport, Verifier::self_signed()).with_observer(move |_, _, packets| {
            for raw in packets.flatten().filter(|raw| raw.id() == ServerToClientHandshake::ID) {
                let packet: ServerToClientHandshake = Codec::client(version).decode_raw_as(&raw).unwrap();
                sender.send(packet.token.to_string()).unwrap();
            }
        });
    let mut client = ClientLogin::new(transport, version, self_signed("Bob"));
    while let Some(message) = client.poll_message() {
        server.receive(&message, SystemTime::now()).unwrap();
        while let Some(message) = server.poll_message() {
            client.receive(&message, SystemTime::now()).unwrap();
        }
    }
    let token = tokens.try_recv().unwrap();
    [0, 1].map(|part| token.split('.').nth(part).unwrap().to_owned())
}

#[test]
fn an_encrypted_connection_shares_its_key_and_its_salt_with_no_other() {
    let [key, salt] = key_and_salt(Transport::RakNet);
    for [other_key, other_salt] in [Transport::RakNet, Transport::NetherNet].map(key_and_salt) {
        assert_ne!(key, other_key);
        assert_ne!(salt, other_salt);
    }
}
