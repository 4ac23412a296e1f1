# Makes OUTPUT the only target in DEPFILE. Ninja wants a depfile to begin with its rule's first
# output and to name no others than the rule's, while gpunoise lists all that it wrote.
file(READ "${DEPFILE}" rule)
string(REPLACE "\\:" "__" masked "${rule}")
string(FIND "${masked}" ":" colon)
string(SUBSTRING "${rule}" ${colon} -1 sources)
string(REGEX REPLACE "[ #]" "\\\\\\0" target "${OUTPUT}")
string(REPLACE "$" "$$" target "${target}")
file(WRITE "${DEPFILE}" "${target}${sources}")
