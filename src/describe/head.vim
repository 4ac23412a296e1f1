" Colours the recipes of gpunoise.
if exists('b:current_syntax')
  finish
endif
let b:current_syntax = 'gpunoise'

