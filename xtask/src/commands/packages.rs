//! `package` and `import`.

use std::collections::HashMap;

use jurykit_engine::results::{Level, Notice, Verify};
use jurykit_engine::{Error, Result, VerifyOptions};
use jurykit_packages::{Format, Test};
use jurykit_problem::{Problem, files};
use serde_json::json;

use super::tests::verify_one;
use crate::cli;
use crate::context::Context;
use crate::output::Outcome;
use crate::target::Target;

pub fn package(context: &Context, args: &cli::Package) -> Result<Outcome> {
    let format = args.format.as_deref().map(str::parse::<Format>).transpose();
    let format = format
        .map_err(|error| Error::Request(format!("--format: {error}")))?
        .filter(|_| !args.samples_only);
    let (mut lines, mut packages, mut notices) = (Vec::new(), Vec::new(), Vec::new());
    let mut owners = HashMap::new();
    context.each(&Target::new(&context.here, &args.problems)?.all()?, |problem| {
        let name = jurykit_packages::archive_name(&problem, format);
        let owner = owners.entry(name.to_lowercase()).or_insert(problem.folder.clone());
        if *owner != problem.folder {
            let (first, second) = (files::shown(owner), files::shown(&problem.folder));
            return Err(Error::Request(format!("{first} and {second} would both be {name}"))
                .with("help: package the second with another --out"));
        }
        let mut verified = Verify::default();
        let tests = verify_one(context, &problem, &VerifyOptions::default(), &mut verified);
        let level = verified.level();
        notices.append(&mut verified.notices);
        let tests = tests?;
        if level > Level::Warning {
            notices.push(notice(
                level,
                "not-packaged",
                &problem.id,
                "it is not packaged, since `verify` fails".to_owned(),
            ));
            return Ok(());
        }

        // `verify` may just have recorded the time limit.
        let problem = Problem::open(&problem.folder)?;
        let cache = &context.session.cache;
        let tests = tests.into_iter().map(|test| Test {
            name: test.info.name,
            input: cache.path(test.input),
            answer: cache.path(test.answer),
            sample: test.info.sample,
            groups: test.info.groups,
        });
        let tests: Vec<Test> = tests.collect();
        let exported = context.with_jury(&problem, |jury| {
            context.session.report("packing", 0, 0.0);
            let exported = match format {
                Some(format) => {
                    jurykit_packages::export(&problem, &tests, format, &jury.builder, &args.out)
                }
                None => jurykit_packages::export_samples(&problem, &tests, &args.out),
            };
            exported.map_err(|error| Error::Request(error.to_string()))
        })?;
        notices.extend(
            exported
                .warnings
                .into_iter()
                .map(|warning| notice(Level::Warning, "not-exported", &problem.id, warning)),
        );
        lines.push(files::shown(&exported.path));
        packages.push(json!({ "problem": problem.id, "path": files::shown(&exported.path) }));
        Ok(())
    });
    Ok(Outcome { notices, ..Outcome::plain(lines, json!({ "packages": packages })) })
}

pub fn import(args: &cli::Import) -> Result<Outcome> {
    let imported = jurykit_packages::import(&args.package, &args.out)
        .map_err(|error| Error::Request(error.to_string()))?;
    let (folder, tests, solutions) =
        (files::shown(&imported.folder), imported.tests, imported.solutions);
    let lines = vec![
        format!(
            "{folder}: {tests} tests and {solutions} solutions, from a {} package",
            imported.format
        ),
        format!("next: jury verify {}", shlex::try_quote(&folder).unwrap_or_default()),
    ];
    let keys = json!({ "folder": folder, "package_format": imported.format, "tests": tests, "solutions": solutions });
    let notices = imported
        .dropped
        .into_iter()
        .map(|what| notice(Level::Warning, "not-imported", "", what))
        .collect();
    Ok(Outcome { notices, ..Outcome::plain(lines, keys) })
}

fn notice(level: Level, kind: &str, problem: &str, message: String) -> Notice {
    Notice { level, kind: kind.to_owned(), problem: problem.to_owned(), message }
}
