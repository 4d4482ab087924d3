// assimp keeps vertices as floats, whose steps are half a metre at a northing of UTM. So a file that has more digits
// than that, and is far from its origin, is rewritten about a near one.
#pragma once

#include "importer/files.h"

// For an OBJ, an STL that is text, or a PLY that is text or has doubles. Any other is left alone, and so is `origin`.
// False when memory ran out.
bool lv_recentre(lv_import_file *file, lv_vec3 *origin);
