//! Walks through the showcase, and checks that it does what its signs say.

use std::sync::Arc;

use smelt_game::{Content, Game, LoadOptions, Screen, Setup};
use smelt_sim::{Buttons, Complevel, PlayerId, Skill, TicCommand, World};
use smelt_wad::{Flats, Map, Resources, Textures};

/// The floor and ceiling of a press at rest, and how far each can go.
const FLOOR: [i32; 2] = [40, -8];
const CEILING: [i32; 2] = [72, 192];
/// Long enough for any press to finish.
const SETTLE: usize = 150;
const QUARTER_TURN: i16 = 1 << 14;

struct Visitor(Game);

impl Visitor {
    fn arrive() -> Self {
        let resources = Resources::new(vec![smelt_showcase::archive()]);
        let content = Arc::new(Content::load(resources, LoadOptions::default()).unwrap());
        assert_eq!(content.declared_complevel(), Some(Complevel::BOOM));
        let mut game = Game::new(content.clone());
        game.start(Setup::new(&content, content.first_map(), Skill::Medium, Complevel::BOOM)).unwrap();
        Self(game)
    }

    fn world(&self) -> &World {
        self.0.world().unwrap()
    }

    fn hold(&mut self, command: TicCommand, tics: usize) {
        (0..tics).for_each(|_| self.0.tick(command).unwrap());
    }

    fn wait(&mut self, tics: usize) {
        self.hold(TicCommand::default(), tics);
    }

    fn press(&mut self) {
        self.hold(TicCommand { buttons: Buttons::USE, ..TicCommand::default() }, 1);
        self.wait(5);
    }

    fn turn_left(&mut self, quarters: i16) {
        self.hold(TicCommand { turn: quarters * QUARTER_TURN, ..TicCommand::default() }, 1);
    }

    /// Goes to each spot in turn, facing north all the way.
    fn walk(&mut self, route: &[(i32, i32)]) {
        for &(x, y) in route {
            let mut rest = (0, 0);
            for _ in 0..200 {
                let position = self.world().body(PlayerId::Green).position;
                rest = (x - position.x.to_int(), y - position.y.to_int());
                let effort = |distance: i32| (distance / 2).clamp(-40, 40) as i8;
                self.hold(
                    TicCommand { forward: effort(rest.1), side: effort(rest.0), ..TicCommand::default() },
                    1,
                );
            }
            assert!(rest.0.abs() + rest.1.abs() < 8, "something bars the way to {x}, {y}");
        }
    }

    fn enter_bay(&mut self, x: i32, depth: i32) {
        let here = self.world().body(PlayerId::Green).position.x.to_int();
        self.walk(&[(here, 400), (x, 400), (x, 512 + depth)]);
    }

    fn reset_bay(&mut self, x: i32) {
        self.walk(&[(x, 672), (x - 110, 672)]);
        self.turn_left(1);
        self.press();
        self.turn_left(-1);
        self.walk(&[(x, 672)]);
    }

    /// Waits for a press to come to rest, and gives its floor and ceiling.
    fn outcome(&mut self, line_type: i16) -> (i32, i32) {
        self.wait(SETTLE);
        let press = self.world().sectors.iter().find(|sector| sector.tag == line_type).unwrap();
        (press.floor_height.to_int(), press.ceiling_height.to_int())
    }

    fn map_name(&self) -> smelt_wad::LumpName {
        self.0.content().map_lump(self.0.map().unwrap())
    }
}

#[test]
fn each_bay_does_what_its_signs_say() {
    let mut visitor = Visitor::arrive();
    visitor.enter_bay(-704, 256);
    assert_eq!(visitor.outcome(40), (FLOOR[0], CEILING[1]));

    visitor.enter_bay(-384, 256);
    assert_eq!(visitor.outcome(151), (FLOOR[1], CEILING[1]));
    visitor.reset_bay(-384);
    assert_eq!(visitor.outcome(151), (FLOOR[0], CEILING[0]));

    visitor.enter_bay(384, 220);
    visitor.press();
    assert_eq!(visitor.outcome(166), (FLOOR[0], CEILING[1]));

    visitor.enter_bay(704, 220);
    for _too_late in 0..2 {
        visitor.press();
        assert_eq!(visitor.outcome(186), (FLOOR[0], CEILING[1]));
    }
    visitor.reset_bay(704);
    visitor.walk(&[(704, 732)]);
    visitor.press();
    visitor.press();
    assert_eq!(visitor.outcome(186), (FLOOR[1], CEILING[1]));
}

#[test]
fn the_exits_show_three_wipes_and_lead_round_to_the_start() {
    let mut visitor = Visitor::arrive();
    let mut wipes = Vec::new();
    for _ in 0..3 {
        wipes.extend(smelt_showcase::exit_wipe(visitor.map_name()));
        let left_within = |visitor: &mut Visitor, act: fn(&mut Visitor), from_level: bool| {
            (0..200).any(|_| {
                act(visitor);
                matches!(visitor.0.screen(), Screen::Level(_)) != from_level
            })
        };
        let run =
            |visitor: &mut Visitor| visitor.hold(TicCommand { forward: 50, ..TicCommand::default() }, 1);
        assert!(left_within(&mut visitor, run, true), "the exit is straight ahead");
        assert!(left_within(&mut visitor, Visitor::press, false), "the intermission ends");
    }
    assert_eq!(wipes, ["melt", "crossfade", "burn"]);
    assert_eq!(visitor.map_name(), "MAP01");
}

#[test]
fn every_texture_and_flat_that_a_map_names_exists() {
    let resources = Resources::new(vec![smelt_showcase::archive()]);
    let (textures, flats) = (Textures::load(&resources).unwrap(), Flats::load(&resources));
    for marker in resources.maps() {
        let map = Map::load(&resources, marker.name()).unwrap();
        for name in map.sides.iter().flat_map(|side| [side.upper, side.middle, side.lower]) {
            assert!(textures.id(name).is_some(), "{marker:?} uses {name}");
        }
        for name in map.sectors.iter().flat_map(|sector| [sector.floor_flat, sector.ceiling_flat]) {
            assert!(flats.id(name).is_some(), "{marker:?} uses {name}");
        }
    }
}

/// A save counts on these, and is taken for the showcase's by a checksum that does not follow them.
#[test]
fn the_maps_and_textures_are_numbered_as_in_the_first_release() {
    let resources = Resources::new(vec![smelt_showcase::archive()]);
    let sizes = ["MAP01", "MAP02", "MAP03"].map(|name| {
        let map = Map::load(&resources, name).unwrap();
        let later_starts =
            map.things.iter().rev().take_while(|thing| [2, 3, 4, 11].contains(&thing.kind)).count();
        [map.things.len() - later_starts, map.lines.len(), map.sides.len(), map.sectors.len()]
    });
    assert_eq!(sizes, [[13, 1480, 2789, 374], [5, 1328, 2632, 331], [5, 174, 250, 19]]);
    assert_eq!(Textures::load(&resources).unwrap().id("EXITBURN").map(|id| id.0), Some(70));
}
