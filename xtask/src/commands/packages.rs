//! `package` and `import`.

use jurykit_engine::{Error, Result};
use jurykit_packages::{Audience, Exporter, OnLoss, format_named};
use jurykit_problem::files;
use jurykit_results::{ImportResult, Notice, NoticeKind, Output, Summary};

use crate::cli;
use crate::context::Context;
use crate::target::Target;

pub fn package(context: &Context, args: &cli::Package) -> Result<Output> {
    let audience = audience(args)?;
    let chosen = Target::new(&context.here, &args.problems)?.all()?;
    let mut exporter = Exporter::new(&context.session, audience, &args.out);
    let mut packages = Vec::new();
    let mut notices = Vec::new();
    context.each(&chosen, |problem| {
        context.mention_missing_protections(&problem);
        packages.extend(exporter.export(&problem, &mut notices)?);
        Ok(())
    });
    Ok(Output { notices, ..Summary::Package { packages }.into() })
}

fn audience(args: &cli::Package) -> Result<Audience> {
    let format = args.format.as_deref().map(format_named).transpose();
    let format = format.map_err(|error| Error::request(format!("--format: {error}")))?;
    if args.samples_only {
        return Ok(Audience::Contestants);
    }
    let Some(format) = format else {
        return Err(Error::request("say which judge the package is for").help(
            "add --format NAME, as in --format kattis; `jury package --help` lists the formats",
        ));
    };
    Ok(Audience::Judge(format))
}

pub fn import(args: &cli::Import) -> Result<Output> {
    let on_loss = if args.allow_loss { OnLoss::Allow } else { OnLoss::Stop };
    let imported = jurykit_packages::import(&args.package, &args.out, on_loss)?;
    let notices =
        imported.dropped.iter().map(|what| Notice::new(NoticeKind::NotImported, what)).collect();
    let result = ImportResult {
        folder: files::shown(&imported.folder),
        package_format: imported.format,
        tests: imported.tests,
        solutions: imported.solutions,
    };
    Ok(Output { notices, ..Summary::Import(result).into() })
}
