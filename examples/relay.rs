//! A proxy that forwards packets without decoding them, rewrites what players say, and tells the server where
//! each player is from in a packet of its own.
//!
//! `cargo run --example relay -- [ADDRESS] [SERVER] [NUMBER=VERSION] [--accounts]`
//!
//! With `2300=2225`, it also takes players of the unknown protocol 2300, reads their chat as at 2225, and announces
//! 2300 to the server.
//!
//! The server must take self-signed players, or trust the key that this prints. Without `--accounts`, anyone can join the
//! proxy under any name.

use bedrock_net::proxy::Proxy;
use bedrock_net::{Admission, Connection, Dialer, Listener, Receiver, Sender, Settings};
use bedrock_packets::connection::{Login, SubClientLogin};
use bedrock_packets::text::Text;
use bedrock_packets::{Codec, PacketType, RawPacket, Version};
use wire_core::Wire;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The player's address, for a server that doesn't read it from the proxy's login.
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
    let (accounts, arguments): (Vec<_>, Vec<_>) = std::env::args().partition(|word| word == "--accounts");
    let argument =
        |index: usize, default: &str| arguments.get(index).map_or(default, String::as_str).to_owned();
    let mut settings = Settings::default()
        .with_admission(if accounts.is_empty() { Admission::Anyone } else { Admission::Accounts })
        .with_key_file("relay-key.pem")
        .with_refusal_hook(|from, error| eprintln!("refused {from}: {error}"));
    if let Some((protocol, version)) = arguments.get(3).map(|text| parse_alias(text)).transpose()? {
        settings = settings.with_login(move |login| login.with_alias(protocol, version));
    }
    let mut listener = Listener::bind(argument(1, "127.0.0.1:19134"), settings).await?;
    println!("listening on {} with the key {}", listener.local_addr(), listener.public_key().to_base64());
    let proxy = Proxy::new(listener.key());
    while let Some((client, player)) = listener.accept().await {
        let (dialer, server) = (proxy.dialer(&client, player), argument(2, "127.0.0.1:19132"));
        tokio::spawn(async move {
            if let Err(error) = relay(client, dialer, |dialer| dialer.connect(server)).await {
                eprintln!("dropped a client: {error}");
            }
        });
    }
    Ok(())
}

fn parse_alias(text: &str) -> Result<(u32, Version)> {
    let parts = text.split_once('=').and_then(|(protocol, version)| Some((protocol.parse().ok()?, version)));
    let (protocol, version) = parts.ok_or_else(|| format!("an alias looks like 2300=2225, not {text}"))?;
    Ok((protocol, version.parse()?))
}

/// Relays one client until it or the server leaves.
pub async fn relay<F>(client: Connection, dialer: Dialer, dial: impl FnOnce(Dialer) -> F) -> Result
where
    F: Future<Output = bedrock_net::Result<Connection>>,
{
    // Both legs have one version and one number, or raw packets would not fit.
    let dialer = dialer.with_version(client.codec().version()).with_protocol(client.protocol());
    let server = match dial(dialer).await {
        Ok(server) => server,
        Err(error) => {
            client.push(&error.to_disconnect())?;
            client.sender().close_quietly().await?;
            return Err(error.into());
        }
    };
    if let Some(address) = client.peer_addr() {
        // If the server has left already, what it said last must still be passed on.
        _ = server.send(&PlayerAddress { ip: address.ip().to_string(), port: address.port() });
    }

    let ((to_client, from_client), (to_server, from_server)) = (client.split(), server.split());
    let result = tokio::select! {
        result = forward(from_client, &to_server, &[Text::ID, PlayerAddress::ID, Login::ID, SubClientLogin::ID]) => result,
        result = forward(from_server, &to_client, &[]) => result,
    };
    // One side has left, and may lack the last packets that were meant for it.
    _ = tokio::join!(to_client.close_quietly(), to_server.close_quietly());
    result
}

/// A send fails only once `to` has ended. The other direction then ends too, after passing on that peer's last words.
async fn forward(mut from: Receiver, to: &Sender, edited: &[u16]) -> Result {
    while let Some(batch) = from.receive_batch().await? {
        _ = to.ready().await;
        // A batch in which nothing changes isn't compressed again.
        if batch.clone().all(|packet| packet.is_ok_and(|packet| !edited.contains(&packet.id()))) {
            _ = to.forward(batch);
            continue;
        }
        for packet in batch {
            match packet {
                Ok(packet) if edited.contains(&packet.id()) => {
                    edit(from.codec(), &packet)?.inspect(|packet| _ = to.push(packet));
                }
                Ok(packet) => _ = to.push(&packet),
                Err(error) => eprintln!("skipped a packet: {error}"),
            }
        }
        _ = to.flush();
    }
    Ok(())
}

/// Rewrites chat. The others are dropped, since a client must not choose its own address, or log in as another.
fn edit(codec: &Codec, packet: &RawPacket) -> Result<Option<RawPacket>> {
    if packet.id() != Text::ID {
        return Ok(None);
    }
    let mut text: Text = codec.decode_raw_as(packet)?;
    text.set_message(format!("[proxied] {}", text.message()));
    Ok(Some(codec.to_raw(&text)?.with_sender(packet.sender())))
}
