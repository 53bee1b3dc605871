#!/bin/sh
# Adds the program in this folder to the desktop's menu. Run it again after moving the folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu="${XDG_DATA_HOME:-$HOME/.local/share}/applications"
mkdir -p "$menu"
{
    grep -v -e '^Exec=' -e '^Icon=' "$here/foxfour.desktop"
    printf 'Exec="%s/foxfour"\nIcon=%s/icon.svg\n' "$(printf %s "$here" | sed 's/["`$]/\\\\&/g; s/%/%%/g')" "$here"
} >"$menu/foxfour.desktop"
echo "Fox & Four is in the menu."
