//! What a program's stderr tells of why it died.

const PYTHON_TRACEBACK: &str = "Traceback (most recent call last)";

/// Whether a Python program died of an exception. Its exit status cannot tell, since a checker
/// uses the same one for a wrong answer.
pub fn is_traceback(stderr: &str) -> bool {
    stderr.contains(PYTHON_TRACEBACK)
}

/// Whether a program in Python or on the JVM recursed too deeply.
pub(crate) fn is_too_deep(stderr: &str) -> bool {
    ["RecursionError", "StackOverflowError"].iter().any(|name| stderr.contains(name))
}

/// Whether a validator died in a way that its author meant as a refusal: by a failed assertion,
/// or by a Python error in parsing.
pub(crate) fn is_deliberate(stderr: &str) -> bool {
    const PARSING_ERRORS: [&str; 5] =
        ["ValueError", "EOFError", "IndexError", "UnicodeDecodeError", "StopIteration"];
    let last_line = stderr.trim_end().lines().last().unwrap_or_default();
    stderr.contains("Assertion") || PARSING_ERRORS.iter().any(|name| last_line.starts_with(name))
}

/// The failure of a jury program, followed by its stderr.
pub(crate) fn with_stderr(message: String, stderr: &str) -> String {
    match stderr.trim_end() {
        "" => message,
        stderr => with_containment_hint(format!("{message}\nits stderr:\n{stderr}")),
    }
}

/// The failure of a jury program, with a hint if containment may be its cause.
pub(crate) fn with_containment_hint(message: String) -> String {
    if ["Operation not permitted", "Permission denied"].iter().any(|sign| message.contains(sign)) {
        let help = "programs run in a sandbox, where they cannot start a process or open your files. \
                    `--no-sandbox` turns it off";
        jurykit_results::with_help(&message, help)
    } else {
        message
    }
}
