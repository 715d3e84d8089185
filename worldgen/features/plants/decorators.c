// What is added to a tree once it stands: vines, fruit, nests, moss and litter.
#include "worldgen/features/plants/tree.h"

typedef enum {
    TRUNK_VINE,
    LEAVE_VINE,
    COCOA,
    BEEHIVE,
    CREAKING_HEART,
    ATTACHED_TO_LOGS,
    ATTACHED_TO_LEAVES,
    ALTER_GROUND,
    PLACE_ON_GROUND,
    PALE_MOSS,
    KINDS
} decorator_kind;

typedef struct sc_decorator {
    decorator_kind kind;
    float chance, trunk_chance, ground_chance;
    const sc_state_provider *block;
    const sc_feature *moss_patch; // NULL if the packs have none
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
        self->moss_patch = sc_doc_feature(loader, &(sc_doc){doc->file, id, doc->error}, id, NULL);
}

static decorator read_decorator(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    static const char *const names[KINDS] = {"trunk_vine",
                                             "leave_vine",
                                             "cocoa",
                                             "beehive",
                                             "creaking_heart",
                                             "attached_to_logs",
                                             "attached_to_leaves",
                                             "alter_ground",
                                             "place_on_ground",
                                             "pale_moss"};
    decorator self = {
        .kind = (decorator_kind)sc_doc_choice(doc, json, "type", "tree decorator", names, KINDS)};
    if (self.kind >= LEAVE_VINE && self.kind <= ATTACHED_TO_LEAVES)
        self.chance = sc_doc_chance(doc, json, "probability");
    if (self.kind == ATTACHED_TO_LOGS || self.kind == ATTACHED_TO_LEAVES) {
        read_attachment(&self, loader, doc, json);
    } else if (self.kind == ALTER_GROUND) {
        self.block = sc_doc_state_provider(loader, doc, json, "provider");
    } else if (self.kind == PLACE_ON_GROUND) {
        self.block = sc_doc_state_provider(loader, doc, json, "block_state_provider");
        self.tries = sc_doc_int_or(doc, json, "tries", 1, SC_MOST_PLANT_TRIES, 128);
        self.radius = sc_doc_int_or(doc, json, "radius", 0, SC_FARTHEST_PLANT_REACH, 2);
        self.height = sc_doc_int_or(doc, json, "height", 0, SC_FARTHEST_PLANT_REACH, 1);
    } else if (self.kind == PALE_MOSS) {
        read_pale_moss(&self, loader, doc, json);
    }
    return self;
}

sc_decorators sc_doc_decorators(sc_feature_loader *loader, const sc_doc *doc, const cJSON *object,
                                const char *key) {
    const cJSON *list = sc_doc_array(doc, object, key), *json;
    decorator *items = SC_ARENA_NEW(loader->arena, decorator, cJSON_GetArraySize(list) + 1);
    int32_t count = 0;
    cJSON_ArrayForEach (json, list)
        items[count++] = read_decorator(loader, doc, json);
    return (sc_decorators){items, count};
}

// The lists rise in y, and keep their set's order within a layer.
typedef struct {
    sc_tree *tree;
    sc_worldgen_level *level;
    sc_random *random;
    sc_positions logs, roots, leaves; // the leaves are listed when first asked for
} workshop;

static sc_positions from_the_ground_up(const sc_tree *tree, const sc_pos_set *parts) {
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

static sc_positions leaves_of(workshop *shop) {
    if (!shop->leaves.items)
        shop->leaves = from_the_ground_up(shop->tree, &shop->tree->leaves);
    return shop->leaves;
}

static sc_pos *shuffled_copy(workshop *shop, sc_positions list) {
    sc_pos *copy = g_memdup2(list.items, list.count * sizeof *copy);
    sc_shuffle(shop->random, copy, list.count, sizeof *copy);
    return copy;
}

static void put(workshop *shop, sc_pos pos, sc_state state) {
    sc_tree_put(shop->tree, &shop->tree->decorations, pos, state);
}

static void put_drawn(workshop *shop, const decorator *self, sc_pos pos) {
    put(shop, pos, sc_draw_state(shop->level, self->block, shop->random, pos));
}

static void drape_vines(workshop *shop, const decorator *self) {
    static const sc_direction sides[] = {SC_WEST, SC_EAST, SC_NORTH, SC_SOUTH};
    bool on_trunk = self->kind == TRUNK_VINE;
    sc_positions hosts = on_trunk ? shop->logs : leaves_of(shop);
    for (size_t i = 0; i < hosts.count * 4; i++) {
        if (on_trunk ? sc_draw_one_in(shop->random, 3) : !sc_draw_under(shop->random, self->chance))
            continue;
        sc_pos pos = sc_step(hosts.items[i / 4], sides[i % 4]);
        for (int left = on_trunk ? 1 : 5; left && sc_worldgen_is_air(shop->level, pos);
             left--, pos.y--)
            put(shop, pos, sc_vine_on(sc_opposite(sides[i % 4])));
    }
}

static void grow_cocoa(workshop *shop, const decorator *self) {
    if (!sc_draw_under(shop->random, self->chance))
        return;
    const sc_pos *logs = shop->logs.items;
    for (size_t i = 0; i < shop->logs.count && logs[i].y <= logs[0].y + 2; i++)
        SC_EACH_HORIZONTAL (facing) {
            sc_pos pos = sc_step(logs[i], sc_opposite(facing));
            if (sc_random_float(shop->random) <= 0.25F && sc_worldgen_is_air(shop->level, pos))
                put(shop, pos,
                    sc_state_facing(sc_aged(SC_BLOCK_COCOA, sc_random_below(shop->random, 3)),
                                    facing));
        }
}

static void put_nest(workshop *shop, sc_pos pos) {
    enum { TICKS_INDOORS = 600 };
    put(shop, pos, sc_state_facing(sc_default_state(SC_BLOCK_BEE_NEST), SC_SOUTH));
    sc_nbt *nest = sc_worldgen_block_entity(shop->level, pos);
    if (!nest)
        return;
    sc_arena *arena = &shop->level->arena;
    sc_nbt *bees = sc_nbt_set(nest, "bees", sc_nbt_new(arena, SC_NBT_LIST));
    for (int32_t left = 2 + sc_random_below(shop->random, 2); left > 0; left--) {
        sc_nbt *bee = sc_nbt_append(bees, sc_nbt_new(arena, SC_NBT_COMPOUND));
        sc_nbt_set(sc_nbt_set(bee, "entity_data", sc_nbt_new(arena, SC_NBT_COMPOUND)), "id",
                   sc_nbt_new_id(arena, "bee"));
        int32_t ticks = sc_random_below(shop->random, TICKS_INDOORS - 1);
        sc_nbt_set(bee, "ticks_in_hive", sc_nbt_new_integer(arena, SC_NBT_INT, ticks));
        sc_nbt_set(bee, "min_ticks_in_hive", sc_nbt_new_integer(arena, SC_NBT_INT, TICKS_INDOORS));
    }
}

static int32_t nest_height(workshop *shop) {
    sc_positions logs = shop->logs, leaves = leaves_of(shop);
    if (leaves.count)
        return MAX(leaves.items[0].y - 1, logs.items[0].y + 1);
    int32_t y = logs.items[0].y + 1 + sc_random_below(shop->random, 3);
    return MIN(y, logs.items[logs.count - 1].y);
}

static void hang_nest(workshop *shop, const decorator *self) {
    if (shop->logs.count == 0 || !sc_draw_under(shop->random, self->chance))
        return;
    int32_t y = nest_height(shop);
    sc_positions spots = {0};
    for (size_t i = 0; i < shop->logs.count; i++)
        for (int side = 1; side < 4 && shop->logs.items[i].y == y; side++)
            SC_PUSH(spots, sc_step(shop->logs.items[i], sc_horizontal(side)));
    sc_shuffle(shop->random, spots.items, spots.count, sizeof(sc_pos));
    for (size_t i = 0; i < spots.count; i++)
        if (sc_worldgen_is_air(shop->level, spots.items[i]) &&
            sc_worldgen_is_air(shop->level, sc_step(spots.items[i], SC_SOUTH))) {
            put_nest(shop, spots.items[i]);
            break;
        }
    g_free(spots.items);
}

static bool is_among_logs(const sc_worldgen_level *level, sc_pos pos) {
    SC_EACH_SIDE (side) {
        if (!sc_worldgen_tagged(level, sc_step(pos, side), SC_TAG_LOGS))
            return false;
    }
    return true;
}

static void hide_heart(workshop *shop, const decorator *self) {
    enum { DORMANT = 1 };
    if (shop->logs.count == 0 || !sc_draw_under(shop->random, self->chance))
        return;
    sc_state heart = sc_state_with(sc_default_state(SC_BLOCK_CREAKING_HEART),
                                   SC_PROPERTY_CREAKING_HEART_STATE, DORMANT);
    g_autofree sc_pos *logs = shuffled_copy(shop, shop->logs);
    for (size_t i = 0; i < shop->logs.count; i++)
        if (is_among_logs(shop->level, logs[i])) {
            put(shop, logs[i], sc_state_with_flag(heart, SC_PROPERTY_NATURAL, true));
            return;
        }
}

static void attach_to_logs(workshop *shop, const decorator *self) {
    g_autofree sc_pos *logs = shuffled_copy(shop, shop->logs);
    for (size_t i = 0; i < shop->logs.count; i++) {
        sc_pos pos = sc_step(logs[i], self->sides[sc_random_below(shop->random, self->side_count)]);
        if (sc_random_float(shop->random) <= self->chance && sc_worldgen_is_air(shop->level, pos))
            put_drawn(shop, self, pos);
    }
}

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

static void attach_to_leaves(workshop *shop, const decorator *self) {
    g_autofree sc_pos *list = shuffled_copy(shop, leaves_of(shop));
    // The spots that were taken replace the leaves that have been tried.
    for (size_t i = 0, taken = 0; i < shop->leaves.count; i++) {
        sc_direction side = self->sides[sc_random_below(shop->random, self->side_count)];
        sc_pos pos = sc_step(list[i], side);
        if (!is_crowded(self, list, taken, pos) && sc_draw_under(shop->random, self->chance) &&
            is_air_for(shop->level, pos, side, self->clearance)) {
            list[taken++] = pos;
            put_drawn(shop, self, pos);
        }
    }
}

static void add_lowest(sc_positions *into, sc_positions parts) {
    for (size_t i = 0; i < parts.count && parts.items[i].y == parts.items[0].y; i++)
        SC_PUSH(*into, parts.items[i]);
}

// The lowest layer of the roots, or of the logs if there are none or if they reach as low.
static sc_positions footing_of(const workshop *shop) {
    sc_positions footing = {0}, logs = shop->logs, roots = shop->roots;
    if (roots.count == 0 || (logs.count && logs.items[0].y == roots.items[0].y))
        add_lowest(&footing, logs);
    add_lowest(&footing, roots);
    return footing;
}

static void alter_column(workshop *shop, const decorator *self, sc_pos middle) {
    for (int32_t y = 2; y >= -3; y--) {
        sc_pos pos = sc_raised(middle, y);
        sc_state state;
        if (sc_try_draw_state(shop->level, self->block, shop->random, pos, &state)) {
            put(shop, pos, state);
            return;
        }
        if (y < 0 && !sc_worldgen_is_air(shop->level, pos))
            return;
    }
}

static void alter_disc(workshop *shop, const decorator *self, sc_pos middle) {
    for (int32_t x = -2; x <= 2; x++)
        for (int32_t z = -2; z <= 2; z++)
            if (abs(x * z) != 4)
                alter_column(shop, self, sc_offset(middle, x, 0, z));
}

static void alter_ground(workshop *shop, const decorator *self) {
    sc_positions footing = footing_of(shop);
    for (size_t i = 0; i < footing.count; i++) {
        for (int corner = 0; corner < 4; corner++)
            alter_disc(shop, self,
                       sc_offset(footing.items[i], corner % 2 * 3 - 1, 0, corner / 2 * 3 - 1));
        for (int tries = 0; tries < 5; tries++) {
            int32_t cell = sc_random_below(shop->random, 64), x = cell % 8, z = cell / 8;
            if (x % 7 == 0 || z % 7 == 0)
                alter_disc(shop, self, sc_offset(footing.items[i], x - 3, 0, z - 3));
        }
    }
    g_free(footing.items);
}

static bool is_open_ground(const sc_worldgen_level *level, sc_pos pos) {
    if (!sc_state_has(sc_worldgen_get_block(level, pos), SC_IS_OPAQUE_CUBE))
        return false;
    sc_state above = sc_worldgen_beside(level, pos, SC_UP);
    return (sc_state_has(above, SC_IS_AIR) || sc_state_is(above, SC_BLOCK_VINE)) &&
           sc_worldgen_height(level, SC_MOTION_BLOCKING_NO_LEAVES, pos.x, pos.z) <= pos.y + 1;
}

static void strew_ground(workshop *shop, const decorator *self) {
    sc_positions footing = footing_of(shop);
    if (footing.count == 0)
        return;
    sc_block_box area = {footing.items[0], footing.items[0]};
    for (size_t i = 1; i < footing.count; i++)
        area = (sc_block_box){sc_block_box_between(area.low, footing.items[i]).low,
                              sc_block_box_between(area.high, footing.items[i]).high};
    g_free(footing.items);
    sc_pos margin = {self->radius, self->height, self->radius};
    area = (sc_block_box){sc_pos_subtract(area.low, margin), sc_pos_add(area.high, margin)};
    for (int32_t i = 0; i < self->tries; i++) {
        sc_pos pos = sc_draw_within(shop->random, area);
        if (is_open_ground(shop->level, pos))
            put_drawn(shop, self, sc_above(pos));
    }
}

static void hang_moss(workshop *shop, sc_positions hosts, float chance) {
    for (size_t i = 0; i < hosts.count; i++) {
        sc_pos pos = sc_below(hosts.items[i]);
        if (!sc_draw_under(shop->random, chance) || !sc_worldgen_is_air(shop->level, pos))
            continue;
        for (bool is_tip = false; !is_tip; pos.y--) {
            is_tip = !sc_worldgen_is_air(shop->level, sc_below(pos)) ||
                     sc_draw_under(shop->random, 0.5F);
            put(shop, pos,
                sc_state_with_flag(sc_default_state(SC_BLOCK_PALE_HANGING_MOSS), SC_PROPERTY_TIP,
                                   is_tip));
        }
    }
}

static void grow_pale_moss(workshop *shop, const decorator *self) {
    if (shop->logs.count == 0)
        return;
    g_autofree sc_pos *logs = shuffled_copy(shop, shop->logs);
    const sc_pos *lowest = logs;
    while (lowest->y != shop->logs.items[0].y)
        lowest++;
    if (sc_draw_under(shop->random, self->ground_chance) && self->moss_patch)
        sc_place_feature(shop->level, self->moss_patch, shop->random, sc_above(*lowest));
    hang_moss(shop, shop->logs, self->trunk_chance);
    hang_moss(shop, leaves_of(shop), self->chance);
}

void sc_decorate_tree(sc_tree *tree, sc_decorators decorators) {
    static void (*const makers[KINDS])(workshop *, const decorator *) = {
        drape_vines,    drape_vines,      grow_cocoa,   hang_nest,    hide_heart,
        attach_to_logs, attach_to_leaves, alter_ground, strew_ground, grow_pale_moss};
    if (decorators.count == 0)
        return;
    workshop shop = {.tree = tree,
                     .level = tree->level,
                     .random = tree->random,
                     .logs = from_the_ground_up(tree, &tree->logs),
                     .roots = from_the_ground_up(tree, &tree->roots)};
    for (int32_t i = 0; i < decorators.count; i++)
        makers[decorators.items[i].kind](&shop, &decorators.items[i]);
    g_free(shop.logs.items);
    g_free(shop.roots.items);
    g_free(shop.leaves.items);
}
