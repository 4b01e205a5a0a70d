//! Tests of the three flags that change only what cheats do. A demo holds no cheats, so no oracle confirms these.

use smelt_author::Plan;
use smelt_sim::{Player, Power, TicCommand};
use smelt_units::SectorId;

use crate::{
    case::Case,
    demo::{WAIT, WALK},
    editor_numbers::TELEPORT_DESTINATION,
    scenes::{hall, trigger},
};

/// The player under Doom's rules and under MBF's, after typing a cheat and holding a command for a second.
fn after_cheat(plan: &Plan, cheat: &str, command: TicCommand) -> [Player; 2] {
    [2, 11].map(|complevel| {
        let mut game = Case::new("cheat", plan).under_options(complevel, "", |_| {}).load().start();
        game.take_over();
        cheat.chars().for_each(|letter| game.type_char(letter));
        (0..35).for_each(|_| game.tick(command).unwrap());
        game.world().unwrap().players[0].clone()
    })
}

#[test]
fn only_doom_lets_a_telefrag_through_god_mode() {
    let mut plan = hall();
    // The hall's own start becomes a voodoo doll.
    plan.room(SectorId(0)).tag(1);
    plan.thing(TELEPORT_DESTINATION, (64, 128));
    plan.player((300, 128));
    trigger(&mut plan, 320, 97, 1);
    assert_eq!(after_cheat(&plan, "iddqd", WALK).map(|player| player.health), [0, 100]);
}

#[test]
fn only_doom_ends_god_mode_in_sector_type_11() {
    let mut plan = hall();
    plan.room(SectorId(0)).special(11);
    assert_eq!(after_cheat(&plan, "iddqd", WAIT).map(|player| player.cheats.god), [false, true]);
}

#[test]
fn a_power_up_cheat_runs_out_only_before_mbf() {
    let players = after_cheat(&hall(), "idbeholdv", WAIT);
    assert_eq!(players.map(|player| player.powers[Power::Invulnerability as usize]), [29 * 35, -1]);
}
