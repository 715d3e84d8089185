#include "worldgen/structures/structure_lookup.h"

#include "worldgen/structures/piece.h"
#include "worldgen/structures/registry.h"

// The starts come grouped by structure, so only the last entry can be the same structure's.
static void add_match(sc_structure_matches *matches, const sc_structure *structure,
                      bool is_in_piece) {
    if (matches->count == 0 || matches->items[matches->count - 1].structure != structure)
        SC_PUSH(*matches, (sc_structure_match){structure, false});
    matches->items[matches->count - 1].is_in_piece |= is_in_piece;
}

static void look_in_start(sc_structure_matches *matches, const sc_structure_start *start,
                          sc_pos pos) {
    if (!sc_block_box_contains(start->box, pos))
        return;
    bool is_in_piece = false;
    for (size_t i = 0; i < start->pieces.count && !is_in_piece; i++)
        is_in_piece = sc_block_box_contains(start->pieces.items[i]->box, pos);
    add_match(matches, start->structure, is_in_piece);
}

sc_structure_matches sc_structures_at(sc_structure_finder *structure_finder, sc_pos pos) {
    sc_structure_matches matches = {0};
    const sc_structure_starts *starts = sc_starts_reaching(structure_finder, sc_chunk_of(pos));
    for (size_t i = 0; i < starts->count; i++)
        look_in_start(&matches, starts->items[i], pos);
    return matches;
}

// Tests a start as a save holds it. Its numbers are not trusted to fit an int, so the boxes are
// doubles, and the block is shrunk so that merely touching a box does not count.
static void look_in_saved(sc_structure_matches *matches, const sc_structure *structure,
                          const sc_nbt *start, sc_pos pos) {
    sc_box whole = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    sc_box block = sc_box_inflate(sc_box_of_block(pos), -0.25);
    bool is_in_piece = false;
    SC_NBT_EACH (piece, sc_nbt_get(start, "Children", SC_NBT_LIST)) {
        double at[6];
        if (!sc_nbt_numbers(sc_nbt_child(piece, "BB"), at, 6))
            continue;
        sc_box box = {{at[0], at[1], at[2]}, {at[3] + 1, at[4] + 1, at[5] + 1}};
        is_in_piece |= sc_boxes_intersect(box, block);
        whole = sc_box_union(whole, box);
    }
    int32_t margin = structure->adaptation == SC_ADAPT_NONE ? 0 : SC_BEARD_REACH;
    if (sc_boxes_intersect(sc_box_inflate(whole, margin), block))
        add_match(matches, structure, is_in_piece);
}

// Tests a start whose own chunk the save lacks, by laying it out.
static void look_in_missing(sc_structure_matches *matches, sc_structure_finder *structure_finder,
                            const sc_structure *structure, sc_chunk_pos chunk, sc_pos pos) {
    const sc_structure_starts *starts = sc_starts_reaching(structure_finder, sc_chunk_of(pos));
    for (size_t i = 0; i < starts->count; i++)
        if (starts->items[i]->structure == structure &&
            sc_chunk_pos_equal(starts->items[i]->chunk, chunk))
            look_in_start(matches, starts->items[i], pos);
}

sc_structure_matches sc_saved_structures_at(sc_structure_finder *structure_finder,
                                            sc_saved_structures *find, void *context, sc_pos pos) {
    const sc_structures *structures = structure_finder->structures;
    sc_structure_matches matches = {0};
    const sc_nbt *references =
        sc_nbt_get(find(context, sc_chunk_of(pos)), "References", SC_NBT_COMPOUND);
    for (size_t i = 0; i < structures->count && sc_nbt_children(references); i++) {
        const sc_structure *structure = &structures->all[i];
        const sc_nbt *keys = sc_nbt_get(references, structure->id, SC_NBT_LONG_ARRAY);
        for (uint32_t j = 0; keys && j < keys->count; j++) {
            int64_t key = sc_nbt_element(keys, j);
            sc_chunk_pos chunk = {(int32_t)key, (int32_t)(key >> 32)};
            if (!sc_area_contains(sc_area_around(sc_chunk_of(pos), SC_FARTHEST_START), chunk))
                continue;
            const sc_nbt *saved = find(context, chunk);
            if (saved)
                look_in_saved(
                    &matches, structure,
                    sc_nbt_child(sc_nbt_get(saved, "starts", SC_NBT_COMPOUND), structure->id), pos);
            else
                look_in_missing(&matches, structure_finder, structure, chunk, pos);
        }
    }
    return matches;
}

const cJSON *sc_spawn_override(const sc_structure_matches *matches, const char *category,
                               sc_doc *doc) {
    for (size_t i = 0; i < matches->count; i++) {
        const sc_structure *structure = matches->items[i].structure;
        const cJSON *override =
            sc_json_get(sc_json_get(structure->doc.root, "spawn_overrides"), category);
        if (!override)
            continue;
        const char *extent = cJSON_GetStringValue(sc_json_get(override, "bounding_box"));
        if (!matches->items[i].is_in_piece && g_strcmp0(extent, "full") != 0)
            continue;
        *doc =
            (sc_doc){structure->doc.file, structure->doc.root, doc->error, structure->doc.schema};
        return sc_doc_array(doc, override, "spawns");
    }
    return NULL;
}
