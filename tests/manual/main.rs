//! The links of the manual work in the repository, in rustdoc and from the packages, and no page is left out.

mod markdown;

use std::collections::BTreeSet;

use markdown::{Link, anchors, existing, files, links, read, root};

/// Each crate depends on those before it.
const CRATES: [&str; 4] = ["wire-derive", "wire-core", "bedrock-packets", "bedrock-net"];
const WITH_PAGES: &[&str] = CRATES.split_at(1).1;
/// The documentation of the derive. Its links to other pages are Rust paths, which rustdoc checks.
const ATTRIBUTES: &str = "wire-core/src/attributes.md";

/// The crate of a page of the manual, and its module in that crate's `manual`.
fn page(file: &str) -> Option<(&str, String)> {
    let (package, name) = file.strip_suffix(".md")?.split_once("/docs/")?;
    Some((package, name.replace('-', "_")))
}

fn front_page(package: &str) -> String {
    format!("https://docs.rs/{package}/latest/{}/", package.replace('-', "_"))
}

/// Where docs.rs shows a file, if it does.
fn published(file: &str) -> Option<String> {
    match page(file) {
        Some((package, module)) => Some(format!("{}manual/{module}/", front_page(package))),
        None => (file == ATTRIBUTES).then(|| front_page("wire-core") + "derive.Wire.html"),
    }
}

/// The file of the repository that a link leads to, or `None` if it leads elsewhere. Fails if there is no such file.
fn target(file: &str, Link { address, .. }: &Link) -> Option<String> {
    let found = if address.is_empty() {
        Some(file.to_owned())
    } else if let Some(package) =
        CRATES.iter().find(|it| address.starts_with(&format!("https://docs.rs/{it}")))
    {
        let front = (*address == front_page(package)).then(|| format!("{package}/src/lib.rs"));
        front.or_else(|| files(package).into_iter().find(|it| published(it).as_ref() == Some(address)))
    } else if address.contains("://") || (file == ATTRIBUTES && address.contains("::")) {
        return None;
    } else {
        existing(&root().join(file).with_file_name(address))
    };
    Some(found.unwrap_or_else(|| panic!("{file} links to {address}, which doesn't exist")))
}

/// What a link to a file must be in the rustdoc of a crate.
fn in_rustdoc(package: &str, file: &str, anchor: &str) -> String {
    let rank = |package| CRATES.iter().position(|it| *it == package);
    match (page(file), published(file)) {
        (Some((owner, module)), _) if owner == package => format!("crate::manual::{module}{anchor}"),
        (Some((owner, module)), _) if rank(owner) < rank(package) => {
            format!("{}::manual::{module}{anchor}", owner.replace('-', "_"))
        }
        // From another crate, this path would lead to wire-derive, where the macro has no documentation.
        _ if file == ATTRIBUTES && package == "wire-core" => format!("derive@crate::Wire{anchor}"),
        (_, Some(url)) => format!("{url}{anchor}"),
        (_, None) => format!("crate::manual#files-of-the-repository \"{file}{anchor}\""),
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut checked = 0;
    for file in files("") {
        for link in links(&file) {
            let Some(target) = target(&file, &link) else { continue };
            let anchor = &link.anchor;
            assert!(
                anchor.is_empty() || anchors(&target).contains(anchor),
                "{file}: {target} has no {anchor}"
            );
            checked += 1;
        }
    }
    assert!(checked > 200, "only {checked} links were found");
}

/// crates.io resolves a relative link against the repository's URL, which the manifests don't have. Nor does rustdoc
/// know files.
#[test]
fn the_crates_readmes_and_the_attributes_link_to_no_file() {
    for file in CRATES.map(|package| format!("{package}/README.md")).iter().chain([&ATTRIBUTES.to_owned()]) {
        for Link { address, .. } in links(file) {
            let is_path_of_rust = file == ATTRIBUTES && address.contains("::");
            let works = address.is_empty() || address.starts_with("https://") || is_path_of_rust;
            assert!(works, "{file} links to {address}, which works only in the repository");
        }
    }
}

#[test]
fn rustdoc_has_its_own_definition_of_each_link_to_a_file() {
    for package in WITH_PAGES {
        let mut needed = BTreeSet::new();
        for file in files(&format!("{package}/docs")) {
            for link in links(&file).iter().filter(|it| !it.address.is_empty() && !it.address.contains("://"))
            {
                let Link { label, address, anchor } = link;
                assert!(!label.is_empty(), "{file} must link to {address} as [text][label], for rustdoc");
                needed.insert(format!(
                    "[{label}]: {}",
                    in_rustdoc(package, &target(&file, link).unwrap(), anchor)
                ));
            }
        }
        let labels: BTreeSet<_> = needed.iter().map(|line| line.split_once("]: ").unwrap().0).collect();
        assert_eq!(
            labels.len(),
            needed.len(),
            "the pages of {package} give one label two targets: {needed:#?}"
        );

        let file = format!("{package}/docs/links.txt");
        let needed = Vec::from_iter(needed).join("\n");
        assert!(read(&file).lines().eq(needed.lines()), "{file} must be:\n{needed}\n");
    }
}

#[test]
fn each_page_is_in_rustdoc_and_its_samples_run_once() {
    let doctests = read("tests/support/manual.rs") + &read("tests/net/lib.rs");
    let mut tested = Vec::from(CRATES.map(|package| format!("{package}/README.md")));
    for package in WITH_PAGES {
        let modules: String = read(&format!("{package}/src/manual.rs")).split_whitespace().collect();
        for file in files(&format!("{package}/docs")) {
            let included = format!("..{}\"))]pubmod{}{{}}", &file[package.len()..], page(&file).unwrap().1);
            assert!(modules.contains(&included), "{package}/src/manual.rs lacks {file}");
            tested.push(file);
        }
    }
    for file in tested {
        let times = doctests.matches(&format!("\"../../{file}\"")).count();
        assert_eq!(times, 1, "{file} must be named once, in tests/support/manual.rs or tests/net/lib.rs");
    }
}

#[test]
fn each_front_page_names_the_crates_features() {
    for package in WITH_PAGES {
        let manifest = read(&format!("{package}/Cargo.toml"));
        let table = manifest.lines().skip_while(|line| *line != "[features]").skip(1);
        let entries = table.take_while(|line| !line.starts_with('[')).filter(|line| !line.starts_with('#'));
        let features: Vec<_> = entries.filter_map(|line| Some(line.split_once(" = ")?.0)).collect();
        assert!(!features.is_empty(), "{package} has no features");

        let source = read(&format!("{package}/src/lib.rs"));
        let front: String = source.lines().filter(|line| line.starts_with("//!")).collect();
        for feature in features.into_iter().filter(|it| *it != "default" && !it.starts_with('_')) {
            assert!(front.contains(&format!("`{feature}`")), "{package}/src/lib.rs doesn't name `{feature}`");
        }
    }
}
