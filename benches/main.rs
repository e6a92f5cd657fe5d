//! Prints times and ratios. An argument picks one section: `cargo bench -- codecs`.

mod attributes;
mod builds;
mod codecs;
mod files;
mod formats;
mod forwarding;
mod hostile;
mod nbt;
mod packets;
mod plain;
mod primitives;
mod random;
mod records;
mod scaling;
mod sending;
mod stream;
mod terrain;
mod timing;
mod traffic;
mod translation;

fn main() {
    let sections: [(&str, fn()); _] = [
        ("sending", sending::run),
        ("stream", stream::run),
        ("packets", packets::run),
        ("translation", translation::run),
        ("nbt", nbt::run),
        ("terrain", terrain::run),
        ("records", records::run),
        ("attributes", attributes::run),
        ("lists", plain::lists),
        ("features", plain::features),
        ("boxes", plain::boxes),
        ("reading", plain::streams),
        ("json", plain::json),
        ("codecs", codecs::run),
        ("formats", formats::run),
        ("files", files::run),
        ("forwarding", forwarding::run),
        ("scaling", scaling::run),
        ("hostile", hostile::run),
        ("builds", builds::run),
    ];
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    for (name, run) in sections {
        if wanted.as_deref().is_none_or(|wanted| wanted == name) {
            println!("\n## {name}\n");
            run();
        }
    }
}
