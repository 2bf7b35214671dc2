//! The original lander, under other gravities.

use crate::common::Folder;

const LISTING: &str = include_str!("../../programs/gravity.bas");
/// The fall from row 1 ends beyond row 21. All is in hundredths of a row, as the readout is.
const HEIGHT: u32 = 2000;

#[test]
fn the_speed_grows_by_g_until_the_steps_add_up_to_the_height() {
    for (g, steps) in [(4, 32), (2, 45), (1, 63)] {
        let fallen_after = |steps: u32| g * steps * (steps + 1) / 2;
        assert!(fallen_after(steps - 1) <= HEIGHT && fallen_after(steps) > HEIGHT);

        let listing = LISTING.replace("G=0.02", &format!("G=0.0{g}"));
        let ran = Folder::with("g.bas", &listing).run(["exec", "g.bas"]);
        let speeds: Vec<u32> = (ran.exits(0).lines())
            .filter_map(|line| line.strip_prefix("SPEED:")?.trim().parse().ok())
            .collect();
        assert_eq!(speeds, Vec::from_iter((0..steps).map(|step| g * step)));
    }
}
