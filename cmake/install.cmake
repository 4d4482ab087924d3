# What `cmake --install` and the packages hold.
