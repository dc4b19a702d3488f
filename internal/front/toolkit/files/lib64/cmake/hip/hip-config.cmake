# find_package(hip): the targets of oclsim's HIP runtime.
get_filename_component(hip_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(hip_INCLUDE_DIRS "${hip_PREFIX}/include")
set(hip_LIBRARIES hip::host hip::device)
set(HIP_INCLUDE_DIRS "${hip_INCLUDE_DIRS}")
set(HIP_LIBRARIES ${hip_LIBRARIES})
set(HIP_HIPCC_EXECUTABLE "${hip_PREFIX}/bin/hipcc")
set(HIP_PLATFORM amd)

if(NOT TARGET hip::host)
  add_library(hip::amdhip64 UNKNOWN IMPORTED)
  set_target_properties(hip::amdhip64 PROPERTIES
    IMPORTED_LOCATION "${hip_PREFIX}/lib64/libamdhip64.so"
    INTERFACE_INCLUDE_DIRECTORIES "${hip_INCLUDE_DIRS}"
    INTERFACE_COMPILE_DEFINITIONS __HIP_PLATFORM_AMD__=1)
  # With hipcc as the C++ compiler, device code needs no further options.
  foreach(hip_target hip::host hip::device)
    add_library(${hip_target} INTERFACE IMPORTED)
    set_target_properties(${hip_target} PROPERTIES INTERFACE_LINK_LIBRARIES hip::amdhip64)
  endforeach()
endif()
