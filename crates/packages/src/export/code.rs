//! A jury program as one file of a package.

use super::archive::Content;
use super::compiler::CppStandard;
use super::package::Package;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Checker,
    Interactor,
    Validator,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Language {
    Cpp,
    Python,
    /// A static Linux executable.
    Binary,
}

/// A program in one file.
pub(super) struct Code {
    pub language: Language,
    /// Whether it is wrapped in the adapter, and so ignores the judge's further arguments.
    pub adapted: bool,
    /// What it needs if it is in C++, for a judge that must be told.
    pub standard: CppStandard,
    pub bytes: Vec<u8>,
    /// The C++ of a binary that was built only because the judge builds nothing.
    pub source: Option<Vec<u8>>,
}

impl Code {
    pub fn as_written(language: Language, bytes: impl Into<Vec<u8>>) -> Code {
        let bytes = bytes.into();
        Code { language, adapted: false, standard: CppStandard::Cpp17, bytes, source: None }
    }
}

impl Package<'_> {
    /// Adds a program under `stem` and its language's extension, and returns its path.
    pub fn add_code(&mut self, stem: &str, code: &Code) -> String {
        let bytes = code.bytes.clone();
        let (path, content) = match code.language {
            Language::Cpp => (format!("{stem}.cpp"), Content::Bytes(bytes)),
            Language::Python => (format!("{stem}.py"), Content::Executable(with_shebang(bytes))),
            Language::Binary => (stem.to_owned(), Content::Executable(bytes)),
        };
        self.add(&path, content);
        // With its source it can be built for another processor, or imported.
        if let Some(source) = &code.source {
            self.add(format!("{stem}.cpp"), source.clone());
        }
        path
    }
}

fn with_shebang(script: Vec<u8>) -> Vec<u8> {
    if script.starts_with(b"#!") {
        return script;
    }
    [b"#!/usr/bin/env python3\n", &script[..]].concat()
}
