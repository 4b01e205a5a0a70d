//! Builds the maps. `assets/showcase/README.md` lists the words.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2};
use smelt_author::{LinePlan, Plan, Room, Spot, Wad};
use smelt_units::SectorId;
use smelt_wad::{Face, LineFlags, LumpName, Map};

use crate::noise::random;
use crate::script::Script;

/// The corners of one column of a crag, and the steps to the next in its row and to the next row.
const HEXAGON: [Spot; 6] = [(0, 72), (64, 36), (64, -36), (0, -72), (-64, -36), (-64, 36)];
const HEXAGON_STEPS: [IVec2; 2] = [IVec2::new(128, 0), IVec2::new(64, 108)];

pub(crate) fn add(mut wad: Wad, mut script: Script) -> Wad {
    let mut masonry = Vec::new();
    while let Some(command) = script.command() {
        match command {
            "masonry" => masonry.extend(script.word().split(' ').map(LumpName::new)),
            "map" => {
                let name = script.word();
                let mut map = Builder::default().build(script.until("done")).outline();
                hang_from_ceilings(&mut map, &masonry);
                wad = wad.outline(name, &map);
            }
            _ => script.fail("masonry or map"),
        }
    }
    wad
}

/// Makes masonry above and below an opening line up with the solid wall beside it.
fn hang_from_ceilings(map: &mut Map, masonry: &[LumpName]) {
    for line in &mut map.lines {
        for face in [Face::Front, Face::Back] {
            let (Some(side), Some(other)) = (line.side(face), line.side(face.opposite())) else { continue };
            let side = map.sides[side];
            let (here, beyond) = (map.sectors[side.sector], map.sectors[map.sides[other].sector]);
            if beyond.ceiling_height < here.ceiling_height && masonry.contains(&side.upper) {
                line.flags |= LineFlags::UPPER_UNPEGGED;
            }
            if beyond.floor_height > here.floor_height && masonry.contains(&side.lower) {
                line.flags |= LineFlags::LOWER_UNPEGGED;
            }
        }
    }
}

#[derive(Default)]
struct Builder {
    plan: Plan,
    /// Where the script's (0, 0) is on the map.
    origin: IVec2,
    /// Whether the script's east is the map's west.
    mirrored: bool,
    room: SectorId,
}

impl Builder {
    fn build(mut self, mut script: Script) -> Plan {
        let script = &mut script;
        while let Some(command) = script.command() {
            match command {
                "at" | "mirrored-at" => {
                    (self.origin, self.mirrored) = (pair(script), command == "mirrored-at");
                }
                "rect" | "round" | "polygon" => {
                    let corners = self.shape(command, script);
                    self.room = self.plan.inlay(&corners).id();
                }
                "also" => {
                    let corners = self.shape(script.word(), script);
                    self.plan.extend(self.room, &corners);
                }
                "pillar" => {
                    let (texture, corners) = (script.word(), self.shape(script.word(), script));
                    self.plan.pillar(&corners, texture);
                }
                "rock" => {
                    let corners = self.shape(script.word(), script);
                    self.plan.rock(&corners);
                }
                "crags" => self.crags(script),
                "line" => {
                    let [left, right] = [pair(script), pair(script)].map(|end| self.place(end));
                    let (from, to) = if self.mirrored { (right, left) } else { (left, right) };
                    dress_line(self.plan.line(from, to), script.until(";"));
                }
                "thing" => {
                    let (kind, spot) = (script.number(), self.place(pair(script)));
                    self.plan.thing(kind, spot).angle(90);
                }
                _ => dress_room(self.plan.room(self.room), command, script),
            }
        }
        self.plan
    }

    fn place(&self, point: IVec2) -> Spot {
        (self.origin + point * IVec2::new(if self.mirrored { -1 } else { 1 }, 1)).into()
    }

    fn shape(&self, kind: &str, script: &mut Script) -> Vec<Spot> {
        let corners = match kind {
            "rect" => {
                let (a, b) = (pair(script), pair(script));
                vec![a, a.with_y(b.y), b, b.with_y(a.y)]
            }
            "round" => {
                let (centre, to_side, sides): (_, f32, u8) = (pair(script), script.number(), script.number());
                let step = TAU / f32::from(sides);
                let radius = to_side / (step / 2.0).cos();
                let corner = |n| (Vec2::from_angle(step * (f32::from(n) + 0.5)) * radius).round().as_ivec2();
                (0..sides).map(|n| centre + corner(n)).collect()
            }
            "polygon" => {
                script.list(|word| word.parse().ok()).as_chunks().0.iter().copied().map(IVec2::from).collect()
            }
            _ => script.fail("rect, round or polygon"),
        };
        corners.into_iter().map(|corner| self.place(corner)).collect()
    }

    /// A ring of basalt columns that rise away from the origin, and thin out toward it.
    fn crags(&mut self, script: &mut Script) {
        let [inner, outer, low, high]: [f32; 4] = std::array::from_fn(|_| script.number());
        let style = script.until(";");
        let reach = outer as i32 / HEXAGON_STEPS[1].x;
        for cell in
            (-reach..=reach).flat_map(|row| (-reach..=reach).map(move |column| IVec2::new(column, row)))
        {
            let centre = HEXAGON_STEPS[0] * cell.x + HEXAGON_STEPS[1] * cell.y;
            let outward = (centre.as_vec2().length() - inner) / (outer - inner);
            if outward > 1.0 || random(cell, 1) > 1.5 * outward {
                continue;
            }
            let corners = HEXAGON.map(|corner| self.place(centre + IVec2::from(corner)));
            let height = low + (high - low) * outward * random(cell, 2).powi(2);
            let (room, mut style) = (self.plan.inlay(&corners).floor(height as i32), style.clone());
            while let Some(command) = style.command() {
                dress_room(room, command, &mut style);
            }
        }
    }
}

fn dress_room(room: &mut Room, command: &str, script: &mut Script) {
    match command {
        "floor" => room.floor(script.number()).floor_flat(script.word()),
        "ceiling" => room.ceiling(script.number()).ceiling_flat(script.word()),
        "top" => room.floor_flat(script.word()),
        "walls" => room.walls(script.word()),
        "outside" => room.outside(script.word()),
        "light" => room.light(script.number()),
        "tag" => room.tag(script.number()),
        _ => script.fail("a shape, a line, a thing or a room's property"),
    };
}

fn dress_line(line: &mut LinePlan, mut script: Script) {
    while let Some(command) = script.command() {
        match command {
            "special" => line.special(script.number()),
            "tag" => line.tag(script.number()),
            "upper" => line.upper(script.word()),
            "middle" => line.middle(script.word()),
            "lower" => line.lower(script.word()),
            "offset" => line.offset(script.number(), script.number()),
            "back" => line.on_back(),
            "blocking" => line.flags(LineFlags::BLOCKING),
            "pass-use" => line.flags(LineFlags::PASS_USE),
            "grounded" => line.flags(LineFlags::LOWER_UNPEGGED),
            _ => script.fail("a line's property"),
        };
    }
}

fn pair(script: &mut Script) -> IVec2 {
    IVec2::new(script.number(), script.number())
}
