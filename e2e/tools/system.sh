#!/bin/sh
# Usage: system.sh sandbox|browser|emulators|ripgrep...
#
# Makes sure of the things that only the system's package manager can supply.
set -eu

has() {
	command -v "$1" >/dev/null
}

on_linux() {
	[ "$(uname)" = Linux ]
}

missing=
for need in "$@"; do
	case $need in
	sandbox)
		# On Linux the wheel of DSH 0.2 runs no shell command without it.
		if on_linux && ! has bwrap; then missing="$missing bubblewrap"; fi
		;;
	browser)
		if [ -z "${CHROMIUM:-}" ] && ! has chromium && ! has chromium-browser; then missing="$missing chromium"; fi
		if on_linux && [ -z "$(fc-list :lang=zh 2>/dev/null)" ]; then missing="$missing fontconfig fonts-noto-cjk"; fi
		;;
	emulators)
		has wine || missing="$missing wine wine64"
		has x86_64-w64-mingw32-gcc || missing="$missing gcc-mingw-w64-x86-64-win32"
		has qemu-aarch64 || missing="$missing qemu-user"
		;;
	ripgrep)
		has rg || missing="$missing ripgrep"
		;;
	esac
done
[ -n "$missing" ] || exit 0

if [ "$(id -u)" != 0 ] || ! has apt-get; then
	echo "Install these packages (Debian's names) and try again:$missing" >&2
	exit 1
fi
apt-get update -qq
# shellcheck disable=SC2086 # One word per package.
DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends -o DPkg::Lock::Timeout=300 $missing
