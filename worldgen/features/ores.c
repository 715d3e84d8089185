// The features that replace target blocks: ore (OreFeature), scattered_ore and
// replace_single_block.
//
// An ore vein is a row of spheres along a short, nearly level line, thickest in the middle. Veins
// also make the blobs of granite, dirt and the like, and so write a great many blocks. There are
// two ways to fill one, with the same result:
//
// - fill_in_order tries each block in the game's order. That is needed if a try makes a random draw
//   or looks at its neighbours, or if single writes are being watched.
// - fill_at_once is the fast path for the rest. It takes the vein a section at a time, looks each
//   replacement up in a table, and writes straight into the section.
#include "worldgen/features/ore_shape.h"
#include "worldgen/features/rule_tests.h"
#include "worldgen/features/types.h"

// In a table of replacements, this marks a block that stays as it is.
enum { UNCHANGED = UINT16_MAX };

// The game's TargetBlockState: a block that passes the test becomes `state`.
typedef struct {
    sc_rule_test test;
    sc_state state;
} target;

// What each block becomes, in a range of heights over which that stays the same.
typedef struct replacement_table {
    int32_t top_y;
    const struct replacement_table *above; // NULL for the one that reaches the top of the world
    sc_state states[SC_BLOCK_COUNT];
} replacement_table;

typedef struct {
    target *targets;
    int32_t target_count, size;
    float discard_chance; // the chance of skipping a block that is exposed to air
    const sc_ore_shape_kernel *kernel;
    const replacement_table
        *replacements; // the lowest, for the fast path; NULL if it cannot be used
} ore_config;

static ore_config *read_targets(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    const cJSON *entries = sc_doc_array(doc, json, "targets"), *entry;
    ore_config *made = SC_NEW_CONFIG(loader, ore_config);
    made->targets = SC_ARENA_NEW(loader->arena, target, (size_t)cJSON_GetArraySize(entries));
    cJSON_ArrayForEach (entry, entries) {
        target *next = &made->targets[made->target_count++];
        next->test = sc_doc_rule_test(loader->packs, loader->arena, doc, entry, "target");
        next->state = sc_doc_state(doc, entry, "state");
    }
    return made;
}

static const void *read_replace_single_block(sc_feature_loader *loader, const sc_doc *doc,
                                             const cJSON *json) {
    return read_targets(loader, doc, json);
}

// Makes the table that starts at `y`. The first target that matches wins, so they are entered from
// last to first.
static replacement_table *tabulate_from(sc_arena *arena, const ore_config *self, int32_t y) {
    replacement_table *table = SC_ARENA_NEW(arena, replacement_table, 1);
    table->top_y = INT32_MAX;
    memset(table->states, 0xFF, sizeof table->states);
    for (int32_t i = self->target_count - 1; i >= 0; i--) {
        sc_block_set blocks = sc_blocks_passing(&self->targets[i].test, y, &table->top_y);
        for (size_t word = 0; word < G_N_ELEMENTS(blocks.bits); word++)
            SC_EACH_BIT (bit, blocks.bits[word])
                if (word * 64 + bit < SC_BLOCK_COUNT)
                    table->states[word * 64 + bit] = self->targets[i].state;
    }
    return table;
}

// Returns NULL if a target depends on more than the block and its height, or places a block entity.
static const replacement_table *tabulate_replacements(sc_feature_loader *loader,
                                                      const ore_config *self) {
    for (int32_t i = 0; i < self->target_count; i++)
        if (!sc_rule_test_is_by_block(&self->targets[i].test) ||
            sc_state_has(self->targets[i].state, SC_HAS_BLOCK_ENTITY))
            return NULL;
    const sc_dimension_type *world = &loader->world->dimension;
    replacement_table *lowest = tabulate_from(loader->arena, self, world->min_y);
    for (replacement_table *table = lowest; table->top_y < world->min_y + world->height - 1;) {
        replacement_table *above = tabulate_from(loader->arena, self, table->top_y + 1);
        table->above = above;
        table = above;
    }
    return lowest;
}

#define KERNEL_ENTRY(target, simd) [simd] = &sc_ore_shape_kernel_##target,

static const void *read_ore(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    static const sc_ore_shape_kernel *const kernels[SC_SIMD_COUNT] = {SC_EACH_TARGET(KERNEL_ENTRY)};
    ore_config *made = read_targets(loader, doc, json);
    made->size = sc_doc_int(doc, json, "size", 0, SC_MAX_ORE_SPHERES);
    made->discard_chance = sc_doc_chance(doc, json, "discard_chance_on_air_exposure");
    made->kernel = kernels[loader->simd];
    made->replacements = made->discard_chance > 0 ? NULL : tabulate_replacements(loader, made);
    return made;
}

// Whether a block is skipped for being exposed to air. A chance of 1 makes no draw.
static bool is_discarded(const sc_worldgen_level *level, float chance, sc_random *random,
                         sc_pos pos) {
    if (chance < 1 && sc_random_float(random) >= chance)
        return false;
    SC_EACH_SIDE (side)
        if (sc_worldgen_is_air(level, sc_step(pos, side)))
            return true;
    return false;
}

// Replaces the block by the first target that accepts it, and returns whether one did.
static inline bool replace(sc_worldgen_level *level, const ore_config *self, sc_random *random,
                           sc_pos pos, unsigned flags) {
    sc_state old = sc_worldgen_get_block(level, pos);
    for (const target *next = self->targets; next < self->targets + self->target_count; next++)
        if (sc_rule_test_passes(&next->test, old, pos.y, random) &&
            !(self->discard_chance > 0 && is_discarded(level, self->discard_chance, random, pos)))
            return sc_worldgen_write(level, pos, next->state, flags);
    return false;
}

// One vein while it is being placed.
typedef struct {
    sc_worldgen_level *level;
    const ore_config *config;
    sc_random *random;
    sc_block_box box;
    sc_vein_shape shape;
    bool has_placed;
} vein;

// The game places a vein only if the bottom of its box is at or below the ground in some column.
// The first test saves looking at each column for a vein that is above all the ground nearby.
static bool reaches_ground(const sc_worldgen_level *level, sc_block_box box) {
    if (!level->is_live && !level->reader && box.low.y > level->highest_ground &&
        sc_worldgen_can_write(level, box.low) && sc_worldgen_can_write(level, box.high))
        return false;
    for (int32_t x = box.low.x; x <= box.high.x; x++)
        for (int32_t z = box.low.z; z <= box.high.z; z++)
            if (sc_worldgen_ground_reaches(level, (sc_pos){x, box.low.y, z}))
                return true;
    return false;
}

static uint64_t *row_at(sc_vein_shape *shape, int32_t x, int32_t y) {
    return &shape->rows[x - shape->corner.x][y - shape->corner.y];
}

// Tries the blocks of one row along z, which `row` has a bit for.
static void fill_row(vein *self, int32_t x, int32_t y, uint64_t row) {
    SC_EACH_BIT (bit, sc_worldgen_holds_y(self->level, y) ? row : 0) {
        sc_pos pos = {x, y, self->shape.corner.z + (int32_t)bit};
        if (sc_worldgen_can_write(self->level, pos))
            self->has_placed |= replace(self->level, self->config, self->random, pos,
                                        SC_KEEP_HEIGHTS | SC_UPDATE_SKIP_ALL_SIDE_EFFECTS);
    }
}

// Fills the vein in the game's order: sphere by sphere, each trying by x, y and z the blocks that
// no earlier sphere has tried.
static void fill_in_order(vein *self, const sc_ore_spheres *spheres, uint64_t kept) {
    uint32_t tried[SC_VEIN_WIDTH][SC_VEIN_DEPTH] = {0};
    sc_pos corner = self->shape.corner;
    SC_EACH_BIT (i, kept) {
        self->config->kernel->add(&self->shape, spheres, 1ULL << i);
        double radius = spheres->radius[i];
        int32_t last_x = sc_floor(spheres->x[i] + radius),
                last_y = sc_floor(spheres->y[i] + radius),
                first_y = MAX(sc_floor(spheres->y[i] - radius), corner.y);
        for (int32_t x = MAX(sc_floor(spheres->x[i] - radius), corner.x); x <= last_x; x++) {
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

// Appends the section index of each set bit of a row of 16 blocks along z, and returns how many
// there are. `first` is the index at z = 0, and each step in z adds 16. A row is nearly always one
// run of bits or none, so this writes 16 indices for each run and counts only those that are
// wanted. The buffer therefore needs 16 spare entries.
static inline size_t list_row(uint16_t *indices, int32_t first, uint32_t row) {
    typedef uint16_t index_vector __attribute__((vector_size(16), aligned(2), may_alias));
    const index_vector steps = {0, 16, 32, 48, 64, 80, 96, 112};
    size_t count = 0;
    do {
        int z = __builtin_ctz(row | 0x10000), length = __builtin_ctz(~(row >> z));
        index_vector run = steps + (uint16_t)(first + z * 16);
        *(index_vector *)(indices + count) = run;
        *(index_vector *)(indices + count + 8) = run + 128;
        count += (size_t)length;
        row &= ~0U << (z + length);
    } while (row);
    return count;
}

// Lists the vein's blocks within one section. They are listed before any is looked at, so that the
// loop that replaces them needs no branch.
static size_t list_blocks(vein *self, sc_block_box part, uint16_t *indices) {
    size_t count = 0;
    for (int32_t x = part.low.x; x <= part.high.x; x++) {
        for (int32_t y = part.low.y; y <= part.high.y; y++) {
            // Move the section's z = 0 to bit 0. Shifting left first keeps the count positive.
            uint64_t row = *row_at(&self->shape, x, y) << 16 >>
                           ((part.low.z & ~15) + 16 - self->shape.corner.z);
            count += list_row(indices + count, sc_block_index(x, y, 0), (uint32_t)row & 0xFFFF);
        }
    }
    return count;
}

// Fills the part of the vein that lies in one section.
static void fill_section(vein *self, sc_block_box part, const sc_state *replacements) {
    uint16_t indices[SC_SECTION_BLOCKS + 16];
    size_t count = list_blocks(self, part, indices), placed = 0;
    if (count == 0)
        return;
    sc_block_edits *log;
    sc_state *blocks = self->level->writer->section_to_edit(self->level, part.low, &log);
    // The indices of the blocks that are replaced collect at the front, for the log.
    for (size_t i = 0; i < count; i++) {
        uint16_t index = indices[i];
        indices[placed] = index;
        sc_state old = blocks[index], state = replacements[sc_state_block[old]];
        blocks[index] = state == UNCHANGED ? old : state;
        placed += state != UNCHANGED;
    }
    self->has_placed |= placed > 0;
    if (!log || placed == 0)
        return;
    // No arena owns a log, so it can be grown here in one step.
    if (log->count + placed > log->capacity) {
        log->capacity = 2 * (log->count + placed);
        log->items = g_renew(sc_block_edit, log->items, log->capacity);
    }
    sc_block_edit *edits = log->items + log->count;
    for (size_t i = 0; i < placed; i++)
        edits[i] = (sc_block_edit){(int16_t)((part.low.y & ~15) + (indices[i] >> 8)),
                                   (uint8_t)indices[i], blocks[indices[i]]};
    log->count += placed;
}

// The box around the kept spheres, which is tighter than the vein's own.
static sc_block_box box_of(const vein *self, const sc_ore_spheres *spheres, uint64_t kept) {
    const double *centres[] = {spheres->x, spheres->y, spheres->z};
    double low[] = {INFINITY, INFINITY, INFINITY}, high[] = {-INFINITY, -INFINITY, -INFINITY};
    SC_EACH_BIT (i, kept) {
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = MIN(low[axis], centres[axis][i] - spheres->radius[i]);
            high[axis] = MAX(high[axis], centres[axis][i] + spheres->radius[i]);
        }
    }
    sc_pos least = self->box.low;
    return (sc_block_box){{MAX(sc_floor(low[0]), least.x), MAX(sc_floor(low[1]), least.y),
                           MAX(sc_floor(low[2]), least.z)},
                          {sc_floor(high[0]), sc_floor(high[1]), sc_floor(high[2])}};
}

// Fills the vein section by section. No block's fate depends on another's, so the order is free.
static void fill_at_once(vein *self) {
    sc_block_box box = self->box;
    box.low.y = MAX(box.low.y, self->level->min_y);
    box.high.y = MIN(box.high.y, self->level->end_y - 1);
    const replacement_table *table = self->config->replacements;
    for (sc_pos at = box.low; at.y <= box.high.y;) {
        while (table->top_y < at.y)
            table = table->above;
        int32_t top = MIN(at.y | 15, box.high.y);
        top = MIN(top, table->top_y);
        for (at.x = box.low.x; at.x <= box.high.x; at.x = (at.x | 15) + 1)
            for (at.z = box.low.z; at.z <= box.high.z; at.z = (at.z | 15) + 1)
                if (sc_worldgen_can_write(self->level, at))
                    fill_section(self,
                                 (sc_block_box){at, {MIN(at.x | 15, box.high.x), top, at.z | 15}},
                                 table->states);
        at.y = top + 1;
    }
}

static bool fill_vein(sc_worldgen_level *level, const ore_config *config, sc_random *random,
                      sc_block_box box, const sc_ore_spheres *spheres) {
    // The shape is large, so only the rows that this vein can reach are cleared.
    vein self;
    self.level = level;
    self.config = config;
    self.random = random;
    self.box = box;
    self.box.high.x = MIN(box.high.x, box.low.x + SC_VEIN_WIDTH - 1);
    self.shape.corner = box.low;
    self.has_placed = false;
    memset(self.shape.rows, 0, (size_t)(self.box.high.x - box.low.x + 1) * sizeof *self.shape.rows);
    uint64_t kept = config->kernel->outermost(spheres);
    if (config->replacements && level->allows_direct_writes) {
        config->kernel->add(&self.shape, spheres, kept);
        self.box = box_of(&self, spheres, kept);
        fill_at_once(&self);
    } else {
        fill_in_order(&self, spheres, kept);
    }
    return self.has_placed;
}

// ore: draws the line and the spheres. The line runs at a random angle through the origin, is size
// / 4 blocks long, and has each end up to 2 blocks below the origin.
static bool place_ore(sc_worldgen_level *level, const void *config, sc_random *random,
                      sc_pos origin) {
    int32_t size = ((const ore_config *)config)->size;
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
    sc_ore_spheres spheres;
    spheres.count = size;
    for (int32_t i = 0; i < size; i++) {
        float part = (float)i / (float)size;
        double radius_scale = sc_random_double(random) * size / 16.0;
        spheres.x[i] = sc_lerp(part, origin.x + x, origin.x - x);
        spheres.y[i] = sc_lerp(part, first_y, last_y);
        spheres.z[i] = sc_lerp(part, origin.z + z, origin.z - z);
        spheres.radius[i] = ((sc_sin(SC_PI_FLOAT * part) + 1.0F) * radius_scale + 1.0) / 2.0;
    }
    for (int32_t i = size; i < size + SC_SPARE_LANES; i++)
        spheres.x[i] = spheres.y[i] = spheres.z[i] = spheres.radius[i] = 0;
    return fill_vein(level, config, random, box, &spheres);
}

// The difference of two floats, scaled and rounded, so that small offsets are likeliest.
static int32_t draw_scatter(sc_random *random, int32_t reach) {
    float first = sc_random_float(random);
    return sc_floor((double)((first - sc_random_float(random)) * (float)reach) + 0.5);
}

// scattered_ore, as for ancient debris: up to `size` single blocks, each of which may lie further
// out than the one before, up to 7 blocks.
static bool place_scattered_ore(sc_worldgen_level *level, const void *config, sc_random *random,
                                sc_pos origin) {
    int32_t count = sc_random_below(random, ((const ore_config *)config)->size + 1);
    for (int32_t i = 0; i < count; i++) {
        sc_pos pos = origin;
        pos.x += draw_scatter(random, MIN(i, 7));
        pos.y += draw_scatter(random, MIN(i, 7));
        pos.z += draw_scatter(random, MIN(i, 7));
        replace(level, config, random, pos, 0);
    }
    return true;
}

// replace_single_block.
//
// Unverified: the vanilla pack does not use it, so no capture does. It rests on the project's own
// tests.
static bool place_replace_single_block(sc_worldgen_level *level, const void *config,
                                       sc_random *random, sc_pos origin) {
    replace(level, config, random, origin, 0);
    return true;
}

bool sc_is_plain_vein(const sc_configured_feature *feature) {
    return feature->type->place == place_ore && ((const ore_config *)feature->config)->replacements;
}

const sc_feature_type sc_ore_feature_types[] = {
    {"ore", read_ore, place_ore},
    {"scattered_ore", read_ore, place_scattered_ore},
    {"replace_single_block", read_replace_single_block, place_replace_single_block},
    {0},
};
