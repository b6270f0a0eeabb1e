# shellcheck shell=bash
# For tests that build the model with a fault put in.
# shellcheck source=tests/cli/lib.sh
. "${srcdir:?}/tests/cli/lib.sh"

# The flags are split into words, and keep their quotes for the compiler.
read -ra compiler <<<"${CC:?}"
read -ra compiler_flags <<<"${TEST_CFLAGS:?}"
# shellcheck disable=SC2034
read -ra libraries <<<"${TEST_LIBS:?}"

compile() {
    "${compiler[@]}" "${compiler_flags[@]}" "$@"
}

# mutate FILE OLD NEW: writes mutant.c, a copy of model/FILE with its one OLD changed to NEW.
mutate() {
    local source
    source=$(<"$srcdir/model/$1")
    [[ $source == *"$2"* ]] || fail "the patch no longer applies: model/$1 lacks: $2"
    [[ ${source#*"$2"} != *"$2"* ]] || fail "the patch is ambiguous: model/$1 repeats: $2"
    printf '%s\n' "${source%%"$2"*}$3${source#*"$2"}" >mutant.c
}

# Lets a fault get past the model's assertions, to the check that is being tested. Of the two
# definitions of their handler, the linker takes the first.
silence_assertions() {
    echo 'void machine_fail(task_t *task, const char *claim) {}' >>mutant.c
    libraries+=(-Xlinker --allow-multiple-definition)
}
