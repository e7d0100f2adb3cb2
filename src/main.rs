fn main() -> std::process::ExitCode {
    pawzles::run_command_line()
}
