//! Lists and edits a WAD, the archive of Doom. The encoder works out every offset, size and count.
//!
//! It takes the path of an archive, and one to save the edited archive at. With none, it uses a small one of its own.

use std::error::Error;
use std::{env, fs};

use wire_core::{Wire, from_slice, to_vec};

#[derive(Wire, Debug, PartialEq)]
#[wire(origin(rest))]
struct Wad<'a> {
    /// `IWAD` for a game, and `PWAD` for a patch to one.
    kind: [u8; 4],
    #[wire(temp(count: u32 = lumps.len()), pointer = u32, count = count)]
    lumps: Vec<Lump<'a>>,
}

#[derive(Wire, Debug, PartialEq)]
struct Lump<'a> {
    #[wire(temp(offset: u32 = offset!(data)), temp(size: u32 = data.len()), at = offset, count = size)]
    data: &'a [u8],
    #[wire(terminator = 0, pad_to = 8)]
    name: &'a str,
}

const SAMPLE: &[u8] = b"PWAD\x02\0\0\0\x13\0\0\0hello\xca\xfe\
                        \x0c\0\0\0\x05\0\0\0README\0\0\
                        \x11\0\0\0\x02\0\0\0COLORMAP";

fn list(title: &str, wad: &Wad<'_>) {
    println!("{title}:");
    for lump in &wad.lumps {
        println!("  {:8} {:8} bytes", lump.name, lump.data.len());
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths = env::args_os().skip(1);
    let bytes = paths.next().map_or(Ok(SAMPLE.into()), fs::read)?;
    let mut wad: Wad<'_> = from_slice(&bytes)?;
    list("before", &wad);

    wad.lumps.retain(|lump| lump.name != "README");
    wad.lumps.insert(0, Lump { name: "README", data: b"A longer text, which moves all that follows it." });
    wad.lumps.push(Lump { name: "CREDITS", data: b"You" });
    let edited = to_vec(&wad)?;

    let read_back: Wad<'_> = from_slice(&edited)?;
    list("after", &read_back);
    assert_eq!(read_back, wad);
    if let Some(path) = paths.next() {
        fs::write(path, &edited)?;
    }
    Ok(())
}
