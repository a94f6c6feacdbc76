//! Turning a program's files into a [`Program`], through the cache.
//!
//! A build's *recipe* is all that is known beforehand: those files, the tools, the options.
//! What else it read (its *inputs*) is known only afterwards, so a note keeps that list for
//! each recipe. The build's key is the recipe together with what those files hold now.

pub(crate) mod c;
mod cargo;
mod cargo_binary;
mod go;
mod grader;
mod java;
mod job;
mod make;
pub(crate) mod native;
mod python;
mod recipe;

use crate::files::{Grader, Links, ProgramFile, ProgramFiles};
use crate::language::Family;
use crate::run::DISTURBED;
use crate::source::Source;
use crate::store::{Shelf, Store};
use crate::tool::{Tool, Tools};
use crate::{BuildError, Containment, Digest, Language, Languages, Program, Stop, Worker};
use cargo_binary::CargoBinary;
use job::{Job, Made};
use recipe::{BuildFile, Recipe};
use std::ffi::OsString;
use std::os::unix::{ffi::OsStrExt, fs::MetadataExt};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};
use std::{fs, io, path};

/// How often a build is begun, if saved files, evictions or signals keep disturbing it.
const MAX_ATTEMPTS: usize = 4;

/// Builds sources. Any number of threads and processes may share a cache.
pub struct Builder {
    store: Store,
    languages: Languages,
    containment: Containment,
    stop: Stop,
    tools: Tools,
    idle_workers: Mutex<Vec<Worker>>,
}

/// How to build a source.
#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    /// Where a trusted source's headers and modules are looked for, after its own folder.
    pub include: Vec<PathBuf>,
    /// Whether to add the language's `sanitize` flags.
    pub sanitize: bool,
    /// Whether it is the jury's. Only then may it use other files, or be built by cargo.
    pub trusted: bool,
    /// Whether it is to leave a [`Trace`](crate::Trace), if its language has a way to.
    pub traced: bool,
}

/// Whether a language can be used on this machine.
#[derive(Clone, Debug)]
pub struct Toolchain {
    /// The language's id.
    pub language: String,
    /// The path and version of its compiler or interpreter, if all its tools are there.
    pub found: Option<String>,
}

impl Builder {
    /// Touches nothing yet. `containment` is for the compiler of an untrusted source.
    pub fn new(store: Store, languages: Languages, containment: Containment) -> Builder {
        Builder {
            store,
            languages,
            containment,
            stop: Stop::new(),
            tools: Tools::default(),
            idle_workers: Mutex::default(),
        }
    }

    /// Makes builds fail soon once `stop` is raised.
    pub fn stop_on(&mut self, stop: Stop) {
        self.stop = stop;
    }

    /// The languages that it builds.
    pub fn languages(&self) -> &Languages {
        &self.languages
    }

    /// Builds a whole program: a source, or a folder.
    pub fn build(&self, path: &Path, options: &BuildOptions) -> Result<Program, BuildError> {
        let links = if options.trusted { Links::Follow } else { Links::Refuse };
        self.build_files(&ProgramFiles::list(path, &[], links, &self.languages)?, options)
    }

    /// Builds a program. If nothing has changed since an earlier build, starts no compiler.
    pub fn build_files(
        &self,
        files: &ProgramFiles,
        options: &BuildOptions,
    ) -> Result<Program, BuildError> {
        let mut attempts = 1;
        loop {
            match self.try_to_build(files, options) {
                Err(BuildError::Io(error))
                    if error.kind() == DISTURBED && attempts < MAX_ATTEMPTS =>
                {
                    attempts += 1;
                }
                result => return result,
            }
        }
    }

    /// Compiles a grader with no solution, contained as it is with a submission. Returns the
    /// compiler's message if that shows a fault which no solution can make up for.
    pub fn grader_fault(&self, grader: &Grader) -> Result<Option<String>, BuildError> {
        let Some(language) = self.languages.with_id(&grader.language) else { return Ok(None) };
        let Some(excuses) = grader::signs_of_no_solution(grader, language) else { return Ok(None) };
        let files = ProgramFiles {
            path: grader.files[0].clone(),
            language: language.clone(),
            own: Vec::new(),
            grader: ProgramFile::of_grader(&grader.files),
        };
        match self.build_files(&files, &BuildOptions::default()) {
            Err(BuildError::Compile(log)) if grader::is_at_fault(&log, &excuses) => Ok(Some(log)),
            Ok(_) | Err(BuildError::Compile(_)) => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn try_to_build(
        &self,
        files: &ProgramFiles,
        options: &BuildOptions,
    ) -> Result<Program, BuildError> {
        let recipe = self.recipe(files, options)?;
        let digest = recipe.digest(self.containment)?;
        let places = recipe.search.iter().map(|folder| folder.as_os_str().as_bytes());
        let note = Digest::of_parts(places.chain([digest.as_ref()]));
        if let Some(found) = self.find(&recipe, digest, note) {
            return found;
        }
        let _lock = self.store.lock(note)?;
        self.find(&recipe, digest, note)
            .unwrap_or_else(|| self.with_worker(|worker| self.make(worker, &recipe, digest, note)))
    }

    /// Looks for the tools of every language.
    pub fn toolchains(&self) -> Vec<Toolchain> {
        let describe = |language| {
            let [compiler, interpreter] = self.tools_of(language).ok()?;
            let tool = compiler.or(interpreter)?;
            Some(format!("{} ({})", tool.path.display(), tool.version))
        };
        let toolchain = |it| Toolchain { language: Language::id(it).into(), found: describe(it) };
        self.languages.iter().map(toolchain).collect()
    }

    fn recipe<'a>(
        &self,
        program: &'a ProgramFiles,
        options: &BuildOptions,
    ) -> Result<Recipe<'a>, BuildError> {
        let language = &program.language;
        let files = self.read(program)?;
        let [compiler, interpreter] = self.tools_of(language)?;
        let trusted = options.trusted;
        let search =
            if trusted { search_folders(&program.path, &options.include)? } else { Vec::new() };
        let by_cargo = trusted && language.family == Family::Rust && program.grader.is_empty();
        let package = by_cargo.then(|| CargoBinary::of(&files[0].source.path)).flatten();
        let sanitize = options.sanitize && !language.sanitize.0.is_empty();
        let traced = options.traced && can_be_traced(language.family);
        Ok(Recipe {
            files,
            language,
            compiler,
            interpreter,
            package,
            sanitize,
            traced,
            trusted,
            search,
        })
    }

    fn read(&self, program: &ProgramFiles) -> Result<Vec<BuildFile>, BuildError> {
        let language = &program.language;
        // A C++ compiler takes C too.
        let is_akin = |other: &Language| {
            other.id() == language.id()
                || (other.family == language.family && language.family != Family::Plain)
        };
        let mut files = Vec::new();
        for (index, file) in program.iter().enumerate() {
            files.push(BuildFile {
                name: file.name.clone(),
                source: Source::read(&file.path, &self.languages)?,
                is_source: self.languages.of(file.name.as_ref()).is_some_and(is_akin),
                is_graders: index < program.grader.len(),
            });
        }
        Ok(files)
    }

    fn tools_of(&self, language: &Language) -> Result<[Option<Arc<Tool>>; 2], BuildError> {
        let find = |name| {
            self.with_worker(|worker| self.tools.find(name, language.family, &self.store, worker))
        };
        Ok([
            language.build.tool().map(find).transpose()?,
            language.run.tool().map(find).transpose()?,
        ])
    }

    fn with_worker<T>(&self, work: impl FnOnce(&mut Worker) -> T) -> T {
        let idle = || self.idle_workers.lock().unwrap_or_else(PoisonError::into_inner);
        let mut worker = idle().pop().unwrap_or_else(|| Worker::new(self.containment));
        worker.stop_on(self.stop.clone());
        let result = work(&mut worker);
        idle().push(worker);
        result
    }

    fn find(
        &self,
        recipe: &Recipe,
        digest: Digest,
        note: Digest,
    ) -> Option<Result<Program, BuildError>> {
        let inputs: Vec<OsString> = self.store.read_note(Shelf::Inputs, note)?;
        let key = key(digest, &inputs);
        let (entry, outcome) = self.store.get_entry(Shelf::Builds, key)?;
        Some(recipe.program(key, entry, outcome))
    }

    fn make(
        &self,
        worker: &mut Worker,
        recipe: &Recipe,
        digest: Digest,
        note: Digest,
    ) -> Result<Program, BuildError> {
        let started = SystemTime::now();
        let mut job = Job::new(recipe, &self.store, worker, self.containment)?;
        let Made { outcome, inputs } = make::make(&mut job)?;
        let disturbed = |why: String| Err(io::Error::new(DISTURBED, why).into());
        if job.has_lost_a_part() {
            return disturbed("the cache keeps being emptied during the build".to_owned());
        }
        let inputs: Vec<OsString> = match (inputs, &outcome) {
            (None, Err(message)) => return Err(BuildError::Compile(message.clone())),
            (inputs, _) => inputs.into_iter().flatten().map(PathBuf::into).collect(),
        };
        let key = key(digest, &inputs);
        if inputs.iter().any(|input| changed_since(input.as_ref(), started))
            || !recipe.files.iter().all(|file| file.source.is_current())
        {
            let source = recipe.entry().source.path.display();
            return disturbed(format!("{source} or a file that it uses keeps changing"));
        }
        let (entry, outcome) = self.store.put_entry(Shelf::Builds, key, &job.folder, outcome)?;
        self.store.write_note(Shelf::Inputs, note, &inputs)?;
        recipe.program(key, entry, outcome)
    }
}

/// Where a trusted program finds other files: in its own folder, and then in the shared ones.
fn search_folders(program: &Path, shared: &[PathBuf]) -> io::Result<Vec<PathBuf>> {
    let own = if program.is_dir() { Some(program) } else { program.parent() };
    let folders = own.into_iter().chain(shared.iter().map(PathBuf::as_path));
    // Joining makes an empty path the current folder.
    folders.map(|folder| path::absolute(Path::new(".").join(folder))).collect()
}

fn can_be_traced(family: Family) -> bool {
    match family {
        Family::C | Family::Rust => !recipe::SERVERS.is_empty(),
        Family::Python => true,
        Family::Java | Family::Plain => false,
    }
}

/// An input that is absent adds nothing. So the key changes once that file appears.
fn key(recipe: Digest, inputs: &[OsString]) -> Digest {
    let present = inputs.iter().filter_map(|path| {
        let bytes = Path::new(path).is_file().then(|| fs::read(path).ok())??;
        Some(Digest::of_parts([path.as_bytes(), &bytes]))
    });
    Digest::of_parts(present.chain([recipe]))
}

fn changed_since(path: &Path, moment: SystemTime) -> bool {
    fs::metadata(path).is_ok_and(|it| {
        let changed =
            SystemTime::UNIX_EPOCH + Duration::new(it.ctime() as u64, it.ctime_nsec() as u32);
        // A time in the future is a file server's wrong clock, not a change.
        it.is_file() && (moment..=SystemTime::now()).contains(&changed)
    })
}
