lv_test(export/heightmaps export export heightmap)

foreach(subject meshes thinning)
    lv_test(export/${subject} export export)
    target_sources(test_export_${subject} PRIVATE export/soup.c)
endforeach()
set_property(TEST export/thinning APPEND PROPERTY LABELS threads)
