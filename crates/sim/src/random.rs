//! The two generators of gameplay's random numbers: Doom's table and Boom's sequences.

use serde::{Deserialize, Serialize};
use smelt_units::Angle;

use crate::World;

#[rustfmt::skip]
const TABLE: [u8; 256] = [
      0,   8, 109, 220, 222, 241, 149, 107,  75, 248, 254, 140,  16,  66,  74,  21,
    211,  47,  80, 242, 154,  27, 205, 128, 161,  89,  77,  36,  95, 110,  85,  48,
    212, 140, 211, 249,  22,  79, 200,  50,  28, 188,  52, 140, 202, 120,  68, 145,
     62,  70, 184, 190,  91, 197, 152, 224, 149, 104,  25, 178, 252, 182, 202, 182,
    141, 197,   4,  81, 181, 242, 145,  42,  39, 227, 156, 198, 225, 193, 219,  93,
    122, 175, 249,   0, 175, 143,  70, 239,  46, 246, 163,  53, 163, 109, 168, 135,
      2, 235,  25,  92,  20, 145, 138,  77,  69, 166,  78, 176, 173, 212, 166, 113,
     94, 161,  41,  50, 239,  49, 111, 164,  70,  60,   2,  37, 171,  75, 136, 156,
     11,  56,  42, 146, 138, 229,  73, 146,  77,  61,  98, 196, 135, 106,  63, 197,
    195,  86,  96, 203, 113, 101, 170, 247, 181, 113,  80, 250, 108,   7, 255, 237,
    129, 226,  79, 107, 112, 166, 103, 241,  24, 223, 239, 120, 198,  58,  60,  82,
    128,   3, 184,  66, 143, 224, 145, 224,  81, 206, 163,  45,  63,  90, 168, 114,
     59,  33, 159,  95,  28, 139, 123,  98, 125, 196,  15,  70, 194, 253,  54,  14,
    109, 226,  71,  17, 161,  93, 186,  87, 244, 138,  20,  52, 123, 251,  26,  36,
     17,  46,  52, 231, 232,  76,  31, 221,  84,  37, 216, 165, 212, 106, 197, 242,
     98,  43,  39, 175, 254, 145, 190,  84, 118, 222, 187, 136, 120, 163, 236, 249,
];

/// What a random number is used for. Boom keeps a sequence for each class and mixes the class's number into
/// it, so the discriminants must not change.
#[derive(Clone, Copy)]
#[doc(alias = "pr_class_t")]
pub(crate) enum RandomClass {
    ChargeDamage,
    MissileDamage,
    CrushedBlood,
    GeneralizedLift,
    DeathTics,
    FallForward,
    Pain,
    Lights,
    ExplosionTics,
    Respawn,
    FirstLook,
    SpawnTics,
    Puff,
    Blood,
    MissileTics,
    ShadowAim,
    Lifts,
    Punch,
    PunchAngle,
    Saw,
    PlasmaFlash,
    BulletDamage,
    BulletSpread,
    SuperShotgun,
    Bfg,
    LeakySuit,
    DeathmatchStart,
    MissileRange,
    TryWalk,
    ChaseAxis,
    ChaseSweep,
    See,
    FaceShadow,
    Zombieman,
    ShotgunGuy,
    Chaingunner,
    SpiderRefire,
    Imp,
    Demon,
    Cacodemon,
    Baron,
    Smoke,
    RevenantPunch,
    Scream,
    BrainScream,
    ChaingunnerRefire,
    BrainExplosion,
    SpawnCube,
    /// Replaces every other class, unless the demo's header asks for separate sequences ("demo insurance").
    Shared = 49,
    OpenDoor,
    Friends = 52,
    SkipTarget = 54,
    Strafe,
    AvoidCrusher,
    StayOnLift,
    HelpFriend,
    DogJump,
    RandomJump,
    Defect,
    Mbf21 = 63,
}

const SEQUENCES: usize = RandomClass::Mbf21 as usize + 1;

/// The state of both generators, which carries over from level to level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Random {
    pub(crate) draws: u8,
    pub(crate) seeds: [[u32; SEQUENCES / 2]; 2],
}

impl Random {
    /// The state at the start of a game. Doom's rules ignore the seed.
    #[doc(alias = "M_ClearRandom")]
    pub fn new(seed: u32) -> Self {
        let mut seed = seed.wrapping_mul(2).wrapping_add(1);
        let mut seeds = [[0; SEQUENCES / 2]; 2];
        seeds.as_flattened_mut().fill_with(|| {
            seed = seed.wrapping_mul(69_069);
            seed
        });
        Self { draws: 0, seeds }
    }

    /// How many random numbers have been taken, modulo 256. Under Doom's rules this is the index into the
    /// table.
    pub fn draws(&self) -> u8 {
        self.draws
    }

    fn advance(&mut self, class: RandomClass) -> u32 {
        let seed = &mut self.seeds.as_flattened_mut()[class as usize];
        let number = *seed >> 20;
        *seed = seed.wrapping_mul(1_664_525).wrapping_add(221_297 + 2 * class as u32);
        number
    }
}

impl World {
    /// The next random number, from 0 to 255.
    #[doc(alias = "P_Random")]
    pub(crate) fn next_random(&mut self, class: RandomClass) -> i32 {
        let random = &mut self.random;
        random.draws = random.draws.wrapping_add(1);
        let byte = if self.compat.random_table {
            TABLE[usize::from(random.draws)]
        } else if self.compat.separate_random_sequences {
            random.advance(class).wrapping_add(self.game_tic.wrapping_mul(7)) as u8
        } else {
            random.advance(RandomClass::Shared) as u8
        };
        byte.into()
    }

    /// One random number minus the next: from -255 to 255, and most often near 0.
    pub(crate) fn random_spread(&mut self, class: RandomClass) -> i32 {
        self.next_random(class) - self.next_random(class)
    }

    /// A random angle to either side: [`Self::random_spread`] shifted left by `shift` bits.
    pub(crate) fn random_turn(&mut self, class: RandomClass, shift: u32) -> Angle {
        Angle((self.random_spread(class) << shift) as u32)
    }

    /// Doom's usual damage formula: a random number from 1 to `sides`, multiplied by `times`.
    pub(crate) fn random_damage(&mut self, class: RandomClass, sides: i32, times: i32) -> i32 {
        (self.next_random(class).checked_rem(sides).unwrap_or(0) + 1).wrapping_mul(times)
    }
}
