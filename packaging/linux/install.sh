#!/bin/sh
# Installs Vivarium for this user, with a menu entry, so that pattern files open by a double click.
set -eu
cd "$(dirname "$0")"
data=${XDG_DATA_HOME:-$HOME/.local/share}
program=$HOME/.local/bin/vivarium

install -Dm755 vivarium "$program"
install -Dm644 vivarium.svg "$data/icons/hicolor/scalable/apps/vivarium.svg"
install -Dm644 vivarium.xml "$data/mime/packages/vivarium.xml"
mkdir -p "$data/applications"
# The desktop's path may lack ~/.local/bin. Some launchers take quotes for part of the name, so only a space gets them.
case $program in *" "*) program=\"$program\" ;; esac
{ grep -v '^Exec=' vivarium.desktop && printf 'Exec=%s %%f\n' "$program"; } >"$data/applications/vivarium.desktop"
update-mime-database "$data/mime"
mkdir -p "${XDG_CONFIG_HOME:-$HOME/.config}"
xdg-mime default vivarium.desktop application/x-life-pattern
echo "Installed $program"
