//! The code pointers: what a thing or a weapon does on entering a state.

use serde::{Deserialize, Serialize};
use smelt_units::Fixed;

/// Declares each action with its name in patches.
macro_rules! actions {
    ($($(#[$doc:meta])* $action:ident = $mnemonic:literal,)*) => {
        /// What happens on entering a state. Doom's come first, then MBF's, then MBF21's.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[doc(alias = "codepointer")]
        pub enum Action {
            $($(#[$doc])* $action,)*
        }

        const MNEMONICS: &[(Action, &str)] = &[$((Action::$action, $mnemonic),)*];
    };
}

actions! {
    // The weapon in a player's hands.
    /// Ends the muzzle's light.
    LightOff = "Light0",
    /// Bobs the weapon, and fires or changes it on request.
    WeaponReady = "WeaponReady",
    /// Moves the weapon down, and changes it at the bottom.
    LowerWeapon = "Lower",
    /// Moves the weapon up until it is ready.
    RaiseWeapon = "Raise",
    /// Strikes with the fist.
    Punch = "Punch",
    /// Fires again if the trigger is still held.
    Refire = "ReFire",
    /// Fires one bullet.
    FirePistol = "FirePistol",
    /// Brightens the view by one step.
    LightLow = "Light1",
    /// Fires seven pellets.
    FireShotgun = "FireShotgun",
    /// Brightens the view by two steps.
    LightHigh = "Light2",
    /// Fires twenty pellets.
    FireSuperShotgun = "FireShotgun2",
    /// Changes weapon if too little ammunition is left.
    CheckReload = "CheckReload",
    /// Sounds the opening breech.
    OpenSuperShotgun = "OpenShotgun2",
    /// Sounds the shells going in.
    LoadSuperShotgun = "LoadShotgun2",
    /// Sounds the closing breech, then acts as [`Refire`](Self::Refire).
    CloseSuperShotgun = "CloseShotgun2",
    /// Fires one bullet, with the flash that suits the frame.
    FireChaingun = "FireCGun",
    /// Starts the muzzle flash.
    GunFlash = "GunFlash",
    /// Launches a rocket.
    FireRocket = "FireMissile",
    /// Cuts with the chainsaw.
    Saw = "Saw",
    /// Fires a plasma ball.
    FirePlasma = "FirePlasma",
    /// Sounds the BFG charging.
    BfgSound = "BFGsound",
    /// Fires the BFG's ball.
    FireBfg = "FireBFG",

    // Things.
    /// Sends forty rays from whoever fired the ball.
    BfgSpray = "BFGSpray",
    /// Deals 128 damage all around.
    Explode = "Explode",
    /// Makes the pain sound.
    Pain = "Pain",
    /// Makes a player's death sound.
    PlayerScream = "PlayerScream",
    /// Stops blocking the way.
    Fall = "Fall",
    /// Makes the sound of bursting.
    GibScream = "XScream",
    /// Waits for a target.
    Look = "Look",
    /// Pursues the target, and decides when to attack.
    Chase = "Chase",
    /// Turns to the target.
    FaceTarget = "FaceTarget",
    /// Fires one bullet at the target.
    ZombiemanAttack = "PosAttack",
    /// Makes the death sound.
    Scream = "Scream",
    /// Fires three pellets at the target.
    ShotgunGuyAttack = "SPosAttack",
    /// Chases, and raises any corpse in the way.
    ArchVileChase = "VileChase",
    /// Sounds the start of the flame attack.
    ArchVileStart = "VileStart",
    /// Lights a flame at the target.
    ArchVileTarget = "VileTarget",
    /// Blasts the target into the air.
    ArchVileAttack = "VileAttack",
    /// Sounds the flame catching, then acts as [`Fire`](Self::Fire).
    StartFire = "StartFire",
    /// Keeps the flame in front of its victim.
    Fire = "Fire",
    /// Sounds the flame burning, then acts as [`Fire`](Self::Fire).
    FireCrackle = "FireCrackle",
    /// Steers a revenant's missile, and leaves smoke.
    Home = "Tracer",
    /// Faces the target and sounds a swing.
    RevenantSwing = "SkelWhoosh",
    /// Punches the target.
    RevenantPunch = "SkelFist",
    /// Launches a homing missile.
    RevenantMissile = "SkelMissile",
    /// Faces the target and roars.
    MancubusRaise = "FatRaise",
    /// Throws two fireballs, one to the left.
    MancubusAttack1 = "FatAttack1",
    /// Throws two fireballs, one to the right.
    MancubusAttack2 = "FatAttack2",
    /// Throws a fireball to each side.
    MancubusAttack3 = "FatAttack3",
    /// Does what the map does when the last of this type dies.
    BossDeath = "BossDeath",
    /// Fires one bullet at the target, with the shotgun's sound.
    ChaingunnerAttack = "CPosAttack",
    /// Mostly stops firing once the target is dead or hidden.
    ChaingunnerRefire = "CPosRefire",
    /// Claws, or throws an imp's fireball.
    ImpAttack = "TroopAttack",
    /// Bites the target.
    DemonAttack = "SargAttack",
    /// Bites, or spits a cacodemon's fireball.
    CacodemonAttack = "HeadAttack",
    /// Claws, or throws a baron's fireball.
    BaronAttack = "BruisAttack",
    /// Charges at the target.
    LostSoulAttack = "SkullAttack",
    /// Chases, with a metal footfall.
    MetalStep = "Metal",
    /// Nearly always stops firing once the target is dead or hidden.
    SpiderRefire = "SpidRefire",
    /// Chases, with an arachnotron's footfall.
    ArachnotronStep = "BabyMetal",
    /// Fires an arachnotron's plasma.
    ArachnotronAttack = "BspiAttack",
    /// Chases, with a hoofbeat.
    HoofStep = "Hoof",
    /// Launches a rocket at the target.
    CyberdemonAttack = "CyberAttack",
    /// Spits a lost soul.
    PainElementalAttack = "PainAttack",
    /// Bursts into three lost souls.
    PainElementalDie = "PainDie",
    /// Opens the doors tagged 666 when the last of this type dies.
    KeenDie = "KeenDie",
    /// Makes the final boss's pain sound, heard everywhere.
    BrainPain = "BrainPain",
    /// Starts a row of explosions.
    BrainScream = "BrainScream",
    /// Ends the level.
    BrainDie = "BrainDie",
    /// Finds the spots that cubes fly to.
    BrainAwake = "BrainAwake",
    /// Spits a cube at the next spot.
    BrainSpit = "BrainSpit",
    /// Sounds the cube's flight, then acts as [`CubeFly`](Self::CubeFly).
    CubeSound = "SpawnSound",
    /// Turns the cube into a monster once it arrives.
    CubeFly = "SpawnFly",
    /// Starts another explosion nearby.
    BrainExplode = "BrainExplode",

    // MBF, with parameters in `State::misc`.
    /// Deals the type's damage all around.
    Detonate = "Detonate",
    /// Explodes and scatters fireballs: steepness, speed.
    Mushroom = "Mushroom",
    /// Takes all of its own health as damage.
    Die = "Die",
    /// Spawns a thing: type, height.
    Spawn = "Spawn",
    /// Turns: degrees.
    Turn = "Turn",
    /// Faces a direction: degrees.
    Face = "Face",
    /// Strikes the target: damage, sound.
    Scratch = "Scratch",
    /// Makes a sound: sound, heard everywhere.
    PlaySound = "PlaySound",
    /// Jumps by chance: state, chance in 256.
    RandomJump = "RandomJump",
    /// Triggers a line type: type, tag.
    LineEffect = "LineEffect",
    /// Fires the two plasma balls of the press release's BFG.
    FireBetaBfg = "FireOldBFG",
    /// Hurts the target from afar.
    BetaLostSoulAttack = "BetaSkullAttack",
    /// Loses all momentum.
    Stop = "Stop",

    // MBF21, with parameters in `State::args`.
    /// Spawns a thing: type, angle, offset x, y, z, velocity x, y, z.
    SpawnObject = "SpawnObject",
    /// Launches a missile: type, angle, pitch, sideways and upward offset.
    MonsterProjectile = "MonsterProjectile",
    /// Fires bullets: horizontal and vertical spread, count, base damage, dice.
    MonsterBulletAttack = "MonsterBulletAttack",
    /// Strikes the target: base damage, dice, sound, range.
    MonsterMeleeAttack = "MonsterMeleeAttack",
    /// Deals damage all around: damage, radius.
    RadiusDamage = "RadiusDamage",
    /// Alerts the monsters in earshot to its target.
    NoiseAlert = "NoiseAlert",
    /// Chases, and raises any corpse in the way: state, sound.
    HealChase = "HealChase",
    /// Steers to its tracer: threshold angle, greatest turn.
    SeekTracer = "SeekTracer",
    /// Picks a tracer: field of view, range in blocks.
    FindTracer = "FindTracer",
    /// Forgets its tracer.
    ClearTracer = "ClearTracer",
    /// Jumps when weak: state, health.
    JumpIfHealthBelow = "JumpIfHealthBelow",
    /// Jumps when it sees its target: state, field of view.
    JumpIfTargetInSight = "JumpIfTargetInSight",
    /// Jumps when near its target: state, distance.
    JumpIfTargetCloser = "JumpIfTargetCloser",
    /// Jumps when it sees its tracer: state, field of view.
    JumpIfTracerInSight = "JumpIfTracerInSight",
    /// Jumps when near its tracer: state, distance.
    JumpIfTracerCloser = "JumpIfTracerCloser",
    /// Jumps when it has all of some flags: state, flags, MBF21 flags.
    JumpIfFlagsSet = "JumpIfFlagsSet",
    /// Sets flags: flags, MBF21 flags.
    AddFlags = "AddFlags",
    /// Clears flags: flags, MBF21 flags.
    RemoveFlags = "RemoveFlags",
    /// Launches a missile: type, angle, pitch, sideways and upward offset.
    WeaponProjectile = "WeaponProjectile",
    /// Fires bullets: horizontal and vertical spread, count, base damage, dice.
    WeaponBulletAttack = "WeaponBulletAttack",
    /// Strikes: base damage, dice, berserk factor, sound, range.
    WeaponMeleeAttack = "WeaponMeleeAttack",
    /// Makes a sound: sound, heard everywhere.
    WeaponSound = "WeaponSound",
    /// Alerts the monsters in earshot to the player.
    WeaponAlert = "WeaponAlert",
    /// Jumps by chance: state, chance in 256.
    WeaponJump = "WeaponJump",
    /// Spends ammunition: amount.
    ConsumeAmmo = "ConsumeAmmo",
    /// Jumps when short of ammunition: state, amount.
    CheckAmmo = "CheckAmmo",
    /// Jumps if the trigger is still held: state, ignore ammunition.
    RefireTo = "RefireTo",
    /// Starts a muzzle flash: state, leave the player's sprite alone.
    GunFlashTo = "GunFlashTo",
}

/// The engines whose features a file can need, oldest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Engine {
    /// The original.
    #[default]
    Doom,
    /// Boom 2.02.
    Boom,
    /// Marine's Best Friend.
    Mbf,
    /// MBF21.
    Mbf21,
}

impl Action {
    /// Its name in a patch's `[CODEPTR]` section.
    pub fn mnemonic(self) -> &'static str {
        MNEMONICS[self as usize].1
    }

    pub(crate) fn from_mnemonic(name: &str) -> Option<Self> {
        MNEMONICS.iter().find(|(_, mnemonic)| mnemonic.eq_ignore_ascii_case(name)).map(|&(action, _)| action)
    }

    /// The engine that brought it.
    pub fn engine(self) -> Engine {
        if self >= Self::SpawnObject {
            Engine::Mbf21
        } else if self >= Self::Detonate {
            Engine::Mbf
        } else {
            Engine::Doom
        }
    }

    /// The values of the arguments that a patch leaves out, from the first.
    pub(crate) fn default_args(self) -> &'static [i32] {
        match self {
            Self::MonsterBulletAttack => &[0, 0, 1, 3, 5],
            Self::MonsterMeleeAttack => &[3, 8],
            Self::FindTracer => &[0, 10],
            Self::WeaponBulletAttack => &[0, 0, 1, 5, 3],
            Self::WeaponMeleeAttack => &[2, 10, Fixed::ONE.0],
            _ => &[],
        }
    }
}
