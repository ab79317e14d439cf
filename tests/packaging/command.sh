# shellcheck shell=bash disable=SC2154  # `run` sets the folders, and install_once sets `installed`.
# The heapbridge command: on its own, and installed.

# Prints the options that are named in its input, sorted.
options_in() { grep --only-matching --perl-regexp '(?<![\w-])--?[a-z][a-z-]*' | sort --unique; }

commands_of() { "$1" --help | sed -n '/^subcommands:/I,/^$/s/^  \([a-z][a-z]*\) .*/\1/p' | sort; }

# Each of these lists what one shell offers, or the page documents, after the words it is given.

offered_by_bash() {
  # shellcheck disable=SC2016  # The inner shell expands them.
  bash -c 'source "$1"; COMP_WORDS=(heapbridge "${@:2}"); COMP_CWORD=$(($# - 1)); _heapbridge
           printf "%s\n" "${COMPREPLY[@]}"' bash "$installed/share/bash-completion/completions/heapbridge" "$@"
}

offered_by_fish() {
  # shellcheck disable=SC2016  # As above.
  XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch fish --no-config --command \
    'source $argv[1]; complete --do-complete "heapbridge $argv[2..]"' -- \
    "$installed/share/fish/vendor_completions.d/heapbridge.fish" "$@" | cut --fields 1
}

# zsh completes only on a terminal, so this prints what the script hands to the completion system.
offered_by_zsh() {
  # shellcheck disable=SC2016  # As above.
  zsh -fc '_describe() { print -l ${${(P)2}%%:*}; exit }; _arguments() { print -l -- ${${@%%\[*}##*[)*]} }
           words=(heapbridge "${@:2}"); CURRENT=$#words; PREFIX=$words[-1]; () { source $1 } $1' \
    zsh "$installed/share/zsh/site-functions/_heapbridge" "$@"
}

offered_by_man() {
  local page=$installed/share/man/man1/heapbridge.1
  if (($# == 1)); then
    sed -n 's/^\.Ss //p' "$page"
  else
    awk -v command="$1" '/^\.S[hs] / { on = $2 == "DESCRIPTION" || $2 == command } on && /^\.It /' "$page" |
      sed 's/Fl /-/g'
  fi
}

test_manual_page_and_completions_match_the_command() {
  local commands command options source
  install_once
  mandoc -T lint -W warning "$installed/share/man/man1/heapbridge.1"
  commands=$(commands_of "$installed/bin/heapbridge")
  [[ $commands == *summary* ]] || fail "could not read the commands from --help"
  mkdir "$scratch/empty"
  cd "$scratch/empty" || exit
  for source in bash fish zsh man; do
    diff <(echo "$commands") <("offered_by_$source" "" | sort) || fail "$source has the wrong commands"
    for command in $commands; do
      options=$("$installed/bin/heapbridge" "$command" --help | grep --only-matching --perl-regexp '^ +-\S+( +--\S+)?')
      diff <(options_in <<<"$options") <("offered_by_$source" "$command" - | options_in) ||
        fail "$source has the wrong options for $command"
    done
  done
}

test_command_builds_with_no_jdk_or_dotnet() {
  local tool tools=$scratch/only-c++
  mkdir "$tools"
  for tool in cmake ninja cc c++ as ld ar ranlib uname ${CMAKE_CXX_COMPILER_LAUNCHER-}; do
    ln --symbolic "$(command -v "$tool")" "$tools"
  done
  # CMake looks beyond PATH, so it is also told that there is no Java. Not optimised, which halves the time.
  alone() { quietly env --unset JAVA_HOME --unset DOTNET_ROOT PATH="$tools" cmake "$@"; }
  alone -S "$repository" -B "$scratch/alone-build" -G Ninja -DHEAPBRIDGE_ANALYZER_ONLY=ON \
    -DCMAKE_DISABLE_FIND_PACKAGE_Java=ON -DCMAKE_BUILD_TYPE=None
  alone --build "$scratch/alone-build" --parallel "$(nproc)"
  alone --install "$scratch/alone-build" --prefix "$scratch/alone-prefix"
  expect_output "heapbridge $(<"$repository/version.txt")" "$scratch/alone-prefix/bin/heapbridge" --version
}
