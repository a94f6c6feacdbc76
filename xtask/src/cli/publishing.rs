//! The arguments of the commands that take problems to and from judges, and to print.

use std::path::PathBuf;

use clap::Args;

#[derive(Args)]
#[command(after_help = "Examples:
  jury package dominoes --format kattis
  jury package dominoes --samples-only")]
pub struct Package {
    /// The problems to export [default: all problems here]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<PathBuf>,
    /// The judge: kattis, icpc, domjudge, polygon, dmoj, ejudge, cms or plain. Required, except with
    /// --samples-only
    #[arg(long)]
    pub format: Option<String>,
    /// The folder to write to; each problem becomes one ZIP file in it
    #[arg(long, value_name = "DIR", default_value = "dist")]
    pub out: PathBuf,
    /// Make the archive for contestants instead: statements, samples and other public files
    #[arg(long)]
    pub samples_only: bool,
}

#[derive(Args)]
#[command(after_help = "Examples:
  jury booklet --out booklet.pdf
  jury booklet finals --out editorial.html --editorial --lang ru")]
pub struct Booklet {
    /// A contest's folder, or some problems [default: all problems here]
    #[arg(value_name = "CONTEST|PROBLEM")]
    pub problems: Vec<PathBuf>,
    /// The file to write: NAME.html, or NAME.pdf if typst is installed
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// The language of the statements, such as `ru` for statement.ru.md [default: the one that most
    /// problems have]
    #[arg(long)]
    pub lang: Option<String>,
    /// Typeset the editorials (editorial.LANG.md) instead of the statements
    #[arg(long, alias = "editorials")]
    pub editorial: bool,
}

#[derive(Args)]
#[command(after_help = "Examples:
  jury import package.zip --out diameter")]
pub struct Import {
    /// A ZIP or a folder: a Polygon or Kattis package, a TPS or CMS task, or plain test files
    pub package: PathBuf,
    /// The folder to make for the problem
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Go on even if some tests, verdicts or scores will differ from the original judge's
    #[arg(long)]
    pub allow_loss: bool,
}
