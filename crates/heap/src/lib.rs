//! glibc keeps the memory that a program has freed, so one large sync would leave a home large for good. Elsewhere
//! these functions do nothing.

/// Call before the heavy work. Left alone, glibc learns from large blocks to keep up to 64 MiB for each thread, where
/// [`release`] cannot reach it.
pub fn keep_little() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for (setting, bytes) in [(libc::M_TRIM_THRESHOLD, 128 << 10), (libc::M_MMAP_THRESHOLD, 1 << 20)] {
        // SAFETY: it takes no pointer, and sets a number under the allocator's lock.
        unsafe { libc::mallopt(setting, bytes) };
    }
}

/// Hands back every free page.
pub fn release() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointer, is thread-safe, and touches only memory that is free.
    unsafe {
        libc::malloc_trim(0);
    }
}
