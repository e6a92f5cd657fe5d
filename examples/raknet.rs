//! The server, the client `hello` and the relay of the other examples, over RakNet. Any transport takes about as much.
//!
//! ```text
//! cargo run --example raknet server [ADDRESS]
//! cargo run --example raknet hello [ADDRESS] [VERSION] [MESSAGE]
//! cargo run --example raknet relay [ADDRESS] [SERVER]
//! ```
//!
//! rust-raknet has no congestion control and takes connections from forged addresses, so keep this off the internet.

#[expect(dead_code, reason = "its `main`")]
pub mod hello;
#[expect(dead_code, reason = "its `main`")]
pub mod relay;
#[expect(dead_code, reason = "its `main`")]
pub mod server;

use std::io;
use std::net::SocketAddr;

use bedrock_net::proxy::Proxy;
use bedrock_net::{Connection, Dialer, GameData, Limits, MessageStream, World, ping_over};
use bedrock_packets::Version;
use bedrock_packets::batch::Transport;
use bedrock_packets::bytes::Bytes;
use bedrock_packets::login::{KeyPair, Player, ServerLogin, Verifier};
use rust_raknet::{RaknetListener, RaknetSocket, Reliability};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

const RAKNET_VERSION: u8 = 11;

struct RakNet(RaknetSocket);

impl MessageStream for RakNet {
    async fn receive(&self) -> io::Result<Option<Bytes>> {
        Ok(self.0.recv().await.ok().map(Bytes::from))
    }

    async fn send(&self, message: Bytes) -> io::Result<()> {
        self.0.send(&message, Reliability::ReliableOrdered).await.map_err(io::Error::other)
    }

    async fn close(&self) {
        _ = tokio::time::timeout(std::time::Duration::from_secs(2), self.0.flush()).await;
        _ = self.0.close().await;
    }

    fn peer_addr(&self) -> Option<SocketAddr> {
        self.0.peer_addr().ok()
    }
}

pub async fn accept(socket: RaknetSocket) -> Result<(Connection, Player)> {
    let anyone = Verifier::self_signed().with_unchecked_online_tokens(true);
    Ok(Connection::accept(RakNet(socket), ServerLogin::new(Transport::RakNet, anyone), Limits::server())
        .await?)
}

pub async fn dial(dialer: Dialer, address: SocketAddr) -> bedrock_net::Result<Connection> {
    let socket =
        RaknetSocket::connect_with_version(&address, RAKNET_VERSION).await.map_err(io::Error::other)?;
    dialer.connect_over(RakNet(socket), Transport::RakNet).await
}

/// Listens, and answers the pings of the game's server list.
pub async fn listen(address: SocketAddr) -> Result<RaknetListener> {
    let mut listener = RaknetListener::bind(&address).await?;
    let (address, version) = (listener.local_addr()?, Version::V2193);
    let protocol = version.protocol().to_string();
    listener.set_motd("Example", 20, &protocol, version.game_version(), "Survival", address.port()).await?;
    listener.listen().await;
    println!("listening on {address}");
    Ok(listener)
}

#[tokio::main]
async fn main() -> Result {
    let argument = |index, default: &str| std::env::args().nth(index).unwrap_or_else(|| default.to_owned());
    let (address, upstream): (_, Option<SocketAddr>) = match argument(1, "").as_str() {
        "server" => (argument(2, "127.0.0.1:19132"), None),
        "relay" => (argument(2, "127.0.0.1:19134"), Some(argument(3, "127.0.0.1:19132").parse()?)),
        "hello" => {
            let (address, version) = (argument(2, "127.0.0.1:19132"), std::env::args().nth(3));
            let dialer = match version {
                Some(_) => hello::dialer(version)?,
                None => hello::dialer(None)?
                    .with_version_of(&ping_over(&address, Transport::RakNet).await?.status)?,
            };
            let connection = dial(dialer, address.parse()?).await?;
            return hello::visit(connection, &argument(4, "hello"), hello::print).await;
        }
        _ => return Err("the first argument is server, hello or relay".into()),
    };
    let mut listener = listen(address.parse()?).await?;
    let world = World::new(GameData::built_in()).with_max_radius(4);
    let players: &server::Players = Box::leak(Box::default());
    let proxy = Proxy::new(KeyPair::generate()?);
    for id in 1.. {
        let (socket, world, proxy) = (listener.accept().await?, world.clone(), proxy.clone());
        let session = async move {
            let (client, player) = accept(socket).await?;
            match upstream {
                Some(upstream) => {
                    let dialer = proxy.dialer(&client, player);
                    relay::relay(client, dialer, |dialer| dial(dialer, upstream)).await?
                }
                None => {
                    server::serve(client, id, player.identity.display_name().to_owned(), world, players).await
                }
            }
            Result::Ok(())
        };
        tokio::spawn(async { session.await.map_err(|error| eprintln!("dropped a client: {error}")) });
    }
    Ok(())
}
