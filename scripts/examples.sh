# shellcheck shell=bash
# The examples that use real Java libraries.

# librx-java needs the last of these, and does not say so.
need_example_libraries() { need_packages liblucene8-java libh2-java librx-java libreactive-streams-java; }

# run_example NAME [COUNT]
run_example() {
  [[ ${1-} =~ ^(Lucene|H2|Rx)$ ]] || fail "example takes one of Lucene, H2 and Rx, as in: ./dev example Lucene"
  need_example_libraries
  build_product
  run_project "examples/$1" "${@:2}"
}
