//! The selection's dialogs.

use super::*;

#[test]
fn a_selection_is_shifted_by_a_typed_number_with_a_sign() {
    let mut window = Window::new(LAPTOP, Game::showing("OO"));
    window.act(Command::SelectAll);
    window.act(command("Shift"));
    window.type_text("-1e3");
    window.click("Shift");
    assert_eq!(window.world().cells.bounds().unwrap().min.small(), Some((-1000, 0)));
}
