//! Lines going off: who may trigger which, what is set in motion, and when a line is used up.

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

/// The missiles that cross lines unnoticed. Doom II's were never added to the list.
const UNNOTICED: [ThingType; 6] = [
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

/// One attempt to set a line off.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub line: LineId,
    /// The type's number and the tag. An attempt from afar brings its own, and borrows the map's first line.
    number: u16,
    pub tag: Tag,
    pub face: Face,
    pub thing: ThingId,
    pub role: Role,
}

/// What the thing counts as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// A player, or a voodoo doll of theirs.
    Player(PlayerId),
    Monster,
    /// The last of a kind to die, on a map whose UMAPINFO gives it an action.
    Boss,
    /// A thing in a state with MBF's `LineEffect`, or one that it has left in the guise of a player.
    Impostor,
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
    /// `face` is the one that the thing came from.
    #[doc(alias = "P_CrossSpecialLine")]
    pub(crate) fn cross_line(&mut self, line: LineId, face: Face, thing: ThingId) {
        let attempt = self.attempt(line, face, thing);
        let unnoticed = if self.compat.specials.doom_1_2_lines {
            attempt.number > 98 && attempt.number != 104
        } else {
            attempt.role == Role::Monster && UNNOTICED.contains(&self.things[thing].kind)
        };
        if !unnoticed {
            self.try_line(attempt, &[Trigger::Walk]);
        }
    }

    /// Returns whether the line is one that the thing may use, even if nothing came of it.
    #[doc(alias = "P_UseSpecialLine")]
    pub(crate) fn use_line(&mut self, line: LineId, face: Face, thing: ThingId) -> bool {
        let attempt = self.attempt(line, face, thing);
        (face == Face::Front || self.compat.specials.lines_work_from_behind)
            && (self.try_line(attempt, &[Trigger::Switch, Trigger::Push]) || self.seems_to_work(attempt))
    }

    /// For anyone but a monster, using a numbered type reports success whatever its trigger is.
    fn seems_to_work(&self, attempt: Attempt) -> bool {
        attempt.role != Role::Monster
            && match LineType::of(attempt.number) {
                Some(line_type) => !line_type.is_generalized() && self.has_tag(line_type.tag, attempt),
                None => self.has_tag(TagRule::ByRules, attempt),
            }
    }

    #[doc(alias = "P_ShootSpecialLine")]
    pub(crate) fn shoot_line(&mut self, line: LineId, thing: ThingId) {
        self.try_line(self.attempt(line, Face::Front, thing), &[Trigger::Gun]);
    }

    /// A boss action of UMAPINFO.
    pub(crate) fn activate_for_boss(&mut self, number: u16, tag: Tag, thing: ThingId) {
        self.try_from_afar(number, tag, thing, Role::Boss);
    }

    /// Returns what is left of the type: 0 once it is used up.
    #[doc(alias = "A_LineEffect")]
    pub(crate) fn line_effect(&mut self, number: u16, tag: Tag, thing: ThingId) -> u16 {
        self.try_from_afar(number, tag, thing, Role::Impostor)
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

    fn attempt(&self, line: LineId, face: Face, thing: ThingId) -> Attempt {
        let other = if self.things[thing].is_impostor() { Role::Impostor } else { Role::Monster };
        let role = self.things[thing].player.map_or(other, Role::Player);
        Attempt { line, number: self.lines[line].special, tag: self.level.lines[line].tag, face, thing, role }
    }

    /// Returns whether the line has one of `triggers` and admits the thing.
    fn try_line(&mut self, attempt: Attempt, triggers: &[Trigger]) -> bool {
        let admitting = LineType::of(attempt.number)
            .filter(|line_type| triggers.contains(&line_type.trigger) && self.admits(*line_type, attempt));
        let Some(line_type) = admitting else { return false };
        let number = self.go_off(line_type, attempt);
        if number != attempt.number {
            self.lines[attempt.line].special = number;
        }
        true
    }

    fn try_from_afar(&mut self, number: u16, tag: Tag, thing: ThingId, role: Role) -> u16 {
        let attempt = Attempt { line: LineId::default(), number, tag, face: Face::Front, thing, role };
        let reachable = |line_type: &LineType| match line_type.trigger {
            Trigger::Switch | Trigger::Push => true,
            // The line is used first, and walked over only if using failed. Using a numbered type
            // reports success whatever its trigger is.
            Trigger::Walk => {
                line_type.is_generalized() || role == Role::Boss && self.compat.specials.bosses_walk_lines
            }
            Trigger::Gun | Trigger::LevelStart => false,
        };
        match LineType::of(number).filter(reachable) {
            Some(line_type) if self.lines.has(attempt.line) && self.admits(line_type, attempt) => {
                self.go_off(line_type, attempt)
            }
            _ => number,
        }
    }

    fn admits(&self, line_type: LineType, attempt: Attempt) -> bool {
        let rules = &self.compat.specials;
        let exists = match line_type.origin {
            Origin::Generalized => rules.boom_lines,
            Origin::GeneralizedMbf21 => rules.generalized_walk_crushers,
            // A monster takes Boom's switch teleports for doors even under Doom's rules.
            _ => true,
        };
        let is_user = match (attempt.role, line_type.users) {
            (Role::Boss, _) => !matches!(line_type.action, Action::Teleport(_) | Action::ManualDoor(_)),
            (Role::Monster, Users::AnyoneUnlessSecret) => {
                !self.level.lines[attempt.line].flags.contains(LineFlags::SECRET)
            }
            (Role::Monster, users) => users != Users::Players,
            (Role::Player(_) | Role::Impostor, users) => users != Users::Monsters,
        };
        exists && is_user && self.has_tag(line_type.tag, attempt)
    }

    fn has_tag(&self, rule: TagRule, attempt: Attempt) -> bool {
        attempt.tag != 0
            || rule == TagRule::Works
            || rule == TagRule::ByRules && self.compat.specials.zero_tags
    }

    /// Returns the line's number afterwards.
    fn go_off(&mut self, line_type: LineType, attempt: Attempt) -> u16 {
        let LineType { trigger, repeats, action, .. } = line_type;
        if line_type.needs_boom() && !self.compat.specials.boom_lines || !self.passes_lock(line_type, attempt)
        {
            return attempt.number;
        }
        let started = self.act(line_type, attempt);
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
            self.flip_switch(attempt.line, repeats);
        }
        match action {
            _ if counts && !repeats => 0,
            Action::Stairs(stairs) if started && stairs.generalized && trigger != Trigger::Push => {
                attempt.number ^ REVERSE_STAIRS
            }
            _ => attempt.number,
        }
    }

    fn passes_lock(&mut self, line_type: LineType, attempt: Attempt) -> bool {
        let is_object = line_type.trigger == Trigger::Switch && !line_type.is_generalized();
        line_type.lock.is_none_or(|lock| match attempt.role {
            Role::Player(player) => self.unlock(lock, player, is_object),
            _ => self.things[attempt.thing].is_impostor(),
        })
    }

    /// Returns whether anything started.
    fn act(&mut self, line_type: LineType, attempt: Attempt) -> bool {
        let level = self.level.clone();
        let (line, tag) = (&level.lines[attempt.line], attempt.tag);
        let pushed = line_type.trigger == Trigger::Push;
        let sectors = if pushed { line.back.as_slice() } else { level.specials.sectors_tagged(tag) };
        match line_type.action {
            // Even where lines work from behind, Boom's pushed ones do not.
            _ if pushed && attempt.face == Face::Back && line_type.is_generalized() => false,
            Action::Door(door) => self.start_doors(sectors, door, pushed.then_some(tag)),
            Action::ManualDoor(door) => {
                let reverses = line_type.repeats || self.compat.specials.every_manual_door_reverses;
                let by_player = attempt.role != Role::Monster;
                if line.back.is_none() && by_player {
                    self.play(SoundId::OOF, attempt.thing);
                }
                line.back.is_some_and(|sector| self.push_door(sector, door, tag, reverses, by_player))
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
            Action::Teleport(teleport) => self.teleport(teleport, attempt),
            Action::Exit(exit) => self.take_exit(exit, line_type.trigger, attempt),
            Action::Passive(_) => false,
        }
    }

    /// Line types 40, 151, 166 and 186.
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

    fn take_exit(&mut self, exit: Exit, trigger: Trigger, attempt: Attempt) -> bool {
        let is_dead = matches!(attempt.role, Role::Player(player) if self.players[player].health <= 0);
        let allowed = !is_dead || self.compat.specials.dead_players_exit;
        if allowed {
            self.exit = Some(exit);
        } else if trigger == Trigger::Switch {
            self.play(SoundId::NO_WAY, attempt.thing);
        }
        allowed
    }
}
