//! The `breadbin` command.

fn main() -> std::process::ExitCode {
    breadbin::main()
}
