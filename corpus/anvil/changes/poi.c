#include "corpus/anvil/changes/poi.h"

#include "sim/blocks/families.h"
#include "sim/data/nbt_edit.h"

typedef struct {
    const char *name; // NULL for a block that is of no interest
    int32_t tickets;
} poi_type;

// Unverified: a straw bed, which is not in the tag of beds, is taken to be no villager's home.
static const poi_type *type_of(sc_state state) {
    static const poi_type home = {"home", 1}, cauldron = {"leatherworker", 1},
                          rod = {"lightning_rod", 0};
    static const poi_type by_block[SC_BLOCK_COUNT] = {
        [SC_BLOCK_BLAST_FURNACE] = {"armorer", 1},
        [SC_BLOCK_SMOKER] = {"butcher", 1},
        [SC_BLOCK_CARTOGRAPHY_TABLE] = {"cartographer", 1},
        [SC_BLOCK_BREWING_STAND] = {"cleric", 1},
        [SC_BLOCK_COMPOSTER] = {"farmer", 1},
        [SC_BLOCK_BARREL] = {"fisherman", 1},
        [SC_BLOCK_FLETCHING_TABLE] = {"fletcher", 1},
        [SC_BLOCK_LECTERN] = {"librarian", 1},
        [SC_BLOCK_STONECUTTER] = {"mason", 1},
        [SC_BLOCK_LOOM] = {"shepherd", 1},
        [SC_BLOCK_SMITHING_TABLE] = {"toolsmith", 1},
        [SC_BLOCK_GRINDSTONE] = {"weaponsmith", 1},
        [SC_BLOCK_BELL] = {"meeting", 32},
        [SC_BLOCK_BEEHIVE] = {"beehive", 0},
        [SC_BLOCK_BEE_NEST] = {"bee_nest", 0},
        [SC_BLOCK_NETHER_PORTAL] = {"nether_portal", 0},
        [SC_BLOCK_LODESTONE] = {"lodestone", 0},
        [SC_BLOCK_TEST_INSTANCE_BLOCK] = {"test_instance", 0}};
    if (state >= SC_STATE_COUNT)
        return NULL;
    const poi_type *own = &by_block[sc_state_block[state]];
    switch (sc_family_of(state)) {
    case SC_FAMILY_CAULDRON: return &cauldron;
    case SC_FAMILY_LIGHTNING_ROD: return &rod;
    case SC_FAMILY_BED:
        if (sc_state_is(state, SC_BLOCK_STRAW_BED))
            return NULL;
        return sc_state_get(state, SC_PROPERTY_PART) == SC_BED_HEAD ? &home : NULL;
    default: return own->name ? own : NULL;
    }
}

// One section of a chunk, before and after.
typedef struct {
    const sc_section *before, *after;
    sc_pos corner;
} section_pair;

static section_pair pair_at(const sc_chunk *before, const sc_chunk *after, int32_t index) {
    static const sc_section empty = {.uniform = SC_AIR};
    int32_t y = after->min_y + index * 16;
    bool was_there = before && sc_chunk_contains_y(before, y);
    return (section_pair){was_there ? &before->sections[(y - before->min_y) / 16] : &empty,
                          &after->sections[index],
                          {after->pos.x * 16, y, after->pos.z * 16}};
}

static bool differs_at(section_pair pair, int32_t index) {
    return type_of(sc_section_get(pair.before, index)) !=
           type_of(sc_section_get(pair.after, index));
}

// Blocks come in runs, so only the first of each run is looked up.
static bool differs(section_pair pair) {
    int32_t count = pair.before->blocks || pair.after->blocks ? SC_SECTION_BLOCKS : 1;
    uint32_t last = 0;
    for (int32_t i = 0; i < count; i++) {
        uint32_t both =
            (uint32_t)sc_section_get(pair.before, i) << 16 | sc_section_get(pair.after, i);
        if (both != last && differs_at(pair, i))
            return true;
        last = both;
    }
    return false;
}

bool sc_poi_differ(const sc_chunk *before, const sc_chunk *after) {
    for (int32_t i = 0; i < after->section_count; i++)
        if (differs(pair_at(before, after, i)))
            return true;
    return false;
}

static sc_nbt *new_record(sc_arena *arena, sc_pos corner, int32_t index, const poi_type *type) {
    const int64_t pos[] = {corner.x + (index & 15), corner.y + (index >> 8),
                           corner.z + (index >> 4 & 15)};
    sc_nbt *record = sc_nbt_new(arena, SC_NBT_COMPOUND);
    sc_nbt_set(record, "pos", sc_nbt_new_array(arena, SC_NBT_INT_ARRAY, pos, 3));
    sc_nbt_set(record, "type", sc_nbt_new_id(arena, type->name));
    sc_nbt_set(record, "free_tickets", sc_nbt_new_integer(arena, SC_NBT_INT, type->tickets));
    return record;
}

static bool is_outdated(const sc_nbt *record, section_pair pair) {
    const sc_nbt *pos = sc_nbt_get(record, "pos", SC_NBT_INT_ARRAY);
    if (!pos || pos->count != 3)
        return record->type != SC_NBT_COMPOUND;
    return differs_at(pair, sc_block_index((int32_t)sc_nbt_element(pos, 0),
                                           (int32_t)sc_nbt_element(pos, 1),
                                           (int32_t)sc_nbt_element(pos, 2)));
}

// A list that is new gets a record for every block of interest, since the game will trust it.
static void update_records(sc_arena *arena, sc_nbt *records, section_pair pair, bool is_new) {
    sc_nbt **link = &records->first;
    while (*link) {
        if (is_outdated(*link, pair)) {
            *link = (*link)->next;
            records->count--;
        } else {
            link = &(*link)->next;
        }
    }
    for (int32_t i = 0; i < SC_SECTION_BLOCKS; i++) {
        const poi_type *type = type_of(sc_section_get(pair.after, i));
        if (!type || !(is_new || differs_at(pair, i)))
            continue;
        *link = new_record(arena, pair.corner, i, type);
        link = &(*link)->next;
        records->count++;
    }
}

static sc_nbt *child_or_new(sc_arena *arena, sc_nbt *parent, const char *name, sc_nbt_type type) {
    sc_nbt *child = sc_nbt_get_to_edit(parent, name, type);
    return child ? child : sc_nbt_set(parent, sc_arena_text(arena, name), sc_nbt_new(arena, type));
}

sc_nbt *sc_poi_update(sc_arena *arena, sc_nbt *root, const sc_chunk *before,
                      const sc_chunk *after) {
    if (!root) {
        root = sc_nbt_new(arena, SC_NBT_COMPOUND);
        sc_nbt_set(root, "DataVersion", sc_nbt_new_integer(arena, SC_NBT_INT, after->data_version));
    }
    sc_nbt *sections = child_or_new(arena, root, "Sections", SC_NBT_COMPOUND);
    for (int32_t i = 0; i < after->section_count; i++) {
        section_pair pair = pair_at(before, after, i);
        if (!differs(pair))
            continue;
        g_autofree char *y = g_strdup_printf("%d", pair.corner.y / 16);
        sc_nbt *section = child_or_new(arena, sections, y, SC_NBT_COMPOUND);
        bool is_new = !sc_nbt_get(section, "Records", SC_NBT_LIST);
        if (is_new)
            sc_nbt_set(section, "Valid", sc_nbt_new_integer(arena, SC_NBT_BYTE, 1));
        update_records(arena, child_or_new(arena, section, "Records", SC_NBT_LIST), pair, is_new);
    }
    return root;
}
