use std::fs;
use std::io::ErrorKind;
use std::net::TcpListener;
use std::os::unix::fs::MetadataExt;
use std::process::Command;

use jurykit_report::html;
use jurykit_results::Document;

use crate::results::{self, HOSTILE};

/// Loads the report in a frame, clicks a cell, and writes down what it sees.
const DRIVER: &str = r#"<!doctype html><meta charset="utf-8"><pre id="seen"></pre><iframe src="report.html"></iframe><script>
onload = () => {
  const page = frames[0].document;
  const smuggled = page.createElement("script");
  smuggled.textContent = "document.title = 'pwned'";
  page.body.append(smuggled);
  page.querySelector(".grid button.WA").click();
  const dialog = page.querySelector("dialog");
  seen.textContent = [
    `title=${page.title}`,
    `open=${dialog.open}`,
    `heading=${dialog.querySelector("h3").textContent}`,
    `message=${dialog.querySelector(".message").textContent.includes("<img src=x>")}`,
    `panels=${[...dialog.querySelectorAll("figcaption")].map((it) => it.firstChild.data.trim())}`,
    `marked=${dialog.querySelector("mark").textContent}`,
    `images=${page.images.length}`,
    `statement=${page.querySelector("iframe").contentDocument.querySelector("mi").textContent}`,
  ].join("|");
};
</script>"#;

#[test]
fn in_a_browser_a_cell_opens_and_nothing_foreign_runs_or_loads() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let url = format!("http://{}/", server.local_addr().unwrap());
    let mut documents = results::all(HOSTILE);
    let Document::Verify(verify) = &mut documents[0] else { unreachable!() };
    verify.problems[0].overview.statement_html = Some(format!(
        r#"<math><mi>n</mi></math>"></iframe><img src="{url}"><link rel="stylesheet" href="{url}">
        <meta http-equiv="refresh" content="0;url={url}"><script>parent.document.title = "pwned"</script>"#
    ));
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("report.html"), html(&documents)).unwrap();
    fs::write(folder.path().join("driver.html"), DRIVER).unwrap();

    let is_root = folder.path().metadata().unwrap().uid() == 0;
    let browser = Command::new("chromium")
        .args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"])
        .args(["--disable-background-networking", "--disable-component-update"])
        .args(["--allow-file-access-from-files", "--timeout=60000", "--dump-dom"])
        .args(is_root.then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
        .arg(folder.path().join("driver.html"))
        .output();
    let Ok(browser) = browser else {
        return jurykit_testing::skip("chromium is not installed");
    };
    let seen = "title=jurykit report|open=true|heading=WA: wrong.py on t3 (12 ms, 2 MiB)|message=true\
        |panels=input,answer|marked=3|images=0|statement=n<";
    let dom = String::from_utf8_lossy(&browser.stdout);
    assert!(dom.contains(seen), "{dom}\n{}", String::from_utf8_lossy(&browser.stderr));
    assert_eq!(server.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}
