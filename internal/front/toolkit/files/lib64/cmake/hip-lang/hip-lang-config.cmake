# CMake reads this for a project whose languages include HIP.
if(NOT TARGET hip-lang::device)
  get_filename_component(hip_lang_library "${CMAKE_CURRENT_LIST_DIR}/../../libamdhip64.so" ABSOLUTE)
  add_library(hip-lang::device INTERFACE IMPORTED)
  set_target_properties(hip-lang::device PROPERTIES INTERFACE_LINK_LIBRARIES "${hip_lang_library}")
endif()
set(_CMAKE_HIP_DEVICE_RUNTIME_TARGET hip-lang::device)
