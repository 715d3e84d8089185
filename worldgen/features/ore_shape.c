// The vectorised geometry of ore veins. Each lane does the same double operations, in the same
// order, as the game does for one block, so the vector width changes no result.
#include "worldgen/features/ore_shape.h"

#include "sim/base/list.h"
#include "worldgen/noise/lanes.h"

// No sphere spans more blocks than this along an axis.
enum { MAX_SPAN = 10 };

// The game compares each sphere with every later one, and drops the smaller of two if it lies
// wholly inside the larger. A sphere that has been dropped takes no further part. Here one sphere
// is compared with a vector of later ones at a time, and the outcome is worked out on bit masks.
static uint64_t outermost(const sc_ore_spheres *spheres) {
    uint64_t kept = spheres->count < 64 ? (1ULL << spheres->count) - 1 : UINT64_MAX;
    // Centres are a quarter of a block apart, and no two radii differ by more than count / 16, so
    // spheres further apart in the row than this cannot be nested.
    int32_t window = spheres->count / 4 + 1;
    for (int32_t first = 0; first + 1 < spheres->count; first++) {
        if (!(kept >> first & 1))
            continue;
        uint64_t nested = 0, larger = 0;
        for (int32_t i = first + 1; i < MIN(first + window, spheres->count - 1) + 1;
             i += SC_WIDTH) {
            sc_doubles x = spheres->x[first] - SC_READ(spheres->x, i),
                       y = spheres->y[first] - SC_READ(spheres->y, i),
                       z = spheres->z[first] - SC_READ(spheres->z, i),
                       excess = spheres->radius[first] - SC_READ(spheres->radius, i);
            nested |= sc_bits_between(x * x + y * y + z * z - excess * excess, -INFINITY, 0) << i;
            larger |= sc_bits_between(excess, -INFINITY, 0) << i;
        }
        // This sphere drops the smaller ones only up to the first larger one that encloses it. If
        // there is none, the mask of lower bits is all ones.
        uint64_t enclosing = nested & larger & kept;
        kept &= ~(nested & ((enclosing & -enclosing) - 1));
        kept &= ~((uint64_t)(enclosing != 0) << first);
    }
    return kept;
}

// The blocks that a sphere may reach along one axis. For each, `squares` has the squared distance
// from the block's middle to the sphere's centre, measured in radii.
typedef struct {
    int32_t first, count; // from the corner
    double squares[MAX_SPAN + SC_SPARE_LANES];
} span;

static inline void measure_span(span *along, double centre, double radius, int32_t corner) {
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

// A block is inside the sphere if its three squares sum to less than 1. Lanes run along y. Those
// past the end of the sphere are more than a radius away, and so add nothing.
static inline void add_sphere(sc_vein_shape *shape, const span *xs, const span *ys,
                              const span *zs) {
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

static void add(sc_vein_shape *shape, const sc_ore_spheres *spheres, uint64_t which) {
    SC_EACH_BIT (i, which) {
        span xs, ys, zs;
        measure_span(&xs, spheres->x[i], spheres->radius[i], shape->corner.x);
        measure_span(&ys, spheres->y[i], spheres->radius[i], shape->corner.y);
        measure_span(&zs, spheres->z[i], spheres->radius[i], shape->corner.z);
        add_sphere(shape, &xs, &ys, &zs);
    }
}

const sc_ore_shape_kernel SC_TARGETED(sc_ore_shape_kernel) = {outermost, add};
