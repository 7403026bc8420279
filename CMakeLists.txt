# Builds the C core alone, and its tests. setup.py builds the Python extensions from the same sources.
#
#     cmake -B build/native && cmake --build build/native -j && ctest --test-dir build/native
cmake_minimum_required(VERSION 3.25)
project(clio_core LANGUAGES C)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

set(checksum_flag_aarch64 -march=armv8-a+crc)
set(checksum_flag_x86_64 -msse4.2)
set(checksum_flag ${checksum_flag_${CMAKE_SYSTEM_PROCESSOR}})
if(NOT LINUX OR NOT checksum_flag)
    message(FATAL_ERROR "clio-summarizer runs on Linux, on x86_64 or aarch64")
endif()

find_package(Threads REQUIRED)
file(GLOB core_sources CONFIGURE_DEPENDS csrc/base/*.c csrc/ipc/*.c csrc/pools/*.c csrc/store/*.c)

function(add_core name kind)
    add_library(${name} ${kind} ${core_sources})
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/csrc)
    target_compile_definitions(${name} PUBLIC _GNU_SOURCE)
    target_compile_options(${name} PUBLIC -Wall -Wextra ${checksum_flag})
    target_link_libraries(${name} PUBLIC Threads::Threads)
endfunction()

add_core(clio_core SHARED)
target_compile_options(clio_core PRIVATE -O2)

option(BUILD_TESTING "Build the tests, which need the compiler's sanitizer libraries" ON)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(csrc/tests)
endif()
