_gpunoise() {
  # Bash also splits words at = and :, so pieces with no space between them are joined again.
  local line=${COMP_LINE:0:COMP_POINT} words=() i piece
  for ((i = 0; i <= COMP_CWORD; i++)); do
    [[ $i -gt 0 && $line != [[:space:]]* ]] || words+=('')
    line=${line#"${line%%[![:space:]]*}"}
    piece=${COMP_WORDS[i]-}
    ((i < COMP_CWORD)) || piece=$line
    words[${#words[@]} - 1]+=$piece
    line=${line#"$piece"}
  done

  local typed=${words[${#words[@]} - 1]} flags keys kind values lead choices word
  _gpunoise_offer "$typed" "${words[@]:1:${#words[@]}-2}"
  COMPREPLY=()
  [[ $kind != file && $kind != recipe ]] || compopt -o default # Files are offered if no word is.
  [[ $kind != file ]] || return 0
  # A reply replaces only the last piece, which is $2.
  local kept=${typed%"$2"}
  read -ra choices <<<"$values"
  for word in "${flags[@]%%:*}" "${keys[@]%%:*}" "${choices[@]}"; do
    word=$lead$word
    [[ $word != "$typed"* ]] || COMPREPLY+=("${word#"$kept"}")
  done
  [[ ${#COMPREPLY[@]} -ne 1 || ${COMPREPLY[0]} != *= ]] || compopt -o nospace
}

complete -F _gpunoise gpunoise
