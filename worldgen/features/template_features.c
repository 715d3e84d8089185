// Features that place structure templates: `fossil` and `template`.
#include "worldgen/features/templates/template_placement.h"
#include "worldgen/features/types.h"

// The 3 by 3 chunks that the level can write, over the world's whole height.
static sc_block_box writable_box(const sc_worldgen_level *level) {
    int32_t x = level->centre.x * 16, z = level->centre.z * 16;
    return (sc_block_box){{x - 16, level->min_y, z - 16}, {x + 31, level->end_y - 1, z + 31}};
}

// A template that no pack has is empty, as in the game. But then the pack is most likely an
// incomplete copy, and the blocks differ from the real game's, so the template is named.
static const sc_structure_template *template_to_place(sc_worldgen_level *level,
                                                      sc_template_handle *name, sc_pos pos) {
    if (sc_note_if_missing(name) && level->is_live) {
        g_autofree char *what =
            g_strdup_printf("the template %s, which no pack has", sc_template_id(name));
        level->view.unsupported(&level->view, pos, what);
    }
    return sc_template_of(name);
}

// A fossil is two templates in one place: the bones, and over them the ore.
enum { BONES, OVERLAY, FOSSIL_PARTS };

typedef struct {
    sc_template_handle **templates[FOSSIL_PARTS];
    const sc_processor_list *processors[FOSSIL_PARTS];
    int32_t count, max_empty_corners;
} fossil_config;

static const void *read_fossil(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    static const char *const lists[] = {"fossil_structures", "overlay_structures"},
                             *const processors[] = {"fossil_processors", "overlay_processors"};
    fossil_config *made = SC_NEW_CONFIG(loader, fossil_config);
    for (int part = 0; part < FOSSIL_PARTS; part++) {
        int32_t before = made->count;
        const cJSON *entries = sc_doc_nonempty_array(doc, json, lists[part], &made->count), *entry;
        if (part == OVERLAY && made->count != before)
            sc_doc_fail(doc, entries, "there must be one overlay for each fossil");
        sc_template_handle **next = made->templates[part] =
            SC_ARENA_NEW(loader->arena, sc_template_handle *, (size_t)made->count);
        cJSON_ArrayForEach (entry, entries)
            *next++ = sc_template_named(loader->templates, sc_doc_text(doc, entry, NULL));
        made->processors[part] =
            sc_doc_processors(loader->templates, doc, sc_doc_field(doc, json, processors[part]));
    }
    made->max_empty_corners = sc_doc_int(doc, json, "max_empty_corners_allowed", 0, 7);
    return made;
}

// Counts the corners of the box that are in air or a liquid.
static int32_t count_empty_corners(const sc_worldgen_level *level, sc_block_box box) {
    int32_t count = 0;
    for (int i = 0; i < 8; i++) {
        sc_state state = sc_worldgen_get_block(level, (sc_pos){(i & 1 ? box.high : box.low).x,
                                                               (i & 2 ? box.high : box.low).y,
                                                               (i & 4 ? box.high : box.low).z});
        count += sc_state_has(state, SC_IS_AIR) || sc_family_of(state) == SC_FAMILY_LIQUID;
    }
    return count;
}

// fossil (FossilFeature): rotated at random, centred on the origin, and buried 15 to 24 blocks
// under the lowest ground above it, but at least 10 above the bottom of the world.
static bool place_fossil(sc_worldgen_level *level, const void *config, sc_random *random,
                         sc_pos origin) {
    const fossil_config *self = config;
    sc_pose pose = {.turn.quarter_turns = sc_random_below(random, 4)};
    int32_t choice = sc_random_below(random, self->count);
    const sc_structure_template *bones =
        template_to_place(level, self->templates[BONES][choice], origin);
    sc_block_box box = sc_template_box(bones, &pose);
    sc_pos size = sc_offset(sc_pos_subtract(box.high, box.low), 1, 1, 1),
           corner = sc_offset(origin, -size.x / 2, 0, -size.z / 2);
    for (int32_t i = 0; i < size.x * size.z; i++) {
        int32_t ground = sc_worldgen_height(level, SC_OCEAN_FLOOR_WG, corner.x + i % size.x,
                                            corner.z + i / size.x);
        corner.y = MIN(corner.y, ground);
    }
    corner.y -= 15 + sc_random_below(random, 10);
    corner.y = MAX(corner.y, level->min_y + 10);
    pose.origin = sc_pos_subtract(corner, box.low);
    if (count_empty_corners(level, sc_template_box(bones, &pose)) > self->max_empty_corners)
        return false;
    for (int part = 0; part < FOSSIL_PARTS; part++)
        sc_place_template(
            level, &(sc_template_placement){
                       .template = template_to_place(level, self->templates[part][choice], origin),
                       .pose = pose,
                       .clip = writable_box(level),
                       .random = random,
                       .reference = pose.origin,
                       .processors = {self->processors[part]},
                       .shares_random = true});
    return true;
}

typedef struct {
    sc_template_handle *name;
    SC_LIST(int) quarters; // the rotations to choose from, in clockwise quarter turns
} template_choice;

typedef struct {
    template_choice *choices;
    sc_weights weights;
    const sc_processor_list *processors; // or NULL
} templates;

static template_choice read_choice(sc_feature_loader *loader, const sc_doc *doc,
                                   const cJSON *json) {
    static const char *const names[] = {"none", "clockwise_90", "180", "counterclockwise_90"};
    template_choice made = {.name =
                                sc_template_named(loader->templates, sc_doc_text(doc, json, "id"))};
    int32_t count = 4;
    const cJSON *listed = sc_json_get(json, "rotations")
                              ? sc_doc_nonempty_array(doc, json, "rotations", &count)
                              : NULL;
    made.quarters.items = SC_ARENA_NEW(loader->arena, int, (size_t)count);
    for (int32_t i = 0; i < count; i++)
        made.quarters.items[made.quarters.count++] =
            listed ? sc_doc_choice(doc, cJSON_GetArrayItem(listed, i), NULL, "rotation", names, 4)
                   : i;
    return made;
}

static const void *read_templates(sc_feature_loader *loader, const sc_doc *doc, const cJSON *json) {
    const cJSON *entries = sc_doc_array(doc, json, "templates"), *entry;
    templates *made = SC_NEW_CONFIG(loader, templates);
    template_choice *next = made->choices =
        SC_ARENA_NEW(loader->arena, template_choice, (size_t)cJSON_GetArraySize(entries));
    made->weights = sc_doc_weights(loader->arena, doc, entries);
    cJSON_ArrayForEach (entry, entries)
        *next++ = read_choice(loader, doc, sc_doc_object(doc, entry, "data"));
    if (sc_doc_has_change(doc, SC_COMPOSED_FEATURES) && sc_json_get(json, "processors"))
        made->processors =
            sc_doc_processors(loader->templates, doc, sc_json_get(json, "processors"));
    return made;
}

// template: one of a weighted list of templates, rotated at random and centred on the origin.
//
// Unverified: no capture holds one. It rests on the project's own tests.
static bool place_template(sc_worldgen_level *level, const void *config, sc_random *random,
                           sc_pos origin) {
    const templates *self = config;
    const template_choice *choice = &self->choices[sc_draw_weighted(&self->weights, random)];
    const sc_structure_template *template = template_to_place(level, choice->name, origin);
    sc_pose pose = {
        .origin = origin,
        .turn.quarter_turns =
            choice->quarters.items[sc_random_below(random, (int32_t)choice->quarters.count)]};
    pose.origin = sc_pose_pos(&pose, (sc_pos){-template->size.x / 2, 0, -template->size.z / 2});
    return sc_place_template(level, &(sc_template_placement){.template = template,
                                                             .pose = pose,
                                                             .clip = writable_box(level),
                                                             .random = random,
                                                             .reference = pose.origin,
                                                             .processors = {self->processors},
                                                             .shares_random = true});
}

const sc_feature_type sc_template_feature_types[] = {
    {"fossil", read_fossil, place_fossil},
    {"template", read_templates, place_template},
    {0},
};
