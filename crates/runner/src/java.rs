//! Reading a Java source far enough to name its file and its main class.

use jurykit_text::code::{is_word, tokens};

/// The most parts of a package, nested classes or `main`s that are noted. It keeps the work linear.
const MAX_NOTED: usize = 100;

/// What a source declares, as far as its brackets and keywords tell.
#[derive(Debug, Default, PartialEq)]
pub struct Outline<'a> {
    /// The parts of its package's name.
    pub package: Vec<&'a str>,
    /// Its public class, after which its file must be named.
    pub public: Option<&'a str>,
    /// The classes that have a `main`, named as the JVM does: `Outer$Inner`.
    pub(crate) mains: Vec<String>,
}

impl<'a> Outline<'a> {
    /// The class that is run, without its package, unless no class has a `main` of its own.
    pub fn main_class(&self) -> Option<&str> {
        let usual = self.public.unwrap_or("Main");
        let main = self.mains.iter().find(|name| *name == usual).or(self.mains.first());
        main.map(String::as_str).filter(|name| !name.is_empty())
    }

    /// The name of one of its classes, with its package.
    pub fn qualified(&self, class: &str) -> String {
        [&self.package[..], &[class]].concat().join(".")
    }

    /// Reads any text, valid Java or not.
    pub fn of(text: &'a str) -> Outline<'a> {
        let tokens = tokens(text);
        let mut outline = Outline::default();
        // The classes that are open, each with the depth of brackets around it.
        let mut classes: Vec<(&str, usize)> = Vec::new();
        let mut depth = 0;
        let mut is_public = false;
        for (index, &token) in tokens.iter().enumerate() {
            let after_dot = index > 0 && tokens[index - 1] == ".";
            match (token, &tokens[index + 1..]) {
                ("package", rest) if depth == 0 && outline.package.is_empty() => {
                    let name = rest.iter().copied().take_while(|it| *it != ";");
                    // Every second token is a dot.
                    outline.package = name.step_by(2).take(MAX_NOTED).collect();
                }
                ("public", _) if depth == 0 => is_public = true,
                ("class" | "interface" | "enum", &[name, ..])
                | ("record", &[name, "(" | "<", ..])
                    if !after_dot && name.starts_with(is_word) && classes.len() < MAX_NOTED =>
                {
                    if depth == 0 && is_public {
                        outline.public.get_or_insert(name);
                    }
                    classes.push((name, depth));
                }
                ("void", ["main", "(", ..]) if outline.mains.len() < MAX_NOTED => {
                    outline.mains.push(classes.iter().map(|it| it.0).collect::<Vec<_>>().join("$"));
                }
                ("{", _) => depth += 1,
                ("}", _) => {
                    depth = depth.saturating_sub(1);
                    classes.pop_if(|class| class.1 == depth);
                    is_public &= !classes.is_empty();
                }
                _ => {}
            }
        }
        outline
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn comments_literals_and_nesting_do_not_mislead() {
        let outline = Outline::of(
            r#"/* public class A */ package a.b; // class B {
            class Helper { char c = '{'; String s = "\" class C {"; Object o = Helper.class; }
            public final class Task { static class Inner { public static void main(String[] x) {} } }"#,
        );
        let mains = vec!["Task$Inner".into()];
        assert_eq!(outline, Outline { package: vec!["a", "b"], public: Some("Task"), mains });
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn no_text_yields_a_file_name_that_is_a_path(text in r#"(public |class |package |void main\(|[{}"'/*\\.;яa\n ]){0,30}"#) {
            prop_assert!(Outline::of(&text).public.is_none_or(|name| name.chars().all(is_word)));
        }
    }
}
