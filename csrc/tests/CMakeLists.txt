# Each test_*.c is a program that runs under ASan and UBSan. Those listed here also run under TSan.
set(threaded compaction dispatcher erasing ring_order server_stop wake_up)

set(asan_flags -fsanitize=address,undefined -fno-sanitize-recover=all)
set(tsan_flags -fsanitize=thread)

# TSan ignores fences. The core's fences order atomics, or reads through a client's own mapping, in which
# TSan sees no race either way; wake_up and unlocked_reads test them by their effect.
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    list(APPEND tsan_flags -Wno-tsan)
endif()

# GCC 12's sanitizers expect fixed address ranges, which a kernel with vm.mmap_rnd_bits above 28 oversteps.
# Linking with -no-pie is enough for ASan. TSan needs randomization off.
set(launcher setarch ${CMAKE_SYSTEM_PROCESSOR} --addr-no-randomize)
execute_process(COMMAND ${launcher} true RESULT_VARIABLE refused OUTPUT_QUIET ERROR_QUIET)
if(refused)
    message(WARNING "setarch cannot turn address randomization off here, so TSan may fail to start")
    set(launcher)
endif()

set(wrapped fallocate fdatasync fstatvfs fsync posix_fallocate pwrite pwritev renameat) # see support/disk.h
list(TRANSFORM wrapped PREPEND LINKER:--wrap=)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
foreach(sanitizer asan tsan)
    add_core(clio_${sanitizer} STATIC)
    target_sources(clio_${sanitizer} PRIVATE ${support})
    target_compile_options(clio_${sanitizer} PUBLIC -O1 -g1 -fno-omit-frame-pointer ${${sanitizer}_flags})
    target_link_options(clio_${sanitizer} PUBLIC -no-pie ${${sanitizer}_flags} ${wrapped})
endforeach()

function(add_sanitized_test name sanitizer)
    add_executable(${name}.${sanitizer} test_${name}.c)
    target_link_libraries(${name}.${sanitizer} clio_${sanitizer})
    add_test(NAME ${name}.${sanitizer} COMMAND ${launcher} $<TARGET_FILE:${name}.${sanitizer}>)
    set_tests_properties(${name}.${sanitizer} PROPERTIES TIMEOUT 120) # the watchdog for a wait that never ends
endfunction()

file(GLOB tests CONFIGURE_DEPENDS test_*.c)
list(TRANSFORM tests REPLACE ".*/test_(.*)\\.c$" "\\1")
foreach(name ${tests})
    add_sanitized_test(${name} asan)
endforeach()
foreach(name ${threaded})
    add_sanitized_test(${name} tsan)
endforeach()

add_library(clio_layout SHARED layout.c)
target_link_libraries(clio_layout clio_core)
target_link_options(clio_layout PRIVATE LINKER:--no-as-needed) # cffi finds the core through it
