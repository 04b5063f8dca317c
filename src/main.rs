//! The `stackstamp` program.

/// A tree is millions of small allocations from several threads, which glibc's allocator is slow at.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // Clearing huge pages costs a small run a third of its time. Reading a large input turns them on again.
    #[cfg(target_os = "linux")]
    rustix::thread::disable_transparent_huge_pages(true).ok();
    stackstamp::run(std::env::args_os())
}
