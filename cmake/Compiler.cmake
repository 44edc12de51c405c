# The flags for all of Tactus's own code. They are set on this directory, so a parent project gets none of them.
if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    message(FATAL_ERROR "Tactus needs GCC or Clang, not ${CMAKE_C_COMPILER_ID}.")
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_definitions(_XOPEN_SOURCE=700)

# A fused multiply-add rounds differently, so results would depend on the processor. Without errno, a square
# root is one instruction.
add_compile_options(-ffp-contract=off -fno-math-errno)

# GCC 12's straight-line vectoriser drops the rounding when a vector goes from double to float and back, so
# results would depend on the compiler.
add_compile_options("$<$<COMPILE_LANG_AND_ID:C,GNU>:-fno-tree-slp-vectorize>")

# Without this, a prefetch for writing fetches for reading, and the write must still take the line from another core.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$")
    add_compile_options(-mprfchw)
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
if(MINGW)
    add_compile_options(-Wno-float-conversion) # Its isfinite() sets that off, in a branch that is not taken.
endif()
if(TACTUS_WERROR)
    add_compile_options(-Werror)
endif()

if(TACTUS_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    add_compile_options(${sanitizers} -fno-omit-frame-pointer -UNDEBUG)
    add_link_options(${sanitizers})
endif()

if(TACTUS_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Link-time optimisation uses GCC's fat objects, which also hold ordinary machine code. That keeps the static
# libraries usable by a plain compiler command, and lets the many test programs link without optimising again.
set(TACTUS_USE_LTO OFF)
if(TACTUS_LTO AND CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_BUILD_TYPE MATCHES "^Rel" AND NOT WIN32)
    include(CheckIPOSupported)
    check_ipo_supported(RESULT TACTUS_USE_LTO LANGUAGES C)
endif()
if(TACTUS_USE_LTO)
    # Never both flags: with -fno-lto anywhere on the line, GCC ignores -flto.
    add_link_options($<IF:$<BOOL:$<TARGET_PROPERTY:TACTUS_LINK_WITH_LTO>>,-flto=auto,-fno-lto>)
endif()

function(tactus_optimise_at_link_time target)
    if(TACTUS_USE_LTO)
        target_compile_options(${target} PRIVATE -flto=auto -ffat-lto-objects)
        set_property(TARGET ${target} PROPERTY TACTUS_LINK_WITH_LTO ON)
        target_link_options(${target} PRIVATE -ffp-contract=off -fno-math-errno)
    endif()
endfunction()
