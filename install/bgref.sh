#!/bin/sh
# bgref with the service's games and settings.
export BGREF_HOME="${BGREF_HOME:-@HOME@}"
[ "$(id -u)" = 0 ] || exec "@PROGRAM@" "$@"
case ${1:-} in
# These two open their file as root, as on a stick, and do the rest as the home folder's owner.
backup) exec "@PROGRAM@" "$@" ;;
restore)
    if systemctl --quiet is-active bgref.service; then
        systemctl stop bgref.service
        trap 'systemctl start bgref.service' EXIT
        trap 'exit 130' INT TERM HUP
    fi
    "@PROGRAM@" "$@"
    ;;
# Files made by root would lock the service out of its own folder.
*) exec runuser -u "@USER@" -- "@PROGRAM@" "$@" ;;
esac
