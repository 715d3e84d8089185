// Chooses at run time among the builds of kernel.c, by what the processor supports.
#include "worldgen/noise/kernel.h"

const char *const sc_simd_names[SC_SIMD_COUNT] = {"auto", "scalar", "vector128", "avx2", "avx512"};

bool sc_simd_available(sc_simd simd) {
#ifdef __x86_64__
    if (simd == SC_SIMD_AVX2)
        return __builtin_cpu_supports("avx2");
    if (simd == SC_SIMD_AVX512)
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw");
#endif
    return simd <= SC_SIMD_VECTOR128;
}

sc_simd sc_simd_widest(void) {
    sc_simd simd = SC_SIMD_COUNT - 1;
    while (!sc_simd_available(simd))
        simd--;
    return simd;
}

#define KERNEL_ENTRY(target, simd) [simd] = &sc_noise_kernel_##target,

const sc_noise_kernel *sc_noise_kernel_for(sc_simd simd) {
    static const sc_noise_kernel *const kernels[SC_SIMD_COUNT] = {SC_EACH_TARGET(KERNEL_ENTRY)};
    assert(kernels[simd] && sc_simd_available(simd));
    return kernels[simd];
}

double sc_noise_at(const sc_noise_kernel *kernel, const sc_normal_noise *noise, double x, double y,
                   double z) {
    sc_points point = {.x = {x}, .y = {y}, .z = {z}, .count = 1};
    double values[SC_LANES];
    kernel->noise(noise, &point, values);
    return values[0];
}
