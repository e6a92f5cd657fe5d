//! wire-core's modules import from each other in one direction.

use std::fs;
use std::path::{Path, PathBuf};

/// Each module with the names that `lib.rs` exports from it. It may use only the modules before it.
const LAYERS: &[(&str, &[&str])] = &[
    ("quote", &[]),
    ("error", &["Error", "ErrorKind", "Result"]),
    ("version", &["Version", "VersionRange"]),
    ("config", &["Config", "Limits"]),
    ("read", &["Reader", "trace"]),
    ("write", &["Writer", "Buffer"]),
    ("types", &["Blob", "List", "Str"]),
    ("schema", &[]),
    ("encoding", &["Decode", "DecodeWith", "Describe", "Encode", "EncodeWith", "HasContext", "Lazy", "Wire"]),
    ("codec", &[]),
    ("stream", &["StreamCodec"]),
    ("visit", &["Loss", "Visit", "fit"]),
    ("inspect", &["json"]),
    ("addresses", &[]),
    ("derive_support", &["__private"]),
    ("manual", &[]),
];

fn layer_of(name: &str) -> Option<usize> {
    LAYERS.iter().position(|(module, exports)| *module == name || exports.contains(&name))
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => path.extension().filter(|it| *it == "rs").map(|_| path.to_owned()).into_iter().collect(),
    }
}

/// The names that follow `crate::`, alone or in braces, outside comments. What follows `$crate::` in an exported
/// macro is imported by the program that calls it.
fn imported(source: &str) -> Vec<String> {
    let code: String = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let word = |text: &str| text.trim().chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
    let code = code.replace("$crate::__private", "");
    let after = code.split("crate::").skip(1);
    after
        .flat_map(|path| match path.strip_prefix('{') {
            Some(group) => group[..group.find('}').unwrap()].split(',').map(word).collect(),
            None => vec![word(path)],
        })
        .collect()
}

#[test]
fn no_module_uses_a_later_one() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../wire-core/src");
    let mut imports = 0;
    for file in sources(&root).into_iter().filter(|file| !file.ends_with("lib.rs")) {
        let module = file.strip_prefix(&root).unwrap().iter().next().unwrap().to_str().unwrap();
        let own = layer_of(module.trim_end_matches(".rs")).unwrap();
        for name in imported(&fs::read_to_string(&file).unwrap()) {
            assert!(layer_of(&name).is_none_or(|used| used <= own), "{} uses `{name}`", file.display());
            imports += usize::from(layer_of(&name).is_some());
        }
    }
    assert!(imports > 300, "only {imports} imports were found");
}
