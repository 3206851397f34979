package gosource

import (
	"go/build"
	"go/build/constraint"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A Build says which files are in each package.
type Build struct {
	port  string // "linux/amd64"
	tags  string // with spaces between, and with "cgo" if that is on
	tests string // the folder whose tests are in it, or ""
	extra *File  // a file that no build has, such as a generator
}

func buildOf(settings build.Context) Build {
	tags := slices.Clone(settings.BuildTags)
	if settings.CgoEnabled {
		tags = append(tags, "cgo")
	}
	return Build{port: settings.GOOS + "/" + settings.GOARCH, tags: strings.Join(tags, " ")}
}

// ports has each system and each processor at least once, the most used first.
var ports = strings.Fields(`
	linux/amd64 linux/arm64 windows/amd64 darwin/arm64 darwin/amd64 windows/arm64 windows/386 freebsd/amd64
	linux/386 linux/arm linux/riscv64 linux/ppc64le linux/ppc64 linux/s390x linux/loong64
	linux/mips linux/mipsle linux/mips64 linux/mips64le
	openbsd/amd64 netbsd/amd64 dragonfly/amd64 solaris/amd64 illumos/amd64 aix/ppc64 plan9/amd64
	android/arm64 ios/arm64 js/wasm wasip1/wasm`)

// BuildWith returns a build that has a file, as like the go command's as can be.
func (p *Program) BuildWith(f *File) Build {
	b := p.Build
	if f.IsTest() {
		b.tests = f.dir()
	}
	var having []Build
	choices := tagChoices(strings.Fields(b.tags), slices.DeleteFunc(f.tags(), isReserved))
	for _, port := range append([]string{b.port}, ports...) {
		for _, tags := range choices {
			other := Build{port: port, tags: tags, tests: b.tests}
			if !other.has(f) {
				continue
			}
			if p.hasImports(other, f) {
				return other
			}
			having = append(having, other)
		}
	}
	if len(having) > 0 {
		return having[0]
	}
	b.extra = f
	return b
}

// hasImports reports whether a build has the packages nearby that a file imports.
// A program for one system, which imports syscall/js or the like, often has no tag that says so.
func (p *Program) hasImports(b Build, f *File) bool {
	for _, spec := range f.Syntax().Imports {
		if dir := p.nearby(ImportPath(spec)); dir != "" && !slices.ContainsFunc(p.folder(dir), b.has) {
			return false
		}
	}
	return true
}

// tagChoices returns a set of tags with each subset of some others turned on or off, beginning with the set itself.
func tagChoices(set, others []string) []string {
	const most = 6 // the choices double with each
	choices := []string{strings.Join(set, " ")}
	for _, tag := range others[:min(len(others), most)] {
		for _, choice := range choices {
			tags := strings.Fields(choice)
			if i := slices.Index(tags, tag); i >= 0 {
				tags = slices.Delete(tags, i, i+1)
			} else {
				tags = append(tags, tag)
			}
			choices = append(choices, strings.Join(tags, " "))
		}
	}
	return choices
}

// tags returns those in a file's build constraints.
func (f *File) tags() []string {
	var tags []string
	for line := range strings.Lines(f.header().text) {
		if expr, err := constraint.Parse(strings.TrimSpace(line)); err == nil {
			expr.Eval(func(tag string) bool { // which asks about every tag
				if !slices.Contains(tags, tag) {
					tags = append(tags, tag)
				}
				return false
			})
		}
	}
	return tags
}

// isReserved reports whether setting a tag would bring files that do not belong together into other packages.
func isReserved(tag string) bool {
	isInPort := func(port string) bool { return slices.Contains(strings.Split(port, "/"), tag) }
	return tag == "ignore" || tag == "unix" || tag == "gccgo" || slices.ContainsFunc(ports, isInPort)
}

func (b Build) goarch() string { return path.Base(b.port) }

// has reports whether a file is in the build.
func (b Build) has(f *File) bool {
	if f.IsTest() && f.dir() != b.tests {
		return false
	}
	settings := f.program.settings
	settings.GOOS, settings.GOARCH = path.Dir(b.port), b.goarch()
	settings.BuildTags = strings.Fields(b.tags)
	settings.CgoEnabled = slices.Contains(settings.BuildTags, "cgo")
	settings.OpenFile = func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(f.header().text + "\n")), nil
	}
	matches, err := settings.MatchFile(filepath.Split(f.Name))
	return matches || err != nil || f == b.extra // parsing it will report the error
}
