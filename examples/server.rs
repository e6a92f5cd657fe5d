//! A server on which a player of any supported version spawns on a flat world, and whose chat echoes.
//!
//! `cargo run --example server [ADDRESS] [deflate|snappy]`
//!
//! Anyone can join it under any name. docs/connections.md shows how to check accounts.

use bedrock_packets::actor::{ActorData, AvailableActorIdentifiers, SetActorData};
use bedrock_packets::batch::{Compression, Transport};
use bedrock_packets::biome::BiomeDefinitionList;
use bedrock_packets::block::VoxelShapes;
use bedrock_packets::camera::{CameraSpline, Spline};
use bedrock_packets::chunk::{BiomeId, Column, Layout, block_hash};
use bedrock_packets::connection::{PlayStatus, Status};
use bedrock_packets::item::{CreativeContent, ItemRegistry};
use bedrock_packets::login::{ServerLogin, Verifier};
use bedrock_packets::nbt::Compound;
use bedrock_packets::pack::{ResourcePackStack, ResourcePacksInfo};
use bedrock_packets::structure::JigsawStructureData;
use bedrock_packets::terrain::{ChunkRadiusUpdated, LevelChunk, NetworkChunkPublisherUpdate};
use bedrock_packets::text::Text;
use bedrock_packets::world::{GameMode, StartGame};
use bedrock_packets::{BlockPos, ChunkPos, Packet, RuntimeId, Vec3};
use net::{Outgoing, Result};
use rust_raknet::RaknetSocket;

const PLAYER: RuntimeId = RuntimeId(7);

#[tokio::main]
async fn main() -> Result {
    let compression = match net::argument(2, "deflate").as_str() {
        "deflate" => Compression::Deflate,
        "snappy" => Compression::Snappy,
        other => return Err(format!("the compression is deflate or snappy, not {other}").into()),
    };
    let mut listener = net::listen(net::argument(1, "127.0.0.1:19132").parse()?).await?;
    loop {
        let socket = listener.accept().await?;
        tokio::spawn(async move {
            if let Err(error) = serve(socket, compression).await {
                eprintln!("dropped a client: {error}");
            }
        });
    }
}

/// Serves one client until it leaves.
pub async fn serve(socket: RaknetSocket, compression: Compression) -> Result {
    let verifier = Verifier::self_signed().with_unchecked_online_tokens(true);
    let login = ServerLogin::new(Transport::RakNet, verifier).with_compression(compression, 256);
    let (mut incoming, mut out, player) = net::accept(socket, login).await?;
    let name = player.identity.display_name();
    println!("{name:?} logged in at {}", out.codec.version());

    out.push(&ResourcePacksInfo::default())?;
    out.flush().await?;
    let (mut has_stack, mut has_spawned) = (false, false);
    while let Some(packet) = incoming.packet().await? {
        match packet {
            Packet::ResourcePackClientResponse(_) if !has_stack => {
                out.push(&ResourcePackStack::default().with_base_game_version("*"))?;
                has_stack = true;
            }
            Packet::ResourcePackClientResponse(_) => start_game(&mut out)?,
            Packet::RequestChunkRadius(request) if !has_spawned => {
                send_terrain(&mut out, request.radius.clamp(1, 4))?;
                out.push(&PlayStatus::default().with_status(Status::PlayerSpawn))?;
                has_spawned = true;
            }
            Packet::SetLocalPlayerAsInitialized(_) => {
                let data = ActorData::new().with_name_tag(name);
                out.push(&SetActorData::default().with_actor(PLAYER).with_data(data))?;
                out.push(&Text::system(format!("Welcome, {name}")))?;
            }
            Packet::Text(text) => {
                if text.message() == "tour" {
                    out.push(&tour())?;
                }
                out.push(&Text::chat(name, text.message()))?;
            }
            _ => {}
        }
        out.flush().await?;
    }
    println!("{name:?} left");
    Ok(())
}

/// A real server fills the registries from the game's data.
fn start_game(out: &mut Outgoing) -> Result {
    out.push(&JigsawStructureData::default())?;
    out.push(&VoxelShapes::default())?;
    let start = StartGame::default().with_runtime_id(PLAYER).with_game_mode(GameMode::Creative);
    out.push(&start.with_level_name("Flat world").with_position(Vec3::new(0.5, 65.62, 0.5)))?;
    out.push(&ItemRegistry::default())?;
    out.push(&CreativeContent::default())?;
    out.push(&BiomeDefinitionList::default())?;
    out.push(&AvailableActorIdentifiers::default())
}

fn send_terrain(out: &mut Outgoing, radius: i32) -> Result {
    let block = |name| block_hash(name, &Compound::new());
    let mut column = Column::new(Layout::overworld(block("minecraft:air")?), BiomeId(1));
    column.fill(-64..63, block("minecraft:stone")?)?;
    column.fill(63..64, block("minecraft:grass_block")?)?;
    let mut chunk = LevelChunk::default()
        .with_sub_chunk_count(column.sub_chunk_count())
        .with_payload(column.to_payload()?);

    out.push(&ChunkRadiusUpdated::default().with_radius(radius))?;
    let view = NetworkChunkPublisherUpdate::default().with_center(BlockPos::new(0, 64, 0));
    out.push(&view.with_radius(radius.unsigned_abs() * 16))?;
    for x in -radius..=radius {
        for z in -radius..=radius {
            chunk.position = ChunkPos::new(x, z);
            out.push(&chunk)?;
        }
    }
    Ok(())
}

/// A camera path around the spawn.
fn tour() -> CameraSpline {
    let corners = [(8.0, 8.0), (-8.0, 8.0), (-8.0, -8.0), (8.0, -8.0)].map(|(x, z)| Vec3::new(x, 70.0, z));
    let spline =
        Spline::default().with_name("example:tour").with_total_time(12.0).with_control_points(corners);
    CameraSpline::default().with_splines([spline])
}
