// Choosing which rows of a manifest to run: by tag, by name and by shard.
#include "goldens/suite/manifest.h"

// Ignores a "!" in front of the tag.
static bool has_tag(const sc_row *row, const char *tag) {
    if (*tag == '!')
        tag++;
    bool has = g_ascii_strcasecmp(row->system, tag) == 0;
    for (const char *const *own = row->tags; *own; own++)
        has |= g_ascii_strcasecmp(*own, tag) == 0;
    return has;
}

// The name of a row that mentions {seed} matches every row that was made from it.
static bool has_name(const sc_row *row, const char *name) {
    return g_pattern_match_simple(name, row->name) || g_strcmp0(name, row->written_name) == 0;
}

// A row must have none of the excluded tags, and one of the others if there are any.
static bool is_chosen_by_tags(const sc_row *row, sc_texts tags) {
    bool any_asked = false, has_asked = false;
    for (size_t i = 0; i < tags.count; i++) {
        bool has = has_tag(row, tags.items[i]);
        if (tags.items[i][0] != '!') {
            any_asked = true;
            has_asked |= has;
        } else if (has) {
            return false;
        }
    }
    return has_asked || !any_asked;
}

static bool is_chosen_by_names(const sc_row *row, sc_texts names) {
    for (size_t i = 0; i < names.count; i++)
        if (has_name(row, names.items[i]))
            return true;
    return names.count == 0;
}

// Fails for a tag or a name that fits no row, since it is probably mistyped.
static void check_each_fits(const sc_manifest *manifest, sc_texts texts, const char *what,
                            bool (*fits)(const sc_row *, const char *), sc_error *error) {
    for (size_t i = 0; i < texts.count; i++) {
        bool any = false;
        for (size_t row = 0; row < manifest->rows.count; row++)
            any |= fits(&manifest->rows.items[row], texts.items[i]);
        if (!any)
            sc_fail(error, "no row has the %s \"%s\"; see `simctl check --list`", what,
                    texts.items[i]);
    }
}

bool sc_manifest_select(sc_manifest *manifest, sc_texts tags, sc_texts names, sc_error *error) {
    check_each_fits(manifest, tags, "tag", has_tag, error);
    check_each_fits(manifest, names, "name", has_name, error);
    size_t kept = 0;
    for (size_t i = 0; i < manifest->rows.count; i++) {
        sc_row row = manifest->rows.items[i];
        if (is_chosen_by_tags(&row, tags) && is_chosen_by_names(&row, names))
            manifest->rows.items[kept++] = row;
        else
            SC_PUSH(manifest->unchosen_rows, row);
    }
    manifest->rows.count = kept;
    if (kept == 0)
        sc_fail(error, "those tags and names together leave no row");
    return !sc_failed(error);
}

bool sc_keep_shard_of_rows(sc_manifest *manifest, sc_shard shard, sc_error *error) {
    size_t count = manifest->rows.count;
    manifest->rows.count = 0;
    for (size_t i = 0; i < count; i++) {
        sc_row row = manifest->rows.items[i];
        if (sc_shard_holds(shard, i))
            SC_PUSH(manifest->rows, row);
        else
            SC_PUSH(manifest->unchosen_rows, row);
    }
    return sc_check_shard(shard, (int64_t)count, "rows", error);
}
