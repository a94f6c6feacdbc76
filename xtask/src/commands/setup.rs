//! The commands about this machine: `doctor`, `clean` and `completions`.

use clap::CommandFactory;
use jurykit_engine::Result;
use jurykit_problem::units::{MIB, show_bytes};
use serde_json::json;

use crate::cli::Cli;
use crate::context::{Context, languages_file};
use crate::output::Outcome;
use crate::target::Target;

pub fn doctor(context: &Context) -> Result<Outcome> {
    let problem = Target::new(&context.here, &[])?.problem_or_blank(false)?;
    let toolchains = context.with_jury(&problem, |jury| Ok(jury.builder.toolchains()))?;
    let (protections, settings) = (jurykit_runner::protections(), &context.session.settings);

    let mut lines = vec!["Languages".to_owned()];
    lines.extend(
        toolchains.iter().map(|it| {
            format!("  {:<8} {}", it.language, it.found.as_deref().unwrap_or("not found"))
        }),
    );
    lines
        .extend(languages_file().map(|path| format!("  Add or change them in {}", path.display())));
    lines.push("Protections".to_owned());
    lines.extend(protections.iter().map(|it| {
        format!("  {:<8} {}: {}", if it.available { "on" } else { "MISSING" }, it.name, it.guards)
    }));
    lines.push(format!(
        "Cache\n  {}, up to {}",
        settings.cache.display(),
        show_bytes(context.cache_cap)
    ));

    let languages: Vec<_> =
        toolchains.iter().map(|it| json!({ "language": it.language, "found": it.found })).collect();
    let protections: Vec<_> = protections
        .iter()
        .map(|it| json!({ "name": it.name, "available": it.available, "guards": it.guards }))
        .collect();
    let lines = lines.iter().flat_map(|text| text.lines()).map(str::to_owned).collect();
    Ok(Outcome::plain(
        lines,
        json!({ "languages": languages, "protections": protections, "cache": settings.cache.to_string_lossy() }),
    ))
}

pub fn clean(context: &Context) -> Outcome {
    let freed = context.session.cache.shrink_to(0);
    let line = format!(
        "emptied {}: {} MiB freed",
        context.session.settings.cache.display(),
        freed.div_ceil(MIB)
    );
    Outcome::plain(vec![line], json!({ "freed_bytes": freed }))
}

pub fn completions(shell: clap_complete::Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "jury", &mut script);
    Outcome::data(script)
}
