# shellcheck shell=bash disable=SC2154
# Part of scripts/release, which sets the variables. The package adrvet holds a launcher, and depends optionally on a
# package for each platform. npm installs the one that fits, so no install script is needed.

npm_platforms=()

# npm_pack NAME packs $work/package under the file name that npm would choose.
npm_pack() {
	tar -C "$work" -czf "$out/$1-$version.tgz" package
	rm -r "$work/package"
}

# npm_platform FOLDER PROGRAM packs one build.
npm_platform() {
	local os=${GOOS/windows/win32} cpu=${GOARCH/amd64/x64}
	cpu=${cpu/386/ia32}
	npm_platforms+=("$os-$cpu")

	mkdir "$work/package"
	cp "$1/$2" "$1/LICENSE" "$1/NOTICES" "$work/package"
	cat >"$work/package/package.json" <<-END
		{
		  "name": "@adrvet/$os-$cpu",
		  "version": "$version",
		  "description": "The adrvet binary for $os on $cpu",
		  "license": "MIT",
		  "os": ["$os"],
		  "cpu": ["$cpu"],
		  "preferUnplugged": true
		}
	END
	npm_pack "adrvet-$os-$cpu"
}

# npm_launcher packs the package that users name, once every platform is packed.
npm_launcher() {
	local platform dependencies=()
	for platform in "${npm_platforms[@]}"; do
		dependencies+=("\"@adrvet/$platform\": \"$version\"")
	done

	mkdir "$work/package"
	cp scripts/packages/adrvet.js LICENSE README.md schema/adr.schema.json "$work/package"
	cat >"$work/package/package.json" <<-END
		{
		  "name": "adrvet",
		  "version": "$version",
		  "description": "$summary",
		  "license": "MIT",
		  "bin": {"adrvet": "adrvet.js"},
		  "engines": {"node": ">=16"},
		  "optionalDependencies": {$(IFS=, && echo "${dependencies[*]}")}
		}
	END
	npm_pack adrvet
}
