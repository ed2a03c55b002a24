//! Embed code. The browser tests run it, and an exported page.

use super::html::{Page, embed_code};
use crate::format::About;

#[test]
fn the_script_is_beside_the_game_however_its_address_is_written() {
    for (site, script) in [
        ("", "vivarium-player.js"),
        ("https://example.org", "https://example.org/vivarium-player.js"),
        ("https://example.org/life", "https://example.org/life/vivarium-player.js"),
        ("https://example.org/life/index.html?from=a/b", "https://example.org/life/vivarium-player.js"),
        ("https://example.org/\"><b>/", "https://example.org/&quot;&gt;&lt;b&gt;/vivarium-player.js"),
    ] {
        let code = embed_code(site, "#v1.eN");
        assert_eq!(code.lines().count(), 2);
        assert!(code.starts_with(&format!("<script type=\"module\" src=\"{script}\">")), "{code}");
    }
}

#[test]
fn a_patterns_words_stay_text_in_a_page() {
    let words = "</title><b>\"&";
    let about = About { author: words.into(), comments: vec![words.into()], ..About::default() };
    let html = Page { title: words, about: &about, pattern: b"", site: words, script: "", program: b"" }.html();
    assert_eq!((html.matches("&lt;/title&gt;&lt;b&gt;&quot;&amp;").count(), html.contains("<b>")), (5, false));
}
