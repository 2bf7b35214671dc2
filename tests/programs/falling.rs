//! Three balls.

use breadbin::machine::Key;

use crate::game::{Game, play, play_changed};

const STEP: u16 = 100;
const ASKING_AGAIN: u16 = 510;

#[derive(Clone, Copy)]
struct Ball {
    y: f64,
    v: f64,
}

impl Ball {
    fn accelerate(&mut self) {
        self.v -= 0.5;
        self.y += self.v;
    }
}

/// Follows one drop to its end, and gives the third ball.
fn follow_drop(game: &mut Game) -> Ball {
    let mut steady = 150.0;
    let [mut falling, mut landing] = [Ball { y: steady, v: 0.0 }; 2];
    while game.run_to(&[STEP, ASKING_AGAIN]) == STEP {
        game.has(&[("Y1", steady), ("Y2", falling.y), ("V2", falling.v)]);
        game.has(&[("Y3", landing.y), ("V3", landing.v)]);
        game.draws(2, (256.0, 150.0 - landing.y / 2.0));

        steady -= 4.0;
        falling.accelerate();
        if landing.y < -80.0 {
            landing.v = 0.5;
        }
        landing.accelerate();
    }
    assert!(steady < -180.0, "the first ball stopped on the stage");
    landing
}

#[test]
fn one_ball_is_steady_one_accelerates_and_one_comes_to_rest() {
    play("falling", |game| {
        let landed = follow_drop(game);
        assert_eq!((landed.y, landed.v), (-82.5, 0.0));
    });
}

#[test]
fn space_drops_them_again() {
    play("falling", |game| {
        follow_drop(game);
        game.shows("SPACE: AGAIN");
        game.set_key(Key::Space, true);
        game.run_to(&[600]);
        game.set_key(Key::Space, false);
        assert_eq!(follow_drop(game).y, -82.5);
    });
}

#[test]
fn other_gravity_is_drawn_without_an_error() {
    for gravity in ["GRAVITY=-.1", "GRAVITY=-20", "GRAVITY=1"] {
        play_changed("falling", &[("GRAVITY=-.5", gravity)], |game| {
            game.run_to(&[ASKING_AGAIN]);
            game.shows("SPACE: AGAIN");
        });
    }
}
