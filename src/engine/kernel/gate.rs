//! AVX-512's gates of three inputs. Left to find them by itself, the compiler needs half as many instructions again.

use fearless_simd::prelude::*;

use super::Lanes;

/// Whether an odd number of the inputs are set.
pub const PARITY: i32 = 0x96;
pub const MAJORITY: i32 = 0xe8;

/// Bit `4a + 2b + c` of `TABLE` for each cell, if the processor has such gates. That is known when the caller is compiled.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn gate<const TABLE: i32, S: Simd, V: Lanes<S>>(a: V, b: V, c: V) -> Option<V> {
    use std::arch::x86_64::{__m256i, __m512i, _mm256_ternarylogic_epi64, _mm512_ternarylogic_epi64};

    use fearless_simd::{kernel, u64x4, u64x8};

    kernel!(
        #[inline(always)]
        fn half<const TABLE: i32>(avx512: Avx512, a: __m256i, b: __m256i, c: __m256i) -> __m256i {
            _mm256_ternarylogic_epi64::<TABLE>(a, b, c)
        }
    );
    kernel!(
        #[inline(always)]
        fn whole<const TABLE: i32>(avx512: Avx512, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
            _mm512_ternarylogic_epi64::<TABLE>(a, b, c)
        }
    );
    let simd = a.token();
    let avx512 = simd.level().as_avx512()?;
    macro_rules! through {
        ($gate:ident, $vector:ident) => {{
            let a = $vector::from_slice(avx512, a.as_slice()).into();
            let b = $vector::from_slice(avx512, b.as_slice()).into();
            let c = $vector::from_slice(avx512, c.as_slice()).into();
            Some(V::from_slice(simd, $vector::simd_from(avx512, $gate::<TABLE>(avx512, a, b, c)).as_slice()))
        }};
    }
    if V::LEN == 4 { through!(half, u64x4) } else { through!(whole, u64x8) }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub fn gate<const TABLE: i32, S: Simd, V: Lanes<S>>(_: V, _: V, _: V) -> Option<V> {
    None
}
