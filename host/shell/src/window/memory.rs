//! Keeping the table small.

/// Has large blocks go back to the system when they are freed. Left alone, glibc soon keeps them for
/// the thread that had them, and the table would grow by 10 MB over a game.
#[allow(unsafe_code)]
pub(super) fn return_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it sets one of the allocator's own numbers, under the allocator's lock.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10);
    }
}
