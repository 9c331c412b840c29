# What scripts/run and scripts/test share: finding or installing what a build needs. Sourced from the project's root.
# shellcheck shell=bash

readonly RUST_NEEDED=1.95 NODE_NEEDED=20.19 NPM_NEEDED=11
readonly BUILD_PACKAGES=(build-essential ca-certificates curl pkg-config)
# shellcheck disable=SC2034
readonly WINDOW_PACKAGES=(libwebkit2gtk-4.1-dev)
# A Node of the project's own, for systems whose Node is too old. Nothing outside this folder is changed.
readonly TOOLS=$PWD/target/tools
export PATH=$TOOLS/bin:$PATH:${CARGO_HOME:-$HOME/.cargo}/bin

say() { printf '==> %s\n' "$*" >&2; }

fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

# Whether `PROGRAM --version` names at least this version.
is_recent() {
  local found
  found=$("$1" --version 2>/dev/null | grep -Eo '[0-9]+(\.[0-9]+)+' | head -n 1) || return 1
  [[ $(printf '%s\n' "$2" "$found" | sort -V | head -n 1) == "$2" ]]
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif has sudo; then
    sudo "$@"
  else
    fail "installing packages takes root, and sudo is missing. As root, install the packages named above."
  fi
}

# Installs those of the Debian packages that are missing.
need_packages() {
  local package missing=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "Installing with apt: ${missing[*]}"
  # Debian starts a server as it installs it, unless policy-rc.d says no. One that is there already is left alone.
  # shellcheck disable=SC2016
  as_root sh -ec '
    policy=/usr/sbin/policy-rc.d
    if [ ! -e $policy ]; then
      trap "rm -f $policy" EXIT
      trap "exit 1" HUP INT TERM
      printf "#!/bin/sh\nexit 101\n" >$policy
      chmod 755 $policy
    fi
    apt-get -qq update || echo "Some package lists could not be fetched; trying with the others."
    DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 install --no-install-recommends "$@"
  ' sh "${missing[@]}" >&2 || fail "apt could not install: ${missing[*]}"
}

# A C compiler and, on Debian and Ubuntu, these packages too.
need_system() {
  case $OSTYPE in
    darwin*)
      xcode-select -p >/dev/null 2>&1 || fail "Apple's command line tools are missing. Run: xcode-select --install"
      ;;
    msys* | cygwin*)
      [[ -d '/c/Program Files (x86)/Microsoft Visual Studio' ]] ||
        fail "the C++ build tools are missing. Run: winget install Microsoft.VisualStudio.2022.BuildTools" \
          "--override '--passive --add Microsoft.VisualStudio.Workload.VCTools --includeRecommended'"
      ;;
    *)
      if has apt-get; then
        need_packages "${BUILD_PACKAGES[@]}" "$@"
      elif ! has cc || { (($#)) && ! pkg-config --exists webkit2gtk-4.1; }; then
        fail "this system has no apt. Install what it has in place of: ${BUILD_PACKAGES[*]} $*"
      fi
      ;;
  esac
}

need_rust() {
  is_recent cargo $RUST_NEEDED && return
  if has rustup; then
    say "Installing Rust $RUST_NEEDED with rustup; your default toolchain stays as it is"
    rustup toolchain install $RUST_NEEDED --no-self-update --profile minimal -c clippy -c rustfmt >&2 || true
  else
    say "Installing Rust $RUST_NEEDED into ~/.rustup and ~/.cargo, from https://sh.rustup.rs"
    curl --proto '=https' -fsS --connect-timeout 20 https://sh.rustup.rs |
      sh -s -- -y --no-modify-path --default-toolchain $RUST_NEEDED --profile minimal -c clippy -c rustfmt >&2 || true
  fi
  export RUSTUP_TOOLCHAIN=$RUST_NEEDED PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
  hash -r
  is_recent cargo $RUST_NEEDED ||
    fail "Steward needs Rust $RUST_NEEDED or later, and it could not be installed. Get it from https://rustup.rs."
}

download_node() {
  local system chip sums sum file from=https://nodejs.org/dist/latest-v22.x
  system=$(uname -s | tr '[:upper:]' '[:lower:]')
  chip=$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
  sums=$(curl -fsS --connect-timeout 20 $from/SHASUMS256.txt | grep -e "-$system-$chip\.tar\.gz$") || return
  read -r sum file <<<"$sums"
  mkdir -p "$TOOLS" &&
    curl -fsS --connect-timeout 20 -o "$TOOLS/$file" "$from/$file" &&
    [[ $(openssl dgst -sha256 -r "$TOOLS/$file") == "$sum "* ]] &&
    tar -xzf "$TOOLS/$file" -C "$TOOLS" --strip-components 1 &&
    rm "$TOOLS/$file"
}

need_node() {
  if ! is_recent node $NODE_NEEDED || ! has npm; then
    say "Installing Node 22 into $TOOLS, from https://nodejs.org"
    download_node || true
    hash -r
    is_recent node $NODE_NEEDED && has npm ||
      fail "Steward needs Node $NODE_NEEDED or later, with npm, and it could not be installed." \
        "Get it from https://nodejs.org (macOS: brew install node; Windows: winget install OpenJS.NodeJS.LTS)."
  fi
}

need_ui_packages() {
  need_node
  # npm writes this file last, so an install that broke off is done again.
  [[ ui/node_modules/.package-lock.json -nt ui/package-lock.json ]] && return
  say "Installing the UI's packages with npm"
  local npm=(npm)
  is_recent npm $NPM_NEEDED || npm=(npx --yes "npm@$NPM_NEEDED")
  (cd ui && "${npm[@]}" ci --no-audit --no-fund >&2)
}
