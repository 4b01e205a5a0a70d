//! Runs the actions (code pointers) of things' states. Those of weapons' states are in [`crate::weapon`].

mod mbf;
mod mbf21;
mod seek;

use smelt_defs::{Action, Engine, SoundId, StateId, ThingFlags, ThingType};

use crate::{Exit, SoundSource, ThingId, World, random::RandomClass};

pub(crate) use mbf21::Bullets;

const EXPLOSION_DAMAGE: i32 = 128;

impl World {
    /// Whether the complevel has an action. A patch may use one from a later engine, which then does nothing.
    #[inline]
    pub(crate) fn supports_action(&self, action: Action) -> bool {
        match action.engine() {
            Engine::Doom | Engine::Boom => true,
            Engine::Mbf
                if matches!(action, Action::FireBetaBfg | Action::BetaLostSoulAttack | Action::Stop) =>
            {
                self.compat.beta_actions
            }
            Engine::Mbf => self.compat.mbf_actions,
            Engine::Mbf21 => self.compat.mbf21_actions,
        }
    }

    /// Runs the action of the state that a thing has just entered.
    pub(crate) fn run_thing_action(&mut self, id: ThingId, action: Action) {
        match action {
            Action::Look => self.look(id),
            Action::Chase => self.chase(id),
            Action::HoofStep => self.chase_with_footstep(id, SoundId::HOOF),
            Action::MetalStep => self.chase_with_footstep(id, SoundId::METAL),
            Action::ArachnotronStep => self.chase_with_footstep(id, SoundId::ARACHNOTRON_WALK),
            Action::FaceTarget => _ = self.face_target(id),
            Action::Pain => self.start_sound(self.info(id).pain_sound, id),
            Action::Scream => self.scream(id),
            Action::PlayerScream => self.player_scream(id),
            Action::GibScream => self.start_sound(SoundId::GIB, id),
            Action::Fall => self.set_flags(id, ThingFlags::SOLID, false),
            Action::Explode => self.explode(id),
            Action::BfgSpray => self.bfg_spray(id),
            Action::BossDeath => self.boss_death(id),
            Action::KeenDie => self.keen_death(id),

            Action::ZombiemanAttack => self.fire_bullets(id, 1, SoundId::PISTOL, RandomClass::Zombieman),
            Action::ShotgunGuyAttack => self.fire_bullets(id, 3, SoundId::SHOTGUN, RandomClass::ShotgunGuy),
            Action::ChaingunnerAttack => self.fire_bullets(id, 1, SoundId::SHOTGUN, RandomClass::Chaingunner),
            Action::ChaingunnerRefire => self.chaingunner_refire(id),
            Action::SpiderRefire => self.spider_refire(id),
            Action::ImpAttack => self.imp_attack(id),
            Action::DemonAttack => self.demon_attack(id),
            Action::CacodemonAttack => self.cacodemon_attack(id),
            Action::BaronAttack => self.baron_attack(id),
            Action::ArachnotronAttack => self.fire_missile(id, ThingType::ARACHNOTRON_PLASMA),
            Action::CyberdemonAttack => self.fire_missile(id, ThingType::ROCKET),
            Action::LostSoulAttack => self.start_charge(id),
            Action::PainElementalAttack => self.pain_elemental_attack(id),
            Action::PainElementalDie => self.pain_elemental_die(id),

            Action::RevenantSwing => {
                if self.face_target(id).is_some() {
                    self.start_sound(SoundId::REVENANT_SWING, id);
                }
            }
            Action::RevenantPunch => self.revenant_punch(id),
            Action::RevenantMissile => self.revenant_missile(id),
            Action::Home => self.steer_revenant_missile(id),

            Action::MancubusRaise => {
                self.face_target(id);
                self.start_sound(SoundId::MANCUBUS_ATTACK, id);
            }
            Action::MancubusAttack1 => self.mancubus_volley(id, 2, [None, Some(2)]),
            Action::MancubusAttack2 => self.mancubus_volley(id, -2, [None, Some(-4)]),
            Action::MancubusAttack3 => self.mancubus_volley(id, 0, [Some(-1), Some(1)]),

            Action::ArchVileChase => {
                let radius = self.defs().things[ThingType::ARCH_VILE].radius;
                self.heal_or_chase(id, radius, StateId::ARCH_VILE_HEAL, SoundId::GIB);
            }
            Action::ArchVileStart => self.start_sound(SoundId::ARCH_VILE_ATTACK, id),
            Action::ArchVileTarget => self.spawn_vile_fire(id),
            Action::ArchVileAttack => self.vile_attack(id),
            Action::StartFire => self.move_vile_fire_with_sound(id, SoundId::FLAME_START),
            Action::FireCrackle => self.move_vile_fire_with_sound(id, SoundId::FLAME),
            Action::Fire => self.move_vile_fire(id),

            Action::BrainSpit => self.spit_cube(id),
            Action::BrainScream => self.brain_scream(id),
            Action::BrainExplode => self.renew_brain_explosion(id),
            Action::CubeFly => self.fly_cube(id),
            Action::CubeSound => {
                self.start_sound(SoundId::BOSS_CUBE, id);
                self.fly_cube(id);
            }

            _ if !self.supports_action(action) => {}
            _ => match action.engine() {
                Engine::Doom | Engine::Boom => self.run_level_action(action),
                Engine::Mbf => self.run_mbf_action(id, action),
                Engine::Mbf21 => self.run_mbf21_action(id, action),
            },
        }
    }

    /// Runs the actions that need neither a thing nor a player, and so work in a weapon's states too.
    pub(crate) fn run_level_action(&mut self, action: Action) {
        match action {
            Action::BrainAwake => self.wake_brain(),
            Action::BrainPain => self.start_sound(SoundId::BOSS_PAIN, SoundSource::Everywhere),
            Action::BrainDie => self.exit = Some(Exit::Normal),
            // This is a weapon's action in a thing's state, or the reverse. The original crashes on it.
            _ => {}
        }
    }

    fn chase_with_footstep(&mut self, id: ThingId, sound: SoundId) {
        self.start_sound(sound, id);
        self.chase(id);
    }

    fn move_vile_fire_with_sound(&mut self, id: ThingId, sound: SoundId) {
        self.start_sound(sound, id);
        self.move_vile_fire(id);
    }

    fn explode(&mut self, id: ThingId) {
        self.radius_attack(id, self.things[id].target, EXPLOSION_DAMAGE, EXPLOSION_DAMAGE);
    }
}
