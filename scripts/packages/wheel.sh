# shellcheck shell=bash disable=SC2154
# Part of scripts/release, which sets the variables. A wheel holds the binary as a script, so pip puts it on the PATH.

# wheel_platforms prints the tags of the systems that run this build. On Linux it is static, so any libc will do.
wheel_platforms() {
	case $GOOS/$GOARCH in
	linux/amd64) echo manylinux2014_x86_64 manylinux_2_17_x86_64 musllinux_1_1_x86_64 ;;
	linux/arm64) echo manylinux2014_aarch64 manylinux_2_17_aarch64 musllinux_1_1_aarch64 ;;
	darwin/amd64) echo macosx_12_0_x86_64 ;;
	darwin/arm64) echo macosx_12_0_arm64 ;;
	windows/amd64) echo win_amd64 ;;
	windows/arm64) echo win_arm64 ;;
	esac
}

# wheel_version prints the version as Python spells it: 1.2.3-rc.1 is 1.2.3rc1.
wheel_version() {
	local release=${version%%-*} suffix=${version#*-}
	if [[ $version == "$release" ]]; then
		echo "$release"
	elif [[ $suffix =~ ^(a)lpha\.?([0-9]+)$ || $suffix =~ ^(b)eta\.?([0-9]+)$ || $suffix =~ ^(rc)\.?([0-9]+)$ ]]; then
		echo "$release${BASH_REMATCH[1]}${BASH_REMATCH[2]}"
	else
		echo "$release.dev0+$(tr -s '[:upper:].-' '[:lower:]..' <<<"$suffix")"
	fi
}

# wheel_record prints the digest and the size of each file below the working folder.
wheel_record() {
	local file digest
	find ./* -type f | sort | while read -r file; do
		digest=$(openssl dgst -sha256 -binary "$file" | openssl base64 | tr '+/' '-_' | tr -d =)
		echo "${file#./},sha256=$digest,$(($(wc -c <"$file")))"
	done
}

# wheel FOLDER PROGRAM packs one build, if Python has a tag for its platform.
wheel() (
	read -ra platforms <<<"$(wheel_platforms)"
	((${#platforms[@]})) || return 0
	name=adrvet-$(wheel_version)
	info=$name.dist-info

	cd "$(mktemp -d "$work/wheel.XXXXXX")" || exit
	mkdir -p "$name.data/scripts" "$info/licenses"
	cp "$1/$2" "$name.data/scripts"
	cp "$1/LICENSE" "$1/NOTICES" "$info/licenses"
	cat - "$1/README.md" >"$info/METADATA" <<-END
		Metadata-Version: 2.4
		Name: adrvet
		Version: $(wheel_version)
		Summary: $summary
		License-Expression: MIT
		License-File: LICENSE
		License-File: NOTICES
		Description-Content-Type: text/markdown

	END
	cat >"$info/WHEEL" <<-END
		Wheel-Version: 1.0
		Generator: adrvet
		Root-Is-Purelib: false
		$(printf 'Tag: py3-none-%s\n' "${platforms[@]}")
	END
	record=$(wheel_record)
	printf '%s\n' "$record" "$info/RECORD,," >"$info/RECORD"

	tag=$(IFS=. && echo "${platforms[*]}")
	zip -qrXD "$out/$name-py3-none-$tag.whl" "$name.data" "$info"
)
