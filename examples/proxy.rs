//! A proxy for a network of servers, whichever version each of them speaks. The command `/next` moves a player on without
//! reconnecting, and a player whose server kicks it or dies goes to the first one.
//!
//! `cargo run --example proxy -- ADDRESS SERVER... [--accounts] [--data=VERSION=FOLDER]... [--unmapped]`
//!
//! Give each server the key that it prints. Without `--accounts`, anyone can join under any name.

use bedrock_net::proxy::{Event, Proxy, Session};
use bedrock_net::{Admission::Accounts, Admission::Anyone, GameData, Listener, Result, Settings};
use bedrock_packets::Packet;
use bedrock_packets::command::{AvailableCommands, CommandRequest, Declaration};
use bedrock_packets::text::Text;

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (options, arguments): (Vec<_>, Vec<_>) = std::env::args().partition(|word| word.starts_with('-'));
    let Some((address, servers @ [_, ..])) = arguments.leak()[1..].split_first() else {
        return Err("the arguments are ADDRESS SERVER... [OPTION]...".into());
    };
    let settings = Settings::default()
        .with_admission(if options.contains(&"--accounts".into()) { Accounts } else { Anyone })
        .with_key_file("proxy-key.pem")
        .with_refusal_hook(|from, error| eprintln!("refused {from}: {error}"));
    let mut listener = Listener::bind(address, settings).await?;
    let mut proxy = Proxy::new(listener.key());
    for option in options.iter().filter(|option| *option != "--accounts") {
        proxy = match Vec::from_iter(option.splitn(3, '='))[..] {
            ["--data", at, folder] => proxy.with_game(at.parse()?, GameData::from_cloudburst(folder)?),
            ["--unmapped"] => proxy.with_unmapped_blocks(true),
            _ => return Err(format!("{option} is no option").into()),
        };
    }
    println!("listening on {} with the key {}", listener.local_addr(), listener.public_key().to_base64());
    while let Some((connection, player)) = listener.accept().await {
        let session = proxy.session(connection, player);
        tokio::spawn(async { serve(session, servers).await.map_err(|error| eprintln!("{error}")) });
    }
    Ok(())
}

pub async fn serve(mut session: Session, servers: &[String]) -> Result<()> {
    session.intercept_player::<CommandRequest>();
    session.intercept_server::<AvailableCommands>();
    let (mut here, mut wanted) = (0, 0);
    session.move_to(&servers[wanted]);
    while let Some(event) = session.next().await? {
        match event {
            Event::FromPlayer(Packet::CommandRequest(request)) if request.command == "/next" => {
                // One move at a time, or a player could keep the servers busy with logins.
                if !session.is_moving() {
                    wanted = (here + 1) % servers.len();
                    session.move_to(&servers[wanted]);
                }
            }
            Event::FromServer(Packet::AvailableCommands(mut commands)) => {
                commands.commands.retain(|command| command.name != "next");
                commands.declare([Declaration::new("next", "Goes to the next server")])?;
                session.pass_to_player(&commands);
            }
            Event::FromPlayer(packet) => session.pass_to_server(&packet),
            Event::FromServer(packet) => session.pass_to_player(&packet),
            Event::Arrived => here = wanted,
            // With no move, the session tells the player why it was lost, and ends.
            Event::Lost(error) if here != 0 => {
                println!("{} was lost: {error}", servers[here]);
                wanted = 0;
                session.move_to(&servers[wanted]);
            }
            Event::MoveFailed(error) => {
                println!("could not join {}: {error}", servers[wanted]);
                let why = format!("Could not move you: {}", error.to_disconnect().message().unwrap_or(""));
                _ = session.player().send(&Text::system(why));
            }
            other => println!("{other:?}"),
        }
    }
    Ok(())
}
