#compdef heapbridge
# Completion of the heapbridge command, for zsh.

local -a commands=(
  'summary:what happened, the likeliest cause, what to run next'
  'leaks:what is growing, and who holds it'
  "trace:one object's life"
  'rounds:how often the bridge ran, and for how long'
  'check:exit 1 on a fault, for CI'
  'report:write one self-contained HTML page'
  'watch:a live view'
)
local -a options=(
  '(- *)'{-h,--help}'[print help]'
  '(-p --pid)'{-p,--pid}'[read only this process]:process ID: '
  '--json[print JSON]'
  '*--library[look past this namespace for your own line]:namespace: '
)
local -a moments=('--from[count growth from here]:moment: ' '--to[stop here]:moment: ')
local -a top=('(-n --top)'{-n,--top}'[rows to print]:rows: ')
local -a names=(${commands%%:*})
local -a named=(${${words[2,CURRENT-1]}:*names})

case $named[1] in
  leaks) options+=($moments $top '--stacks[print whole stacks]' '--folded[print folded stacks, for a flame graph]') ;;
  trace) options+=('--id[the object to trace]:handle or hash: ' '--stacks[print whole stacks, and every round]') ;;
  rounds) options+=($top) ;;
  check) options+=($moments '--max-growth[fail if live references grow by more]:references: ') ;;
  report) options+=($moments '(-o --output)'{-o,--output}'[the page to write]:page:_files') ;;
  watch) options+=('--interval[time between updates]:seconds: ') ;;
  '') options+=('(- *)--version[print the version]') ;;
esac

local result=1
if ((CURRENT == 2)) && [[ $PREFIX != -* ]]; then
  _describe command commands && result=0
fi
_arguments $options '*:log:_files' && result=0
return result
