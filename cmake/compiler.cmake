# Compiler flags for all code, and the target lv_warnings, which holds the warnings for landview's own code.

add_compile_definitions(_XOPEN_SOURCE=700 _DARWIN_C_SOURCE _FILE_OFFSET_BITS=64)

if(WIN32)
    # Target the Windows 7 API, use a C99 printf, and give the main thread the 8 MiB stack that it has on Linux.
    add_compile_definitions(_WIN32_WINNT=0x0601 __USE_MINGW_ANSI_STDIO=1)
    add_link_options($<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:LINKER:--stack,8388608>)
endif()

add_compile_definitions(SDL_MAIN_HANDLED) # otherwise SDL.h renames `main` on Windows
add_compile_definitions(SDL_DISABLE_IMMINTRIN_H) # immintrin.h is unused, and dominates SDL.h's compile time

# No fused multiply-adds: they round differently, and a seed must give the same island on every processor.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)

if(LANDVIEW_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    add_compile_options(${sanitizers} -fno-omit-frame-pointer)
    add_link_options(${sanitizers})
endif()

if(LANDVIEW_THREAD_SANITIZE)
    add_compile_options(-fsanitize=thread)
    add_link_options(-fsanitize=thread)
endif()

add_library(lv_warnings INTERFACE)
target_compile_options(lv_warnings INTERFACE
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wcast-qual -Wformat=2 -Wundef -Wvla -Wwrite-strings
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
    # Messages and names are truncated on purpose, and omitted struct members are meant to be zero.
    $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation> -Wno-missing-field-initializers
    $<$<BOOL:${MINGW}>:-Wno-float-conversion> # MinGW's own isnan and isfinite trigger it
    $<$<BOOL:${LANDVIEW_WERROR}>:-Werror>)
