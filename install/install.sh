#!/bin/sh
# Makes a Raspberry Pi a backgammon referee that starts when it is switched on.
set -eu

usage() {
    cat <<'END'
usage: sudo install/install.sh [--user NAME] [--piper] [--uninstall]

Installs bgref from this checkout as a service, or updates it. Safe to run again.

  --user NAME   who runs the service and owns the games; by default whoever ran sudo
  --piper       also install Piper (GPL-3.0) and fetch its clearer voices (440 MB)
  --uninstall   remove the program and the service; games and settings stay
  --root DIR    write every file under DIR, for testing; apt-get and systemctl are still called
END
}

fail() {
    echo "install.sh: $1" >&2
    exit "${2:-1}"
}

here=$(cd "$(dirname "$0")" && pwd)
python=${BGREF_PYTHON:-/usr/bin/python3}
root='' user='' piper='' voices='' action=install_bgref
while [ $# -gt 0 ]; do
    case $1 in
    --user | --root)
        [ $# -ge 2 ] || fail "$1 needs a value" 2
        if [ "$1" = --user ]; then user=$2; else root=$2; fi
        shift
        ;;
    --piper) piper=yes voices=yes ;;
    --uninstall) action=uninstall_bgref ;;
    -h | --help) usage && exit ;;
    *) fail "unknown option $1 (see --help)" 2 ;;
    esac
    shift
done

program=$root/opt/bgref
home=$root/var/lib/bgref
command=$root/usr/local/bin/bgref
unit=$root/etc/systemd/system/bgref.service
rule=$root/etc/polkit-1/rules.d/50-bgref.rules

check_system() {
    release=$(sed -n 's/^VERSION_CODENAME=//p' "$root/etc/os-release" 2>/dev/null | tr -d '"')
    case $release in
    bookworm | trixie) ;;
    *) fail "needs Raspberry Pi OS Bookworm or Trixie, and this is '${release:-unknown}'" 2 ;;
    esac
    case $(dpkg --print-architecture) in
    armhf | armel | i386) fail "needs the 64-bit Raspberry Pi OS, and this one is 32-bit" 2 ;;
    esac
}

choose_user() {
    [ -n "$user" ] || user=$(sed -n 's/^User=//p' "$unit" 2>/dev/null) || true
    [ -n "$user" ] || user=${SUDO_USER:-}
    case $user in
    '' | root) fail "say who is to run the service: --user NAME, not root" 2 ;;
    -* | *[!A-Za-z0-9._-]*) fail "'$user' is not a plain user name" 2 ;;
    esac
    id -u "$user" >/dev/null 2>&1 || fail "there is no user '$user'" 2
    groups=''
    for group in video render gpio audio; do
        if getent group "$group" >/dev/null; then groups="${groups:+$groups }$group"; fi
    done
}

install_packages() {
    export DEBIAN_FRONTEND=noninteractive
    # A Pi that has just started may still be updating itself, and holding apt's lock.
    apt-get -o DPkg::Lock::Timeout=300 update || echo "Going on with the old package lists." >&2
    apt-get -o DPkg::Lock::Timeout=300 install --yes --no-install-recommends \
        python3-venv python3-numpy python3-pil python3-picamera2 python3-gpiozero python3-lgpio \
        espeak-ng alsa-utils polkitd avahi-daemon gnubg ||
        fail "apt-get could not install the packages; is the network up, and is this Raspberry Pi OS?"
}

# The new version is built beside the running one, which an update that fails leaves as it was.
build_environment() {
    fresh=$program/a old=$program/b
    if [ "$(readlink "$program/current" || true)" = a ]; then fresh=$program/b old=$program/a; fi
    if [ -e "$old/bin/piper" ]; then piper=yes; fi
    rm -rf "$fresh"
    mkdir -p "$program"
    trap 'rm -rf "$fresh"' EXIT
    trap 'exit 130' INT TERM HUP
    "$python" -m venv --system-site-packages "$fresh"
    # picamera2 is compiled against apt's numpy, and cannot be imported under another.
    numpy=$("$python" -I -c 'import numpy; print(numpy.__version__)')
    "$fresh/bin/python" -I -m pip install --no-cache-dir --only-binary :all: \
        "numpy==$numpy" "$(dirname "$here")" ${piper:+piper-tts} ||
        fail "pip could not install bgref beside numpy $numpy; nothing was changed"
    "$fresh/bin/python" -I -c 'import cv2, av, gpiozero, companion.runtime.box, companion.cli.commands.play' ||
        fail "bgref was installed but cannot be imported (see above); nothing was changed"
    if ! "$fresh/bin/python" -I -c 'import picamera2'; then
        if "$python" -I -c 'import picamera2' 2>/dev/null; then
            fail "bgref's libraries break picamera2 (see above); nothing was changed"
        fi
        echo "Warning: the system's own picamera2 cannot be imported (see above), so only a USB" \
            "webcam will work. Try: sudo apt full-upgrade" >&2
    fi
    trap - EXIT
}

# fill TEMPLATE TARGET MODE
fill() {
    mkdir -p "$(dirname "$2")"
    sed -e "s|@USER@|$user|g" -e "s|@GROUPS@|$groups|g" -e "s|@HOME@|$home|g" \
        -e "s|@PROGRAM@|$program/current/bin/bgref|g" "$here/$1" >"$2.new"
    chmod "$3" "$2.new"
    mv "$2.new" "$2"
}

install_bgref() {
    check_system
    choose_user
    umask 022
    install_packages
    build_environment
    ln -sfn "$(basename "$fresh")" "$program/current"

    mkdir -p "$home"
    [ -e "$home/settings.toml" ] || cp "$here/settings.toml" "$home/settings.toml"
    chown -R "$user:" "$home"
    chmod 700 "$home"
    fill bgref.sh "$command" 755
    fill bgref.service "$unit" 644
    fill bgref.rules "$rule" 644
    if [ -n "$voices" ]; then
        echo "Fetching Piper's voices ..."
        BGREF_HOME=$home "$command" voice ||
            echo "Warning: espeak-ng speaks where a voice is missing. Try again: bgref voice" >&2
    fi
    sync
    systemctl daemon-reload
    systemctl enable bgref.service
    systemctl restart bgref.service ||
        fail "the service does not start; see: journalctl -u bgref -n 30"
    rm -rf "$old"

    if [ -e "$root/dev/spidev0.0" ]; then
        echo "Warning: SPI is on and holds the second die's pins." \
            "Turn it off with: sudo raspi-config nonint do_spi 1" >&2
    fi
    echo "bgref is running, and starts whenever the Pi is switched on."
    echo "Settings and games are in $home. Next, check the wiring: bgref doctor"
}

uninstall_bgref() {
    if [ -e "$unit" ]; then systemctl disable --now bgref.service; fi
    rm -f "$unit" "$rule" "$command"
    rm -rf "$program"
    systemctl daemon-reload
    echo "bgref is removed. Games and settings are still in $home, and apt's packages stay."
}

[ -n "$root" ] || [ "$(id -u)" = 0 ] || fail "run it with sudo" 2
$action
