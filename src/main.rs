//! The `stackstamp` program.

/// A tree is millions of small allocations from several threads, which the system's allocator is slow at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    stackstamp::run(std::env::args_os())
}
