// Reads a structure template from its file, which is gzipped NBT.
#include "worldgen/features/templates/template_manager.h"

#include "sim/data/state_nbt.h"
#include "sim/data/upgrades/upgrade.h"

#include <libdeflate.h>

// A gzip file has at least GZIP_FRAME_BYTES of header and trailer. The other two are limits of our
// own.
enum { GZIP_FRAME_BYTES = 18, MAX_SIDE = 4096, MAX_PALETTE_BLOCKS = 1 << 24 };

// A block as the file has it.
typedef struct {
    sc_pos pos;
    uint32_t state; // an index into a palette
    const sc_nbt *nbt;
} stored_block;

typedef SC_LIST(stored_block) stored_blocks;

// The last four bytes of a gzip file give the size of its contents. A size that is too great is
// taken as 0, which makes the decompression fail.
static GString *unzip(const GString *file, sc_error *error) {
    uint32_t size = 0;
    if (file->len >= GZIP_FRAME_BYTES)
        memcpy(&size, file->str + file->len - sizeof size, sizeof size);
    size = GUINT32_FROM_LE(size);
    g_autoptr(GString) data =
        g_string_set_size(g_string_new(""), size > SC_MAX_PACK_FILE_BYTES ? 0 : size);
    struct libdeflate_decompressor *context = libdeflate_alloc_decompressor();
    enum libdeflate_result result =
        libdeflate_gzip_decompress(context, file->str, file->len, data->str, data->len, NULL);
    libdeflate_free_decompressor(context);
    if (result == LIBDEFLATE_SUCCESS)
        return g_steal_pointer(&data);
    sc_fail(error, "not gzip data of at most 256 MiB");
    return NULL;
}

static bool read_pos(const sc_nbt *owner, const char *key, sc_pos *pos, sc_error *error) {
    double at[3];
    if (!sc_nbt_numbers(sc_nbt_child(owner, key), at, 3) ||
        !(fabs(at[0]) <= MAX_SIDE && fabs(at[1]) <= MAX_SIDE && fabs(at[2]) <= MAX_SIDE))
        return sc_fail(error, "\"%s\" must be three numbers of at most %d", key, MAX_SIDE);
    *pos = (sc_pos){(int32_t)at[0], (int32_t)at[1], (int32_t)at[2]};
    return true;
}

// The game sorts a template's blocks by y, then x, then z.
static int compare_positions(const void *first, const void *second, void *unused) {
    sc_pos a = ((const stored_block *)first)->pos, b = ((const stored_block *)second)->pos;
    if (a.y != b.y)
        return SC_COMPARE(a.y, b.y);
    return a.x != b.x ? SC_COMPARE(a.x, b.x) : SC_COMPARE(a.z, b.z);
}

static stored_blocks read_blocks(sc_template_manager *templates, const sc_nbt *root,
                                 sc_error *error) {
    stored_blocks blocks = {0};
    SC_NBT_EACH (tag, sc_nbt_get(root, "blocks", SC_NBT_LIST)) {
        const sc_nbt *nbt = sc_nbt_get(tag, "nbt", SC_NBT_COMPOUND);
        stored_block block = {.state = (uint32_t)sc_nbt_integer(tag, "state", 0),
                              .nbt = nbt ? sc_nbt_copy(&templates->arena, nbt) : NULL};
        if (!read_pos(tag, "pos", &block.pos, error))
            break;
        SC_PUSH(blocks, block);
    }
    SC_SORT(blocks, compare_positions);
    return blocks;
}

// Reads a jigsaw's "final_state". The game parses as much of the text as forms a block state, and
// some of its own files have more after that.
static sc_state final_state_of(const sc_nbt *jigsaw, sc_error *error) {
    const char *text = sc_nbt_text(jigsaw, "final_state", "minecraft:air");
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_:/.-");
    const char *end = text[length] == '[' ? strchr(text, ']') : NULL;
    g_autofree char *state = g_strndup(text, end ? (size_t)(end + 1 - text) : length);
    sc_state_pattern pattern = {0};
    if (!sc_pattern_parse(&pattern, state, error))
        sc_fail_within(error, "a jigsaw's final_state");
    return pattern.state;
}

static sc_template_jigsaw jigsaw_of(sc_template_manager *templates, sc_template_block block) {
    sc_template_jigsaw jigsaw = {
        .pos = block.pos,
        .name = sc_templates_intern_locked(templates, sc_nbt_text(block.nbt, "name", "empty")),
        .target = sc_templates_intern_locked(templates, sc_nbt_text(block.nbt, "target", "empty")),
        .pool = sc_templates_intern_locked(templates, sc_nbt_text(block.nbt, "pool", "empty")),
        .placement_priority = (int32_t)sc_nbt_integer(block.nbt, "placement_priority", 0),
        .selection_priority = (int32_t)sc_nbt_integer(block.nbt, "selection_priority", 0)};
    // Decode the orientation by finding the front and top that give this state. The search starts
    // from a different state, so that a pair that is no orientation cannot seem to match.
    sc_state other = sc_state_toggle(block.state, SC_PROPERTY_WATERLOGGED);
    other = sc_state_with(other, SC_PROPERTY_ORIENTATION,
                          !sc_state_get(other, SC_PROPERTY_ORIENTATION));
    SC_EACH_SIDE (front)
        SC_EACH_SIDE (top)
            if (sc_state_oriented(other, front, top) == block.state) {
                jigsaw.front = front;
                jigsaw.top = top;
            }
    // With no valid joint, a jigsaw that faces up or down is rollable.
    const char *joint = sc_nbt_text(block.nbt, "joint", "");
    jigsaw.rolls = strcmp(joint, "rollable") == 0 ||
                   (strcmp(joint, "aligned") != 0 && !sc_is_horizontal(jigsaw.front));
    return jigsaw;
}

// The game places full cubes first, then other blocks, which may need their support, and last those
// with block entity data.
enum { FULL_CUBES, OTHER_BLOCKS, BLOCKS_WITH_DATA, GROUPS };

static int group_of(const sc_template_block *block) {
    if (block->nbt)
        return BLOCKS_WITH_DATA;
    return sc_state_has(block->state, SC_IS_FULL_CUBE) ? FULL_CUBES : OTHER_BLOCKS;
}

// Fills a palette with the blocks in the order of placing, and lists its jigsaws.
static void fill_palette(sc_template_manager *templates, const stored_blocks *stored,
                         const sc_state *states, sc_template_palette *palette, sc_error *error) {
    palette->blocks.items = g_new(sc_template_block, stored->count);
    palette->blocks.capacity = stored->count;
    SC_OWN(&templates->arena, palette->blocks);
    for (int group = 0; group < GROUPS; group++) {
        for (size_t i = 0; i < stored->count; i++) {
            sc_template_block block = {.pos = stored->items[i].pos,
                                       .state = states[stored->items[i].state],
                                       .nbt = stored->items[i].nbt};
            if (group != group_of(&block))
                continue;
            if (block.nbt && sc_state_is(block.state, SC_BLOCK_JIGSAW)) {
                block.final_state = final_state_of(block.nbt, error);
                SC_PUSH_IN(&templates->arena, palette->jigsaws, jigsaw_of(templates, block));
            }
            SC_PUSH(palette->blocks, block);
        }
    }
}

static void read_palette(sc_template_manager *templates, const sc_nbt *list,
                         const stored_blocks *stored, sc_structure_template *into,
                         sc_error *error) {
    SC_AUTO SC_LIST(sc_state) states = {0};
    SC_NBT_EACH (tag, list) {
        sc_state state = 0;
        sc_state_from_nbt(tag, &state, error);
        SC_PUSH(states, state);
    }
    for (size_t i = 0; i < stored->count; i++)
        if (stored->items[i].state >= states.count)
            sc_fail(error, "a block's state is not in the palette");
    if ((into->palettes.count + 1) * stored->count > MAX_PALETTE_BLOCKS)
        sc_fail(error, "its palettes hold more than %d blocks in all", MAX_PALETTE_BLOCKS);
    if (!sc_failed(error)) {
        SC_PUSH_IN(&templates->arena, into->palettes, (sc_template_palette){0});
        fill_palette(templates, stored, states.items,
                     &into->palettes.items[into->palettes.count - 1], error);
    }
}

static void read_root(sc_template_manager *templates, const sc_nbt *root,
                      sc_structure_template *into, sc_error *error) {
    read_pos(root, "size", &into->size, error);
    SC_AUTO stored_blocks stored = read_blocks(templates, root, error);
    const sc_nbt *palettes = sc_nbt_get(root, "palettes", SC_NBT_LIST),
                 *entities = sc_nbt_get(root, "entities", SC_NBT_LIST);
    if (!palettes)
        read_palette(templates, sc_nbt_get(root, "palette", SC_NBT_LIST), &stored, into, error);
    SC_NBT_EACH (palette, palettes)
        read_palette(templates, palette, &stored, into, error);
    // Entities are kept as they are stored, so check their positions here, where an error can be
    // reported.
    SC_NBT_EACH (entity, entities) {
        sc_pos unused;
        read_pos(entity, "pos", &unused, error);
        read_pos(entity, "blockPos", &unused, error);
    }
    if (sc_nbt_children(entities))
        into->entities = sc_nbt_copy(&templates->arena, entities);
}

// A template that names no version is taken to be of the simulated one.
static void upgrade_root(sc_template_manager *templates, const char *id, sc_nbt *root,
                         sc_arena *scratch) {
    const sc_game *game = sc_packs_game(templates->packs);
    int64_t version = sc_nbt_integer(root, "DataVersion", game->data_version);
    sc_upgrade upgrade = {
        .arena = scratch, .from = (int32_t)CLAMP(version, 0, INT32_MAX), .game = game};
    if (version < SC_OLDEST_UPGRADED_VERSION)
        sc_upgrade_note_unknown(&upgrade, "data from before Minecraft 1.13");
    sc_upgrade_tag(&upgrade, SC_DATA_TEMPLATE, root);
    for (size_t i = 0; i < upgrade.unknown.count; i++) {
        g_autofree char *note = g_strdup_printf("in the template %s, %s is not supported", id,
                                                upgrade.unknown.items[i]);
        SC_PUSH_IN(&templates->arena, templates->notes, sc_arena_text(&templates->arena, note));
    }
}

bool sc_template_parse(sc_template_manager *templates, const char *id, const GString *file,
                       sc_structure_template *into, sc_error *error) {
    g_autoptr(GString) data = unzip(file, error);
    sc_arena scratch = {0};
    sc_nbt *root = data ? sc_nbt_read(&scratch, data, error) : NULL;
    if (root) {
        upgrade_root(templates, id, root, &scratch);
        read_root(templates, root, into, error);
    }
    sc_arena_free(&scratch);
    return !sc_failed(error);
}
