package manifest

// This file reads Gradle's catalogues, and the notation that they share with its scripts.

import (
	"cmp"
	"strings"

	"github.com/adrvet/adrvet/internal/files/settings"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// coordinates reads "group:artifact:version:classifier@extension".
func coordinates(text string) (name, versions string) {
	text, _, _ = strings.Cut(text, "@")
	parts := append(strings.Split(text, ":"), "", "")
	if parts[1] == "" {
		return "", ""
	}
	return parts[0] + ":" + parts[1], gradleRange(parts[2])
}

// gradleRange returns a range of Maven's that starts where "1.2!!" or "1.+" does.
func gradleRange(versions string) string {
	versions, _, _ = strings.Cut(versions, "!!")
	if start, isOpen := strings.CutSuffix(versions, "+"); isOpen {
		return start + "0"
	}
	return versions
}

func readGradleCatalogue(r *Repo, f *source.File, m *Manifest) error {
	root, err := r.tree(f.Path)
	for _, library := range settings.Fields(root.Get("libraries")) {
		m.add(gradleLibrary(root, library))
	}
	return err
}

var aliasSeparators = strings.NewReplacer("-", ".", "_", ".")

// gradleCatalogue returns the libraries that each accessor stands for.
func gradleCatalogue(root *node.Value) map[string][]Dependency {
	entries := map[string][]Dependency{}
	for _, library := range settings.Fields(root.Get("libraries")) {
		entries[aliasSeparators.Replace(library.Key)] = []Dependency{gradleLibrary(root, library)}
	}
	for _, bundle := range settings.Fields(root.Get("bundles")) {
		var libraries []Dependency
		for _, alias := range bundle.Value.Strings() {
			libraries = append(libraries, entries[aliasSeparators.Replace(alias)]...)
		}
		entries["bundles."+aliasSeparators.Replace(bundle.Key)] = libraries
	}
	return entries
}

func gradleLibrary(root *node.Value, library node.Field) Dependency {
	entry := library.Value
	d := Dependency{Pos: library.Pos, Shared: true}
	inParts := entry.Get("group").String() + ":" + entry.Get("name").String()
	d.Name, d.Range = coordinates(cmp.Or(entry.String(), entry.Get("module").String(), inParts))
	version := entry.Get("version")
	if ref := version.Get("ref"); ref != nil {
		version = settings.At(root, "versions", ref.String())
	}
	version = cmp.Or(version.Get("strictly"), version.Get("require"), version.Get("prefer"), version)
	d.Range = cmp.Or(d.Range, gradleRange(version.String()))
	return d
}
