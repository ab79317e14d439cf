# Completion of the heapbridge command, for fish.

set -l no_command 'not __fish_seen_subcommand_from summary leaks trace rounds check report watch'
set -l after __fish_seen_subcommand_from

complete -c heapbridge -n $no_command -a summary -d 'What happened, the likeliest cause, what to run next'
complete -c heapbridge -n $no_command -a leaks -d 'What is growing, and who holds it'
complete -c heapbridge -n $no_command -a trace -d "One object's life"
complete -c heapbridge -n $no_command -a rounds -d 'How often the bridge ran, and for how long'
complete -c heapbridge -n $no_command -a check -d 'Exit 1 on a fault, for CI'
complete -c heapbridge -n $no_command -a report -d 'Write one self-contained HTML page'
complete -c heapbridge -n $no_command -a watch -d 'A live view'
complete -c heapbridge -n $no_command -l version -d 'Print the version'

complete -c heapbridge -s h -l help -d 'Print help'
complete -c heapbridge -s p -l pid -x -d 'Read only this process'
complete -c heapbridge -l json -d 'Print JSON'
complete -c heapbridge -l library -x -d 'Look past this namespace for your own line'
complete -c heapbridge -n "$after leaks check report" -l from -x -d 'Count growth from here'
complete -c heapbridge -n "$after leaks check report" -l to -x -d 'Stop here'
complete -c heapbridge -n "$after leaks rounds" -s n -l top -x -d 'Rows to print'
complete -c heapbridge -n "$after leaks trace" -l stacks -d 'Print whole stacks'
complete -c heapbridge -n "$after leaks" -l folded -d 'Print folded stacks, for a flame graph'
complete -c heapbridge -n "$after trace" -l id -x -d 'The handle or hash to trace'
complete -c heapbridge -n "$after check" -l max-growth -x -d 'Fail if live references grow by more'
complete -c heapbridge -n "$after report" -s o -l output -r -d 'The page to write'
complete -c heapbridge -n "$after watch" -l interval -x -d 'Seconds between updates'
