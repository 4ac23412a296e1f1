add_executable(gpunoise-describe main.c completion.c reference.c syntax.c)
target_link_libraries(gpunoise-describe PRIVATE core)

# describe(OUTPUT PART...), where each part is an argument for main.c.
function(describe output)
  set(files ${ARGN})
  list(FILTER files EXCLUDE REGEX "^--")
  add_custom_command(
    OUTPUT ${output}
    COMMAND gpunoise-describe ${CMAKE_CURRENT_BINARY_DIR}/${output} ${ARGN}
    DEPENDS gpunoise-describe ${files}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
endfunction()
describe(gpunoise.1 --man-title head.man --man tail.man)
describe(gpunoise.bash head.bash --tables complete.sh tail.bash)
describe(_gpunoise head.zsh --tables complete.sh tail.zsh)
describe(reference.md head.md --markdown)
describe(gpunoise.vim head.vim --vim)
describe(gpunoise.tmLanguage.json --textmate)
configure_file(vscode-package.json.in package.json @ONLY)
add_custom_target(descriptions ALL DEPENDS gpunoise.1 gpunoise.bash _gpunoise reference.md gpunoise.vim
                                           gpunoise.tmLanguage.json)

# Only this target writes to the source tree, and only on request.
add_custom_target(reference COMMAND ${CMAKE_COMMAND} -E copy reference.md
                                    ${PROJECT_SOURCE_DIR}/docs VERBATIM)
add_dependencies(reference descriptions)

install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gpunoise.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gpunoise.bash RENAME gpunoise
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/_gpunoise
        DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gpunoise.vim DESTINATION ${CMAKE_INSTALL_DATADIR}/vim/vimfiles/syntax)
install(FILES ftdetect.vim RENAME gpunoise.vim DESTINATION ${CMAKE_INSTALL_DATADIR}/vim/vimfiles/ftdetect)
# With its package.json, this folder is also an extension for Visual Studio Code.
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gpunoise.tmLanguage.json ${CMAKE_CURRENT_BINARY_DIR}/package.json
        DESTINATION ${CMAKE_INSTALL_DATADIR}/gpunoise/textmate)
