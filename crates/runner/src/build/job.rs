//! One build in progress: its folder, and the running of its tools.

use super::recipe::{BuildFile, Outcome, Recipe};
use crate::error::about;
use crate::os::{Launch, Rlimits};
use crate::program::{BINARY, Product};
use crate::run::{DISTURBED, Scratch};
use crate::store::{Entry, Store};
use crate::tool::Tool;
use crate::{Containment, Digest, End, Limits, Worker};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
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

pub(super) const STOPPED: &str = "the compiler did not finish";

/// The outer error is the machine's, and the inner one is a compiler's complaint about the source.
pub(super) type Compiled<T> = io::Result<Result<T, String>>;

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
    readable: Vec<OsString>,
    pub scratch: Scratch,
    /// The entries of the cache that its tools read.
    parts: Vec<Entry>,
    worker: &'a mut Worker,
    containment: Containment,
}

impl<'a> Job<'a> {
    pub fn new(
        recipe: &'a Recipe,
        store: &'a Store,
        worker: &'a mut Worker,
        containment: Containment,
    ) -> io::Result<Job<'a>> {
        let scratch = worker.scratch()?;
        let readable = recipe.language.read.iter().map(OsString::from).collect();
        Ok(Job {
            recipe,
            store,
            folder: scratch.path().into(),
            readable,
            scratch,
            parts: Vec::new(),
            worker,
            containment,
        })
    }

    /// The cache's key for a part that builds share, and that this command makes.
    pub fn key_of_part(&self, compiler: &Tool, command: &[OsString]) -> io::Result<Digest> {
        let settings = (command, compiler.identity, &self.recipe.language.environment);
        Ok(Digest::of(&serde_json::to_vec(&settings)?))
    }

    /// Lets the tools read an entry of the cache, and returns its folder.
    pub fn use_part(&mut self, part: Entry) -> PathBuf {
        let folder = part.folder.clone();
        self.readable.push(folder.clone().into());
        self.parts.push(part);
        folder
    }

    /// Whether a part has been evicted, which a compiler would blame on the source.
    pub fn has_lost_a_part(&self) -> bool {
        !self.parts.iter().all(Entry::is_intact)
    }

    /// Copies the program's files into the build's folder, under their own names.
    pub fn copy_files(&self) -> io::Result<Product> {
        self.copy_files_as(|file| file.name.clone())
    }

    /// The same, under the names that a language needs.
    pub fn copy_files_as(&self, name_of: impl Fn(&BuildFile) -> String) -> io::Result<Product> {
        let mut product = Product { source: name_of(self.recipe.entry()), ..Product::default() };
        // The entry point and the grader are written last, so that no other file takes their place.
        for file in self.recipe.files.iter().rev() {
            let name = name_of(file);
            self.write(&name, &file.source.text)?;
            if file.is_source && !file.is_graders {
                product.own_sources.push(name);
            }
        }
        Ok(product)
    }

    pub fn write(&self, name: &str, text: &[u8]) -> io::Result<()> {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.folder))
            .and_then(|()| fs::write(&path, text))
            .map_err(about("write to", &self.folder))
    }

    /// The language's `build` command, with the sanitizers' flags if they are wanted.
    pub fn command(&self, sources: &[OsString], binary: &OsStr) -> Vec<OsString> {
        let build = &self.recipe.language.build;
        let first = sources.first().map(OsString::as_os_str).unwrap_or_default();
        let mut command = build.fill(&[
            ("source", first),
            ("sources", first),
            ("binary", binary),
            ("folder", ".".as_ref()),
        ]);
        if let Some(place) = build.place_of_source() {
            command.splice(place..=place, sources.iter().cloned());
        }
        // Some compilers take whatever follows the source for another one.
        let after_tool = command.len().min(1);
        command.splice(after_tool..after_tool, self.recipe.sanitizer_flags());
        command
    }

    /// Runs the language's `build` command, if it has one, with more flags at its end.
    pub fn compile(&mut self, sources: &[OsString], flags: Vec<OsString>) -> Compiled<()> {
        self.compile_to(BINARY.as_ref(), sources, flags)
    }

    /// The same, with another file in place of the executable.
    pub fn compile_to(
        &mut self,
        output: &OsStr,
        sources: &[OsString],
        flags: Vec<OsString>,
    ) -> Compiled<()> {
        let Some(compiler) = &self.recipe.compiler else {
            return Ok(Ok(()));
        };
        let command = [self.command(sources, output), flags].concat();
        let launch = self.launch(compiler, command);
        Ok(self.run(launch)?.map(drop))
    }

    /// How to start a tool in the build's folder, with none of the user's environment.
    pub fn launch(&self, tool: &Tool, command: Vec<OsString>) -> Launch {
        self.launch_in(&self.folder, tool, command)
    }

    /// The same in another folder, where a part that builds share is being made.
    pub fn launch_in(&self, folder: &Path, tool: &Tool, mut command: Vec<OsString>) -> Launch {
        command[0].clone_from(&tool.path);
        let mut environment = vec![
            ("PATH".into(), self.search_path()),
            ("TMPDIR".into(), folder.into()),
            ("HOME".into(), folder.into()),
            ("LC_CTYPE".into(), "C.UTF-8".into()),
            ("CCACHE_DISABLE".into(), "1".into()),
        ];
        let configured = self.recipe.language.environment.iter();
        environment.extend(configured.map(|(name, value)| (name.into(), value.into())));
        let contained = self.recipe.is_contained(self.containment);
        let limits = self.limits();
        let interpreters = self.recipe.interpreter.iter().flat_map(|it| &it.installation);
        let readable = tool.installation.iter().chain(interpreters).chain(&self.readable);
        Launch {
            command,
            environment,
            folder: folder.into(),
            // These reach the compiler's own children, which the worker does not measure.
            rlimits: Rlimits {
                cpu_seconds: Some(limits.cpu.as_secs() + 1),
                file_size: Some(limits.output),
                data: Some(limits.memory),
                stack: None,
            },
            readable: contained.then(|| readable.cloned().collect()),
            ..Launch::default()
        }
    }

    /// A compiler may be a script that starts the language's interpreter, as Kotlin's is. It must
    /// find the real one, and no shim.
    fn search_path(&self) -> OsString {
        let users = env::var_os("PATH").unwrap_or("/usr/bin:/bin".into());
        let interpreter = self.recipe.interpreter.as_ref();
        match interpreter.and_then(|tool| Path::new(&tool.path).parent()) {
            Some(folder) => [folder.as_os_str(), &users].join(OsStr::new(":")),
            None => users,
        }
    }

    fn limits(&self) -> Limits {
        if self.recipe.trusted { TRUSTED_LIMITS } else { LIMITS }
    }

    /// Returns the tool's standard output, or its complaint.
    pub fn run(&mut self, launch: Launch) -> Compiled<Vec<u8>> {
        self.run_within(launch, self.limits())
    }

    pub fn run_within(&mut self, launch: Launch, limits: Limits) -> Compiled<Vec<u8>> {
        let run = self.worker.run_tool(&launch, &self.scratch, limits)?;
        if run.end == End::Exited(0) {
            return Ok(Ok(run.stdout));
        }
        let said = if run.stderr.is_empty() {
            &run.stdout[..run.stdout.len().min(32 << 10)]
        } else {
            &run.stderr
        };
        let said = jurykit_text::escape_invalid(said);
        let said = said.trim_end();
        // A child of the compiler that reaches its limit shows only in the total.
        if run.end != End::CpuLimit
            && let Some(line) = said.lines().find(|line| reports_killed_child(line))
        {
            return Err(io::Error::new(DISTURBED, line));
        }
        Ok(Err(match run.end {
            End::Exited(_) if !said.is_empty() => said.into(),
            end => format!("{STOPPED}: {end}\n{said}").trim_end().into(),
        }))
    }
}

/// A file's name as an argument, which no compiler can take for an option or a list of them.
pub(super) fn argument(name: &str) -> OsString {
    if name.starts_with(['-', '@']) { format!("./{name}").into() } else { name.into() }
}

/// Whether a compiler says that a signal from outside has ended one of its own programs.
///
/// A source can put any words in a message, but those lines start with its name and a line number.
fn reports_killed_child(line: &str) -> bool {
    const SIGNS: [&str; 6] = [
        "Killed signal terminated",
        "Terminated signal terminated",
        "terminated with signal 9",
        "unable to execute command: Killed",
        "signal: 9",
        "signal: 15",
    ];
    let quotes_source = line.contains(" | ")
        || line.split(':').nth(1).is_some_and(|number| number.parse::<u32>().is_ok());
    !quotes_source && SIGNS.iter().any(|sign| line.contains(sign))
}

#[test]
fn a_source_cannot_pass_for_a_killed_compiler() {
    let words = "Killed signal terminated program cc1plus";
    assert!(reports_killed_child(&format!("g++: fatal error: {words}")));
    assert!(!reports_killed_child(&format!("a.cpp:1:2: error: #error {words}")));
    assert!(!reports_killed_child(&format!("    1 | #error {words}")));
}
