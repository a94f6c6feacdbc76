//! Results as one self-contained page.

mod audit;
mod details;
mod evidence;
mod grid;
mod groups;
mod markup;
mod parts;
mod plot;
mod single;
mod stress;

use base64::prelude::{BASE64_STANDARD, Engine};
use details::Details;
use jurykit_results::Document;
use markup::{Markup, each, markup};
use sha2::{Digest, Sha256};

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

/// A page that needs no network, and whose policy lets it reach none.
pub fn html(documents: &[Document]) -> String {
    let mut details = Details::default();
    let body = each(documents, |document| match document {
        Document::Stress(stress) | Document::Shrink(stress) => stress::stress(stress),
        Document::Verify(verify) => grid::verify(verify, &mut details),
        Document::Judge(judge) => grid::judge(judge, &mut details),
        Document::Audit(audit) => audit::audit(audit),
        Document::Diff(diff) => single::diff(diff),
        Document::Validate(validate) => single::validate(validate),
        Document::Run(ran) => single::ran(ran),
    });
    // A checkout with CRLF would otherwise hash other bytes than the browser does.
    let script = SCRIPT.replace('\r', "");
    let page = markup!(
        r#"<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'sha256-{}'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>jurykit report</title><style>{}</style></head>
<body><main>{}</main>
<dialog><form method="dialog"><h3></h3><button>Close</button></form><div></div></dialog>
{}<script>{}</script></body></html>
"#,
        BASE64_STANDARD.encode(Sha256::digest(&script)),
        Markup(STYLE.to_owned()),
        body,
        details.into_markup(),
        Markup(script),
    );
    page.0
}
