// The kinds of file and folder that simctl writes, and how an existing one of each kind is
// recognised. Even with --overwrite, an output replaces only something of its own kind, so a
// mistyped path cannot destroy anything else.
#pragma once

#include "sim/base/error.h"

// One kind of output.
typedef struct {
    const char *name; // For messages, with its article: "a snapshot".
    bool is_folder;
    // If set, a file that cannot be committed is kept under another name, and not removed.
    bool cannot_be_made_again;

    // Exactly one of these two is set.
    const char *start; // A regular expression for the first bytes of a file.
    bool (*recognises)(const char *path);
} sc_output_kind;

// A regular expression for the header of a session, after any byte-order mark and blank lines.
#define SC_SESSION_START "(?:\\xEF\\xBB\\xBF)?\\s*\\{[^\\n]*\"(?i:simctl_session)\""

// A corpus, a run or a digest file. They are one kind, so any of them may replace another.
extern const sc_output_kind sc_chunk_file_kind;

// The other kinds. A recording is a session that cannot be made again, a bundle is the folder that
// `simctl bisect` leaves, and a kept row is the folder in which `simctl check --keep` saves what a
// row's commands wrote.
extern const sc_output_kind sc_save_kind, sc_snapshot_kind, sc_trace_kind, sc_probe_kind,
    sc_trajectory_kind, sc_recording_kind, sc_session_kind, sc_build_kind, sc_image_kind,
    sc_order_file_kind, sc_bundle_kind, sc_kept_row_kind, sc_sub_chunk_kind;

// Returns whether what is at `path` is of that kind. The caller checks first that it is a folder or
// a regular file, whichever the kind is.
bool sc_is_of_kind(const char *path, const sc_output_kind *kind);
