//! `problem.toml` and `contest.toml` as they are written. The comments here become the JSON schema.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, MapAccess, Visitor};

use crate::Scoring;

/// The JSON schema of `problem.toml`, for editors.
pub fn schema() -> String {
    format!("{:#}\n", schemars::schema_for!(Manifest).as_value())
}

/// A jurykit problem. Paths are relative to the folder of this file.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Manifest {
    /// The version of this file's format: 1.
    pub format: Option<i64>,
    /// The title, or a title for each language. Default: the folder's name.
    pub name: Option<Short<Titles>>,
    /// Where the problem comes from.
    pub source: Option<String>,
    /// CPU time for one test, such as "2s". Default: `verify` works one out.
    pub time_limit: Option<String>,
    /// A suggested time limit is at least this many times the slowest right run. Default: 2.
    pub time_factor: Option<f64>,
    /// CPU time for one run of a generator, validator, checker or interactor. Default: "10s".
    pub jury_time_limit: Option<String>,
    /// Default: "256MiB".
    pub memory_limit: Option<String>,
    /// Default: "64MiB".
    pub output_limit: Option<String>,
    /// A file that solutions may read in place of standard input.
    pub input_file: Option<String>,
    /// A file that solutions may write in place of standard output.
    pub output_file: Option<String>,
    /// A standard checker's name, or a program. Default: "tokens".
    pub checker: Option<Short<ProgramEntry>>,
    /// The program that talks to the solution, in an interactive problem.
    pub interactor: Option<Short<ProgramEntry>>,
    /// How many times a solution may run on one test. Default: 1.
    pub passes: Option<u32>,
    /// Whether contestants send their outputs, and not a program.
    pub output_only: bool,
    /// The jury's code that calls a solution's functions, by the id of its language.
    pub graders: IndexMap<String, GraderEntry>,
    /// A program that checks inputs, on top of `input.spec`.
    pub validator: Option<Short<ProgramEntry>>,
    /// Several such programs.
    pub validators: Vec<Short<ProgramEntry>>,
    /// The solution that makes the answers.
    pub reference: Option<String>,
    /// Folders to search for headers such as `testlib.h`.
    pub include: Vec<String>,
    /// Notes, warnings and holes to waive: a kind, or "kind:subject" with `*` as a wildcard.
    pub allow: Vec<String>,
    /// Short names for generators' sources, for use in `run`.
    pub generators: IndexMap<String, String>,
    /// Further solutions, by path, with what is expected of each.
    pub solutions: IndexMap<String, Short<SolutionEntry>>,
    /// The tests, by name, in the order in which they run after the samples.
    pub tests: IndexMap<String, TestEntry>,
    /// Subtasks, by name.
    pub groups: IndexMap<String, GroupEntry>,
    /// Tests of the validator and the checker.
    pub checks: Checks,
    /// Languages to add or change, by name.
    #[schemars(
        with = "IndexMap<String, serde_json::Map<String, serde_json::Value>>",
        skip_serializing
    )]
    pub languages: toml::Table,
}

/// Titles by language code.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub(crate) struct Titles(pub IndexMap<String, String>);

/// A checker, validator or interactor.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct ProgramEntry {
    /// The program's source.
    pub source: String,
    /// How it is called and what its exit codes mean: "testlib" (the default), "kattis" or "cms".
    pub protocol: Option<String>,
    /// Further arguments, split as a shell would.
    pub args: Option<String>,
    /// The same checker or interactor in C++, for judges that cannot build the source.
    pub twin: Option<String>,
    /// The score that means full marks for a test. Default: 1, and 100 for testlib's `_pc(n)`.
    pub full_score: Option<f64>,
    /// Whether it gives partial scores. If this is stated, a score that breaks it or is out of
    /// range is the jury's failure.
    pub partial_scores: Option<bool>,
    /// For an interactor: later passes read an input and print an output, which the checker judges.
    #[serde(default)]
    pub first_pass_only: bool,
}

/// A function grader in one language.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct GraderEntry {
    /// The source where the program starts, and then its headers and modules.
    pub files: Vec<String>,
    /// What contestants get in place of `files`, to try their solutions with.
    #[serde(default)]
    pub public: Vec<String>,
    /// The name, without an extension, under which it looks for the solution. Default: "solution".
    pub solution_name: Option<String>,
}

/// What is expected of a solution.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SolutionEntry {
    /// Its verdict, such as "WA" or "AC or TLE". Default: "AC", unless `score` or `groups` is given.
    pub expect: Option<String>,
    /// Verdicts that single tests may get besides, which do not meet `expect` by themselves.
    pub also: Option<String>,
    /// A condition on the input; the solution sees no other inputs.
    pub only: Option<String>,
    /// Its total score.
    pub score: Option<f64>,
    /// Its verdict on each group named.
    pub groups: IndexMap<String, String>,
}

/// Where a test comes from: give one of `set`, `run` and `file`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct TestEntry {
    /// Generate from `input.spec`, with these values and shapes pinned: "n=max m=2..5".
    pub set: Option<String>,
    /// Run a generator with arguments; `{seed}` stands for the test's seed.
    pub run: Option<String>,
    /// The file in which that generator leaves the input, if it does not print it.
    pub from_file: Option<String>,
    /// Programs with arguments, written like `run`, that the generated input passes through.
    pub pipe: Vec<String>,
    /// A hand-written input, or a folder of `.in` files.
    pub file: Option<String>,
    /// A hand-written answer. Default: the `.ans` beside `file`, or else the reference's output.
    pub answer: Option<String>,
    /// How many tests to make, named NAME-1, NAME-2 and so on.
    pub count: Option<usize>,
    /// Any number, to get other bytes from the same description.
    pub seed: Option<u64>,
    /// Whether contestants see it.
    pub sample: bool,
    /// A standard checker for this test, in place of the problem's standard checker.
    pub checker: Option<String>,
    /// Further arguments for the checker program and the interactor on this test.
    pub checker_args: Option<String>,
    /// The points from the checker or the interactor that mean full marks on this test.
    pub full_score: Option<f64>,
}

/// A subtask.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct GroupEntry {
    /// What it is worth.
    pub points: f64,
    /// A condition that its inputs meet, in the spec's language.
    pub require: Option<String>,
    /// Its constraints in words, for the table of subtasks; or one text for each language.
    pub description: Option<Short<Titles>>,
    /// Its tests' names, with `*` as a wildcard. Default: every secret test that meets `require`.
    pub tests: Option<Vec<String>>,
    /// Earlier groups that a solution must pass to score here.
    pub depends: Vec<String>,
    /// How its tests make up its score. Default: "all".
    #[schemars(skip_serializing)]
    pub scoring: Scoring,
    /// Arguments for validator programs. Default: "--group NAME" for testlib's protocol.
    pub validator_args: Option<String>,
}

/// Files that test the validator and the checker.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Checks {
    /// Inputs, or folders of `.in` files, that must be found invalid.
    pub invalid_inputs: Vec<String>,
    /// Outputs that the checker must reject.
    pub rejected_outputs: Vec<OutputEntry>,
    /// Outputs that the checker must accept.
    pub accepted_outputs: Vec<OutputEntry>,
}

/// An output, and the input that it is for.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct OutputEntry {
    /// The input's file.
    pub input: String,
    /// The output's file.
    pub output: String,
    /// The jury's answer. Default: the `.ans` beside the input, or else the reference's output.
    pub answer: Option<String>,
}

impl From<String> for Titles {
    fn from(title: String) -> Titles {
        Titles([(String::new(), title)].into())
    }
}

impl From<String> for ProgramEntry {
    fn from(source: String) -> ProgramEntry {
        ProgramEntry { source, ..Default::default() }
    }
}

impl From<String> for SolutionEntry {
    fn from(expect: String) -> SolutionEntry {
        SolutionEntry { expect: Some(expect), ..Default::default() }
    }
}

/// A table that may be written as just its main string.
///
/// An untagged enum would do the same, but would hide which key of the table is misspelt.
pub(crate) struct Short<T>(pub T);

impl<'de, T: Deserialize<'de> + From<String>> Deserialize<'de> for Short<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de> + From<String>> Visitor<'de> for Either<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string or a table")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
                Ok(text.to_owned().into())
            }

            fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<T, M::Error> {
                T::deserialize(MapAccessDeserializer::new(map))
            }
        }

        deserializer.deserialize_any(Either(PhantomData)).map(Short)
    }
}

impl<T: JsonSchema> JsonSchema for Short<T> {
    fn schema_name() -> Cow<'static, str> {
        format!("StringOr{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [{ "type": "string" }, generator.subschema_for::<T>()] })
    }
}
