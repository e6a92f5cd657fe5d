//! The server and the bots whose costs the benchmarks measure.

use std::env;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use bedrock_net::{Admission, Connection, GameData, JoinOptions, Limits, Listener, Result, Settings, World};
use bedrock_packets::login::Credentials;
use bedrock_packets::movement::{MovePlayer, PlayerAuthInput};
use bedrock_packets::world::StartGame;
use bedrock_packets::{EncodePacket, Packet, Vec3};

pub const TICK: Duration = Duration::from_millis(50);
/// The server tells each player of so many others in each tick, which makes its batches long enough to compress.
const NEIGHBOURS: u64 = 10;

/// Lets a crowd join from one address.
pub fn settings() -> Settings {
    Settings::default()
        .with_admission(Admission::Anyone)
        .with_limits(Limits::server().with_connections_per_address(256).with_requests_per_address(512))
        .with_refusal_hook(|_, error| eprintln!("refused: {error}"))
}

/// `BEDROCK_DATA` can name a checkout of CloudburstMC/Data to serve.
pub fn world() -> Result<World> {
    let data = env::var_os("BEDROCK_DATA").map(GameData::from_cloudburst);
    Ok(World::new(data.transpose()?.unwrap_or_else(GameData::built_in)))
}

/// Spawns each bot, and then plays with it for so many ticks.
pub async fn serve(mut listener: Listener, world: World, ticks: u64) {
    while let Some((mut connection, _)) = listener.accept().await {
        let world = world.clone();
        tokio::spawn(async move {
            let start = StartGame::default();
            for position in connection.start_game(&start, &world).await?.chunks() {
                connection.push(&bedrock_net::flat_chunk(position))?;
            }
            connection.spawn(&start).await?;
            // The bot's first input says that all have spawned.
            while !matches!(connection.receive().await?, Some(Packet::PlayerAuthInput(_)) | None) {}
            let steps = |tick| {
                (0..NEIGHBOURS).map(move |id| {
                    MovePlayer::default()
                        .with_player(id)
                        .with_tick(tick)
                        .with_position(wander(tick + 999 * id))
                })
            };
            talk(&mut connection, ticks, steps).await?;
            // The bot leaves only once it has been told that all its batches came.
            connection.send(&PlayerAuthInput::default().with_tick(ticks))?;
            connection.receive().await
        });
    }
}

fn wander(tick: u64) -> Vec3 {
    Vec3::new((tick as f32 * 0.01).sin() * 50.0, 65.62, (tick as f32 * 0.013).cos() * 50.0)
}

/// Sends a batch in each tick, and checks that the peer's all come in order. It gives the longest wait between two.
async fn talk<I>(connection: &mut Connection, ticks: u64, batch: impl Fn(u64) -> I) -> Result<Duration>
where
    I: IntoIterator<Item: EncodePacket>,
{
    let (mut clock, mut sent, mut received) = (tokio::time::interval(TICK), 0, 0);
    let (mut last, mut longest) = (Instant::now(), Duration::ZERO);
    while sent < ticks || received < ticks {
        tokio::select! {
            _ = clock.tick(), if sent < ticks => {
                batch(sent).into_iter().try_for_each(|packet| connection.push(&packet))?;
                connection.flush()?;
                sent += 1;
            }
            packet = connection.receive(), if received < ticks => {
                let tick = match packet?.expect("the connection ended early") {
                    Packet::PlayerAuthInput(input) => input.tick,
                    Packet::MovePlayer(step) if step.player.0 == NEIGHBOURS - 1 => step.tick,
                    _ => continue,
                };
                assert_eq!(tick, received);
                (received, longest, last) = (received + 1, longest.max(last.elapsed()), Instant::now());
            }
        }
    }
    Ok(longest)
}

pub async fn join(address: SocketAddr, number: usize) -> Result<Connection> {
    let mut bot = bedrock_net::connect(address, Credentials::self_signed(&format!("Bot{number}"))?).await?;
    bot.join(JoinOptions::default()).await?;
    Ok(bot)
}

pub async fn play(mut bot: Connection, ticks: u64) -> Result<(Duration, Connection)> {
    bot.send(&PlayerAuthInput::default())?;
    let longest = talk(&mut bot, ticks, |tick| {
        [PlayerAuthInput::default().with_tick(tick).with_position(wander(tick))]
    })
    .await?;
    assert_eq!(bot.receive().await?, Some(PlayerAuthInput::default().with_tick(ticks).into()));
    Ok((longest, bot))
}
