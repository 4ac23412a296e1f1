# Makes DEPFILE the only target of its own rule. Ninja wants a depfile to begin with its rule's first
# output and to name no others than the rule's, while gpunoise lists all that it wrote.
file(READ "${DEPFILE}" rule)
string(REGEX MATCH ":[ \n].*" sources "${rule}") # A drive's colon has no space after it.

# A file that is never there stands in for names that CMake would misread. gpunoise has warned of most.
set(always ": gpunoise-always-rebuilds\n")
if(rule MATCHES "gpunoise-always-rebuilds")
  set(sources "${always}")
elseif(sources MATCHES "[#$]")
  message(WARNING "no rule can hold a name with # or $ under CMake, so the outputs always rebuild")
  set(sources "${always}")
endif()
file(WRITE "${DEPFILE}" "${DEPFILE}${sources}")
