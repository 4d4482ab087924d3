// The files behind a raster: its sidecars, the archive that holds it, and the files that a VRT names.
//
// A `name` here is what GDAL opens: an absolute path, or one inside an archive, such as /vsizip/{/maps/a.zip}/a.tif.
#pragma once

#include "formats/geo/crs.h"
#include "os/file.h"
#include "os/path.h"

#define LV_NO_NETWORK "landview never uses the network"

// Returns true if the text is a URL, or names one of GDAL's virtual file systems other than an archive or memory.
bool lv_is_network_address(const char *text);

// Fails for such an address that a user gave as a path. Accepts NULL.
bool lv_check_is_local(const char *path, lv_error *err);

// Returns the name of a file on disk, for the caller to free. NULL when memory ran out.
char *lv_sources_name(const char *path);

// Adds every file that a raster refers to, at any depth. Fails if one of them is a network address. Call it before GDAL
// opens the raster, because opening may follow the references.
bool lv_sources_check(const char *name, lv_paths *files, lv_error *err);

// Returns the name of the sidecar that has this extension, in either letter case, in place of the raster's own or after
// it. The caller frees it. NULL if there is none. It needs GDAL only inside an archive.
char *lv_sources_find_sidecar(const char *name, const char *extension);

// The same for a world file, such as NAME.tfw, NAME.tifw or NAME.wld.
char *lv_sources_find_world_file(const char *name);

// Reads the CRS from a .prj file beside `name`, or beside `archive` if that is a .gz file, and adds it to `files`. With
// no such file, the CRS is none.
bool lv_sources_read_prj(const char *name, const char *archive, lv_crs *crs, lv_paths *files, lv_error *err);

// The same, but gives the text, for the caller to free, or NULL. That is much quicker than parsing it.
bool lv_sources_load_prj(const char *name, const char *archive, char **definition, lv_paths *files, lv_error *err);

// Reads a whole file through GDAL. The caller frees the bytes even on failure.
bool lv_sources_load(const char *name, size_t limit, lv_bytes *bytes, lv_error *err);
