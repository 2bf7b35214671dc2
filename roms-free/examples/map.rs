//! Prints where each routine of the firmware lies, and how much room is left.

fn main() {
    print!("{}", breadbin_roms_free::MAP);
}
