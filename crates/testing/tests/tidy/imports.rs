//! Which files of a crate use items of which others.
//!
//! A path counts for the file that defines its item, so a re-export hides nothing.

use std::collections::{BTreeMap, BTreeSet};

use syn::visit::{self, Visit};
use syn::{UseTree, Visibility};

type Path = Vec<String>;

#[derive(Default)]
struct Module {
    file: String,
    /// What each name that a `use` brings in stands for.
    aliases: BTreeMap<String, Path>,
    /// The paths in its code, and those of its private `use`s.
    paths: Vec<Path>,
}

/// The pairs of files that use each other. A source is its path under `src`, and its text.
pub fn mutual(sources: &[(String, String)]) -> Vec<[String; 2]> {
    let mut modules = BTreeMap::new();
    for (file, text) in sources {
        let mut module = Module { file: file.clone(), ..Module::default() };
        module.visit_file(&crate::parse(text));
        modules.entry(module_path(file)).or_insert(module);
    }
    let mut uses = BTreeSet::new();
    for (user, module) in &modules {
        for path in &module.paths {
            let definer = defining_module(&modules, user, path);
            uses.insert([module.file.clone(), modules[&definer].file.clone()]);
        }
    }
    let is_mutual = |[a, b]: &&[String; 2]| a < b && uses.contains(&[b.clone(), a.clone()]);
    uses.iter().filter(is_mutual).cloned().collect()
}

fn module_path(file: &str) -> Path {
    let parts = file.trim_end_matches(".rs").split('/');
    parts.filter(|part| !["lib", "main", "mod"].contains(part)).map(str::to_owned).collect()
}

/// Follows a path from a module. One that leads out of the crate stays where it was.
fn defining_module(modules: &BTreeMap<Path, Module>, from: &Path, path: &[String]) -> Path {
    let mut current = from.clone();
    for segment in path {
        let child = [&current[..], std::slice::from_ref(segment)].concat();
        let alias = modules[&current].aliases.get(segment);
        match segment.as_str() {
            "crate" => current.clear(),
            "self" => {}
            "super" => _ = current.pop(),
            _ if modules.contains_key(&child) => current = child,
            _ => match alias {
                Some(target) if target[0] != *segment => {
                    let next = defining_module(modules, &current, target);
                    // The rest of the path is then within an item, such as a variant of an enum.
                    if next == current {
                        break;
                    }
                    current = next;
                }
                _ => break,
            },
        }
    }
    current
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        for (name, path) in leaves(&item.tree, &[]) {
            if matches!(item.vis, Visibility::Inherited) {
                self.paths.push(path.clone());
            }
            self.aliases.insert(name, path);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        // A lone name is most often a local variable, and any other has had its `use`.
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|it| it.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    /// `pub(in crate::generate)` names a module without using it.
    fn visit_visibility(&mut self, _: &Visibility) {}
}

/// Each name that a `use` brings in, with its whole path.
fn leaves(tree: &UseTree, prefix: &[String]) -> Vec<(String, Path)> {
    let longer = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
    match tree {
        UseTree::Path(path) => leaves(&path.tree, &longer(&path.ident)),
        UseTree::Name(name) => vec![(name.ident.to_string(), longer(&name.ident))],
        UseTree::Rename(rename) => vec![(rename.rename.to_string(), longer(&rename.ident))],
        UseTree::Glob(_) => vec![("*".to_owned(), prefix.to_vec())],
        UseTree::Group(group) => group.items.iter().flat_map(|it| leaves(it, prefix)).collect(),
    }
}

#[test]
fn a_cycle_is_found_through_a_re_export() {
    let with_b = |b: &str| {
        let lib = "mod a; mod b; pub use a::A; pub use b::B;";
        let sources = [("lib.rs", lib), ("a.rs", "use crate::B; pub struct A(B);"), ("b.rs", b)];
        mutual(&sources.map(|(file, text)| (file.to_owned(), text.to_owned())))
    };
    assert_eq!(with_b("pub struct B(Box<crate::A>);"), [["a.rs", "b.rs"]]);
    assert!(with_b("pub struct B;").is_empty());
}
