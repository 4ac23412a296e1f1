" Writes each coloured run of the current file to the file `colours`, as GROUP:TEXT|.
let s:runs = ''
for s:line in range(1, line('$'))
  let s:last = ''
  for s:column in range(1, col([s:line, '$']))
    let s:group = substitute(synIDattr(synID(s:line, s:column, 1), 'name'), '^gpunoise', '', '')
    if s:group !=# s:last
      let s:runs .= (empty(s:last) ? '' : '|') . (empty(s:group) ? '' : s:group . ':')
    endif
    let s:runs .= empty(s:group) ? '' : getline(s:line)[s:column - 1]
    let s:last = s:group
  endfor
endfor
call writefile([s:runs], 'colours', 'b')
