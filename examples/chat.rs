//! A framed chat over TCP, on tokio. It runs a server and two clients on 127.0.0.1, and then ends.

use std::io;

use futures_util::{SinkExt, StreamExt};
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::broadcast;
use tokio_util::codec::Framed;
use wire_core::{Config, StreamCodec, Wire};

/// A tag, the size of the rest, and the rest.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(be, oneof(tag = u8), sized = u16)]
enum Message {
    #[wire(tag = 1)]
    Say { name: String, text: String },
    #[wire(tag = 2)]
    Refused { reason: String },
}

type Connection = Framed<TcpStream, StreamCodec<Message>>;

fn framed(socket: TcpStream) -> Connection {
    Framed::new(socket, StreamCodec::new(Config::new()).with_max_frame(1024))
}

async fn listen(listener: TcpListener) -> io::Result<()> {
    let room = broadcast::Sender::new(64);
    loop {
        let (socket, _) = listener.accept().await?;
        tokio::spawn(serve(framed(socket), room.clone(), room.subscribe()));
    }
}

/// Passes a client's messages to the room, and the room's to the client.
async fn serve(
    mut client: Connection,
    room: broadcast::Sender<Message>,
    mut heard: broadcast::Receiver<Message>,
) -> io::Result<()> {
    loop {
        tokio::select! {
            Ok(message) = heard.recv() => client.send(message).await?,
            received = client.next() => match received {
                Some(Ok(message)) => _ = room.send(message),
                Some(Err(error)) => return client.send(Message::Refused { reason: error.to_string() }).await,
                None => return Ok(()),
            },
        }
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> io::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let address = listener.local_addr()?;
    tokio::spawn(listen(listener));
    let mut alex = framed(TcpStream::connect(address).await?);
    let mut steve = framed(TcpStream::connect(address).await?);

    let hello = Message::Say { name: "Steve".into(), text: "hello".into() };
    steve.send(&hello).await?;
    for client in [&mut alex, &mut steve] {
        assert_eq!(client.next().await.transpose()?.as_ref(), Some(&hello));
    }
    println!("both heard {hello:?}");

    // A whole frame whose name claims 9 bytes, and the start of one that is too long. More bytes could help neither,
    // so the server answers at once.
    for (client, bytes) in [(&mut alex, &b"\x01\x00\x02\x09A"[..]), (&mut steve, b"\x01\xff\xff")] {
        client.get_mut().write_all(bytes).await?;
        let answer = client.next().await.transpose()?;
        println!("{bytes:02x?} gets {answer:?}");
        assert!(matches!(answer, Some(Message::Refused { .. })));
    }
    Ok(())
}
