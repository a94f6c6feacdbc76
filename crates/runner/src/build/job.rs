//! One build in progress: its folder, and the running of its tools.

use super::store::Store;
use super::{Recipe, Tool, c, cargo, java, native, python};
use crate::language::Family;
use crate::os::{Launch, Rlimits};
use crate::program::{BINARY, Product};
use crate::run::Scratch;
use crate::{End, Limits, Worker};
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs, io};

const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(30),
    wall: Duration::from_secs(180),
    memory: 2 << 30,
    output: 512 << 20,
};
pub(super) const TRUSTED_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(1800),
    wall: Duration::from_secs(1800),
    memory: 8 << 30,
    output: 4 << 30,
};

const STOPPED: &str = "the compiler did not finish";
/// What compilers say when it is the machine that failed.
const MACHINE_FAULTS: &[&str] =
    &["No space left on device", "Disk quota exceeded", "Input/output error"];
/// What they say when the same source may yet build: given a header, or a calmer machine.
const PASSING_FAULTS: &[&str] = &[
    STOPPED,
    "signal terminated",
    "(signal: ",
    "out of memory",
    "Cannot allocate",
    "No such file",
    "not found",
    "temporarily unavailable",
];

/// A program's description, or the compiler's message.
pub(super) type Outcome = Result<Product, String>;

pub(super) struct Made {
    pub outcome: Outcome,
    /// The other files that the outcome depends on, present or absent. A failure for which
    /// they are not known is not cached.
    pub inputs: Option<Vec<PathBuf>>,
}

pub(super) struct Job<'a> {
    pub recipe: &'a Recipe<'a>,
    pub store: &'a Store,
    /// Where tools work. What is here at the end is the build.
    pub folder: PathBuf,
    /// What a contained compiler may read besides its installation.
    pub readable: Vec<OsString>,
    pub scratch: Scratch,
    worker: &'a mut Worker,
    sandbox: bool,
}

impl<'a> Job<'a> {
    pub fn new(
        recipe: &'a Recipe,
        store: &'a Store,
        worker: &'a mut Worker,
        sandbox: bool,
    ) -> io::Result<Job<'a>> {
        let scratch = worker.scratch()?;
        let readable = recipe.language.read.iter().map(OsString::from).collect();
        Ok(Job { recipe, store, folder: scratch.path().into(), readable, scratch, worker, sandbox })
    }

    pub fn make(&mut self) -> io::Result<Made> {
        let mut made = match (self.recipe.language.family, &self.recipe.package) {
            (_, Some(binary)) => cargo::make(self, binary),
            (Family::C, _) => c::make(self),
            (Family::Rust, _) => native::make_rust(self),
            (Family::Python, _) => python::make(self),
            (Family::Java, _) => java::make(self),
            (Family::Plain, _) => self.make_plain(),
        }?;
        if let Err(message) = &made.outcome {
            if let Some(fault) = MACHINE_FAULTS.iter().find(|fault| message.contains(*fault)) {
                return Err(io::Error::other(format!(
                    "cannot build {}: {fault}",
                    self.recipe.source.path.display()
                )));
            }
            if PASSING_FAULTS.iter().any(|fault| message.contains(fault)) {
                made.inputs = None;
            } else if !self.recipe.trusted {
                made.inputs.get_or_insert_default();
            }
        }
        Ok(made)
    }

    fn make_plain(&mut self) -> io::Result<Made> {
        let product = self.copy_source(&self.recipe.source.name)?;
        let outcome = self.compile(product.source.as_ref(), Vec::new())?.map(|()| product);
        Ok(Made { outcome, inputs: None })
    }

    pub fn copy_source(&self, name: &str) -> io::Result<Product> {
        fs::write(self.folder.join(name), &self.recipe.source.text)?;
        Ok(Product { source: name.into(), ..Product::default() })
    }

    /// The language's `build` command, with the sanitizers' flags if they are wanted.
    pub fn command(&self, source: &OsStr, binary: &OsStr) -> Vec<OsString> {
        let language = self.recipe.language;
        let mut command = language.build.fill(&[
            ("source", source),
            ("binary", binary),
            ("folder", ".".as_ref()),
        ]);
        let sanitize = language.sanitize.0.iter().filter(|_| self.recipe.sanitize);
        // Some compilers take whatever follows the source for another one.
        let after_tool = command.len().min(1);
        command.splice(after_tool..after_tool, sanitize.map(OsString::from));
        command
    }

    /// Runs the language's `build` command, if it has one, with more flags at its end.
    pub fn compile(
        &mut self,
        source: &OsStr,
        flags: Vec<OsString>,
    ) -> io::Result<Result<(), String>> {
        let Some(compiler) = &self.recipe.compiler else {
            return Ok(Ok(()));
        };
        let command = [self.command(source, BINARY.as_ref()), flags].concat();
        let launch = self.launch(compiler, command);
        Ok(self.run(launch)?.map(drop))
    }

    /// How to start a tool in the build's folder, with none of the user's environment.
    pub fn launch(&self, tool: &Tool, mut command: Vec<OsString>) -> Launch {
        command[0].clone_from(&tool.path);
        let mut environment = vec![
            ("PATH".into(), env::var_os("PATH").unwrap_or("/usr/bin:/bin".into())),
            ("TMPDIR".into(), self.folder.clone().into()),
            ("HOME".into(), self.folder.clone().into()),
            ("LC_CTYPE".into(), "C.UTF-8".into()),
            ("CCACHE_DISABLE".into(), "1".into()),
        ];
        let configured = self.recipe.language.environment.iter();
        environment.extend(configured.map(|(name, value)| (name.into(), value.into())));
        let (contained, limits) = (self.sandbox && !self.recipe.trusted, self.limits());
        Launch {
            command,
            environment,
            folder: self.folder.clone().into(),
            // These reach the compiler's own children, which the worker does not measure.
            rlimits: Rlimits {
                cpu_seconds: Some(limits.cpu.as_secs()),
                file_size: Some(limits.output),
                data: Some(limits.memory),
                stack: None,
            },
            readable: contained.then(|| [&tool.installation[..], &self.readable].concat()),
            ..Launch::default()
        }
    }

    fn limits(&self) -> Limits {
        if self.recipe.trusted { TRUSTED_LIMITS } else { LIMITS }
    }

    /// Returns the tool's standard output, or its complaint.
    pub fn run(&mut self, launch: Launch) -> io::Result<Result<Vec<u8>, String>> {
        let limits = self.limits();
        let run = self.worker.run_tool(&launch, &self.scratch, limits)?;
        if run.end == End::Exited(0) {
            return Ok(Ok(run.stdout));
        }
        let said = if run.stderr.is_empty() {
            &run.stdout[..run.stdout.len().min(32 << 10)]
        } else {
            &run.stderr
        };
        let said = String::from_utf8_lossy(said);
        let said = said.trim_end();
        // A child of the compiler that reaches its limit shows only in the total.
        let end = if run.cpu >= limits.cpu.mul_f32(0.98) { End::CpuLimit } else { run.end };
        Ok(Err(match end {
            End::Exited(_) if !said.is_empty() => said.into(),
            end => format!("{STOPPED}: {end}\n{said}").trim_end().into(),
        }))
    }
}
