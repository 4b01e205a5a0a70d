//! Boom's generalized line types, whose numbers are bit fields, decoded to the common actions.

use smelt_units::Fixed;

use super::{
    Plane::{Ceiling, Floor},
    named::{DOOR_WAIT, HALF_SPEED, QUARTER_SPEED, SECOND, speed},
    table::{D1, DR, G1, GR, S1, SR, TriggerKind, W1, WR},
    *,
};
use crate::specials::locks::KeyColour::{Blue, Red, Yellow};

const CRUSHERS: u16 = 0x2f80;
const STAIRS: u16 = 0x3000;
const LIFTS: u16 = 0x3400;
const LOCKED_DOORS: u16 = 0x3800;
const DOORS: u16 = 0x3c00;
const CEILINGS: u16 = 0x4000;
const FLOORS: u16 = 0x6000;
const END: u16 = 0x8000;

const TRIGGER_KINDS: [TriggerKind; 8] = [W1, WR, S1, SR, G1, GR, D1, DR];

/// The bit of a generalized stairs type that gives its direction.
pub(crate) const REVERSE_STAIRS: u16 = 1 << 8;

pub(super) fn decode(number: u16) -> Option<LineType> {
    let bits = Bits(number);
    let decoded = match number {
        CRUSHERS..STAIRS => crusher(bits),
        STAIRS..LIFTS => stairs(bits),
        LIFTS..LOCKED_DOORS => lift(bits),
        LOCKED_DOORS..DOORS => locked_door(bits),
        DOORS..CEILINGS => door(bits),
        CEILINGS..FLOORS => plane(bits, Ceiling),
        FLOORS..END => plane(bits, Floor),
        _ => return None,
    };
    let tag = match (decoded.trigger, decoded.action) {
        (Trigger::Manual, _) => TagRule::Works,
        // Boom does not check for tag 0 on gun-triggered lifts or on locked walk doors.
        (Trigger::Gun, Action::Lift(_)) => TagRule::Works,
        (Trigger::Walk, _) if decoded.lock.is_some() => TagRule::Works,
        _ => TagRule::Refused,
    };
    let origin = match (decoded.trigger, decoded.action) {
        (Trigger::Walk, Action::Crusher(_)) => Origin::GeneralizedMbf21,
        _ => Origin::Generalized,
    };
    Some(LineType { tag, origin, ..decoded })
}

/// The types that slowly raise a ceiling to the highest around, and lower a floor to the lowest,
/// with the same trigger as `like`.
pub(super) fn ceiling_up_and_floor_down(like: LineType) -> (u16, u16) {
    const UP: u16 = 1 << 6;
    const TO_LOWEST: u16 = 1 << 7;
    let same = |kind: &TriggerKind| (kind.0, kind.1) == (like.trigger, like.repeats);
    let kind = TRIGGER_KINDS.iter().position(same).unwrap_or_default() as u16;
    (CEILINGS | UP | kind, FLOORS | TO_LOWEST | kind)
}

#[derive(Clone, Copy)]
struct Bits(u16);

impl Bits {
    /// Picks from `choices` by the bit field that starts at `bit`. The number of choices gives the field's
    /// width.
    fn pick<T: Copy, const N: usize>(self, bit: u32, choices: [T; N]) -> T {
        choices[usize::from(self.0 >> bit) % N]
    }

    fn flag(self, bit: u32) -> bool {
        self.pick(bit, [false, true])
    }

    fn direction(self, bit: u32) -> Direction {
        self.pick(bit, [Direction::Down, Direction::Up])
    }

    /// Reads the speed field. Each of its four speeds is twice the one before.
    fn speed(self, slowest: i32) -> Fixed {
        speed(slowest * self.pick(3, [1, 2, 4, 8]))
    }

    fn users(self) -> Users {
        self.pick(5, [Users::Players, Users::Anyone])
    }

    fn does(self, action: Action) -> LineType {
        self.pick(0, TRIGGER_KINDS).does(action)
    }
}

fn crusher(bits: Bits) -> LineType {
    let sound = bits.pick(6, [CeilingSound::Grinding, CeilingSound::Silent]);
    let slows = bits.pick(3, [true, true, false, false]);
    bits.does(Action::Crusher(CrusherAction { speed: bits.speed(1), slows, sound })).by(bits.users())
}

fn stairs(bits: Bits) -> LineType {
    let action = StairsAction {
        speed: bits.pick(3, [QUARTER_SPEED, HALF_SPEED, speed(2), speed(4)]),
        step: Fixed::from_int(bits.pick(6, [4, 8, 16, 24])),
        direction: bits.direction(8),
        any_flat: bits.flag(9),
        crush: false,
        generalized: true,
    };
    bits.does(Action::Stairs(action)).by(bits.users())
}

fn lift(bits: Bits) -> LineType {
    let routes = [
        Route::DownAndBack(Height::Lowest(Floor)),
        Route::DownAndBack(Height::Next),
        Route::DownAndBack(Height::Lowest(Ceiling)),
        Route::Perpetual { generalized: true },
    ];
    let wait = SECOND * bits.pick(6, [1, 3, 5, 10]);
    let action = LiftAction { route: bits.pick(8, routes), speed: bits.speed(2), wait };
    bits.does(Action::Lift(action)).by(bits.users())
}

fn locked_door(bits: Bits) -> LineType {
    use Lock::{AllColours, AllSix, Any, Card, Colour, Skull};
    let locks = if bits.flag(9) {
        [
            Any,
            Colour(Red),
            Colour(Blue),
            Colour(Yellow),
            Colour(Red),
            Colour(Blue),
            Colour(Yellow),
            AllColours,
        ]
    } else {
        [Any, Card(Red), Card(Blue), Card(Yellow), Skull(Red), Skull(Blue), Skull(Yellow), AllSix]
    };
    let cycle = bits.pick(5, [DoorCycle::OpenWaitClose, DoorCycle::Open]);
    let action = Action::Door(DoorAction { cycle, speed: bits.speed(2), wait: DOOR_WAIT });
    LineType { lock: Some(bits.pick(6, locks)), ..bits.does(action) }
}

fn door(bits: Bits) -> LineType {
    let cycles = [DoorCycle::OpenWaitClose, DoorCycle::Open, DoorCycle::CloseWaitOpen, DoorCycle::Close];
    let wait = bits.pick(8, [SECOND, DOOR_WAIT, 2 * DOOR_WAIT, 7 * DOOR_WAIT]);
    let action = DoorAction { cycle: bits.pick(5, cycles), speed: bits.speed(2), wait };
    bits.does(Action::Door(action)).by(bits.pick(7, [Users::Players, Users::AnyoneUnlessSecret]))
}

fn plane(bits: Bits, moving: Plane) -> LineType {
    let (toward_other, other) = match moving {
        Floor => (Height::Lowest(Ceiling), Height::Own(Ceiling)),
        Ceiling => (Height::Highest(Floor), Height::Own(Floor)),
    };
    let targets = [
        Height::Highest(moving),
        Height::Lowest(moving),
        Height::Next,
        toward_other,
        other,
        Height::ByShortestTexture,
        Height::By(24),
        Height::By(32),
    ];
    let kind = bits.pick(10, [None, Some(KindChange::Clear), Some(KindChange::Keep), Some(KindChange::Copy)]);
    let model = bits.pick(5, [Model::Trigger, Model::Neighbour]);
    let travel = Travel {
        speed: bits.speed(1),
        direction: bits.direction(6),
        target: bits.pick(7, targets),
        change: kind.map(|kind| Change { model, kind, at_once: false }),
        obstacle: bits.pick(12, [Obstacle::WaitFor, Obstacle::Crush]),
    };
    let action = if moving == Floor { Action::Floor(travel) } else { Action::Ceiling(travel) };
    // The same bit chooses the model sector if the type has a change, and lets monsters activate it if not.
    bits.does(action).by(if kind.is_some() { Users::Players } else { bits.users() })
}
