# complete.zsh WORDS prints what zsh would offer after those words, each followed by a space. Its
# functions stand in for zsh's line editor, which filters the matches.
fpath=('my prefix/share/zsh/site-functions')
autoload _gpunoise

show() {
  local word
  for word; do
    [[ $word != $PREFIX* ]] || printf '%s ' $word
  done
}
compset() { PREFIX=${PREFIX:$2} }
_files() { printf 'FILES ' }
_wanted() { show ${@:6} }
_describe() { show ${${(P)4}%%:*} }

words=(gpunoise "${(@s: :)1}")
CURRENT=$#words PREFIX=$words[-1]
_gpunoise || true
