//! What each action of a state does, when the state is a thing's.

mod mbf;
mod mbf21;
mod seek;

use smelt_defs::{Action, Engine, SoundId, StateId, ThingFlags, ThingType};

use crate::{Exit, SoundSource, ThingId, World, random::Chance};

pub(crate) use mbf21::Bullets;

const EXPLOSION_DAMAGE: i32 = 128;

impl World {
    /// Whether the rules in force know an action. One that they do not know does nothing.
    #[inline]
    pub(crate) fn knows(&self, action: Action) -> bool {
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

    pub(crate) fn act_thing(&mut self, id: ThingId, action: Action) {
        match action {
            Action::Look => self.look(id),
            Action::Chase => self.chase(id),
            Action::HoofStep => self.stomp(id, SoundId::HOOF),
            Action::MetalStep => self.stomp(id, SoundId::METAL),
            Action::ArachnotronStep => self.stomp(id, SoundId::ARACHNOTRON_WALK),
            Action::FaceTarget => _ = self.face_target(id),
            Action::Pain => self.play(self.info(id).pain_sound, id),
            Action::Scream => self.scream(id),
            Action::PlayerScream => self.player_scream(id),
            Action::GibScream => self.play(SoundId::GIB, id),
            Action::Fall => self.set_flags(id, ThingFlags::SOLID, false),
            Action::Explode => self.explode(id),
            Action::BfgSpray => self.bfg_spray(id),
            Action::BossDeath => self.boss_death(id),
            Action::KeenDie => self.keen_death(id),

            Action::ZombiemanAttack => self.fire_bullets(id, 1, SoundId::PISTOL, Chance::Zombieman),
            Action::ShotgunGuyAttack => self.fire_bullets(id, 3, SoundId::SHOTGUN, Chance::ShotgunGuy),
            Action::ChaingunnerAttack => self.fire_bullets(id, 1, SoundId::SHOTGUN, Chance::Chaingunner),
            Action::ChaingunnerRefire => self.chaingunner_refire(id),
            Action::SpiderRefire => self.spider_refire(id),
            Action::ImpAttack => self.imp_attack(id),
            Action::DemonAttack => self.demon_attack(id),
            Action::CacodemonAttack => self.cacodemon_attack(id),
            Action::BaronAttack => self.baron_attack(id),
            Action::ArachnotronAttack => self.fire_missile(id, ThingType::ARACHNOTRON_PLASMA),
            Action::CyberdemonAttack => self.fire_missile(id, ThingType::ROCKET),
            Action::LostSoulAttack => self.charge(id),
            Action::PainElementalAttack => self.spit_at_target(id),
            Action::PainElementalDie => self.burst_into_souls(id),

            Action::RevenantSwing => {
                if self.face_target(id).is_some() {
                    self.play(SoundId::REVENANT_SWING, id);
                }
            }
            Action::RevenantPunch => self.revenant_punch(id),
            Action::RevenantMissile => self.revenant_missile(id),
            Action::Home => self.home(id),

            Action::MancubusRaise => {
                self.face_target(id);
                self.play(SoundId::MANCUBUS_ATTACK, id);
            }
            Action::MancubusAttack1 => self.mancubus_volley(id, 2, [None, Some(2)]),
            Action::MancubusAttack2 => self.mancubus_volley(id, -2, [None, Some(-4)]),
            Action::MancubusAttack3 => self.mancubus_volley(id, 0, [Some(-1), Some(1)]),

            Action::ArchVileChase => {
                let radius = self.defs().things[ThingType::ARCH_VILE].radius;
                self.heal_or_chase(id, radius, StateId::ARCH_VILE_HEAL, SoundId::GIB);
            }
            Action::ArchVileStart => self.play(SoundId::ARCH_VILE_ATTACK, id),
            Action::ArchVileTarget => self.kindle_fire(id),
            Action::ArchVileAttack => self.burn_target(id),
            Action::StartFire => self.crackle(id, SoundId::FLAME_START),
            Action::FireCrackle => self.crackle(id, SoundId::FLAME),
            Action::Fire => self.follow_victim(id),

            Action::BrainSpit => self.spit_cube(id),
            Action::BrainScream => self.brain_scream(id),
            Action::BrainExplode => self.renew_brain_explosion(id),
            Action::CubeFly => self.fly_cube(id),
            Action::CubeSound => {
                self.play(SoundId::BOSS_CUBE, id);
                self.fly_cube(id);
            }

            _ if !self.knows(action) => {}
            _ => match action.engine() {
                Engine::Doom | Engine::Boom => self.act_on_level(action),
                Engine::Mbf => self.act_mbf(id, action),
                Engine::Mbf21 => self.act_mbf21(id, action),
            },
        }
    }

    /// The actions that need neither a thing nor a player, and so work in a weapon's states too.
    pub(crate) fn act_on_level(&mut self, action: Action) {
        match action {
            Action::BrainAwake => self.wake_brain(),
            Action::BrainPain => self.play(SoundId::BOSS_PAIN, SoundSource::Everywhere),
            Action::BrainDie => self.exit = Some(Exit::Normal),
            // A weapon's action in a thing's state, or the other way round, crashes the original.
            _ => {}
        }
    }

    fn stomp(&mut self, id: ThingId, sound: SoundId) {
        self.play(sound, id);
        self.chase(id);
    }

    fn crackle(&mut self, id: ThingId, sound: SoundId) {
        self.play(sound, id);
        self.follow_victim(id);
    }

    fn explode(&mut self, id: ThingId) {
        self.blast(id, self.things[id].target, EXPLOSION_DAMAGE, EXPLOSION_DAMAGE);
    }
}
