# CPack runs this on the staged files. It moves them to where Debian looks for them.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

set(share ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)
file(RENAME ${share}/doc/gpunoise/LICENSE ${share}/doc/gpunoise/copyright)
if(EXISTS ${share}/man) # A cross-compiled build has no man page and no completions.
  file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
  execute_process(COMMAND gzip -9n ${share}/man/man1/gpunoise.1 COMMAND_ERROR_IS_FATAL ANY)
endif()
