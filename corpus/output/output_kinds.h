// The kinds of file and folder that simctl writes, and how an earlier one of each is recognised.
#pragma once

#include "sim/base/error.h"

typedef struct {
    const char *name; // with its article: "a snapshot"
    bool is_folder;
    bool cannot_be_made_again; // so it is kept under another name if it cannot be committed

    // One of these two is set.
    const char *start; // a regular expression for the first bytes of a file
    bool (*recognises)(const char *path);
} sc_output_kind;

// The header of a session, after any byte-order mark and blank lines.
#define SC_SESSION_START "(?:\\xEF\\xBB\\xBF)?\\s*\\{[^\\n]*\"(?i:simctl_session)\""

// A corpus, a run or a digest file: all that -o keeps of a world.
extern const sc_output_kind sc_chunk_file_kind;

extern const sc_output_kind sc_save_kind, sc_snapshot_kind, sc_trace_kind, sc_probe_kind,
    sc_trajectory_kind, sc_recording_kind, sc_session_kind, sc_build_kind, sc_image_kind,
    sc_order_file_kind, sc_bundle_kind, sc_kept_row_kind;

// `path` must be a folder or a regular file, as the kind is.
bool sc_is_of_kind(const char *path, const sc_output_kind *kind);
