//! A command's result as it is saved.

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use crate::{
    AuditResult, DiffResult, JudgeResult, Level, Notice, RunResult, StressResult, ValidateResult,
    VerifyResult,
};

/// The version of the JSON that is written. Every earlier one stays readable.
pub const FORMAT: u64 = 1;

/// The commands whose results are a [`Document`]. The JSON of other commands is only for scripts.
const COMMANDS: [&str; 8] =
    ["stress", "shrink", "verify", "judge", "audit", "diff", "validate", "run"];

/// The result of one command. Its JSON is the result's own keys beside `format` and `command`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", tag = "command", rename_all = "kebab-case")]
pub enum Document {
    /// Of `stress`.
    Stress(StressResult),
    /// Of `shrink`.
    Shrink(StressResult),
    /// Of `verify`.
    Verify(VerifyResult),
    /// Of `judge`.
    Judge(JudgeResult),
    /// Of `audit`.
    Audit(AuditResult),
    /// Of `diff`.
    Diff(DiffResult),
    /// Of `validate`.
    Validate(ValidateResult),
    /// Of `run`.
    Run(RunResult),
}

impl Document {
    /// Reads a saved file, which holds one document or a list of them.
    pub fn parse_all(saved: &[u8]) -> Result<Vec<Self>, String> {
        #[derive(Deserialize)]
        struct Several {
            documents: Vec<Value>,
        }
        let json = jurykit_text::decode_lossy(saved);
        match serde_json::from_str(&json) {
            Ok(Several { documents }) => {
                documents.iter().map(|document| Self::parse(&document.to_string())).collect()
            }
            Err(_) => Ok(vec![Self::parse(&json)?]),
        }
    }

    /// Reads one document.
    pub fn parse(json: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Header {
            format: u64,
            command: String,
        }
        let unreadable = |error| format!("this is not a result saved with --json: {error}");
        let Header { format, command } = serde_json::from_str(json).map_err(unreadable)?;
        if format > FORMAT {
            return Err(format!(
                "this result is in format {format}, and this jury reads up to {FORMAT}: install a later one"
            ));
        }
        if !COMMANDS.contains(&command.as_str()) {
            let commands = COMMANDS.join(", ");
            return Err(format!(
                "`report` cannot show a result of `{command}`, only of {commands}"
            ));
        }
        Self::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(unreadable)
    }

    /// The result of a command that did nothing, for those whose results can be empty.
    pub fn empty(command: &str) -> Option<Self> {
        match command {
            "stress" => Some(Self::Stress(StressResult::default())),
            "shrink" => Some(Self::Shrink(StressResult::default())),
            "verify" => Some(Self::Verify(VerifyResult::default())),
            "judge" => Some(Self::Judge(JudgeResult::default())),
            "audit" => Some(Self::Audit(AuditResult::default())),
            "validate" => Some(Self::Validate(ValidateResult::default())),
            _ => None,
        }
    }

    /// Whether the command got nowhere, so that there is nothing to show.
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Stress(stress) | Self::Shrink(stress) => {
                stress.searches.is_empty() && stress.notices.is_empty()
            }
            Self::Verify(verify) => verify.problems.is_empty() && verify.notices.is_empty(),
            Self::Audit(audit) => audit.problems.is_empty() && audit.notices.is_empty(),
            _ => false,
        }
    }

    /// Its notices.
    pub fn notices(&self) -> &[Notice] {
        match self {
            Self::Stress(stress) | Self::Shrink(stress) => &stress.notices,
            Self::Verify(verify) => &verify.notices,
            Self::Judge(judge) => &judge.notices,
            Self::Audit(audit) => &audit.notices,
            Self::Diff(_) | Self::Validate(_) | Self::Run(_) => &[],
        }
    }

    /// Its notices, if it is of a kind that has any.
    pub fn notices_mut(&mut self) -> Option<&mut Vec<Notice>> {
        match self {
            Self::Stress(stress) | Self::Shrink(stress) => Some(&mut stress.notices),
            Self::Verify(verify) => Some(&mut verify.notices),
            Self::Judge(judge) => Some(&mut judge.notices),
            Self::Audit(audit) => Some(&mut audit.notices),
            Self::Diff(_) | Self::Validate(_) | Self::Run(_) => None,
        }
    }

    /// The gravest thing in it.
    pub fn level(&self) -> Level {
        match self {
            Self::Stress(stress) | Self::Shrink(stress) => stress.level(),
            Self::Verify(verify) => verify.level(),
            Self::Judge(judge) => judge.level(),
            Self::Audit(audit) => audit.level(),
            Self::Diff(diff) => diff.level(),
            Self::Validate(validate) => validate.level(),
            Self::Run(ran) => ran.level(),
        }
    }
}

impl Serialize for Document {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Saved<'a> {
            format: u64,
            // `remote = "Self"` makes the derived code an inherent function, for this to call.
            #[serde(flatten, serialize_with = "Document::serialize")]
            document: &'a Document,
        }
        Saved { format: FORMAT, document: self }.serialize(serializer)
    }
}
