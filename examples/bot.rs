//! A bot that walks to the nearest block of a kind, asks there for the `lobby` example's menu, and answers it. It joins
//! again if it is dropped first.
//!
//! `cargo run --example bot -- [ADDRESS] [--block=NAME] [--data=FOLDER] [--sign-in=CLIENT_ID] [--transfers]`
//!
//! `--sign-in` calls Microsoft. `--transfers` lets a server send the bot to any other.

use std::{sync::Arc, time::Duration};

use bedrock_net::bot::{BlobCache, Bot, Sight};
use bedrock_net::{Dialer, ErrorKind, GameData, JoinOptions, Result, sign_in::SignIn};
use bedrock_packets::{Packet, Vec3, command::CommandRequest, login::Credentials, ui::FormKind};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    run(std::env::args().skip(1)).await
}

pub async fn run(arguments: impl Iterator<Item = String>) -> Result<(), Box<dyn std::error::Error>> {
    let (mut address, mut block) = ("127.0.0.1:19132".to_owned(), "minecraft:bedrock".to_owned());
    let (mut data, mut account, mut follows) = (Arc::new(GameData::built_in()), None, false);
    for argument in arguments {
        match argument.split_once('=').unwrap_or((&argument, "")) {
            ("--block", name) => block = name.to_owned(),
            ("--data", folder) => data = GameData::from_cloudburst(folder)?.into(),
            ("--sign-in", id) => {
                account = Some(SignIn::new(id, "bot-tokens.json", |code| println!("{code}")))
            }
            ("--transfers", "") => follows = true,
            _ if argument.starts_with('-') => return Err(format!("{argument} is no option").into()),
            _ => address = argument,
        }
    }
    let (cache, mut transfer) = (BlobCache::new(16 << 20), None);
    for pause in [0, 1, 2, 4, 8] {
        tokio::time::sleep(Duration::from_secs(pause)).await;
        let dialer = Dialer::new(match &account {
            Some(account) => account.credentials().await?,
            None => Credentials::self_signed("Bot")?,
        });
        let visit = async {
            let connection = match transfer.take() {
                Some(transfer) => dialer.follow(&transfer).await?,
                None => dialer.connect(&address).await?,
            };
            let sight = Sight::new(data.clone()).with_cache(cache.clone(), connection.peer_addr());
            play(Bot::join(connection, sight, JoinOptions::default()).await?, &block).await
        };
        match visit.await {
            Ok(Some(Packet::ModalFormRequest(_))) => return Ok(()),
            Ok(Some(Packet::Transfer(to))) if follows => transfer = Some(*to),
            Ok(last) => println!("left after {last:?}"),
            Err(error) if follows && error.transfer().is_some() => transfer = error.transfer().cloned(),
            Err(error) if error.kind() == ErrorKind::Setting => return Err(error.into()),
            Err(error) => println!("dropped: {error}"),
        }
    }
    Err("the bot was dropped five times".into())
}

/// Gives the packet that ended the visit.
async fn play(mut bot: Bot, block: &str) -> Result<Option<Packet>> {
    let (mut tick, mut has_arrived) = (tokio::time::interval(Duration::from_millis(50)), false);
    loop {
        tokio::select! {
            packet = bot.receive() => match packet? {
                last @ (None | Some(Packet::Disconnect(_) | Packet::Transfer(_))) => return Ok(last),
                request => {
                    let Some(form) = bot.sight().form() else { continue };
                    println!("answers {:?}", form.title);
                    let is_custom = form.kind == FormKind::Custom;
                    bot.send(if is_custom { form.submit(&form.defaults())? } else { form.press(0)? })?;
                    return bot.connection().close("Goodbye").await.map(|()| request);
                }
            },
            _ = tick.tick() => {
                let (me, mut way) = (bot.sight().me(), Vec3::default());
                let goal = bot.sight().terrain().nearest(block, me.block())?;
                if let Some(goal) = goal {
                    way = Vec3::new(goal.x as f32 + 0.5, me.position.y, goal.z as f32 + 0.5) - me.position;
                }
                // It keeps its height and goes in a straight line, at a player's pace.
                let is_near = way.length() < 1.5;
                bot.step(if is_near { me.position } else { me.position + way * (0.2 / way.length()) })?;
                if let Some(goal) = goal.filter(|_| is_near && !has_arrived) {
                    println!("stands by {block} at {goal:?}");
                    bot.send(CommandRequest::default().with_command("/menu"))?;
                    has_arrived = true;
                }
            }
        }
    }
}
