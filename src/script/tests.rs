//! The calls, as the Python module writes them. `tests/scripts` has the module itself.

use super::*;
use crate::format::Document;
use crate::picture::View;

#[derive(Default)]
struct Silent(String);

impl Frontend for Silent {
    fn show(&mut self, _: &str) {}

    fn print(&mut self, _: &str) {}

    fn ask(&mut self, _: Question) -> Result<Option<String>, ScriptError> {
        Ok(None)
    }

    fn clipboard(&mut self) -> String {
        self.0.clone()
    }

    fn set_clipboard(&mut self, text: String) {
        self.0 = text;
    }
}

/// The answers to these lines, and how the script ends.
fn serve(calls: &str) -> (Vec<String>, Result<(), ScriptError>) {
    let mut layers = Layers::default();
    layers.add(Some(Content::new(Document::default(), "untitled".into())), View::new([100, 100]));
    let (mut frontend, mut answers) = (Silent::default(), Vec::new());
    let mut session = Session::new(&mut layers, &mut frontend, "a.py".as_ref(), "temp".as_ref(), &Stopping::default());
    let outcome = session.serve(&mut calls.replace(' ', "\n").as_bytes(), &mut answers);
    (String::from_utf8(answers).unwrap().lines().map(String::from).collect(), outcome)
}

#[test]
fn only_a_call_that_waits_is_answered() {
    let (answers, outcome) = serve(
        r#"!{"setcells":[0,0,1,1,0,1,2,0,1]} !{"run":"1"} ?{"getrect":null} ?{"getstring":["",""]} !{"finished":null}"#,
    );
    assert_eq!(answers, [r#"=["1","-1","1","3"]"#, "."]);
    assert!(outcome.is_ok());
}

#[test]
fn the_error_of_a_call_that_did_not_wait_goes_to_the_next_that_does() {
    let (answers, outcome) = serve(r#"!{"setcells":[0,0,9]} !{"run":"1"} ?{"getgen":null} ?{"getgen":null} ?nonsense"#);
    assert_eq!(answers[..2], [r#"!"setcells: the rule has no state 9""#, r#"="0""#]);
    assert!(answers[2].starts_with('!') && matches!(outcome, Err(ScriptError::Vanished)));
}

#[test]
fn the_farthest_numbers_bring_errors_and_no_panic() {
    let (most, least) = (i64::MAX, i64::MIN);
    let calls = format!(
        r#"?{{"select":[{most},{least},9,4]}} ?{{"rotate":true}} ?{{"randfill":50}} ?{{"copy":null}} ?{{"paste":[{most},0,"xor"]}} ?{{"tile":[{most},{least},32]}} ?{{"putcells":[[{most},{least}],[{most},0,{most},0,0,{least}],"xor"]}} ?{{"setstep":2000000000}} ?{{"step":null}} ?{{"setmag":-2000000000}} ?{{"getpos":null}} ?{{"setcolors":[{least},0,0,0]}} ?{{"setlayer":7}} ?{{"dellayer":null}}"#
    );
    assert_eq!(serve(&calls).0.len(), 14);
}
