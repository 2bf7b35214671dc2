//! A machine that runs in real time for a person, whichever view shows it.

mod input;
mod orders;

use anyhow::{Result, ensure};
use breadbin_machine::Cycle;

pub use input::Arrow;
#[cfg(feature = "desktop")]
pub use input::Hold;

use super::Args;
use super::file_watch::FileWatch;
use super::joystick::Stick;
use super::keeper::Keeper;
use super::keyboard::Keyboard;
use super::notices::Notices;
use super::pace::Pace;
use super::recording::Recording;
use super::rewind::History;
use crate::disk::DiskNews;
use crate::files::shown;
use crate::interrupt::Interrupt;
use crate::open::{Program, describe_error};
use crate::options::launch;
use crate::picture::Animation;
use crate::runner::{Event, Input, Runner};
use crate::script::to_cycles;
use crate::sound::Speaker;

/// How long the machine may idle before a program starts, which gives RND a new seed at each launch.
const FIRST_IDLE_SECONDS: f64 = 15.0;
/// Less, so that a saved file is on show at once.
const LATER_IDLE_SECONDS: f64 = 3.0;
/// Time enough for the last key to be scanned and its line to be stored.
const SETTLING_FRAMES: u32 = 10;

pub struct Session {
    pub runner: Runner,
    pub notices: Notices,
    pub keyboard: Keyboard,
    pub stick: Stick,
    pub rewinding: bool,
    args: Args,
    program: Option<Program>,
    paused: bool,
    warp: bool,
    quitting: bool,
    /// How long ago the screen editor last waited for a key.
    frames_since_editing: u32,
    interrupt: Interrupt,
    pace: Pace,
    history: History,
    keeper: Keeper,
    watch: Option<FileWatch>,
    recording: Option<Recording>,
    gif: Option<Animation>,
    speaker: Option<Speaker>,
    samples: Vec<i16>,
}

/// A machine on which `program` is about to start, and the time that it idled first.
fn launch_at_random(
    args: &Args,
    program: Option<&Program>,
    most_seconds: f64,
) -> Result<(Runner, Cycle)> {
    let mut runner = args.machine.power_on(program)?;
    let idle = to_cycles(fastrand::f64() * most_seconds, runner.clock_hz());
    launch(&mut runner, program, idle)?;
    Ok((runner, idle))
}

impl Session {
    pub fn start(args: Args, program: Option<Program>) -> Result<Self> {
        let watched = program
            .as_ref()
            .and_then(|program| program.path.clone())
            .filter(|_| args.watch);
        ensure!(
            watched.is_some() || !args.watch,
            "--watch needs a file, not a bundled program"
        );
        let (runner, idle) = launch_at_random(&args, program.as_ref(), FIRST_IDLE_SECONDS)?;
        let mut session = Self {
            notices: Notices::default(),
            keyboard: Keyboard::default(),
            stick: Stick::default(),
            rewinding: false,
            paused: false,
            warp: false,
            quitting: false,
            frames_since_editing: 0,
            interrupt: Interrupt::catch()?,
            history: History::default(),
            keeper: Keeper::new(&runner),
            watch: watched.map(FileWatch::new),
            recording: args.record.as_deref().map(Recording::create).transpose()?,
            gif: None,
            speaker: Speaker::open(),
            samples: Vec::new(),
            pace: Pace::new(),
            runner,
            args,
            program,
        };
        session.begin_run(idle);
        Ok(session)
    }

    /// Whether the view should carry on.
    pub fn is_open(&self) -> bool {
        !self.quitting && !self.interrupt.requested()
    }

    /// The program's name and the modes that are on.
    pub fn status(&self) -> String {
        let name = self.program.as_ref().map(|program| program.name.as_str());
        let modes = [
            (self.paused, "paused"),
            (self.warp, "warp"),
            (self.rewinding, "rewinding"),
            (self.gif.is_some(), "recording GIF"),
            (true, "F12 for help"),
        ];
        let modes = modes
            .into_iter()
            .filter_map(|(on, mode)| on.then_some(mode));
        name.into_iter()
            .chain(["breadbin"])
            .chain(modes)
            .collect::<Vec<_>>()
            .join(" - ")
    }

    /// Sleeps until a frame is due, and gives how many are.
    pub fn wait(&mut self) -> u32 {
        self.pace.wait(self.runner.c64.config().standard)
    }

    /// Lets the time of this many frames pass.
    pub fn advance(&mut self, frames: u32) {
        if self.watch.as_mut().is_some_and(FileWatch::was_saved) {
            self.attempt(Self::run_again);
        }
        // Making up for a stall would turn a tap into a hold, which the editor repeats.
        let is_typing = self.keyboard.is_held() && self.runner.waiting().is_some();
        for _ in 0..if is_typing { 1 } else { frames } {
            if self.rewinding {
                self.rewind();
            } else if !self.paused {
                self.history.advance(&self.runner);
                while self.is_hurried() && self.pace.has_time() {
                    self.run_frame(false);
                }
                self.run_frame(true);
            }
        }
        self.attempt(Self::update_draft);
        self.attempt(|session| {
            session.recording.as_mut().map_or(Ok(()), |recording| {
                recording.save_now_and_then(&session.runner)
            })
        });
    }

    /// Keeps all that would be lost, and says where.
    pub fn close(mut self) -> Result<()> {
        self.catch_up();
        self.release_disk();
        let kept = self.keep_unsaved();
        let filmed = self.stop_gif();
        let recorded = self.recording.take().map_or(Ok(()), |recording| {
            let path = recording.finish(&self.runner)?;
            self.notices
                .tell(format!("Recorded the input in {}", shown(&path)));
            Ok(())
        });
        self.notices.print();
        kept.and(filmed).and(recorded)
    }

    /// Whether to run as fast as the host can.
    fn is_hurried(&self) -> bool {
        let has_much_to_type = self.runner.is_typing() || self.keyboard.is_behind();
        // A key is timed by the wall clock even in warp, or a tap would repeat many times over.
        let is_touched = self.keyboard.is_held() && self.keyboard.is_idle();
        let is_loading = self.runner.c64.is_drive_busy();
        !is_touched
            && (self.warp || is_loading || has_much_to_type && self.runner.waiting().is_some())
    }

    /// Runs to the end of a frame; with sound and picture only if it is `presented`.
    fn run_frame(&mut self, presented: bool) {
        self.frames_since_editing = self.frames_since_editing.saturating_add(1);
        let c64 = &mut self.runner.c64;
        c64.set_drawing(presented);
        c64.set_sample_rate(
            self.speaker
                .as_ref()
                .filter(|_| presented && !self.warp)
                .map(Speaker::sample_rate),
        );
        let (start, end) = (c64.now(), c64.next_frame());
        while let Some((at, input)) = self.keyboard.next_change(start, end) {
            self.schedule(at, input);
        }
        for input in self.stick.start_frame(&mut self.runner) {
            self.schedule(start, input);
        }
        while let Some(event) = self.runner.next_event(end) {
            self.observe(event);
        }
        if presented {
            self.present_frame();
        }
    }

    fn present_frame(&mut self) {
        self.samples.clear();
        self.runner.c64.take_samples(&mut self.samples);
        if let Some(speaker) = self
            .speaker
            .as_mut()
            .filter(|_| !self.rewinding && !self.samples.is_empty())
        {
            speaker.play(&self.samples);
        }
        if let Some(Err(error)) = self.gif.as_mut().map(|gif| gif.add(&self.runner.c64)) {
            self.gif = None;
            self.report(&error);
        }
    }

    fn schedule(&mut self, at: Cycle, input: Input) {
        if let Some(recording) = &mut self.recording {
            recording.add(&self.runner, at, &input);
        }
        self.runner.schedule(at, input);
    }

    fn observe(&mut self, event: Event) {
        self.stick.observe(&mut self.runner, event);
        self.keeper.observe(&self.runner, event);
        match event {
            Event::Error(error) if error.line.is_some() && !self.rewinding => {
                self.notices
                    .complain(describe_error(self.program.as_ref(), error, &self.runner));
            }
            Event::Waiting(_) => self.frames_since_editing = 0,
            Event::Disk => {
                let news = self.runner.take_disk_news();
                self.hear_from_drive(news);
            }
            Event::Jammed => self
                .notices
                .complain("The CPU has jammed: Ctrl+R resets, Ctrl+Z rewinds".to_owned()),
            _ => {}
        }
    }

    fn hear_from_drive(&mut self, news: Vec<DiskNews>) {
        for news in news {
            match news {
                DiskNews::Trouble(text) => self.notices.complain(text),
                DiskNews::Saved(prg) => {
                    if let Some(program) = breadbin_basic::Program::from_prg(&prg) {
                        self.keeper.saved(program);
                    }
                }
            }
        }
    }

    /// This machine will run no more, so files that its program left open are stored.
    fn release_disk(&mut self) {
        let news = self.runner.release_disk();
        self.hear_from_drive(news);
    }

    /// Lets the machine take in what has been typed, so that a command acts on all of it.
    fn catch_up(&mut self) {
        if self.frames_since_editing < SETTLING_FRAMES && !self.paused {
            while !self.keyboard.is_idle() {
                self.run_frame(false);
            }
            (1..=SETTLING_FRAMES).for_each(|frame| self.run_frame(frame == SETTLING_FRAMES));
        }
    }

    fn rewind(&mut self) {
        if let Some(earlier) = self.history.go_back() {
            self.runner.restore(earlier);
            if let Some(recording) = &mut self.recording {
                recording.rewind_to(&self.runner);
            }
            self.notices.dismiss();
            self.resume_elsewhere();
        }
    }

    /// A machine has just been launched, after idling this long.
    fn begin_run(&mut self, idle: Cycle) {
        if let Some(recording) = &mut self.recording {
            recording.restart(idle);
        }
        self.take_over_machine();
    }

    /// The machine holds another program.
    fn take_over_machine(&mut self) {
        self.history = History::default();
        self.keeper = Keeper::new(&self.runner);
        self.stick.forget_program();
        self.resume_elsewhere();
    }

    /// The machine has jumped to another moment, at which other keys were down. A state has no picture, so one is drawn.
    fn resume_elsewhere(&mut self) {
        self.keyboard = Keyboard::default();
        self.stick.unplug();
        self.schedule(self.runner.c64.now(), Input::ReleaseAll);
        self.run_frame(true);
    }

    /// Does something that may fail, and if it does tells the user and carries on.
    fn attempt(&mut self, action: impl FnOnce(&mut Self) -> Result<()>) {
        if let Err(error) = action(self) {
            self.report(&error);
        }
    }

    /// Shows an error that does not end the session.
    pub fn report(&mut self, error: &anyhow::Error) {
        self.notices.complain(format!("error: {error:#}"));
    }
}
