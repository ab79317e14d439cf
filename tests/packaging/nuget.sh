# shellcheck shell=bash disable=SC2154  # `run` sets the folders.
# The NuGet package, in new projects.

version=$(<"$repository/version.txt")
all_well=$(<"$fixtures/nuget-consumer/expected.txt")

# A cache of its own, without heapbridge, or NuGet would reuse an earlier build of the same version.
export NUGET_PACKAGES=$repository/build/packaging-cache
rm -rf "$NUGET_PACKAGES"/heapbridge*

# enter_new_project TEMPLATE NAME makes a project in a folder with an awkward name, and enters it.
enter_new_project() {
  mkdir -p "$scratch/my projects/$2"
  cd "$scratch/my projects/$2" || exit
  cp "$repository/global.json" .
  quietly dotnet new "$1" --name "$2" --output . --no-restore --no-update-check
}

add_the_package() { quietly dotnet add package HeapBridge --source "$repository/dist"; }

# Enters the one app that most tests build in their own way.
enter_app() {
  if ! cd "$scratch/my projects/app" 2>/dev/null; then
    enter_new_project console app
    add_the_package
    cp "$fixtures/nuget-consumer/Program.cs" .
  fi
}

# publish NAME OPTION... sets `deployed` to the folder it fills. Any warning, the trimmer's too, is an error.
publish() {
  enter_app
  deployed="$scratch/deployed $1"
  quietly dotnet publish --output "$deployed" -warnaserror "${@:2}"
  cd /
}

# A program is a block of C# that starts the JVM. Writes each one in a page to a numbered file.
extract_programs() {
  awk -v prefix="$2" '
    /^```csharp/ { inside = 1; text = ""; next }
    /^```/ { if (inside && text ~ /(^|\n)Jvm\.Start\(/) printf "%s", text >(prefix "-" NR ".cs"); inside = 0 }
    inside { text = text $0 "\n" }' "$1"
}

test_programs_in_the_readme_and_the_manual_run() {
  local page program
  mkdir "$scratch/programs"
  for page in "$repository"/README.md "$repository"/docs/*.md; do
    extract_programs "$page" "$scratch/programs/$(basename "$page" .md)"
  done
  compgen -G "$scratch/programs/README-*" >/dev/null || fail "the README has no program"
  enter_new_project console manual
  add_the_package
  for program in "$scratch"/programs/*; do
    # The README's must be whole. The manual's may take the namespace for granted.
    if [[ $program != */README-* ]] && ! grep --quiet '^using HeapBridge;' "$program"; then
      echo 'using HeapBridge;'
    fi >Program.cs
    cat "$program" >>Program.cs
    quietly dotnet run --no-restore || fail "that was the program which ends at $(basename "$program" .cs)"
  done
}

test_package_documents_its_api() {
  expect_mention '<member name="M:HeapBridge.Jvm.Start">' \
    unzip -p "$repository/dist/HeapBridge.$version.nupkg" lib/net10.0/HeapBridge.xml
}

test_reference_is_transitive_for_apps_and_tests() {
  enter_new_project classlib HeapBridge.Wrapper
  add_the_package
  cp "$fixtures/nuget-consumer/Wrapper.cs" Class1.cs
  quietly dotnet pack --output "$scratch/feed"

  enter_new_project console through_a_package
  quietly dotnet add package HeapBridge.Wrapper --source "$scratch/feed"
  echo 'Console.WriteLine(Wrapper.MaxInJava(3, 7));' >Program.cs
  expect_output 7 dotnet run --no-restore

  enter_new_project xunit through_a_project
  quietly dotnet add reference ../HeapBridge.Wrapper
  echo 'public class Tests { [Fact] public void Max() => Assert.Equal(7, Wrapper.MaxInJava(3, 7)); }' >UnitTest1.cs
  DOTNET_CLI_UI_LANGUAGE=en expect_mention "Passed:     1" dotnet test
}

test_framework_dependent_app_runs_and_explains_on_another_linux() {
  publish portable
  expect_output "$all_well" dotnet "$deployed/app.dll"

  cp "$deployed/libheapbridge.so" "$scratch/intact.so"
  LC_ALL=C sed --in-place 's/GLIBC_2\.34/GLIBC_9.34/' "$deployed/libheapbridge.so"
  expect_mention "needs x64 Linux with glibc" dotnet "$deployed/app.dll"
  expect_mention "GLIBC_9.34' not found" dotnet "$deployed/app.dll"

  # As it looks on another processor: byte 18 of an ELF file names the machine, and 183 is Arm.
  cp "$scratch/intact.so" "$deployed/libheapbridge.so"
  for file in "$deployed"/lib*.so; do
    printf '\267' | dd of="$file" bs=1 seek=18 conv=notrunc status=none
  done
  expect_mention "libheapbridge.so does not load on this" dotnet "$deployed/app.dll"
}

test_app_for_another_platform_starts_and_explains() {
  publish windows --runtime win-x64 --no-self-contained -p:UseAppHost=false
  [[ -z $(find "$deployed" -name '*.so') ]] || fail "it has Linux libraries"
  expect_mention "built for another platform" dotnet "$deployed/app.dll"
}

test_self_contained_app_runs_even_over_an_earlier_publish() {
  publish self-contained
  publish self-contained --self-contained
  expect_output "$all_well" "$deployed/app"
}

test_single_file_apps_run() {
  publish single-file --self-contained -p:PublishSingleFile=true -p:IncludeNativeLibrariesForSelfExtract=true
  expect_output "$all_well" "$deployed/app"

  publish small-single-file --no-self-contained -p:PublishSingleFile=true
  expect_output "$all_well" "$deployed/app"

  publish extracting --self-contained -p:PublishSingleFile=true -p:IncludeAllContentForSelfExtract=true
  mv "$deployed/app" "$scratch/alone"
  DOTNET_BUNDLE_EXTRACT_BASE_DIR=$scratch/extracted expect_output "$all_well" "$scratch/alone"
}

# Sets `log` to what the app in `deployed` logs, and `complaints` to its standard error.
run_with_a_log() {
  cd "$deployed" || exit
  (HEAPBRIDGE_LOG=gref=refs.txt expect_output "$all_well" ./app) 2>stderr.txt || fail "$(<stderr.txt)"
  log=$(<refs.txt)
  complaints=$(<stderr.txt)
  [[ $log == *+g+* ]] || fail "the log has no events"
}

# An assembly's metadata holds the name of each type that the trimmer kept.
has_stack_capture() {
  [[ -s $deployed/HeapBridge.dll ]] || fail "there is no HeapBridge.dll"
  grep --quiet --text CallStacks "$deployed/HeapBridge.dll"
}

test_trimmed_app_counts_but_has_no_stack_capture() {
  publish trimmed -p:PublishTrimmed=true -p:TrimmerSingleWarn=false
  if has_stack_capture; then fail "the trimmer kept CallStacks"; fi
  run_with_a_log
  [[ $complaints == *HeapBridgeEnableObjectReferenceLogging* ]] || fail "it did not name the property: $complaints"
  [[ $log != *MakeCycle* ]] || fail "the log has stacks"
}

test_trimmed_app_keeps_stack_capture_on_request() {
  publish trimmed-with-logging -p:PublishTrimmed=true -p:HeapBridgeEnableObjectReferenceLogging=true
  has_stack_capture || fail "the trimmer removed CallStacks"
  run_with_a_log
  [[ -z $complaints && $log == *MakeCycle* ]] || fail "the log has no stacks: $complaints"
}

test_ordinary_app_logs_stacks() {
  publish ordinary
  run_with_a_log
  [[ -z $complaints && $log == *MakeCycle* ]] || fail "the log has no stacks: $complaints"
}

test_native_aot_app_runs() {
  publish native -p:PublishAot=true -p:TrimmerSingleWarn=false -p:HeapBridgeEnableObjectReferenceLogging=true
  [[ ! -e $deployed/HeapBridge.dll ]] || fail "it was not compiled ahead of time"
  run_with_a_log
  [[ $log == *MakeCycle* && $log != *"at HeapBridge."* ]] || fail "the log's stacks are wrong: ${log:0:2000}"

  enter_app
  if complaints=$(dotnet publish -p:PublishAot=true -p:StaticExecutable=true); then fail "a static app was built"; fi
  [[ $complaints == *"a static executable cannot load"* ]] || fail "it did not give the reason: $complaints"
}
