//! A proxy that forwards packets without decoding them, rewrites what players say, and tells the server where
//! each player is from in a packet of its own.
//!
//! `cargo run --example proxy [ADDRESS] [SERVER] [NUMBER=VERSION]`
//!
//! With `2300=2225`, it also takes players of the unknown protocol 2300, reads their chat as at 2225, and announces
//! 2300 to the server.
//!
//! A proxy lacks its players' keys, so it logs in self-signed, and the server must allow that.

use std::net::SocketAddr;

use bedrock_packets::batch::Transport;
use bedrock_packets::connection::Disconnect;
use bedrock_packets::login::{ClientLogin, Credentials, LoginError, Refusal, ServerLogin, Verifier};
use bedrock_packets::text::Text;
use bedrock_packets::{Codec, PacketType, RawPacket, Version};
use net::{Incoming, Outgoing, Result};
use rust_raknet::RaknetSocket;
use wire_core::Wire;

/// The player's address, which the server would otherwise take to be the proxy's.
#[derive(Wire)]
struct PlayerAddress {
    ip: String,
    port: u16,
}

impl PacketType for PlayerAddress {
    const ID: u16 = 250;
}

#[tokio::main]
async fn main() -> Result {
    let server = net::argument(2, "127.0.0.1:19132").parse()?;
    let alias = std::env::args().nth(3).map(|text| parse_alias(&text)).transpose()?;
    let mut listener = net::listen(net::argument(1, "127.0.0.1:19134").parse()?).await?;
    loop {
        let socket = listener.accept().await?;
        tokio::spawn(async move {
            if let Err(error) = relay(socket, server, alias).await {
                eprintln!("dropped a client: {error}");
            }
        });
    }
}

fn parse_alias(text: &str) -> Result<(u32, Version)> {
    let parts = text.split_once('=').and_then(|(protocol, version)| Some((protocol.parse().ok()?, version)));
    let (protocol, version) = parts.ok_or_else(|| format!("an alias looks like 2300=2225, not {text}"))?;
    Ok((protocol, version.parse()?))
}

/// Relays one client until it or the server leaves.
pub async fn relay(socket: RaknetSocket, server: SocketAddr, alias: Option<(u32, Version)>) -> Result {
    let address = socket.peer_addr()?;
    let verifier = Verifier::self_signed().with_unchecked_online_tokens(true);
    let mut login = ServerLogin::new(Transport::RakNet, verifier);
    if let Some((protocol, version)) = alias {
        login = login.with_alias(protocol, version);
    }
    let (from_client, mut to_client, player) = net::accept(socket, login).await?;

    // Both legs have one version and one number, or raw packets would not fit.
    let credentials = Credentials::self_signed(player.identity.display_name())?;
    let login = ClientLogin::new(Transport::RakNet, to_client.codec.version(), credentials)
        .with_protocol(to_client.protocol)
        .with_client_data(player.client_data);
    let (from_server, mut to_server) = match net::connect(server, login).await {
        Ok(halves) => halves,
        Err(error) => {
            turn_away(to_client, error.downcast_ref().and_then(LoginError::refusal)).await?;
            return Err(error);
        }
    };
    to_server.push(&PlayerAddress { ip: address.ip().to_string(), port: address.port() })?;
    to_server.flush().await?;

    let result = tokio::select! {
        result = forward(from_client, &mut to_server, edit) => result,
        result = forward(from_server, &mut to_client, |_, packet| Ok(Some(packet))) => result,
    };
    tokio::join!(to_client.close(), to_server.close());
    result
}

/// Tells a player why the server didn't take them.
async fn turn_away(mut to_client: Outgoing, refusal: Option<&Refusal>) -> Result {
    match refusal {
        Some(Refusal::Disconnect(disconnect)) => to_client.push(disconnect)?,
        Some(other) => to_client.push(&Disconnect::new(format!("The server refused the login: {other}")))?,
        None => to_client.push(&Disconnect::new("The proxy could not join the server."))?,
    }
    to_client.flush().await?;
    to_client.close().await;
    Ok(())
}

async fn forward(
    mut from: Incoming,
    to: &mut Outgoing,
    edit: fn(&Codec, RawPacket) -> Result<Option<RawPacket>>,
) -> Result {
    while let Some(batch) = from.batch().await? {
        for packet in batch.filter_map(net::unless_bad) {
            if let Some(packet) = edit(&from.codec, packet)? {
                to.push(&packet)?;
            }
        }
        to.flush().await?;
    }
    Ok(())
}

/// What becomes of a packet from the client.
fn edit(codec: &Codec, packet: RawPacket) -> Result<Option<RawPacket>> {
    Ok(match packet.id() {
        Text::ID => {
            let mut text: Text = codec.decode_raw_as(&packet)?;
            text.set_message(format!("[proxied] {}", text.message()));
            Some(codec.to_raw(&text)?.with_sender(packet.sender()))
        }
        // A client must not choose its own address.
        PlayerAddress::ID => None,
        _ => Some(packet),
    })
}
