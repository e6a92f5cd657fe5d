//! Prints times and ratios. An argument picks one section: `cargo bench -- codecs`.

mod codecs;
mod formats;
mod forwarding;
mod hostile;
mod packets;
mod scaling;
mod timing;

fn main() {
    let sections: [(&str, fn()); 6] = [
        ("packets", packets::run),
        ("codecs", codecs::run),
        ("formats", formats::run),
        ("forwarding", forwarding::run),
        ("scaling", scaling::run),
        ("hostile", hostile::run),
    ];
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    for (name, run) in sections {
        if wanted.as_deref().is_none_or(|wanted| wanted == name) {
            println!("\n## {name}\n");
            run();
        }
    }
}
