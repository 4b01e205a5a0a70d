//! Moving a player to a place that an editor names.

use smelt_game::{Game, PlaceError, Turning};
use smelt_sim::PlayerId::{Green, Red};
use smelt_units::{Angle, Fixed, Point};

use crate::support::*;

const NORTH: Angle = Angle(1 << 30);

fn point(x: i32, y: i32) -> Point {
    Point::new(Fixed::from_int(x), Fixed::from_int(y))
}

#[test]
fn a_placed_player_stands_on_the_floor_there_after_rewinding_too() {
    for tic in [0, 10] {
        let mut game = start(&load(&iwad("MAP01", &arena())), "MAP01", 21);
        game.set_rewind_budget(1 << 20);
        game.hold(IDLE, tic);
        game.place_player(Green, point(160, 672), NORTH).unwrap();
        game.hold(RUN, 50);
        game.seek(tic).unwrap();
        let body = game.world().unwrap().body(Green);
        assert_eq!((body.position, body.z, body.angle), (point(160, 672), Fixed::from_int(64), NORTH));
    }
}

#[test]
fn nobody_is_placed_outside_the_map_or_in_a_demo() {
    let content = load(&iwad("MAP01", &arena()));
    let mut game = Game::new(content.clone());
    assert_eq!(game.place_player(Green, point(48, 48), NORTH), Err(PlaceError::NotInLevel));
    game.start(setup(&content, "MAP01", 21)).unwrap();
    for outside in [point(300, 300), point(-1, 600), point(48, 30_000)] {
        assert_eq!(game.place_player(Green, outside, NORTH), Err(PlaceError::OutsideMap));
    }
    assert_eq!(game.place_player(Red, point(48, 48), NORTH), Err(PlaceError::NotInLevel));
    game.start_recording(&setup(&content, "MAP01", 21), Turning::Fine).unwrap();
    assert_eq!(game.place_player(Green, point(48, 48), NORTH), Err(PlaceError::Demo));
}
