// `simctl show map`, `biomes` and `slice`: a PNG image of a source, or of chunks that are generated
// for the purpose.
#include "cli/outputs.h"
#include "cli/print.h"
#include "cli/progress.h"
#include "cli/show.h"
#include "corpus/files.h"
#include "corpus/source.h"
#include "sim/base/workers.h"

// What the worker threads share while they draw.
typedef struct {
    sc_map_image *image;
    const sc_source *source; // only when drawing a source
    cli_progress progress;   // only when generating
} drawing;

// Sets the plane of a slice, and narrows the view's area to the row of chunks that the plane cuts.
// Without --plane, the slice runs west to east through the middle. Other views are left alone.
static bool place_slice(const cli_arguments *arguments, sc_map_view *view, sc_error *error) {
    if (view->kind != SC_MAP_SLICE)
        return true;
    bool is_given = arguments->given[CLI_PLANE] != NULL;
    view->axis = is_given ? arguments->plane_axis : 2;
    int32_t *low = view->axis == 0 ? &view->area.min.x : &view->area.min.z,
            *high = view->axis == 0 ? &view->area.max.x : &view->area.max.z;
    int32_t middle = (*low + *high + 1) * 8; // halfway between the outer edges, in blocks
    view->coordinate = is_given ? arguments->plane_coordinate : middle;
    int32_t chunk_coordinate = view->coordinate >> 4;
    if (chunk_coordinate < *low || chunk_coordinate > *high)
        return sc_fail(error, "--plane: it misses the chunks, whose blocks run from %d to %d",
                       *low * 16, *high * 16 + 15);
    *low = *high = chunk_coordinate;
    return true;
}

static bool draw_generated(void *context, const sc_chunk *chunk, sc_error *error) {
    drawing *self = context;
    sc_map_image_draw(self->image, chunk);
    cli_progress_step(&self->progress);
    return true;
}

// Generates the chunks and draws them. Without --status it generates only as far as the image
// needs. It may return an image and an error together, so check the error.
static sc_map_image *draw_world(const cli_arguments *arguments, sc_map_kind kind, sc_error *error) {
    g_autoptr(sc_generator) generator = cli_create_generator(arguments, "show", error);
    if (!generator)
        return NULL;
    sc_job job = cli_job(arguments);
    sc_map_view view = {.kind = kind,
                        .area = job.area,
                        .min_y = generator->type.min_y,
                        .height = generator->type.height};
    if (!place_slice(arguments, &view, error))
        return NULL;
    drawing self = {.image = sc_map_image_create(view, error)};
    if (!self.image)
        return NULL;
    if (sc_generator_is_built_in(generator))
        cli_line(stderr, "simctl: note: %s", SC_BUILT_IN_CAVEAT);
    if (!arguments->given[CLI_STATUS])
        job.status = kind == SC_MAP_BIOMES ? SC_STATUS_BIOMES : SC_STATUS_FEATURES;
    job.area = view.area;
    job.sink = draw_generated;
    job.context = &self;
    cli_progress_start(&self.progress, sc_area_chunks(job.area));
    sc_generate(generator, &job, error);
    cli_progress_erase();
    return self.image;
}

static bool draw_stored(void *context, size_t index, int32_t worker, sc_error *error) {
    const drawing *self = context;
    g_autoptr(sc_chunk) chunk =
        sc_source_chunk(self->source, &self->source->entries.items[index], error);
    if (chunk)
        sc_map_image_draw(self->image, chunk);
    return chunk != NULL;
}

// Returns the smallest area that holds all of a source's chunks. There must be at least one.
static sc_area bounding_area(const sc_source *source) {
    sc_area area = sc_area_around(sc_source_place(source, 0).pos, 0);
    for (size_t i = 1; i < sc_source_chunk_count(source); i++) {
        sc_chunk_pos pos = sc_source_place(source, i).pos;
        area = (sc_area){{MIN(area.min.x, pos.x), MIN(area.min.z, pos.z)},
                         {MAX(area.max.x, pos.x), MAX(area.max.z, pos.z)}};
    }
    return area;
}

// Likewise draws the chunks of the source that the second operand names. Without --dimension it
// draws the dimension whose name sorts first, which among the game's three is the overworld.
static sc_map_image *draw_source(const cli_arguments *arguments, sc_map_kind kind,
                                 sc_error *error) {
    g_autoptr(sc_source) source = sc_source_open(arguments->operands.items[1], error);
    if (!source)
        return NULL;
    sc_source_narrow(source, arguments->given[CLI_DIMENSION], arguments->area);
    if (!source->read_chunk || sc_source_chunk_count(source) == 0) {
        sc_fail_unsupported(error, "%s: it has %s", source->path,
                            source->read_chunk ? "no such chunks to draw" : "only digests");
        return NULL;
    }
    g_autofree char *dimension = g_strdup(sc_source_place(source, 0).dimension);
    g_autoptr(sc_chunk) first = sc_source_chunk(source, &source->entries.items[0], error);
    sc_source_narrow(source, dimension, NULL);
    sc_map_view view = {.kind = kind,
                        .area = arguments->area ? *arguments->area : bounding_area(source)};
    if (!first || !place_slice(arguments, &view, error))
        return NULL;
    view.min_y = sc_chunk_min_y(first);
    view.height = sc_chunk_height(first);
    sc_source_narrow(source, NULL, &view.area);
    drawing self = {.image = sc_map_image_create(view, error), .source = source};
    if (self.image)
        sc_run_tasks(sc_thread_count(arguments->threads), sc_source_chunk_count(source),
                     draw_stored, &self, error);
    return self.image;
}

void cli_show_map(const cli_arguments *arguments, sc_map_kind kind, sc_error *error) {
    const char *path = arguments->given[CLI_OUTPUT];
    g_autoptr(sc_output_rules) rules = cli_output_rules(arguments);
    bool has_source = arguments->operands.count > 1;
    if (has_source)
        sc_output_rules_add_input(rules, arguments->operands.items[1]);
    g_autoptr(sc_output) output = cli_claim(rules, path, &sc_image_kind, error);
    if (!output)
        return;
    cli_reserve_standard_output(rules);
    g_autoptr(sc_map_image) image =
        has_source ? draw_source(arguments, kind, error) : draw_world(arguments, kind, error);
    if (sc_failed(error) || !sc_map_image_write(image, output, error))
        return;
    sc_area area = image->view.area;
    if (arguments->format == CLI_PRETTY) {
        cli_line(stdout, "wrote %s: %d by %d pixels, of chunks %d,%d:%d,%d", path, image->width,
                 image->height, area.min.x, area.min.z, area.max.x, area.max.z);
        return;
    }
    g_autoptr(cJSON) json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "file", path);
    cJSON_AddNumberToObject(json, "width", image->width);
    cJSON_AddNumberToObject(json, "height", image->height);
    cJSON_AddItemToObject(
        json, "area",
        cJSON_CreateIntArray((int[]){area.min.x, area.min.z, area.max.x, area.max.z}, 4));
    cli_print_json(json);
}
