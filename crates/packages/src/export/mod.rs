//! Writes a verified problem as a judge's package.
//!
//! Each judge has a module under `judges`, with a table of what its format can express. That
//! module lists the files of a `Package` and what it had to leave out. Nothing is written until
//! the list is whole.

mod adapter;
mod archive;
mod attachments;
mod capabilities;
mod code;
mod compiler;
mod contestants;
mod folders;
mod format;
pub mod fuzzing;
mod graders;
mod java;
mod judges;
mod losses;
mod names;
mod package;
mod programs;
mod scores;
mod solutions;
mod sources;
pub(crate) mod standard;
mod statements;
mod subtasks;
mod suite;
mod task_types;
mod test_rules;
mod yaml;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use jurykit_engine::suite::Suite;
use jurykit_engine::{Error, Jury, Result, Session, VerifyOptions, verify, with_jury};
use jurykit_problem::{Problem, files};
use jurykit_results::{Level, Notice, NoticeKind, PackageInfo, VerifyResult};

pub use format::Format;
pub use judges::format_named;

/// Who a package is for.
#[derive(Clone, Copy)]
pub enum Audience {
    /// A judge, which gets everything.
    Judge(&'static Format),
    /// The contestants, who get the samples, the statements and the attachments.
    Contestants,
}

impl Audience {
    fn archive_name(self, problem: &Problem) -> String {
        match self {
            Audience::Judge(format) => format.judge.archive_name(problem),
            Audience::Contestants => contestants::CAPABILITIES.archive_name(problem),
        }
    }
}

/// Writes the packages of one or more problems into a folder.
pub struct Exporter<'a> {
    session: &'a Session,
    audience: Audience,
    out: &'a Path,
    /// The problem folder that each ZIP is made of, by the ZIP's name in small letters.
    owners: HashMap<String, PathBuf>,
}

impl<'a> Exporter<'a> {
    /// An exporter that writes in `out`.
    pub fn new(session: &'a Session, audience: Audience, out: &'a Path) -> Exporter<'a> {
        Exporter { session, audience, out, owners: HashMap::new() }
    }

    /// Verifies a problem and, if it passes, writes its ZIP in place of any of the same name.
    pub fn export(
        &mut self,
        problem: &Problem,
        notices: &mut Vec<Notice>,
    ) -> Result<Option<PackageInfo>> {
        let name = self.audience.archive_name(problem);
        self.claim(&name, problem)?;
        let path = self.out.join(name);
        let earlier_notices = notices.len();
        with_jury(self.session, problem, |jury| {
            notices.truncate(earlier_notices);
            if let Audience::Judge(format) = self.audience {
                judges::check_task_type(format, problem, jury.builder.languages())?;
            }
            let Some(suite) = verified_suite(jury, notices)? else {
                return Ok(None);
            };
            let mut warnings = Vec::new();
            let mut tests = suite::tests_of(jury, &suite, &mut warnings)?;
            // `verify` may just have recorded the time limit.
            let mut problem = Problem::open(&problem.folder)?;
            suite::hoist_shared_overrides(&mut problem, &mut tests);
            self.session.report("packing", 0, 0.0);
            let losses = match self.audience {
                Audience::Judge(format) => format.write(&problem, &tests, &jury.builder, &path),
                Audience::Contestants => contestants::write(&problem, &tests, &jury.builder, &path),
            };
            for loss in warnings.into_iter().chain(losses?) {
                problem.notify(notices, Notice::new(NoticeKind::NotExported, loss));
            }
            Ok(Some(PackageInfo { problem: problem.id, path: files::shown(&path) }))
        })
    }

    /// Refuses a second problem whose ZIP would replace the first one's.
    fn claim(&mut self, name: &str, problem: &Problem) -> Result<()> {
        let owner = self.owners.entry(name.to_lowercase()).or_insert(problem.folder.clone());
        if *owner == problem.folder {
            return Ok(());
        }
        let first = files::shown(owner);
        let second = files::shown(&problem.folder);
        let error = Error::request(format!("{first} and {second} would both be {name}"));
        Err(error.help("package the second with another --out"))
    }
}

/// The problem's tests, unless `verify` fails.
fn verified_suite(jury: &Jury, notices: &mut Vec<Notice>) -> Result<Option<Suite>> {
    let earlier_notices = notices.len();
    let (verified, suite) = verify(jury, &VerifyOptions::default(), notices)?;
    let result =
        VerifyResult { problems: vec![verified], notices: notices[earlier_notices..].to_vec() };
    if result.level() <= Level::Warning {
        return Ok(Some(suite));
    }
    let refusal = Notice::new(NoticeKind::NotPackaged, "it is not packaged, since `verify` fails");
    jury.problem.notify(notices, refusal.at(result.level()));
    Ok(None)
}
