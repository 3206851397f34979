package manifest

// This file compares names and versions by each ecosystem's rules.

import (
	"path"
	"strings"

	"deps.dev/util/semver"
)

// Canonical gives one spelling to the names that mean the same.
func (e *Ecosystem) Canonical(name string) string { return e.canonical(name) }

// Names reports whether a pattern, in which * stands for any text but a slash, is a name of a package.
// In Maven's world the group alone will do, and so will the artifact.
func (e *Ecosystem) Names(pattern, name string) bool {
	names := []string{name}
	if group, artifact, ok := strings.Cut(name, ":"); ok && !strings.Contains(pattern, ":") {
		names = []string{group, artifact}
	}
	for _, name := range names {
		if fits, _ := path.Match(e.canonical(pattern), e.canonical(name)); fits { // a malformed pattern fits nothing
			return true
		}
	}
	return false
}

// A Floor is the lowest version that a range allows.
type Floor struct {
	system  semver.System
	version string
	isOpen  bool // the range starts just above the version
}

// Floor returns the start of a range. It reports false for what is no range, such as a URL or a tag.
func (e *Ecosystem) Floor(versions string) (Floor, bool) {
	floor := Floor{system: e.system, version: versions}
	if versions == "" {
		return floor, false
	}
	isBare := e == Go || ((e == maven || e == nuget) && !strings.ContainsAny(versions, "[(*"))
	if isBare {
		_, err := e.system.Parse(versions)
		return floor, err == nil && numbers(versions) != "" && !strings.Contains(versions, "$")
	}
	allowed, err := e.system.ParseConstraint(versions)
	if err != nil || allowed.Set().Empty() {
		return floor, false
	}
	// A set is printed as its spans in order: "{[1.2.0:2.0.0),3.0.0}".
	first := strings.TrimPrefix(allowed.Set().String(), "{")
	floor.isOpen = strings.HasPrefix(first, "(")
	floor.version = strings.TrimLeft(first[:strings.IndexAny(first, ":,}")], "[(")
	return floor, true
}

// IsZero reports whether the range has no lower limit.
func (f Floor) IsZero() bool {
	return f.system != semver.Go && strings.Trim(numbers(f.version), "0.") == ""
}

// Compare returns -1, 0 or +1 as the floor is below a version, at it or above it.
// A short version stands for all that start with it, so 19.1.0 is at 19.
func (f Floor) Compare(version string) int {
	version = strings.TrimPrefix(version, "v")
	isPlain := version == numbers(version)
	isWithin := isPlain && strings.HasPrefix(numbers(f.version)+".", version+".")
	isFull := strings.Count(version, ".") >= 2
	if f.system == semver.Go {
		version = "v" + version
	}
	switch order := f.system.Compare(f.version, version); {
	case order < 0:
		return -1
	case order == 0 && f.isOpen && isFull:
		return +1
	case order == 0 || isWithin:
		return 0
	}
	return +1
}

// numbers returns the "1.4.0" of "v1.4.0-rc.1".
func numbers(version string) string {
	version = strings.TrimPrefix(version, "v")
	rest := strings.TrimLeft(version, "0123456789.")
	return strings.TrimSuffix(strings.TrimSuffix(version, rest), ".")
}
