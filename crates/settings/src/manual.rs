//! Describes the settings to people: the comments of a new file, and the manual's tables.

use crate::text::{FORMAT_VERSION, VERSION_KEY};
use crate::{Action, ActionGroup, Device, Input, Page, Preferences, Setting};

const COMMENT_WIDTH: usize = 96;
const DEVICES: [(Device, &str); 3] =
    [(Device::Keyboard, "Keys"), (Device::Mouse, "Mouse"), (Device::Gamepad, "Gamepad")];

/// A new settings file. Its defaults are comments, so that a line added anywhere is never a duplicate.
pub(crate) fn new_file(listed: &Preferences) -> String {
    let defaults = Preferences::default();
    let example = |setting: &Setting| format!("# {} = {}\n", setting.key, defaults.toml(setting));
    let mut text = comment(
        "Smelt's settings. Each is shown with its default: remove the # to change it, or use the options \
         menu, which keeps your comments.",
    );
    text += &format!("\n{VERSION_KEY} = {FORMAT_VERSION}\n");
    for page in Page::ALL {
        text += &format!("\n#### {} ####\n", page.title());
        for setting in listed.on(page).filter(|_| page != Page::Bindings) {
            let allowed = setting.allowed();
            text += &format!("\n{}", comment(&format!("{} Takes {allowed}.", setting.description)));
            text += &example(setting);
        }
    }
    text += "\n";
    for (device, title) in DEVICES {
        text += &comment(&format!("{title}: {}", input_names(device)));
    }
    for group in ActionGroup::ALL {
        text += &format!("\n## {}\n", group.title());
        text.extend(actions(group).map(example));
    }
    text
}

fn actions(group: ActionGroup) -> impl Iterator<Item = &'static Setting> {
    Action::ALL.iter().filter(move |action| action.group() == group).map(|action| action.setting())
}

fn input_names(device: Device) -> String {
    Input::all().filter(|input| input.device() == device).map(Input::name).collect::<Vec<_>>().join(" ")
}

/// A paragraph as comment lines.
fn comment(paragraph: &str) -> String {
    let mut text = String::new();
    let mut line = String::from("##");
    for word in paragraph.split(' ') {
        if line.len() + word.len() >= COMMENT_WIDTH {
            text += &(std::mem::replace(&mut line, String::from("##")) + "\n");
        }
        line += &format!(" {word}");
    }
    text + &line + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    const TABLES_START: &str = "<!-- The rest of this page is written from the declarations. -->\n";

    fn tables() -> String {
        let defaults = Preferences::default();
        let mut text = String::new();
        for page in Page::ALL.into_iter().filter(|&page| page != Page::Bindings) {
            text += &format!(
                "\n## {}\n\n| Key | Default | Values | Meaning |\n|---|---|---|---|\n",
                page.title()
            );
            text.extend(defaults.on(page).map(|setting| {
                let Setting { key, description, .. } = setting;
                format!(
                    "| `{key}` | `{}` | {} | {description} |\n",
                    defaults.toml(setting),
                    setting.allowed()
                )
            }));
        }
        text += "\n## Bindings\n\n| Device | Names |\n|---|---|\n";
        text.extend(DEVICES.map(|(device, title)| format!("| {title} | {} |\n", input_names(device))));
        for group in ActionGroup::ALL {
            text += &format!("\n### {}\n\n| Key | Action | Default |\n|---|---|---|\n", group.title());
            let row = |setting: &Setting| {
                format!("| `{}` | {} | {} |\n", setting.key, setting.label, defaults.shown(setting))
            };
            text.extend(actions(group).map(row));
        }
        text
    }

    #[test]
    fn the_manual_lists_the_declared_settings() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/settings.md");
        let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        let (prose, _) = page.split_once(TABLES_START).unwrap();
        let expected = [prose, TABLES_START, &tables()].concat();
        if std::env::var_os("SMELT_RENEW_DOCS").is_some() {
            std::fs::write(path, &expected).unwrap();
        } else {
            assert!(
                page == expected,
                "docs/settings.md is out of date: run this test with SMELT_RENEW_DOCS=1"
            );
        }
    }
}
