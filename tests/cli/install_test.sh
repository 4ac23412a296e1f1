# shellcheck shell=bash
# The scripts of install_test.c. gpunoise is installed in "my prefix".

# complete_in_bash WORDS prints what bash would offer after those words, each followed by a space.
# It stands in for bash's line editor, which splits words at =.
# shellcheck disable=SC2034,SC2317 # The completion script uses these variables and compopt.
complete_in_bash() {
  set +e +o pipefail # As in an interactive shell.
  # shellcheck source=/dev/null
  source 'my prefix/share/bash-completion/completions/gpunoise'
  compopt() { [[ $2 != default ]] || printf 'FILES '; }
  COMP_LINE="gpunoise $1"
  COMP_POINT=${#COMP_LINE}
  read -ra COMP_WORDS <<<"${COMP_LINE//=/ = }"
  [[ $COMP_LINE != *' ' ]] || COMP_WORDS+=('')
  COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
  _gpunoise gpunoise "${COMP_LINE##*[ =]}"
  for word in "${COMPREPLY[@]}"; do
    printf '%s ' "$word"
  done
}

complete_in_zsh() {
  zsh -f "$(dirname "${BASH_SOURCE[0]}")/complete.zsh" "$1"
}

# list_rebuilt CHANGE BUILD_COMMAND... changes the art, builds with the installed program, and prints
# the names of the images that were written. The pauses let the file system's clock tick.
list_rebuilt() {
  export PATH="$PWD/my prefix/bin:${PATH#*:}"
  unset MAKEFLAGS
  sleep 0.02
  (cd 'my work/art' && eval "$1")
  touch mark
  sleep 0.02
  "${@:2}" >&2
  find 'my work' -name '*-*.png' -newer mark -printf '%f\n' | sort | xargs
}

# colour_in_vim FILE
colour_in_vim() {
  vim -es -N -u NONE -i NONE --cmd 'set runtimepath^=my\ prefix/share/vim/vimfiles' --cmd 'syntax on' \
    -S "$(dirname "${BASH_SOURCE[0]}")/colours.vim" -c quit "$1"
  cat colours
}
