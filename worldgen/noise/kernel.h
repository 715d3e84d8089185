// Sampling noise for a batch of points. kernel.c is compiled once per instruction set (a "target"),
// and one of those builds is chosen at run time. All of them give the same bits.
#pragma once

#include "sim/base/error.h"
#include "worldgen/noise/noise.h"

#include <simctl/generate.h>

// Calls X(name, sc_simd value) for each target that is built for this architecture.
#ifdef __x86_64__
#define SC_EACH_TARGET(X)                                                                          \
    X(scalar, SC_SIMD_SCALAR)                                                                      \
    X(vector128, SC_SIMD_VECTOR128) X(avx2, SC_SIMD_AVX2) X(avx512, SC_SIMD_AVX512)
#else
#define SC_EACH_TARGET(X) X(scalar, SC_SIMD_SCALAR) X(vector128, SC_SIMD_VECTOR128)
#endif

// What block coordinates are multiplied by before a noise is sampled.
typedef struct {
    double xz, y;
} sc_noise_scale;

// One target's sampling functions. Each writes a value for every point, and may write further, up
// to a whole vector, so `values` must have room for SC_LANES.
typedef struct {
    void (*perlin)(const sc_perlin_noise *perlin, const sc_points *points, double *values);
    void (*noise)(const sc_normal_noise *noise, const sc_points *points, double *values);
    void (*blended)(const sc_blended_noise *noise, const sc_points *points, double *values);
    // Only for a noise in single precision. When the game samples a whole volume, it multiplies
    // the scale by each octave's frequency first, which rounds differently from scaling the points.
    void (*in_volume)(const sc_normal_noise *noise, const sc_points *blocks, sc_noise_scale scale,
                      double *values);
} sc_noise_kernel;

// Declares the kernel that each build of kernel.c defines.
#define SC_DECLARE_KERNEL(target, simd) extern const sc_noise_kernel sc_noise_kernel_##target;
SC_EACH_TARGET(SC_DECLARE_KERNEL)

// The names that --simd accepts, indexed by sc_simd.
extern const char *const sc_simd_names[SC_SIMD_COUNT];

// Returns whether this processor can run that target.
bool sc_simd_available(sc_simd simd);

// Returns the widest target that this processor can run, which is what SC_SIMD_AUTO stands for.
sc_simd sc_simd_widest(void);

// Returns a target's kernel. The target must be available, and must not be SC_SIMD_AUTO.
const sc_noise_kernel *sc_noise_kernel_for(sc_simd simd);

// Samples a noise at one point. Where there are many points, a batch is much cheaper.
double sc_noise_at(const sc_noise_kernel *kernel, const sc_normal_noise *noise, double x, double y,
                   double z);
