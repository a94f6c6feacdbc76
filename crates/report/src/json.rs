//! A command's result as one JSON document.

use jurykit_results::{Document, FORMAT, Level, Output};
use serde_json::{Value, json};

/// The one JSON document of a command.
pub fn json(command: &str, output: &Output) -> Value {
    let mut json = match &output.documents[..] {
        [] => without_document(command, output),
        [document] => json!(document),
        several => json!({ "format": FORMAT, "command": command, "documents": several }),
    };
    let mut notices = json["notices"].as_array().cloned().unwrap_or_default();
    notices.extend(output.notices.iter().map(|notice| json!(notice)));
    json["notices"] = json!(notices);
    if output.has_letters() {
        json["contest"] = json!(output.contest);
    }
    if let Some(error) = output.notices.iter().find(|notice| notice.level >= Level::Error) {
        json["error"] = json!(error.message);
    }
    json
}

fn without_document(command: &str, output: &Output) -> Value {
    // A command that failed still has the keys that readers rely on.
    if let Some(empty) = Document::empty(command) {
        return json!(empty);
    }
    let mut json = output.summary.as_ref().map_or(json!({}), |summary| json!(summary));
    json["format"] = json!(FORMAT);
    json["command"] = json!(command);
    if let Some(data) = &output.data {
        json["text"] = json!(String::from_utf8_lossy(data));
    }
    json
}
