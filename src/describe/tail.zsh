_gpunoise() {
  local kind values lead expl result=1
  local -a flags keys
  _gpunoise_offer "$PREFIX" "${(@Q)words[2,CURRENT-1]}"
  [[ -z $lead ]] || compset -p ${#lead}
  [[ $kind == (file|recipe) ]] && _files && result=0
  [[ $kind != file ]] || return result
  [[ -n $values ]] && _wanted values expl value compadd -- ${=values} && result=0
  ((${#keys})) && _describe -t keys key keys -S '' && result=0
  ((${#flags})) && _describe -t flags option flags && result=0
  return result
}

_gpunoise "$@"
