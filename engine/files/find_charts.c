#include "files/find_charts.h"

#include "files/archive.h"
#include "files/skin_detect.h"
#include "files/zip_reader.h"
#include "formats/formats.h"
#include "os/path.h"

// As deep as an archive inside an archive may go.
enum { MAX_DEPTH = 2 * NF_MAX_FOLDER_DEPTH + 1 };

typedef struct walker {
    size_t root;
    const atomic_bool *cancelled;
    nf_found_files *out;
    bool wants_archives;
    nf_strings trees; // The root, and each folder that a link has led to.
} walker;

static void walk_folder(walker *w, const char *folder, int depth);

// A link is followed unless it leads into what is being walked anyway, or above it.
static void follow_link(walker *w, const char *link, int depth)
{
    char *target = nf_path_resolve(link);
    NF_EACH (char *, tree, w->trees) {
        if (nf_path_is_within(target, *tree) || nf_path_is_within(*tree, target)) {
            free(target);
            return;
        }
    }
    NF_PUSH(w->trees, target);
    walk_folder(w, target, depth);
}

// A folder is one song to StepMania, which reads only its newest kind of simfile. The others are
// lossy exports, and can be out of sync. 0 for any other file.
static int simfile_rank(const char *name)
{
    static const char *const oldest_first[] = {"dwi", "sm", "ssc", NULL};
    return *name == '.' ? 0 : 1 + nf_word_index(nf_path_extension(name), oldest_first);
}

static int best_simfile_rank(const nf_folder_entries *entries)
{
    int best = 0;
    NF_EACH (const nf_folder_entry, entry, *entries) {
        const int rank = simfile_rank(entry->name);
        best = NF_MAX(best, rank);
    }
    return best;
}

static void visit(walker *w, const char *folder, const nf_folder_entry *entry, bool wanted,
                  int depth)
{
    char *path = nf_path_join(folder, entry->name);
    nf_file_info info =
        entry->kind == NF_FILE_FOLDER ? (nf_file_info){.kind = NF_FILE_FOLDER} : nf_file_stat(path);
    if (info.kind == NF_FILE_REGULAR && wanted && !nf_is_skin_file(path)) {
        NF_PUSH(*w->out, (nf_found_file){path, info, w->root});
        return;
    }
    if (info.kind == NF_FILE_FOLDER && depth < MAX_DEPTH) {
        (entry->kind == NF_FILE_FOLDER ? walk_folder : follow_link)(w, path, depth + 1);
    }
    free(path);
}

static void walk_folder(walker *w, const char *folder, int depth)
{
    nf_folder_entries entries = {0};
    nf_problems problems = {0};
    if (!*w->cancelled && !nf_folder_read(folder, &entries, &problems)) {
        NF_PUSH(*w->out, (nf_found_file){.path = nf_string_copy(folder), .root = w->root});
    }
    const int best_rank = best_simfile_rank(&entries);
    NF_EACH (nf_folder_entry, entry, entries) {
        const int rank = simfile_rank(entry->name);
        const bool wanted = (nf_format_of(entry->name) && (rank == 0 || rank == best_rank)) ||
                            (w->wants_archives && nf_is_archive(entry->name));
        if (*entry->name != '.' && (wanted || entry->kind != NF_FILE_REGULAR)) {
            visit(w, folder, entry, wanted, depth);
        }
        free(entry->name);
    }
    free(entries.items);
    nf_problems_clear(&problems);
}

static void walk_root(walker w, const char *path)
{
    nf_file_info info = nf_file_stat(path);
    if (info.kind == NF_FILE_REGULAR) {
        NF_PUSH(*w.out, (nf_found_file){nf_string_copy(path), info, w.root});
        return;
    }
    NF_PUSH(w.trees, nf_string_copy(path));
    walk_folder(&w, path, 0);
    nf_strings_free(&w.trees);
}

void nf_find_chart_files(const char *path, size_t root, const atomic_bool *cancelled,
                         nf_found_files *out)
{
    walk_root((walker){root, cancelled, out, .wants_archives = false}, path);
}

void nf_find_charts_in(const char *folder, nf_found_files *out)
{
    const atomic_bool never = false;
    walk_folder(&(walker){.cancelled = &never, .out = out}, folder, MAX_DEPTH);
    nf_found_files_sort_unique(out);
}

void nf_find_charts_and_archives(const char *path, size_t root, const atomic_bool *cancelled,
                                 nf_found_files *out)
{
    walk_root((walker){root, cancelled, out, .wants_archives = true}, path);
}

static int by_path(const void *a, const void *b)
{
    return strcmp(((const nf_found_file *)a)->path, ((const nf_found_file *)b)->path);
}

void nf_found_files_sort_unique(nf_found_files *files)
{
    NF_SORT(*files, by_path);
    size_t kept = 0;
    NF_EACH (nf_found_file, found, *files) {
        if (kept > 0 && by_path(found, &files->items[kept - 1]) == 0) {
            free(found->path);
        } else {
            files->items[kept++] = *found;
        }
    }
    files->count = kept;
}

void nf_found_files_free(nf_found_files *files)
{
    NF_EACH (nf_found_file, found, *files) {
        free(found->path);
    }
    free(files->items);
    *files = (nf_found_files){0};
}
