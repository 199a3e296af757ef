cmake_minimum_required(VERSION 3.20)
project(kernelscope C)

option(KS_SIMD "Use wasm SIMD128; the benchmark turns it off to measure the gain" ON)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Without contraction every engine rounds every operation the same way.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla -Werror)

if(EMSCRIPTEN)
  # simd.h says what is vectorised. Unrolled tiles spill registers in the engines, and run at half the speed.
  add_compile_options(-O3 -fno-unroll-loops -fno-vectorize -fno-slp-vectorize $<$<BOOL:${KS_SIMD}>:-msimd128>)
  # conda-forge's Emscripten links at -O3 only with a newer Binaryen than it expects.
  add_link_options(-O3 -Wno-version-check)
  # Two functions of one name are only a warning to wasm-ld, and then a trap at run time.
  add_link_options(-Wl,--fatal-warnings)
else()
  add_compile_options(-O1 -g -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS csrc/*.c)
list(FILTER core_sources EXCLUDE REGEX "/api/host\\.c$")
add_library(core OBJECT ${core_sources})
target_include_directories(core PUBLIC csrc)

if(EMSCRIPTEN)
  add_executable(kernelscope csrc/api/host.c)
  target_link_libraries(kernelscope core)
  set_target_properties(kernelscope PROPERTIES SUFFIX .wasm)
  # With the stack first, an overflow traps instead of running into static data.
  target_link_options(kernelscope PRIVATE --no-entry -sSTANDALONE_WASM -sMALLOC=none -sALLOW_MEMORY_GROWTH
                      -sINITIAL_MEMORY=1MB -sMAXIMUM_MEMORY=1GB -Wl,--stack-first)
endif()

enable_testing()
file(GLOB test_sources CONFIGURE_DEPENDS tests/c/test_*.c)
foreach(source ${test_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source} tests/c/check.c)
  target_link_libraries(${name} core m)
  if(EMSCRIPTEN)
    set_target_properties(${name} PROPERTIES SUFFIX .cjs)
    target_link_options(${name} PRIVATE -O0 -sALLOW_MEMORY_GROWTH)
  endif()
  add_test(NAME ${name} COMMAND ${name})
endforeach()

if(NOT EMSCRIPTEN)
  # tests/fuzz/core.test.js writes the file that this includes, builds it and feeds it.
  add_executable(replay EXCLUDE_FROM_ALL tests/fuzz/replay.c)
  target_include_directories(replay PRIVATE build/fuzz)
  target_link_libraries(replay core m)
endif()
