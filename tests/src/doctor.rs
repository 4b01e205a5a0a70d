//! `smelt doctor`, on sound adapters and on a broken one.

use std::fs;
use std::os::unix::fs::symlink;

use crate::harness::Home;

#[test]
fn it_passes_on_either_back_end_with_no_game_files() {
    for (adapter, line) in
        [("vulkan software", "* Vulkan: llvmpipe"), ("opengl software", "* OpenGL: llvmpipe")]
    {
        let home = Home::new();
        // The system's data folder has Freedoom, which must not be found, and Vulkan's drivers, which must.
        fs::create_dir(home.path("share")).unwrap();
        symlink("/usr/share/vulkan", home.path("share/vulkan")).unwrap();
        let mut command = home.command("doctor --gpu");
        command.arg(adapter).env("XDG_DATA_DIRS", home.path("share")).env("LIBGL_ALWAYS_SOFTWARE", "1");
        let output = command.output().unwrap();
        let report = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.success(), "{report}{}", String::from_utf8_lossy(&output.stderr));
        for part in
            [line, "Sound\n", "Gamepads\n", "~/.config/smelt/settings.toml", "IWADs\n  None", "wipe-melt"]
        {
            assert!(report.contains(part), "no {part:?} in:\n{report}");
        }
    }
}

/// This variable of Mesa's makes its software driver skip the depth test, which only a crowd of sprites needs.
#[test]
fn it_names_the_one_picture_that_a_driver_gets_wrong() {
    let home = Home::new();
    let output =
        home.command("doctor --gpu software --out drawn").env("LP_PERF", "no_depth").output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(errors.contains("these pictures are wrong: crowd;"), "{errors}");
    assert!(home.path("drawn/crowd.png").exists());
}
