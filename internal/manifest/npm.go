package manifest

import (
	"cmp"
	"path"
	"strings"

	"deps.dev/util/semver"

	"github.com/adrvet/adrvet/internal/files/settings"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

var npm = &Ecosystem{system: semver.NPM, canonical: asWritten}

func readPackageJSON(r *Repo, f *source.File, m *Manifest) error {
	root, err := settings.Parse(f)
	if err != nil {
		return err
	}
	m.Name = root.Get("name").String()
	for _, section := range []string{"dependencies", "devDependencies", "peerDependencies", "optionalDependencies"} {
		for _, field := range settings.Fields(root.Get(section)) {
			d := npmDependency(field)
			if catalogue, ok := strings.CutPrefix(d.Range, "catalog:"); ok {
				if d, err = fromCatalogue(r, field, cmp.Or(catalogue, "default")); err != nil {
					return err
				}
			}
			d.Pos, d.Dev = field.Pos, section == "devDependencies"
			m.add(d)
		}
	}

	// An override may put one package in the place of another.
	for _, overrides := range [][]string{{"overrides"}, {"resolutions"}, {"pnpm", "overrides"}} {
		for _, field := range settings.Fields(settings.At(root, overrides...)) {
			if d := npmDependency(field); d.Alias != "" {
				d.Indirect = true
				m.add(d)
			}
		}
	}
	return nil
}

// npmDependency reads an entry such as "a": "^1.2", "a": "npm:b@^1.2" or "a": "file:../a".
func npmDependency(field node.Field) Dependency {
	d := Dependency{Name: field.Key, Pos: field.Pos, Range: cmp.Or(field.Value.String(), "*")}
	switch protocol, rest, _ := strings.Cut(d.Range, ":"); protocol {
	case "file", "link", "portal":
		d.Dir = beside(field.Pos.Filename, rest)
	case "npm", "jsr", "workspace":
		name, versions := rest, "*"
		if at := strings.LastIndexByte(rest, '@'); at > 0 {
			name, versions = rest[:at], rest[at+1:]
		} else if _, isRange := npm.Floor(rest); isRange || protocol == "workspace" {
			name, versions = field.Key, rest
		}
		if name != field.Key {
			d.Name, d.Alias = name, field.Key
		}
		if protocol != "workspace" { // whose version is whatever the repository has
			d.Range = versions
		}
	}
	return d
}

// fromCatalogue looks up an entry in a catalogue of pnpm, Yarn or Bun. One that is in none has no version.
func fromCatalogue(r *Repo, field node.Field, catalogue string) (Dependency, error) {
	for _, name := range []string{"pnpm-workspace.yaml", ".yarnrc.yml", "package.json"} {
		for _, file := range r.above(path.Dir(field.Pos.Filename), name) {
			entries, err := r.table(file, npmCatalogues)
			if err != nil {
				return Dependency{}, err
			}
			if found := entries[catalogue+" "+field.Key]; found != nil {
				return found[0], nil
			}
		}
	}
	return Dependency{Name: field.Key}, nil
}

func npmCatalogues(root *node.Value) map[string][]Dependency {
	entries := map[string][]Dependency{}
	for _, holder := range []*node.Value{root, root.Get("workspaces")} {
		catalogues := []node.Field{{Key: "default", Value: holder.Get("catalog")}}
		for _, catalogue := range append(catalogues, settings.Fields(holder.Get("catalogs"))...) {
			for _, field := range settings.Fields(catalogue.Value) {
				entries[catalogue.Key+" "+field.Key] = []Dependency{npmDependency(field)}
			}
		}
	}
	return entries
}
