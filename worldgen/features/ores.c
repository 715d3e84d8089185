// Ores: veins, scatters and single replacements.
#include "worldgen/features/ore_shape.h"
#include "worldgen/features/types.h"

enum { KEPT = UINT16_MAX };

typedef struct {
    sc_rule_test test;
    sc_state state;
} target;

typedef struct {
    target *targets;
    int32_t target_count, size;
    float discard_chance; // beside air
    const sc_ore_shape_kernel *kernel;
    const sc_state *replacements; // by block, or KEPT; NULL if more than the block decides
} ore;

static ore *read_targets(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    const cJSON *entries = sc_doc_array(doc, json, "targets"), *entry;
    ore *made = SC_NEW_SETTINGS(loader, ore);
    made->targets = SC_ARENA_NEW(loader->arena, target, (size_t)cJSON_GetArraySize(entries));
    cJSON_ArrayForEach (entry, entries) {
        target *next = &made->targets[made->target_count++];
        next->test = sc_doc_rule_test(loader->packs, doc, entry, "target");
        next->state = sc_doc_state(doc, entry, "state");
    }
    return made;
}

static const void *read_replacement(sc_feature_loader *loader, const sc_doc *doc,
                                    const cJSON *json) {
    return read_targets(loader, doc, json);
}

static const sc_state *tabulate(sc_arena *arena, const ore *self) {
    sc_state *table =
        memset(SC_ARENA_NEW(arena, sc_state, SC_BLOCK_COUNT), 0xFF, SC_BLOCK_COUNT * sizeof *table);
    for (int32_t i = self->target_count - 1; i >= 0; i--) {
        const target *next = &self->targets[i];
        if (next->test.is_random || next->test.state >= 0 ||
            sc_state_has(next->state, SC_HAS_BLOCK_ENTITY))
            return NULL;
        for (size_t word = 0; word < G_N_ELEMENTS(next->test.blocks.bits); word++)
            SC_EACH_BIT (bit, next->test.blocks.bits[word])
                if (word * 64 + bit < SC_BLOCK_COUNT)
                    table[word * 64 + bit] = next->state;
    }
    return table;
}

#define KERNEL_ENTRY(target, simd) [simd] = &sc_ore_shape_kernel_##target,

static const void *read_ore(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    static const sc_ore_shape_kernel *const kernels[SC_SIMD_COUNT] = {SC_EACH_TARGET(KERNEL_ENTRY)};
    ore *made = read_targets(loader, doc, json);
    made->size = sc_doc_int(doc, json, "size", 0, SC_MAX_ORE_SPHERES);
    made->discard_chance = sc_doc_chance(doc, json, "discard_chance_on_air_exposure");
    made->kernel = kernels[loader->simd];
    made->replacements = made->discard_chance > 0 ? NULL : tabulate(loader->arena, made);
    return made;
}

static bool is_discarded(const sc_worldgen_level *level, float chance, sc_random *random,
                         sc_pos pos) {
    if (chance < 1 && sc_random_float(random) >= chance)
        return false;
    SC_EACH_SIDE (side)
        if (sc_worldgen_is_air(level, sc_step(pos, side)))
            return true;
    return false;
}

static inline bool replace(sc_worldgen_level *level, const ore *self, sc_random *random, sc_pos pos,
                           unsigned flags) {
    sc_state old = sc_worldgen_get_block(level, pos);
    for (const target *next = self->targets; next < self->targets + self->target_count; next++)
        if (sc_rule_test_passes(&next->test, old, random) &&
            !(self->discard_chance > 0 && is_discarded(level, self->discard_chance, random, pos)))
            return sc_worldgen_write(level, pos, next->state, flags);
    return false;
}

typedef struct {
    sc_worldgen_level *level;
    const ore *settings;
    sc_random *random;
    sc_block_box box;
    sc_vein_shape shape;
    bool has_placed;
} vein;

static bool reaches_ground(const sc_worldgen_level *level, sc_block_box box) {
    if (!level->is_live && box.low.y > level->highest_ground &&
        sc_worldgen_can_write(level, box.low) && sc_worldgen_can_write(level, box.high))
        return false;
    for (int32_t x = box.low.x; x <= box.high.x; x++)
        for (int32_t z = box.low.z; z <= box.high.z; z++)
            if (box.low.y <= sc_worldgen_height(level, SC_OCEAN_FLOOR_WG, x, z))
                return true;
    return false;
}

static uint64_t *row_at(sc_vein_shape *shape, int32_t x, int32_t y) {
    return &shape->rows[x - shape->corner.x][y - shape->corner.y];
}

static void fill_row(vein *self, int32_t x, int32_t y, uint64_t row) {
    SC_EACH_BIT (bit, sc_worldgen_holds_y(self->level, y) ? row : 0) {
        sc_pos pos = {x, y, self->shape.corner.z + (int32_t)bit};
        if (sc_worldgen_can_write(self->level, pos))
            self->has_placed |= replace(self->level, self->settings, self->random, pos,
                                        SC_KEEP_HEIGHTS | SC_SILENTLY);
    }
}

// In the game's order: each ball tries the blocks that no earlier one has.
static void fill_in_order(vein *self, const sc_ore_spheres *balls, uint64_t kept) {
    uint32_t tried[SC_VEIN_WIDTH][SC_VEIN_DEPTH] = {0};
    sc_pos corner = self->shape.corner;
    SC_EACH_BIT (i, kept) {
        self->settings->kernel->add(&self->shape, balls, 1ULL << i);
        double radius = balls->radius[i];
        int32_t last_x = sc_floor(balls->x[i] + radius), last_y = sc_floor(balls->y[i] + radius),
                first_y = MAX(sc_floor(balls->y[i] - radius), corner.y);
        for (int32_t x = MAX(sc_floor(balls->x[i] - radius), corner.x); x <= last_x; x++) {
            for (int32_t y = first_y; y <= last_y; y++) {
                uint32_t *old = &tried[x - corner.x][y - corner.y],
                         row = (uint32_t)*row_at(&self->shape, x, y);
                if (row != *old)
                    fill_row(self, x, y, row & ~*old);
                *old = row;
            }
        }
    }
}

// A row is nearly always one run, or none. It writes up to 16 indices past those that it counts.
static inline size_t list_row(uint16_t *indices, int32_t first, uint32_t row) {
    typedef uint16_t eight __attribute__((vector_size(16), aligned(2), may_alias));
    const eight steps = {0, 16, 32, 48, 64, 80, 96, 112};
    size_t count = 0;
    do {
        int z = __builtin_ctz(row | 0x10000), length = __builtin_ctz(~(row >> z));
        eight run = steps + (uint16_t)(first + z * 16);
        *(eight *)(indices + count) = run;
        *(eight *)(indices + count + 8) = run + 128;
        count += (size_t)length;
        row &= ~0U << (z + length);
    } while (row);
    return count;
}

// The blocks of one section, listed before any is looked at, so that no branch depends on them.
static size_t list_blocks(vein *self, sc_block_box part, uint16_t *indices) {
    size_t count = 0;
    for (int32_t x = part.low.x; x <= part.high.x; x++) {
        for (int32_t y = part.low.y; y <= part.high.y; y++) {
            uint64_t row = *row_at(&self->shape, x, y) << 16 >>
                           ((part.low.z & ~15) + 16 - self->shape.corner.z);
            count += list_row(indices + count, sc_block_index(x, y, 0), (uint32_t)row & 0xFFFF);
        }
    }
    return count;
}

static void fill_section(vein *self, sc_block_box part) {
    uint16_t indices[SC_SECTION_BLOCKS + 16];
    size_t count = list_blocks(self, part, indices), placed = 0;
    if (count == 0)
        return;
    sc_block_edits *log;
    sc_state *blocks = self->level->writer->expose(self->level, part.low, &log);
    const sc_state *replacements = self->settings->replacements;
    for (size_t i = 0; i < count; i++) {
        uint16_t index = indices[placed] = indices[i];
        sc_state old = blocks[index], state = replacements[sc_state_block[old]];
        blocks[index] = state == KEPT ? old : state;
        placed += state != KEPT;
    }
    self->has_placed |= placed > 0;
    if (!log || placed == 0)
        return;
    if (log->count + placed > log->capacity)
        log->items = g_renew(sc_block_edit, log->items, log->capacity = 2 * (log->count + placed));
    sc_block_edit *edits = log->items + log->count;
    for (size_t i = 0; i < placed; i++)
        edits[i] = (sc_block_edit){(int16_t)((part.low.y & ~15) + (indices[i] >> 8)),
                                   (uint8_t)indices[i], blocks[indices[i]]};
    log->count += placed;
}

static sc_block_box box_of(const vein *self, const sc_ore_spheres *balls, uint64_t kept) {
    const double *centres[] = {balls->x, balls->y, balls->z};
    double low[] = {INFINITY, INFINITY, INFINITY}, high[] = {-INFINITY, -INFINITY, -INFINITY};
    SC_EACH_BIT (i, kept) {
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = MIN(low[axis], centres[axis][i] - balls->radius[i]);
            high[axis] = MAX(high[axis], centres[axis][i] + balls->radius[i]);
        }
    }
    sc_pos least = self->box.low;
    return (sc_block_box){{MAX(sc_floor(low[0]), least.x), MAX(sc_floor(low[1]), least.y),
                           MAX(sc_floor(low[2]), least.z)},
                          {sc_floor(high[0]), sc_floor(high[1]), sc_floor(high[2])}};
}

// Where no block's fate depends on another's, their order does not matter.
static void fill_at_once(vein *self) {
    sc_block_box box = self->box;
    box.low.y = MAX(box.low.y, self->level->min_y);
    box.high.y = MIN(box.high.y, self->level->end_y - 1);
    for (sc_pos at = box.low; at.y <= box.high.y; at.y = (at.y | 15) + 1)
        for (at.x = box.low.x; at.x <= box.high.x; at.x = (at.x | 15) + 1)
            for (at.z = box.low.z; at.z <= box.high.z; at.z = (at.z | 15) + 1)
                if (sc_worldgen_can_write(self->level, at))
                    fill_section(self, (sc_block_box){at,
                                                      {MIN(at.x | 15, box.high.x),
                                                       MIN(at.y | 15, box.high.y), at.z | 15}});
}

static bool fill_vein(sc_worldgen_level *level, const ore *settings, sc_random *random,
                      sc_block_box box, const sc_ore_spheres *balls) {
    vein self;
    self.level = level;
    self.settings = settings;
    self.random = random;
    self.box = box;
    self.box.high.x = MIN(box.high.x, box.low.x + SC_VEIN_WIDTH - 1);
    self.shape.corner = box.low;
    self.has_placed = false;
    memset(self.shape.rows, 0, (size_t)(self.box.high.x - box.low.x + 1) * sizeof *self.shape.rows);
    uint64_t kept = settings->kernel->outermost(balls);
    if (settings->replacements && level->is_exposed) {
        settings->kernel->add(&self.shape, balls, kept);
        self.box = box_of(&self, balls, kept);
        fill_at_once(&self);
    } else {
        fill_in_order(&self, balls, kept);
    }
    return self.has_placed;
}

static bool place_vein(sc_worldgen_level *level, const void *settings, sc_random *random,
                       sc_pos origin) {
    int32_t size = ((const ore *)settings)->size;
    float angle = sc_random_float(random) * SC_PI_FLOAT, half_length = (float)size / 8.0F;
    int32_t thickness = (int32_t)ceilf((half_length + 1.0F) / 2.0F),
            reach = (int32_t)ceilf(half_length) + thickness;
    double first_y = origin.y + sc_random_below(random, 3) - 2,
           last_y = origin.y + sc_random_below(random, 3) - 2;
    sc_block_box box = {sc_offset(origin, -reach, -2 - thickness, -reach),
                        sc_offset(origin, reach, thickness, reach)};
    if (!reaches_ground(level, box))
        return false;
    double x = sc_fine_sin(angle) * half_length, z = sc_fine_sin(angle + M_PI_2) * half_length;
    sc_ore_spheres balls;
    balls.count = size;
    for (int32_t i = 0; i < size; i++) {
        float part = (float)i / (float)size;
        double swell = sc_random_double(random) * size / 16.0;
        balls.x[i] = sc_lerp(part, origin.x + x, origin.x - x);
        balls.y[i] = sc_lerp(part, first_y, last_y);
        balls.z[i] = sc_lerp(part, origin.z + z, origin.z - z);
        balls.radius[i] = ((sc_sin(SC_PI_FLOAT * part) + 1.0F) * swell + 1.0) / 2.0;
    }
    for (int32_t i = size; i < size + SC_SPARE_LANES; i++)
        balls.x[i] = balls.y[i] = balls.z[i] = balls.radius[i] = 0;
    return fill_vein(level, settings, random, box, &balls);
}

static int32_t draw_scatter(sc_random *random, int32_t reach) {
    float first = sc_random_float(random);
    return sc_floor((double)((first - sc_random_float(random)) * (float)reach) + 0.5);
}

static bool place_scatter(sc_worldgen_level *level, const void *settings, sc_random *random,
                          sc_pos origin) {
    int32_t count = sc_random_below(random, ((const ore *)settings)->size + 1);
    for (int32_t i = 0; i < count; i++) {
        sc_pos pos = origin;
        pos.x += draw_scatter(random, MIN(i, 7));
        pos.y += draw_scatter(random, MIN(i, 7));
        pos.z += draw_scatter(random, MIN(i, 7));
        replace(level, settings, random, pos, 0);
    }
    return true;
}

static bool place_replacement(sc_worldgen_level *level, const void *settings, sc_random *random,
                              sc_pos origin) {
    replace(level, settings, random, origin, 0);
    return true;
}

const sc_feature_type sc_ore_feature_types[] = {
    {"ore", read_ore, place_vein},
    {"scattered_ore", read_ore, place_scatter},
    {"replace_single_block", read_replacement, place_replacement},
    {0},
};
