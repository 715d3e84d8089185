// The tree decorators (TreeDecorator), which add things to a tree once it stands: vines, cocoa, bee
// nests, creaking hearts, propagules, podzol, leaf litter, moss and shelf mushrooms.
#include "worldgen/features/plants/tree.h"

// In the order of the names in read_decorator. LEAVE_VINE is the game's own spelling. The kinds
// from LEAVE_VINE to ATTACHED_TO_LEAVES are those with a "probability".
typedef enum {
    TRUNK_VINE,
    LEAVE_VINE,
    COCOA,
    BEEHIVE,
    CREAKING_HEART,
    SHELF_MUSHROOM,
    ATTACHED_TO_LOGS,
    ATTACHED_TO_LEAVES,
    ALTER_GROUND,
    PLACE_ON_GROUND,
    PALE_MOSS,
    KINDS
} decorator_kind;

// One tree decorator. Each kind uses only some of the members.
typedef struct sc_tree_decorator {
    decorator_kind kind;
    float chance, trunk_chance, ground_chance;
    const sc_state_provider *block;
    const sc_configured_feature *moss_patch; // NULL if the packs have none
    sc_direction *sides;
    int32_t side_count, tries, radius, height, clearance;
} decorator;

static void read_attachment(decorator *self, sc_feature_loader *loader, const sc_doc *doc,
                            const cJSON *json) {
    self->block = sc_doc_state_provider(loader, doc, json, "block_provider");
    const cJSON *sides = sc_doc_array(doc, json, "directions"), *side;
    self->sides = SC_ARENA_NEW(loader->arena, sc_direction, cJSON_GetArraySize(sides) + 1);
    cJSON_ArrayForEach (side, sides)
        self->sides[self->side_count++] = sc_doc_direction(doc, side, NULL);
    if (self->side_count == 0)
        sc_doc_fail(doc, sides, "there must be at least one direction");
    if (self->kind == ATTACHED_TO_LEAVES) {
        self->radius = sc_doc_int(doc, json, "exclusion_radius_xz", 0, 16);
        self->height = sc_doc_int(doc, json, "exclusion_radius_y", 0, 16);
        self->clearance = sc_doc_int(doc, json, "required_empty_blocks", 1, 16);
    }
}

static void read_pale_moss(decorator *self, sc_feature_loader *loader, const sc_doc *doc,
                           const cJSON *json) {
    self->chance = sc_doc_chance(doc, json, "leaves_probability");
    self->trunk_chance = sc_doc_chance(doc, json, "trunk_probability");
    self->ground_chance = sc_doc_chance(doc, json, "ground_probability");
    g_autoptr(cJSON) id = cJSON_CreateString("minecraft:pale_moss_patch");
    if (sc_packs_has(loader->packs, "worldgen/configured_feature", id->valuestring))
        self->moss_patch =
            sc_doc_configured_feature(loader, &SC_DOC(doc->file, id, doc->error), id, NULL);
}

static decorator read_decorator(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    static const char *const names[KINDS] = {
        "trunk_vine",       "leave_vine",         "cocoa",
        "beehive",          "creaking_heart",     "shelf_mushroom",
        "attached_to_logs", "attached_to_leaves", "alter_ground",
        "place_on_ground",  "pale_moss"};
    decorator self = {
        .kind = (decorator_kind)sc_doc_type(doc, json, "type", "tree decorator", names, KINDS)};
    if (self.kind >= LEAVE_VINE && self.kind <= ATTACHED_TO_LEAVES)
        self.chance = sc_doc_chance(doc, json, "probability");
    if (self.kind == ATTACHED_TO_LOGS || self.kind == ATTACHED_TO_LEAVES) {
        read_attachment(&self, loader, doc, json);
    } else if (self.kind == ALTER_GROUND) {
        self.block = sc_doc_state_provider(loader, doc, json, "provider");
        if (!sc_doc_has_change(doc, SC_CONFIGURED_GROUND))
            self.block =
                sc_provider_replacing(loader, sc_implied_blocks(loader, doc, "#dirt"), self.block);
    } else if (self.kind == PLACE_ON_GROUND) {
        self.block = sc_doc_state_provider(loader, doc, json, "block_state_provider");
        self.tries = sc_doc_int_or(doc, json, "tries", 1, SC_MAX_PLANT_TRIES, 128);
        self.radius = sc_doc_int_or(doc, json, "radius", 0, SC_MAX_PLANT_REACH, 2);
        self.height = sc_doc_int_or(doc, json, "height", 0, SC_MAX_PLANT_REACH, 1);
    } else if (self.kind == PALE_MOSS) {
        read_pale_moss(&self, loader, doc, json);
    }
    return self;
}

sc_tree_decorators sc_doc_tree_decorators(sc_feature_loader *loader, const sc_doc *doc,
                                          const cJSON *object, const char *key) {
    const cJSON *list = sc_doc_array(doc, object, key), *json;
    decorator *items = SC_ARENA_NEW(loader->arena, decorator, cJSON_GetArraySize(list) + 1);
    int32_t count = 0;
    cJSON_ArrayForEach (json, list)
        items[count++] = read_decorator(loader, doc, json);
    return (sc_tree_decorators){items, count};
}

// The game's TreeDecorator.Context. Its lists are sorted by rising y, and keep the order of the
// tree's sets within a layer.
typedef struct {
    sc_tree *tree;
    sc_worldgen_level *level;
    sc_random *random;
    sc_positions logs, roots;
    sc_positions *leaves; // empty until leaves_of is called, since many decorators need none
} decorator_context;

// Lists one of the tree's sets by rising y. This is a counting sort, which is stable as the game's
// sort is. The caller owns the list.
static sc_positions sorted_by_height(const sc_tree *tree, const sc_pos_set *parts) {
    sc_positions list = sc_pos_set_list(parts);
    if (list.count < 2)
        return list;
    int32_t lowest = tree->bounds.low.y, layers = tree->bounds.high.y - lowest + 1;
    g_autofree uint32_t *starts = g_new0(uint32_t, layers + 1);
    g_autofree sc_pos *unsorted = g_memdup2(list.items, list.count * sizeof(sc_pos));
    for (size_t i = 0; i < list.count; i++)
        starts[unsorted[i].y - lowest + 1]++;
    for (int32_t layer = 1; layer < layers; layer++)
        starts[layer] += starts[layer - 1];
    for (size_t i = 0; i < list.count; i++)
        list.items[starts[unsorted[i].y - lowest]++] = unsorted[i];
    return list;
}

static sc_positions leaves_of(decorator_context *context) {
    if (!context->leaves->items)
        *context->leaves = sorted_by_height(context->tree, &context->tree->leaves);
    return *context->leaves;
}

static sc_pos *shuffled_copy(decorator_context *context, sc_positions list) {
    sc_pos *copy = g_memdup2(list.items, list.count * sizeof *copy);
    sc_shuffle(context->random, copy, list.count, sizeof *copy);
    return copy;
}

static void put(decorator_context *context, sc_pos pos, sc_state state) {
    sc_tree_put(context->tree, &context->tree->decorations, pos, state);
}

static void put_drawn(decorator_context *context, const decorator *self, sc_pos pos) {
    put(context, pos, sc_draw_state(context->level, self->block, context->random, pos));
}

// trunk_vine and leave_vine. Each side of each log gets one vine two times in three. Each side of
// each leaf gets, with the decorator's probability, a strand of up to five.
static void place_vines(decorator_context *context, const decorator *self) {
    static const sc_direction sides[] = {SC_WEST, SC_EAST, SC_NORTH, SC_SOUTH};
    bool on_trunk = self->kind == TRUNK_VINE;
    sc_positions hosts = on_trunk ? context->logs : leaves_of(context);
    for (size_t i = 0; i < hosts.count * 4; i++) {
        if (on_trunk ? sc_draw_one_in(context->random, 3)
                     : !sc_draw_chance(context->random, self->chance))
            continue;
        sc_pos pos = sc_step(hosts.items[i / 4], sides[i % 4]);
        for (int left = on_trunk ? 1 : 5; left && sc_worldgen_is_air(context->level, pos);
             left--, pos.y--)
            put(context, pos, sc_vine_on(sc_opposite(sides[i % 4])));
    }
}

// cocoa: pods on the sides of the lowest three layers of logs.
static void place_cocoa(decorator_context *context, const decorator *self) {
    if (!sc_draw_chance(context->random, self->chance))
        return;
    const sc_pos *logs = context->logs.items;
    for (size_t i = 0; i < context->logs.count && logs[i].y <= logs[0].y + 2; i++)
        SC_EACH_HORIZONTAL (facing) {
            sc_pos pos = sc_step(logs[i], sc_opposite(facing));
            if (sc_random_float(context->random) <= 0.25F &&
                sc_worldgen_is_air(context->level, pos))
                put(context, pos,
                    sc_state_facing(sc_aged(SC_BLOCK_COCOA, sc_random_below(context->random, 3)),
                                    facing));
        }
}

// Places a bee nest that faces south, with two or three bees inside.
static void put_bee_nest(decorator_context *context, sc_pos pos) {
    enum { MIN_TICKS_IN_HIVE = 600 };
    put(context, pos, sc_state_facing(sc_default_state(SC_BLOCK_BEE_NEST), SC_SOUTH));
    sc_nbt *nest = sc_worldgen_block_entity(context->level, pos);
    if (!nest)
        return;
    sc_arena *arena = &context->level->arena;
    sc_nbt *bees = sc_nbt_set(nest, "bees", sc_nbt_new(arena, SC_NBT_LIST));
    for (int32_t left = 2 + sc_random_below(context->random, 2); left > 0; left--) {
        sc_nbt *bee = sc_nbt_append(bees, sc_nbt_new(arena, SC_NBT_COMPOUND));
        sc_nbt_set(sc_nbt_set(bee, "entity_data", sc_nbt_new(arena, SC_NBT_COMPOUND)), "id",
                   sc_nbt_new_id(arena, "bee"));
        int32_t ticks = sc_random_below(context->random, MIN_TICKS_IN_HIVE - 1);
        sc_nbt_set(bee, "ticks_in_hive", sc_nbt_new_integer(arena, SC_NBT_INT, ticks));
        sc_nbt_set(bee, "min_ticks_in_hive",
                   sc_nbt_new_integer(arena, SC_NBT_INT, MIN_TICKS_IN_HIVE));
    }
}

// A nest hangs just under the lowest leaves, and above the lowest log.
static int32_t nest_height(decorator_context *context) {
    sc_positions logs = context->logs, leaves = leaves_of(context);
    if (leaves.count)
        return MAX(leaves.items[0].y - 1, logs.items[0].y + 1);
    int32_t y = logs.items[0].y + 1 + sc_random_below(context->random, 3);
    return MIN(y, logs.items[logs.count - 1].y);
}

// beehive: a nest east, south or west of a log, where there is air in front of it.
static void place_beehive(decorator_context *context, const decorator *self) {
    if (context->logs.count == 0 || !sc_draw_chance(context->random, self->chance))
        return;
    int32_t y = nest_height(context);
    SC_AUTO sc_positions spots = {0};
    for (size_t i = 0; i < context->logs.count; i++)
        for (int side = 1; side < 4 && context->logs.items[i].y == y; side++)
            SC_PUSH(spots, sc_step(context->logs.items[i], sc_horizontal(side)));
    sc_shuffle(context->random, spots.items, spots.count, sizeof(sc_pos));
    for (size_t i = 0; i < spots.count; i++)
        if (sc_worldgen_is_air(context->level, spots.items[i]) &&
            sc_worldgen_is_air(context->level, sc_step(spots.items[i], SC_SOUTH))) {
            put_bee_nest(context, spots.items[i]);
            break;
        }
}

static bool is_among_logs(const sc_worldgen_level *level, sc_pos pos) {
    SC_EACH_SIDE (side) {
        if (!sc_worldgen_tagged(level, sc_step(pos, side), SC_TAG_LOGS))
            return false;
    }
    return true;
}

// creaking_heart: replaces one log that has logs on all six sides.
static void place_creaking_heart(decorator_context *context, const decorator *self) {
    enum { DORMANT = 1 };
    if (context->logs.count == 0 || !sc_draw_chance(context->random, self->chance))
        return;
    sc_state heart = sc_state_with(sc_default_state(SC_BLOCK_CREAKING_HEART),
                                   SC_PROPERTY_CREAKING_HEART_STATE, DORMANT);
    g_autofree sc_pos *logs = shuffled_copy(context, context->logs);
    for (size_t i = 0; i < context->logs.count; i++)
        if (is_among_logs(context->level, logs[i])) {
            put(context, logs[i], sc_state_with_flag(heart, SC_PROPERTY_NATURAL, true));
            return;
        }
}

static void place_shelf_mushrooms(decorator_context *context, const decorator *self) {
    if (sc_draw_chance(context->random, self->chance) && context->logs.count > 0)
        sc_attach_shelf_mushrooms(context->tree, context->logs);
}

// attached_to_logs, as for the mushrooms on fallen trees.
static void attach_to_logs(decorator_context *context, const decorator *self) {
    g_autofree sc_pos *logs = shuffled_copy(context, context->logs);
    for (size_t i = 0; i < context->logs.count; i++) {
        sc_pos pos =
            sc_step(logs[i], self->sides[sc_random_below(context->random, self->side_count)]);
        if (sc_random_float(context->random) <= self->chance &&
            sc_worldgen_is_air(context->level, pos))
            put_drawn(context, self, pos);
    }
}

// Whether `pos` is within the exclusion radii of a position that is already taken.
static bool is_crowded(const decorator *self, const sc_pos *taken, size_t count, sc_pos pos) {
    for (size_t i = 0; i < count; i++)
        if (abs(taken[i].y - pos.y) <= self->height && abs(taken[i].x - pos.x) <= self->radius &&
            abs(taken[i].z - pos.z) <= self->radius)
            return true;
    return false;
}

static bool is_air_for(const sc_worldgen_level *level, sc_pos pos, sc_direction way,
                       int32_t count) {
    for (; count > 0 && sc_worldgen_is_air(level, pos); count--)
        pos = sc_step(pos, way);
    return count == 0;
}

// attached_to_leaves, as for mangrove propagules.
static void attach_to_leaves(decorator_context *context, const decorator *self) {
    g_autofree sc_pos *list = shuffled_copy(context, leaves_of(context));
    // The front of the list, whose leaves have been tried, is reused for the positions taken.
    for (size_t i = 0, taken = 0; i < context->leaves->count; i++) {
        sc_direction side = self->sides[sc_random_below(context->random, self->side_count)];
        sc_pos pos = sc_step(list[i], side);
        if (!is_crowded(self, list, taken, pos) && sc_draw_chance(context->random, self->chance) &&
            is_air_for(context->level, pos, side, self->clearance)) {
            list[taken++] = pos;
            put_drawn(context, self, pos);
        }
    }
}

static void add_lowest(sc_positions *into, sc_positions parts) {
    for (size_t i = 0; i < parts.count && parts.items[i].y == parts.items[0].y; i++)
        SC_PUSH(*into, parts.items[i]);
}

// The blocks that the tree stands on: the lowest layer of its roots, with that of its logs if there
// are no roots or both start at one height. The caller owns the list.
static sc_positions base_of(const decorator_context *context) {
    sc_positions base = {0}, logs = context->logs, roots = context->roots;
    if (roots.count == 0 || (logs.count && logs.items[0].y == roots.items[0].y))
        add_lowest(&base, logs);
    add_lowest(&base, roots);
    return base;
}

// Replaces the highest block, from 2 above `middle` to 3 below, for which the provider has a state.
// Below `middle` it looks only through air.
static void alter_column(decorator_context *context, const decorator *self, sc_pos middle) {
    for (int32_t y = 2; y >= -3; y--) {
        sc_pos pos = sc_raised(middle, y);
        sc_state state;
        if (sc_try_draw_state(context->level, self->block, context->random, pos, &state)) {
            put(context, pos, state);
            return;
        }
        if (y < 0 && !sc_worldgen_is_air(context->level, pos))
            return;
    }
}

// A square of 5 by 5 without its corners.
static void alter_disc(decorator_context *context, const decorator *self, sc_pos middle) {
    for (int32_t x = -2; x <= 2; x++)
        for (int32_t z = -2; z <= 2; z++)
            if (abs(x * z) != 4)
                alter_column(context, self, sc_offset(middle, x, 0, z));
}

// alter_ground, as for the podzol under large spruces. Each base block gets four discs around it,
// and five tries at one more on the edge of an 8 by 8 square.
static void alter_ground(decorator_context *context, const decorator *self) {
    SC_AUTO sc_positions base = base_of(context);
    for (size_t i = 0; i < base.count; i++) {
        for (int corner = 0; corner < 4; corner++)
            alter_disc(context, self,
                       sc_offset(base.items[i], corner % 2 * 3 - 1, 0, corner / 2 * 3 - 1));
        for (int tries = 0; tries < 5; tries++) {
            int32_t cell = sc_random_below(context->random, 64), x = cell % 8, z = cell / 8;
            if (x % 7 == 0 || z % 7 == 0)
                alter_disc(context, self, sc_offset(base.items[i], x - 3, 0, z - 3));
        }
    }
}

// Whether the block is an opaque cube with air or a vine on it, and nothing but leaves that blocks
// motion above.
static bool is_open_ground(const sc_worldgen_level *level, sc_pos pos) {
    if (!sc_state_has(sc_worldgen_get_block(level, pos), SC_IS_OPAQUE_CUBE))
        return false;
    sc_state above = sc_worldgen_beside(level, pos, SC_UP);
    return (sc_state_has(above, SC_IS_AIR) || sc_state_is(above, SC_BLOCK_VINE)) &&
           sc_worldgen_height(level, SC_MOTION_BLOCKING_NO_LEAVES, pos.x, pos.z) <= pos.y + 1;
}

// place_on_ground, as for leaf litter: random tries in a box around the tree's base.
static void place_on_ground(decorator_context *context, const decorator *self) {
    SC_AUTO sc_positions base = base_of(context);
    if (base.count == 0)
        return;
    sc_block_box area = {base.items[0], base.items[0]};
    for (size_t i = 1; i < base.count; i++)
        area = (sc_block_box){sc_block_box_between(area.low, base.items[i]).low,
                              sc_block_box_between(area.high, base.items[i]).high};
    sc_pos margin = {self->radius, self->height, self->radius};
    area = (sc_block_box){sc_pos_subtract(area.low, margin), sc_pos_add(area.high, margin)};
    for (int32_t i = 0; i < self->tries; i++) {
        sc_pos pos = sc_draw_within(context->random, area);
        if (is_open_ground(context->level, pos))
            put_drawn(context, self, sc_above(pos));
    }
}

// Hangs pale moss under some of the blocks. Each block of a strand is its tip half the time.
static void hang_moss(decorator_context *context, sc_positions hosts, float chance) {
    for (size_t i = 0; i < hosts.count; i++) {
        sc_pos pos = sc_below(hosts.items[i]);
        if (!sc_draw_chance(context->random, chance) || !sc_worldgen_is_air(context->level, pos))
            continue;
        for (bool is_tip = false; !is_tip; pos.y--) {
            is_tip = !sc_worldgen_is_air(context->level, sc_below(pos)) ||
                     sc_draw_chance(context->random, 0.5F);
            put(context, pos,
                sc_state_with_flag(sc_default_state(SC_BLOCK_PALE_HANGING_MOSS), SC_PROPERTY_TIP,
                                   is_tip));
        }
    }
}

// pale_moss: perhaps a patch of moss at one of the lowest logs, and then hanging moss under logs
// and leaves.
static void place_pale_moss(decorator_context *context, const decorator *self) {
    if (context->logs.count == 0)
        return;
    g_autofree sc_pos *logs = shuffled_copy(context, context->logs);
    const sc_pos *lowest = logs;
    while (lowest->y != context->logs.items[0].y)
        lowest++;
    if (sc_draw_chance(context->random, self->ground_chance) && self->moss_patch)
        sc_place_configured_feature(context->level, self->moss_patch, context->random,
                                    sc_above(*lowest));
    hang_moss(context, context->logs, self->trunk_chance);
    hang_moss(context, leaves_of(context), self->chance);
}

void sc_decorate_tree(sc_tree *tree, sc_tree_decorators decorators) {
    static void (*const by_kind[KINDS])(decorator_context *, const decorator *) = {
        place_vines,          place_vines,           place_cocoa,    place_beehive,
        place_creaking_heart, place_shelf_mushrooms, attach_to_logs, attach_to_leaves,
        alter_ground,         place_on_ground,       place_pale_moss};
    if (decorators.count == 0)
        return;
    SC_AUTO sc_positions logs = sorted_by_height(tree, &tree->logs);
    SC_AUTO sc_positions roots = sorted_by_height(tree, &tree->roots);
    SC_AUTO sc_positions leaves = {0};
    decorator_context context = {.tree = tree,
                                 .level = tree->level,
                                 .random = tree->random,
                                 .logs = logs,
                                 .roots = roots,
                                 .leaves = &leaves};
    for (int32_t i = 0; i < decorators.count; i++)
        by_kind[decorators.items[i].kind](&context, &decorators.items[i]);
}
