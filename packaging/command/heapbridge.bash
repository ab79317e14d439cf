# shellcheck shell=bash
# Completion of the heapbridge command, for bash.

_heapbridge() {
  local commands='summary leaks trace rounds check report watch'
  local current=${COMP_WORDS[COMP_CWORD]} command='' word words='-h --help -p --pid --json --library'
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if [[ -z $command && " $commands " == *" $word "* ]]; then command=$word; fi
  done
  case $command in
    leaks) words+=' --from --to -n --top --stacks --folded' ;;
    trace) words+=' --id --stacks' ;;
    rounds) words+=' -n --top' ;;
    check) words+=' --max-growth --from --to' ;;
    report) words+=' -o --output --from --to' ;;
    watch) words+=' --interval' ;;
    '') words+=' --version' ;;
  esac

  # With no reply, bash completes file names.
  COMPREPLY=()
  if [[ $current != -* ]]; then
    ((COMP_CWORD == 1)) || return 0
    words=$commands
  fi
  for word in $words; do
    if [[ $word == "$current"* ]]; then COMPREPLY+=("$word"); fi
  done
}

complete -o default -F _heapbridge heapbridge
