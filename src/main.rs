//! The game and its command line.

#[cfg(not(target_arch = "wasm32"))]
#[global_allocator]
static ALLOCATOR: vivarium::Allocator = vivarium::Allocator;

fn main() -> std::process::ExitCode {
    vivarium::main()
}
