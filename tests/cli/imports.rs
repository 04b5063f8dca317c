//! No files of the source import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};

use crate::common::project_file;
use crate::docs::files;

/// The names on the way from the crate's root to a module or an item.
type Path = Vec<String>;

/// For each file: what it imports, and whether that is only to export it again.
type Imports = BTreeMap<Path, Vec<(Path, bool)>>;

/// Each path in one `use` declaration, which rustfmt has written.
fn paths(declaration: &str) -> Vec<Path> {
    let (mut paths, mut open, mut path) = (Vec::new(), vec![0], Path::new());
    for piece in declaration.split_inclusive(['{', '}', ',', ';']) {
        let (names, end) = piece.split_at(piece.len() - 1);
        let names = names.split(" as ").next().unwrap().trim();
        path.extend(names.split("::").filter(|name| !name.is_empty()).map(String::from));
        if end == "{" {
            open.push(path.len());
            continue;
        }
        paths.extend((!names.is_empty()).then(|| path.clone()));
        open.truncate(open.len() - usize::from(end == "}"));
        path.truncate(open[open.len() - 1]);
    }
    paths
}

fn imports_of(module: &Path, text: &str) -> Vec<(Path, bool)> {
    let mut imports = Vec::new();
    for (start, is_export) in [("\nuse ", false), ("\npub use ", true)] {
        let declarations = text.split(start).skip(1).filter_map(|rest| rest.split_inclusive(';').next());
        for path in declarations.flat_map(paths) {
            let mut whole = module.clone();
            for name in path {
                match name.as_str() {
                    "crate" => whole.clear(),
                    "super" => drop(whole.pop()),
                    "self" => {}
                    _ => whole.push(name),
                }
            }
            imports.push((whole, is_export));
        }
    }
    imports
}

/// The file that defines `path`. What comes from another crate is taken for the importing file's own.
fn home<'a>(path: &[String], imports: &'a Imports) -> &'a Path {
    let (module, own) = (0..=path.len()).rev().find_map(|length| imports.get_key_value(&path[..length])).unwrap();
    let export = own.iter().find(|(other, is_export)| *is_export && other.last() == path.get(module.len()));
    export.filter(|(other, _)| other != path).map_or(module, |(other, _)| home(other, imports))
}

/// The files that import themselves by way of others.
fn in_circles(imports: &Imports) -> Vec<String> {
    let used = |file: &Path| {
        let homes = imports[file].iter().filter(|(_, is_export)| !is_export).map(|(path, _)| home(path, imports));
        Vec::from_iter(homes.filter(|other| *other != file))
    };
    let reaches_itself = |file: &&Path| {
        let (mut seen, mut open) = (BTreeSet::new(), used(file));
        while let Some(next) = open.pop() {
            open.extend(seen.insert(next).then(|| used(next)).into_iter().flatten());
        }
        seen.contains(*file)
    };
    imports.keys().filter(reaches_itself).map(|file| file.join("::")).collect()
}

fn read(sources: impl IntoIterator<Item = (String, String)>) -> Imports {
    let read = |(name, text): (String, String)| {
        let names = name.trim_end_matches(".rs").split('/').skip(1);
        let module: Path = names.filter(|name| !["mod", "lib"].contains(name)).map(String::from).collect();
        let imports = imports_of(&module, &text);
        (module, imports)
    };
    sources.into_iter().map(read).collect()
}

#[test]
fn the_source_has_no_circle() {
    let (mut sources, mut folders) = (Vec::new(), vec!["src".to_owned()]);
    while let Some(folder) = folders.pop() {
        let (own, inner): (Vec<String>, Vec<String>) =
            files(&folder, "").into_iter().partition(|name| name.ends_with(".rs"));
        sources.extend(own.into_iter().map(|name| (name.clone(), project_file(&name))));
        folders.extend(inner);
    }
    assert_eq!(in_circles(&read(sources)), [""; 0]);
}

#[test]
fn a_circle_of_three_through_an_export_is_found() {
    let sources = [
        ("src/lib.rs", "\nuse a::One;"),
        ("src/a/mod.rs", "\npub use one::One;"),
        ("src/a/one.rs", "\nuse super::{two::{self as second, Two}};"),
        ("src/a/two.rs", "\nuse std::fs;\nuse crate::b::Three;"),
        ("src/b.rs", "\nuse crate::{a::One, c};"),
        ("src/c.rs", ""),
    ];
    assert_eq!(in_circles(&read(sources.map(|(name, text)| (name.into(), text.into())))), ["a::one", "a::two", "b"]);
}
