# The completion logic for both bash and zsh. It calls the generated _gpunoise_list_options, and
# _gpunoise_look_up, which takes an option, "STEP:" for a step's keys, or "STEP:KEY".

# _gpunoise_offer TYPED [EARLIER WORD ...] sets the caller's variables to the completions:
#   flags, keys  arrays of WORD:MEANING
#   kind         "file" where a file is wanted, and "recipe" where one of the values would do too
#   values       words with spaces between them
#   lead         the start of TYPED that a file or a value follows, such as "fractal="
_gpunoise_offer() {
  local typed=$1 word previous='' step='' optional='' images=''
  shift
  flags=() keys=() kind='' values='' lead=''
  for word in "$@"; do
    [[ $previous != --as ]] || images+=" $word"
    [[ $word != --as=* ]] || images+=" ${word#*=}"
    previous=$word
    if [[ $kind != file && $word == -[-a-zA-Z]* ]]; then
      step='' optional='' kind='' values=''
      _gpunoise_look_up "${word%%=*}"
      [[ $word == *=* ]] || continue
    fi
    kind='' values=''
  done

  if [[ $kind != file && $typed == *=* ]]; then
    lead=${typed%%=*}= kind='' values=''
    [[ $typed == -* ]] || typed=$step:$typed
    _gpunoise_look_up "${typed%%=*}"
  elif [[ -z $kind || -n $optional ]]; then
    [[ -z $step ]] || _gpunoise_look_up "$step:"
    if [[ $typed == -* || (-z $values && ${#keys[@]} -eq 0) ]]; then
      _gpunoise_list_options
    fi
  fi
  [[ $kind != image ]] || values=$images
}

