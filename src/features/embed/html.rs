//! The HTML around the player.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::format::About;

/// One file that needs no connection.
pub struct Page<'a> {
    pub title: &'a str,
    pub about: &'a About,
    pub pattern: &'a [u8],
    /// For "Open in Vivarium".
    pub site: &'a str,
    pub script: &'a str,
    pub program: &'a [u8],
}

impl Page<'_> {
    pub fn html(&self) -> String {
        let [title, site, author] = [self.title, self.site, &self.about.author].map(escaped);
        let comments = escaped(&self.about.prose().map(String::as_str).collect::<Vec<_>>().join("\n"));
        let [pattern, program] = [self.pattern, self.program].map(|bytes| BASE64_STANDARD.encode(bytes));
        let script = self.script;
        format!(
            r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
body {{ max-width: 60em; margin: auto; padding: 0 12px; font: 17px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }}
p {{ white-space: pre-wrap }}
</style>
<h1>{title}</h1>
<vivarium-player autoplay game="{site}" src="data:application/octet-stream;base64,{pattern}"></vivarium-player>
<p>{author}</p>
<p>{comments}</p>
<link rel="vivarium-player" href="data:application/wasm;base64,{program}">
<script type="module">{script}</script>
</html>
"#
        )
    }
}

/// Without a site, the script is looked for beside the page.
pub fn embed_code(site: &str, fragment: &str) -> String {
    let path = site.split('?').next().unwrap_or_default();
    let folder = match path.rsplit_once('/') {
        Some((folder, file)) if file.is_empty() || file.ends_with(".html") => format!("{folder}/"),
        Some(_) => format!("{path}/"),
        None => String::new(),
    };
    let folder = escaped(&folder);
    format!(
        "<script type=\"module\" src=\"{folder}vivarium-player.js\"></script>\n\
         <vivarium-player autoplay fit src=\"{fragment}\"></vivarium-player>\n"
    )
}

/// For text, and for an attribute in double quotes.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
