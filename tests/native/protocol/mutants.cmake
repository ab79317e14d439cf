# Shows that the model check has teeth, and that each guard of the protocol is needed: it builds the model
# against a copy of one source file with that guard removed, and expects a counterexample.
function(add_mutant name scenario source guard replacement promise)
  set(original ${PROJECT_SOURCE_DIR}/src/round/${source})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${original})
  file(READ ${original} text)
  string(FIND "${text}" "${guard}" position)
  if(position EQUAL -1)
    message(FATAL_ERROR "The guard of mutant ${name} is no longer in ${source}: update ${CMAKE_CURRENT_LIST_FILE}")
  endif()
  string(REPLACE "${guard}" "${replacement}" text "${text}")
  file(GENERATE OUTPUT mutants/${name}.cpp CONTENT "${text}")

  # The copy defines all that the original does, so the linker leaves the original in its archive.
  add_executable(mutant_${name} ${CMAKE_CURRENT_BINARY_DIR}/mutants/${name}.cpp)
  target_link_libraries(mutant_${name} PRIVATE model)
  target_compile_options(mutant_${name} PRIVATE -w -O1)
  set_target_properties(mutant_${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_test(NAME Model.Without.${name} COMMAND mutant_${name} --gtest_filter=*/${scenario})
  set_tests_properties(Model.Without.${name} PROPERTIES LABELS model PASS_REGULAR_EXPRESSION "${promise}.*, after:")
endfunction()

set(java_loss "Java could collect a reachable object")

add_mutant(Rescue ListenerAndButton peers.cpp
  "if (!needs_rescue(slot)) return;" "return;" ${java_loss})
add_mutant(RescueOfTheDeparting ListenerAndButton peers.cpp
  "if (!needs_rescue(slot)) return;" "if (!needs_rescue(slot) || slot.stands_until == 0) return;" ${java_loss})
add_mutant(DisposeLeavingThePin DisposedLinkInAChain peers.cpp
  "if (slot->claim.load() != kUnclaimed) return;" "if (slot->claim.load() == kUnclaimed)" ${java_loss})
add_mutant(DisposeLeavingTheRoot DisposedLinkInAChain peers.cpp
  "if (slot->claim.load() != kUnclaimed) return;"
  "java.set_root(index_of(handle), nullptr); if (slot->claim.load() != kUnclaimed) return;" ${java_loss})
add_mutant(WeakDoor WeakDoor census.cpp
  "heap.find_weak_targets(pending_);" "" ${java_loss})
add_mutant(StandingMembersAsRoots YoungPeerJoinsAnOldRound census.cpp
  "stands_through(slots_.of(peer), decision.generation)" "false" ${java_loss})
add_mutant(EndingARoundWhole OddAgeing census.cpp
  "stamp.matches(member) && !stamp.has(Stamp::kGone)"
  "stamp.matches(member) && std::ranges::count(heap.peers(), index_of(member)) != 0" ${java_loss})
add_mutant(PinsOutlastingTheOldMirror ListenerAndButton rounds.cpp
  "standing_.apply(java, decision);"
  "for (jobject pin : std::exchange(decision.pins, {})) java.delete_pin(pin); standing_.apply(java, decision);"
  ${java_loss})
add_mutant(RootingTheDeparting ListenerAndButton standing_mirror.cpp
  "editor_.root(java, batch_);" "" ${java_loss})
add_mutant(RootingNewTargets EdgeMovesBetweenHolders standing_mirror.cpp
  "root_target(holder.target);" "" ${java_loss})
add_mutant(MirroringBeforeUnrooting ListenerAndButton standing_mirror.cpp
  "editor_.link(java, links_);"
  "for (auto link : links_) { editor_.unroot(java, {&link.target, 1}); editor_.root(java, {&link.target, 1}); } editor_.link(java, links_);"
  ${java_loss})
add_mutant(RootingBeforeClearing InterruptedExactRound slot_round.cpp
  "const bool has_rings ="
  "editor_.root(java, batch_); editor_.unlink(java, batch_); const bool has_rings =" ${java_loss})
add_mutant(RootingTheTargetsOfAMissingArray FullJavaHeap mirror_editor.cpp
  "if (kept.empty()) return;" "return;" ${java_loss})
