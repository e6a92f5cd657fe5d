//! A creative lobby on endless flat land, where players see each other's skins and build together. `/menu` opens a form.
//!
//! `cargo run --example lobby -- [ADDRESS] [--accounts] [--proxy=KEY] [--pack=PATH] [--data=FOLDER] [--only=VERSION]`
//!
//! The folder is a checkout of CloudburstMC/Data. It is for one game, so give that game's version with it.

use std::{collections::HashMap, sync::Mutex, time::Duration};

use bedrock_net::{Admission, Connection, GameData, Interaction, Inventory, Listener, MovingView};
use bedrock_net::{ResourcePack, Result, Roster, Settings, World, flat_chunk, flat_column};
use bedrock_packets::command::{AvailableCommands, CommandOutput, Declaration};
use bedrock_packets::movement::{MoveMode, MovePlayer};
use bedrock_packets::score::{NamedScore, ScoreChange, SetDisplayObjective, SetScore};
use bedrock_packets::world::{GameMode, StartGame};
use bedrock_packets::{BlockId, BlockPos, ChunkPos, Packet, block::UpdateBlock, chunk::Column};
use bedrock_packets::{login::PublicKey, player::ListEntry, terrain::LevelChunk, ui::ModalFormRequest};

pub struct Lobby {
    pub world: World,
    pub players: Roster,
    pub built: Mutex<HashMap<ChunkPos, Column>>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut address, mut data) = ("127.0.0.1:19132".to_owned(), GameData::built_in());
    let mut pack = concat!(env!("CARGO_MANIFEST_DIR"), "/../lobby-pack").to_owned();
    let mut settings = Settings::default().with_admission(Admission::Anyone).with_key_file("lobby-key.pem");
    for argument in std::env::args().skip(1) {
        match argument.split_once('=').unwrap_or((&argument, "")) {
            ("--accounts", "") => settings = settings.with_admission(Admission::Accounts),
            ("--proxy", key) => settings = settings.with_proxies([PublicKey::from_base64(key)?]),
            ("--data", folder) => data = GameData::from_cloudburst(folder)?,
            ("--pack", path) => pack = path.to_owned(),
            ("--only", version) => {
                let version = version.parse()?;
                settings = settings.with_login(move |login| login.with_versions([version]));
            }
            _ if argument.starts_with('-') => return Err(format!("{argument} is no option").into()),
            _ => address = argument,
        }
    }
    let world = World::new(data).with_pack(ResourcePack::open(pack)?);
    let lobby = &*Box::leak(Box::new(Lobby { world, players: Roster::default(), built: Mutex::default() }));
    let settings = settings.with_refusal_hook(|from, error| eprintln!("refused {from}: {error}"));
    let (mut listener, mut ids) = (Listener::bind(address, settings).await?, 1_i64..);
    println!("listening on {}", listener.local_addr());
    while let Some(((link, player), id)) = listener.accept().await.zip(ids.next()) {
        println!("{:?} came from {:?}", player.identity.display_name(), link.peer_addr());
        let me = player.list_entry(id);
        tokio::spawn(async move { lobby.serve(link, me).await.map_err(|error| eprintln!("{error}")) });
    }
    Ok(())
}

impl Lobby {
    pub async fn serve(&self, mut link: Connection, me: ListEntry) -> Result<()> {
        let mut start = StartGame::default().with_unique_id(me.unique_id).with_game_mode(GameMode::Creative);
        start.runtime_id = me.unique_id.0.cast_unsigned().into();
        start.movement.server_authoritative_block_breaking = true;
        let mut view = MovingView::new(link.start_game(&start, &self.world).await?);
        let (mut items, mut commands) = (Inventory::new(&self.world, &start), AvailableCommands::default());
        commands.declare([Declaration::new("menu", "Opens the menu")])?;
        link.push(&commands)?;
        link.push(&SetDisplayObjective::default().with_objective("lobby").with_display_name("Lobby"))?;
        let Some(member) = self.players.join(link.sender(), me, &start)? else {
            return link.close("You are here already.").await;
        };
        view.send_all(link.sender(), |position| self.chunk(position)).await?;
        link.spawn(&start).await?;

        let (mut tick, mut shown) = (tokio::time::interval(Duration::from_millis(50)), 0);
        loop {
            let packet = tokio::select! {
                packet = link.receive() => packet?,
                _ = tick.tick() => {
                    if std::mem::replace(&mut shown, self.players.count()) != shown {
                        let line = NamedScore::default().with_objective("lobby").with_name("Players");
                        link.push(&SetScore::from_iter([ScoreChange::Named(line.with_score(shown as i32))]))?;
                    }
                    view.send(link.sender(), |position| self.chunk(position))?;
                    continue;
                }
            };
            let Some(packet) = packet else { return Ok(()) };
            view.follow(&packet);
            member.follow(&packet).unwrap_or_else(|error| eprintln!("{error}"));
            items.handle(&packet, &mut []).replies.iter().try_for_each(|reply| link.push(reply))?;
            for action in Interaction::all_in(&packet) {
                match action {
                    Interaction::Break { position, .. } => self.build(&link, position, None)?,
                    Interaction::Place { position, slot, .. } => {
                        let held = &items.slots()[usize::from(slot)];
                        self.build(&link, position, Some(held.block))?;
                    }
                    _ => {}
                }
            }
            match packet {
                Packet::CommandRequest(request) if request.command == "/menu" => {
                    link.push(&ModalFormRequest::menu(1, "Lobby", "Where to?", ["The spawn", "Nowhere"]))?;
                }
                Packet::CommandRequest(it) => link.push(&CommandOutput::failure(&it, "Try /menu"))?,
                Packet::ModalFormResponse(answer) if answer.read_menu(2)? == Some(0) => {
                    let jump =
                        MovePlayer::default().with_player(start.runtime_id).with_mode(MoveMode::Respawn);
                    link.push(&jump.with_position(start.position))?;
                }
                _ => {}
            }
        }
    }

    fn chunk(&self, position: ChunkPos) -> Result<LevelChunk> {
        let built = self.built.lock().unwrap().get(&position).map(LevelChunk::of).transpose()?;
        Ok(built.map_or_else(|| flat_chunk(position), |chunk| chunk.with_position(position)))
    }

    /// Places a block or, with `None`, breaks one. Players build only near the spawn, so that the memory is bounded.
    fn build(&self, link: &Connection, position: BlockPos, block: Option<BlockId>) -> Result<()> {
        let (mut built, mut flat) = (self.built.lock().unwrap(), flat_column());
        let is_near = position.x.unsigned_abs() < 256 && position.z.unsigned_abs() < 256;
        let column = if is_near { built.entry(position.chunk()).or_insert(flat) } else { &mut flat };
        let (block, update) =
            (block.unwrap_or(column.layout().air()), UpdateBlock::default().with_position(position));
        match column.block(position) {
            // The client has shown the change already, so it is told what is really there.
            Some(old) if !is_near || block == BlockId(0) => link.push(&update.with_block(old)),
            Some(_) => {
                column.set_block(position, block)?;
                self.players.push(&update.with_block(block))
            }
            None => Ok(()),
        }
    }
}
