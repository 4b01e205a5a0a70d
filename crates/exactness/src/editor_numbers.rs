//! The numbers by which a map places things.

pub(crate) const PLAYER_2: i16 = 2;
pub(crate) const DEATHMATCH_START: i16 = 11;
pub(crate) const TELEPORT_DESTINATION: i16 = 14;
pub(crate) const PUSHER: i16 = 5001;
pub(crate) const PULLER: i16 = 5002;

pub(crate) const ZOMBIEMAN: i16 = 3004;
pub(crate) const IMP: i16 = 3001;
pub(crate) const DEMON: i16 = 3002;
pub(crate) const BARON: i16 = 3003;
pub(crate) const LOST_SOUL: i16 = 3006;
pub(crate) const PAIN_ELEMENTAL: i16 = 71;
pub(crate) const MANCUBUS: i16 = 67;
pub(crate) const ARCH_VILE: i16 = 64;
pub(crate) const CYBERDEMON: i16 = 16;
pub(crate) const BOSS_EYE: i16 = 89;
pub(crate) const BOSS_TARGET: i16 = 87;

pub(crate) const BARREL: i16 = 2035;
pub(crate) const CANDLE: i16 = 34;
pub(crate) const SUPER_SHOTGUN: i16 = 82;
pub(crate) const BLUE_ARMOR: i16 = 2019;
pub(crate) const ARMOR_BONUS: i16 = 2015;
pub(crate) const HEALTH_BONUS: i16 = 2014;
pub(crate) const MEDIKIT: i16 = 2012;
pub(crate) const SOULSPHERE: i16 = 2013;
pub(crate) const MEGASPHERE: i16 = 83;
pub(crate) const BLUE_CARD: i16 = 5;
pub(crate) const RED_CARD: i16 = 13;

/// Every monster but the cyberdemon and the spider mastermind. The commoner ones are listed twice.
pub(crate) const MONSTERS: [i16; 20] =
    [3004, 3004, 9, 9, 65, 3001, 3001, 3002, 58, 3006, 3006, 3005, 71, 69, 3003, 68, 66, 67, 64, 84];
/// Every weapon, ammunition, key, armour, health and power-up.
pub(crate) const ITEMS: [i16; 36] = [
    2001, 82, 2002, 2003, 2004, 2005, 2006, 2007, 2048, 2008, 2049, 2010, 2046, 2047, 17, 8, 5, 6, 13, 38,
    39, 40, 2018, 2019, 2015, 2014, 2011, 2012, 2013, 83, 2022, 2023, 2024, 2025, 2026, 2045,
];
