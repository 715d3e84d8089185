# Shared by the other scripts, which source it: installing packages, and building.

cd "$(dirname "${BASH_SOURCE[0]}")/.."

library_packages=(libc6-dev libglib2.0-dev libcjson-dev libssl-dev libzip-dev libdeflate-dev
    libzstd-dev liblz4-dev libxxhash-dev libpng-dev)
build_packages=(gcc cmake make ninja-build pkg-config python3 "${library_packages[@]}")
test_packages=(git g++ clang clang-format clang-tidy libcmocka-dev python3-venv zstd
    chromium-headless-shell valgrind dpkg-dev file bubblewrap default-jdk-headless)

# Installs those of the Debian packages that are missing. Without root, it names them and stops.
need_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian; assuming that you have the equivalents of: $*" >&2
        return
    fi
    local package missing=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if (($(id -u) != 0)); then
        echo "Some packages are missing. Install them, then run this again:" >&2
        echo "    sudo apt-get install ${missing[*]}" >&2
        exit 2
    fi
    echo "Installing ${missing[*]}" >&2
    apt-get update -qq >&2
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
}

# Debian has none. Without it, the sample workflow is not measured.
need_actionlint() {
    if command -v actionlint >/dev/null || [[ -x build/actionlint/bin/actionlint ]]; then
        return
    fi
    command -v micromamba >/dev/null &&
        micromamba create -q -y -p "$PWD/build/actionlint" -c conda-forge actionlint >&2 ||
        echo "actionlint is not installed, so its test will be skipped" >&2
}

# The linters and the test runner go in build/venv.
need_python_tools() {
    need_actionlint
    cmp -s tests/requirements.txt build/venv/requirements.txt && return
    python3 -m venv build/venv
    build/venv/bin/pip install -q --disable-pip-version-check -r tests/requirements.txt
    cp tests/requirements.txt build/venv
}

# [target=TARGET] build_in FOLDER [CMAKE_OPTION]...
build_in() {
    local folder=$1 generator=(-G Ninja)
    shift
    [[ -f $folder/CMakeCache.txt ]] && generator=()
    mkdir -p "$folder"
    echo "Building in $folder" >&2
    { cmake -S . -B "$folder" "${generator[@]}" "$@" && cmake --build "$folder" --target "${target:-all}" -j "$(nproc)"; } \
        >"$folder/build.log" 2>&1 || { grep -v '^\[[0-9]*/' "$folder/build.log" >&2; exit 2; }
}
