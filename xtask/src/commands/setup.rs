//! The commands that get a setter started: `new`, `doctor`, `clean` and `completions`.

use clap::CommandFactory;
use jurykit_engine::Result;
use jurykit_problem::files;
use jurykit_problem::template::{self, Language, Template};
use jurykit_problem::units::show_bytes;
use jurykit_results::{DoctorResult, LanguageInfo, Output, ProtectionInfo, Summary};

use crate::cli::{self, Cli, Lang};
use crate::context::Context;
use crate::settings::languages_file;
use crate::target::Target;

pub fn new(args: &cli::New) -> Result<Output> {
    let template = if args.interactive {
        Template::Interactive
    } else if args.many_answers {
        Template::ManyAnswers
    } else if args.grader {
        Template::Grader
    } else if args.two_pass {
        Template::TwoPass
    } else if args.output_only {
        Template::OutputOnly
    } else {
        Template::Standard
    };
    let language = match args.lang {
        Lang::Cpp => Language::Cpp,
        Lang::Python => Language::Python,
        Lang::Rust => Language::Rust,
        Lang::Java => Language::Java,
    };
    let written = template::write(&args.name, template, language)?;
    Ok(Summary::New { folder: files::shown(&args.name), files: written }.into())
}

pub fn doctor(context: &Context) -> Result<Output> {
    let problem = Target::new(&context.here, &[])?.problem_or_blank()?;
    let toolchains = context.with_jury(&problem, |jury| Ok(jury.builder.toolchains()))?;
    let languages =
        toolchains.into_iter().map(|it| LanguageInfo { language: it.language, found: it.found });
    let protections = jurykit_runner::protections().into_iter().map(|it| ProtectionInfo {
        name: it.name.to_owned(),
        available: it.available,
        guards: it.guards.to_owned(),
    });
    let result = DoctorResult {
        languages: languages.collect(),
        languages_file: languages_file().map(|path| path.display().to_string()),
        protections: protections.collect(),
        cache: context.session.settings.cache.display().to_string(),
        cache_cap: show_bytes(context.cache_cap),
    };
    Ok(Summary::Doctor(result).into())
}

pub fn clean(context: &Context) -> Output {
    let freed_bytes = context.session.store.shrink_to(0);
    Summary::Clean { cache: context.session.settings.cache.display().to_string(), freed_bytes }
        .into()
}

pub fn completions(shell: clap_complete::Shell) -> Output {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "jury", &mut script);
    script.into()
}
