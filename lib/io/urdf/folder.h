#ifndef OD_IO_URDF_FOLDER_H
#define OD_IO_URDF_FOLDER_H

#include <dirent.h>
#include <string.h>

static inline int od_entry_is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static inline int od_compare_entries(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

/* As scandir, without hidden entries, and in the same order in every locale. */
static inline int od_list_folder(const char *folder, struct dirent ***entries) {
    return scandir(folder, entries, od_entry_is_visible, od_compare_entries);
}

#endif
