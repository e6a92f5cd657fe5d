//! Packs from archives and folders.

use std::fs::{self, File};
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use bedrock_net::{Connection, ErrorKind, JoinOptions, ResourcePack, World};
use bedrock_packets::Packet;
use bedrock_packets::batch::Transport;
use bedrock_packets::pack::{PackKind, PackResponse};
use bedrock_packets::world::StartGame;
use tempfile::TempDir;
use tokio::task::JoinSet;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::spawn::{FIRST, asking_for, chunk_request, pack, response, visit, world};
use crate::support::*;

#[path = "../support/heap.rs"]
mod heap;

#[global_allocator]
static HEAP: heap::Counting = heap::Counting;

const UUID: &str = "00000000-0000-0000-0000-000000000001";
const MANIFEST: &str = r#"{
    "format_version": 2,
    "header": { "name": "Château", "uuid": "00000000-0000-0000-0000-000000000001", "version": [1, 0, 0] },
    "modules": [{ "type": "resources", "uuid": "00000000-0000-0000-0000-000000000002", "version": [7, 7, 7] }]
}"#;
/// The key of the examples in Mojang's `PackEncryption.md`.
const KEY: &str = "0123456789abcdef0123456789abcdef";
const IDENTITY: &str = "12345678-9abc-4def-8123-456789abcdef";
/// `{"content":[{"path":"manifest.json"}]}`, from `openssl enc -aes-256-cfb8` with that key.
const ENCRYPTED: &str = "8336b0980e25dcb125323d2481bae40e5306941548100c58fe43eaf411823628950a7d246117";

type Files<'a> = &'a [(&'a str, &'a [u8])];

fn zipped(files: Files) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// An archive of files that all hold the manifest's text.
fn zipped_names(names: &[&str]) -> Vec<u8> {
    zipped(&Vec::from_iter(names.iter().map(|name| (*name, MANIFEST.as_bytes()))))
}

fn names_in(pack: &ResourcePack) -> Vec<String> {
    let zip = ZipArchive::new(Cursor::new(pack.archive())).unwrap();
    zip.file_names().map(|name| name.unwrap().into_owned()).collect()
}

/// Writes a file with its folders, and gives its path.
fn save(folder: impl AsRef<Path>, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.as_ref().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    path
}

fn open(archive: &[u8]) -> bedrock_net::Result<ResourcePack> {
    let folder = TempDir::new().unwrap();
    ResourcePack::open(save(&folder, "castle.mcpack", archive))
}

fn open_manifest(text: impl AsRef<[u8]>) -> bedrock_net::Result<ResourcePack> {
    open(&zipped(&[("manifest.json", text.as_ref())]))
}

fn name_of(pack: &ResourcePack) -> String {
    format!("{}_{}", pack.info().id.uuid, pack.info().id.version)
}

fn utf16(text: &str) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

/// Laid out as `PackEncryption.md` says.
fn encrypted_contents() -> Vec<u8> {
    let mut contents =
        [&[0, 0, 0, 0, 0xfc, 0xb9, 0xcf, 0x9b][..], &[0; 8], &[36], IDENTITY.as_bytes()].concat();
    contents.resize(256, 0);
    [contents, hex::decode(ENCRYPTED).unwrap()].concat()
}

fn encrypted(contents: &[u8]) -> Vec<u8> {
    zipped(&[("a/manifest.json", MANIFEST.as_bytes()), ("a/contents.json", contents)])
}

/// Changes a number in each entry of an archive's directory. APPNOTE 4.3.12 has the checksum at 16 and the size at 24.
fn restate(mut archive: Vec<u8>, offset: usize, number: u32) -> Vec<u8> {
    for start in Vec::from_iter((0..archive.len()).filter(|&at| archive[at..].starts_with(b"PK\x01\x02"))) {
        archive[start + offset..][..4].copy_from_slice(&number.to_le_bytes());
    }
    archive
}

/// The client's end of a connection whose server offers the world's packs.
async fn offered(world: World) -> Connection {
    let (mut server, client) = pair_over(memory(), limits(), Transport::NetherNet).await;
    tokio::spawn(async move { server.start_game(&StartGame::default(), &world).await });
    client
}

#[test]
fn a_manifest_is_read_as_people_save_it() {
    let edit = |from: &str, to: &str| MANIFEST.replacen(from, to, 1).into_bytes();
    for text in [
        MANIFEST.into(),
        format!("\u{feff}{MANIFEST}").into(),
        utf16(MANIFEST),
        MANIFEST.chars().map(|character| character as u8).collect(),
        format!("// By me\r\n{MANIFEST}\n}}\0").into(),
        edit("[1, 0, 0] }", "[1, /* minor */ 0, 0,], }"),
        edit("[1, 0, 0]", "[1.0, null, 0.5]"),
        edit("[1, 0, 0]", r#""1.0.0""#),
        edit(r#""name""#, r#""version": [9, 9, 9], "url": "https://example.com/*", "name""#),
        edit("Château", "two\n\tlines"),
        format!(r#"{{"header": {{"uuid": "{UUID}", "version": [1, 0, 0]}}}}"#).into(),
    ] {
        let pack = open_manifest(&text).unwrap();
        assert_eq!(name_of(&pack), FIRST, "{}", text.escape_ascii());
    }
    let beta = open_manifest(edit("[1, 0, 0]", r#""1.2.3-beta.1+7""#)).unwrap();
    assert_eq!(&*beta.info().id.version, "1.2.3-beta.1+7");
}

#[test]
fn the_oldest_manifest_has_other_names() {
    for (written, version) in [(r#""0.0.2""#, "0.0.2"), (r#""2.1""#, "1.0.0"), ("2", "0.0.0")] {
        let header =
            format!(r#""pack_id": "{UUID}", "packs_version": {written}, "modules": [{{"type": "data"}}]"#);
        let text = format!(r#"{{"header": {{{header}}}}}"#);
        let pack = open(&zipped(&[("pack_manifest.json", text.as_bytes())])).unwrap();
        assert_eq!((name_of(&pack), pack.info().is_addon), (format!("{UUID}_{version}"), true));
    }
}

#[test]
fn a_bad_manifest_is_an_error_that_names_the_place() {
    let edit = |from: &str, to: &str| MANIFEST.replacen(from, to, 1);
    for (text, cause) in [
        (String::new(), "EOF while parsing a value"),
        (edit("2,", "2"), "expected `,` or `}` at line 3 column 5"),
        ("[".repeat(1000), "recursion limit exceeded"),
        (edit("uuid", "id"), "it has no header.uuid"),
        (edit(UUID, "<uuid>"), r#"header.uuid is "<uuid>", which isn't a UUID"#),
        (edit("[1, 0, 0]", "[1, 0]"), r#"header.version is "[1,0]", which isn't a version"#),
        (edit("[1, 0, 0]", "[1, -1, 0]"), r#"header.version is "[1,-1,0]", which isn't a version"#),
        (edit("[1, 0, 0]", r#""v1_0""#), r#"header.version is "v1_0", which isn't a version"#),
        (edit("{", r#"{"capabilities": "raytraced","#), r#"capabilities is "raytraced", which isn't a list"#),
        (edit("resources", "resource"), r#"a module's type is "resource", which isn't a known one"#),
        (" ".repeat(1 << 20) + MANIFEST, "it exceeds the size limit of 1048576 bytes"),
    ] {
        assert_fails(open_manifest(text), ErrorKind::File, &format!("castle.mcpack: manifest.json: {cause}"));
    }
}

#[tokio::test]
async fn the_modules_and_capabilities_reach_the_client() {
    use PackKind::*;
    // The flags are those for scripts, for an add-on and for ray tracing.
    for (rest, kind, flags) in [
        (r#""modules": [{"type": "resources"}], "capabilities": ["pbr"]"#, Resources, [false; 3]),
        (
            r#""modules": [{"type": "resources"}], "capabilities": ["raytraced"]"#,
            Resources,
            [false, false, true],
        ),
        (r#""metadata": {"product_type": "addon"}"#, Resources, [false, true, false]),
        (r#""modules": [{"type": "data"}]"#, Behavior, [false, true, false]),
        (r#""modules": [{"type": "data"}, {"type": "script"}]"#, Behavior, [true, true, false]),
        (r#""modules": [{"type": "client_data"}, {"type": "resources"}]"#, Addon, [true, true, false]),
        (r#""modules": [{"type": "skin_pack"}]"#, Skins, [false; 3]),
    ] {
        let text = format!(r#"{{"header": {{"uuid": "{UUID}", "version": [1, 0, 0]}}, {rest}}}"#);
        let pack = open_manifest(text).unwrap();
        let world = world().with_pack(pack.clone());
        let mut client = offered(world.clone()).await;
        client.send(&asking_for(FIRST)).unwrap();
        let seen = [next(&mut client).await, next(&mut client).await];
        let offer = every!(ResourcePacksInfo in seen)[0];
        let info = &offer.packs[0];
        assert_eq!([info.has_scripts, info.is_addon, info.is_ray_tracing_capable], flags, "{rest}");
        assert_eq!([offer.has_scripts, offer.has_addon_packs], flags[..2], "{rest}");
        assert_eq!(every!(ResourcePackDataInfo in seen)[0].kind, kind, "{rest}");

        // A proxy offers what it has downloaded, so that must keep its kind.
        let options = JoinOptions::default().with_packs(1 << 20).with_radius(1);
        assert_eq!(visit(pair(limits()).await, &StartGame::default(), &world, options).await.1, [pack]);
    }
}

#[test]
fn the_manifest_is_found_in_an_archive_whose_bytes_stay_as_they_are() {
    for (manifest, other) in [
        ("manifest.json", "subpacks/low/manifest.json"),
        ("manifest.json", "pack_manifest.json"),
        ("manifest.json", "textures/textures_manifest.json"),
        ("./manifest.json", "./._manifest.json"),
        ("Manifest.JSON", "structures/level.dat"),
        ("My Castle (1)/Château/manifest.json", "__MACOSX/manifest.json"),
        (r"castle\manifest.json", r"castle\subpacks\low\manifest.json"),
        ("castle/pack_manifest.json", "Read me.txt"),
    ] {
        let archive = zipped(&[(other, b"other"), (manifest, MANIFEST.as_bytes())]);
        let pack = open(&archive).unwrap();
        assert_eq!((&*name_of(&pack), &pack.archive()[..]), (FIRST, &archive[..]));
        assert_eq!(pack.info().size, archive.len() as u64);
    }
}

#[test]
fn what_is_no_pack_is_an_error_that_names_it() {
    let whole = zipped_names(&["manifest.json"]);
    for (archive, cause) in [
        (Vec::new(), "it isn't a zip file"),
        (MANIFEST.into(), "it isn't a zip file"),
        (whole[..whole.len() - 30].to_vec(), "it isn't a zip file, or it is cut short"),
        (restate(whole, 16, 0), "manifest.json: Invalid checksum"),
        (zipped_names(&["pack.mcmeta"]), "it has no manifest.json"),
        (zipped_names(&["bp.mcpack", "rp.mcpack"]), "it holds the archive bp.mcpack"),
        (
            zipped_names(&["bp/manifest.json", "the/rp/manifest.json"]),
            "it holds several packs, with bp/manifest.json and the/rp/manifest.json",
        ),
        (zipped_names(&["bp/manifest.json", "rp.mcpack"]), "it holds several packs"),
        (zipped_names(&["w/level.dat", "w/resource_packs/a/manifest.json"]), "it is a world"),
        (zipped_names(&["level.dat", "manifest.json"]), "it is a world"),
        (zipped_names(&["level.dat"]), "it is a world"),
    ] {
        assert_fails(open(&archive), ErrorKind::File, &format!("castle.mcpack: {cause}"));
    }
    let folder = TempDir::new().unwrap();
    assert_fails(ResourcePack::open(folder.path().join("gone.zip")), ErrorKind::File, "gone.zip: ");
    assert_fails(ResourcePack::open(&folder), ErrorKind::File, "it has no manifest.json");
}

#[test]
fn a_pack_past_a_limit_is_refused_without_being_held() {
    let archive = zipped(&[("zeros", &vec![0; 8 << 20]), ("manifest.json", MANIFEST.as_bytes())]);
    let folder = TempDir::new().unwrap();
    save(&folder, "large/manifest.json", MANIFEST);
    for name in ["large.zip", "large/sound.ogg"] {
        File::create(folder.path().join(name)).unwrap().set_len((1 << 30) + 1).unwrap();
    }
    for (path, cause) in [
        (
            save(&folder, "honest.zip", restate(archive.clone(), 24, 3 << 30)),
            "honest.zip: it inflates to 6442450944 bytes, over the limit of 4294967296",
        ),
        (
            save(&folder, "lying.zip", restate(archive, 24, 1000)),
            "lying.zip: zeros: File is larger than its declared uncompressed size",
        ),
        (folder.path().join("large.zip"), "large.zip: it exceeds the size limit of 1073741824 bytes"),
        (folder.path().join("large"), "large: it exceeds the size limit of 1073741824 bytes"),
    ] {
        let (outcome, usage) = heap::measure(|| ResourcePack::open(path));
        assert_fails(outcome, ErrorKind::File, cause);
        assert!(usage.peak < 1 << 20, "{usage:?}");
    }
}

#[test]
fn a_folder_gives_the_same_bytes_each_time_and_none_of_its_secrets() {
    let (first, second) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let names = ["manifest.json", "texts/en_US.lang", "textures/é.png"];
    for name in names {
        save(&first, name, MANIFEST);
    }
    for name in names.iter().rev() {
        let file = File::options().write(true).open(save(&second, &format!("castle/{name}"), MANIFEST));
        file.unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    for name in
        ["server.pem", "castle/.git/config", "castle/.env", "castle/a.zip.key", "castle/texts/Thumbs.db"]
    {
        save(&second, name, "secret");
    }
    let pack = ResourcePack::open(&second).unwrap();
    assert_eq!((name_of(&pack), names_in(&pack)), (FIRST.into(), names.map(String::from).into()));
    assert_eq!(pack, ResourcePack::open(&first).unwrap());

    let (mut zip, mut text) = (ZipArchive::new(Cursor::new(pack.archive())).unwrap(), String::new());
    zip.by_name(names[2]).unwrap().read_to_string(&mut text).unwrap();
    assert_eq!(text, MANIFEST);
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_within_the_pack() {
    use std::os::unix::fs::symlink;

    let open_with_link = |name: &str, target: &str| {
        let folder = TempDir::new().unwrap();
        for name in ["castle/manifest.json", "castle/texts/a.lang", "castle/.git/config", "server.pem"] {
            save(&folder, name, MANIFEST);
        }
        symlink(target, folder.path().join("castle").join(name)).unwrap();
        symlink("castle", folder.path().join("current")).unwrap();
        ResourcePack::open(folder.path().join("current"))
    };
    assert_eq!(
        names_in(&open_with_link("b", "texts").unwrap()),
        ["b/a.lang", "manifest.json", "texts/a.lang"]
    );
    assert_eq!(names_in(&open_with_link(".#lock", "gone").unwrap()), ["manifest.json", "texts/a.lang"]);
    for (target, cause) in [
        (".", "loop"),
        ("b", "current/b"),
        ("gone", "current/b"),
        ("../server.pem", "server.pem, which is no part of the pack"),
        (".git", "config, which is no part of the pack"),
    ] {
        assert_fails(open_with_link("b", target), ErrorKind::File, cause);
    }
}

#[test]
fn an_encrypted_pack_gets_its_key_and_the_identity_from_its_contents() {
    let folder = TempDir::new().unwrap();
    let archive = save(&folder, "castle.mcpack", encrypted(&encrypted_contents()));
    save(&folder, "castle/manifest.json", MANIFEST);
    save(&folder, "castle/contents.json", encrypted_contents());
    let check = |pack: bedrock_net::Result<ResourcePack>| {
        let pack = pack.unwrap();
        assert_eq!((&*pack.info().content_key, &*pack.info().content_identity), (KEY, IDENTITY));
    };
    for text in [KEY.into(), format!("{KEY}\n").into(), format!("\u{feff}{KEY} \r\n").into(), utf16(KEY)] {
        for (key_file, pack) in [("castle.mcpack.key", "castle.mcpack"), ("castle.key", "castle/")] {
            save(&folder, key_file, &text);
            check(ResourcePack::open(folder.path().join(pack)));
        }
    }
    save(&folder, "castle.mcpack.key", "stale");
    check(ResourcePack::open_with_key(archive, KEY));
}

#[test]
fn a_missing_or_wrong_key_is_an_error_that_does_not_show_it() {
    let (folder, contents) = (TempDir::new().unwrap(), encrypted_contents());
    let path = save(&folder, "castle.mcpack", encrypted(&contents));
    let missing = format!("castle.mcpack: it is encrypted, and there is no key at {}.key", path.display());
    assert_fails(ResourcePack::open(&path), ErrorKind::File, &missing);
    for (key, cause) in [
        (&*KEY.replace('f', "F"), "the key is wrong"),
        (&KEY[..31], "the key has 31 bytes, and a pack's key has 32"),
    ] {
        save(&folder, "castle.mcpack.key", key);
        let error = ResourcePack::open(&path).unwrap_err();
        assert_error(&error, ErrorKind::File, &format!("castle.mcpack.key: {cause}"));
        assert!(!error.to_string().contains(key));
        assert_fails(ResourcePack::open_with_key(&path, key), ErrorKind::File, &format!("mcpack: {cause}"));
    }

    assert_fails(
        open(&encrypted(&contents[..255])),
        ErrorKind::File,
        "a/contents.json: its header is cut short",
    );
    let nameless = [&contents[..16], &[0; 300]].concat();
    assert_fails(open(&encrypted(&nameless)), ErrorKind::File, "identity in its header isn't a UUID");
}

#[test]
fn the_key_of_a_pack_that_is_not_encrypted_is_kept_from_players() {
    let folder = TempDir::new().unwrap();
    let path = save(&folder, "castle.zip", encrypted(br#"{"content": []}"#));
    save(&folder, "castle.zip.key", KEY);
    for pack in [ResourcePack::open(&path).unwrap(), ResourcePack::open_with_key(&path, KEY).unwrap()] {
        assert_eq!((&*pack.info().content_key, &*pack.info().content_identity), ("", ""));
    }
}

#[tokio::test]
async fn a_client_that_fails_at_the_cdn_gets_chunks() {
    let (archive, url) = (zipped_names(&["castle/manifest.json"]), "https://cdn.example/castle.zip");
    let mut client = offered(world().with_pack(open(&archive).unwrap().with_cdn_url(url))).await;
    for packet in [asking_for(FIRST), chunk_request(FIRST, 0)] {
        client.send(&packet).unwrap();
    }
    let seen = [next(&mut client).await, next(&mut client).await, next(&mut client).await];
    assert_eq!(&*every!(ResourcePacksInfo in seen)[0].packs[0].cdn_url, url);
    assert_eq!(*every!(ResourcePackChunkData in seen)[0].data, archive);
}

/// Asks for every chunk at once and keeps none, and gives how many bytes came.
async fn download_and_discard(mut client: Connection, size: usize) -> usize {
    client.push(&asking_for(FIRST)).unwrap();
    (0..size / (128 << 10)).for_each(|index| client.push(&chunk_request(FIRST, index as i32)).unwrap());
    client.send(&response(PackResponse::DownloadingFinished)).unwrap();
    let mut received = 0;
    loop {
        match next(&mut client).await {
            Packet::ResourcePackChunkData(chunk) => received += chunk.data.len(),
            Packet::ResourcePackStack(_) => return received,
            _ => {}
        }
    }
}

#[test]
fn players_who_download_at_once_do_not_each_cost_the_packs_size() {
    const PLAYERS: usize = 8;
    const SIZE: usize = 16 << 20;
    // The heap is counted by thread, and this runtime runs both ends of every connection on the test's own.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let world = world().with_pack(pack(1, noise(SIZE).body().clone()));
    let (received, usage) = heap::measure(|| {
        runtime.block_on(async {
            let mut clients = Vec::new();
            while clients.len() < PLAYERS {
                clients.push(offered(world.clone()).await);
            }
            let downloads = clients.into_iter().map(|client| download_and_discard(client, SIZE));
            JoinSet::from_iter(downloads).join_all().await
        })
    });
    assert_eq!(received, [SIZE; PLAYERS]);
    assert!(usage.peak < PLAYERS * (2 << 20), "{usage:?}");
}
