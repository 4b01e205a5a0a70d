//! Categories, ghosts, and what a recording's footer owns up to.

use std::sync::Arc;

use smelt_author::{Plan, Wad};
use smelt_game::{Aid, Category, Content, Demo, DemoFlags, Event, Game, Ghost, Setup, Turning};
use smelt_sim::{Buttons, PlayerId, Skill, TicCommand};

use crate::support::*;

const IMP: i16 = 3001;
const BARREL: i16 = 2035;
const SHOTGUN: i16 = 2001;
const SECRET: i16 = 9;
const WALK: TicCommand = TicCommand { forward: 25, ..IDLE };

/// A hall with a walk-over exit behind the player, and these things ahead. Imps have one hit point, and never wake.
fn hall(things: &[(i16, i32)], change: impl FnOnce(&mut Plan)) -> Arc<Content> {
    let mut plan = Plan::new();
    plan.rect((0, 0), (1024, 256));
    plan.line((100, 0), (100, 256)).special(52);
    plan.player((160, 128));
    things.iter().for_each(|&(kind, x)| _ = plan.thing(kind, (x, 128)));
    change(&mut plan);
    patched(&iwad("MAP01 MAP02", &plan), &["Thing 12\nHit points = 1\nFirst moving frame = 442\n"])
}

/// Plays those commands, and then backs out of the map at that speed.
fn finish(mut game: Game, commands: &[(TicCommand, u32)], speed: i8) -> Game {
    commands.iter().for_each(|&(command, tics)| game.hold(command, tics));
    game.until(TicCommand { forward: -speed, ..IDLE }, |game| game.place() == "intermission");
    game
}

fn figure(game: &Game, key: &str) -> String {
    let text = game.analysis().unwrap().to_string();
    text.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(' ')).unwrap().to_owned()
}

#[test]
fn the_most_demanding_category_is_chosen() {
    let category = |things: &[(i16, i32)], commands: &[(TicCommand, u32)], speed| {
        let with_secret = |plan: &mut Plan| _ = plan.rect((900, 0), (1024, 64)).special(SECRET);
        finish(start(&hall(things, with_secret), "MAP01", 21), commands, speed).analysis().unwrap().category()
    };
    let (one, shoot) = ([(IMP, 400)], [(FIRE, 20)]);
    assert_eq!(category(&one, &[], 25), Category::Stroller);
    assert_eq!(category(&one, &[], 50), Category::Pacifist);
    assert_eq!(category(&one, &[], 51), Category::Other);
    assert_eq!(category(&one, &shoot, 50), Category::UvTyson);
    assert_eq!(category(&[(IMP, 400), (IMP, 800)], &shoot, 50), Category::UvSpeed);
    assert_eq!(
        category(&[(SHOTGUN, 180), (IMP, 400)], &[(WALK, 5), (IDLE, 40), (FIRE, 20)], 50),
        Category::UvSpeed
    );
    assert_eq!(category(&[], &[], 25), Category::UvSpeed);
}

#[test]
fn the_skill_and_the_flags_each_have_their_categories() {
    let content = hall(&[(IMP, 400)], |plan| _ = plan.rect((140, 100), (180, 160)).special(SECRET));
    let category = |change: fn(&mut Setup)| {
        let mut setup = setup(&content, "MAP01", 21);
        change(&mut setup);
        finish(start_with(&content, setup), &[(FIRE, 20)], 50).analysis().unwrap().category().to_string()
    };
    assert_eq!(category(|_| ()), "UV Max");
    assert_eq!(category(|setup| setup.fast = true), "UV Fast");
    assert_eq!(category(|setup| setup.respawn = true), "UV Respawn");
    assert_eq!(category(|setup| setup.no_monsters = true), "NoMo 100S");
    assert_eq!(category(|setup| setup.skill = Skill::Nightmare), "NM 100S");
    assert_eq!(category(|setup| setup.skill = Skill::Medium), "Other");
    assert_eq!(category(|setup| setup.coop_spawns = true), "Other");
}

#[test]
fn a_player_answers_for_a_barrel_that_they_have_shot() {
    let pacifist = |things: &[(i16, i32)]| {
        figure(&finish(start(&hall(things, |_| ()), "MAP01", 2), &[(FIRE, 70)], 50), "pacifist")
    };
    assert_eq!(pacifist(&[(BARREL, 400)]), "1");
    // The second barrel is set off by the first, and the imp is within its reach alone.
    let content = hall(&[(BARREL, 400)], |plan| {
        plan.thing(BARREL, (400, 190));
        plan.thing(IMP, (500, 230));
    });
    let game = finish(start(&content, "MAP01", 2), &[(FIRE, 140)], 50);
    assert_eq!([figure(&game, "pacifist"), figure(&game, "missed_monsters")], ["0", "0"]);
}

#[test]
fn a_floors_damage_leaves_a_run_almost_reality() {
    let content = hall(&[], |plan| _ = plan.rect((140, 100), (180, 160)).special(7));
    let game = finish(start(&content, "MAP01", 2), &[(IDLE, 5)], 50);
    assert_eq!([figure(&game, "reality"), figure(&game, "almost_reality")], ["0", "1"]);
}

fn recording(content: &Arc<Content>) -> Game {
    let mut game = Game::new(Arc::clone(content));
    game.set_rewind_budget(1 << 20);
    game.keep_ghosts();
    game.start_recording(&setup(content, "MAP01", 21), Turning::Coarse).unwrap();
    game
}

fn demo_of(game: &Game) -> Demo {
    Demo::parse("runs/first.lmp", &game.recording().unwrap()).unwrap()
}

fn played(content: &Arc<Content>, demo: &Demo) -> Game {
    let mut game = Game::new(Arc::clone(content));
    game.keep_ghosts();
    game.play_demo(demo, &DemoFlags::default()).unwrap();
    game.hold(IDLE, game.demo_length().unwrap());
    game
}

#[test]
fn an_exit_in_a_demos_last_tic_counts() {
    let content = hall(&[], |_| ());
    let mut game = recording(&content);
    game.until(TicCommand { forward: -50, ..IDLE }, |game| game.world().unwrap().exit.is_some());
    let game = played(&content, &demo_of(&game));
    assert!(game.levelstat().starts_with("MAP01 - 0:00."));
    assert_eq!(game.analysis().unwrap().splits().len(), 1);
}

#[test]
fn a_footer_lists_every_aid_and_rewinding_takes_none_back() {
    let content = hall(&[], |_| ());
    let mut game = recording(&content);
    game.hold(RUN, 20);
    assert_eq!((demo_of(&game).footer().unwrap().aids(), game.is_assisted()), (Some(vec![]), false));
    game.type_text("iddt");
    game.note_aid(Aid::HalfTurn);
    game.rewind(15).unwrap();
    assert_eq!(demo_of(&game).footer().unwrap().aids().unwrap(), ["half-turn", "reveal", "rewind"]);
    assert!(game.is_assisted() && !String::from_utf8_lossy(&game.recording().unwrap()).contains("FEATURES"));

    let mut heir = played(&content, &demo_of(&game));
    heir.record(Turning::Coarse).unwrap();
    heir.take_over();
    let demo = demo_of(&heir);
    assert_eq!(demo.footer().unwrap().aids().unwrap(), ["half-turn", "reveal", "rewind", "take-over"]);
    assert_eq!(demo.footer().unwrap().taken_over_from(), ["first.lmp"]);
}

#[test]
fn strict_mode_refuses_the_cheats_that_reveal() {
    let mut game = recording(&hall(&[], |_| ()));
    game.set_strict(true);
    game.events();
    game.type_text("iddt idmypos");
    assert_eq!(game.events(), vec![Event::Message("Strict mode bars that cheat".into()); 2]);
    assert!(!game.is_assisted());
}

#[test]
fn a_ghost_is_the_same_after_rewinding_and_through_its_file() {
    let content = hall(&[], |_| ());
    let mut game = recording(&content);
    game.hold(TicCommand { side: 40, buttons: Buttons::ATTACK, ..IDLE }, 50);
    game.rewind(30).unwrap();
    let mut game = finish(game, &[], 50);
    game.skip_intermission();
    game.hold(RUN, 10);
    let ghost = game.ghost().unwrap();
    assert_eq!(played(&content, &demo_of(&game)).ghost().unwrap(), ghost);
    assert_eq!(Ghost::parse("a.gst", &ghost.to_bytes()).unwrap(), ghost);
    assert_eq!(
        Ghost::parse("a.gst", b"PWAD").unwrap_err().to_string(),
        "a.gst: it is not a ghost file of version 1 or 2"
    );
}

#[test]
fn a_rival_starts_each_map_with_the_player_and_is_gone_once_it_has_left() {
    let content = hall(&[], |_| ());
    let mut game = finish(recording(&content), &[(RUN, 10)], 50);
    let first_time = game.last_split().unwrap().tics;
    game.skip_intermission();
    game.hold(RUN, 20);
    let rival = game.ghost().unwrap().rivals(&content).remove(0);
    for (map, tics) in [("MAP01", 10), ("MAP02", 15)] {
        let mut racer = start(&content, map, 21);
        // The tic that a level starts in is played with no commands.
        racer.hold(IDLE, u32::from(map == "MAP02"));
        racer.hold(RUN, tics);
        let world = racer.world().unwrap();
        assert_eq!(rival.figure(world).unwrap().position, world.body(PlayerId::Green).position, "{map}");
    }
    let mut loiterer = start(&content, "MAP01", 21);
    loiterer.hold(IDLE, first_time);
    assert!(rival.figure(loiterer.world().unwrap()).is_none());
}

#[test]
fn a_demo_can_be_reviewed_with_keyframes_or_without() {
    let content = load(&Wad::minimal().map("MAP01", &arena()));
    let mut game = recording(&content);
    let turning = TicCommand { turn: 256, ..RUN };
    let place = |game: &mut Game| {
        game.hold(turning, 1);
        (game.tic(), game.world().unwrap().body(PlayerId::Green).position)
    };
    let path: Vec<_> = (0..100).map(|_| place(&mut game)).collect();
    for budget in [0, 1 << 20] {
        let (mut viewer, mut seen) = (Game::new(content.clone()), Vec::new());
        viewer.set_rewind_budget(budget);
        viewer.play_demo(&demo_of(&game), &DemoFlags::default()).unwrap();
        viewer.seek(90).unwrap();
        viewer.review_demo(40, |tic, world| seen.push((tic, world.body(PlayerId::Green).position))).unwrap();
        assert_eq!((&seen[..], viewer.tic()), (&path[40..90], 90));
    }
}
