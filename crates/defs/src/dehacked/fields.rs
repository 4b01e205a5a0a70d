//! The `key = value` lines that set numbers.

use smelt_units::Fixed;

use super::{Outcome, Patcher, Problem, mnemonics, no_such, reader::first_word, within_limit};
use crate::{
    Action, AmmoId, GameMode, MapId, Mbf21Flags, ProjectileGroup, SoundId, SpriteId, StateId, ThingFlags,
    Weapon, WeaponFlags, number::leading_number, problem::quote,
};

/// The bit of a frame's `Sprite subnumber` that makes it bright.
const BRIGHT: i32 = 0x8000;
/// `Monsters Infight` holds a byte of the DOS program's code.
const INFIGHT_OFF: i32 = 202;
const INFIGHT_ON: i32 = 221;

/// A line of a block.
pub(super) struct Field<'a> {
    /// In lower case, with single spaces.
    pub key: String,
    pub value: &'a str,
}

impl<'a> Field<'a> {
    pub(super) fn parse(line: &'a str) -> Outcome<Self> {
        let (key, value) =
            line.split_once('=').ok_or_else(|| Problem::Skipped(format!("{} has no =", quote(line))))?;
        let key = key.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_lowercase();
        Ok(Self { key, value: value.trim() })
    }

    pub(super) fn number(&self) -> Outcome<i32> {
        leading_number(self.value).ok_or_else(|| self.is_not("a number"))
    }

    fn group(&self) -> Outcome<Option<u32>> {
        u32::try_from(self.number()?).map(Some).map_err(|_| self.is_not("0 or more"))
    }

    pub(super) fn sound(&self) -> Outcome<SoundId> {
        self.number().map(SoundId::from_number)
    }

    /// Sets flags from a number, or from those of a list of names that are known.
    pub(super) fn flags(&self, names: &[&str], set: impl FnOnce(u32)) -> Outcome {
        if let Some(number) = leading_number(self.value) {
            set(number as u32);
            return Ok(());
        }
        let words = self
            .value
            .split(|c: char| c.is_whitespace() || ",+|\"".contains(c))
            .filter(|word| !word.is_empty());
        set(words.clone().filter_map(|word| mnemonics::bit(names, word)).fold(0, |bits, bit| bits | bit));
        let is_known =
            |word| mnemonics::bit(names, word).or(mnemonics::bit(&mnemonics::UNUSED, word)).is_some();
        match words.into_iter().find(|word| !is_known(word)) {
            Some(unknown) => Err(Problem::Skipped(format!("there is no flag {}", quote(unknown)))),
            None => Ok(()),
        }
    }

    pub(super) fn is_not(&self, expected: &str) -> Problem {
        Problem::Skipped(format!("{} must be {expected}, not {}", quote(&self.key), quote(self.value)))
    }

    pub(super) fn unknown(&self) -> Problem {
        Problem::Skipped(format!("there is no {} in this block", quote(&self.key)))
    }
}

impl Patcher {
    /// The state that a field names, which is made if it is new.
    fn state_in(&mut self, field: &Field) -> Outcome<StateId> {
        let number = field.number()?;
        self.state(number).map(|_| StateId::from_number(number))
    }

    pub(super) fn set_thing(&mut self, number: i32, field: &Field) -> Outcome {
        let id = self.existing_thing(number)?;
        let mut thing = self.definitions.things[id].clone();
        let mut outcome = Ok(());
        match field.key.as_str() {
            "id #" => thing.editor_number = field.number()?,
            "hit points" => thing.health = field.number()?,
            "speed" => thing.speed = field.number()?,
            "fast speed" => thing.fast_speed = Some(field.number()?).filter(|&speed| speed != -1),
            "width" => thing.radius = Fixed(field.number()?),
            "height" => thing.height = Fixed(field.number()?),
            "mass" => thing.mass = field.number()?,
            "missile damage" => thing.damage = field.number()?,
            "reaction time" => thing.reaction_time = field.number()?,
            "pain chance" => thing.pain_chance = field.number()?,
            "melee range" => thing.melee_range = Fixed(field.number()?),
            "bits" => {
                outcome = field
                    .flags(mnemonics::THING_FLAGS, |bits| thing.flags = ThingFlags::from_bits_retain(bits))
            }
            "mbf21 bits" => {
                outcome = field.flags(mnemonics::MBF21_FLAGS, |bits| {
                    thing.mbf21_flags = Mbf21Flags::from_bits_truncate(bits)
                });
            }
            "dropped item" => thing.dropped_item = self.thing(field.number()?)?,
            "infighting group" => thing.infighting_group = field.group()?,
            "splash group" => thing.splash_group = field.group()?,
            "projectile group" => {
                thing.projectile_group =
                    u32::try_from(field.number()?).map_or(ProjectileGroup::Nobody, ProjectileGroup::Numbered);
            }
            "initial frame" => thing.spawn_state = self.state_in(field)?,
            "first moving frame" => thing.see_state = self.state_in(field)?,
            "injury frame" => thing.pain_state = self.state_in(field)?,
            "close attack frame" => thing.melee_state = self.state_in(field)?,
            "far attack frame" => thing.missile_state = self.state_in(field)?,
            "death frame" => thing.death_state = self.state_in(field)?,
            "exploding frame" => thing.gib_state = self.state_in(field)?,
            "respawn frame" => thing.raise_state = self.state_in(field)?,
            "alert sound" => thing.see_sound = field.sound()?,
            "attack sound" => thing.attack_sound = field.sound()?,
            "pain sound" => thing.pain_sound = field.sound()?,
            "death sound" => thing.death_sound = field.sound()?,
            "action sound" => thing.active_sound = field.sound()?,
            "rip sound" => thing.rip_sound = field.sound()?,
            // Other ports' fields, with no effect on play.
            "bits2" | "blood color" => {}
            _ => return self.set_id24_thing(id, field),
        }
        *self.definitions.things.edit(id) = thing;
        outcome
    }

    pub(super) fn set_frame(&mut self, number: i32, field: &Field) -> Outcome {
        let mut state = *self.state(number)?;
        let mut outcome = Ok(());
        match field.key.as_str() {
            "sprite number" => state.sprite = SpriteId(field.number()? as u32),
            "sprite subnumber" => {
                let value = field.number()?;
                (state.frame, state.bright) = ((value & (BRIGHT - 1)) as u16, value & BRIGHT != 0);
            }
            "duration" => state.tics = field.number()?,
            "next frame" => state.next = self.state_in(field)?,
            "unknown 1" => state.misc[0] = field.number()?,
            "unknown 2" => state.misc[1] = field.number()?,
            "mbf21 bits" => {
                outcome = field.flags(mnemonics::STATE_FLAGS, |bits| state.skill5_fast = bits & 1 != 0)
            }
            "tranmap" => self.set_tranmap(StateId::from_number(number), field)?,
            // An address in the DOS program.
            "action pointer" | "codep frame" => {}
            key => {
                let Some(&[digit @ b'1'..=b'8']) = key.strip_prefix("args").map(str::as_bytes) else {
                    return Err(field.unknown());
                };
                let index = usize::from(digit - b'1');
                state.args[index] = field.number()?;
                *self.args_given.entry(StateId::from_number(number)).or_default() |= 1 << index;
            }
        }
        *self.state(number)? = state;
        outcome
    }

    /// Gives a frame the action that another has in the unpatched game.
    pub(super) fn set_pointer(&mut self, number: i32, field: &Field) -> Outcome {
        if field.key != "codep frame" {
            return Err(field.unknown());
        }
        let source = StateId::from_number(field.number()?);
        self.state(number)?.action = self.original.states[source].action;
        Ok(())
    }

    /// A line such as `FRAME 12 = Look`.
    pub(super) fn set_action(&mut self, field: &Field) -> Outcome {
        let number =
            field.key.strip_prefix("frame").and_then(leading_number).ok_or_else(|| field.unknown())?;
        let name = first_word(field.value).0.to_ascii_lowercase();
        let action = match name.strip_prefix("a_").unwrap_or(&name) {
            "null" => None,
            name => Some(Action::from_mnemonic(name).ok_or_else(|| field.is_not("a code pointer"))?),
        };
        self.state(number)?.action = action;
        Ok(())
    }

    pub(super) fn set_sound(&mut self, number: i32, field: &Field) -> Outcome {
        match field.key.as_str() {
            "value" => {
                self.definitions.sounds.edit(SoundId(within_limit("sound", number)?)).priority =
                    field.number()?
            }
            // The DOS program's own bookkeeping.
            "offset" | "zero/one" | "zero 1" | "zero 2" | "zero 3" | "zero 4" | "neg. one 1"
            | "neg. one 2" => {}
            _ => return Err(field.unknown()),
        }
        Ok(())
    }

    pub(super) fn set_ammo(&mut self, number: i32, field: &Field) -> Outcome {
        let id = self.existing_ammo(number)?;
        let ammo = self.definitions.ammo_mut(id);
        match field.key.as_str() {
            "max ammo" => ammo.max = field.number()?,
            "per ammo" => ammo.clip = field.number()?,
            _ => return self.set_id24_ammo(id, field),
        }
        Ok(())
    }

    pub(super) fn set_weapon(&mut self, number: i32, field: &Field) -> Outcome {
        let id = self.weapon(number)?.ok_or_else(|| no_such("weapon", number))?;
        let mut weapon = *self.definitions.weapon(id);
        let mut outcome = Ok(());
        match field.key.as_str() {
            "ammo type" => {
                field.number()?;
                let ammo = self.ammo_in(field).unwrap_or_else(|problem| {
                    outcome = Err(problem);
                    None
                });
                weapon.ammo = ammo.and_then(AmmoId::of_doom);
                self.definitions.id24.weapons[id].added_ammo = ammo.filter(|_| weapon.ammo.is_none());
            }
            "ammo per shot" => {
                (weapon.ammo_per_shot, weapon.ammo_per_shot_is_patched) = (field.number()?, true)
            }
            "mbf21 bits" => {
                outcome = field.flags(mnemonics::WEAPON_FLAGS, |bits| {
                    weapon.flags = WeaponFlags::from_bits_truncate(bits)
                });
            }
            // DeHackEd has these two the wrong way round.
            "deselect frame" => weapon.raise_state = self.state_in(field)?,
            "select frame" => weapon.lower_state = self.state_in(field)?,
            "bobbing frame" => weapon.ready_state = self.state_in(field)?,
            "shooting frame" => weapon.attack_state = self.state_in(field)?,
            "firing frame" => weapon.flash_state = self.state_in(field)?,
            _ => return self.set_id24_weapon(id, field),
        }
        *self.definitions.weapon_mut(id) = weapon;
        outcome
    }

    pub(super) fn set_misc(&mut self, field: &Field) -> Outcome {
        let (misc, value) = (&mut self.definitions.misc, field.number()?);
        match field.key.as_str() {
            "initial health" => misc.initial_health = value,
            "initial bullets" => misc.initial_bullets = value,
            "max health" => misc.patched_max_health = Some(value),
            "max armor" => misc.max_armor = value,
            "green armor class" => misc.green_armor_class = value,
            "blue armor class" => misc.blue_armor_class = value,
            "max soulsphere" => misc.max_soulsphere = value,
            "soulsphere health" => misc.soulsphere_health = value,
            "megasphere health" => misc.megasphere_health = value,
            "god mode health" => misc.god_mode_health = value,
            "idfa armor" => misc.idfa_armor = value,
            "idfa armor class" => misc.idfa_armor_class = value,
            "idkfa armor" => misc.idkfa_armor = value,
            "idkfa armor class" => misc.idkfa_armor_class = value,
            "bfg cells/shot" => {
                misc.bfg_cells_per_shot = value;
                self.definitions.weapons[Weapon::Bfg].ammo_per_shot = value;
            }
            "monsters infight" => match value {
                INFIGHT_OFF | INFIGHT_ON => misc.monsters_infight = value == INFIGHT_ON,
                _ => return Err(field.is_not("202 (off) or 221 (on)")),
            },
            _ => return Err(field.unknown()),
        }
        Ok(())
    }

    pub(super) fn set_helper(&mut self, field: &Field) -> Outcome {
        if field.key != "type" {
            return Err(field.unknown());
        }
        self.definitions.misc.helper = self.thing(field.number()?)?;
        Ok(())
    }

    /// A line such as `par 1 3 120`, or `par 7 90` in Doom II.
    pub(super) fn set_par(&mut self, line: &str) -> Outcome {
        let (word, rest) = first_word(line);
        let numbers: Vec<i32> = rest.split_whitespace().map_while(leading_number).collect();
        let (episode, map, mode, seconds) = match numbers[..] {
            [episode @ 1..=9, map @ 1..=9, seconds, ..] => (episode, map, GameMode::Retail, seconds),
            [map @ 1..=99, seconds] => (1, map, GameMode::Commercial, seconds),
            _ => return Err(Problem::Skipped(format!("{} is not a par time", quote(line)))),
        };
        if word.eq_ignore_ascii_case("par") {
            self.definitions.pars.patched.insert(MapId::new(episode as u8, map as u8).lump(mode), seconds);
        }
        Ok(())
    }
}
