package verify

import (
	"path"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/constraint"
	"github.com/adrvet/adrvet/internal/files/settings"
	"github.com/adrvet/adrvet/internal/files/tree"
	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

// This file finds what a file inherits: a tsconfig by way of "extends", a crate from its
// workspace, and a .NET project from Directory.Build.props.

// effectiveAt returns what a file has at a key, with what it takes from the files above it.
func (k *settingsCheck) effectiveAt(r *Result, file string, key constraint.Key) []setting {
	found := k.settingsAt(r, file, key)
	isProperty := len(key.Segments) == 3 && key.Segments[1].Name == "PropertyGroup"
	switch {
	case isCrate(file):
		return k.fromWorkspace(file, found)
	case found == nil && isProperty && strings.HasSuffix(file, "proj"):
		return k.fromBuildProps(r, file, key)
	}
	return found
}

func isCrate(file string) bool { return path.Base(file) == "Cargo.toml" }

// fromBuildProps returns what the nearest Directory.Build.props says, or one that it imports from further up.
func (k *settingsCheck) fromBuildProps(r *Result, project string, key constraint.Key) []setting {
	const name = "Directory.Build.props"
	for dir := range tree.Enclosing(path.Dir(project)) {
		props := path.Join(dir, name)
		text := k.snap.Text(props)
		if text == nil {
			continue
		}
		found := k.settingsAt(r, props, key)
		for i := range found {
			found[i].from, found[i].pos = props, source.Start(project)
		}
		if importsAnother := strings.Contains(text.Text, name); found != nil || !importsAnother {
			return found
		}
	}
	return nil
}

var fileLists = []string{"exclude", "files", "include"}

// mayInherit reports whether a key is one that a tsconfig takes from those that it extends.
func mayInherit(file string, key constraint.Key) bool {
	name, first := path.Base(file), key.Segments[0]
	isProject := strings.HasPrefix(name, "tsconfig") || strings.HasPrefix(name, "jsconfig")
	isInherited := first.Any || strings.HasSuffix(first.Name, "Options") || slices.Contains(fileLists, first.Name)
	return path.Ext(name) == ".json" && ((isProject && isInherited) || first.Name == "compilerOptions")
}

// inherited returns what a tsconfig has at a key, itself or by way of "extends".
func (k *settingsCheck) inherited(r *Result, file string, root *node.Value, key constraint.Key) []setting {
	e := &extension{settingsCheck: k, merged: &node.Value{Kind: node.Map}, seen: map[string]bool{}}
	e.add(file, root)
	found := setting{value: e.merged}.at(key.Segments)
	extends := root.Get("extends")
	for i, s := range found {
		if s.pos.Filename != file {
			found[i].from, found[i].pos = s.pos.Filename, extends.Pos
		}
	}
	switch {
	case found != nil || e.missing == "" && e.err == nil:
	case e.err != nil:
		r.cannotTell(extends.Pos, "what this extends cannot be read: %v", e.err)
	case r.Constraint.Bans():
		r.Notes = append(r.Notes, "setting constraints do not see into "+e.missing+", which is not in the repository")
	default:
		r.cannotTell(extends.Pos, "%s is not in the repository; set %s here, or except this file", e.missing, key.Text)
	}
	return found
}

// An extension merges a tsconfig with those that it extends, as the compiler does.
type extension struct {
	*settingsCheck
	merged  *node.Value
	seen    map[string]bool
	missing string // one that is a library's, or is generated
	err     error
}

// add fills in what is not set yet. Options are inherited one by one, and anything else as a whole.
func (e *extension) add(file string, root *node.Value) {
	e.seen[file] = true
	for _, field := range settings.Fields(root) {
		switch known := e.merged.Get(field.Key); {
		case known == nil:
			own := *field.Value // the parsed file must stay as it is
			own.Fields = slices.Clone(own.Fields)
			field.Value = &own
			e.merged.Fields = append(e.merged.Fields, field)
		case strings.HasSuffix(field.Key, "Options"):
			for _, option := range field.Value.Fields {
				if known.Get(option.Key) == nil {
					known.Fields = append(known.Fields, option)
				}
			}
		}
	}
	for _, name := range slices.Backward(root.Get("extends").Strings()) {
		parent := e.snap.Imports().Extended(file, name)
		if parent == "" {
			e.missing = name
		} else if documents, err := e.parse(parent); err != nil {
			e.err = err
		} else if !e.seen[parent] {
			e.add(parent, documents[0])
		}
	}
}

// fromWorkspace replaces each "edition.workspace = true" of a Cargo.toml with what its workspace says.
func (k *settingsCheck) fromWorkspace(file string, found []setting) []setting {
	for i, s := range found {
		if isInherited, _ := s.value.Get("workspace").Bool(); !isInherited {
			continue
		}
		for dir := range tree.Enclosing(path.Dir(file)) {
			workspace := path.Join(dir, "Cargo.toml")
			documents, err := k.parse(workspace)
			if err != nil {
				continue // most folders have none
			}
			if value := settings.At(documents[0].Get("workspace"), strings.Split(s.path, ".")...); value != nil {
				found[i].value, found[i].from = value, workspace
				break
			}
		}
	}
	return found
}
