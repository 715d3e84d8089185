// Light reaches into the next chunk and no further. So the work is done in tiles, each with a ring
// of chunks around it, and no more than a tile for each thread is ever in memory.
#include "corpus/anvil/changes/run_changes.h"

#include "corpus/anvil/changes/chunk_changes.h"
#include "corpus/anvil/changes/light_changes.h"
#include "corpus/anvil/changes/poi.h"
#include "corpus/anvil/region.h"
#include "sim/base/workers.h"
#include "worldgen/ladder/requests.h"

enum { TILE_SIDE = 4, SIDE = TILE_SIDE + 2, CELLS = SIDE * SIDE };

typedef struct {
    const sc_save_base *base;
    const sc_game *game;
    const sc_chunk_spools *run, *changes;
    SC_LIST(sc_place) tiles; // the first chunk of each
    GHashTable *poi_files;   // from a file's name in the written save to its name in the input
} job;

typedef struct {
    sc_chunk_forms forms;
    bool is_read, changes_light;
} cell;

// A tile and its ring.
typedef struct {
    const job *job;
    const char *dimension;
    sc_chunk_pos corner; // of the ring
    cell cells[CELLS];
    const sc_chunk *sample;                         // one of the run's chunks, for the height
    sc_chunk *lit_before[CELLS], *lit_after[CELLS]; // set only where light may have changed
    sc_error *error;
} tile;

static int index_of(const tile *self, sc_chunk_pos pos) {
    return (pos.z - self->corner.z) * SIDE + pos.x - self->corner.x;
}

static sc_place place_of(const tile *self, int index) {
    return (sc_place){self->dimension,
                      {self->corner.x + index % SIDE, self->corner.z + index / SIDE}};
}

// A chunk that the run never had may be damaged, or of another height. It then counts as missing,
// and is left as it is.
static const sc_chunk_forms *read_saved(tile *self, int index) {
    cell *own = &self->cells[index];
    sc_chunk_forms *forms = &own->forms;
    const sc_source_entry *entry = sc_source_find(self->job->base->input, place_of(self, index));
    sc_error ignored = {0};
    if (own->is_read || !entry)
        return forms;
    own->is_read = true;
    forms->saved.is_flat = self->job->base->has_flat_overworld;
    if (!sc_saved_chunk_read(&forms->saved, entry, self->job->game,
                             forms->run ? self->error : &ignored))
        sc_saved_chunk_clear(&forms->saved);
    return forms;
}

// Returns the chunk if it takes part in lighting, and otherwise NULL.
static const sc_chunk *if_lit(const tile *self, const sc_chunk *chunk) {
    bool takes_part = chunk && chunk->status >= SC_STATUS_LIGHT &&
                      chunk->min_y == self->sample->min_y &&
                      chunk->section_count == self->sample->section_count;
    return takes_part ? chunk : NULL;
}

static void read_run_chunk(tile *self, int index) {
    sc_chunk_forms *forms = &self->cells[index].forms;
    const job *all = self->job;
    sc_place place = place_of(self, index);
    if (!(forms->run = sc_spooled_chunk(all->run->of[SC_TERRAIN_FOLDER], place, self->error)))
        return;
    g_autoptr(sc_chunk) entities =
        sc_spooled_chunk(all->run->of[SC_ENTITIES_FOLDER], place, self->error);
    if (entities)
        forms->run->entities = sc_nbt_copy(&forms->run->arena, entities->entities);
    forms->loaded = sc_spooled_chunk(all->base->loaded, place, self->error);
    if (!forms->loaded)
        read_saved(self, index);
    // The save may have a chunk further on than generation has taken it for a neighbour's sake.
    if (sc_chunk_before(forms) && sc_chunk_before(forms)->status > forms->run->status) {
        g_clear_pointer(&forms->run, sc_chunk_free);
        return;
    }
    self->sample = self->sample ? self->sample : forms->run;
    self->cells[index].changes_light =
        sc_light_may_differ(if_lit(self, sc_chunk_before(forms)), if_lit(self, forms->run));
}

// New chunks with no saved one beside them keep the run's own light.
static bool needs_light(tile *self, sc_chunk_pos centre) {
    bool has_change = false, has_saved = false;
    SC_EACH_CHUNK_AROUND (pos, centre, 1)
        has_change |= self->cells[index_of(self, pos)].changes_light;
    if (!has_change)
        return false;
    SC_EACH_CHUNK_AROUND (pos, centre, 1)
        has_saved |= if_lit(self, read_saved(self, index_of(self, pos))->saved.chunk) != NULL;
    return has_saved;
}

static bool has_sky_light(const sc_chunk *chunk) {
    return chunk && chunk->light[SC_LIGHT_LAYER_SKY];
}

// Adds a cell to those that are lit afresh. Returns whether it shows that the dimension has a sky.
static bool add_to_lighting(tile *self, int index) {
    const sc_chunk_forms *forms = &self->cells[index].forms;
    const sc_chunk *before = if_lit(self, sc_chunk_before(forms)),
                   *after = if_lit(self, sc_chunk_after(forms));
    if (before && !self->lit_before[index])
        self->lit_before[index] = sc_chunk_copy(before);
    if (after && !self->lit_after[index])
        self->lit_after[index] = sc_chunk_copy(after);
    return has_sky_light(forms->run) || has_sky_light(forms->saved.chunk);
}

static void light_afresh(tile *self, sc_area inner, bool is_relit[CELLS]) {
    bool has_sky = false;
    SC_EACH_CHUNK_IN (centre, inner) {
        if (!(is_relit[index_of(self, centre)] = needs_light(self, centre)))
            continue;
        SC_EACH_CHUNK_AROUND (pos, centre, 1)
            has_sky |= add_to_lighting(self, index_of(self, pos));
    }
    sc_light_square((sc_chunk_square){self->lit_before, self->corner, SIDE}, has_sky);
    sc_light_square((sc_chunk_square){self->lit_after, self->corner, SIDE}, has_sky);
}

// Returns NULL if the input has no such chunk. The game makes a damaged one anew, and so does this.
static sc_nbt *read_poi(const job *all, sc_arena *arena, sc_place place) {
    const sc_save_files *files = all->base->input->files;
    g_autofree char *folder = sc_save_dimension_folder(files, place.dimension, all->game);
    g_autofree char *wanted =
        g_strdup_printf("%spoi/r.%d.%d.mca", folder, place.pos.x >> 5, place.pos.z >> 5);
    const char *name = g_hash_table_lookup(all->poi_files, wanted);
    sc_error ignored = {0};
    GString *data = name ? sc_region_unpack_from(files, name, place.pos, &ignored) : NULL;
    return sc_read_upgraded(&(sc_upgrade){.arena = arena, .game = all->game}, data,
                            SC_DATA_POI_CHUNK, &ignored);
}

static void write_changes(tile *self, int index, sc_fresh_light light) {
    const sc_chunk_forms *forms = read_saved(self, index);
    sc_spool *const *spools = self->job->changes->of;
    sc_place place = place_of(self, index);
    if (sc_failed(self->error))
        return;
    sc_arena arena = {0};
    sc_changed_parts parts =
        sc_chunk_with_changes(&arena, forms, light, self->job->base->entity_forms, self->error);
    bool has_entities = sc_nbt_children(sc_nbt_child(parts.entities, "Entities"));
    if (parts.terrain)
        sc_spool_tree(spools[SC_TERRAIN_FOLDER], place, parts.terrain, self->error);
    if (parts.entities)
        sc_spool_tree(spools[SC_ENTITIES_FOLDER], place, has_entities ? parts.entities : NULL,
                      self->error);
    if (parts.terrain && forms->run && sc_poi_differ(sc_chunk_before(forms), forms->run))
        sc_spool_tree(spools[SC_POI_FOLDER], place,
                      sc_poi_update(&arena, read_poi(self->job, &arena, place),
                                    sc_chunk_before(forms), forms->run),
                      self->error);
    sc_arena_free(&arena);
}

static void clear_tile(tile *self) {
    for (int i = 0; i < CELLS; i++) {
        sc_saved_chunk_clear(&self->cells[i].forms.saved);
        sc_chunk_free(self->cells[i].forms.loaded);
        sc_chunk_free(self->cells[i].forms.run);
        sc_chunk_free(self->lit_before[i]);
        sc_chunk_free(self->lit_after[i]);
    }
}

static bool do_tile(void *context, size_t number, int32_t worker, sc_error *error) {
    const job *all = context;
    sc_chunk_pos first = all->tiles.items[number].pos;
    sc_area inner = {first, {first.x + TILE_SIDE - 1, first.z + TILE_SIDE - 1}};
    tile self = {
        all, all->tiles.items[number].dimension, {first.x - 1, first.z - 1}, .error = error};
    bool is_relit[CELLS] = {0};
    for (int i = 0; i < CELLS && !sc_failed(error); i++)
        read_run_chunk(&self, i);
    if (!sc_failed(error))
        light_afresh(&self, inner, is_relit);
    SC_EACH_CHUNK_IN (pos, inner) {
        int i = index_of(&self, pos);
        sc_fresh_light light = {0};
        if (is_relit[i])
            light = (sc_fresh_light){self.lit_before[i], self.lit_after[i]};
        if (self.cells[i].forms.run || light.after)
            write_changes(&self, i, light);
    }
    clear_tile(&self);
    return !sc_failed(error);
}

// Lists each tile that has one of the run's chunks in it or in its ring.
static void list_tiles(job *all) {
    const sc_spool *terrain = all->run->of[SC_TERRAIN_FOLDER];
    for (size_t i = 0; i < terrain->records.count; i++) {
        sc_place place = terrain->records.items[i].place;
        for (int corner = 0; corner < 4; corner++) {
            sc_chunk_pos near = {place.pos.x + (corner & 1 ? 1 : -1),
                                 place.pos.z + (corner & 2 ? 1 : -1)};
            SC_PUSH(all->tiles,
                    (sc_place){place.dimension, {near.x & -TILE_SIDE, near.z & -TILE_SIDE}});
        }
    }
    SC_SORT_UNIQUE(all->tiles, sc_by_place);
}

bool sc_find_run_changes(const sc_save_base *base, const sc_game *game, const sc_chunk_spools *run,
                         const sc_chunk_spools *changes, sc_error *error) {
    g_autoptr(GHashTable) poi_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const GPtrArray *names = sc_save_file_names(base->input->files);
    for (guint i = 0; i < names->len; i++)
        if (strstr(names->pdata[i], "poi/"))
            g_hash_table_insert(poi_files,
                                sc_save_file_name_in(base->input->files, names->pdata[i], game),
                                names->pdata[i]);
    for (int i = 0; i < SC_REGION_FOLDERS; i++)
        sc_spool_sort(run->of[i], sc_spool_record_by_place);
    job all = {base, game, run, changes, .poi_files = poi_files};
    list_tiles(&all);
    sc_run_tasks(sc_thread_count(base->threads), all.tiles.count, do_tile, &all, error);
    SC_LIST_FREE(all.tiles);
    return !sc_failed(error);
}
