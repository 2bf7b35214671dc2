//! However time is cut up, and whatever is left out, a program sees the same chip.

use fastrand::Rng;

use super::*;

const SEEDS: u64 = 48;
const FRAMES: u64 = 3;

/// A chip that is caught up only when its forecasts demand it, as the machine does.
struct Lazy {
    bench: Bench,
    stall: Range<Cycle>,
    irq: Cycle,
    on_show: u64,
}

impl Lazy {
    fn new(bench: &Bench, drawing: bool) -> Self {
        let mut lazy = Self {
            bench: bench.clone(),
            stall: 0..0,
            irq: 0,
            on_show: 0,
        };
        lazy.bench.vic.set_drawing(drawing);
        lazy.plan();
        lazy
    }

    fn plan(&mut self) {
        let vic = &self.bench.vic;
        (self.stall, self.irq, self.on_show) =
            (vic.next_stall(), vic.next_irq(), vic.graphics_on_show());
    }

    fn attend(&mut self, now: Cycle) {
        if now >= self.stall.end.min(self.irq) {
            self.bench.catch_up(now);
            self.plan();
        }
    }

    fn perform(&mut self, now: Cycle, action: Action) -> u8 {
        let vic = &self.bench.vic;
        let can_wait = match action {
            Action::Read(register) => vic.can_read_late(register),
            Action::Write(register, _) => vic.can_write_late(register, now),
            Action::Poke(address, _) => self.on_show >> (address / 256) & 1 == 0,
            Action::OpenBus => vic.can_foresee_fetches(),
            Action::LightPen(_) => false,
        };
        if !can_wait || now >= self.stall.start {
            self.bench.catch_up(now);
        }
        let value = action.perform(&mut self.bench, now);
        match action {
            Action::Read(register) if !self.bench.vic.affects_forecasts(register, false) => {}
            Action::Write(register, _) if !self.bench.vic.affects_forecasts(register, true) => {}
            Action::Poke(..) | Action::OpenBus => {}
            _ => self.plan(),
        }
        value
    }
}

#[derive(Clone, Copy, Debug)]
enum Action {
    Read(u8),
    Write(u8, u8),
    Poke(usize, u8),
    LightPen(bool),
    OpenBus,
}

impl Action {
    fn random(rng: &mut Rng, line: u16, with_sprites: bool) -> Self {
        let soon = line as u8 ^ rng.u8(..4);
        match rng.u8(..24) {
            0..3 => Self::Write(CONTROL_Y, rng.u8(..) | (0x10 * u8::from(rng.u8(..8) > 0))),
            3 => Self::Write(CONTROL_X, rng.u8(..)),
            4 => Self::Write(2 * rng.u8(..8) + 1, soon),
            5 => Self::Write(RASTER, soon),
            6 => Self::Write(SPRITE_TALL, rng.u8(..)),
            7..9 => Self::Write(IRQ_LATCH, rng.u8(..)),
            9..12 => {
                Self::Read([IRQ_LATCH, SPRITE_COLLISIONS, BACKGROUND_COLLISIONS][rng.usize(..3)])
            }
            12 => Self::Read(rng.u8(..REGISTER_COUNT)),
            13 => Self::LightPen(rng.bool()),
            14 | 19 => Self::OpenBus,
            15 => Self::Poke([0x3fff, 0x39ff][rng.usize(..2)], rng.u8(..)),
            16..19 => Self::Poke(rng.usize(..0x4000), rng.u8(..)),
            _ => match rng.u8(..=SPRITE_COLOUR_7) {
                SPRITE_ENABLE if !with_sprites => Self::OpenBus,
                register => Self::Write(register, rng.u8(..)),
            },
        }
    }

    fn perform(self, bench: &mut Bench, now: Cycle) -> u8 {
        match self {
            Self::Read(register) => {
                let peeked = bench.vic.peek(register, now);
                assert_eq!(bench.vic.read(register, now), peeked);
                return peeked;
            }
            Self::OpenBus => return bench.fetch_at(now),
            Self::Write(register, value) => bench.vic.write(register, value, now),
            Self::Poke(address, value) => bench.ram[address] = value,
            Self::LightPen(low) => bench.vic.set_light_pen(low),
        }
        0
    }
}

fn random_bench(rng: &mut Rng, model: Model) -> Bench {
    let mut bench = Bench::new(model, [Standard::Pal, Standard::Ntsc][rng.usize(..2)]);
    rng.fill(&mut bench.ram);
    rng.fill(&mut bench.colour);
    bench.has_chargen = rng.bool();
    bench
}

#[test]
fn lazy_running_equals_stepping() {
    for seed in 0..SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let model = [Model::C64, Model::C64c][rng.usize(..2)];
        let mut stepped = random_bench(rng, model);
        let mut lazies = [true, false].map(|drawing| Lazy::new(&stepped, drawing));
        let (pause, with_sprites) = ([2, 6, 40, 300, 1000][rng.usize(..5)], rng.u8(..3) > 0);
        for now in 1..FRAMES * Cycle::from(stepped.vic.standard.cycles_per_frame()) {
            let is_frame_complete = now == stepped.vic.next_frame();
            stepped.catch_up(now);
            let action = (rng.u32(..pause) == 0)
                .then(|| Action::random(rng, stepped.vic.line, with_sprites));
            let lines = (stepped.vic.next_stall().contains(&now), stepped.vic.irq());
            let value = action.map(|action| action.perform(&mut stepped, now));
            for lazy in &mut lazies {
                lazy.attend(now);
                assert_eq!(
                    (lazy.stall.contains(&now), lazy.bench.vic.irq()),
                    lines,
                    "seed {seed} at {now}"
                );
                assert_eq!(
                    action.map(|action| lazy.perform(now, action)),
                    value,
                    "seed {seed} at {now}: {action:?}"
                );
            }
            if is_frame_complete || rng.u32(..2000) == 0 {
                let drawn = &mut lazies[0].bench;
                drawn.catch_up(now);
                assert!(drawn.vic == stepped.vic, "seed {seed} at {now}");
                assert!(
                    drawn.vic.frame() == stepped.vic.frame(),
                    "seed {seed} at {now}"
                );
            }
        }
    }
}

/// Changing a colour and changing it back at once forces the dots around it to be shifted out one by one.
#[test]
fn single_dots_equal_whole_cells_and_sprites() {
    for seed in 0..SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let mut whole = random_bench(rng, Model::C64);
        for register in (0..=SPRITE_COLOUR_7).filter(|&register| register != IRQ_ENABLE) {
            whole.write(&[(register, rng.u8(..))]);
        }
        whole.write(&[(CONTROL_Y, ROWS | rng.u8(..) & (BITMAP | EXTENDED))]);
        let mut cut = whole.clone();
        for now in (1..whole.vic.next_frame()).step_by(rng.usize(1..6)) {
            cut.catch_up(now);
            for register in [BACKGROUND_0, SHARED_COLOUR_0] {
                let colour = cut.read(register);
                cut.write(&[(register, !colour), (register, colour)]);
            }
        }
        assert!(
            cut.finish_frame().vic.frame() == whole.finish_frame().vic.frame(),
            "seed {seed}"
        );
        for register in [SPRITE_COLLISIONS, BACKGROUND_COLLISIONS] {
            assert_eq!(cut.read(register), whole.read(register), "seed {seed}");
        }
    }
}

#[test]
fn a_restored_chip_carries_on_alike() {
    let mut bench = Bench::pal();
    bench
        .fill_pattern(0x81)
        .place_sprite(0, 100, 100)
        .at(110, 20)
        .write(&[(0, 120), (BACKGROUND_0, 2)]);
    let mut restored = bench.clone();
    let now = bench.vic.now();
    let saved = breadbin_state::save(|fields| bench.vic.clone().fields(fields, now));
    restored.vic = Vic::new(Model::C64, Standard::Pal);
    breadbin_state::load(&saved, |fields| restored.vic.fields(fields, now)).unwrap();
    restored.vic.set_drawing(true);
    assert!(restored.finish_frame().finish_frame().vic == bench.finish_frame().finish_frame().vic);
    assert!(restored.vic.frame() == bench.vic.frame());
}
