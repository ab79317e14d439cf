# shellcheck shell=bash disable=SC2154  # `run` sets the folders.
# dist/heapbridge.exe, under Wine.

test_windows_command_needs_only_the_system() {
  local needed name
  needed=$(objdump --private-headers "$repository/dist/heapbridge.exe" | sed -n 's/^\tDLL Name: //p')
  [[ $needed == *KERNEL32* ]] || fail "could not read what it needs"
  for name in $needed; do
    [[ ${name,,} =~ ^(kernel32|msvcrt|shell32)\.dll$ ]] || fail "it needs $name"
  done
}

# Prints logcat's view of an app that leaks 3,000 buttons, with a round, and a double delete at the end.
# The byte 0x1a is there because Windows ends a file at it in text mode.
leaking_log() {
  awk 'function say(tag, text) { printf "01-02 10:%02d:%02d.000  4242  4242 I %s: %s\n", n / 600, n / 10 % 60, tag, text }
    BEGIN {
      say("chatter", "\032")
      for (n = 1; n <= 3000; n++) {
        say("monodroid-gref", sprintf("+g+ grefc %d gwrefc 0 obj-handle 0x15/L -> new-handle 0x%x/G from thread \047主要\047(1)", n, 16 * n + 6))
        say("monodroid-gref", "   at Café.Écran.Créer() in C:\\Users\\Zoë\\Écran.cs:line 7")
        say("monodroid-gref", sprintf("Created PeerReference=0x%x/G IdentityHashCode=0x%x Instance=0x%x Instance.Type=Café.Кнопка, Java.Type=android/widget/Button", 16 * n + 6, 4096 + n, n))
      }
      say("monodroid-gc", "GC cleanup summary: 10 objects tested - resurrecting 10.")
      say("monodroid-gref", "-g- grefc 2999 gwrefc 0 handle 0x16/G from thread \047主要\047(1)")
      say("monodroid-gref", "-g- grefc 2998 gwrefc 0 handle 0x16/G from thread \047主要\047(1)")
    }'
}

# answer INPUT COMMAND... pipes a file to a command, and prints its output and its status.
answer() {
  local status=0
  "${@:2}" < <(cat "$1") >answer.txt 2>errors.txt || status=$?
  cat answer.txt errors.txt | tr --delete '\r'
  echo "status $status"
}

# expect_same_answer TEXT INPUT ARGUMENT... also wants the text in the answer, so that two failures do not pass.
expect_same_answer() {
  answer "$2" "$repository/build/bin/heapbridge" "${@:3}" >linux.txt
  answer "$2" wine "$repository/dist/heapbridge.exe" "${@:3}" >windows.txt
  grep --quiet --fixed-strings -- "$1" linux.txt || fail "'${*:3}' printed this, which lacks '$1': $(<linux.txt)"
  diff linux.txt windows.txt || fail "'${*:3}' differs on Windows"
}

test_windows_command_answers_as_the_linux_one() {
  local file command
  export LC_ALL=C.UTF-8 WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
  mkdir "$scratch/журналы"
  cd "$scratch/журналы" || exit
  trap 'wineserver --kill; wineserver --wait' EXIT # This prefix's server.
  quietly wine "$repository/dist/heapbridge.exe" --version

  leaking_log >plain.log
  cp plain.log "日志 é 🙂.log"
  gzip --keep plain.log
  { printf '\xff\xfe' && sed 's/$/\r/' plain.log | iconv --from-code UTF-8 --to-code UTF-16LE; } >powershell.log
  tac plain.log >newest-first.log
  for file in "日志 é 🙂.log" plain.log.gz powershell.log; do
    expect_same_answer Café.Кнопка /dev/null leaks --json "$file"
    expect_same_answer Café.Кнопка "$file" summary -
  done
  expect_same_answer '"global_new"' newest-first.log summary --json -
  for command in "leaks --stacks" "leaks --folded" "trace --id 0x16" "report --output -"; do
    # shellcheck disable=SC2086  # Its words are arguments.
    expect_same_answer Écran /dev/null $command plain.log
  done
  expect_same_answer "status 0" /dev/null rounds plain.log
  expect_same_answer "status 1" /dev/null check plain.log
  expect_same_answer "status 2" /dev/null "нет такого.log"

  quietly wine "$repository/dist/heapbridge.exe" report plain.log --output отчёт.html
  grep --quiet Café.Кнопка отчёт.html || fail "the report lacks the leak"
}
