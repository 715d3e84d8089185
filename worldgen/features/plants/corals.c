// The three shapes of a coral reef: coral_tree, coral_claw and coral_mushroom. Each is built of one
// kind of coral block, with corals, fans and sea pickles of any kind on it. In later versions the
// first two only choose the positions, and a placed feature makes what stands at each.
//
// Unverified: no capture holds a reef. All three rest on the project's own tests.
#include "worldgen/features/plants/types.h"

// The tags that a reef draws from. `toppings` stand on a coral block, and `fans` hang on its sides.
typedef struct {
    sc_state_list blocks, toppings, fans;
    const sc_placed_feature *feature; // if set, it is placed instead, and there are no tags
} reef_config;

typedef struct {
    sc_worldgen_level *level;
    const reef_config *kinds;
    sc_random *random;
    sc_state block;
} reef;

static sc_state_list read_tag_states(sc_feature_loader *loader, const sc_doc *doc,
                                     const char *tag) {
    g_autoptr(cJSON) name = cJSON_CreateString(tag);
    return sc_doc_default_states(loader, &SC_DOC(doc->file, name, doc->error), name);
}

const void *sc_read_corals(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    reef_config *kinds = SC_NEW_CONFIG(loader, reef_config);
    if (sc_doc_has_change(doc, SC_COMPOSED_FEATURES)) {
        kinds->feature = sc_doc_placed_feature(loader, doc, json, "feature");
        return kinds;
    }
    kinds->blocks = read_tag_states(loader, doc, "#minecraft:coral_blocks");
    kinds->toppings = read_tag_states(loader, doc, "#minecraft:corals");
    kinds->fans = read_tag_states(loader, doc, "#minecraft:wall_corals");
    return kinds;
}

// Picks one of the states. If the tag is empty it makes no draw and returns false.
static bool choose(sc_state_list list, sc_random *random, sc_state *state) {
    if (list.count)
        *state = sc_draw_listed_state(list, random);
    return list.count > 0;
}

static bool choose_block(reef *self) {
    return self->kinds->feature || choose(self->kinds->blocks, self->random, &self->block);
}

// Places one coral block, and perhaps things on its top and sides. Returns false, and places
// nothing, unless the position holds water or a coral and has water above it.
static bool put_coral(const reef *self, sc_pos pos) {
    sc_worldgen_level *level = self->level;
    if (self->kinds->feature)
        return sc_place_placed_feature(level, self->kinds->feature, self->random, pos);
    if (!(sc_worldgen_is(level, pos, SC_BLOCK_WATER) ||
          sc_worldgen_tagged(level, pos, SC_TAG_CORALS)) ||
        !sc_worldgen_is(level, sc_above(pos), SC_BLOCK_WATER))
        return false;
    sc_worldgen_write(level, pos, self->block, SC_UPDATE_NEIGHBOURS);
    sc_state growth;
    if (sc_draw_chance(self->random, 0.25F)) {
        if (choose(self->kinds->toppings, self->random, &growth))
            sc_worldgen_set_state(level, sc_above(pos), growth);
    } else if (sc_draw_chance(self->random, 0.05F)) {
        sc_worldgen_set_state(level, sc_above(pos), sc_draw_pickles(self->random));
    }
    SC_EACH_HORIZONTAL (side) {
        if (sc_draw_chance(self->random, 0.2F) &&
            sc_worldgen_is(level, sc_step(pos, side), SC_BLOCK_WATER) &&
            choose(self->kinds->fans, self->random, &growth))
            sc_worldgen_set_state(level, sc_step(pos, side), sc_state_facing(growth, side));
    }
    return true;
}

// A branch rises, and steps outward at its start and then now and again, at least two blocks apart.
static void grow_branch(const reef *self, sc_pos pos, sc_direction way) {
    int32_t length = 2 + sc_random_below(self->random, 5);
    for (int32_t i = 0, straight = 1; i < length && put_coral(self, pos); i++, straight++) {
        pos.y++;
        if (i == 0 || (straight >= 2 && sc_draw_chance(self->random, 0.25F))) {
            pos = sc_step(pos, way);
            straight = 0;
        }
    }
}

// A short trunk with two to four branches.
bool sc_place_coral_tree(sc_worldgen_level *level, const void *config, sc_random *random,
                         sc_pos pos) {
    reef self = {level, config, random, SC_AIR};
    if (!choose_block(&self))
        return false;
    for (int32_t left = 1 + sc_random_below(random, 3); left > 0; left--, pos.y++)
        if (!put_coral(&self, pos))
            return true;
    int32_t count = 2 + sc_random_below(random, 3);
    sc_direction ways[] = {SC_NORTH, SC_EAST, SC_SOUTH, SC_WEST};
    sc_shuffle(random, ways, 4, sizeof *ways);
    for (int32_t i = 0; i < count; i++)
        grow_branch(&self, sc_step(pos, ways[i]), ways[i]);
    return true;
}

// One finger of a claw: it goes out to one side or up, and then forward, sometimes rising.
static void grow_finger(const reef *self, sc_pos pos, sc_direction side, sc_direction forward) {
    int32_t out = 1 + sc_random_below(self->random, 2);
    bool is_middle = side == forward;
    pos = sc_raised(sc_step(pos, side), is_middle ? 0 : 1);
    sc_direction way = is_middle || sc_draw_one_in(self->random, 2) ? side : SC_UP;
    int32_t length = (is_middle ? 2 : 3) + sc_random_below(self->random, 3);
    for (; out > 0 && put_coral(self, pos); out--)
        pos = sc_step(pos, way);
    for (pos = sc_above(sc_step(pos, sc_opposite(way))); length > 0; length--) {
        pos = sc_step(pos, forward);
        if (!put_coral(self, pos))
            return;
        if (sc_draw_chance(self->random, 0.25F))
            pos.y++;
    }
}

// Two or three fingers that all point one way.
bool sc_place_coral_claw(sc_worldgen_level *level, const void *config, sc_random *random,
                         sc_pos origin) {
    reef self = {level, config, random, SC_AIR};
    if (!choose_block(&self) || !put_coral(&self, origin))
        return false;
    sc_direction forward = sc_draw_horizontal(random);
    int32_t count = 2 + sc_random_below(random, 2);
    sc_direction sides[] = {forward, sc_clockwise(forward), sc_anticlockwise(forward)};
    sc_shuffle(random, sides, 3, sizeof *sides);
    for (int32_t i = 0; i < count; i++)
        grow_finger(&self, origin, sides[i], forward);
    return true;
}

// The six faces of a box without its edges, sunk into the floor, with one block in ten left out.
bool sc_place_coral_mushroom(sc_worldgen_level *level, const void *config, sc_random *random,
                             sc_pos origin) {
    reef self = {level, config, random, SC_AIR};
    if (!choose_block(&self))
        return false;
    sc_pos last;
    last.y = 3 + sc_random_below(random, 3);
    last.x = 3 + sc_random_below(random, 3);
    last.z = 3 + sc_random_below(random, 3);
    origin.y -= 1 + sc_random_below(random, 3);
    for (int32_t x = 0; x <= last.x; x++)
        for (int32_t y = 0; y <= last.y; y++)
            for (int32_t z = 0; z <= last.z; z++) {
                int faces = (x % last.x == 0) + (y % last.y == 0) + (z % last.z == 0);
                if (faces == 1 && !sc_draw_chance(random, 0.1F))
                    put_coral(&self, sc_offset(origin, x, y, z));
            }
    return true;
}
