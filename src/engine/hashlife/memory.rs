//! Hints to the processor and the kernel. HashLife waits on memory more than it computes, and these
//! are the project's only `unsafe` lines; docs/performance.md gives what each gains.

/// Starts loading `items[index]` into the cache.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code)]
    // SAFETY: every x86-64 has SSE, and a prefetch neither faults nor changes memory at any address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index).cast());
    }
}

/// Asks for huge pages beneath a fresh allocation, which spares page faults and TLB misses.
#[cfg_attr(not(target_os = "linux"), expect(unused_mut))]
pub fn with_huge_pages<T>(mut items: Vec<T>) -> Vec<T> {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = items.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        let length = (items.capacity() * size_of::<T>()).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if length > 0 {
            #[expect(unsafe_code)]
            // SAFETY: the range lies within the vector's allocation, and this advice changes no contents.
            unsafe {
                libc::madvise(start.wrapping_add(skipped).cast(), length, libc::MADV_HUGEPAGE);
            }
        }
    }
    items
}
