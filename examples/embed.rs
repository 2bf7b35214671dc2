//! A C64 inside another program: `cargo run --example embed`.

use breadbin::machine::{C64, Config};
use breadbin::{Event, NeverReady, Runner, free_roms};

fn main() -> Result<(), NeverReady> {
    let mut runner = Runner::new(C64::new(Config::default(), free_roms()));
    runner.boot(0)?;
    runner.type_keys(b"POKE 53280,2:PRINT \"HELLO\";STR$(8*8)\r");
    loop {
        match runner.run_until(u64::MAX) {
            Event::Printed(byte @ b' '..=b'Z') => print!("{}", char::from(byte)),
            Event::Printed(b'\r') => println!(),
            Event::Waiting(_) | Event::Jammed => break,
            _ => {}
        }
    }
    println!("The border has colour {}.", runner.c64.peek(53280) & 15);
    Ok(())
}
