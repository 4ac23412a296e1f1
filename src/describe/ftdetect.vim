autocmd BufNewFile,BufRead *.recipe setfiletype gpunoise
