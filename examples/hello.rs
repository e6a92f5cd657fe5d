//! The least client: it joins a server, spawns, takes a step, says one thing, and leaves once it hears it back.
//!
//! `cargo run --example hello [ADDRESS] [VERSION] [MESSAGE]`
//!
//! Without a version, it takes the server's.

use std::time::Duration;

use bedrock_net::{Connection, Dialer, JoinOptions};
use bedrock_packets::login::Credentials;
use bedrock_packets::movement::PlayerAuthInput;
use bedrock_packets::text::Text;
use bedrock_packets::{Packet, Vec3};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

const NAME: &str = "Bot";

#[tokio::main]
async fn main() -> Result {
    let mut arguments = std::env::args().skip(1);
    let address = arguments.next().unwrap_or_else(|| "127.0.0.1:19132".to_owned());
    let connection = dialer(arguments.next())?.connect(address).await?;
    visit(connection, &arguments.next().unwrap_or_else(|| "hello".to_owned()), print).await
}

pub fn dialer(version: Option<String>) -> Result<Dialer> {
    let dialer = Dialer::new(Credentials::self_signed(NAME)?);
    Ok(if let Some(version) = version { dialer.with_version(version.parse()?) } else { dialer })
}

/// Shows `watch` each packet after the login.
pub async fn visit(mut connection: Connection, message: &str, mut watch: impl FnMut(&Packet)) -> Result {
    let start = connection.join(JoinOptions::default().with_radius(2)).await?.start;
    connection.push(&PlayerAuthInput::default().with_position(start.position + Vec3::new(1.0, 0.0, 0.0)))?;
    connection.send(&Text::chat(NAME, message))?;

    let listen = async {
        while let Some(packet) = connection.receive().await? {
            watch(&packet);
            match packet {
                Packet::Text(text) if text.message().contains(message) => return Ok(()),
                Packet::Disconnect(kick) => {
                    return Err(format!("kicked: {:?}", kick.message().unwrap_or("")).into());
                }
                _ => {}
            }
        }
        Result::Err("the server closed the connection".into())
    };
    tokio::time::timeout(Duration::from_secs(60), listen).await??;
    Ok(connection.close("Goodbye").await?)
}

pub fn print(packet: &Packet) {
    match packet {
        Packet::StartGame(start) => println!("joined {:?} at {:?}", start.level_name, start.position),
        Packet::AddPlayer(player) => println!("sees {:?}", player.name),
        Packet::SetActorData(actor) => {
            if let Some(tag) = actor.data.name_tag() {
                println!("actor {} has the name tag {tag:?}", actor.actor.0);
            }
        }
        Packet::Malformed(bad) => eprintln!("cannot read a packet: {}", bad.error),
        Packet::Text(text) => println!("heard {:?}", text.message()),
        _ => {}
    }
}
