" This overrides Vim's own rule, which takes the extension for Conary's recipes.
autocmd BufNewFile,BufRead *.recipe setlocal filetype=gpunoise
