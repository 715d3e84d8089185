// Times each step of the chunk ladder on a square of finished chunks. Usage: PACK SEED SIDE.
//
// Each line of output has a step's name and then, for one chunk: its microseconds, those of its
// floor, its noise samples and the bytes that it hashes. The floor estimates the least that the
// step could take: the time of just its samples, its hashing and one copy of its blocks.
//
// The linker's --wrap routes calls through here, so the engine itself has no clock or counter.
// cmake/step_times.cmake lists the symbols.
#include "corpus/digests/digest.h"
#include "worldgen/ladder/steps.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

// Two more entries follow the steps of the ladder: making digests, and whatever is in no step.
enum { DIGESTS = SC_CHUNK_STEPS, ELSEWHERE, STEPS };

typedef struct {
    double seconds, runs, samples, hashed_bytes, block_bytes;
} step_totals;

static step_totals totals[STEPS], *current = &totals[ELSEWHERE];

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void start_timing(int step) {
    current = &totals[step];
    current->seconds -= now();
}

static void stop_timing(const sc_chunk *chunk) {
    current->seconds += now();
    current->runs++;
    for (int32_t i = 0; i < chunk->section_count; i++)
        current->block_bytes += chunk->sections[i].blocks ? sizeof(sc_state[SC_SECTION_BLOCKS]) : 0;
    current = &totals[ELSEWHERE];
}

void __real_sc_run_step(sc_worker_context *worker, const sc_step_input *window);
void __wrap_sc_run_step(sc_worker_context *worker, const sc_step_input *window) {
    // A read of a distant chunk can run steps in the middle of another step, whose clock stops
    // meanwhile.
    step_totals *outer = current;
    bool is_nested = outer != &totals[ELSEWHERE];
    if (is_nested)
        outer->seconds += now();
    start_timing(window->step);
    __real_sc_run_step(worker, window);
    stop_timing(window->own->chunk);
    if (is_nested)
        start_timing((int)(outer - totals));
}

void __real_sc_hasher_add(sc_hasher *hasher, const void *bytes, size_t size);
void __wrap_sc_hasher_add(sc_hasher *hasher, const void *bytes, size_t size) {
    current->hashed_bytes += (double)size;
    __real_sc_hasher_add(hasher, bytes, size);
}

// Wraps each target's noise kernel in one that counts samples. A sample is one octave at one point.
// The blended noise may need one of its limit noises or both, and only one is counted.
#define COUNT_SAMPLES(target, simd)                                                                \
    extern const sc_noise_kernel __real_sc_noise_kernel_##target;                                  \
    static void perlin_##target(const sc_perlin_noise *noise, const sc_points *at,                 \
                                double *values) {                                                  \
        current->samples += at->count * noise->count;                                              \
        __real_sc_noise_kernel_##target.perlin(noise, at, values);                                 \
    }                                                                                              \
    static void noise_##target(const sc_normal_noise *noise, const sc_points *at,                  \
                               double *values) {                                                   \
        current->samples += at->count * (noise->first.count + noise->second.count);                \
        __real_sc_noise_kernel_##target.noise(noise, at, values);                                  \
    }                                                                                              \
    static void blend_##target(const sc_blended_noise *noise, const sc_points *at, double *out) {  \
        current->samples += at->count * (noise->main.count + noise->lower_limit.count);            \
        __real_sc_noise_kernel_##target.blended(noise, at, out);                                   \
    }                                                                                              \
    static void volume_##target(const sc_normal_noise *noise, const sc_points *at,                 \
                                sc_noise_scale scale, double *values) {                            \
        current->samples += at->count * (noise->first.count + noise->second.count);                \
        __real_sc_noise_kernel_##target.in_volume(noise, at, scale, values);                       \
    }                                                                                              \
    const sc_noise_kernel __wrap_sc_noise_kernel_##target = {perlin_##target, noise_##target,      \
                                                             blend_##target, volume_##target};
SC_EACH_TARGET(COUNT_SAMPLES)

static bool digest(void *context, const sc_chunk *chunk, sc_error *error) {
    start_timing(DIGESTS);
    g_free(sc_digest_chunk(chunk, NULL));
    stop_timing(chunk);
    return true;
}

static double seconds_per_sample(void) {
    enum { BATCHES = 20000 };
    sc_arena arena = {0};
    sc_random random = sc_random_seeded(SC_RANDOM_XOROSHIRO, 1);
    sc_noise_parameters shape = {
        .first_octave = -8, .count = 8, .amplitudes = {1, 1, 1, 1, 1, 1, 1, 1}};
    sc_perlin_noise noise = sc_perlin_noise_draw(&arena, &random, &shape, SC_OCTAVES_BY_NAME);
    sc_points points = {.count = SC_LANES};
    for (int i = 0; i < SC_LANES; i++)
        points.x[i] = points.y[i] = points.z[i] = i * 4;
    double values[SC_LANES], start = now();
    for (int i = 0; i < BATCHES; i++)
        sc_noise_kernel_for(sc_simd_widest())->perlin(&noise, &points, values);
    sc_arena_free(&arena);
    return (now() - start) / BATCHES / SC_LANES / shape.count;
}

// Measures hashing or copying, in pieces about the size of a chunk's blocks.
static double seconds_per_byte(bool hashed) {
    enum { PIECE = 1 << 16, PIECES = 1000 };
    static uint8_t from[PIECE], to[PIECE];
    // The volatile pointer keeps the compiler from removing the copies.
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    double start = now();
    for (int i = 0; i < PIECES; i++)
        if (hashed)
            sc_sha256(from, PIECE);
        else
            copy(to, from, PIECE);
    return (now() - start) / PIECES / PIECE;
}

static void print_totals(void) {
    static const char *const names[STEPS] = {[SC_STEP_BIOMES] = "biomes",
                                             [SC_STEP_NOISE] = "noise",
                                             [SC_STEP_SURFACE] = "surface",
                                             [SC_STEP_CARVERS] = "carvers",
                                             [SC_STEP_DECORATED] = "features",
                                             [SC_STEP_MERGED] = "merge",
                                             [SC_STEP_LIT] = "light",
                                             [SC_STEP_FINISHED] = "spawn",
                                             [DIGESTS] = "digests"};
    double sample = seconds_per_sample(), hashed = seconds_per_byte(true),
           copied = seconds_per_byte(false);
    for (int step = 0; step < STEPS; step++) {
        step_totals sum = totals[step];
        double least = sum.samples * sample + sum.hashed_bytes * hashed + sum.block_bytes * copied;
        if (names[step])
            printf("%s %.1f %.1f %.0f %.0f\n", names[step], sum.seconds / sum.runs * 1e6,
                   least / sum.runs * 1e6, sum.samples / sum.runs, sum.hashed_bytes / sum.runs);
    }
}

int main(int count, char **arguments) {
    if (count != 4)
        return 2;
    sc_error error = {0};
    const char *packs[] = {arguments[1], NULL};
    sc_generator_options options = sc_default_generator_options();
    options.packs = packs;
    options.seed = sc_parse_seed(arguments[2]);
    g_autoptr(sc_generator) generator = sc_generator_create(&options, &error);
    sc_job job = sc_default_job();
    job.area.max.x = job.area.max.z = (int32_t)strtol(arguments[3], NULL, 10) - 1;
    job.threads = 1;
    job.sink = digest;
    if (!generator || !sc_generate(generator, &job, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    print_totals();
    return 0;
}
