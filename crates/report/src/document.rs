//! A command's result as it is saved.

use jurykit_audit::results::Audit;
use jurykit_engine::results::{Diff, Judge, Level, Notice, Ran, Stress, Validate, Verify};
use serde::{Deserialize, Serialize, Serializer};

/// The version of the JSON that is written. Every earlier one stays readable.
const FORMAT: u64 = 1;

/// The result of one command. Its JSON is the result's own keys beside `format` and `command`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", tag = "command", rename_all = "kebab-case")]
pub enum Document {
    /// Of `stress`.
    Stress(Stress),
    /// Of `shrink`.
    Shrink(Stress),
    /// Of `verify`.
    Verify(Verify),
    /// Of `judge`.
    Judge(Judge),
    /// Of `audit`.
    Audit(Audit),
    /// Of `diff`.
    Diff(Diff),
    /// Of `validate`.
    Validate(Validate),
    /// Of `run`.
    Run(Ran),
}

impl Document {
    /// Reads saved JSON.
    pub fn parse(json: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Header {
            format: u64,
        }
        let json = json.trim_start_matches('\u{feff}');
        let unreadable = |error| format!("this is not a result saved with --json: {error}");
        let Header { format } = serde_json::from_str(json).map_err(unreadable)?;
        if format > FORMAT {
            return Err(format!(
                "this result is in format {format}, and this jury reads up to {FORMAT}: install a later one"
            ));
        }
        Self::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(unreadable)
    }

    /// The result of a command that did nothing, for those whose results can be empty.
    pub fn empty(command: &str) -> Option<Self> {
        match command {
            "stress" => Some(Self::Stress(Stress::default())),
            "shrink" => Some(Self::Shrink(Stress::default())),
            "verify" => Some(Self::Verify(Verify::default())),
            "judge" => Some(Self::Judge(Judge::default())),
            "audit" => Some(Self::Audit(Audit::default())),
            "validate" => Some(Self::Validate(Validate::default())),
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
