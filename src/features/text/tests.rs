//! Text as cells.

use super::*;
use crate::shell::tests::*;

#[test]
fn a_text_is_laid_as_cells() {
    let mut window = Window::new(LAPTOP, Game::new());
    window.act(TEXT);
    window.type_text("T");
    window.click("Place it");
    window.with_game(|game| game.drag(&[(2, 3)]));
    assert_eq!(shape_of(&window.world().cells), cells_of(&picture("OOOOO ..O.. ..O.. ..O.. ..O.. ..O.. ..O..")));
}
