//! Hints to the processor and the kernel. HashLife waits on memory more than it computes. These
//! are the engines' only `unsafe` lines.
//!
//! Without the prefetch, metacatacryst takes 1.9 times as long. Without huge pages it takes 1.1 times as long, and the
//! ark 1.3 times. Returning freed memory keeps what one engine has freed from counting against the next one's limit.

const HUGE_PAGE: usize = 2 << 20;

/// Starts loading `items[index]` into the cache.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code)]
    // SAFETY: every x86-64 has SSE, and a prefetch neither faults nor changes memory at any address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        const CACHE_LINE: usize = 64;
        let start = items.as_ptr().wrapping_add(index).cast::<i8>();
        for line in (0..size_of::<T>()).step_by(CACHE_LINE) {
            _mm_prefetch::<_MM_HINT_T0>(start.wrapping_add(line));
        }
        // An item of another size may lie across the end of a line.
        if !size_of::<T>().is_power_of_two() {
            _mm_prefetch::<_MM_HINT_T0>(start.wrapping_add(size_of::<T>() - 1));
        }
    }
}

/// Asks for huge pages beneath a fresh allocation, which spares page faults and TLB misses.
#[cfg_attr(not(target_os = "linux"), expect(unused_mut))]
pub fn with_huge_pages<T>(mut items: Vec<T>) -> Vec<T> {
    #[cfg(target_os = "linux")]
    {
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

/// Allocates for `count` items. If they fill huge pages, the vector starts with padding that aligns them to one.
pub fn at_a_huge_page<T: Default>(count: usize) -> Vec<T> {
    let most_padding = HUGE_PAGE / size_of::<T>();
    if count < most_padding || !cfg!(target_os = "linux") {
        return Vec::with_capacity(count);
    }
    let mut items = with_huge_pages(Vec::<T>::with_capacity(count + most_padding));
    items.resize_with(items.as_ptr().align_offset(HUGE_PAGE).min(most_padding), T::default);
    items
}

/// Returns freed memory to the system. glibc would keep a pattern's small blocks, while the next engine asks for large ones.
pub fn give_back_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code)]
    // SAFETY: it touches only memory that is free, and may be called at any time.
    unsafe {
        libc::malloc_trim(0);
    }
}
