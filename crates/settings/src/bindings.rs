//! Everything that a key or button can do, and which ones do it.

use crate::{Input, Kind, Page, Setting};

/// A family of actions, listed together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionGroup {
    /// Moving and acting.
    Movement,
    /// Choosing a weapon.
    Weapons,
    /// Saving, menus and the display.
    Game,
    /// Only while the automap is open, where they come before the others.
    Automap,
    /// Only while a demo plays, where they come before the others.
    Demo,
}

impl ActionGroup {
    /// Every group, in the menu's order.
    pub const ALL: [Self; 5] = [Self::Movement, Self::Weapons, Self::Game, Self::Automap, Self::Demo];

    /// The group's heading.
    pub fn title(self) -> &'static str {
        match self {
            Self::Movement => "Movement",
            Self::Weapons => "Weapons",
            Self::Game => "Game",
            Self::Automap => "Automap",
            Self::Demo => "Demos",
        }
    }

    /// Whether one key in both groups would do two things at once.
    fn clashes_with(self, other: Self) -> bool {
        let always_active = |group| !matches!(group, Self::Automap | Self::Demo);
        self == other || (always_active(self) && always_active(other))
    }
}

macro_rules! actions {
    ($($group:ident { $($action:ident $key:literal $label:literal [$($input:ident)*];)* })*) => {
        /// Something that a key or button does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Action {
            $($(#[doc = $label] $action,)*)*
        }

        impl Action {
            /// Every action, in the menu's order.
            pub const ALL: &[Self] = &[$($(Self::$action,)*)*];

            /// The family that it belongs to.
            pub fn group(self) -> ActionGroup {
                match self {
                    $($(Self::$action)|* => ActionGroup::$group,)*
                }
            }
        }

        impl Default for Bindings {
            fn default() -> Self {
                Self(vec![$($(vec![$(Input::$input),*],)*)*])
            }
        }

        pub(crate) static BINDINGS: &[Setting] = &[$($(
            Setting {
                key: concat!("bind_", $key),
                label: $label,
                description: $label,
                page: Page::Bindings,
                kind: Kind::Inputs,
                takes: None,
                value_labels: &[],
                field: |preferences| &preferences.bindings.0[Action::$action as usize],
                field_mut: |preferences| &mut preferences.bindings.0[Action::$action as usize],
            },
        )*)*];
    };
}

actions! {
    Movement {
        Forward "forward" "Forward" [KeyW ArrowUp];
        Backward "backward" "Backward" [KeyS ArrowDown];
        StrafeLeft "strafe_left" "Strafe left" [KeyA Comma];
        StrafeRight "strafe_right" "Strafe right" [KeyD Period];
        TurnLeft "turn_left" "Turn left" [ArrowLeft];
        TurnRight "turn_right" "Turn right" [ArrowRight];
        Fire "fire" "Fire" [MouseLeft ControlLeft ControlRight PadRightTrigger];
        Use "use" "Use" [KeyE Space PadSouth];
        Run "run" "Run" [ShiftLeft ShiftRight PadLeftTrigger];
        Strafe "strafe" "Strafe on" [AltLeft AltRight MouseRight];
        ToggleAlwaysRun "always_run" "Always run" [CapsLock PadLeftStick];
        TurnAround "turn_around" "Turn around" [];
        CenterView "center_view" "Center view" [End PadRightStick];
    }
    Weapons {
        Weapon1 "weapon_1" "Fist, chainsaw" [Digit1];
        Weapon2 "weapon_2" "Pistol" [Digit2];
        Weapon3 "weapon_3" "Shotguns" [Digit3];
        Weapon4 "weapon_4" "Chaingun" [Digit4];
        Weapon5 "weapon_5" "Rocket launcher" [Digit5];
        Weapon6 "weapon_6" "Plasma rifle" [Digit6];
        Weapon7 "weapon_7" "BFG 9000" [Digit7];
        Weapon8 "weapon_8" "Chainsaw" [Digit8];
        Weapon9 "weapon_9" "Super shotgun" [Digit9];
        NextWeapon "next_weapon" "Next weapon" [WheelUp PadRightBumper];
        PreviousWeapon "previous_weapon" "Previous weapon" [WheelDown PadLeftBumper];
    }
    Game {
        Menu "menu" "Menu" [Escape PadStart];
        Automap "automap" "Automap" [Tab PadNorth];
        Pause "pause" "Pause" [Pause PadSelect];
        Rewind "rewind" "Rewind (hold)" [Backspace PadWest];
        Help "help" "Help" [F1];
        SaveMenu "save" "Save game" [F2];
        LoadMenu "load" "Load game" [F3];
        SoundMenu "sound" "Sound options" [F4];
        CycleHud "cycle_hud" "Next HUD" [F5];
        QuickSave "quicksave" "Quicksave" [F6];
        EndGame "end_game" "End game" [F7];
        ToggleMessages "messages" "Messages" [F8];
        QuickLoad "quickload" "Quickload" [F9];
        Quit "quit" "Quit" [F10];
        CycleGamma "gamma" "Gamma" [F11];
        Screenshot "screenshot" "Screenshot" [PrintScreen F12];
        LargerView "larger_view" "Less HUD" [Equal];
        SmallerView "smaller_view" "More HUD" [Minus];
        ToggleFullscreen "fullscreen" "Full screen" [];
        RestartLevel "restart_level" "Restart level" [Home];
    }
    Automap {
        MapZoomIn "map_zoom_in" "Zoom in" [Equal NumpadAdd WheelUp PadRightBumper];
        MapZoomOut "map_zoom_out" "Zoom out" [Minus NumpadSubtract WheelDown PadLeftBumper];
        MapWhole "map_whole" "Whole map" [Digit0];
        MapFollow "map_follow" "Follow" [KeyF];
        MapRotate "map_rotate" "Rotate" [KeyR];
        MapOverlay "map_overlay" "Overlay" [KeyO];
        MapGrid "map_grid" "Grid" [KeyG];
        MapMark "map_mark" "Mark spot" [KeyM];
        MapClearMarks "map_clear_marks" "Clear marks" [KeyC];
        MapPanUp "map_up" "Pan up" [ArrowUp PadUp];
        MapPanDown "map_down" "Pan down" [ArrowDown PadDown];
        MapPanLeft "map_left" "Pan left" [ArrowLeft PadLeft];
        MapPanRight "map_right" "Pan right" [ArrowRight PadRight];
    }
    Demo {
        DemoPause "demo_pause" "Pause demo" [Space PadSouth];
        DemoStep "demo_step" "One tic on" [Period];
        DemoStepBack "demo_step_back" "One tic back" [Comma];
        DemoFaster "demo_faster" "Faster" [ArrowUp PadUp];
        DemoSlower "demo_slower" "Slower" [ArrowDown PadDown];
        DemoJumpForward "demo_forward" "Jump forward" [ArrowRight PadRight];
        DemoJumpBack "demo_back" "Jump back" [ArrowLeft PadLeft];
        DemoNextPlayer "demo_next_player" "Next player" [KeyV];
        DemoTakeOver "demo_take_over" "Take over" [KeyQ];
    }
}

impl Action {
    /// Its name in the menu.
    pub fn label(self) -> &'static str {
        self.setting().label
    }

    /// The setting that holds its keys and buttons.
    pub fn setting(self) -> &'static Setting {
        &BINDINGS[self as usize]
    }
}

/// The keys and buttons of each action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings(Vec<Vec<Input>>);

impl Bindings {
    /// The keys and buttons that do an action.
    pub fn inputs(&self, action: Action) -> &[Input] {
        &self.0[action as usize]
    }

    /// The actions that a key or button does, in all groups.
    pub fn actions(&self, input: Input) -> impl Iterator<Item = Action> + '_ {
        Action::ALL.iter().copied().filter(move |&action| self.inputs(action).contains(&input))
    }

    /// Binds an input, taking it from the actions that it would clash with; or unbinds it if the
    /// action has it already.
    pub fn toggle(&mut self, action: Action, input: Input) {
        let was_bound = self.inputs(action).contains(&input);
        for &other in Action::ALL.iter().filter(|other| other.group().clashes_with(action.group())) {
            self.0[other as usize].retain(|&bound| bound != input);
        }
        if !was_bound {
            self.0[action as usize].push(input);
        }
    }

    /// Takes an action's inputs from it if they would also do something else.
    pub(crate) fn give_way(&mut self, action: Action) {
        let clashes = |other: Action| other != action && other.group().clashes_with(action.group());
        let free = self.inputs(action).iter().copied().filter(|&input| !self.actions(input).any(clashes));
        self.0[action as usize] = free.collect();
    }

    /// Leaves an action with no key or button.
    pub fn clear(&mut self, action: Action) {
        self.0[action as usize].clear();
    }
}
