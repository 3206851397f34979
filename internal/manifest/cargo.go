package manifest

import (
	"path"
	"slices"
	"strings"

	"deps.dev/util/semver"

	"github.com/adrvet/adrvet/internal/files/settings"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

var cargo = &Ecosystem{system: semver.Cargo, canonical: func(name string) string {
	return strings.ReplaceAll(strings.ToLower(name), "_", "-")
}}

func readCargo(r *Repo, f *source.File, m *Manifest) error {
	root, err := r.tree(f.Path)
	if err != nil {
		return err
	}
	m.Name = settings.At(root, "package", "name").String()
	for _, field := range settings.Fields(settings.At(root, "workspace", "dependencies")) {
		d := cargoDependency(field)
		d.Shared = true
		m.add(d)
	}

	sections := slices.Clone(root.Fields)
	for _, target := range settings.Fields(root.Get("target")) {
		sections = append(sections, target.Value.Fields...)
	}
	for _, section := range sections {
		kind := cargo.canonical(section.Key)
		if kind != "dependencies" && kind != "dev-dependencies" && kind != "build-dependencies" {
			continue
		}
		for _, field := range section.Value.Fields {
			d := cargoDependency(field)
			if field.Value.Get("workspace") != nil {
				if d, err = fromWorkspace(r, field); err != nil {
					return err
				}
			}
			d.Pos, d.Dev = field.Pos, kind == "dev-dependencies"
			m.add(d)
		}
	}
	return nil
}

// cargoDependency reads a = "1.2", or a table with a version, a path or the package's own name.
func cargoDependency(field node.Field) Dependency {
	d := Dependency{Name: field.Key, Pos: field.Pos, Range: field.Value.String()}
	if version := field.Value.Get("version"); version != nil {
		d.Range = version.String()
	}
	if name := field.Value.Get("package").String(); name != "" && name != field.Key {
		d.Name, d.Alias = name, field.Key
	}
	if dir := field.Value.Get("path").String(); dir != "" {
		d.Dir = beside(field.Pos.Filename, dir)
	}
	return d
}

// fromWorkspace returns what "workspace = true" stands for. If no workspace has the entry, it has no version.
func fromWorkspace(r *Repo, field node.Field) (Dependency, error) {
	for _, file := range r.above(path.Dir(field.Pos.Filename), "Cargo.toml") {
		entries, err := r.table(file, cargoWorkspace)
		if err != nil {
			return Dependency{}, err
		}
		if found := entries[field.Key]; found != nil {
			return found[0], nil
		}
	}
	return Dependency{Name: field.Key}, nil
}

func cargoWorkspace(root *node.Value) map[string][]Dependency {
	entries := map[string][]Dependency{}
	for _, field := range settings.Fields(settings.At(root, "workspace", "dependencies")) {
		entries[field.Key] = []Dependency{cargoDependency(field)}
	}
	return entries
}
