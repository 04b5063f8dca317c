//! The `stackstamp` program.

/// A tree is millions of small allocations from several threads, which glibc's allocator is slow at.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    stackstamp::run(std::env::args_os())
}
