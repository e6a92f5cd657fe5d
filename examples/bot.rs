//! A bot that joins a server, spawns, says one thing, and leaves once it hears it back.
//!
//! `cargo run --example bot [ADDRESS] [VERSION] [MESSAGE]`

use std::net::SocketAddr;
use std::time::Duration;

use bedrock_packets::batch::Transport;
use bedrock_packets::connection::Status;
use bedrock_packets::login::{ClientData, ClientLogin, Credentials};
use bedrock_packets::pack::{PackResponse, ResourcePackClientResponse};
use bedrock_packets::player::SetLocalPlayerAsInitialized;
use bedrock_packets::terrain::RequestChunkRadius;
use bedrock_packets::text::Text;
use bedrock_packets::{Packet, RuntimeId, Version};
use net::Result;

const NAME: &str = "Bot";

#[tokio::main]
async fn main() -> Result {
    let address = net::argument(1, "127.0.0.1:19132").parse()?;
    let (version, message) = (net::argument(2, "2207").parse()?, net::argument(3, "tour"));
    let visit = visit(address, version, &message, |packet| match packet {
        Packet::StartGame(start) => println!("joined {:?} at {:?}", start.level_name, start.position),
        Packet::SetActorData(actor) => {
            println!("actor {} has the name tag {:?}", actor.actor.0, actor.data.name_tag().unwrap_or(""));
        }
        Packet::CameraSpline(paths) => {
            paths.splines.iter().for_each(|path| println!("camera path {:?}", path.name))
        }
        Packet::Text(text) => println!("heard {:?}", text.message()),
        _ => {}
    });
    tokio::time::timeout(Duration::from_secs(60), visit).await?
}

/// Shows `watch` each packet after the login.
pub async fn visit(
    address: SocketAddr,
    version: Version,
    message: &str,
    mut watch: impl FnMut(&Packet),
) -> Result {
    let login = ClientLogin::new(Transport::RakNet, version, Credentials::self_signed(NAME)?)
        .with_client_data(ClientData::default().with("ServerAddress", address.to_string()));
    let (mut incoming, mut out) = net::connect(address, login).await?;

    let answer = |response| ResourcePackClientResponse::default().with_response(response);
    let mut player = RuntimeId::default();
    while let Some(packet) = incoming.packet().await? {
        watch(&packet);
        match packet {
            Packet::ResourcePacksInfo(_) => out.push(&answer(PackResponse::DownloadingFinished))?,
            Packet::ResourcePackStack(_) => out.push(&answer(PackResponse::StackFinished))?,
            Packet::StartGame(start) => {
                player = start.runtime_id;
                out.push(&RequestChunkRadius::default().with_radius(2).with_max_radius(2))?;
            }
            Packet::PlayStatus(play) if play.status == Status::PlayerSpawn => {
                out.push(&SetLocalPlayerAsInitialized::default().with_player(player))?;
                out.push(&Text::chat(NAME, message))?;
            }
            Packet::Text(text) if text.message().contains(message) => {
                out.close().await;
                return Ok(());
            }
            Packet::Disconnect(kick) => {
                return Err(format!("kicked: {}", kick.message().unwrap_or("")).into());
            }
            _ => {}
        }
        out.flush().await?;
    }
    Err("the server closed the connection".into())
}
