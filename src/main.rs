//! The `stackstamp` program.

/// A tree is millions of small allocations from several threads, which glibc's allocator is slow at.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Clearing huge pages would cost a small run a third of its time, so they stay off until a large input is read.
/// This runs before `main`, since Rust's runtime already allocates.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the function makes one system call, which needs nothing to be set up")]
#[unsafe(link_section = ".init_array")]
#[used]
static START_WITH_SMALL_PAGES: extern "C" fn() = {
    extern "C" fn start() {
        rustix::thread::disable_transparent_huge_pages(true).ok();
    }
    start
};

fn main() -> std::process::ExitCode {
    stackstamp::run(std::env::args_os())
}
