# Installs the heapbridge command, with its manual page and shell completions.
include(GNUInstallDirs)

install(TARGETS heapbridge_cli)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES heapbridge.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES heapbridge.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME heapbridge)
install(FILES heapbridge.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions RENAME _heapbridge)
install(FILES heapbridge.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
