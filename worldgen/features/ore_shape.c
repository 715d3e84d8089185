#include "worldgen/features/ore_shape.h"

#include "sim/base/list.h"
#include "worldgen/noise/lanes.h"

// No ball is wider than this, in blocks.
enum { WIDEST = 10 };

static uint64_t outermost(const sc_ore_spheres *balls) {
    uint64_t kept = balls->count < 64 ? (1ULL << balls->count) - 1 : UINT64_MAX;
    // Balls are a quarter of a block apart, and no two radii differ by more than count / 16.
    int32_t window = balls->count / 4 + 1;
    for (int32_t first = 0; first + 1 < balls->count; first++) {
        if (!(kept >> first & 1))
            continue;
        uint64_t nested = 0, larger = 0;
        for (int32_t i = first + 1; i < MIN(first + window, balls->count - 1) + 1; i += SC_WIDTH) {
            sc_doubles x = balls->x[first] - SC_READ(balls->x, i),
                       y = balls->y[first] - SC_READ(balls->y, i),
                       z = balls->z[first] - SC_READ(balls->z, i),
                       excess = balls->radius[first] - SC_READ(balls->radius, i);
            nested |= sc_bits_between(x * x + y * y + z * z - excess * excess, -INFINITY, 0) << i;
            larger |= sc_bits_between(excess, -INFINITY, 0) << i;
        }
        // It swallows the smaller ones only until a larger one swallows it.
        uint64_t swallowers = nested & larger & kept;
        kept &= ~(nested & ((swallowers & -swallowers) - 1));
        kept &= ~((uint64_t)(swallowers != 0) << first);
    }
    return kept;
}

// The blocks that a ball may reach along one axis, and their squared distances in radii.
typedef struct {
    int32_t first, count; // from the corner
    double squares[WIDEST + SC_SPARE_LANES];
} span;

static inline void measure(span *along, double centre, double radius, int32_t corner) {
    static const double middles[] = {0.5, 1.5, 2.5,  3.5,  4.5,  5.5,  6.5,  7.5,
                                     8.5, 9.5, 10.5, 11.5, 12.5, 13.5, 14.5, 15.5};
    int32_t first = MAX((int32_t)floor(centre - radius), corner);
    along->first = first - corner;
    along->count = MAX((int32_t)floor(centre + radius) - first, 0) + 1;
    for (int32_t i = 0; i < along->count; i += SC_WIDTH) {
        sc_doubles away = ((double)first + SC_READ(middles, i) - centre) / radius;
        SC_AT(along->squares, i) = away * away;
    }
}

// Lanes run along y. Those past the ball are more than a radius away, and so stay empty.
static inline void add_one(sc_vein_shape *shape, const span *xs, const span *ys, const span *zs) {
    for (int32_t y = 0; y < ys->count; y += SC_WIDTH) {
        for (int32_t x = 0; x < xs->count; x++) {
            sc_doubles across = xs->squares[x] + SC_READ(ys->squares, y);
            sc_words rows = {0}, bit = rows + ((uint64_t)1 << zs->first);
            for (int32_t z = 0; z < zs->count; z++, bit += bit)
                rows |= (sc_words)(across + zs->squares[z] < 1.0) & bit;
            *(sc_words *)&shape->rows[xs->first + x][ys->first + y] |= rows;
        }
    }
}

static void add(sc_vein_shape *shape, const sc_ore_spheres *balls, uint64_t which) {
    SC_EACH_BIT (i, which) {
        span xs, ys, zs;
        measure(&xs, balls->x[i], balls->radius[i], shape->corner.x);
        measure(&ys, balls->y[i], balls->radius[i], shape->corner.y);
        measure(&zs, balls->z[i], balls->radius[i], shape->corner.z);
        add_one(shape, &xs, &ys, &zs);
    }
}

const sc_ore_shape_kernel SC_TARGETED(sc_ore_shape_kernel) = {outermost, add};
