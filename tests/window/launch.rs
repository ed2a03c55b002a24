//! What the game says when the machine lacks something.

use crate::desktop::Desktop;

#[test]
#[ignore = "needs Xvfb"]
fn a_missing_graphics_driver_is_named() {
    let output = Desktop::new()
        .command(env!("CARGO_BIN_EXE_vivarium"))
        .env("VK_DRIVER_FILES", "none.json")
        .env("VK_ICD_FILENAMES", "none.json")
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(1) && errors.contains("no usable graphics driver") && !errors.contains("panic"),
        "{errors}"
    );
}

#[test]
fn a_missing_display_is_named() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_vivarium")).env_clear().output().unwrap();
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("no display"));
}
