//! What each line and thing on the automap stands for, and its colour. The usual scheme follows Boom's.

use smelt_defs::{ThingFlags, ThingType};
use smelt_settings::AutomapColors;
use smelt_sim::specials::{KeyColour, LineType, Purpose, Secret};
use smelt_sim::{Line, Thing, World};
use smelt_units::{LineId, SectorId};
use smelt_wad::{LineFlags, Palette, Rgb};

use super::Reveal;

/// A meaning that has a colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sign {
    Background,
    Grid,
    /// Known only from the computer map.
    Unseen,
    /// Between sectors of equal heights, which only the cheat shows.
    Level,
    CeilingStep,
    FloorStep,
    Wall,
    ClosedDoor,
    Secret,
    Teleporter,
    Exit,
    BlueKey,
    YellowKey,
    RedKey,
    SeveralKeys,
    Player,
    Monster,
    Friend,
    Item,
    Scenery,
}

/// Each sign's colour in Boom's scheme, and in the one for colour blindness. That one has grey walls and no green, and
/// keeps the keys' own colours, which differ in lightness.
const COLORS: [(Sign, Rgb, Rgb); Sign::Scenery as usize + 1] = [
    (Sign::Background, [0, 0, 0], [0, 0, 0]),
    (Sign::Grid, [47, 47, 47], [35, 35, 35]),
    (Sign::Unseen, [111, 111, 111], [0, 0, 155]),
    (Sign::Level, [79, 79, 79], [55, 55, 55]),
    (Sign::CeilingStep, [103, 83, 51], [71, 71, 71]),
    (Sign::FloorStep, [167, 107, 67], [99, 99, 99]),
    (Sign::Wall, [211, 115, 115], [147, 147, 147]),
    (Sign::ClosedDoor, [219, 219, 219], [211, 211, 211]),
    (Sign::Secret, [207, 0, 207], [255, 179, 115]),
    (Sign::Teleporter, [63, 147, 55], [171, 171, 255]),
    (Sign::Exit, [119, 255, 111], [255, 255, 255]),
    (Sign::BlueKey, [83, 83, 255], [83, 83, 255]),
    (Sign::YellowKey, [255, 255, 0], [255, 255, 0]),
    (Sign::RedKey, [255, 0, 0], [255, 0, 0]),
    (Sign::SeveralKeys, [255, 255, 255], [255, 255, 143]),
    (Sign::Player, [255, 255, 255], [255, 255, 255]),
    (Sign::Monster, [255, 63, 63], [255, 63, 63]),
    (Sign::Friend, [119, 255, 111], [143, 143, 255]),
    (Sign::Item, [255, 219, 87], [255, 255, 0]),
    (Sign::Scenery, [131, 131, 131], [131, 131, 131]),
];

/// The palette indices of each sign.
pub(super) struct Legend([[u8; 2]; COLORS.len()]);

impl Legend {
    pub(super) fn new(palette: &Palette) -> Self {
        let mut indices = [[0; 2]; COLORS.len()];
        for (sign, usual, color_blind) in COLORS {
            indices[sign as usize] = [usual, color_blind].map(|rgb| palette.nearest(rgb));
        }
        Self(indices)
    }

    pub(super) fn color(&self, sign: Sign, scheme: AutomapColors) -> u8 {
        self.0[sign as usize][usize::from(scheme == AutomapColors::ColorBlind)]
    }
}

impl Sign {
    /// Whether it is what a lost player looks for, and so is drawn thicker.
    pub(super) fn stands_out(self) -> bool {
        matches!(self, Self::Exit | Self::BlueKey | Self::YellowKey | Self::RedKey | Self::SeveralKeys)
    }

    /// How a line shows, if it does.
    pub(super) fn of_line(
        world: &World,
        id: LineId,
        seen: bool,
        reveal: Reveal,
        computer_map: bool,
    ) -> Option<Self> {
        let (line, state, cheating) = (&world.level.lines[id], &world.lines[id], reveal > Reveal::Nothing);
        if line.flags.contains(LineFlags::HIDDEN) && !cheating {
            return None;
        }
        if !(cheating || seen || state.seen || line.flags.contains(LineFlags::MAPPED)) {
            return (computer_map && Self::of_shape(world, line) != Self::Level).then_some(Self::Unseen);
        }
        let disguised = line.flags.contains(LineFlags::SECRET);
        let landmark = LineType::of(state.special).and_then(|kind| Self::of_purpose(kind.purpose()));
        let borders_secret = || {
            [Some(line.front), line.back].into_iter().flatten().any(|id| shows_secret(world, id, cheating))
        };
        match Self::of_shape(world, line) {
            _ if disguised && !cheating => Some(Self::Wall),
            _ if landmark.is_some() => landmark,
            _ if borders_secret() => Some(Self::Secret),
            Self::Level if !cheating => None,
            shape => Some(shape),
        }
    }

    pub(super) fn of_thing(thing: &Thing) -> Self {
        match thing.kind {
            ThingType::BLUE_CARD | ThingType::BLUE_SKULL => Self::BlueKey,
            ThingType::YELLOW_CARD | ThingType::YELLOW_SKULL => Self::YellowKey,
            ThingType::RED_CARD | ThingType::RED_SKULL => Self::RedKey,
            _ if thing.has(ThingFlags::SPECIAL) => Self::Item,
            _ if !thing.is_monster() || thing.health <= 0 => Self::Scenery,
            _ if thing.has(ThingFlags::FRIEND) => Self::Friend,
            _ => Self::Monster,
        }
    }

    fn of_purpose(purpose: Purpose) -> Option<Self> {
        Some(match purpose {
            Purpose::Locked(Some(KeyColour::Blue)) => Self::BlueKey,
            Purpose::Locked(Some(KeyColour::Yellow)) => Self::YellowKey,
            Purpose::Locked(Some(KeyColour::Red)) => Self::RedKey,
            Purpose::Locked(None) => Self::SeveralKeys,
            Purpose::Teleport => Self::Teleporter,
            Purpose::Exit => Self::Exit,
            _ => return None,
        })
    }

    fn of_shape(world: &World, line: &Line) -> Self {
        let Some(back) = line.back else { return Self::Wall };
        let (front, back) = (&world.sectors[line.front], &world.sectors[back]);
        if [front, back].iter().any(|sector| sector.floor_height >= sector.ceiling_height) {
            Self::ClosedDoor
        } else if front.floor_height != back.floor_height {
            Self::FloorStep
        } else if front.ceiling_height != back.ceiling_height {
            Self::CeilingStep
        } else {
            Self::Level
        }
    }
}

/// A secret shows once it is found, or to a cheat.
fn shows_secret(world: &World, id: SectorId, cheating: bool) -> bool {
    match world.sectors[id].kind.secret() {
        Secret::None => false,
        Secret::Hidden => cheating,
        Secret::Found => true,
    }
}

#[cfg(test)]
mod tests {
    use glam::{Vec2, Vec3};

    use super::*;

    /// How much of each of red and green an eye takes for yellow, if it lacks red cones or green ones.
    const DICHROMATS: [[f32; 2]; 2] = [[0.11, 0.89], [0.29, 0.71]];

    /// The least difference between any two of the signs, to either eye, in levels of 255.
    fn least_difference(signs: &[Sign], color: fn(&(Sign, Rgb, Rgb)) -> Rgb) -> f32 {
        let seen = |sign: Sign, [red, green]: [f32; 2]| {
            let light = Vec3::from(color(&COLORS[sign as usize]).map(f32::from)).powf(2.2);
            Vec2::new(red * light.x + green * light.y, light.z).powf(2.2_f32.recip())
        };
        let pairs = signs
            .iter()
            .enumerate()
            .flat_map(|(index, &one)| signs[..index].iter().map(move |&other| (one, other)));
        let differences =
            pairs.flat_map(|(one, other)| DICHROMATS.map(|eye| seen(one, eye).distance(seen(other, eye))));
        differences.fold(f32::MAX, f32::min)
    }

    #[test]
    fn what_a_player_looks_for_stays_apart_without_red_or_green() {
        use Sign::*;
        let lines = [Background, Wall, Secret, Teleporter, Exit, BlueKey, YellowKey, RedKey, SeveralKeys];
        for signs in [&lines[..], &[Background, Monster, Friend, Item, Scenery, Player]] {
            assert!(least_difference(signs, |colors| colors.2) > 50.0, "{signs:?}");
            assert!(least_difference(signs, |colors| colors.1) < 50.0, "{signs:?}");
        }
    }
}
