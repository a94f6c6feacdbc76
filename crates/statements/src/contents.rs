//! Which of a problem's files goes into a booklet.

use jurykit_problem::statement::{Format, Statement};
use jurykit_problem::{Error, Problem, Result, files};

/// What a booklet holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    /// Statements, with their limits and examples.
    Statements,
    /// Editorials, which have only the examples that they ask for.
    Editorials,
}

impl Contents {
    /// What one of them is called, and how its file's name starts.
    pub fn noun(self) -> &'static str {
        match self {
            Contents::Statements => "statement",
            Contents::Editorials => "editorial",
        }
    }

    /// A problem's files of this kind.
    pub fn files_of(self, problem: &Problem) -> &[Statement] {
        match self {
            Contents::Statements => &problem.statements,
            Contents::Editorials => &problem.editorials,
        }
    }

    /// The language that most of the problems have. English wins a tie.
    pub fn commonest_language(self, problems: &[Problem]) -> &str {
        let languages: Vec<&str> =
            problems.iter().flat_map(|problem| self.languages_of(problem)).collect();
        let count = |language: &str| languages.iter().filter(|other| **other == language).count();
        let commonest = languages.iter().max_by_key(|&&it| (count(it), it == "en"));
        commonest.unwrap_or(&"en")
    }

    /// A problem's Markdown in a language.
    pub fn source<'a>(self, problem: &'a Problem, language: &str) -> Result<&'a Statement> {
        let in_language = || self.files_of(problem).iter().filter(|it| it.language == language);
        if let Some(source) = in_language().find(|it| it.format == Format::Markdown) {
            return Ok(source);
        }
        let wanted = format!("{}.{language}.md", self.noun());
        let others = self.languages_of(problem);
        let help = match in_language().next() {
            Some(other) => {
                let other = files::name(&other.path);
                format!("a booklet is made of Markdown only: rewrite {other} in it")
            }
            None if others.is_empty() => "write one".to_owned(),
            None => format!("write one, or pick another language: {}", others.join(", ")),
        };
        Err(Error::new(&problem.folder, format!("there is no {wanted}")).help(help))
    }

    fn languages_of(self, problem: &Problem) -> Vec<&str> {
        let markdown = self.files_of(problem).iter().filter(|it| it.format == Format::Markdown);
        markdown.map(|it| it.language.as_str()).collect()
    }
}
