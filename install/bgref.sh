#!/bin/sh
# bgref with the service's games and settings.
export BGREF_HOME="${BGREF_HOME:-@HOME@}"
if [ "$(id -u)" = 0 ]; then
    # Files made by root would lock the service out of its own folder.
    exec runuser -u "@USER@" -- "@PROGRAM@" "$@"
fi
exec "@PROGRAM@" "$@"
