//! Reads and changes settings files as people write them.

use std::fs;
use std::path::PathBuf;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use smelt_settings::{
    Action, CeilingSpecials, Input, Kind, Page, Setting, Settings, SettingsFile, WipeStyle,
};

struct Home {
    folder: tempfile::TempDir,
}

impl Home {
    fn empty() -> Self {
        Self { folder: tempfile::tempdir().unwrap() }
    }

    fn with(contents: impl AsRef<[u8]>) -> Self {
        let home = Self::empty();
        fs::write(home.path(), contents).unwrap();
        home
    }

    fn path(&self) -> PathBuf {
        self.folder.path().join("settings.toml")
    }

    fn open(&self) -> (SettingsFile, Settings) {
        SettingsFile::open(self.path(), |_| {})
    }

    /// The settings of a file that has nothing wrong with it.
    #[track_caller]
    fn settings(&self) -> Settings {
        let (file, settings) = self.open();
        assert_eq!(file.warnings(), [""; 0]);
        settings
    }

    /// The file's text after a change in the menu.
    fn change(&self, change: impl FnOnce(&mut Settings)) -> String {
        let (mut file, mut settings) = self.open();
        change(&mut settings);
        file.save(&settings).unwrap();
        fs::read_to_string(self.path()).unwrap()
    }
}

fn every_setting() -> impl Iterator<Item = &'static Setting> {
    Page::ALL.into_iter().flat_map(Setting::on)
}

/// A new file has the line ends of the system that makes it.
fn with_unix_line_ends(text: &str) -> String {
    assert_eq!(text.contains('\r'), cfg!(windows));
    text.replace("\r\n", "\n")
}

#[test]
fn a_new_file_shows_every_default_in_a_comment() {
    let text = with_unix_line_ends(&Home::empty().change(|_| {}));
    assert!(text.contains("\nformat_version = 1\n"));
    let uncommented = text.replace("\n# ", "\n");
    assert_eq!(uncommented.parse::<toml_edit::DocumentMut>().unwrap().len(), every_setting().count() + 1);
    assert_eq!(Home::with(uncommented).settings(), Settings::default());
    assert_eq!(Home::with(text + "wipe = \"burn\"\n").settings().wipe, WipeStyle::Burn);
}

#[test]
fn every_setting_survives_a_save_as_valid_toml() {
    let home = Home::empty();
    let mut changed = Settings::default();
    for setting in every_setting() {
        setting.step(&mut changed, -1);
    }
    changed.soundfont = "C:\\new\\\"Tón\" #1's.sf2".into();
    changed.bindings.toggle(Action::Fire, Input::Minus);
    changed.bindings.clear(Action::Use);
    let text = home.change(|settings| *settings = changed.clone());
    assert!(text.parse::<toml_edit::DocumentMut>().is_ok());
    assert!(with_unix_line_ends(&text).contains("# wipe = \"melt\"\nwipe = \"none\"\n"));
    assert_eq!(home.settings(), changed);
}

#[test]
fn a_change_touches_only_its_value() {
    let before = "# mine\r\nWipe   = 'melt' # why\r\nfuture = [\r\n  1,\r\n]\r\noops\r\n\r\n# about\r\n[mod]\r\nvsync = 7\r\n";
    let after =
        Home::with(before).change(|settings| (settings.wipe, settings.vsync) = (WipeStyle::Burn, false));
    assert_eq!(after, before.replace("'melt'", "\"burn\"").replace("# about", "vsync = false\r\n# about"));
}

#[test]
fn flags_are_never_stored_and_edits_meanwhile_are_kept() {
    let home = Home::with("wipe = \"burn\"");
    let (mut file, mut settings) =
        SettingsFile::open(home.path(), |settings| settings.wipe = WipeStyle::None);
    assert_eq!(settings.wipe, WipeStyle::None);
    fs::write(home.path(), "wipe = \"burn\"\ngamma = 120").unwrap();
    settings.swirl = true;
    file.save(&settings).unwrap();
    assert_eq!(fs::read_to_string(home.path()).unwrap(), "wipe = \"burn\"\ngamma = 120\nswirl = true\n");
}

#[test]
fn a_bad_value_gets_its_line_the_allowed_values_and_its_default() {
    let (file, settings) =
        Home::with("swirl = true\nwipe = \"fade\"\ngamma = 900\n???\nwarp\x1b = 1\n").open();
    assert_eq!(settings, Settings { swirl: true, ..Settings::default() });
    assert_eq!(
        file.warnings(),
        [
            r#"line 2: wipe cannot be "fade"; it takes "melt", "crossfade", "burn", "none"; using the default, "melt""#,
            r#"line 3: gamma cannot be "900"; it takes 50 to 200; using the default, 100"#,
            "line 4: expected name = value; the line is ignored",
            r#"line 5: "warp\u{1b}" is not a setting; it is kept and ignored"#,
        ]
    );
}

#[test]
fn a_file_means_the_same_however_it_was_saved_or_typed() {
    let clean = "wipe = \"burn\"\nceiling_specials = \"intended\"\nvsync = false\ngamma = 120\n\
                 soundfont = 'C:\\new\\é.sf2'\nbind_use = [\"F\", \"MouseRight\"]\n";
    let expected = Home::with(clean).settings();
    assert_eq!((expected.wipe, expected.ceiling_specials), (WipeStyle::Burn, CeilingSpecials::Intended));
    assert_eq!(expected.bindings.inputs(Action::Use), [Input::KeyF, Input::MouseRight]);
    let saved: [Vec<u8>; 9] = [
        format!("\u{feff}{}\x1a", clean.replace('\n', "\r\n")).into(),
        clean.replace('\n', "\r").into(),
        clean.chars().map(|c| c as u8).collect(),
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        clean.replace("wipe = \"burn\"", "WIPE=Burn").replace("false", "False").replace("g_s", "g-S").into(),
        clean.replace('\'', "\"").replace("120", "120.0").into(),
        clean.replace("\"burn\"", "“burn” # nice").replace("120", "\"120%\"").replace('"', "").into(),
        clean.replace(", ", ", # or\n  ").replace("false", "off").into(),
        format!("wipe = \"none\"\n[Video]\n{clean}").into(),
    ];
    for bytes in saved {
        assert_eq!(Home::with(&bytes).settings(), expected, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_newer_file_is_read_and_keeps_its_version() {
    let home = Home::with("format_version = 2\nwipe = \"burn\"\n");
    assert_eq!(home.open().1.wipe, WipeStyle::Burn);
    assert!(home.open().0.warnings()[0].contains("newer"));
    assert!(home.change(|settings| settings.swirl = true).starts_with("format_version = 2\n"));
}

#[test]
fn a_file_that_is_not_text_or_is_read_only_is_never_written() {
    let read_only = Home::with("swirl = true\n");
    let mut permissions = fs::metadata(read_only.path()).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(read_only.path(), permissions).unwrap();
    for home in [Home::with(b"PWAD\x01\0\0\0MAP01"), read_only] {
        let before = fs::read(home.path()).unwrap();
        let (mut file, settings) = home.open();
        let error = file.save(&Settings { vsync: false, ..settings }).unwrap_err();
        assert!(error.to_string().contains("settings.toml"));
        assert_eq!(fs::read(home.path()).unwrap(), before);
        assert_eq!(fs::read_dir(&home.folder).unwrap().count(), 1);
    }
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link() {
    let home = Home::empty();
    std::os::unix::fs::symlink("dotfiles/smelt.toml", home.path()).unwrap();
    home.change(|settings| settings.swirl = true);
    home.change(|settings| settings.vsync = false);
    assert!(home.path().is_symlink());
    assert_eq!(home.settings(), Settings { swirl: true, vsync: false, ..Settings::default() });
}

#[test]
fn menus_step_through_choices_and_stop_at_the_ends_of_numbers() {
    let shown = |key: &str, steps: &[i32]| {
        let (setting, mut settings) = (Setting::named(key).unwrap(), Settings::default());
        steps.iter().for_each(|&direction| setting.step(&mut settings, direction));
        setting.shown(&settings)
    };
    assert_eq!(shown("wipe", &[-1, -1]), "burn");
    assert_eq!(shown("vsync", &[1]), "off");
    assert_eq!(shown("music_volume", &[1; 30]), "100%");
    assert_eq!(shown("channels", &[-1; 30]), "1");
    assert_eq!(shown("frame_limit", &[]), "off");
}

#[test]
fn a_slider_gives_back_each_default() {
    for setting in every_setting().filter(|setting| matches!(setting.kind, Kind::Number { .. })) {
        let mut settings = Settings::default();
        let fraction = setting.fraction(&settings).unwrap();
        setting.set_fraction(&mut settings, fraction);
        assert_eq!(settings, Settings::default(), "{}", setting.key);
    }
}

#[test]
fn binding_a_key_takes_it_only_from_actions_that_would_clash() {
    let mut bindings = Settings::default().bindings;
    bindings.toggle(Action::QuickSave, Input::ArrowUp);
    let actions: Vec<_> = bindings.actions(Input::ArrowUp).collect();
    assert_eq!(actions, [Action::QuickSave, Action::MapPanUp, Action::DemoFaster]);
    bindings.toggle(Action::QuickSave, Input::ArrowUp);
    assert_eq!(bindings.inputs(Action::QuickSave), [Input::F6]);
    assert_eq!(Input::from_key_code("ShiftLeft").map(Input::name), Some("LeftShift"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1993), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_change_takes_effect_in_any_text(text in r#"(wipe|gamma|video|[ =\n\n"'#\[\],“é1]| = ){0,30}"#) {
        let home = Home::with(&text);
        let before = home.open().1;
        home.change(|settings| settings.wipe = WipeStyle::Burn);
        prop_assert_eq!(home.open().1, Settings { wipe: WipeStyle::Burn, ..before });
    }
}

#[test]
fn the_restart_key_gives_way_to_a_use_that_a_file_has_for_it() {
    let restart = |text: &str| {
        let mut preferences = smelt_settings::Preferences::default();
        assert_eq!(preferences.read(Ok(text.into())), [""; 0]);
        preferences.bindings.inputs(Action::RestartLevel).to_vec()
    };
    assert_eq!(["", "bind_map_whole = ['Home']"].map(restart), [[Input::Home]; 2]);
    assert_eq!(restart("bind_center_view = ['Home']"), []);
}
