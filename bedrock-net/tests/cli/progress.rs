//! The progress of a pack's download. util-linux's `script` gives the recorder a terminal.

use std::process::Stdio;

use bedrock_net::Dialer;
use bedrock_packets::login::Credentials;
use bedrock_packets::pack::{ResourcePackChunkData, ResourcePackDataInfo};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::process::Command;

use crate::{listen, pass, soon};

/// What a recorder prints to both its outputs as one pack passes, and a quarter of another.
async fn output(is_terminal: bool) -> String {
    let (folder, mut listener) = (tempfile::tempdir().unwrap(), listen("").await);
    let line =
        format!(r#"exec "$RECORDER" record --listen 127.0.0.1:0 {} a.rec 2>&1"#, listener.local_addr());
    let mut command = Command::new(if is_terminal { "script" } else { "sh" });
    command.args(["-ec", &line]).args(is_terminal.then_some(["-q", "typescript"]).into_iter().flatten());
    command.env("RECORDER", env!("CARGO_BIN_EXE_bedrock-net")).env("TERM", "xterm").env("SHELL", "/bin/sh");
    command.current_dir(&folder).stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
    let mut process = command.spawn().unwrap();
    let (mut output, mut text) = (BufReader::new(process.stdout.take().unwrap()), String::new());
    soon(output.read_line(&mut text)).await.unwrap();

    let dialer = Dialer::new(Credentials::self_signed("Al").unwrap());
    let mut client = soon(dialer.connect(text.trim().strip_prefix("listening on ").unwrap())).await.unwrap();
    let (server, _) = soon(listener.accept()).await.unwrap();
    for (name, size, chunks) in [("whole", 3072, 3), ("evil\x1b]0;title\x07", 4096, 1)] {
        let info = ResourcePackDataInfo::default().with_pack(name).with_size(size);
        pass(&server, &mut client, &server.codec().to_raw(&info).unwrap()).await;
        for index in 0..chunks {
            let chunk =
                ResourcePackChunkData::default().with_pack(name).with_index(index).with_data(vec![0; 1024]);
            pass(&server, &mut client, &server.codec().to_raw(&chunk).unwrap()).await;
        }
    }
    client.close("Bored").await.unwrap();
    soon(output.read_to_string(&mut text)).await.unwrap();
    assert!(soon(process.wait()).await.unwrap().success(), "{text}");
    text
}

#[tokio::test(flavor = "multi_thread")]
async fn a_terminal_is_shown_how_far_each_download_came_and_its_name_as_text() {
    let text = output(true).await;
    let last = |name| text.split(['\r', '\n']).rfind(|line| line.contains(name)).unwrap_or_default();
    assert!(last("pack whole ").contains(" 3.00 KiB/3.00 KiB"), "{text:?}");
    assert!(last(r"pack evil\u{1b}]0;title\u{7} ").contains(" 1.00 KiB/4.00 KiB"), "{text:?}");
    assert!(!text.contains("\x1b]") && !text.contains('\x07'), "{text:?}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_pipe_is_shown_no_progress() {
    let text = output(false).await;
    assert!(text.lines().count() == 2 && !text.contains("pack"), "{text:?}");
}
