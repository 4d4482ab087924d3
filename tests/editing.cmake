lv_test(world/amend    world  scene editor)
lv_test(world/scale    world  heightmap editor)
lv_test(viewer/pick    viewer viewer ray dat)
lv_test(viewer/editor  viewer viewer scene editor threads)
