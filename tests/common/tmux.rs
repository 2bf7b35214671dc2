//! breadbin in a real terminal: the one pane of a tmux server of its own.

use std::process::Command;

use tempfile::TempDir;

use super::{BREADBIN, Folder, eventually_holds, have_tools};

pub struct Terminal {
    /// Holds the server's socket.
    scratch: TempDir,
}

impl Terminal {
    /// Runs breadbin, and then prints `EXIT` and its code; or, without tmux, says that the running test is skipped.
    pub fn open(folder: &Folder, args: &str, (columns, rows): (u16, u16)) -> Option<Self> {
        have_tools(&["tmux"]).then(|| {
            let terminal = Self {
                scratch: TempDir::new().unwrap(),
            };
            let script = format!("trap : INT; unset DISPLAY; \"$0\" {args}; echo EXIT $?; cat");
            let (columns, rows, folder) = (
                columns.to_string(),
                rows.to_string(),
                folder.path().to_str().unwrap(),
            );
            terminal.tmux(&[
                "new-session",
                "-d",
                "-x",
                &columns,
                "-y",
                &rows,
                "-c",
                folder,
                "sh",
                "-c",
                &script,
                BREADBIN,
            ]);
            terminal
        })
    }

    pub fn type_text(&self, text: &str) {
        self.tmux(&["send-keys", "-l", "--", &text.replace('\n', "\r")]);
    }

    /// Taps keys that are named as tmux names them, such as `C-e Enter`.
    pub fn tap(&self, keys: &str) {
        self.tmux(&[vec!["send-keys"], keys.split(' ').collect()].concat());
    }

    pub fn paste(&self, text: &str) {
        self.tmux(&["set-buffer", "--", text, ";", "paste-buffer", "-p"]);
    }

    pub fn text(&self) -> String {
        self.tmux(&["capture-pane", "-p"])
    }

    /// The text with the escape sequences that colour it.
    pub fn coloured_text(&self) -> String {
        self.tmux(&["capture-pane", "-p", "-e"])
    }

    /// Waits until the terminal shows `text`, and returns all of it.
    #[track_caller]
    pub fn shows(&self, text: &str) -> String {
        eventually_holds(text, || self.text())
    }

    fn tmux(&self, args: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        tmux.args(["-u", "-f", "/dev/null", "-S"])
            .arg(self.scratch.path().join("socket"))
            .args(args);
        let output = tmux
            .env("LC_ALL", "C.UTF-8")
            .env_remove("NO_COLOR")
            .output()
            .unwrap();
        String::from_utf8(output.stdout).unwrap()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}
