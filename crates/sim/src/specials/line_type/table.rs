//! Every numbered line type.
//!
//! Triggers have the names that mappers know: W for walking over, S for a switch, G for gunfire and D for a
//! manual door, then 1 for once or R for repeatable.

use super::{
    Action::{self, *},
    Direction::{Down, Up},
    Drive::{self, *},
    ElevatorStop::{Caller, Next},
    LightAction::{BrightestNeighbour, DarkestNeighbour, Strobe},
    LineType, Model, Origin, Pairing,
    Passive::{
        Current, Friction, PointPusher, TransferHeights, TransferLight, TransferSky, Translucent, Wind,
    },
    Plane,
    Scroll::{self, *},
    Spending::{self, Always, Never},
    TagRule,
    Teleport::{Silent, ToLine, WithFog},
    Trigger,
    Users::{self, Anyone, AnyoneUnlessSecret, Monsters},
    action,
    named::*,
};
use crate::Exit::{Normal, Secret};
use crate::specials::locks::{
    KeyColour::{self, Blue, Red, Yellow},
    Lock,
};

pub(super) fn look_up(number: u16) -> Option<LineType> {
    let from = |origin| move |line_type| LineType { origin, ..line_type };
    doom(number)
        .or_else(|| boom(number).map(from(Origin::Boom)))
        .or_else(|| mbf(number).map(from(Origin::Mbf)))
        .or_else(|| mbf21(number).map(from(Origin::Mbf21)))
        .or_else(|| super::id24::look_up(number))
}

fn doom(number: u16) -> Option<LineType> {
    Some(match number {
        1 => DR.does(ManualDoor(RAISE)).by(AnyoneUnlessSecret),
        2 => W1.does(Door(OPEN)),
        3 => W1.does(Door(CLOSE)),
        4 => W1.does(Door(RAISE)).by(Anyone),
        5 => W1.does(Floor(FLOOR_TO_CEILING)),
        6 => W1.does(Crusher(FAST)),
        7 => S1.does(Stairs(STEPS_OF_8)),
        8 => W1.does(Stairs(STEPS_OF_8)),
        9 => S1.does(Donut),
        10 => W1.does(Lift(DOWN_AND_BACK)).by(Anyone),
        11 => S1.does(Exit(Normal)),
        12 => W1.does(Light(BrightestNeighbour)),
        13 => W1.does(Light(BRIGHT)),
        14 => S1.does(Lift(UP_32)),
        15 => S1.does(Lift(UP_24)),
        16 => W1.does(Door(CLOSE_FOR_30_SECONDS)),
        17 => W1.does(Light(Strobe)),
        18 => S1.does(Floor(FLOOR_TO_NEXT)),
        19 => W1.does(Floor(FLOOR_TO_HIGHEST)),
        20 => S1.does(Lift(UP_TO_NEXT)),
        21 => S1.does(Lift(DOWN_AND_BACK)),
        22 => W1.does(Lift(UP_TO_NEXT)),
        23 => S1.does(Floor(FLOOR_TO_LOWEST)),
        24 => G1.does(Floor(FLOOR_TO_CEILING)),
        25 => W1.does(Crusher(SLOW)),
        26 => DR.does(ManualDoor(RAISE)).locked(Blue),
        27 => DR.does(ManualDoor(RAISE)).locked(Yellow),
        28 => DR.does(ManualDoor(RAISE)).locked(Red),
        29 => S1.does(Door(RAISE)),
        30 => W1.does(Floor(FLOOR_BY_TEXTURE)),
        31 => D1.does(ManualDoor(OPEN)),
        32 => D1.does(ManualDoor(OPEN)).locked(Blue).by(AnyoneUnlessSecret),
        33 => D1.does(ManualDoor(OPEN)).locked(Red).by(AnyoneUnlessSecret),
        34 => D1.does(ManualDoor(OPEN)).locked(Yellow).by(AnyoneUnlessSecret),
        35 => W1.does(Light(DARK)),
        36 => W1.does(Floor(FLOOR_ABOVE_HIGHEST_FAST)),
        37 => W1.does(Floor(FLOOR_TO_LOWEST_AND_CHANGE)),
        38 => W1.does(Floor(FLOOR_TO_LOWEST)),
        39 => W1.does(Teleport(WithFog)).by(Anyone),
        40 => W1.does(CeilingAndFloor(Pairing::CeilingOnly)),
        41 => S1.does(Ceiling(CEILING_TO_FLOOR)),
        42 => SR.does(Door(CLOSE)),
        43 => SR.does(Ceiling(CEILING_TO_FLOOR)),
        44 => W1.does(Ceiling(CEILING_ABOVE_FLOOR)),
        45 => SR.does(Floor(FLOOR_TO_HIGHEST)),
        46 => GR.does(Door(OPEN)).by(Anyone).spent(Always),
        47 => G1.does(Lift(UP_TO_NEXT)),
        48 => scroll(OwnWall(1), Constant),
        49 => S1.does(Crusher(SLOW)),
        50 => S1.does(Door(CLOSE)),
        51 => S1.does(Exit(Secret)),
        52 => W1.does(Exit(Normal)).spent(Never),
        53 => W1.does(Lift(PERPETUAL)),
        54 => W1.does(StopLifts),
        55 => S1.does(Floor(FLOOR_CRUSH)),
        56 => W1.does(Floor(FLOOR_CRUSH)),
        57 => W1.does(StopCeilings),
        58 => W1.does(Floor(FLOOR_BY_24)),
        59 => W1.does(Floor(FLOOR_BY_24_AND_CHANGE)),
        60 => SR.does(Floor(FLOOR_TO_LOWEST)),
        61 => SR.does(Door(OPEN)),
        62 => SR.does(Lift(DOWN_AND_BACK)),
        63 => SR.does(Door(RAISE)),
        64 => SR.does(Floor(FLOOR_TO_CEILING)),
        65 => SR.does(Floor(FLOOR_CRUSH)),
        66 => SR.does(Lift(UP_24)),
        67 => SR.does(Lift(UP_32)),
        68 => SR.does(Lift(UP_TO_NEXT)),
        69 => SR.does(Floor(FLOOR_TO_NEXT)),
        70 => SR.does(Floor(FLOOR_ABOVE_HIGHEST_FAST)),
        71 => S1.does(Floor(FLOOR_ABOVE_HIGHEST_FAST)),
        72 => WR.does(Ceiling(CEILING_ABOVE_FLOOR)),
        73 => WR.does(Crusher(SLOW)),
        74 => WR.does(StopCeilings),
        75 => WR.does(Door(CLOSE)),
        76 => WR.does(Door(CLOSE_FOR_30_SECONDS)),
        77 => WR.does(Crusher(FAST)),
        79 => WR.does(Light(DARK)),
        80 => WR.does(Light(BrightestNeighbour)),
        81 => WR.does(Light(BRIGHT)),
        82 => WR.does(Floor(FLOOR_TO_LOWEST)),
        83 => WR.does(Floor(FLOOR_TO_HIGHEST)),
        84 => WR.does(Floor(FLOOR_TO_LOWEST_AND_CHANGE)),
        86 => WR.does(Door(OPEN)),
        87 => WR.does(Lift(PERPETUAL)),
        88 => WR.does(Lift(DOWN_AND_BACK)).by(Anyone),
        89 => WR.does(StopLifts),
        90 => WR.does(Door(RAISE)),
        91 => WR.does(Floor(FLOOR_TO_CEILING)),
        92 => WR.does(Floor(FLOOR_BY_24)),
        93 => WR.does(Floor(FLOOR_BY_24_AND_CHANGE)),
        94 => WR.does(Floor(FLOOR_CRUSH)),
        95 => WR.does(Lift(UP_TO_NEXT)),
        96 => WR.does(Floor(FLOOR_BY_TEXTURE)),
        97 => WR.does(Teleport(WithFog)).by(Anyone),
        98 => WR.does(Floor(FLOOR_ABOVE_HIGHEST_FAST)),
        99 => SR.does(Door(OPEN_FAST)).locked(Blue),
        100 => W1.does(Stairs(STEPS_OF_16_FAST)),
        101 => S1.does(Floor(FLOOR_TO_CEILING)),
        102 => S1.does(Floor(FLOOR_TO_HIGHEST)),
        103 => S1.does(Door(OPEN)),
        104 => W1.does(Light(DarkestNeighbour)),
        105 => WR.does(Door(RAISE_FAST)),
        106 => WR.does(Door(OPEN_FAST)),
        107 => WR.does(Door(CLOSE_FAST)),
        108 => W1.does(Door(RAISE_FAST)),
        109 => W1.does(Door(OPEN_FAST)),
        110 => W1.does(Door(CLOSE_FAST)),
        111 => S1.does(Door(RAISE_FAST)),
        112 => S1.does(Door(OPEN_FAST)),
        113 => S1.does(Door(CLOSE_FAST)),
        114 => SR.does(Door(RAISE_FAST)),
        115 => SR.does(Door(OPEN_FAST)),
        116 => SR.does(Door(CLOSE_FAST)),
        117 => DR.does(ManualDoor(RAISE_FAST)),
        118 => D1.does(ManualDoor(OPEN_FAST)),
        119 => W1.does(Floor(FLOOR_TO_NEXT)),
        120 => WR.does(Lift(DOWN_AND_BACK_FAST)),
        121 => W1.does(Lift(DOWN_AND_BACK_FAST)),
        122 => S1.does(Lift(DOWN_AND_BACK_FAST)),
        123 => SR.does(Lift(DOWN_AND_BACK_FAST)),
        124 => W1.does(Exit(Secret)).spent(Never),
        125 => W1.does(Teleport(WithFog)).by(Monsters),
        126 => WR.does(Teleport(WithFog)).by(Monsters),
        127 => S1.does(Stairs(STEPS_OF_16_FAST)),
        128 => WR.does(Floor(FLOOR_TO_NEXT)),
        129 => WR.does(Floor(FLOOR_TO_NEXT_FAST)),
        130 => W1.does(Floor(FLOOR_TO_NEXT_FAST)),
        131 => S1.does(Floor(FLOOR_TO_NEXT_FAST)),
        132 => SR.does(Floor(FLOOR_TO_NEXT_FAST)),
        133 => S1.does(Door(OPEN_FAST)).locked(Blue),
        134 => SR.does(Door(OPEN_FAST)).locked(Red),
        135 => S1.does(Door(OPEN_FAST)).locked(Red),
        136 => SR.does(Door(OPEN_FAST)).locked(Yellow),
        137 => S1.does(Door(OPEN_FAST)).locked(Yellow),
        138 => SR.does(Light(BRIGHT)),
        139 => SR.does(Light(DARK)),
        140 => S1.does(Floor(FLOOR_BY_512)),
        141 => W1.does(Crusher(QUIET)),
        _ => return None,
    })
}

fn boom(number: u16) -> Option<LineType> {
    Some(match number {
        78 => SR.does(ChangeFloor(Model::Neighbour)),
        85 => scroll(OwnWall(-1), Constant),
        142 => W1.does(Floor(FLOOR_BY_512)),
        143 => W1.does(Lift(UP_24)),
        144 => W1.does(Lift(UP_32)),
        145 => W1.does(Ceiling(CEILING_TO_FLOOR)),
        146 => W1.does(Donut),
        147 => WR.does(Floor(FLOOR_BY_512)),
        148 => WR.does(Lift(UP_24)),
        149 => WR.does(Lift(UP_32)),
        150 => WR.does(Crusher(QUIET)),
        151 => WR.does(CeilingAndFloor(Pairing::Both)),
        152 => WR.does(Ceiling(CEILING_TO_FLOOR)),
        153 => W1.does(ChangeFloor(Model::Trigger)),
        154 => WR.does(ChangeFloor(Model::Trigger)),
        155 => WR.does(Donut),
        156 => WR.does(Light(Strobe)),
        157 => WR.does(Light(DarkestNeighbour)),
        158 => S1.does(Floor(FLOOR_BY_TEXTURE)),
        159 => S1.does(Floor(FLOOR_TO_LOWEST_AND_CHANGE)),
        160 => S1.does(Floor(FLOOR_BY_24_AND_CHANGE)),
        161 => S1.does(Floor(FLOOR_BY_24)),
        162 => S1.does(Lift(PERPETUAL)),
        163 => S1.does(StopLifts),
        164 => S1.does(Crusher(FAST)),
        165 => S1.does(Crusher(QUIET)),
        166 => S1.does(CeilingAndFloor(Pairing::FloorIfNoCeiling)),
        167 => S1.does(Ceiling(CEILING_ABOVE_FLOOR)),
        168 => S1.does(StopCeilings),
        169 => S1.does(Light(BrightestNeighbour)),
        170 => S1.does(Light(DARK)),
        171 => S1.does(Light(BRIGHT)),
        172 => S1.does(Light(Strobe)),
        173 => S1.does(Light(DarkestNeighbour)),
        174 => S1.does(Teleport(WithFog)).by(AnyoneUnlessSecret),
        175 => S1.does(Door(CLOSE_FOR_30_SECONDS)),
        176 => SR.does(Floor(FLOOR_BY_TEXTURE)),
        177 => SR.does(Floor(FLOOR_TO_LOWEST_AND_CHANGE)),
        178 => SR.does(Floor(FLOOR_BY_512)),
        179 => SR.does(Floor(FLOOR_BY_24_AND_CHANGE)),
        180 => SR.does(Floor(FLOOR_BY_24)),
        181 => SR.does(Lift(PERPETUAL)).spent(Always),
        182 => SR.does(StopLifts),
        183 => SR.does(Crusher(FAST)),
        184 => SR.does(Crusher(SLOW)),
        185 => SR.does(Crusher(QUIET)),
        186 => SR.does(CeilingAndFloor(Pairing::FloorIfNoCeiling)),
        187 => SR.does(Ceiling(CEILING_ABOVE_FLOOR)),
        188 => SR.does(StopCeilings),
        189 => S1.does(ChangeFloor(Model::Trigger)),
        190 => SR.does(ChangeFloor(Model::Trigger)),
        191 => SR.does(Donut),
        192 => SR.does(Light(BrightestNeighbour)),
        193 => SR.does(Light(Strobe)),
        194 => SR.does(Light(DarkestNeighbour)),
        195 => SR.does(Teleport(WithFog)).by(AnyoneUnlessSecret),
        196 => SR.does(Door(CLOSE_FOR_30_SECONDS)),
        197 => G1.does(Exit(Normal)),
        198 => G1.does(Exit(Secret)),
        199 => W1.does(Ceiling(CEILING_TO_LOWEST)),
        200 => W1.does(Ceiling(CEILING_TO_HIGHEST_FLOOR)),
        201 => WR.does(Ceiling(CEILING_TO_LOWEST)),
        202 => WR.does(Ceiling(CEILING_TO_HIGHEST_FLOOR)),
        203 => S1.does(Ceiling(CEILING_TO_LOWEST)),
        204 => S1.does(Ceiling(CEILING_TO_HIGHEST_FLOOR)),
        205 => SR.does(Ceiling(CEILING_TO_LOWEST)),
        206 => SR.does(Ceiling(CEILING_TO_HIGHEST_FLOOR)),
        207 => W1.does(Teleport(Silent)).by(Anyone),
        208 => WR.does(Teleport(Silent)).by(Anyone),
        209 => S1.does(Teleport(Silent)).by(AnyoneUnlessSecret),
        210 => SR.does(Teleport(Silent)).by(AnyoneUnlessSecret),
        211 => SR.does(Lift(TOGGLE)),
        212 => WR.does(Lift(TOGGLE)),
        213 => passive(TransferLight(Plane::Floor)),
        214 => scroll(Ceilings, Acceleration),
        215 => scroll(Floors, Acceleration),
        216 => scroll(Things, Acceleration),
        217 => scroll(FloorsAndThings, Acceleration),
        218 => scroll(Walls, Acceleration),
        219 => W1.does(Floor(FLOOR_TO_NEXT_LOWER)),
        220 => WR.does(Floor(FLOOR_TO_NEXT_LOWER)),
        221 => S1.does(Floor(FLOOR_TO_NEXT_LOWER)),
        222 => SR.does(Floor(FLOOR_TO_NEXT_LOWER)),
        223 => passive(Friction),
        224 => passive(Wind),
        225 => passive(Current),
        226 => passive(PointPusher),
        227 => W1.does(Elevator(Next(Up))),
        228 => WR.does(Elevator(Next(Up))),
        229 => S1.does(Elevator(Next(Up))),
        230 => SR.does(Elevator(Next(Up))),
        231 => W1.does(Elevator(Next(Down))),
        232 => WR.does(Elevator(Next(Down))),
        233 => S1.does(Elevator(Next(Down))),
        234 => SR.does(Elevator(Next(Down))),
        235 => W1.does(Elevator(Caller)),
        236 => WR.does(Elevator(Caller)),
        237 => S1.does(Elevator(Caller)),
        238 => SR.does(Elevator(Caller)),
        239 => W1.does(ChangeFloor(Model::Neighbour)),
        240 => WR.does(ChangeFloor(Model::Neighbour)),
        241 => S1.does(ChangeFloor(Model::Neighbour)),
        242 => passive(TransferHeights),
        243 => W1.does(Teleport(ToLine { reversed: false })).by(Anyone),
        244 => WR.does(Teleport(ToLine { reversed: false })).by(Anyone),
        245 => scroll(Ceilings, Displacement),
        246 => scroll(Floors, Displacement),
        247 => scroll(Things, Displacement),
        248 => scroll(FloorsAndThings, Displacement),
        249 => scroll(Walls, Displacement),
        250 => scroll(Ceilings, Constant),
        251 => scroll(Floors, Constant),
        252 => scroll(Things, Constant),
        253 => scroll(FloorsAndThings, Constant),
        254 => scroll(Walls, Constant),
        255 => scroll(OwnWallByOffsets, Constant),
        256 => WR.does(Stairs(STEPS_OF_8)),
        257 => WR.does(Stairs(STEPS_OF_16_FAST)),
        258 => SR.does(Stairs(STEPS_OF_8)),
        259 => SR.does(Stairs(STEPS_OF_16_FAST)),
        260 => passive(Translucent),
        261 => passive(TransferLight(Plane::Ceiling)),
        262 => W1.does(Teleport(ToLine { reversed: true })).by(Anyone),
        263 => WR.does(Teleport(ToLine { reversed: true })).by(Anyone),
        264 => W1.does(Teleport(ToLine { reversed: true })).by(Monsters),
        265 => WR.does(Teleport(ToLine { reversed: true })).by(Monsters),
        266 => W1.does(Teleport(ToLine { reversed: false })).by(Monsters),
        267 => WR.does(Teleport(ToLine { reversed: false })).by(Monsters),
        268 => W1.does(Teleport(Silent)).by(Monsters).tagged(),
        269 => WR.does(Teleport(Silent)).by(Monsters).tagged(),
        _ => return None,
    })
}

fn mbf(number: u16) -> Option<LineType> {
    Some(match number {
        271 => passive(TransferSky { flipped: false }),
        272 => passive(TransferSky { flipped: true }),
        _ => return None,
    })
}

fn mbf21(number: u16) -> Option<LineType> {
    Some(match number {
        1024 => scroll(WallsByOffsets, Constant),
        1025 => scroll(WallsByOffsets, Displacement),
        1026 => scroll(WallsByOffsets, Acceleration),
        _ => return None,
    })
}

/// A trigger, and whether it repeats.
#[derive(Clone, Copy)]
pub(super) struct TriggerKind(pub Trigger, pub bool);

pub(super) const W1: TriggerKind = TriggerKind(Trigger::Walk, false);
pub(super) const WR: TriggerKind = TriggerKind(Trigger::Walk, true);
pub(super) const S1: TriggerKind = TriggerKind(Trigger::Switch, false);
pub(super) const SR: TriggerKind = TriggerKind(Trigger::Switch, true);
pub(super) const G1: TriggerKind = TriggerKind(Trigger::Gun, false);
pub(super) const GR: TriggerKind = TriggerKind(Trigger::Gun, true);
pub(super) const D1: TriggerKind = TriggerKind(Trigger::Manual, false);
pub(super) const DR: TriggerKind = TriggerKind(Trigger::Manual, true);

impl TriggerKind {
    pub(super) const fn does(self, action: Action) -> LineType {
        // Boom's check for tag 0 exempts the actions that move no tagged sector.
        let tag = match action {
            ManualDoor(_) | Light(_) | Exit(_) | ResettingExit(_) | Music(_) | Teleport(WithFog | Silent) => {
                TagRule::Works
            }
            _ => TagRule::ByRules,
        };
        LineType {
            trigger: self.0,
            repeats: self.1,
            action,
            origin: Origin::Doom,
            users: Users::Players,
            lock: None,
            tag,
            spending: Spending::IfStarted,
        }
    }
}

impl LineType {
    pub(super) const fn by(self, users: Users) -> Self {
        Self { users, ..self }
    }

    const fn locked(self, colour: KeyColour) -> Self {
        Self { lock: Some(Lock::Colour(colour)), ..self }
    }

    const fn spent(self, spending: Spending) -> Self {
        Self { spending, ..self }
    }

    const fn tagged(self) -> Self {
        Self { tag: TagRule::ByRules, ..self }
    }
}

pub(super) const fn passive(effect: action::Passive) -> LineType {
    TriggerKind(Trigger::LevelStart, false).does(Passive(effect))
}

pub(super) const fn scroll(what: Scroll, drive: Drive) -> LineType {
    passive(action::Passive::Scroll(what, drive))
}
