// Unverified: no capture of the game checks structure blocks.
#include "replay/simulation/structure_blocks.h"

#include "corpus/compression.h"
#include "corpus/files.h"
#include "sim/data/identifier.h"
#include "sim/data/state_nbt.h"
#include "sim/level/block_entities.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/foreign.h"
#include "sim/level/reads.h"

// The game's limit on a template's size and on its offset from the block.
enum { MAX_EXTENT = 48 };

// The values of `mode`, in the order of the block's property.
typedef enum { SAVE, LOAD, CORNER, DATA } structure_mode;

// Returns the index of the text in a field among `names`, or `fallback`.
static int choice_of(const sc_nbt *data, const char *field, const char *const *names, int count,
                     int fallback) {
    int index = sc_find_name(sc_nbt_text(data, field, ""), names, count);
    return index < 0 ? fallback : index;
}

static sc_pos origin_of(const sc_block_entity *block) {
    int64_t x = sc_nbt_integer(block->rest, "posX", 0), y = sc_nbt_integer(block->rest, "posY", 1),
            z = sc_nbt_integer(block->rest, "posZ", 0);
    return sc_pos_add(block->pos, (sc_pos){(int32_t)CLAMP(x, -MAX_EXTENT, MAX_EXTENT),
                                           (int32_t)CLAMP(y, -MAX_EXTENT, MAX_EXTENT),
                                           (int32_t)CLAMP(z, -MAX_EXTENT, MAX_EXTENT)});
}

static int32_t size_of(const sc_block_entity *block, const char *field) {
    int64_t size = sc_nbt_integer(block->rest, field, 0);
    return (int32_t)CLAMP(size, 0, MAX_EXTENT);
}

static sc_nbt *new_triple(sc_arena *arena, sc_nbt_type type, sc_vec values) {
    sc_nbt *list = sc_nbt_new(arena, SC_NBT_LIST);
    for (int axis = 0; axis < 3; axis++)
        sc_nbt_append(list, sc_nbt_new_number(arena, type, values.at[axis]));
    return list;
}

static sc_nbt *save_blocks(sc_level *level, sc_block_box box, sc_arena *arena) {
    sc_nbt *blocks = sc_nbt_new(arena, SC_NBT_LIST);
    g_autoptr(GString) name = g_string_new("");
    SC_EACH_POS (pos, box) {
        sc_state state = sc_get_block(level, pos);
        if (sc_state_is(state, SC_BLOCK_STRUCTURE_VOID))
            continue;
        sc_nbt *entry = sc_nbt_prepend(blocks, sc_nbt_new(arena, SC_NBT_COMPOUND));
        sc_append_block_name(g_string_truncate(name, 0), level, pos, state);
        sc_nbt_set(entry, "state", sc_nbt_new_text(arena, sc_arena_text(arena, name->str)));
        sc_nbt_set(entry, "pos",
                   new_triple(arena, SC_NBT_INT, sc_corner_of(sc_pos_subtract(pos, box.low))));
        sc_block_entity *entity = sc_find_block_entity(level, pos);
        if (entity)
            sc_nbt_set(entry, "nbt", sc_block_entity_save(level, entity, arena, false));
    }
    return blocks;
}

static sc_nbt *save_entities(sc_level *level, sc_block_box box, sc_arena *arena) {
    sc_nbt *entities = sc_nbt_new(arena, SC_NBT_LIST);
    SC_EACH_ENTITY (entity, level, sc_block_box_bounds(box)) {
        if (entity->player || sc_vehicle_of(entity))
            continue;
        sc_nbt *entry = sc_nbt_append(entities, sc_nbt_new(arena, SC_NBT_COMPOUND));
        sc_vec pos = sc_vec_subtract(entity->pos, sc_corner_of(box.low));
        sc_nbt_set(entry, "pos", new_triple(arena, SC_NBT_DOUBLE, pos));
        sc_nbt_set(entry, "nbt", sc_entity_save(level, entity, arena, false));
    }
    return entities;
}

static bool ignores_entities(const sc_block_entity *block) {
    return sc_nbt_integer(block->rest, "ignoreEntities", 1) != 0;
}

// Returns the bytes of a structure file, or NULL if the box is empty.
static GString *save_template(sc_level *level, const sc_block_entity *block) {
    sc_pos size = {size_of(block, "sizeX"), size_of(block, "sizeY"), size_of(block, "sizeZ")},
           low = origin_of(block);
    if (size.x == 0 || size.y == 0 || size.z == 0)
        return NULL;
    sc_block_box box = {low, sc_pos_add(low, sc_pos_add(size, (sc_pos){-1, -1, -1}))};
    sc_arena arena = {0};
    sc_nbt *root = sc_nbt_new(&arena, SC_NBT_COMPOUND);
    sc_nbt_set(root, "size", new_triple(&arena, SC_NBT_INT, sc_corner_of(size)));
    sc_nbt_set(root, "blocks", save_blocks(level, box, &arena));
    if (!ignores_entities(block))
        sc_nbt_set(root, "entities", save_entities(level, box, &arena));
    GString *bytes = g_string_new("");
    sc_nbt_put_tree(bytes, "", root, NULL);
    sc_arena_free(&arena);
    return bytes;
}

// Returns the bytes of a template from memory, from the save or from the packs, in that order. It
// is NULL if there is none, and then the game does nothing either.
static GString *find_template(sc_simulation *simulation, const char *id, sc_error *error) {
    const GString *saved = g_tree_lookup(simulation->saved_templates, id);
    if (saved)
        return g_string_new_len(saved->str, (gssize)saved->len);
    const sc_source *save = simulation->provider->save;
    const char *colon = strchr(id, ':');
    // The folder was renamed in 26.1, and an upgraded save may have either.
    for (int is_older = 0; save && save->files && is_older <= 1; is_older++) {
        g_autofree char *name =
            g_strdup_printf("generated/%.*s/structure%s/%s.nbt", (int)(colon - id), id,
                            is_older ? "s" : "", colon + 1);
        g_autoptr(GBytes) bytes = sc_save_file_read(save->files, name, error);
        if (bytes)
            return g_string_new_len(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    }
    sc_packs *packs = simulation->server->packs;
    return sc_packs_has(packs, "structure", id) ? sc_packs_read_bytes(packs, "structure", id, error)
                                                : NULL;
}

static void place_template(sc_level *level, const sc_block_entity *block, sc_build *build) {
    static const char *const turns[] = {"none", "clockwise_90", "clockwise_180",
                                        "counterclockwise_90"};
    static const char *const mirrors[] = {"none", "left_right", "front_back"};
    const sc_nbt *data = block->rest, *integrity = sc_nbt_child(data, "integrity");
    if (ignores_entities(block))
        build->entities.count = 0;
    // With a seed of 0 the game takes one from the clock.
    int64_t seed = sc_nbt_integer(data, "seed", 0);
    sc_random random = sc_random_seeded(
        SC_RANDOM_LEGACY, seed ? seed : sc_wrap_add64(level->server->seed, level->game_time));
    // The game first draws which of the template's palettes to use.
    sc_random_below(&random, 1);
    sc_paste(level, build,
             (sc_paste_options){
                 .at = origin_of(block),
                 .turn = {(sc_mirror)choice_of(data, "mirror", mirrors, 3, SC_NO_MIRROR),
                          choice_of(data, "rotation", turns, 4, 0)},
                 .placement = sc_nbt_integer(data, "strict", 0) ? SC_AS_LOADED : SC_WITH_UPDATES,
                 .is_by_structure_block = true,
                 .decay = sc_nbt_is_number(integrity) ? &random : NULL,
                 .integrity = integrity ? (float)sc_clamp(sc_nbt_number(integrity), 0, 1) : 1});
}

static void load_template(sc_simulation *simulation, sc_level *level, const sc_block_entity *block,
                          const char *id) {
    sc_error error = {0};
    GString *bytes = find_template(simulation, id, &error);
    g_autoptr(sc_build) build = bytes ? sc_build_of_bytes(bytes, id, &error) : NULL;
    if (build && sc_build_require(build, level->view.tags->game, &error))
        place_template(level, block, build);
    // A template that simctl cannot read may be one that the game upgrades and places.
    if (sc_failed(&error)) {
        g_autofree char *what =
            g_strdup_printf("a template that cannot be read (%s)", error.message);
        sc_note_unsupported_everywhere(level, block->pos, what);
    }
}

void sc_run_structure_block(void *context, sc_level *level, const sc_block_entity *block) {
    static const char *const modes[] = {"save", "load", "corner", "data"};
    sc_simulation *simulation = context;
    g_autofree char *id = sc_identifier(sc_nbt_text(block->rest, "name", ""));
    if (!sc_identifier_valid(id))
        return;
    structure_mode mode = (structure_mode)choice_of(block->rest, "mode", modes, DATA + 1,
                                                    sc_state_get(block->state, SC_PROPERTY_MODE));
    GString *saved = mode == SAVE ? save_template(level, block) : NULL;
    if (saved)
        g_tree_replace(simulation->saved_templates, g_strdup(id), saved);
    if (mode == LOAD)
        load_template(simulation, level, block, id);
    if (mode == CORNER)
        g_tree_remove(simulation->saved_templates, id);
}

void sc_saved_template_fields(const sc_codec *codec, sc_simulation *simulation) {
    if (codec->is_reading) {
        SC_NBT_EACH (each, sc_nbt_get(codec->tag, "templates", SC_NBT_COMPOUND)) {
            if (each->type == SC_NBT_BYTE_ARRAY)
                g_tree_replace(simulation->saved_templates, g_strdup(each->name),
                               g_string_new_len((const char *)each->bytes, each->count));
        }
        return;
    }
    sc_nbt *all = sc_nbt_set(codec->tag, "templates", sc_nbt_new(codec->arena, SC_NBT_COMPOUND));
    for (GTreeNode *node = g_tree_node_first(simulation->saved_templates); node;
         node = g_tree_node_next(node)) {
        const GString *saved = g_tree_node_value(node);
        sc_nbt *bytes =
            sc_nbt_set(all, g_tree_node_key(node), sc_nbt_new(codec->arena, SC_NBT_BYTE_ARRAY));
        bytes->bytes = (const uint8_t *)saved->str;
        bytes->count = (uint32_t)saved->len;
    }
}
