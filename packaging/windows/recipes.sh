# shellcheck shell=bash disable=SC2154 # cross.sh sets the variables
# How each library is built for Windows, in the version that Debian 12 has. cross.sh runs these.
#
# Libraries under the LGPL must be DLLs, so that a user can replace them. Most others are static, so that they cannot
# clash with the DLLs of another GDAL that LANDVIEW_GDAL names.

# In the order in which they depend on each other.
# shellcheck disable=SC2034 # package.sh uses it
libraries=(cmocka headers iconv png jpeg webp zstd lerc tiff openexr jansson meshoptimizer ode freetype cairo sdl2 imgui
    draco geos assimp expat sqlite proj gdal)

recipe_cmocka() {
    unpack cmocka ''
    cmake_install -D BUILD_SHARED_LIBS=ON -D WITH_EXAMPLES=OFF
}

# Libraries of which only the headers are used. They are the same for every system.
recipe_headers() {
    cp -RL /usr/include/{cglm,protozero,stb} /usr/include/utf8cpp/* "$prefix/include"
    describe cglm "$(pkgconf --modversion cglm)"
}

# Debian's only copy of GNU libiconv is the one in node-iconv.
recipe_iconv() {
    unpack node-iconv 3.0.1 LICENSE /usr/share/common-licenses/LGPL-2
    sed -i 's/const char\* \* inbuf/char* * inbuf/' support/iconv.h # as POSIX declares it
    "$triple-gcc-posix" -O2 -w -shared -D ICONV_CONST= -D ENABLE_EXTRA -I support deps/libiconv/lib/iconv.c \
        support/localcharset.c -o "$prefix/bin/libiconv.dll" -Wl,--out-implib,"$prefix/lib/libiconv.dll.a"
    cp support/iconv.h "$prefix/include"
}

recipe_png() {
    unpack libpng1.6 1.6.39 LICENSE
    cmake_install -DPNG_{SHARED,TESTS,EXECUTABLES}=OFF
    describe libpng 1.6.39 -lpng16 -lz
}

recipe_jpeg() {
    unpack libjpeg-turbo 2.1.5 LICENSE.md README.ijg
    cmake_install -D ENABLE_SHARED=OFF -D WITH_TURBOJPEG=OFF -D REQUIRE_SIMD=ON
}

recipe_webp() {
    unpack libwebp 1.2.4 COPYING PATENTS
    cmake_install -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,LIBWEBPMUX,WEBPMUX,EXTRAS}=OFF
}

recipe_zstd() {
    unpack libzstd 1.5.4 LICENSE
    cd build/cmake || exit
    cmake_install -DZSTD_{BUILD_SHARED,BUILD_PROGRAMS,LEGACY_SUPPORT,MULTITHREAD_SUPPORT}=OFF
}

recipe_lerc() {
    unpack lerc 4.0.0 LICENSE NOTICE
    cmake_install
}

recipe_tiff() {
    unpack tiff 4.5.0 LICENSE.md
    cmake_install -Dtiff-{tools,tests,contrib,docs}=OFF -D cxx=OFF -D CMAKE_C_FLAGS="-w -DLERC_STATIC"
    local codec
    for codec in JPEG LERC WEBP ZIP ZSTD; do # CMake silently does without any that it cannot find
        grep "define ${codec}_SUPPORT" out/libtiff/tif*conf*.h
    done
    describe libtiff-4 4.5.0 -ltiff -ljpeg -lwebp -lzstd -lLerc -lz -lstdc++
}

# Only OpenEXR's C library is used.
recipe_openexr() {
    unpack imath 3.1.6 LICENSE.md
    cmake_install
    unpack openexr 3.1.5 LICENSE.md
    cmake_configure -DOPENEXR_{BUILD_TOOLS,INSTALL_EXAMPLES}=OFF
    cmake --build out --target OpenEXRCore --parallel "$cores"
    mkdir -p "$prefix/include/OpenEXR"
    cp src/lib/OpenEXRCore/openexr*.h out/cmake/OpenEXRConfig.h "$prefix/include/OpenEXR"
    cp out/src/lib/OpenEXRCore/libOpenEXRCore*.a "$prefix/lib/libOpenEXRCore.a"
    cp "$prefix/include/Imath/ImathConfig.h" "$prefix/include/OpenEXR"
    describe OpenEXR 3.1.5 -lOpenEXRCore -lImath-3_1 -lz
    sed -i 's|^Cflags: .*include|&/OpenEXR|' "$prefix/lib/pkgconfig/OpenEXR.pc"
}

recipe_jansson() {
    unpack jansson 2.14 LICENSE
    cmake_install -DJANSSON_{BUILD_DOCS,EXAMPLES}=OFF -D JANSSON_WITHOUT_TESTS=ON \
        -D CMAKE_C_FLAGS="-w -D__USE_MINGW_ANSI_STDIO=1"
}

recipe_meshoptimizer() {
    unpack meshoptimizer 0.18 LICENSE.md
    cmake_install
}

recipe_ode() {
    unpack ode 0.16.2 COPYING LICENSE-BSD.TXT OPCODE/COPYING ou/LICENSE-BSD.TXT
    sed -i 's/<Windows.h>/<windows.h>/' ode/src/threading_pool_win.cpp
    cmake_install -D ODE_DOUBLE_PRECISION=ON -DODE_WITH_{DEMOS,TESTS}=OFF
    describe ode 0.16.2 -lode_doubles -lstdc++
}

recipe_freetype() {
    unpack freetype 2.12.1 LICENSE.TXT docs/FTL.TXT
    cmake_install -DFT_DISABLE_{BZIP2,PNG,HARFBUZZ,BROTLI}=ON
    describe freetype2 24.3.18 -lfreetype -lz
    sed -i 's|^Cflags: .*include|&/freetype2|' "$prefix/lib/pkgconfig/freetype2.pc"
}

# Only Cairo's image surface is used. It is linked statically, under the Mozilla Public License.
recipe_cairo() {
    unpack pixman 0.42.2 COPYING
    autotools_configure --disable-{shared,gtk,libpng,openmp,mmx}
    make -C pixman -j "$cores" install
    make install-pkgconfigDATA
    unpack cairo 1.16.0 COPYING COPYING-LGPL-2.1 COPYING-MPL-1.1
    # Windows' own mutexes are set up by Cairo's DLL as it loads. A static Cairo would race to set them up.
    sed -i 's/^#elif defined(_WIN32)/#elif 0/' src/cairo-mutex-impl-private.h
    find . -exec touch --reference=configure {} + # or make would run automake, because of the patches
    autotools_configure --disable-{shared,win32,png,ps,pdf,svg,script,interpreter,ft,fc,gobject,xlib,xcb,trace} \
        --enable-pthread CPPFLAGS=-DCAIRO_HAS_UTF8_TO_UTF16 LIBS=-lssp
    make -C src -j "$cores" install
}

recipe_sdl2() {
    unpack libsdl2 2.26.5 LICENSE.txt
    cmake_install -D SDL_SHARED=ON -DSDL_{STATIC,TEST,AUDIO,HAPTIC,SENSOR,HIDAPI,DIRECTX,OPENGLES,VULKAN}=OFF
}

# landview's own build compiles it.
recipe_imgui() {
    unpack imgui 1.86 LICENSE.txt
    rm -rf "$prefix/imgui"
    cp -R . "$prefix/imgui"
}

# The large C++ libraries would spend most of their build time on parsing the same headers again and again, so
# their files are compiled in batches, or with a precompiled header.
recipe_draco() {
    unpack draco 1.5.5 LICENSE
    cmake_configure # for draco_features.h
    find src/draco/{attributes,compression,core,mesh,metadata,point_cloud} -name '*.cc' ! -name '*_test*' \
        ! -name '*encode*' ! -name '*encoding*' -printf '#include "%p"\n' | sort >decoder.cc
    "$triple-g++-posix" -O2 -w -DNDEBUG -I src -I out -c decoder.cc
    rm -f "$prefix/lib/libdraco.a"
    "$triple-ar" rcs "$prefix/lib/libdraco.a" decoder.o
    (cd src && find draco -name '*.h' -exec cp --parents --target-directory="$prefix/include" {} +)
    cp out/draco/draco_features.h "$prefix/include/draco"
    describe draco 1.5.5 -ldraco
}

# precompile TARGET HEADER...: writes a file for CMAKE_PROJECT_INCLUDE.
precompile() {
    local headers
    printf -v headers ' "$<$<COMPILE_LANGUAGE:CXX>:<%s$<ANGLE-R>>"' "${@:2}"
    echo "cmake_language(DEFER CALL target_precompile_headers $1 PRIVATE$headers)" >precompile.cmake
}

recipe_geos() {
    unpack geos 3.11.1 COPYING debian/copyright
    precompile geos algorithm cmath iostream map memory set sstream unordered_map vector geos/geom/Geometry.h
    cmake_install -D BUILD_SHARED_LIBS=ON -DBUILD_{DOCUMENTATION,GEOSOP}=OFF -D CMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG" \
        -D CMAKE_PROJECT_INCLUDE="$PWD/precompile.cmake"
}

recipe_assimp() {
    unpack zlib 1.2.13 LICENSE # for minizip, which Debian removes from assimp
    "$triple-gcc-posix" -O2 -w -c contrib/minizip/{ioapi,unzip}.c
    "$triple-ar" rcs "$prefix/lib/libminizip.a" {ioapi,unzip}.o
    cp contrib/minizip/{ioapi,unzip}.h "$prefix/include"
    describe minizip 1.2.13 -lminizip -lz

    unpack assimp 5.2.5 LICENSE debian/copyright
    patch --strip=1 --reverse --input=debian/patches/use-system-libdraco.patch # landview has its own glTF 2 reader
    sed -i '/res.assimp.rc/d' code/CMakeLists.txt # Debian removes that file
    precompile assimp algorithm cmath functional iostream map memory set sstream unordered_map vector
    cmake_install -D BUILD_SHARED_LIBS=ON -D ASSIMP_NO_EXPORT=ON -D CMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG" \
        -DASSIMP_{BUILD_TESTS,BUILD_ZLIB,BUILD_ASSIMP_TOOLS,WARNINGS_AS_ERRORS}=OFF \
        -D CMAKE_CXX_FLAGS="-w -isystem \"$prefix/include\"" -D CMAKE_SHARED_LINKER_FLAGS="-L\"$prefix/lib\"" \
        -D CMAKE_PROJECT_INCLUDE="$PWD/precompile.cmake"
    describe assimp 5.2.5 -lassimp
}

recipe_expat() {
    unpack expat 2.5.0 COPYING
    cd expat || exit
    sed -i 's/^#cmakedefine XML_DTD$/& 1/' expat_config.h.cmake # as Debian's patches assume
    cmake_install -DEXPAT_BUILD_{DOCS,EXAMPLES,TESTS,TOOLS}=OFF
}

recipe_sqlite() {
    unpack sqlite3 3.40.1 LICENSE.md
    ./configure --disable-tcl
    make sqlite3.c
    "$triple-gcc-posix" -O1 -w -DSQLITE_ENABLE_{RTREE,COLUMN_METADATA} -c sqlite3.c
    "$triple-ar" rcs "$prefix/lib/libsqlite3.a" sqlite3.o
    cp sqlite3.h sqlite3ext.h "$prefix/include"
}

recipe_proj() {
    unpack proj 9.1.1 COPYING debian/copyright
    cmake_install -D BUILD_APPS=OFF -DENABLE_{CURL,TIFF}=OFF -D CMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG"
}

# It has no network code, and only those drivers of src/formats/geo/gdal.c that need no further library.
recipe_gdal() {
    unpack gdal 3.6.2 LICENSE.TXT debian/copyright
    echo '#include <'{algorithm,cmath,limits,map,memory,mutex,set,sstream,string,vector}$'>\n' >standard.hpp
    local flags=(-O1 -DNDEBUG -w -std=gnu++11 -fno-finite-math-only)
    "$triple-g++-posix" "${flags[@]}" standard.hpp
    cmake_install -D BUILD_SHARED_LIBS=ON -DBUILD_{APPS,DOCS,PYTHON_BINDINGS,JAVA_BINDINGS,CSHARP_BINDINGS}=OFF \
        -D{GDAL,OGR}_BUILD_OPTIONAL_DRIVERS=OFF -D GDAL_USE_EXTERNAL_LIBS=OFF \
        -DGDAL_USE_{EXPAT,ICONV,JPEG,PNG,SQLITE3,TIFF,WEBP,ZLIB,ZSTD}=ON -DGDAL_USE_{QHULL,LERC,OPENCAD}_INTERNAL=OFF \
        -DGDAL_ENABLE_DRIVER_{AAIGRID,AIGRID,BMP,DTED,ERS,GIF,GSG,GXF,HF2,IDRISI,JDEM,JPEG,LEVELLER,PNG,RAW}=ON \
        -DGDAL_ENABLE_DRIVER_{SAGA,SIGDEM,SRTMHGT,TERRAGEN,TGA,USGSDEM,WEBP,XYZ,ZMAP}=ON \
        -DOGR_ENABLE_DRIVER_{FLATGEOBUF,GPKG,GPX,OSM,SQLITE}=ON \
        -D EXPAT_USE_STATIC_LIBS=ON -D CMAKE_CXX_FLAGS_RELEASE="${flags[*]} -include \"$PWD/standard.hpp\"" \
        -D CMAKE_SHARED_LINKER_FLAGS=-Wl,--exclude-libs,ALL -D Iconv_CHARSET_LIBRARY="$prefix/lib/libiconv.dll.a" \
        -D CMAKE_CXX_STANDARD_LIBRARIES="-L\"$prefix/lib\" -lLerc -lzstd -lwebp -ljpeg -lz -lole32 -lshell32"
}
