//! Activating lines: who may trigger which type, what it starts, and when the line is used up.

use smelt_defs::{SoundId, ThingType};
use smelt_units::{LineId, SectorId};
use smelt_wad::{Face, LineFlags};

use super::{
    Tag,
    line_type::{
        Action, CEILING_TO_HIGHEST, FLOOR_BY_TEXTURE, FLOOR_TO_LOWEST, LineType, OPEN, OPEN_FAST, Origin,
        Pairing, REVERSE_STAIRS, Spending, TagRule, Trigger, Users,
    },
};
use crate::{Exit, PlayerId, ThingId, World};

/// The missiles that never trigger walk lines. Doom II's new missiles were not added to this list, so they
/// count as monsters.
const MISSILES_THAT_SKIP_LINES: [ThingType; 6] = [
    ThingType::ROCKET,
    ThingType::PLASMA_BALL,
    ThingType::BFG_BALL,
    ThingType::IMP_FIREBALL,
    ThingType::CACODEMON_FIREBALL,
    ThingType::BARON_FIREBALL,
];

/// The tags that the deaths of Doom's own bosses act on.
const BOSS_TAG: Tag = 666;
const SECOND_BOSS_TAG: Tag = 667;

/// One attempt to activate a line.
#[derive(Clone, Copy)]
pub(super) struct Activation {
    pub line: LineId,
    /// The line type and the tag. A boss action or a LineEffect supplies its own, and borrows the map's first
    /// line for the rest.
    number: u16,
    pub tag: Tag,
    pub face: Face,
    pub thing: ThingId,
    pub activator: Activator,
}

/// What kind of thing is activating a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Activator {
    /// A player, or a voodoo doll of theirs.
    Player(PlayerId),
    Monster,
    /// The last monster of its type to die, on a map whose UMAPINFO gives that type a boss action.
    Boss,
    /// A thing that is running MBF's `LineEffect`, or that a spent one has left as a fake player.
    FakePlayer,
}

/// What the death of one of Doom's own bosses does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BossEffect {
    LowerFloor,
    RaiseFloor,
    OpenDoor,
    OpenDoorFast,
}

impl World {
    /// Triggers a walk line that a thing has crossed. `face` is the side that the thing came from.
    #[doc(alias = "P_CrossSpecialLine")]
    pub(crate) fn cross_line(&mut self, line: LineId, face: Face, thing: ThingId) {
        let activation = self.activation(line, face, thing);
        let is_ignored = if self.compat.specials.doom_1_2_lines {
            activation.number > 98 && activation.number != 104
        } else {
            activation.activator == Activator::Monster
                && MISSILES_THAT_SKIP_LINES.contains(&self.things[thing].kind)
        };
        if !is_ignored {
            self.try_line(activation, &[Trigger::Walk]);
        }
    }

    /// Uses a line. Returns whether the thing may use it, even if nothing started.
    #[doc(alias = "P_UseSpecialLine")]
    pub(crate) fn use_line(&mut self, line: LineId, face: Face, thing: ThingId) -> bool {
        let activation = self.activation(line, face, thing);
        (face == Face::Front || self.compat.specials.lines_work_from_behind)
            && (self.try_line(activation, &[Trigger::Switch, Trigger::Manual])
                || self.reports_success(activation))
    }

    /// Whether the original reports success for a line that did nothing. It does when anything but a monster
    /// uses a numbered type, whatever that type's trigger is.
    fn reports_success(&self, activation: Activation) -> bool {
        activation.activator != Activator::Monster
            && match self.line_type_in_play(activation.number) {
                Some(line_type) => !line_type.is_generalized() && self.has_tag(line_type.tag, activation),
                None => self.has_tag(TagRule::ByRules, activation),
            }
    }

    #[doc(alias = "P_ShootSpecialLine")]
    pub(crate) fn shoot_line(&mut self, line: LineId, thing: ThingId) {
        self.try_line(self.activation(line, Face::Front, thing), &[Trigger::Gun]);
    }

    /// Runs one of UMAPINFO's boss actions.
    pub(crate) fn activate_for_boss(&mut self, number: u16, tag: Tag, thing: ThingId) {
        self.activate_without_line(number, tag, thing, Activator::Boss);
    }

    /// Activates a line type without a line. Returns the type to use next time, which is 0 once it is used
    /// up.
    #[doc(alias = "A_LineEffect")]
    pub(crate) fn line_effect(&mut self, number: u16, tag: Tag, thing: ThingId) -> u16 {
        self.activate_without_line(number, tag, thing, Activator::FakePlayer)
    }

    pub(crate) fn boss_effect(&mut self, effect: BossEffect) {
        let level = self.level.clone();
        let tag = if effect == BossEffect::RaiseFloor { SECOND_BOSS_TAG } else { BOSS_TAG };
        let (sectors, no_model) = (level.specials.sectors_tagged(tag), SectorId::default());
        match effect {
            BossEffect::LowerFloor => self.start_floors(sectors, FLOOR_TO_LOWEST, no_model),
            BossEffect::RaiseFloor => self.start_floors(sectors, FLOOR_BY_TEXTURE, no_model),
            BossEffect::OpenDoor => self.start_doors(sectors, OPEN, None),
            BossEffect::OpenDoorFast => self.start_doors(sectors, OPEN_FAST, None),
        };
    }

    fn activation(&self, line: LineId, face: Face, thing: ThingId) -> Activation {
        let other =
            if self.things[thing].is_fake_player() { Activator::FakePlayer } else { Activator::Monster };
        let activator = self.things[thing].player.map_or(other, Activator::Player);
        Activation {
            line,
            number: self.lines[line].special,
            tag: self.level.lines[line].tag,
            face,
            thing,
            activator,
        }
    }

    /// Activates a line if it has one of `triggers` and the thing may trigger it. Returns whether both hold.
    fn try_line(&mut self, activation: Activation, triggers: &[Trigger]) -> bool {
        let usable = LineType::of(activation.number).filter(|line_type| {
            triggers.contains(&line_type.trigger) && self.can_activate(*line_type, activation)
        });
        let Some(line_type) = usable else { return false };
        if line_type.origin == Origin::Id24Looks {
            self.activate_for_looks(line_type, activation);
            return false;
        }
        let number = self.activate(line_type, activation);
        if number != activation.number {
            self.lines[activation.line].special = number;
        }
        true
    }

    /// What a number means to play. To other ports ID24's types for looks are unknown, and demos must agree with them.
    fn line_type_in_play(&self, number: u16) -> Option<LineType> {
        LineType::of(number)
            .filter(|kind| kind.origin != Origin::Id24Looks && !kind.is_too_new_for(&self.compat))
    }

    /// Such a line keeps its type when it is used up, since a line with a type stops the use key.
    fn activate_for_looks(&mut self, line_type: LineType, activation: Activation) {
        let line = activation.line;
        if !self.specials.looks.spent_lines.contains(&line) && self.activate(line_type, activation) == 0 {
            self.specials.looks.spent_lines.push(line);
        }
    }

    fn activate_without_line(&mut self, number: u16, tag: Tag, thing: ThingId, activator: Activator) -> u16 {
        let activation =
            Activation { line: LineId::default(), number, tag, face: Face::Front, thing, activator };
        let reachable = |line_type: &LineType| match line_type.trigger {
            Trigger::Switch | Trigger::Manual => true,
            // The original tries the type as a use line first, and as a walk line only if that fails. Using a
            // numbered type always reports success, so numbered walk types never run.
            Trigger::Walk => {
                line_type.is_generalized()
                    || activator == Activator::Boss && self.compat.specials.bosses_walk_lines
            }
            Trigger::Gun | Trigger::LevelStart => false,
        };
        match self.line_type_in_play(number).filter(reachable) {
            Some(line_type)
                if self.lines.has(activation.line) && self.can_activate(line_type, activation) =>
            {
                self.activate(line_type, activation)
            }
            _ => number,
        }
    }

    /// Whether the rules have the line type, and allow this activator and this tag.
    fn can_activate(&self, line_type: LineType, activation: Activation) -> bool {
        let rules = &self.compat.specials;
        let exists = match line_type.origin {
            Origin::Generalized => rules.boom_lines,
            Origin::GeneralizedMbf21 => rules.generalized_walk_crushers,
            Origin::Id24 | Origin::Id24Looks => !line_type.is_too_new_for(&self.compat),
            // Numbered types pass here under any rules. Even in a Doom demo, a monster treats Boom's switch
            // teleports as doors that it has opened.
            _ => true,
        };
        let is_user = match (activation.activator, line_type.users) {
            (Activator::Boss, _) => !matches!(line_type.action, Action::Teleport(_) | Action::ManualDoor(_)),
            (Activator::Monster, Users::AnyoneUnlessSecret) => {
                !self.level.lines[activation.line].flags.contains(LineFlags::SECRET)
            }
            (Activator::Monster, users) => users != Users::Players,
            (Activator::Player(_) | Activator::FakePlayer, users) => users != Users::Monsters,
        };
        exists && is_user && self.has_tag(line_type.tag, activation)
    }

    fn has_tag(&self, rule: TagRule, activation: Activation) -> bool {
        activation.tag != 0
            || rule == TagRule::Works
            || rule == TagRule::ByRules && self.compat.specials.zero_tags
    }

    /// Checks the line's lock, starts its action and flips its switch. Returns the line's new type.
    fn activate(&mut self, line_type: LineType, activation: Activation) -> u16 {
        let LineType { trigger, repeats, action, .. } = line_type;
        if line_type.needs_boom() && !self.compat.specials.boom_lines
            || !self.passes_lock(line_type, activation)
        {
            return activation.number;
        }
        let started = self.start_action(line_type, activation);
        let counts = match line_type.spending {
            Spending::IfStarted => {
                started
                    || self.compat.specials.failed_lines_are_spent
                        && matches!(trigger, Trigger::Walk | Trigger::Gun)
            }
            Spending::Always => true,
            Spending::Never => false,
        };
        if counts && matches!(trigger, Trigger::Switch | Trigger::Gun) {
            self.flip_switch(activation.line, repeats);
        }
        let alternates = trigger != Trigger::Manual || self.compat.specials.manual_stairs_alternate;
        match action {
            _ if counts && !repeats => 0,
            Action::Stairs(stairs) if started && stairs.generalized && alternates => {
                activation.number ^ REVERSE_STAIRS
            }
            _ => activation.number,
        }
    }

    fn passes_lock(&mut self, line_type: LineType, activation: Activation) -> bool {
        let is_object = line_type.trigger == Trigger::Switch && !line_type.is_generalized();
        line_type.lock.is_none_or(|lock| match activation.activator {
            Activator::Player(player) => self.unlock(lock, player, is_object),
            _ => self.things[activation.thing].is_fake_player(),
        })
    }

    /// Starts a line type's action, and returns whether anything started.
    fn start_action(&mut self, line_type: LineType, activation: Activation) -> bool {
        let level = self.level.clone();
        let (line, tag) = (&level.lines[activation.line], activation.tag);
        let is_manual = line_type.trigger == Trigger::Manual;
        let sectors = if is_manual { line.back.as_slice() } else { level.specials.sectors_tagged(tag) };
        match line_type.action {
            // Generalized manual lines never work from behind, even in Boom 2.01.
            _ if is_manual && activation.face == Face::Back && line_type.is_generalized() => false,
            Action::Door(door) => self.start_doors(sectors, door, is_manual.then_some(tag)),
            Action::ManualDoor(door) => {
                let reverses = line_type.repeats || self.compat.specials.every_manual_door_reverses;
                let by_player = activation.activator != Activator::Monster;
                if line.back.is_none() && by_player {
                    self.start_sound(SoundId::OOF, activation.thing);
                }
                line.back.is_some_and(|sector| self.use_manual_door(sector, door, tag, reverses, by_player))
            }
            Action::Floor(travel) => self.start_floors(sectors, travel, line.front),
            Action::Ceiling(travel) => self.start_ceilings(sectors, travel, line.front),
            Action::CeilingAndFloor(pairing) => self.start_ceilings_and_floors(sectors, pairing, line.front),
            Action::Crusher(crusher) => self.start_crushers(sectors, crusher, tag),
            Action::StopCeilings => self.pause_ceilings(tag, true),
            Action::Lift(lift) => self.start_lifts(sectors, lift, tag, line.front),
            Action::StopLifts => {
                self.pause_lifts(tag, true);
                true
            }
            Action::Stairs(stairs) => self.start_stairs(sectors, stairs),
            Action::Donut => self.start_donuts(sectors),
            Action::Elevator(stop) => self.start_elevators(sectors, stop, line.front),
            Action::ChangeFloor(model) => self.change_floors(sectors, model, line.front),
            Action::Light(light) => {
                self.switch_lights(sectors, light);
                true
            }
            Action::Teleport(teleport) => self.teleport(teleport, activation),
            Action::Exit(exit) => self.take_exit(exit, line_type.trigger, activation),
            Action::ResettingExit(exit) => {
                let is_taken = self.take_exit(exit, line_type.trigger, activation);
                self.specials.resets_inventory |= is_taken;
                is_taken
            }
            Action::Music(change) => {
                self.change_song(change, activation);
                true
            }
            Action::Tint => {
                self.tint(activation.line, activation.face);
                true
            }
            Action::Passive(_) => false,
        }
    }

    /// The action of line types 40, 151, 166 and 186.
    fn start_ceilings_and_floors(&mut self, sectors: &[SectorId], pairing: Pairing, front: SectorId) -> bool {
        let ceilings = self.start_ceilings(sectors, CEILING_TO_HIGHEST, front);
        let floors_too = match pairing {
            _ if self.compat.specials.intended_ceilings => true,
            Pairing::CeilingOnly => false,
            Pairing::Both => true,
            Pairing::FloorIfNoCeiling => !ceilings,
        };
        let floors = floors_too && self.start_floors(sectors, FLOOR_TO_LOWEST, front);
        ceilings || floors
    }

    fn take_exit(&mut self, exit: Exit, trigger: Trigger, activation: Activation) -> bool {
        let is_dead =
            matches!(activation.activator, Activator::Player(player) if self.players[player].health <= 0);
        let allowed = !is_dead || self.compat.specials.dead_players_exit;
        if allowed {
            self.exit = Some(exit);
        } else if trigger == Trigger::Switch {
            self.start_sound(SoundId::NO_WAY, activation.thing);
        }
        allowed
    }
}
